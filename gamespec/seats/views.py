"""What a seat knows now."""

from collections.abc import Callable

from gamespec.interpreter.position import Position
from gamespec.interpreter.program import Program
from gamespec.interpreter.watching import Watched
from gamespec.seats.values import UNKNOWN, Json, piece_data, seen_data
from gamespec_compiler.graph.rules import Formula, Indexed


class Viewer:
    def __init__(self, program: Program) -> None:
        self._program, graph = program, program.graph
        formulas = filter(None, (graph.score, *graph.gauges))
        self._watched = {formula.name: Watched(program.evaluator, formula.value) for formula in formulas}

    def view(self, p: Position, seat: int | None) -> dict[str, Json]:
        program, graph, layout = self._program, self._program.graph, self._program.layout

        def pile(first: int) -> Callable[[int, tuple[int, ...]], Json]:
            return lambda offset, _: [
                piece_data(program, program.knowledge.sighting(p, piece), seat) for piece in p.piles[first + offset]
            ]

        def cell(index: int) -> Callable[[int, tuple[int, ...]], Json]:
            held, first = graph.variables[index].type, layout.first_cell[index]
            return lambda offset, _: seen_data(program, held, p.cells[first + offset], seat)

        def gauge(formula: Formula) -> Callable[[int, tuple[int, ...]], Json]:
            return lambda _, index: self._work_out(p, formula, index, seat)

        return {
            "game": graph.title,
            "seat": seat,
            "state": graph.states[p.state].name,
            "to_move": p.chooser,
            "over": p.chooser is None,
            "winners": list(p.winners),
            "scores": self._scores(p, seat),
            "zones": {zone.name: _nested(zone, pile(layout.first_pile[at])) for at, zone in enumerate(graph.zones)},
            "variables": {held.name: _nested(held, cell(at)) for at, held in enumerate(graph.variables)},
            "displayed": {formula.name: _nested(formula, gauge(formula)) for formula in graph.gauges},
        }

    def _scores(self, p: Position, seat: int | None) -> list[int | None]:
        """None for a score that the seat cannot work out. Final scores are announced to all."""
        graph = self._program.graph
        if p.chooser is None or not graph.score:
            return list(p.scores or [0] * graph.players)
        scores = [self._work_out(p, graph.score, (player,), seat) for player in range(graph.players)]
        return [None if score == UNKNOWN else score for score in scores]

    def _work_out(self, p: Position, formula: Formula, index: tuple[int, ...], seat: int | None) -> Json:
        for slot, value in zip(formula.slots, index, strict=True):
            p.locals[slot] = value
        return seen_data(self._program, formula.value.type, self._watched[formula.name].narrated(p, seat), seat)


def _nested(stored: Indexed, value_at: Callable[[int, tuple[int, ...]], Json]) -> Json:
    """One level of objects for each `per`, keyed by the names of its values."""
    root: dict[str, Json] = {}
    for offset, index in enumerate(stored.indexes()):
        *path, last = ("", *(per.word(value) for per, value in zip(stored.per, index, strict=True)))
        level = root
        for word in path:
            level = level.setdefault(word, {})
        level[last] = value_at(offset, index)
    return root[""]
