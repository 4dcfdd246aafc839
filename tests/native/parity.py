"""Checks that machine code and the interpreter agree about one game."""

from unittest.mock import patch

import attrs
import numpy as np

from gamespec.bots.quick.lessons import machine_of
from gamespec.errors import RuleError
from gamespec.interpreter.chance import GAMMA, MASK, Chance, mix
from gamespec.interpreter.position import Fault
from gamespec.native.rules.entry_points import OPENING
from gamespec.native.rules.guard import Status
from gamespec.playouts.batch import Plan
from gamespec.playouts.runner import make_runner
from gamespec.seats.dealing import loose_places, stir
from gamespec.seats.imagine import Imagination
from gamespec.seats.memory import agree
from gamespec.seats.variables import with_pieces
from gamespec_compiler import limits
from tests.laws import laws

FAILED = (Status.ERROR, Status.UNSURE)


def figures(batch):
    return attrs.asdict(batch, value_serializer=lambda _, __, v: v.tolist() if isinstance(v, np.ndarray) else v)


def assert_same_batches(game, games=10, details=True, seats=None, **plan):
    plan = Plan(seats or ("random",) * game.players, seed=5, **plan)
    native, interpreted = (
        make_runner(game, engine, details, seats=plan.seats).play(plan, 3, games)
        for engine in ("native", "interpreter")
    )
    assert figures(native) == figures(interpreted)
    return native


class Twin:
    """A match in machine code, one step at a time."""

    def __init__(self, game):
        self.game, self.machine = game, machine_of(game)
        self.world, self.rows, self.block = self.machine.world, self.machine.rows, None

    def load(self, position):
        self.block = self.machine.new_block()
        self.world.load(self.block, self.game.graph, position)
        state = position.chance.state
        self.world.chance.states.inside(self.block).view(np.uint64)[:] = [state, mix((state + GAMMA) & MASK)]

    def call(self, name, *arguments):
        return self.machine.call(name, self.block, *arguments)

    def pieces(self):
        """By pile."""
        pieces, heights = self.world.pieces.inside(self.block).tolist(), self.world.heights.inside(self.block).tolist()
        return [pieces[start : start + height] for start, height in zip(self.world.starts, heights, strict=False)]

    def piles(self):
        """Each piece as its face and who knows it. Its number is nobody's business."""
        world, graph = self.world, self.game.graph
        pieces, known = world.pieces.inside(self.block), world.known.inside(self.block).reshape(-1, world.words)

        def describe(piece):
            face = list(graph.pieces[piece].face)
            for field, values in world.changing_fields(graph.pieces[piece].kind).items():
                face[field] = int(values.inside(self.block)[piece])
            return tuple(face), known[piece].tolist()

        places = zip(world.starts, world.heights.inside(self.block).tolist(), strict=False)
        return [[describe(piece) for piece in pieces[start : start + height]] for start, height in places]

    def assert_is(self, p):
        assert self.piles() == [[(p.faces[n], self.world.split(p.known[n])) for n in pile] for pile in p.piles]
        assert self.world.chance.states.inside(self.block).view(np.uint64)[0] == p.chance.state
        assert self.cells() == p.cells

    def cells(self):
        cells = []
        for at, held in enumerate(self.game.graph.variables):
            rows = self.world.cells[at].inside(self.block).reshape(held.size, -1).tolist()
            lengths = self.world.list_lengths[at].inside(self.block) if held.type.many else None
            cells += [row[0] if lengths is None else tuple(row[: lengths[n]]) for n, row in enumerate(rows)]
        return cells

    def assert_fails(self, p, choice):
        """In a block of its own, since a failure spoils the block."""
        kept, row = self.block, slice(choice * self.rows.width, (choice + 1) * self.rows.width)
        self.load(p)
        self.rows.cells.inside(self.block)[row] = self.rows.cells.inside(kept)[row]
        assert self.call("step", choice) in FAILED
        self.block = kept

    def assert_has_choices_of(self, p):
        count, moves = self.rows.count.read(self.block), self.game.graph.states[p.state].decision.moves
        rows = self.rows.cells.inside(self.block).reshape(-1, self.rows.width)[:count].tolist()
        assert (self.world.state.read(self.block), self.world.chooser.read(self.block)) == (p.state, p.chooser)
        assert count == len(p.choices)
        for row, (index, arguments) in zip(rows, p.choices, strict=True):
            assert row[: 1 + len(arguments)] == [moves[index].site, *arguments]


def assert_same_steps(game, seed, moves=laws.LONGEST):
    """After every move: the same piles, knowledge, variables, generator and choices. Tells whether the match ended.

    A move that fails must fail on both sides. It is then taken back, so that the match can still reach its end.
    """
    twin, program, picks = Twin(game), game.program, Chance(seed + 1)
    twin.load(program.laid_out(Chance(seed)))
    status = twin.call("step", OPENING)
    try:
        p = program.start(Chance(seed))
    except Fault:
        assert status in FAILED
        return False
    while p.chooser is not None:
        if status == Status.UNSURE and p.work < limits.WORK * 0.8:  # native code charges more, and then gives up
            return False
        assert status == Status.DECIDING
        twin.assert_is(p)
        twin.assert_has_choices_of(p)
        choices = list(range(len(p.choices)))
        picks.shuffle(choices)
        for choice in choices[: laws.MOST_TRIES if p.length < moves else 0]:
            try:
                program.apply(after := p.copy(), p.choices[choice])
                break
            except Fault:
                twin.assert_fails(p, choice)
        else:
            return False
        p, status = after, twin.call("step", choice)
    assert status == Status.FINISHED
    twin.assert_is(p)
    assert tuple(twin.world.scores.inside(twin.block)) == p.scores
    assert twin.world.winners.read(twin.block) == sum(1 << seat for seat in p.winners)
    return True


def positions(game, seed, every, most):
    """Matches along one random line of play."""
    picks = Chance(seed + 1)
    try:
        match = game.start(seed)
        while not match.over and len(match.turns) < most:
            if len(match.turns) % every == 0:
                yield match.copy()
            match.play_index(picks.pick(len(match.position.choices)))
    except RuleError:
        return


def assert_same_imagining(game, seed, positions=20, moves=laws.LONGEST):
    twin = Twin(game)
    for match in laws.spread_despite_failures(game, positions, seed, moves):
        if match.over or not game.study.has_secrets:
            continue
        witness = match.witness(match.to_move)
        imagination, merged = Imagination(witness, match.position), witness.memory.pools.merged
        (world,), fitting, *_ = imagination.for_search(seed, 0, 1)
        with patch("gamespec.bots.search.machine.MOST_WORLDS", 1):
            twin.block = twin.machine.prepared(game.graph, match.position, witness, seed, 0)
        held = imagination.in_slots(world)
        for round in range(3):
            twin.call("imagine", seed + round)
            stir(held, fitting, loose_places(fitting), Chance(seed + round))
            assert [piece for pile in merged(twin.pieces()) for piece in pile] == held
        cells, now_there = world.cells.copy(), dict(zip(imagination.in_slots(world), held, strict=True))
        for cell in witness.variables.of_pieces:
            cells[cell] = with_pieces(cells[cell], now_there.__getitem__)
        assert twin.cells() == cells
        faces = (face for pile in merged(twin.piles()) for face, _ in pile)
        assert all(agree(slot.seen, face) for slot, face in zip(imagination.slots, faces, strict=True))
