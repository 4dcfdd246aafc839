"""What a table's bots do in the background: learn the game, and move."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from gamespec.bots import thinks_natively
from gamespec.errors import Error, IllegalMove, RuleError
from gamespec.game import Game
from gamespec.play.drafts import Steps
from gamespec.play.web import jobs, limits
from gamespec.play.web.jobs import Snapshot
from gamespec.play.web.refusal import Refusal
from gamespec.play.web.workers import JobFailed

if TYPE_CHECKING:
    from gamespec.play.web.live import LiveTable, Task

_LONGEST_BLUFF = 5  # seconds that a bot pretends to think
_LOOK_SECONDS = 0.1  # between looks at whether a lesson is still wanted


class BotTasks:
    def __init__(self, table: "LiveTable") -> None:
        self._table, self._room = table, table.room
        self._taught: Game | None = None
        self._thought = 0.0  # how long a bot last took over a real choice

    def needed(self) -> Iterator["Task"]:
        """A lesson would slow down the designer's figures, and so comes after them."""
        room = self._room
        if room.has_thinkers and self._taught is not room.match.game and not self._table.designing.is_comparing:
            yield self._learn
        if room.waiting_bots():
            yield self._move

    async def wait_for_lesson(self) -> None:
        """For a hint, which would otherwise learn the game a second time."""
        if self._taught is not self._room.match.game:
            self._table.start_task(self._learn)
        await self._table.wait_for_task(self._learn)

    async def _learn(self) -> None:
        """No move waits for this. It is given up if the rules change."""
        table = self._table
        game = self._taught = self._room.match.game
        lesson = asyncio.create_task(table.workers.run("lessons", jobs.teach_bots, game))
        try:
            await table.set_status(is_teaching=True)
            while not lesson.done() and self._room.match.game is game:
                await asyncio.wait([lesson], timeout=_LOOK_SECONDS)
            with suppress(Error):  # the bots then stay untaught
                await table.set_status(lacks_native_code=lesson.done() and not lesson.result())
        finally:
            lesson.cancel()
        await table.set_status(is_teaching=False)

    async def _move(self) -> None:
        """Those who choose at the same time answer together. None shows by its speed that it had no choice."""
        table, room = self._table, self._room

        def ask() -> tuple[Snapshot, dict[int, str], bool]:
            seats = room.waiting_bots()
            is_forced = any(len(room.host.moves(seat)) == 1 for seat in seats)
            return Snapshot.of(room.host), {seat: room.turn(seat) for seat in seats}, is_forced

        def play(moves: dict[int, Steps]) -> None:
            for seat, steps in moves.items():
                if seat in room.waiting_bots() and turns[seat] == room.turn(seat):
                    room.play(seat, turns[seat], steps)

        start = time.monotonic()
        snapshot, turns, is_forced = await table.look(ask)
        try:
            moves = {seat: await self._think(snapshot, seat) for seat in turns}
            self._thought = self._thought if is_forced else min(time.monotonic() - start, _LONGEST_BLUFF)
            await asyncio.sleep(start + max(limits.BOT_PAUSE, self._thought) - time.monotonic())
            await table.change(partial(play, moves))
        except IllegalMove:
            pass  # the match has changed in the meantime
        except Refusal:
            await asyncio.sleep(limits.RETRY_SECONDS)
        except (RuleError, JobFailed) as problem:
            await table.stop(problem)

    async def _think(self, snapshot: Snapshot, seat: int) -> Steps:
        def at_the_table() -> Steps:
            if self._room.host.seating != snapshot.seating:
                raise IllegalMove("The seat has changed hands.")
            return self._room.host.ask_bot(seat)

        if thinks_natively(snapshot.seating.kinds[seat]):
            return await self._table.workers.run("moves", jobs.bot_move, snapshot, seat)
        return await self._table.look(at_the_table)
