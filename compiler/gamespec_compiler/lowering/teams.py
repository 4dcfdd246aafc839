"""Lowering who is on whose team. This and expressions.py call each other."""

from attrs import evolve

from gamespec_compiler import limits
from gamespec_compiler.graph.expressions import Each, Expression, Find, Item, Listing, Lookup
from gamespec_compiler.graph.rules import Teams
from gamespec_compiler.graph.types import NUMBER, Sort
from gamespec_compiler.lowering import build, expressions
from gamespec_compiler.lowering.build import Builder
from gamespec_compiler.semantics import tree


def lower_teams(b: Builder, node: tree.Teams) -> Teams:
    player = b.new_local(b.player, node.span)
    names = tuple("+".join(map(b.player.word, lineup)) for lineup in node.lineups)
    if node.side and node.side.type.sort is Sort.ENUM:
        names = node.side.type.words
    return Teams(
        "teams", node.span, node.doc, (b.player,), (player.slot,), _number(b, node, player), names, node.lineups
    )


def whole_teams(b: Builder, teams: tree.Teams | None, members: Expression) -> Expression:
    """All who are on a team with that player or those players, or on that side or those sides."""
    if not teams:
        return build.as_list(members)
    span, everyone = members.span, build.every(b.player, members.span)
    if teams.lineups:
        table = tuple(teams.lineups[number] for number in _numbers(teams))
        if not members.type.many:
            return Lookup(everyone.type, span, table, members)
        return b.mapping(members, lambda member: Lookup(everyone.type, span, table, member))

    def number_of(member: Expression) -> Expression:
        return _number(b, teams, member) if member.type.sort is Sort.PLAYER else evolve(member, type=NUMBER)

    def those_in(wanted: Expression) -> Expression:
        number = number_of(player := b.new_local(b.player, span))
        if wanted.type.many:
            is_in = build.compare(">", Find(NUMBER, span, number, wanted), 0, span)
        else:
            is_in = build.compare("==", number, wanted, span)
        return Each(everyone.type, span, player.slot, everyone, is_in, player)

    wanted = b.mapping(members, number_of) if members.type.many else b.sharing(members, number_of)
    return b.sharing(wanted, those_in)


def _number(b: Builder, teams: tree.Teams, player: Expression) -> Expression:
    """The same for teammates, and for nobody else."""
    span = teams.span
    if not teams.side:
        numbers = Listing(NUMBER.listed, span, tuple(build.number(number, span) for number in _numbers(teams)))
        return Item(NUMBER, span, numbers, build.arithmetic("+", player, 1, span))
    b.locals[teams.player.binder], held = player, teams.side.type
    if not held.optional:
        return evolve(expressions.lower_present(b, teams.side), type=NUMBER)

    def or_alone(side: Expression) -> Expression:
        first_spare = -limits.NUMBER if held.sort is Sort.NUMBER else len(held.values)
        alone = build.arithmetic("+", player, first_spare, span)
        return build.either(build.compare("==", side, held.none, span), alone, side, NUMBER, span)

    return b.sharing(expressions.lower(b, teams.side), or_alone)


def _numbers(teams: tree.Teams) -> list[int]:
    """By seat."""
    pairs = sorted((seat, number) for number, lineup in enumerate(teams.lineups) for seat in lineup)
    return [number for _, number in pairs]
