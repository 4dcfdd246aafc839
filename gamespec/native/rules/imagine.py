"""A new world for each iteration of a search, from the few that `seats/imagine.py` has made.

Each of those is kept as the piece in every place, and its own secret variables. `imagine` takes one, stirs it for a
round as `seats/dealing.py` does, pick for pick, and lays it out. The next call for that world goes on from there.
"""

from collections.abc import Sequence

import numpy as np

from gamespec.interpreter.knowledge import Glimpse
from gamespec.interpreter.position import Position
from gamespec.native.ir.memory import Array, Block
from gamespec.native.ir.values import Int
from gamespec.native.rules.world import World
from gamespec.seats.dealing import ROUNDS, loose_places
from gamespec_compiler.analysis.visibility import has_secrets
from gamespec_compiler.graph.types import NONE, Sort

MOST_WORLDS = 32


class Dealer:
    """Defines `imagine(seed)`, which must find the first of the worlds loaded, and `warm_up(seed)`."""

    def __init__(self, world: World) -> None:
        self._world, self._code, array = world, world.code, world.memory.array
        self._count = count = len(world.graph.pieces)
        self._words = -(-count // 64)
        self.stand_ins = array(count, 0, count)  # for each piece of the first world, the one now in its place
        self._worlds, self._loose = world.memory.cell(1, MOST_WORLDS), world.memory.cell(0, count)
        self.which = world.memory.cell(0, MOST_WORLDS - 1)  # that was imagined last
        self.has_secrets = has_secrets(world.graph)
        # By place.
        self._original, self._fitting = array(count, 0, count), array(count * self._words)
        self._redrawn = array(count, 0, 2**16 - 1)  # a bit for each field that is rolled anew
        # By world, and then by place.
        self._held = array(MOST_WORLDS * count, 0, count)
        self._position, self._pile = (array(MOST_WORLDS * count, 0, most) for most in (world.pieces.size, world.lifted))
        self._known = array(MOST_WORLDS * count * world.words, 0, world.known.high)
        self._rolled = {key: array(MOST_WORLDS * count, held.low, held.high) for key, held in world.changing.items()}
        # By world, and then as in `World`. A piece goes by its place, so that a variable has whatever lies there.
        secrets = [at for at, held in enumerate(world.graph.variables) if held.visibility != "open"]
        self._secrets = [(at, world.cells[at], _for_each_world(world, world.cells[at])) for at in secrets]
        lengths = [world.list_lengths[at] for at in secrets if at in world.list_lengths]
        lengths += [world.heights] * any(zone.hides_count for zone in world.graph.zones)
        self._lengths = [(own, _for_each_world(world, own)) for own in lengths]
        # As the fields of `Loose`.
        self._place, self._first, self._size = (array(count, 0, count) for _ in range(3))
        with self._code.function("stir", 1) as (start,):
            self._stir(start.known_within(0, MOST_WORLDS * count))
        with self._code.function("warm_up", 1, exported=True) as (seed,):
            world.chance.seed(seed)
            for step in self._code.count(self._worlds.value * ROUNDS):
                self._code.call("stir", step // ROUNDS * count)
        with self._code.function("imagine", 1, exported=True) as (seed,):
            world.chance.seed(seed)
            self.which.value = which = world.chance.pick(self._worlds.value)
            self._code.call("stir", which * count)
            self._lay(which * count)
            self._set_secrets(which)

    def load(
        self,
        block: Block,
        worlds: Sequence[tuple[Position, list[int]]],
        fitting: Sequence[int],
        seen: Sequence[Glimpse],
    ) -> None:
        """Each world with its piece in each place. For each place, what it can trade for and the rolls that stay."""
        world, count, loose = self._world, self._count, loose_places(fitting)
        self._worlds.write(block, len(worlds))
        self._loose.write(block, len(loose))
        for column, numbers in zip((self._place, self._first, self._size), zip(*loose, strict=True), strict=False):
            column.inside(block)[: len(loose)] = numbers
        self._fitting.inside(block).view("u1")[:] = memoryview(
            b"".join(one.to_bytes(8 * self._words, "little") for one in fitting)
        )
        if self._rolled:
            self._redrawn.inside(block)[:] = [
                sum(1 << at for at, one in enumerate(face) if one is None) for face in seen
            ]
        for at, (p, pieces) in enumerate(worlds if count else ()):
            own, starts = slice(at * count, (at + 1) * count), zip(p.piles, world.starts, strict=False)
            positions = {piece: position for pile, start in starts for position, piece in enumerate(pile, start)}
            self._position.inside(block)[own] = [positions[piece] for piece in pieces]
            self._pile.inside(block)[own] = [p.where[piece] for piece in pieces]
            self._held.inside(block)[own] = pieces
            self._known.inside(block).reshape(-1, world.words)[own] = [world.split(p.known[piece]) for piece in pieces]
            for (kind, field), values in self._rolled.items():
                kinds = world.program.knowledge.kind_of
                values.inside(block)[own] = [p.faces[piece][field] if kinds[piece] == kind else 0 for piece in pieces]
        self._original.inside(block)[:] = self._held.inside(block)[:count]
        for at in reversed(range(len(worlds) if self._secrets or self._lengths else 0)):  # the first stays loaded
            self._load_secrets(block, at, *worlds[at])

    def piece_in(self, place: Int) -> Int:
        """In the world that was imagined last."""
        return self._held[self.which.value * self._count + place].known_within(0, max(0, self._count - 1))

    def is_rolled_anew(self, place: Int, kind: int, field: int) -> Int:
        members, piece = self._world.members[kind] or [-1], self.piece_in(place)
        is_rolled = int(not self._world.graph.kinds[kind].fields[field].is_assigned)
        return (piece >= members[0]) & (piece <= members[-1]) & (self._redrawn[place] >> field) & is_rolled

    def _load_secrets(self, block: Block, at: int, p: Position, pieces: list[int]) -> None:
        world, places = self._world, np.full(self._count + 1, NONE)  # so that `none` stays what it is
        places[pieces] = range(self._count)
        world.load_variables(block, p)
        world.heights.inside(block)[:] = list(map(len, p.piles))
        for variable, own, kept in self._secrets:
            cells, is_piece = own.inside(block), world.graph.variables[variable].type.sort is Sort.PIECE
            kept.inside(block).reshape(MOST_WORLDS, -1)[at] = places[cells] if is_piece else cells
        for own, kept in self._lengths:
            kept.inside(block).reshape(MOST_WORLDS, -1)[at] = own.inside(block)

    def _set_secrets(self, which: Int) -> None:
        world, code = self._world, self._code
        for own, kept in self._lengths:
            own.copy(0, kept, which * own.size, own.size)
        for variable, own, kept in self._secrets:
            if world.graph.variables[variable].type.sort is not Sort.PIECE:
                own.copy(0, kept, which * own.size, own.size)
                continue
            for index in code.count(own.size):
                place = kept[which * own.size + index]
                own[index] = (place < 0).select(place, self._held[which * self._count + place.at_least(0)])

    def _stir(self, start: Int) -> None:
        code, chance, held = self._code, self._world.chance, self._held

        def fits(place: Int, other: Int) -> Int:
            piece = held[start + other]
            return (self._fitting[place * self._words + piece // 64] >> (piece % 64)) & 1

        for at in code.count(self._loose.value):
            a, first, size = self._place[at], self._first[at], self._size[at]
            b = self._place[first + chance.pick(at - first + 1)]
            with code.when(fits(a, b) & fits(b, a)):
                held[start + a], held[start + b] = held[start + b], held[start + a]
            with code.when(size):
                b, c = (self._place[first + chance.pick(size)] for _ in range(2))
                with code.when((a != b) & (b != c) & (c != a) & fits(a, b) & fits(b, c) & fits(c, a)):
                    held[start + a], held[start + b], held[start + c] = (
                        held[start + b],
                        held[start + c],
                        held[start + a],
                    )

    def _lay(self, start: Int) -> None:
        world, code = self._world, self._code
        for place in code.count(self._count):
            piece = self._held[start + place].known_within(0, max(0, self._count - 1))
            world.pieces[self._position[start + place]] = self.stand_ins[self._original[place]] = piece
            world.where[piece] = self._pile[start + place]
            for word in range(world.words):
                world.known[piece * world.words + word] = self._known[(start + place) * world.words + word]
            for (kind, field), values in self._rolled.items():
                declared, members = world.graph.kinds[kind].fields[field], world.members[kind] or [-1]
                sides = range(1) if declared.is_assigned else declared.type.values
                with code.when((piece >= members[0]) & (piece <= members[-1])):
                    is_redrawn = self.is_rolled_anew(place, kind, field)
                    fresh = world.chance.pick(is_redrawn.select(len(sides), 1)) + sides.start
                    world.changing[kind, field][piece] = is_redrawn.select(fresh, values[start + place])


def _for_each_world(world: World, own: Array) -> Array:
    return world.memory.array(MOST_WORLDS * own.size, own.low, own.high)
