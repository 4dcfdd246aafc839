"""The defs that `display` puts on pieces, like the points that a card is worth."""

from collections.abc import Iterator

from gamespec.interpreter.chance import Chance
from gamespec.interpreter.expressions import Evaluator
from gamespec.interpreter.knowledge import Knowledge
from gamespec.interpreter.position import Fault, Layout, Position
from gamespec.seats.values import Json, number_of, plain
from gamespec_compiler import limits
from gamespec_compiler.graph.expressions import FieldOf
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.walk import walk


class PieceGauges:
    def __init__(self, graph: RuleGraph) -> None:
        evaluator = Evaluator(layout := Layout(graph), Knowledge(layout))
        self._graph, self._gauges = graph, []
        for formula in (one for one in graph.piece_gauges if "nothing" not in graph.hints[one.name]):
            fields = {part.field for part in walk(formula.value) if isinstance(part, FieldOf)}
            self._gauges.append((formula, fields, evaluator.value(formula.value)))

    def on(self, piece: Json) -> Iterator[tuple[str, Json]]:
        """Each name with its value. One that rests on a field that is not known, or that fails, is left out."""
        fields, known = self._graph.kind_named(piece["kind"]).fields, piece["face"]
        for formula, needed, work_out in self._gauges:
            if formula.per[0].name != piece["kind"] or any(fields[at].name not in known for at in needed):
                continue
            face = tuple(number_of(one.type, known[one.name]) if one.name in known else 0 for one in fields)
            # A table with nothing but this piece, which is so number 0, as every local is at first.
            alone = Position([], [], [face], [], [], [], Chance(0), locals=[0] * self._graph.slots, work=limits.WORK)
            try:
                value, held = work_out(alone), formula.value.type
            except Fault:
                continue
            yield formula.name, [plain(held, item) for item in value] if held.many else plain(held, value)
