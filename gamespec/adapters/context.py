"""What a seat knows about a decision inside other rules, beside its view: which one it is, and what led to it.

A person has that from the story so far: whose claim is being challenged, and which card is being played twice. An agent
that sees only the present needs it spelled out, so it gets the passing names and the calls that everyone can follow.
"""

from gamespec.interpreter.position import Position
from gamespec.interpreter.program import Program
from gamespec.seats.values import Json, face_data, plain
from gamespec_compiler.graph.rules import Variable
from gamespec_compiler.graph.types import NONE, Sort


class DecisionContext:
    def __init__(self, program: Program) -> None:
        self._program, graph = program, program.graph
        asking = [(at, state.decision) for at, state in enumerate(graph.states) if state.decision]
        firsts = [(at, decision) for at, decision in asking if not decision.is_midway]
        begun_in = {
            rule.gathers: number
            for number, (_, decision) in enumerate(firsts)
            for rule in decision.moves
            if rule.step != "whole"
        }
        # Nobody else sees the steps of a move, so they all count as the decision in which it began.
        self._numbers = {at: begun_in[decision.moves[0].gathers] for at, decision in asking if decision.is_midway}
        self._numbers |= {at: number for number, (at, _) in enumerate(firsts)}
        self.decisions = len(firsts) if any(graph.states[at].is_part for at, _ in firsts) else 0
        self._internal = [(at, held) for at, held in enumerate(graph.variables) if held.is_internal]
        self.public = [held for _, held in self._internal if held.visibility == "open"]

    def added_to(self, view: Json, p: Position) -> Json:
        """With the number of the "decision", and the cells of what is "kept". The referee also gets the secret ones."""
        layout, is_going = self._program.layout, p.chooser is not None
        kept = {
            held.name: {
                offset: self._data(p, held, p.cells[cell])
                for offset, cell in enumerate(layout.cells_of(at))
                if p.cells[cell] != held.initial
            }
            for at, held in self._internal
            if is_going and (view["seat"] is None or held.visibility == "open")
        }
        return view | {"decision": self._numbers[p.state] if self.decisions and is_going else None, "kept": kept}

    def _data(self, p: Position, held: Variable, value: int | tuple[int, ...]) -> Json:
        if isinstance(value, tuple):
            return [self._data(p, held, item) for item in value]
        if held.type.sort is Sort.PIECE and value != NONE:
            return face_data(self._program.graph.kind_named(held.type.name), p.faces[value])
        return plain(held.type, value)
