"""Which expressions can do without branches, and which need working out only once in a loop.

In random play most tests are coin tosses, and one branch that the processor guesses wrong costs as much as some
sixty instructions. So it pays to work out both sides of a small `and`, `or` or `if`, and select afterwards.
"""

import math
from collections.abc import Container, Iterator, Mapping

from gamespec_compiler.graph.expressions import (
    Arithmetic,
    Compare,
    Constant,
    Contents,
    Each,
    Either,
    Expression,
    FieldOf,
    Fold,
    Let,
    Local,
    Lookup,
    OptionValue,
    Range,
    Ranked,
    Read,
    Within,
)
from gamespec_compiler.graph.walk import Part, parts_of, walk

CHEAP = 40  # the most that is worth working out in vain
TRIFLE = 6  # what costs no more than a branch that is guessed right
SHORT_LIST = 9


def cost(node: Part, remembered: Container[int], lengths: Mapping[int, float]) -> float:
    """Roughly its instructions, or infinity unless it can be worked out safely when it is not wanted.

    `remembered` has the `id` of what is worked out once, and `lengths` the bounds of the lists that locals hold.
    """

    def of(*parts: Part) -> float:
        return sum(cost(part, remembered, lengths) for part in parts)

    match node:
        case _ if id(node) in remembered:
            return 2
        case Constant() | Local():
            return 0
        case Let(value=value) if value.type.many:
            length = _length(value, lengths)
            inner = cost(node.body, remembered, {**lengths, node.slot: length})
            return of(*parts_of(value)) + inner if length <= SHORT_LIST else math.inf
        case Arithmetic(operator="/" | "mod", right=divisor) if not (isinstance(divisor, Constant) and divisor.value):
            return math.inf
        case OptionValue() | Read() | FieldOf() | Compare() | Either() | Within() | Arithmetic() | Let():
            return math.inf if node.type.many else 1 + of(*parts_of(node))
        case Fold(operator="first" | "last" | "count", items=Contents(offset=offset)):
            return 2 + of(offset)
        case Fold(operator="any" | "all" | "sum" | "count", items=Each() as each) if not each.result.type.many:
            if (length := _length(each.source, lengths)) <= SHORT_LIST:
                return of(*parts_of(each.source)) + max(length, 1) * (1 + of(each.condition, each.result))
    return math.inf


def invariants(slot: int, *body: Expression) -> Iterator[Expression]:
    """The loops inside a loop over `slot` that give the same value each time round."""
    changing = {slot} | _bound_in(*body)
    waiting: list[Part] = list(body)
    while waiting:
        part = waiting.pop()
        if isinstance(part, Fold) and isinstance(part.items, Each):
            used = {inner.slot for inner in walk(part) if isinstance(inner, Local)}
            if not (used - _bound_in(part)) & changing:
                yield part
                continue
        waiting += parts_of(part)


def is_steady(condition: Expression) -> bool:
    """Whether it names no local, so that in a loop it is easy to guess."""
    return not any(isinstance(part, Local) for part in walk(condition))


def _bound_in(*parts: Part) -> set[int]:
    return {part.slot for part in walk(*parts) if isinstance(part, Let | Each | Ranked)}


def _length(node: Expression, lengths: Mapping[int, float]) -> float:
    match node:
        case Range(low=Constant(value=low), high=Constant(value=high)):
            return high - low + 1
        case Lookup():
            return max(map(len, node.table), default=0)
        case Local():
            return lengths.get(node.slot, math.inf)
    return math.inf
