"""Remembering a sweep's finished work in the cache folder, until the sweep is through.

An entry is named by everything that its figures depend on, so a changed rule never meets an old total. A missing,
damaged or unwritable entry costs only time.
"""

import hashlib
import inspect
import json
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve

from gamespec import __version__
from gamespec.errors import FileError
from gamespec.files.cache import cache_folder
from gamespec.files.reading import read_bytes
from gamespec.files.writing import write_atomically
from gamespec.lab.own_bots import OwnBot, Script
from gamespec.lab.running.chunks import AnyJob, AnyTotals
from gamespec.lab.running.jobs import Job
from gamespec.lab.running.totals import Totals
from gamespec.playouts.batch import Entrant

if TYPE_CHECKING:
    from cattrs.preconf.json import JsonConverter

SAVE_SECONDS = 2  # the most work that a power cut loses
KEPT_DAYS = 30
_MOST_BYTES = 50_000_000


class Checkpoints:
    def __init__(self, are_kept: bool) -> None:
        self._folder = home / "sweeps" if are_kept and (home := cache_folder()) else None
        self._paths: dict[AnyJob[AnyTotals], Path] = {}
        self._unsaved: dict[Path, AnyTotals] = {}
        self._saved: set[Path] = set()
        self._saved_at = time.monotonic()

    def recall(self, job: AnyJob[AnyTotals]) -> AnyTotals:
        if not (self._folder and isinstance(job, Job) and (key := _key(job))):
            return job.no_totals()
        path = self._paths[job] = self._folder / f"{key}.json"
        with suppress(FileError):
            checksum, _, body = read_bytes(path, _MOST_BYTES).partition(b"\n")
            if checksum == _digest(key.encode() + body).encode():
                self._saved.add(path)
                return _converter().loads(body, Totals)
        return job.no_totals()

    def note(self, job: AnyJob[AnyTotals], totals: AnyTotals) -> None:
        """Saves only now and then, so a quick sweep never touches the disk."""
        if job in self._paths:
            self._unsaved[self._paths[job]] = totals
        if time.monotonic() - self._saved_at > SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        for path, totals in self._unsaved.items():
            body = _converter().dumps(totals).encode()
            with suppress(OSError, FileError):
                path.parent.mkdir(exist_ok=True)
                write_atomically(path, _digest(path.stem.encode() + body).encode() + b"\n" + body)
                self._saved.add(path)
        self._unsaved, self._saved_at = {}, time.monotonic()

    @property
    def has_entries(self) -> bool:
        return bool(self._saved)

    def discard(self) -> None:
        """Also clears out sweeps that were given up long ago."""
        with suppress(OSError):
            for path in self._saved:
                path.unlink(missing_ok=True)
            for path in self._folder.glob("*.json") if self._folder else ():
                if time.time() - path.stat().st_mtime > KEPT_DAYS * 86_400:
                    path.unlink()


@cache
def _converter() -> "JsonConverter":
    from cattrs.preconf.json import make_converter

    return make_converter()


def _key(job: Job) -> str | None:
    """None if a bot cannot be told from another."""
    games = [
        (game.players, game.options, [source.text for source in (game.bundle.main, *game.bundle.links.values())])
        for game in job.games
    ]
    bots = [_fingerprint(entrant) for entrant in job.plan.seats]
    facts = (__version__, games, bots, job.bots, repr(evolve(job.plan, seats=())), job.count, job.measures_skill)
    return _digest(json.dumps(facts).encode()) if all(bots) else None


def _fingerprint(entrant: Entrant) -> str | None:
    if not isinstance(entrant, OwnBot):
        return str(entrant)
    if isinstance(entrant.strategy, Script):
        return repr(entrant.strategy)
    import cloudpickle

    # An imported function is pickled as its name alone, so its module's text has to count too.
    text = ""
    with suppress(OSError, TypeError):
        text = inspect.getsource(inspect.getmodule(entrant.strategy))  # type: ignore[arg-type]
    with suppress(Exception):
        return _digest(cloudpickle.dumps(entrant.strategy) + text.encode())
    return None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
