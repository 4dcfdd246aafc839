"""Playing a game at random, at one number of players, and noting what goes wrong.

The budget is counted in the interpreter's units of work and never in time, so a spec and a seed give the
same findings on any machine.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from attrs import frozen

from gamespec.authoring.checks.findings import Finding, warning
from gamespec.authoring.checks.secrets.leaks import LeakWatch
from gamespec.authoring.checks.secrets.telltales import TelltaleWatch
from gamespec.authoring.checks.strategy_watch import StrategyWatch
from gamespec.authoring.checks.written_lines import marked_telltale
from gamespec.bots import NoNativeCode, QuickBot
from gamespec.game import Game
from gamespec.interpreter.chance import Chance, derive
from gamespec.interpreter.events import Event, Said
from gamespec.interpreter.position import Fault, Position
from gamespec.match import Match
from gamespec.notes import note_failing_move
from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Diagnostic
from gamespec_compiler.graph.effects import Say
from gamespec_compiler.graph.walk import walk
from gamespec_compiler.sources import Span

LONGEST_MATCH = 5_000  # decisions, after which a match counts as endless
_LONGEST_SLOW_MATCH = 2_000  # likewise, where the rules are slow
_DECISION_WORK = 120  # what a decision costs beside the work that the interpreter counts
_SHOWN_OF_ENDLESS = 60  # decisions
_WILFUL_DECISIONS = 300
_SAMPLES = 300  # positions kept of one state


@frozen
class Trail:
    """The way to a position: a seed, and the index of each choice."""

    seed: int
    choices: tuple[int, ...]
    fails: bool = False  # the last choice, or the setup if there is none


class Survey:
    def __init__(self, game: Game, seed: int, match_work: int, is_sensible: bool = False) -> None:
        """A match that takes more than `match_work` is given up. If `is_sensible`, `quick` plays every other one."""
        self._is_sensible = is_sensible
        self.game, self._program, self._seed, self._match_work = game, game.program, seed, match_work
        self.is_stuck = False  # a match could not start or did not end, so more of them would only take long
        meant = marked_telltale(game.tree)
        self._leaks, self._telltales = LeakWatch(game.program, meant), TelltaleWatch(game, meant)
        self._strategies = StrategyWatch(game)
        self._says = {part.line: part for part in walk(*game.graph.states) if isinstance(part, Say)}
        self._found: dict[tuple[str, Span], tuple[Diagnostic, Trail]] = {}
        self._work = self.matches = self._finished = 0
        states = range(len(game.graph.states))
        # For each state: the moves that have not been legal yet, and what its decision has looked like meanwhile.
        self.unoffered = [set(range(len(stage.listers))) for stage in game.program.stages]
        self.samples: list[list[Position]] = [[] for _ in states]
        self.visits: Counter[int] = Counter()
        self.first_visits: dict[int, Trail] = {}
        self._unplayed = [moves.copy() for moves in self.unoffered]

    @property
    def work(self) -> int:
        return self._work + self._leaks.work + self._strategies.work

    def has_found(self, check: str, span: Span) -> bool:
        return any(one == check and (place == span or check == "endless_match") for one, place in self._found)

    def findings(self) -> list[Finding]:
        """Each once, with the shortest match that has shown it."""
        return [self.finding(check, *found) for (check, _), found in self._found.items()]

    def finding(self, check: str, diagnostic: Diagnostic, trail: Trail) -> Finding:
        return Finding(check, diagnostic, self.game.players, trail.seed, self._replay(trail))

    def play_match(self) -> None:
        stream = Chance(derive(self._seed, self.game.players, self.matches))
        seed, choices = stream.pick(10**6), list[int]()
        events: list[Event] | None = [] if self.matches % 4 == 0 else None  # narration is slow
        self.matches += 1
        self._work += _DECISION_WORK + 10 * len(self.game.graph.pieces)
        try:
            p = self._telltales.start(Chance(seed), events)
        except Fault as fault:
            self.is_stuck = True
            self._note("rule_fails", fault.diagnostic, Trail(seed, (), fails=True))
            return
        try:
            self._play_on(p, seed, choices, stream)
        except Fault as fault:
            self._work += limits.WORK - p.work
            self._note("rule_fails", fault.diagnostic, Trail(seed, tuple(choices), fails=True))

    def _play_on(self, p: Position, seed: int, choices: list[int], stream: Chance) -> None:
        most_work = self.work + self._match_work
        # Each match has its own liking for each move, so some are bold and some are timid.
        likings = defaultdict[int, int](lambda: 1 << 2 * stream.pick(3))
        learner = QuickBot(seed) if self._is_sensible and self.matches % 2 else None
        while True:
            self._work += limits.WORK - p.work + _DECISION_WORK + 4 * len(p.choices)
            if p.events:
                self._check_narration(p.events, seed, choices)
            if p.chooser is None:
                return self._check_results(p, Trail(seed, tuple(choices)))
            if p.length >= LONGEST_MATCH or self.work > most_work:
                if learner:
                    return None  # a bot that dawdles says nothing about the rules
                return self._note_endless(p, Trail(seed, tuple(choices[:_SHOWN_OF_ENDLESS])))
            for check, telltale in self._telltales.find_telltales(p, self._work):
                self._note(check, telltale, Trail(seed, tuple(choices)))
            for leak in self._leaks.find_leaks(p):
                self._note("leak", leak, Trail(seed, tuple(choices)))
            if self.unoffered[p.state]:
                self._note_visit(p, seed, choices, stream)
            is_wilful = len(choices) < _WILFUL_DECISIONS
            advised = self._strategies.shortlist(p, self.matches) if is_wilful else ()
            for check, diagnostic in self._strategies.take_findings():
                self._note(check, diagnostic, Trail(seed, tuple(choices)))
            if learner:
                choices.append(learner.pick(self.game, p))
            elif advised:
                choices.append(advised[stream.pick(len(advised))])
            else:
                choices.append(self._choose(p, likings if is_wilful else None, stream))
            self._telltales.apply(p, p.choices[choices[-1]])

    def _choose(self, p: Position, likings: dict[int, int] | None, stream: Chance) -> int:
        """First a move and then its arguments, so that `stop` is not lost among a hundred ways to `cut`."""
        counts = Counter(move for move, _ in p.choices)
        moves, listers = list(counts), self._program.stages[p.state].listers
        if untried := [move for move in moves if move in self._unplayed[p.state]]:
            moves = untried
        elif likings is not None:
            moves = [move for move in moves for _ in range(likings[listers[move].rule.site])]
        move = moves[stream.pick(len(moves))]
        self._unplayed[p.state].discard(move)
        return sum(count for earlier, count in counts.items() if earlier < move) + stream.pick(counts[move])

    def _note(self, check: str, diagnostic: Diagnostic, trail: Trail) -> None:
        earlier = self._found.get((check, diagnostic.span))
        if not earlier or len(trail.choices) < len(earlier[1].choices):
            self._found[check, diagnostic.span] = diagnostic, trail

    def _note_visit(self, p: Position, seed: int, choices: Sequence[int], stream: Chance) -> None:
        self.unoffered[p.state] -= {move for move, _ in p.choices}
        self.visits[p.state] += 1
        self.first_visits.setdefault(p.state, Trail(seed, tuple(choices)))
        samples, place = self.samples[p.state], stream.pick(self.visits[p.state])
        if len(samples) < _SAMPLES:
            samples.append(p.copy())
        elif place < _SAMPLES:  # so that every visit is as likely to be kept
            samples[place] = p.copy()

    def _check_narration(self, events: list[Event], seed: int, choices: Sequence[int]) -> None:
        self._work += 20 * len(events)
        for said in (event for event in events if isinstance(event, Said)):
            self._work += 30 * (self.game.players + 1) * len(said.values)
            for blank, value in zip(self._says[said.line].values, said.values, strict=True):
                if value is None:
                    say = self._says[said.line]
                    message = "A blank in this text cannot be worked out, so players read `?`."
                    hint = "It may take from an empty zone or use `none`. Move the line, or put it under an `if`."
                    is_inside = (blank.span.source, blank.span.line) == (say.span.source, say.span.line)
                    span = blank.span if is_inside else say.span
                    self._note("narration", warning(span, message, hint), Trail(seed, tuple(choices)))
        events.clear()

    def _check_results(self, p: Position, trail: Trail) -> None:
        """What a simulation works out at the end."""
        graph = self.game.graph
        self._finished += 1
        for formula in filter(None, (graph.payoff, graph.teams, *graph.measures)):
            try:
                for index in formula.indexes():
                    self._program.work_out(p, formula, *index)
                    self._work += limits.WORK - p.work
            except Fault as fault:
                self._work += limits.WORK - p.work
                self._note("rule_fails", fault.diagnostic, trail)

    def _note_endless(self, p: Position, trail: Trail) -> None:
        if p.length < LONGEST_MATCH and self._finished:
            return  # it has only used up its share of the work
        self.is_stuck = True
        if p.length < LONGEST_MATCH and self._ends_in_machine_code():
            return
        asking = (state for state in self.game.graph.states if state.decision and not state.decision.is_midway)
        state = max(asking, key=lambda one: p.tally[one.site])
        message = f"A match of random moves has not ended after {p.length:,} of them, most in `{state.name}`."
        hint = "Check that the condition for the end can come true, or end the game after a number of rounds."
        if p.length < LONGEST_MATCH:
            hint = "These rules are too slow to play to the end here. Try a smaller game, with `--set`."
        self._note("endless_match", warning(state.span, message, hint), trail)

    def _ends_in_machine_code(self) -> bool:
        """For rules that are too slow for the interpreter, and may be sound all the same."""
        from gamespec.playouts.batch import Plan, Result  # these are slow to import, and seldom needed
        from gamespec.playouts.runner import make_runner

        plan = Plan(("random",) * self.game.players, self._seed, move_limit=_LONGEST_SLOW_MATCH)
        try:
            return bool(make_runner(self.game, "native").play(plan, 0, 1).results[0] == Result.FINISHED)
        except NoNativeCode:
            return False

    def _replay(self, trail: Trail) -> Match | None:
        if trail.fails and not trail.choices:
            return None
        match = Match(self.game, trail.seed)
        for index in trail.choices[: -1 if trail.fails else None]:
            match.play_index(index)
        if trail.fails:
            note_failing_move(match, str(match.moves()[trail.choices[-1]]))
        return match
