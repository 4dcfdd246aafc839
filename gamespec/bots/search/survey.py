"""A first opinion where the network has none: many random matches, in which a move counts whenever it is made.

On a large board each choice gets few tries of its own. But a cell that is good to take later is mostly good to take
now, so one match says something about fifty choices ("all moves as first", Brügmann, 1993).
"""

import numpy as np
from numpy.typing import NDArray

from gamespec.bots.quick.machine import QuickMachine
from gamespec.interpreter.chance import GAMMA
from gamespec.native.ir.memory import Block
from gamespec.native.ir.values import Int
from gamespec.native.ir.vectors import Reals
from gamespec.native.rules.chance import Chance, derive
from gamespec.native.rules.guard import Status

_BITS = 16  # of the number that a choice is hashed to
_LONGEST = 2_000  # decisions of one match
_DOUBT = 100  # matches with an average result, that each choice starts with


class Survey:
    """Defines `survey(seed, decisions)`, which must follow `begin`. It is for games without luck and secrets."""

    def __init__(self, machine: QuickMachine) -> None:
        self._world, self._code, self._rows, self._aims = machine.world, machine.code, machine.rows, machine.aims
        memory, size = machine.memory, 2**_BITS
        self._luck, self._made = Chance(memory.array(2)), memory.array(_LONGEST, 0, size - 1)
        self._first = memory.array(self._rows.cells.size // self._rows.width, 0, size - 1)
        # By hash.
        self._matches, self._wins, self._leads = memory.array(size), Reals(memory, size), Reals(memory, size)
        with self._code.function("survey", 2, exported=True) as (seed, decisions):
            self._survey(seed, decisions)

    def edges(self, block: Block, choices: int, for_win: float, for_point: float) -> NDArray[np.float64]:
        """For each choice, how much more the matches with it have gained than the others."""
        at = self._first.inside(block)[:choices]
        matches = self._matches.inside(block)[at]
        gains = self._wins.inside(block)[at] * for_win + self._leads.inside(block)[at] * for_point
        edges: NDArray[np.float64] = (gains - matches * gains.sum() / max(1, matches.sum())) / (matches + _DOUBT)
        return edges

    def _survey(self, seed: Int, decisions: Int) -> None:
        code, world, seat, spent = self._code, self._world, self._world.chooser.value, self._code.variable(0)
        for choice in code.count(self._rows.count.value):
            self._first[choice] = self._hash(choice)
        first_count = self._rows.count.value
        for number in code.count(decisions):
            self._luck.seed(derive(seed, number))
            self._made[0] = self._first[first := self._luck.pick(first_count)]
            status, made = code.variable(code.call("make_choice", first, 0)), code.variable(1)
            with code.block() as over:
                for _ in code.count(_LONGEST - 1):
                    spent.value += 1
                    code.jump_if(status.value != Status.DECIDING, over)
                    self._made[made.value] = self._hash(choice := self._luck.pick(self._rows.count.value))
                    made.value += world.chooser.value == seat
                    status.value = code.call("step", choice)
            with code.when(status.value == Status.FINISHED):
                self._count(seat, made.value)
            with code.when((spent.value >= decisions) | world.stop.polled()):
                code.give(0)

    def _count(self, seat: Int, made: Int) -> None:
        self._aims.note(always=True)
        win, lead = self._aims.win(seat), self._aims.lead(seat)
        for nth in self._code.count(made):
            self._matches[at := self._made[nth]] += 1
            self._wins[at] += win
            self._leads[at] += lead

    def _hash(self, choice: Int) -> Int:
        rows, so_far = self._rows, self._code.int(0)
        for column in range(rows.width):
            is_used = rows.is_spare(choice, column) ^ 1
            so_far = (so_far + rows.cells[choice * rows.width + column] * is_used + 1) * GAMMA
        return so_far >> (64 - _BITS)
