"""What a playout can leave out, since nothing in these rules would notice."""

from collections.abc import Iterator

from gamespec_compiler.graph.effects import Put, SwapPieces
from gamespec_compiler.graph.expressions import Contents, Expression
from gamespec_compiler.graph.rules import Decision, Face, MoveRule, Parameter, RuleGraph
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.graph.walk import Part, walk


def moves_of(graph: RuleGraph) -> Iterator[tuple[Decision, MoveRule]]:
    return ((state.decision, rule) for state in graph.states if state.decision for rule in state.decision.moves)


def is_piece(parameter: Parameter) -> bool:
    return parameter.source.type.sort is Sort.PIECE


def kind_of(graph: RuleGraph, pieces: Expression) -> int:
    return next(index for index, kind in enumerate(graph.kinds) if kind.name == pieces.type.name)


def printed(graph: RuleGraph, kind: int, face: Face) -> Face:
    return tuple(value for value, field in zip(face, graph.kinds[kind].fields, strict=True) if not field.rolled)


def has_lookalikes(graph: RuleGraph, kind: int) -> bool:
    faces = [printed(graph, kind, piece.face) for piece in graph.pieces if piece.kind == kind]
    return len(set(faces)) < len(faces)


def needs_knowledge(graph: RuleGraph) -> bool:
    """Knowledge decides only whether pieces that look alike make one move, which they do if the chooser sees them."""
    for decision, rule in moves_of(graph):
        pieces = [parameter.source for parameter in rule.parameters if is_piece(parameter)]
        kinds = {kind for source in pieces if has_lookalikes(graph, kind := kind_of(graph, source))}
        for part in walk(*pieces):
            if isinstance(part, Contents) and graph.zones[part.zone].kind in kinds:
                zone = graph.zones[part.zone]
                is_own = zone.visibility == "private" and len(zone.per) == 1 and part.offset == decision.chooser
                if zone.visibility != "open" and not is_own:
                    return True
    return False


def searched_zones(graph: RuleGraph) -> set[int]:
    """The zones where the rules may have to find a piece that they hold.

    No piece is held from one state or move to the next, so it is in a zone that the same state or move names.
    """
    stretches: list[tuple[Part, ...]] = [graph.opening, *(state.effects for state in graph.states)]
    stretches += [(rule,) for _, rule in moves_of(graph)]
    zones: set[int] = set()
    for stretch in stretches:
        parts = list(walk(*stretch))
        if any(map(_looks_for_piece, parts)):
            zones.update(part.zone for part in parts if isinstance(part, Contents))
    return zones


def _looks_for_piece(part: Part) -> bool:
    if isinstance(part, Parameter):
        return is_piece(part) and not isinstance(part.source, Contents)
    return isinstance(part, Put | SwapPieces)
