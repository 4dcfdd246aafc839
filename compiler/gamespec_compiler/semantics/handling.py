"""Checking the statements that handle pieces or use chance."""

from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.graph.expressions import Contents, Either, Expression, Let, Read
from gamespec_compiler.graph.rules import Zone
from gamespec_compiler.graph.types import NUMBER, Sort, Type
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.expressions import check, check_as, check_players, with_key
from gamespec_compiler.semantics.names import field_indexes, field_of, which_one
from gamespec_compiler.semantics.scope import Scope
from gamespec_compiler.semantics.type_rules import describe
from gamespec_compiler.syntax.tree import Node


def check_pile(scope: Scope, node: Node) -> tree.Expression:
    pile = check(scope, node)
    if not _is_pile(scope, pile):
        hint = "Name a zone, like `deck` or `hand[turn]`."
        raise Mistake(node.span, f"{pile.quoted} is {describe(pile.type)}, but a zone is needed here.", hint)
    return pile


def check_put(scope: Scope, node: Node) -> tree.Put:
    what, side, where = node.children
    pieces = _pieces(scope, what)
    return tree.Put(node, pieces, _same_kind(pieces, check_pile(scope, where)), side.text == "under")


def check_deal(scope: Scope, node: Node) -> tree.Deal:
    how_many, where_from, where_to = node.children
    count, source = check_as(scope, how_many, NUMBER), check_pile(scope, where_from)
    return tree.Deal(node, count, source, _same_kind(source, check_pile(scope, where_to)))


def check_swap(scope: Scope, node: Node) -> tree.Swap:
    left = _pieces(scope, node.children[0])
    right = _same_kind(left, _pieces(scope, node.children[1]))
    if (left.type.many or right.type.many) and not (_is_pile(scope, left) and _is_pile(scope, right)):
        raise Mistake(node.span, "`swap` takes two single pieces, or two zones.", "Use `put` for anything else.")
    return tree.Swap(node, left, right)


def check_shuffle(scope: Scope, node: Node) -> tree.Shuffle:
    target = check(scope, node.children[0])
    if not (_is_place(scope, target) or _is_pile(scope, target)) or not target.type.many:
        raise Mistake(
            target.span, f"{target.quoted} cannot be shuffled.", "Name a zone, or a variable that holds a list."
        )
    return tree.Shuffle(node, target)


def check_roll(scope: Scope, node: Node) -> tree.Roll:
    what = node.children[0]
    if what.kind == "dot":
        field = field_of(scope.symbols, what, _pieces(scope, what.children[0]))
        _check_sides(field.type, field)
        scope.symbols.rolled.add((field.kind, field.field))
        return tree.Roll(node, field)
    target = check(scope, what)
    if not _is_place(scope, target) or target.type.sort is Sort.PIECE:
        hint = "Roll a variable like `var die: 1 to 6`, or a field of some pieces, like `roll cup.face`."
        raise Mistake(what.span, f"{target.quoted} cannot be rolled.", hint)
    _check_sides(scope.symbols.fold(target, target.type).type, target)
    return tree.Roll(node, target)


def check_counter(scope: Scope, place: Node, sign: str) -> tree.FieldOf:
    """The field that an assignment changes."""
    dot = place.children[0] if place.kind == "index" else place
    field = field_of(scope.symbols, dot, pieces := _pieces(scope, dot.children[0]))
    if place is not dot:
        field = with_key(scope, place, field)
    elif field.per:
        raise which_one(place.span, field.name, [field.per], f"Write `{place.text}[…]`.")
    if pieces.type.many and sign != "=":
        hint = f"Write `for piece in {pieces.text}: piece.{field.name} {sign} …`."
        raise Mistake(place.span, f"`{sign}` changes one piece at a time.", hint)
    scope.symbols.assigned.update((field.kind, at) for at in field_indexes(scope.symbols, pieces.type, dot.children[1]))
    return field


def shown_fields(scope: Scope, what: Node) -> tuple[tree.Expression, tuple[int, ...]]:
    """The pieces and the fields that `pieces` or `pieces.field` stands for."""
    pieces = _pieces(scope, what.children[0] if what.kind == "dot" else what)
    if what.kind == "dot":
        return pieces, field_indexes(scope.symbols, pieces.type, what.children[1])
    return pieces, tuple(range(len(scope.symbols.kinds[pieces.type.name][1].fields)))


def check_show(scope: Scope, node: Node) -> tree.Show:
    what, to = node.children
    return tree.Show(node, *shown_fields(scope, what), check_players(scope, to) if to else None)


def _is_pile(scope: Scope, value: tree.Expression) -> bool:
    """A zone, or a choice among zones."""

    def is_pile(folded: Expression) -> bool:
        if isinstance(folded, Either):
            return is_pile(folded.then) and is_pile(folded.otherwise)
        return is_pile(folded.body) if isinstance(folded, Let) else isinstance(folded, Contents)

    return (
        isinstance(value.store, Zone)
        if isinstance(value, tree.Stored)
        else is_pile(scope.symbols.fold(value, value.type))
    )


def _is_place(scope: Scope, value: tree.Expression) -> bool:
    """A zone or a variable, also by way of a def or of a choice that is settled before play."""
    return isinstance(value, tree.Stored) or isinstance(scope.symbols.fold(value, value.type), Contents | Read)


def _pieces(scope: Scope, node: Node) -> tree.Expression:
    pieces = check(scope, node)
    if pieces.type.sort is not Sort.PIECE:
        hint = "Name a zone, one piece like `top(deck)`, or several like `top(deck, 3)`."
        raise Mistake(node.span, f"{pieces.quoted} is {describe(pieces.type)}, but pieces are needed here.", hint)
    return pieces


def _same_kind(pieces: tree.Expression, target: tree.Expression) -> tree.Expression:
    if pieces.type.name != target.type.name:
        message = f"{target.quoted} is for {target.type.name}, not for {pieces.type.name}."
        raise Mistake(target.span, message, "A zone holds one kind of piece.")
    return target


def _check_sides(rolled: Type, target: tree.Expression) -> None:
    if rolled.many or not rolled.is_finite:
        message = f"{target.quoted} is {describe(rolled)}, so it is not clear what can come up."
        raise Mistake(target.span, message, "Declare it with a range like `1 to 6`, or with an enum.")
