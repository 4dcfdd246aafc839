"""The whole `gamespec simulate` command: how soon it starts, and how it scales with workers and games."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.rows import Row

VARIANT = 'game "Edited" extends {}\nmeasure "edit" = {}\n'
FEW_GAMES = 1_000  # too few to take any time
# A small process stands between, since on Linux a child's peak memory starts at the size of its parent.
PROBE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        simulate(folder, "kuhn_poker", FEW_GAMES)  # the grammar is cached on the very first run
        for name in ("fruit_spy", "hearts", "fruit_ninja"):
            spec, first = Path(folder) / "edited.game", list[Run]()
            for edit in range(2):
                spec.write_text(VARIANT.format(name, edit), encoding="utf-8")
                first.append(simulate(folder, spec, FEW_GAMES))
            yield Row(f"{name}: the first run after an edit", min(first).seconds, "s", at_most=3)
            start = min(simulate(folder, spec, FEW_GAMES) for _ in range(3)).seconds
            yield Row(f"{name}: a run from the cache", start, "s", at_most=1.5)
        searching = simulate(folder, spec, 1, "--seats", "search:1,random")
        yield Row("fruit_ninja: the first run with search after an edit", searching.seconds, "s")

        short, long, shared = (
            min(simulate(folder, spec, games, "--workers", workers) for _ in range(2))
            for games, workers in ((200_000, "1"), (2_000_000, "1"), (2_000_000, "2"))
        )
        alone, together = (
            simulate(folder, "fruit_spy", 200, "--seats", "search,random,random", "--workers", workers).seconds
            for workers in ("1", "2")
        )
    yield Row("with search: two workers' speed over one's", alone / together, at_least=1.5, detail=f"{together:.1f} s")
    times = f"{long.seconds:.1f} s and {shared.seconds:.1f} s, start-up included"
    yield Row("two workers' speed over one's", long.seconds / shared.seconds, at_least=1.7, detail=times)
    growth = (long.seconds - start) / (short.seconds - start)
    yield Row("time for ten times the games, less start-up", growth, at_most=11.5)
    yield Row("memory for ten times the games", long.megabytes / short.megabytes, at_most=1.15)
    yield Row("memory with two workers", shared.megabytes, "MB", at_most=400)


def simulate(cache: str, game: str | Path, games: int, *flags: str) -> Run:
    return run_command(cache, "simulate", game, "--games", str(games), "--engine", "native", *flags)


def run_command(cache: str, *words: str | Path) -> Run:
    command = [sys.executable, "-m", "gamespec", *words]
    seconds, peak = subprocess.check_output(
        [sys.executable, "-c", PROBE, *command], env={**os.environ, "XDG_CACHE_HOME": cache}
    ).split()
    return Run(float(seconds), int(peak) / (1e6 if sys.platform == "darwin" else 1e3))
