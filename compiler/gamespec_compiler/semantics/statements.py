"""Checking blocks of statements, and the actions that they call."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from gamespec_compiler.diagnostics import AlreadyReported, Mistake
from gamespec_compiler.graph.types import FLAG, Type
from gamespec_compiler.semantics import decisions, handling, hooks, tree
from gamespec_compiler.semantics.blocks import grouped, leaves, never_returns, unreachable
from gamespec_compiler.semantics.endings import check_end
from gamespec_compiler.semantics.expressions import (
    bind_parameters,
    check,
    check_arguments,
    check_as,
    check_link,
    declared_type,
)
from gamespec_compiler.semantics.loops import check_clause
from gamespec_compiler.semantics.names import check_new_name
from gamespec_compiler.semantics.resets import check_reset
from gamespec_compiler.semantics.results import check_acting
from gamespec_compiler.semantics.scope import Scope
from gamespec_compiler.semantics.texts import check_say
from gamespec_compiler.semantics.type_rules import fit
from gamespec_compiler.syntax.mistakes import FORMS
from gamespec_compiler.syntax.tree import DECISIONS, Node


def check_block(scope: Scope, lines: tuple[Node, ...]) -> tuple[tree.Statement, ...]:
    """A faulty statement is reported and left out."""
    statements: list[tree.Statement] = []
    left_at: Node | None = None
    for first, *rest in grouped(scope.symbols, lines):
        if left_at and first.kind != "broken":
            scope.symbols.report.add(unreachable(first, left_at).diagnostic)
            break
        outer = scope
        if first.kind == "let":
            scope = scope.bind(first.children[0], None)
        with scope.symbols.report.catching():
            if first.kind == "let":
                check_new_name(outer, first.children[0])
                value, acts = check_acting(outer, partial(check, node=first.children[1]), _result)
                scope, local = outer.with_local(first.children[0], value.type)
                statements.append(tree.Let(first, local, value, acts=acts))
            elif first.kind == "if":
                statements.append(_if(scope, [first, *rest]))
            elif first.kind != "idle":
                statement = _statement(scope.inside(first), first, *rest)
                is_last = first.kind in ("jump", "end", "give")
                statements += [*hooks.triggers(scope, scope.finishing if is_last else ()), statement]
        if leaves(scope.symbols, (first, *rest), doubt=False):
            left_at = first
    return tuple(statements)


def check_action(scope: Scope, call: Node, callee: Node, types: tuple[Type, ...]) -> tree.Action:
    def begin(inner: Scope) -> tuple[tree.Action, Scope]:
        gives = declared_type(inner.symbols, callee.children[2]) if callee.children[2] else None
        inner, parameters = bind_parameters(evolve(inner, gives=gives), callee, types)
        returns = not never_returns(inner.symbols, callee.children[0])
        return tree.Action(callee, parameters, (), gives, bool(gives), returns), inner

    def finish(action: tree.Action, inner: Scope) -> None:
        failures = inner.symbols.report.failures
        complete(inner, action, hooks.check_own_lines(inner, callee, action.parameters))
        is_sound = inner.symbols.report.failures == failures
        if action.gives and is_sound and not leaves(inner.symbols, callee.body, doubt=True):
            message = f"Play can reach the end of `{callee.name}` without a result."
            raise Mistake(callee.body[-1].span, message, "Add a last line that starts with `give`.")

    return scope.follow(call, callee, types, begin, finish)


def complete(scope: Scope, action: tree.Action, body: tuple[tree.Statement, ...]) -> None:
    action.complete(body=body, is_routine=action.is_routine or action.is_recursive or any(map(tree.pauses, body)))
    scope.symbols.actions.append(action)


def _result(scope: Scope, call: Node, callee: Node) -> tree.Result:
    checked = _call(scope, call, call, callee)
    assert checked.callee.gives
    return tree.Result(call, checked.callee.gives, checked)


def _call(scope: Scope, line: Node, call: Node, callee: Node) -> tree.ActionCall:
    values, types = check_arguments(scope, call, callee, list(call.children[1:]))
    return tree.ActionCall(line, check_action(scope, call, callee, types), values)


def _condition(scope: Scope, node: Node) -> tuple[tree.Expression, bool]:
    return check_acting(scope, partial(check_as, node=node, wanted=FLAG), _result, is_condition=True)


def _if(scope: Scope, lines: list[Node]) -> tree.If:
    branches = []
    if lines[-1].kind == "else":
        _check_else_is_clear(*lines[-2:])
    for at, line in enumerate(lines):
        inner, condition, acts = scope.along(line, at, len(lines)).inside(line), None, False
        with scope.symbols.report.catching():
            if line.children:
                condition, acts = _condition(inner, line.children[0])
        branches.append(tree.Branch(line, condition, check_block(inner, line.body), acts=acts))
    return tree.If(lines[0], tuple(branches))


def _check_else_is_clear(above: Node, otherwise: Node) -> None:
    """After `if open: turn may:` it lines up with both."""
    inline = [part for part in above.descendants() if part.span[:2] == (above.span.source, above.span.end_line)]
    if any(part.kind in ("may", "any_may") for part in inline):
        hint = "Start a new line after the `if`, and line the `else` up with the one that it belongs to."
        raise Mistake(otherwise.span, "This `else` could belong to the `if` or to the `may`.", hint)


def _statement(scope: Scope, node: Node, sequel: Node | None = None) -> tree.Statement:
    if node.kind == "broken":
        raise AlreadyReported
    if node.kind in ("else", "else_if"):
        hint = "Line it up with its `if`, straight after that block. Among decisions, only a `may` has one."
        raise Mistake(node.span, "This `else` has no `if`.", hint)
    if node.kind == "until":
        raise Mistake(node.span, "This `until` has no `repeat:`.", "Line it up with one, straight after that block.")
    if node.kind in DECISIONS:
        return decisions.check_decision(scope, node, sequel)
    return _repeat(scope, node, sequel) if node.kind == "repeat" else _CHECKS[node.kind](scope, node)


def _repeat(scope: Scope, node: Node, until: Node | None) -> tree.Repeat:
    if not (written := (until or node).children[0]):
        hint = "Write `repeat until …:`, or put a line `until …` after the block."
        raise Mistake(node.span, "This does not say when to stop repeating.", hint)
    body = check_block(scope, node.body)
    if until:  # it can ask about what the round has named
        names = {line.name.binder: line.name for line in body if isinstance(line, tree.Let)}
        for name in (line.children[0] for line in node.body if line.kind == "let"):
            scope = scope.bind(name, names.get(name.span))
    condition, acts = _condition(scope, written)
    return tree.Repeat(node, body, tree.Branch(until or node, condition, (), acts=acts), bool(until))


def _give(scope: Scope, node: Node) -> tree.Give:
    if not scope.gives:
        hint = "Say what it gives in its first line, like `action dares(p: Player) gives Flag:`."
        raise Mistake(node.span, "Only a def, or an action that has a result, can `give`.", hint)
    value, acts = check_acting(scope, partial(check_as, node=node.children[0], wanted=scope.gives), _result)
    return tree.Give(node, value, scope.gives, acts=acts)


def _for(scope: Scope, node: Node) -> tree.For:
    inner, clause = check_clause(scope, node)
    return tree.For(node, clause, check_block(inner, node.body))


def check_assign(scope: Scope, node: Node) -> tree.Assign:
    place, sign, source = node.children
    is_field = (place.children[0] if place.kind == "index" else place).kind == "dot"
    target = handling.check_counter(scope, place, sign.text) if is_field else _variable(scope, place)
    if sign.text == "=":
        value, acts = check_acting(scope, lambda inner: check_as(inner, source, target.type), _result)
    else:

        def total(inner: Scope) -> tree.Expression:
            link = check_link(inner.inside(node), node, check(scope, place), sign.text[0], source)
            return fit(tree.Chain(node, link.type, target, (link,)), target.type, blamed=target)

        value, acts = check_acting(scope, total, _result)
    return tree.Assign(node, target, sign.text, value, acts=acts)


def _variable(scope: Scope, place: Node) -> tree.Stored:
    name = place
    while name.kind == "index":
        name = name.children[0]
    if name.text in scope.names or name.text not in scope.symbols.variables:
        raise _not_assignable(scope, name)
    target = check(scope, place)
    if not isinstance(target, tree.Stored):
        raise Mistake(place.span, "One item of a list cannot be changed.", "Give the variable a whole new list.")
    return target


def _not_assignable(scope: Scope, name: Node) -> Exception:
    book = scope.symbols.book
    if name.text in book.names("zone") and name.text not in scope.names:
        return Mistake(name.span, f"The zone `{name.text}` cannot be given a value.", "Move pieces with `put`.")
    if name.kind != "name" or name.text in (*scope.names, *book.names("option", "def")):
        return Mistake(
            name.span, f"{tree.Written(name).quoted} cannot be changed.", "Only a `var` can. Declare one for this."
        )
    hint = f"Declare it at the left margin with `var {name.text}`, or write `let` before it for a passing value."
    return scope.symbols.unknown(name, f"There is no variable `{name.text}`.", scope.symbols.variables, hint)


def _do(scope: Scope, node: Node) -> tree.Statement:
    call, symbols = node.children[0], scope.symbols
    name = call.children[0] if call.kind == "call" else call
    if callee := symbols.declaration(name, "action"):
        return _call(scope, node, call, callee)
    if ("state", name.text) in symbols.book.entries:
        raise Mistake(name.span, f"`{name.text}` is a state, and needs an arrow.", f"Write `-> {name.text}`.")
    if name.text == "return" or (name.text == "give" and not scope.gives):
        hint = "Put the lines that are to be skipped under an `if`, or under its `else:`."
        raise Mistake(name.span, "Only an arrow, an `end` or a result leaves an action before its last line.", hint)
    if name.text in ("pass", "nothing", "skip") and name.text not in scope.names:
        raise Mistake(name.span, f"There is no action `{name.text}`.", "If nothing is to happen, write `do nothing`.")
    if form := FORMS["statement"].get(name.text):
        raise Mistake(name.span, f"This `{name.text}` is not complete.", f"Such a line looks like `{form}`.")
    if name.kind != "name" or name.text in (*scope.names, *symbols.book.names("def", "var", "zone", "option")):
        raise Mistake(
            call.span, f"{tree.Written(call).quoted} does nothing on its own.", "Use it in an `if`, or delete the line."
        )
    known = symbols.book.names("action")
    raise symbols.unknown(name, f"There is no action `{name.text}`.", known, "Declare it with `action`.")


def check_jump(scope: Scope, node: Node) -> tree.Jump:
    symbols, name = scope.symbols, node.children[0]
    if not symbols.declaration(name, "state"):
        hint = f"Declare it with `state {name.text}:`."
        if name.text in symbols.book.names("action"):
            hint = "It is an action: leave out the arrow."
        elif name.text == "end":
            hint = "To end the game, write a line like `end: turn wins`."
        raise symbols.unknown(name, f"There is no state `{name.text}`.", symbols.book.names("state"), hint)
    return tree.Jump(node, name.text)


_CHECKS: dict[str, Callable[[Scope, Node], tree.Statement]] = {
    "assign": check_assign,
    "for": _for,
    "give": _give,
    "do": _do,
    "jump": check_jump,
    "end": check_end,
    "say": check_say,
    "put": handling.check_put,
    "deal": handling.check_deal,
    "swap": handling.check_swap,
    "shuffle": handling.check_shuffle,
    "reset": check_reset,
    "roll": handling.check_roll,
    "show": handling.check_show,
}
