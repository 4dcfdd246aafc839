"""What one seat sees when pieces are handled, and what that does to its memory."""

from collections.abc import Container, Iterable, Sequence
from copy import copy
from itertools import filterfalse

from attrs import evolve

from gamespec.interpreter.events import Handled, Seen, Sighting, Spot, Step
from gamespec.interpreter.knowledge import WATCHER, Glimpse, in_order
from gamespec.interpreter.program import Program
from gamespec.seats.history import Changed, Dealt, Fished, Left
from gamespec.seats.memory import Memory, masked
from gamespec_compiler import limits
from gamespec_compiler.analysis.visibility import is_everyone
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph.rules import Face

Meant = Sequence[int] | None  # the slots that a rule names, if the seat can work that out


class Sight:
    """It follows from the rules and the seat alone, but for the memory, which each match gives it anew."""

    def __init__(self, program: Program, seat: int, memory: Memory) -> None:
        self.memory, self.seat, self._knowledge = memory, seat, program.knowledge
        self._sightings: dict[tuple[int, Glimpse], Sighting] = {}
        self.granted = [
            # What every player sees would be too much for a watcher, where there is only one player.
            sorted(zone.showing)
            if seat == WATCHER and zone.visibility == "private"
            else self._knowledge.fields_known(bits, zone.kind, seat)
            for bits, (zone, _) in zip(self._knowledge.grants, program.layout.places, strict=True)
        ]
        places = enumerate(program.layout.places)
        self.foreign = {at for at, (zone, index) in places if zone.visibility == "private" and index[0] != seat}
        self.foreign |= memory.pools.of.keys()
        self.foreign_in_order = sorted(self.foreign)

    def with_memory(self, memory: Memory) -> "Sight":
        twin = copy(self)
        twin.memory = memory
        if len(self._sightings) > limits.PIECES:  # counters can give a piece any number of faces
            self._sightings = {}
        return twin

    def is_told(self, line: fx.Say | fx.Show, audience: Container[int]) -> bool:
        """A watcher gets only the lines that are written for all. That another happens to reach all may be secret."""
        if self.seat == WATCHER:
            return is_everyone(line.audience, len(self._knowledge.seats)) and 0 in audience
        return self.seat in audience

    def sighting(self, number: int, is_lost: bool = False) -> Sighting:
        """A piece that the seat has lost track of may have been changed since."""
        kind, _, seen, _, _ = self.memory.slots[number]
        seen = masked(seen, self.memory.box.printed[kind]) if is_lost else seen
        if not (sighting := self._sightings.get((kind, seen))):
            known = self._knowledge.bits_of(self.seat, [field for field, value in enumerate(seen) if value is not None])
            sighting = self._sightings[kind, seen] = Sighting(kind, tuple([value or 0 for value in seen]), known)
        return sighting

    def listed(self, numbers: Sequence[int]) -> Sequence[int]:
        """In their order if that is known."""
        slots = self.memory.slots
        if len({slots[one].seen for one in numbers}) < 2 or all(slots[one].is_placed for one in numbers):
            return numbers
        return sorted(numbers, key=lambda number: in_order(slots[number].seen))

    def find(self, spots: Sequence[Spot], meant: Meant, fields: Sequence[int], by_place: bool = False) -> list[int]:
        """The slot that stands for each piece, of which the seat is about to see these fields."""
        memory, piles, found = self.memory, self.memory.piles.copy(), list[int]()
        theirs = self.foreign.intersection([spot.pile for spot in spots])
        placed = {one for pile in theirs for one in piles[pile] if memory.slots[one].is_placed} if theirs else theirs
        for pile, position, face in spots:
            number = piles[pile][position]
            if pile in self.foreign and not (by_place and number in placed):
                free = [one for one in memory.piles[pile] if one not in found and not (by_place and one in placed)]
                among = self.among(free, pile, piles[pile], meant)
                is_followed = meant is not None and placed.issuperset(among) and self._are_known(among)
                if len(among) == 1 and meant is not None:
                    number = among[0]
                elif not (is_followed and number in among):
                    number = memory.single_out(pile, among, masked(face, [*fields, *self.granted[pile]]))
            if fields and None in memory.slots[number].seen:
                memory.see(number, masked(face, fields))
            found.append(number)
        return found

    def among(self, free: list[int], pile: int, before: Sequence[int], meant: Meant) -> list[int]:
        """Those that were meant when the pile was as `before`. Singling out others may have renewed them since."""
        named = (
            {now for now, then in zip(self.memory.piles[pile], before, strict=True) if then in meant} if meant else ()
        )
        return [one for one in free if one in named] or free

    def put(self, step: Step, meant: Meant, under: bool, by_place: bool) -> tuple[list[int], list[Handled]]:
        target = step.places[-1]
        numbers = self.find(step.spots, meant, self.granted[target], by_place)
        sources = {spot.pile for spot in step.spots}
        if sources & self.foreign:
            self.memory.history.append(Left(tuple(numbers)))
        self._lift(sources, numbers)
        self._land(numbers, target, under)
        if len(step.places) > 1:  # as one block
            return numbers, self._told("put", target, numbers, step.places[0], under)
        pairs = zip(step.spots, numbers, strict=True)
        told = [Handled("put", target, (self.sighting(one),), spot.pile, under) for spot, one in pairs]
        return numbers, told[::-1] if under else told

    def swap_piles(self, step: Step) -> list[Handled]:
        left, right = step.places
        if left == right:
            return []
        ways = [(left, right), (right, left)]
        moved = [self.find([s for s in step.spots if s.pile == a], None, self.granted[b], True) for a, b in ways]
        self._lift(step.places, [*moved[0], *moved[1]])
        self.memory.history += [Left(tuple(numbers)) for numbers in moved]
        for numbers, (_, target) in zip(moved, ways, strict=True):
            self._land(numbers, target, under=False)
        return [told for ones, (a, b) in zip(moved, ways, strict=True) for told in self._told("put", b, ones, a)]

    def swap_pieces(self, step: Step, meant: tuple[Meant, Meant]) -> list[Handled]:
        memory, (one, other) = self.memory, step.spots
        if one.pile == other.pile and one.pile in self.foreign:  # so even whether they are two is not seen
            found = (self.find([spot], named, ()) for spot, named in zip(step.spots, meant, strict=True))
            told = [told for numbers in found for told in self._told("put", one.pile, numbers, one.pile)]
            memory.place(memory.piles[one.pile], len(memory.piles[one.pile]) == 1)
            return told[::-1]
        (left,) = self.find([one], meant[0], self.granted[other.pile])
        memory.held.add(left)
        rest = meant[1] or [number for number in memory.piles[other.pile] if number != left]
        is_blind = not meant[1] and other.pile in self.foreign and rest
        seen = masked(other.face, [*self.granted[one.pile], *self.granted[other.pile]])
        right = (
            memory.single_out(other.pile, rest, seen)
            if is_blind
            else self.find([other], rest, self.granted[one.pile])[0]
        )
        were_placed = [memory.slots[number].is_placed for number in (left, right)]
        for pile in {one.pile, other.pile}:
            memory.piles[pile] = tuple({left: right, right: left}.get(held, held) for held in memory.piles[pile])
        memory.place([right], were_placed[0])
        memory.place([left], were_placed[1])
        return self._told("put", one.pile, [right], other.pile) + self._told("put", other.pile, [left], one.pile)

    def shuffle(self, step: Step) -> list[Handled]:
        (pile,) = step.places
        self._mix(pile, step.faces, 0)
        self.memory.history.append(Dealt(self.memory.piles[pile]))
        return [Handled("shuffle", pile)]

    def deal(self, step: Step) -> list[Handled]:
        memory, (source, target), count = self.memory, step.places, step.value
        if not count:
            return []
        if source in memory.pools.of:
            spots = tuple(Spot(source, 0, face) for face in step.faces[-count:])
            numbers, told = self.put(evolve(step, spots=spots), None, under=False, by_place=False)
            memory.history.append(Fished(tuple(numbers)))
            return told
        self._mix(source, step.faces, count)
        memory.piles[source], dealt = memory.piles[source][:-count], memory.piles[source][-count:]
        for number, face in zip(dealt, step.faces[-count:], strict=True):
            memory.see(number, masked(face, self.granted[target]))
        memory.history.append(Dealt(dealt))
        self._land(dealt, target, under=False)
        return self._told("put", target, dealt, source)

    def show(self, step: Step, meant: Meant, fields: Sequence[int]) -> tuple[list[int], list[Handled]]:
        fields = self._known_anyway(meant) or fields
        spots = self._hiding_order(step.spots, fields)
        numbers = self.find(spots, meant, fields)
        pairs = zip(spots, numbers, strict=True)
        return numbers, [told for spot, number in pairs for told in self._told("show", spot.pile, [number])]

    def watch_a_peek(self, step: Step, meant: Meant) -> list[Handled]:
        """Others are shown these pieces. All that the seat adds is what it knew of them."""
        piles, told = self.memory.piles, []
        spots = self._hiding_order(step.spots, ())
        named = {pile: iter(self.listed([one for one in piles[pile] if one in (meant or ())])) for pile, _, _ in spots}
        for pile, position, face in spots:
            number = next(named[pile], None) if pile in self.foreign else piles[pile][position]
            unknown = Sighting(self.memory.slots[piles[pile][0]].kind, (0,) * len(face), 0)
            told.append(Handled("show", pile, (unknown if number is None else self.sighting(number),)))
        return told

    def change(
        self, step: Step, meant: Meant, field: int, how: str, reckoned: int | None = None
    ) -> tuple[list[int], list[Handled]]:
        """A field is rolled or set. The seat may have reckoned its new value, though the pile does not show it."""
        told = list[Handled]()
        rolled = dict(zip(step.spots, step.faces, strict=True))
        is_unseen = all(spot.pile in self.foreign and field not in self.granted[spot.pile] for spot in rolled)
        if known := self._known_anyway(meant) if is_unseen else ():
            rolled = {spot: rolled[spot] for spot in self._hiding_order(step.spots, known)}
        numbers = self.find(list(rolled), meant, known)
        for at, (spot, face) in enumerate(rolled.items()):
            value = face[field] if field in self.granted[spot.pile] else reckoned
            numbers[at] = self._changed(spot.pile, numbers[at], field, value, how == "roll")
            told += self._told(how, spot.pile, [numbers[at]])
        return numbers, told

    def stir_pools(self) -> None:
        """A piece there has no place, and its fields may change unseen."""
        memory = self.memory
        for pool in memory.pools.members:
            memory.place([number for number in memory.piles[pool] if memory.slots[number].is_placed], False)
            for number in memory.piles[pool]:
                kind, _, seen, _, _ = memory.slots[number]
                for field, value in enumerate(seen):
                    if value is not None and field not in memory.box.printed[kind]:
                        number = self._changed(pool, number, field, None, is_rolled=False)
            memory.implicate(memory.piles[pool])

    def _changed(self, pile: int, number: int, field: int, value: int | None, is_rolled: bool) -> int:
        """The slot that takes over."""
        memory, old = self.memory, self.memory.slots[number]
        seen, is_counter = (*old.seen[:field], value, *old.seen[field + 1 :]), field in memory.box.counters[old.kind]
        new = memory.renew(pile, number, old._replace(seen=seen, is_implicated=old.is_implicated or is_counter))
        memory.successors[number] = new
        if memory.is_held(number):
            memory.held.add(new)
        memory.history.append(Changed(new, field, is_rolled))
        return new

    def hear_of(self, meant: Meant, faces: Sequence[Face]) -> bool:
        """These pieces are announced. Returns whether the seat can tell which is which."""
        slots = self.memory.slots
        if meant is not None and sorted(faces) == sorted((slots[one].seen for one in meant), key=in_order):
            return True
        if meant is None or len(meant) != 1:
            return False
        self.memory.see(meant[0], faces[0])
        return True

    def in_full(self, announced: Seen) -> Seen:
        """With nothing of who else knows the pieces."""
        if isinstance(announced, list):
            return [self.in_full(piece) for piece in announced]  # type: ignore[misc]
        if not isinstance(announced, Sighting):
            return announced
        return Sighting(announced.kind, announced.face, self._knowledge.bits_of(self.seat, range(len(announced.face))))

    def _are_known(self, numbers: Sequence[int]) -> bool:
        return all(None not in self.memory.slots[one].seen for one in numbers)

    def _known_anyway(self, meant: Meant) -> Sequence[int]:
        """Every field, if the seat knows these pieces but not their order. It may then see them again, sorted."""
        slots = self.memory.slots
        if meant and self._are_known(meant) and not all(slots[one].is_placed for one in meant):
            return range(len(slots[meant[0]].seen))
        return ()

    def _hiding_order(self, spots: Sequence[Spot], fields: Sequence[int]) -> Sequence[Spot]:
        if not any(spot.pile in self.foreign for spot in spots):
            return spots

        def key(spot: Spot) -> tuple[object, ...]:
            if spot.pile not in self.foreign:
                return spot.pile, spot.position
            return spot.pile, in_order(masked(spot.face, [*fields, *self.granted[spot.pile]]))

        pooled = [spot for spot in spots if spot.pile in self.memory.pools.of]  # which have no position to differ in
        return sorted([*set(spots).difference(pooled), *pooled], key=key)

    def _mix(self, pile: int, faces: Sequence[Face], leaving: int) -> None:
        """The faces are as they lie afterwards, those that leave last."""
        memory, staying = self.memory, len(faces) - leaving
        is_a_bag = pile in self.foreign and bool(self.granted[pile])
        memory.mix(pile, is_placed=not is_a_bag, is_shuffle=not leaving)
        if self.granted[pile]:
            seen: list[Glimpse] = [masked(face, self.granted[pile]) for face in faces]
            seen[:staying] = sorted(seen[:staying], key=in_order) if is_a_bag else seen[:staying]
            for number, glimpse in zip(memory.piles[pile], seen, strict=True):
                memory.see(number, glimpse)

    def _lift(self, sources: Iterable[int], numbers: Sequence[int]) -> None:
        piles, gone = self.memory.piles, set(numbers)
        for pile in sources:
            piles[pile] = tuple(filterfalse(gone.__contains__, piles[pile]))

    def _land(self, numbers: Sequence[int], target: int, under: bool) -> None:
        memory, there = self.memory, self.memory.piles[target]
        memory.place([number for number in numbers if not memory.slots[number].is_placed], True)
        memory.piles[target] = (*numbers, *there) if under else (*there, *numbers)

    def _told(
        self, how: str, pile: int, numbers: Sequence[int], source: int | None = None, under: bool = False
    ) -> list[Handled]:
        return [Handled(how, pile, tuple(map(self.sighting, numbers)), source, under)] if numbers else []
