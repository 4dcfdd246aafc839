"""A table's line in the spec with what stands under it, and the table once its columns and rows are known."""

import re
from collections.abc import Mapping

from attrs import Factory, define, frozen

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Mistake, Note
from gamespec_compiler.graph.rules import Field, Kind, Option
from gamespec_compiler.graph.types import Sort, Type
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.expressions import fixed_value
from gamespec_compiler.semantics.names import field_index, field_indexes
from gamespec_compiler.semantics.scope import Scope
from gamespec_compiler.semantics.tables.cells import CellReader
from gamespec_compiler.semantics.tables.spelling import fold
from gamespec_compiler.syntax.tables import Row
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.tables import table_of

COUNT = -1  # stands for the counts, among the indexes of the fields
_COUNT_HEADINGS = ("count", "copies", "quantity", "qty", "amount")
COUNT_TYPE = Type(Sort.NUMBER, f"0 to {limits.PIECES}", 0, limits.PIECES)


@define
class Request:
    """What the spec asks of a table. Each dict is by the index of a field, or `COUNT`."""

    line: Node
    kind: Kind
    spellings: Mapping[str, str]  # of the names that a variant has renamed since the table was written
    options: Mapping[str, Option]  # those that are numbers, by their folded names
    is_older_than_kind: bool  # a variant has replaced the piece since
    named: dict[int, Node] = Factory(dict)  # the heading or the letter that a line gives
    if_empty: dict[int, int] = Factory(dict)
    settled: dict[int, Node] = Factory(dict)  # the line that names a column, or says that there is none
    lists: str = "pieces"  # or "routes", which have no counts

    def name(self, target: int) -> str:
        if target == COUNT:
            return "count"
        name, *key = self._parts(target)
        return f"{name}[{key[0]}]" if key else name

    def headings(self, target: int) -> list[str]:
        """`cost[ruby]` stands under "Cost ruby" or "Ruby cost"; or under "Ruby", if that can mean nothing else."""
        name, *key = self._parts(target)
        if not key:
            return [name]
        is_alone = sum(fold(self._parts(at)[-1]) == fold(key[0]) for at in self.fields) == 1
        return [f"{name} {key[0]}", f"{key[0]} {name}", *key * is_alone]

    def _parts(self, target: int) -> list[str]:
        field = self.kind.fields[target]
        return [self.spellings.get(name, name) for name in filter(None, (field.declared, field.key_name))]

    @property
    def fields(self) -> range:
        return range(len(self.kind.fields))

    @property
    def count_headings(self) -> list[str]:
        return [word for word in _COUNT_HEADINGS if word not in (fold(self.name(at)) for at in self.fields)]

    @property
    def sought(self) -> dict[int, list[str]]:
        """The headings of the columns about which no line says anything."""
        headings = {**{at: self.headings(at) for at in self.fields}, COUNT: self.count_headings}
        return {target: words for target, words in headings.items() if target not in self.settled}

    def readers(self, scope: Scope) -> dict[int, CellReader]:
        counts = CellReader("count", COUNT_TYPE, self.if_empty.get(COUNT), self._words(scope, COUNT_TYPE), True)
        readers = {COUNT: counts}
        for at, field in enumerate(self.kind.fields):
            default = self.if_empty.get(at, _default(field))
            enum = scope.symbols.book.entries.get(("enum", field.type.name))
            words, is_from_table = self._words(scope, field.type), bool(enum and table_of(enum))
            readers[at] = CellReader(self.name(at), field.type, default, words, is_from_table=is_from_table)
        return readers

    def _words(self, scope: Scope, wanted: Type) -> dict[str, int]:
        """The values of the type; for numbers, the options; and `player` in a zone per Player."""
        named = {word: value for value, word in enumerate(wanted.words)}
        for name, binding in scope.names.items():
            if isinstance(binding.value, tree.Literal) and binding.value.type.name == wanted.name:
                named.setdefault(name, binding.value.value)
        if wanted.sort is Sort.NUMBER:
            named["players"] = len(scope.symbols.player.values)
            named |= {option.name: option.value for option in self.options.values()}
        return {self.spellings.get(name, name): value for name, value in named.items()}

    @property
    def where(self) -> Note:
        return Note(self.line.span, "Lines about the table go under this one, indented.")


@frozen
class Header:
    rows: tuple[Row, ...]  # one, or two
    # For each column, what it may be called. Under two rows of headings, that is either one, or both together.
    titles: tuple[tuple[str, ...], ...]
    main: Row  # the row that names the most

    def title(self, column: int) -> str:
        return self.titles[column][0] if column < len(self.titles) and self.titles[column] else ""


@frozen
class Sheet:
    request: Request
    header: Header
    columns: Mapping[int, int]  # the position of each that is read, by the index of its field, or `COUNT`
    rows: list[Row]  # those that list pieces, or add them up


def read_request(scope: Scope, kind: Kind, line: Node) -> Request:
    symbols = scope.symbols
    spellings = symbols.book.spellings[line.span.source.name]
    numbers = (option for _, option in symbols.options.values() if option.type.sort is Sort.NUMBER)
    options = {fold(spellings.get(option.name, option.name)): option for option in numbers}
    files = [heading.span.source for heading in symbols.book.headings]
    request = Request(line, kind, spellings, options, files.index(line.span.source) < files.index(kind.span.source))
    for under in line.body:
        for target in _targets(scope, request, under):
            if earlier := request.settled.get(target):
                what = "how many there are" if target == COUNT else f"where `{request.name(target)}` comes from"
                note = Note(earlier.span, "The other is here.")
                raise Mistake(under.span, f"Another line already says {what}.", "Delete one of the two.", note)
            request.settled[target] = under
            if under.kind in ("field_column", "count_column"):
                _name_column(scope, request, target, under)
    return request


def _targets(scope: Scope, request: Request, line: Node) -> list[int]:
    match line:
        case Node("count_column" | "one_of_each"):
            return [COUNT]
        case Node("field_column", [_, name, _]):
            names: tuple[Node, ...] = (name,)
        case Node("no_column", [listing]):
            names = listing.children
        case _:
            return []
    known = [name for field in request.kind.fields for name in (field.name, field.declared)]
    if request.is_older_than_kind:  # the column of a field that a variant has dropped is just not read
        names = tuple(name for name in names if name.text in known)
    for name in names:
        if name.text in _COUNT_HEADINGS and name.text not in known:
            meant = "one of each" if line.kind == "no_column" else f"column {line.children[0].text} is the count"
            raise Mistake(name.span, f"The piece has no field `{name.text}`.", f"Write `{meant}`.")
    piece_type = scope.symbols.types[request.kind.name]
    if line.kind == "field_column":
        return [field_index(scope.symbols, piece_type, name)[1] for name in names]
    return [at for name in names for at in field_indexes(scope.symbols, piece_type, name)]


def column_named_by(line: Node) -> Node:
    column = line.children[0]
    if column.kind == "name" and not re.fullmatch(r"[A-Z]{1,3}", column.text):
        hint = f'Write `column "{column.text}"`. Only the letter of a column needs no quotes: `column C`.'
        raise Mistake(column.span, "A heading goes in quotes.", hint)
    return column


def _name_column(scope: Scope, request: Request, target: int, line: Node) -> None:
    request.named[target], if_empty = column_named_by(line), line.children[-1]
    if if_empty:
        wanted = COUNT_TYPE if target == COUNT else request.kind.fields[target].type
        request.if_empty[target] = fixed_value(scope.symbols, if_empty.children[0], wanted)


def _default(field: Field) -> int | None:
    """A forgotten number should not pass for 0, so only a stated default counts for one."""
    return field.blank if field.type.sort is Sort.NUMBER else field.default
