"""Which rows list pieces, and the cells whose meaning depends on others, such as ditto marks."""

import re
from collections.abc import Iterator, Mapping

from attrs import evolve

from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.semantics.tables.cells import CellReader, is_unticked_box
from gamespec_compiler.semantics.tables.numbers import whole_number
from gamespec_compiler.semantics.tables.sheets import COUNT, Sheet
from gamespec_compiler.semantics.tables.spelling import fold_heading
from gamespec_compiler.sources import MERGED
from gamespec_compiler.syntax.tables import Row

DITTO_MARKS = ('"', "”", "“", "″", "〃", "''", MERGED)
_TICKS, _CROSSES = {*"✓✔☑✅"}, {*"xX×✕✖✗✘☒"}
_TOTALS = ("total", "totals", "grandtotal", "sum")
_THOUSANDS = re.compile(r"\D{0,2}[1-9][0-9]{0,2},[0-9]{3}\)?")
_ACCOUNTING_ZERO = re.compile(r" *-   ")


def rows_of_pieces(sheet: Sheet, readers: Mapping[int, CellReader]) -> list[Row]:
    """Of a sheet that still has every row under its headings."""
    rows: list[Row] = []
    every_row_counts = COUNT in sheet.request.settled and may_be_blank(sheet, readers)
    for row in _taken_apart(sheet, readers):
        is_idle = _is_unused(row, sheet, readers) or _is_section_title(row, sheet, readers)
        if (every_row_counts or has_something(row, sheet.columns)) and not is_idle:
            _check_is_no_second_line(row, sheet, readers)
            rows.append(_filled_in(row, rows[-1] if rows else None, sheet, readers))
    for target, at in sheet.columns.items():
        if readers[target].type.sort is Sort.NUMBER and _has_commas_for_thousands(rows, at):
            rows = [_without_comma(row, at) for row in rows]
        elif readers[target].type.sort is Sort.FLAG and _has_crosses_for_no(rows, at):
            rows = [_with_cell(row, at, "no") if _mark(row, at) in _CROSSES else row for row in rows]
    return rows


def has_something(row: Row, columns: Mapping[int, int]) -> bool:
    """Remarks and ruled lines are not pieces. But without a count, a dash may be all that a plain piece has."""
    ruling = "-=–—: " if COUNT in columns else ""
    return any(row.cell(at).strip(ruling) for at in columns.values())


def may_be_blank(sheet: Sheet, readers: Mapping[int, CellReader]) -> bool:
    """Whether a row with nothing in the columns that are read would do for a piece."""
    return all(readers[target].default is not None for target in sheet.columns)


def is_total(row: Row, sheet: Sheet, total: int) -> bool:
    """`total` is that of the counts above it."""
    if COUNT not in sheet.columns or total < 2 or whole_number(row.cell(sheet.columns[COUNT])) != total:
        return False
    if any(fold_heading(cell) in _TOTALS for cell in row.cells):
        return True
    fields = [at for target, at in sheet.columns.items() if target != COUNT]
    if fields and row is sheet.rows[-1] and not any(map(row.cell, fields)):
        hint = "If so, write `Total` in the row. If it lists pieces, fill in one of their fields."
        raise Mistake(row.span, f"Row {row.number} looks like the total of the rows above it.", hint)
    return False


def is_marked_total(row: Row, sheet: Sheet) -> bool:
    """For when the counts cannot be added up yet, since the options are not known."""
    if COUNT not in sheet.columns or not any(fold_heading(cell) in _TOTALS for cell in row.cells):
        return False
    above = [whole_number(other.cell(sheet.columns[COUNT])) for other in sheet.rows if other.line < row.line]
    return None in above or is_total(row, sheet, sum(filter(None, above)))


def totals_in(sheet: Sheet, readers: Mapping[int, CellReader]) -> set[int]:
    """The lines of the rows that add up those above them."""
    lines, total = set[int](), 0
    for row in sheet.rows if COUNT in sheet.columns else ():
        if is_total(row, sheet, total):
            lines.add(row.line)
        elif readers[COUNT].accepts(cell := row.cell(sheet.columns[COUNT])):
            total += readers[COUNT].values(cell)[0]
    return lines


def _taken_apart(sheet: Sheet, readers: Mapping[int, CellReader]) -> Iterator[Row]:
    """No cell of several lines has a whole piece on each of them: two stray quotes have joined those rows."""

    def is_piece(row: Row) -> bool:
        cells = {target: row.cell(at) for target, at in sheet.columns.items()}
        telling = [cell for one, cell in cells.items() if cell and readers[one].type.sort is not Sort.TEXT]
        return len(telling) > 1 and all(readers[one].accepts(cell) for one, cell in cells.items())

    for row in sheet.rows:
        yield from row.apart if row.apart and all(map(is_piece, row.apart)) else [row]


def _is_unused(row: Row, sheet: Sheet, readers: Mapping[int, CellReader]) -> bool:
    """Tick boxes and formulas are often filled in far below the last piece, and a piece may be two rows high."""
    if COUNT in sheet.columns and row.cell(sheet.columns[COUNT]).isdigit():
        return False
    cells = {target: row.cell(at) for target, at in sheet.columns.items()}
    filled = {target: cell for target, cell in cells.items() if cell}
    if set(filled.values()) == {MERGED} or "".join(row.cells) == "```":  # the end of a table pasted from a chat
        return True
    if COUNT in filled or not all(_is_idle(cell, readers[target]) for target, cell in filled.items()):
        return False
    lacks_a_field = any(readers[target].default is None for target in cells.keys() - filled.keys() - {COUNT})
    has_only_boxes = all(is_unticked_box(cell) or cell.isdigit() for cell in row.cells if cell)
    is_all_flags = all(readers[target].type.sort is Sort.FLAG for target in filled)
    return lacks_a_field or (COUNT in cells and has_only_boxes and is_all_flags)


def _is_section_title(row: Row, sheet: Sheet, readers: Mapping[int, CellReader]) -> bool:
    """Words alone in the column of the counts, such as `Small beasts`, where a piece would need another cell."""
    if COUNT not in sheet.columns or row is sheet.rows[-1]:
        return False
    title, fields = row.cell(sheet.columns[COUNT]), sheet.columns.keys() - {COUNT}
    is_alone = all(row.cell(sheet.columns[target]) in ("", MERGED) for target in fields)
    needs_more = any(readers[target].default is None for target in fields)
    return is_alone and needs_more and title[:1].isalpha() and not readers[COUNT].accepts(title)


def _check_is_no_second_line(row: Row, sheet: Sheet, readers: Mapping[int, CellReader]) -> None:
    """A piece that is two rows high may have its text on both. That must not pass for more pieces."""
    cells = {at: readers[target].type.sort for target, at in sheet.columns.items() if row.cell(at) not in ("", MERGED)}
    if {*cells.values()} == {Sort.TEXT} and MERGED in map(row.cell, sheet.columns.values()):
        at, hint = min(cells), "If it goes on from the row above, put it all in one cell. If not, unmerge the others."
        raise row.mistake(at, "this text is all that the row has of its own", hint)


def _is_idle(cell: str, reader: CellReader) -> bool:
    return is_unticked_box(cell) if reader.type.sort is Sort.FLAG else cell == "0" and reader.default is not None


def _filled_in(row: Row, above: Row | None, sheet: Sheet, readers: Mapping[int, CellReader]) -> Row:
    if {"-", *DITTO_MARKS}.isdisjoint(row.cells):
        return row
    cells = list(row.cells)
    for target, at in sheet.columns.items():
        if above and row.cell(at) in DITTO_MARKS:
            cells[at] = above.cell(at)
        elif row.cell(at) == "-" and readers[target].type.sort is Sort.NUMBER and _is_zero(row, sheet.header.main, at):
            cells[at] = "0"
    return row if tuple(cells) == row.cells else evolve(row, cells=tuple(cells))


def _is_zero(row: Row, heading: Row, at: int) -> bool:
    """The accounting format leaves room for two decimals. Spaces that line a dash up with its heading are not that."""
    is_lined_up = [len(cell) for cell in heading.padded[at : at + 1]] == [len(row.padded[at])]
    return bool(_ACCOUNTING_ZERO.fullmatch(row.padded[at])) and not (is_lined_up and heading.padded[at].endswith(" "))


def _has_commas_for_thousands(rows: list[Row], at: int) -> bool:
    """Beside a plain 7, `1,200` is no fraction: a format that showed those zeros would show `7,000` too."""
    cells = {row.cell(at) for row in rows if row.separator == ","}
    is_shown = any(cell.endswith("0") and _THOUSANDS.fullmatch(cell) for cell in cells)
    return is_shown and any(re.fullmatch(r"\D{0,2}[1-9][0-9]{0,2}", cell) for cell in cells)


def _without_comma(row: Row, at: int) -> Row:
    return _with_cell(row, at, row.cells[at].replace(",", "")) if _THOUSANDS.fullmatch(row.cell(at)) else row


def _has_crosses_for_no(rows: list[Row], at: int) -> bool:
    """A cross alone marks a yes, but in a column of ticks and crosses it is the tick that does."""
    marks = {_mark(row, at) for row in rows}
    return bool(marks & _TICKS) and marks <= {"", *_TICKS, *_CROSSES}


def _mark(row: Row, at: int) -> str:
    return row.cell(at).rstrip("\ufe0f")


def _with_cell(row: Row, at: int, cell: str) -> Row:
    return evolve(row, cells=(*row.cells[:at], cell, *row.cells[at + 1 :]))
