"""The score, the payoff and the measures, each as a function of its own."""

from gamespec.native.ir.values import Int, Operand
from gamespec.native.rules.expressions import Evaluator
from gamespec.native.rules.guard import Guard
from gamespec.native.rules.world import World
from gamespec_compiler import limits
from gamespec_compiler.graph.rules import Formula, Measure
from gamespec_compiler.graph.types import NO_NUMBER


class Formulas:
    def __init__(self, world: World) -> None:
        self._world, self._code = world, world.code
        self._result = world.memory.cell(NO_NUMBER, limits.NUMBER)
        self.work_left = world.memory.cell()  # after the last formula
        self._names: dict[int, str] = {}

    def work_out(self, formula: Formula, *index: Operand, inline: bool = False) -> tuple[Int, Int]:
        """The status, and the value if that is `FINISHED`."""
        if id(formula) not in self._names:
            self._names[id(formula)] = name = f"formula{len(self._names)}"
            self._define(name, formula)
        return self._code.call(self._names[id(formula)], *index, inline=inline), self._result.value

    def _define(self, name: str, formula: Formula) -> None:
        with self._code.function(name, len(formula.slots)) as index:
            guard = Guard(self._code, self._world.stop)
            evaluator = Evaluator(self._world, guard)
            for slot, value, per in zip(formula.slots, index, formula.per, strict=True):
                evaluator.locals[slot] = value.known_within(per.low, per.high)
            if isinstance(formula, Measure) and formula.winners is not None:
                winners = evaluator.buffer()
                for seat in self._code.count(self._world.graph.players):
                    winners.add(seat, (self._world.winners.value >> seat) & 1)
                evaluator.locals[formula.winners] = winners.items()
            guard.open_account()
            self._result.value = evaluator.value(formula.value)
            guard.settle_account()
            self.work_left.value = guard.work.value
