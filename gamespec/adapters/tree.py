"""A game as a tree in which chance is a player too. Nodes never change, so a copy is the node itself.

The interpreter cannot pause in the middle of a rule to wait for chance. So a step is run on a copy of the
position with the picks made so far. If it asks for one more, that is a chance node, and each of its children
runs the step again from the start, with one pick added.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from attrs import frozen

from gamespec.adapters import strings
from gamespec.adapters.actions import Actions, Menu, Spelling
from gamespec.adapters.context import DecisionContext
from gamespec.adapters.rewards import rewards
from gamespec.adapters.tensors import Tensor, Tensors
from gamespec.errors import IllegalMove, RuleError, UsageError
from gamespec.game import Game
from gamespec.interpreter.chance import Chance, derive
from gamespec.interpreter.choices import MoveLister
from gamespec.interpreter.events import Event
from gamespec.interpreter.position import Fault, Position
from gamespec.seats.imagine import Imagination
from gamespec.seats.logs import tell
from gamespec.seats.values import Json
from gamespec.seats.witness import Witness
from gamespec_compiler import limits

_DEALS_TRIED = 100  # for an imagined world in which the chooser has a move


class _OutOfPicks(Exception):
    def __init__(self, outcomes: int) -> None:
        self.outcomes = outcomes


class _Scripted(Chance):
    __slots__ = ()

    def pick(self, count: int) -> int:
        if count == 1:
            return 0
        if not self.supplied:
            raise _OutOfPicks(count)
        return self.supplied.popleft()


class Tree:
    def __init__(self, game: Game, move_limit: int | None = None) -> None:
        """A match that is not over after `move_limit` moves ends there, and pays nothing."""
        self.game, self.move_limit, self.actions = game, move_limit, Actions(game)
        self.context = DecisionContext(game.program)
        self.tensors = Tensors(game.graph, self.actions, self.context)
        self.root = self.step(None, 0, ())

    def step(self, last: "Moment | None", choice: int, picks: tuple[int, ...]) -> "GameNode":
        """With no last moment, the step is the setup."""
        try:
            return GameNode(self, Moment(self, last, choice, picks, self.run(last, choice, picks, None)))
        except _OutOfPicks as waiting:
            return GameNode(self, last, choice=choice, picks=picks, outcomes=waiting.outcomes)

    def run(self, last: "Moment | None", choice: int, picks: Sequence[int], events: list[Event] | None) -> Position:
        try:
            if not last:
                return self.game.program.start(_Scripted(0, picks), events)
            p = last.position.copy()
            p.chance, p.events = _Scripted(0, picks), events
            self.game.program.apply(p, p.choices[choice])
        except Fault as fault:
            raise RuleError(fault.diagnostic) from None
        return p


class Moment:
    """A decision or an end, and the step that led to it. What the seats know is worked out only when asked for."""

    def __init__(self, tree: Tree, last: "Moment | None", choice: int, picks: tuple[int, ...], p: Position) -> None:
        self.tree, self.last, self.choice, self.picks, self.position = tree, last, choice, picks, p
        self._facts: dict[int | None, dict[str, str]] = {}
        self._news: dict[int, str] = {}
        self._witnesses: dict[int, Witness] = {}

    @cached_property
    def menu(self) -> Menu:
        return self.tree.actions.menu(self.position)

    def witness(self, seat: int | None) -> Witness | None:
        """None for the referee, and in a game without secrets."""
        if seat is None or not self.tree.game.study.has_secrets:
            return None
        waiting = [self]
        while seat not in waiting[-1]._witnesses and waiting[-1].last:
            waiting.append(waiting[-1].last)
        for moment in reversed(waiting):
            if seat not in moment._witnesses:
                moment._witnesses[seat] = moment._new_witness(seat)
        return self._witnesses[seat]

    def view(self, seat: int | None) -> Json:
        view = self.tree.game.viewer.view(self.position, seat, self.witness(seat))
        return self.tree.context.added_to(view, self.position)

    @property
    def is_midway(self) -> bool:
        """In a move that takes a subset. Only its chooser knows of such a moment."""
        return self.tree.game.program.adding(self.position) is not None

    def _new_witness(self, seat: int) -> Witness:
        witness = self.last._witnesses[seat].copy() if self.last else Witness(self.tree.game.study, seat)
        witness.follow(self._events)
        return witness

    def log(self, seat: int) -> list[Json]:
        """Of the step alone."""
        witness, earlier = self.witness(seat), self.last and self.last.witness(seat)
        events = witness.events[len(earlier.events) if earlier else 0 :] if witness else self._events
        return tell(self.tree.game.program, events, seat, self.tree.game.namer.wording)

    def facts(self, seat: int | None) -> dict[str, str]:
        if seat not in self._facts:
            self._facts[seat] = strings.facts(self.tree.game.namer.wording, self.view(seat))
        return self._facts[seat]

    def news(self, seat: int) -> str:
        """What the seat learnt in the step. The log alone would miss a variable that was set without a word."""
        if seat not in self._news:
            wording = self.tree.game.namer.wording
            changes = strings.changes(self.last.facts(seat) if self.last else {}, self.facts(seat))
            happenings = (strings.happening(wording, entry) for entry in self.log(seat))
            self._news[seat] = "; ".join([*self._own_step(seat), *happenings, *changes])
        return self._news[seat]

    def _own_step(self, seat: int) -> list[str]:
        """The log tells a move only once it is whole and revealed, but its chooser remembers each step."""
        game, p = self.tree.game, self.last.position if self.last else None
        if not p or p.chooser != seat or game.program.rule_of(p, p.choices[self.choice]).step == "whole":
            return []
        return [f"chose {game.namer.moves(p)[self.choice]}"]

    def past(self) -> list["Moment"]:
        """From the first to this one."""
        moments = [self]
        while moments[-1].last:
            moments.append(moments[-1].last)
        return moments[::-1]

    def recalled(self, seat: int) -> list["Moment"]:
        """The past as that seat remembers it."""
        first, *later = self.past()
        return [*first.origin(seat), *(one for one in later if not one.is_midway or one.position.chooser == seat)]

    def origin(self, seat: int) -> list["Moment"]:
        """What the seat remembers when this is the first moment."""
        return [self]

    @cached_property
    def _events(self) -> list[Event]:
        events: list[Event] = []
        self.tree.run(self.last, self.choice, self.picks, events)
        return events


class _Imagined(Moment):
    """One seat keeps its real past. The others start from what they see now, as their real pasts hold secrets."""

    def __init__(self, real: Moment, seat: int, p: Position) -> None:
        super().__init__(real.tree, None, 0, (), p)
        self._real, self._seat = real, seat

    def origin(self, seat: int) -> list[Moment]:
        return self._real.recalled(seat) if seat == self._seat else [self]

    def log(self, seat: int) -> list[Json]:
        return []

    def _new_witness(self, seat: int) -> Witness:
        real = self._real.witness(seat) if seat == self._seat else None
        return real or Witness(self.tree.game.study, seat, self.position)


@frozen(eq=False)
class GameNode:
    """Until chance has finished a step, the seats still know only what they knew before it."""

    tree: Tree
    moment: Moment | None  # the latest; None during the setup
    begun: Spelling = ()  # of a spelled move
    # Only at a chance node: the move that is being played, the picks so far, and how many the next is from.
    choice: int = 0
    picks: tuple[int, ...] = ()
    outcomes: int = 0

    @property
    def chooser(self) -> int | None:
        if self.outcomes or not self.moment or self.moment.position.length == self.tree.move_limit:
            return None
        return self.moment.position.chooser

    @property
    def over(self) -> bool:
        return not self.outcomes and self.chooser is None

    def actions(self) -> list[int]:
        if self.chooser is None or not self.moment:
            return list(range(self.outcomes))
        return self.moment.menu.actions_after(self.begun)

    def child(self, action: int) -> "GameNode":
        if action in range(self.outcomes):
            return self.tree.step(self.moment, self.choice, (*self.picks, action))
        if self.moment and self.chooser is not None:
            spelling = (*self.begun, action)
            if (choice := self.moment.menu.choice(spelling)) is not None:
                return self.tree.step(self.moment, choice, ())
            if action in self.actions():
                return GameNode(self.tree, self.moment, spelling)
        raise IllegalMove(f"Action {action} is not one of the legal actions here.")

    def imagine(self, seat: int, seed: int) -> "GameNode":
        """A node that looks the same to that seat, with the rest dealt anew."""
        if not self.moment or self.chooser is None:
            raise UsageError("Only a state in which a player chooses can be resampled.")
        game, real, witness = self.tree.game, self.moment.position, self.moment.witness(seat)
        for attempt in range(_DEALS_TRIED):
            p = Imagination(witness, real).world(derive(seed, attempt), game.namer)[0] if witness else real.copy()
            p.work = limits.WORK
            try:
                game.program.settle(p, None)
            except Fault as fault:
                diagnostic = fault.diagnostic
            else:
                return GameNode(self.tree, _Imagined(self.moment, seat, p), self.begun if seat == self.chooser else ())
        raise RuleError(diagnostic)

    def rewards(self) -> list[float]:
        game = self.tree.game
        if not self.moment or self.outcomes or self.moment.position.chooser is not None:
            return [0.0] * game.players
        return rewards(game, self.moment.position)

    def recollection(self, seat: int) -> str:
        """Everything that the seat has seen, a line for each step."""
        past = self.moment.recalled(seat) if self.moment else []
        return "\n".join([f"P{seat + 1}", *(moment.news(seat) for moment in past), *self._under_way(seat)])

    def observation(self, seat: int | None) -> str:
        """What the seat knows now; with no seat, everything."""
        known = strings.changes({}, self.moment.facts(seat)) if self.moment else []
        if self.moment and self.moment.is_midway and seat in (None, self.moment.position.chooser):
            known.append(
                "chosen: "
                + ", ".join(map(self.tree.actions.name, sorted(self.tree.actions.chosen(self.moment.position))))
            )
        return "\n".join([*([] if seat is None else [f"P{seat + 1}"]), *known, *self._under_way(seat)])

    def tensor(self, seat: int) -> Tensor:
        if not self.moment:
            return self.tree.tensors.blank()
        view = self.moment.view(seat)
        if seat != self.moment.position.chooser:
            return self.tree.tensors.encode(view)
        return self.tree.tensors.encode(view, self.begun, self.tree.actions.chosen(self.moment.position))

    def _under_way(self, seat: int | None) -> list[str]:
        if self.outcomes and seat is None:
            move = self.tree.game.namer.moves(self.moment.position)[self.choice] if self.moment else "setup"
            return [f"waiting for chance: {move} {[pick + 1 for pick in self.picks]}"]
        if self.begun and seat in (None, self.chooser):
            return ["begun: " + " ".join(map(self.tree.actions.name, self.begun))]
        return []

    def __deepcopy__(self, memo: object) -> "GameNode":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """As its steps, since a long chain of moments is too deep for pickle."""
        past = self.moment.past() if self.moment else []
        if past and isinstance(past[0], _Imagined):
            raise UsageError("A resampled state cannot be saved, since no actions lead to it.")
        steps = [(moment.choice, moment.picks) for moment in past]
        steps += [(self.choice, self.picks)] * bool(self.outcomes)
        return _replayed, (self.tree.game, steps, self.begun, True, self.tree.move_limit)


def _replayed(
    game: Game,
    steps: Sequence[tuple[int, tuple[int, ...]]],
    begun: Spelling,
    is_sorted: bool = False,
    move_limit: int | None = None,
) -> GameNode:
    """In the pickles of release 1.0.0, a choice counts the pieces of another's hand in their real order."""
    node = Tree(game, move_limit).root
    for at, (choice, picks) in enumerate(steps):
        if at and node.moment and not is_sorted:
            choice = _sorted_index(game, node.moment.position, choice)
        node = node.tree.step(node.moment if at else None, choice, picks)
    for action in begun:
        node = node.child(action)
    return node


def _sorted_index(game: Game, p: Position, index: int) -> int:
    listers = game.program.stages[p.state].listers
    if not any(lister.is_sorted for lister in listers):
        return index
    unsorted = (MoveLister(game.program.evaluator, one.index, one.rule, sort=False) for one in listers)
    return p.choices.index([choice for lister in unsorted for choice in lister.try_choices(p) or ()][index])
