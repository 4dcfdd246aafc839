"""One match of a game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import define

from gamespec.errors import RuleError, UsageError
from gamespec.interpreter.chance import Chance, derive
from gamespec.interpreter.events import Event
from gamespec.interpreter.knowledge import WATCHER
from gamespec.interpreter.position import Fault, Position
from gamespec.seats.answers import EarlyAnswers
from gamespec.seats.imagine import Imagination
from gamespec.seats.logs import tell
from gamespec.seats.moves import Move
from gamespec.seats.redealing import Deal, deal_of, with_deal
from gamespec.seats.refusals import refuse
from gamespec.seats.steps import find_steps
from gamespec.seats.witness import Witness
from gamespec_compiler import limits

if TYPE_CHECKING:
    from gamespec.game import Game


class Turn(NamedTuple):
    """One move of the past, or one step of a move that takes a subset."""

    seat: int
    move: Move
    choice: int  # its index among the legal moves
    picks: tuple[int, ...]  # of chance, up to the next decision


class _Dream(NamedTuple):
    """Where an imagined match began, and the real one whose past it shares."""

    position: Position
    real: "Match"
    seat: int


@define
class _Retelling:
    """The match played again with a listener. Copies of a match share one, until either goes on."""

    position: Position
    events: list[Event]
    witnesses: dict[int, tuple[Witness, int]]  # by seat, each with the number of events that it has followed
    turns: int = 0  # that have been played
    is_shared: bool = False

    def copy(self) -> "_Retelling":
        position = self.position.copy()
        position.events = self.events.copy()
        witnesses = {seat: (witness.copy(), count) for seat, (witness, count) in self.witnesses.items()}
        return _Retelling(position, position.events, witnesses, self.turns)


class Match:
    """Made by `Game.start` and `gamespec.resume`.

    Play records only moves and picks. The log comes from playing them again with a listener, so a match
    that nobody reads about pays nothing for narration.
    """

    def __init__(self, game: "Game", seed: int, picks: Sequence[int] = ()) -> None:
        self.game, self.seed = game, seed
        self.turns: list[Turn] = []
        self.notes: dict[str, Any] = {}  # JSON-ready data that is saved with the match, such as who sat where
        self._dream: _Dream | None = None
        self._moves: list[Move] | None = None
        self._retold: _Retelling | None = None
        self.early = EarlyAnswers(game.namer)
        with self._reporting_faults():
            self.position = game.program.start(Chance(seed, picks))
        self.opening_picks = self._take_picks()

    @property
    def to_move(self) -> int | None:
        """The seat that decides now, counted from 0; None when the match is over."""
        return self.position.chooser

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that may decide now. There are several where they choose at once, and `to_move` is the first."""
        return self.early.waiting(self.position)

    @property
    def over(self) -> bool:
        return self.position.chooser is None

    @property
    def winners(self) -> tuple[int, ...]:
        return self.position.winners

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat. Before the end this is the referee's count, which may rest on secrets."""
        with self._reporting_faults():
            return self.position.scores or self.game.program.scores(self.position)

    def moves(self, seat: int | None = None) -> list[Move]:
        """The legal moves of a waiting seat, all different, in a fixed order. By default it is `to_move`.

        A move that takes a subset is listed a step at a time: each ends in "..." but the last.
        """
        position = self.position_of(seat)
        if position is self.position:
            return self._legal().copy()
        return self.game.namer.moves(position) if position else []

    def play(self, move: Move | str, seat: int | None = None) -> None:
        """A subset can be given whole. Raises `IllegalMove` or `RuleError`, and then the match is unchanged."""
        if not (position := self.position_of(seat)):
            raise refuse("over" if self.over else "turn")
        moves = self._legal() if position is self.position else self.game.namer.moves(position)
        try:
            steps = [moves.index(move)]  # type: ignore[arg-type]
        except ValueError:
            steps = find_steps(self.game.namer, position, moves, str(move))
        self.play_steps(steps, seat)

    def play_steps(self, steps: Sequence[int], seat: int | None = None) -> None:
        """Each is an index among the moves of that seat, after the steps before it. It is all or nothing."""
        if not (position := self.position_of(seat)):
            raise refuse("over" if self.over else "turn")
        if position is self.position:
            self._play_steps(list(steps))
        else:
            with self._reporting_faults():
                self.early = self.early.with_steps(self.position, position.chooser or 0, steps)

    def play_index(self, index: int, picks: Sequence[int] = ()) -> None:
        """Plays `moves()[index]`. The picks, if any, overrule chance."""
        self._play_steps([index], picks)

    def position_of(self, seat: int | None) -> Position | None:
        """Where that seat chooses, which is a copy unless it is `to_move`. None if it is not waited for."""
        if seat is None:
            return self.position
        with self._reporting_faults():
            return self.early.position_of(self.position, self._seat(seat))

    def _play_steps(self, steps: list[int], picks: Sequence[int] = ()) -> None:
        """And then those of any early answers whose turn has come."""
        position, length, early, move = self.position, len(self.turns), self.early, self._legal()[steps[0]]
        try:
            position.chance.supplied.extend(picks)
            while steps:
                for index in steps:
                    seat, move, self._moves = position.chooser or 0, self._legal()[index], None
                    self.game.program.apply(position, position.choices[index])
                    self.turns.append(Turn(seat, move, index, self._take_picks()))
                steps, self.early = self.early.due(position)
        except BaseException as problem:  # Ctrl-C too must not leave half a move behind
            error = self.rule_error(problem, str(move)) if isinstance(problem, Fault) else None
            del self.turns[length:]
            self.position, self.early, self._moves = self._replayed(self._origin(None), self.turns), early, None
            if error:
                raise error from None
            raise

    def view(self, seat: int | None = None) -> dict[str, Any]:
        """What that seat knows now, as JSON-ready data; with no seat, everything."""
        seat = self._checked(seat)
        return self.game.viewer.view(self.position, seat, self.witness_if_needed(seat))

    def log(self, seat: int | None = None) -> list[dict[str, Any]]:
        """The events so far as that seat saw them, JSON-ready; with no seat, as the referee did."""
        shared_past = self._dream.real.log(self._dream.seat) if self._dream else []
        seat = self._checked(seat)
        return shared_past + tell(self.game.program, self.events(seat), seat, self.game.wording)

    def events(self, seat: int | None = None) -> list[Event]:
        """As that seat saw them; with no seat, with all their secrets. An imagined match has only its own."""
        if not (witness := self.witness_if_needed(seat)):
            return self._retelling().events
        is_dreamer = self._dream and self._dream.seat == seat
        return (
            witness.events[len(self._dream.real.witness(witness.seat).events) :]
            if self._dream and is_dreamer
            else witness.events
        )

    def witness(self, seat: int) -> Witness:
        """All that the seat has seen, and nothing else."""
        retelling, dream, study = self._retelling(), self._dream, self.game.study
        if seat not in retelling.witnesses:
            is_dreamer = dream and dream.seat == seat
            first = (
                dream.real.witness(seat).copy()
                if dream and is_dreamer
                else Witness(study, seat, dream and dream.position)
            )
            retelling.witnesses[seat] = first, 0
        witness, count = retelling.witnesses[seat]
        if count < len(retelling.events):
            del retelling.witnesses[seat]  # so that Ctrl-C leaves no half-told stretch behind
            witness.follow(retelling.events[count:])
            retelling.witnesses[seat] = witness, len(retelling.events)
        return witness

    def copy(self) -> "Match":
        """An independent match, which goes on the same way for the same moves."""
        twin = self._twin(self.position.copy(), self.turns.copy(), self._dream)
        twin.early = self.early
        if self._retold:
            twin._retold, self._retold.is_shared = self._retold, True
        return twin

    def rewound(self, length: int) -> "Match":
        """This match as it was after that many moves."""
        return self._twin(self._replayed(self._origin(None), self.turns[:length]), self.turns[:length], self._dream)

    def starting_from(self, position: Position) -> "Match":
        """For a position that no moves lead to. Each seat then knows only what it can see there."""
        position.chance.picks.clear()
        return self._twin(position, [], _Dream(position.copy(), self, WATCHER))

    def imagine(self, seat: int, seed: int) -> "Match":
        """A match that looks the same to that seat, and could have produced all that it has seen.

        Raises `RuleError` if no such world is found, and the next best breaks the rules so that nobody can move.
        """
        return self._imagine(self._seat(seat), whole_number(seed, "seed"))

    def _imagine(self, seat: int, seed: int, dealt: Deal | None = None) -> "Match":
        """A pickle brings its deal, in case another release imagined it."""
        if self.game.study.has_secrets:
            # A stream of its own, or the match's seed would deal the real cards again.
            position, is_played = Imagination(self.witness(seat), self.position).world(derive(seed, 1), self.game.namer)
        else:
            position, is_played = self.position.copy(), True
            position.chance = Chance(derive(seed, 1))
        position.chance.picks.clear()
        if dealt and dealt != deal_of(position):
            position, is_played = with_deal(self.game.program, self.position, seat, dealt), False
        if not (self.over or is_played):
            position.work = limits.WORK
            try:
                self.game.program.settle(position, None)
            except Fault as fault:
                raise RuleError(fault.diagnostic) from None
        twin = self._twin(position, [], _Dream(position.copy(), self.copy(), seat))
        twin.seed, twin.opening_picks, twin.notes = seed, (), {}
        return twin

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the match with its rules. If that fails, an earlier file at the path is still whole."""
        from gamespec.saves import write_match  # it needs `Game`, which needs this module

        if self._dream:
            raise UsageError("An imagined match cannot be saved, since no moves lead to it.")
        write_match(self, path)

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> "Match":
        twin = self.copy()
        twin.notes = deepcopy(self.notes, memo)
        return twin

    def __getstate__(self) -> str | dict[str, Any]:
        """The saved form. An imagined match has none, so it goes as its deal, the real match and later moves."""
        from gamespec.saves import dump_match

        if not self._dream:
            return dump_match(self)
        dream = deal_of(self._dream.position), *self._dream[1:]
        return {"_dream": dream, "seed": self.seed, "turns": self.turns, "notes": self.notes}

    def __setstate__(self, state: str | dict[str, Any]) -> None:
        from gamespec.saves import open_pickled

        vars(self).update(vars(open_pickled(state).with_warning()))

    def __repr__(self) -> str:
        status = "over" if self.over else f"seat {self.to_move} to move"
        return f"<Match of {self.game.title}: {self.position.length} moves, {status}>"

    def _legal(self) -> list[Move]:
        if self._moves is None:
            self._moves = self.game.namer.moves(self.position)
        return self._moves

    def witness_if_needed(self, seat: int | None) -> Witness | None:
        """None for the referee, and in a game without secrets."""
        return self.witness(seat) if seat is not None and self.game.study.has_secrets else None

    def _retelling(self) -> _Retelling:
        if self._retold and self._retold.turns == len(self.turns):
            return self._retold
        retold, self._retold = self._retold, None  # so that Ctrl-C leaves no half-told move behind
        if not retold:
            events: list[Event] = []
            retold = _Retelling(self._origin(events), events, {})
        elif retold.is_shared and retold.turns < len(self.turns):
            retold = retold.copy()
        self._replayed(retold.position, self.turns[retold.turns :])
        self._retold, retold.turns = retold, len(self.turns)
        return retold

    def _checked(self, seat: int | None) -> int | None:
        return seat if seat is None or seat is WATCHER else self._seat(seat)

    def _seat(self, seat: int) -> int:
        if (number := whole_number(seat, "seat")) not in range(self.game.players):
            raise UsageError(f"There is no seat {seat}. In Python the seats are 0 to {self.game.players - 1}.")
        return number

    def _take_picks(self) -> tuple[int, ...]:
        chance = self.position.chance
        picks, chance.picks = tuple(chance.picks), []
        return picks

    def _origin(self, events: list[Event] | None) -> Position:
        if not self._dream:
            return self.game.program.start(Chance(self.seed, self.opening_picks), events)
        position = self._dream.position.copy()
        position.events = events
        return position

    def _replayed(self, position: Position, turns: Sequence[Turn]) -> Position:
        for turn in turns:
            position.chance.supplied.extend(turn.picks)
            self.game.program.apply(position, position.choices[turn.choice])
        position.chance.picks.clear()
        return position

    def _twin(self, position: Position, turns: list[Turn], dream: _Dream | None) -> "Match":
        twin = object.__new__(Match)
        vars(twin).update(vars(self), notes=dict(self.notes), early=EarlyAnswers(self.game.namer))
        twin.position, twin.turns, twin._dream, twin._moves, twin._retold = position, turns, dream, None, None
        return twin

    def rule_error(self, fault: Fault, *last: str) -> RuleError:
        """With the seed and the moves that lead to it, unless this match is an imagined one."""
        if self._dream:
            return RuleError(fault.diagnostic)
        return RuleError(fault.diagnostic, self.seed, [*(str(turn.move) for turn in self.turns), *last])

    @contextmanager
    def _reporting_faults(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            raise self.rule_error(fault) from None


def whole_number(value: object, what: str) -> int:
    """Takes NumPy's integers too."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise UsageError(f"The {what} must be a whole number, not {value!r:.40}.")
    return int(value.__index__())
