"""Estimates with their intervals, made from exact sums."""

import math
from collections.abc import Mapping, Sequence
from enum import StrEnum

from attrs import field, frozen

from gamespec.lab.intervals import Interval, mean_interval, share_interval
from gamespec.lab.quantities import Pair, Quantity, Section
from gamespec.lab.samples import Sample
from gamespec.lab.splits import EDGE, LOSERS, WINNERS, edge_meaning
from gamespec.presentation.phrases import ENGLISH, Phrases

GAPS = ("seat_gap", "team_gap")  # the figures that are made of others, and so have no sample
PERCENTILES = {"least": 0, "low": 5, "median": 50, "high": 95, "most": 100}


@frozen
class Figure:
    name: str
    value: float | None  # None if no game was finished
    interval: Interval | None
    games: int = field(repr=False)  # that it rests on
    label: str = field(repr=False)
    meaning: str = field(repr=False)
    section: Section = field(repr=False)
    is_share: bool = field(repr=False)
    sample: Sample = field(default=Sample(), repr=False)

    @property
    def histogram(self) -> dict[int, int]:
        return dict(sorted(self.sample.histogram.items()))

    @property
    def spread(self) -> dict[str, int] | None:
        """Nine games in ten lie from `low` to `high`."""
        if not self.sample.histogram:
            return None
        return {name: self.sample.percentile(percent) for name, percent in PERCENTILES.items()}


class Verdict(StrEnum):
    HIGHER = ENGLISH.say_in("verdict", "higher")
    LOWER = ENGLISH.say_in("verdict", "lower")
    UNCLEAR = ENGLISH.say_in("verdict", "no clear difference")
    IDENTICAL = ENGLISH.say_in("verdict", "same in every game")

    @property
    def is_clear(self) -> bool:
        return self in (Verdict.HIGHER, Verdict.LOWER)


@frozen
class Difference:
    """A variant's figure less that of the first game, over the games that both finished."""

    name: str
    value: float | None
    interval: Interval | None
    verdict: Verdict
    first: Figure | None = field(repr=False)  # None where that game has no such move, state or ending
    other: Figure | None = field(repr=False)

    @property
    def figure(self) -> Figure:
        figure = self.other or self.first
        assert figure
        return figure


def estimate_figures(
    quantities: Sequence[Quantity], samples: Mapping[str, Sample], phrases: Phrases = ENGLISH
) -> dict[str, Figure]:
    def named(prefix: str) -> list[Quantity]:
        return [quantity for quantity in quantities if quantity.name.startswith(prefix)]

    def gap(name: str, label: str, meaning: str, rivals: list[Quantity]) -> dict[str, Figure]:
        """It goes after the last of them."""
        if len(rivals) < 2:
            return {}
        value, interval, games = _gap([samples.get(one.name, Sample()) for one in rivals], rivals[0].whole)
        return {rivals[-1].name: Figure(name, value, interval, games, label, meaning, Section.WINNERS, is_share=True)}

    say, figures = phrases.say, dict[str, Figure]()
    meaning = say("The best seat's share less the worst's. 0 is fair, between equal bots.")
    following = gap("seat_gap", say("seat gap"), meaning, named("win_share:"))
    meaning = say("The best side's share less the worst's. 0 is fair, between equal bots.")
    following |= gap("team_gap", say("team gap"), meaning, named("team_share:") or named("side_share:"))
    names = {quantity.name for quantity in quantities}
    for quantity in quantities:
        figures[quantity.name] = figure = _estimate(quantity, samples.get(quantity.name, Sample()))
        if after := following.get(quantity.name):
            figures[after.name] = after
        part, _, subject = quantity.name.partition(":")
        if part == LOSERS and f"{EDGE}:{subject}" not in names:
            figures[f"{EDGE}:{subject}"] = _edge(subject, figures[f"{WINNERS}:{subject}"], figure, phrases)
    return figures


def estimate_difference(
    pair: Pair, sample: Sample, first: Mapping[str, Figure], other: Mapping[str, Figure], among: int
) -> Difference:
    whole = pair.whole
    value, interval = _mean(sample, whole), mean_interval(sample, whole, among)
    verdict = Verdict.UNCLEAR
    if sample.count and not sample.squares:
        verdict = Verdict.IDENTICAL
    elif interval and not interval[0] <= 0 <= interval[1]:
        verdict = Verdict.HIGHER if interval[0] > 0 else Verdict.LOWER
    if interval and pair.quantity.is_share and not pair.quantity.is_signed:
        interval = max(-1.0, interval[0]), min(1.0, interval[1])
    before, after = first[pair.first.name] if pair.first else None, other[pair.other.name] if pair.other else None
    return Difference(pair.name, value, interval, verdict, before, after)


def _estimate(quantity: Quantity, sample: Sample) -> Figure:
    if quantity.is_share and not quantity.is_signed and sample.count:
        interval: Interval | None = share_interval(sample, quantity.whole)
    elif (interval := mean_interval(sample, quantity.whole)) and not quantity.is_signed:
        interval = max(0.0, interval[0]), interval[1]
    about = (quantity.label, quantity.meaning, quantity.section, quantity.is_share)
    return Figure(quantity.name, _mean(sample, quantity.whole), interval, sample.count, *about, sample)


def _gap(rivals: list[Sample], whole: int) -> tuple[float | None, Interval | None, int]:
    """Picking the best and the worst flatters the gap, so it is bounded by intervals that all hold together."""
    if not (games := rivals[0].count):
        return None, None, 0
    totals = [rival.total for rival in rivals]
    among = 1 if len(rivals) == 2 and sum(totals) == whole * games else len(rivals)  # two may mirror each other
    lows, highs = zip(*(share_interval(rival, whole, among) for rival in rivals), strict=True)
    interval = max(0.0, max(lows) - min(highs)), max(highs) - min(lows)
    return (max(totals) - min(totals)) / (whole * games), interval, games


def _edge(subject: str, won: Figure, lost: Figure, phrases: Phrases) -> Figure:
    """Between two sets of games, whose luck adds up as the sides of a right triangle do (Newcombe)."""
    value = None if won.value is None or lost.value is None else won.value - lost.value
    interval = None
    if won.value is not None and lost.value is not None and won.interval and lost.interval:
        below = math.hypot(won.value - won.interval[0], lost.interval[1] - lost.value)
        above = math.hypot(won.interval[1] - won.value, lost.value - lost.interval[0])
        interval = won.value - lost.value - below, won.value - lost.value + above
    games, meaning = 0 if value is None else won.games + lost.games, edge_meaning(phrases.say)
    return Figure(f"{EDGE}:{subject}", value, interval, games, won.label, meaning, won.section, won.is_share)


def _mean(sample: Sample, whole: int) -> float | None:
    return sample.total / (whole * sample.count) if sample.count else None
