"""Loops over lists: comprehensions, and the sums, counts and searches over them."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from attrs import evolve

from gamespec.native.ir.values import HIGHEST, LOWEST, Int
from gamespec.native.rules.guard import weight
from gamespec.native.rules.lists import Items
from gamespec.native.rules.shortcuts import CHEAP, SHORT_LIST
from gamespec.native.rules.subsets import subsets
from gamespec_compiler import limits
from gamespec_compiler.graph.expressions import Each, EachSubset, Fold, Lookup
from gamespec_compiler.graph.walk import walk

if TYPE_CHECKING:
    from gamespec.native.rules.expressions import Evaluator

_HANDFUL = 4  # items that are taken together, so that most short lists are done in one turn of the loop
_TINY = 12  # the cost of a body that is worth running for items that are not there


def each(evaluator: "Evaluator", node: Each | EachSubset, lazy: bool) -> Iterator[tuple[Int, Int]]:
    """A loop that gives each result, and whether it belongs. Only a `lazy` one may be left early."""
    if isinstance(node, EachSubset):
        yield from _results(evaluator, node, subsets(evaluator, node), lazy)
        return
    source = _source(evaluator, node)
    with evaluator.remembering(node.slot, node.condition, node.result):
        if not lazy and _is_straight(evaluator, node):
            yield from _straight(evaluator, node, source, lambda: evaluator.code.int(1))
        else:
            yield from _results(evaluator, node, source, lazy)


def _results(
    evaluator: "Evaluator", node: Each | EachSubset, source: Iterable[Int | Items], lazy: bool
) -> Iterator[tuple[Int, Int]]:
    code, guard, outside = evaluator.code, evaluator.guard, evaluator.code.current.repeats
    length = code.variable(0)
    for evaluator.locals[node.slot] in source:
        with code.when(evaluator.value(node.condition)):
            results: Iterable[tuple[Int, Int]]
            if not node.result.type.many:
                results = [(evaluator.value(node.result), code.int(1))]
            elif lazy and isinstance(node.result, Each | EachSubset):
                results = each(evaluator, node.result, lazy)
            elif lazy:
                results = ((item, code.int(1)) for item in evaluator.items(node.result))
            else:
                results = evaluator.stream(node.result)
            for item, belongs in results:
                if not lazy and code.current.repeats // outside > limits.LIST_LENGTH:
                    length.value += belongs
                    guard.fail_if(length.value > limits.LIST_LENGTH)
                yield item, belongs


def search(evaluator: "Evaluator", operator: str, node: Each | EachSubset) -> Int:
    """`any`, `all` or `first`. Items after the one that settles it cannot make it fail."""
    code, settling = evaluator.code, int(operator == "any")
    if operator != "first" and isinstance(node, Each) and _is_straight(evaluator, node):
        is_open, source = code.variable(1, 0, 1), _source(evaluator, _with_even_rows(node))
        with evaluator.remembering(node.slot, node.condition, node.result):
            for answer, belongs in _straight(evaluator, node, source, lambda: is_open.value):
                is_open.value &= (belongs & (answer == settling)) ^ 1
        return is_open.value ^ settling
    result = code.variable(1 - settling)
    with code.block() as settled:
        for item, _ in each(evaluator, node, lazy=True):
            with code.when(code.int(1) if operator == "first" else item == settling):
                result.value = item
                code.jump(settled)
        evaluator.guard.fail_if(code.int(operator == "first"))
    return result.value.known_within(*((item.low, item.high) if operator == "first" else (0, 1)))


def fold(evaluator: "Evaluator", node: Fold) -> Int:
    code, guard, operator, outside = evaluator.code, evaluator.guard, node.operator, evaluator.code.current.repeats
    result, length = code.variable({"all": 1, "min": HIGHEST, "max": LOWEST}.get(operator, 0)), code.variable(0)
    for item, belongs in evaluator.stream(node.items):
        most, so_far = code.current.repeats // outside, result.value
        length.value += belongs
        if operator != "count":
            combine = {"sum": Int.__add__, "min": Int.at_most, "all": Int.at_most}.get(operator, Int.at_least)
            result.value = belongs.select(combine(so_far, item), so_far)
    count = length.value.known_within(0, most)
    if operator == "count":
        return count
    guard.spend(count)
    if operator == "sum":
        total = result.value.known_within(min(0, item.low * most), max(0, item.high * most))
        return guard.within(total, -limits.NUMBER, limits.NUMBER)
    if operator in ("any", "all"):
        return result.value.known_within(0, 1)
    guard.fail_if(count == 0)
    return result.value.known_within(item.low, item.high)


def find(evaluator: "Evaluator", value: Int, items: Items) -> Int:
    evaluator.guard.spend(items.length)
    position = evaluator.code.variable(0, 0, items.length.high)
    for done in evaluator.code.count(items.length):  # backwards and to the end, so that no branch is hard to foresee
        at = items.length - done
        position.value = (items.at(at - 1) == value).select(at, position.value)
    return position.value


def _source(evaluator: "Evaluator", node: Each) -> Items:
    source = evaluator.items(node.source)
    evaluator.guard.spend(source.length * weight(node.condition, node.result))
    return source


def _with_even_rows(node: Each) -> Each:
    """For `any` and `all`, where an item may as well come twice. A loop of one length has less to test."""
    source = node.source
    if not isinstance(source, Lookup) or not all(source.table):
        return node
    longest = max(map(len, source.table), default=0)
    table = tuple(row + row[-1:] * (longest - len(row)) for row in source.table)
    return evolve(node, source=evolve(source, table=table)) if longest <= _HANDFUL else node


def _is_straight(evaluator: "Evaluator", node: Each) -> bool:
    if not evaluator.guard.is_wanted.is_always(1):
        return True  # something round it has been found cheap
    return not node.result.type.many and evaluator.cost(node.condition, node.result) <= CHEAP


def _straight(
    evaluator: "Evaluator", node: Each, source: Items, is_open: Callable[[], Int]
) -> Iterator[tuple[Int, Int]]:
    """The loop with no branch in its body."""
    body = (node.condition, node.result)
    is_tiny = evaluator.cost(*body) <= _TINY and not any(isinstance(part, Each) for part in walk(*body))
    for evaluator.locals[node.slot], is_there in _in_handfuls(source, _HANDFUL if is_tiny else 1, is_open):
        with evaluator.guard.only_if(is_there & is_open()):
            wanted = evaluator.value(node.condition)
            with evaluator.guard.only_if(wanted):
                result = evaluator.value(node.result)
        yield result, is_there & wanted


def _in_handfuls(items: Items, size: int, is_open: Callable[[], Int]) -> Iterator[tuple[Int, Int]]:
    """Each item and 1; to fill the last handful, some harmless value and 0."""
    code, length = items.length.code, items.length
    if length.low == length.high <= SHORT_LIST:
        yield from ((item, code.int(1)) for item in items)
        return
    size = max(1, length.high) if length.high <= _HANDFUL else size
    with code.block() as settled:
        for handful in code.count(length if size == 1 else ((length + size - 1) // size).at_least(1)):
            code.jump_if(is_open() == 0, settled)
            for offset in code.count(size):
                index = handful * size + offset
                is_there = code.int(1) if size == 1 else index < length
                yield items.at_if(is_there, index), is_there
