"""One match and those who play it. A front end draws what the host gives a seat, and brings back that seat's moves."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gamespec.bots import NoNativeCode, UntaughtBot, bot, has_learned, prospects, thinks_natively
from gamespec.errors import RuleError
from gamespec.interpreter.chance import Chance, derive
from gamespec.interpreter.events import Chose, Event
from gamespec.interpreter.knowledge import WATCHER as WATCHER
from gamespec.match import Match
from gamespec.notes import note_failing_move
from gamespec.play.drafts import Draft, Steps, is_unfinished, without_drafts
from gamespec.play.passing import need_not_be_asked
from gamespec.play.reasons import Reason, reason_for
from gamespec.play.seating import Seating
from gamespec.play.undo import Undo, plan_undo, undone
from gamespec.presentation.faces import Faces
from gamespec.presentation.memo import Memo
from gamespec.presentation.narration import Beat, Narrator
from gamespec.presentation.phrases import Phrases
from gamespec.presentation.players import wording_of
from gamespec.presentation.table import Tabletop, lay_table
from gamespec.seats.logs import entries_of
from gamespec.seats.moves import Move, Namer
from gamespec.seats.refusals import refuse
from gamespec.seats.targets import Target, targets_of
from gamespec.seats.values import Json
from gamespec.seats.wording import Wording

_HINTS = 3
_Story = tuple[Narrator, int, list[Beat]]  # with how many events it tells


class _Language(NamedTuple):
    """What all seats that read in one language share."""

    namer: Namer
    faces: Faces
    beats: Memo


class Host:
    """It does no I/O. What to save is `match`, whose notes it keeps: the seating, the undos and a failing move.

    It takes whole moves only, from any seat in `match.waiting`. One with a subset is put together in a `draft`.
    Whatever it tells is in the match's language, unless another `lang` is asked for. A seat that only looks on may
    also be `WATCHER`, who sees what is public, or None, the referee, who sees everything.
    """

    def __init__(self, match: Match, seating: Seating, luck: Callable[[], Chance] | None = None) -> None:
        """With `luck`, the picks of each move come from that, and not from the seed."""
        self._luck, self.is_watched = luck, False  # by anyone who may not learn what the players have in common
        self.match, self.phrases, self._has_native_code = without_drafts(match), Phrases(match.game.lang), True
        self.reseat(seating)

    def reseat(self, seating: Seating) -> None:
        seating.note_in(self.match)
        self.seating, self.wording = seating, wording_of(self.match)
        self._languages: dict[str | None, _Language] = {}
        self.namer = self.namer_in(None)
        self.take_up(self.match)

    def take_up(self, match: Match) -> None:
        """Another match of the same game, with the same seating."""
        self.match = match
        self.seating.note_in(match)
        self._stories: dict[tuple[int | None, str | None], _Story] = {}
        self._latest_entries: dict[int | None, tuple[range, list[Json]]] = {}

    def _language(self, lang: str | None) -> _Language:
        if lang not in self._languages:
            game = self.match.game
            wording = self.wording if lang is None else Wording(game.graph, lang, self.seating.names)
            self._languages[lang] = _Language(Namer(game.program, wording), Faces(wording), Memo(2 * game.players))
        return self._languages[lang]

    def namer_in(self, lang: str | None) -> Namer:
        return self._language(lang).namer

    def faces_in(self, lang: str | None) -> Faces:
        return self._language(lang).faces

    def wording_in(self, lang: str | None) -> Wording:
        return self.namer_in(lang).wording

    def table(self, seat: int | None, draft: Draft | None = None, lang: str | None = None) -> Tabletop:
        """For a seat that is waited for, it says what each move of its draft touches."""
        match, targets = self.match, list[tuple[Target, ...]]()
        if seat in match.waiting:
            position = (draft or self.draft(seat)).position
            targets = targets_of(match.game.program, position, match.witness_if_needed(seat))
        return lay_table(match.view(seat), self.wording_in(lang), targets)

    def story(self, seat: int | None, lang: str | None = None) -> list[Beat]:
        """All that has happened, as that seat saw it. Only what is new is worked out."""
        events, language = self.match.events(seat), self._language(lang)
        story = self._stories.pop((seat, lang), None)  # so that Ctrl-C leaves none half told
        narrator, told, beats = story or (Narrator(language.faces, seat, language.beats), 0, [])
        if told < len(events):
            beats = beats + narrator.beats(self._entries(seat, events, told))
        self._stories[seat, lang] = narrator, len(events), beats
        return beats

    def latest(self, seat: int | None) -> list[Json]:
        """That seat's log from the last move on, without its texts. It must not be changed."""
        events = self.match.events(seat)
        for at in reversed(range(len(events))):
            if isinstance(event := events[at], Chose) and event.rule.step == "whole":
                return self._entries(seat, events, at)
        return []

    def _entries(self, seat: int | None, events: Sequence[Event], start: int) -> list[Json]:
        """The table and the story mostly want the same."""
        wanted, latest = range(start, len(events)), self._latest_entries.get(seat)
        if not latest or latest[0] != wanted:
            latest = self._latest_entries[seat] = wanted, entries_of(self.match.game.program, events[start:], seat)
        return latest[1]

    def draft(self, seat: int, lang: str | None = None) -> Draft:
        """The start of that seat's move, in the players' words."""
        if seat not in self.match.waiting or not (position := self.match.position_of(seat)):
            raise refuse("turn")
        return Draft(self.namer_in(lang), position.copy())

    def moves(self, seat: int) -> list[Move]:
        """The first steps. A seat that is not waited for has none, as they could give away another's hand."""
        return self.draft(seat).moves if seat in self.match.waiting else []

    def reason(self, lang: str | None = None) -> Reason:
        """Why those who are waited for are asked."""
        decision = self.match.game.graph.states[self.match.position.state].decision
        assert decision and not self.match.over
        return reason_for(decision, self.match.game.tree, self.wording_in(lang))

    def play(self, seat: int, *steps: int) -> None:
        """Plays a whole move. A `RuleError` comes without the seed and the moves, which are secrets."""
        self._play(seat, steps)
        self.pass_for_idle_players()

    def pass_for_idle_players(self) -> None:
        """`play` does this by itself. A front end calls it once, before the first move."""
        onlookers = [*self.seating.humans, *[WATCHER] * self.is_watched]
        while (seat := self.match.to_move) is not None and need_not_be_asked(self.match, onlookers):
            self._play(seat, (0,))

    def ask_bot(self, seat: int, at_once: bool = False) -> Steps:
        """Its whole move. Raises `NoNativeCode` at most once, and from then on such bots play at random.

        A bot that is to move `at_once` does not wait until it has learned the game.
        """
        match, kind, steps = self._as_asked(seat), self.seating.kinds[seat], list[int]()
        if thinks_natively(kind) and not self._has_native_code:
            kind = "random"
        seed = derive(match.seed, match.position.length)  # so that a resumed match goes on as it would have
        try:
            is_untaught = at_once and thinks_natively(kind) and not has_learned(match.game)
            player = UntaughtBot(seed) if is_untaught else bot(kind, seed, match.game)
            while is_unfinished(move := player.choose(match)):
                steps.append(match.moves().index(move))
                match = match.copy() if match is self.match else match
                match.play(move)
        except NoNativeCode:
            self._has_native_code = False
            raise
        except RuleError as problem:  # in a strategy
            raise RuleError(problem.diagnostic) from None
        return (*steps, match.moves().index(move))

    def hints(self, seat: int, lang: str | None = None) -> list[tuple[Move, float]]:
        """The best few moves, in what the seat plays for. Raises `NoNativeCode` where no search can run."""
        return prospects(self._as_asked(seat), namer=self.namer_in(lang))[:_HINTS]

    def plan_undo(self, asker: int | None) -> Undo | None:
        """Changes nothing yet, so that a front end can first ask whether a peek is all right."""
        return plan_undo(self.match, self.seating.humans, asker)

    def undo(self, undo: Undo) -> None:
        self.take_up(undone(self.match, undo))

    def _play(self, seat: int, steps: Steps) -> None:
        draft = Draft(self.match.game.namer, self.draft(seat).position)
        for left, index in zip(range(len(steps), 0, -1), steps, strict=True):
            if index not in range(len(draft.position.choices)) or draft.rule(index).is_partial != (left > 1):
                raise refuse("unknown")
            draft = draft.then(index) if left > 1 else draft
        if not steps:
            raise refuse("unknown")
        if self._luck:
            self.match.position.chance = self._luck()
        try:
            self.match.play_steps(steps, seat)
        except RuleError as problem:
            note_failing_move(self.match, str(draft.moves[steps[-1]]))
            raise RuleError(problem.diagnostic) from None
        note_failing_move(self.match, None)

    def _as_asked(self, seat: int) -> Match:
        """A match in which that seat is to move. Those who choose at the same time are given any answer, unseen."""
        if seat not in self.match.waiting:
            raise refuse("turn")
        match = self.match if seat == self.match.to_move else self.match.copy()
        while match.to_move != seat:
            match.play_index(len(match.moves()) - 1)
        return match
