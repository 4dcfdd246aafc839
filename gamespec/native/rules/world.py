"""A match as one flat stretch of memory.

A piece's printed fields are constants, found by its number.
"""

import itertools
from typing import Any, NamedTuple

from gamespec.interpreter.position import Position
from gamespec.interpreter.program import Program
from gamespec.native.ir.memory import Array, Block, Memory
from gamespec.native.ir.values import Int, Operand
from gamespec.native.rules.chance import Chance
from gamespec.native.rules.lists import SLACK
from gamespec.native.rules.pile_sets import PileSets
from gamespec_compiler import limits
from gamespec_compiler.analysis.inventory import faces_of, printed
from gamespec_compiler.analysis.repeats import variables_without_repeats
from gamespec_compiler.graph.rules import Face, RuleGraph
from gamespec_compiler.graph.types import Sort, Type

SHORT_PILE = 64  # bytes; such a pile is searched and shifted whole, with no loop


class Pile(NamedTuple):
    number: Int
    start: Int  # in `World.pieces`
    kind: int
    zone: int | None  # if that is known now


def bounds(held: Type, *more: int) -> tuple[int, int]:
    values = [held.low, held.high, *more, *[held.none] * held.optional]
    return min(values), max(values)


class World:
    """The match that the rules are working on. It starts the block, so `size` bytes from there are a copy."""

    def __init__(self, memory: Memory, program: Program, knowledge: bool, tally: bool, sets: bool = False) -> None:
        self.memory, self.code, self.program, self.layout = memory, memory.code, program, program.layout
        self.graph = graph = program.graph
        count, piles = len(graph.pieces), len(self.layout.places)
        self.members = [
            [at for at, piece in enumerate(graph.pieces) if piece.kind == kind] for kind in range(len(graph.kinds))
        ]
        self._piece_bytes = 1 if count <= 256 else 2
        self.starts = [0, *itertools.accumulate(self._stride(zone.kind) for zone, _ in self.layout.places)]
        self.seats_per_word = 63 // max(1, program.knowledge.stride)
        self.words = -(-graph.players // self.seats_per_word)  # of knowledge, for each piece

        self.options = [memory.cell(*bounds(option.type)) for option in graph.options]
        self.chance = Chance(memory.array(2))
        self.state, self.chooser = memory.cell(0, len(graph.states)), memory.cell(0, graph.players - 1)
        self.length, self.winners = memory.cell(0, limits.MATCH_LENGTH), memory.cell(0, 2**graph.players - 1)
        self.scores = memory.array(graph.players)
        self.cells = [
            memory.array(held.size * max(1, held.room), *self.bounds(held.type, held.default))
            for held in graph.variables
        ]
        self.list_lengths = {
            at: memory.array(held.size, 0, held.room) for at, held in enumerate(graph.variables) if held.type.many
        }
        self.without_repeats = variables_without_repeats(graph)
        self.heights = memory.array(piles, 0, count)
        self.pieces = memory.array(self.starts[-1] + SLACK, 0, max(1, count - 1))
        self.sets = PileSets(memory, self.layout, sets)  # whoever wants them moves pieces only through the rules
        self.lifted = piles  # where a piece is between two piles
        self.where = memory.array(count + 1, 0, piles)  # the last is for writing to in vain
        self.changing = {
            (kind, at): memory.array(count, *bounds(field.type, 0, *self._values(kind, at)))
            for kind in range(len(graph.kinds))
            for at, field in enumerate(graph.kinds[kind].fields)
            if field.changes
        }
        bits = min(graph.players, self.seats_per_word) * program.knowledge.stride
        self.known = memory.array(count * self.words * knowledge, 0, 2**bits - 1)
        self.tally = memory.array(graph.sites * tally, 0, limits.NUMBER)
        self.standings_changed = memory.cell(0, 1)
        memory.align()  # a processor is slow to read from a copy that was written across cache lines
        self.size = memory.size
        self.recursions: dict[int, Any] = {}  # the function of each def that uses itself, by its key
        self.stop = memory.cell()  # Python sets it to end a call early

    def bounds(self, held: Type, *more: int) -> tuple[int, int]:
        return bounds(held, *more, *[len(self.graph.pieces) - 1] * (held.sort is Sort.PIECE))

    def pile(self, zone: int, offset: Int) -> Pile:
        first, held = self.layout.first_pile[zone], self.graph.zones[zone]
        offset = offset.known_within(0, held.size - 1)
        return Pile(offset + first, offset * self._stride(held.kind) + self.starts[first], held.kind, zone)

    def numbered_pile(self, number: Int, kind: int) -> Pile:
        return Pile(number, self.memory.table(self.starts)[number], kind, None)

    def height(self, pile: Pile) -> Int:
        return self.heights[pile.number].known_within(0, len(self.members[pile.kind]))

    def short_size(self, kind: int) -> int:
        """How many places to treat as one, if piles of this kind are short; otherwise 0."""
        size = 1 << max(1, len(self.members[kind]) - 1).bit_length()
        return size if size * self._piece_bytes <= SHORT_PILE else 0

    def field(self, piece: Operand, kind: int, field: int) -> Int:
        if (kind, field) in self.changing:
            return self.changing[kind, field][piece]
        return self.by_piece(kind, self._values(kind, field), piece)

    def by_piece(self, kind: int, values: list[int], piece: Operand) -> Int:
        """Looks up one of the values, which are in the order of the kind's pieces."""
        first, filler = next(iter(self.members[kind]), 0), values[:1] or [0]
        # An expression that is worked out in vain may ask about a piece of any kind.
        padded = filler * first + values + filler * (len(self.graph.pieces) - first - len(values))
        return self.memory.table(padded)[piece]

    def likeness(self, piece: Int, kind: int) -> Int:
        """A small number that is the same for pieces with the same printed fields."""
        numbers: dict[Face, int] = {}
        faces = (printed(self.graph.kinds[kind], face) for face in faces_of(self.graph, kind))
        return self.by_piece(kind, [numbers.setdefault(face, len(numbers)) for face in faces], piece)

    def changing_fields(self, kind: int) -> dict[int, Array]:
        return {field: values for (of, field), values in self.changing.items() if of == kind}

    def split(self, bits: int) -> list[int]:
        """The interpreter's bits of knowledge, as words that hold whole seats."""
        size = self.seats_per_word * self.program.knowledge.stride
        return [bits >> (word * size) & (2**size - 1) for word in range(self.words)]

    def load(self, block: Block, graph: RuleGraph, p: Position) -> None:
        """Writes a position, and the options of its graph."""
        self.load_options(block, graph)
        for cell, value in ((self.state, p.state), (self.chooser, p.chooser or 0), (self.length, p.length)):
            cell.write(block, value)
        self.standings_changed.write(block, 1)
        self.load_variables(block, p)
        self._load_pieces(block, p)

    def load_options(self, block: Block, graph: RuleGraph) -> None:
        for cell, option in zip(self.options, graph.options, strict=True):
            cell.write(block, option.value)

    def load_variables(self, block: Block, p: Position) -> None:
        for at, (first, last) in enumerate(itertools.pairwise(self.layout.first_cell)):
            cells, values = self.cells[at].inside(block), p.cells[first:last]
            if at not in self.list_lengths:
                cells[:] = values
                continue
            self.list_lengths[at].inside(block)[:] = [len(items) for items in values]
            for row, items in zip(cells.reshape(len(values), -1), values, strict=True):
                row[: len(items)] = items

    def _load_pieces(self, block: Block, p: Position) -> None:
        pieces = self.pieces.inside(block)
        for start, pile in zip(self.starts, p.piles, strict=False):
            pieces[start : start + len(pile)] = pile
        self.heights.inside(block)[:] = [len(pile) for pile in p.piles]
        self.where.inside(block)[:-1] = p.where
        self.sets.load(block, p)
        for (kind, field), values in self.changing.items():
            values.inside(block)[self.members[kind]] = [p.faces[at][field] for at in self.members[kind]]
        if self.known.size:
            self.known.inside(block)[:] = [word for bits in p.known for word in self.split(bits)]

    def _values(self, kind: int, field: int) -> list[int]:
        return [face[field] for face in faces_of(self.graph, kind)]

    def _stride(self, kind: int) -> int:
        """A short pile has as much room again behind it, which a whole shift may spoil."""
        return 2 * self.short_size(kind) or len(self.members[kind])
