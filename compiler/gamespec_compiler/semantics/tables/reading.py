"""Filling a zone from a card table: find its headings, match its columns, pick its rows, and read their cells."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from gamespec_compiler.diagnostics import AlreadyReported, Diagnostic, Mistake
from gamespec_compiler.graph.rules import Kind
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.semantics.names import text_value
from gamespec_compiler.semantics.scope import Scope
from gamespec_compiler.semantics.tables.cells import BadCell, CellReader
from gamespec_compiler.semantics.tables.columns import as_written, match_columns
from gamespec_compiler.semantics.tables.doubts import Doubts
from gamespec_compiler.semantics.tables.first_release import read_as_first_release
from gamespec_compiler.semantics.tables.headers import column_line, find_header
from gamespec_compiler.semantics.tables.rows import is_total, rows_of_pieces, totals_in
from gamespec_compiler.semantics.tables.sheets import COUNT, Sheet, read_request
from gamespec_compiler.semantics.tables.spelling import fold, on_one_line
from gamespec_compiler.semantics.tables.summary import TableColumn, TableSummary
from gamespec_compiler.sources import Span, column_letters
from gamespec_compiler.syntax.tables import Row
from gamespec_compiler.syntax.tree import Node

_MOST_BAD_CELLS = 8  # of one table; a whole column of them would bury everything else


def read_sheet(scope: Scope, kind: Kind, zone: str, line: Node) -> Sheet:
    symbols = scope.symbols
    source = symbols.book.tables.get(line.span)
    if not source:
        raise AlreadyReported
    request = read_request(scope, kind, line)
    if symbols.book.is_from_first_release:
        sheet, skipped, warnings = read_as_first_release(source, request), [], {}
    else:
        readers = request.readers(scope)
        header, rows = find_header(source, request)
        sheet = Sheet(request, header, match_columns(request, header, rows, readers), rows)
        sheet = evolve(sheet, rows=rows_of_pieces(sheet, readers))
        if not sheet.rows:
            hint = "Add a row for each sort of piece under this one."
            raise Mistake(header.rows[-1].span, "This table lists no pieces.", hint)
        kept = {row.line for row in sheet.rows} - totals_in(sheet, readers)
        skipped = [row for row in rows if row.line not in kept]
        warnings = Doubts(sheet, readers, skipped).warnings()
        warnings |= {"unclear_value": doubt} if (doubt := symbols.book.table_doubts.get(line.span)) else {}
    for target, at in sheet.columns.items():
        if target != COUNT and target not in request.named and not kind.fields[target].per:
            symbols.references[sheet.header.main.span_of(at)] = kind.fields[target].span
    symbols.tables.append(_summary(sheet, zone, skipped, warnings))
    return sheet


def pieces_in(scope: Scope, sheet: Sheet) -> Iterator[tuple[Span, int, dict[int, list[int]]]]:
    """For each row: its place, how many, and the values of its fields. A bad cell is reported, and its row left out."""
    report, total, readers = scope.symbols.report, 0, sheet.request.readers(scope)
    fields = sorted(sheet.columns.keys() - {COUNT})
    # A zone with many places reads its table again for each, so the work counts towards the size of the rules.
    words = sum(len(readers[target].words) for target in (COUNT, *fields))
    scope.symbols.grow(len(sheet.rows) + words // 10, sheet.request.line)
    enough = report.failures + _MOST_BAD_CELLS
    for row in sheet.rows:
        if report.failures >= enough:
            break
        with report.catching():
            if is_total(row, sheet, total):
                continue
            _check_width(row, sheet)
            copies = _read(scope, sheet, readers[COUNT], row, COUNT)[0] if COUNT in sheet.columns else 1
            total += copies
            if copies:
                yield row.span, copies, {at: _read(scope, sheet, readers[at], row, at) for at in fields}


def _read(scope: Scope, sheet: Sheet, reader: CellReader, row: Row, target: int) -> list[int]:
    at = sheet.columns[target]
    cell = row.cell(at)
    if reader.default is None and not reader.accepts(cell) and reader.is_empty(cell):
        line = column_line(sheet.request, target, as_written(sheet.header, at), _likely_default(reader, cell))
        hint = "Write 1 for one piece, or 0 to leave the row out." if reader.is_count else "Fill it in."
        hint += f" Or say what such a cell means, under `{sheet.request.line.text.rstrip(':')}`: `{line}`."
        raise row.mistake(at, f"the `{reader.name}` is missing", hint)
    try:
        values = reader.values(cell)
    except BadCell as bad:
        raise row.mistake(at, bad.problem, bad.hint) from None
    if reader.type.sort is Sort.TEXT:
        return [reader.default or 0 if reader.is_empty(cell) else text_value(scope.symbols, cell, row.span_of(at))]
    if reader.type.sort is Sort.NUMBER and not cell.isdigit() and (option := sheet.request.options.get(fold(cell))):
        scope.symbols.references[row.span_of(at)] = option.span
        scope.symbols.shaping.add(option.name)
    return values


def _likely_default(reader: CellReader, cell: str) -> str:
    return "1" if reader.is_count and not cell else reader.type.word(max(reader.type.low, min(0, reader.type.high)))


def _check_width(row: Row, sheet: Sheet) -> None:
    for at in range(max(len(sheet.header.titles), max(sheet.columns.values(), default=0) + 1), len(row.cells)):
        if row.cells[at]:
            hint = "Give the column a heading. If a cell holds the separator, put that cell in quotes."
            raise row.mistake(at, "this row has more cells than the header", hint)


def _summary(sheet: Sheet, zone: str, skipped: list[Row], warnings: Mapping[str, Diagnostic]) -> TableSummary:
    header, fields = sheet.header, sheet.request.kind.fields
    targets, left_out = [(at, target) for target, at in sheet.columns.items()], {row.line for row in skipped}
    rows = [row for row in sheet.rows if row.line not in left_out]
    filled = {at for row in (*header.rows, *rows) for at, cell in enumerate(row.cells) if cell}
    uses = sorted([*targets, *((at, None) for at in filled - set(sheet.columns.values()))], key=lambda use: use[0])
    columns = tuple(
        TableColumn(
            column_letters(at),
            on_one_line(header.title(at)),
            None if target is None or target == COUNT else fields[target].name,
            target == COUNT,
        )
        for at, target in uses
    )
    return TableSummary(
        header.main.source,
        zone,
        sheet.request.kind.name,
        tuple(row.number for row in header.rows),
        tuple(row.number for row in rows),
        tuple(row.number for row in skipped),
        columns,
        tuple(field.name for at, field in enumerate(fields) if at not in sheet.columns),
        warnings,
    )
