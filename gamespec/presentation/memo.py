"""Not working things out twice. Most of a table stays as it was after a move, and looks the same to most seats."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

_Made = TypeVar("_Made")
_Function = TypeVar("_Function", bound=Callable[..., object])


def once_for_a_game(work_out: _Function) -> _Function:
    """Keeps its results for as long as the first argument, a rule graph or a typed tree, is in use.

    A cache of fixed size would either be too small for a server with many games, or hold on to a designer's every edit.
    """
    results = WeakKeyDictionary[object, dict[tuple[Hashable, ...], object]]()

    @wraps(work_out)
    def remembered(rules: object, *more: Hashable) -> object:
        try:
            return results[rules][more]
        except KeyError:
            pass
        return results.setdefault(rules, {}).setdefault(more, work_out(rules, *more))

    return cast(_Function, remembered)


class Memo:
    """It keeps only the latest few things under each key, so it does not grow as a match goes on.

    Seats can share one. It gives what would have been made anyway, so it tells none of them a secret.
    """

    def __init__(self, most: int = 1) -> None:
        self._most = most
        self._latest = defaultdict[Hashable, list[tuple[object, Any]]](list)
        self._derived: dict[int, Any] = {}  # by the identity of each thing that is kept

    def made(self, key: Hashable, make: Callable[..., _Made], *arguments: object) -> _Made:
        """`make(*arguments)`, unless they are equal to those of a recent call. Neither side may be changed later."""
        made: _Made
        for earlier, made in (latest := self._latest[key]):
            if earlier == arguments:
                return made
        latest.insert(0, (arguments, made := make(*arguments)))
        self._derived[id(made)] = None
        if len(latest) > self._most:
            self._derived.pop(id(latest.pop()[1]), None)
        return made

    def made_of(self, make: Callable[..., _Made], source: object, *more: object) -> _Made:
        """`make(source, *more)`, which lasts as long as this memo keeps the source. Each has only one such use."""
        made: _Made | None = self._derived.get(id(source))
        if made is None:
            made = make(source, *more)
            if id(source) in self._derived:
                self._derived[id(source)] = made
        return made
