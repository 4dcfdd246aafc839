"""The prompt, driven through a pseudo-terminal of 80 by 24 whose screen is emulated."""

import os
import signal
import sys
import time

import pexpect
import pyte
import pytest

import gamespec
from tests.compiler.tables import birds
from tests.play.matches import at_random, moves_in, rows
from tests.specs import load


class Terminal:
    def __init__(self, line, folder, **environment):
        self.screen, self.raw = pyte.Screen(80, 24), ""
        self._stream = pyte.Stream(self.screen)
        inherited = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS", "LINES")}
        environment = {**inherited, "TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", **environment}
        arguments = ["-m", "gamespec", *line.split(), "--save", "m.json"]
        self.child = pexpect.spawn(
            sys.executable, arguments, cwd=folder, env=environment, dimensions=(24, 80), encoding="utf-8"
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(rows("\n".join(self.screen.display)))

    def wait(self, prompt, showing=""):
        """Until the cursor's line is that prompt."""
        deadline = time.monotonic() + 60
        while self.screen.display[self.screen.cursor.y].rstrip() != prompt or showing not in self.text:
            assert time.monotonic() < deadline and self._read(), self.text

    def type(self, keys, prompt, showing=""):
        self.child.send(keys)
        self._read()
        self.wait(prompt, showing)

    def finish(self):
        while self._read():
            pass
        self.child.close()
        assert "Traceback" not in self.raw
        return self.child.exitstatus

    def _read(self):
        try:
            data = self.child.read_nonblocking(100_000, timeout=60)
        except pexpect.EOF:
            return False
        self.raw += data
        self._stream.feed(data)
        return True


@pytest.fixture
def start(tmp_path):
    opened = []

    def start(line, **environment):
        opened.append(Terminal(line, tmp_path, **environment))
        return opened[-1]

    yield start
    for terminal in opened:
        terminal.child.close(force=True)


def test_completion_refusal_colour_and_ctrl_c(start, tmp_path):
    terminal = start("play fruit_ninja --seed 4 --seats human,random")
    terminal.wait("P1>", "cut 1..102")
    terminal.type("c\t", "P1> cut")
    terminal.type("200\r", "P1>", "KEEP can be `1..102`")
    terminal.type("CUT 50\r", "P1>", "take table|hand")
    assert terminal.text.startswith("── Fruit Ninja") and "table [?]×52 [yellow] ← top" in terminal.text
    assert terminal.screen.buffer[2][terminal.screen.display[2].index("yellow")].fg == "brown"  # pyte's ANSI yellow
    terminal.type("rules\r", "Enter for more>", "The youngest player")
    terminal.type("table\r", "P1>", "cut 1..49 stop")
    terminal.child.sendintr()
    assert terminal.finish() == 0
    assert "gamespec play --resume m.json" in terminal.text
    assert moves_in(tmp_path / "m.json") == ["cut 50", "take table"]


def test_a_shared_keyboard_shows_nobody_anothers_hand(start, tmp_path):
    terminal = start("play fruit_spy --seed 3 --seats human,human,random", NO_COLOR="1")
    terminal.wait("Name for seat 1 [P1]>")
    terminal.type("Ana\r", "Name for seat 2 [P2]>")
    terminal.type("ana\r", "Name for seat 2 [P2]>", "differs from the others")
    terminal.type("Bo\r", "Ana, press Enter>")
    terminal.type("\r", "Ana>", "Ana 1 2 3 4 5 6 7 tool")
    terminal.raw = ""
    terminal.type("place 7 pond\r\r", "Bo, press Enter>")  # with a spare Enter
    assert terminal.text.split() == ["Pass", "the", "keyboard", "to", "Bo.", "Bo,", "press", "Enter>"]
    assert "\x1b[3J" in terminal.raw  # the scrollback is gone too
    terminal.type("log\r", "Bo, press Enter>", "has to wait")
    terminal.type("\r", "Bo>", "Ana: place ? pond")
    assert "Ana [?]×7" in terminal.text
    terminal.type("\x1b[A3", "Bo> 3")  # the up arrow does not recall Ana's move
    assert {cell.fg for line in terminal.screen.buffer.values() for cell in line.values()} == {"default"}
    terminal.child.send("\x15\x04")  # Ctrl-U, Ctrl-D
    assert terminal.finish() == 0
    assert "tool" not in terminal.text
    assert gamespec.resume(tmp_path / "m.json").notes["names"] == ["Ana", "Bo", "P3"]


@pytest.mark.parametrize(
    "ending", ["closed", *(pytest.param(one, marks=pytest.mark.slow) for one in ("SIGKILL", "SIGTERM"))]
)
def test_a_closed_terminal_or_a_kill_loses_nothing(start, tmp_path, ending):
    terminal = start("play fruit_spy --seed 3 --seats human --names A,B,C")
    terminal.wait("A, press Enter>")
    terminal.type("\r", "A>")
    terminal.type("7 pond\r", "B, press Enter>")
    if ending == "closed":
        terminal.child.ptyproc.fileobj.close()
    else:
        terminal.child.kill(getattr(signal, ending))
    deadline = time.monotonic() + 30
    while terminal.child.isalive():
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert moves_in(tmp_path / "m.json") == ["place 7 pond"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["fruit_ninja", "tic_tac_toe"])
def test_a_whole_match_is_typed(start, tmp_path, name):
    *_, match = at_random(load(name), seed=8)
    terminal = start(f"play {name} --seed 8 --seats human --names A,B")
    terminal.wait("A>")
    terminal.child.send("".join(f"{turn.move}\r" for turn in match.turns))
    assert terminal.finish() == 0
    assert f"{'AB'[match.winners[0]]} wins!" in terminal.text
    assert gamespec.resume(tmp_path / "m.json").scores == match.scores


@pytest.mark.slow
def test_enter_plays_the_only_move_and_an_existing_file_is_replaced_only_on_request(start, write, tmp_path):
    write('game "Once"\nplayers 1\nstate play:\n  P1 chooses:\n    finish: end: P1 wins\n')
    write("precious", "m.json")
    terminal = start("play spec.game")
    terminal.wait("yes/no>", "m.json already exists")
    assert (tmp_path / "m.json").read_text() == "precious"
    terminal.type("y\r", "P1>", "Enter plays this move.")
    terminal.child.send("\r")
    assert (terminal.finish(), moves_in(tmp_path / "m.json")) == (0, ["finish"])


@pytest.mark.slow
def test_a_dumb_terminal_gets_plain_lines(start):
    terminal = start("play tic_tac_toe --seats human,random --seed 1", TERM="dumb")
    terminal.wait("P1>")
    terminal.type("b2\r", "P1>", "P2: mark")
    terminal.child.sendline("quit")
    assert (terminal.finish(), "\x1b" in terminal.raw) == (0, False)


def test_a_warning_about_a_card_table_is_on_the_first_screen(start, tmp_path):
    path = birds.write_game(tmp_path, "Bird,Song,Can fly\nWren,1,no\nCrow,2,yes")
    terminal = start(f"play {path} --seats human,random")
    terminal.wait("P1>", "no column for `flies`")
    assert terminal.text.startswith("── Birds") and '`column "Can fly" is flies`' in " ".join(terminal.text.split())
