"""Checking decisions and their moves. These and statements.py call each other."""

from attrs import evolve

from gamespec_compiler.diagnostics import Mistake, Note
from gamespec_compiler.graph.types import FLAG, Sort
from gamespec_compiler.semantics import hooks, statements, tree
from gamespec_compiler.semantics.blocks import is_pass, leaves
from gamespec_compiler.semantics.expressions import check, check_as
from gamespec_compiler.semantics.loops import check_clause, check_subsets
from gamespec_compiler.semantics.names import check_distinct, field_hint
from gamespec_compiler.semantics.scope import Scope
from gamespec_compiler.semantics.type_rules import fit, need_list
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.tree import ABSENT, Node, leaf


def check_decision(scope: Scope, node: Node, otherwise: Node | None = None, is_closing: bool = False) -> tree.Decision:
    """A closing one is the last line of a state, so that its moves have nothing to go on to."""
    symbols, inner, among = scope.symbols, scope, None
    if node.kind in ("any_may", "at_once"):
        inner, among = check_clause(scope, node)
        fit(among.name, symbols.player, blamed=among.source)
    elif node.children[0].text in ("everybody", "all", "each"):
        _check_is_one_player(scope, node.children[0])
    lines = [line for line in node.body if line.kind == "move"]
    check_distinct([line.children[0] for line in lines], "move")
    if node.kind in ("may", "any_may") and not any(map(is_pass, lines)):
        lines.append(Node("move", (leaf("name", _end_of(node), "pass"), ABSENT, ABSENT), _end_of(node), (0, ":")))
    moves = []
    for line in lines:
        with symbols.report.catching():
            moves.append(_move(inner, line, is_closing))
    _check_nothing_is_cut_off(scope, node, lines, otherwise)
    chooser = among.name if among else _chooser(scope, node.children[0])
    last_resort = tree.Branch(otherwise, None, statements.check_block(scope, otherwise.body)) if otherwise else None
    return tree.Decision(node, chooser, tuple(moves), among, last_resort)


def check_leaves(scope: Scope, node: Node, what: str, failures: int) -> None:
    """For a state, or a move of its closing decision. `failures` is the count from before its lines were checked."""
    if scope.symbols.report.failures == failures and not leaves(scope.symbols, node.body, doubt=True):
        message = f"Play can reach the end of the {what} `{node.name}` with nowhere to go."
        hint = "Add a last line: `-> state` to go on, or `end: …` to finish the game."
        raise Mistake(node.body[-1].span, message, hint)


def _check_nothing_is_cut_off(scope: Scope, node: Node, moves: list[Node], otherwise: Node | None) -> None:
    leaving = [move for move in moves if leaves(scope.symbols, move.body, doubt=False)]
    if node.kind == "at_once" and leaving and len(leaving) == len(node.body):
        message = "Every move here leads away, so only the first player's would be carried out."
        hint = "Take the arrow or the `end` out of the moves, and put it below them, lined up with `each`."
        raise Mistake(leaving[0].body[-1].span, message, hint)
    if node.kind == "may" and otherwise and (passing := next(filter(is_pass, leaving), None)):
        hint = "Put these lines in the move `pass`, or take the arrow out of that."
        raise Mistake(otherwise.span, "This `else` can never run.", hint, Note(passing.span, "Passing leads away."))


def _check_is_one_player(scope: Scope, name: Node) -> None:
    if name.text not in scope.names and not scope.symbols.declaration(name, "var", "def"):
        raise _asks_several(name, "Player")


def _chooser(scope: Scope, node: Node) -> tree.Expression:
    player = scope.symbols.player
    if (chooser := check(scope, node, player)).type.many and chooser.type.sort is Sort.PLAYER:
        raise _asks_several(node, "Player" if node.text == "everyone" else node.text)
    return fit(chooser, player, hint=field_hint(scope.symbols, chooser, player))


def _asks_several(node: Node, players: str) -> Mistake:
    hint = (
        f"Write `each p in {players} chooses at once:`, or ask them in turn with `for p in {players}: p chooses:`, "
        f"or until one acts with `any p in {players} may:`."
    )
    return Mistake(node.span, "`chooses` and `may` ask one player.", hint)


def _end_of(decision: Node) -> Span:
    """Its colon, which stands for the `pass` that is not written."""
    span = decision.span
    return span._replace(line=span.end_line, column=span.end_column - 1)


def _move(scope: Scope, node: Node, must_leave: bool) -> tree.Move:
    name, argument_nodes, guard = node.children
    scope.symbols.moves.setdefault(name.text, name.span)
    check_distinct([argument.children[0] for argument in argument_nodes.children], "argument")
    arguments, conditions = [], []
    for argument in argument_nodes.children:
        scope, (word, written) = scope.inside(argument), argument.children
        source = check_subsets(scope, written) if written.kind == "subset" else check(scope, written)
        held = need_list(source) if written.kind == "subset" else need_list(source).item
        scope, local = scope.with_local(word, held.present if held.sort is Sort.PIECE else held)
        arguments.append((local, source))
    for part in _conjuncts(guard):
        with scope.symbols.report.catching():
            conditions.append(check_as(scope, part, FLAG))
    failures = scope.symbols.report.failures
    scope = evolve(scope, inherited=frozenset(scope.names) - {local.text for local, _ in arguments})
    body = hooks.check_own_lines(scope, node, tuple(local for local, _ in arguments))
    if must_leave:
        check_leaves(scope, node, "move", failures)
    secret = (argument.children[0].span for argument in argument_nodes.children if argument.opening)
    return tree.Move(node, tuple(arguments), tuple(conditions), body, frozenset(secret))


def _conjuncts(node: Node) -> list[Node]:
    if node.kind == "and":
        first, *links = node.children
        return [part for operand in (first, *(link.children[1] for link in links)) for part in _conjuncts(operand)]
    return [node] if node else []
