"""The designer's view, while the spec is edited."""

import re

import pytest

import gamespec
from gamespec.play.luck import replayed_under, start_unseeded
from tests.play.web.servers import words
from tests.play.web.specs import RACE


def open_view(server, table):
    host = server.host(table)
    host.send("design", isOpen=True)
    return host.until("edit", "in any editor")


@pytest.mark.slow
def test_mistakes_show_and_an_edit_that_loses_nothing_is_taken_at_once(serve, write):
    write(RACE, "base.game")
    write('game "Variant" extends "base.game"\n', "race.game")
    server = serve("race.game")
    host = open_view(server, server.open_table("race.game", "me", "guest"))
    host.play(2)
    write(RACE.replace("-> run", "-> ran"), "base.game")
    assert "base.game:13" in words(host.until("edit", "has mistakes").state["edit"]) and len(host.story) == 1
    write(RACE.replace("200", "3"), "base.game")
    host.until("edit", "now plays by race.game")
    assert "The match is over" in host.says("banners") and len(server.finished_matches()) == 1


@pytest.mark.slow
def test_a_match_with_guests_keeps_its_rules_until_the_host_agrees_and_is_then_replayed(serve, write):
    write(RACE, "race.game")
    server = serve("race.game")
    ana, bo = server.seat_guests("race.game")
    host = open_view(server, ana.table)
    for guest, step in ((ana, 0), (bo, 2), (ana, 1)):
        guest.play(step)
    write(RACE.replace("1 to 3", "1 to 2"), "race.game")
    host.until("edit", "The new rules allow 1 of the 3 moves")
    number, old_turn = int(re.search(r'"edit":\s*(\d+)', host.state["edit"])[1]), bo.state["turn"]
    assert not bo.play(2) and len(ana.story) == 4 and "race.game" not in str(ana.heard)
    assert host.do("agree", edit=number - 1) == "The spec has changed again."
    host.do("agree", edit=number)
    assert ana.story == ["Ana: step 1"] and "The host has changed the rules" in ana.says("banners")
    assert bo.play(2) and bo.play(0, turn=old_turn) and not bo.play(1)
    assert not server.finished_matches()  # the earlier one has the same cards
    server.kill()
    write("Not a spec any more.", "race.game")
    server.games = ("kuhn_poker",)
    server.start()
    assert ana.connect().story == ["Ana: step 1", "Bo: step 2"] and ana.play(2) and not ana.play(1)


def test_a_replay_under_new_rules_keeps_the_luck(load_text):
    match = start_unseeded(gamespec.load("pig"))
    for _ in range(20):
        match.play("roll")
    again = replayed_under(load_text('game "Renamed" extends pig\n'), match)
    assert again.game.title == "Renamed" and again.log() == match.log()


@pytest.mark.slow
def test_the_diagram_lights_the_present_state_and_the_figures_show_what_an_edit_did(serve, write):
    write('game "Mine" extends fruit_ninja\n', "mine.game")
    server = serve("mine.game")
    host = open_view(server, server.open_table("mine.game", "me", "guest"))
    first = host.until(lambda state: state.get("lit")).state["lit"]
    host.play(0)
    assert first != host.state["lit"]
    assert all(f'data-key="{key}"' in host.state["diagram"] for key in (first, host.state["lit"]))
    write('game "Mine" extends fruit_ninja\noption fruit_to_win = 5\n', "mine.game")
    figures = host.until("figures", "games each").state["figures"]
    clear = [words(row.replace("<td>", " ")) for row in re.findall(r'<tr class="strong">(.*)</tr>', figures)]
    assert any(re.fullmatch(r"choices [\d.]+ [\d.]+ -[\d.]+ ±[\d.]+", row) for row in clear), clear
