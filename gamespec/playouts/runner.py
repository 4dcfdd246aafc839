"""Choosing an engine for a job."""

from collections.abc import Sequence
from threading import Event

from gamespec.bots import search_iterations
from gamespec.errors import UsageError
from gamespec.game import Game
from gamespec.playouts.batch import Batch, Entrant, Plan
from gamespec.playouts.interpreted import InterpretedPlayouts, Replay


class Runner:
    """Made by `make_runner`. Threads may share one; on native code they run side by side."""

    def __init__(self, game: Game, details: bool, fallback_reason: str = "") -> None:
        self.game, self.details = game, details
        self.engine = "interpreter"
        self.fallback_reason = fallback_reason  # why `auto` wanted native code and could not have it
        self._stopping = Event()
        self._interpreted = InterpretedPlayouts(game, details, self._stopping)

    def play(self, plan: Plan, first: int, count: int) -> Batch:
        """Games `first` to `first + count - 1`. A rule that fails is a result; a Python bot's exception passes."""
        self._check(plan)
        return self._interpreted.play(plan, first, count)

    def replay(self, plan: Plan, number: int) -> Replay:
        """One game as a real match, with the error that stopped it, if any."""
        self._check(plan)
        return self._interpreted.replay(plan, number)

    def stop(self) -> None:
        """Makes every `play`, in any thread, now or later, raise `Stopped` within a moment."""
        self._stopping.set()

    def _check(self, plan: Plan) -> None:
        if len(plan.seats) != self.game.players:
            raise UsageError(f"There are {self.game.players} players, but {len(plan.seats)} bots.")
        for entrant in plan.seats:
            if isinstance(entrant, str):
                search_iterations(entrant)


def make_runner(
    game: Game, engine: str = "auto", details: bool = False, games: int | None = None, seats: Sequence[Entrant] = ()
) -> Runner:
    """`games` and `seats` describe the whole job, so that `auto` can tell whether a compile pays."""
    return Runner(game, details)
