"""The processes that do whatever takes seconds, so that no table waits for another's."""

import os
import signal
import time
from collections.abc import Callable
from functools import cache
from threading import Thread
from typing import Literal, TypeVar, TypeVarTuple

import anyio
import anyio.to_process

from gamespec.errors import Error
from gamespec.play.web import limits

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")
Queue = Literal["moves", "lessons", "other"]


class JobFailed(Error):
    """Its process died or took too long."""


class Workers:
    """A bot's move never queues behind anything but other moves.

    Lessons are taken one by one, so a second table of the same game finds its own in the cache.
    """

    def __init__(self) -> None:
        sizes: dict[Queue, int] = {"moves": limits.THINKERS, "lessons": 1, "other": limits.WORKERS}
        self._queues = {queue: anyio.CapacityLimiter(size) for queue, size in sizes.items()}

    async def run(self, queue: Queue, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """If this is cancelled, the process is killed."""
        try:
            async with self._queues[queue]:
                with anyio.fail_after(limits.JOB_SECONDS):
                    return await anyio.to_process.run_sync(
                        _in_worker, job, arguments, cancellable=True, limiter=anyio.CapacityLimiter(1)
                    )
        except TimeoutError:
            raise JobFailed(f"The work was given up after {limits.JOB_SECONDS} seconds.") from None
        except (anyio.BrokenWorkerProcess, OSError):
            raise JobFailed("A worker process died. It may have run out of memory.") from None


def _in_worker(job: Callable[[*_Arguments], _Result], arguments: tuple[*_Arguments]) -> _Result:
    _prepare_worker()
    return job(*arguments)


@cache
def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends its workers
    if hasattr(os, "nice"):
        os.nice(10)
    Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()


def _end_with(server: int) -> None:
    """One that is killed cannot end them."""
    while os.getppid() == server:
        time.sleep(0.2)
    os._exit(0)
