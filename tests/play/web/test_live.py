"""Nobody waits for slow work that is not theirs. Here that work never ends, so no clock is needed."""

import asyncio
import gc
import itertools
import json
import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

import gamespec
from gamespec.game import Game
from gamespec.play.web import garbage, jobs, limits
from gamespec.play.web.live import LiveTable, Outbox
from gamespec.play.web.lobby import open_table
from gamespec.play.web.room_state import HOST
from gamespec.play.web.screens import screen_for
from gamespec.play.web.specs import Offer
from gamespec.play.web.store import Store
from gamespec.play.web.tables import Tables
from gamespec.play.web.threads import in_a_thread
from gamespec.play.web.updates import Page
from gamespec.play.web.workers import JobFailed
from tests.play.web.servers import PATIENCE
from tests.play.web.specs import RACE


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as opened:
        yield opened


@pytest.fixture
def new_room(store, write, monkeypatch):
    monkeypatch.setattr(limits, "BOT_PAUSE", 0)
    path = write(RACE)
    return lambda *seats: open_table(store, Offer([str(path)]), {"game": path.as_uri(), "seats": [*seats]})


def run(scene):
    asyncio.run(asyncio.wait_for(scene(), PATIENCE))


async def until(outbox, *texts):
    heard = ""
    while not all(text in heard for text in texts):
        heard += await outbox.get()


def step(table):
    return table.change(lambda: table.room.play(0, table.room.turn(0), (2,)))


class FakeWorkers:
    """A lesson never ends, and `think` stands in for a bot."""

    def __init__(self, think):
        self.think = think

    async def run(self, queue, job, *arguments):
        return await (self.think() if job is jobs.bot_move else asyncio.Event().wait())


def test_a_slow_rule_and_a_thinking_bot_hold_up_only_their_own_tables(new_room):
    async def scene():
        workers, is_done = FakeWorkers(asyncio.Event().wait), threading.Event()
        slow, thinking, other = (LiveTable(new_room(first, "guest"), workers) for first in ("me", "search", "me"))
        stuck = asyncio.create_task(slow.change(lambda: is_done.wait(PATIENCE)))
        await thinking.enter(Page(HOST, "en"), outbox := Outbox())
        await thinking.change(lambda: thinking.room.join("token", "Ana", to_play=True))
        await until(outbox, "Ana")
        await step(other)
        assert len(other.room.match.turns) == 1 and not stuck.done()
        is_done.set()

    run(scene)


def test_work_that_is_due_behind_a_stuck_table_is_done_and_each_gets_its_own_outcome():
    async def scene():
        is_done = threading.Event()
        works = [lambda: 1, lambda: is_done.wait(PATIENCE), lambda: [][0], lambda: 4]
        first, stuck, failing, last = (asyncio.create_task(in_a_thread(work)) for work in works)
        assert (await first, await last) == (1, 4) and not stuck.done()
        with pytest.raises(IndexError):
            await failing
        is_done.set()
        assert await stuck is True

    run(scene)


@pytest.mark.parametrize(
    ("quiet", "blocks", "after"),
    [
        (True, [100, 149, 150, 120, 179, 180, 130], [120, 130]),
        (True, [100, 60, 90, 80], [80]),
        (False, [100, 1_099, 1_100, 900, 1_500], [900]),
    ],
    ids=["grown", "shrunk and grown", "busy"],
)
def test_garbage_is_collected_once_the_memory_has_grown(monkeypatch, quiet, blocks, after):
    async def scene():
        collecting = asyncio.create_task(garbage.collect_as_memory_grows())
        while left:
            await asyncio.sleep(0)
            assert not gc.isenabled()
        collecting.cancel()

    left, collected = blocks.copy(), []
    monkeypatch.setattr(garbage, "_LOOK_SECONDS", 0)
    monkeypatch.setattr(garbage, "_MOST_BLOCKS", 1_000)
    monkeypatch.setattr("time.process_time", itertools.count(step=0 if quiet else 1).__next__)
    monkeypatch.setattr("sys.getallocatedblocks", lambda: left.pop(0))
    monkeypatch.setattr("gc.collect", lambda: collected.append(left[0]))
    run(scene)
    monkeypatch.undo()
    assert collected == after and gc.isenabled()


def test_a_page_is_sent_each_look_once_and_has_all_that_its_screen_needs(store):
    async def scene():
        room = open_table(store, Offer(["kuhn_poker"]), {"game": "kuhn_poker", "seats": ["me", "guest"]})
        table, sent = LiveTable(room, None), {}
        await table.enter(Page(HOST, "en"), outbox := Outbox())
        for deal in range(6):
            screen, whole = json.loads(await outbox.get())["screen"], screen_for(room.host, 0, "en")
            assert not sent.keys() & screen["looks"] and ("words" in screen) == (deal == 0)
            sent |= screen["looks"]
            assert whole["looks"].items() <= sent.items() and screen["seats"] == whole["seats"]
            await table.change(lambda: room.play_again(HOST, room.state.era))

    run(scene)


def test_tables_of_one_game_share_it(new_room):
    assert new_room("me", "guest").match.game is new_room("guest", "guest").match.game


def test_a_bot_moves_while_it_is_still_learning(new_room):
    async def scene():
        table = LiveTable(new_room("search", "me"), FakeWorkers(lambda: asyncio.sleep(0, (1,))))
        await table.enter(Page(HOST, "en"), outbox := Outbox())
        await until(outbox, "still learning", "step 2")

    run(scene)


@pytest.mark.slow
def test_a_bots_move_does_not_start_a_lesson(new_room, monkeypatch):
    monkeypatch.setattr("gamespec.bots.quick.lessons.recalled", lambda game: None)
    monkeypatch.setattr("gamespec.bots.quick.lessons.lesson_for", lambda *_, **__: pytest.fail("It waits to learn."))
    for kind in ("search", "quick"):
        assert jobs.bot_move(jobs.Snapshot.of(new_room(kind, "me").host), 0) in [(0,), (1,), (2,)]


def test_a_worker_that_dies_stops_its_table_until_the_host_tries_again(new_room):
    async def think():
        if deaths:
            raise deaths.pop()
        return (1,)

    async def scene():
        table = LiveTable(new_room("search", "me"), FakeWorkers(think))
        await table.enter(Page(HOST, "en"), outbox := Outbox())
        await until(outbox, "this table has stopped")
        await table.change(table.room.carry_on)
        await until(outbox, "step 2")

    deaths = [JobFailed("A worker process died.")]
    run(scene)


def test_a_page_that_does_not_read_is_dropped_and_holds_up_nothing(new_room, monkeypatch):
    async def scene():
        table = LiveTable(new_room("me", "guest"), None)
        await table.enter(page := Page(HOST, "en"), outbox := Outbox())
        for _ in range(5):
            table.send(page, {})
        assert [outbox.get_nowait() is None for _ in range(outbox.qsize())] == [False, False, True]
        assert not table.pages

    monkeypatch.setattr(limits, "UNSENT_MESSAGES", 2)
    run(scene)


def test_a_table_that_nobody_looks_at_leaves_the_memory_and_comes_back(store, new_room, monkeypatch):
    async def scene():
        tables = Tables(store)
        idle, watched = (tables.add(new_room("me", "guest")) for _ in range(2))
        await watched.enter(Page(HOST, "en"), Outbox())
        await step(idle)
        tidying = asyncio.create_task(tables.forget_idle_ones())
        while not idle.is_closed:
            await asyncio.sleep(0)
        tidying.cancel()
        again = await tables.find(idle.room.id)
        assert not watched.is_closed and again is not idle and again.room.match.log() == idle.room.match.log()

    monkeypatch.setattr(limits, "IDLE_SECONDS", 0)
    run(scene)


@pytest.mark.slow
def test_threads_that_share_a_fresh_game_tell_each_seat_what_one_alone_would():
    """A game translates its rules as they are first needed, and here all the threads need them at once."""

    def told(game, seed):
        match, rng = game.start(seed), random.Random(seed)
        while not match.over and len(match.turns) < 12:
            match.play(rng.choice(match.moves()))
        return match.log(0), match.view(1), match.imagine(0, seed).view()

    loaded, interval = gamespec.load("coup"), sys.getswitchinterval()
    shared = Game(loaded.bundle, loaded.compilation, {})
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(6) as threads:
            together = [*threads.map(partial(told, shared), range(6))]
    finally:
        sys.setswitchinterval(interval)
    assert together == [told(loaded, seed) for seed in range(6)]
