"""Adding up readings inside the loop, several games at a time, so that their rows never leave the processor's cache.

This takes only the easy games: those that finished, and left small numbers. Nothing can then overflow, and a
histogram is a short array. The rest are left for NumPy.
"""

from collections.abc import Sequence

import numpy as np
from attrs import frozen

from gamespec.native.ir.lanes import LANES, Lanes
from gamespec.native.ir.memory import Array, Block, Memory
from gamespec.native.ir.values import Int
from gamespec.playouts.layout import RowLayout
from gamespec.playouts.readings import Reader, Summand, cell, size_reader

_SMALL_CELL = 2**11
_SMALL_READING = 2**23
MOST_GAMES = LANES * 2**62 // _SMALL_READING**2  # in one call


@frozen
class Sums:
    """Of some finished games."""

    games: int
    moments: dict[Summand, tuple[int, int]]  # the total, and that of the squares
    histograms: dict[Summand, dict[int, int]]
    tally: list[int]  # by site


class Adder:
    def __init__(self, memory: Memory, layout: RowLayout, summands: Sequence[Summand]) -> None:
        self._code, self._layout, self._small = memory.code, layout, _SMALL_CELL
        while self._small > 1 and _largest(summands, self._small) > _SMALL_READING:
            self._small //= 2
        sizes = size_reader(self._small)
        self._plain = [one for one in summands if not one.has_histogram]
        self._moments = memory.array(max(2 * LANES * len(self._plain), 64))
        self._histograms = {
            one: memory.array(2 * sizes[one.reading] + 1, 0, MOST_GAMES) for one in summands if one.has_histogram
        }
        self._tally, self._games = memory.array(len(layout.tally) + LANES), memory.cell()

    def add(self, rows: Array, start: Int) -> Int:
        """Tells whether it has taken the `LANES` rows from there on. It reads a little beyond them."""
        code, layout, is_taken = self._code, self._layout, self._code.variable(0, 0, 1)
        reader, cells = self._reader(rows, start)
        values = {one: reader[one.reading] for one in (*self._plain, *self._histograms)}
        faults = reader[cell(layout.result)] * (2 * self._small)
        for column in (cells[place] for place in cells if place != layout.winners):  # of which only bits are read
            faults |= column + self._small
        with code.when((faults >> self._small.bit_length()).are_zero()):
            for at, one in enumerate(self._plain):
                values[one].add_to(self._moments, 2 * at * LANES)
                values[one].squared().add_to(self._moments, (2 * at + 1) * LANES)
            for one, counts in self._histograms.items():
                for value in values[one].each():
                    counts[value + counts.size // 2] += 1
            for part in code.count(-(-len(layout.tally) // LANES)):
                sites = [Lanes.load(rows, start + part * LANES + place) for place in self._places(layout.tally.start)]
                sum(sites[1:], sites[0]).add_to(self._tally, part * LANES)
            self._games.value += LANES
            is_taken.value = 1
        return is_taken.value

    def read(self, block: Block) -> Sums:
        moments = self._moments.inside(block).astype(object).reshape(-1, 2, LANES).sum(axis=2).tolist()
        histograms = {}
        for one, array in self._histograms.items():
            seen = np.flatnonzero(counts := array.inside(block))
            histograms[one] = dict(zip((seen - array.size // 2).tolist(), counts[seen].tolist(), strict=True))
        tally = self._tally.inside(block)[: len(self._layout.tally)].tolist()
        return Sums(self._games.read(block), dict(zip(self._plain, moments, strict=False)), histograms, tally)

    def _places(self, place: int) -> range:
        """Of that cell in each of the rows."""
        return range(place, place + LANES * self._layout.size, self._layout.size)

    def _reader(self, rows: Array, start: Int) -> tuple[Reader[Lanes], dict[int, Lanes]]:
        """With the cells that it has read so far."""
        squares, cells = dict[int, list[Lanes]](), dict[int, Lanes]()

        def read_cell(place: int) -> Lanes:
            first = place - place % LANES
            if first not in squares:
                squares[first] = Lanes.transposing(rows, [start + one for one in self._places(first)])
            cells[place] = squares[first][place - first]
            return cells[place]

        operations = {
            "cell": read_cell,
            "constant": lambda value: Lanes.repeating(self._code.int(value)),
            "add": Lanes.__add__,
            "subtract": Lanes.__sub__,
            "multiply": Lanes.__mul__,
            "exceeds": lambda left, right: left.compared("sgt", right),
            "equals": lambda left, right: left.compared("eq", right),
            "greatest": lambda left, right: left.compared("sgt", right).select(left, right),
            "least": lambda left, right: left.compared("sgt", right).select(right, left),
            "bit": lambda bits, position: (bits >> position) & 1,
            "where": lambda value, flag: flag.select(value, 0),
        }
        return Reader[Lanes](operations), cells  # type: ignore[arg-type]


def _largest(summands: Sequence[Summand], cell_size: int) -> int:
    sizes = size_reader(cell_size)
    return max(sizes[one.reading] for one in summands)
