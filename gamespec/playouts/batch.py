"""What a run of matches is, and what comes of it. Both engines fill in the same `Batch`."""

import math
from collections.abc import Callable
from enum import IntEnum

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from gamespec.bots import Bot
from gamespec.interpreter.chance import derive
from gamespec.playouts.layout import RowLayout
from gamespec_compiler import limits

MOVE_LIMIT = 10_000

Numbers = NDArray[np.int32]  # the first index is the game
Entrant = str | Callable[[int], Bot]  # a bot's name, or what makes a Python bot for one game from a seed


class Result(IntEnum):
    FINISHED = 0
    ERROR = 1
    TOO_LONG = 2


@frozen
class Plan:
    """Game number `n` of a plan is the same match on any engine, in any batch, on any machine."""

    seats: tuple[Entrant, ...]
    seed: int
    rotate: bool = False
    move_limit: int = MOVE_LIMIT

    @property
    def longest(self) -> int:
        """The most moves that a game can have."""
        return max(0, min(self.move_limit, limits.MATCH_LENGTH))

    def match_seed(self, number: int) -> int:
        return derive(self.seed, number, 0)

    def bot_seed(self, number: int, seat: int) -> int:
        return derive(self.seed, number, seat + 1)

    def entrant(self, number: int, seat: int) -> int:
        """Which of `seats` sits there in that game."""
        return (seat - number) % len(self.seats) if self.rotate else seat


@frozen
class Details:
    """What a bare playout leaves out.

    Players stand by their payoff, or else by their score, times `standing_sign`. Standings are taken after each
    move, and passed over if they cannot be worked out. So are the measures that are followed through a game. In the
    race for the lead, a team stands where its best player does. A measure that fails at the end makes the game an
    `ERROR`, and so do teams that fail there.
    """

    lead_changes: Numbers  # how often a player or team was alone in the lead, and another had last been
    deficit: Numbers  # in two parts: the furthest that a winner was behind the leader
    standings: Numbers  # at the end, by seat
    teams: Numbers  # likewise. It has no columns in a game without teams
    measures: Numbers  # at the end: each measure of the spec, at each of its indexes
    stages: list[Numbers]  # the moment at which each ends: see `RowLayout.in_moment`
    tally: Numbers  # by site: how often it was passed


@frozen
class Batch:
    """Views of a row for each game. An unfinished game has only its result, length, choices and rotation."""

    rows: Numbers
    numbers: NDArray[np.int64]  # of the games, in their plan
    results: Numbers
    lengths: Numbers  # whole moves, not counting one that failed
    choices: Numbers  # those for which some step had more than one choice
    winners: Numbers  # a bit for each seat
    scores: Numbers  # by seat
    details: Details | None


def batch_of(layout: RowLayout, rows: Numbers, numbers: NDArray[np.int64]) -> Batch:
    def view(places: int | range) -> Numbers:
        return rows[:, places if isinstance(places, int) else slice(places.start, places.stop)]

    deficit, standings, teams, measures = map(view, (layout.deficit, layout.standings, layout.teams, layout.measures))
    stages, tally = [*map(view, layout.stages)], view(layout.tally)
    details = Details(view(layout.lead_changes), deficit, standings, teams, measures, stages, tally)
    results, lengths, choices = view(layout.result), view(layout.length), view(layout.choices)
    winners, scores = view(layout.winners), view(layout.scores)
    return Batch(rows, numbers, results, lengths, choices, winners, scores, details if layout.has_details else None)


def blank_batch(layout: RowLayout, first: int, count: int) -> Batch:
    return batch_of(layout, np.zeros((count, layout.size), np.int32), np.arange(first, first + count))


def whole_win(players: int) -> int:
    """Any number of winners can share this evenly."""
    return math.lcm(*range(1, players + 1))
