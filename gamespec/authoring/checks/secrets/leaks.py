"""Legal moves that depend on something that the chooser cannot see.

Each move is listed a second time by an evaluator that stops at any field the chooser does not know. FieldRead
such a field may be harmless (it may be the last card, which anyone can work out), so it counts only once
another deal that looks the same to the chooser gives other moves.
"""

from collections import Counter

from gamespec.authoring.checks.findings import warning
from gamespec.interpreter.choices import MoveLister
from gamespec.interpreter.expressions import Evaluator, Unseen
from gamespec.interpreter.position import Choice, Position
from gamespec.interpreter.program import Program
from gamespec.seats.redealing import deal_anew
from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Diagnostic, Note
from gamespec_compiler.graph.expressions import FieldOf
from gamespec_compiler.graph.rules import MoveRule
from gamespec_compiler.graph.walk import walk
from gamespec_compiler.sources import Span

_DEALS_AT_ONCE = 3
_WORK_PER_PIECE = 30  # of dealing one anew


class LeakWatch:
    def __init__(self, program: Program, meant: frozenset[Span]) -> None:
        """`meant` has the moves and decisions that are marked `telltale`."""
        self._program = program
        evaluator = Evaluator(program.layout, program.knowledge, watched=True)
        self._listers = [
            [
                MoveLister(evaluator, lister.index, lister.rule)
                for lister in stage.listers
                if any(isinstance(part, FieldOf) for part in walk(*lister.rule.conditions, *lister.rule.parameters))
                and stage.state.decision
                and meant.isdisjoint((stage.state.decision.span, lister.rule.span))
            ]
            for stage in program.stages
        ]
        self._suspicions: Counter[Span] = Counter()
        self._proven: set[Span] = set()
        self.work = 0

    def find_leaks(self, p: Position) -> list[Diagnostic]:
        """Those of the decision in hand."""
        found = []
        for watched in self._listers[p.state]:
            p.watcher = p.chooser or 0
            try:
                self._choices(p, watched)
            except Unseen as unseen:
                lister = self._program.stages[p.state].listers[watched.index]
                if unseen.span not in self._proven and self._differs_by_deal(p, lister, unseen.span):
                    found.append(leak_warning(unseen.span, lister.rule, "show"))
                    self._proven.add(unseen.span)
        return found

    def _differs_by_deal(self, p: Position, lister: MoveLister, span: Span) -> bool:
        self._suspicions[span] += 1
        times = self._suspicions[span]
        if times > 100 and times % 20:  # it has been harmless so far
            return False
        real = [choice for choice in p.choices if choice[0] == lister.index]
        for deal in range(_DEALS_AT_ONCE):
            self.work += _WORK_PER_PIECE * len(p.where)
            other = deal_anew(self._program, p, p.watcher, times * _DEALS_AT_ONCE + deal)
            if self._choices(other, lister) not in (real, None):
                return True
        return False

    def _choices(self, p: Position, lister: MoveLister) -> list[Choice] | None:
        try:
            return lister.try_choices(p)
        finally:
            self.work += limits.WORK - p.work


def leak_warning(span: Span, rule: MoveRule, way_to_tell: str) -> Diagnostic:
    message = f"Whether `{rule.name}` is legal depends on this, which the chooser cannot see."
    hint = (
        f"The list of moves gives the secret away. `{way_to_tell}` it first, or allow the move and test this inside it."
    )
    hint += " If the chooser is meant to learn this, write `telltale` before the move."
    is_elsewhere = (span.source, span.line) != (rule.span.source, rule.span.line)
    return warning(span, message, hint, *([Note(rule.span, "The move is here.")] if is_elsewhere else []))
