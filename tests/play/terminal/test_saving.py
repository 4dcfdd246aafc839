import errno
import json
import os
from pathlib import Path

import pytest

import gamespec
from gamespec.play.autosave import Autosave
from tests.play.matches import after, moves_in

NOUGHTS = "play tic_tac_toe --seats human,human"


@pytest.fixture
def fill_the_disk(monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda: monkeypatch.setattr(os, "fsync", fail)


def test_the_end_of_input_saves_and_the_advice_works(cli):
    done = cli(f"{NOUGHTS} --names Ana,Bo", "a1")
    advice = done.err.splitlines()[-1].split(maxsplit=1)
    assert (done.status, advice[0]) == (0, "gamespec")
    assert "Bo> b1" in cli(advice[1], "b1").out
    assert "Bo: mark b1" in cli("replay last").out


def test_a_resumed_match_goes_on_as_it_would_have(cli):
    game, moves = "play fruit_spy --seed 4 --seats human,random,random", ["1 orchard", "2 pond", "3 garden"]
    cli(f"{game} --save whole.json", *moves)
    cli(f"{game} --save parts.json", moves[0], "quit")
    cli("play --resume parts.json", *moves[1:])
    assert len(moves_in("whole.json")) == 9
    assert Path("parts.json").read_bytes() == Path("whole.json").read_bytes()


def test_two_matches_without_a_name_get_a_file_each(cli):
    cli(NOUGHTS, "a1")
    cli(NOUGHTS, "b1")
    assert sorted(map(moves_in, Path("matches").iterdir())) == [["mark a1"], ["mark b1"]]


def test_another_match_is_never_overwritten_unasked(cli):
    after("tic_tac_toe", "mark c3").save("old.json")
    done = cli(f"{NOUGHTS} --save old.json", "yes", "a1")
    assert (done.status, "already exists" in done.err) == (1, True)
    cli(NOUGHTS, "save old.json", "no", "save old.json", "a1", "save old.json")
    assert (moves_in("old.json"), moves_in(next(Path("matches").iterdir()))) == (["mark c3"], ["mark a1"])
    cli(NOUGHTS, "b1", "save old.json", "yes", "b2")
    assert (moves_in("old.json"), len(list(Path("matches").iterdir()))) == (["mark b1", "mark b2"], 1)


def test_a_file_that_something_else_has_changed_is_left_alone(cli, tmp_path):
    autosave = Autosave(tmp_path / "m.json")
    assert autosave.keep(after("tic_tac_toe", "mark a1")) == ""
    after("tic_tac_toe", "mark c3").save("m.json")
    assert "Something else has changed" in autosave.keep(after("tic_tac_toe", "mark a1", "mark a2"))
    assert (moves_in("m.json"), moves_in(autosave.path)) == (["mark c3"], ["mark a1", "mark a2"])


def test_a_match_that_opens_only_in_part_is_kept_whole(cli):
    after("tic_tac_toe", "mark a1", "mark a2").save("m.json")
    damaged = Path("m.json").read_text().replace('"mark a2"', '"mark a1"')
    Path("m.json").write_text(damaged)
    assert "opens only up to move 2" in cli("play --resume m.json --seats human", "b1").err
    assert Path("m.json").read_text() == damaged
    done = cli("replay m.json")
    assert (done.status, "P1: mark a1" in done.out) == (1, True)


def test_a_full_disk_leaves_the_last_good_file_and_says_so(cli, fill_the_disk):
    cli(f"{NOUGHTS} --save m.json", "a1")
    fill_the_disk()
    done = cli("play --resume m.json", "a2", "a3", "quit")
    assert (done.status, "P1: mark a3" in done.out) == (1, True)
    assert "No space left on device. The match is NOT saved." in done.err
    assert "--resume" not in done.err
    assert (moves_in("m.json"), sorted(os.listdir())) == (["mark a1"], ["m.json", "matches"])  # noqa: PTH208


def test_a_place_that_cannot_be_written_is_refused_at_once(cli):
    done = cli(f"{NOUGHTS} --save nowhere/m.json", "a1")
    assert (done.status, done.out) == (1, "")
    assert "Cannot write nowhere/m.json" in cli(NOUGHTS, "save nowhere/m.json", "a1").out
    assert moves_in(next(Path("matches").iterdir())) == ["mark a1"]


def test_undo_goes_back_past_the_bots_to_the_last_typed_move(cli):
    out = cli("play tic_tac_toe --seats human,random --seed 1 --save m.json", "undo", "b2", "undo").out
    assert "There is no move to take back." in out and "seen something new" not in out
    assert moves_in("m.json") == []
    assert gamespec.resume("m.json").notes["undos"] == [{"seat": 0, "length": 0, "peek": False}]


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("fruit_ninja --seats human", ["cut 50"]),  # a back
        ("pig --seats human", ["roll"]),  # a die
        ("fruit_spy --seats human,random,random", ["3 orchard"]),  # the others' answers
    ],
)
def test_undo_warns_of_a_peek_and_the_save_records_it(cli, game, moves):
    assert "seen something new" in cli(f"play {game} --seed 1 --save m.json", *moves, "undo", "no").out
    assert moves_in("m.json")
    cli("play --resume m.json", "undo", "yes")
    assert moves_in("m.json") == []
    assert json.loads(Path("m.json").read_text())["notes"]["undos"] == [{"seat": 0, "length": 0, "peek": True}]
    assert "(P1 takes back a move, after seeing something new.)" in cli("replay m.json").out


def test_undo_knows_when_a_rule_has_given_a_secret_away(cli, write):
    write("""
        game "Tell"
        players 1
        piece Card:
          rank: Number
        zone deck of Card: hidden
          Card(rank=1 to 2)
        var luck = 0
        state setup:
          shuffle deck
          -> play
        state play:
          P1 chooses:
            wait: -> play
            guess:
              luck = top(deck).rank
              -> play
    """)
    assert "seen something new" not in cli("play spec.game", "wait", "undo").out
    assert "seen something new" in cli("play spec.game", "guess", "undo").out
