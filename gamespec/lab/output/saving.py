"""Writing a result in the format that its file's name asks for."""

import json
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path

from gamespec.errors import FileError, UsageError
from gamespec.files.writing import check_not_rules, check_output, write_output
from gamespec.game import Game


def check_destination(path: Path) -> None:
    """Before a long run, so that a slip in the name does not waste it."""
    if path.suffix.lower() not in (".csv", ".html", ".json"):
        raise UsageError(f"Cannot tell the format of {path}. Its name must end in .csv, .html or .json.")
    _check_place(path)


def check_game_list(path: Path, game: Game) -> None:
    is_pipe = path.exists() and not (path.is_file() or path.is_dir())
    if path.suffix.lower() != ".csv" and not is_pipe:
        raise UsageError(f"The row for each game goes to a CSV file, so the name of {path} must end in .csv.")
    _check_place(path)
    check_not_rules(path, game.bundle, game.title)


def _check_place(path: Path) -> None:
    if not path.parent.is_dir():
        raise FileError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.is_dir():
        raise FileError(f"Cannot write {path}: it is a folder.")
    check_output(path)


def save_as(
    destination: str | PathLike[str],
    games: Iterable[Game],
    csv: Callable[[], bytes],
    data: Callable[[], object],
    page: Callable[[], str],
) -> None:
    check_destination(path := Path(destination))
    for game in games:
        check_not_rules(path, game.bundle, game.title)
    match path.suffix.lower():
        case ".csv":
            write_output(path, csv())
        case ".json":
            write_output(path, f"{json_text(data())}\n")
        case _:
            write_output(path, page())


def json_text(data: object) -> str:
    return json.dumps(data, indent=2, allow_nan=False)
