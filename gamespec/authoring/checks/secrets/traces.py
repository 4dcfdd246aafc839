"""What one seat can notice of the play between two decisions."""

from collections.abc import Callable, Hashable, Set
from enum import Enum, auto
from typing import Any, NamedTuple

from attrs import define

from gamespec.authoring.checks.secrets.secret_reads import FieldRead, Nesting, NotingExecutor
from gamespec.interpreter.chance import Chance
from gamespec.interpreter.effects import Run
from gamespec.interpreter.events import Seen, Sighting
from gamespec.interpreter.position import Choice, Fault, Position
from gamespec.interpreter.program import Program
from gamespec.interpreter.watching import Watched
from gamespec_compiler import limits
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.rules import Face, Kind
from gamespec_compiler.graph.walk import walk
from gamespec_compiler.sources import Span


class Clue(Enum):
    # Everyone sees these.
    VALUE = auto()  # of a variable
    COUNTER = auto()  # a field that is assigned
    MOVEMENT = auto()  # of a piece; also a shuffle or a roll
    SHOW = auto()
    DECISION = auto()
    # The seat gets to see a face. That is how secrets are meant to come out.
    SIGHT = auto()
    # Nobody sees these, but they can be the cause of the others.
    BRANCH = auto()  # an `if` or a `for`
    FORK = auto()  # one with an arrow in it
    INNER = auto()  # a `let`, the value passed to an action, or an arrow


class Happening(NamedTuple):
    clue: Clue
    subject: Hashable  # a cell, a pile or a line; None if there is only one
    outcome: Hashable
    nesting: Nesting
    reads: int  # how many secrets had been read by then


@define
class Trace:
    steps: list[Happening]
    known: list[int]  # for each piece, all that anyone knew of it at any moment
    reads: list[tuple[FieldRead, int]]
    end: Position
    told: list[object]  # to the seat in so many words: announcements, lines said to it, and its private variables


class Tracer(NotingExecutor):
    def __init__(self, original: Program, actions: Set[Span]) -> None:
        """`actions` has their spans, at which the compiler finds the way back from a call."""
        self._actions, self._told = actions, list[object]()
        super().__init__(original)
        self._steps, self._known, self._seat = list[Happening](), list[int](), 0
        self._other_rolls: tuple[Chance, list[int]] | None = None
        self.work = 0

    def trace(
        self, start: Position, choice: Choice | None, seat: int, other_rolls: tuple[Chance, list[int]] | None = None
    ) -> Trace | None:
        """With no choice, of the setup. None if a rule fails or the match ends.

        `other_rolls` is a stream that decides each roll again, and the bits of the fields that it must leave alone.
        """
        p = start.copy()
        self._steps, self._known, self._seat, self._other_rolls = [], p.known.copy(), seat, other_rolls
        self._told = []
        self.reads.noted.clear()
        try:
            if choice:
                self.program.apply(p, choice)
            else:
                self.program.open(p, None)
        except Fault:
            return None
        finally:
            self.work += limits.WORK - p.work + 10 * len(self._steps)
        if p.chooser is None or not (decision := self.program.graph.states[p.state].decision):
            return None
        self._add(Clue.DECISION, None, (decision.span, p.chooser, self.program.asked_later(p)), (decision.span,))
        return Trace(self._steps, self._known, [*self.reads.noted], p, self._told)

    def noting(self, node: fx.Effect, run: Run) -> Run:
        span = node.span
        match node:
            case fx.If() if not node.is_written and span in self._actions:
                return run
            case fx.If():
                condition = self.value(node.condition)
                return self._before(_clue_of(node), lambda p: [(span, bool(condition(p)))], run)
            case fx.For():
                items = self.value(node.items)
                return self._before(_clue_of(node), lambda p: [(span, len(items(p)))], run)
            case fx.Bind():
                value, is_list = self.value(node.value), node.value.type.many
                return self._before(Clue.INNER, lambda p: [(span, tuple(value(p)) if is_list else value(p))], run)
            case fx.Jump():
                return self._before(Clue.INNER, lambda p: [(span, None)], run)
            case fx.Assign() | fx.RollVariable():
                return self._changing(node, node.target, run)
            case fx.Shuffle(target=target):
                if isinstance(target, ex.Read):
                    return self._changing(node, target, run)
                pile = self.evaluator.pile(target)
                return self._before(Clue.MOVEMENT, lambda p: [(self._as_seen(pile(p)), "shuffle")], run)
            case fx.Transfer() | fx.Put() | fx.Deal() | fx.SwapPieces() | fx.SwapPiles():
                return self._handling(run)
            case fx.Reset():
                return self._resetting(node, run)
            case fx.RollField():
                return self._rolling(node, run)
            case fx.Show():
                return self._showing(node, run)
            case fx.SetField():
                return self._counting(node, run)
            case fx.Say():
                return self._saying(node, run)
            case fx.Action() | fx.Reveal() | fx.End():
                return run

    def _add(self, clue: Clue, subject: Hashable, outcome: Hashable, nesting: Nesting) -> None:
        self._steps.append(Happening(clue, subject, outcome, nesting, len(self.reads.noted)))

    def _before(self, clue: Clue, find: Callable[[Position], list[tuple[Hashable, Hashable]]], run: Run) -> Run:
        """`find` gives the subject and the outcome of each step that the effect is about to take."""
        nesting = self.reads.nesting

        def noted(p: Position) -> fx.Jump | fx.End | None:
            for subject, outcome in find(p):
                self._add(clue, subject, outcome, nesting)
            return run(p)

        return noted

    def _as_seen(self, pile: int) -> int | None:
        """All the piles that hide their count are one to the table."""
        return None if self.layout.places[pile][0].hides_count else pile

    def _changing(self, node: fx.Effect, target: ex.Read, run: Run) -> Run:
        cell_of, nesting = self.evaluator.cell(target), self.reads.nesting
        variable, first = self.layout.graph.variables[target.variable], self.layout.first_cell[target.variable]
        if variable.is_internal:
            return run

        def change(p: Position) -> None:
            old = p.cells[cell := cell_of(p)]
            run(p)
            if variable.visibility == "open":
                if p.cells[cell] != old:
                    self._add(Clue.VALUE, cell, p.cells[cell], nesting)
            elif (
                variable.visibility == "private"
                and (cell - first) * self.layout.graph.players // variable.size == self._seat
            ):
                self._told += [(cell, p.cells[cell])] * (p.cells[cell] != old)
            elif self._other_rolls and not isinstance(node, fx.Assign):
                p.cells[cell] = _drawn_again(target, p.cells[cell], self._other_rolls[0])

        return change

    def _counting(self, node: fx.SetField, run: Run) -> Run:
        piece_of, nesting, knowledge = self.value(node.piece), self.reads.nesting, self.evaluator.knowledge
        name, everyone = self.layout.graph.kinds[node.kind].fields[node.field].name, knowledge.of_field[node.field]

        def count(p: Position) -> None:
            old = p.faces[piece := piece_of(p)][node.field]
            run(p)
            if (new := p.faces[piece][node.field]) != old and p.known[piece] & everyone == everyone:
                self._add(Clue.COUNTER, name, (piece, new), nesting)
            elif new != old and p.known[piece] & knowledge.bits([self._seat], [node.field]):
                self._told.append((piece, new))

        return count

    def _saying(self, node: fx.Say, run: Run) -> Run:
        """A line that is said to nobody in particular tells only what its hearers knew."""
        if not (node.audience or node.is_announced):
            return run
        audience = Watched(self.evaluator, node.audience) if node.audience else None
        values = [Watched(self.evaluator, value) for value in node.values if node.is_announced]

        def say(p: Position) -> None:
            hearers = audience.narrated(p, None) if audience else [self._seat]
            if isinstance(hearers, list) and self._seat in hearers:
                self._told.append((node.line, [_as_heard(value.narrated(p, None)) for value in values]))

        return say

    def _handling(self, run: Run) -> Run:
        nesting, knowledge = self.reads.nesting, self.evaluator.knowledge

        def handle(p: Position) -> None:
            before = list(zip(p.where, p.known, p.faces, strict=True))
            run(p)
            p.spend(len(before), nesting[-1])
            after = zip(p.where, p.known, p.faces, strict=True)
            changed = [piece for piece, (old, new) in enumerate(zip(before, after, strict=True)) if old != new]
            for piece in changed:
                if (source := self._as_seen(before[piece][0])) != (target := self._as_seen(p.where[piece])):
                    self._add(Clue.MOVEMENT, source, target, nesting)
            for piece in changed:
                self._known[piece] |= p.known[piece]
                ends = (before[piece][0], p.where[piece])
                is_in_view = self._as_seen(ends[1]) is not None or any(
                    knowledge.owners[end] == self._seat for end in ends
                )
                if is_in_view and p.known[piece] & knowledge.whole[knowledge.kind_of[piece]][self._seat]:
                    seen = knowledge.glimpse(p, piece, self._seat)
                    self._add(Clue.SIGHT, None, (p.where[piece], seen), nesting)

        return handle

    def _resetting(self, node: fx.Reset, run: Run) -> Run:
        """Nobody sees where a single piece goes, but only how high the piles are afterwards."""
        piles, nesting = self.layout.piles_of(node.zones), self.reads.nesting
        counted = [pile for pile in piles if self._as_seen(pile) is not None]

        def reset(p: Position) -> None:
            run(p)
            self._add(Clue.MOVEMENT, piles[0], tuple(len(p.piles[pile]) for pile in counted), nesting)

        return reset

    def _rolling(self, node: fx.RollField, run: Run) -> Run:
        pieces, kind, at = self.value(node.pieces), self.layout.graph.kinds[node.kind], node.field

        def roll(p: Position) -> None:
            rolled = list(pieces(p))
            run(p)
            if self._other_rolls:
                chance, kept = self._other_rolls
                bit = self.evaluator.knowledge.bits([self._seat], [at])
                for piece in (piece for piece in rolled if not kept[piece] & bit):
                    p.faces[piece] = rolled_again(kind, p.faces[piece], at, chance)

        def rolled_in_view(p: Position) -> list[tuple[Hashable, Hashable]]:
            return [(p.where[one], "roll") for one in pieces(p) if self._as_seen(p.where[one]) is not None]

        return self._before(Clue.MOVEMENT, rolled_in_view, self._handling(roll))

    def _showing(self, node: fx.Show, run: Run) -> Run:
        pieces, audience, players = self.value(node.pieces), self.value(node.audience), self.layout.graph.players

        def shown_to_all(p: Position) -> list[tuple[Hashable, Hashable]]:
            return [(p.where[piece], node.fields) for piece in pieces(p)] if len(set(audience(p))) == players else []

        return self._before(Clue.SHOW, shown_to_all, self._handling(run))


def rolled_again(kind: Kind, face: Face, field: int, chance: Chance) -> Face:
    sides = kind.fields[field].type.values
    return (*face[:field], sides[chance.pick(len(sides))], *face[field + 1 :])


def _drawn_again(target: ex.Read, value: Any, chance: Chance) -> object:
    if not target.type.many:
        return target.type.values[chance.pick(len(target.type.values))]
    chance.shuffle(items := list(value))
    return tuple(items)


def _as_heard(value: Seen) -> object:
    if isinstance(value, list):
        return [*map(_as_heard, value)]
    return value.face if isinstance(value, Sighting) else value


def _clue_of(node: fx.If | fx.For) -> Clue:
    return Clue.FORK if any(isinstance(part, fx.Jump) for part in walk(node)) else Clue.BRANCH
