"""How long an author waits for `check`, `test` and `diff`, with Python's start-up."""

from collections.abc import Iterator

from benchmarks.rows import Row, command_seconds
from gamespec.files.library import bundled_games


def measure() -> Iterator[Row]:
    yield Row("check --strict fruit_ninja", command_seconds("check", "--strict", "fruit_ninja"), "s", at_most=3)
    times = {game: command_seconds("check", "--strict", game, repeats=1) for game in bundled_games()}
    slowest = max(times, key=times.__getitem__)
    yield Row("check --strict, the slowest bundled game", times[slowest], "s", detail=slowest)
    yield Row("test fruit_ninja", command_seconds("test", "fruit_ninja"), "s")
    yield Row("diff fruit_spy dead_mans_treasure", command_seconds("diff", "fruit_spy", "dead_mans_treasure"), "s")
