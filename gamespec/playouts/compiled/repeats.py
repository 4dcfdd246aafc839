"""Counting the games that leave the same row, so that its readings are worked out once for all of them.

Adding up is a large part of the work only where games are very short, and just those leave few different rows.
"""

from collections import Counter
from collections.abc import Sequence
from functools import reduce

import numpy as np

from gamespec.interpreter.chance import mix
from gamespec.native.ir.lanes import LANES, Lanes
from gamespec.native.ir.memory import Array, Block, Memory
from gamespec.native.ir.values import Int
from gamespec.playouts.batch import Result
from gamespec.playouts.compiled.sums import Sums
from gamespec.playouts.layout import RowLayout
from gamespec.playouts.readings import Summand, column_reader, exact_for_squares

WIDEST_ROW = 64  # of a game that may be so short
_SLOT_BITS = 10
_PATIENCE = 4 << _SLOT_BITS  # it gives up once so many more games were new than were repeats


class RepeatCounter:
    """A row can have only the slot that its hash names, and the first to come keeps it."""

    def __init__(self, memory: Memory, layout: RowLayout, summands: Sequence[Summand]) -> None:
        self._code, self._layout, self._summands = memory.code, layout, summands
        self._rows = memory.array(layout.size << _SLOT_BITS, -(2**31), 2**31 - 1)
        self._counts = memory.array(1 << _SLOT_BITS)  # with the first, which is added up as any other
        self._in_vain = memory.cell()

    def count(self, rows: Array, start: Int) -> Int:
        """Tells whether that row was counted as a repeat, which needs no more work. That of a failed game never is."""
        is_counted = self._code.variable(0, 0, 1)
        with self._code.when(self._in_vain.value < _PATIENCE):
            is_counted.value = self._look_up(rows, start)
            self._in_vain.value += is_counted.value.select(-1, 1)
        return is_counted.value

    def _look_up(self, rows: Array, start: Int) -> Int:
        code, size = self._code, self._layout.size
        places = [*range(0, size - LANES, LANES), size - LANES]
        parts = [Lanes.load(rows, start + place) for place in places]
        factors = ([mix(1 + place + lane) % 2**31 | 1 for lane in range(LANES)] for place in places)
        products = (part * Lanes.of(code, own, 32) for part, own in zip(parts, factors, strict=True))
        slot = reduce(Lanes.__add__, products).total() >> (32 - _SLOT_BITS)
        differences = (part ^ Lanes.load(self._rows, slot * size + at) for part, at in zip(parts, places, strict=True))
        is_finished, so_far = rows[start + self._layout.result] == Result.FINISHED, self._counts[slot]
        is_same = reduce(Lanes.__or__, differences).are_zero() & is_finished
        self._counts[slot] = so_far + (is_same | (so_far == 0))
        with code.when(so_far == 0):
            for part, place in zip(parts, places, strict=True):
                part.store(self._rows, slot * size + place)
        return is_same & (so_far > 0)

    def read(self, block: Block) -> Sums:
        slots = np.flatnonzero(self._counts.inside(block) > 1)
        counts, rows = (
            self._counts.inside(block)[slots] - 1,
            self._rows.inside(block).reshape(-1, self._layout.size)[slots],
        )
        reader, moments, histograms = column_reader(rows), {}, {}
        for one in self._summands:
            values = reader[one.reading]
            if one.has_histogram:
                histograms[one] = histogram = Counter[int]()
                for value, count in zip(values.tolist(), counts.tolist(), strict=True):
                    histogram[value] += count
            else:
                exact = exact_for_squares(values, int(counts.sum()))
                moments[one] = int(exact.dot(counts)), int((exact * exact).dot(counts))
        return Sums(int(counts.sum()), moments, histograms, counts.dot(rows[:, self._layout.tally.start :]).tolist())
