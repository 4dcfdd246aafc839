"""Write down a tabletop game, then play, check, draw and simulate it.

The names below are the public interface. Each is imported on first use, so that commands start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gamespec.errors import Error, FileError, IllegalMove, RuleError, SpecError, UsageError

if TYPE_CHECKING:
    from gamespec.adapters import to_openspiel, to_pettingzoo
    from gamespec.bots import Bot, bot
    from gamespec.diagrams.network import to_networkx
    from gamespec.game import Game, load
    from gamespec.lab.api import compare, simulate, sweep, weigh
    from gamespec.match import Match
    from gamespec.saves import resume
    from gamespec.seats.moves import Move

__version__ = "1.1.0"

__all__ = [
    "Bot",
    "Error",
    "FileError",
    "Game",
    "IllegalMove",
    "Match",
    "Move",
    "RuleError",
    "SpecError",
    "UsageError",
    "bot",
    "compare",
    "load",
    "resume",
    "simulate",
    "sweep",
    "to_networkx",
    "to_openspiel",
    "to_pettingzoo",
    "weigh",
]

_HOMES = {
    "Bot": "bots",
    "Game": "game",
    "Match": "match",
    "Move": "seats.moves",
    "bot": "bots",
    "load": "game",
    "resume": "saves",
    "to_openspiel": "adapters",
    "to_pettingzoo": "adapters",
    "to_networkx": "diagrams.network",
    "simulate": "lab.api",
    "compare": "lab.api",
    "sweep": "lab.api",
    "weigh": "lab.api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gamespec' has no attribute {name!r}")
    return getattr(import_module(f"gamespec.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
