"""The machine that learns a game, and that makes single choices for Python."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from gamespec.bots.aims import Aims
from gamespec.bots.quick.critic import Critic
from gamespec.bots.quick.network import Network
from gamespec.bots.quick.practice import LONGEST, Practice
from gamespec.interpreter.position import Position
from gamespec.interpreter.program import Program
from gamespec.native.ir.memory import Block
from gamespec.native.machine import Machine
from gamespec.native.rules.choices import ChoiceRows
from gamespec.native.rules.entry_points import Step
from gamespec_compiler.graph.probes import Probes
from gamespec_compiler.graph.rules import RuleGraph


class QuickMachine(Machine):
    def __init__(self, program: Program, probes: Probes) -> None:
        super().__init__(program, knowledge=True, tally=True)
        world, code = self.world, self.code
        self.rows, self.aims = ChoiceRows(self.memory, world.graph), Aims(world, self.formulas)
        Step(world, self.formulas, self.rows)
        self.network = Network(world, self.rows, probes, LONGEST)
        self.critic = Critic(world, self.formulas, self.network, self.aims, LONGEST)
        self.practice = Practice(world, self.rows, self.aims, self.network, self.critic)
        # It stands for the rules and the features, and leaves out comments, texts and tests.
        self.subject = hashlib.sha256("\n".join(code.globals).encode()).hexdigest()
        with code.function("choose", 1, exported=True) as (luck,):
            code.give(self.network.choose(luck))

    def first_weights(self) -> NDArray[np.float32]:
        weights = np.zeros(self.critic.size, np.float32)
        weights[: self.network.size] = self.network.first_weights()
        return weights

    def choose(self, graph: RuleGraph, p: Position, weights: NDArray[np.float32], luck: int) -> int:
        """The position is the real one, of which the network reads only what the chooser knows."""
        return self.call("choose", self.loaded(graph, p, weights), luck, keep=weights)

    def loaded(self, graph: RuleGraph, p: Position, weights: NDArray[np.float32]) -> Block:
        block = self.new_block()
        self.world.load(block, graph, p)
        self.rows.load(block, p.state, p.choices)
        self.network.attach(block, weights)
        return block
