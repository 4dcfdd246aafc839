"""Cutting a card table into rows and cells, however the spreadsheet saved it."""

import csv
import itertools
import re
import unicodedata
from collections.abc import Collection, Iterator

from attrs import frozen

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.sources import Source, Span
from gamespec_compiler.syntax.tokens import SPACES

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 100


@frozen
class Row:
    source: Source
    separator: str
    number: int  # as a spreadsheet counts them; a cell may hold line breaks, so it need not be the line
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def place(self, column: int) -> str:
        return f"Row {self.number}, column {_letters(column)}"

    @property
    def span(self) -> Span:
        return _whole_line(self.source, self.line)

    def span_of(self, column: int) -> Span:
        """`csv` keeps no positions, so this skips the cells before that one."""
        lines, separator = self.source.lines, re.escape(self.separator)
        text = "\n".join(lines[self.line - 1 : self.line + sum(cell.count("\n") + 2 for cell in self.cells)])
        cell = re.compile(rf' *((?:"(?:[^"]|"")*+")?[^{separator}\n]*)({separator})?')
        start = end = 0
        for before, found in enumerate(cell.finditer(text)):
            start, end = found.span(1) if before == column else (found.end(), found.end())
            if before == column or not found[2]:
                break
        at = text.rfind("\n", 0, start) + 1
        line = self.line + text.count("\n", 0, start)
        return Span(self.source, line, start - at + 1, line, min(end - at, len(lines[line - 1])) + 1)


def fold(word: str) -> str:
    """What is left of a word when letter case and the way of joining its parts do not matter."""
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", "", unicodedata.normalize("NFKC", word[:300]).casefold())


def heading(cell: str) -> str:
    """A column's name without a colon or a remark in brackets: `Rank (1-9):` is `rank`."""
    return fold(re.split(r"[(\[]", cell)[0].rstrip(SPACES + ":*?").lstrip(SPACES + "#"))


def read_table(source: Source, headings: Collection[str]) -> tuple[Row, list[Row]] | None:
    """The header and the rows under it, or None if no row has any of the headings.

    The header is the row with the most of them, under whichever separator gives it the most.
    """
    best, header = (0, 0, 0), None
    for separator in _SEPARATORS:
        for row in itertools.islice(_rows(source, separator, careful=False), _ROWS_ABOVE_HEADER):
            merit = (
                len({heading(cell) for cell in row.cells if cell}.intersection(headings)),
                -row.line,
                len(row.cells),
            )
            if merit[0] and merit > best:
                best, header = merit, row
    rows = list(
        itertools.islice(_rows(source, header.separator if header else ",", careful=True), limits.TABLE_ROWS + 1)
    )
    if not header:
        return None
    if len(rows) > limits.TABLE_ROWS:
        raise Mistake(rows[-1].span, f"This table has more than {limits.TABLE_ROWS:,} rows.", "Use the `count` column.")
    return header, [row for row in rows if row.line > header.line and row.cells != header.cells]


def _rows(source: Source, separator: str, careful: bool) -> Iterator[Row]:
    """Without `careful`, the separator is only a guess, and what cannot be read ends the rows quietly."""
    lines = [line + "\n" for line in source.lines]
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for number, cells in enumerate(reader, 1):
            if careful and reader.line_num > line:
                # A stray quote would swallow the rows after it without a word.
                list(csv.reader(lines[line - 1 : reader.line_num], reader.dialect, strict=True))
            if careful and any(cells[limits.TABLE_COLUMNS :]):
                raise Mistake(_whole_line(source, line), f"This row has more than {limits.TABLE_COLUMNS:,} columns.")
            stripped = tuple(cell.strip(SPACES + "\n") for cell in cells[: limits.TABLE_COLUMNS]) if cells else ()
            if any(stripped):
                yield Row(source, separator, number, line, stripped)
            line = reader.line_num + 1
    except csv.Error:
        if careful:
            message = "A quote in this row is never closed, or one of its cells is far too long."
            raise Mistake(_whole_line(source, line), message, 'Close or delete the ".') from None


def _whole_line(source: Source, line: int) -> Span:
    return Span(source, line, 1, line, len(source.lines[line - 1]) + 1)


def _letters(column: int) -> str:
    more, last = divmod(column, 26)
    return (_letters(more - 1) if more else "") + chr(ord("A") + last)
