"""The loop that plays a batch of games."""

from collections.abc import Sequence

import numpy as np

from gamespec.bots.quick.optimiser import Weights
from gamespec.interpreter.chance import Chance as InterpretedChance
from gamespec.native.ir.code import Variable
from gamespec.native.ir.lanes import LANES, Lanes
from gamespec.native.ir.memory import Block, Outside
from gamespec.native.ir.values import Int
from gamespec.native.rules.chance import Chance, derive, next_output
from gamespec.native.rules.choices import MoveLister
from gamespec.native.rules.guard import Guard, Status
from gamespec.native.rules.world import World
from gamespec.playouts.batch import Plan
from gamespec.playouts.compiled.records import Records
from gamespec.playouts.compiled.repeats import RepeatCounter
from gamespec.playouts.compiled.strategists import Strategists
from gamespec.playouts.compiled.sums import Adder
from gamespec_compiler.graph.probes import Probes
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.strategies import Strategy

_FORESEEN = 4096  # bytes at the start of the world


class BatchLoop:
    """The rows of those games are kept that neither the counter of repeats nor the adder takes."""

    def __init__(
        self,
        world: World,
        records: Records,
        adder: Adder | None,
        repeats: RepeatCounter | None,
        strategies: Sequence[Strategy],
        probes: Probes | None,
    ) -> None:
        self._world, self._records, self._code, memory = world, records, world.code, world.memory
        self._players = players = world.graph.players
        self._seed, self._move_limit = memory.cell(), memory.cell()
        self._adder, self._repeats = adder, repeats
        self.kept, self.numbers = memory.cell(), Outside(memory, "int64")
        self._bot_streams = memory.array(2 * players)
        # For the next few games: the streams of the match and of each bot, and their first outputs.
        self._seeds, self._outputs = memory.array(LANES * (1 + players)), memory.array(LANES * (1 + players))
        self._lane = memory.cell(0, LANES - 1)  # of the present game
        self._strategists = Strategists(world, strategies, probes) if strategies or probes else None
        memory.align()
        self._spare = memory.reserve(world.size)
        self._unplayed = np.zeros(world.size, np.uint8)
        world.load(self._unplayed, world.graph, world.program.laid_out(InterpretedChance(0)))
        self._unplayed[: world.chance.states.start] = 0  # the options, whose values are no part of the code

    def load(self, block: Block, graph: RuleGraph, plan: Plan, lesson: Weights | None) -> None:
        block[self._spare : self._spare + self._world.size] = self._unplayed
        self._world.load_options(block, graph)
        self._seed.write(block, plan.seed)
        self._move_limit.write(block, plan.longest)
        if self._strategists:
            self._strategists.load(block, plan, lesson)

    def define(self) -> None:
        """`games(first, count, room)` stops early once it keeps that many rows."""
        code = self._code
        with code.function("games", 3, exported=True, owns=self._world.memory.size) as (first, count, room):
            count, waiting = count.known_within(0, 2**60), code.variable(0, 0, LANES - 1)
            for handful in code.count((count + LANES - 1) // LANES):
                with code.when(self.kept.value >= room):
                    code.give(Status.FINISHED)
                self._seed_ahead(first + (done := handful * LANES))
                size, kept = (count - done).at_most(LANES).known_within(1, LANES), self.kept.value
                for lane in code.count(size):
                    self.numbers[kept + lane] = number = (first + done + lane).known_within(0, 2**60)
                    self._play(lane, number, (kept + lane) * self._records.row_size)
                for lane in code.count(size):  # only now, since a processor is slow to read a row it has just written
                    self._add_up(kept + lane, waiting)

    def _add_up(self, played: Int, waiting: Variable) -> None:
        """If that row is kept, it moves up behind the others. The adder has not seen the last `waiting` of those."""
        code, rows, size, kept = self._code, self._records.rows, self._records.row_size, self.kept.value
        with code.block() as done:
            if self._repeats:
                code.jump_if(self._repeats.count(rows, played * size), done)
            with code.when(kept != played):
                rows.copy(kept * size, rows, played * size, size)
                self.numbers[kept] = self.numbers[played]
            self.kept.value = kept + 1
            if self._adder:
                waiting.value = (waiting.value + 1) % LANES
                code.jump_if(waiting.value, done)
                self.kept.value -= self._adder.add(rows, (kept + 1 - LANES) * size) * LANES

    def _lay_out(self) -> None:
        """LLVM can read the first part, and so works out much of the setup beforehand."""
        world, foreseen = self._world, self._unplayed[:_FORESEEN].tobytes()
        options = [option.value for option in world.options]
        world.memory.fill(0, foreseen)
        world.memory.move(len(foreseen), self._spare + len(foreseen), world.size - len(foreseen))
        for option, value in zip(world.options, options, strict=True):
            option.value = value

    def _play(self, lane: Int, number: Int, row: Int) -> None:
        code, self._lane.value = self._code, lane
        if self._strategists:
            self._strategists.take_seats(number)
        status = self._records.write(row, number, code.call("playout"))
        with code.when((status == Status.STOPPED) | self._world.stop.polled()):
            code.give(Status.STOPPED)

    def begin(self) -> None:
        self._lay_out()
        lane = self._lane.value
        streams = [self._world.chance, *(Chance(self._bot_streams, seat) for seat in range(self._players))]
        for at, stream in enumerate(streams):
            stream.resume(self._seeds[lane + at * LANES], self._outputs[lane + at * LANES])
        self._records.begin()

    def choose(self, guard: Guard, state: int, listers: list[MoveLister], choices: Int) -> Int:
        guard.pass_on(self._records.reach_decision(choices))
        guard.leave_if(self._world.length.value >= self._move_limit.value, Status.TOO_LONG)
        stream = Chance(self._bot_streams, self._world.chooser.value)
        if self._strategists:
            return self._strategists.choose(guard, stream, state, listers, choices)
        return stream.pick(choices)

    def _seed_ahead(self, first: Int) -> None:
        """As `Plan` and `RandomBot` do. A short game would otherwise spend a third of its time on this."""
        game = derive(Lanes.repeating(self._seed.value), Lanes.of(self._code, range(LANES)) + first)
        for at in range(1 + self._players):
            seeds = derive(game, at, 0) if at else derive(game, 0)
            seeds.store(self._seeds, at * LANES)
            next_output(seeds).store(self._outputs, at * LANES)
