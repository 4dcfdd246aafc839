from typing import Any

import gamespec
from gamespec.cli.lab_options import lab_command
from gamespec.cli.options import GameArguments


@lab_command
def command(variants: GameArguments, **how: Any) -> object:
    """Play variants on the same seeds, and show what changed.

    \b
    Example:
      gamespec compare fruit_ninja fruit_ninja_sudden_death -o report.html
    """
    return gamespec.compare(*variants, **how)
