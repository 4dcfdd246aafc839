"""What a run of matches is, and what comes of it. Both engines fill in the same `Batch`."""

from enum import IntEnum

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from gamespec.interpreter.chance import derive

MOVE_LIMIT = 10_000


class Result(IntEnum):
    FINISHED = 0
    ERROR = 1
    TOO_LONG = 2


@frozen
class Plan:
    """Game number `n` of a plan is the same match on any engine, in any batch, on any machine."""

    seats: tuple[str, ...]  # the name of a bot for each seat
    seed: int
    rotate: bool = False
    move_limit: int = MOVE_LIMIT

    def match_seed(self, number: int) -> int:
        return derive(self.seed, number, 0)

    def bot_seed(self, number: int, seat: int) -> int:
        return derive(self.seed, number, seat + 1)

    def entrant(self, number: int, seat: int) -> int:
        """Which of `seats` sits there in that game."""
        return (seat - number) % len(self.seats) if self.rotate else seat


@frozen
class Details:
    """What a bare playout leaves out. Players stand by their payoff, or else by their score."""

    ending: NDArray[np.int32]  # the site of the `end`; the state's, once no decision can be reached any more
    lead_changes: NDArray[np.int32]  # how often, after a move, a different player was alone in the lead
    deficit: NDArray[np.int64]  # the furthest that a winner was behind the leader after any move
    measures: NDArray[np.int64]  # by game, then by measure of the spec
    tally: NDArray[np.int64]  # by site: how often it was passed, summed over the finished games
    tally_squares: NDArray[np.int64]  # likewise the squares, for intervals


@frozen
class Batch:
    """A row for each game, from number `first` on. An unfinished game has only its result, length and choices."""

    first: int
    results: NDArray[np.int8]
    lengths: NDArray[np.int32]  # decisions
    choices: NDArray[np.int32]  # decisions with more than one legal move
    winners: NDArray[np.uint16]  # a bit for each seat
    scores: NDArray[np.int32]  # by game, then by seat
    details: Details | None
