"""A damaged database is refused with a message, or else costs only the tables that are damaged."""

import json
import random
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

import gamespec
from gamespec.play.web.specs import Offer
from gamespec.play.web.store import FILE_NAME
from tests.fuzz.damage import ANYTHING, damaged_bytes, damaged_json, is_plain
from tests.fuzz.in_process import KEY, App, keep_in_process

COLUMNS = [("tables", "state"), ("matches", "notes")] * 4 + [("moves", "move"), ("openings", "saved")] * 2
COLUMNS += [("matches", name) for name in ("deal", "title", "started", "is_over")] + [("moves", "number")]


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """A table at its second match, with remarks, an undo that is done and one that is asked for. And one more."""
    keep_in_process(monkeypatch)
    offer, rng = Offer(["kuhn_poker"]), random.Random(1)
    with App(tmp_path / "sound", offer) as app:
        table = app.open_table("kuhn_poker", ["me", "guest"])
        host, guest = app.visit(table, {"key": KEY}), app.visit(table, {})
        guest.say({"do": "join", "name": "Bo", "toPlay": True})
        for page, do in [(host, "play"), (guest, "play"), (host, "again"), *[(host, "play"), (host, "undo")] * 2]:
            page.say({"do": "remark", "move": 0, "text": f"Before {do}."})
            assert not page.say({**page.any_move(rng), "do": do, "era": 1})
        guest.say(), guest.say(guest.any_move(rng))
        other = app.open_table("kuhn_poker", ["me", "guest"])
    return offer, table, other, guest.state["token"]


def use_all_of(folder, stored, rng):
    """Gives whether the first table opened, whether the other did, and the lobby's status."""
    offer, table, other, token = stored
    with App(folder, offer) as app:
        lobby = app.ask("/lobby/tables")
        for address in (table, *re.findall(r'href="(/matches/[^"]+\.json)"', lobby.text)):
            assert app.ask(address).status in (200, 400, 404, 503)
        pages = [app.visit(table, {"key": KEY}), app.visit(table, {"token": token})]
        has_opened = "screen" in pages[0].state
        for page in pages * 2 if has_opened else ():
            requests = [{"do": "answer", "agrees": True}, {"do": "remark", "move": 1, "text": "Hm."}, {"do": "leave"}]
            page.say(rng.choice([*requests, {**page.any_move(rng), "do": rng.choice(["play", "undo"])}]))
        assert app.ask(table, "DELETE").status in (204, 503)
        return has_opened, "screen" in app.visit(other, {"key": KEY}).state, app.ask("/lobby/tables").status


def test_damaged_rows(fuzz, stored, tmp_path):
    def attempt(rng):
        folder = shutil.copytree(tmp_path / "sound", tmp_path / "copy", dirs_exist_ok=True)
        name, column = rng.choice(COLUMNS)
        with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
            (spared,) = database.execute("SELECT match FROM tables WHERE id = ?", [stored[2][8:]]).fetchone()
            key = "id" if name == "matches" else "match"
            match, value = rng.choice(
                [*database.execute(f"SELECT {key}, {column} FROM {name} WHERE {key} != ?", [spared])]
            )
            where = f"WHERE {key} = ? AND {column} = ?"
            if rng.random() < 0.05:
                database.execute(f"DELETE FROM {name} {where}", [match, value])
            else:
                is_json = str(value).startswith("{") and rng.random() < 0.9
                new = json.dumps(damaged_json(json.loads(value), rng) if is_json else rng.choice(ANYTHING))
                new = rng.choice([new, new[:-1], new.encode()]) if not is_json else new
                database.execute(f"UPDATE OR IGNORE {name} SET {column} = ? {where}", [new, match, value])
        has_opened, *others = use_all_of(folder, stored, rng)
        assert others == [True, 200], (name, column)
        return ["opened" if has_opened else "refused"]

    assert fuzz(attempt, 16).keys() == {"opened", "refused"}


def test_a_match_that_lacks_a_move_is_not_played_without_it(tmp_path, monkeypatch):
    keep_in_process(monkeypatch)
    with App(tmp_path, offer := Offer(["kuhn_poker"])) as app:
        table = app.open_table("kuhn_poker", ["me", "guest"])
        host, guest = app.visit(table, {"key": KEY}), app.visit(table, {})
        guest.say({"do": "join", "name": "Bo", "toPlay": True})
        for page in (host, guest):  # both check, which either could have done first
            assert not page.say({"do": "play", "turn": page.state["turn"], "steps": [0]})
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
        database.execute("DELETE FROM moves WHERE number = 0")
    with App(tmp_path, offer) as app:
        assert "cannot be opened" in app.visit(table, {"key": KEY}).state["farewell"]


def test_damage_that_sqlite_quotes_is_refused(stored, tmp_path):
    path = tmp_path / "sound" / FILE_NAME
    path.write_bytes(path.read_bytes().replace(b"CREATE TABLE keys", b"CREATE T\xffBLE keys"))
    with pytest.raises(gamespec.FileError, match="left as it is"):
        App(path.parent, stored[0])


def test_damaged_bytes(fuzz, stored, tmp_path):
    sound = (tmp_path / "sound" / FILE_NAME).read_bytes()
    in_use = [at for at, byte in enumerate(sound) if byte or at % 4096 < 24]

    def attempt(rng):
        (folder := tmp_path / "copy").mkdir(exist_ok=True)
        for file in folder.iterdir():
            file.unlink()
        (folder / FILE_NAME).write_bytes(data := damaged_bytes(sound, rng, in_use))
        try:
            return ["opened" if use_all_of(folder, stored, rng)[0] else "table refused"]
        except gamespec.FileError as problem:
            assert is_plain(str(problem)) and (folder / FILE_NAME).read_bytes() == data
            return ["file refused"]

    assert "opened" in fuzz(attempt, 8)
