"""The machine that learns a game and searches it. A search is handed only imagined worlds, and never the real one."""

from gamespec.bots.quick.machine import QuickMachine
from gamespec.bots.search.survey import Survey
from gamespec.bots.search.tries import Tries
from gamespec.interpreter.position import Choice, Position
from gamespec.interpreter.program import Program
from gamespec.native.ir.memory import Block
from gamespec.native.rules.imagine import MOST_WORLDS
from gamespec.seats.imagine import Imagination
from gamespec.seats.witness import Witness
from gamespec_compiler.analysis.inventory import is_piece
from gamespec_compiler.analysis.visibility import is_pure_skill
from gamespec_compiler.graph.probes import Probes
from gamespec_compiler.graph.rules import RuleGraph


class SearchMachine(QuickMachine):
    def __init__(self, program: Program, probes: Probes) -> None:
        super().__init__(program, probes)
        with self.code.function("rate_choices", exported=True):
            self.network.rate_afresh()
        self.tries = Tries(self)
        self.survey = Survey(self) if is_pure_skill(program.graph) else None

    def prepared(self, graph: RuleGraph, p: Position, witness: Witness | None, seed: int, budget: int) -> Block:
        """The budget is for finding worlds, in decisions played again. A game without secrets needs no witness."""
        block = self.new_block()
        if not witness:
            pieces = [piece for pile in p.piles for piece in pile]
            self.world.load(block, graph, p)
            self.rows.load(block, p.state, p.choices)
            self.tries.dealer.load(block, [(p, pieces)], [0] * len(pieces), [p.faces[piece] for piece in pieces])
            return block
        imagination = Imagination(witness, p)
        worlds, fitting, seen, pasts = imagination.for_search(seed, budget, MOST_WORLDS)
        self.tries.reader.load(block, graph, pasts)
        self.world.load(block, graph, worlds[0])
        self.rows.load(block, p.state, self._recast(p, imagination.stand_ins(worlds[0])))
        self.tries.dealer.load(block, [(world, imagination.in_slots(world)) for world in worlds], fitting, seen)
        return block

    def _recast(self, p: Position, stand_ins: dict[int, int]) -> list[Choice]:
        listers = self.world.program.stages[p.state].listers
        takes_pieces = [[is_piece(one) for one in lister.rule.parameters] for lister in listers]
        return [
            (move, tuple(stand_ins.get(one, one) if is_one else one for one, is_one in zip(values, takes, strict=True)))
            if any(takes := takes_pieces[move])
            else (move, values)
            for move, values in p.choices
        ]
