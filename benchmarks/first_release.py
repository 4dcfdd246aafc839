"""Today's time over that of release 1.0.0, through public calls. It needs the git history."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import gamespec
from benchmarks.history import ROOT, checked_out, using
from benchmarks.rows import Row, best_seconds

RELEASE = "390c63d0fc80527d185a4e88a3d514a39185f169"
GAMES = {"fruit_ninja": 20_000, "fruit_spy": 50_000, "hearts": 20_000, "leduc_poker": 500_000, "liars_dice": 500_000}
ROUNDS = 3
COMMANDS = (
    "--help",
    "play fruit_ninja",
    "check --strict fruit_ninja",
    "test fruit_ninja",
    "graph fruit_ninja -o flow.svg",
    "graph fruit_ninja -o flow.html",
    "simulate fruit_ninja --games 1000 --seed 1",
)


def measure() -> Iterator[Row]:
    with checked_out(RELEASE) as release:
        yield from _commands(release)
        for name in GAMES:
            rounds = [[_timed_in(root, name) for root in (release, ROOT)] for _ in range(ROUNDS)]
            then, now = map(min, zip(*rounds, strict=True))
            yield Row(f"{name}: random games", now / then, at_most=1.05, detail=f"{then:.3f} s, then {now:.3f} s")


def _commands(release: Path) -> Iterator[Row]:
    """By the wall clock, and `play` up to its first prompt. The first run of each fills its caches."""
    with TemporaryDirectory() as scratch, chdir(scratch):
        sides = [
            {**using(root), "TERM": "xterm-256color", "XDG_CACHE_HOME": f"{scratch}/{at}", "XDG_STATE_HOME": scratch}
            for at, root in enumerate((release, ROOT))
        ]
        for command in COMMANDS:
            rounds = [[_command_seconds(command.split(), side) for side in sides] for _ in range(2 * ROUNDS)]
            then, now = map(min, zip(*rounds, strict=True))
            yield Row(command, now / then, at_most=1.1, detail=f"{then:.2f} s, then {now:.2f} s")


def _command_seconds(arguments: list[str], environment: dict[str, str]) -> float:
    from benchmarks.first_prompt import until_the_prompt  # the release lacks it, and has to import this file

    if arguments[0] == "play":
        return until_the_prompt(arguments[1], environment)
    command = [sys.executable, "-m", "gamespec", *arguments]
    return best_seconds(lambda: subprocess.run(command, env=environment, capture_output=True, check=True), 1)


def _timed_in(root: Path, name: str) -> float:
    command = [sys.executable, "-P", __file__, name]
    return float(subprocess.run(command, env=using(root), capture_output=True, check=True).stdout)


def _random_games_seconds(name: str) -> float:
    """Processor time, without the compile."""
    game = gamespec.load(name)
    gamespec.simulate(game, games=GAMES[name] // 5, seed=1, workers=1)
    start = time.process_time()
    gamespec.simulate(game, games=GAMES[name], seed=1, workers=1)
    return time.process_time() - start


if __name__ == "__main__":
    print(_random_games_seconds(sys.argv[1]))
