"""What people do at a table besides moving."""

import random
import time

import pytest
from websockets.exceptions import ConnectionClosed

import gamespec
from gamespec.files.library import bundled_games
from gamespec.notes import Remark, remarks_of
from gamespec.play.undo import undos_of
from gamespec.play.web.specs import Offer
from tests.play.web.specs import RACE


def download(server, tmp_path):
    """The latest finished match."""
    (tmp_path / "m.json").write_text(server.ask(f"{server.finished_matches()[0]}.json").text, encoding="utf-8")
    return gamespec.resume(tmp_path / "m.json")


def undo(guest):
    return guest.do("undo", turn=guest.catch_up().state["turn"])


def test_with_no_game_named_the_working_folder_and_the_bundled_ones_are_on_offer(write, tmp_path, monkeypatch):
    write(RACE, "race.game")
    write(RACE, ".race.game")
    monkeypatch.chdir(tmp_path)
    assert [path.stem for path in Offer().paths()] == ["race", *bundled_games()]


def test_a_game_that_is_named_must_compile(call, write):
    write(RACE.replace("-> run", "-> ran"), "race.game")
    done = call("serve", "race.game", "--port", 0, "--data", "data")
    assert (done.status, done.out) == (1, "") and "race.game:13" in done.err


def test_the_host_picks_options_and_seats_and_gets_a_link(server):
    assert 'data-option="goal"' in server.ask(f"/lobby/setup?game={(server.folder / 'race.game').as_uri()}").text
    table = server.open_table("race.game", "random", "me", name="Zoe", options={"goal": 4})
    host = server.host(table).until(lambda state: "choice" in state["screen"])
    assert server.origin + table in host.state["invitation"] and "data:image/svg+xml" in host.state["invitation"]
    host.play(2)
    assert host.story[-1].startswith("Zoe: step 3") and "The match is over" in host.says("banners")
    refused = server.ask("/tables", {"game": "fruit_spy", "options": {"nothing": 1}})
    assert refused.status == 400 and "no option `nothing`" in refused.text


def test_each_player_has_their_own_language(server):
    table = server.open_table("fruit_spy", "guest", "guest", "guest")
    ana, bo = server.join(table, "Ana", lang="es"), server.join(table, "Bo", lang="fr-CA")
    assert ana.catch_up().state["screen"]["status"] == "Te toca" and "vous" in bo.says("people")
    assert bo.play(0) == "Ce n'est pas à vous de jouer."
    ana.play(0)
    assert len({ana.story[-1], bo.story[-1], server.host(table).story[-1]}) == 3
    assert '<html lang="fr"' in server.ask(table, Accept_Language="de, fr;q=0.8").text


def test_an_undo_that_takes_nothing_from_anyone_is_done_at_once(server):
    ana, bo = server.seat_guests("race.game")
    assert undo(ana) == "There is no move to take back."
    ana.play(0)
    assert not undo(ana) and bo.story == [] and bo.says("banners") == "Ana takes back a move."


def test_an_undo_past_something_new_needs_every_others_consent_and_is_recorded(server, tmp_path):
    ana, bo, cleo = server.seat_guests("fruit_spy", 3)
    before = ana.story
    ana.play(0)
    bo.play(0)
    after = ana.story
    undo(ana)
    assert "Waiting for: Bo, Cleo" in ana.says("banners") and "Do you agree?" in bo.says("banners")
    for guest in (ana, bo, server.join(ana.table, "Eve")):
        guest.do("answer", agrees=True)
    cleo.do("answer", agrees=False)
    assert ana.story == after and ana.says("banners") == "Cleo does not agree to take the move back."
    undo(ana)
    for guest in (bo, cleo):
        assert ana.story == after
        guest.do("answer", agrees=True)
    assert ana.story == before and ana.is_to_move
    ana.do("remark", move=0, text="So that it is kept.")
    server.ask(ana.table, method="DELETE")
    assert [one.seat for one in undos_of(download(server, tmp_path))] == [0]


@pytest.mark.parametrize("asker", [0, 1])
def test_an_answer_that_nobody_has_seen_is_taken_back_at_once_and_the_others_stand(server, asker):
    *answered, cleo = server.seat_guests("six_nimmt", 3)
    for guest in answered:
        guest.play(0)
    assert not undo(answered[asker])
    assert [guest.is_to_move for guest in (*answered, cleo)] == [asker == 0, asker == 1, True]


def test_remarks_are_private_until_the_host_gets_them_in_an_ordinary_saved_match(server, tmp_path, call):
    ana, bo = server.seat_guests("race.game", options={"goal": 5})
    host = server.host(ana.table)
    ana.play(2)
    for _ in range(2):
        ana.do("remark", move=1, text="Three is\nalways best.")
    assert ana.do("remark", move=2, text="Not yet.") and ana.says("remarks") == "✎ 1 Three is always best."
    bo.play(2)
    assert "always" not in str([bo.heard, host.catch_up().heard])
    match = download(server, tmp_path)
    assert match.winners == (1,) and remarks_of(match) == [Remark(1, "Ana", 0, "Three is always best.")]
    assert "✎ Ana: Three is always best." in call("replay", "m.json").out
    assert "always" not in call("replay", "m.json", "--seat", 2).out


def test_one_who_takes_a_leavers_name_does_not_get_their_remarks(server):
    ana, _ = server.seat_guests("kuhn_poker")
    ana.do("remark", move=0, text="I hold the king.")
    server.host(ana.table).do("reseat", seat=0, kind="human")
    assert server.join(ana.table, "Ana", to_play=False).says("remarks") == ""


def test_playing_again_keeps_the_seats_and_the_finished_match_until_it_is_deleted(server):
    ana, bo = server.seat_guests("race.game", options={"goal": 1})
    ana.play(0)
    address, *earlier = server.finished_matches()
    server.ask(address.rpartition("/")[0], method="DELETE")  # the table still shows it
    assert not bo.do("again", era=1) and ana.story == [] and ana.is_to_move
    assert server.finished_matches() == [address, *earlier]
    server.ask(address.rpartition("/")[0], method="DELETE")
    assert server.finished_matches() == earlier


def test_a_closed_table_is_gone_for_its_pages(server):
    ana, _ = server.seat_guests("race.game")
    server.ask(ana.table, method="DELETE")
    with pytest.raises(ConnectionClosed):
        ana.until("farewell")
    assert ana.connect().hear() == {"farewell": "There is no such table."}


@pytest.mark.slow
def test_a_bot_pauses_so_that_people_can_follow(serve, write):
    write(RACE, "race.game")
    server = serve("race.game", BOT_PAUSE=0.2)
    table, start = server.open_table("race.game", "random", "random"), time.monotonic()
    server.host(table).until(lambda state: len(state["story"]) == 3)
    assert time.monotonic() - start >= 0.6


@pytest.mark.slow
def test_the_strong_bot_the_hint_the_rules_and_the_replay_come_from_the_workers(server):
    rng, host = random.Random(1), server.host(server.open_table("tic_tac_toe"), lang="es")
    host.send("hint", turn=host.state["turn"])
    host.send("rules")
    host.until(lambda state: {"hint", "rules"} <= state.keys())
    assert "Probabilidad de ganar" in host.state["hint"]["html"] and "<article" in host.state["rules"]
    host.do("remark", move=0, text="<b>Easy.")
    while "terminado" not in host.says("banners"):
        host.play(rng.choice(host.state["screen"]["choice"]["actions"][0]["moves"])[0])
        host.until(lambda state: "choice" in state["screen"] or "terminado" in state["banners"])
    page = server.ask(f"{server.finished_matches()[0]}.html")
    assert page.status == 200 and page.headers["Content-Security-Policy"].startswith("sandbox")
    assert "<b>Easy" not in page.text
