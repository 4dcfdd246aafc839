"""The names that a user's program or script can rest on."""

import inspect

from typer.main import get_command

import gamespec
from gamespec.cli.app import build_app


def public_surface():
    """Like `load`, `load(players)`, `Match.moves(seat)`, `play` and `play --seats`."""
    found = set(gamespec.__all__)
    calls = {name: thing for name in found if inspect.isfunction(thing := getattr(gamespec, name))}
    calls |= {f"Match.{name}": getattr(gamespec.Match, name) for name in ("moves", "play", "view", "log", "imagine")}
    for name, call in calls.items():
        parameters = inspect.signature(call).parameters.values()
        found |= {f"{name}({one.name})" for one in parameters if one.name != "self" and one.kind != one.VAR_POSITIONAL}
    for name, command in get_command(build_app([])).commands.items():
        flags = (flag for option in command.params for flag in option.opts if flag.startswith("-"))
        found |= {name, *(f"{name} {flag}" for flag in flags)}
    return sorted(found)
