"""Making expressions out of others. Whatever is constant is worked out on the way."""

from collections.abc import Callable
from typing import cast

from attrs import evolve

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.graph.expressions import (
    OPERATORS,
    Arithmetic,
    ArithmeticOperator,
    Compare,
    Comparison,
    Constant,
    Each,
    Either,
    Expression,
    Fold,
    Join,
    Let,
    Listing,
    Local,
    Range,
    Within,
)
from gamespec_compiler.graph.types import FLAG, NUMBER, Type
from gamespec_compiler.lowering.scope import Symbols
from gamespec_compiler.sources import Span


def number(value: int, span: Span) -> Constant:
    return Constant(NUMBER, span, value)


def flag(value: bool, span: Span) -> Constant:
    return Constant(FLAG, span, int(value))


def every(finite: Type, span: Span) -> Range:
    return Range(finite.listed, span, number(finite.low, span), number(finite.high, span))


def arithmetic(sign: str, left: Expression, right: Expression | int, span: Span) -> Expression:
    right = number(right, span) if isinstance(right, int) else right
    if isinstance(right, Constant):
        if isinstance(left, Constant) and (right.value or sign not in ("/", "mod")):
            value = OPERATORS[sign](left.value, right.value)
            if abs(value) <= limits.NUMBER:
                return number(value, span)
        if (sign, right.value) in (("+", 0), ("-", 0), ("*", 1), ("/", 1)):
            return evolve(left, type=NUMBER)
    return Arithmetic(NUMBER, span, cast(ArithmeticOperator, sign), left, right)


def compare(sign: str, left: Expression, right: Expression | int, span: Span) -> Expression:
    right = number(right, span) if isinstance(right, int) else right
    if isinstance(left, Constant) and isinstance(right, Constant):
        return flag(bool(OPERATORS[sign](left.value, right.value)), span)
    return Compare(FLAG, span, cast(Comparison, sign), left, right)


def either(condition: Expression, then: Expression, otherwise: Expression, result: Type, span: Span) -> Expression:
    if isinstance(condition, Constant):
        return evolve(then if condition.value else otherwise, type=result)
    return Either(result, span, condition, then, otherwise)


def both(left: Expression, right: Expression, span: Span) -> Expression:
    return either(left, right, flag(False, span), FLAG, span)


def count(items: Expression) -> Expression:
    return Fold(NUMBER, items.span, "count", items)


def as_list(value: Expression) -> Expression:
    return value if value.type.many else Listing(value.type.listed, value.span, (value,))


def within(value: Expression, low: int, high: int, complaint: str, result: Type) -> Expression:
    if isinstance(value, Constant) and low <= value.value <= high:
        return evolve(value, type=result)
    return Within(result, value.span, value, low, high, complaint)


def sharing(symbols: Symbols, value: Expression, use: Callable[[Expression], Expression]) -> Expression:
    """Lets `use` mention the value many times, while it is worked out once."""
    is_plain_range = isinstance(value, Range) and isinstance(value.low, Constant) and isinstance(value.high, Constant)
    if isinstance(value, Constant | Local) or is_plain_range:
        return use(value)
    slot = symbols.new_slot()
    body = use(Local(value.type, value.span, slot))
    return Let(body.type, body.span, slot, value, body)


def mapping(symbols: Symbols, items: Expression, use: Callable[[Expression], Expression]) -> Each:
    slot = symbols.new_slot()
    result = use(Local(items.type.item, items.span, slot))
    return Each(result.type.listed, items.span, slot, items, flag(True, items.span), result)


def constants(value: Expression) -> list[int] | None:
    """The value, or the items of a list, if no play is needed to know them."""
    match value:
        case Constant():
            return [value.value]
        case Range(low=Constant(value=low), high=Constant(value=high)) if high - low < limits.LIST_LENGTH:
            return list(range(low, high + 1))
        case Listing(items=items) if all(isinstance(item, Constant) for item in items):
            return [item.value for item in items if isinstance(item, Constant)]
        case Join(left=left, right=right):
            first, second = constants(left), constants(right)
            if first is not None and second is not None and len(first) + len(second) <= limits.LIST_LENGTH:
                return first + second
    return None


def settled(value: Expression) -> list[int]:
    """Like `constants`, where the language insists on it."""
    found = constants(value)
    if found is not None:
        return found
    if isinstance(value, Within) and isinstance(value.value, Constant):
        raise Mistake(value.span, value.complaint.replace("{}", str(value.value.value)), "Change this value.")
    if isinstance(value, Range) and isinstance(value.low, Constant) and isinstance(value.high, Constant):
        raise Mistake(value.span, f"A list can have at most {limits.LIST_LENGTH:,} items.", "Use a shorter range.")
    if isinstance(value, Arithmetic) and isinstance(value.left, Constant) and isinstance(value.right, Constant):
        hint = f"Numbers go up to {limits.NUMBER:,}, and nothing can be divided by 0."
        raise Mistake(value.span, "This cannot be worked out.", hint)
    hint = "Use numbers, options, `players` and arithmetic."
    raise Mistake(value.span, "This has to be known before the game starts.", hint)
