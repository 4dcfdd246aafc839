"""Taking the names of values from the cells of a table, for enums and for maps."""

import difflib
import re

from attrs import evolve

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Mistake, Note, printable
from gamespec_compiler.graph.rules import Field, Kind
from gamespec_compiler.graph.types import TEXT
from gamespec_compiler.semantics.tables.cells import BadCell, CellReader
from gamespec_compiler.semantics.tables.sheets import COUNT, Request, column_named_by
from gamespec_compiler.semantics.tables.spelling import likeness, name_for
from gamespec_compiler.syntax.tables import Row
from gamespec_compiler.syntax.tree import Node, leaf
from gamespec_compiler.variants.rulebook import Rulebook

_NEARLY_THE_SAME = 0.85  # by `difflib`: `acton` is that like `action`, and `mint` is not that like `mine`


def request_for(book: Rulebook, line: Node, names: list[str]) -> Request:
    """The types of the fields are not known yet, so every column is read as text."""
    fields = tuple(Field(name, line.span, "", TEXT, 0, 0) for name in names)
    request = Request(
        line, Kind(line.name, line.span, "", fields, None), book.spellings[line.span.source.name], {}, False
    )
    for under in line.body:
        if under.kind == "field_column" and under.children[1].text in names:
            target = names.index(under.children[1].text)
        elif under.kind == "count_column":
            target = COUNT
        else:
            unread = under.children[0].children if under.kind == "no_column" else ()
            request.settled |= {names.index(name.text): under for name in unread if name.text in names}
            continue
        request.named[target], request.settled[target] = column_named_by(under), under
    return request


def value_in(row: Row, at: int, spelling: str, reader: CellReader) -> Node:
    """It has its cell for a place, and its spelling for a doc comment."""
    try:
        reader.values(spelling)
    except BadCell as bad:
        raise row.mistake(at, bad.problem, bad.hint) from None
    if not (name := name_for(spelling)) or len(spelling) > limits.RENAMED_LENGTH or spelling != printable(spelling):
        hint = f"A name has a letter or a digit, and at most {limits.RENAMED_LENGTH} characters."
        raise row.mistake(at, f"`{spelling[:40]}` cannot be the name of a value", hint)
    return evolve(leaf("number" if name.isdigit() else "name", row.span_of(at), name), doc=spelling)


def new_among(values: list[Node], known: dict[str, Node]) -> list[Node]:
    """Each in its first spelling. `known` has the earlier values, by the names that this table has for them."""
    spelt = {likeness(spelling) for name, value in known.items() for spelling in (name, value.doc) if spelling}
    new = []
    for value in values:
        if likeness(value.doc) in spelt or (value.text in known and not known[value.text].doc):
            continue
        if other := known.get(value.text):
            message = f"`{value.doc}` and `{other.doc}` would both be called `{value.text}`."
            raise Mistake(value.span, message, "Change a letter or a digit.", Note(other.span, "The other is here."))
        spelt |= {likeness(value.doc), likeness(value.text)}
        new.append(known.setdefault(value.text, value))
    return new


def nearly(name: str, known: list[str]) -> str | None:
    """Names that differ in a number are meant to."""
    numbers = re.findall(r"\d+", name)
    rivals = [other for other in known if other[0] == name[0] and re.findall(r"\d+", other) == numbers]
    return next(iter(difflib.get_close_matches(name, rivals[:100], 1, _NEARLY_THE_SAME)), None)
