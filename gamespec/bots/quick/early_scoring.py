"""How the points would stand, were the table scored now. In many games nobody has any until it is.

The scoring is run on the world as it is, which is then put back. So it sees every secret, and is for the critic alone.
"""

from gamespec.bots.aims import Aims
from gamespec.native.ir.memory import Cell
from gamespec.native.ir.values import Int
from gamespec.native.rules.formulas import Formulas
from gamespec.native.rules.guard import Status
from gamespec.native.rules.states import StatesFunction
from gamespec.native.rules.world import World
from gamespec_compiler import limits
from gamespec_compiler.graph.effects import End, Jump
from gamespec_compiler.graph.types import NO_NUMBER


class EarlyScoring(StatesFunction):
    """Defines `score_early()`, which runs the lines of one state as far as its way out, and adds up their work."""

    def __init__(self, world: World, formulas: Formulas, state: int, work: Cell) -> None:
        self._work = work
        with world.code.function("score_early"):
            super().__init__(world, formulas, knowledge=False, details=False)
            self.guard.pay_as_it_goes()
            self._run(world.graph.states[state].effects)

    def lead(self, aims: Aims) -> Int:
        """The chooser's, or none if those lines cannot be run at this point of the match."""
        code, world, seat = self.code, self.world, self.world.chooser.value
        world.memory.align()
        world.memory.move(kept := world.memory.reserve(world.size), 0, world.size)
        lead = code.variable(NO_NUMBER)
        with code.when(code.call("score_early") == Status.FINISHED):
            aims.note(always=True)
            lead.value = aims.lead(seat).whole()
        world.memory.move(0, kept, world.size)
        world.standings_changed.value = 1
        return lead.value

    def _leave(self, way_out: Jump | End) -> None:
        self._work.value += self.code.int(limits.WORK) - self.guard.work.value
        self.code.give(Status.FINISHED.value)
