"""Pieces that are hidden by where they are put, though everyone sees where that is.

    place(c in Cell): put dock[turn] on sea[c]

A hidden zone hides only faces. The move names the cell, and the size of each pile is public. That is just right for
a card that is laid face down on a farm, so it is reported only where the place must be the secret: the rules could
not tell the piece from the others that it might have been, or the zone is not displayed at all.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cached_property

from gamespec.authoring.checks.findings import Finding, warning
from gamespec_compiler.analysis.access import SOME_ZONE, Store, reads, refills
from gamespec_compiler.analysis.inventory import is_piece, moves_of
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.rules import Face, MoveRule, RuleGraph, Zone
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.graph.walk import Part, parts_of, walk
from gamespec_compiler.sources import Span

_Placing = fx.Put | fx.Transfer | fx.Deal


def find_open_placements(graph: RuleGraph, meant: Set[Span]) -> Iterator[Finding]:
    if not any(zone.per and zone.visibility != "open" for zone in graph.zones):
        return
    bodies: list[tuple[MoveRule | None, Sequence[fx.Effect]]] = [(None, state.effects) for state in graph.states]
    bodies += [
        (rule, rule.effects) for decision, rule in moves_of(graph) if meant.isdisjoint((decision.span, rule.span))
    ]
    faces, reported = _Faces(graph), set[Span]()
    for rule, effects in bodies:
        named = {one.slot for one in rule.parameters if not (is_piece(one) or one.is_secret)} if rule else set()
        for effect in _placings(effects, named, meant):
            zone, offset = graph.zones[effect.target.zone], effect.target.offset
            is_named = _uses(offset, named)
            is_picked = is_named or (_is_map(zone) and _follows_variable(graph, offset))
            if zone.visibility == "open" or effect.span in reported or not is_picked:
                continue
            is_undisplayed = _is_map(zone) and (zone.hides_count or "nothing" in graph.hints.get(zone.name, ()))
            if is_undisplayed or (not zone.showing and faces.tell_nothing(zone, effect, rule)):
                reported.add(effect.span)
                yield _finding(graph, effect, zone, rule if is_named else None)


def _placings(effects: Sequence[Part], named: set[int], meant: Set[Span]) -> Iterator[_Placing]:
    """On the way, `named` gains the locals that follow from those in it."""
    for effect in effects:
        if isinstance(effect, fx.Effect) and effect.span not in meant:
            match effect:
                case fx.Bind(value=value) | fx.For(items=value) if _uses(value, named):
                    named.add(effect.slot)
                case fx.Put() | fx.Transfer() | fx.Deal():
                    yield effect
                case _:
                    pass
            yield from _placings(parts_of(effect), named, meant)


def _uses(value: ex.Expression, slots: set[int]) -> bool:
    return any(isinstance(part, ex.Local) and part.slot in slots for part in walk(value))


def _is_map(zone: Zone) -> bool:
    return any(per.sort is not Sort.PLAYER for per in zone.per)


def _follows_variable(graph: RuleGraph, offset: ex.Expression) -> bool:
    """One that everyone sees, other than whose turn it is."""
    variables = (graph.variables[part.variable] for part in walk(offset) if isinstance(part, ex.Read))
    return any(
        one.type.sort is not Sort.PLAYER and one.visibility == "open" and not one.is_internal for one in variables
    )


class _Faces:
    def __init__(self, graph: RuleGraph) -> None:
        self._graph = graph

    @cached_property
    def _fields_read(self) -> set[tuple[int, int]]:
        parts = walk(*self._graph.states, *filter(None, (self._graph.score, self._graph.payoff)))
        return {(part.kind, part.field) for part in parts if isinstance(part, ex.FieldOf)}

    @cached_property
    def _refilled(self) -> set[Store]:
        return refills(*self._graph.states)

    def tell_nothing(self, zone: Zone, effect: _Placing, rule: MoveRule | None) -> bool:
        """Whether everyone knows all that matters of the piece: those that it could be are alike in what is read."""
        graph, kind = self._graph, zone.kind
        # What is handed to a player is for them to look at, even if no rule reads it.
        fields = [
            at for at in range(len(graph.kinds[kind].fields)) if (kind, at) in self._fields_read or not _is_map(zone)
        ]
        if any(graph.kinds[kind].fields[field].changes for field in fields):
            return False
        by_pile: dict[tuple[int, int], set[Face]] = defaultdict(set)
        for piece in graph.pieces:
            if piece.kind == kind:
                by_pile[piece.zone, piece.offset].add(tuple(piece.face[field] for field in fields))
        if len(set[Face]().union(*by_pile.values())) == 1:
            return True
        source = effect.pieces if isinstance(effect, fx.Put) else effect.source
        offers = [
            one.source for one in (rule.parameters if rule else ()) if is_piece(one) and _uses(source, {one.slot})
        ]
        zones = {store for store in reads(source, *offers) if store.sort == "zone"}
        is_alike = all(len(faces) == 1 for (home, _), faces in by_pile.items() if Store("zone", home) in zones)
        return bool(zones) and is_alike and self._refilled.isdisjoint({*zones, SOME_ZONE})


def _finding(graph: RuleGraph, effect: _Placing, zone: Zone, rule: MoveRule | None) -> Finding:
    how = f"the move `{rule.name}` names the place" if rule else "a variable names the place"
    message = f"Everyone sees where in `{zone.name}` this goes: {how}"
    message += "." if zone.hides_count else ", and anyone can count a pile."
    remedies = ["write `secret` before the argument" if rule else "make the variable `private` or `hidden`"]
    remedies += [f"end the zone's line with `{zone.visibility}, hiding count`"] * (not zone.hides_count)
    hint = f"To hide it, {', and '.join(remedies)}. If the place is no secret, write `telltale` before this."
    return Finding("open_placement", warning(effect.span, message, hint))
