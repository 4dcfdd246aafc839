"""A rule graph made ready to run: start a position, apply a choice, and go on to the next decision."""

from functools import cached_property

from attrs import frozen

from gamespec.interpreter.chance import Chance
from gamespec.interpreter.choices import MoveLister
from gamespec.interpreter.effects import Executor, Run
from gamespec.interpreter.events import Ended, Event, Rested
from gamespec.interpreter.expressions import Evaluator
from gamespec.interpreter.knowledge import Knowledge
from gamespec.interpreter.moves import make_known, pass_site
from gamespec.interpreter.position import Choice, Fault, Layout, Position, Value
from gamespec.interpreter.recording import Recorder
from gamespec_compiler import limits
from gamespec_compiler.graph.effects import Effect, End, Jump
from gamespec_compiler.graph.rules import Formula, Measure, MoveRule, RuleGraph, State


@frozen
class Stage:
    """A state, ready to run."""

    state: State
    enter: Run
    weight: int
    chooser: Value | None
    listers: list[MoveLister]
    bodies: list[Run]
    later: Value | None = None  # see `Together`


class Program:
    """Every method that runs rules may raise `Fault`.

    Threads may share a program. An evaluator counts as it translates, so whatever is translated late gets its own.
    """

    def __init__(self, graph: RuleGraph) -> None:
        self.graph = graph
        self.layout = Layout(graph)
        self.knowledge = Knowledge(self.layout)
        self.evaluator = Evaluator(self.layout, self.knowledge)
        self.executor = Executor(self.evaluator)
        self.stages = [self._stage(state) for state in graph.states]
        self._opening = self.executor.block(graph.opening)
        self._recordings: dict[int, Run] = {}
        formulas = filter(None, (graph.score, graph.payoff, graph.teams, *graph.measures))
        self._formulas = {id(formula): self.evaluator.value(formula.value) for formula in formulas}

    def start(self, chance: Chance, events: list[Event] | None = None) -> Position:
        self.open(p := self.laid_out(chance), events)
        return p

    def open(self, p: Position, events: list[Event] | None) -> None:
        p.events, p.work = events, limits.WORK
        (self._opening if events is None else self._recorded(self.graph.opening))(p)
        self.settle(p, self._enter(p, 0))

    def apply(self, p: Position, choice: Choice) -> None:
        """Plays one of `p.choices`."""
        index, arguments = choice
        stage = self.stages[p.state]
        rule = stage.listers[index].rule
        p.work, p.said, p.length = limits.WORK, 0, p.length + (not rule.is_partial)
        for parameter, value in zip(rule.parameters, arguments, strict=True):
            p.locals[parameter.slot] = value
        make_known(self.knowledge, p, p.chooser or 0, rule, arguments)
        body = stage.bodies[index] if p.events is None else self._recorded(rule.effects)
        self.settle(p, body(p))

    def settle(self, p: Position, way_out: Jump | End | None) -> None:
        """Follows arrows until someone must choose or the match ends."""
        steps = 0
        while isinstance(way_out, Jump):
            steps += 1
            if steps > limits.STEPS:
                message = (
                    f"Play has followed {limits.STEPS:,} arrows without a decision, and seems to go round for ever."
                )
                raise Fault(way_out.span, message, "Give the loop a way out, or a decision.")
            pass_site(p, way_out.site)
            way_out = self._enter(p, way_out.state)
        if way_out:
            self._finish(p, way_out)
        else:
            self._ask(p)
        if p.events is not None:
            p.events.append(Rested(p.state, p.chooser, p.cells.copy()))

    def abandon_calls(self, p: Position) -> None:
        """For a test that goes straight to a state from the middle of another."""
        for held, first in zip(self.graph.variables, self.layout.first_cell, strict=False):
            if held.is_internal:
                p.cells[first : first + held.size] = [held.initial] * held.size

    def rule_of(self, p: Position, choice: Choice) -> MoveRule:
        return self.stages[p.state].listers[choice[0]].rule

    def adding(self, p: Position) -> MoveRule | None:
        """In the middle of a move that takes a subset, the step that adds an item."""
        decision = self.graph.states[p.state].decision
        return decision.moves[0] if decision and decision.is_midway and p.chooser is not None else None

    def asked_later(self, p: Position) -> tuple[int, ...]:
        """Those who choose at the same time as `p.chooser`, and are still to be asked."""
        later, p.work = self.stages[p.state].later, limits.WORK
        return tuple(later(p)) if later else ()

    def asking(self, p: Position, seat: int) -> Position:
        """A copy in which one of those is asked now. It serves only to list and try their steps."""
        decision, asked = self.stages[p.state].state.decision, p.copy()
        assert decision and decision.together
        asked.state, asked.work = decision.together.state, limits.WORK
        asked.cells[self.evaluator.cell(decision.together.seat)(asked)] = seat
        self._ask(asked)
        return asked

    @cached_property
    def gathered(self) -> list[MoveLister]:
        """Each gathered move as a whole, for judging one that is typed. They list nothing."""
        evaluator = Evaluator(self.layout, self.knowledge)
        return [MoveLister(evaluator, at, move.rule) for at, move in enumerate(self.graph.gathered)]

    def scores(self, p: Position) -> tuple[int, ...]:
        seats = range(self.graph.players)
        if self.graph.score:
            return tuple(self.work_out(p, self.graph.score, seat) for seat in seats)
        return tuple(int(seat in p.winners) for seat in seats)

    def teams(self, p: Position) -> list[int]:
        """The number of each seat's team."""
        seats, teams = range(self.graph.players), self.graph.teams
        return [self.work_out(p, teams, seat) if teams else seat for seat in seats]

    def work_out(self, p: Position, formula: Formula, *index: int) -> int:
        """The score, the payoff, a team or a measure."""
        p.work = limits.WORK
        for slot, value in zip(formula.slots, index, strict=True):
            p.locals[slot] = value
        if isinstance(formula, Measure) and formula.winners is not None:
            p.locals[formula.winners] = list(p.winners)
        return int(self._formulas[id(formula)](p))

    def _recorded(self, effects: tuple[Effect, ...]) -> Run:
        """It is translated on first use, since most matches are played with nobody looking."""
        if id(effects) not in self._recordings:
            self._recordings[id(effects)] = Recorder(Evaluator(self.layout, self.knowledge)).block(effects)
        return self._recordings[id(effects)]

    def _stage(self, state: State) -> Stage:
        start, enter = self.evaluator.size, self.executor.block(state.effects)
        weight = self.evaluator.size - start
        if not state.decision:
            return Stage(state, enter, weight, None, [], [])
        rules = state.decision.moves
        listers = [MoveLister(self.evaluator, index, rule) for index, rule in enumerate(rules)]
        bodies = [self.executor.block(rule.effects) for rule in rules]
        later = self.evaluator.value(state.decision.together.later) if state.decision.together else None
        return Stage(state, enter, weight, self.evaluator.value(state.decision.chooser), listers, bodies, later)

    def laid_out(self, chance: Chance) -> Position:
        graph, layout = self.graph, self.layout
        where = layout.homes.copy()
        piles: list[list[int]] = [[] for _ in layout.places]
        for piece, pile in enumerate(where):
            piles[pile].append(piece)
        faces = [piece.face for piece in graph.pieces]
        known = [self.knowledge.grants[pile] for pile in where]
        cells = [held.initial for held in graph.variables for _ in range(held.size)]
        return Position(piles, where, faces, known, cells, [0] * graph.sites, chance, locals=[0] * graph.slots)

    def _enter(self, p: Position, state: int) -> Jump | End | None:
        stage, p.state = self.stages[state], state
        p.spend(stage.weight, stage.state.span)
        pass_site(p, stage.state.site)
        return stage.enter(p) if p.events is None else self._recorded(stage.state.effects)(p)

    def _ask(self, p: Position) -> None:
        stage = self.stages[p.state]
        assert stage.chooser and stage.state.decision  # the compiler lets no path fall off a state
        span = stage.state.decision.span
        if p.length >= limits.MATCH_LENGTH:
            raise Fault(span, f"The match has not ended after {limits.MATCH_LENGTH:,} moves.", "Give it a sure end.")
        p.chooser, p.choices = stage.chooser(p), []
        for lister in stage.listers:
            lister.add_choices(p, p.choices)
        if not p.choices:
            message = f"P{(p.chooser or 0) + 1} has to choose in `{stage.state.name}`, but no move is legal."
            raise Fault(
                span,
                message,
                "Add a move for this case, such as `pass`, or ask with `may`, or leave first with `if …: ->`.",
            )

    def _finish(self, p: Position, end: End) -> None:
        pass_site(p, end.site)
        p.chooser, p.choices, p.scores = None, [], self.scores(p)
        if p.events is not None:
            p.events.append(Ended(p.winners, p.scores))
