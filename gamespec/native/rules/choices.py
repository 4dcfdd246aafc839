"""The legal choices of one move. They are counted, and then one is taken or all are written out."""

from collections.abc import Iterator, Sequence

from gamespec.interpreter.choices import MoveLister as InterpretedLister
from gamespec.interpreter.position import Choice
from gamespec.native.ir.memory import Block, Memory
from gamespec.native.ir.values import Int
from gamespec.native.rules.candidates import Candidates
from gamespec.native.rules.expressions import Evaluator
from gamespec.native.rules.knowledge import Knowledge
from gamespec.native.rules.lists import Buffer
from gamespec_compiler import limits
from gamespec_compiler.analysis.inventory import moves_of
from gamespec_compiler.graph.rules import MoveRule, RuleGraph
from gamespec_compiler.graph.types import NO_NUMBER, Sort


class ChoiceRows:
    """The choices of a decision, in the interpreter's order. A row has the move's site and then its arguments."""

    def __init__(self, memory: Memory, graph: RuleGraph) -> None:
        self._memory, self._graph = memory, graph
        self.width = 1 + max((len(rule.parameters) for _, rule in moves_of(graph)), default=0)
        self.count = memory.cell(0, limits.MOVES)
        self.cells = memory.array(limits.MOVES * self.width, NO_NUMBER, limits.NUMBER)

    def holds(self, sort: Sort, row: Int, column: Int) -> Int:
        """Whether that cell is an argument of that sort."""
        answers = [0] * self._graph.sites * self.width
        for _, rule in moves_of(self._graph):
            for at, parameter in enumerate(rule.parameters, 1):
                answers[rule.site * self.width + at] = int(parameter.source.type.sort is sort)
        return self._memory.table(answers)[self.cells[row * self.width] * self.width + column]

    def is_spare(self, row: Int, column: int) -> Int:
        """Whether that move has too few arguments to use the cell."""
        counts = {rule.site: len(rule.parameters) for _, rule in moves_of(self._graph)}
        table = self._memory.table([counts.get(site, 0) for site in range(self._graph.sites)])
        return table[self.cells[row * self.width]] < column

    def write(self, listers: Sequence["MoveLister"]) -> None:
        code = self._memory.code
        first = code.int(0)
        for lister in listers:
            for index, arguments in lister.all_arguments():
                for at, value in enumerate([code.int(lister.rule.site), *arguments]):
                    self.cells[(first + index) * self.width + at] = value
            first += lister.count
        self.count.value = first

    def row_of(self, state: int, choice: Choice) -> list[int]:
        decision, (index, arguments) = self._graph.states[state].decision, choice
        assert decision
        return [decision.moves[index].site, *arguments, *[0] * (self.width - 1 - len(arguments))]

    def load(self, block: Block, state: int, choices: list[Choice]) -> None:
        cells = [cell for choice in choices for cell in self.row_of(state, choice)]
        self.cells.inside(block)[: len(cells)] = cells
        self.count.write(block, len(choices))


class MoveLister:
    """Making one writes the code that counts."""

    def __init__(self, evaluator: Evaluator, knowledge: Knowledge, rule: MoveRule) -> None:
        self.rule, self._evaluator, self._code = rule, evaluator, evaluator.code
        self._arguments = [
            Candidates(evaluator, knowledge, parameter, rule.parameters[:at])
            for at, parameter in enumerate(rule.parameters)
        ]
        self._columns: list[Buffer] = []  # of all combinations, unless they are a plain product
        count = self._code.variable(0)
        with self._code.block() as counted:
            for condition in rule.conditions:
                self._code.jump_if(evaluator.value(condition.test) == 0, counted)
            is_product = InterpretedLister.are_independent(rule.parameters)
            count.value = found = self._count_product(counted) if is_product else self._count_nested()
        self.count = count.value.known_within(0, found.high) if rule.conditions or rule.parameters else found

    def arguments(self, index: Int) -> list[Int]:
        if self._columns:
            return [column.items().at(index) for column in self._columns]
        values: list[Int] = []
        for candidates in reversed(self._arguments):
            items = candidates.again()
            is_first = candidates is self._arguments[0]
            values.insert(0, items.at(index if is_first else index % items.length))
            index = index if is_first else index // items.length
        return values

    def all_arguments(self) -> Iterator[tuple[Int, list[Int]]]:
        """A loop over the choices, each with its index."""
        for index in self._code.count(self.count):
            yield index, self.arguments(index)

    def _count_product(self, counted: str) -> Int:
        product = self._code.int(1)
        for candidates in self._arguments:
            product = self._evaluator.guard.within(product * candidates.find().length, 0, limits.MOVES)
            self._code.jump_if(product == 0, counted)
        return product

    def _count_nested(self) -> Int:
        evaluator = self._evaluator
        self._columns = [evaluator.buffer() for _ in self._arguments]

        def go_through(earlier: list[Int]) -> None:
            candidates = self._arguments[len(earlier)]
            if candidates is not self._arguments[-1]:
                for value in candidates.find():
                    evaluator.locals[candidates.parameter.slot] = value
                    go_through([*earlier, value])
                return
            for last, is_legal in candidates.stream():
                if self._code.current.repeats > limits.MOVES:
                    evaluator.guard.fail_if(self._columns[0].next_index() + is_legal > limits.MOVES)
                for column, value in zip(self._columns, [*earlier, last], strict=True):
                    column.add(value, is_legal)

        go_through([])
        return self._columns[0].items().length
