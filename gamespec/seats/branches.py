"""Telling which way a secret `if` went from what could be seen afterwards, and from nothing else.

`if top(deck).bomb: lives -= 1` gives itself away, since `lives` has changed or has not. But where a loop counts the
bombs in a pile, only the total is seen, and no single round of it can be told.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from gamespec.interpreter.events import Event, Passed, Performed, Rested, Spot, Step
from gamespec.interpreter.knowledge import in_order
from gamespec.interpreter.recording import name_of
from gamespec.seats.foresight import Foresight, next_seen
from gamespec.seats.memory import masked
from gamespec.seats.reckoning import Scene, Secret, Unknown
from gamespec.seats.sight import Sight
from gamespec.seats.study import Study
from gamespec_compiler.analysis.access import free_locals, reads, writes
from gamespec_compiler.analysis.outlook import Sign, signs_of
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.walk import walk

Name = int | tuple[int | None]  # the slot of a local, or the cell of a variable


class Stretch:
    """Play from one decision to the next, for a seat that has seen all of it before it thinks it over."""

    def __init__(self, study: Study, sight: Sight, scene: Scene, events: Sequence[Event], rest: Rested) -> None:
        self._study, self._sight, self._scene, self.rest = study, sight, scene, rest
        self.events = sight.memory.pools.as_seen(events)
        self.reached: list[Step] = []  # the follower adds each as it comes to it
        self._counted = 0
        self.jumbled_loops = 0  # that the seat is in, and whose rounds it may take in another order than the real one
        self._variables = study.variables(sight.seat)
        self.goal = Sign("end" if rest.chooser is None else "rest", rest.state)

    @cached_property
    def _steps(self) -> list[Step]:
        return _flat([step for event in self.events if isinstance(event, Performed) for step in event.steps])

    def is_last_entry(self, event: Event) -> bool:
        """Into the state where play comes to rest."""
        entry = Passed(self._study.program.graph.states[self.rest.state].site)
        return event is next((one for one in reversed(self.events) if one == entry), None)

    def fields_to_come(self, name: Name, spots: Sequence[Spot]) -> list[list[int]]:
        """What the seat sees of each piece of an argument, as the rules go on to handle it by that name or a copy."""
        sight, names, waiting = self._sight, {name}, dict(enumerate(spots))
        fields = [list(sight.granted[spot.pile]) for spot in spots]
        if all(len(one) == len(spots[0].face) for one in fields):
            return fields
        for step in self._steps[len(self.reached) :]:
            match effect := step.effect:
                case fx.Bind():
                    (names.add if _name_in(effect.value, step) in names else names.discard)(effect.slot)
                case fx.For():
                    (names.add if _name_in(effect.items, step) in names else names.discard)(effect.slot)
                case fx.Assign():
                    (names.add if _name_in(effect.value, step) in names else names.discard)((step.places[0],))
                case fx.Put() if step.spots and _name_in(effect.pieces, step) in names:
                    for at in _found_among(step.spots, waiting):
                        fields[at] += sight.granted[step.places[0]]
                        del waiting[at]
                    if not waiting:
                        break
                case fx.Show() if _name_in(effect.pieces, step) in names and step.spots:
                    for at in _found_among(step.spots, waiting) if sight.is_told(effect, step.value) else ():
                        fields[at] += effect.fields
                case fx.Jump() if not self._study.program.graph.states[effect.state].is_part:
                    break
                case fx.Shuffle() | fx.Deal() | fx.RollField() | fx.SetField() | fx.Reset() if _stirs(step, waiting):
                    break
                case _:
                    pass
        return fields

    def shows_the_branch(self, line: fx.If) -> bool:
        if self._points_at_a_piece(line):
            return True
        return not all(
            self._could_follow(line, holds) and self._could_come_next(line, holds) for holds in (True, False)
        )

    def _could_come_next(self, line: fx.If, holds: bool) -> bool:
        if self.jumbled_loops:
            return True
        sight, study = self._sight, self._study
        seen = next_seen(islice(self._steps, len(self.reached), None), sight, self._variables.is_seen)
        foresight = Foresight(study.reckoner, self._variables, sight, seen, self.rest)
        return foresight.is_possible(line.then if holds else line.otherwise, study.ways_onward[id(line)], self._scene)

    def hiding_order(self, loop: fx.For, step: Step, items: Sequence[Any]) -> tuple[list[Any], list[list[Step]]]:
        """The items and rounds of a loop over others' private pieces, in an order that says nothing of theirs."""
        sight, rounds, slots = self._sight, step.blocks, self._sight.memory.slots
        items = self._scene.current(items) if step.spots else items
        is_known = bool(items and step.spots) and all(None not in slots[one].seen for one in items)
        is_known = is_known and not any(map(self._scene.is_lost, items))
        names: list[Any] = [Secret() for _ in rounds]
        if is_known:
            left = list(items)
            for at, spot in enumerate(step.spots[: len(rounds)]):
                names[at] = next(
                    one for one in left if one in sight.memory.piles[spot.pile] and slots[one].seen == spot.face
                )
                left.remove(names[at])
            sight.memory.held.update(names)
        if writes(loop) or any(isinstance(part, fx.Jump | fx.End) for part in walk(loop)):
            return names, rounds

        def key(at: int) -> list[Any]:
            shown = [
                (
                    spot.pile,
                    -1 if spot.pile in sight.foreign else spot.position,
                    in_order(masked(spot.face, one.effect.fields)),
                )
                for one in _flat(rounds[at])
                if isinstance(one.effect, fx.Show) and sight.is_told(one.effect, one.value)
                for spot in one.spots
            ]
            return [step.spots[at].face if is_known else (), sorted(shown)]

        order = sorted(range(len(rounds)), key=key)
        return [names[at] for at in order], [rounds[at] for at in order]

    @cached_property
    def _ahead(self) -> Counter[Sign]:
        return Counter(sign for step in self._steps for sign in self._seen_of(step))

    def _signs_to_come(self) -> set[Sign]:
        for step in self.reached[self._counted :]:
            self._ahead.subtract(self._seen_of(step))
        self._counted, first = len(self.reached), self._study.program.layout.first_cell
        now, then = map(self._variables.masked, (self._scene.cells, self.rest.cells))
        changed = [
            at for at in range(len(first) - 1) if now[first[at] : first[at + 1]] != then[first[at] : first[at + 1]]
        ]
        return {*+self._ahead, *(Sign("variable", at) for at in changed), self.goal}

    def _seen_of(self, step: Step) -> Iterable[Sign]:
        if isinstance(step.effect, fx.Say):
            return signs_of(step.effect) if step.value and self._sight.is_told(step.effect, step.value[0]) else ()
        return _handling(step) if step.places and step.places[-1] not in self._sight.memory.pools.of else ()

    def _is_surely_heard(self, effect: fx.Effect, line: fx.If, earlier: list[fx.Effect]) -> bool:
        if not (isinstance(effect, fx.Say) and effect.audience):
            return False
        if reads(effect.audience) & writes(*earlier) or not free_locals(effect.audience) <= free_locals(line):
            return False
        try:
            return self._sight.is_told(effect, self._study.reckoner.work_out(effect.audience, self._scene))
        except Unknown:
            return False

    def _could_follow(self, line: fx.If, holds: bool) -> bool:
        outlook, seen = self._study.outlook, self._signs_to_come()
        if not seen <= outlook.through(line, holds):
            return False
        earlier: list[fx.Effect] = []
        for effect in line.then if holds else line.otherwise:
            if any(isinstance(part, fx.Jump | fx.End) for part in walk(effect)):
                break
            if (
                _is_always_seen(self._study.program.graph, effect) or self._is_surely_heard(effect, line, earlier)
            ) and not signs_of(effect) <= seen:
                return False
            is_last_word = isinstance(effect, fx.Assign) and not signs_of(effect) & outlook.after(effect)
            is_settled = not reads(effect) & writes(*earlier) and free_locals(effect) <= free_locals(line)
            if isinstance(effect, fx.Assign) and is_last_word and is_settled and not self._could_assign(effect):
                return False
            earlier.append(effect)
        return True

    def _could_assign(self, effect: fx.Assign) -> bool:
        reckoner, first = self._study.reckoner, self._study.program.layout.first_cell[effect.target.variable]
        try:
            offset, value = (reckoner.work_out(one, self._scene) for one in (effect.target.offset, effect.value))
        except Unknown:
            return True
        is_comparable = self._variables.is_seen[first + offset] and not effect.value.type.many
        return bool(not is_comparable or self.rest.cells[first + offset] == value)

    def _points_at_a_piece(self, line: fx.If) -> bool:
        """A clue: `for card in hand if …: show card.colour`. The seat sees which places are pointed at."""
        shows = [one for one in line.then[:1] if isinstance(one, fx.Show)]
        if line.otherwise or not shows or (local := _named_by(shows[0].pieces)) is None:
            return False
        loop = next((one.effect for one in reversed(self.reached) if isinstance(one.effect, fx.For)), None)
        if not (loop and loop.slot == local and isinstance(loop.items, ex.Contents)):
            return False
        number, piles = self._scene.locals[local], self._sight.memory.piles
        if type(number) is Secret or any(number in piles[pile] for pile in self._sight.foreign):
            return False
        rivals = [one for one in walk(loop) if isinstance(one, fx.Show) and one is not shows[0]]
        if rivals or signs_of(shows[0]) & self._study.outlook.after(loop):
            return False
        try:
            return self._sight.is_told(shows[0], self._study.reckoner.work_out(shows[0].audience, self._scene))
        except Unknown:
            return False


def _flat(steps: Iterable[Step]) -> list[Step]:
    flat = []
    for step in steps:
        flat.append(step)
        for block in step.blocks:
            flat += _flat(block)
    return flat


def _found_among(spots: Sequence[Spot], waiting: dict[int, Spot]) -> list[int]:
    """For each of those pieces, the key of another that is waiting, lies in the same pile and looks the same."""
    found = list[int]()
    for pile, _, face in spots:
        found += [at for at, one in waiting.items() if (one.pile, one.face) == (pile, face) and at not in found][:1]
    return found


def _stirs(step: Step, waiting: dict[int, Spot]) -> bool:
    piles = {*step.places, *(spot.pile for spot in step.spots)}
    return any(spot.pile in piles for spot in waiting.values())


def _name_in(node: ex.Expression, step: Step) -> Name | None:
    name = name_of(node)
    return None if name is None else name.slot if isinstance(name, ex.Local) else (step.source,)


def _named_by(pieces: ex.Expression) -> int | None:
    match pieces:
        case ex.Listing(items=[ex.Local(slot=slot)]):
            return slot
        case _:
            return None


def _handling(step: Step) -> list[Sign]:
    """Those of pieces that were seen to land or to be shuffled."""
    is_seen = isinstance(step.effect, fx.Put | fx.Transfer | fx.Deal | fx.Shuffle) and (
        step.spots or (step.value if isinstance(step.effect, fx.Deal) else isinstance(step.effect, fx.Shuffle))
    )
    return [sign for sign in signs_of(step.effect) if sign.sort == "zone"] if is_seen else []


def _is_always_seen(graph: RuleGraph, effect: fx.Effect) -> bool:
    match effect:
        case _ if any(sign.sort == "zone" and graph.zones[sign.which].hides_count for sign in signs_of(effect)):  # type: ignore[index]
            return False
        case fx.Put(pieces=ex.Listing(items=[_, *_])) | fx.Shuffle(target=ex.Contents()):
            return True
        case fx.Transfer(count=ex.Constant(value=count)) | fx.Deal(count=ex.Constant(value=count)):
            return count > 0
        case _:
            return False
