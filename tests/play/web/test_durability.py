"""Kills, full disks, failing rules, and databases that are not this release's."""

import json
import random
import signal
import sqlite3
import threading
from contextlib import closing, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

import gamespec
from gamespec.play.web import store
from gamespec.play.web.tokens import digest
from tests.play.web.servers import PATIENCE
from tests.play.web.specs import BRITTLE, RACE


def test_a_kill_loses_no_move_that_showed_and_every_table_goes_on_with_its_bots(serve, write):
    write(RACE.replace("200", "100000"), "race.game")
    server, rng = serve("race.game", "goofspiel", MESSAGES_A_SECOND=10_000), random.Random(1)
    ana = server.join(server.open_table("race.game", "guest", "random"), "Ana")
    early, late = server.seat_guests("goofspiel")[::-1]
    early.play(3)
    for _ in range(3):
        killer = threading.Timer(rng.uniform(0.05, 0.3), server.process.kill)
        killer.start()
        with suppress(ConnectionClosed):
            while True:
                ana.until(lambda state: "choice" in state["screen"]).play(rng.randrange(3))
        shown = ana.state["story"]
        server.kill()
        server.start()
        assert ana.connect().until("screen").state["story"][: len(shown)] == shown
        ana.until(lambda state: "choice" in state["screen"]).play(0)
        assert len(ana.until(lambda state: "choice" in state["screen"]).story) >= len(shown) + 2
    assert not early.connect().is_to_move and not late.connect().play(0) and early.is_to_move
    assert server.host(ana.table).state["isHost"]  # with the first run's key


@pytest.mark.slow
def test_a_full_disk_stops_a_table_until_there_is_room_and_what_is_refused_does_not_count(serve, write):
    write(RACE, "race.game")
    server = serve("race.game")
    (ana, bo), (other, _) = server.seat_guests("race.game"), server.seat_guests("race.game")
    ana.play(0)
    process, (_, most) = psutil.Process(server.process.pid), psutil.Process().rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, ((server.folder / "data/tables.sqlite-wal").stat().st_size, most))
    assert bo.play(1) == "The server could not store that, so it does not count."
    assert "Its disk may be full" in ana.says("banners") and ana.story == bo.story == ["Ana: step 1"]
    assert other.says("banners") == "" and "Cannot use data/tables.sqlite" in server.log
    assert server.ask("/tables", {"game": (server.folder / "race.game").as_uri()}).status == 503
    process.rlimit(psutil.RLIMIT_FSIZE, (most, most))
    assert not other.play(0) and not bo.play(2) and ana.says("banners") == ""
    server.kill()
    server.start()
    assert ana.connect().story == ["Ana: step 1", "Bo: step 3"]


def test_a_rule_that_fails_stops_only_its_table_and_tells_only_the_designer_why(server):
    (ana, bo), (other, _) = server.seat_guests("brittle.game"), server.seat_guests("brittle.game")
    host = server.host(ana.table)
    ana.play(1)
    assert all("this table has stopped" in page.says("banners") for page in (ana, bo, host))
    assert ana.play(0) == "This table has stopped." and not other.play(0)
    assert "1 / total" not in str([ana.heard, bo.heard, host.heard])
    host.do("design", isOpen=True)
    assert "brittle.game:8" in host.says("edit") and "1 / total" in host.says("edit")
    assert "seed" not in host.says("edit").lower()
    host.do("resume")
    assert not ana.play(0) and bo.says("banners") == ""


@pytest.mark.slow
def test_a_rule_that_fails_on_a_bots_move_stops_the_table_too(serve, write):
    write(BRITTLE.replace("wait: -> run\n    ", "").replace("stop:", "stop if total > 0:"), "brittle.game")
    server = serve("brittle.game")
    server.host(server.open_table("brittle.game", "random", "me")).until(lambda state: "stopped" in state["banners"])


def made(folder, *statements):
    store.Store(folder).close()
    with closing(sqlite3.connect(folder / store.FILE_NAME)) as database:
        database.executescript(";".join(statements))


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda folder: made(folder, "PRAGMA user_version = 2"), "made by a newer release (version 2). Upgrade"),
        (lambda folder: made(folder, "PRAGMA application_id = 0"), "is not a database of gamespec"),
        (lambda folder: (folder / store.FILE_NAME).write_text("My notes. " * 100), "It is left as it is."),
    ],
    ids=["newer", "another program's", "no database"],
)
def test_a_database_that_is_not_ours_to_change_is_refused_untouched(call, tmp_path, spoil, complaint):
    (folder := tmp_path / "data").mkdir()
    spoil(folder)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    done = call("serve", "kuhn_poker", "--port", 0, "--data", folder)
    assert (done.status, done.out) == (1, "") and complaint in done.err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_second_server_is_kept_from_the_folder_and_the_port(call, server):
    done = call("serve", "kuhn_poker", "--port", 0, "--data", server.folder / "data")
    assert done.status == 1 and "Another server is using" in done.err
    done = call("serve", "kuhn_poker", "--port", server.port, "--data", "data")
    assert done.status == 1 and f"Port {server.port} is in use" in done.err


@pytest.mark.slow
def test_version_1_of_the_database_opens(serve, write, tmp_path):
    """Written out by hand, so that a change of a column or a key fails here. It then needs a migration."""
    gamespec.load(write(RACE, "race.game")).start(1).save(tmp_path / "opening.json")
    people = {"host": {"name": "", "seat": None, "has_sat": None}}
    people |= {digest(name): {"name": name, "seat": seat, "has_sat": seat} for seat, name in enumerate(("Ana", "Bo"))}
    request = {"undo": {"seat": 0, "length": 0, "peek": False}, "awaited": [1]}
    state = {"spec": str(tmp_path / "race.game"), "folders": [], "people": people, "era": 1, "failure": ""}
    state |= {"request": request, "notice": {"about": "declined", "name": "Bo"}}
    remarks = [{"move": 1, "name": "Ana", "seat": 0, "text": "Too slow."}]
    notes = json.dumps({"seats": ["human", "human"], "names": ["Ana", "Bo"], "remarks": remarks})
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/tables.sqlite")) as database, database:
        database.executescript("""
            PRAGMA application_id = 1735618659; PRAGMA user_version = 1;
            CREATE TABLE keys (digest PRIMARY KEY, made);
            CREATE TABLE matches (id PRIMARY KEY, deal, title, started, is_over, notes);
            CREATE TABLE openings (match PRIMARY KEY, saved);
            CREATE TABLE moves (match, number, move);
            CREATE TABLE tables (id PRIMARY KEY, match, state);
            INSERT INTO moves VALUES ('m', 0, '{"move": "step 2"}'), ('m', 1, '{"move": "step 1"}');
            INSERT INTO tables VALUES ('damaged', 'm', '{"spec": 1');
        """)
        database.execute("INSERT INTO matches VALUES ('m', 'm', 'Race', 0, 0, ?)", [notes])
        database.execute("INSERT INTO openings VALUES ('m', ?)", [(tmp_path / "opening.json").read_text("utf-8")])
        database.execute("INSERT INTO tables VALUES ('t', 'm', ?)", [json.dumps(state)])
    server = serve("race.game")
    ana, bo = (server.guest("/tables/t", token=name) for name in ("Ana", "Bo"))
    assert ana.story == ["Ana: step 2", "Bo: step 1"] and ana.says("remarks") == "✎ 1 Too slow."
    assert not bo.do("answer", agrees=True) and ana.story == []
    assert "cannot be opened" in server.guest("/tables/damaged").until("farewell").state["farewell"]
    assert server.ask("/tables/damaged", method="DELETE").status == 204


def test_a_page_of_another_release_is_told_to_load_again(server):
    table = server.open_table("race.game", "guest", "guest")
    assert f'data-release="{gamespec.__version__}"' in server.ask(table).text
    assert server.guest(table, lang="en&release=0.9").hear() == {"isOutdated": True}


def is_working(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_the_server(serve, how):
    server = serve("kuhn_poker")
    host = server.host(server.open_table("kuhn_poker", "me", "guest"))
    host.send("rules")
    host.until("rules")
    workers = psutil.Process(server.process.pid).children(recursive=True)
    server.process.send_signal(how)
    assert server.process.wait(PATIENCE) == (0 if how == signal.SIGINT else -how)
    for _ in range(10 * PATIENCE):
        if not any(map(is_working, psutil.wait_procs(workers, 0.1)[1])):
            break
    assert workers and not any(map(is_working, workers))
