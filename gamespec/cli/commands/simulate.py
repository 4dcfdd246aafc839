from pathlib import Path
from typing import Annotated, Any

import typer

import gamespec
from gamespec.cli.lab_options import lab_command
from gamespec.cli.options import GameArgument

EachGameOption = Annotated[
    Path | None, typer.Option("--each-game", metavar="FILE.csv", help="Also write a row for each game.")
]


@lab_command
def command(game: GameArgument, each_game: EachGameOption = None, **how: Any) -> object:
    """Play many games between bots, and report on balance.

    \b
    Example:
      gamespec simulate fruit_ninja --games 100000
      gamespec simulate fruit_spy --seats search:500,random,random --rotate
    """
    return gamespec.simulate(game, each_game=each_game, **how)
