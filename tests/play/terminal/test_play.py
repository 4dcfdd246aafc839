import re
import sys
from subprocess import PIPE, Popen

import pytest

import gamespec
from gamespec.bots import NoNativeCode
from tests.play.matches import after, moves_in, rows
from tests.specs import EVERY_GAME

NINJA = "play fruit_ninja --seed 1 --seats human,random"
NOUGHTS = "play tic_tac_toe --seats human,human --save m.json"
FAULTY = """
    game "Faulty"
    players 2
    piece Card:
      rank: Number
    zone deck of Card: hidden
      Card(rank=1)
    zone pile of Card: hidden
    state play:
      P1 chooses:
        draw:
          put top(deck) on pile
          -> play
"""


def test_with_no_flags_one_human_plays_against_search(cli):
    done = cli("play fruit_spy --save m.json")
    assert (done.status, gamespec.resume("m.json").notes["seats"]) == (0, ["human", "search", "search"])
    assert "You are P1. P2 and P3 are bots." in done.out


def test_a_piped_match_is_played_to_its_end_by_names(cli):
    done = cli(f"{NOUGHTS} --names Ana,Zoé", "a1", "a1", "", "# a comment", "b1", "a2", "b2", "a3")
    assert "`mark a1` is not allowed now" in done.out
    assert "Zoé: mark b1" in done.out
    assert done.out.rstrip().endswith("Ana wins!")
    assert done.err.split() == ["To", "see", "the", "match", "again:", "gamespec", "replay", "m.json"]


@EVERY_GAME
def test_bots_play_every_game_to_its_end(cli, name):
    done = cli(f"play {name} --seats random --seed 1 --save m.json")
    assert (done.status, gamespec.resume("m.json").over) == (0, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_of_moves_can_be_in_any_usual_encoding(cli, encoding):
    cli("play fruit_spy --lang fr --seats human --save m.json", "poser 3 étang\r\nposer\t4 verger".encode(encoding))
    assert moves_in("m.json") == ["place 3 pond", "place 4 orchard"]


def test_an_endless_line_is_refused_and_the_match_is_kept(cli):
    done = cli(NOUGHTS, "a1", "x" * 20_000)
    assert (done.status, moves_in("m.json")) == (1, ["mark a1"])


def test_help_rules_and_log_speak_the_games_language(cli):
    out = " ".join(cli(f"{NINJA} --lang es", "ayuda", "reglas", "cortar 5", "historial", "salir").out.split())
    assert "cortar CARTAS Quédate con ese número de cartas" in out
    assert "La persona más joven ocupa el asiento 1" in out
    assert "Bombas de este color. green_bombs=4, yellow_bombs=7, red_bombs=9 (supuesto)" in out
    assert out.count("grita: ¡he-ya!") == 2


def test_a_hint_names_moves_in_the_players_words(cli, monkeypatch):
    monkeypatch.setattr("gamespec.play.host.prospects", lambda match, namer: [(namer.moves(match.position)[1], 0.617)])
    assert "Probabilidad de ganar: cortar 2 62%" in cli(f"{NINJA} --lang es", "pista").out


def test_without_native_code_the_bots_say_so_and_play_at_random(cli, monkeypatch):
    def fail(*_, **__):
        raise NoNativeCode("No machine code here.")

    monkeypatch.setattr("gamespec.bots.SearchBot.choose", fail)
    monkeypatch.setattr("gamespec.play.host.prospects", fail)
    out = cli("play tic_tac_toe --save m.json", "b2", "hint").out
    assert "No machine code here. The bots play at random." in out
    assert (out.count("No machine code here."), len(moves_in("m.json"))) == (2, 2)


@pytest.mark.slow
def test_a_hint_in_poker_is_in_chips(cli):
    assert re.search(r"Expected payoff: \w+ -?\d\.\d, \w+ -?\d\.\d\n", cli("play kuhn_poker --seed 1", "hint").out)


@pytest.mark.slow
def test_search_is_the_opponent_and_gives_hints(cli):
    after("tic_tac_toe", "mark a1", "mark b1", "mark a2", "mark b2").save("m.json")
    assert "Chance to win: mark a3 100%" in cli("play --resume m.json", "hint", "c3").out
    assert moves_in("m.json")[-1] == "mark b3"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play", "Name a game"),
        ("play fruit_ninja --seats human,serch", "Did you mean `search`?"),
        ("play fruit_ninja --seats human,search:0", "needs a number"),
        ("play fruit_ninja --seats human,human --players 3", "names 2 seats"),
        ("play fruit_spy --seats human,human", "is for 3 to 5 players"),
        ("play fruit_ninja --names A,B,C", "a name for each human"),
        ("play fruit_ninja --seats human --names Ana,ANA", "differs from the others"),
        ("play fruit_ninja --names P2", "differs from the others"),
        ("play fruit_ninja --lang fr", "has no language `fr`"),
        ("play fruit_ninja --resume m.json", "takes no `GAME`"),
        ("play --resume m.json --seed 0", "takes no `--seed`"),
        ("replay m.json -o m.json", "ends in .html"),
        ("list --lang es", "needs a game"),
    ],
)
def test_a_wrong_call_exits_with_2(cli, line, message):
    done = cli(line)
    assert (done.status, done.out) == (2, "")
    assert message in done.err


def test_a_failing_rule_is_shown_without_secrets_and_replay_shows_the_rest(cli, write):
    write(FAULTY)
    done = cli("play spec.game --seats human --seed 987654 --save m.json", "draw", "draw")
    assert done.status == 1
    assert "spec.game:11:" in done.err and "gamespec replay m.json" in done.err
    assert "987654" not in done.out + done.err
    again = cli("replay m.json")
    assert (again.status, "P1: draw" in again.out) == (1, True)
    assert "spec.game:11:" in again.err and "with seed 987654, after draw, draw" in again.err
    assert "987654" not in cli("replay m.json --seat 2").err


@pytest.mark.parametrize(
    "notes",
    [
        {"seats": "human", "names": 3, "undos": {"a": 1}, "next_move": 5},
        {"seats": ["human", "rm"], "names": ["\x1b[2J", "B"], "undos": [1, {"seat": 9, "length": 0, "peek": True}]},
        {"seats": [[], {}], "names": ["A" * 999, ""], "next_move": "fly"},
        {"seats": ["human"], "names": ["A", "a"]},
    ],
)
def test_damaged_notes_are_ignored(cli, notes):
    match = after("tic_tac_toe")
    match.notes = notes
    match.save("m.json")
    for done in (cli("replay m.json"), cli("play --resume m.json")):
        assert (done.status, "▸ P1 X" in done.out, "\x1b" in done.out) == (0, True, False)


def test_names_and_typed_lines_stay_text(cli):
    done = cli(f"{NOUGHTS} --names [red]A[/],{{seat}}<b>", "\x1b[2J\x9b", "a1")
    assert "[red]A[/]: mark a1" in done.out and "{seat}<b>> " in done.out
    assert not set(done.out) & set("\x1b\x9b")


def test_an_ascii_terminal_gets_stand_ins(run):
    done = run("play", "fruit_ninja", "--lang", "es", input="cortar 5\n", env={"PYTHONIOENCODING": "ascii"})
    assert "> P1 0 0 ." in rows(done.stdout) and "botin ." in rows(done.stdout)
    assert "?" not in (done.stdout + done.stderr).replace("[?]", "")


def test_a_closed_pipe_loses_nothing(tmp_path):
    command = [sys.executable, "-m", "gamespec", *NOUGHTS.split()]
    with Popen(command, cwd=tmp_path, stdin=PIPE, stdout=PIPE, stderr=PIPE, encoding="utf-8") as child:
        child.stdin.write("a1\n")
        child.stdin.flush()
        next(line for line in child.stdout if line.startswith("P1: mark a1"))
        child.stdout.close()
        _, errors = child.communicate("a2\n")
    assert errors.split() == [
        "The",
        "match",
        "is",
        "saved.",
        "To",
        "go",
        "on:",
        "gamespec",
        "play",
        "--resume",
        "m.json",
    ]
    assert moves_in(tmp_path / "m.json") == ["mark a1"]
