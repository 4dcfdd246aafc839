"""The arguments and flags that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gamespec.errors import UsageError

if TYPE_CHECKING:
    from gamespec.game import Game


class Engine(StrEnum):
    AUTO = "auto"
    INTERPRETER = "interpreter"
    NATIVE = "native"


def complete_game(incomplete: str) -> list[str]:
    from gamespec.files.library import bundled_games

    typed_folder = incomplete[: incomplete.rfind("/") + 1]
    entries = sorted(Path(typed_folder).glob("[!.]*"))
    paths = [
        typed_folder + path.name + "/" * path.is_dir() for path in entries if path.is_dir() or path.suffix == ".game"
    ]
    return [name for name in (*bundled_games(), *paths) if name.startswith(incomplete)]


GAME_HELP = "A bundled game, or the path of a .game file."
GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP, autocompletion=complete_game)]
GameArguments = Annotated[list[str], typer.Argument(metavar="GAME...", help=GAME_HELP, autocompletion=complete_game)]
PlayersOption = Annotated[int | None, typer.Option("--players", metavar="N", help="How many play.")]
SetOption = Annotated[
    list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Change an option. Can be repeated.")
]
SeedOption = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same luck.")]
LangOption = Annotated[str | None, typer.Option("--lang", metavar="CODE", help="A language of the game, like es.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
EngineOption = Annotated[Engine, typer.Option("--engine", help="What runs the rules.")]
WorkersOption = Annotated[
    int | None, typer.Option("--workers", metavar="N", min=1, help="Cores to use. The default is all.")
]


def read_settings(settings: list[str] | None) -> dict[str, str]:
    parts = [setting.partition("=") for setting in settings or ()]
    for name, sign, _ in parts:
        if not sign:
            raise UsageError(f"`--set {name}` gives no value. Write `--set {name}=VALUE`.")
    return {name.strip(): value for name, _, value in parts}


def load_game(game: str, players: int | None, settings: list[str] | None, lang: str | None = None) -> "Game":
    from gamespec.game import load

    return load(game, players, read_settings(settings), lang)
