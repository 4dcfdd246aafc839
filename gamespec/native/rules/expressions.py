"""Writing the code that works out an expression."""

import itertools
from collections.abc import Iterator
from typing import Any

from gamespec.native.ir.values import HIGHEST, LOWEST, Int
from gamespec.native.rules.guard import Guard, weight
from gamespec.native.rules.lists import Buffer, Items, stretch
from gamespec.native.rules.ranking import rank
from gamespec.native.rules.world import Pile, World
from gamespec_compiler import limits
from gamespec_compiler.graph.expressions import (
    OPERATORS,
    Arithmetic,
    Compare,
    Constant,
    Contents,
    Each,
    Either,
    Expression,
    FieldOf,
    Find,
    Fold,
    Item,
    Join,
    Let,
    Listing,
    Local,
    Lookup,
    OptionValue,
    Range,
    Ranked,
    Read,
    Slice,
    Tally,
    Within,
)
from gamespec_compiler.graph.walk import walk

_CANNOT_FAIL = (Constant, OptionValue, Local, Read, FieldOf, Compare, Either)
_FEW_PARTS = 16


class Evaluator:
    def __init__(self, world: World, guard: Guard) -> None:
        self.world, self.guard, self.code = world, guard, world.code
        self.locals: dict[int, Any] = {}  # an `Int` or `Items` for each slot

    def buffer(self) -> Buffer:
        return Buffer(self.world.memory, self.guard)

    def lasting(self, items: Items) -> Items:
        """The list as it is now."""
        return items if items.lasting else self.buffer().extend(items).items()

    def pile(self, node: Contents) -> Pile:
        return self.world.pile(node.zone, self.value(node.offset))

    def contents(self, pile: Pile) -> Items:
        return stretch(self.world.pieces, pile.start, self.world.height(pile))

    def value(self, node: Expression) -> Int:
        world = self.world
        match node:
            case Constant():
                return self.code.int(node.value)
            case OptionValue():
                return world.options[node.option].value
            case Local():
                bound: Int = self.locals[node.slot]
                return bound
            case Tally():
                return world.tally[node.site]
            case Read():
                return world.cells[node.variable][self.value(node.offset)]
            case FieldOf():
                return world.field(self.value(node.piece), node.kind, node.field)
            case Arithmetic() | Compare():
                return self._operate(node)
            case Either():
                return self._either(node)
            case Within():
                return self.guard.within(self.value(node.value), node.low, node.high)
            case Let():
                return self.value(self._enter(node))
            case Fold(operator="any" | "all" | "first", items=Each() as items):
                return self._search(node, items)
            case Fold(operator="first" | "last"):
                listed = self.items(node.items)
                self.guard.fail_if(listed.length == 0)
                return listed.at(self.code.int(0) if node.operator == "first" else listed.length - 1)
            case Fold(operator="count") if not isinstance(node.items, Each | Let):
                return self.items(node.items).length
            case Fold():
                return self._fold(node)
            case Item():
                listed, position = self.items(node.items), self.value(node.position)
                self.guard.fail_if((position < 1) | (position > listed.length))
                return listed.at(position - 1)
            case Find():
                return self._find(self.value(node.value), self.items(node.items))
        raise AssertionError(f"no code for {type(node).__name__}")

    def items(self, node: Expression) -> Items:
        world = self.world
        match node:
            case Local():
                bound: Items = self.locals[node.slot]
                return bound
            case Contents():
                return self.contents(self.pile(node))
            case Read():
                offset, lengths = self.value(node.offset), world.list_lengths[node.variable]
                return stretch(world.cells[node.variable], offset * lengths.high, lengths[offset])
            case Let():
                return self.items(self._enter(node))
            case Range():
                return self._range(self.value(node.low), self.value(node.high))
            case Listing():
                return self._listing([self.value(item) for item in node.items])
            case Slice():
                whole, count = self.items(node.items), self.value(node.count)
                self.guard.fail_if((count < 0) | (count > whole.length))
                count = count.known_within(0, whole.length.high)
                self.guard.spend(count)
                return whole.part(whole.length - count if node.from_end else self.code.int(0), count)
            case Lookup():
                return self._lookup(node.table, self.value(node.index))
            case Ranked():
                return self._ranked(node)
            case Either() | Join() | Each():
                return self._collect(node)
        raise AssertionError(f"no code for a list from {type(node).__name__}")

    def stream(self, node: Expression) -> Iterator[tuple[Int, Int]]:
        """A loop over a list that need not be stored: each item, and whether it belongs. Do not leave it early."""
        if isinstance(node, Let):
            yield from self.stream(self._enter(node))
        elif isinstance(node, Each):
            yield from self._each(node, lazy=False)
        else:
            for item in self.items(node):
                yield item, self.code.int(1)

    def _enter(self, node: Let) -> Expression:
        self.locals[node.slot] = self.items(node.value) if node.value.type.many else self.value(node.value)
        return node.body

    def _operate(self, node: Arithmetic | Compare) -> Int:
        left, right = self.value(node.left), self.value(node.right)
        if node.operator in ("/", "mod"):
            self.guard.fail_if(right == 0)
        operate: Any = OPERATORS[node.operator]
        return self.guard.within(operate(left, right), -limits.NUMBER, limits.NUMBER)

    def _either(self, node: Either) -> Int:
        condition = self.value(node.condition)
        if _is_trivial(node.then) and _is_trivial(node.otherwise):
            return condition.select(self.value(node.then), self.value(node.otherwise))
        result, low, high = self.code.variable(), HIGHEST, LOWEST
        for holds in self.code.cases(condition):
            result.value = value = self.value(node.then if holds else node.otherwise)
            low, high = min(low, value.low), max(high, value.high)
        return result.value.known_within(low, high)

    def _each(self, node: Each, lazy: bool) -> Iterator[tuple[Int, Int]]:
        code, source, outside = self.code, self.items(node.source), self.code.current.repeats
        self.guard.spend(source.length * weight(node.condition, node.result))
        joined = code.variable(0)
        for self.locals[node.slot] in source:
            wanted = self.value(node.condition)
            if not node.result.type.many and _is_trivial(node.result):
                yield self.value(node.result), wanted
                continue
            with code.when(wanted):
                if not node.result.type.many:
                    yield self.value(node.result), code.int(1)
                elif lazy and isinstance(node.result, Each):
                    yield from self._each(node.result, lazy)
                elif lazy:
                    yield from ((item, code.int(1)) for item in self.items(node.result))
                else:
                    for item, belongs in self.stream(node.result):
                        if code.current.repeats // outside > limits.LIST_LENGTH:
                            joined.value += belongs
                            self.guard.fail_if(joined.value > limits.LIST_LENGTH)
                        yield item, belongs

    def _search(self, node: Fold, each: Each) -> Int:
        code = self.code
        result = code.variable(int(node.operator == "all"))
        with code.block() as settled:
            for item, wanted in self._each(each, lazy=True):
                settles = wanted if node.operator == "first" else wanted & (item == int(node.operator == "any"))
                with code.when(settles):
                    result.value = item
                    code.jump(settled)
            self.guard.fail_if(code.int(node.operator == "first"))
        return result.value.known_within(*((item.low, item.high) if node.operator == "first" else (0, 1)))

    def _fold(self, node: Fold) -> Int:
        code, operator, outside = self.code, node.operator, self.code.current.repeats
        result = code.variable({"all": 1, "min": HIGHEST, "max": LOWEST}.get(operator, 0))
        length = code.variable(0)
        for item, wanted in self.stream(node.items):
            most, so_far = code.current.repeats // outside, result.value
            length.value += wanted
            if operator != "count":
                combine = {"sum": Int.__add__, "min": Int.at_most, "all": Int.at_most}.get(operator, Int.at_least)
                result.value = wanted.select(combine(so_far, item), so_far)
        count = length.value.known_within(0, most)
        if operator == "count":
            return count
        self.guard.spend(count)
        if operator == "sum":
            total = result.value.known_within(min(0, item.low * most), max(0, item.high * most))
            return self.guard.within(total, -limits.NUMBER, limits.NUMBER)
        if operator in ("any", "all"):
            return result.value.known_within(0, 1)
        self.guard.fail_if(count == 0)
        return result.value.known_within(item.low, item.high)

    def _find(self, value: Int, items: Items) -> Int:
        self.guard.spend(items.length)
        position = self.code.variable(0, 0, items.length.high)
        for done in self.code.count(items.length):  # backwards and to the end, so that no branch is hard to foresee
            at = items.length - done
            position.value = (items.at(at - 1) == value).select(at, position.value)
        return position.value

    def _range(self, low: Int, high: Int) -> Items:
        length = self.guard.within((high - low + 1).at_least(0), 0, limits.LIST_LENGTH)
        return Items(length, lambda index: (low + index).known_within(low.low, high.high))

    def _listing(self, values: list[Int]) -> Items:
        length = self.code.int(len(values))
        if len(values) == 1:
            return Items(length, lambda _: values[0])
        if all(value.low == value.high for value in values):
            return stretch(self.world.memory.table([value.low for value in values]), 0, length, lasting=True)
        buffer = self.buffer()
        for value in values:
            buffer.add(value)
        return Items(length, buffer.items().at)

    def _lookup(self, rows: tuple[tuple[int, ...], ...], index: Int) -> Items:
        table, lengths = self.world.memory.table, [len(row) for row in rows]
        start = index * lengths[0] if len(set(lengths)) == 1 else table([0, *itertools.accumulate(lengths)])[index]
        return stretch(table([item for row in rows for item in row]), start, table(lengths)[index], lasting=True)

    def _collect(self, node: Either | Join | Each) -> Items:
        buffer = self.buffer()

        def add(part: Expression) -> None:
            for item, wanted in self.stream(part):
                buffer.add(item, wanted)

        if isinstance(node, Either):
            for holds in self.code.cases(self.value(node.condition)):
                add(node.then if holds else node.otherwise)
        elif isinstance(node, Join):
            add(node.left)
            add(node.right)
            self.guard.spend(buffer.items().length)
        else:
            add(node)
        return buffer.items()

    def _ranked(self, node: Ranked) -> Items:
        def key_of(item: Int) -> Items:
            self.locals[node.slot] = item
            key = self.items(node.key)
            self.guard.fail_if(key.length > limits.LIST_LENGTH)
            self.guard.spend(key.length)
            return key

        source = self.items(node.source)
        self.guard.spend(source.length * weight(node.key))
        return rank(self.world.memory, self.guard, source, key_of)


def _is_trivial(node: Expression) -> bool:
    """Whether it is safe, and cheaper than a branch, to work it out when it is not needed."""
    parts = list(itertools.islice(walk(node), _FEW_PARTS + 1))
    return len(parts) <= _FEW_PARTS and all(isinstance(part, _CANNOT_FAIL) for part in parts)
