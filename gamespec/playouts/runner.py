"""Choosing an engine for a job."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from threading import Event

import numpy as np

from gamespec.bots import NoNativeCode, check_bot, is_search, thinks_natively
from gamespec.bots.quick.lessons import lesson_for, machine_of, probes_of
from gamespec.errors import UsageError
from gamespec.game import Game
from gamespec.native.building import machine_for
from gamespec.native.rules.guard import Status
from gamespec.playouts.batch import Batch, Entrant, Plan, blank_batch
from gamespec.playouts.compiled.machine import BatchMachine
from gamespec.playouts.compiled.sums import Sums
from gamespec.playouts.interpreted import InterpretedPlayouts, Replay
from gamespec.playouts.layout import RowLayout
from gamespec.playouts.readings import Summand

_FEW_GAMES = 200  # the interpreter plays about so many in the time of a compile


class Runner:
    """Made by `make_runner`. Threads may share one; on native code they run side by side."""

    def __init__(
        self, game: Game, details: bool, engine: str, fallback_reason: str = "", summands: tuple[Summand, ...] = ()
    ) -> None:
        self.game, self.details, self.engine = game, details, engine
        self.fallback_reason = fallback_reason  # why `auto` wanted native code and could not have it
        self._summands, self._layout, self._stopping = summands, RowLayout(game.graph, details), Event()

    def play(self, plan: Plan, first: int, count: int) -> Batch:
        """Games `first` to `first + count - 1`. A rule that fails is a result; a Python bot's exception passes."""
        return self._play(plan, range(first, first + count), count, ())[0]

    def add_up(self, plan: Plan, first: int, count: int, room: int) -> Iterator[Batch | Sums]:
        """Each of those games once: in the sums of the runner's summands, or in a batch of about `room` at most."""
        games = range(first, first + count)
        while games:
            batch, sums = self._play(plan, games, room, self._summands)
            yield from sums
            if len(batch.numbers):
                yield batch
            games = games[len(batch.numbers) + sum(one.games for one in sums) :]

    def _play(self, plan: Plan, games: range, room: int, summands: tuple[Summand, ...]) -> tuple[Batch, list[Sums]]:
        self._check(plan)
        lesson = lesson_for(self.game, stopping=self._stopping) if "quick" in plan.seats else None
        rows: Sequence[int] = range(min(len(games), room))
        if self.engine == "native" and not has_python_bots(plan.seats) and not has_search(plan.seats):
            machine = _machine(self.game, self.details, plan.seats, summands)
            batch, sums = machine.play(self.game.graph, plan, games, len(rows), self._stopping, lesson)
            rows = np.flatnonzero(batch.results == Status.UNSURE.value).tolist()
        else:
            batch, sums = blank_batch(self._layout, games.start, len(rows)), []
        if rows:
            self._interpreted.play(plan, batch, rows)
        return batch, sums

    def replay(self, plan: Plan, number: int) -> Replay:
        """One game as a real match, with the error that stopped it, if any."""
        self._check(plan)
        return self._interpreted.replay(plan, number)

    def stop(self) -> None:
        """Makes every `play`, in any thread, now or later, raise `Stopped` within a moment."""
        self._stopping.set()

    @cached_property
    def _interpreted(self) -> InterpretedPlayouts:
        return InterpretedPlayouts(self.game, self.details, self._stopping)

    def _check(self, plan: Plan) -> None:
        if len(plan.seats) != self.game.players:
            raise UsageError(f"There are {self.game.players} players, but {len(plan.seats)} bots.")
        for entrant in plan.seats:
            if isinstance(entrant, str):
                check_bot(entrant, self.game)


def make_runner(
    game: Game,
    engine: str = "auto",
    details: bool = False,
    games: int | None = None,
    seats: Sequence[Entrant] = (),
    summands: tuple[Summand, ...] = (),
) -> Runner:
    """`games` and `seats` describe the whole job, so that `auto` can tell whether a compile pays.

    Machine code adds up the `summands` itself, as far as it can.
    """
    if engine not in ("auto", "interpreter", "native"):
        raise UsageError(f"There is no engine `{engine!s:.40}`. There are `auto`, `interpreter` and `native`.")
    if engine == "native" and has_python_bots(seats):
        raise UsageError("A bot that is written in Python needs the interpreter. Leave the engine at `auto`.")
    is_small = games is not None and games <= _FEW_GAMES and not any(map(thinks_natively, seats))
    if engine == "interpreter" or has_python_bots(seats) or (engine == "auto" and is_small):
        return Runner(game, details, "interpreter")
    try:
        # A search is machine code, but what its seat remembers is kept by the interpreter.
        machine_of(game) if has_search(seats) else _machine(game, details, seats, summands)
    except NoNativeCode as problem:
        if engine == "native" or any(map(thinks_natively, seats)):
            raise
        return Runner(game, details, "interpreter", str(problem))
    return Runner(game, details, "native", summands=summands)


def _machine(game: Game, details: bool, seats: Sequence[Entrant], summands: tuple[Summand, ...]) -> BatchMachine:
    return machine_for(game.graph, BatchMachine, details=details, summands=summands, **compiled_seats(game, seats))


def compiled_seats(game: Game, seats: Sequence[Entrant]) -> dict[str, Hashable]:
    """The settings of a machine that can seat those bots."""
    strategies = tuple(strategy for strategy in game.graph.strategies if strategy.name in seats)
    return {"strategies": strategies, "probes": probes_of(game) if "quick" in seats else None}


def has_search(seats: Sequence[Entrant]) -> bool:
    return any(map(is_search, seats))


def has_python_bots(seats: Sequence[Entrant]) -> bool:
    return not all(isinstance(entrant, str) for entrant in seats)
