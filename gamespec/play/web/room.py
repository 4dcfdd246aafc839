"""One served table: its match, its people, and all that they can do there. It knows no network.

A method changes only the memory. `keep` then stores the change, or else `restore` takes it back.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter, countOf
from pathlib import Path

from attrs import evolve

from gamespec.bots import thinks_natively
from gamespec.errors import FileError, RuleError
from gamespec.game import Game
from gamespec.match import Match
from gamespec.notes import Remark, note_remarks, remarks_of
from gamespec.play.drafts import Steps, whole_moves
from gamespec.play.host import WATCHER, Host
from gamespec.play.luck import SystemChance, start_unseeded
from gamespec.play.seating import DEFAULT_BOT, HUMAN, Seating, seat_players
from gamespec.play.undo import is_unrevealed, plan_undo
from gamespec.play.web import limits
from gamespec.play.web.refusal import HOST_ONLY, Refusal
from gamespec.play.web.room_state import HOST, Notice, Person, RoomState, UndoRequest
from gamespec.play.web.store import Kept, Store
from gamespec.play.web.tokens import new_token
from gamespec.presentation.players import LONGEST_NAME, are_good_names, default_names, tidy_name
from gamespec.saves import parse_match
from gamespec.seats.refusals import refuse
from gamespec.seats.spelling import loosely
from gamespec.seats.wording import translatable
from gamespec_compiler.diagnostics import printable

_STALE = translatable("The table has changed since you chose that, so it does not count.")


def bots_for(game: Game) -> list[str]:
    return [DEFAULT_BOT, "quick", "random", *(strategy.name for strategy in game.graph.strategies)]


class Room:
    host: Host
    state: RoomState

    def __init__(self, store: Store, table: str) -> None:
        self.id, self._store = table, store
        self._match_name = self._deal = self.stored_state = ""
        self._kept: Kept | None = None  # unless the match has a new opening

    @classmethod
    def new(cls, store: Store, game: Game, state: RoomState, kinds: Sequence[str]) -> "Room":
        room = cls(store, new_token())
        room.state = state
        room._deal_afresh(game, kinds)
        return room

    @property
    def match(self) -> Match:
        return self.host.match

    @property
    def has_thinkers(self) -> bool:
        """Bots that need a lesson and a process of their own."""
        return any(map(thinks_natively, self.host.seating.kinds))

    def keep(self) -> None:
        """Raises `StoreError`."""
        now = self._as_kept(self.state.dump())
        self._store.keep(self.id, self.match, now, self._kept)
        self.stored_state, self._kept = now.state, now

    def _as_kept(self, state: str) -> Kept:
        match, turns = self.match, len(self.match.turns)
        notes, rows = json.dumps(match.notes), turns + len(match.early.moves())
        return Kept(state, self._match_name, self._deal, match.over, notes, turns, rows)

    def restore(self) -> bool:
        """As it is stored, if it is. Raises `FileError` if its match no longer opens whole."""
        if not (stored := self._store.table(self.id)):
            return False
        self.stored_state, self._match_name, self._deal = stored
        opened = parse_match(self._store.saved_match(self._match_name), "The stored match")
        if opened.problem:
            raise FileError(opened.problem)
        self.state = RoomState.parse(self.stored_state, opened.match)
        self._host(opened.match, seat_players(opened.match))
        self._kept = self._as_kept(self.stored_state)._replace(notes="", rows=sys.maxsize)  # hosting may change those
        return True

    # Who sits where

    def viewpoint(self, who: str) -> int:
        """Not even the host is the referee."""
        seat = self._person(who).seat
        return WATCHER if seat is None else seat

    def _person(self, who: str) -> Person:
        if who not in self.state.people:
            raise Refusal(translatable("Join the table first."))
        return self.state.people[who]

    def open_seats(self, who: str | None = None) -> list[int]:
        """With `who`, those that this person may take."""
        person = self.state.people.get(who or "", Person(""))
        empty = [seat for seat in self.host.seating.humans if not self.state.at(seat)]
        return [seat for seat in empty if person.seat is None and person.has_sat in (None, seat)]

    def join(self, who: str, name: str, to_play: bool) -> None:
        if who in self.state.people:
            return
        if len(self.state.people) >= limits.PEOPLE:
            raise Refusal(translatable("This table is full. It takes {most} people."), most=limits.PEOPLE)
        taken = [*self.host.seating.names, *(person.name for person in self.state.people.values())]
        self.state.people[who] = Person(checked_name(name, self.match.game, taken))
        if to_play and (seats := self.open_seats()):
            self.sit(who, seats[0])

    def sit(self, who: str, seat: int) -> None:
        person = self._person(who)
        if person.seat == seat:
            return
        if seat not in self.open_seats(who):
            raise Refusal(translatable("That seat is not free for you."))
        person.seat = person.has_sat = seat
        self._reseat(seat, HUMAN, person.name)

    def leave_seat(self, who: str) -> None:
        """To a bot, which plays on under the same name."""
        person = self._person(who)
        if (seat := person.seat) is not None:
            person.seat = None
            self._reseat(seat, DEFAULT_BOT, self.host.seating.names[seat])

    def reseat(self, seat: int, kind: str) -> None:
        """Gives it to a bot, or opens it to the next guest. A guest who sat there is sent away."""
        if seat not in range(self.match.game.players) or kind not in (HUMAN, *bots_for(self.match.game)):
            raise Refusal(translatable("There is no such seat or bot."))
        if (who := self.state.at(seat)) == HOST:
            self.state.people[HOST].seat = None
        elif who:
            del self.state.people[who]
        self._reseat(seat, kind, "" if kind == HUMAN else self.host.seating.names[seat])

    def send_away(self, name: str) -> None:
        """A guest who only watches."""
        people = self.state.people.items()
        self.state.people = {who: one for who, one in people if who == HOST or one.seat is not None or one.name != name}

    def _reseat(self, seat: int, kind: str, name: str) -> None:
        kinds, names = list(self.host.seating.kinds), list(self.host.seating.names)
        kinds[seat], names[seat] = kind, name or default_names(self.match.game)[seat]
        self.state.request = None
        self.host.reseat(Seating(tuple(kinds), tuple(names)))

    # Playing

    def turn(self, seat: int) -> str:
        """A move names the turn that it is meant for, which nobody else's move ends. It counts only own steps."""
        played = countOf(map(attrgetter("seat"), self.match.turns), seat)
        return f"{self.state.era}.{played + sum(own == seat for own, _ in self.match.early.moves())}"

    def check_turn(self, seat: int, turn: str) -> None:
        if self.state.failure:
            raise Refusal(translatable("This table has stopped."))
        if seat != WATCHER and turn != self.turn(seat):
            raise Refusal(_STALE)
        if seat not in self.match.waiting:
            raise refuse("over" if self.match.over else "turn")

    def play(self, seat: int, turn: str, steps: Steps) -> None:
        """A move that makes a rule fail stops the table."""
        self.check_turn(seat, turn)
        with self._playing():
            self.host.play(seat, *steps)
        if seat in self.host.seating.humans:
            self.state.request = self.state.notice = None

    @contextmanager
    def _playing(self) -> Iterator[None]:
        self.host.is_watched = len(self.state.people) > 1 or self.viewpoint(HOST) == WATCHER
        try:
            yield
        except RuleError as problem:
            self.stop(str(problem))

    def waiting_bots(self) -> list[int]:
        if self.state.failure or self.state.request:
            return []
        return [seat for seat in self.match.waiting if self.host.seating.kinds[seat] != HUMAN]

    def stop(self, why: str) -> None:
        self.state.failure = why

    def carry_on(self) -> None:
        """After a failure. The move that led to it is open again."""
        self.state.failure = ""

    def ask_undo(self, seat: int, turn: str) -> None:
        """Back to that seat's last move. It is done at once if that takes nothing from anyone."""
        match = self.match
        if match.over:
            raise refuse("over")
        if turn != self.turn(seat):  # or a double click would take back two moves
            raise Refusal(_STALE)
        if self.state.request:
            raise Refusal(translatable("Somebody has already asked to take a move back."))
        if not (undo := None if seat == WATCHER else plan_undo(match, [seat], seat)):
            raise Refusal(translatable("There is no move to take back."))
        others = [other for other in self.host.seating.humans if other != seat and self.state.at(other)]
        movers = {one.seat for one in match.turns[undo.length :]} | {other for other, _ in match.early.moves()}
        awaited = others if undo.peek or (movers & {*others} and not is_unrevealed(match, undo)) else []
        self._await(UndoRequest(undo, tuple(awaited or [seat] * undo.peek)))

    def answer_undo(self, seat: int, agrees: bool) -> None:
        """The asker may withdraw, and confirms a peek where there is nobody else to ask."""
        if not (request := self.state.request) or seat not in (*request.awaited, request.undo.seat):
            return
        if agrees:
            self._await(evolve(request, awaited=tuple(other for other in request.awaited if other != seat)))
        else:
            notice = Notice("declined", self.host.seating.names[seat])
            self.state.request, self.state.notice = None, None if seat == request.undo.seat else notice

    def _await(self, request: UndoRequest) -> None:
        self.state.request = request
        if not request.awaited:
            self.host.undo(request.undo)
            self._kept = self._kept and self._kept._replace(turns=min(self._kept.turns, request.undo.length))
            self._begin_era(Notice("undone", self.host.seating.names[request.undo.seat]))

    def remark(self, who: str, move: int, text: str) -> None:
        """`move` counts those of the narration, from 1."""
        text, remarks, name = printable(" ".join(text.split())), remarks_of(self.match), self.name_of(who)
        told = sum(beat.seat is not None for beat in self.host.story(self.viewpoint(who)))
        if not 0 < len(text) <= limits.REMARK_LENGTH:
            raise Refusal(translatable("A remark has 1 to {most} characters."), most=limits.REMARK_LENGTH)
        if sum(remark.name == name for remark in remarks) >= limits.REMARKS:
            raise Refusal(translatable("You have made {most} remarks, which is the limit."), most=limits.REMARKS)
        if move not in range(told + 1):
            raise refuse("unknown")
        length = [0, *(one.stop for one in whole_moves(self.match.turns))][move]
        if (remark := Remark(length, name, self.state.people[who].seat, text)) not in remarks:
            note_remarks(self.match, [*remarks, remark])

    def name_of(self, who: str) -> str:
        """Empty for a host who has neither a name nor a seat."""
        person = self._person(who)
        return person.name or ("" if person.seat is None else self.host.seating.names[person.seat])

    # Other matches

    def play_again(self, who: str, era: int) -> None:
        """By the same rules. Any player may once the match is over, and the host at any time."""
        if era != self.state.era:  # somebody else was quicker
            return
        if not (self.viewpoint(who) != WATCHER and self.match.over) and who != HOST:
            raise Refusal(HOST_ONLY)
        self._deal_afresh(self.match.game, self.host.seating.kinds)

    def change_rules(self, replayed: Match, folders: Sequence[Path]) -> None:
        """The match under the old rules stays in the store, unless it simply goes on under the new ones."""
        if self.match.over or len(replayed.turns) < len(self.match.turns):
            self._match_name = new_token()
        self.state.folders, self._kept = [*map(str, folders)], None
        self._host(replayed, self.host.seating)
        self._begin_era(Notice("rules") if len(self.state.people) > 1 else None)

    def _deal_afresh(self, game: Game, kinds: Sequence[str]) -> None:
        try:
            match, names = start_unseeded(game), default_names(game)
        except RuleError as problem:
            if not self._match_name:
                raise
            self.stop(str(problem))
            return
        for person in self.state.people.values():
            person.has_sat = person.seat
            if person.seat is not None and person.name:
                names[person.seat] = person.name
        seating = Seating(tuple(kinds), tuple(names))
        if self._match_name and seating == self.host.seating:  # so all that was drawn for these names serves again
            self.host.take_up(match)
        else:
            self._host(match, seating)
        self._match_name = self._deal = new_token()
        self._kept = None
        self._begin_era(None)

    def _host(self, match: Match, seating: Seating) -> None:
        known = (HUMAN, *bots_for(match.game))  # new rules may lack a strategy
        kinds = tuple(kind if kind in known else DEFAULT_BOT for kind in seating.kinds)
        self.host = Host(match, evolve(seating, kinds=kinds), SystemChance)

    def _begin_era(self, notice: Notice | None) -> None:
        state = self.state
        state.era, state.failure, state.request, state.notice = state.era + 1, "", None, notice
        with self._playing():
            self.host.pass_for_idle_players()


def checked_name(typed: str, game: Game, taken: Sequence[str] = ()) -> str:
    name, defaults = tidy_name(typed), default_names(game)
    is_taken = loosely(name.replace(" ", "_")) in {loosely(one.replace(" ", "_")) for one in (*taken, *defaults)}
    if is_taken or not are_good_names([name, *defaults[1:]], game):
        raise Refusal(
            translatable("A name has 1 to {most} characters, and differs from the others."), most=LONGEST_NAME
        )
    return name
