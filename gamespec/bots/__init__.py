"""Players that are not people."""

import secrets
from typing import Protocol

from gamespec.errors import UsageError
from gamespec.interpreter.chance import Chance, derive
from gamespec.match import Match, whole_number
from gamespec.seats.moves import Move
from gamespec.seats.refusals import refuse


class Bot(Protocol):
    def choose(self, match: Match) -> Move:
        """A legal move for the seat that decides now, chosen from only what that seat knows."""


class RandomBot:
    """Every legal move is equally likely."""

    def __init__(self, seed: int) -> None:
        self._chance = Chance(derive(seed, 0))  # not the stream of a match with the same seed

    def choose(self, match: Match) -> Move:
        moves = match.moves()
        if not moves:
            raise refuse("over")
        self._chance.picks.clear()
        return moves[self._chance.pick(len(moves))]


def bot(name: str, seed: int | None = None) -> Bot:
    """`"random"`."""
    seed = secrets.randbits(64) if seed is None else whole_number(seed, "seed")
    if name == "random":
        return RandomBot(seed)
    raise UsageError(f"There is no bot `{name}`. There is `random`.")
