"""Who is sure to see what."""

from functools import lru_cache

from attrs import evolve

from gamespec_compiler.analysis.bounds import pile_of
from gamespec_compiler.analysis.inventory import has_lookalikes, is_piece, kind_of, moves_of
from gamespec_compiler.graph.effects import Deal, RollField, RollVariable, Say, Show, Shuffle
from gamespec_compiler.graph.expressions import Arithmetic, Constant, Contents, Expression, FieldOf, Local, Range, Read
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.graph.walk import Part, walk


def chooser_sees(graph: RuleGraph, chooser: Expression, pile: Contents) -> bool:
    """Whether the pile is open, or is the chooser's own, as `hand[turn]` is when `turn` chooses."""
    zone = graph.zones[pile.zone]
    if zone.visibility == "private" and len(zone.per) == 1:
        return evolve(pile.offset, type=chooser.type) == chooser
    return zone.visibility == "open"


def slots_from_others_hands(graph: RuleGraph) -> set[int]:
    """Those of the arguments of moves that may be a piece in another player's private pile."""
    slots, has_hands = set[int](), any(zone.visibility == "private" for zone in graph.zones)
    for decision, rule in moves_of(graph):
        for parameter in filter(is_piece, rule.parameters):
            kind = kind_of(graph, parameter.source)
            for part in [pile] if (pile := pile_of(parameter.source)) else walk(parameter.source):
                if isinstance(part, Contents) and graph.zones[part.zone].kind == kind:
                    if _may_be_anothers(graph, decision.chooser, part):
                        slots.add(parameter.slot)
                elif (has_hands and _holds_pieces(part)) or (isinstance(part, Local) and part.slot in slots):
                    slots.add(parameter.slot)  # by way of a variable, or of an earlier argument
    return slots


def _holds_pieces(part: Part) -> bool:
    return isinstance(part, Read) and part.type.sort is Sort.PIECE


def _may_be_anothers(graph: RuleGraph, chooser: Expression, pile: Contents) -> bool:
    zone, owner = graph.zones[pile.zone], pile.offset
    if zone.visibility != "private":
        return False
    for per in reversed(zone.per[1:]):
        match owner:
            case Arithmetic(operator="+", left=Arithmetic(operator="*", left=owner, right=Constant(value=size))) if (
                size == len(per.values)
            ):
                pass
            case _:
                return True
    return evolve(owner, type=chooser.type) != chooser


def knowledge_affects_moves(graph: RuleGraph) -> bool:
    """Knowledge decides which pieces that look alike make one move, and the order of those in another's hand."""
    for decision, rule in moves_of(graph):
        pieces = [parameter.source for parameter in rule.parameters if is_piece(parameter)]
        kinds = {kind for source in pieces if has_lookalikes(graph, kind := kind_of(graph, source))}
        piles = [part for part in walk(*pieces) if isinstance(part, Contents) and graph.zones[part.zone].kind in kinds]
        is_anywhere = bool(kinds) and any(map(_holds_pieces, walk(*pieces)))
        if is_anywhere or not all(chooser_sees(graph, decision.chooser, pile) for pile in piles):
            return True
    return bool(slots_from_others_hands(graph))


def visibilities(graph: RuleGraph) -> set[str]:
    """Those of the zones and variables that the spec declares."""
    return {zone.visibility for zone in graph.zones} | {
        one.visibility for one in graph.variables if not one.is_internal
    }


@lru_cache(maxsize=8)
def has_private_knowledge(graph: RuleGraph) -> bool:
    """Whether one player can ever know what another does not."""
    audiences = (part.audience for part in walk(*graph.states) if isinstance(part, Show | Say) and part.audience)
    return (
        "private" in visibilities(graph)
        or any(decision.together or any(one.is_secret for one in rule.parameters) for decision, rule in moves_of(graph))
        or not all(is_everyone(audience, graph.players) for audience in audiences)
    )


def has_secrets(graph: RuleGraph) -> bool:
    """The compiler's own variables count too."""
    return any(one.visibility != "open" for one in graph.zones) or any(
        one.visibility != "open" for one in graph.variables
    )


@lru_cache(maxsize=8)
def is_pure_skill(graph: RuleGraph) -> bool:
    """Whether all is in the open and nothing is left to chance, as in chess."""
    has_chance = any(isinstance(part, Deal | Shuffle | RollField | RollVariable) for part in walk(*graph.states))
    return not has_chance and visibilities(graph) <= {"open"} and not has_private_knowledge(graph)


def is_knowledge_public(graph: RuleGraph) -> bool:
    """Whether every player can always tell who has seen what. It may say no where they can."""

    def shows_to_some(part: Part) -> bool:
        return any(isinstance(one, Show) and not is_everyone(one.audience, graph.players) for one in walk(part))

    moves = moves_of(graph)
    has_secret_choices = any(rule.step != "whole" or any(one.is_secret for one in rule.parameters) for _, rule in moves)
    if has_secret_choices or any(zone.visibility == "private" or zone.hides_count for zone in graph.zones):
        return False
    # With no face read on the way to a `show`, nothing but open things can decide it.
    ways = [state.effects for state in graph.states] + [rule.effects for _, rule in moves] + [graph.opening]
    shown = [part for effects in ways if any(map(shows_to_some, effects)) for part in walk(*effects)]
    return all(one.visibility == "open" for one in graph.variables) and not any(
        isinstance(part, FieldOf) for part in shown
    )


@lru_cache(maxsize=8)
def private_lines(graph: RuleGraph) -> set[int]:
    """Those of `RuleGraph.lines` that are said `to` some of the players."""
    says = (part for part in walk(*graph.states) if isinstance(part, Say))
    return {say.line for say in says if say.audience and not is_everyone(say.audience, graph.players)}


def is_everyone(audience: Expression | None, players: int) -> bool:
    match audience:
        case Range(low=Constant(value=0), high=Constant(value=last)):
            return last == players - 1
        case _:
            return False
