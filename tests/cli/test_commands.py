"""What every command owes a stranger."""

import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from typer.main import get_command

import gamespec
from gamespec.cli.app import build_app
from gamespec.cli.options import complete_game

C_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
COMMANDS = get_command(build_app([])).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_its_help_has_an_example(name):
    assert f"gamespec {name}" in COMMANDS[name].help.partition("Example:")[2]


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("graph", "Missing argument"),
        ("simulate pig --games", "requires an argument"),
        ("simulate pig --gmaes 2", "No such"),
    ],
)
def test_a_wrong_call_gets_its_usage_and_no_traceback(call, command, complaint):
    """These come from typer and click together, so CI also runs them with the oldest typer that we allow."""
    done = call(*command.split())
    assert done.status == 2 and complaint in done.err


def test_the_shell_completes_commands_and_games(run, write, tmp_path, monkeypatch):
    asked = {"_GAMESPEC_COMPLETE": "complete_bash", "COMP_WORDS": "gamespec play fruit_spy_", "COMP_CWORD": "2"}
    assert run(env=asked).stdout.split() == ["fruit_spy_open", "fruit_spy_three_rounds", "fruit_spy_two_tools"]
    write("", "pile/pit.game")
    monkeypatch.chdir(tmp_path)
    assert (complete_game("pi"), complete_game("./pile/p")) == (["pig", "pile/"], ["./pile/pit.game"])


def test_accents_in_arguments_and_paths_work_in_the_c_locale(run, write):
    write('game "Año" extends pig\nadd option año = 1\n', "dós sier/añ o.game")
    write('game "V" extends "dós sier/añ o.game"\n', "niño.game")
    done = run("simulate", "niño.game", "--set", "año=3", "--games", "2", "--json", env=C_LOCALE)
    assert json.loads(done.stdout)["options"]["año"] == 3
    done = run("list", "dós sier/añ o.game", env=C_LOCALE)
    assert done.stdout.isascii() and done.stdout.startswith("Ano, 2 to 6")


def test_a_file_name_that_is_not_text_is_drawn(run, write, tmp_path):
    path = write('game "V" extends pig\n', os.fsdecode(b"caf\xe9.game"))
    assert run("graph", path, "-o", "flow.html").returncode == 0
    assert "<svg" in (tmp_path / "flow.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "command", ["replay match.json -o match.html", "graph v.game -o v.svg", "simulate pig --games 2 -o match.json"]
)
def test_output_never_replaces_a_spec_or_a_saved_match(command, call, write, tmp_path):
    spec, saved = write('game "V" extends pig\n', "v.game"), tmp_path / "match.json"
    gamespec.load("pig").start(1).save(saved)
    (tmp_path / "match.html").symlink_to(saved)
    (tmp_path / "v.svg").symlink_to(spec)
    before = spec.read_bytes(), saved.read_bytes()
    done = call(*command.split())
    assert done.status == 1 and "was left as it is" in done.err
    assert (spec.read_bytes(), saved.read_bytes()) == before


def test_what_a_bot_prints_stays_out_of_the_results(run, write):
    write('print("loading")\ndef talk(view, moves):\n    print("hi")\n    return moves[0]\n', "bots.py")
    done = run("simulate", "kuhn_poker", "--games", "2", "--seats", "bots.py:talk", "--json")
    assert json.loads(done.stdout)["games"] == 2 and "hi" in done.stderr


def test_ctrl_c_while_starting_is_quiet():
    interrupt = (
        "sys.addaudithook(lambda event, what: (event, *what[:1]) == ('import', 'typer') and signal.raise_signal(2))"
    )
    script = f"import signal, sys; {interrupt}; from gamespec.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "list"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (128 + signal.SIGINT, "")


def test_a_numpy_seat_gives_json_ready_data():
    match = gamespec.load("pig").start(1)
    assert json.dumps(match.imagine(np.int64(1), np.int64(2)).view(np.int64(1))) == json.dumps(match.view(1))


def test_a_whole_save_with_a_slip_in_it_is_not_called_cut_short(write):
    with pytest.raises(gamespec.FileError, match=r"match\.json:1:\d+: This saved match is damaged here"):
        gamespec.resume(write('{"format": 1,}', "match.json"))
