"""What the lab adds to the games themselves: its figures, the points of a sweep, its workers and its start."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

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
    yield from _scaling()
    yield from _starting()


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


def _scaling() -> Iterator[Row]:
    simulate = partial(gamespec.simulate, gamespec.load("fruit_ninja"), engine="native")
    one, two = (best_seconds(partial(simulate, games=600_000, workers=workers)) for workers in (1, 2))
    yield Row("simulate: two workers / one", one / two, at_least=1.7, detail=_against(two, one))
    short, long = best_seconds(partial(simulate, games=300_000)), best_seconds(partial(simulate, games=3_000_000), 1)
    yield Row("simulate: time for ten times the games", long / short, at_most=11, detail=_against(long, short))
    if os.name == "posix":
        small, large = _peak_megabytes(300_000), _peak_megabytes(3_000_000)
        yield Row("simulate: memory for ten times the games", large / small, at_most=1.1)
        yield Row("simulate: memory for 3,000,000 games", large, "MB", at_most=400)


def _starting() -> Iterator[Row]:
    few = ("--games=10", "--engine=native")
    with tempfile.TemporaryDirectory() as folder:
        path, times = Path(folder) / "edited.game", []
        for _ in range(3):
            # A constant that no earlier run has used, so that no cache holds these rules.
            rule = f"replace def has_won(p: Player) = score(p) >= 25 or taken > {time.time_ns() % 10**9 + 100}"
            path.write_text(f'game "Edited" extends fruit_ninja\n{rule}\n', encoding="utf-8")
            times.append(command_seconds("simulate", str(path), *few, repeats=1))
        yield Row("simulate: 10 games of a newly edited variant", min(times), "s", at_most=3)
        yield Row("simulate: the same again", command_seconds("simulate", str(path), *few), "s", at_most=1.5)


def _cpu_seconds(*works: Callable[[], object]) -> list[float]:
    """The best of three for each, taking turns so that all meet the same noise."""
    best = [float("inf")] * len(works)
    for _ in range(3):
        for index, work in enumerate(works):
            start = time.process_time()
            work()
            best[index] = min(best[index], time.process_time() - start)
    return best


def _peak_megabytes(games: int) -> float:
    """By way of a small process, since on Linux a child's peak starts at the size of its parent."""
    command = [sys.executable, "-m", "gamespec", "simulate", "fruit_ninja", f"--games={games}"]
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.run([sys.executable, "-c", probe, *command], check=True, capture_output=True).stdout)
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def _against(seconds: float, other: float) -> str:
    return f"{seconds:.2f} s against {other:.2f} s"
