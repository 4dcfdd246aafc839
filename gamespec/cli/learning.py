"""Getting bots ready, for the commands that do not run through the lab."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gamespec.game import Game


def prepare_bots(game: "Game", names: Sequence[str]) -> None:
    """Lets them learn, with a progress bar. Raises `NoNativeCode`."""
    from gamespec.bots import thinks_natively

    if any(map(thinks_natively, names)):
        from gamespec.lab.running.learning import learn_games
        from gamespec.lab.running.progress import ProgressDisplay

        learn_games([game], ProgressDisplay(is_shown=True, lang=game.lang))
