"""What one seat can tell about where each piece is.

The table is a set of *slots*, one for each piece that lies there. A slot has the fields that the seat has seen of
it, and the *candidates*: those pieces of the box that it could be. Seeing a face takes that piece out of all other
slots. Shuffling gives each slot of a pile the candidates of them all. So the 7 that I saw go into your hand is a
candidate of your slots and of no others, and it stays known while you play other cards.

Nobody sees the order in another's private pile. When you pick a card there, I *single out* a slot to stand for it:
the one with the fewest candidates among those that fit. You may have picked any of those, so that slot takes on all
their candidates, and each of them takes on its own. If you play the 3, only unknown slots fit and nothing is lost.
If you bury a card, the 7 may now be in either place.

Nothing here is ever told a face that the seat has not seen.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import reduce
from operator import or_
from typing import Any, Literal, NamedTuple

from gamespec.interpreter.knowledge import Glimpse
from gamespec.interpreter.position import Layout
from gamespec.seats.pools import Pools
from gamespec_compiler.analysis.inventory import printed, printed_fields
from gamespec_compiler.graph.rules import Face


class Slot(NamedTuple):
    kind: int
    candidates: int  # a bit for each piece of the rule graph
    seen: Glimpse
    is_placed: bool = True  # whether it lies where the seat thinks; false only in others' private piles
    is_implicated: bool = False  # the rules have acted on it in a way that the candidates do not capture

    def among(self, candidates: int) -> "Slot":
        return Slot(self.kind, candidates, self.seen, self.is_placed, self.is_implicated)

    def placed(self, is_placed: bool) -> "Slot":
        return Slot(self.kind, self.candidates, self.seen, is_placed, self.is_implicated)


class Mixed(NamedTuple):
    """The pieces of some slots may have changed places. `imagine` goes back through these."""

    before: dict[int, Slot]
    after: tuple[int, ...]
    how: Literal["shuffled", "reset", "kept", "jumbled"] = "shuffled"  # the last two leave the real order as it is


class Box:
    """The pieces of a game, as sets of bits."""

    def __init__(self, layout: Layout) -> None:
        self.graph = graph = layout.graph
        self.piles = len(layout.places)
        self.printed = [printed_fields(kind) for kind in graph.kinds]
        self.counters = [[at for at, field in enumerate(kind.fields) if field.is_assigned] for kind in graph.kinds]
        self.of_kind = [0] * len(graph.kinds)
        self._having: dict[tuple[int, int, int], int] = {}
        alike: dict[tuple[int, Face], int] = {}
        keys = [(piece.kind, printed(graph.kinds[piece.kind], piece.face)) for piece in graph.pieces]
        for at, (piece, key) in enumerate(zip(graph.pieces, keys, strict=True)):
            self.of_kind[piece.kind] |= 1 << at
            alike[key] = alike.get(key, 0) | 1 << at
            for field in self.printed[piece.kind]:
                clue = piece.kind, field, piece.face[field]
                self._having[clue] = self._having.get(clue, 0) | 1 << at
        self.twins = [alike[key] for key in keys]  # of each piece: those with the same printed fields, itself too
        self.glimpses = [masked(piece.face, self.printed[piece.kind]) for piece in graph.pieces]  # their printed fields

    def fitting(self, kind: int, seen: Glimpse) -> int:
        pieces = self.of_kind[kind]
        for field in self.printed[kind]:
            if (value := seen[field]) is not None:
                pieces &= self._having.get((kind, field, value), 0)
        return pieces

    def names_a_face(self, slot: Slot) -> bool:
        seen, printed = slot.seen, self.printed[slot.kind]
        return None not in seen or (len(printed) < len(seen) and None not in [seen[field] for field in printed])

    def untouched(self, slot: Slot, field: int) -> int | None:
        """The value of a counter that cannot have been changed, if all the candidates start with the same."""
        if slot.is_implicated or field not in self.counters[slot.kind]:
            return None
        values = {self.graph.pieces[piece].face[field] for piece in members(slot.candidates)}
        return values.pop() if len(values) == 1 else None

    def by_field(self, slot: Slot, field: int) -> dict[int, int]:
        """The candidates with each value of a printed field."""
        groups, left = {}, slot.candidates
        while left:
            value = self.graph.pieces[lowest(left)].face[field]
            groups[value] = left & self._having[slot.kind, field, value]
            left &= ~groups[value]
        return groups


class Memory:
    def __init__(self, box: Box, pools: Pools) -> None:
        self.box, self.pools = box, pools
        self.piles: list[tuple[int, ...]] = [()] * box.piles  # the numbers of their slots
        self.slots: dict[int, Slot] = {}
        self.history: list[object] = []  # each `Mixed`, among the notes that the witness makes for `imagine`
        self.held: set[int] = set()  # slots that a name stands for, so that each must remain the same piece
        self.horizon = 0  # so must all slots up to this one, since a variable was worked out from them
        self.retired: dict[int, int] = {}  # slots that no longer lie anywhere, each with the `count` at that time
        self.successors: dict[int, int] = {}  # for those of them that are the same piece with a field changed
        self.outcomes: dict[object, Any] = {}  # the value of each `Secret` that has come out
        self.lately_placed: set[int] = set()  # slots whose place was not known when a `Secret` was named
        self.count = 0  # of the slots that there have been
        self._remembered = 0  # pieces that the seat has seen at some time
        self._unsure: set[int] = set()  # slots with a printed field that is not seen

    def copy(self) -> "Memory":
        twin = copy(self)
        twin.piles, twin.slots, twin.history = self.piles.copy(), self.slots.copy(), self.history.copy()
        twin.held, twin._unsure, twin.retired = self.held.copy(), self._unsure.copy(), self.retired.copy()
        twin.successors, twin.outcomes = self.successors.copy(), self.outcomes.copy()
        twin.lately_placed = self.lately_placed.copy()
        return twin

    def new(self, slot: Slot) -> int:
        self.count += 1
        self._set(self.count, slot)
        return self.count

    def start_with(self, piece: int, seen: Glimpse) -> int:
        """A slot for a piece where the rules put it."""
        slot = Slot(self.box.graph.pieces[piece].kind, 1 << piece, seen)
        self._remembered |= self.box.names_a_face(slot) << piece
        return self.new(slot)

    def see(self, number: int, seen: Glimpse) -> None:
        old = self.slots[number]
        if seen == old.seen or (seen := joined(old.seen, seen)) == old.seen:
            return
        fitting = self.box.fitting(old.kind, seen)
        self._set(number, slot := Slot(old.kind, old.candidates & fitting or fitting, seen, *old[3:]))
        if self.box.names_a_face(slot) and not self.box.names_a_face(old):
            self._pin(number, 1 << lowest(slot.candidates))

    def narrow(self, number: int, candidates: int) -> bool:
        """False if it is too late: the slot has been mixed up since."""
        if number in self._unsure and (left := self.slots[number].candidates & candidates):
            self.slots[number] = self.slots[number].among(left)
        return number not in self.retired

    def confine(self, piece: int, numbers: Iterable[int]) -> None:
        """The piece, given as its bit, is in one of these slots."""
        for number in self._unsure.difference(numbers):
            self.narrow(number, ~piece)

    def implicate(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            if None in (slot := self.slots[number]).seen and not slot.is_implicated:
                self.slots[number] = slot._replace(is_implicated=True)

    def mix(self, pile: int, is_placed: bool, is_shuffle: bool) -> None:
        before = {number: self.slots[number] for number in self.piles[pile]}
        if before:
            self._retire(before)
            blend = _blend({*before.values()}).placed(is_placed)
            self.piles[pile] = after = tuple(range(self.count + 1, self.count + 1 + len(before)))
            self.count += len(after)
            self.slots.update(dict.fromkeys(after, blend))
            self._unsure.update(() if self.box.names_a_face(blend) else after)
            self.history.append(Mixed(before, after, "shuffled" if is_shuffle else "kept"))

    def lay_out_anew(self, piles: dict[int, list[Slot]]) -> list[int]:
        """The pieces of these piles, with their counters as they started, now lie in these slots."""
        before = {number: self.slots[number] for pile in piles for number in self.piles[pile]}
        self._remembered &= ~self.candidates(before)
        self._retire(before)
        for pile, slots in piles.items():
            self.piles[pile] = tuple(map(self.new, slots))
        after = [number for pile in piles for number in self.piles[pile]]
        self.history.append(Mixed(before, tuple(after), "reset"))
        return after

    def renew(self, pile: int, number: int, slot: Slot) -> int:
        """Puts a new slot in the place of an old one, which keeps what is known of it so far."""
        before, new = {number: self.slots[number]}, self.new(slot)
        self._retire(before)
        self.piles[pile] = tuple([new if one == number else one for one in self.piles[pile]])
        self.history.append(Mixed(before, (new,)))
        return new

    def single_out(self, pile: int, among: Sequence[int], seen: Glimpse, candidates: int = -1) -> int:
        """A slot to stand for a piece of another's private pile, which is one of these and shows this much."""
        slots = self.slots
        whole = {one: slots[one] for one in self.piles[pile]}
        if len(whole) > 1 and (placed := [one for one, slot in whole.items() if slot.is_placed]):
            self.history.append(Mixed(whole, self.piles[pile], "jumbled"))
            self.place(placed, False)
        candidates &= self.box.fitting(slots[among[0]].kind, seen)
        agreeing = {face for face in {slots[one].seen for one in among} if agree(face, seen)}
        fitting = [one for one in among if slots[one].candidates & candidates and slots[one].seen in agreeing]
        fitting = fitting or list(among)
        if len(fitting) > 1:
            fitting = [self.renew(pile, one, slots[one]) if self.is_held(one) else one for one in fitting]
        chosen = min(fitting, key=lambda one: (slots[one].candidates.bit_count(), slots[one].seen.count(None)))
        if self.box.names_a_face(slots[chosen]):  # to pick one of its twins is to pick this one
            fitting = [one for one in fitting if one == chosen or slots[one].seen != slots[chosen].seen]
        before = {one: slots[one] for one in fitting}
        if len(sorts := {*before.values()}) > 1 and len({(slot.candidates, slot.seen) for slot in sorts}) > 1:
            self.history.append(Mixed(before, tuple(fitting)))
            blends = {slot: _blend({slot, before[chosen]}) for slot in sorts}
            for one, slot in before.items():
                self._set(one, _blend(sorts) if one == chosen else blends[slot])
        slot = slots[chosen]
        if self.box.names_a_face(slot):
            self._pin(chosen, 1 << lowest(slot.candidates))
        else:
            self.narrow(chosen, candidates)
        self.see(chosen, seen)
        return chosen

    def place(self, numbers: Iterable[int], is_placed: bool) -> None:
        for number in numbers:
            if is_placed and not self.slots[number].is_placed:
                self.lately_placed.add(number)
            self.slots[number] = self.slots[number].placed(is_placed)

    def recall(self, private_piles: Iterable[int]) -> None:
        """A piece that was seen, and that can now be in only one private pile, is known to be there."""
        for pile in private_piles if self._remembered & self.candidates(self._unsure) else ():
            unsure = [one for one in self.piles[pile] if one in self._unsure]
            here = self._remembered & self.candidates(unsure)
            if here := here and here & ~self.candidates(self._unsure.difference(unsure)):
                # A slot whose face is known may still be any of several twins.
                for piece in members(here & ~self.candidates(self.slots.keys() - self.retired.keys() - self._unsure)):
                    if among := [one for one in self.piles[pile] if one in self._unsure]:
                        self.single_out(pile, among, self.box.glimpses[piece], 1 << piece)

    def is_held(self, number: int) -> bool:
        return number in self.held or number <= self.horizon

    def let_go(self) -> None:
        """Of the slots that lie nowhere, and that nothing names any more."""
        for number in [number for number in self.retired if not self.is_held(number)]:
            del self.slots[number], self.retired[number]
            self.successors.pop(number, None)
        if not self.horizon:
            self.outcomes, self.lately_placed = {}, set()

    def candidates(self, numbers: Iterable[int]) -> int:
        return reduce(or_, [self.slots[number].candidates for number in numbers], 0)

    def _set(self, number: int, slot: Slot) -> None:
        self.slots[number] = slot
        (self._unsure.discard if self.box.names_a_face(slot) else self._unsure.add)(number)

    def _retire(self, numbers: Iterable[int]) -> None:
        self.retired.update(dict.fromkeys(numbers, self.count))
        self._unsure.difference_update(numbers)

    def _pin(self, number: int, piece: int) -> None:
        """It might as well have been any of its twins, so they take over wherever else it could have been."""
        slots, twins = self.slots, self.slots[number].candidates & ~piece
        slots[number] = slots[number].among(piece)
        self._remembered |= piece
        changed: dict[Slot, Slot] = {}  # most slots of a pile are alike
        for other in self._unsure if not twins else slots.keys() - self.retired.keys():
            if (slot := slots[other]).candidates & piece and other != number:
                if slot not in changed:
                    changed[slot] = slot.among(slot.candidates & ~piece | twins)
                slots[other] = changed[slot]


def masked(face: Face | Glimpse, fields: Iterable[int]) -> Glimpse:
    return tuple([value if field in fields else None for field, value in enumerate(face)])


def lowest(pieces: int) -> int:
    return (pieces & -pieces).bit_length() - 1


def members(pieces: int) -> list[int]:
    return [at for at, bit in enumerate(reversed(f"{pieces:b}")) if bit == "1"]


def agree(one: Glimpse, other: Glimpse) -> bool:
    return all(a is None or b is None or a == b for a, b in zip(one, other, strict=True))


def _blend(slots: set[Slot]) -> Slot:
    """What is known of a piece that may be any of these."""
    (kind, candidates, seen, _, is_implicated), *others = slots
    for other in others:
        candidates, is_implicated = candidates | other.candidates, is_implicated or other.is_implicated
        if other.seen != seen:
            seen = tuple([one if one == its else None for one, its in zip(seen, other.seen, strict=True)])
    return Slot(kind, candidates, seen, False, is_implicated)


def joined(one: Glimpse, other: Glimpse) -> Glimpse:
    return tuple([a if b is None else b for a, b in zip(one, other, strict=True)])


def bits_of(flags: Iterable[bool]) -> int:
    return sum(1 << at for at, flag in enumerate(flags) if flag)
