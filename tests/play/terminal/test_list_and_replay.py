import json
from pathlib import Path

from gamespec.files.library import bundled_games
from tests.play.matches import after, rows


def test_list_shows_every_bundled_game(cli):
    listed = rows(cli("list").out)
    assert [row.split()[0] for row in listed] == bundled_games()
    assert "fruit_ninja 2 to 4 players Fruit Ninja (en, es)" in listed


def test_list_marks_the_options_that_are_assumed(cli):
    listed = rows(cli("list fruit_ninja").out)
    assert {"fruit_to_win=25", "green_bombs=4 assumed", "Bombs in this colour."} <= set(listed)
    described = json.loads(cli("list fruit_ninja --json --lang es").out)
    assert (described["players"], described["languages"]) == ([2, 3, 4], ["en", "es"])
    assert {"name": "red_bombs", "value": 9, "assumed": True, "doc": "Bombas de este color."} in described["options"]


def test_replay_shows_what_the_referee_or_one_seat_saw(cli):
    after("fruit_spy", "place 3 orchard", "place tool pond").save("m.json")
    assert {"P1: place 3 orchard", "P2: place tool pond"} <= set(rows(cli("replay m.json").out))
    seen = rows(cli("replay m.json --seat 2 --lang fr").out)
    assert {"P1: poser ? verger", "P2: poser outil étang"} <= set(seen)
    assert seen[-1] == "La partie s'arrête ici. C'est à P3 de jouer."
    assert [cli(f"replay m.json --seat {seat}").status for seat in (0, 3, 4)] == [2, 0, 2]


def test_replay_writes_a_page(cli):
    after("tic_tac_toe", "mark b2").save("m.json")
    assert cli("replay m.json --seat 1 -o m.html").status == 0
    assert "mark b2" in Path("m.html").read_text(encoding="utf-8")


def test_a_missing_match_is_a_fault(cli):
    assert [cli(line).status for line in ("replay last", "replay m.json", "play --resume m.json")] == [1, 1, 1]
