"""The job of `simulate`, `compare` and `sweep`, and what it adds up."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from attrs import Factory, evolve, frozen

from gamespec.game import Game
from gamespec.lab.batch_columns import BatchColumns
from gamespec.lab.quantities import Pair, Quantity, Section, list_quantities, list_skill_quantities, pair_up
from gamespec.lab.samples import Column, Sample, add_samples, sample_of
from gamespec.playouts.batch import Plan, Result
from gamespec.playouts.runner import Runner, make_runner

FAILURES_KEPT = 5  # examples of each kind; all are counted


@frozen(eq=False, slots=False)
class Job:
    """Games 0 to `count - 1` of a plan, in each of one or more variants."""

    games: tuple[Game, ...]
    plan: Plan
    bots: tuple[str, ...]  # the names of the plan's entrants
    count: int
    engine: str
    study_size: int  # games in all the jobs that run together, which tells `auto` whether a compile pays
    measures_skill: bool = False

    @cached_property
    def quantities(self) -> list[list[Quantity]]:
        if self.measures_skill:
            return [list_skill_quantities(game.graph) for game in self.games]
        return [list_quantities(game.graph, self.bots, self.plan.rotate) for game in self.games]

    @cached_property
    def pairs(self) -> list[list[Pair]]:
        """Of each variant with the first, which itself has none."""
        return [[], *(pair_up(self.quantities[0], other) for other in self.quantities[1:])]

    @property
    def games_to_learn(self) -> tuple[Game, ...]:
        return self.games if "quick" in self.plan.seats else ()

    @property
    def unskilled_plan(self) -> Plan:
        return evolve(self.plan, seats=("random",) * len(self.bots))

    @property
    def cells(self) -> int:
        return sum(game.graph.sites + 2 * len(own) for game, own in zip(self.games, self.quantities, strict=True))

    @property
    def returns_to_python(self) -> bool:
        return any(seat != "random" for seat in self.plan.seats)

    def no_totals(self) -> "Totals":
        return Totals(0, (VariantTotals(),) * len(self.games))

    def make_runners(self) -> list[Runner]:
        return [make_runner(game, self.engine, True, self.study_size, self.plan.seats) for game in self.games]

    def play(self, runners: Sequence[Runner], first: int, count: int) -> "Totals":
        batches = [
            BatchColumns(
                runner.play(self.plan, first, count),
                runner.play(self.unskilled_plan, first, count) if self.measures_skill else None,
            )
            for runner in runners
        ]
        return Totals(count, _add_up(self, batches), frozenset(runner.engine for runner in runners))


@frozen
class VariantTotals:
    samples: dict[str, Sample] = Factory(dict)
    differences: dict[str, Sample] = Factory(dict)  # from the first variant, game by game
    failures: list[tuple[int, int]] = Factory(list)  # the first few, each as its `Result` and its number
    tally: list[int] = Factory(list)  # by site, over the finished games

    def __add__(self, other: "VariantTotals") -> "VariantTotals":
        return VariantTotals(
            add_samples(self.samples, other.samples),
            add_samples(self.differences, other.differences),
            _first_of_each_kind(self.failures + other.failures),
            [a + b for a, b in zip(self.tally, other.tally, strict=True)] if self.tally else other.tally,
        )


@frozen
class Totals:
    """What came of a stretch of a job's games."""

    played: int
    variants: tuple[VariantTotals, ...]
    engines: frozenset[str] = frozenset()

    def __add__(self, other: "Totals") -> "Totals":
        variants = tuple(a + b for a, b in zip(self.variants, other.variants, strict=True))
        return Totals(self.played + other.played, variants, self.engines | other.engines)


def _add_up(job: Job, batches: list[BatchColumns]) -> tuple[VariantTotals, ...]:
    columns = [
        {quantity.name: quantity.read(games) for quantity in quantities}
        for quantities, games in zip(job.quantities, batches, strict=True)
    ]
    totals = []
    for games, own, quantities, pairs in zip(batches, columns, job.quantities, job.pairs, strict=True):
        finished, in_both = _rows(games.finished), _rows(games.finished & batches[0].finished)
        samples = {q.name: sample_of(_counted(q, own[q.name], finished), q.has_spread) for q in quantities}
        differences = {
            pair.name: sample_of(_counted(pair.quantity, _difference(pair, columns[0], own), in_both)) for pair in pairs
        }
        tally = games.details.tally[finished].sum(axis=0, dtype=np.int64).tolist()
        totals.append(VariantTotals(samples, differences, _failures(games), tally))
    return tuple(totals)


def _rows(wanted: Column) -> Column | slice:
    return slice(None) if wanted.all() else wanted  # a slice copies nothing


def _counted(quantity: Quantity, column: Column, finished: Column | slice) -> Column:
    return column if quantity.section is Section.FAILURES else column[finished]


def _difference(pair: Pair, first: dict[str, Column], other: dict[str, Column]) -> Column:
    before, after = first[pair.first.name] if pair.first else 0, other[pair.other.name] if pair.other else 0
    difference: Column = np.subtract(after, before, dtype=np.int64)
    return difference


def _failures(games: BatchColumns) -> list[tuple[int, int]]:
    return [
        (kind.value, games.batch.first + row)
        for kind in (Result.ERROR, Result.TOO_LONG)
        for row in np.flatnonzero(games.batch.results == kind.value)[:FAILURES_KEPT].tolist()
    ]


def _first_of_each_kind(failures: list[tuple[int, int]]) -> list[tuple[int, int]]:
    ordered = sorted(failures)
    return [
        found for at, found in enumerate(ordered) if at < FAILURES_KEPT or ordered[at - FAILURES_KEPT][0] != found[0]
    ]
