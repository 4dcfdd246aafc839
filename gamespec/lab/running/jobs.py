"""The job of `simulate`, `compare` and `sweep`: which games it plays."""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce

import numpy as np
from attrs import evolve, frozen

from gamespec.game import Game
from gamespec.lab.measuring import list_quantities, list_skill_quantities
from gamespec.lab.quantities import Pair, Quantity, pair_up
from gamespec.lab.running.each_game import game_lines
from gamespec.lab.running.totals import PlayedGames, Totals, VariantTotals, list_summands, totals_of, totals_of_sums
from gamespec.playouts.batch import Batch, Plan
from gamespec.playouts.layout import RowLayout
from gamespec.playouts.readings import Summand
from gamespec.playouts.runner import Runner, make_runner

MANY_GAMES = 200_000  # from which adding up in machine code saves more time than its longer compile takes
_MOST_SUMMANDS = 1_000  # beyond which it never does
_CELLS_AT_ONCE = 2_000_000  # numbers in NumPy's hands, which bounds memory
_CELLS_FOR_A_QUANTITY = 4  # with the steps on the way to it


@frozen(eq=False, slots=False)
class Job:
    """Games 0 to `count - 1` of a plan, in each of one or more variants."""

    games: tuple[Game, ...]
    plan: Plan  # for the most players. A variant with fewer takes its first seats
    bots: tuple[str, ...]  # the names of the plan's entrants
    count: int
    engine: str
    study_size: int  # games in all the jobs that run together, which tells `auto` whether a compile pays
    measures_skill: bool = False
    lists_games: bool = False  # in `Totals.lines`

    def plan_for(self, game: Game) -> Plan:
        return evolve(self.plan, seats=self.plan.seats[: game.players])

    @cached_property
    def quantities(self) -> list[list[Quantity]]:
        if self.measures_skill:
            return [list_skill_quantities(game.graph) for game in self.games]
        return [list_quantities(game.graph, self.bots[: game.players], self.plan.rotate) for game in self.games]

    @cached_property
    def pairs(self) -> list[list[Pair]]:
        """Of each variant with the first, which itself has none."""
        return [[], *(pair_up(self.quantities[0], other) for other in self.quantities[1:])]

    @property
    def cells(self) -> int:
        return 0 if self._summands else self._cells_of_rows

    def no_totals(self) -> Totals:
        return Totals(0, (VariantTotals(),) * len(self.games))

    def make_runners(self) -> list[Runner]:
        size, seats = self.study_size, self.plan.seats
        return [make_runner(game, self.engine, True, size, seats, self._summands) for game in self.games]

    def play(self, runners: Sequence[Runner], first: int, count: int) -> Totals:
        totals = reduce(Totals.__add__, self._parts(runners, first, count))
        return evolve(totals, engines=frozenset(runner.engine for runner in runners))

    @cached_property
    def _cells_of_rows(self) -> int:
        rows = sum(RowLayout(game.graph).size for game in self.games)
        return rows + _CELLS_FOR_A_QUANTITY * sum(map(len, self.quantities))

    @cached_property
    def _summands(self) -> tuple[Summand, ...]:
        """For machine code to add up. There are none where the rows themselves are needed."""
        if self.games[1:] or self.measures_skill or self.lists_games or self.study_size < MANY_GAMES:
            return ()
        summands = list_summands(self.quantities[0])
        return summands if len(summands) <= _MOST_SUMMANDS else ()

    def _parts(self, runners: Sequence[Runner], first: int, count: int) -> Iterator[Totals]:
        if not self._summands:
            yield self._totals([self._played(runner, first, count) for runner in runners])
            return
        for part in runners[0].add_up(self.plan, first, count, max(1, _CELLS_AT_ONCE // self._cells_of_rows)):
            if isinstance(part, Batch):
                yield self._totals([PlayedGames(part, part.rows, part.results)])
            else:
                yield totals_of_sums(part, self.quantities[0])

    def _played(self, runner: Runner, first: int, count: int) -> PlayedGames:
        batch = runner.play(plan := self.plan_for(runner.game), first, count)
        if not self.measures_skill:
            return PlayedGames(batch, batch.rows, batch.results)
        unskilled = runner.play(evolve(plan, seats=("random",) * len(plan.seats)), first, count)
        return PlayedGames(batch, np.hstack([batch.rows, unskilled.rows]), batch.results | unskilled.results)

    def _totals(self, variants: Sequence[PlayedGames]) -> Totals:
        totals = totals_of(variants, self.quantities, self.pairs)
        if not self.lists_games:
            return totals
        return evolve(totals, lines=game_lines(self.games[0], self.plan, self.bots, self.quantities[0], variants[0]))
