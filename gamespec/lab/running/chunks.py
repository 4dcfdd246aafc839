"""What any job must offer in order to be run, and playing one chunk of it. This is all that a worker does."""

import time
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from threading import Lock
from typing import Any, Protocol, Self, TypeVar

from attrs import frozen

from gamespec.bots import thinks_natively
from gamespec.game import Game
from gamespec.native.errors import Stopped
from gamespec.playouts.batch import Plan


class AnyTotals(Protocol):
    """What came of a stretch of games. Adding up must give the same for any cut into chunks."""

    @property
    def played(self) -> int: ...

    def __add__(self, other: Self, /) -> Self: ...


class AnyRunner(Protocol):
    engine: str
    fallback_reason: str

    def stop(self) -> None: ...


TotalsT_co = TypeVar("TotalsT_co", bound=AnyTotals, covariant=True)


class AnyJob(Hashable, Protocol[TotalsT_co]):
    """Games 0 to `count - 1` of something. It is made with attrs, and travels to other processes as a pickle."""

    @property
    def games(self) -> tuple[Game, ...]: ...

    @property
    def plan(self) -> Plan: ...

    @property
    def count(self) -> int: ...

    @property
    def cells(self) -> int:
        """How many numbers one game may leave behind, until its chunk is added up."""

    def no_totals(self) -> TotalsT_co: ...

    def make_runners(self) -> Sequence[AnyRunner]:
        """Once in each process, since they may have to be compiled."""

    def play(self, runners: Any, first: int, count: int) -> TotalsT_co: ...


def games_to_learn(job: AnyJob[AnyTotals]) -> tuple[Game, ...]:
    return job.games if any(map(thinks_natively, job.plan.seats)) else ()


@frozen
class Chunk:
    totals: AnyTotals
    seconds: float  # of play, without compiling
    fallback_reasons: frozenset[str]


class ChunkPlayer:
    """Plays chunks in this process, from any number of threads. It keeps the runners of its latest jobs."""

    def __init__(self, jobs_kept: int) -> None:
        self._runners = OrderedDict[AnyJob[AnyTotals], Sequence[AnyRunner]]()
        self._jobs_kept, self._lock, self._is_stopped = jobs_kept, Lock(), False

    def runners(self, job: AnyJob[AnyTotals]) -> Sequence[AnyRunner]:
        with self._lock:
            if job not in self._runners and not self._is_stopped:
                self._runners[job] = job.make_runners()
            if self._is_stopped:
                raise Stopped
            self._runners.move_to_end(job)
            if len(self._runners) > self._jobs_kept:
                self._runners.popitem(last=False)
            return self._runners[job]

    def play(self, job: AnyJob[AnyTotals], first: int, count: int) -> Chunk:
        runners = self.runners(job)
        start = time.perf_counter()
        totals = job.play(runners, first, count)
        reasons = frozenset(runner.fallback_reason for runner in runners if runner.fallback_reason)
        return Chunk(totals, time.perf_counter() - start, reasons)

    def stop(self) -> None:
        """Takes no lock, since a compile may hold it for seconds."""
        self._is_stopped = True
        for runners in list(self._runners.values()):
            for runner in runners:
                runner.stop()
