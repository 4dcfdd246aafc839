"""The threads or processes of this machine, as pools of workers. `cluster.py` has a pool of many machines."""

import os
import pickle
import signal
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import lru_cache
from threading import Thread
from typing import Any, cast

from attrs import evolve

from gamespec import __version__
from gamespec.bots.quick.lessons import adopt, lesson_for
from gamespec.errors import Error, UsageError
from gamespec.lab.running.chunks import AnyJob, AnyTotals, Chunk, ChunkPlayer, games_to_learn

_WATCH_SECONDS = 0.25  # between a worker's looks at whether its parent is still there


class WorkersLost(Error):
    """The processes or machines that play the games cannot be reached, or cannot play them."""


class WorkerPool(ABC):
    chunk_seconds: float
    workers: int

    def count_workers(self) -> int:
        """How many chunks can be played at once now. It is asked often, and may raise `WorkersLost`."""
        return self.workers

    @abstractmethod
    def submit(self, job: AnyJob[AnyTotals], first: int, count: int) -> Any:
        """Gives a future of the `Chunk`."""

    @abstractmethod
    def close(self) -> None:
        """Abandons whatever is still being played."""

    @contextmanager
    def reporting_losses(self) -> Iterator[None]:
        """Submit a chunk and take its result within this."""
        try:
            yield
        except BrokenExecutor:
            raise WorkersLost("A worker process died. It may have run out of memory: try fewer workers.") from None


class Threads(WorkerPool):
    """For native code, which runs outside the global interpreter lock."""

    chunk_seconds = 0.1

    def __init__(self, workers: int, chunk_player: ChunkPlayer) -> None:
        self.workers, self._chunk_player, self._pool = workers, chunk_player, ThreadPoolExecutor(workers)

    def submit(self, job: AnyJob[AnyTotals], first: int, count: int) -> Any:
        return self._pool.submit(self._chunk_player.play, job, first, count)

    def close(self) -> None:
        self._chunk_player.stop()
        self._pool.shutdown(wait=False, cancel_futures=True)


class Processes(WorkerPool):
    """For the interpreter. Unlike the standard pool, loky's does not run the user's script again in each process."""

    chunk_seconds = 0.2

    def __init__(self, workers: int) -> None:
        from loky import ProcessPoolExecutor

        self.workers = workers
        with _quiet_tracker():
            self._pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(os.getpid(),))

    def submit(self, job: AnyJob[AnyTotals], first: int, count: int) -> Any:
        with _ctrl_c_held_back():
            return self._pool.submit(play_packed, __version__, pack(job), first, count)

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)


@lru_cache(maxsize=2)
def pack(job: AnyJob[AnyTotals]) -> bytes:
    """With its rules, its bots' code and what they have learned. As bytes, it is compiled only once by each worker."""
    import cloudpickle

    lessons = [lesson_for(game) for game in games_to_learn(job)]
    try:
        bare = evolve(cast(Any, job))  # a copy has nothing cached in it
        return bytes(cloudpickle.dumps((bare, lessons)))
    except (pickle.PicklingError, TypeError) as problem:
        raise UsageError(f"A bot cannot be sent to other processes ({problem}). Use one worker.") from None


def play_packed(version: str, packed: bytes, first: int, count: int) -> Chunk:
    if version != __version__:
        raise WorkersLost(f"A worker has gamespec {__version__}, but this is {version}. Install the same on all.")
    job, chunk_player = _unpack(packed)
    return chunk_player.play(job, first, count)


@lru_cache(maxsize=4)
def _unpack(packed: bytes) -> tuple[AnyJob[AnyTotals], ChunkPlayer]:
    job, lessons = pickle.loads(packed)
    for game, lesson in zip(games_to_learn(job), lessons, strict=True):
        adopt(game, lesson)
    return job, ChunkPlayer(jobs_kept=1)


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_quit_with, args=(parent,), daemon=True).start()


def _quit_with(parent: int) -> None:
    """A parent that is killed cannot end its workers, which would wait for ever and hold its output open."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_WATCH_SECONDS)
    os._exit(1)


@contextmanager
def _quiet_tracker() -> Iterator[None]:
    """The first pool starts a process that frees its locks after a kill, and would warn the user of each."""
    option = "ignore:resource_tracker:UserWarning"
    sys.warnoptions.append(option)  # which a new Python process is given as `-W`
    try:
        yield
    finally:
        sys.warnoptions.remove(option)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A new process inherits this, so that it prints no traceback while it is still starting."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
