"""Lowering a whole game: the first values, the states with their moves, and the formulas."""

from attrs import evolve

from gamespec_compiler.graph.rules import Formula, Measure, RuleGraph
from gamespec_compiler.graph.types import FLAG, NUMBER
from gamespec_compiler.lowering.build import Builder
from gamespec_compiler.lowering.expressions import write_out
from gamespec_compiler.lowering.flow import Flow
from gamespec_compiler.lowering.resets import fill
from gamespec_compiler.lowering.strategies import lower_strategy
from gamespec_compiler.lowering.teams import lower_teams
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.display import is_of_a_piece


def lower_game(rules: tree.RuleTree) -> RuleGraph:
    graph, b = rules.equipment, Builder(rules.equipment.player)
    flow = Flow(b, rules)
    defs = {one.name: one for one in rules.each(tree.Def, "def")}
    displayed = [defs[name] for name in graph.hints if name in defs and name != "score"]
    variables = enumerate(zip(rules.each(tree.Var, "var"), graph.variables, strict=True))
    graph = evolve(
        graph,
        opening=tuple(fill(b, node, node.first_value, at, held) for at, (node, held) in variables if node.first_value),
        states=flow.lower_states(),
        variables=tuple(flow.parts.registers.variables),
        gathered=tuple(flow.gathered),
        measures=tuple(_measure(b, measure) for measure in rules.each(tree.Def, "measure")),
        score=_formula(b, defs["score"]) if "score" in defs else None,
        payoff=_formula(b, defs["payoff"]) if "payoff" in defs else None,
        teams=next((lower_teams(b, line) for line in rules.each(tree.Teams, "teams")), None),
        gauges=tuple(_formula(b, one) for one in displayed if not _is_on_pieces(one)),
        piece_gauges=tuple(_formula(b, one) for one in displayed if _is_on_pieces(one)),
        lines=tuple(b.lines),
        sites=b.sites,
    )
    strategies = tuple(lower_strategy(b, graph, strategy) for strategy in rules.each(tree.Strategy, "strategy"))
    return evolve(graph, strategies=strategies, slots=b.slots)


def _is_on_pieces(node: tree.Def) -> bool:
    return is_of_a_piece(tuple(parameter.type for parameter in node.parameters))


def _formula(b: Builder, node: tree.Def) -> Formula:
    slots = tuple(b.bind(parameter.binder, parameter.type) for parameter in node.parameters)
    per = tuple(parameter.type for parameter in node.parameters)
    value = write_out(b, node, [b.locals[parameter.binder] for parameter in node.parameters], node.span)
    return Formula(node.name, node.name_span, node.doc, per, slots, value)


def _measure(b: Builder, node: tree.Def) -> Measure:
    formula = _formula(b, node)
    value, count = formula.value, sum(not per.many for per in formula.per)
    value = value if node.value.type == FLAG else evolve(value, type=NUMBER)
    winners = next(iter(formula.slots[count:]), None)
    return Measure(node.name, node.name_span, node.doc, formula.per[:count], formula.slots[:count], value, winners)
