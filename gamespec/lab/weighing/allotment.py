"""Where to spend the trials of the next round.

A card that is offered once a game should be known as well as one that is offered fifty times. So the subjects of a
family get the same number of trials, as far as they have the offers, and those that may yet be its best or its worst
get more. A family's share grows with the root of its size, so that a hundred cards do not crowd out two verbs.
Within a round, all offers of a subject have the same chance, which keeps its mean fair.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from gamespec.bots.quick.learning import cost_of_a_decision
from gamespec.game import Game
from gamespec.lab.weighing.tallies import Tallies
from gamespec.playouts.trials.findings import ALWAYS, whole_gain
from gamespec.playouts.trials.subjects import Family, Subjects
from gamespec_compiler.graph.types import Sort

# In the units of `cost_of_a_decision`, which are counted and not timed, so that the figures can be repeated.
_WORK_OF_A_GAME = 4_000_000  # on its trials
_WORK_OF_AN_OFFER = 60
_FEWEST_TRIALS = 4  # for each game, however long it is or however slow the bots are
_MOST_OF_A_SUBJECT = 2  # trials for each game
_FOCUS = 4  # how many times more a contender gets
_PLACES = 3  # at the top and at the bottom of a family, that are contended for


def rates_of_trials(game: Game, subjects: Subjects, so_far: Tallies, are_bots_quick: bool) -> NDArray[np.int64]:
    """By subject, as in `Experiment`. Nothing is tried until some games have shown what is offered."""
    if not so_far.finished:
        return np.zeros(len(subjects), np.int64)
    offers, claims = np.zeros(len(subjects)), np.ones(len(subjects))
    for subject, tally in so_far.subjects.items():
        offers[subject] = (tally.offered - tally.forced) / so_far.finished
    families = {subject: subjects.family_of(subject) for subject in np.flatnonzero(offers).tolist()}
    sizes = Counter(families.values())
    claims[list(families)] = [_share_of(family, sizes[family]) / sizes[family] for family in families.values()]
    claims[list(_contenders(subjects, so_far, whole_gain(game.graph)))] *= _FOCUS
    work = so_far.steps / so_far.finished * cost_of_a_decision(game.program) + offers.sum() * _WORK_OF_AN_OFFER
    budget = max(_FEWEST_TRIALS, are_bots_quick * _WORK_OF_A_GAME / max(1, work))
    low, high = 0.0, _MOST_OF_A_SUBJECT / claims.min()
    for _ in range(30):  # the level at which the budget is spent
        level = (low + high) / 2
        wanted = np.minimum(level * claims, _MOST_OF_A_SUBJECT)
        low, high = (level, high) if np.minimum(offers, wanted).sum() <= budget else (low, level)
    rates: NDArray[np.int64] = (np.minimum(1, wanted / np.maximum(offers, 1 / so_far.finished)) * ALWAYS).astype("i8")
    return rates


def _share_of(family: Family, size: int) -> float:
    """Designers ask about cards, and seldom about each seat or number."""
    if family.holds(Sort.PLAYER):
        return 1 / 2
    return min(math.sqrt(size), 3) if family.holds(Sort.NUMBER) else math.sqrt(size)


def _contenders(subjects: Subjects, so_far: Tallies, whole: int) -> Iterator[int]:
    families = defaultdict[int, dict[int, tuple[float, float]]](dict)
    for subject, tally in so_far.subjects.items():
        if interval := tally.edges.interval(whole):
            quarter = (interval[1] - interval[0]) / 4  # which leaves about one standard error on each side
            families[subjects.family_of(subject).first][subject] = interval[0] + quarter, interval[1] - quarter
    for intervals in families.values():
        top = sorted(low for low, _ in intervals.values())[-_PLACES:][0]
        bottom = sorted(high for _, high in intervals.values())[:_PLACES][-1]
        yield from (subject for subject, (low, high) in intervals.items() if high >= top or low <= bottom)
