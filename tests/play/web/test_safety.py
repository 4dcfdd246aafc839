"""What a server lets in, and what it keeps to itself."""

import json
import re
import socket
from time import monotonic
from types import SimpleNamespace

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

import gamespec
from gamespec.play.web import limits
from gamespec.play.web.addresses import Address
from tests.play.web.specs import RACE

HOSTS_ONLY = "Only the host can do that."


def test_it_listens_on_the_loopback_address_and_prints_where_first(server):
    listening = [one.laddr for one in psutil.Process(server.process.pid).net_connections() if one.status == "LISTEN"]
    assert listening == [("127.0.0.1", server.port)] and server.ask("/", key="").status == 200


@pytest.mark.parametrize(
    ("listening", "came_by", "link"),
    [
        ("127.0.0.1", "http://localhost:1", "http://localhost:1"),
        ("127.0.0.1", "https://games.example", "https://games.example"),
        ("192.168.1.5", "http://localhost:1", "http://192.168.1.5:1"),
    ],
)
def test_an_invitation_has_an_address_that_guests_can_use(listening, came_by, link):
    assert Address(listening, 1).for_guests(came_by) == link


def test_on_every_address_the_link_takes_the_home_networks(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "down": "192.168.0.9", "wifi": "192.168.1.5"}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "down") for name in cards})
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=one)] for name, one in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    assert Address("0.0.0.0", 1).origin == "http://192.168.1.5:1"


def test_only_the_hosts_key_makes_tables_and_opens_the_designers_view(server):
    ana, _ = server.seat_guests("race.game")
    paths = [("GET", f"/lobby/{part}") for part in ("games", "tables", "setup?game=coup")]
    for method, path in (*paths, ("POST", "/tables"), ("DELETE", ana.table), ("DELETE", "/matches/m")):
        for key in ("", "host", ana.token, server.key[:-1]):
            assert server.ask(path, {"game": "coup"} if method == "POST" else None, method, key).status == 401
    details = {"isOpen": True, "edit": 1, "seat": 1, "kind": "random", "name": "Bo", "era": 1}
    for request in ("design", "agree", "reseat", "dismiss", "resume", "again"):
        assert ana.do(request, **details) == HOSTS_ONLY
    assert not {"invitation", "edit", "figures", "diagram"} & ana.state.keys()


def test_a_host_sees_no_more_than_a_guest_until_the_match_is_over(server):
    table, earlier = server.open_table("kuhn_poker", "guest", "guest"), server.finished_matches()
    ana, bo, eve, host = *(server.join(table, name) for name in ("Ana", "Bo", "Eve")), server.host(table)
    ana.play(0)
    assert host.catch_up().state["screen"] == eve.catch_up().state["screen"] and host.story == eve.story
    assert server.finished_matches() == earlier
    bo.play(0)
    (address,) = {*server.finished_matches()} - {*earlier}
    assert server.ask(f"{address}.json", key="").status == 200
    assert server.ask(f"{address[:-1]}.json").status == 404


def test_tokens_are_long_and_stored_only_as_digests(server):
    ana, _ = server.seat_guests("race.game")
    stored = b"".join(path.read_bytes() for path in (server.folder / "data").iterdir())
    assert b"Ana" in stored and all(len(one) >= 22 and one.encode() not in stored for one in (ana.token, server.key))
    assert (server.folder / "data/tables.sqlite").stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_a_new_key_shuts_out_the_old_ones_for_good_and_the_tables_go_on(serve):
    server = serve("kuhn_poker")
    (ana, _), leaked, games = server.seat_guests("kuhn_poker"), server.key, server.games
    for server.games in ((*games, "--new-key"), games):
        server.kill()
        server.key = None if server.key == leaked else server.key
        server.start()
        assert (server.ask("/lobby/tables", key=leaked).status, server.ask("/lobby/tables").status) == (401, 200)
        assert "isHost" not in server.guest(ana.table, key=leaked).until("entrance").state
        assert ana.connect().is_to_move


def test_luck_does_not_come_from_the_seed(server, tmp_path):
    ana, _ = server.seat_guests("six_nimmt")
    ana.do("remark", move=0, text="So that it is kept.")
    server.ask(ana.table, method="DELETE")
    (tmp_path / "m.json").write_text(server.ask(f"{server.finished_matches()[0]}.json").text, encoding="utf-8")
    match = gamespec.resume(tmp_path / "m.json")
    assert match.game.title == "6 nimmt!" and match.game.start(match.seed).opening_picks != match.opening_picks


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "evil.example"}, 403),
        ({"Host": "127.0.0.1.evil.example"}, 403),
        ({"Origin": "http://evil.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:5", "Origin": "http://localhost:5"}, 200),
        ({"Origin": "https://games.example", "X_Forwarded_Host": "games.example"}, 200),
    ],
)
def test_host_and_origin_are_checked(server, headers, status):
    assert server.ask("/lobby/tables", **headers).status == status


def test_another_sites_page_gets_no_socket(server):
    with pytest.raises(InvalidStatus, match="403"):
        server.guest(server.open_table("race.game", "guest", "guest"), origin="http://evil.example")


def test_pages_have_a_strict_policy_and_name_no_other_site(server):
    for path in ("/", server.open_table("race.game", "guest", "guest"), "/nowhere"):
        answer = server.ask(path, key="")
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert all(link.startswith(("/", "data:")) for link in re.findall(r'(?:src|href)="([^"]+)', answer.text))


def test_no_request_names_a_file(server):
    (server.folder / "unoffered.game").write_text(RACE, encoding="utf-8")
    for name in ("pig", "unoffered.game", (server.folder / "unoffered.game").as_uri(), "../race.game"):
        assert server.ask("/tables", {"game": name}).text == "That game is not on offer."
    table = server.open_table("honey_valley", "guest", "guest")
    picture = re.search(r'"picture": "([^"]+)"', json.dumps(server.join(table, "Ana").state))[1]
    answer = server.ask(f"{table}/picture?path={picture}", key="")
    assert answer.status == 200 and answer.headers["Content-Security-Policy"].startswith("sandbox;")
    for path in ("honey_valley.game", f"../games/{picture}", str(server.folder / "race.game"), "%00"):
        assert server.ask(f"{table}/picture?path={path}").status == 404
    assert {server.ask(f"/static/{name}").status for name in ("..%2Fapp.py", "../app.py", "room.html")} == {404}


def test_names_and_remarks_stay_text(server):
    markup, table = "<img src=x>'\"{x}", server.open_table("race.game", "guest", "guest")
    ana, host = server.join(table, markup), server.host(table)
    ana.play(0)
    ana.do("remark", move=1, text=f"{markup}\x1b[31m")
    assert markup in ana.says("remarks") and "\x1b" not in ana.says("remarks") and markup in host.story[0]
    drawn = [update.get(part) for update in map(json.loads, ana.heard + host.heard) for part in ("parts", "story")]
    assert "<img src=x" not in str(drawn) + server.ask("/lobby/tables").text


@pytest.mark.parametrize("name", ["", " ", "x" * 21, "ana", "P2", "a\x1bb", "a\u202eb", "\ud800"])
def test_a_name_must_be_short_printable_and_new(server, name):
    table = server.open_table("race.game", "guest", "guest")
    server.join(table, "Ana")
    assert server.guest(table).do("join", name=name, toPlay=True).startswith("A name has 1 to 20 characters")


def test_only_a_listed_move_is_played(server):
    ana, bo = server.seat_guests("race.game")
    for steps in ([], [3], [-1], [0, 0], [10**30], [True], ["0"], [0.0], [[0]]):
        assert ana.play(*steps)
    assert bo.play(0) == "It is not your move." and ana.story == []


@pytest.mark.slow
def test_sizes_and_numbers_have_limits(serve, write):
    write(RACE, "race.game")
    server = serve("race.game", TABLES=1, PEOPLE=3, PAGES=2, REMARKS=1)
    ana, bo = server.seat_guests("race.game")
    assert "1 tables, which is the limit" in server.ask("/tables", {"game": "race"}).text
    assert server.ask("/tables", b" " * (limits.MESSAGE_BYTES + 1)).status == 413
    strangers = [server.guest(ana.table).until("entrance") for _ in range(3)]
    assert strangers[0].do("join", name="Eve", toPlay=False) == "This table is full. It takes 3 people."
    assert server.guest(ana.table, token=ana.token).is_to_move
    for token in ("", ana.token):
        assert "Too many pages" in server.guest(ana.table, token=token).hear()["farewell"]
    assert ana.do("remark", move=0, text="x" * 501) == "A remark has 1 to 500 characters."
    assert [ana.do("remark", move=0, text=text) is None for text in "ab"] == [True, False]
    with pytest.raises(ConnectionClosed, match="1009"):
        bo.do("remark", move=0, text="x" * limits.MESSAGE_BYTES)
    assert not ana.play(0)


def test_a_page_that_floods_has_to_wait(server):
    (ana, _), start = server.seat_guests("race.game"), monotonic()
    for _ in range(round(1.5 * limits.MESSAGES_A_SECOND)):
        ana.catch_up()
    assert monotonic() - start > 0.4


ANY = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 3) | st.floats() | st.text(max_size=3), st.lists, max_leaves=3
)
REQUESTS = "play draft hint undo join sit answer remark again leave reseat dismiss agree resume".split()  # noqa: SIM905
DETAILS = {
    **dict.fromkeys(("seat", "move", "era", "edit"), st.integers(-2, 3)),
    **dict.fromkeys(("name", "text"), st.text(st.characters(), max_size=3)),
    **dict.fromkeys(("toPlay", "agrees"), st.booleans()),
    "steps": st.lists(st.integers(-1, 3), max_size=2),
    "kind": st.sampled_from(["human", "random", "search:9"]),
}


@pytest.mark.slow
def test_no_message_or_order_brings_a_traceback(serve, fuzz_scale):
    """The server's log is read as it stops."""
    server = serve("goofspiel", MESSAGES_A_SECOND=10_000)
    table = server.open_table("goofspiel", "me", "guest")
    host, requests = server.host(table), sorted({*REQUESTS} - {"hint", "leave"})  # which would set bots learning
    details = st.fixed_dictionaries({key: one | one | ANY for key, one in DETAILS.items()})
    seats = st.lists(st.sampled_from(["me", "guest", "human"]), max_size=3)
    options = st.dictionaries(st.text(max_size=3), ANY, max_size=1)

    @settings(max_examples=60 * fuzz_scale)
    @given(
        st.sampled_from(requests),
        details,
        ANY | st.fixed_dictionaries({}, optional={"seats": seats | ANY, "options": options | ANY, "name": ANY}),
    )
    def check(request, details, order):
        host.socket.send(json.dumps(order))
        host.do(request, turn=host.state["turn"], **details)
        answer = server.ask("/tables", {"game": "goofspiel", **order} if isinstance(order, dict) else [order])
        assert answer.status in (201, 400)

    check()
    host.socket.send(b"\xff")
    host.socket.send("[" * 5_000)
    assert host.catch_up().state["refusal"] == "The server did not understand that."
