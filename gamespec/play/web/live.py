"""A table while pages are open on it.

Its room is touched by one thread at a time, and never by the event loop, so slow rules hold up only their own table.
Every change takes one path, `_change`: make it, store it, and only then tell each page what it now sees.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from attrs import evolve

from gamespec.errors import Error, IllegalMove
from gamespec.play.web import limits
from gamespec.play.web.bot_tasks import BotTasks
from gamespec.play.web.designer import DesignerView
from gamespec.play.web.designer_tasks import DesignerTasks
from gamespec.play.web.refusal import Refusal
from gamespec.play.web.room import Room
from gamespec.play.web.store import StoreError
from gamespec.play.web.threads import in_a_thread
from gamespec.play.web.updates import Page, Status, prepare, update_for
from gamespec.play.web.wire import encoded
from gamespec.play.web.workers import Workers
from gamespec.presentation.memo import Memo
from gamespec.presentation.phrases import Phrases
from gamespec.seats.values import Json
from gamespec.seats.wording import translatable

CANNOT_BE_OPENED = translatable("This table cannot be opened. The host can close it and keep the match.")
Outbox = asyncio.Queue[str | None]  # None ends the connection, and the page makes a new one
Task = Callable[[], Coroutine[Any, Any, None]]
_Result = TypeVar("_Result")
_log = logging.getLogger(__name__)


class LiveTable:
    def __init__(self, room: Room, workers: Workers) -> None:
        self.room, self.designer, self.workers = room, DesignerView(), workers
        self.pages: dict[Page, Outbox] = {}
        self.is_closed, self.last_seen = False, time.monotonic()
        self._status, self._lock = Status(), asyncio.Lock()
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self.bots, self.designing = BotTasks(self), DesignerTasks(self)

    async def enter(self, page: Page, outbox: Outbox) -> None:
        self.pages[page] = outbox
        if self.is_closed:
            outbox.put_nowait(None)
        await self.refresh()

    async def leave(self, page: Page) -> None:
        self.pages.pop(page, None)
        self.last_seen = time.monotonic()
        await self.refresh()

    def close(self) -> None:
        self.is_closed = True
        for outbox in self.pages.values():
            outbox.put_nowait(None)
        for task in self._tasks.values():
            task.cancel()

    async def close_after(self, last: Callable[[], None]) -> None:
        async with self._lock:
            await in_a_thread(last)
            self.close()

    @property
    def is_idle(self) -> bool:
        return not (self.pages or self._tasks or self._lock.locked())

    def send(self, page: Page, message: Json) -> None:
        self._post(page, encoded(message))

    def send_to_person(self, who: str, message: Json) -> None:
        for page in [page for page in self.pages if page.who == who]:
            self.send(page, message)

    async def look(self, question: Callable[[], _Result]) -> _Result:
        async def in_turn() -> _Result:
            async with self._lock:
                return await in_a_thread(question)

        return await asyncio.shield(in_turn())  # a thread cannot be stopped, so it must keep the lock

    async def refresh(self) -> None:
        await self.change(None)

    async def change(self, action: Callable[[], object] | None) -> None:
        """Raises `Refusal` or `IllegalMove`, and then nothing has changed."""
        if refusal := await asyncio.shield(self._change(action)):
            raise refusal

    async def _change(self, action: Callable[[], object] | None) -> Error | None:
        async with self._lock:
            if self.is_closed:
                return None
            try:
                refusal, updates = await in_a_thread(partial(self._apply, action, [*self.pages]))
            except Exception:  # the memory may now differ from the store, so the pages must start afresh from that
                _log.exception("A table has been put back as it was last stored.")
                for page in [*self.pages] if action is None else ():  # it cannot even be shown
                    self.send(page, {"farewell": Phrases(page.lang).say(CANNOT_BE_OPENED)})
                self.close()
                return None
            for page, update in updates:
                self._post(page, update)
            self._start_tasks()
            return refusal

    def _apply(
        self, action: Callable[[], object] | None, pages: list[Page]
    ) -> tuple[Error | None, list[tuple[Page, str]]]:
        room, refusal, members = self.room, None, [*self.room.state.people]
        is_unstored = self._status.is_unstored
        try:
            if action:
                action()
                room.keep()
                is_unstored = False
        except (Refusal, IllegalMove) as problem:
            return problem, []
        except StoreError as problem:
            if not is_unstored:
                _log.error("%s", problem)
            room.restore()
            self.designer.forget()
            is_unstored = True
            refusal = Refusal(translatable("The server could not store that, so it does not count."))
        if (
            present := frozenset([page.who for page in pages])
        ) != self._status.present or is_unstored != self._status.is_unstored:
            self._status = evolve(self._status, present=present, is_unstored=is_unstored)
        prepare(room, pages)
        updates, memo = [], Memo(len(pages))
        for page in pages:
            if page.who in members and page.who not in room.state.people:
                page.who, update = "", {"isSentAway": True}
            else:
                update = update_for(page, room, self._status, self.designer, memo) if page.who else {}
            updates += [(page, encoded(update))] if update else []
        return refusal, updates

    def _post(self, page: Page, text: str) -> None:
        if (outbox := self.pages.get(page)) is not None:
            is_behind = outbox.qsize() >= limits.UNSENT_MESSAGES
            outbox.put_nowait(None if is_behind else text)
            if is_behind:
                del self.pages[page]

    def _start_tasks(self) -> None:
        """With the lock held. Each task ends by itself once it is not needed."""
        for task in (*self.bots.needed(), *self.designing.needed()) if self.pages else ():
            self.start_task(task)

    def start_task(self, task: Task, key: Hashable = None) -> None:
        """Unless it is under way, or another with that key is."""
        if (key := key or task) not in self._tasks and not self.is_closed:
            self._tasks[key] = asyncio.create_task(self._run(task, key))

    async def wait_for_task(self, key: Hashable) -> None:
        if key in self._tasks:
            await asyncio.wait([self._tasks[key]])

    async def _run(self, task: Task, key: Hashable) -> None:
        try:
            await task()
        except Exception as problem:
            _log.exception("A table has stopped.")
            await self.stop(problem)
            await asyncio.sleep(limits.RETRY_SECONDS)
        del self._tasks[key]
        await self.refresh()

    async def stop(self, problem: Exception) -> None:
        with suppress(Refusal):
            await self.change(partial(self.room.stop, str(problem) or repr(problem)))

    async def set_status(self, **changes: Any) -> None:
        async with self._lock:
            self._status = evolve(self._status, **changes)
        await self.refresh()
