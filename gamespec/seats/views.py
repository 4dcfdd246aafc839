"""What a seat knows now."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import chain

from gamespec.interpreter.knowledge import Glimpse
from gamespec.interpreter.position import Position
from gamespec.interpreter.program import Program
from gamespec.interpreter.watching import Watched
from gamespec.seats.values import UNKNOWN, Json, face_data, seen_data
from gamespec.seats.variables import with_pieces
from gamespec.seats.witness import Witness
from gamespec_compiler import limits
from gamespec_compiler.graph.rules import Formula, Indexed, Kind
from gamespec_compiler.graph.types import Sort, Type


class Viewer:
    """Without a witness nothing is hidden, which is right for the referee and in a game without secrets."""

    def __init__(self, program: Program) -> None:
        self._program, graph = program, program.graph
        formulas = filter(None, (graph.score, *graph.gauges))
        self._watched = {formula.name: Watched(program.evaluator, formula.value) for formula in formulas}
        by_kind = [lru_cache(limits.PIECES)(partial(_piece, kind)) for kind in graph.kinds]
        self._piece_in = [by_kind[zone.kind] for zone, _ in program.layout.places]
        declared = (held for held in graph.variables for _ in range(held.size))
        self._cells = [(cell, held.type) for cell, held in enumerate(declared) if not held.is_internal]
        self._gauges = [(formula, index) for formula in graph.gauges for index in formula.indexes()]
        self._zones, self._displayed = _Section(graph.zones), _Section(graph.gauges)
        self._variables = _Section([held for held in graph.variables if not held.is_internal])

    def view(self, p: Position, seat: int | None, witness: Witness | None = None) -> dict[str, Json]:
        piles = [
            pile if pile == UNKNOWN else [{"kind": one["kind"], "face": one["face"].copy()} for one in pile]
            for pile in self._piles(p, witness)
        ]
        return self._made_of(piles, self._scores(p, witness), p, seat, witness)

    def view_for_table(self, p: Position, seat: int | None, witness: Witness | None) -> dict[str, Json]:
        """It must not be changed: pieces that look alike are one object in all such views, and so quick to compare.

        Scores that the table does not show are not worked out.
        """
        graph = self._program.graph
        is_scored = p.chooser is None or "nothing" not in graph.hints.get("score", ())
        scores = self._scores(p, witness) if is_scored else [None] * graph.players
        return self._made_of(self._piles(p, witness), scores, p, seat, witness)

    def _made_of(
        self, piles: list[Json], scores: Json, p: Position, seat: int | None, witness: Witness | None
    ) -> dict[str, Json]:
        graph = self._program.graph
        return {
            "game": graph.title,
            "seat": seat,
            "state": graph.states[p.state].name,
            "to_move": p.chooser,
            "over": p.chooser is None,
            "winners": list(p.winners),
            "scores": scores,
            "zones": self._zones.nested(piles),
            "variables": self._variables.nested([self._cell(p, cell, held, witness) for cell, held in self._cells]),
            "displayed": self._displayed.nested([self._work_out(p, *gauge, witness) for gauge in self._gauges]),
        }

    def _piles(self, p: Position, witness: Witness | None) -> list[Json]:
        if not witness:
            return [[piece(p.faces[one]) for one in pile] for piece, pile in zip(self._piece_in, p.piles, strict=True)]
        memory, sight = witness.memory, witness.sight
        slots, listed = memory.slots, list[Sequence[int]](memory.piles)
        for at in sight.foreign:
            listed[at] = sight.listed(listed[at])
        piles: list[Json] = [
            [piece(slots[one].seen) for one in pile] if pile else []
            for piece, pile in zip(self._piece_in, listed, strict=True)
        ]
        for at in memory.pools.of:
            piles[at] = UNKNOWN
        return piles

    def _cell(self, p: Position, cell: int, held: Type, witness: Witness | None) -> Json:
        if witness and not witness.variables.is_seen[cell]:
            return seen_data(self._program, held, witness.cell(cell), witness.seat)
        value = p.cells[cell]
        if not witness and held.sort is Sort.PIECE:
            value = with_pieces(value, partial(self._program.knowledge.sighting, p))
        return seen_data(self._program, held, value, None)

    def _scores(self, p: Position, witness: Witness | None) -> list[int | None]:
        """None for a score that the seat cannot work out. Final scores are announced to all."""
        graph = self._program.graph
        if p.chooser is None or not graph.score:
            return list(p.scores or [0] * graph.players)
        scores = [self._work_out(p, graph.score, (player,), witness) for player in range(graph.players)]
        return [None if score == UNKNOWN else score for score in scores]

    def _work_out(self, p: Position, formula: Formula, index: tuple[int, ...], witness: Witness | None) -> Json:
        if witness:
            return seen_data(self._program, formula.value.type, witness.reckon_at(formula, index), witness.seat)
        for slot, value in zip(formula.slots, index, strict=True):
            p.locals[slot] = value
        return seen_data(self._program, formula.value.type, self._watched[formula.name].narrated(p, None), None)


def _piece(kind: Kind, seen: Glimpse) -> Json:
    known = [field for field, value in enumerate(seen) if value is not None]
    return face_data(kind, tuple(value or 0 for value in seen), known)


class _Section:
    """Of a view: by name, and then one level of objects for each `per`, keyed by the names of its values."""

    def __init__(self, declared: Sequence[Indexed]) -> None:
        self._shapes = [
            (stored.name, stored.size, [[*map(per.word, per.values)] for per in reversed(stored.per)])
            for stored in declared
        ]

    def nested(self, values: list[Json]) -> dict[str, Json]:
        section, start = {}, 0
        for name, size, levels in self._shapes:
            own, start = values[start : start + size], start + size
            for words in levels[:-1]:
                rest = iter(own)
                own = [dict(zip(words, rest, strict=False)) for _ in range(len(own) // len(words))]
            section[name] = dict(zip(levels[-1], own, strict=True)) if levels else own[0]
        return section


def flattened(stored: Indexed, section: Json) -> list[Json]:
    """Its values in the "zones" or "variables" of a view, in the order of `stored.indexes()`."""
    values = [section[stored.name]]
    for _ in stored.per:
        values = [*chain.from_iterable(map(dict.values, values))]
    return values
