"""Whole batches, called from Python."""

from threading import Event

import numpy as np

from gamespec.bots.quick.optimiser import Weights
from gamespec.bots.strategies.compiled import needs_knowledge
from gamespec.interpreter.program import Program
from gamespec.native.ir.lanes import LANES
from gamespec.native.machine import Machine
from gamespec.native.rules.entry_points import Playout
from gamespec.playouts.batch import Batch, Plan, batch_of
from gamespec.playouts.compiled.loop import BatchLoop
from gamespec.playouts.compiled.records import Records
from gamespec.playouts.compiled.repeats import WIDEST_ROW, RepeatCounter
from gamespec.playouts.compiled.sums import Adder, Sums
from gamespec.playouts.layout import RowLayout
from gamespec.playouts.readings import Summand
from gamespec_compiler.analysis.visibility import knowledge_affects_moves
from gamespec_compiler.graph.probes import Probes
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.strategies import Strategy


class BatchMachine(Machine):
    """It seats only `random`, these strategies and, given probes, `quick`. It leaves out all they can do without."""

    def __init__(
        self,
        program: Program,
        details: bool,
        strategies: tuple[Strategy, ...],
        probes: Probes | None = None,
        summands: tuple[Summand, ...] = (),
    ) -> None:
        knowledge = bool(probes) or knowledge_affects_moves(program.graph) or any(map(needs_knowledge, strategies))
        super().__init__(program, knowledge, tally=details, sets=True)
        world, formulas = self.world, self.formulas
        self._layout = RowLayout(world.graph, details)
        self._records = Records(world, formulas, self._layout)
        self._adder = Adder(self.memory, self._layout, summands) if summands else None
        is_short = summands and self._layout.size <= WIDEST_ROW
        self._repeats = RepeatCounter(self.memory, self._layout, summands) if is_short else None
        self._loop = BatchLoop(world, self._records, self._adder, self._repeats, strategies, probes)
        Playout(world, formulas, knowledge, details, self._loop.choose, self._records.count_move, self._loop.begin)
        self._loop.define()

    def play(
        self, graph: RuleGraph, plan: Plan, games: range, room: int, stopping: Event, lesson: Weights | None
    ) -> tuple[Batch, list[Sums]]:
        """Plays the first of these games: as many as leave about `room` rows in the batch, beside those in the sums.

        Some results may be `Status.UNSURE`.
        """
        block, records, loop = self.new_block(), self._records, self._loop
        games = games[: self._adder.most_games] if self._adder else games
        loop.load(block, graph, plan, lesson)
        rows, numbers = np.zeros((room + LANES + 1, self._layout.size), np.int32), np.empty(room + LANES, np.int64)
        records.rows.attach(block, rows)
        loop.numbers.attach(block, numbers)
        moments = records.timeline.attach(block, plan.longest) if records.timeline else None
        self.call(
            "games", block, games.start, len(games), room, stopping=stopping, keep=(rows, numbers, moments, lesson)
        )
        kept, sums = loop.kept.read(block), [one.read(block) for one in (self._adder, self._repeats) if one]
        return batch_of(self._layout, rows[:kept], numbers[:kept]), [one for one in sums if one.games]
