"""Playing a plan on the interpreter. This defines every figure of a `Batch`."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Event
from typing import NamedTuple

from gamespec.bots import Bot, Picker, SearchBot, bot
from gamespec.errors import RuleError
from gamespec.game import Game
from gamespec.interpreter.chance import Chance
from gamespec.interpreter.position import Fault, Position
from gamespec.interpreter.program import Program
from gamespec.match import Match
from gamespec.native.errors import Stopped
from gamespec.playouts.batch import Batch, Details, Plan, Result
from gamespec.playouts.layout import RowLayout, stage_ends
from gamespec_compiler import limits
from gamespec_compiler.analysis.exits import standing_sign


class Replay(NamedTuple):
    match: Match | None  # up to the move that failed; None if the rules failed before the first decision
    error: RuleError | None


class Standings:
    """Follows who leads in one match."""

    def __init__(self, program: Program, sign: int) -> None:
        self._program, self._formula = program, program.graph.payoff or program.graph.score
        self._sign = sign
        self._leaders: list[int] = []
        self.points = [0] * program.graph.players if self._formula else []
        self.lead_changes, self.deficits = 0, [0] * program.graph.players

    def note(self, p: Position) -> None:
        if not self._formula:
            return
        try:
            points = [self._program.work_out(p, self._formula, seat) * self._sign for seat in range(len(self.deficits))]
            teams = self._program.teams(p)
        except Fault:
            return
        self.points, best = points, max(points)
        of_teams = [max(own for own, other in zip(points, teams, strict=True) if other == team) for team in teams]
        self.deficits = [max(deficit, best - own) for deficit, own in zip(self.deficits, of_teams, strict=True)]
        leaders = [seat for seat, own in enumerate(of_teams) if own == best]
        if len({teams[seat] for seat in leaders}) == 1:
            self.lead_changes += self._leaders not in ([], leaders)
            self._leaders = leaders


class Timeline:
    """Keeps a moment for each length that one match has had: see `RowLayout.in_moment`."""

    def __init__(self, program: Program, layout: RowLayout) -> None:
        self._program, self._layout = program, layout
        self._now, self._moments = [0] * layout.moment_size, dict[int, list[int]]()

    def follow(self, p: Position, advance: Callable[[], None]) -> None:
        """Plays the next step. Whoever chooses, the tally tells which it was."""
        decision, seat = self._program.graph.states[p.state].decision, p.chooser or 0
        before = [(rule, p.tally[rule.site]) for rule in (decision.moves if decision else ()) if not rule.is_partial]
        self.note(p)
        advance()
        for rule, passes in before:
            if p.tally[rule.site] > passes:
                self._now[self._layout.in_moment(rule.name) + seat] += 1

    def note(self, p: Position) -> None:
        for measure in self._layout.followed:
            for seat in range(self._program.graph.players):
                with suppress(Fault):
                    self._now[self._layout.in_moment(measure) + seat] = self._program.work_out(p, measure, seat)
        self._moments[p.length] = self._now.copy()

    def stages(self, length: int) -> list[list[int]]:
        return [self._moments[end] for end in stage_ends(length)]


class InterpretedPlayouts:
    def __init__(self, game: Game, details: bool, stopping: Event) -> None:
        self._game, self._details, self._stopping = game, details, stopping
        self._layout = RowLayout(game.graph, details)
        self._program, self._sign = game.program, standing_sign(game.graph)

    def play(self, plan: Plan, batch: Batch, rows: Iterable[int]) -> None:
        for row in rows:
            batch.rows[row, self._layout.rotation] = batch.numbers[row] % self._game.players
            try:
                batch.results[row] = self._play_row(plan, batch, row)
            except (Fault, RuleError):
                batch.results[row] = Result.ERROR

    def replay(self, plan: Plan, number: int) -> Replay:
        match = None
        try:
            match, bots = self._game.start(plan.match_seed(number)), self._bots(plan, number)
            while match.to_move is not None and match.position.length < plan.move_limit:
                self._check_stop()
                match.play(bots[match.to_move].choose(match))
            if match.over and self._details:
                self._measures(match.position)
                self._program.teams(match.position)
        except RuleError as error:
            return Replay(match, error)
        except Fault as fault:
            assert match
            return Replay(match, match.rule_error(fault))
        return Replay(match, None)

    def _play_row(self, plan: Plan, batch: Batch, row: int) -> Result:
        self._check_stop()
        standings, length, choices, had_choice = Standings(self._program, self._sign), 0, 0, False
        timeline = Timeline(self._program, self._layout)
        try:
            p, advance = self._start(plan, int(batch.numbers[row]))
            while p.chooser is not None:
                if length >= plan.move_limit:
                    return Result.TOO_LONG
                self._check_stop()
                had_choice |= len(p.choices) > 1
                timeline.follow(p, advance) if batch.details else advance()
                if p.length == length:
                    continue  # it was a step of a longer move
                length, choices, had_choice = p.length, choices + had_choice, False
                if batch.details:
                    standings.note(p)
        finally:
            batch.lengths[row], batch.choices[row] = length, choices
        if batch.details:
            self._describe(p, standings, timeline, batch.details, row)
        batch.winners[row], batch.scores[row] = sum(1 << seat for seat in p.winners), p.scores
        return Result.FINISHED

    def _start(self, plan: Plan, number: int) -> tuple[Position, Callable[[], None]]:
        """The position, and what plays the next move in it. Only a search or a user's bot needs a `Match`."""
        bots, seed = self._bots(plan, number), plan.match_seed(number)
        pickers = [player for player in bots if isinstance(player, Picker)]
        if len(pickers) == len(bots):
            p = self._program.start(Chance(seed))
            return p, lambda: self._program.apply(p, p.choices[pickers[p.chooser or 0].pick(self._game, p)])
        match = self._game.start(seed)

        def advance() -> None:
            if isinstance(player := bots[match.to_move or 0], SearchBot):
                match.play_index(player.pick(match, self._stopping))
            else:
                match.play(player.choose(match))

        return match.position, advance

    def _bots(self, plan: Plan, number: int) -> list[Bot]:
        bots = []
        for seat in range(self._game.players):
            entrant, seed = plan.seats[plan.entrant(number, seat)], plan.bot_seed(number, seat)
            bots.append(bot(entrant, seed, self._game) if isinstance(entrant, str) else entrant(seed))
        return bots

    def _measures(self, p: Position) -> list[int]:
        measures = self._game.graph.measures
        return [self._program.work_out(p, measure, *index) for measure in measures for index in measure.indexes()]

    def _describe(self, p: Position, standings: Standings, timeline: Timeline, details: Details, row: int) -> None:
        teams = self._program.teams(p) if self._game.graph.teams else []
        details.measures[row], details.teams[row] = self._measures(p), teams
        standings.note(p)  # there may have been no move
        details.standings[row] = standings.points or p.scores
        details.lead_changes[row] = standings.lead_changes
        deficit = max((standings.deficits[seat] for seat in p.winners), default=0)
        details.deficit[row] = min(deficit, limits.NUMBER), max(deficit - limits.NUMBER, 0)
        timeline.note(p)
        for stage, moment in zip(details.stages, timeline.stages(p.length), strict=True):
            stage[row] = moment
        details.tally[row] = p.tally

    def _check_stop(self) -> None:
        if self._stopping.is_set():
            raise Stopped
