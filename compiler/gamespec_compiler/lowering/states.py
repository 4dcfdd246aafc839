"""Lowering states, their decisions and their moves."""

from attrs import evolve

from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.graph.effects import Effect
from gamespec_compiler.graph.expressions import Local
from gamespec_compiler.graph.rules import Condition, Decision, MoveRule, Parameter, State
from gamespec_compiler.graph.types import FLAG, Sort
from gamespec_compiler.graph.walk import walk
from gamespec_compiler.lowering.expressions import lower, lower_as
from gamespec_compiler.lowering.fitting import need_list, present
from gamespec_compiler.lowering.names import check_distinct
from gamespec_compiler.lowering.scope import Scope, Symbols
from gamespec_compiler.lowering.statements import leaves, lower_block, unreachable
from gamespec_compiler.syntax.tree import Node


def lower_state(symbols: Symbols, node: Node) -> State:
    scope, (*before, last) = Scope(symbols), node.body
    decision = None
    if last.kind == "chooses":
        effects = lower_block(scope, tuple(before))
        if leaves(tuple(before), doubt=False):
            raise unreachable(last, before[-1])
        decision = _decision(scope, last, before)
    else:
        effects = _lower_path(scope, node, "state")
    return State(node.name, node.children[0].span, node.doc, symbols.states[node.name], effects, decision)


def _lower_path(scope: Scope, node: Node, what: str) -> tuple[Effect, ...]:
    report = scope.symbols.report
    failures, effects = report.failures, lower_block(scope, node.body)
    if report.failures == failures and not leaves(node.body, doubt=True):
        last = node.body[-1]
        message = f"Play can reach the end of the {what} `{node.name}` with nowhere to go."
        hint = "Add a last line: `-> state` to go on, or `end: …` to finish the game."
        raise Mistake(last.span, message, hint)
    return effects


def _decision(scope: Scope, node: Node, before: list[Node]) -> Decision:
    symbols, chooser_node = scope.symbols, node.children[0]
    is_declared = symbols.declaration(chooser_node, "var", "def")
    if chooser_node.text in ("everyone", "everybody", "all", "each", "Player") and not is_declared:
        hint = "For sealed choices, let each in turn put a piece in a private zone, and show them after the last."
        raise Mistake(chooser_node.span, "Players choose one at a time.", hint)
    _check_lets_stay_behind(node, before)
    lines = [line for line in node.body if line.kind == "move"]
    check_distinct([line.children[0] for line in lines], "move")
    moves = []
    for line in lines:
        with symbols.report.catching():
            moves.append(_move(scope, line))
    return Decision(node.span, chooser_node.text, lower_as(scope, chooser_node, symbols.player), tuple(moves))


def _check_lets_stay_behind(decision: Node, before: list[Node]) -> None:
    """A match that waits for a player holds only its zones and variables."""
    nodes = list(decision.descendants())
    rebound = {node.name for node in nodes if node.kind in ("let", "for", "clause", "argument", "move")}
    rebound |= {node.children[1].text for node in nodes if node.kind == "dot"}
    passing = {line.name for line in before if line.kind == "let"} - rebound
    for node in nodes:
        if node.kind == "name" and node.text in passing:
            hint = f"Make `{node.text}` a `def`, or keep it in a `var`."
            raise Mistake(node.span, "A `let` is forgotten when a player has to choose.", hint)


def _move(scope: Scope, node: Node) -> MoveRule:
    name, arguments, guard = node.children
    symbols = scope.symbols
    site = symbols.new_site()
    symbols.move_sites.setdefault(name.text, []).append(site)
    check_distinct([argument.children[0] for argument in arguments.children], "argument")
    parameters = []
    for argument in arguments.children:
        argument_name, source_node = argument.children
        source = need_list(lower(scope.inside(argument), source_node), source_node)
        if source.type.sort is Sort.PIECE:
            source = present(symbols, source, source_node)
        scope, slot = scope.inside(argument).with_local(argument_name, source.type.item)
        parameters.append(Parameter(argument_name.text, slot, source, source_node.text, ()))
    stages = _stage_conditions(scope, guard, [parameter.slot for parameter in parameters])
    staged = tuple(evolve(parameter, conditions=own) for parameter, own in zip(parameters, stages[1:], strict=True))
    return MoveRule(name.text, name.span, node.doc, site, stages[0], staged, _lower_path(scope, node, "move"))


def _stage_conditions(scope: Scope, guard: Node, slots: list[int]) -> list[tuple[Condition, ...]]:
    """Each condition is asked as soon as its arguments are known, but never before one written ahead of it."""
    stages: list[tuple[Condition, ...]] = [()] * (len(slots) + 1)
    stage = 0
    for part in _conjuncts(guard):
        with scope.symbols.report.catching():
            test = lower_as(scope, part, FLAG)
            used = {local.slot for local in walk(test) if isinstance(local, Local)}
            stage = max([stage, *(at for at, slot in enumerate(slots, 1) if slot in used)])
            callee = scope.symbols.book.entries.get(("def", part.name if part.kind == "call" else part.text))
            stages[stage] += (Condition(test, part.text, callee.doc if callee else ""),)
    return stages


def _conjuncts(node: Node) -> list[Node]:
    if node.kind == "and":
        return [part for child in node.children for part in _conjuncts(child)]
    return [node] if node else []
