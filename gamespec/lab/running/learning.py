"""Letting `quick` learn its games while the user watches."""

from collections.abc import Sequence

from gamespec.bots.quick.lessons import lesson_for, recalled
from gamespec.game import Game
from gamespec.lab.running.progress import ProgressDisplay


def learn_games(games: Sequence[Game], progress: ProgressDisplay, cores: int = 2) -> None:
    """Raises `NoNativeCode`."""
    for number, game in enumerate(games, 1):
        if recalled(game) is None:
            counter = progress.say("{part} of {whole}", part=number, whole=len(games)) if games[1:] else ""
            activity = progress.say("Learning")
            with progress.share(f"{activity} {counter}".strip()) as show:
                lesson_for(game, show, cores=cores)
