"""Playing through one test, step by step."""

from collections.abc import Callable, Iterator

from attrs import astuple, evolve, frozen

from gamespec.authoring.testing.arranging import Arranger, StackedChance
from gamespec.errors import IllegalMove
from gamespec.interpreter.chance import BadPick
from gamespec.interpreter.events import Event, Passed, Performed
from gamespec.interpreter.position import Fault, Position
from gamespec.interpreter.program import Program
from gamespec.interpreter.watching import Watched
from gamespec.seats.answers import EarlyAnswers
from gamespec.seats.moves import Namer
from gamespec.seats.spelling import join_verb
from gamespec.seats.steps import find_steps
from gamespec.seats.study import Study
from gamespec.seats.values import seen_data
from gamespec.seats.witness import Witness
from gamespec.seats.wording import Wording
from gamespec_compiler import limits
from gamespec_compiler.analysis.access import reads
from gamespec_compiler.analysis.inventory import moves_of
from gamespec_compiler.diagnostics import Diagnostic, Note
from gamespec_compiler.graph.effects import Effect, Jump
from gamespec_compiler.graph.expressions import Expression
from gamespec_compiler.graph.scenarios import (
    Arrange,
    Expect,
    Expectation,
    ExpectChooser,
    ExpectKnowledge,
    ExpectLegal,
    ExpectSight,
    ExpectWinners,
    Force,
    Play,
    Prepare,
    Rolls,
    Scenario,
    Step,
)
from gamespec_compiler.sources import Span

_SEED = 0
_LONGEST_ROUTE = 12


@frozen
class ScenarioResult:
    scenario: Scenario
    failure: Diagnostic | None
    program: Program
    position: Position | None  # where the test stopped; None if the game could not start
    offered: frozenset[Span]  # the moves that were legal at some point
    performed: frozenset[Span]  # the lines that ran
    zones: frozenset[int]  # those that a failure may have to do with


Onlooker = Callable[[Step | None, Program, Position | None, list[Event]], None]


def run_scenario(scenario: Scenario, onlooker: Onlooker | None = None) -> ScenarioResult:
    """The onlooker gets all the events so far: once the match has started, with no step, and after each step."""
    run, failure = _Run(Program(scenario.graph)), None
    for step in scenario.steps:
        try:
            if onlooker and not (run.started or isinstance(step, Rolls | Prepare)):
                onlooker(None, run.program, run.start(), run.events)
            run.take(step)
            if onlooker:
                onlooker(step, run.program, run.started, run.events)
        except Fault as fault:
            failure = fault.diagnostic
            if not _is_in_test(failure.span, scenario):
                rule = Note(failure.span, "This is the rule that failed.")
                failure = Diagnostic(step.span, failure.message, failure.hint, (rule,))
        except BadPick as bad:
            message = f"The test rolls {bad.picked + 1}, but chance here gives 1 to {bad.count}."
            failure = Diagnostic(step.span, message, "Change the `given rolls` line.")
        if failure:
            break
    if failure and (rolls := run.rolls_for_setup):
        message = "The setup took from these rolls, as they come before the match starts."
        advice = f"Under `before {scenario.graph.states[0].name}:`, no shuffle or deal would take them."
        later = "To keep them for later, put a line like `expect P1 chooses` above."
        failure = evolve(failure, notes=(*failure.notes, Note(rolls.span, f"{message} {advice} {later}")))
    if failure and run.route and not failure.hint:
        failure = evolve(failure, hint=run.route)
    offered, performed = frozenset(run.offered), frozenset(run.performed())
    zones = frozenset(run.zones_in_question(scenario) if failure else ())
    return ScenarioResult(scenario, failure, run.program, run.started, offered, performed, zones)


def _is_in_test(span: Span, scenario: Scenario) -> bool:
    return any((span.source, span.line) == (one.span.source, one.span.line) for one in _all_steps(scenario))


def _all_steps(scenario: Scenario) -> list[Step]:
    return [*scenario.steps, *(one for step in scenario.steps if isinstance(step, Prepare) for one in step.steps)]


class _Run:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.started: Position | None = None
        self.offered: set[Span] = set()
        self.route = ""  # how play went on after the last move, if that explains anything
        self.rolls_for_setup: Rolls | None = None  # a line whose rolls the setup has taken from
        self.events: list[Event] = []
        self._arranged: tuple[Position | None, int] = None, 0  # the last that a `given` left, and the events by then
        self._opening = 0  # how many events the setup had, once it is over
        self._first_rolls: Rolls | None = None
        self._chance, self._arranger = StackedChance(_SEED), Arranger(program)
        self._wording = Wording(program.graph)
        self._namer = Namer(program, self._wording)
        self._early = EarlyAnswers(self._namer)
        self._changed = False  # so the legal moves are out of date

    def start(self) -> Position:
        self.started = self.started or self._start()
        return self.started

    def take(self, step: Step) -> None:
        if isinstance(step, Rolls):  # before the match starts, these decide its setup
            self._chance.supply(step)
            self._first_rolls = self._first_rolls or step
            return
        if isinstance(step, Prepare):
            self._prepare(step)
            return
        p = self.start()
        self._opening = self._opening or len(self.events)
        p.work = limits.WORK
        match step:
            case Arrange():
                self._arranger.arrange(p, step)
                self._changed, self._arranged = True, (p.copy(), len(self.events))
            case Force(effect=Jump() as jump):
                p.winners, p.scores, self._changed, self.route = (), (), False, ""
                self._early = EarlyAnswers(self._namer)
                self.program.abandon_calls(p)
                self._arranged = p.copy(), len(self.events)
                self.program.settle(p, jump)
            case Force():
                self.program.executor.effect(step.effect)(p)
                self._changed, self._arranged = True, (p.copy(), len(self.events))
            case Play():
                self._play(p, step)
            case _:
                if complaint := self._unmet(p, step):
                    raise Fault(step.span, complaint)

    def performed(self) -> Iterator[Span]:
        waiting = [step for event in self.events if isinstance(event, Performed) for step in event.steps]
        while waiting:
            yield (step := waiting.pop()).effect.span
            waiting += (inner for block in step.blocks for inner in block)

    def zones_in_question(self, scenario: Scenario) -> Iterator[int]:
        """Those that the test names, and those that its moves and the rules that ran after the setup name."""
        graph, steps = self.program.graph, _all_steps(scenario)
        typed = (step.move.replace(" ", "_").lower() for step in steps if isinstance(step, Play | ExpectLegal))
        beginnings = [move + "_" for move in typed]
        moves = [
            rule for _, rule in moves_of(graph) if any(one.startswith(f"{rule.name.lower()}_") for one in beginnings)
        ]
        named = [
            part for step in steps for part in astuple(step, recurse=False) if isinstance(part, Expression | Effect)
        ]
        ran = [
            step.effect
            for event in self.events[self._opening :]
            if isinstance(event, Performed)
            for step in event.steps
        ]
        yield from (store.number for store in reads(*moves, *named, *ran) if store.sort == "zone")

    def _prepare(self, preparation: Prepare) -> None:
        p = self.started = self.program.laid_out(self._chance)
        p.work = limits.WORK
        self.program.executor.block(self.program.graph.opening)(p)
        for step in preparation.steps:
            if isinstance(step, Arrange):
                self._chance.stacked.append(p.piles[self._arranger.arrange(p, step)])
            else:
                self.take(step)
        p.work, p.events, self._changed, self._arranged = limits.WORK, self.events, False, (p.copy(), 0)
        self.program.settle(p, preparation.start)
        self._chance.stacked.clear()

    def _start(self) -> Position:
        supplied = len(self._chance.supplied)
        try:
            return self.program.start(self._chance, self.events)
        finally:  # the setup may also fail on such a roll
            if len(self._chance.supplied) < supplied:
                self.rolls_for_setup = self._first_rolls

    def _play(self, p: Position, step: Play) -> None:
        try:
            steps = self._find(p, step.seat, step.move)
        except IllegalMove as refusal:
            raise Fault(step.span, f"P{step.seat + 1} cannot play `{step.move}`. {refusal}") from None
        if step.seat != p.chooser:
            self._early = self._early.with_steps(p, step.seat, steps)
            return
        origin, told = p.state, len(self.events)
        while steps:
            for index in steps:
                self.program.apply(p, p.choices[index])
            steps, self._early = self._early.due(p)
        names = {state.site: state.name for state in self.program.graph.states if not state.is_part}
        passed = [
            names[event.site] for event in self.events[told:] if isinstance(event, Passed) and event.site in names
        ]
        shown = passed if len(passed) <= _LONGEST_ROUTE else [*passed[: _LONGEST_ROUTE - 1], "…", passed[-1]]
        route = " -> ".join([self.program.graph.states[origin].name, *shown])
        self.route = f"After `{step.move}`, play went {route}." if len(passed) > 1 else ""

    def _find(self, p: Position, seat: int, move: str) -> list[int]:
        asked = p if self._chooser(p) is None else self._early.position_of(p, seat)
        if not asked:
            raise IllegalMove(self._status(p))
        return find_steps(self._namer, asked, self._namer.moves(asked), move)

    def _chooser(self, p: Position) -> int | None:
        if self._changed and p.chooser is not None:
            self.program.settle(p, None)
        self._changed = False
        self.offered |= {self.program.stages[p.state].listers[move].rule.span for move, _ in p.choices}
        return p.chooser

    def _status(self, p: Position) -> str:
        if self._chooser(p) is None:
            return f"The match is over, and won by {_seats(p.winners)}."
        verb = "choose" if len(waiting := self._early.waiting(p)) > 1 else "chooses"
        return f"It is {_seats(waiting)} who {verb}, in `{self.program.graph.states[p.state].name}`."

    def _unmet(self, p: Position, step: Expectation) -> str:
        value = self.program.evaluator.value
        match step:
            case Expect():
                if not value(step.test)(p):
                    actual = ", and ".join(f"`{text}` is {self._show(p, part)}" for text, part in step.parts)
                    return f"Expected `{step.claim}`, but {actual or 'that is not so'}."
            case ExpectWinners():
                wanted = tuple(sorted(set(value(step.winners)(p))))
                if p.chooser is not None or p.winners != wanted:
                    return f"Expected {_seats(wanted)} to win. {self._status(p)}"
            case ExpectChooser():
                if self._chooser(p) is None or step.seat not in self._early.waiting(p):
                    return f"Expected P{step.seat + 1} to choose. {self._status(p)}"
            case ExpectLegal():
                return self._unmet_legality(p, step)
            case ExpectSight():
                watched = Watched(self.program.evaluator, step.values)
                if not value(step.values)(p):
                    return "There is nothing there to see."
                if (watched.narrated(p, step.seat) is not None) != step.seen:
                    return f"P{step.seat + 1} {'does not know' if step.seen else 'knows'} this."
            case ExpectKnowledge():
                if self._knows(step.seat, step.value) != step.is_known:
                    return f"P{step.seat + 1} {'does not know' if step.is_known else 'knows'} this."
        return ""

    def _knows(self, seat: int, value: Expression) -> bool:
        """No player can follow a `given` line, so they start afresh from what they see after it."""
        start, told = self._arranged
        witness = Witness(Study(self.program), seat, start)
        witness.follow(self.events[told:])
        return witness.reckon(value) is not None

    def _unmet_legality(self, p: Position, step: ExpectLegal) -> str:
        verbs = {
            rule.name.lower() for state in self.program.graph.states if state.decision for rule in state.decision.moves
        }
        if join_verb(step.move.split(), verbs)[0].lower() not in verbs:
            return f"The game has no move `{step.move.split()[0]}` at all, so this line tests nothing."
        try:
            self._find(p, step.seat, step.move)
        except IllegalMove as refusal:
            return f"Expected `{step.move}` to be legal. {refusal}" if step.legal else ""
        return "" if step.legal else f"Expected `{step.move}` to be refused, but it is legal."

    def _show(self, p: Position, part: Expression) -> str:
        seen = Watched(self.program.evaluator, part).narrated(p, None)
        return self._wording.value(seen_data(self.program, part.type, seen, None))


def _seats(seats: tuple[int, ...]) -> str:
    return " and ".join(f"P{seat + 1}" for seat in seats) or "nobody"
