"""Turning each expression, once, into a function of the position."""

from typing import Any

from gamespec.interpreter.knowledge import Knowledge
from gamespec.interpreter.lists import Lists, too_large
from gamespec.interpreter.position import Fault, Layout, Position, Value
from gamespec_compiler import limits
from gamespec_compiler.graph.expressions import (
    OPERATORS,
    Arithmetic,
    Compare,
    Constant,
    Contents,
    Either,
    Expression,
    FieldOf,
    Let,
    Local,
    OptionValue,
    Read,
    Tally,
    Within,
)
from gamespec_compiler.sources import Span


class Unseen(Exception):
    """A watched expression read a field that `position.watcher` does not know."""

    def __init__(self, span: Span) -> None:
        self.span = span


class Evaluator:
    def __init__(self, layout: Layout, knowledge: Knowledge, watched: bool = False) -> None:
        self.layout, self.knowledge, self.watched = layout, knowledge, watched
        self._lists = Lists(self)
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
        return self._lists.meaning(node)

    def pile(self, node: Contents) -> Value:
        return self._place(self.layout.first_pile[node.zone], node.offset)

    def cell(self, node: Read) -> Value:
        return self._place(self.layout.first_cell[node.variable], node.offset)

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
                raise too_large(node.span)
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
