from typing import Annotated, Any

import typer

import gamespec
from gamespec.cli.lab_options import SeatsOption, lab_command
from gamespec.cli.options import GameArgument


@lab_command
def command(
    game: GameArgument,
    seats: SeatsOption = "quick",
    skill: Annotated[bool, typer.Option("--skill", hidden=True)] = False,
    **how: Any,
) -> object:
    """Find what each card and move is worth.

    It names those that are too strong, too weak or never used.

    \b
    Example:
      gamespec weigh love_letter
      gamespec weigh dominion --games 2000 -o report.html
    """
    return gamespec.weigh(game, seats=seats, skill=skill, **how)
