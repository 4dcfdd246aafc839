"""The places of `map City from "routes.csv"`, which has a route on each row.

They are read as the file is applied, and from then on stand under the map as if they had been typed there.
"""

import re
from collections.abc import Callable, Iterator

from attrs import evolve

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.graph.types import TEXT
from gamespec_compiler.semantics.tables.cells import CellReader, names_no_value
from gamespec_compiler.semantics.tables.headers import column_line
from gamespec_compiler.semantics.tables.rows import DITTO_MARKS
from gamespec_compiler.semantics.tables.sheets import COUNT, Request, Sheet
from gamespec_compiler.semantics.tables.spelling import likeness, on_one_line
from gamespec_compiler.semantics.tables.values import new_among, request_for, value_in
from gamespec_compiler.syntax.tables import Row
from gamespec_compiler.syntax.tree import ABSENT, Node, leaf, members
from gamespec_compiler.variants.rulebook import Rulebook

_ENDS = ("from", "to")
_READER = CellReader("place", TEXT, 0, {})


def with_places(book: Rulebook, declaration: Node, table: Node, read: Callable[[Request], Sheet]) -> Node:
    sheet = read(_request(book, table))
    for target in {0, 1} - sheet.columns.keys():
        hint = "Say which it is: `" + column_line(sheet.request, target, '"…"') + "`."
        raise Mistake(sheet.header.main.span, f"The table has no column `{_ENDS[target]}`.", hint, sheet.request.where)
    routes = list(_routes(sheet))
    if not routes:
        raise Mistake(sheet.header.main.span, "This table lists no routes.", "Add a row for each under this one.")
    places = new_among([place for route in routes for place in route], {})
    if len(places) > limits.PLACES:
        raise Mistake(places[limits.PLACES].span, f"A map can have at most {limits.PLACES} places.", "Use fewer.")
    by_spelling = {likeness(word): place.text for place in places for word in (place.text, place.doc)}
    ends: dict[str, dict[str, Node]] = {place.text: {} for place in places}
    for start, *others in routes:
        for end in others:
            name = by_spelling[likeness(end.doc)]
            ends[by_spelling[likeness(start.doc)]].setdefault(name, leaf(end.kind, end.span, name))
    return evolve(declaration, body=tuple(_line(place, [*ends[place.text].values()]) for place in places))


def _request(book: Rulebook, table: Node) -> Request:
    named = set[str]()
    for under in (under for under in table.body if under.kind not in ("sheet", "broken")):
        end = under.children[1].text if under.kind == "field_column" and not under.children[2] else ""
        if end not in _ENDS or end in named:
            hint = 'Under a map stand `sheet "…"`, one `column "…" is from` and one `column "…" is to`.'
            raise Mistake(under.span, "This line says nothing more about the routes of the map.", hint)
        named.add(end)
    request = request_for(book, table, [*_ENDS])
    return evolve(request, spellings={}, settled={**request.settled, COUNT: table}, lists="routes")


def _routes(sheet: Sheet) -> Iterator[list[Node]]:
    """For each row, the place that it starts from and then those that it leads to."""
    start_at, end_at = sheet.columns[0], sheet.columns[1]
    rows = [row for row in sheet.rows if row.cell(start_at) or row.cell(end_at)]
    alone = {likeness(row.cell(at)) for row in rows for at in (start_at, end_at)} - {""}
    for row in rows:
        start, end = on_one_line(row.cell(start_at)), row.cell(end_at)
        ends = [] if end and names_no_value(end) else _several(row, end_at, alone)
        yield [_place(row, start_at, start), *(_place(row, end_at, one) for one in ends)]


def _several(row: Row, at: int, alone: set[str]) -> list[str]:
    """`Paris, Rome` is two places if each also has a cell to itself, while `Washington, D.C.` is one."""
    parts = [on_one_line(part) for part in re.split(r"[,;/|\n]", row.cell(at)) if part.strip()]
    unknown = [part for part in parts if likeness(part) not in alone]
    if len(parts) < 2 or len(unknown) == len(parts):
        return [on_one_line(row.cell(at))]
    if unknown:
        hint = "If it is a place, give it a row of its own. If all this is one name, write it without the separator."
        raise row.mistake(at, f"this seems to list several places, but `{unknown[0][:40]}` is in no other cell", hint)
    return parts


def _place(row: Row, at: int, spelling: str) -> Node:
    if spelling in DITTO_MARKS or names_no_value(spelling):
        hint = "Name a place at both ends of each route. For a place with no routes, write `none` under `to`."
        raise row.mistake(at, "a place is missing", hint)
    return value_in(row, at, spelling, _READER)


def _line(place: Node, ends: list[Node]) -> Node:
    if not ends:
        return Node("place", (place, ABSENT), place.span, (0,))
    return Node("place", (place, members(ends, place.span)), place.span, (0, ": ", 1))
