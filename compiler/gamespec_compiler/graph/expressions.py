"""Expressions. They change nothing and use no chance; their parts are worked out in field order.

`and`, `or`, `not`, defs and most built-in functions have been rewritten into these by now.
"""

import operator
from collections.abc import Callable
from typing import Literal

from attrs import field, frozen

from gamespec_compiler.graph.types import Type
from gamespec_compiler.sources import Span

ArithmeticOperator = Literal["+", "-", "*", "/", "mod"]
Comparison = Literal["==", "!=", "<", "<=", ">", ">="]
FoldOperator = Literal["count", "sum", "any", "all", "min", "max", "first", "last"]

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "mod": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@frozen
class Expression:
    type: Type
    span: Span = field(eq=False, repr=False)


@frozen
class Constant(Expression):
    value: int


@frozen
class OptionValue(Expression):
    """An option that does not shape the match, so one machine code can serve all its values."""

    option: int


@frozen
class Local(Expression):
    """A name bound by a loop, a `let`, a call or a move. No two binders share a slot."""

    slot: int


@frozen
class Read(Expression):
    """One cell of a variable. The offset is in range: any check is a `Within` inside it."""

    variable: int
    offset: Expression


@frozen
class Contents(Expression):
    """The pieces in one pile of a zone, from the bottom to the top."""

    zone: int
    offset: Expression


@frozen
class FieldOf(Expression):
    piece: Expression
    kind: int
    field: int


@frozen
class Tally(Expression):
    """How often a site (a state, move or arrow) has been passed. Only measures use it."""

    site: int


@frozen
class Arithmetic(Expression):
    """Division rounds down, and `mod` has the sign of the divisor. Fails on overflow or a zero divisor."""

    operator: ArithmeticOperator
    left: Expression
    right: Expression


@frozen
class Compare(Expression):
    operator: Comparison
    left: Expression
    right: Expression


@frozen
class Either(Expression):
    """Works out only the branch that the condition selects. The branches may be lists."""

    condition: Expression
    then: Expression
    otherwise: Expression


@frozen
class Within(Expression):
    """The value, which must lie in `low..high`. `{}` in the complaint stands for a value that does not."""

    value: Expression
    low: int
    high: int
    complaint: str = field(eq=False)


@frozen
class Let(Expression):
    slot: int
    value: Expression
    body: Expression


@frozen
class Fold(Expression):
    """One value from a list. `min`, `max`, `first` and `last` fail on an empty one.

    Directly over an `Each`, `any`, `all` and `first` stop at the item that settles them.
    """

    operator: FoldOperator
    items: Expression


@frozen
class Item(Expression):
    """The item at a position, counted from 1. Fails outside the list."""

    items: Expression
    position: Expression


@frozen
class Find(Expression):
    """The first position of a value, counted from 1, or 0."""

    value: Expression
    items: Expression


@frozen
class Range(Expression):
    """From `low` to `high`, both included; empty if `high` is less. Also every value of an enum."""

    low: Expression
    high: Expression


@frozen
class Listing(Expression):
    items: tuple[Expression, ...]


@frozen
class Join(Expression):
    left: Expression
    right: Expression


@frozen
class Slice(Expression):
    """The first or last `count` items, in their order. Fails if there are not that many."""

    items: Expression
    count: Expression
    from_end: bool


@frozen
class Lookup(Expression):
    """One row of a fixed table, such as a line on a grid. The index is in range."""

    table: tuple[tuple[int, ...], ...]
    index: Expression


@frozen
class Each(Expression):
    """The result for each item that meets the condition. Results that are lists are joined."""

    slot: int
    source: Expression
    condition: Expression
    result: Expression


@frozen
class Ranked(Expression):
    """The items, highest key first. Keys are lists, compared like words; ties keep their order."""

    slot: int
    source: Expression
    key: Expression
