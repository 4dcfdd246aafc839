"""Calling the actions that have states of their own. A call notes where it came from, for the way back."""

from collections.abc import Sequence
from functools import cached_property

from attrs import evolve

from gamespec_compiler import limits
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph.expressions import Expression, Read
from gamespec_compiler.graph.types import NUMBER, Type
from gamespec_compiler.lowering import build
from gamespec_compiler.lowering.build import Block
from gamespec_compiler.lowering.parts import Context, DraftState, Parts
from gamespec_compiler.semantics import tree
from gamespec_compiler.sources import Span

_TOO_DEEP = f"Actions and `when`s have set one another off more than {limits.CALLS} deep, and seem never to stop."


def most_calls(rules: tree.RuleTree) -> int:
    if any(action.is_recursive for action in rules.actions):
        return limits.CALLS
    return min(limits.CALLS, len({action.span for action in rules.actions if action.is_routine}))


class Routine:
    """An action, for the calls that agree on which of its arguments may be secrets."""

    def __init__(self, parts: Parts, action: tree.Action, secrets: Sequence[bool]) -> None:
        self._parts, self.action, span = parts, action, action.span
        self.entry, self._resumptions = parts.new(action.name, span), list[DraftState]()
        self._base, self._caller = parts.take(Context(action.name, parts.registers.depth), NUMBER, span)
        c, self._parameters = self._base, list[Read]()
        for parameter, is_secret in zip(action.parameters, secrets, strict=True):
            c, cell = parts.take(c, parameter.type, span, is_secret)
            self._parameters.append(cell)
        kept = {parameter.binder: cell for parameter, cell in zip(action.parameters, self._parameters, strict=True)}
        self.context = evolve(c, kept=kept, returning=self._way_back)

    def call(self, span: Span, values: Sequence[Expression], resumption: DraftState | None) -> Block:
        """With no resumption if the action never returns."""
        b, depth, effects = self._parts.b, self._parts.registers.depth, list[fx.Effect]()
        arguments = [b.new_local(value.type, span) for value in values]  # worked out at the caller's depth
        effects += (fx.Bind(span, "", local.slot, value) for local, value in zip(arguments, values, strict=True))
        deeper = build.within(build.arithmetic("+", depth, 1, span), 0, depth.type.high, _TOO_DEEP, depth.type)
        effects.append(fx.Assign(span, "", deeper, depth))
        if resumption:
            effects.append(fx.Assign(span, "", build.number(len(self._resumptions), span), self._caller))
            self._resumptions.append(resumption)
        effects += (fx.Assign(span, "", local, cell) for local, cell in zip(arguments, self._parameters, strict=True))
        return (*effects, *self._parts.way_to(self.entry)())

    def finish(self) -> None:
        """Once all its calls are known."""
        parts, span, depth = self._parts, self.action.span, self._parts.registers.depth
        caller = parts.b.new_local(NUMBER, span)

        def search(low: int, high: int) -> Block:
            if low == high:
                return parts.way_to(self._resumptions[low])()
            middle = (low + high) // 2
            test = build.compare("<=", caller, middle, span)
            return (fx.If(span, "", test, search(low, middle), search(middle + 1, high)),)

        if self._resumptions:
            self._returning.effects += [
                fx.Bind(span, "", caller.slot, self._caller),
                parts.registers.cleared(self._caller),
                fx.Assign(span, "", evolve(build.arithmetic("-", depth, 1, span), type=depth.type), depth),
                *search(0, len(self._resumptions) - 1),
            ]

    @cached_property
    def _returning(self) -> DraftState:
        return self._parts.new(self.action.name, self.action.span)

    def _way_back(self, c: Context) -> Block:
        return self._parts.releasing(c, self._base, self.action.span, self._parts.way_to(self._returning))()


def result_cell(parts: Parts, gives: Type, span: Span) -> Read:
    """Where a result lies between its `give` and its use, with no decision in between."""
    register = parts.registers.take(gives, "hidden", (), is_stacked=False)
    return parts.registers.cell(register, span, build.number(0, span))
