"""Running the rules as usual, while noting each field that they read and that some player does not know."""

from collections import defaultdict
from contextlib import suppress

from attrs import evolve, frozen

from gamespec.interpreter.effects import Executor, Run
from gamespec.interpreter.expressions import Evaluator
from gamespec.interpreter.knowledge import Knowledge
from gamespec.interpreter.position import Fault, Layout, Position, Value
from gamespec.interpreter.program import Program, Stage
from gamespec_compiler import limits
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.types import NONE, Sort
from gamespec_compiler.sources import Span

Nesting = tuple[Span, ...]  # a line of the rules, after the decision, move, branches, loops and calls that it stands in


@frozen(eq=False)
class FieldRead:
    """One place where the rules read a field."""

    span: Span
    field: int
    nesting: Nesting


class ReadNoter(Evaluator):
    def __init__(self, layout: Layout, knowledge: Knowledge) -> None:
        super().__init__(layout, knowledge)
        self.nesting: Nesting = ()  # of what is being translated
        self.noted: dict[tuple[FieldRead, int], None] = {}  # each with its piece, in order

    def _field(self, node: ex.FieldOf) -> Value:
        piece_of, field, noted = self.value(node.piece), node.field, self.noted
        reading, everyone = (
            FieldRead(node.span, field, self.nesting),
            self.knowledge.bits(self.knowledge.seats, [field]),
        )

        def read(p: Position) -> int:
            piece = piece_of(p)
            if p.known[piece] & everyone != everyone:
                noted[reading, piece] = None
            return int(p.faces[piece][field])

        return read

    def _field_test(self, node: ex.Compare) -> None:
        """That shortcut would read a field unnoticed."""


class _Restaged(Program):
    """The original with other stages. They run also when there is a listener, who gets narration but no full record."""

    def __init__(self, original: Program, stages: list[Stage]) -> None:
        vars(self).update(vars(original), stages=stages)
        self._runs = {id(self.graph.opening): self._opening} | {id(one.state.effects): one.enter for one in stages}
        for stage in stages:
            self._runs |= {id(one.rule.effects): body for one, body in zip(stage.listers, stage.bodies, strict=True)}

    def _recorded(self, effects: tuple[fx.Effect, ...]) -> Run:
        return self._runs[id(effects)]


class NotingExecutor(Executor):
    """`program` plays like the original. A subclass adds what it needs to each effect, in `noting`."""

    def __init__(self, original: Program) -> None:
        self.reads = ReadNoter(original.layout, original.knowledge)
        super().__init__(self.reads)
        self.program = _Restaged(original, [self._stage(stage) for stage in original.stages])

    def noting(self, node: fx.Effect, run: Run) -> Run:
        return run

    def effect(self, node: fx.Effect) -> Run:
        outer = self.reads.nesting
        self.reads.nesting = (*outer, node.span)
        run = super().effect(node)
        size = self.reads.size  # what is added must not be charged to the rules
        run = self.noting(node, run)
        self.reads.nesting, self.reads.size = outer, size
        return run

    def _stage(self, stage: Stage) -> Stage:
        self.reads.nesting = ()
        enter, decision = self.block(stage.state.effects), stage.state.decision
        if not decision:
            return evolve(stage, enter=enter)
        self.reads.nesting = (decision.span,)
        chooser, bodies = self.value(decision.chooser), []
        for rule in decision.moves:
            self.reads.nesting = (decision.span, rule.span)
            bodies.append(self.block(rule.effects))
        return evolve(stage, enter=enter, chooser=chooser, bodies=bodies)


class MixingExecutor(NotingExecutor):
    """Also follows which pieces have been mixed together. Only those could be mistaken for each other.

    So everyone knows what a deck-builder's cards are worth in all, though not where each one lies.
    """

    def __init__(self, original: Program) -> None:
        self._announcer = ReadNoter(original.layout, original.knowledge)
        super().__init__(original)
        self.heard = defaultdict[int, int](int)  # for a piece, the bits of its fields that announcements have read
        self.secret_rolls: dict[Span, None] = {}  # of variables, in this stretch
        self.lots: list[int] = []  # for each piece, a number that it shares with those that it was mixed with

    def begin_match(self) -> None:
        self.lots = list(range(len(self.layout.graph.pieces)))
        self.heard.clear()
        self.begin_stretch()

    def begin_stretch(self) -> None:
        self.reads.noted.clear()
        self.secret_rolls.clear()

    def mixed_with(self, piece: int) -> list[int]:
        return [other for other, lot in enumerate(self.lots) if lot == self.lots[piece]]

    def mix(self, pieces: list[int]) -> None:
        if len(merged := set(map(self.lots.__getitem__, pieces))) > 1:
            first = min(merged)
            self.lots = [first if lot in merged else lot for lot in self.lots]

    def noting(self, node: fx.Effect, run: Run) -> Run:
        match node:
            case fx.Deal(source=pile) | fx.Shuffle(target=ex.Contents() as pile):
                pieces = self.value(pile)
            case fx.RollVariable(target=cell) | fx.Shuffle(target=ex.Read() as cell):
                is_secret = self.layout.graph.variables[cell.variable].visibility != "open"
                return (lambda p: self.secret_rolls.setdefault(node.span) or run(p)) if is_secret else run
            case fx.Say(is_announced=True):
                return self._announcing(node, run)
            case _:
                return run

        def mixing(p: Position) -> None:
            work = p.work
            self.mix(pieces(p))
            p.work = work
            run(p)

        return mixing

    def _announcing(self, node: fx.Say, run: Run) -> Run:
        """It errs on the side of telling too much, so that nothing which has been announced is taken for a secret."""
        announcer, knowledge = self._announcer, self._announcer.knowledge
        audience = announcer.value(node.audience) if node.audience else lambda p: knowledge.seats
        values = [(announcer.value(value), value.type) for value in node.values]

        def announcing(p: Position) -> None:
            work, p.work, named = p.work, limits.WORK, list[int]()
            announcer.noted.clear()
            with suppress(Fault):
                for value_of, held in values:
                    value = value_of(p)
                    named += (value if held.many else [value]) if held.sort is Sort.PIECE else []
                hearers = audience(p)
                for reading, piece in announcer.noted:
                    self.heard[piece] |= knowledge.bits(hearers, [reading.field])
                for piece in set(named) - {NONE}:
                    self.heard[piece] |= knowledge.bits(hearers, range(knowledge.stride))
            p.work = work
            run(p)

        return announcing
