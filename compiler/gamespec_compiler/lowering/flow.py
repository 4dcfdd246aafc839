"""Lowering lines that can wait for a player, by cutting them into states.

The engines know only states that end in a decision. So whatever `pauses` ends one part of its state or action, and the
lines after it begin the next:

    let card = top(deck)            state: keep `card` in a register; go to part 1
    turn chooses:                   part 1: the decision. Each move ends by going to part 2
      take: points += 1
    put card on discards            part 2: put the card in the register on `discards`; clear the register

A loop is a part that leads to itself, and an action that pauses is a routine (routines.py). A game in which nothing
pauses but the last line of a state comes out with no parts and no registers.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph.expressions import Item
from gamespec_compiler.graph.rules import Gathered, State
from gamespec_compiler.graph.types import NUMBER
from gamespec_compiler.lowering import build, decisions
from gamespec_compiler.lowering.build import Block, Builder
from gamespec_compiler.lowering.expressions import enter_loop, lower, lower_arguments, lower_as
from gamespec_compiler.lowering.parts import Context, DraftState, Onward, Parts, leaves, nowhere
from gamespec_compiler.lowering.registers import Registers
from gamespec_compiler.lowering.routines import Routine, most_calls, result_cell
from gamespec_compiler.lowering.statements import lower_block, lower_if, lower_jump
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.symbols import Symbol
from gamespec_compiler.sources import Span

_Line = tree.Statement | tree.Branch  # the second is the `until` after a `repeat`


class Flow:
    def __init__(self, b: Builder, rules: tree.RuleTree) -> None:
        self.b, self._written = b, rules.each(tree.State, "state")
        sites = (b.new_site(Symbol("state", node.name)) for node in self._written)
        states = [
            State(node.name, node.name_span, node.doc, site, (), None)
            for node, site in zip(self._written, sites, strict=True)
        ]
        self.parts = Parts(b, Registers(b, rules.equipment, most_calls(rules)), states)
        self.gathered: list[Gathered] = []
        self.closing: dict[tree.Decision, DraftState] = {}  # the decisions that need no part, with their state
        self._routines: dict[tuple[tree.Action, tuple[bool, ...]], Routine] = {}
        self._waiting: list[Routine] = []  # to be lowered
        self._unwinding: set[int] = set()  # the states that an arrow in a routine leads to
        self._escapes: dict[tree.Branch, Callable[[Context], Onward]] = {}

    def lower_states(self) -> tuple[State, ...]:
        parts = self.parts
        for node, draft in zip(self._written, parts.drafts, strict=False):
            if node.decision and not any(map(tree.pauses, node.body)):
                self.closing[node.decision] = draft
            with parts.resumed(c := Context(node.name, build.number(0, node.span))):
                draft.effects += self.block(c, (*node.body, *filter(None, [node.decision])), nowhere)
        for routine in self._waiting:  # it grows as they call others
            with parts.resumed(c := routine.context):
                assert c.returning
                back = partial(c.returning, c) if routine.action.returns and not routine.action.gives else nowhere
                routine.entry.effects += self.block(c, routine.action.body, back)
        for routine in self._waiting:
            routine.finish()
        for draft in (parts.drafts[state] for state in sorted(self._unwinding)):
            draft.effects.insert(0, parts.registers.unwinding(draft.state.span))
        return parts.states()

    def block(self, outer: Context, body: Sequence[_Line], onward: Onward) -> Block:
        """Every path through it leaves, if need be by `onward`."""
        if not any(map(_pauses, body)):
            return _then(self._plain(outer, body), onward)
        b, parts, c, outer_locals = self.b, self.parts, outer, self.b.locals
        b.locals, last_uses = dict(b.locals), {name: at for at, line in enumerate(body) for name in _names_in(line)}
        first = out = list[fx.Effect]()
        for at, line in enumerate(body):
            later = [name for name, last in last_uses.items() if last > at] if _pauses(line) else []
            if isinstance(line, tree.Let | tree.Assign | tree.Give) and line.acts:
                (result,) = tree.results_in(line)
                c = parts.keep_names(c, [*_names_in(line, but=result), *later], out)
                out += self._call(c, result.call, after := parts.new(c.name, line.span))
                out, b.locals = after.effects, dict(c.kept)
                out += self._collect(result)
            elif _pauses(line):
                c = parts.keep_names(c, [*_names_it_waits_with(line), *later], out)
                if at == len(body) - 1:
                    out += self._pausing(c, line, parts.releasing(c, outer, line.span, onward))
                    break
                out += self._pausing(c, line, parts.way_to(after := parts.new(c.name, line.span)))
                out, b.locals = after.effects, dict(c.kept)
                continue
            out += (effects := self._plain(c, [line]))
            if isinstance(bind := effects[-1], fx.Bind) and parts.is_secret(bind.value):
                parts.secret_slots.add(bind.slot)
        else:
            out += () if leaves(out) else parts.releasing(c, outer, body[-1].span, onward)()
        b.locals = outer_locals
        return tuple(first)

    def loop(
        self, outer: Context, clause: tree.Clause, one_round: Callable[[Context, Onward], Block], onward: Onward
    ) -> Block:
        """`one_round` is given the way to the next."""
        b, parts, span, out = self.b, self.parts, clause.span, list[fx.Effect]()
        slot, items = enter_loop(b, clause)
        bound, is_secret = b.locals.pop(clause.name.binder), parts.is_secret(items)
        c, items = parts.keep(outer, items, out)
        c, done = parts.take(c, NUMBER, span)
        again = parts.way_to(part := parts.new(c.name, span))
        parts.secret_slots.update([slot] * is_secret)
        with parts.resumed(c):
            is_over = build.compare(">=", done, build.count(items), span)
            part.effects += [
                fx.If(span, "", is_over, parts.releasing(c, outer, span, onward)(), ()),
                fx.Assign(span, "", build.arithmetic("+", done, 1, span), done),
                fx.Bind(span, "", slot, Item(items.type.item, span, items, done)),
            ]
            b.locals[clause.name.binder] = bound
            if test := clause.condition:
                part.effects.append(fx.If(test.span, test.text, lower(b, test), one_round(c, again), again()))
            else:
                part.effects += one_round(c, again)
        return (*out, *again())

    def _plain(self, c: Context, body: Sequence[_Line]) -> Block:
        outer, self.b.way_out = self.b.way_out, partial(self._way_out, c)
        effects = lower_block(self.b, (line for line in body if not isinstance(line, tree.Branch)))
        self.b.way_out = outer
        return effects

    def _way_out(self, c: Context, line: tree.Jump | tree.Give) -> Block:
        b, parts = self.b, self.parts
        if isinstance(line, tree.Give):
            assert c.returning
            result = result_cell(parts, line.gives, line.span)
            return (fx.Assign(line.span, line.text, lower_as(b, line.value, line.gives), result), *c.returning(c))
        jump = lower_jump(b, line)
        if c.returning:
            self._unwinding.add(jump.state)
            return (jump,)
        return (*parts.registers.clear(c.held, line.span, c.depth), jump)

    def _pausing(self, c: Context, line: _Line, onward: Onward) -> Block:
        match line:
            case tree.Decision():
                return decisions.lower_decision(self, c, line, onward)
            case tree.For():
                return self.loop(c, line.clause, lambda inner, again: self.block(inner, line.body, again), onward)
            case tree.Repeat():
                return self._repeat(c, line, onward)
            case tree.Branch():
                return self._test(c, line, self._escapes[line](c), onward)
            case tree.If() if any(branch.acts for branch in line.branches):
                return self._branches(c, line.branches, onward)
            case tree.If():

                def lines_of(body: Sequence[tree.Statement]) -> Block:
                    return self.block(c, body, onward if any(map(tree.pauses, body)) else nowhere)

                return _then((lower_if(self.b, line, lines_of),), onward)
            case _:
                assert isinstance(line, tree.ActionCall)
                after = self.parts.new(c.name, line.span) if line.callee.returns else None
                if after:
                    unused = [result_cell(self.parts, line.callee.gives, line.span)] if line.callee.gives else []
                    after.effects += [*map(self.parts.registers.cleared, unused), *onward()]
                return self._call(c, line, after)

    def _repeat(self, c: Context, line: tree.Repeat, onward: Onward) -> Block:
        parts = self.parts
        again = parts.way_to(part := parts.new(c.name, line.span))
        with parts.resumed(c):
            if line.asks_after:
                self._escapes[line.until] = lambda inner: parts.releasing(inner, c, line.span, onward)
                part.effects += self.block(c, (*line.body, line.until), again)
            else:
                part.effects += self._test(c, line.until, onward, lambda: self.block(c, line.body, again))
        return again()

    def _branches(self, c: Context, branches: Sequence[tree.Branch], onward: Onward) -> Block:
        if not branches:
            return onward()
        taken, others = (
            partial(self.block, c, branches[0].body, onward),
            partial(self._branches, c, branches[1:], onward),
        )
        return self._test(c, branches[0], taken, others) if branches[0].condition else taken()

    def _test(self, c: Context, line: tree.Branch, then: Onward, otherwise: Onward) -> Block:
        test = line.condition
        assert test
        if line.acts:
            return self._acting_test(c, test, then, otherwise)
        return (fx.If(line.span, test.text, lower(self.b, test), then(), otherwise()),)

    def _acting_test(self, c: Context, test: tree.Expression, then: Onward, otherwise: Onward) -> Block:
        """An action in a condition runs only if the parts before it have not settled the answer."""
        if isinstance(test, tree.Unary) and test.operator == "not":
            return self._acting_test(c, test.operand, otherwise, then)
        if isinstance(test, tree.Chain) and test.operator in ("and", "or"):
            is_and = test.operator == "and"
            settled, open_end = (
                self.parts.shared(c, test.span, otherwise if is_and else then),
                then if is_and else otherwise,
            )
            for operand in reversed(test.operands):
                ways = (open_end, settled) if is_and else (settled, open_end)
                open_end = self.parts.shared(c, test.span, partial(self._acting_test, c, operand, *ways))
            return open_end()

        def fork() -> Block:
            return (fx.If(test.span, test.text, lower(self.b, test), then(), otherwise()),)

        for result in tree.results_in(test):
            with self.parts.resumed(c):
                after = self.parts.new(c.name, test.span)
                after.effects += [*self._collect(result), *fork()]
            return self._call(c, result.call, after)
        return fork()

    def _call(self, c: Context, call: tree.ActionCall, resumption: DraftState | None) -> Block:
        values = lower_arguments(self.b, call)
        key = (call.callee, tuple(map(self.parts.is_secret, values)))
        if key not in self._routines:
            self._routines[key] = Routine(self.parts, *key)
            self._waiting.append(self._routines[key])
        return self._routines[key].call(call.span, values, resumption)

    def _collect(self, result: tree.Result) -> Block:
        cell, slot = result_cell(self.parts, result.type, result.span), self.b.bind(result.span, result.type)
        self.parts.secret_slots.add(slot)
        return fx.Bind(result.span, "", slot, cell), self.parts.registers.cleared(cell)


def _then(effects: Block, onward: Onward) -> Block:
    return effects if onward is nowhere or leaves(effects) else (*effects, *onward())


def _pauses(line: _Line) -> bool:
    return isinstance(line, tree.Branch) or tree.pauses(line)


def _names_in(part: tree.Written, but: tree.Written | None = None) -> Iterator[Span]:
    left_out = set(tree.walk(but)) if but else set()
    return (inner.binder for inner in tree.walk(part) if isinstance(inner, tree.Local) and inner not in left_out)


def _names_it_waits_with(line: _Line) -> Iterable[Span]:
    """A call needs its arguments only as it starts, and the branches of an `if` keep what they need themselves."""
    if isinstance(line, tree.ActionCall) or (isinstance(line, tree.If) and not any(one.acts for one in line.branches)):
        return ()
    return _names_in(line)
