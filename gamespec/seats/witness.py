"""Following a match as one seat. Its log, its view and its imagined worlds are all made from what this keeps.

Everyone sees the moves, the open variables and the handling of pieces. The rest the witness works out for itself, by
going through the rules (`follower.py`). Of the steps in which another player gathers a move it sees only the last.

The one rule: nothing that is kept here may depend on what the seat has not seen, not even on whether a line ran.
"""

from collections.abc import Sequence
from copy import copy
from typing import Any

from gamespec.interpreter.chance import Chance
from gamespec.interpreter.events import Chose, Event, Rested, Seen, Sighting
from gamespec.interpreter.knowledge import WATCHER, in_order
from gamespec.interpreter.position import Position
from gamespec.seats.branches import Stretch
from gamespec.seats.follower import Follower
from gamespec.seats.memory import Slot, masked
from gamespec.seats.reckoning import Secret, Unknown, scene_of
from gamespec.seats.study import Study
from gamespec.seats.variables import pieces_in, with_pieces
from gamespec_compiler import limits
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.rules import Formula
from gamespec_compiler.graph.types import NONE, Sort, Type


class Witness:
    def __init__(self, study: Study, seat: int, p: Position | None = None) -> None:
        """With a position it starts there, knowing only what the bits say. Otherwise it starts before the setup."""
        self.study, self.seat, self.has_seen_all = study, seat, p is None
        program, self._graph = study.program, study.program.graph
        self.sight, self.variables = study.sight(seat), study.variables(seat)
        self.memory = memory = self.sight.memory
        self.events: list[Event] = []  # as the seat saw them
        self.is_in_doubt = bool(memory.pools.of)  # whether there is anything that the candidates do not capture
        self.answered: tuple[int, ...] = ()  # the others whose moves are chosen, and not yet revealed
        start = p or program.laid_out(Chance(0))
        self.state = start.state  # where play last came to rest
        for pile, pieces in enumerate(memory.pools.merged(start.piles)):
            kind = program.layout.places[pile][0].kind
            known = (program.knowledge.fields_known(start.known[piece], kind, seat) for piece in pieces)
            known = (self.sight.granted[pile] for _ in pieces) if seat == WATCHER else known
            known = (fields * (pile not in memory.pools.of) for fields in known)
            seen = [masked(start.faces[piece], fields) for piece, fields in zip(pieces, known, strict=True)]
            is_placed = pile not in self.sight.foreign or len(set(seen)) < 2
            slots = (
                Slot(kind, study.box.fitting(kind, one), one, is_placed, bool(study.box.counters[kind]))
                for one in (seen if is_placed else sorted(seen, key=in_order))
            )
            memory.piles[pile] = tuple(map(memory.new, slots) if p else map(memory.start_with, pieces, seen))
        self.sight.stir_pools()
        self.scene = scene_of(memory, memory.piles, start.cells.copy(), [Secret()] * self._graph.slots)
        if p:
            self._know_at_a_glance(p)

    def _know_at_a_glance(self, p: Position) -> None:
        """Of the secret variables it has only the pieces that the rules are busy with, where they lie in plain view."""
        knowledge, slots = self.study.program.knowledge, dict[int, int]()
        for at, (pieces, numbers) in enumerate(zip(p.piles, self.memory.piles, strict=True)):
            if knowledge.owners[at] == self.seat or self.study.program.layout.places[at][0].visibility == "open":
                slots.update(zip(pieces, numbers, strict=True))
        for cell in self.variables.unseen:
            held, value = self.variables.declared[cell], p.cells[cell]
            is_mine = held.is_internal and self.variables.owners[cell] in (None, self.seat)
            if is_mine and held.type.sort is Sort.PIECE and slots.keys() >= set(pieces_in(value)):
                self.scene.cells[cell] = with_pieces(value, slots.__getitem__)
            elif held.is_internal and held.visibility == "private":
                self.scene.cells[cell] = self.variables.default(cell)  # as until a move is revealed
            else:
                self.scene.cells[cell] = Secret()
        self.variables.settle(self.scene, self.study.reckoner)

    def copy(self) -> "Witness":
        twin = copy(self)
        twin.memory, twin.events = self.memory.copy(), self.events.copy()
        twin.sight = self.sight.with_memory(twin.memory)
        twin.scene = scene_of(twin.memory, twin.memory.piles, self.scene.cells.copy(), self.scene.locals.copy())
        return twin

    def follow(self, events: Sequence[Event]) -> None:
        """The referee's events, up to some decision or to the end."""
        start = 0
        for at, event in enumerate(events):
            if isinstance(event, Rested):
                first = events[start]
                if not (isinstance(first, Chose) and first.rule.is_partial and first.seat != self.seat):
                    Follower(self, Stretch(self.study, self.sight, self.scene, events[start:at], event)).follow()
                start = at + 1

    def reckon_at(self, formula: Formula, index: tuple[int, ...]) -> Seen:
        for slot, value in zip(formula.slots, index, strict=True):
            self.scene.locals[slot] = value
        return self.reckon(formula.value)

    def reckon(self, node: ex.Expression, allowance: int = limits.WORK) -> Seen:
        """None if the seat cannot work it out."""
        self.scene.allowance = allowance
        try:
            value = self.study.reckoner.work_out(node, self.scene)
        except Unknown:
            return None
        finally:
            self.scene.allowance = limits.WORK
        return self._as_seen(node.type, value)

    def cell(self, cell: int) -> Seen:
        value = self.scene.cells[cell]
        return None if type(value) is Secret else self._as_seen(self.variables.declared[cell].type, value)

    def _as_seen(self, held: Type, value: Any) -> Seen:
        if held.sort is not Sort.PIECE:
            return list(value) if held.many else value
        if not held.many:
            return self._piece_as_seen(value)
        return [*map(self._piece_as_seen, value if NONE in value else self.sight.listed(value))]

    def _piece_as_seen(self, piece: int) -> int | Sighting:
        return piece if piece == NONE else self.sight.sighting(piece, self.scene.is_lost(piece))
