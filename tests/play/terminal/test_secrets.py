"""Two matches that differ only in what a seat has not seen give that seat the same bytes."""

from pathlib import Path

import pytest

import gamespec
from gamespec_compiler.analysis.visibility import has_private_knowledge
from tests.play.matches import after, at_random, screen_of
from tests.specs import EVERY_GAME, load

PRYING = ["help", "rules", "log", "place 3 pond", "place 9 pond", "steal", "cut 0", "save", "undo", "yes", "log"]
TWINS = {
    "fruit_spy": [
        (3, ["place 3 orchard", "place 7 pond", "place tool garden"]),
        (3, ["place 3 orchard", "place tool pond", "place 1 garden"]),
    ],
    "fruit_ninja": [(1, []), (2, [])],
}


def everything_shown(cli, name, seed, moves, seat, typed):
    Path("m.json").unlink(missing_ok=True)
    after(name, *moves, seed=seed).save("m.json")
    replays = [cli(f"replay m.json {seat} {flag}") for flag in ("", "--json")]
    return [*replays, cli("play --resume m.json", *typed)]


@pytest.mark.parametrize("name", TWINS)
def test_play_and_replay_show_the_same_bytes(cli, name):
    first, second = (everything_shown(cli, name, *twin, "--seat 1", PRYING) for twin in TWINS[name])
    assert first == second
    assert all(done.status == 0 and len(done.out) > 100 for done in first)


def test_the_referee_does_see_the_difference(cli):
    first, second = (everything_shown(cli, "fruit_spy", *twin, "", []) for twin in TWINS["fruit_spy"])
    assert first[0] != second[0] and first[1] != second[1]


@pytest.mark.slow
@pytest.mark.parametrize("name", TWINS)
def test_hints_are_the_same_too(cli, name):
    first, second = (everything_shown(cli, name, *twin, "--seat 1", ["hint"]) for twin in TWINS[name])
    assert first == second
    assert "Chance to win" in first[-1].out


@EVERY_GAME
def test_the_screen_is_the_same_with_the_unknown_dealt_anew(name):
    compared = 0
    for match in at_random(load(name), seed=4, most=8):
        seat = match.to_move or 0
        try:
            twin = match.imagine(seat, seed=1)
        except gamespec.RuleError:
            continue
        assert screen_of(twin, seat) == screen_of(match, seat)
        compared += 1
    assert compared > 1


def test_the_keyboard_is_handed_over_only_where_a_player_can_know_more_than_another(load_text):
    spec = """
        game "Peek"
        players 2
        piece Card:
          rank: Number
        zone deck of Card: hidden
          Card(rank=1)
        state play:
          show top(deck) {}
          end: draw
    """
    assert has_private_knowledge(load_text(spec.format("to P1")).graph)
    assert not has_private_knowledge(load_text(spec.format("")).graph)
    assert has_private_knowledge(load("fruit_spy").graph)
    assert not has_private_knowledge(load("fruit_ninja").graph)
