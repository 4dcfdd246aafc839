"""The tables that are in memory. The others come from the store when somebody asks for them."""

import asyncio
import time

from gamespec.play.web import limits
from gamespec.play.web.live import LiveTable
from gamespec.play.web.room import Room
from gamespec.play.web.store import Store
from gamespec.play.web.workers import Workers


class Tables:
    def __init__(self, store: Store) -> None:
        self.store, self.workers = store, Workers()
        self._live: dict[str, LiveTable] = {}
        self._loading: dict[str, asyncio.Task[LiveTable | None]] = {}

    def add(self, room: Room) -> LiveTable:
        table = self._live[room.id] = LiveTable(room, self.workers)
        return table

    async def find(self, name: str) -> LiveTable | None:
        """Raises `FileError` if its match does not open."""
        if (table := self._live.get(name)) and not table.is_closed:
            table.last_seen = time.monotonic()
            return table
        if name not in self._loading:
            self._loading[name] = asyncio.create_task(self._load(name))
        return await asyncio.shield(self._loading[name])

    async def close(self, name: str) -> None:
        """For good. Raises `StoreError`."""
        if loading := self._loading.get(name):
            await asyncio.wait([loading])
        if table := self._live.get(name):
            await table.close_after(lambda: self.store.close_table(name))
        else:
            self.store.close_table(name)  # without a pause, in which somebody could load it

    async def forget_idle_ones(self) -> None:
        while True:
            await asyncio.sleep(limits.IDLE_SECONDS / 2)
            for name, table in [*self._live.items()]:
                if table.is_idle and time.monotonic() - table.last_seen > limits.IDLE_SECONDS:
                    self._live.pop(name).close()

    async def _load(self, name: str) -> LiveTable | None:
        try:
            room = Room(self.store, name)
            return self.add(room) if await asyncio.to_thread(room.restore) else None
        finally:
            del self._loading[name]
