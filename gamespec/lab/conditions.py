"""How the games of a study are played: by whom, how many, with what luck and where. Checked once, here."""

import os
from collections.abc import Sequence

from attrs import frozen

from gamespec.bots import search_iterations
from gamespec.errors import UsageError
from gamespec.lab.own_bots import OwnBot, Strategy, own_bot
from gamespec.match import whole_number
from gamespec.playouts.batch import Plan
from gamespec_compiler import limits

Seat = str | Strategy
Seats = Seat | Sequence[Seat]

QUICK_GAMES = 10_000  # the default between `random` bots
SLOW_GAMES = 400  # and between any others
MOST_GAMES = 10**12
ENGINES = ("auto", "interpreter", "native")


@frozen
class Conditions:
    bots: tuple[str | OwnBot, ...]  # one for each seat, or one for all
    games: int
    seed: int
    rotate: bool
    skill: bool
    move_limit: int
    engine: str
    workers: int
    scheduler: str | None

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

    def _seated(self, players: int) -> tuple[str | OwnBot, ...]:
        if len(self.bots) not in (1, players):
            raise UsageError(
                f"There are {players} players, but {len(self.bots)} bots. Name one for each, or one for all."
            )
        return self.bots * (players // len(self.bots))


def settle_conditions(
    games: int | None,
    seats: Seats,
    rotate: bool,
    skill: bool,
    seed: int,
    move_limit: int,
    engine: str,
    workers: int | None,
    scheduler: str | None,
) -> Conditions:
    bots = tuple(map(_entrant, _split(seats)))
    if not bots:
        raise UsageError("No bot was named for the seats.")
    if engine not in ENGINES:
        raise UsageError(f"There is no engine `{engine}`. There are `auto`, `interpreter` and `native`.")
    if engine == "native" and any(isinstance(bot, OwnBot) for bot in bots):
        raise UsageError("A bot written in Python needs the interpreter, so the engine cannot be `native`.")
    if games is None:
        games = QUICK_GAMES if all(bot == "random" for bot in bots) else SLOW_GAMES
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return Conditions(
        bots,
        _counted(games, "number of games", MOST_GAMES),
        whole_number(seed, "seed"),
        bool(rotate),
        bool(skill),
        _counted(move_limit, "move limit", limits.MATCH_LENGTH),
        str(engine),
        cores if workers is None else min(cores, _counted(workers, "number of workers", limits.NUMBER)),
        scheduler,
    )


def _split(seats: Seats) -> Sequence[Seat]:
    if isinstance(seats, str):
        return [name.strip() for name in seats.split(",")]
    return seats if isinstance(seats, Sequence) else [seats]


def _entrant(seat: Seat) -> str | OwnBot:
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
