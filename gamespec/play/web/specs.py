"""The games that a server offers, as their files are at this moment."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from attrs import frozen

from gamespec.errors import Error
from gamespec.files.library import BUNDLED, Shelf, bundled_games
from gamespec.game import Game, compiled

_Stamp = tuple[int, int, int] | None


@frozen(eq=False)
class Reading:
    """A spec as it was read: its game, or else its mistakes."""

    game: Game | None
    mistakes: str
    folders: tuple[Path, ...]  # where its pictures are
    stamps: Mapping[Path, _Stamp]

    @property
    def is_current(self) -> bool:
        return all(_stamp(path) == stamp for path, stamp in self.stamps.items())


class Offer:
    """With no games named, the specs in the working folder and then the bundled ones."""

    def __init__(self, named: Sequence[str] = ()) -> None:
        """Raises what `gamespec.load` does."""
        shelf, self._folder = Shelf(), Path.cwd()
        sources = [shelf.find(name) for name in named]
        for source in sources:
            compiled(source, shelf)
        self._named = [shelf.path_of(source).absolute() for source in sources]

    def paths(self) -> list[Path]:
        own = sorted(path for path in self._folder.glob("[!.]*.game") if path.is_file())
        return list(dict.fromkeys(self._named or [*own, *(BUNDLED / f"{name}.game" for name in bundled_games())]))

    def find(self, name: object) -> Path | None:
        """A request can name only what is on offer."""
        return next((path for path in self.paths() if name_of(path) == name), None)


def name_of(path: Path) -> str:
    return path.stem if path.parent == BUNDLED else path.as_uri()


def read_spec(path: Path, players: int | None = None, options: Mapping[str, str] | None = None) -> Reading:
    """It compiles only if a file has changed. Tables share the result."""
    latest = _latest_reading(path, players, tuple(sorted((options or {}).items())))
    if not (latest and latest[0].is_current):
        latest[:] = [_read(path, players, options or {}, [*latest[0].stamps] if latest else [path])]
    return latest[0]


def has_same_text(one: Game, other: Game) -> bool:
    def texts(game: Game) -> list[str]:
        return [game.bundle.main.text, *sorted(source.text for source in game.bundle.links.values())]

    return texts(one) == texts(other)


@lru_cache(maxsize=100)
def _latest_reading(path: Path, players: int | None, options: tuple[tuple[str, str], ...]) -> list[Reading]:
    return []


def _read(path: Path, players: int | None, options: Mapping[str, str], known: Sequence[Path]) -> Reading:
    shelf, before = Shelf(), {one: _stamp(one) for one in known}  # so that a save during the compile is not missed

    def stamps(*more: Path) -> dict[Path, _Stamp]:
        return {one: before.get(one) or _stamp(one) for one in (*shelf.paths, *more)}

    try:
        source = shelf.bundled(path.stem) if path.parent == BUNDLED else shelf.read(path, path.name)
        compilation = compiled(source, shelf, players, options)
    except Error as problem:  # the cure may be a file that is not there yet
        return Reading(None, str(problem), (), stamps(*known, path.parent))
    return Reading(Game(shelf.bundle(source), compilation, options), "", tuple(shelf.folders_of(compilation)), stamps())


def _stamp(path: Path) -> _Stamp:
    with suppress(OSError):
        facts = path.stat()
        return facts.st_mtime_ns, facts.st_size, facts.st_ino
    return None
