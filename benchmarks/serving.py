"""A real `gamespec serve` on the loopback address: many tables at once, and the way from an edit to the table."""

import asyncio
import gc
import random
import statistics
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import orjson
import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.rows import Row
from gamespec.files.library import BUNDLED
from gamespec.play.web.limits import BOT_PAUSE
from tests.play.web.servers import NAMES, Guest, Server

TABLES = 200
_SECONDS = {"pig": 10, "coup": 15, "fruit_spy": 32}  # Fruit Spy for four has at most 32 moves
_HEAD_START = 24  # a table has made fewer moves than this when the clock starts
_SECONDS_BESIDE = 15
_EDITS = 3


def measure() -> Iterator[Row]:
    for game, seconds in _SECONDS.items():
        yield from under_load(game, seconds)
    yield beside_slow_work("coup")
    for game in ("fruit_ninja", "fruit_spy"):
        yield from after_an_edit(game)


def under_load(game: str, seconds: int, count: int = TABLES) -> list[Row]:
    """At each table of four, somebody makes a random move every second. A match that ends is played again."""

    async def run(server: Server) -> list[Row]:
        process = psutil.Process(server.process.pid)
        async with _seated(server, game, count) as tables:
            await _stagger(tables)
            before, own = sum(process.cpu_times()[:2]), time.process_time()
            times = await _play_at(tables, seconds)
            work, own = sum(process.cpu_times()[:2]) - before, time.process_time() - own
            detail = f"and {1000 * own / len(times):.1f} ms for the pages, which are all in one other process"
            return [
                _delay(f"{game} at {count} tables", times),
                Row(f"{game}: the server's work for a move", 1000 * work / len(times), "ms", detail=detail),
                Row(f"{game}: the server's memory", process.memory_info().rss / 1e6, "MB", at_most=500),
            ]

    with _server(game) as server:
        return asyncio.run(run(server))


def beside_slow_work(game: str, count: int = TABLES) -> Row:
    """Strong bots play Dominion, while its spec is saved every few seconds, and so compiled, learned and compared."""

    def disturb(host: Guest) -> None:
        host.send("design", isOpen=True)
        for _ in range(_EDITS):
            time.sleep(_SECONDS_BESIDE / (_EDITS + 1))
            _edit(host.server.folder, "dominion")
        host.until("edit", "now plays by")

    async def run(server: Server) -> list[float]:
        async with _seated(server, game, count) as tables:
            await _stagger(tables)
            host = server.host(server.open_table("dominion.game", "search", "search"))
            return (await asyncio.gather(_play_at(tables, _SECONDS_BESIDE), asyncio.to_thread(disturb, host)))[0]

    with _server(game, "dominion") as server:
        return _delay(f"{game} at {count} tables, beside bots and compiles", asyncio.run(run(server)))


def _delay(name: str, times: list[float]) -> Row:
    detail = f"the median of {len(times):,} is {statistics.median(times):.0f} ms, and the slowest {max(times):.0f}"
    return Row(
        f"{name}: 99 moves in 100",
        statistics.quantiles(times, n=100, method="inclusive")[-1],
        "ms",
        at_most=150,
        detail=detail,
    )


def after_an_edit(game: str) -> list[Row]:
    """With the designer's view open and strong bots at the table. Each edit changes the code that is compiled."""
    with _server(game) as server:
        host = server.host(server.open_table(f"{game}.game"))
        host.send("design", isOpen=True)
        host.until("diagram")
        to_table, to_figures = [], []
        for _ in range(_EDITS):
            start = time.perf_counter()
            _edit(server.folder, game)
            host.until("figures", "Playing both versions")  # which comes with the new table
            to_table.append(time.perf_counter() - start)
            assert "now plays by" in host.state["edit"]
            host.until("figures", "games each")
            to_figures.append(time.perf_counter() - start)
    return [
        Row(f"From saving {game} to the {what}", max(times), "s", at_most=most, detail=f"the slowest of {_EDITS}")
        for what, times, most in (("table", to_table, 1), ("figures", to_figures, 5))
    ]


@contextmanager
def _server(*games: str) -> Iterator[Server]:
    """It offers copies of the games, which can be edited."""
    with tempfile.TemporaryDirectory() as name:
        files = [f"{game}.game" for game in games]
        for file in (*files, *(path.name for path in BUNDLED.glob("*.csv"))):
            (Path(name) / file).write_bytes((BUNDLED / file).read_bytes())
        server = Server(Path(name), *files, BOT_PAUSE=BOT_PAUSE)
        try:
            yield server
        finally:
            server.stop()


def _edit(folder: Path, game: str) -> None:
    """A new variable, so that no cache has these rules."""
    with (folder / f"{game}.game").open("a", encoding="utf-8") as spec:
        spec.write(f"\nvar extra_{time.time_ns()}: Number = {random.randrange(10**9)}\n")


class _Seat:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.state = socket, dict[str, Any]()

    async def send(self, do: str, **details: object) -> None:
        await self.socket.send(orjson.dumps({"do": do, **details}), text=True)

    async def until(self, *keys: str) -> None:
        while not (update := orjson.loads(await self.socket.recv(decode=False))).keys() & keys:
            assert "refusal" not in update, update
        self.state |= update

    async def choose(self, rng: random.Random) -> dict[str, Any]:
        """A subset is put together as a page does it, by asking for each next step."""
        choice = self.state["screen"]["choice"]
        while True:
            action = rng.choice(choice["actions"])
            steps = [*choice["steps"], *action.get("before", ()), rng.choice(action["moves"])[0]]
            if action["step"] in ("whole", "finish"):
                return {"turn": self.state["turn"], "steps": steps}
            await self.send("draft", turn=self.state["turn"], steps=steps)
            await self.until("draft")
            choice = self.state["draft"]["choice"]


async def _sit_down(address: str) -> list[_Seat]:
    seats = []
    for name in NAMES:
        socket = await connect(address, proxy=None, ping_interval=None, open_timeout=None, close_timeout=0)
        seats.append(seat := _Seat(socket))
        await seat.send("greet")
        await seat.send("join", name=name, toPlay=True)
        for one in seats:
            await one.until("screen", "story")
    return seats


@asynccontextmanager
async def _seated(server: Server, game: str, count: int) -> AsyncIterator[list[list[_Seat]]]:
    paths = [server.open_table(f"{game}.game", *["guest"] * len(NAMES)) for _ in range(count)]
    tables = await asyncio.gather(*(_sit_down(f"ws://127.0.0.1:{server.port}{path}/socket") for path in paths))
    yield tables
    server.kill()
    await asyncio.gather(*(seat.socket.close() for seats in tables for seat in seats))


async def _play_at(tables: list[list[_Seat]], seconds: int) -> list[float]:
    """The milliseconds until each move has reached the last of its table's pages."""
    start = time.perf_counter()
    playing = (_play(seats, random.Random(number), start, seconds) for number, seats in enumerate(tables))
    gc.disable()  # here, among the pages, where a pause would be put down to the server
    try:
        return [one for times in await asyncio.gather(*playing) for one in times]
    finally:
        gc.enable()


async def _play(seats: list[_Seat], rng: random.Random, start: float, seconds: int) -> list[float]:
    """A move that is late because the last one was counts from when it was due, so a slow server gets no relief."""
    times, offset = [], rng.random()
    for second in range(seconds):
        await asyncio.sleep((due := start + offset + second) - time.perf_counter())
        await _move(seats, rng)
        times.append(1000 * (time.perf_counter() - due))
    return times


async def _stagger(tables: list[list[_Seat]]) -> None:
    """Real tables do not all begin, and so do not all end, in the same second."""

    async def begin(seats: list[_Seat], rng: random.Random) -> None:
        for _ in range(rng.randrange(_HEAD_START)):
            await _move(seats, rng)

    await asyncio.gather(*(begin(seats, random.Random(f"{number}")) for number, seats in enumerate(tables)))


async def _move(seats: list[_Seat], rng: random.Random) -> None:
    if choosers := [seat for seat in seats if "choice" in seat.state["screen"]]:
        seat = rng.choice(choosers)
        await seat.send("play", **await seat.choose(rng))
    else:
        await seats[0].send("again", era=int(seats[0].state["turn"].partition(".")[0]))
    for seat in seats:
        await seat.until("screen", "story")
