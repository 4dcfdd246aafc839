"""Trials on the interpreter. This defines `Findings`, and serves `search` and the bots that users write."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from threading import Event

from attrs import define

from gamespec.bots import Bot, Picker, RandomBot, SearchBot, bot
from gamespec.errors import Error, RuleError, UsageError
from gamespec.game import Game
from gamespec.interpreter.chance import Chance, derive
from gamespec.interpreter.position import Fault, Position
from gamespec.match import Match
from gamespec.native.errors import Stopped
from gamespec.playouts.batch import Result
from gamespec.playouts.interpreted import Replay
from gamespec.playouts.trials.findings import (
    LATEST_STEP,
    MOST_TRIALS,
    OPENING,
    STREAM,
    Count,
    Experiment,
    Outcome,
    whole_gain,
)
from gamespec.playouts.trials.subjects import Subjects
from gamespec_compiler.analysis.aims import points_played_for
from gamespec_compiler.analysis.exits import standing_sign
from gamespec_compiler.analysis.inventory import is_piece


@define
class _Trial:
    step: int
    subject: int
    seat: int
    luck: int
    piece: int | None = None  # that was dealt,
    pile: int = 0  # and where to
    was_taken: bool = False
    bots: Sequence[Bot] = ()  # as they were after that move


class InterpretedTrials:
    """One game and its trials."""

    def __init__(self, game: Game, subjects: Subjects, experiment: Experiment, number: int, stopping: Event) -> None:
        self._game, self._program, self._subjects = game, game.program, subjects
        self._plan, self._rates, self._number, self._stopping = experiment.plan, experiment.rates, number, stopping
        self._trials: list[_Trial] = []
        self._offers: dict[int, _Trial | None] = {}  # of the present move
        self._taken: set[int] = set()
        self.outcome = [0] * (len(Outcome) + game.players)
        self.entries = defaultdict[int, list[int]](lambda: [0] * len(Count))
        self.failure = Replay(None, None)  # the game if it did not finish; otherwise the first trial that broke a rule

    def run(self) -> "InterpretedTrials":
        match = None
        try:
            match = self._game.start(self._plan.match_seed(self._number))
            gains = self._play_and_draw_trials(match)
        except (Fault, RuleError) as problem:
            return self._unfinished(Result.ERROR, _replay(match, problem))
        if gains is None:
            return self._unfinished(Result.TOO_LONG, Replay(match, None))
        self.outcome[Outcome.STEPS], self.outcome[len(Outcome) :] = len(match.turns), gains
        for trial in self._trials:
            other = self._try_choice(match, trial) if trial.piece is None else self._try_deal(match, trial, trial.piece)
            if other:
                entry, edge = self.entries[trial.subject], gains[trial.seat] - other[trial.seat]
                entry[Count.TRIALS] += 1
                entry[Count.EDGE] += edge if trial.was_taken else -edge
                entry[Count.TRIALS_OF_TAKEN] += trial.was_taken
                entry[Count.EDGE_OF_TAKEN] += edge * trial.was_taken
        return self

    def _unfinished(self, result: Result, failure: Replay) -> "InterpretedTrials":
        self.outcome[Outcome.RESULT], self.failure = result, failure
        self.entries.clear()
        return self

    def _play_and_draw_trials(self, match: Match) -> list[int] | None:
        seats, subjects = range(self._game.players), self._subjects
        bots = [self._bot(seat, self._plan.bot_seed(self._number, seat)) for seat in seats]
        self._note_deals(match.position, OPENING, dict(enumerate(self._program.layout.homes)))
        while True:
            p, step = match.position, len(match.turns)
            if not self._is_midway(p):
                self._end_move(bots)
            if p.chooser is None or p.length >= self._plan.move_limit:
                return self._gains(p)
            self._note_offers(p, step)
            index = self._pick(bots[p.chooser], match)
            self._note_taken(p, index)
            deck = {one: at for at in set(subjects.decks) - self._piles_picked_from(p, index) for one in p.piles[at]}
            match.play_index(index)
            self._note_deals(match.position, step, deck)

    def _end_move(self, bots: list[Bot]) -> None:
        self._offers, self._taken = {}, set()
        if waiting := [trial for trial in self._trials if not trial.bots]:
            kept = _copied(bots)
            for trial in waiting:
                trial.bots = kept

    def _note_offers(self, p: Position, step: int) -> None:
        choices_with = Counter(subject for choice in p.choices for subject in self._subjects.of_choice(p, choice))
        for subject, count in choices_with.items():
            if subject not in self._offers:
                is_forced = count == len(p.choices)
                self.entries[subject][Count.OFFERED] += 1
                self.entries[subject][Count.FORCED] += is_forced
                self._offers[subject] = None if is_forced else self._draw(step, subject, subject, p.chooser or 0)

    def _note_taken(self, p: Position, index: int) -> None:
        for subject in set(self._subjects.of_choice(p, p.choices[index])) - self._taken:
            self._taken.add(subject)
            self.entries[subject][Count.TAKEN] += 1
            if trial := self._offers[subject]:
                trial.was_taken = True

    def _piles_picked_from(self, p: Position, index: int) -> set[int]:
        """What is picked is not dealt."""
        arguments = zip(self._program.rule_of(p, p.choices[index]).parameters, p.choices[index][1], strict=True)
        return {p.where[value] for of, value in arguments if is_piece(of) and value >= 0}

    def _note_deals(self, p: Position, step: int, deck: dict[int, int]) -> None:
        """`deck` has the pile that each undealt piece was in before that step."""
        for pile, seat in self._subjects.holders.items() if deck else ():
            for piece in (piece for piece in p.piles[pile] if deck.get(piece, pile) != pile):
                subject = self._subjects.of_dealt(piece)
                self.entries[subject][Count.OFFERED] += 1
                if trial := self._draw(step, subject, len(self._subjects) + piece, seat):
                    trial.piece, trial.pile, trial.was_taken = piece, pile, True

    def _draw(self, step: int, subject: int, token: int, seat: int) -> _Trial | None:
        if not self._rates[subject] or step >= LATEST_STEP or len(self._trials) == MOST_TRIALS:
            return None
        luck = derive(self._plan.seed, self._number, STREAM, step + 1, token)
        if luck >> 32 >= self._rates[subject]:
            return None
        self._trials.append(_Trial(step, subject, seat, luck))
        return self._trials[-1]

    def _try_choice(self, played: Match, trial: _Trial) -> list[int] | None:
        match = played.rewound(trial.step)
        try:
            match.play_index(self._pick_otherwise(match, trial, must_take=not trial.was_taken))
            while self._is_midway(match.position):
                match.play_index(self._pick_otherwise(match, trial, must_take=False))
            return self._play_on(match, trial)
        except (Fault, RuleError) as problem:
            self.outcome[Outcome.BROKEN_TRIALS] += 1
            self.failure = self.failure if self.failure.error else _replay(match, problem)
            return None

    def _pick_otherwise(self, match: Match, trial: _Trial, must_take: bool) -> int:
        """With fresh luck, since the old is known to have led to the other choice."""
        p, seed = match.position, derive(trial.luck, len(match.turns))
        has_it = [trial.subject in self._subjects.of_choice(p, choice) for choice in p.choices]
        left = [at for at, has in enumerate(has_it) if (has if must_take else not (has and trial.was_taken))]
        left = left or list(range(len(has_it)))
        if len(left) == 1:
            return left[0]
        narrowed = match.copy()
        narrowed.position.choices = [p.choices[at] for at in left]
        player = self._bot(trial.seat, seed)
        try:
            return left[self._pick(player, narrowed)]
        except Error:
            if isinstance(player, Picker | SearchBot):
                raise
            return left[RandomBot(seed).pick(self._game, narrowed.position)]  # it counted on the move that is gone

    def _try_deal(self, played: Match, trial: _Trial, piece: int) -> list[int] | None:
        """It counts only if the other piece is really dealt in place of this one."""
        program, is_opening = self._program, trial.step == OPENING
        p = program.laid_out(Chance(played.seed)) if is_opening else played.rewound(trial.step).position
        deck = p.piles[p.where[piece]]
        own, other = deck.index(piece), Chance(derive(trial.luck, 0)).pick(len(deck))
        if self._subjects.of_dealt(stand_in := deck[other]) == trial.subject:
            return None
        deck[own], deck[other] = stand_in, piece
        try:
            program.open(p, None) if is_opening else program.apply(p, p.choices[played.turns[trial.step].choice])
            is_replaced = p.where[stand_in] == trial.pile != p.where[piece]
            return self._play_on(played.starting_from(p), trial) if is_replaced else None
        except (Fault, RuleError):  # the rules may never deal like that, so it is no fault of theirs
            return None

    def _play_on(self, match: Match, trial: _Trial) -> list[int] | None:
        bots = _copied(trial.bots)
        while (seat := match.to_move) is not None and match.position.length < self._plan.move_limit:
            match.play_index(self._pick(bots[seat], match))
        self.outcome[Outcome.ENDLESS_TRIALS] += not match.over
        return self._gains(match.position)

    def _gains(self, p: Position) -> list[int] | None:
        """What each seat plays for. None unless the game is over."""
        graph, seats = self._game.graph, range(self._game.players)
        if p.chooser is not None:
            return None
        if points := points_played_for(graph):
            return [self._program.work_out(p, points, seat) * standing_sign(graph) for seat in seats]
        teams = self._program.teams(p)
        share = whole_gain(graph) // max(1, len({teams[seat] for seat in p.winners}))
        return [share * (seat in p.winners) for seat in seats]

    def _bot(self, seat: int, seed: int) -> Bot:
        entrant = self._plan.seats[self._plan.entrant(self._number, seat)]
        return bot(entrant, seed, self._game) if isinstance(entrant, str) else entrant(seed)

    def _pick(self, player: Bot, match: Match) -> int:
        if self._stopping.is_set():
            raise Stopped
        if isinstance(player, Picker):
            return player.pick(self._game, match.position)
        if isinstance(player, SearchBot):
            return player.pick(match, self._stopping)
        return match.moves().index(player.choose(match))

    def _is_midway(self, p: Position) -> bool:
        return self._program.adding(p) is not None

    def rows(self, row: int) -> Iterator[list[int]]:
        return ([row, subject, *entry[Count.OFFERED :]] for subject, entry in self.entries.items())


def _copied(bots: Sequence[Bot]) -> Sequence[Bot]:
    try:
        return deepcopy(bots)
    except (TypeError, ValueError) as problem:
        raise UsageError(
            f"A bot must be copied, to play on from the same position, but cannot be: {problem}."
        ) from None


def _replay(match: Match | None, problem: Fault | RuleError) -> Replay:
    if isinstance(problem, RuleError):
        return Replay(match, problem)
    assert match
    return Replay(match, match.rule_error(problem))
