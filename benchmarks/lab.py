"""What the lab adds to the games themselves: its figures, and the points of a sweep."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import gamespec
from benchmarks.rows import Row, best_seconds, command_seconds
from gamespec.playouts.batch import Plan
from gamespec.playouts.runner import make_runner

POINTS = range(15, 36)
GAMES_A_POINT = 20_000
BATCH = 10_000


def measure() -> Iterator[Row]:
    for name in ("fruit_ninja", "fruit_spy"):
        yield _cost_of_figures(name, at_most=2)
    yield _cost_of_figures("tic_tac_toe", at_most=None)  # so quick a game that the figures weigh the most
    yield from _cost_of_a_sweep()


def _cost_of_figures(name: str, at_most: float | None) -> Row:
    game, games = gamespec.load(name), 300_000
    runner, plan = make_runner(game, "native"), Plan(("random",) * game.players, 1)

    def play_bare() -> None:
        for first in range(0, games, BATCH):
            runner.play(plan, first, BATCH)

    simulate = partial(gamespec.simulate, game, engine="native", workers=1)
    simulate(games=1)
    bare, full = _cpu_seconds(play_bare, partial(simulate, games=games))
    detail = f"{games / full:,.0f} against {games / bare:,.0f} games a second"
    return Row(f"{name}: all figures / a bare playout", full / bare, at_most=at_most, detail=detail)


def _cost_of_a_sweep() -> Iterator[Row]:
    total = GAMES_A_POINT * len(POINTS)
    one = command_seconds("simulate", "fruit_ninja", f"--games={total}")
    vary = f"--vary=fruit_to_win={POINTS[0]}..{POINTS[-1]}"
    many = command_seconds("sweep", "fruit_ninja", vary, f"--games={GAMES_A_POINT}")
    yield Row("sweep of 21 points / one simulate, as commands", many / one, at_most=1.5, detail=_against(many, one))
    game = gamespec.load("fruit_ninja")
    one = best_seconds(lambda: gamespec.simulate(game, games=total))
    many = best_seconds(lambda: gamespec.sweep(game, {"fruit_to_win": POINTS}, games=GAMES_A_POINT))
    yield Row("sweep of 21 points / one simulate, in Python", many / one, at_most=1.5, detail=_against(many, one))


def _cpu_seconds(*works: Callable[[], object]) -> list[float]:
    """The best of three for each, taking turns so that all meet the same noise."""
    best = [float("inf")] * len(works)
    for _ in range(3):
        for index, work in enumerate(works):
            start = time.process_time()
            work()
            best[index] = min(best[index], time.process_time() - start)
    return best


def _against(seconds: float, other: float) -> str:
    return f"{seconds:.2f} s against {other:.2f} s"
