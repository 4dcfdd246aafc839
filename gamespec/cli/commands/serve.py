from pathlib import Path
from typing import Annotated

import typer

from gamespec.cli.options import complete_game

_GAMES_HELP = "The games to offer. The default is those in this folder and the bundled ones."
_HOST_HELP = "Where to listen. 0.0.0.0 lets in your whole network."
_DATA_HELP = "Where to keep the tables. The default is in your state folder."
_NEW_KEY_HELP = "Make the addresses that were printed before stop working."


def command(
    games: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME...]", help=_GAMES_HELP, autocompletion=complete_game)
    ] = None,
    host: Annotated[str, typer.Option("--host", metavar="ADDRESS", help=_HOST_HELP)] = "127.0.0.1",
    port: Annotated[int, typer.Option("--port", metavar="N", min=0, max=65535, help="0 takes any free one.")] = 8642,
    data: Annotated[Path | None, typer.Option("--data", metavar="FOLDER", help=_DATA_HELP)] = None,
    new_key: Annotated[bool, typer.Option("--new-key", help=_NEW_KEY_HELP)] = False,
) -> None:
    """Play in the browser, with friends and bots. It prints the address to open.

    \b
    Example:
      gamespec serve
      gamespec serve my_game.game --host 0.0.0.0
    """
    from gamespec.play.web.launch import serve

    serve(games or [], host, port, data, new_key)
