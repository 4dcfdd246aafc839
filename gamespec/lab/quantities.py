"""A thing that the lab measures: its name, its meaning, and how to read it off a game."""

import math
from collections.abc import Hashable, Sequence
from enum import StrEnum
from functools import cached_property

from attrs import frozen

from gamespec.playouts.readings import Reading, Summand
from gamespec.presentation.phrases import ENGLISH


class Section(StrEnum):
    WINNERS = ENGLISH.say("Who wins")
    DUELS = ENGLISH.say("Who beats whom")
    SKILL = ENGLISH.say("Skill")
    LENGTH = ENGLISH.say("Length")
    SCORES = ENGLISH.say("Scores and tension")
    ENDINGS = ENGLISH.say("How games end")
    MEASURES = ENGLISH.say("Your measures")
    MOVES = ENGLISH.say("Moves per game")
    BY_RESULT = ENGLISH.say("What winners do differently")
    BY_BOT = ENGLISH.say("What each bot does")
    BY_STAGE = ENGLISH.say("Early, middle and late")
    STATES = ENGLISH.say("States per game")
    FAILURES = ENGLISH.say("Failed games")

    @property
    def is_split(self) -> bool:
        """Its figures break others down. A comparison takes no differences of these."""
        return self in (Section.BY_RESULT, Section.BY_BOT, Section.BY_STAGE)


@frozen
class Quantity:
    section: Section
    name: str
    label: str
    meaning: str
    reading: Reading
    whole: int = 1  # the reading that stands for 1
    is_share: bool = False  # shown in percent
    is_signed: bool = False  # can be below 0
    has_spread: bool = False
    origin: Hashable = None  # its place in the spec, by which it is known again after a rename
    among: Reading | None = None  # the games that count, if not all that finished

    @cached_property
    def summand(self) -> Summand:
        return Summand(self.reading.where(self.among) if self.among else self.reading, self.has_spread)

    @property
    def is_zero_if_absent(self) -> bool:
        """A variant without this move, state or ending never uses it."""
        return self.section in (Section.ENDINGS, Section.MOVES, Section.STATES)


@frozen
class Pair:
    """One quantity in the first game of a comparison and in another. One of them may lack it."""

    name: str
    first: Quantity | None
    other: Quantity | None

    @property
    def quantity(self) -> Quantity:
        quantity = self.other or self.first
        assert quantity
        return quantity

    @property
    def whole(self) -> int:
        """For the difference. Games for different numbers of players split a win into different parts."""
        return math.lcm(*(one.whole for one in (self.first, self.other) if one))


def pair_up(first: Sequence[Quantity], other: Sequence[Quantity]) -> list[Pair]:
    """By name, or else by origin. What cannot be compared is left out."""
    unpaired, names = {quantity.name: quantity for quantity in first}, {quantity.name for quantity in other}
    renamed = {(q.section, q.origin): q.name for q in first if q.origin and q.name not in names}
    pairs = []
    for quantity in other:
        name = quantity.name if quantity.name in unpaired else renamed.get((quantity.section, quantity.origin), "")
        pairs.append(Pair(quantity.name, unpaired.pop(name, None), quantity))
    pairs += [Pair(name, quantity, None) for name, quantity in unpaired.items()]
    matched = (pair for pair in pairs if (pair.first and pair.other) or pair.quantity.is_zero_if_absent)
    return [pair for pair in matched if not pair.quantity.section.is_split]
