"""Adding up what trials have found. It is all whole numbers, so any cut into chunks gives the same sums."""

import math
from collections.abc import Sequence
from functools import cached_property
from operator import add
from typing import NamedTuple

import numpy as np
from attrs import Factory, frozen
from numpy.typing import NDArray

from gamespec.game import Game
from gamespec.lab.failures import FAILURES_KEPT, first_of_each_kind
from gamespec.lab.intervals import Interval, normal_quantile, student_quantile
from gamespec.lab.samples import Sample, sample_of
from gamespec.playouts.batch import Plan, Result
from gamespec.playouts.readings import exact_for_squares
from gamespec.playouts.trials.findings import Count, Experiment, Findings, Outcome
from gamespec.playouts.trials.runner import TrialRunner
from gamespec.playouts.trials.subjects import Subjects

_COPIES = 4  # of each entry, on the way to its sums


class Edges(NamedTuple):
    """Sums over the games that had a trial of something. The trials of one game share its luck, so count as one."""

    games: int = 0
    trials: int = 0
    edge: int = 0
    trials_squared: int = 0
    edge_squared: int = 0
    trials_by_edge: int = 0

    def mean(self, whole: int) -> float | None:
        return self.edge / (whole * self.trials) if self.trials else None

    def interval(self, whole: int, among: int = 1) -> Interval | None:
        """That of a ratio of two sums. As in `mean_interval`, z² more games are taken to have missed by one `whole`."""
        if self.games < 2:
            return None
        trials, edge = self.trials, self.edge
        scatter = (
            self.edge_squared * trials**2 - 2 * edge * trials * self.trials_by_edge + edge**2 * self.trials_squared
        )
        scatter_in_wholes = scatter / (whole * trials) ** 2 + normal_quantile(among) ** 2
        error = math.sqrt(scatter_in_wholes * self.games / (self.games - 1)) / trials
        mean, reach = edge / (whole * trials), student_quantile(self.games - 1, among) * error
        return mean - reach, mean + reach


@frozen
class SubjectTally:
    """Of one subject."""

    offered: int = 0
    taken: int = 0
    forced: int = 0
    edges: Edges = Factory(Edges)
    edges_of_taken: Edges = Factory(Edges)

    def __add__(self, other: "SubjectTally") -> "SubjectTally":
        return SubjectTally(
            self.offered + other.offered,
            self.taken + other.taken,
            self.forced + other.forced,
            Edges(*map(add, self.edges, other.edges)),
            Edges(*map(add, self.edges_of_taken, other.edges_of_taken)),
        )


@frozen
class Tallies:
    """What came of a stretch of games."""

    played: int = 0
    errors: int = 0
    too_long: int = 0
    steps: int = 0  # of the finished games, like all that follows
    broken_trials: int = 0
    endless_trials: int = 0
    gains: Sample = Factory(Sample)  # of every seat
    subjects: dict[int, SubjectTally] = Factory(dict)
    failures: list[tuple[int, int]] = Factory(list)  # the first few, each as its `Result` and the number of its game
    engines: frozenset[str] = frozenset()

    @property
    def finished(self) -> int:
        return self.played - self.errors - self.too_long

    def __add__(self, other: "Tallies") -> "Tallies":
        return Tallies(
            self.played + other.played,
            self.errors + other.errors,
            self.too_long + other.too_long,
            self.steps + other.steps,
            self.broken_trials + other.broken_trials,
            self.endless_trials + other.endless_trials,
            self.gains + other.gains,
            self.subjects | {at: self.subjects.get(at, SubjectTally()) + tally for at, tally in other.subjects.items()},
            first_of_each_kind(self.failures + other.failures),
            self.engines | other.engines,
        )


@frozen(eq=False, slots=False)
class TrialJob:
    """So many games of an experiment, from number `start` on."""

    game: Game
    experiment: Experiment
    start: int
    count: int
    engine: str

    @cached_property
    def cells(self) -> int:
        return len(Subjects(self.game.program)) * len(Count) * _COPIES + len(Outcome) + self.game.players

    @property
    def games(self) -> tuple[Game, ...]:
        return (self.game,)

    @property
    def plan(self) -> Plan:
        return self.experiment.plan

    def no_totals(self) -> Tallies:
        return Tallies()

    def make_runners(self) -> list[TrialRunner]:
        return [TrialRunner(self.game, self.engine, self.plan.seats)]

    def play(self, runners: Sequence[TrialRunner], first: int, count: int) -> Tallies:
        (runner,) = runners
        return _add_up(runner.play(self.experiment, self.start + first, count), self.start + first, runner.engine)


def _add_up(findings: Findings, first: int, engine: str) -> Tallies:
    results = findings.games[:, Outcome.RESULT]
    finished, has_error = findings.games[results == Result.FINISHED], results == Result.ERROR
    failing = {
        Result.ERROR: has_error | (findings.games[:, Outcome.BROKEN_TRIALS] > 0),
        Result.TOO_LONG: results == Result.TOO_LONG,
    }
    return Tallies(
        len(results),
        int(has_error.sum()),
        int(failing[Result.TOO_LONG].sum()),
        int(finished[:, Outcome.STEPS].sum()),
        int(finished[:, Outcome.BROKEN_TRIALS].sum()),
        int(finished[:, Outcome.ENDLESS_TRIALS].sum()),
        sample_of(finished[:, len(Outcome) :].ravel()),
        _by_subject(findings.entries),
        [
            (kind.value, first + row)
            for kind, rows in failing.items()
            for row in np.flatnonzero(rows)[:FAILURES_KEPT].tolist()
        ],
        frozenset([engine]),
    )


def _by_subject(entries: NDArray[np.int64]) -> dict[int, SubjectTally]:
    if not len(entries):
        return {}
    entries = entries[np.argsort(entries[:, Count.SUBJECT])]
    subjects, starts = np.unique(entries[:, Count.SUBJECT], return_index=True)
    exact = exact_for_squares(entries, len(entries)).T

    def sums(*columns: NDArray[np.int64]) -> list[tuple[int, ...]]:
        return list(zip(*(np.add.reduceat(column, starts).tolist() for column in columns), strict=True))

    def edges(trials: NDArray[np.int64], edge: NDArray[np.int64]) -> list[Edges]:
        return [Edges(*own) for own in sums(np.minimum(trials, 1), trials, edge, trials**2, edge**2, trials * edge)]

    counts = sums(exact[Count.OFFERED], exact[Count.TAKEN], exact[Count.FORCED])
    in_all = edges(exact[Count.TRIALS], exact[Count.EDGE])
    of_taken = edges(exact[Count.TRIALS_OF_TAKEN], exact[Count.EDGE_OF_TAKEN])
    return {
        subject: SubjectTally(offered, taken, forced, *own)
        for subject, (offered, taken, forced), *own in zip(subjects.tolist(), counts, in_all, of_taken, strict=True)
    }
