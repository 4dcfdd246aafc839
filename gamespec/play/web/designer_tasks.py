"""What goes on in the background while the designer's view is open."""

import asyncio
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from gamespec.errors import Error
from gamespec.play.web import jobs, limits
from gamespec.play.web.designer import Findings, read_again
from gamespec.play.web.refusal import Refusal

if TYPE_CHECKING:
    from gamespec.play.web.live import LiveTable, Task

_LOOK_SECONDS = 0.1  # between looks at the spec's files


class DesignerTasks:
    def __init__(self, table: "LiveTable") -> None:
        self._table, self._room, self._view = table, table.room, table.designer

    @property
    def _languages(self) -> list[str]:
        """Of the pages that have the view open."""
        return [page.lang for page in self._table.pages if page.is_designing]

    @property
    def is_comparing(self) -> bool:
        return bool(self._languages) and self._view.figures.is_pending

    def needed(self) -> Iterator["Task"]:
        if self._languages:
            yield self._watch_spec
            if not self._view.diagram_of(self._room.match.game):
                yield self._draw_diagram
        if self.is_comparing:
            yield self._compare

    async def _watch_spec(self) -> None:
        """An editor may write a file in several steps, and the last reading is the one that stands."""
        while self._languages:
            if not self._view.is_up_to_date():
                reading = await asyncio.to_thread(read_again, self._room)
                try:
                    if reading.is_current:
                        await self._table.change(partial(self._view.consider, self._room, reading))
                except Refusal:
                    await asyncio.sleep(limits.RETRY_SECONDS)
            await asyncio.sleep(_LOOK_SECONDS)

    async def _draw_diagram(self) -> None:
        game = self._room.match.game
        try:
            self._view.drawn = game, await self._table.workers.run("other", jobs.diagram, game)
        except Error as problem:
            self._view.drawn = game, jobs.Diagram("", {}, str(problem))

    async def _compare(self) -> None:
        games, lang = self._view.to_compare, next(iter(self._languages), "")
        try:
            found = Findings(figures=games and await self._table.workers.run("other", jobs.figures, *games, lang))
        except Error as problem:
            found = Findings(problem=str(problem))
        await self._table.look(partial(self._view.note_figures, games, found))
