"""The loop that plays a batch of games."""

from collections.abc import Callable

from gamespec.bots import search_iterations
from gamespec.native.ir.memory import Block
from gamespec.native.ir.values import Int
from gamespec.native.records import Records
from gamespec.native.rules.chance import Chance, derive
from gamespec.native.rules.choices import ChoiceRows
from gamespec.native.rules.drivers import OPENING
from gamespec.native.rules.guard import Guard, Status
from gamespec.native.rules.world import World
from gamespec.native.thinking.search import STOPPED
from gamespec.playouts.batch import Plan
from gamespec_compiler import limits


class Games:
    def __init__(self, world: World, records: Records) -> None:
        self._world, self._records, self._code, memory = world, records, world.code, world.memory
        self._players = players = world.graph.players
        self._seed, self._rotates, self._move_limit = memory.cell(), memory.cell(0, 1), memory.cell()
        self._iterations = memory.array(players)  # by entrant; 0 for the random bot
        self._bot_seeds, self._bot_streams = memory.array(players), memory.array(players)
        self.laid_out = memory.reserve(world.size)

    def load(self, block: Block, plan: Plan) -> None:
        self._seed.write(block, plan.seed)
        self._rotates.write(block, int(plan.rotate))
        self._move_limit.write(block, max(0, min(plan.move_limit, limits.MATCH_LENGTH)))
        self._iterations.inside(block)[:] = [search_iterations(str(name)) for name in plan.seats]

    def define(self, play_one: Callable[[Int], Int]) -> None:
        """`games(first, count)` must find the world as it is before the opening. `play_one` gives a status."""
        code, world = self._code, self._world
        with code.function("games", 2, exported=True) as (first, count):
            world.memory.move(self.laid_out, 0, world.size)
            plan_seed = self._seed.value
            for row in code.count(count):
                seed = derive(plan_seed, first + row)
                world.memory.move(0, self.laid_out, world.size)
                world.chance.seed(derive(seed, 0))
                for seat in range(self._players):
                    self._bot_seeds[seat] = bot_seed = derive(seed, seat + 1)
                    self._bot_streams[seat] = derive(bot_seed, 0)
                self._records.begin()
                status = self._records.write(row, play_one(first + row))
                with code.when((status == Status.STOPPED) | world.stop.polled()):
                    code.give(Status.STOPPED)

    def choose_at_random(self, guard: Guard, choices: Int) -> Int:
        self._reach_decision(guard, choices)
        return self._pick(choices)

    def define_match_with_search(self, rows: ChoiceRows) -> None:
        """`match(number)` seats the plan's bots, and returns a status."""
        code, world, players = self._code, self._world, self._players
        with code.function("match", 1) as (number,):
            guard, choice = Guard(code, world.stop), code.variable(OPENING)
            with code.loop():
                status = code.call("step", choice.value)
                with code.when(status != Status.DECIDING):
                    code.give(status)
                seat, choices = world.chooser.value, rows.count.value
                self._reach_decision(guard, choices)
                iterations = self._iterations[(seat - number * self._rotates.value) % players]
                for searches in code.cases((iterations > 0) & (choices > 1)):
                    choice.value = (
                        code.call("search", self._bot_seeds[seat], iterations) if searches else self._pick(choices)
                    )
                guard.leave_if(choice.value == STOPPED, Status.STOPPED)

    def _reach_decision(self, guard: Guard, choices: Int) -> None:
        guard.pass_on(self._records.reach_decision(choices))
        guard.leave_if(self._world.length.value >= self._move_limit.value, Status.TOO_LONG)

    def _pick(self, choices: Int) -> Int:
        return Chance(self._bot_streams, self._world.chooser.value).pick(choices)
