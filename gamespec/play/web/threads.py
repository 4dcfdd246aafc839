"""Working on tables in a thread, so that slow rules hold up no other table.

Python runs one thread at a time, and threads that take turns at that waste much of it. A table's work is nearly always
done in a few milliseconds. So one thread does all that is due while the event loop stands still. Only if that thread
is stuck does the loop go on, and leave the rest to another.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from gamespec.play.web import limits

_Result = TypeVar("_Result")
_SHIFT = 0.015  # seconds, after which a thread begins no more work, so that the pages can be told
_PATIENCE = 0.04  # seconds, after which it counts as stuck
_Outcome = tuple[Any, Exception | None]
_Job = tuple[Callable[[], Any], asyncio.Future[_Outcome]]
_due = WeakKeyDictionary[asyncio.AbstractEventLoop, deque[_Job]]()  # only while a shift is planned


async def in_a_thread(work: Callable[[], _Result]) -> _Result:
    loop = asyncio.get_running_loop()
    if loop not in _due:
        _due[loop] = deque()
        loop.call_soon(_have_a_shift_worked, loop)
    _due[loop].append((work, answer := loop.create_future()))
    result: _Result
    result, problem = await answer
    if problem:
        raise problem
    return result


def _have_a_shift_worked(loop: asyncio.AbstractEventLoop) -> None:
    done = deque[tuple[asyncio.Future[_Outcome], _Outcome]]()

    def answer(*_: object) -> None:
        while done:
            future, outcome = done.popleft()
            if not future.cancelled():
                future.set_result(outcome)

    shift = _threads().submit(_work, _due[loop], done)
    try:
        shift.result(_PATIENCE)
    except TimeoutError:
        asyncio.wrap_future(shift).add_done_callback(answer)
    answer()
    if _due[loop]:
        loop.call_soon(_have_a_shift_worked, loop)
    else:
        del _due[loop]


def _work(due: deque[_Job], done: deque[tuple[asyncio.Future[_Outcome], _Outcome]]) -> None:
    end = time.monotonic() + _SHIFT
    with suppress(IndexError):  # nothing is due
        while time.monotonic() < end:
            work, future = due.popleft()
            try:
                done.append((future, (work(), None)))
            except Exception as problem:
                done.append((future, (None, problem)))


@cache
def _threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(limits.THREADS)
