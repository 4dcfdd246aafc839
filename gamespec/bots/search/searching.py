"""One search, from start to finish. `contest.py` picks the move, from what the machine code of `tries.py` finds."""

from threading import Event
from typing import NamedTuple

import numpy as np

from gamespec.bots.quick.learning import BLIND, Scales, cost_of_a_decision
from gamespec.bots.quick.lessons import machine_of
from gamespec.bots.quick.optimiser import Weights
from gamespec.bots.search.contest import Contest, Estimate, Prospect, Results, Trust
from gamespec.bots.search.tries import MOST_TRIES, NO_CHOICE, Manner
from gamespec.interpreter.chance import Chance, derive
from gamespec.match import Match
from gamespec_compiler.analysis.aims import points_played_for
from gamespec_compiler.analysis.visibility import is_pure_skill

_STREAMS = 2  # neither a match nor `Match.imagine` derives this from a seed
_TRIES_A_REPLAYED_MOVE, _MOST_REPLAYED = 10, 300
_MOST_PIECES_REPLAYED = 10_000  # moves times pieces, which is about what a replay costs
_WORK_OF_A_TRY = 2_000  # at the least
_WORK_OF_A_SURVEYED_TRY = 100_000
_ENDLESS = 2**60


class Budget(NamedTuple):
    """One of the two is 0."""

    tries: int = 0
    work: int = 0  # roughly, nanoseconds of one core


class Habit(NamedTuple):
    """How far a search looks, and what it believes."""

    boldness: float  # in units of a usual surprise
    patience: float
    looks: int
    trust: Trust
    slips: float = 0.0


# Luck blurs whatever is far off, so there the critic's early word is worth more than playing on.
WITH_LUCK = Habit(0.7, 0.6, 3, Trust(0.15, 0.2, 0.1))
# Without luck, many moves are equal against perfect play. The best of them leaves the most room for a slip.
WITHOUT_LUCK = Habit(20.0, 0.85, 12, Trust(0.03, 0.5, 0.1), slips=0.03)
# Where all is settled only at the end, the critic's word is worth little.
TO_THE_END = Habit(0.7, 1.0, _ENDLESS, Trust(0.05, 0.5, 0.05))
SURVEYED = Habit(6.0, 1.0, _ENDLESS, Trust(0.005, 0.08, 0.05))
UNTAUGHT = Habit(2.0, 1.0, _ENDLESS, Trust(0.01, 1.0, 0.0))


class Search:
    def __init__(self, match: Match, lesson: Weights, seed: int, budget: Budget, stopping: Event | None = None) -> None:
        game, p = match.game, match.position
        self._machine, self._lesson, self._budget, self._stopping = machine_of(game), lesson, budget, stopping
        self._p, self._scales, self._cost = p, Scales.of(lesson), cost_of_a_decision(game.program)
        self._for_points, self._is_deep = bool(points_played_for(game.graph)), is_pure_skill(game.graph)
        self._habit = WITHOUT_LUCK if self._is_deep else WITH_LUCK
        if self._scales.unforeseen > BLIND:
            self._habit = SURVEYED if self._is_deep else TO_THE_END
        if not self._scales.surprise:
            self._habit = UNTAUGHT
            self._scales = self._scales._replace(for_win=not self._for_points, for_point=self._for_points)
        self._seed, self._deals, self._tries = derive(seed, _STREAMS, p.length, len(p.choices)), 0, 0
        tries = budget.tries or budget.work // _WORK_OF_A_TRY
        replayed = min(_MOST_REPLAYED, tries // _TRIES_A_REPLAYED_MOVE, _MOST_PIECES_REPLAYED // (len(p.faces) + 1))
        witness = match.witness_if_needed(match.to_move)
        self._block = self._machine.prepared(game.graph, p, witness, derive(seed, p.length), replayed)
        self._machine.network.attach(self._block, lesson)
        self._call("rate_choices")
        self._prospects = [
            Prospect(choice, p.choices[choice][0], odds)
            for choice, odds in self._machine.network.read_odds(self._block)
        ]
        self._call("begin", self._seed, tries)
        if self._habit in (SURVEYED, UNTAUGHT):
            self._survey()

    def best(self) -> int:
        """The index of a choice."""
        if (finisher := self._finisher()) != NO_CHOICE:
            return finisher
        return self._contest(Chance(derive(self._seed, 3))).hold(self._try, may_stop_early=not self._budget.tries)

    def estimates(self) -> list[Estimate]:
        """Of the choices that were tried, the best first."""
        if (finisher := self._finisher()) != NO_CHOICE:
            self._prospects = [one for one in self._prospects if one.choice != finisher]
            self._prospects.append(Prospect(finisher, self._p.choices[finisher][0], 1.0))
        (contest := self._contest(None)).hold(self._try, may_stop_early=False)
        return contest.estimates()

    def _finisher(self) -> int:
        """A choice that wins at once. Whoever plays for points may do better by going on."""
        return NO_CHOICE if self._for_points else self._call("finisher")

    def _survey(self) -> None:
        """It comes on top of the budget, as the worlds do."""
        if survey := self._machine.survey:
            work = self._budget.work or self._budget.tries * _WORK_OF_A_SURVEYED_TRY
            self._call("survey", self._seed, int(work / self._cost))
            edges = survey.edges(self._block, len(self._p.choices), self._scales.for_win, self._scales.for_point)
            self._prospects = [one._replace(edge=float(edges[one.choice])) for one in self._prospects]

    def _contest(self, chance: Chance | None) -> Contest:
        most = min(self._budget.tries, max(2, self._budget.tries // 4)) or _ENDLESS
        return Contest(self._prospects, self._scales, self._habit.trust, chance, most, self._is_deep)

    def _try(self, choices: list[int], spent: float, surprise: float) -> Results:
        tries, habit, budget, found = self._machine.tries, self._habit, self._budget, [np.zeros((0, len(choices), 2))]
        boldness = habit.boldness * surprise
        manner = Manner(*self._scales[:3], boldness, habit.patience, habit.looks, habit.slips, self._cost)
        tries.order(self._block, choices, manner)
        most_work, most_tries = int(budget.work * spent) or _ENDLESS, budget.tries * spent or _ENDLESS
        while tries.work.read(self._block) < most_work:
            deals = int(min(most_tries - self._tries, MOST_TRIES)) // len(choices) or int(not self._tries)
            if deals <= 0:
                break
            found.append(tries.results(self._block, self._call("try_choices", self._deals, deals, most_work)))
            self._deals, self._tries = self._deals + len(found[-1]), self._tries + len(found[-1]) * len(choices)
        return np.concatenate(found)

    def _call(self, name: str, *arguments: int) -> int:
        return self._machine.call(name, self._block, *arguments, stopping=self._stopping, keep=self._lesson)
