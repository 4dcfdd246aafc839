from typing import Annotated, Any

import typer

import gamespec
from gamespec.cli.lab_options import lab_command
from gamespec.cli.options import GameArgument
from gamespec.errors import UsageError

VaryOption = Annotated[
    list[str],
    typer.Option(
        "--vary",
        metavar="OPTION=VALUES",
        help="An option or `players`, with values like 15..35, 10..50:5 or 2,4,8. Can be repeated.",
    ),
]
TargetOption = Annotated[
    list[str] | None,
    typer.Option("--target", metavar="GOAL", help="Like fair, choices=60 or 'ties<=5%'. Can be repeated."),
]


@lab_command
def command(game: GameArgument, vary: VaryOption, target: TargetOption = None, **how: Any) -> object:
    """Try many values of options, and name the best for a target.

    An interrupted sweep goes on where it stopped when you run it again.

    \b
    Example:
      gamespec sweep fruit_ninja --vary fruit_to_win=15..35 --target choices=60
      gamespec sweep fruit_spy --vary players --vary daly_value=0..20:5
    """
    return gamespec.sweep(game, _read_axes(vary), target=target or (), **how)


def _read_axes(vary: list[str]) -> dict[str, str | None]:
    axes: dict[str, str | None] = {}
    for name, sign, values in (text.partition("=") for text in vary):
        if name.strip() in axes:
            raise UsageError(f"`{name.strip()}` is varied twice. Give all its values at once, like `1..5,10`.")
        axes[name.strip()] = values if sign else None
    return axes
