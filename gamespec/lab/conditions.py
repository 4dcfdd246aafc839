"""How the games of a study are played: by whom, how many, with what luck and where."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gamespec.bots import check_bot, search_iterations
from gamespec.bots.strategies.lookup import is_strategy
from gamespec.errors import UsageError
from gamespec.game import Game
from gamespec.lab.own_bots import OwnBot, Strategy, own_bot
from gamespec.match import whole_number
from gamespec.playouts.batch import MOVE_LIMIT, Plan
from gamespec_compiler import limits
from gamespec_compiler.settings import Setting

Seat = str | Strategy
Seats = Seat | Sequence[Seat]

QUICK_GAMES = 10_000  # the default between `random`, `quick` and strategies
SLOW_GAMES = 400  # and between any others
SKILL_GAMES = 500  # at most, since a search costs thousands of random games
MOST_GAMES = 10**12
ENGINES = ("auto", "interpreter", "native")


@dataclass(frozen=True, kw_only=True)  # unlike attrs, it keeps the defaults for an older pickle that lacks a field
class Conditions:
    """The keywords that every call of the lab takes, in their order and with their defaults."""

    games: int | None = None
    seats: Seats = "random"
    players: int | None = None
    options: Mapping[str, Setting] | None = None
    rotate: bool = False
    skill: bool = False
    seed: int = 1
    move_limit: int = MOVE_LIMIT
    engine: str = "auto"
    workers: int | None = None
    scheduler: str | None = None
    progress: bool = False

    def checked(self) -> "Conditions":
        """With plain values in place of whatever the caller gave, or a `UsageError`."""
        if not self.bots:
            raise UsageError("No bot was named for the seats.")
        if self.engine not in ENGINES:
            raise UsageError(f"There is no engine `{self.engine}`. There are `auto`, `interpreter` and `native`.")
        if self.engine == "native" and any(isinstance(bot, OwnBot) for bot in self.bots):
            raise UsageError("A bot written in Python needs the interpreter, so the engine cannot be `native`.")
        return replace(
            self,
            games=_counted(self.game_count, "number of games", MOST_GAMES),
            seats=self.bots,
            options=dict(self.options) if isinstance(self.options, Mapping) else self.options,
            rotate=bool(self.rotate),
            skill=bool(self.skill),
            seed=whole_number(self.seed, "seed"),
            move_limit=_counted(self.move_limit, "move limit", limits.MATCH_LENGTH),
            engine=str(self.engine),
            workers=None if self.workers is None else _counted(self.workers, "number of workers", limits.NUMBER),
        )

    @cached_property
    def bots(self) -> tuple[str | OwnBot, ...]:
        """One for each seat, or one for all."""
        return tuple(map(_entrant, _split(self.seats)))

    @property
    def game_count(self) -> int:
        return (QUICK_GAMES if self.is_quick else SLOW_GAMES) if self.games is None else self.games

    @property
    def skill_game_count(self) -> int:
        return min(self.game_count, SKILL_GAMES)

    @property
    def cores(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return min(cores, self.workers or cores)

    def check_bots(self, game: Game) -> None:
        for name in (bot for bot in self.bots if isinstance(bot, str)):
            check_bot(name, game)

    def plan(self, players: int) -> Plan:
        return Plan(self._seated(players), self.seed, self.rotate, self.move_limit)

    def names(self, players: int) -> tuple[str, ...]:
        """Different bots of one name, such as two lambdas, are numbered."""
        seated = self._seated(players)
        distinct = [bot for at, bot in enumerate(seated) if bot not in seated[:at]]
        plain = [bot if isinstance(bot, str) else bot.name for bot in distinct]
        names = [f"{name}#{at}" if plain.count(name) > 1 else name for at, name in enumerate(plain, 1)]
        return tuple(names[distinct.index(bot)] for bot in seated)

    @property
    def is_random(self) -> bool:
        return all(bot == "random" for bot in self.bots)

    @property
    def is_quick(self) -> bool:
        return all(bot in ("random", "quick") or is_strategy(bot) for bot in self.bots)

    def _seated(self, players: int) -> tuple[str | OwnBot, ...]:
        if len(self.bots) not in (1, players):
            raise UsageError(
                f"There are {players} players, but {len(self.bots)} bots. Name one for each, or one for all."
            )
        return self.bots * (players // len(self.bots))


def _split(seats: Seats) -> Sequence[Seat]:
    if isinstance(seats, str):
        return [name.strip() for name in seats.split(",")]
    return seats if isinstance(seats, Sequence) else [seats]


def _entrant(seat: Seat) -> str | OwnBot:
    if isinstance(seat, OwnBot):
        return seat
    if callable(seat) or (isinstance(seat, str) and (".py:" in seat or seat.endswith(".py"))):
        return own_bot(seat)
    if not isinstance(seat, str):
        raise UsageError(f"A seat takes the name of a bot, or a function of a view and moves, not {seat!r:.40}.")
    if seat == "human":
        raise UsageError("Only bots can sit in a simulation. People play with `gamespec play`.")
    search_iterations(seat)
    return seat


def _counted(value: int, what: str, most: int) -> int:
    if not 1 <= (count := whole_number(value, what)) <= most:
        raise UsageError(f"The {what} must be from 1 to {most:,}, not {count:,}.")
    return count
