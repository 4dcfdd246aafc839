"""Adding up readings inside the loop, several games at a time, so that their rows never leave the processor's cache.

This takes only the easy games: those that finished, and left small numbers. Nothing can then overflow, and a
histogram is a short array. The rest are left for NumPy.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from gamespec.native.ir.lanes import LANES, Lanes
from gamespec.native.ir.memory import Array, Block, Memory
from gamespec.native.ir.values import Int
from gamespec.playouts.layout import RowLayout
from gamespec.playouts.readings import Reader, Summand, cell, cells_of, is_flag, size_reader

_SMALL_CELL = 2**11
_SMALL_READING = 2**23
_RECENT_GAMES = LANES * 2**30 // _SMALL_READING


@frozen
class Sums:
    """Of some finished games."""

    games: int
    moments: dict[Summand, tuple[int, int]]  # the total, and that of the squares
    histograms: Mapping[Summand, Mapping[int, int]]
    tally: list[int]  # by site


class Adder:
    def __init__(self, memory: Memory, layout: RowLayout, summands: Sequence[Summand]) -> None:
        self._code, self._layout, self._small = memory.code, layout, _SMALL_CELL
        while self._small > 1 and _largest(summands, self._small) > _SMALL_READING:
            self._small //= 2
        sizes = size_reader(self._small)
        self.most_games = min(2**30, 2**63 // _largest(summands, self._small) ** 2)  # in one call
        self._plain = [one for one in summands if not one.has_histogram]
        self._squared = [one for one in self._plain if not is_flag(one.reading)]  # a flag is its own square
        # Totals gather in 32 bits, and are carried over before those can overflow.
        self._recent = memory.array(LANES * max(len(self._plain), LANES), -(2**31), 2**31 - 1)
        self._totals = memory.array(self._recent.size)
        self._squares = memory.array(LANES // 2 * max(len(self._squared), 2 * LANES))
        self._histograms = {
            one: memory.array(2 * sizes[one.reading] + 1, 0, self.most_games) for one in summands if one.has_histogram
        }
        self._tally, self._games = memory.array(len(layout.tally) + LANES), memory.cell(0, self.most_games)

    def add(self, rows: Array, start: Int) -> Int:
        """Tells whether it has taken the `LANES` rows from there on. It reads a little beyond them."""
        code, layout, is_taken = self._code, self._layout, self._code.variable(0, 0, 1)
        reader, faults = self._reader(rows, start), Lanes.repeating(code.int(0), 32)
        # Of the winners, only single bits are read.
        for place in sorted(cells_of(one.reading for one in (*self._plain, *self._histograms)) - {layout.winners}):
            faults |= reader[cell(place)] + self._small
        with code.when((faults >> self._small.bit_length() | reader[cell(layout.result)]).are_zero()):
            self._add_readings(reader)
            for part in code.count(-(-len(layout.tally) // LANES)):
                places = self._places(layout.tally.start)
                sites = [Lanes.load(rows, start + part * LANES + place).widened() for place in places]
                sum(sites[1:], sites[0]).add_to(self._tally, part * LANES)
            self._games.value = games = self._games.value + LANES
            with code.when(games % _RECENT_GAMES == 0):
                for at in code.count(len(self._plain)):
                    Lanes.load(self._recent, at * LANES).widened().add_to(self._totals, at * LANES)
                self._recent.clear(self._recent.size)
            is_taken.value = 1
        return is_taken.value

    def read(self, block: Block) -> Sums:
        def by_summand(numbers: NDArray[np.int64], lanes: int, summands: list[Summand]) -> dict[Summand, int]:
            return dict(zip(summands, numbers.astype(object).reshape(-1, lanes).sum(axis=1), strict=False))

        totals = by_summand(self._totals.inside(block) + self._recent.inside(block), LANES, self._plain)
        squares = totals | by_summand(self._squares.inside(block), LANES // 2, self._squared)
        histograms = {}
        for one, array in self._histograms.items():
            seen = np.flatnonzero(counts := array.inside(block))
            histograms[one] = dict(zip((seen - array.size // 2).tolist(), counts[seen].tolist(), strict=True))
        tally = self._tally.inside(block)[: len(self._layout.tally)].tolist()
        return Sums(self._games.read(block), {one: (totals[one], squares[one]) for one in totals}, histograms, tally)

    def _add_readings(self, reader: Reader[Lanes]) -> None:
        squared = {one: at for at, one in enumerate(self._squared)}
        for at, one in enumerate(self._plain):
            reader[one.reading].add_to(self._recent, at * LANES)
            if one in squared:
                reader[one.reading].add_squares_to(self._squares, squared[one] * LANES // 2)
        for one, counts in self._histograms.items():
            for place in (reader[one.reading] + counts.size // 2).each():
                counts[place] += 1

    def _places(self, place: int) -> range:
        """Of that cell in each of the rows."""
        return range(place, place + LANES * self._layout.size, self._layout.size)

    def _reader(self, rows: Array, start: Int) -> Reader[Lanes]:
        squares = dict[int, list[Lanes]]()

        def read_cell(place: int) -> Lanes:
            first = place - place % LANES
            if first not in squares:
                squares[first] = Lanes.transposing(rows, [start + one for one in self._places(first)])
            return squares[first][place - first]

        operations = {
            "cell": read_cell,
            "constant": lambda value: Lanes.repeating(self._code.int(value), 32),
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
        return Reader[Lanes](operations)  # type: ignore[arg-type]


def _largest(summands: Sequence[Summand], cell_size: int) -> int:
    sizes = size_reader(cell_size)
    return max(sizes[one.reading] for one in summands)
