"""The states of a game as one function, whose arrows are jumps. A subclass says what happens at a decision."""

from functools import reduce

from gamespec.native.ir.values import Int
from gamespec.native.rules.choices import MoveLister
from gamespec.native.rules.effects import Executor
from gamespec.native.rules.expressions import Evaluator
from gamespec.native.rules.formulas import Formulas
from gamespec.native.rules.guard import Guard, Status, weight
from gamespec.native.rules.handling import Handler
from gamespec.native.rules.knowledge import Knowledge
from gamespec.native.rules.world import World
from gamespec_compiler import limits
from gamespec_compiler.analysis.access import SOME_ZONE, Store, held_zones, reads, searched_zones, writes
from gamespec_compiler.graph.effects import Effect, End, Jump
from gamespec_compiler.graph.rules import Decision, MoveRule
from gamespec_compiler.graph.walk import Part


class StatesFunction:
    """Made at the start of that function, which returns a `Status`."""

    def __init__(self, world: World, formulas: Formulas, knowledge: bool, details: bool) -> None:
        self.world, self.code, self.graph = world, world.code, world.graph
        self._formulas, self._details = formulas, details
        self.guard = Guard(self.code, world.stop)
        self._evaluator, self._knowledge = Evaluator(world, self.guard), Knowledge(world, knowledge)
        self._handler = Handler(self._evaluator, self._knowledge, searched_zones(self.graph))
        self._executor = Executor(
            self._evaluator, self._knowledge, self._handler, self._leave, self._notice, self._pass
        )
        self._steps = self.code.variable(0)
        self._entries = [self.code.label() for _ in self.graph.states]
        self.decisions = {at: self.code.label() for at, state in enumerate(self.graph.states) if state.decision}
        self._ending = self.code.label()
        self._score_sign = self.code.variable(0, -1, 1)  # set where the scores are to name the winners
        standing = self.graph.payoff or self.graph.score
        self._standing_on = reads(*filter(None, (standing, self.graph.teams))) if standing and details else set()
        self._held = {Store("zone", zone) for zone in held_zones(self.graph)}
        if any(store.sort == "variable" for store in self._standing_on):  # it may read a field of a piece in there
            self._standing_on |= self._held
        self._within_reach: set[Store] = set()  # the zones where a piece that is being handled can be

    def decide(self, state: int, listers: list[MoveLister], total: Int) -> None:
        """Must leave the function, or `play` a move."""
        raise NotImplementedError

    def write_opening(self) -> None:
        self.guard.open_account()
        self._run(self.graph.opening)
        self.code.jump(self._entries[0])

    def write_states(self) -> None:
        for at, state in enumerate(self.graph.states):
            self.code.place(self._entries[at])
            (self.guard.pay_as_it_goes if state.is_part else self.guard.open_account)()
            self.guard.spend(weight(*state.effects))
            self._pass(state.site)
            self._run(state.effects)
            if state.decision:
                self.code.place(self.decisions[at])
                self._ask(at, state.decision)
        self.code.place(self._ending)
        self._finish()

    def play(self, rule: MoveRule, arguments: list[Int]) -> None:
        self.guard.renew()
        self.guard.open_account()
        self._steps.value = 0
        self.world.length.value += int(not rule.is_partial)
        for parameter, value in zip(rule.parameters, arguments, strict=True):
            self._evaluator.locals[parameter.slot] = value
        self._executor.make_known(rule, self.world.chooser.value, arguments)
        self._run(rule.effects, *rule.parameters)

    def play_one_of(self, listers: list[MoveLister], index: Int) -> None:
        for lister in listers[:-1]:
            with self.code.when(index < lister.count):
                self.play(lister.rule, lister.arguments(index.known_within(0, limits.MOVES)))
            index -= lister.count
        self.play(listers[-1].rule, listers[-1].arguments(index.known_within(0, limits.MOVES)))

    def _run(self, effects: tuple[Effect, ...], *parameters: Part) -> None:
        if self._standing_on:
            self._within_reach = {store for store in reads(*parameters, *effects) if store.sort == "zone"}
            self._within_reach |= self._held
        self._executor.block(effects)

    def _ask(self, state: int, decision: Decision) -> None:
        guard, total = self.guard, self.code.int(0)
        guard.open_account()
        guard.fail_if(self.world.length.value >= limits.MATCH_LENGTH)
        self.world.chooser.value = self._evaluator.value(decision.chooser)
        listers = [MoveLister(self._evaluator, self._knowledge, rule) for rule in decision.moves]
        for lister in listers:
            total += lister.count
        total = guard.within(total, 1, limits.MOVES)
        guard.settle_account()
        guard.poll()
        self.decide(state, listers, total)

    def _finish(self) -> None:
        """The interpreter works out each score twice more to see who has the best, and pays for that."""
        world, guard, sign = self.world, self.guard, self._score_sign.value
        for seat in self.code.count(self.graph.players):
            if self.graph.score:
                status, world.scores[seat] = self._formulas.work_out(self.graph.score, seat)
                guard.pass_on(status)
                spent = self.code.int(limits.WORK + weight(self.graph.score) + 16) - self._formulas.work_left.value
                guard.work.value -= (sign != 0) * 2 * spent
            else:
                world.scores[seat] = (world.winners.value >> seat) & 1
        guard.settle_account()
        with self.code.when(sign):
            points = [world.scores[seat] * sign for seat in range(self.graph.players)]
            best = reduce(Int.at_least, points)
            world.winners.value = reduce(Int.__or__, ((own == best) << seat for seat, own in enumerate(points)))
        self.code.give(Status.FINISHED.value)

    def _end(self, end: End) -> None:
        if end.is_by_score_alone:
            self._score_sign.value = end.score_sign
        else:
            winners = self.code.variable(0)
            for seat, wins in self._evaluator.stream(end.winners):
                winners.value |= wins << seat
            self.world.winners.value = winners.value
        self.code.jump(self._ending)

    def _leave(self, way_out: Jump | End) -> None:
        self._pass(way_out.site)
        if isinstance(way_out, End):
            self._end(way_out)
            return
        self._steps.value += 1
        self.guard.fail_if(self._steps.value > limits.STEPS)
        self.code.jump(self._entries[way_out.state])

    def _pass(self, site: int) -> None:
        if self._details:
            self.world.tally[site] += 1

    def _notice(self, change: Effect) -> None:
        """Spares the work of finding the standings after a move that cannot have changed them."""
        changed = writes(change) if self._standing_on else set()
        if self._standing_on & (self._within_reach if SOME_ZONE in changed else changed):
            self.world.standings_changed.value = 1
