"""Reading the others' moves: how likely they were, had the cards lain as in an imagined world.

Suppose that you raised, and I imagine you with the Jack. I put the Jack into your hand at the moment of the raise, and
ask the network how often it would raise there. Those moments come from an imagined match, never the real one.
"""

from collections.abc import Sequence

from gamespec.bots.quick.network import Network
from gamespec.native.ir.memory import Array, Block
from gamespec.native.ir.values import Int, Real
from gamespec.native.ir.vectors import Reals, RealVariable
from gamespec.native.rules.choices import ChoiceRows
from gamespec.native.rules.entry_points import AGAIN
from gamespec.native.rules.guard import Status
from gamespec.native.rules.imagine import MOST_WORLDS, Dealer
from gamespec.native.rules.world import World
from gamespec.seats.imagine import MOST_MOMENTS, Past
from gamespec_compiler import limits
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.types import NO_NUMBER, Sort

_ROOM = 16_000_000  # bytes


class Reader:
    """Defines `likelihood(floor)`, for the world that was just imagined. It spoils that world.

    Both numbers are the bits of a `Real`. It stops as soon as it knows that the answer is below the floor.
    """

    def __init__(self, world: World, rows: ChoiceRows, dealer: Dealer, network: Network) -> None:
        self._world, self._code, self._rows, self._dealer, self._network = world, world.code, rows, dealer, network
        memory, self._count = world.memory, len(world.graph.pieces)
        self._depth = min(MOST_MOMENTS, _ROOM // (MOST_WORLDS * world.size))
        self.has_moments, self.asked = memory.cell(0, 1), memory.cell()
        self.whims = Reals(memory, 1)  # the part of their moves that the others are taken to make at random
        # By world: how many moments it has, and for each place the piece that they know it by.
        self._moments, self._origins = (
            memory.array(MOST_WORLDS),
            memory.array(MOST_WORLDS * self._count, 0, self._count),
        )
        self._images = memory.reserve(MOST_WORLDS * self._depth * world.size)
        self._moves = memory.array(MOST_WORLDS * self._depth * rows.width, NO_NUMBER, limits.NUMBER)
        self._successors = memory.array(self._count, 0, self._count)
        self._imagined = {key: self._like(values) for key, values in world.changing.items()}
        with self._code.function("likelihood", 1) as (floor,):
            self._code.give(self._likelihood(Real.from_bits(floor)).bits() if self._count else 0)

    def load(self, block: Block, graph: RuleGraph, pasts: Sequence[Past]) -> None:
        """One for each world. It spoils the world in the block."""
        size, width, moves = self._world.size, self._rows.width, self._moves.inside(block)
        for at, past in enumerate(pasts):
            self._moments.inside(block)[at] = len(moments := past.moments[: self._depth])
            self._origins.inside(block)[at * self._count :][: len(past.pieces)] = past.pieces
            for number, (p, choice) in enumerate(moments, at * self._depth):
                self._world.load(block, graph, p)
                block[self._images + number * size :][:size] = block[:size]
                moves[number * width :][:width] = self._rows.row_of(p.state, choice)
                self.has_moments.write(block, 1)

    def _likelihood(self, floor: Real) -> Real:
        code, world, dealer, which = self._code, self._world, self._dealer, self._dealer.which.value
        for place in code.count(self._count):
            self._successors[self._origins[which * self._count + place]] = dealer.piece_in(place)
        for key, values in world.changing.items():
            self._imagined[key].copy(0, values, 0, values.size)
        product = RealVariable(code)
        product.value = code.int(1).real()
        with code.block() as known:
            for nth in code.count(self._moments[which]):
                number = which * self._depth + nth
                world.memory.move(0, number * world.size + self._images, world.size)
                self._exchange_pieces(which)
                self.asked.value += 1
                with code.when(code.call("step", AGAIN) == Status.DECIDING):
                    product.value *= self._odds_of_move(number)
                code.jump_if(floor > product.value, known)
        return product.value

    def _exchange_pieces(self, which: Int) -> None:
        """Each gives way to its successor, which takes over its pile, what is known of it and its seen rolls."""
        code, world, successors = self._code, self._world, self._successors
        for pile in code.count(world.lifted):
            start = world.memory.table(world.starts)[pile]
            for index in code.count(world.heights[pile]):
                world.pieces[start + index] = successors[world.pieces[start + index]]
        for array, each in (
            (world.where, 1),
            (world.known, world.words),
            *((one, 1) for one in world.changing.values()),
        ):
            (before := self._like(array)).copy(0, array, 0, array.size)
            for piece in code.count(self._count):
                for word in range(each):
                    array[successors[piece] * each + word] = before[piece * each + word]
        for (kind, field), values in world.changing.items():
            for place in code.count(self._count):
                with code.when(self._dealer.is_rolled_anew(place, kind, field)):
                    values[piece] = self._imagined[kind, field][piece := self._dealer.piece_in(place)]
        for held, cells in zip(world.graph.variables, world.cells, strict=True):
            for index in code.count(cells.size) if held.type.sort is Sort.PIECE else ():
                cells[index] = self._successor(cells[index])

    def _odds_of_move(self, number: Int) -> Real:
        """Look-alike pieces make one move, which may be named by either."""
        code, rows, network, graph = self._code, self._rows, self._network, self._world.graph
        firsts: dict[object, int] = {}
        alike = self._world.memory.table(
            [firsts.setdefault((one.kind, one.face), at) for at, one in enumerate(graph.pieces)]
        )
        network.rate_afresh()
        own = RealVariable(code)
        for choice in network.choices_of(network.start.value):
            is_it = code.int(1)
            with code.when(rows.cells[choice.number * rows.width] == self._moves[number * rows.width]):
                for column in range(1, rows.width):
                    listed, made = (
                        rows.cells[choice.number * rows.width + column],
                        self._moves[number * rows.width + column],
                    )
                    is_piece = rows.holds(Sort.PIECE, choice.number, code.int(column)) & (listed >= 0) & (made >= 0)
                    is_alike = alike[is_piece.select(listed, 0)] == alike[self._successor(is_piece.select(made, 0))]
                    is_it &= is_piece.select(is_alike, listed == made) | rows.is_spare(choice.number, column)
                own.value += network.odds(choice) * is_it.real()
        whims, share = self.whims[0], own.value / network.total_odds(network.start.value)
        return share - share * whims + whims / rows.count.value.real()

    def _successor(self, piece: Int) -> Int:
        return (piece < 0).select(piece, self._successors[piece.at_least(0)])

    def _like(self, array: Array) -> Array:
        return self._world.memory.array(array.size, array.low, array.high)
