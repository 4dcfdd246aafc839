"""Finding specs and card tables: on disk, among the bundled games, or in a saved match."""

import os
import sys
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import asdict, frozen

from gamespec.errors import FileError, UsageError
from gamespec.files.cache import cache_folder
from gamespec.files.reading import read_text
from gamespec_compiler import limits
from gamespec_compiler.diagnostics import suggest
from gamespec_compiler.pipeline import Compilation, Compiler
from gamespec_compiler.settings import Setting
from gamespec_compiler.sources import BUNDLED_PREFIX, TEXT_TABLES, WORKBOOKS, Library, Source, Unreadable

if TYPE_CHECKING:
    from gamespec.files.workbooks.sheets import Workbook

_PACKAGE = Path(__file__).resolve().parent.parent
# An install has the games inside the package, and a checkout has them beside it.
BUNDLED = _PACKAGE / "games" if (_PACKAGE / "games").is_dir() else _PACKAGE.parent / "games"
# These have always won over a user's file of the same name. Never add to them: no later game may hide a user's own.
FIRST_BUNDLED = frozenset((
    "dead_mans_treasure", "fruit_ninja", "fruit_ninja_last_round", "fruit_ninja_sudden_death", "fruit_spy",
    "fruit_spy_open", "fruit_spy_two_tools", "goofspiel", "hearts", "kuhn_poker", "leduc_poker", "liars_dice",
    "perudo", "pig", "tic_tac_toe",
))  # fmt: skip


def compiler(
    library: Library,
    players: int | None = None,
    settings: Mapping[str, Setting] | None = None,
    with_tests: bool = False,
) -> Compiler:
    return Compiler(library, _grammar_cache(), players, settings or {}, with_tests)


@cache
def _grammar_cache() -> str | None:
    folder = cache_folder()
    return str(folder / f"grammar-{sys.implementation.cache_tag}.lark") if folder else None


def bundled_games() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.game"))


def means_bundled(game: object) -> bool:
    """Whether a user who gives this name in the working folder gets a bundled game."""
    if not isinstance(game, str) or game not in bundled_games():
        return False
    own = _users_file(game)
    return game in FIRST_BUNDLED or not own or own.is_dir() or own.resolve().parent == BUNDLED


def _users_file(name: str) -> Path | None:
    return on_disk(Path(f"{name}.game")) or on_disk(Path(name))


@frozen
class Bundle:
    """A spec with every file that it names. As a library it opens nothing else."""

    main: Source
    links: Mapping[tuple[str, str], Source]  # by the name of the referrer, and the reference as written
    is_from_first_release: bool = False

    def open(self, reference: str, referrer: Source) -> Source:
        if found := self.links.get((referrer.name, reference)):
            return found
        raise Unreadable(f"`{reference}` was not stored with these rules.", "The file that holds them is damaged.")

    def open_sheet(self, reference: str, sheet: str | None, referrer: Source) -> Source:
        return self.open(_sheet_link(reference, sheet), referrer)

    def __getstate__(self) -> dict[str, Any]:
        return asdict(self, recurse=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in {"is_from_first_release": True, **state}.items():  # which pickled no such mark
            object.__setattr__(self, name, value)


def _sheet_link(reference: str, sheet: str | None) -> str:
    return reference if sheet is None else f"{reference}[{sheet}]"


class Shelf:
    """The library of files on disk. It remembers what was opened, to bundle it."""

    is_from_first_release = False

    def __init__(self) -> None:
        self._workbooks: dict[Path, Workbook] = {}
        self._sources: dict[Path, Source] = {}
        self._paths: dict[str, Path] = {}
        self._links: dict[tuple[str, str], Source] = {}

    def find(self, game: str | os.PathLike[str]) -> Source:
        """What a user means by GAME: a bundled game's name, or a path, with or without `.game`."""
        if not isinstance(game, str | os.PathLike):
            raise UsageError(f"A game is given by its name or its path, not as {game!r:.40}.")
        name = os.fspath(game)
        if means_bundled(game):
            return self.bundled(name)
        if path := _users_file(name):
            return self.read(path)
        if name.lower().endswith(".game") or Path(name).name != name:
            raise FileError(f"There is no file {name}.")
        hint = suggest(name, bundled_games(), "`gamespec list` shows the bundled games.")
        raise UsageError(f"There is no bundled game or file called `{name}`. {hint}")

    def read(self, path: Path, name: str | None = None) -> Source:
        return self._sources.get(path.resolve()) or self.hold(path, read_text(path, limits.FILE_BYTES), name)

    def hold(self, path: Path, text: str, name: str | None = None) -> Source:
        """Takes this text for the file, as an editor has it."""
        source = Source(name or str(path), text)
        self._sources[path.resolve()], self._paths[source.name] = source, path
        return source

    def path_of(self, source: Source) -> Path:
        return self._paths[source.name]

    @property
    def paths(self) -> list[Path]:
        """Of all the files that have been read."""
        return list(dict.fromkeys(self._paths.values()))

    def folders_of(self, compilation: Compilation) -> list[Path]:
        """Those of a game's files, a variant's before its base's."""
        return list(dict.fromkeys(self.path_of(layer.source).parent for layer in reversed(compilation.layers)))

    def open(self, reference: str, referrer: Source) -> Source:
        try:
            source = self._locate(reference, referrer)
        except FileError as problem:
            raise Unreadable(str(problem)) from None
        self._links[referrer.name, reference] = source
        return source

    def open_sheet(self, reference: str, sheet: str | None, referrer: Source) -> Source:
        from gamespec.files.workbooks.sheets import Workbook  # slow to import, and rarely needed

        path = _of_sort(self._beside(referrer, reference), WORKBOOKS)
        try:
            if path not in self._workbooks:
                self._workbooks[path] = Workbook(path)
        except FileError as problem:
            raise Unreadable(str(problem)) from None
        name, text = self._workbooks[path].sheet(sheet)
        source = self._links[referrer.name, _sheet_link(reference, sheet)] = Source(f"{path}[{name}]", text)
        self._paths[source.name] = path
        return source

    def bundle(self, main: Source) -> Bundle:
        return Bundle(main, dict(self._links))

    def bundled(self, name: str) -> Source:
        return self.read(BUNDLED / f"{name}.game", f"{BUNDLED_PREFIX}{name}.game")

    def _locate(self, reference: str, referrer: Source) -> Source:
        own = self.path_of(referrer)
        if reference.isidentifier() or "." not in reference:
            # A file beside the spec comes first, so that no game bundled later can take its place.
            beside = on_disk(own.with_name(f"{reference}.game")) if reference.isidentifier() else None
            is_bundled = reference in bundled_games()
            if beside and not (is_bundled and (own.parent == BUNDLED or beside.resolve() == own.resolve())):
                return self._read_named(beside)
            if is_bundled:
                return self.bundled(reference)
            known = [*bundled_games(), *(path.stem for path in own.parent.glob("*.game") if path != own)]
            hint = suggest(reference, known, 'Name a bundled game, or give a path in quotes: "../base.game".')
            raise Unreadable(f"There is no game `{reference}`.", hint)
        return self._read_named(self._beside(referrer, reference))

    def _beside(self, referrer: Source, reference: str) -> Path:
        wanted = Path(os.path.normpath(self.path_of(referrer).parent / reference.replace("\\", "/")))
        if path := on_disk(wanted):
            return path
        raise Unreadable(f"There is no file {wanted}.", "A path starts from the folder of this spec.")

    def _read_named(self, path: Path) -> Source:
        name = BUNDLED_PREFIX + path.relative_to(BUNDLED).as_posix() if path.is_relative_to(BUNDLED) else None
        return self.read(_of_sort(path, (".game", *TEXT_TABLES)), name)


def _of_sort(path: Path, suffixes: tuple[str, ...]) -> Path:
    """A stranger's spec must not bring up any other sort of file, not even through a link."""
    if path.resolve().suffix.lower() not in suffixes:
        raise Unreadable(f"{path} is not a spec or a card table.", "Those end in .game, .csv, .tsv, .xlsx or .ods.")
    return path


def on_disk(path: Path) -> Path | None:
    """The path, in whichever way this disk stores its accents."""
    for form in (str(path), *(unicodedata.normalize(form, str(path)) for form in ("NFC", "NFD"))):
        try:
            Path(form).stat()
        except PermissionError:  # reading it will say so
            return Path(form)
        except (OSError, ValueError):
            continue
        return Path(form)
    return None
