"""The texts that the compiler is handed, and places in them."""

import re
import unicodedata
from functools import cached_property
from typing import NamedTuple, Protocol

from attrs import field, frozen

BUNDLED_PREFIX = "gamespec/games/"  # of the names of the bundled games' files


def _normalise(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff")))


@frozen(slots=False)
class Source:
    """A spec or a card table. Its name is what diagnostics show, and tells it from every other file."""

    name: str
    text: str = field(converter=_normalise, repr=False)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def is_bundled(self) -> bool:
        """A later release may reword such a file, so no variant may fail over its wording."""
        return self.name.startswith(BUNDLED_PREFIX)


class Span(NamedTuple):
    """A stretch of a source. Lines and columns count from 1, and the end is just past the last character."""

    source: Source
    line: int
    column: int
    end_line: int
    end_column: int

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"

    def through(self, last: "Span") -> "Span":
        return Span(self.source, self.line, self.column, last.end_line, last.end_column)

    def touches(self, cursor: "Span") -> bool:
        return self.source == cursor.source and self[1:3] <= cursor[1:3] <= self[3:]


def start_of(source: Source) -> Span:
    return Span(source, 1, 1, 1, 2)


class Unreadable(Exception):
    """A library cannot give the file that was asked for."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message, hint)
        self.message, self.hint = message, hint


class Library(Protocol):
    """Finds the other files that a spec names, so that the compiler opens none itself."""

    @property
    def is_from_first_release(self) -> bool:
        """Its files were stored by 1.0.0, so their tables must give the pieces that they gave then."""

    def open(self, reference: str, referrer: Source) -> Source:
        """The game (`name`), spec (`path.game`) or table (`path.csv`) meant, or raise `Unreadable`."""

    def open_sheet(self, reference: str, sheet: str | None, referrer: Source) -> Source:
        """That sheet of a workbook, or its only one, written out as CSV; or raise `Unreadable`."""


TEXT_TABLES = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".ods")
# What a sheet's CSV has for a formula with no stored value, and for a cell that is merged with the one above it.
NOT_CALCULATED = "#UNCALCULATED!"
MERGED = "⇡"


def column_letters(column: int) -> str:
    """What a spreadsheet calls a column: 0 is A, and 26 is AA."""
    more, last = divmod(column, 26)
    return (column_letters(more - 1) if more else "") + chr(ord("A") + last)


def column_position(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters.upper()))) - 1


def in_quotes(text: str) -> str:
    """The text as a spec writes it."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
