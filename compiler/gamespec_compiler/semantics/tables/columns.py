"""Which column fills which field, and which holds the counts."""

from collections.abc import Mapping

from gamespec_compiler.diagnostics import Mistake, Note, listed, printable, suggest
from gamespec_compiler.semantics.tables.cells import CellReader
from gamespec_compiler.semantics.tables.headers import column_line, loose_names
from gamespec_compiler.semantics.tables.sheets import COUNT, Header, Request
from gamespec_compiler.semantics.tables.spelling import fold, fold_heading, fold_loosely, on_one_line
from gamespec_compiler.sources import column_letters, column_position, in_quotes
from gamespec_compiler.syntax.tables import Row
from gamespec_compiler.syntax.tree import Node

_LONGEST_QUOTED = 60


def match_columns(
    request: Request, header: Header, rows: list[Row], readers: Mapping[int, CellReader]
) -> dict[int, int]:
    """The spec's own lines come first, then the headings that are a name, and then those that are loosely one."""
    columns = {target: _find_named(request, header, rows, target, name) for target, name in request.named.items()}
    columns |= match_closely(request, header, set(columns.values()))
    names = [[loose_names(title, request) for title in titles] for titles in header.titles]
    for likelihood in range(3):
        for target, words in request.sought.items():
            keys = set(map(fold_loosely, words)) - {""}
            places = [at for at, own in enumerate(names) if any(name[likelihood] in keys for name in own)]
            places = [at for at in places if at not in columns.values()]
            if target not in columns and len(places) == 1 and _may_fill(readers[target], rows, places[0]):
                columns[target] = places[0]
    return columns


def match_closely(request: Request, header: Header, taken: set[int]) -> dict[int, int]:
    free = {at: cell for at, cell in enumerate(header.main.cells) if cell and at not in taken}
    headings, columns = {at: fold_heading(cell) for at, cell in free.items()}, {}
    for target, words in request.sought.items():
        places = []
        for word in words:
            found = [at for at in free if headings[at] == fold(word) and at not in places]
            if sum(fold(request.name(other)) == fold(word) for other in request.fields) > 1:
                found = [at for at in found if free[at] == word]  # only their case tells these fields apart
            if len(found) > 1:  # such as `Rank` and `Rank (old)`
                found = [at for at in found if fold(free[at]) == fold(word)] or found
            if len(found) > 1:
                raise _two_columns(request, header, target, found, f"there is already a column `{word}`")
            places += found
        if len(places) > 1:
            first, second = (on_one_line(free[at][:40]) for at in sorted(places)[:2])
            both = "say how many there are" if target == COUNT else f"fit `{request.name(target)}`"
            raise _two_columns(request, header, target, sorted(places), f"`{first}` and `{second}` both {both}")
        if places:
            columns[target] = places[0]
    return columns


def as_written(header: Header, column: int) -> str:
    """How a spec names the column: by its heading if that will do, and otherwise by its letter."""
    title = on_one_line(header.title(column))
    if title and len(title) <= _LONGEST_QUOTED and title == printable(title) and _headed(header, title) == [column]:
        return in_quotes(title)
    return column_letters(column)


def _may_fill(reader: CellReader, rows: list[Row], column: int) -> bool:
    """A spare column must not be refused for its cells just because its heading is like a name."""
    is_needed = reader.default is None and not reader.is_count
    cells = {row.cell(column) for row in rows} - {""}
    return is_needed or sum(map(reader.accepts, cells)) * 2 > len(cells) or not cells


def _headed(header: Header, heading: str) -> list[int]:
    for key in (on_one_line, fold_loosely, fold_heading):
        wanted = key(heading)
        if wanted and (places := [at for at, titles in enumerate(header.titles) if wanted in map(key, titles)]):
            return places
    return []


def _find_named(request: Request, header: Header, rows: list[Row], target: int, name: Node) -> int:
    note = Note(header.main.span, "These are its headings.")
    if name.kind == "name":
        at = column_position(name.text)
        if not (header.title(at) or any(row.cell(at) for row in rows)):
            raise Mistake(name.span, f"Column {name.text} of the table is empty.", "Check the letter.", note)
        return at
    places = _headed(header, name.unquoted)
    if len(places) > 1:
        raise _two_columns(request, header, target, places, f"there is already a column {name.text}")
    if not places:
        known = [on_one_line(titles[0][:_LONGEST_QUOTED]) for titles in header.titles if titles]
        hint = suggest(name.unquoted, known, f"It has {listed(known, 'and')}.")
        raise Mistake(name.span, f"The table has no column {name.text}.", hint, note)
    return places[0]


def _two_columns(request: Request, header: Header, target: int, places: list[int], problem: str) -> Mistake:
    lines = [column_line(request, target, as_written(header, at)) for at in places[:2]]
    return header.main.mistake(places[1], problem, f"Say which is meant: {listed(lines)}.", request.where)
