"""Turning each expression, once, into a function of the position.

A list may be the pile itself, so nobody changes one, and whoever keeps one copies it.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from gamespec.interpreter.knowledge import Knowledge
from gamespec.interpreter.position import Fault, Layout, Position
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
from gamespec_compiler.sources import Span

Value = Callable[[Position], Any]
_FOLDS: dict[str, Callable[[Sequence[int]], int]] = {"sum": sum, "min": min, "max": max, "any": any, "all": all}


class Unseen(Exception):
    """A watched expression read a field that `position.watcher` does not know."""

    def __init__(self, span: Span) -> None:
        self.span = span


class Evaluator:
    def __init__(self, layout: Layout, knowledge: Knowledge, watched: bool = False) -> None:
        self.layout, self.knowledge, self.watched = layout, knowledge, watched
        self.size = 0  # parts translated so far; a loop is charged the size of its body for each item

    def value(self, node: Expression) -> Value:
        self.size += 1
        match node:
            case Constant(value=constant):
                return lambda p: constant
            case OptionValue():
                setting = self.layout.graph.options[node.option].value
                return lambda p: setting
            case Local(slot=slot):
                return lambda p: p.locals[slot]
            case Tally(site=site):
                return lambda p: p.tally[site]
            case Read():
                return self._read(node)
            case Contents():
                return self._contents(node)
            case FieldOf():
                return self._field(node)
            case Arithmetic():
                return self._arithmetic(node)
            case Compare():
                return self._compare(node)
            case Either():
                condition, then, otherwise = map(self.value, (node.condition, node.then, node.otherwise))
                return lambda p: then(p) if condition(p) else otherwise(p)
            case Within():
                return self._within(node)
            case Let():
                return self._let(node)
            case Fold(operator="any" | "all", items=Each() as items) if not items.result.type.many:
                return self._quantifier(items, settling=node.operator == "any")
            case Fold(operator="any" | "all" | "first", items=Each() as items):
                return self._search(node, items)
            case Fold():
                return self._fold(node)
            case Item():
                return self._item(node)
            case Find():
                return self._find(node)
            case Range():
                return self._range(node)
            case Listing(items=[only]):
                item = self.value(only)
                return lambda p: [item(p)]
            case Listing():
                values = [self.value(item) for item in node.items]
                return lambda p: [value(p) for value in values]
            case Join():
                left, right, span = self.value(node.left), self.value(node.right), node.span
                return lambda p: _not_too_long(p, [*left(p), *right(p)], span)
            case Slice():
                return self._slice(node)
            case Lookup(table=table):
                index = self.value(node.index)
                return lambda p: table[index(p)]
            case Each():
                return self._each(node)
            case Ranked():
                return self._ranked(node)
        raise AssertionError(f"no meaning for {type(node).__name__}")

    def pile(self, node: Contents) -> Value:
        return self._place(self.layout.first_pile[node.zone], node.offset)

    def cell(self, node: Read) -> Value:
        return self._place(self.layout.first_cell[node.variable], node.offset)

    def subject(self, node: Expression, p: Position) -> str:
        """What to call a list in an error."""
        return f"`{self.layout.pile_name(self.pile(node)(p))}`" if isinstance(node, Contents) else "The list"

    def _place(self, first: int, offset: Expression) -> Value:
        if isinstance(offset, Constant):
            place = first + offset.value
            return lambda p: place
        further = self.value(offset)
        return lambda p: first + further(p)

    def _contents(self, node: Contents) -> Value:
        first = self.layout.first_pile[node.zone]
        match node.offset:
            case Constant(value=offset):
                return lambda p: p.piles[first + offset]
            case Local(slot=slot):
                self.size += 1
                return lambda p: p.piles[first + p.locals[slot]]
        further = self.value(node.offset)
        return lambda p: p.piles[first + further(p)]

    def _read(self, node: Read) -> Value:
        first = self.layout.first_cell[node.variable]
        match node.offset:
            case Constant(value=offset):
                return lambda p: p.cells[first + offset]
            case Local(slot=slot):
                return lambda p: p.cells[first + p.locals[slot]]
        cell = self.cell(node)
        return lambda p: p.cells[cell(p)]

    def _field(self, node: FieldOf) -> Value:
        piece_of, field, stride = self.value(node.piece), node.field, self.knowledge.stride

        def watched_field(p: Position) -> int:
            piece = piece_of(p)
            if not p.known[piece] >> (p.watcher * stride + field) & 1:
                raise Unseen(node.span)
            return int(p.faces[piece][field])

        if self.watched:
            return watched_field
        if isinstance(node.piece, Local):
            slot = node.piece.slot
            return lambda p: p.faces[p.locals[slot]][field]
        return lambda p: p.faces[piece_of(p)][field]

    def _arithmetic(self, node: Arithmetic) -> Value:
        left, right, operate = self.value(node.left), self.value(node.right), OPERATORS[node.operator]

        def arithmetic(p: Position) -> int:
            try:
                number = operate(left(p), right(p))
            except ZeroDivisionError:
                raise Fault(node.span, "This divides by 0.", "Check the divisor with an `if` first.") from None
            if abs(number) > limits.NUMBER:
                raise _too_large(node.span)
            return number

        return arithmetic

    def _compare(self, node: Compare) -> Value:
        if not self.watched and (test := self._field_test(node)):
            return test
        left, holds = self.value(node.left), OPERATORS[node.operator]
        if isinstance(node.right, Constant):
            constant = node.right.value
            return lambda p: holds(left(p), constant)
        right = self.value(node.right)
        if node.operator == "==":
            return lambda p: left(p) == right(p)
        return lambda p: holds(left(p), right(p))

    def _field_test(self, node: Compare) -> Value | None:
        """`card.suit == suit` is the body of most loops, so it gets a single function."""
        match node:
            case Compare(operator="==", left=FieldOf(piece=Local(slot=slot), field=field), right=Local(slot=other)):
                self.size += 3
                return lambda p: p.faces[p.locals[slot]][field] == p.locals[other]
            case Compare(left=FieldOf(piece=Local(slot=slot), field=field), right=Constant(value=constant)):
                self.size += 2
                holds = OPERATORS[node.operator]
                return lambda p: holds(p.faces[p.locals[slot]][field], constant)
        return None

    def _within(self, node: Within) -> Value:
        value_of, low, high = self.value(node.value), node.low, node.high

        def within(p: Position) -> int:
            value: int = value_of(p)
            if not low <= value <= high:
                raise Fault(node.span, node.complaint.replace("{}", str(value)), "Check it with an `if` first.")
            return value

        return within

    def _let(self, node: Let) -> Value:
        slot, value, body = node.slot, self.value(node.value), self.value(node.body)

        def let(p: Position) -> Any:
            p.locals[slot] = value(p)
            return body(p)

        return let

    def _empty(self, node: Fold, p: Position) -> Fault:
        message = f"{self.subject(node.items, p)} is empty, so there is nothing to take from it."
        return Fault(node.span, message, "Check `count(…) > 0` first, or refill it.")

    def _fold(self, node: Fold) -> Value:
        items_of, operator, span = self.value(node.items), node.operator, node.span
        if operator == "count":
            return lambda p: len(items_of(p))
        needs_item, combine = operator in ("min", "max", "first", "last"), _FOLDS.get(operator)

        def fold(p: Position) -> int:
            items: Sequence[int] = items_of(p)
            if needs_item and not items:
                raise self._empty(node, p)
            if combine is None:
                return items[0 if operator == "first" else -1]
            p.spend(len(items), span)
            if abs(number := combine(items)) > limits.NUMBER:
                raise _too_large(span)
            return number

        return fold

    def _quantifier(self, each: Each, settling: bool) -> Value:
        """`any` is settled by a yes, and `all` by a no."""
        source, condition, start = self._loop(each)
        answer, slot, span, weight = self.value(each.result), each.slot, each.span, self.size - start + 1

        def quantifier(p: Position) -> bool:
            items, bound = source(p), p.locals
            p.spend(len(items) * weight, span)
            for bound[slot] in items:
                if (condition is None or condition(p)) and answer(p) == settling:
                    return settling
            return not settling

        return quantifier

    def _search(self, node: Fold, each: Each) -> Value:
        stream = self._stream(each)

        def first(p: Position) -> int:
            for item in stream(p):
                return item
            raise self._empty(node, p)

        return first if node.operator == "first" else lambda p: (any if node.operator == "any" else all)(stream(p))

    def _loop(self, node: Each) -> tuple[Value, Value | None, int]:
        """The source, the condition unless it always holds, and where the size of the body starts to count."""
        source, start = self.value(node.source), self.size
        always = isinstance(node.condition, Constant) and node.condition.value
        return source, None if always else self.value(node.condition), start

    def _stream(self, node: Each) -> Callable[[Position], Iterator[int]]:
        source, condition, start = self._loop(node)
        result: Value = self._stream(node.result) if isinstance(node.result, Each) else self.value(node.result)
        slot, span, joins, weight = node.slot, node.span, node.result.type.many, self.size - start + 1

        def stream(p: Position) -> Iterator[int]:
            items, bound = source(p), p.locals
            p.spend(len(items) * weight, span)
            for bound[slot] in items:
                if condition is None or condition(p):
                    if joins:
                        yield from result(p)
                    else:
                        yield result(p)

        return stream

    def _each(self, node: Each) -> Value:
        source, condition, start = self._loop(node)
        result = self.value(node.result)
        slot, span, joins, weight = node.slot, node.span, node.result.type.many, self.size - start + 1

        def each(p: Position) -> list[int]:
            items, bound, results = source(p), p.locals, list[int]()
            p.spend(len(items) * weight, span)
            for bound[slot] in items:
                if condition is None or condition(p):
                    if joins:
                        results += result(p)
                        _check_length(len(results), span)
                    else:
                        results.append(result(p))
            return results

        return each

    def _ranked(self, node: Ranked) -> Value:
        source, start = self.value(node.source), self.size
        key_of, weight = self.value(node.key), self.size - start + 1

        def ranked(p: Position) -> list[int]:
            def key(item: int) -> list[int]:
                p.locals[node.slot] = item
                return list(_not_too_long(p, key_of(p), node.span))

            items = source(p)
            p.spend(len(items) * weight, node.span)
            return sorted(items, key=key, reverse=True)

        return ranked

    def _item(self, node: Item) -> Value:
        items_of, position_of = self.value(node.items), self.value(node.position)

        def item(p: Position) -> int:
            items, position = items_of(p), position_of(p)
            if not 1 <= position <= len(items):
                message = f"{self.subject(node.items, p)} has {len(items)} in it, so none at position {position}."
                raise Fault(node.span, message, "Positions count from 1 up to `count(…)`.")
            return int(items[position - 1])

        return item

    def _find(self, node: Find) -> Value:
        value_of, items_of = self.value(node.value), self.value(node.items)

        def find(p: Position) -> int:
            value, items = value_of(p), items_of(p)
            p.spend(len(items), node.span)
            return int(items.index(value)) + 1 if value in items else 0

        return find

    def _range(self, node: Range) -> Value:
        low_of, high_of = self.value(node.low), self.value(node.high)

        def numbers(p: Position) -> range:
            found = range(low_of(p), high_of(p) + 1)
            _check_length(len(found), node.span)
            return found

        match node.low, node.high:
            case Constant(value=low), Constant(value=high) if high - low < limits.LIST_LENGTH:
                always = range(low, high + 1)
                return lambda p: always
        return numbers

    def _slice(self, node: Slice) -> Value:
        items_of, count_of = self.value(node.items), self.value(node.count)

        def part(p: Position) -> Sequence[int]:
            items: Sequence[int] = items_of(p)
            count = count_of(p)
            if not 0 <= count <= len(items):
                raise too_few(self.subject(node.items, p), len(items), count, node.span)
            p.spend(count, node.span)
            return items[len(items) - count :] if node.from_end else items[:count]

        return part


def too_few(subject: str, size: int, wanted: int, span: Span) -> Fault:
    state = f"has {size} in it" if size else "is empty"
    return Fault(span, f"{subject} {state}, so {wanted} cannot be taken.", "Check `count(…)` first, or refill it.")


def _too_large(span: Span) -> Fault:
    return Fault(span, f"This number grows beyond {limits.NUMBER:,}.", "Keep it down with `min`.")


def _check_length(length: int, span: Span) -> None:
    if length > limits.LIST_LENGTH:
        raise Fault(span, f"This list has more than {limits.LIST_LENGTH:,} items.", "Use a shorter range.")


def _not_too_long(p: Position, items: Sequence[int], span: Span) -> Sequence[int]:
    _check_length(len(items), span)
    p.spend(len(items), span)
    return items
