"""Lowering the statements that handle pieces or use chance."""

from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.graph.effects import (
    Deal,
    Effect,
    Put,
    RollField,
    RollVariable,
    Show,
    Shuffle,
    SwapPieces,
    SwapPiles,
    Transfer,
)
from gamespec_compiler.graph.expressions import Contents, Expression, Fold, Read, Slice
from gamespec_compiler.graph.types import NUMBER, Sort, Type
from gamespec_compiler.lowering import build
from gamespec_compiler.lowering.expressions import lower, lower_as, lower_players
from gamespec_compiler.lowering.fitting import describe, present, quote
from gamespec_compiler.lowering.names import field_index
from gamespec_compiler.lowering.scope import Scope
from gamespec_compiler.syntax.tree import Node


def lower_pile(scope: Scope, node: Node) -> Contents:
    pile = lower(scope, node)
    if not isinstance(pile, Contents):
        hint = "Name a zone, like `deck` or `hand[turn]`."
        raise Mistake(node.span, f"{quote(node)} is {describe(pile.type)}, but a zone is needed here.", hint)
    return pile


def lower_pieces(scope: Scope, node: Node) -> Expression:
    pieces = lower(scope, node)
    if pieces.type.sort is not Sort.PIECE:
        hint = "Name a zone, one piece like `top(deck)`, or several like `top(deck, 3)`."
        raise Mistake(node.span, f"{quote(node)} is {describe(pieces.type)}, but pieces are needed here.", hint)
    return present(scope.symbols, pieces, node)


def lower_put(scope: Scope, node: Node) -> Effect:
    what, side, where = node.children
    pieces, target, under = lower_pieces(scope, what), lower_pile(scope, where), side.text == "under"
    _check_kind(pieces, target, where)
    match pieces:
        case Contents():
            return Transfer(node.span, node.text, pieces, None, True, target, under)
        case Slice(items=Contents() as source, count=count, from_end=from_top):
            return Transfer(node.span, node.text, source, count, from_top, target, under)
        case Fold(operator=end, items=Contents() as source):
            return Transfer(node.span, node.text, source, build.number(1, what.span), end == "last", target, under)
    return Put(node.span, node.text, build.as_list(pieces), target, under)


def lower_deal(scope: Scope, node: Node) -> Effect:
    how_many, where_from, where_to = node.children
    count = lower_as(scope, how_many, NUMBER)
    source, target = lower_pile(scope, where_from), lower_pile(scope, where_to)
    _check_kind(source, target, where_to)
    return Deal(node.span, node.text, count, source, target)


def lower_swap(scope: Scope, node: Node) -> Effect:
    left, right = (lower_pieces(scope, child) for child in node.children)
    _check_kind(left, right, node.children[1])
    if isinstance(left, Contents) and isinstance(right, Contents):
        return SwapPiles(node.span, node.text, left, right)
    if left.type.many or right.type.many:
        raise Mistake(node.span, "`swap` takes two single pieces, or two zones.", "Use `put` for anything else.")
    return SwapPieces(node.span, node.text, left, right)


def lower_shuffle(scope: Scope, node: Node) -> Effect:
    target = lower(scope, node.children[0])
    if not isinstance(target, Contents | Read) or not target.type.many:
        message = f"{quote(node.children[0])} cannot be shuffled."
        raise Mistake(node.children[0].span, message, "Name a zone, or a variable that holds a list.")
    return Shuffle(node.span, node.text, target)


def lower_roll(scope: Scope, node: Node) -> Effect:
    what = node.children[0]
    if what.kind == "dot":
        pieces = lower_pieces(scope, what.children[0])
        kind, field = field_index(scope.symbols, pieces.type, what.children[1])
        _check_sides(scope.symbols.kinds[pieces.type.name][1].fields[field].type, what)
        scope.symbols.rolled.add((kind, field))
        return RollField(node.span, node.text, build.as_list(pieces), kind, field)
    target = lower(scope, what)
    if not isinstance(target, Read):
        hint = "Roll a variable like `var die: 1 to 6`, or a field of some pieces, like `roll cup.face`."
        raise Mistake(what.span, f"{quote(what)} cannot be rolled.", hint)
    _check_sides(target.type, what)
    return RollVariable(node.span, node.text, target)


def shown_fields(scope: Scope, what: Node) -> tuple[Expression, tuple[int, ...]]:
    """The pieces, as a list, and the fields that `pieces` or `pieces.field` stands for."""
    pieces = lower_pieces(scope, what.children[0] if what.kind == "dot" else what)
    fields = tuple(range(len(scope.symbols.kinds[pieces.type.name][1].fields)))
    if what.kind == "dot":
        fields = (field_index(scope.symbols, pieces.type, what.children[1])[1],)
    return build.as_list(pieces), fields


def lower_show(scope: Scope, node: Node) -> Effect:
    what, to = node.children
    pieces, fields = shown_fields(scope, what)
    audience = lower_players(scope, to) if to else build.every(scope.symbols.player, node.span)
    return Show(node.span, node.text, pieces, fields, audience)


def _check_kind(pieces: Expression, target: Expression, where: Node) -> None:
    if pieces.type.name != target.type.name:
        message = f"{quote(where)} is for {target.type.name}, not for {pieces.type.name}."
        raise Mistake(where.span, message, "A zone holds one kind of piece.")


def _check_sides(rolled: Type, node: Node) -> None:
    if rolled.many or not rolled.is_finite:
        message = f"{quote(node)} is {describe(rolled)}, so it is not clear what can come up."
        raise Mistake(node.span, message, "Declare it with a range like `1 to 6`, or with an enum.")
