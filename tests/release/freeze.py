"""Freezes what the users of this version will have, in frozen/VERSION: `python -m tests.release.freeze`.

It moves unreleased.py and the specs in unreleased/ there, and makes all else afresh. So it can be run again
after a last change, but never once the version is released. It needs `--again` to replace a folder.
"""

import contextlib
import json
import pickle
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

import gamespec
from gamespec.files.library import BUNDLED
from tests.language.specs import FEATURES
from tests.play.web.servers import Server
from tests.release.results import record_results
from tests.release.surface import public_surface

HERE = Path(__file__).parent
PROGRAM, SPECS = HERE / "unreleased.py", HERE / "unreleased"
MADE = ("games", "features", "matches", "pickles", "server")
# By name: the spec, how it is loaded, and its moves, some with their seat. With a number, `random` makes so many.
MATCHES = {
    "nested": ("games/coup.game", {"players": 3}, ["tax", "challenge"]),
    "at_once": ("features/at_once.game", {}, [("pick 2", 1)]),
    "subset_at_once": ("features/at_once.game", {}, [("burn 3 1", 0), ("burn ...", 1), ("burn 1 ...", 1)]),
    "subset": ("features/subsets.game", {}, ["pay 2 5", "trade ...", "trade 2 ..."]),
    "unseen_picks": ("features/secret_blind_picks.game", {}, [12]),
    "secret_values": ("features/secret_values.game", {}, [2]),
    "finished": ("features/asking_inside.game", {}, [999]),
    "translated": ("games/fruit_spy_three_rounds.game", {"options": {"top_strength": 1}, "lang": "fr"}, [8]),
}


def freeze(folder):
    for name in MADE:
        shutil.rmtree(folder / name, ignore_errors=True)
    shutil.copytree(BUNDLED, folder / "games")
    shutil.copytree(FEATURES[0].parent, folder / "features")
    if SPECS.exists():
        shutil.copytree(SPECS, folder, dirs_exist_ok=True)
    if PROGRAM.exists():
        shutil.copy(PROGRAM, folder / "program.py")
    with contextlib.chdir(folder):  # so that nothing holds a path of this computer
        store_matches()
    store_tables(folder)
    record_results(folder)
    (folder / "surface.txt").write_text("".join(f"{name}\n" for name in public_surface()), encoding="utf-8")


def played(spec, how, moves):
    match, bot = gamespec.load(spec, **how).start(2), gamespec.bot("random", 2)
    for move in moves:
        if isinstance(move, int):
            while len(match.turns) < move and not match.over:
                match.play(bot.choose(match))
        else:
            match.play(*move if isinstance(move, tuple) else [move])
    return match


def store_matches():
    Path("matches").mkdir()
    matches = {name: played(*recipe) for name, recipe in MATCHES.items()}
    matches |= {f"table_{spec.stem}": played(spec, {}, [1]) for spec in Path("tables").glob("*.game")}
    for name, match in matches.items():
        match.save(f"matches/{name}.json")
    Path("pickles").mkdir()
    pickled = {
        "game": gamespec.load("features/card_faces.game"),
        "match": matches["subset_at_once"],
        "imagined_match": matches["secret_values"].imagine(0, 1),
    }
    for name, thing in pickled.items():
        Path(f"pickles/{name}.pickle").write_bytes(pickle.dumps(thing, protocol=4))


def store_tables(folder):
    """A real server's data, and in tables.json what its host and guests would hold."""
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch).resolve()
        shutil.copy(folder / "features" / "at_once.game", home)
        shutil.copy(folder / "games" / "kuhn_poker.game", home / "kuhn.game")
        server = Server(home, "at_once.game", "kuhn.game")
        try:
            tables = [finished_table(server), table_midway(server), table_asking_for_an_undo(server)]
            (address,) = server.finished_matches()
            served = server.ask(f"{address}.json").text
        finally:
            server.stop()
        (folder / "matches" / "served_with_remarks.json").write_text(served, encoding="utf-8")
        (folder / "server").mkdir()
        with contextlib.closing(sqlite3.connect(home / "data" / "tables.sqlite", isolation_level=None)) as database:
            database.execute("UPDATE tables SET state = replace(state, ?, '/designs')", [json.dumps(str(home))[1:-1]])
            database.execute("VACUUM")
        shutil.copy(home / "data" / "tables.sqlite", folder / "server")
    held = json.dumps({"key": server.key, "tables": tables}, indent=2)
    (folder / "server" / "tables.json").write_text(f"{held}\n", encoding="utf-8")


def finished_table(server):
    guests = server.seat_guests("kuhn.game")
    assert not (guests[0].play(1) or guests[1].play(1))
    return described("Kuhn Poker", guests, is_over=True)


def table_midway(server):
    """The second player has answered, and the others have yet to."""
    guests = server.seat_guests("at_once.game", players=3)
    assert not guests[1].play(1)
    return described("At once", guests, awaited=[0, 2])


def table_asking_for_an_undo(server):
    guests = server.seat_guests("kuhn.game", options={"ante": 2})
    assert not (guests[0].play(0) or guests[1].play(1) or guests[0].do("undo", turn=guests[0].catch_up().state["turn"]))
    return described("Kuhn Poker", guests, awaited=[0], consents=[1])


def described(title, guests, is_over=False, awaited=(), consents=()):
    """The last guest makes a remark. `consents` are the seats that have yet to agree to an undo."""
    assert not guests[-1].do("remark", move=2 * is_over, text="Too easy?")
    facts = {"title": title, "invitation": guests[0].table, "tokens": [guest.token for guest in guests]}
    return facts | {"is_over": is_over, "awaited": awaited, "consents": consents, "remark": "Too easy?"}


if __name__ == "__main__":
    frozen = HERE / "frozen" / gamespec.__version__
    if frozen.exists() and sys.argv[1:] != ["--again"]:
        sys.exit(f"{frozen} exists. Raise the version; or, if this one is not released yet, add --again.")
    freeze(frozen)
    PROGRAM.unlink(missing_ok=True)
    shutil.rmtree(SPECS, ignore_errors=True)
