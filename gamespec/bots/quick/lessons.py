"""Getting what the bots have learned of a game: from this process, from the cache folder, or by learning it."""

import hashlib
from collections.abc import Callable
from threading import Event, Lock
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

import gamespec
from gamespec.bots.quick import learning
from gamespec.bots.quick.optimiser import Weights, aligned
from gamespec.bots.search.machine import SearchMachine
from gamespec.native import cache
from gamespec.native.building import machine_for
from gamespec.native.errors import Stopped
from gamespec_compiler.graph.probes import Probes

if TYPE_CHECKING:
    from gamespec.game import Game

Report = Callable[[float], None]  # hears how much has been learned, from 0 to 1

_lessons: WeakKeyDictionary["Game", Weights] = WeakKeyDictionary()
_probes: WeakKeyDictionary["Game", Probes] = WeakKeyDictionary()
_progress: WeakKeyDictionary["Game", float] = WeakKeyDictionary()
_learning = Lock()


def probes_of(game: "Game") -> Probes:
    if game not in _probes:
        _probes[game] = game.compilation.probes()
    return _probes[game]


def machine_of(game: "Game") -> SearchMachine:
    """One serves both bots, since most of its code is the game's."""
    return machine_for(game.graph, SearchMachine, probes=probes_of(game))


def lesson_for(game: "Game", report: Report | None = None, stopping: Event | None = None, cores: int = 2) -> Weights:
    """`report` is called only if the game has to be learned. Raises `NoNativeCode` or `Stopped`."""
    if (known := recalled(game)) is not None:
        return known

    def note(done: float) -> None:
        _progress[game] = done
        if report:
            report(done)

    while not _learning.acquire(timeout=0.05):  # another thread is at it, most likely for this game
        if stopping and stopping.is_set():
            raise Stopped
        if report:
            report(_progress.get(game, 0.0))
    try:
        if recalled(game) is None:
            learned = learning.learn(machine_of(game), game.program, note, stopping, cores)
            cache.remember(_key(game), learned.tobytes())
            adopt(game, learned)
    finally:
        _learning.release()
    return _lessons[game]


def recalled(game: "Game") -> Weights | None:
    """If it has been learned before."""
    if game not in _lessons and (stored := cache.recall(_key(game))):
        adopt(game, np.frombuffer(stored, np.float32))
    return _lessons.get(game)


def adopt(game: "Game", lesson: Weights) -> None:
    """For a worker, which is sent what was learned elsewhere."""
    (kept := aligned(lesson.size))[:] = lesson
    _lessons[game] = kept


def _key(game: "Game") -> str:
    options = [option.value for option in game.graph.options]
    return hashlib.sha256(
        f"{gamespec.__version__}{machine_of(game).subject}{options}{learning.COURSE}".encode()
    ).hexdigest()[:40]
