"""What a job adds up, from the rows of its games or from the sums that machine code has made of them."""

from collections.abc import Sequence

import numpy as np
from attrs import Factory, frozen

from gamespec.lab.failures import FAILURES_KEPT, first_of_each_kind
from gamespec.lab.quantities import Pair, Quantity, Section
from gamespec.lab.samples import Column, Sample, add_samples, sample_of, sample_of_histogram
from gamespec.playouts.batch import Batch, Numbers, Result
from gamespec.playouts.compiled.sums import Sums
from gamespec.playouts.readings import Summand, column_reader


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
            first_of_each_kind(self.failures + other.failures),
            [a + b for a, b in zip(self.tally, other.tally, strict=True)] if self.tally else other.tally,
        )


@frozen
class Totals:
    """What came of a stretch of a job's games."""

    played: int
    variants: tuple[VariantTotals, ...]
    engines: frozenset[str] = frozenset()
    lines: str = ""  # of CSV, for each game of one chunk. A sum has none

    def __add__(self, other: "Totals") -> "Totals":
        variants = tuple(a + b for a, b in zip(self.variants, other.variants, strict=True))
        return Totals(self.played + other.played, variants, self.engines | other.engines)


class PlayedGames:
    """A batch of one variant. Where skill is measured, `rows` and `results` take in the same games without it."""

    def __init__(self, batch: Batch, rows: Numbers, results: Numbers) -> None:
        self.batch, self.columns = batch, column_reader(rows)
        self.finished: Column = results == Result.FINISHED.value

    def sample(self, quantity: Quantity) -> Sample:
        counted = self.finished & (self.columns[quantity.among] != 0) if quantity.among else self.finished
        return sample_of(_counted(quantity, self.columns[quantity.reading], counted), quantity.has_spread)

    def scaled(self, quantity: Quantity | None, whole: int) -> Column | int:
        return self.columns[quantity.reading * (whole // quantity.whole)] if quantity else 0


def totals_of(
    variants: Sequence[PlayedGames], quantities: Sequence[Sequence[Quantity]], pairs: Sequence[Sequence[Pair]]
) -> Totals:
    first, totals = variants[0], []
    for games, own, own_pairs in zip(variants, quantities, pairs, strict=True):
        differences, in_both = {}, games.finished & first.finished
        for pair in own_pairs:
            column = np.subtract(games.scaled(pair.other, pair.whole), first.scaled(pair.first, pair.whole))
            differences[pair.name] = sample_of(_counted(pair.quantity, column, in_both))
        assert games.batch.details
        tally = games.batch.details.tally[games.finished].sum(axis=0, dtype=np.int64).tolist()
        samples = {quantity.name: games.sample(quantity) for quantity in own}
        totals.append(VariantTotals(samples, differences, _failures(games.batch), tally))
    return Totals(len(first.finished), tuple(totals))


def list_summands(quantities: Sequence[Quantity]) -> tuple[Summand, ...]:
    counts = (Summand(quantity.among) for quantity in quantities if quantity.among)
    return tuple(dict.fromkeys([*(quantity.summand for quantity in quantities), *counts]))


def totals_of_sums(sums: Sums, quantities: Sequence[Quantity]) -> Totals:
    def sample(quantity: Quantity) -> Sample:
        if quantity.has_spread:
            return sample_of_histogram(sums.histograms[quantity.summand])
        count = sums.moments[Summand(quantity.among)][0] if quantity.among else sums.games
        return Sample(count, *sums.moments[quantity.summand])

    return Totals(sums.games, (VariantTotals({one.name: sample(one) for one in quantities}, tally=sums.tally),))


def _counted(quantity: Quantity, column: Column, wanted: Column) -> Column:
    return column if quantity.section is Section.FAILURES or wanted.all() else column[wanted]


def _failures(batch: Batch) -> list[tuple[int, int]]:
    return [
        (kind.value, number)
        for kind in (Result.ERROR, Result.TOO_LONG)
        for number in batch.numbers[batch.results == kind.value][:FAILURES_KEPT].tolist()
    ]
