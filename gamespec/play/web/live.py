"""A table while pages are open on it.

Its room is touched by one thread at a time, and never by the event loop, so slow rules hold up only their own table.
Every change takes one path, `_change`: make it, store it, and only then tell each page what it now sees.
"""

import asyncio
import json
import logging
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from attrs import evolve

from gamespec.bots import thinks_natively
from gamespec.errors import Error, IllegalMove, RuleError
from gamespec.play.drafts import Steps
from gamespec.play.web import jobs, limits
from gamespec.play.web.designer import DesignerView, Findings, read_again
from gamespec.play.web.jobs import Snapshot
from gamespec.play.web.room import Refusal, Room
from gamespec.play.web.store import StoreError
from gamespec.play.web.updates import Page, Status, update_for
from gamespec.play.web.workers import JobFailed, Workers
from gamespec.presentation.phrases import Phrases
from gamespec.seats.values import Json
from gamespec.seats.wording import translatable

CANNOT_BE_OPENED = translatable("This table cannot be opened. The host can close it and keep the match.")
Outbox = asyncio.Queue[str | None]  # None ends the connection, and the page makes a new one
_Task = Callable[[], Coroutine[Any, Any, None]]
_Result = TypeVar("_Result")
_WATCH_SECONDS = 0.1  # between looks at the spec's files
_LONGEST_BLUFF = 5  # seconds that a bot pretends to think
_encoded = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_log = logging.getLogger(__name__)


class LiveTable:
    def __init__(self, room: Room, workers: Workers) -> None:
        self.room, self.designer, self.workers = room, DesignerView(), workers
        self.pages: dict[Page, Outbox] = {}
        self.is_closed, self.last_seen = False, time.monotonic()
        self._status, self._lock = Status(), asyncio.Lock()
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._taught: object = None  # the game that the bots have learned
        self._thought = 0.0  # how long a bot last took over a real choice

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
            await asyncio.to_thread(last)
            self.close()

    @property
    def is_idle(self) -> bool:
        return not (self.pages or self._tasks or self._lock.locked())

    def send(self, page: Page, message: Json) -> None:
        self._post(page, _encoded(message))

    def send_to_person(self, who: str, message: Json) -> None:
        for page in [page for page in self.pages if page.who == who]:
            self.send(page, message)

    async def look(self, question: Callable[[], _Result]) -> _Result:
        async def in_turn() -> _Result:
            async with self._lock:
                return await asyncio.to_thread(question)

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
                refusal, updates = await asyncio.to_thread(self._apply, action, [*self.pages])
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
        try:
            if action:
                action()
                room.keep()
                self._status = evolve(self._status, is_unstored=False)
        except (Refusal, IllegalMove) as problem:
            return problem, []
        except StoreError as problem:
            if not self._status.is_unstored:
                _log.error("%s", problem)
            room.restore()
            self.designer.forget()
            self._status = evolve(self._status, is_unstored=True)
            refusal = Refusal(translatable("The server could not store that, so it does not count."))
        self._status = evolve(self._status, present=frozenset(page.who for page in pages))
        updates = []
        for page in pages:
            if page.who in members and page.who not in room.state.people:
                page.who, update = "", {"isSentAway": True}
            else:
                update = update_for(page, room, self._status, self.designer) if page.who else {}
            updates += [(page, _encoded(update))] if update else []
        return refusal, updates

    def _post(self, page: Page, text: str) -> None:
        if (outbox := self.pages.get(page)) is not None:
            is_behind = outbox.qsize() >= limits.UNSENT_MESSAGES
            outbox.put_nowait(None if is_behind else text)
            if is_behind:
                del self.pages[page]

    def _start_tasks(self) -> None:
        """With the lock held. Each task ends by itself once it is not needed."""
        room, designer, game = self.room, self.designer, self.room.match.game
        is_designed = any(page.is_designing for page in self.pages)
        is_comparing = is_designed and designer.figures.is_pending  # which a lesson would slow down
        tasks: dict[_Task, object] = {
            self._teach_bots: self._taught is not game and room.has_thinkers and not is_comparing,
            self._move_bots: room.waiting_bots(),
            self._watch_spec: is_designed,
            self._draw_diagram: is_designed and not (designer.drawn and designer.drawn[0] is game),
            self._compare: is_comparing,
        }
        for task, is_needed in tasks.items() if self.pages else ():
            if is_needed:
                self.start_task(task.__name__, task)

    def start_task(self, name: str, task: _Task) -> None:
        """Unless one of that name is under way."""
        if name not in self._tasks and not self.is_closed:
            self._tasks[name] = asyncio.create_task(self._do(name, task))

    async def wait_for_lesson(self) -> None:
        """For a hint, which would otherwise learn the game a second time."""
        if self._taught is not self.room.match.game:
            self.start_task(self._teach_bots.__name__, self._teach_bots)
        if lesson := self._tasks.get(self._teach_bots.__name__):
            await asyncio.wait([lesson])

    async def _do(self, name: str, task: _Task) -> None:
        try:
            await task()
        except Exception as problem:
            _log.exception("A table has stopped.")
            await self._stop(problem)
            await asyncio.sleep(limits.RETRY_SECONDS)
        del self._tasks[name]
        await self.refresh()

    async def _stop(self, problem: Exception) -> None:
        with suppress(Refusal):
            await self.change(partial(self.room.stop, str(problem) or repr(problem)))

    async def _teach_bots(self) -> None:
        """No table waits for this. It is given up if the rules change."""
        game = self._taught = self.room.match.game
        lesson = asyncio.create_task(self.workers.run("lessons", jobs.teach_bots, game))
        try:
            await self._set_status(is_teaching=True)
            while not lesson.done() and self.room.match.game is game:
                await asyncio.wait([lesson], timeout=_WATCH_SECONDS)
            with suppress(Error):  # the bots then stay untaught
                await self._set_status(lacks_native_code=lesson.done() and not lesson.result())
        finally:
            lesson.cancel()
        await self._set_status(is_teaching=False)

    async def _set_status(self, **changes: Any) -> None:
        async with self._lock:
            self._status = evolve(self._status, **changes)
        await self.refresh()

    async def _move_bots(self) -> None:
        """Those who choose at the same time answer together. None shows by its speed that it had no choice."""
        room = self.room

        def ask() -> tuple[Snapshot, dict[int, str], bool]:
            seats = room.waiting_bots()
            is_forced = any(len(room.host.moves(seat)) == 1 for seat in seats)
            return Snapshot.of(room.host), {seat: room.turn(seat) for seat in seats}, is_forced

        def play(moves: dict[int, Steps]) -> None:
            for seat, steps in moves.items():
                if seat in room.waiting_bots() and turns[seat] == room.turn(seat):
                    room.play(seat, turns[seat], steps)

        start = time.monotonic()
        snapshot, turns, is_forced = await self.look(ask)
        try:
            moves = {seat: await self._think(snapshot, seat) for seat in turns}
            self._thought = self._thought if is_forced else min(time.monotonic() - start, _LONGEST_BLUFF)
            await asyncio.sleep(start + max(limits.BOT_PAUSE, self._thought) - time.monotonic())
            await self.change(partial(play, moves))
        except IllegalMove:
            pass  # the match has changed in the meantime
        except Refusal:
            await asyncio.sleep(limits.RETRY_SECONDS)
        except (RuleError, JobFailed) as problem:
            await self._stop(problem)

    async def _think(self, snapshot: Snapshot, seat: int) -> Steps:
        def at_the_table() -> Steps:
            if self.room.host.seating != snapshot.seating:
                raise IllegalMove("The seat has changed hands.")
            return self.room.host.ask_bot(seat)

        if thinks_natively(snapshot.seating.kinds[seat]):
            return await self.workers.run("moves", jobs.bot_move, snapshot, seat)
        return await self.look(at_the_table)

    async def _watch_spec(self) -> None:
        """An editor may write a file in several steps, and the last reading is the one that stands."""
        while any(page.is_designing for page in self.pages):
            if not self.designer.is_up_to_date():
                reading = await asyncio.to_thread(read_again, self.room)
                if reading.is_current:
                    try:
                        await self.change(partial(self.designer.consider, self.room, reading))
                    except Refusal:
                        await asyncio.sleep(limits.RETRY_SECONDS)
            await asyncio.sleep(_WATCH_SECONDS)

    async def _draw_diagram(self) -> None:
        game = self.room.match.game
        try:
            self.designer.drawn = game, await self.workers.run("other", jobs.diagram, game)
        except Error as problem:
            self.designer.drawn = game, jobs.Diagram("", {}, str(problem))

    async def _compare(self) -> None:
        games, lang = self.designer.to_compare, next((page.lang for page in self.pages if page.is_designing), "")
        try:
            found = Findings(figures=games and await self.workers.run("other", jobs.figures, *games, lang))
        except Error as problem:
            found = Findings(problem=str(problem))
        async with self._lock:
            if self.designer.to_compare is games:
                self.designer.figures = found
