"""Go to definition, and the outline."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gamespec_compiler.editing.mentions import declarations_of, mention_at
from gamespec_compiler.pipeline import Compilation
from gamespec_compiler.sources import Source, Span, start_of
from gamespec_compiler.syntax.tree import DECISIONS, Node
from gamespec_compiler.vocabulary import DECLARATIONS

_LISTED = (*DECLARATIONS, "face", "field", "within", "move", "measure", "text", "language", "test", "strategy")
_HOLDERS = ("add", "replace", "options", "add_move", "replace_move")


class OutlineEntry(NamedTuple):
    sort: str
    name: str
    name_span: Span
    extent: Span  # the line with all that is indented under it
    children: list["OutlineEntry"]


def definitions(compilation: Compilation, cursor: Span) -> list[Span]:
    for reference, base in compilation.layers[-1].bases.items() if compilation.layers else ():
        if reference.touches(cursor):
            return [start_of(base)]
    if mention := mention_at(compilation, cursor):
        places = [declaration.span for declaration in declarations_of(compilation, mention)]
        return places or [symbol.place for symbol in mention.symbols if symbol.place]
    tables = compilation.book.tables if compilation.book else {}
    return [start_of(table) for line, table in tables.items() if line.touches(cursor)]


def outline(compilation: Compilation) -> list[OutlineEntry]:
    return list(_entries(compilation.layers[-1].lines if compilation.layers else ()))


def way_in(compilation: Compilation, own: Source, elsewhere: Span) -> Span:
    """The line of this file that brings in the other: the one that names the table, or else the heading."""
    for line, table in compilation.book.tables.items() if compilation.book else ():
        if table == elsewhere.source and line.source == own:
            return line
    return compilation.layers[-1].heading.span if compilation.layers else start_of(own)


def _entries(nodes: Iterable[Node]) -> Iterator[OutlineEntry]:
    for node in nodes:
        if node.kind in _HOLDERS:
            yield from _entries((*node.children, *node.body))
        elif node.kind in (*_LISTED, "when"):
            name, places = node.children[0], (part.span for part in node.descendants() if part)
            sort, title = "in" if node.kind == "within" else node.kind, name.unquoted.strip() or name.text
            title = node.text.removesuffix(":") if sort == "when" else title
            extent = node.span.through(max(places, key=lambda at: at[3:]))
            yield OutlineEntry(sort, title, name.span, extent, list(_entries(node.body)))
        elif node.kind in (*DECISIONS, "if", "else_if", "else", "for", "repeat"):
            yield from _entries(node.body)
