"""Cutting a card table into rows and cells, however the spreadsheet saved it."""

import csv
import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from attrs import field, frozen

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Mistake, Note
from gamespec_compiler.sources import Source, Span, column_letters
from gamespec_compiler.syntax.tokens import SPACES

SEPARATORS = ",;\t|"
_BLANK = SPACES + "\n"
_MOST_READ_AGAIN = 100_000  # lines, because of stray quotes


@frozen
class Row:
    source: Source
    separator: str
    number: int  # as a spreadsheet counts them; a cell may hold line breaks, so it need not be the line
    line: int
    padded: tuple[str, ...]  # the cells, with the spaces after them
    has_stray_quote: bool = False
    # The other way to read a row of several lines: as a row on each, if the quotes that join them are strays.
    apart: tuple["Row", ...] = ()
    cells: tuple[str, ...] = field()

    @cells.default
    def _strip(self) -> tuple[str, ...]:
        return tuple([cell.strip(_BLANK) for cell in self.padded])

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def place(self, column: int) -> str:
        return f"Row {self.number}, column {column_letters(column)}"

    def mistake(self, column: int, problem: str, hint: str, *notes: Note) -> Mistake:
        return Mistake(self.span_of(column), f"{self.place(column)}: {problem}.", hint, *notes)

    @property
    def span(self) -> Span:
        return _whole_line(self.source, self.line)

    def span_of(self, column: int) -> Span:
        """`csv` keeps no positions, so this skips the cells before that one."""
        lines, separator = self.source.lines, re.escape(self.separator)
        text = "\n".join(lines[self.line - 1 : self.line + sum(cell.count("\n") for cell in self.padded)])
        cell = re.compile(rf' *((?:"(?:[^"]|"")*+")?[^{separator}\n]*)({separator})?')
        start = end = 0
        for before, found in enumerate((_cell_alone(self.separator) if self.has_stray_quote else cell).finditer(text)):
            start, end = found.span(1) if before == column else (found.end(), found.end())
            if before == column or not found[2]:
                break
        at = text.rfind("\n", 0, start) + 1
        line = self.line + text.count("\n", 0, start)
        return Span(self.source, line, start - at + 1, line, min(end - at, len(lines[line - 1])) + 1)


def first_rows(source: Source, separator: str, count: int, may_have_strays: bool) -> list[Row]:
    """The separator is only a guess, so what cannot be read ends the rows quietly."""
    rows: list[Row] = []
    with suppress(Mistake):
        rows.extend(itertools.islice(_rows(source, separator, may_have_strays), count))
    return rows


def all_rows(source: Source, separator: str, may_have_strays: bool) -> list[Row]:
    rows = list(itertools.islice(_rows(source, separator, may_have_strays), limits.TABLE_ROWS + 1))
    if len(rows) > limits.TABLE_ROWS:
        raise _too_long(rows[-1].span)
    return rows


def _too_long(span: Span) -> Mistake:
    return Mistake(span, f"This table has more than {limits.TABLE_ROWS:,} rows.", "Use the `count` column.")


def _rows(source: Source, separator: str, may_have_strays: bool) -> Iterator[Row]:
    """Those that are not blank. A quote that would swallow other cells is taken as a mere character."""
    lines, at, number, width, read_again, blank = source.lines, 0, 0, 0, 0, 0
    while at < len(lines):
        if not lines[at] or ('"""' not in lines[at] and not lines[at].replace('""', "").strip(SPACES + separator)):
            at, number = at + 1, number + 1
            continue
        cells, length = _record(lines, at, separator)
        number, own, is_stray = number + 1, lines[at : at + length], False
        is_doubtful = '"' in own[0] and (cells is None or length > 1 or len(cells) < width)
        if may_have_strays and is_doubtful and read_again < _MOST_READ_AGAIN:
            alone = _cut_alone(own[0], separator)
            is_stray = len(alone) >= width if cells is None else _has_ditto_marks(own, cells, separator, width)
            if is_stray:
                cells, read_again, length = _unquoted(alone), read_again + length, 1
        if cells is None:
            message = "A quote in this row is never closed, or one of its cells is far too long."
            raise Mistake(_whole_line(source, at + 1), message, 'Close or delete the ".')
        if any(cells[limits.TABLE_COLUMNS :]):
            raise Mistake(_whole_line(source, at + 1), f"This row has more than {limits.TABLE_COLUMNS:,} columns.")
        if "".join(cells).strip(_BLANK):
            apart = _apart(source, separator, number, at, length) if may_have_strays and length > 1 else ()
            yield Row(source, separator, number, at + 1, tuple(cells[: limits.TABLE_COLUMNS]), is_stray, apart)
            width = len(cells)
        elif (blank := blank + 1) > limits.TABLE_ROWS:  # such as a line break in quotes, which is slow to read
            raise _too_long(_whole_line(source, at + 1))
        at += length


def _record(lines: list[str], start: int, separator: str) -> tuple[list[str] | None, int]:
    """The cells by the rules of CSV, or None if the quotes break them; and the number of lines that were read."""
    rest = (lines[at] + "\n" for at in range(start, len(lines)))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True)
    try:
        cells = next(reader)
        if reader.line_num > 1:
            own = [line + "\n" for line in lines[start : start + reader.line_num]]
            next(csv.reader(own, reader.dialect, strict=True))
    except csv.Error:
        return None, reader.line_num
    return cells, reader.line_num


@cache
def _cell_alone(separator: str) -> re.Pattern[str]:
    """A cell is in quotes only if they close on its line, and a quote all by itself is a ditto mark."""
    end = rf" *(?:{re.escape(separator)}|$)"
    return re.compile(rf' *("(?!{end})(?:[^"]|"")*+"(?={end}) *|[^{re.escape(separator)}]*)({re.escape(separator)})?')


def _cut_alone(line: str, separator: str) -> list[str]:
    """The cells still have their quotes."""
    cells = []
    for found in _cell_alone(separator).finditer(line):
        cells.append(found[1].rstrip(" "))
        if not found[2] or len(cells) > 2 * limits.TABLE_COLUMNS:
            break
    return cells


def _unquoted(cells: list[str]) -> list[str]:
    return [cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell for cell in cells]


def _has_ditto_marks(lines: list[str], cells: list[str], separator: str, width: int) -> bool:
    """Two of them look like the quotes round one cell, which holds all that lies between them."""
    first, last = _cut_alone(lines[0], separator), _cut_alone(lines[-1], separator)
    if '"' not in first:
        return False
    if len(lines) == 1:
        return len(cells) < len(first) == width
    is_lined_up = any(upper == lower == '"' for upper, lower in zip(first, last, strict=False))
    return '"' in last and len(first) > 1 and (is_lined_up or len(first) == len(last) == width)


def _apart(source: Source, separator: str, number: int, start: int, length: int) -> tuple[Row, ...]:
    cut = [(at, _cut_alone(line, separator)) for at, line in enumerate(source.lines[start : start + length]) if line]
    if len(cut) > limits.PIECES or len({len(cells) for _, cells in cut}) > 1:
        return ()
    return tuple(Row(source, separator, number + at, start + at + 1, (*_unquoted(one),), True) for at, one in cut)


def _whole_line(source: Source, line: int) -> Span:
    return Span(source, line, 1, line, len(source.lines[line - 1]) + 1)
