"""The built-in functions. Each is written out in the few expressions of the rule graph."""

from collections.abc import Callable
from typing import cast

from attrs import evolve, frozen

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.graph.expressions import (
    Expression,
    Find,
    Fold,
    FoldOperator,
    Item,
    Join,
    Listing,
    Local,
    Lookup,
    Ranked,
    Slice,
    Tally,
)
from gamespec_compiler.graph.types import FLAG, NUMBER, Sort, Type
from gamespec_compiler.lowering import build, grids
from gamespec_compiler.lowering.fitting import common, convert, describe, need_list, need_order, present, quote
from gamespec_compiler.lowering.scope import Scope, Symbols
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.tree import Node

# What people bring from other languages.
HABITS = {"size": "count", "len": "count", "length": "count", "next": "after", "previous": "before"}


@frozen
class Call:
    symbols: Symbols
    name: str
    span: Span
    nodes: tuple[Node, ...]
    values: tuple[Expression, ...]

    def typed(self, at: int, wanted: Type) -> Expression:
        return convert(self.symbols, self.values[at], wanted, self.nodes[at])

    def items(self, at: int) -> Expression:
        return need_list(self.values[at], self.nodes[at])

    def ordered(self, at: int) -> Expression:
        return present(self.symbols, need_order(self.values[at], self.nodes[at]), self.nodes[at])

    def named_value(self) -> Expression:
        """The first argument, which must be a player or a value of an enum."""
        value = self.values[0]
        if value.type.many or value.type.sort not in (Sort.PLAYER, Sort.ENUM):
            message = f"{quote(self.nodes[0])} is {describe(value.type)}, so `{self.name}` needs a list to look in."
            raise Mistake(self.span, message, f"Write `{self.name}(item, list)`.")
        return present(self.symbols, value, self.nodes[0])

    def position_in(self, items: Expression) -> Expression:
        common(self.values[0].type, items.type.item, self.span)
        found = Find(NUMBER, self.span, self.values[0], items)
        return build.within(found, 1, limits.NUMBER, f"{quote(self.nodes[0])} is not in the list.", NUMBER)


def _count(call: Call) -> Expression:
    node = call.nodes[0]
    if node.kind == "comprehension" and node.children[0].kind != "name" and call.values[0].type.sort is Sort.FLAG:
        hint = "Move the question to the end: `count(x for x in … if …)`."
        raise Mistake(node.children[0].span, "This would count every item, whether the answer is yes or no.", hint)
    return Fold(NUMBER, call.span, "count", call.items(0))


def _total(call: Call) -> Expression:
    item = NUMBER if call.name == "sum" else FLAG
    return Fold(item, call.span, cast(FoldOperator, call.name), call.typed(0, item.listed))


def _extreme(call: Call) -> Expression:
    if len(call.values) == 1:
        call.items(0)
        items = call.ordered(0)
        return Fold(items.type.item, call.span, cast(FoldOperator, call.name), items)
    left, right = call.ordered(0), call.ordered(1)
    result = common(left.type, right.type, call.span)
    if result.many:
        raise Mistake(call.span, f"`{call.name}` takes one list, or two single values.", "Join the lists with `+`.")

    def choose(first: Expression, second: Expression) -> Expression:
        is_first = build.compare("<=" if call.name == "min" else ">=", first, second, call.span)
        return build.either(is_first, first, second, result, call.span)

    return build.sharing(call.symbols, left, lambda a: build.sharing(call.symbols, right, lambda b: choose(a, b)))


def _abs(call: Call) -> Expression:
    def magnitude(value: Expression) -> Expression:
        negated = build.arithmetic("-", build.number(0, call.span), value, call.span)
        return build.either(build.compare("<", value, 0, call.span), negated, value, NUMBER, call.span)

    return build.sharing(call.symbols, call.typed(0, NUMBER), magnitude)


def _end(call: Call) -> Expression:
    items, from_end = call.items(0), call.name in ("last", "top")
    if len(call.values) == 2:
        return Slice(items.type, call.span, items, call.typed(1, NUMBER), from_end)
    if known := build.constants(items):
        return evolve(build.number(known[-1 if from_end else 0], call.span), type=items.type.item)
    return Fold(items.type.item, call.span, "last" if from_end else "first", items)


def _position(call: Call) -> Expression:
    if len(call.values) == 2:
        return call.position_in(call.items(1))
    return build.arithmetic("+", call.named_value(), 1, call.span)


def _neighbour(call: Call) -> Expression:
    span, step = call.span, 1 if call.name == "after" else -1
    if len(call.values) == 1:
        value = call.named_value()
        size = len(value.type.values)
        moved = build.arithmetic("+", value, step % size, span)
        return evolve(build.arithmetic("mod", moved, size, span), type=value.type)

    def in_ring(ring: Expression) -> Expression:
        moved = build.arithmetic("+", call.position_in(ring), step - 1, span)
        position = build.arithmetic("+", build.arithmetic("mod", moved, build.count(ring), span), 1, span)
        return Item(ring.type.item, span, ring, position)

    return build.sharing(call.symbols, call.items(1), in_ring)


def _around(call: Call) -> Expression:
    symbols, span = call.symbols, call.span

    def rotate(ring: Expression, skipped: Expression) -> Expression:
        rest = Slice(ring.type, span, ring, build.arithmetic("-", build.count(ring), skipped, span), from_end=True)
        return Join(ring.type, span, rest, Slice(ring.type, span, ring, skipped, from_end=False))

    if len(call.values) == 1:
        start = call.named_value()
        return build.sharing(symbols, start, lambda skipped: rotate(build.every(start.type, span), skipped))

    def in_ring(ring: Expression) -> Expression:
        before = build.arithmetic("-", call.position_in(ring), 1, span)
        return build.sharing(symbols, before, lambda skipped: rotate(ring, skipped))

    return build.sharing(symbols, call.items(1), in_ring)


def _ranked(call: Call) -> Expression:
    if call.items(0).type.sort is Sort.PIECE:
        raise Mistake(call.span, "Pieces have no order of their own.", "Write `ranked(c for c in … by c.rank)`.")
    items, slot = call.ordered(0), call.symbols.new_slot()
    key = Listing(NUMBER.listed, call.span, (Local(items.type.item, call.span, slot),))
    return Ranked(items.type, call.span, slot, items, key)


def _on_grid(call: Call) -> Expression:
    grid, span = call.values[0].type, call.span
    if not grid.columns or grid.many:
        message = f"{quote(call.nodes[0])} is {describe(grid)}, but `{call.name}` needs a cell of a grid."
        raise Mistake(span, message, "Declare one like `grid Cell: 3 by 3`.")
    cell = call.named_value()
    if call.name == "neighbours":
        return Lookup(cell.type.listed, span, grids.neighbours(cell.type), cell)
    from_zero = build.arithmetic("/" if call.name == "row" else "mod", cell, grid.columns, span)
    return build.arithmetic("+", from_zero, 1, span)


# Each function with how it may be called; the commas give the number of arguments.
FUNCTIONS: dict[str, tuple[Callable[[Call], Expression], tuple[str, ...]]] = {
    "count": (_count, ("list",)),
    "sum": (_total, ("numbers",)),
    **dict.fromkeys(("any", "all"), (_total, ("answers",))),
    **dict.fromkeys(("min", "max"), (_extreme, ("list", "a, b"))),
    "abs": (_abs, ("number",)),
    **dict.fromkeys(("first", "last", "top", "bottom"), (_end, ("list", "list, how_many"))),
    "position": (_position, ("item", "item, list")),
    **dict.fromkeys(("after", "before"), (_neighbour, ("item", "item, list"))),
    "around": (_around, ("item", "item, list")),
    "ranked": (_ranked, ("list",)),
    **dict.fromkeys(("row", "column", "neighbours"), (_on_grid, ("cell",))),
}


def apply(symbols: Symbols, node: Node, values: tuple[Expression, ...]) -> Expression:
    call = Call(symbols, node.name, node.span, node.children[1:], values)
    lower, forms = FUNCTIONS[call.name]
    if all(form.count(",") + 1 != len(call.values) for form in forms):
        hint = "Write " + " or ".join(f"`{call.name}({form})`" for form in forms) + "."
        raise Mistake(call.span, f"`{call.name}` cannot work on {len(call.values)} values.", hint)
    return lower(call)


def times(scope: Scope, node: Node, arguments: list[Node]) -> Expression:
    symbols = scope.symbols
    if not scope.measuring:
        raise Mistake(node.span, "`times` can be used only in a measure.", "Keep the count in a variable.")
    if len(arguments) != 1 or arguments[0].kind != "name":
        raise Mistake(node.span, "`times` takes the name of one state or move.", "Write it like `times(bomb)`.")
    name = arguments[0]
    sites = [symbols.states[name.text]] if symbols.declaration(name, "state") else symbols.move_sites.get(name.text)
    if not sites:
        known = [*symbols.states, *symbols.move_sites]
        raise symbols.unknown(name, f"There is no state or move `{name.text}`.", known, "Check its spelling.")
    tallies = tuple(Tally(NUMBER, node.span, site) for site in sites)
    return Fold(NUMBER, node.span, "sum", Listing(NUMBER.listed, node.span, tallies))


def not_callable(symbols: Symbols, name: Node) -> Exception:
    book, word = symbols.book, name.text
    if word in book.names("zone", "var"):
        return Mistake(name.span, f"`{word}` takes square brackets.", f"Write `{word}[…]`.")
    if word in book.names("action"):
        return Mistake(name.span, f"The action `{word}` gives no value.", "Put it on a line of its own.")
    if word in book.names("piece"):
        hint = "List all pieces under a zone, and move them from there with `put`."
        return Mistake(name.span, "Pieces are not made during a game.", hint)
    if word in HABITS:
        return Mistake(name.span, f"There is no function `{word}`.", f"Write `{HABITS[word]}`.")
    hint = "Declare it with `def`. For chance, use `roll`, `shuffle` or `deal`."
    return symbols.unknown(name, f"There is no function `{word}`.", [*book.names("def"), *FUNCTIONS], hint)
