"""What has been counted in the present game, and the trials that have been drawn in it."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from gamespec.native.ir.memory import Block, Outside
from gamespec.native.ir.values import Int, Operand
from gamespec.native.rules.chance import derive
from gamespec.native.rules.world import World
from gamespec.playouts.trials.findings import LATEST_STEP, MOST_TRIALS, Count

NO_TRIAL = MOST_TRIALS  # a spare one, which can be written to and is never run
NO_PIECE = -1


class Ledger:
    """A subject gets its entry when it first comes up. The entries are written straight into Python's array."""

    def __init__(self, world: World, subjects: int) -> None:
        self._code, memory = world.code, world.memory
        self._rates, self._entries = Outside(memory, "int64"), Outside(memory, "int64")
        self._entry_of = memory.array(subjects)  # counted from 1; one from an earlier game is out of date
        self.written, self._first_entry, self._row, self._luck = (memory.cell() for _ in range(4))
        self.trials = memory.cell(0, MOST_TRIALS)
        self.steps, self.subjects, self.seats, self.lucks, self.pieces, self.piles, self.were_taken = (
            memory.array(MOST_TRIALS + 1) for _ in range(7)
        )
        with self._code.function("entry", 1) as (subject,):
            self._code.give(self._entry(subject))
        with self._code.function("draw", 4) as (step, subject, token, seat):
            self._code.give(self._draw(step, subject, token, seat))

    def attach(self, block: Block, rates: NDArray[np.int64], entries: NDArray[np.int64]) -> None:
        self._rates.attach(block, rates)
        self._entries.attach(block, entries)

    def begin_game(self, row: Int, luck: Int) -> None:
        self._row.value, self._luck.value, self._first_entry.value, self.trials.value = row, luck, self.written.value, 0

    def discard_game(self) -> None:
        for entry in self._code.count(self.written.value - self._first_entry.value):
            self._entry_of[self._entries[(self._first_entry.value + entry) * len(Count) + Count.SUBJECT.value]] = 0
        self.written.value = self._first_entry.value

    def add(self, subject: Int, amounts: Mapping[Count, Operand]) -> None:
        entry = self._code.call("entry", subject)
        for column, amount in amounts.items():
            self._entries[entry + column.value] += amount

    def draw(self, step: Int, subject: Int, token: Int, seat: Int) -> Int:
        """The number of a new trial, or mostly `NO_TRIAL`."""
        return self._code.call("draw", step, subject, token, seat)

    def _entry(self, subject: Int) -> Int:
        with self._code.when(self._entry_of[subject] <= self._first_entry.value):
            start = self.written.value * len(Count)
            self._entries.clear(len(Count), start)
            self._entries[start + Count.GAME.value] = self._row.value
            self._entries[start + Count.SUBJECT.value] = subject
            self._entry_of[subject] = self.written.value = self.written.value + 1
        return (self._entry_of[subject] - 1) * len(Count)

    def _draw(self, step: Int, subject: Int, token: Int, seat: Int) -> Int:
        luck, trial = derive(self._luck.value, step + 1, token), self.trials.value
        with self._code.when((luck >> 32 >= self._rates[subject]) | (step >= LATEST_STEP) | (trial == MOST_TRIALS)):
            self._code.give(NO_TRIAL)
        self.steps[trial], self.subjects[trial], self.seats[trial], self.lucks[trial] = step, subject, seat, luck
        self.pieces[trial], self.were_taken[trial], self.trials.value = NO_PIECE, 0, trial + 1
        return trial
