"""Ctrl-C, which a terminal sends to the command and all that it has started, and kills, which reach it alone."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pexpect
import psutil
import pytest

import gamespec
from tests.lab.specs import RACE

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("study", "key", "engine", "workers"),
    [
        ("simulate", "figures", "native", 2),
        ("simulate", "figures", "native", 1),
        ("simulate", "figures", "interpreter", 2),
        ("weigh", "choices", "native", 2),
    ],
)
def test_ctrl_c_prints_exactly_the_games_so_far(write, tmp_path, study, key, engine, workers):
    game, saved = write(RACE), tmp_path / "out.json"
    flags = f"--players 2 --seats random --games 100000000000 --engine {engine} --workers {workers}".split()
    command = ["-m", "gamespec", study, str(game), *flags, "-o", str(saved)]
    terminal = pexpect.spawn(sys.executable, command, encoding="utf-8", timeout=120, env=os.environ | {"TERM": "xterm"})
    terminal.expect(r"[1-9][0-9]*,[0-9]{3} of 100,000,000,000")  # the progress bar
    children = psutil.Process(terminal.pid).children()
    terminal.sendintr()
    shown = terminal.read()
    terminal.close()
    assert terminal.exitstatus == 130
    assert "PARTIAL: stopped after" in shown
    assert "Traceback" not in shown
    assert "Warning" not in shown
    deadline = time.monotonic() + 10
    while any(map(is_alive, children)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    data = json.loads(saved.read_text())
    assert data["partial"]
    assert data[key] == getattr(gamespec, study)(game, players=2, seats="random", games=data["games"]).to_dict()[key]


def test_ctrl_c_leaves_a_row_for_each_game_so_far(write, tmp_path):
    flags = ["--games", "100000000000", "--each-game", str(tmp_path / "games.csv"), "-o", str(tmp_path / "out.json")]
    command = ["-m", "gamespec", "simulate", str(write(RACE)), *flags]
    terminal = pexpect.spawn(sys.executable, command, encoding="utf-8", timeout=120, env=os.environ | {"TERM": "xterm"})
    terminal.expect(r"[1-9][0-9]*,[0-9]{3} of 100,000,000,000")
    terminal.sendintr()
    terminal.read()
    terminal.close()
    games = json.loads((tmp_path / "out.json").read_text())["games"]
    numbers = [line.partition(",")[0] for line in (tmp_path / "games.csv").read_text().splitlines()[1:]]
    assert numbers == [*map(str, range(games))]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_workers_go_when_the_command_is_killed_and_let_go_of_its_output(write, how):
    flags = ["--players", "2", "--games", "100000000000", "--engine", "interpreter", "--workers", "2"]
    command = [sys.executable, "-m", "gamespec", "simulate", write(RACE), *flags]
    output = kill_when_busy(command, how, busy_children=2)
    assert output == b""


def test_a_long_compile_goes_when_the_command_is_killed():
    program = """if True:
        from gamespec.native import building, llvm
        sums = "".join(f"%v{at + 1} = call i64 @g(i64 %v{at})\\n" for at in range(600_000))
        ir = f"declare i64 @g(i64) define i64 @f(i64 %v0) {{ {sums} ret i64 0 }}"
        building._translate_apart(llvm.__file__, ir)
    """
    kill_when_busy([sys.executable, "-c", program], signal.SIGKILL, busy_children=1)


def kill_when_busy(command, how, busy_children):
    """Gives its output, once that is closed and all that it started is gone."""
    children = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as parent:
        try:
            while sum(child.cpu_times().user > 1.5 for child in children) < busy_children:
                assert parent.poll() is None
                time.sleep(0.1)
                children = psutil.Process(parent.pid).children(recursive=True)
            parent.send_signal(how)
            deadline = time.monotonic() + 5
            while any(map(is_alive, children)):  # the parent is not yet reaped, as under a script that is reading
                assert time.monotonic() < deadline
                time.sleep(0.05)
            return parent.stdout.read()
        finally:
            for process in (parent, *children):
                with suppress(psutil.NoSuchProcess):
                    process.kill()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
