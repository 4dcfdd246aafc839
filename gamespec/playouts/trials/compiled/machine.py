"""Whole experiments, called from Python."""

from threading import Event

import numpy as np
from numpy.typing import NDArray

from gamespec.bots.quick.optimiser import Weights
from gamespec.interpreter.chance import Chance
from gamespec.interpreter.program import Program
from gamespec.native.machine import Machine
from gamespec.native.rules.entry_points import Playout
from gamespec.playouts.compiled.strategists import Strategists
from gamespec.playouts.trials.compiled.ledger import Ledger
from gamespec.playouts.trials.compiled.loop import TrialLoop
from gamespec.playouts.trials.findings import Count, Experiment
from gamespec.playouts.trials.subjects import Subjects
from gamespec_compiler.graph.probes import Probes
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.strategies import Strategy


class TrialMachine(Machine):
    """It seats only `random`, these strategies and, given probes, `quick`."""

    def __init__(self, program: Program, strategies: tuple[Strategy, ...], probes: Probes | None) -> None:
        super().__init__(program, knowledge=True, tally=False)
        world, self._subjects = self.world, Subjects(program)
        self._bots, self._ledger = Strategists(world, strategies, probes), Ledger(world, len(self._subjects))
        self._loop = TrialLoop(world, self.formulas, self._subjects, self._ledger, self._bots)
        Playout(world, self.formulas, True, False, self._loop.choose)
        self._unplayed = np.zeros(world.size, np.uint8)
        world.load(self._unplayed, world.graph, program.laid_out(Chance(0)))

    def play(
        self,
        graph: RuleGraph,
        experiment: Experiment,
        first: int,
        games: NDArray[np.int64],
        stopping: Event,
        lesson: Weights | None,
    ) -> NDArray[np.int64]:
        """Fills in the games, and returns the entries. Some results may be `Status.UNSURE`."""
        block, entries = self.new_block(), np.empty((len(games) * len(self._subjects), len(Count)), np.int64)
        block[: len(self._unplayed)] = self._unplayed
        self.world.load_options(block, graph)
        self._bots.load(block, experiment.plan, lesson)
        self._loop.load(block, experiment.plan, games)
        self._ledger.attach(block, experiment.rates, entries)
        self.call("games", block, first, len(games), stopping=stopping, keep=(experiment, games, entries, lesson))
        return entries[: self._ledger.written.read(block)]
