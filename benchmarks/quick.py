"""How well `quick` plays, and what it costs in every bundled game. This takes about a quarter of an hour."""

import os
import tempfile
from collections.abc import Iterator
from unittest.mock import patch

import gamespec
from benchmarks.bots import against_perfect_pig, at_poker, result
from benchmarks.rows import Row
from benchmarks.simulating import simulate
from benchmarks.strategies import RULES_OF_THUMB, moves_a_second
from gamespec.files.library import bundled_games

GAMES = 4_000


def measure() -> Iterator[Row]:
    yield from strengths()
    for name in bundled_games():
        yield from costs(name)


def strengths() -> Iterator[Row]:
    for path in RULES_OF_THUMB:
        yield result("quick", gamespec.load(path), path.stem, GAMES, 50 if path.stem == "plain_money" else None)
    yield result("quick", gamespec.load("hanabi"), "quick", GAMES)
    yield against_perfect_pig("quick", GAMES // 10)
    yield from at_poker("quick", (500, 500))


def costs(name: str) -> Iterator[Row]:
    """A whole command with an empty cache, so the time includes starting and two compiles."""
    with tempfile.TemporaryDirectory() as cache:
        run = simulate(cache, name, 300, "--seats", "quick")
        yield Row(f"{name}: compiling and learning", run.seconds, "s", at_most=10 if name.startswith("fruit") else 30)
        yield Row(f"{name}: memory", run.megabytes, "MB", at_most=500)
        with patch.dict(os.environ, XDG_CACHE_HOME=cache):
            quick, random = (moves_a_second(gamespec.load(name), bot, "native") for bot in ("quick", "random"))
    yield Row(f"{name}: time for a move over random play's", random / quick, at_most=10)
