"""Making the parts that a state or an action is cut into, and keeping its passing names from one to the next."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from attrs import Factory, define, evolve, frozen

from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.expressions import Expression, Read
from gamespec_compiler.graph.rules import Decision, State
from gamespec_compiler.graph.types import NONE, Sort, Type
from gamespec_compiler.graph.walk import walk
from gamespec_compiler.lowering.build import Block, Builder
from gamespec_compiler.lowering.registers import Register, Registers
from gamespec_compiler.sources import Span

Onward = Callable[[], Block]  # makes the effects by which play goes on, afresh for each place that needs them


def nowhere() -> Block:
    """For lines that never get to their end."""
    return ()


@define
class DraftState:
    """A state of the graph, while it is being filled."""

    index: int
    state: State
    effects: list[fx.Effect] = Factory(list)
    decision: Decision | None = None


@frozen
class Context:
    """Where some lines stand."""

    name: str  # of their state or action
    depth: Expression  # of calls
    held: tuple[Register, ...] = ()  # the outermost first
    kept: Mapping[Span, Expression] = Factory(dict)  # what each passing name stands for in a later part
    returning: "Callable[[Context], Block] | None" = None  # in a routine, the way back to its caller


class Parts:
    def __init__(self, b: Builder, registers: Registers, written: Iterable[State]) -> None:
        self.b, self.registers = b, registers
        self.drafts = [DraftState(index, state) for index, state in enumerate(written)]
        self.secret_slots: set[int] = set()

    def states(self) -> tuple[State, ...]:
        return tuple(evolve(one.state, effects=tuple(one.effects), decision=one.decision) for one in self.drafts)

    def new(self, name: str, span: Span) -> DraftState:
        state = State(name, span, "", self.b.new_site(), (), None, is_part=True)
        self.drafts.append(DraftState(len(self.drafts), state))
        return self.drafts[-1]

    def way_to(self, part: DraftState) -> Onward:
        return lambda: (fx.Jump(part.state.span, "", self.b.new_site(), part.index),)

    def shared(self, c: Context, span: Span, onward: Onward) -> Onward:
        """The same, made only once however many places go there."""
        part = self.new(c.name, span)
        with self.resumed(c):
            part.effects += onward()
        return self.way_to(part)

    @contextmanager
    def resumed(self, c: Context) -> Iterator[None]:
        """For lowering the start of a part, where only the names that were kept have a value."""
        b, outer = self.b, (self.b.locals, self.b.links)
        b.locals, b.links = dict(c.kept), 0
        yield
        b.locals, b.links = outer

    def releasing(self, inner: Context, outer: Context, span: Span, onward: Onward) -> Onward:
        """Hands back the registers that were taken since, and goes on."""
        if onward is nowhere:
            return onward
        return lambda: (*self.registers.clear(inner.held[len(outer.held) :], span, inner.depth), *onward())

    def take(self, c: Context, held: Type, span: Span, is_secret: bool = False) -> tuple[Context, Read]:
        register = self.registers.take(held, "hidden" if is_secret else "open", c.held)
        return evolve(c, held=(*c.held, register)), self.registers.cell(register, span, c.depth)

    def keep_names(self, c: Context, binders: Iterable[Span], out: list[fx.Effect]) -> Context:
        """Those of them that have a value by now."""
        for binder in binders:
            if binder in self.b.locals and binder not in c.kept:
                c, value = self.keep(c, self.b.locals[binder], out)
                c = evolve(c, kept={**c.kept, binder: value})
        return c

    def keep(self, c: Context, value: Expression, out: list[fx.Effect]) -> tuple[Context, Expression]:
        """Gives an expression for the value as it is now, which holds in later parts too."""
        span = value.span
        if value.type.sort is Sort.NOTHING:
            return c, ex.Listing(value.type, span, ()) if value.type.many else ex.Constant(value.type, span, NONE)
        if isinstance(value, ex.OptionValue) or ex.constants(value) is not None:
            return c, value
        if isinstance(value, ex.Range):
            c, low = self.keep(c, value.low, out)
            c, high = self.keep(c, value.high, out)
            return c, evolve(value, low=low, high=high)
        c, cell = self.take(c, value.type, span, self.is_secret(value))
        out.append(fx.Assign(span, "", value, cell))
        return c, cell

    def is_secret(self, value: Expression) -> bool:
        """Whether some player might be unable to work it out."""
        parts = list(walk(value))
        counted = {id(part.items) for part in parts if isinstance(part, ex.Fold) and part.operator == "count"}
        for part in parts:
            match part:
                case ex.Contents() if id(part) in counted and not self.registers.zones[part.zone].hides_count:
                    pass
                case ex.Read() if self.registers.variables[part.variable].visibility != "open":
                    return True
                case ex.Local() if part.slot in self.secret_slots:
                    return True
                case _ if isinstance(part, Expression) and part.type.sort is Sort.PIECE:
                    return True
                case _:
                    pass
        return False


def leaves(block: Iterable[fx.Effect]) -> bool:
    """Whether every path through it meets a `Jump` or an `End`."""
    return any(
        isinstance(effect, fx.Jump | fx.End)
        or (isinstance(effect, fx.If) and leaves(effect.otherwise) and leaves(effect.then))
        or (isinstance(effect, fx.Action) and leaves(effect.body))
        for effect in block
    )
