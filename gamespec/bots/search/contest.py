"""Choosing a move: the likeliest choices are tried in the same imagined worlds, and the worst drop out round by round.

A choice's *standing* joins two opinions. One is the network's, whose odds say how much worse than the best it takes the
choice to be. The other is what the tries have gained, which counts for more the less it is blurred by luck. Each choice
also draws a small handicap at the start. With a Gumbel distribution for it, the winner is as if picked by odds that
the search has improved (Danihelka and others, 2022). So a bluff that pays as well as a check is made now and then.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamespec.bots.quick.learning import Scales
from gamespec.interpreter.chance import Chance

Results = NDArray[np.float64]  # by deal and by choice: the share of the win, and the lead
Try = Callable[[list[int], float, float], Results]  # the choices, how much of the budget is then spent, a surprise

# Each round's part of the budget, and how many choices take part.
_ROUNDS = ((1, 16), (2, 12), (3, 8), (4, 5), (5, 3), (5, 2))
_EVEN_PART = 0.01  # of the odds, shared out among all choices
_ENOUGH = 24  # deals, to tell by their scatter that a choice is out of the running
_CLEARLY = 3.5  # standard errors
_WELL_MIXED = 0.15  # a temperature, in usual surprises: that of a game of a few bets
_KEPT_MIX = 0.97  # the network's part in a standing, in such a game


class Trust(NamedTuple):
    """In units of a usual surprise."""

    a_logit: float  # how much worse the network takes a choice to be, for each logit less
    doubt: float  # how far off that may be
    bias: float  # how far off the tries may be, however many they are


class Prospect(NamedTuple):
    choice: int
    verb: int
    odds: float  # the network's
    edge: float = 0.0  # in gain, by a survey


class Estimate(NamedTuple):
    choice: int
    chance: float
    lead: float


class Contest:
    def __init__(
        self, prospects: list[Prospect], scales: Scales, trust: Trust, chance: Chance | None, most: int, is_deep: bool
    ) -> None:
        """Without chance there are no handicaps. In a deep search, early tries are too poor to drop a choice by."""
        self._scales, self._trust, self._is_deep = scales, trust, is_deep
        even = _EVEN_PART / len(prospects)
        self._logits = {one.choice: math.log(one.odds * (1 - _EVEN_PART) + even) for one in prospects}
        for one in (one for one in prospects if one.edge):
            self._logits[one.choice] += one.edge / (trust.a_logit * (scales.surprise or 1.0))
        self._handicaps = {one.choice: _gumbel(chance) if chance else 0.0 for one in prospects}
        ranked = sorted(prospects, key=lambda one: -self._logits[one.choice] - self._handicaps[one.choice])
        firsts = {one.verb: one for one in reversed(ranked)}  # one `stop` must not be lost among a hundred cuts
        ranked.sort(key=lambda one: firsts[one.verb] is not one)
        self._running = [one.choice for one in ranked[: min(most, _ROUNDS[0][1])]]
        self._results: dict[int, Results] = {choice: np.zeros((0, 2)) for choice in self._running}

    def hold(self, try_choices: Try, may_stop_early: bool) -> int:
        """Gives the winner."""
        spent, whole = 0, sum(part for part, _ in _ROUNDS)
        for part, count in _ROUNDS:
            self._running, spent = self._running[:count], spent + part
            results = try_choices(self._running, spent / whole, self._surprise())
            for at, choice in enumerate(self._running):
                self._results[choice] = np.concatenate([self._results[choice], results[:, at]])
            self._rank(may_stop_early and not self._is_deep)
            if may_stop_early and len(self._running) == 1:
                break
        return self._running[0]

    def estimates(self) -> list[Estimate]:
        """The winner's first. Each other is compared with it in the deals that both had."""
        best, found = self._results[self._running[0]], list[Estimate]()
        for choice in dict.fromkeys([*self._running, *self._results]):
            own = self._results[choice]
            differences = _sound(self._recent(own - best[: len(own)]))
            if len(differences):
                chance, lead = _sound(self._recent(best)).mean(axis=0) + differences.mean(axis=0)
                found.append(Estimate(choice, min(1.0, max(0.0, float(chance))), float(lead)))
        return found

    def _rank(self, drops_stragglers: bool) -> None:
        gains = self._recent(self._gains())
        is_sound = ~np.isnan(gains)
        if not (counts := is_sound.sum(axis=0)).any():
            return
        means = np.where(is_sound, gains, 0).sum(axis=0) / np.maximum(counts, 1)
        error, surprise, trust = (
            _standard_error(gains[is_sound[:, counts > 0].all(axis=1)][:, counts > 0]),
            self._surprise(),
            self._trust,
        )
        doubt, temperature = (trust.doubt * surprise) ** 2, self._scales.temperature
        a_logit = max(trust.a_logit * surprise, temperature)
        weight = doubt / (doubt + (trust.bias * surprise) ** 2 + error**2)
        # Against a well-mixed rival several choices pay alike, and the odds between them are all that matters.
        mixing = min(1.0, temperature / (_WELL_MIXED * surprise))
        weight = min(weight, 1 - _KEPT_MIX * mixing) if self._scales.surprise else 1.0
        standings = {
            choice: (1 - weight) * a_logit * self._logits[choice]
            + weight * float(mean)
            + max(temperature, (1 - weight) * a_logit) * self._handicaps[choice]
            for choice, mean, count in zip(self._running, means, counts, strict=True)
            if count
        }
        self._running = sorted(standings, key=lambda choice: -standings[choice])
        if drops_stragglers and len(gains) >= _ENOUGH:
            floor = standings[self._running[0]] - _CLEARLY * weight * error
            self._running = [choice for choice in self._running if standings[choice] >= floor]

    def _gains(self) -> NDArray[np.float64]:
        results = np.stack([self._results[choice] for choice in self._running], axis=1)
        return results[..., 0] * self._scales.for_win + results[..., 1] * self._scales.for_point

    def _recent(self, by_deal: NDArray[np.float64]) -> NDArray[np.float64]:
        return by_deal[len(by_deal) // 2 * self._is_deep :]

    def _surprise(self) -> float:
        """With nothing learned, it is the scatter of whole matches."""
        if self._scales.surprise:
            return self._scales.surprise
        gains = _sound(self._gains().reshape(-1, 1))
        return float(gains.std() if len(gains) else 0) or 1.0


def _gumbel(chance: Chance) -> float:
    return -math.log(-math.log((chance.pick(2**30) + 0.5) / 2**30))


def _sound(results: Results) -> Results:
    sound: Results = results[~np.isnan(results).any(axis=1)]
    return sound


def _standard_error(gains: NDArray[np.float64]) -> float:
    """Of a choice's mean, without the luck that all of them had in a deal."""
    deals, choices = gains.shape
    if deals < 2 or choices < 2:
        return float(gains.std()) if gains.size else 0.0
    rest = gains - gains.mean(axis=1, keepdims=True)
    rest -= rest.mean(axis=0)
    return math.sqrt(np.square(rest).sum() / ((deals - 1) * (choices - 1)) / deals)
