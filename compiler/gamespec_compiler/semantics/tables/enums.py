"""The values of `enum Name from "kingdom.csv"`.

They are read as each file is applied, and from then on stand in the enum as if they had been typed there, so later
variants can rename them. Each has its cell for a place, and its spelling for a doc comment. If the same table lists
pieces, it is read by the lines that those come with, and the rows that a variant adds bring their values too.
"""

from collections.abc import Iterator

from attrs import evolve

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Diagnostic, Mistake, Note, TooMuch
from gamespec_compiler.graph.types import TEXT
from gamespec_compiler.semantics.tables.cells import CellReader, names_no_value
from gamespec_compiler.semantics.tables.columns import match_columns
from gamespec_compiler.semantics.tables.headers import column_line, find_header
from gamespec_compiler.semantics.tables.routes import with_places
from gamespec_compiler.semantics.tables.rows import DITTO_MARKS, is_marked_total
from gamespec_compiler.semantics.tables.sheets import COUNT, COUNT_TYPE, Request, Sheet
from gamespec_compiler.semantics.tables.spelling import on_one_line
from gamespec_compiler.semantics.tables.values import nearly, new_among, request_for, value_in
from gamespec_compiler.sources import Library, Source
from gamespec_compiler.syntax.tree import Node, members
from gamespec_compiler.variants.rulebook import Rulebook
from gamespec_compiler.variants.tables import open_table, table_of


class EnumFiller:
    def __init__(self, library: Library) -> None:
        self._library, self._size = library, 0
        self._fed_by_pieces: set[object] = set()  # the places of those enums' tables

    def fill(self, book: Rulebook, file: Source) -> None:
        """With what that file has brought. Raises `Mistake`, since little makes sense without the values."""
        for board in book.all("map"):
            if own := table_of(board):
                book.entries["map", board.name] = with_places(book, board, own, self._sheet)
        for enum in book.all("enum"):
            if own := table_of(enum):
                lists = [(line, fields) for line, fields in _lists_of_pieces(book, enum) if line.span.source == file]
                if own.span.source == file:
                    enum = self._first_values(book, enum, own, lists)
                    lists = lists if book.headings else []
                for line, fields in lists if own.span in self._fed_by_pieces else ():
                    enum = _with_new_values(book, enum, line, self._values(request_for(book, line, fields)))
                book.entries["enum", enum.name] = enum

    def _first_values(self, book: Rulebook, enum: Node, own: Node, lists: list[tuple[Node, list[str]]]) -> Node:
        twins = [(line, fields) for line, fields in lists if line.children[1].text == own.children[1].text]
        if twins:
            self._fed_by_pieces.add(own.span)
        values = (
            [] if own.body else [one for line, fields in twins for one in self._values(request_for(book, line, fields))]
        )
        values = values or self._values(_own_request(book, enum, own), is_needed=True)
        return _with_values(enum, new_among(values, {}), enum.children[1].children)

    def _sheet(self, request: Request) -> Sheet:
        source = open_table(self._library, request.line)
        self._size += len(source.text)
        if self._size > limits.ENUM_TABLES:
            message = f"With this one, the enums are read from more than {limits.ENUM_TABLES:,} characters of tables."
            raise TooMuch(request.line.span, message)
        readers = {at: CellReader(request.name(at), TEXT, 0, {}) for at in request.fields}
        readers[COUNT] = CellReader("count", COUNT_TYPE, None, {}, is_count=True)
        header, rows = find_header(source, request)
        return Sheet(request, header, match_columns(request, header, rows, readers), rows)

    def _values(self, request: Request, is_needed: bool = False) -> list[Node]:
        """Those in the column of the request's first field."""
        sheet = self._sheet(request)
        values = list(_values_in(sheet, CellReader(request.name(0), TEXT, 0, {}))) if 0 in sheet.columns else []
        if is_needed and not values:
            hint = "Say which column has them: `" + column_line(request, 0, '"…"') + "`."
            message = f"The table has no values for `{request.name(0)}`."
            raise Mistake(sheet.header.main.span, message, hint, request.where)
        return values


def _lists_of_pieces(book: Rulebook, enum: Node) -> Iterator[tuple[Node, list[str]]]:
    """Each card table whose pieces have a field of that enum, with the names of their fields: that one first."""
    for line in (line for zone in book.all("zone") for line in zone.body if line.kind == "table"):
        piece = book.entries.get(("piece", line.name))
        fields = [field for field in piece.body if field.kind == "field" and not field.children[2]] if piece else []
        own = [field.name for field in fields if field.children[1].text.rstrip("?") == enum.name]
        if own:
            first = next((name for name in own if name.lower() == enum.name.lower()), own[0])
            yield line, [first, *(field.name for field in fields if field.name != first)]


def _own_request(book: Rulebook, enum: Node, line: Node) -> Request:
    columns = [under for under in line.body if under.kind not in ("sheet", "broken")]
    for at, under in enumerate(columns):
        if at or under.kind != "field_column" or under.children[1].text != enum.name or under.children[2]:
            hint = f'Under an enum stand `sheet "…"` and one line like `column "…" is {enum.name}`.'
            raise Mistake(under.span, "This line says nothing about the values of the enum.", hint)
    return request_for(book, line, [enum.name])


def _values_in(sheet: Sheet, reader: CellReader) -> Iterator[Node]:
    at, seen = sheet.columns[0], set[str]()
    for row in sheet.rows:
        spelling = on_one_line(row.cell(at))
        if spelling in seen or spelling in DITTO_MARKS or names_no_value(spelling) or is_marked_total(row, sheet):
            continue
        seen.add(spelling)
        if len(seen) > 2 * limits.VALUES:
            raise row.mistake(at, f"an enum can have at most {limits.VALUES:,} values", "Use a Text field.")
        yield value_in(row, at, spelling, reader)


def _with_new_values(book: Rulebook, enum: Node, line: Node, values: list[Node]) -> Node:
    spellings, old = book.spellings[line.span.source.name], enum.children[1].children
    known = {spellings.get(value.text, value.text): value for value in old}
    new = new_among(values, dict(known))
    for value in new:
        if near := nearly(value.text, list(known)):
            message = f"`{value.doc}` is taken as a new {enum.name}, though it is nearly `{near}`."
            hint = f"If it is new, write `add {value.text} to {enum.name}`. If not, mend the cell."
            note = Note(value.span, "It is here.")
            book.table_doubts.setdefault(line.span, Diagnostic(line.span, message, hint, (note,), "warning"))
    return _with_values(enum, list(old), tuple(new))


def _with_values(enum: Node, first: list[Node], then: tuple[Node, ...]) -> Node:
    name, old = enum.children
    taken = {value.text for value in first}
    values = (*first, *(value for value in then if value.text not in taken))
    return evolve(enum, children=(name, members(values, old.span)))
