"""Using the score to see through luck.

In a long game of chance, one move changes the odds by a hundredth, and who wins a playout is nearly a coin toss.
The lead in points when the turn next comes back to the seat is a far steadier sign. Nobody tells the bot whether
points are good, or how good: it fits a line from leads to wins over its own playouts, and adds what that line
forecasts to each result. The more iterations, the less it adds, so a long search plays for the win alone.

The line is fitted only to matches that were still going. Where all points come at the end it is flat, as it must
be: otherwise ending the match would seem to matter more than winning it.
"""

from gamespec.native.ir.memory import Array
from gamespec.native.ir.values import Int, Real
from gamespec.native.rules.formulas import Formulas
from gamespec.native.rules.guard import Status
from gamespec.native.rules.world import World
from gamespec.native.thinking.tree import WHOLE_WIN

_EVEN_TRUST = 24_000  # with so many iterations, the forecast and the result count alike
_LEAST_ITERATIONS = 3_000  # fewer do not give the forecast any more weight
_FEW = 50  # playouts; the line stays rather flat until there are more


class Foresight:
    """It does nothing in a game without a score, or with a payoff, where points are already what counts."""

    def __init__(self, world: World, formulas: Formulas) -> None:
        self._world, self._formulas, self._code = world, formulas, world.code
        self._score = None if world.graph.payoff else world.graph.score
        memory, players = world.memory, world.graph.players
        self.awaited = memory.cell(0, 2**players - 1)  # a bit for each chooser that takes the round further
        self._seat, self._has_looked, self._samples = memory.cell(), memory.cell(0, 1), memory.cell()
        self._scores = memory.array(players)
        # By seat, as bits of a `Real`: the sums of leads, their squares, wins, and leads times wins.
        self._sums = [memory.array(players) for _ in range(4)]

    def begin_search(self, seat: Int) -> None:
        self._seat.value, self._samples.value = self._code.int(1) << seat, 0
        for sums in self._sums:
            sums.clear(sums.size)

    def begin_playout(self) -> None:
        self._has_looked.value = 0
        if self._score:
            self.awaited.value = self._seat.value ^ self.awaited.array.high

    def reach_decision(self) -> None:
        """Waits for another chooser, and then for the seat again."""
        if self._score:
            with self._code.when((self.awaited.value >> self._world.chooser.value) & 1):
                is_back = self.awaited.value == self._seat.value
                self.awaited.value = is_back.select(0, self._seat.value)
                with self._code.when(is_back):
                    self._look()

    def steady(self, gains: Array, iterations: Int) -> None:
        """Adds the forecast to each seat's gain."""
        if not self._score:
            return
        code, players = self._code, self._world.graph.players
        was_going = self.awaited.value == 0
        with code.when(was_going == 0):
            self._look()
        with code.when(self._has_looked.value):
            self._samples.value += was_going
            count, total = self._samples.value.at_least(1).real(), code.int(0)
            weight = code.int(_EVEN_TRUST).real() / iterations.at_least(_LEAST_ITERATIONS).real()
            for other in range(players):
                total += self._scores[other]
            for seat in code.count(players):
                lead, win = (self._scores[seat] * players - total).real(), gains[seat].real()
                means = []
                for sums, sample in zip(self._sums, (lead, lead * lead, win, lead * win), strict=True):
                    sums[seat] = (summed := Real.from_bits(sums[seat]) + sample * was_going.real()).bits()
                    means.append(summed / count)
                mean_lead, mean_square, mean_win, mean_product = means
                spread = (mean_square - mean_lead * mean_lead) + mean_square * 1e-9 + 1e-3  # never 0, however rounded
                slope = (mean_product - mean_lead * mean_win) / spread * count / (count + float(_FEW))
                forecast = (slope * (lead - mean_lead)).whole().at_least(-WHOLE_WIN).at_most(WHOLE_WIN)
                gains[seat] += (forecast.real() * weight).whole()

    def _look(self) -> None:
        assert self._score
        self._has_looked.value = 1
        for seat in self._code.count(self._world.graph.players):
            status, self._scores[seat] = self._formulas.work_out(self._score, seat)
            self._has_looked.value &= status == Status.FINISHED
