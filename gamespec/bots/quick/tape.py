"""The tape that a decision is written to, as lists of features, and the ways to turn a value into some.

A feature is a number. From 0 up it is a row of the network's weights. Below 0 it is a single weight, which costs far
less, and is for patterns that there are very many of. A decision reads:

    how many features of the position, and those;  how many choices, and for each:
    its index among the legal ones, its logit, how many features, and those
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate

from gamespec.native.ir.values import Int, Operand
from gamespec.native.rules.world import World
from gamespec_compiler.graph.types import Sort, Type

ROOM = 4_000_000  # for the decisions of one match
_LONGEST = 8_000_000  # of one decision, by the limits on pieces, variables and moves; unused pages cost nothing
_LOWEST, _HIGHEST = -64, 448  # numbers beyond these look alike
_MOST_VALUES = 400  # of an enum; further ones share their rows


def _buckets(growth: float, exact: int) -> list[int]:
    """For each number, from the lowest. They are one wide up to `exact`, and then wider and wider."""
    edges, size = [0], 1.0
    while edges[-1] < _HIGHEST:
        size = size * growth if edges[-1] >= exact else size
        edges.append(edges[-1] + int(size))
    starts = {*edges, *(-edge for edge in edges[::2])}
    return list(accumulate(int(number in starts) for number in range(_LOWEST + 1, _HIGHEST + 1)))


# A number has a bucket in each, so that what is learned of one carries over to its neighbours.
_FINE, _COARSE = [0, *_buckets(1.13, 10)], [0, *_buckets(1.6, 1)]


class Tape:
    def __init__(self, world: World, first_row: int = 0) -> None:
        self._world, self._code = world, world.code
        self.cells = world.memory.array(ROOM + _LONGEST, -(2**31), 2**31 - 1)
        self.end = world.memory.cell(0, ROOM + _LONGEST)
        self.rows, self.singles = first_row, 0  # that have been given out

    def new_rows(self, count: int) -> int:
        self.rows += count
        return self.rows - count

    def new_singles(self, count: int) -> int:
        self.singles += count
        return self.singles - count

    def write(self, number: Operand, is_wanted: Operand = 1) -> None:
        self.cells[end := self.end.value] = number
        self.end.value = end + is_wanted

    def write_single(self, index: Int) -> None:
        self.write(index ^ -1)

    @contextmanager
    def counted(self) -> Iterator[None]:
        """For a list of features, with their number before it."""
        start = self.end.value
        self.write(0)
        yield
        self.cells[start] = self.end.value - start - 1

    def features_at(self, at: Int) -> Iterator[Int]:
        """A loop over the list whose length stands there."""
        for index in self._code.count(self.cells[at].known_within(0, 2**31)):
            yield self.cells[at + 1 + index]

    def always(self) -> None:
        """A row that says only that this place was reached."""
        self.write(self.new_rows(1))

    def one_of(self, index: Int, count: int, is_wanted: Operand = 1) -> None:
        """A row of its own for each index."""
        self.write(index + self.new_rows(count), is_wanted)

    def value(self, value: Int, held: Type, place: Operand = 0, places: int = 1, is_wanted: Operand = 1) -> None:
        """With rows of its own in each place."""
        for index, count in self.codes(value, held):
            self.one_of(self._code.int(place) * count + index, count * places, is_wanted)

    def codes(self, value: Int, held: Type) -> list[tuple[Int, int]]:
        """Each is an index, and how many there are. The first tells values apart best."""
        if held.sort is Sort.PLAYER:
            return [((value < 0).select(held.high + 1, self.relative(value)), held.high + 2)]
        if held.sort is not Sort.NUMBER:
            count = min(len(held.values), _MOST_VALUES) + 1
            return [((value + 1).at_least(0) % count, count)]
        low, high = _LOWEST if held.optional else max(held.low, _LOWEST), min(held.high, _HIGHEST)
        if high < low:  # they are all far from 0
            return self.codes(value - held.low, Type(Sort.NUMBER, "", 0, held.high - held.low))
        index, codes = value.at_least(low).at_most(high) - low, []
        for buckets in (_FINE, _COARSE) if high - low > 8 else (_FINE,):
            own = [bucket - buckets[low - _LOWEST] for bucket in buckets[low - _LOWEST : high - _LOWEST + 1]]
            codes.append((self._world.memory.table(own)[index], own[-1] + 1))
        return codes

    def relative(self, seat: Int) -> Int:
        """How many seats after the chooser it is."""
        players = self._world.graph.players
        return (seat - self._world.chooser.value + players).known_within(0, 2 * players) % players
