"""How one value, or one piece, is spread over the columns of a tensor."""

from collections.abc import Iterator

from gamespec.seats.values import UNKNOWN, Json, plain
from gamespec_compiler.analysis.inventory import faces_of
from gamespec_compiler.graph.rules import RuleGraph, Variable
from gamespec_compiler.graph.types import Sort

MOST_ONE_HOT = 32  # values of a counter, or of a number that a move takes
_AMOUNT = object()  # in place of the values of a counter that has more

Mark = tuple[int, float]  # a column, and what is added to it


class FieldColumns:
    """A column for each value that each field of a kind can have."""

    def __init__(self, graph: RuleGraph, kind: int) -> None:
        self._columns: dict[tuple[str, object], int] = {}
        for at, field in enumerate(graph.kinds[kind].fields):
            held, first_values = field.type, sorted({face[at] for face in faces_of(graph, kind)})
            values: list[object]
            if field.is_assigned and held.sort is Sort.NUMBER and len(held.values) > MOST_ONE_HOT:
                values = [_AMOUNT]
            else:
                values = [plain(held, value) for value in (held.values if field.changes else first_values)]
            if field.changes and held.optional and (field.is_assigned or held.none in first_values):
                values.append(None)
            self._columns |= {(field.name, value): column for column, value in enumerate(values, len(self._columns))}
        self.keys = [("field", *key) for key in self._columns]  # alike in kinds that have such a field
        self.width = len(self._columns)

    def marks(self, piece: Json) -> Iterator[Mark]:
        """For the fields that are known."""
        for name, value in piece["face"].items():
            is_listed = (name, value) in self._columns
            yield (self._columns[name, value], 1) if is_listed else (self._columns[name, _AMOUNT], value)


class VariableColumns:
    """For one cell. After the value comes a column for `none`, if it could pass for a value, and one for "unknown"."""

    def __init__(self, graph: RuleGraph, held: Variable) -> None:
        self._type = value_type = held.type
        self._fields = None
        if value_type.sort is Sort.PIECE:
            self._fields = FieldColumns(graph, graph.kind_index(value_type.name))
            self._size = 1 + self._fields.width
        elif value_type.sort in (Sort.NUMBER, Sort.FLAG):
            self._size = 1 + held.room if value_type.many else 1
        else:
            self._size = len(value_type.values)
        has_none = value_type.sort is Sort.NUMBER and value_type.optional and not value_type.many
        self.width = self._size + has_none + (held.visibility != "open")

    def marks(self, value: Json) -> Iterator[Mark]:
        """A number is itself, and a name is one-hot. A list of names gives the place of each, counted from 1."""
        held, items = self._type, value if isinstance(value, list) else [value]
        if value == UNKNOWN:
            yield self.width - 1, 1
        elif self._fields:
            for piece in filter(None, items):
                yield 0, 1
                yield from ((1 + column, amount) for column, amount in self._fields.marks(piece))
        elif held.sort not in (Sort.NUMBER, Sort.FLAG):
            yield from {
                held.words.index(item): place for place, item in enumerate(items, 1) if item is not None
            }.items()
        elif held.many:
            yield from enumerate([len(items), *(item or 0 for item in items)])
        elif value is not None:
            yield 0, value
        elif held.sort is Sort.NUMBER:
            yield self._size, 1
