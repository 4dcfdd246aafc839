"""Gathering the commands."""

import pkgutil
from importlib import import_module
from typing import Annotated

import typer

from gamespec import __version__
from gamespec.cli import commands


def build_app(arguments: list[str]) -> typer.Typer:
    """With only the command that the arguments name, if they name one, since importing all takes time."""
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_gamespec)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [name for name in names if [name] == arguments[:1]] or names:
        app.command(name)(import_module(f"{commands.__name__}.{name}").command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"gamespec {__version__}")
        raise typer.Exit


def _gamespec(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Write down a tabletop game, then play, check, draw and simulate it.

    \b
    Example:
      gamespec play fruit_ninja
    """
