"""What one seat sees of the arguments of a move."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from attrs import evolve

from gamespec.interpreter.events import Chose, Sighting, Spot
from gamespec.interpreter.knowledge import in_order
from gamespec.interpreter.program import Program
from gamespec.seats.branches import Name, Stretch
from gamespec.seats.history import Argument, Picked
from gamespec.seats.memory import masked
from gamespec.seats.reckoning import Jumbled, Scene, Secret
from gamespec.seats.sight import Meant, Sight
from gamespec_compiler.analysis.inventory import is_piece
from gamespec_compiler.graph.expressions import Expression
from gamespec_compiler.graph.rules import Parameter


class Onlooker:
    """Watches one move being made, and gives the names of its arguments their values."""

    def __init__(
        self, program: Program, stretch: Stretch, sight: Sight, scene: Scene, meant: Callable[[Expression], Meant]
    ) -> None:
        self._program, self._stretch, self._sight, self._scene, self._meant = program, stretch, sight, scene, meant
        self._memory = sight.memory
        self._taken: set[int] = set()

    def watch(self, chose: Chose, noted: Sequence[int]) -> tuple[Argument, ...]:
        """If the move was gathered, its arguments are in the cells that are `noted`."""
        spots, arguments, is_own = iter(chose.spots), list[Argument](), chose.seat == self._sight.seat
        for at, (parameter, value) in enumerate(zip(chose.rule.parameters, chose.arguments, strict=True)):
            items = value if parameter.amount else (value,)
            own_spots = [*islice(spots, len(items))] if is_piece(parameter) else []
            if parameter.is_secret and not is_own:
                self._scene.locals[parameter.slot] = Secret()
                arguments.append(None)
                continue
            values, is_jumbled = items, False
            if own_spots:
                name: Name = (noted[at],) if noted else parameter.slot
                earlier = self._picked_earlier(noted[at]) if noted and is_own else None
                items = self._pick(parameter, name, own_spots, items if is_own else (), earlier)
                values, is_jumbled = [one.slot for one in items], [one.position for one in items].count(None) > 1
            self._scene.locals[parameter.slot] = (
                (Jumbled if is_jumbled else tuple)(values) if parameter.amount else values[0]
            )
            arguments.append(list(items) if parameter.amount else items[0])
        return tuple(arguments)

    def _picked_earlier(self, cell: int) -> Meant:
        """In the seat's own steps."""
        if type(held := self._scene.cells[cell]) is Secret:
            return None
        numbers = self._scene.current(held if isinstance(held, tuple) else (held,))
        return None if any(map(self._scene.is_lost, numbers)) else numbers

    def _pick(
        self, parameter: Parameter, name: Name, spots: list[Spot], own: Sequence[Sighting], earlier: Meant
    ) -> list[Picked]:
        memory, sight, fields = self._memory, self._sight, self._stretch.fields_to_come(name, spots)
        for at, piece in enumerate(own):
            if spots[at].pile in sight.foreign:
                fields[at] += self._program.knowledge.fields_known(piece.known, piece.kind, sight.seat)
        seen = [(spot, masked(spot.face, known)) for spot, known in zip(spots, fields, strict=True)]
        if len(spots) > 1 and any(spot.pile in sight.foreign for spot in spots):
            seen.sort(key=lambda one: (one[0].pile, in_order(one[1]) if one[0].pile in sight.foreign else []))
        piles, picked, meant = memory.piles.copy(), [], None
        for (pile, position, _), glimpse in seen:
            number = piles[pile][position]
            if pile in sight.foreign:
                meant = meant or earlier or self._meant(parameter.source)
                free = [one for one in memory.piles[pile] if one not in self._taken]
                number = memory.single_out(pile, sight.among(free, pile, piles[pile], meant), glimpse)
            memory.see(number, glimpse)
            memory.held.add(number)
            self._taken.add(number)
            picked.append(Picked(number, pile, None if pile in sight.foreign else position))
        return picked


def as_seen(program: Program, sight: Sight, chose: Chose, arguments: Sequence[Argument]) -> Chose:
    """By the end of the stretch, so that a card that is played face up is named in the move."""

    return Chose(chose.seat, chose.rule, tuple([_as_seen(program, sight, one) for one in arguments]))


def _as_seen(program: Program, sight: Sight, argument: Argument) -> Any:
    if isinstance(argument, list):
        return tuple([_as_seen(program, sight, one) for one in argument])
    if not isinstance(argument, Picked):
        return argument
    sighting = sight.sighting(argument.slot)
    if argument.position is not None and not program.knowledge.is_private[argument.pile]:
        return evolve(sighting, place=(argument.pile, argument.position + 1))
    return sighting
