"""The seats of a batch that follow a strategy, or what `quick` has learned."""

from collections.abc import Sequence

from gamespec.bots.quick.network import LUCK, Network
from gamespec.bots.quick.optimiser import Weights
from gamespec.bots.strategies.compiled import Shortlist
from gamespec.native.ir.memory import Block
from gamespec.native.ir.values import Int
from gamespec.native.rules.chance import Chance
from gamespec.native.rules.choices import ChoiceRows, MoveLister
from gamespec.native.rules.guard import Guard
from gamespec.native.rules.world import World
from gamespec.playouts.batch import Plan
from gamespec_compiler.graph.probes import Probes
from gamespec_compiler.graph.strategies import Strategy

_RANDOM = 0  # in place of the number of a strategy, which counts from 1


class Strategists:
    def __init__(self, world: World, strategies: Sequence[Strategy], probes: Probes | None) -> None:
        self._world, self._code, memory = world, world.code, world.memory
        self._strategies = dict(enumerate(strategies, 1))
        self._quick = len(strategies) + 1
        self._entrants, self._seated = (memory.array(world.graph.players, 0, self._quick) for _ in range(2))
        self._rotates = memory.cell(0, 1)
        self.rows = ChoiceRows(memory, world.graph)
        self._shortlist = Shortlist(world, self.rows)
        self.network = Network(world, self.rows, probes) if probes else None

    def load(self, block: Block, plan: Plan, lesson: Weights | None) -> None:
        numbers: dict[object, int] = {strategy.name: number for number, strategy in self._strategies.items()}
        numbers["quick"] = self._quick
        self._entrants.inside(block)[:] = [numbers.get(entrant, _RANDOM) for entrant in plan.seats]
        self._rotates.write(block, int(plan.rotate))
        if self.network and lesson is not None:
            self.network.attach(block, lesson)

    def take_seats(self, game_number: Int) -> None:
        """As `Plan.entrant`."""
        players = self._world.graph.players
        for seat in range(players):
            self._seated[seat] = self._entrants[(self._code.int(seat) - game_number * self._rotates.value) % players]

    def choose(self, guard: Guard, stream: Chance, state: int, listers: list[MoveLister], choices: Int) -> Int:
        if not self.network:
            return self._follow(guard, stream, state, listers, choices)
        index = self._code.variable()
        for is_quick in self._code.cases((self._seated[self._world.chooser.value] == self._quick) & (choices > 1)):
            if is_quick:
                self.rows.write(listers)
                self._world.state.value = state
            index.value = (
                self.network.choose(stream.pick(LUCK))
                if is_quick
                else self._follow(guard, stream, state, listers, choices)
            )
        return index.value

    def choose_from_rows(self, guard: Guard, stream: Chance) -> Int:
        """The same, where the caller has written the rows and the state."""
        code, own, index = self._code, self._seated[self._world.chooser.value], self._code.variable(0)
        with code.block() as chosen:
            code.jump_if(self.rows.count.value == 1, chosen)
            if self.network:
                with code.when(own == self._quick):
                    index.value = self.network.choose(stream.pick(LUCK))
                    code.jump(chosen)
            for number, strategy in self._strategies.items():
                with code.when(own == number):
                    guard.pass_on(self._shortlist.draw_up(strategy))
                    index.value = self._shortlist.indexes[stream.pick(self._shortlist.count.value)]
                    code.jump(chosen)
            index.value = stream.pick(self.rows.count.value)
        return index.value

    def _follow(self, guard: Guard, stream: Chance, state: int, listers: list[MoveLister], choices: Int) -> Int:
        """The choices are written out only where the chooser's strategy has something to say."""
        code, sites = self._code, {lister.rule.site for lister in listers}
        concerned = {
            number: strategy
            for number, strategy in self._strategies.items()
            if any(advice.sites & sites for advice in strategy.advice)
        }
        if not concerned:
            return stream.pick(choices)
        own, index = self._seated[self._world.chooser.value], code.variable()
        is_concerned = self._world.memory.table(
            [int(number in concerned) for number in (_RANDOM, *self._strategies, self._quick)]
        )
        for is_advised in code.cases(is_concerned[own] & (choices > 1)):
            if not is_advised:
                index.value = stream.pick(choices)
                continue
            self.rows.write(listers)
            self._world.state.value = state
            for number, strategy in concerned.items():
                with code.when(own == number):
                    guard.pass_on(self._shortlist.draw_up(strategy))
            index.value = self._shortlist.indexes[stream.pick(self._shortlist.count.value)]
        return index.value
