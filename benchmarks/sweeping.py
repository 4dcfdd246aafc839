"""What the points of a sweep cost, beside one run of as many games."""

from collections.abc import Iterator

import gamespec
from benchmarks.rows import Row, best_seconds, command_seconds

POINTS = range(15, 36)
GAMES_A_POINT = 20_000


def measure() -> Iterator[Row]:
    total = GAMES_A_POINT * len(POINTS)
    one = command_seconds("simulate", "fruit_ninja", f"--games={total}")
    vary = f"--vary=fruit_to_win={POINTS[0]}..{POINTS[-1]}"
    many = command_seconds("sweep", "fruit_ninja", vary, f"--games={GAMES_A_POINT}")
    yield Row("sweep of 21 points / one simulate, as commands", many / one, at_most=1.5, detail=_against(many, one))
    game = gamespec.load("fruit_ninja")
    one = best_seconds(lambda: gamespec.simulate(game, games=total))
    many = best_seconds(lambda: gamespec.sweep(game, {"fruit_to_win": POINTS}, games=GAMES_A_POINT))
    yield Row("sweep of 21 points / one simulate, in Python", many / one, at_most=1.5, detail=_against(many, one))


def _against(seconds: float, other: float) -> str:
    return f"{seconds:.2f} s against {other:.2f} s"
