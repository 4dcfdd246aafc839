"""The internal variables in which passing names, loops and calls wait while a player thinks.

A register is taken for the lines that need it and then handed back, so a game needs few. Each has a cell for every
depth of calls. Whatever is not in use holds its default, so that two matches which look the same are the same.
"""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from attrs import evolve

from gamespec_compiler import limits
from gamespec_compiler.analysis.inventory import faces_of
from gamespec_compiler.graph.effects import Assign, Effect, For, If
from gamespec_compiler.graph.expressions import Constant, Expression, Listing, Read
from gamespec_compiler.graph.rules import RuleGraph, Variable
from gamespec_compiler.graph.types import NUMBER, Sort, Type
from gamespec_compiler.lowering import build
from gamespec_compiler.lowering.build import Builder
from gamespec_compiler.sources import Span


class Register(NamedTuple):
    variable: int
    type: Type
    is_private: bool  # then each player has their own
    is_stacked: bool  # or it is used only while nothing can be called


class Registers:
    def __init__(self, b: Builder, graph: RuleGraph, most_calls: int) -> None:
        self._b, self._graph, self.most_calls = b, graph, most_calls
        self.variables, self.zones = list(graph.variables), graph.zones
        self._pools: dict[tuple[Type, str, bool], list[Register]] = {}

    @cached_property
    def depth(self) -> Read:
        """How many calls are under way."""
        depths, span = _depths(self.most_calls), self._graph.span
        self.variables.append(Variable("call depth", span, "", (), depths, 0, is_internal=True))
        return Read(depths, span, len(self.variables) - 1, build.number(0, span))

    def take(self, held: Type, visibility: str, taken: Collection[Register], is_stacked: bool = True) -> Register:
        pool = self._pools.setdefault((held, visibility, is_stacked), [])
        if not (free := next((register for register in pool if register not in taken), None)):
            pool.append(free := Register(len(self.variables), held, visibility == "private", is_stacked))
            self.variables.append(self._declared(free, visibility))
        return free

    def cell(self, register: Register, span: Span, depth: Expression, seat: Expression | None = None) -> Read:
        offset = depth if register.is_stacked else build.number(0, span)
        if seat:
            first = build.arithmetic("*", seat, self.most_calls + 1 if register.is_stacked else 1, span)
            offset = build.arithmetic("+", first, offset, span)
        return Read(register.type, span, register.variable, offset)

    def cleared(self, cell: Read) -> Assign:
        held, span = self.variables[cell.variable], cell.span
        nothing = Listing(held.type, span, ()) if held.type.many else Constant(held.type, span, held.default)
        return Assign(span, "", nothing, evolve(cell, type=held.type))

    def clear(self, registers: Iterable[Register], span: Span, depth: Expression) -> list[Effect]:
        effects: list[Effect] = []
        for register in registers:
            seat = self._b.new_local(self._b.player, span) if register.is_private else None
            clearing = self.cleared(self.cell(register, span, depth, seat))
            effects.append(For(span, "", seat.slot, build.every(seat.type, span), (clearing,)) if seat else clearing)
        return effects

    def unwinding(self, span: Span) -> Effect:
        """For a state that an arrow leads to from inside a call, which leaves all calls unfinished."""
        depth, stacked = self._b.new_local(NUMBER, span), (one for pool in self._pools.values() for one in pool)
        clearing = self.clear((register for register in stacked if register.is_stacked), span, depth)
        every_depth = For(span, "", depth.slot, build.numbers(0, self.depth, span), tuple(clearing))
        return If(span, "", build.compare(">", self.depth, 0, span), (every_depth, self.cleared(self.depth)), ())

    def _declared(self, register: Register, visibility: str) -> Variable:
        graph, held = self._graph, register.type
        per = (graph.player,) * register.is_private + (_depths(self.most_calls),) * register.is_stacked
        if held.sort is Sort.PIECE:
            most = len(faces_of(graph, graph.kind_index(held.name)))
            held = held if held.many else evolve(held, optional=True)
        else:
            most = 0 if held.sort is Sort.NUMBER else len(held.values)
        room, name = max(most, limits.KEPT_LIST) * held.many, f"kept {register.variable}"
        return Variable(name, graph.span, "", per, held, held.natural_start, visibility, room, is_internal=True)


def _depths(most: int) -> Type:
    return Type(Sort.NUMBER, f"0 to {most}", 0, most)
