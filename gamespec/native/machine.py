"""Calling machine code. Each call has a block of memory to itself, so threads can share a machine."""

import ctypes
import mmap
from threading import Event, Thread
from typing import Any, NamedTuple

import numpy as np

from gamespec.interpreter.chance import Chance
from gamespec.interpreter.position import Position
from gamespec.native.assembly import Assembly
from gamespec.native.ir.memory import Block
from gamespec.native.thinking.tree import ROOT, WHOLE_WIN
from gamespec.playouts.batch import Batch, Plan, Stopped
from gamespec_compiler.graph.rules import RuleGraph

_PATIENCE = 0.05  # seconds between looks at whether to stop


class Branch(NamedTuple):
    """What a search found out about the choices from `first` up to `end`."""

    first: int
    end: int
    visits: int
    wins: float
    gains: float  # of the payoff; without one, the wins again
    twigs: list["Branch"]


class Machine:
    """The `graph` of a call may differ from the one that was compiled, but only in the values of options."""

    def __init__(self, assembly: Assembly, engine: Any) -> None:
        self.assembly, self._engine, self._addresses = assembly, engine, dict[str, int]()
        world = assembly.world
        self._unplayed = np.zeros(world.size, np.uint8)
        world.load(self._unplayed, world.graph, world.program.laid_out(Chance(0)))

    def play(self, graph: RuleGraph, plan: Plan, batch: Batch, stopping: Event) -> None:
        """Fills in the batch. Some results may be `Status.UNSURE`."""
        assembly, block = self.assembly, self.new_block()
        block[: len(self._unplayed)] = self._unplayed
        assembly.world.load_options(block, graph)
        assembly.games.load(block, plan)
        assembly.records.attach(block, batch)
        self.call("games", block, batch.first, len(batch.results), stopping=stopping, keep=batch)

    def search(
        self, graph: RuleGraph, p: Position, seed: int, iterations: int, stopping: Event | None
    ) -> tuple[int, Block]:
        """The index of the best choice, and the memory that `findings` reads."""
        block = self.new_block()
        self.assembly.rows.load(block, p.state, p.choices, self.assembly.world.load(block, graph, p))
        return self.call("search", block, seed, iterations, stopping=stopping), block

    def findings(self, block: Block) -> Branch:
        tree, has_payoff = self.assembly.search.tree, self.assembly.world.graph.payoff is not None
        columns = [
            a.inside(block)
            for a in (tree.first, tree.end, tree.visits, tree.wins, tree.gains, tree.first_twig, tree.twigs)
        ]

        def branch(at: int) -> Branch:
            first, end, visits, wins, gains, first_twig, twigs = (int(column[at]) for column in columns)
            return Branch(
                first,
                end,
                visits,
                wins / WHOLE_WIN,
                gains if has_payoff else wins / WHOLE_WIN,
                [branch(first_twig + n) for n in range(twigs)],
            )

        return branch(ROOT)

    def new_block(self) -> Block:
        """Pages that are never touched take no memory."""
        return np.frombuffer(mmap.mmap(-1, self.assembly.memory.size, access=mmap.ACCESS_COPY), np.uint8)

    def call(self, name: str, block: Block, *arguments: int, stopping: Event | None = None, keep: object = None) -> int:
        """Python hears of Ctrl-C only between its own steps, so the code runs on another thread while this one waits.

        `keep` is whatever else the code writes to. That thread holds it, in case this one is torn away.
        """
        if name not in self._addresses:
            self._addresses[name] = self._engine.get_function_address(name)
        signature = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, *[ctypes.c_uint64] * len(arguments))
        function, results, done = signature(self._addresses[name]), list[int](), Event()

        def run(*_held: object) -> None:
            results.append(function(block.ctypes.data, *(argument % 2**64 for argument in arguments)))
            done.set()

        try:
            Thread(target=run, args=(self, keep), daemon=True).start()
            while not (stopping and stopping.is_set()):
                if done.wait(_PATIENCE):
                    return results[0]
            raise Stopped
        except BaseException:
            self.assembly.world.stop.write(block, 1)
            done.wait(10 * _PATIENCE)
            raise
