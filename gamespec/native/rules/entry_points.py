"""The two functions that the rules are compiled into. They differ in who decides."""

from collections.abc import Callable

from gamespec.native.ir.values import Int
from gamespec.native.rules.choices import ChoiceRows, MoveLister
from gamespec.native.rules.formulas import Formulas
from gamespec.native.rules.guard import Guard, Status
from gamespec.native.rules.states import StatesFunction
from gamespec.native.rules.world import World, bounds
from gamespec_compiler.analysis.inventory import moves_of
from gamespec_compiler.graph.expressions import Contents
from gamespec_compiler.graph.rules import MoveRule, Parameter
from gamespec_compiler.graph.types import NONE, Sort

OPENING, AGAIN = -1, -2  # for `step`, in place of a choice: start the match, or only write the rows

Choose = Callable[[Guard, int, list[MoveLister], Int], Int]  # from a state, its moves and the number of its choices


class Playout(StatesFunction):
    """`playout()` plays a whole match. `choose` writes the code that gives the index of a choice.

    `begin` writes what comes before the setup, and `count` what goes with each whole move, before it is played.
    """

    def __init__(
        self,
        world: World,
        formulas: Formulas,
        knowledge: bool,
        details: bool,
        choose: Choose,
        count: Callable[[MoveRule], None] = lambda rule: None,
        begin: Callable[[], None] = lambda: None,
    ) -> None:
        self._choose, self._count = choose, count
        with world.code.function("playout", owns=world.memory.size):
            begin()
            super().__init__(world, formulas, knowledge, details)
            self.write_opening()
            self.write_states()

    def decide(self, state: int, listers: list[MoveLister], total: Int) -> None:
        self.play_one_of(listers, self._choose(self.guard, state, listers, total))

    def play(self, rule: MoveRule, arguments: list[Int]) -> None:
        if not rule.is_partial:
            self._count(rule)
        for parameter, value in zip(rule.parameters, arguments, strict=True):
            self._evaluator.locals[parameter.slot] = value
            if isinstance(parameter.source, Contents):
                self._executor.homes[parameter.slot] = self._evaluator.pile(parameter.source)
        super().play(rule, arguments)
        self._executor.homes = {}


class Step(StatesFunction):
    """`step(choice)` plays one of the rows, and runs on until it has written those of the next decision."""

    def __init__(self, world: World, formulas: Formulas, rows: ChoiceRows) -> None:
        self._rows, code = rows, world.code
        with code.function("step", 1, exported=True) as (choice,):
            super().__init__(world, formulas, knowledge=True, details=True)
            with code.when(choice == OPENING):
                self.write_opening()
            with code.when(choice == AGAIN):
                code.switch(world.state.value, self.decisions)
                code.give(Status.ERROR.value)
            rules, row = [rule for _, rule in moves_of(self.graph)], choice * rows.width
            labels = {rule.site: code.label() for rule in rules}
            code.switch(rows.cells[row], labels)
            for rule in rules:
                code.place(labels[rule.site])
                self.play(rule, [self._typed(rows.cells[row + at], of) for at, of in enumerate(rule.parameters, 1)])
            self.write_states()

    def decide(self, state: int, listers: list[MoveLister], total: Int) -> None:
        self._rows.write(listers)
        self.world.state.value = state
        self.code.give(Status.DECIDING.value)

    def _typed(self, value: Int, parameter: Parameter) -> Int:
        held = parameter.source.type
        if held.sort is Sort.PIECE:
            return value.known_within(NONE if held.optional else 0, self.world.pieces.high)
        return value if held.sort is Sort.NUMBER else value.known_within(*bounds(held))
