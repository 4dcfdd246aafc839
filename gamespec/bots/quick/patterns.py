"""What lies round a cell of a grid. A pattern is the same wherever it is, so it is learned once for the whole board."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from gamespec.bots.quick.tape import Tape
from gamespec.native.ir.memory import Array
from gamespec.native.ir.values import Int
from gamespec.native.rules.world import World
from gamespec_compiler.graph.grids import HEX_DIRECTIONS, SQUARE_DIRECTIONS
from gamespec_compiler.graph.types import Sort, Type

_REACH = 3  # cells that are looked at in each direction
_BITS = 14  # of the number that a pattern is hashed to
_MOST_LAYERS = 2  # that are looked at for one choice


class _Layer(NamedTuple):
    """One variable or zone on a board, or one player's copy of it."""

    variable: int | None
    marks: Array  # with a margin all round, whose cells stay 0


class _Board(NamedTuple):
    layers: list[_Layer]
    width: int
    places: Array  # of each cell in the marks


class Patterns:
    def __init__(self, world: World, tape: Tape) -> None:
        self._world, self._tape, self._code, self._boards = world, tape, world.code, dict[str, _Board]()
        for grid in (enum for enum in world.graph.enums if enum.columns):
            width = grid.columns + _REACH
            places = [(cell // grid.columns + _REACH) * width + cell % grid.columns + _REACH for cell in grid.values]
            self._boards[grid.name] = _Board([], width, world.memory.table(places))
        self._changed = frozenset[int]()

    def mark(self) -> None:
        """Once for a decision: what the chooser sees on each cell."""
        for grid in (enum for enum in self._world.graph.enums if enum.columns):
            board = self._boards[grid.name]
            size = (len(grid.values) // grid.columns + 2 * _REACH + 1) * board.width
            for cell in self._code.count(len(grid.values)):
                for variable, mark in self._marks(cell, grid):
                    board.layers.append(layer := _Layer(variable, self._world.memory.array(size, 0, 255)))
                    layer.marks[board.places[cell]] = (mark & 127) + 1

    def focus(self, changed: frozenset[int]) -> None:
        """On the variables that the next verb writes, if any of them lies on the board."""
        self._changed = changed

    def write(self, cell: Int, grid: Type) -> None:
        layers = self._boards[grid.name].layers
        for layer in ([one for one in layers if one.variable in self._changed] or layers)[:_MOST_LAYERS]:
            self._write_layer(cell, grid, layer.marks)

    def _write_layer(self, cell: Int, grid: Type, marks: Array) -> None:
        """Its ring of neighbours, and on squares each line through it, read from either end."""
        board, steps = self._boards[grid.name], [*(HEX_DIRECTIONS if grid.is_hex else SQUARE_DIRECTIONS).values()]
        middle = board.places[cell.at_least(0).known_within(0, grid.high)]

        def run(*offsets: tuple[int, int]) -> Int:
            found = (marks[middle + (up * board.width + right)] for right, up in offsets)
            return reduce(lambda so_far, mark: (so_far << 8) | mark, found)

        self._single(
            run(*steps) + (self._world.chooser.value << 56) if grid.is_hex else run(*steps),
            self._tape.new_singles(2**_BITS),
        )
        if grid.is_hex:
            return
        lines = self._tape.new_singles(2**_BITS)
        for at, (right, up) in enumerate(steps[:4]):
            one, other = (
                run(*((right * far * sign, up * far * sign) for far in range(1, _REACH + 1))) for sign in (1, -1)
            )
            self._single((one.at_most(other) << 32 | one.at_least(other)) * 2 + at % 2, lines)

    def _single(self, pattern: Int, first: int) -> None:
        self._tape.write_single(((pattern * 0x9E3779B97F4A7C15) >> (64 - _BITS)) + first)

    def _marks(self, cell: Int, grid: Type) -> Iterator[tuple[int | None, Int]]:
        world, graph, chooser = self._world, self._world.graph, self._world.chooser.value
        for at, variable in enumerate(graph.variables):
            if (
                variable.type.many
                or variable.type.sort is Sort.PIECE
                or variable.per not in ((grid,), (graph.player, grid))
            ):
                continue
            seats = [chooser, (chooser + 1) % graph.players] if len(variable.per) > 1 else [self._code.int(0)]
            for seat in seats[: {"open": 2, "private": 1, "hidden": 0}[variable.visibility]]:
                (index, _), *_ = self._tape.codes(world.cells[at][seat * len(grid.values) + cell], variable.type)
                yield at, index
        for at, zone in enumerate(graph.zones):
            if zone.per == (grid,) and not zone.hides_count:
                yield None, world.height(world.pile(at, cell)).at_most(3)
