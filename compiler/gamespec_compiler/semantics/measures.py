"""Checking a `measure` line."""

import math

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.graph.types import FLAG, NUMBER, Sort
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.expressions import check, check_as, declared_type
from gamespec_compiler.semantics.scope import Scope, Symbols
from gamespec_compiler.syntax.tree import Node, leaf


def check_measure(symbols: Symbols, node: Node) -> tree.Def:
    """Its parameters are a value for each `per`, and then the list of the winners, if it names them."""
    title, per, body = node.children
    indexes, scope = _indexes(symbols, per), Scope(symbols, measuring=True)
    winners = tree.Local(leaf("name", title.span, "winners"), symbols.player.listed, title.span)
    is_taken = winners.text in (*symbols.book.names("option", "zone", "var", "def"), *symbols.types, *symbols.members)
    for local in (*[winners] * (not is_taken), *indexes):
        scope = scope.bind_unwritten(local.text, local)
    value = check(scope, body)
    value = value if value.type == FLAG else check_as(scope, body, NUMBER)
    return tree.Def(node, (*indexes, *[winners] * tree.mentions(value, winners)), value)


def _indexes(symbols: Symbols, per: Node) -> list[tree.Local]:
    """As under a zone, `player` stands for each `Player`, and `good` for each `Good`."""
    indexes: list[tree.Local] = []
    for written in per.children:
        held = declared_type(symbols, written)
        if held.sort not in (Sort.PLAYER, Sort.ENUM):
            hint = "After `per` comes `Player`, an enum, a grid or a map."
            raise Mistake(written.span, f"There cannot be a measure per `{written.text}`.", hint)
        name = held.name.lower()
        if any(index.text == name for index in indexes):
            raise Mistake(written.span, f"`{name}` cannot stand for two things.", "Name each type once after `per`.")
        indexes.append(tree.Local(leaf("name", written.span, name), held, written.span))
    if (size := math.prod(len(index.type.values) for index in indexes)) > limits.VALUES:
        message = f"This measure would give {size:,} figures, and the limit is {limits.VALUES:,}."
        raise Mistake(per.span, message, "Leave out a type after `per`.")
    return indexes
