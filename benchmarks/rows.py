"""What a benchmark reports, and the timers that they share."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence

from attrs import frozen


@frozen
class Row:
    name: str
    value: float
    unit: str = "×"
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""  # the figures behind a ratio

    @property
    def holds(self) -> bool:
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )


def row_of_mean(
    name: str, values: Sequence[float], unit: str = "", at_least: float | None = None, each: str = "games"
) -> Row:
    """Of one value for each game, with its 95% interval."""
    reach = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return Row(name, statistics.fmean(values), unit, at_least, detail=f"± {reach:.2f} over {len(values):,} {each}")


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The fastest of a few runs, by the wall clock. The others have only met more noise."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def command_seconds(*arguments: str, repeats: int = 3) -> float:
    """A whole `gamespec` command, with Python's start-up."""
    command = [sys.executable, "-m", "gamespec", *arguments]
    return best_seconds(lambda: subprocess.run(command, check=True, capture_output=True), repeats)
