"""Lowering `for`: comprehensions, rankings, and the head of a loop. These and expressions.py call each other."""

from attrs import evolve

from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.graph.expressions import (
    Each,
    Expression,
    Join,
    Local,
    Lookup,
    Range,
    Ranked,
)
from gamespec_compiler.graph.types import FLAG, NUMBER, Type
from gamespec_compiler.lowering import build, expressions, functions, grids
from gamespec_compiler.lowering.fitting import need_list, need_order, present
from gamespec_compiler.lowering.scope import Scope
from gamespec_compiler.syntax.tree import Node


def enter_loop(scope: Scope, name: Node, source: Node) -> tuple[Scope, int, Expression]:
    """The scope inside `for name in source`, the slot that the loop sets, and the list that it goes through."""
    symbols = scope.symbols
    if source.kind == "call" and source.name == "lines" and ("def", "lines") not in symbols.book.entries:
        return _enter_lines(scope, name, source)
    items = need_list(expressions.lower(scope, source), source)
    return *scope.with_local(name, items.type.item), items


def lower_comprehension(scope: Scope, node: Node, hint: Type | None) -> Expression:
    result, clauses, keys = node.children
    if keys:
        raise Mistake(
            keys.span, "`by` belongs in `ranked`.", "Write `ranked(x for x in … by …)`, and `first(…)` for the best."
        )

    def nest(scope: Scope, remaining: tuple[Node, ...]) -> Expression:
        if not remaining:
            value = expressions.lower(scope, result, hint.item if hint else None)
            if value.type.many:
                raise Mistake(result.span, "A list cannot hold another list.", "Add a second `for` for its items.")
            return value
        inner, slot, items, condition = _clause(scope, remaining[0])
        value = nest(inner.inside(node), remaining[1:])
        return Each(value.type.listed, node.span, slot, items, condition, value)

    return nest(scope, clauses.children)


def lower_ranking(scope: Scope, call: Node, node: Node) -> Expression:
    result, clauses, keys = node.children
    if not keys:
        return functions.apply(scope.symbols, call, (expressions.lower(scope, node),))
    if len(clauses.children) > 1:
        raise Mistake(keys.span, "`by` goes with a single `for`.", "Put the other `for`s in a list of their own.")
    span, clause = node.span, clauses.children[0]
    inner, slot, items, condition = _clause(scope, clause)
    kept = Each(items.type, span, slot, items, condition, Local(items.type.item, span, slot))

    def with_item(item: Expression) -> Scope:
        bound = inner.names[clause.name].value
        return inner.bind(clause.children[0], evolve(bound, index=item) if isinstance(bound, Lookup) else item)

    key_slot = scope.symbols.new_slot()
    key_scope = with_item(Local(items.type.item, span, key_slot))
    key, *further = (build.as_list(need_order(expressions.lower(key_scope, part), part)) for part in keys.children)
    for part in further:
        key = Join(NUMBER.listed, span, key, part)
        key_scope = key_scope.inside(keys)
    ranked = Ranked(items.type, span, key_slot, kept, key)
    mapped = build.mapping(scope.symbols, ranked, lambda item: expressions.lower(with_item(item), result))
    if mapped.result.type.many:
        raise Mistake(result.span, "A list cannot hold another list.", "Rank single values.")
    return mapped


def _clause(scope: Scope, clause: Node) -> tuple[Scope, int, Expression, Expression]:
    name, source, condition = clause.children
    inner, slot, items = enter_loop(scope, name, source)
    return (
        inner,
        slot,
        items,
        expressions.lower_as(inner, condition, FLAG) if condition else build.flag(True, clause.span),
    )


def _enter_lines(scope: Scope, name: Node, call: Node) -> tuple[Scope, int, Expression]:
    """The loop counts through a table of lines, since no value is a list of lists."""
    symbols, span, arguments = scope.symbols, call.span, call.children[1:]
    where = expressions.lower(scope, arguments[0]) if len(arguments) == 2 else None
    if not where or not where.type.columns or (where.type.many and arguments[0].text != where.type.name):
        hint = "Write `lines(Cell, 3)` for all lines of a grid, or `lines(cell, 3)` for those through one cell."
        raise Mistake(span, "`lines` needs a grid or a cell, and a length.", hint)
    grid, length = symbols.types[where.type.name], max(1, expressions.fixed_value(symbols, arguments[1], NUMBER))
    table = grids.lines(grid, length)
    indexes: Expression = Range(NUMBER.listed, span, build.number(0, span), build.number(len(table) - 1, span))
    if not where.type.many:
        indexes = Lookup(NUMBER.listed, span, grids.lines_through(grid, length), present(symbols, where, call))
    slot = symbols.new_slot()
    return scope.bind(name, Lookup(grid.listed, span, table, Local(NUMBER, span, slot))), slot, indexes
