"""How well `quick` plays, and what it costs in every bundled game. It learns each afresh, in about ten minutes."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from unittest.mock import patch

import gamespec
from benchmarks.bots import against_perfect_pig, at_poker, result
from benchmarks.rows import Row
from benchmarks.strategies import RULES_OF_THUMB, moves_a_second
from gamespec.files.library import bundled_games

GAMES = 4_000


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, XDG_CACHE_HOME=folder):
        for name in bundled_games():
            yield from costs(name)
        yield from strengths()


def strengths() -> Iterator[Row]:
    for path in RULES_OF_THUMB:
        yield result("quick", gamespec.load(path), path.stem, GAMES, 50 if path.stem == "plain_money" else None)
    yield result("quick", gamespec.load("hanabi"), "quick", GAMES)
    yield against_perfect_pig("quick", GAMES // 10)
    yield from at_poker("quick", 500)


def costs(name: str) -> Iterator[Row]:
    """A whole command with an empty cache, so the time includes starting and two compiles."""
    command = [sys.executable, "-m", "gamespec", "simulate", name, "--seats", "quick", "--games", "300"]
    start, process = time.perf_counter(), subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert not status
    most = 10 if name.startswith("fruit_") else 30
    yield Row(f"{name}: compiling and learning", time.perf_counter() - start, "s", at_most=most)
    yield Row(f"{name}: memory", usage.ru_maxrss / 1024, "MB", at_most=500)
    quick, random = (moves_a_second(gamespec.load(name), bot, "native") for bot in ("quick", "random"))
    yield Row(f"{name}: time for a move over random play's", random / quick, at_most=10)
