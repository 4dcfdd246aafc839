"""Most of a table stays as it was from one move to the next, and need not be worked out again."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

_Made = TypeVar("_Made")


class Memo:
    """It keeps only the latest thing under each key, so it does not grow as a match goes on."""

    def __init__(self) -> None:
        self._latest: dict[Hashable, tuple[tuple[object, ...], Any]] = {}

    def made(self, key: Hashable, make: Callable[..., _Made], *arguments: object) -> _Made:
        """`make(*arguments)`, unless they are equal to those of the last time. Neither side may be changed later."""
        latest = self._latest.get(key)
        if latest is None or latest[0] != arguments:
            latest = self._latest[key] = arguments, make(*arguments)
        made: _Made = latest[1]
        return made
