"""Sparing a player a question that they can only answer with `pass`."""

from collections.abc import Collection

from gamespec.match import Match
from gamespec.presentation.memo import once_for_a_game
from gamespec_compiler.graph.expressions import Constant, Each, Either, Expression, Fold
from gamespec_compiler.graph.rules import Condition, MoveRule, RuleGraph
from gamespec_compiler.graph.types import FLAG
from gamespec_compiler.semantics import tree


def need_not_be_asked(match: Match, humans: Collection[int]) -> bool:
    """Whether a human can only pass after a `may`, and all other humans know that. No bot sees who is asked."""
    p, game = match.position, match.game
    if p.chooser not in humans or len(p.choices) != 1 or game.program.rule_of(p, p.choices[0]).name != "pass":
        return False
    decision = game.graph.states[p.state].decision
    if not (decision and isinstance(written := game.tree.at(decision.span), tree.Decision) and written.may_pass):
        return False
    witnesses = filter(None, (match.witness_if_needed(seat) for seat in humans if seat != p.chooser))
    return all(witness.reckon(test) == 0 for witness in witnesses for test in _ways_to_act(game.graph, p.state))


@once_for_a_game  # a witness translates each expression once
def _ways_to_act(graph: RuleGraph, state: int) -> list[Expression]:
    decision = graph.states[state].decision
    assert decision
    return [_is_legal(rule) for rule in decision.moves if rule.name != "pass"]


def _is_legal(rule: MoveRule) -> Expression:
    """For some arguments or other."""
    yes, no = Constant(FLAG, rule.span, 1), Constant(FLAG, rule.span, 0)

    def after(conditions: tuple[Condition, ...], rest: Expression) -> Expression:
        for condition in reversed(conditions):
            rest = Either(FLAG, rule.span, condition.test, rest, no)
        return rest

    test: Expression = yes
    for parameter in reversed(rule.parameters):
        each = Each(FLAG.listed, rule.span, parameter.slot, parameter.source, yes, after(parameter.conditions, test))
        test = Fold(FLAG, rule.span, "any", each)
    return after(rule.conditions, test)
