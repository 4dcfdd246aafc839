"""Which expressions can do without branches, and which need working out only once in a loop.

In random play most tests are coin tosses, and one branch that the processor guesses wrong costs as much as some
sixty instructions. So it pays to work out both sides of a small `and`, `or` or `if`, and select afterwards.
"""

import math
from collections.abc import Callable, Container, Iterator, Mapping

from gamespec_compiler.analysis.access import free_locals
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.walk import Part, parts_of, walk

CHEAP = 40  # the most that is worth working out in vain
TRIFLE = 6  # what costs no more than a branch that is guessed right
SHORT_LIST = 9


def cost(
    node: ex.Expression, remembered: Container[int], lengths: Mapping[int, float], is_sifted: Callable[[Part], object]
) -> float:
    """Roughly its instructions, or infinity unless it can be worked out safely when it is not wanted.

    `remembered` has the `id` of what is worked out once, and `lengths` the bounds of the lists that locals hold.
    `is_sifted` tells which folds need no loop.
    """

    def of(*parts: Part) -> float:
        return sum(cost(part, remembered, lengths, is_sifted) for part in parts if isinstance(part, ex.Expression))

    match node:
        case _ if id(node) in remembered:
            return 2
        case ex.Constant() | ex.Local():
            return 0
        case ex.Let(value=value) if value.type.many:
            length = _length(value, lengths)
            inner = cost(node.body, remembered, {**lengths, node.slot: length}, is_sifted)
            return of(*parts_of(value)) + inner if length <= SHORT_LIST else math.inf
        case ex.Arithmetic(operator="/" | "mod") if not (isinstance(node.right, ex.Constant) and node.right.value):
            return math.inf
        case (
            ex.OptionValue() | ex.Read() | ex.FieldOf() | ex.Compare() | ex.Either() | ex.Within() | ex.Arithmetic()
            | ex.Let()
        ):  # fmt: skip
            return math.inf if node.type.many else 1 + of(*parts_of(node))
        case ex.Fold(operator="first" | "last" | "count", items=ex.Contents(offset=offset)):
            return 2 + of(offset)
        case ex.Fold(items=ex.Each(source=ex.Contents(offset=offset)) as each) if is_sifted(node):
            return 1 + of(offset) + of(each.condition, each.result) / 2
        case ex.Fold(operator="any" | "all" | "sum" | "count", items=ex.Each() as each) if not each.result.type.many:
            if (length := _length(each.source, lengths)) > SHORT_LIST:
                return math.inf
            return of(*parts_of(each.source)) + max(length, 1) * (1 + of(each.condition, each.result))
        case (
            ex.Contents() | ex.Tally() | ex.Fold() | ex.Item() | ex.Find() | ex.Range() | ex.Listing() | ex.Join()
            | ex.Slice() | ex.Lookup() | ex.Group() | ex.Each() | ex.Ranked() | ex.EachSubset() | ex.Recursion()
            | ex.Again()
        ):  # fmt: skip
            return math.inf


def invariants(slot: int, *body: ex.Expression) -> Iterator[ex.Expression]:
    """The loops inside a loop over `slot` that give the same value each time round."""
    outside = free_locals(*body) - {slot}
    waiting: list[Part] = list(body)
    while waiting:
        part = waiting.pop()
        if isinstance(part, ex.Fold) and isinstance(part.items, ex.Each) and free_locals(part) <= outside:
            yield part
        else:
            waiting += parts_of(part)


def is_steady(condition: ex.Expression) -> bool:
    """Whether it names no local, so that in a loop it is easy to guess."""
    return not any(isinstance(part, ex.Local) for part in walk(condition))


def _length(node: ex.Expression, lengths: Mapping[int, float]) -> float:
    match node:
        case ex.Range(low=ex.Constant(value=low), high=ex.Constant(value=high)):
            return high - low + 1
        case ex.Lookup():
            return max(map(len, node.table), default=0)
        case ex.Local():
            return lengths.get(node.slot, math.inf)
        case _:
            return math.inf
