"""The built-in functions, each written out in the few expressions of the rule graph."""

from attrs import evolve

from gamespec_compiler import limits
from gamespec_compiler.graph.expressions import (
    Expression,
    FieldOf,
    Find,
    Fold,
    Item,
    Join,
    Listing,
    Ranked,
    Slice,
    constants,
)
from gamespec_compiler.graph.strategies import Knows
from gamespec_compiler.graph.types import NUMBER, Sort
from gamespec_compiler.lowering.boards import lower_on_board
from gamespec_compiler.lowering.build import Builder, all_of, arithmetic, compare, count, either, every, number, within
from gamespec_compiler.semantics import tree
from gamespec_compiler.sources import Span


def lower_function(b: Builder, call: tree.FunctionCall, values: list[Expression]) -> Expression:
    span, first = call.span, values[0]

    def present(at: int = 0) -> Expression:
        return b.narrowed(values[at], values[at].type.present, call.arguments[at].quoted)

    match name := call.name:
        case "knows":
            reads = (value for value in values if isinstance(value, FieldOf))
            return all_of([Knows(call.type, span, read.piece, read.kind, read.field) for read in reads], span)
        case "count":
            return Fold(NUMBER, span, "count", first)
        case "sum" if first.type.optional:
            none, zero = first.type.none, number(0, span)
            return Fold(
                NUMBER,
                span,
                name,
                b.mapping(first, lambda n: either(compare("==", n, none, span), zero, n, NUMBER, span)),
            )
        case "sum" | "any" | "all":
            return Fold(call.type, span, name, b.narrowed(first, call.type.listed, call.arguments[0].quoted))
        case "min" | "max" if len(values) == 1:
            return Fold(first.type.present.item, span, name, present())
        case "min" | "max":
            sign, left, right = "<=" if name == "min" else ">=", present(0), present(1)
            return b.sharing(
                left, lambda x: b.sharing(right, lambda y: either(compare(sign, x, y, span), x, y, call.type, span))
            )
        case "abs":
            return b.magnitude(present())
        case "first" | "last" | "top" | "bottom":
            return end_of(first, [*map(present, range(1, len(values)))], name in ("last", "top"), span)
        case "position" | "after" | "before" | "around" if len(values) == 2:
            return _in_list(b, call, first, values[1])
        case "position":
            return arithmetic("+", present(), 1, span)
        case "after" | "before":
            size = len(call.type.values)
            moved = arithmetic("+", present(), (1 if name == "after" else -1) % size, span)
            return evolve(arithmetic("mod", moved, size, span), type=call.type)
        case "around":
            return b.sharing(present(), lambda skipped: _rotated(every(call.type.item, span), skipped, span))
        case "others":
            ring = b.sharing(present(), lambda skipped: _rotated(every(call.type.item, span), skipped, span))
            return Slice(call.type, span, ring, number(len(call.type.values) - 1, span), from_end=True)
        case "ranked" if isinstance(call.arguments[0], tree.Comprehension) and call.arguments[0].keys:
            return first
        case "ranked":
            items = present()
            item = b.new_local(items.type.item, span)
            return Ranked(items.type, span, item.slot, items, Listing(NUMBER.listed, span, (item,)))
        case _:
            return lower_on_board(b, call, values)


def end_of(items: Expression, how_many: list[Expression], from_end: bool, span: Span) -> Expression:
    if how_many:
        return Slice(items.type, span, items, how_many[0], from_end)
    if known := constants(items):
        return evolve(number(known[-1 if from_end else 0], span), type=items.type.item)
    return Fold(items.type.item, span, "last" if from_end else "first", items)


def _in_list(b: Builder, call: tree.FunctionCall, item: Expression, items: Expression) -> Expression:
    span, complaint = call.span, f"{call.arguments[0].quoted} is not in the list."
    if call.name == "after" and item.type.sort is Sort.PLAYER:
        player, among = (argument.text for argument in call.arguments)
        complaint += f" The next player who is would be `first(p for p in others({player}) if p in {among})`."

    def position(ring: Expression) -> Expression:
        return within(Find(NUMBER, span, item, ring), 1, limits.NUMBER, complaint, NUMBER)

    def going_round(ring: Expression) -> Expression:
        if call.name == "around":
            return b.sharing(arithmetic("-", position(ring), 1, span), lambda skipped: _rotated(ring, skipped, span))
        moved = arithmetic("+", position(ring), 0 if call.name == "after" else -2, span)
        return Item(ring.type.item, span, ring, arithmetic("+", arithmetic("mod", moved, count(ring), span), 1, span))

    return position(items) if call.name == "position" else b.sharing(items, going_round)


def _rotated(ring: Expression, skipped: Expression, span: Span) -> Expression:
    rest = Slice(ring.type, span, ring, arithmetic("-", count(ring), skipped, span), from_end=True)
    return Join(ring.type, span, rest, Slice(ring.type, span, ring, skipped, from_end=False))
