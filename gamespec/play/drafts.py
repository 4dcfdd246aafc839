"""A move that a player is putting together step by step. Nothing is played until it is whole."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from attrs import frozen

from gamespec.errors import RuleError
from gamespec.interpreter.position import Fault, Position
from gamespec.match import Match, Turn
from gamespec.seats.moves import UNFINISHED, Move, Namer
from gamespec_compiler import limits
from gamespec_compiler.graph.rules import MoveRule

Steps = tuple[int, ...]  # each is an index among the moves of its moment. A move with no subset has just one


@frozen(slots=False)
class Draft:
    namer: Namer
    position: Position
    steps: Steps = ()

    @cached_property
    def moves(self) -> list[Move]:
        """The ways to go on. Each reads as the whole move so far, with "..." at its end unless it is the last step."""
        return self.namer.moves(self.position)

    def rule(self, index: int) -> MoveRule:
        return self.namer.program.rule_of(self.position, self.position.choices[index])

    def words(self, index: int) -> tuple[str, ...]:
        """Those that this step adds."""
        rule, words = self.rule(index), self.moves[index].args
        end = len(words) - rule.is_partial
        return words[end - len(rule.parameters) : end]

    def amount(self) -> tuple[int, int] | None:
        """While a subset is being picked, the fewest and the most items that it may have. None if a rule fails."""
        program, p = self.namer.program, self.position.copy()
        step = program.stages[p.state].listers[0].rule
        p.work, whole, noted = limits.WORK, program.gathered[step.gathers], program.graph.gathered[step.gathers]
        for parameter, cell in zip(whole.rule.parameters[: step.first_argument], noted.arguments, strict=False):
            p.locals[parameter.slot] = p.cells[program.evaluator.cell(cell)(p)]
        try:
            fewest, most = (end(p) for end in whole.arguments[step.first_argument].amount)
        except Fault:
            return None
        return fewest, most

    def then(self, index: int) -> "Draft":
        """For a step that is not the last."""
        position = self.position.copy()
        try:
            self.namer.program.apply(position, position.choices[index])
        except Fault as fault:
            raise RuleError(fault.diagnostic) from None
        return Draft(self.namer, position, (*self.steps, index))


def is_unfinished(move: Move) -> bool:
    return move.args[-1:] == (UNFINISHED,)


def whole_moves(turns: Sequence[Turn]) -> Iterator[range]:
    """The turns that each is made of."""
    start = 0
    for end, turn in enumerate(turns, 1):
        if not is_unfinished(turn.move):
            yield range(start, end)
            start = end


def count_moves(match: Match, length: int) -> int:
    """The whole moves in that many of its turns."""
    return sum(1 for _ in whole_moves(match.turns[:length]))


def without_drafts(match: Match, withdrawing: int | None = None) -> Match:
    """Without its half-made moves, which nobody else has seen, and without that seat's answer out of turn."""
    length, early = max((move.stop for move in whole_moves(match.turns)), default=0), match.early.moves()
    kept = [(seat, move) for seat, move in early if not is_unfinished(move) and seat != withdrawing]
    if length == len(match.turns) and {seat for seat, _ in kept} == {seat for seat, _ in early}:
        return match
    earlier = match.rewound(length)
    for seat, move in (step for step in early if step[0] in dict(kept)):
        earlier.play(move, seat)
    return earlier
