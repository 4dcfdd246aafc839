"""The loop that plays a batch of games."""

from collections.abc import Sequence

from gamespec.bots.quick.optimiser import Weights
from gamespec.native.ir.lanes import LANES, Lanes
from gamespec.native.ir.memory import Block, Outside
from gamespec.native.ir.values import Int
from gamespec.native.rules.chance import Chance, derive, next_output
from gamespec.native.rules.choices import MoveLister
from gamespec.native.rules.guard import Guard, Status
from gamespec.native.rules.world import World
from gamespec.playouts.batch import Plan
from gamespec.playouts.compiled.records import Records
from gamespec.playouts.compiled.strategists import Strategists
from gamespec.playouts.compiled.sums import Adder
from gamespec_compiler.graph.probes import Probes
from gamespec_compiler.graph.strategies import Strategy


class BatchLoop:
    """Games are played `LANES` at a time. The rows of those that the adder does not take are kept."""

    def __init__(
        self, world: World, records: Records, adder: Adder | None, strategies: Sequence[Strategy], probes: Probes | None
    ) -> None:
        self._world, self._records, self._code, memory = world, records, world.code, world.memory
        self._players = players = world.graph.players
        self._seed, self._move_limit = memory.cell(), memory.cell()
        self._adder, self.kept, self.numbers = adder, memory.cell(), Outside(memory, "int64")
        self._bot_streams = memory.array(2 * players)
        # For the next few games: the streams of the match and of each bot, and their first outputs.
        self._seeds, self._outputs = memory.array(LANES * (1 + players)), memory.array(LANES * (1 + players))
        self._strategists = Strategists(world, strategies, probes) if strategies or probes else None
        memory.align()
        self._unplayed = memory.reserve(world.size)

    def load(self, block: Block, plan: Plan, lesson: Weights | None) -> None:
        self._seed.write(block, plan.seed)
        self._move_limit.write(block, plan.longest)
        if self._strategists:
            self._strategists.load(block, plan)
            if self._strategists.network and lesson is not None:
                self._strategists.network.attach(block, lesson)

    def define(self) -> None:
        """`games(first, count, room)` stops early once it keeps that many rows. It must find the world unplayed."""
        code, world, records = self._code, self._world, self._records
        with code.function("games", 3, exported=True) as (first, count, room):
            world.memory.move(self._unplayed, 0, world.size)
            count = count.known_within(0, 2**60)
            for handful in code.count((count + LANES - 1) // LANES):
                done, kept = handful * LANES, self.kept.value
                with code.when(kept >= room):
                    code.give(Status.FINISHED)
                self._seed_ahead(first + done)
                size = (count - done).at_most(LANES).known_within(1, LANES)
                for lane in code.count(size):
                    self.numbers[kept + lane] = number = (first + done + lane).known_within(0, 2**60)
                    self._play(lane, number, (kept + lane) * records.row_size)
                self.kept.value = kept + size
                if self._adder:
                    with code.when(size == LANES):
                        self.kept.value -= self._adder.add(records.rows, kept * records.row_size) * LANES

    def _play(self, lane: Int, number: Int, row: Int) -> None:
        code, world = self._code, self._world
        world.memory.move(0, self._unplayed, world.size)
        streams = [world.chance, *(Chance(self._bot_streams, seat) for seat in range(self._players))]
        for at, stream in enumerate(streams):
            stream.resume(self._seeds[lane + at * LANES], self._outputs[lane + at * LANES])
        if self._strategists:
            self._strategists.take_seats(number)
        self._records.begin()
        status = self._records.write(row, number, code.call("playout"))
        with code.when((status == Status.STOPPED) | world.stop.polled()):
            code.give(Status.STOPPED)

    def choose(self, guard: Guard, state: int, listers: list[MoveLister], choices: Int) -> Int:
        guard.pass_on(self._records.reach_decision(choices))
        guard.leave_if(self._world.length.value >= self._move_limit.value, Status.TOO_LONG)
        stream = Chance(self._bot_streams, self._world.chooser.value)
        if self._strategists:
            return self._strategists.choose(guard, stream, state, listers, choices)
        return stream.pick(choices)

    def _seed_ahead(self, first: Int) -> None:
        """As `Plan` and `RandomBot` do. A short game would otherwise spend a third of its time on this."""
        game = derive(Lanes.repeating(self._seed.value), Lanes.counting_from(first))
        for at in range(1 + self._players):
            seeds = derive(game, at, 0) if at else derive(game, 0)
            seeds.store(self._seeds, at * LANES)
            next_output(seeds).store(self._outputs, at * LANES)
