"""A move that takes a subset. The rules list it a step at a time, but a person reads and types it whole."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from attrs import Factory, define

from gamespec.errors import IllegalMove
from gamespec.interpreter.choices import MoveLister
from gamespec.play.drafts import Draft, Steps
from gamespec.play.terminal.spelling import meant_by, narrowed, words_at
from gamespec.seats.moves import AND_THEN, UNFINISHED, Move
from gamespec.seats.refusals import refuse
from gamespec.seats.steps import find_steps
from gamespec_compiler import limits
from gamespec_compiler.graph.rules import MoveRule

_MOST_TRIED = 100  # half-made moves, in looking for what the later arguments can be
_LONGEST_RUN = 200  # typed as `1..10`


@define
class Column:
    """What one argument can be."""

    words: Counter[str] = Factory(Counter)  # each with how often it can be chosen
    sizes: list[int] = Factory(list)  # for a subset, the fewest and the most items that have been met


class SubsetMove:
    def __init__(self, start: Draft, first_step: MoveRule, in_order: Callable[[Draft], Sequence[int]]) -> None:
        """`in_order` gives the indexes of a draft's moves as they are to be listed."""
        self._start, self._namer, self._in_order = start, start.namer, in_order
        self._whole, self.verb = (
            start.namer.program.gathered[first_step.gathers],
            start.namer.wording.word(first_step.name),
        )
        self._beginnings = [at for at, move in enumerate(start.moves) if move.name == self.verb]

    @property
    def is_legal(self) -> bool:
        return bool(self._beginnings)

    @cached_property
    def columns(self) -> list[Column]:
        """Those after a subset can depend on it, so of them this may be only a sample."""
        columns = [Column() for _ in self._whole.arguments]
        self._survey(self._start, self._beginnings, columns, itertools.count())
        return columns

    @cached_property
    def only_way(self) -> tuple[Steps, Move] | None:
        """If there is plainly no other."""
        found, met, waiting = dict[object, tuple[Steps, Move]](), set[object](), [(self._start, self._beginnings)]
        while waiting and len(found) < 2 and len(met) < _MOST_TRIED:
            draft, indexes = waiting.pop()
            for at in indexes:
                if not draft.rule(at).is_partial:
                    found[draft.moves[at]] = (*draft.steps, at), draft.moves[at]
                elif (key := _sorted(draft.moves[at])) not in met:
                    met.add(key)
                    waiting.append((onward := draft.then(at), [*range(len(onward.moves))]))
        return next(iter(found.values())) if len(found) == 1 and not waiting else None

    def knows(self, word: str) -> bool:
        return bool(meant_by(word, self.vocabulary))

    def read(self, words: Sequence[str]) -> Steps:
        """The words after the verb. Raises `IllegalMove`."""
        if UNFINISHED in words or "…" in words:
            raise refuse("item", word=UNFINISHED, choices=self.vocabulary)
        try:
            return self._follow(words)
        except IllegalMove as refusal:
            if refusal.reason != "item":
                raise
            places = {word: at for at, word in enumerate(self.vocabulary)}  # so that they stand as in the menu
            choices = sorted(refusal.details["choices"], key=lambda word: places.get(word, 0))
            raise refuse("item", word=refusal.details["word"], choices=choices) from None

    def following(self, words: Sequence[str]) -> list[str]:
        """The words that can come next."""
        for cut in range(len(words), -1, -1) if self.is_legal else ():  # a step can have several words
            with suppress(IllegalMove):
                draft, is_begun = self._start, cut or not self._start.words(self._beginnings[0])
                for index in self._follow([*words[:cut], UNFINISHED]) if is_begun else ():
                    if not draft.rule(index).is_partial:
                        return []
                    draft = draft.then(index)
                return self._next_words(draft, words[cut:])
        return []

    def _next_words(self, draft: Draft, typed: Sequence[str] = ()) -> list[str]:
        rows = {at: draft.words(at) for at in (self._in_order(draft) if draft.steps else self._beginnings)}
        return words_at(narrowed(rows, typed), len(typed))

    def _follow(self, words: Sequence[str]) -> Steps:
        text = " ".join([self.verb, *map(self._written_out, _with_runs(words))])
        return tuple(find_steps(self._namer, self._start.position, self._start.moves, text))

    def _written_out(self, word: str) -> str:
        meant = meant_by(word, self.vocabulary) if word not in (UNFINISHED, AND_THEN) else [word]
        if len(meant) > 1:
            raise refuse("which", word=word[:60], choices=meant)
        return meant[0] if meant else self._namer.wording.word(word)

    @cached_property
    def vocabulary(self) -> list[str]:
        return [*dict.fromkeys(word for column in self.columns for word in column.words)]

    def _survey(self, draft: Draft, indexes: Sequence[int], columns: list[Column], tried: Iterator[int]) -> None:
        """Where a subset has arguments after it, each of its items is tried, and filled up with the first others."""
        is_fresh = bool(draft.steps) and not self._picked(draft)
        for at in indexes:
            for column, word in zip(columns[draft.rule(at).first_argument :], draft.words(at), strict=False):
                column.words[word] = max(column.words[word], self._copies(draft, at) if is_fresh else 1)
        if is_fresh:
            self._note_sizes(draft, columns)
        adding = [
            at for at in indexes if draft.rule(at).step == "add" and draft.rule(at).first_argument + 1 < len(columns)
        ]
        beginning = [at for at in indexes if draft.rule(at).step == "begin"]
        for steps in (beginning, adding if is_fresh else adding[:1]):
            for at in steps:
                if next(tried) < _MOST_TRIED or at == steps[0]:
                    onward = draft.then(at)
                    order = range(len(onward.moves)) if steps is not beginning else self._in_order(onward)
                    self._survey(onward, order, columns, tried)

    def _adding(self, draft: Draft) -> MoveLister:
        return self._namer.program.stages[draft.position.state].listers[0]

    def _picked(self, draft: Draft) -> list[str]:
        return self._namer.so_far(draft.position, self._adding(draft).rule)[-1]

    def _copies(self, draft: Draft, index: int) -> int:
        """Pieces that look alike make one step between them."""
        p, (candidates,) = draft.position, self._adding(draft).arguments
        if draft.rule(index).step != "add" or not candidates.is_piece:
            return 1
        piece, knows_face, p.work = p.choices[index][1][0], self._namer.program.knowledge.knows_face, limits.WORK
        seen = [
            (p.where[one], p.faces[one]) if knows_face(p, one, p.chooser or 0) else one for one in candidates.offered(p)
        ]
        return max(1, seen.count((p.where[piece], p.faces[piece])) * knows_face(p, piece, p.chooser or 0))

    def _note_sizes(self, draft: Draft, columns: list[Column]) -> None:
        if amount := draft.amount():
            (fewest, most), needs_an_item = amount, draft.rule(len(draft.moves) - 1).step == "add"
            columns[self._adding(draft).rule.first_argument].sizes += [max(fewest, int(needs_an_item)), most]


def _sorted(move: Move) -> tuple[tuple[str, ...], ...]:
    """The same for the same items in any order."""
    return tuple(tuple(sorted(group)) for _, group in itertools.groupby(move.args, AND_THEN.__eq__))


def _with_runs(words: Sequence[str]) -> Iterator[str]:
    """`2..4` stands for `2 3 4`, as it does in the menu."""
    for word in words:
        ends = re.fullmatch(r"(-?[0-9]{1,9})\.\.(-?[0-9]{1,9})", word)
        run = range(int(ends[1]), int(ends[2]) + 1) if ends else range(0)
        yield from map(str, run) if 0 < len(run) <= _LONGEST_RUN else [word]
