"""Faults that other engines have shipped in play over a network. Restarts are in test_durability.py."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from gamespec.play.web.tokens import digest

STALE = "The table has changed since you chose that, so it does not count."


def test_a_page_that_returns_gets_the_whole_present_state_and_its_stale_move_a_reason(server):
    ana, bo = server.seat_guests("race.game")
    first_turn = ana.catch_up().state["turn"]
    ana.play(0)
    ana.close()
    bo.until(lambda state: "away" in state["people"]).play(2)
    ana.connect().until("screen")
    assert len(ana.heard) == 1 and ana.state["story"] == bo.story == ["Ana: step 1", "Bo: step 3"]
    assert ana.play(1, turn=first_turn) == STALE and len(bo.story) == 2
    assert not ana.play(1) and bo.story[-1] == "Ana: step 2" and "away" not in bo.says("people")


def test_seats_that_answer_at_the_same_moment_all_succeed(server):
    guests = server.seat_guests("six_nimmt", 4)
    turns = [guest.catch_up().state["turn"] for guest in guests]
    assert all(guest.is_to_move for guest in guests)
    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(lambda guest, turn: guest.play(0, turn=turn), guests, turns)] == [None] * 4
    assert {beat.partition(":")[0] for beat in guests[0].story} >= {"Ana", "Bo", "Cleo", "Dev"}


def test_an_early_answer_shows_only_as_who_is_still_awaited(server):
    ana, bo, cleo = server.seat_guests("six_nimmt", 3)
    before = ana.story
    cleo.play(0)
    assert cleo.state["screen"]["status"] == "Waiting for Ana and Bo" and not cleo.is_to_move
    assert ana.story == before and ana.is_to_move and bo.is_to_move
    assert cleo.play(0) == "It is not your move."


def test_the_first_message_holds_no_secret(server):
    """Whatever the deal, a watcher is sent the same bytes, and a seat one text for each card that it can hold."""
    watched, held = set(), set()
    for _ in range(20):  # there are six deals
        table = server.open_table("kuhn_poker", "guest", "guest")
        for heard, guest in ((held, server.join(table, "Ana")), (watched, server.join(table, "Eve", to_play=False))):
            heard.add(json.dumps(guest.heard[1:]))  # after the token
        server.close_guests()
    assert len(watched) == 1 and len(held) in (2, 3)


@pytest.mark.parametrize("secret", ["none", "guess", "digest", "another table's"])
def test_without_its_token_nothing_of_a_seat_can_be_read_or_played(server, secret):
    (ana, _), (other, _) = server.seat_guests("kuhn_poker"), server.seat_guests("kuhn_poker")
    token = {"none": "", "guess": "host", "digest": digest(ana.token), "another table's": other.token}[secret]
    stranger, turn = server.guest(ana.table, token=token, key=token), ana.state["turn"]
    for request in ("play", "draft", "hint", "undo", "rules", "leave"):
        assert stranger.do(request, turn=turn, steps=[0], seat=0) == "Join the table first."
    ana.play(0)
    assert stranger.catch_up().state.keys() == {"token", "entrance", "refusal", "isOfMove", "story"}
    assert stranger.story == [] and stranger.token != token


def test_each_occupant_gets_a_new_token_and_a_leavers_stops_working(server):
    ana, _ = server.seat_guests("kuhn_poker")
    host, old_token, turn = server.host(ana.table), ana.token, ana.state["turn"]
    assert server.join(ana.table, "Eve").do("sit", seat=0) == "That seat is not free for you."
    host.do("reseat", seat=0, kind="human")
    ana.until("isSentAway").heard.clear()
    cleo = server.join(ana.table, "Cleo")
    assert cleo.is_to_move and cleo.token != old_token
    assert ana.play(0, turn=turn) == "Join the table first." and len(ana.heard) == 1
    assert "screen" not in ana.connect().catch_up().state and ana.token != old_token


def test_who_leaves_a_seat_to_a_bot_only_watches_and_can_take_no_other(server):
    table = server.open_table("kuhn_poker", "guest", "guest")
    ana, eve = server.join(table, "Ana"), server.join(table, "Eve", to_play=False)
    ana.play(0)
    ana.do("leave")
    assert ana.state["screen"] == eve.catch_up().state["screen"] and ana.story == eve.story
    assert ana.do("sit", seat=1) == "That seat is not free for you." and not eve.do("sit", seat=1)


def test_a_double_click_counts_once(server):
    table = server.open_table("brittle.game", "guest", "guest")
    ana = server.guest(table).until("entrance")
    for _ in range(2):
        ana.send("join", name="Ana", toPlay=True)
    assert ana.says("people").startswith("Ana you P2 free") and "refusal" not in ana.state
    ana.play(0)
    turn = ana.state["turn"]
    assert [ana.play(0, turn=turn) for _ in range(2)] == [None, STALE] and len(ana.story) == 2
    turn = ana.state["turn"]
    assert [ana.do("undo", turn=turn) for _ in range(2)] == [None, STALE] and len(ana.story) == 1
    ana.play(2)
    ana.do("again", era=2)
    ana.play(0)
    assert not ana.do("again", era=2) and ana.story == ["Ana: wait"]
