"""Going on with the data of an earlier release's server: its links, keys, seats, matches and remarks."""

import json
import shutil

import gamespec
from tests.play.web.servers import Server


def check_table(server, table):
    guests = [server.guest(table["invitation"], token=token).until("screen") for token in table["tokens"]]
    assert [guest.state["screen"]["seat"] for guest in guests] == [*range(len(guests))]
    assert [seat for seat, guest in enumerate(guests) if guest.is_to_move] == table["awaited"]
    assert bool(guests[0].state["screen"].get("isOver")) == table["is_over"]
    assert [table["remark"] in guest.says("remarks") for guest in guests] == [False] * (len(guests) - 1) + [True]
    for seat in table["consents"]:
        turn = guests[0].catch_up().state["turn"]
        assert not guests[seat].do("answer", agrees=True) and guests[0].catch_up().state["turn"] != turn
    while movers := [guest for guest in guests if guest.is_to_move]:
        assert not movers[0].play(0)
    assert guests[0].catch_up().state["screen"]["isOver"]


def check_served_data(data, folder):
    held = json.loads((data / "tables.json").read_text(encoding="utf-8"))
    shutil.copytree(data, folder / "data")
    server = Server(folder, "pig", KEY_DAYS=10**6)
    try:
        server.key = held["key"]
        (address,) = server.finished_matches()
        (folder / "match.json").write_text(server.ask(f"{address}.json").text, encoding="utf-8")
        for table in held["tables"]:
            check_table(server, table)
        assert len(server.finished_matches()) == len(held["tables"])
    finally:
        server.stop()
    match, then = (
        gamespec.resume(folder / "match.json"),
        gamespec.resume(data.parent / "matches/served_with_remarks.json"),
    )
    assert (match.over, match.log(), match.notes["remarks"]) == (True, then.log(), then.notes["remarks"])
