"""Running the commands that the manual shows. They run in this process, since starting one is most of their time."""

import io
import re
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest
import typer.main

from gamespec.cli import main
from gamespec.cli.app import build_app

COMMANDS = typer.main.get_command(build_app([])).commands
TYPED = re.compile(r"^\w+> (.+)", re.MULTILINE)


def sessions_in(text):
    """Each `$ command`, and the lines under it."""
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE)


def run(command, typed):
    """Its exit status, and both its streams as a terminal would mix them."""
    program, *arguments = shlex.split(command, comments=True)
    if program == "cat":
        return 0, Path(*arguments).read_text(encoding="utf-8")
    assert program == "gamespec", command
    screen, keyboard = io.StringIO(), io.TextIOWrapper(io.BytesIO("".join(f"{line}\n" for line in typed).encode()))
    with (
        patch.multiple(sys, argv=[program, *arguments], stdin=keyboard),
        redirect_stdout(screen),
        redirect_stderr(screen),
        pytest.raises(SystemExit) as stop,
    ):
        main()
    return stop.value.code, screen.getvalue()


def check_console(text):
    for command, expected in sessions_in(text):
        status, screen = run(command, TYPED.findall(expected))
        assert not status or expected.strip(), f"{command} failed:\n{screen}"
        printed = iter(screen.split("\n"))
        for line in filter(lambda line: line.strip() not in ("", "..."), expected.split("\n")):
            pattern = ".*".join(map(re.escape, line.strip().split("...")))
            assert any(re.fullmatch(pattern, other.strip()) for other in printed), f"{line!r} not in:\n{screen}"


def check_spelling(text):
    """For commands that wait for a person or take long: their names, flags and values must be understood."""
    for line in re.findall(r"^(?:\$ |uv run )?gamespec (\w.*)", text, re.MULTILINE):
        name, *arguments = shlex.split(line, comments=True)
        COMMANDS[name].make_context(name, arguments)
