"""The features of a position: all that the chooser can see on the table, with every player counted from them.

Nothing here reads a field, a variable or a count that the chooser does not know. The order in another's hand cannot
show either, since the network only adds up its features, and those sums are exact.
"""

from attrs import evolve

from gamespec.bots.quick.tape import Tape
from gamespec.native.ir.memory import Array
from gamespec.native.ir.values import Int, Operand
from gamespec.native.rules.knowledge import Knowledge
from gamespec.native.rules.lists import Items, stretch
from gamespec.native.rules.world import Pile, World
from gamespec_compiler.analysis.inventory import faces_of, printed
from gamespec_compiler.graph.rules import Indexed, Variable, Zone
from gamespec_compiler.graph.types import NUMBER, Sort, Type

_MOST_PLACES = 400  # of one zone or variable with rows of their own; further ones share them
_MOST_ROWS = 3_000  # for one field, or for the faces, of one zone
_MOST_PIECES = 40  # that are looked at in an open pile, from the top
_COPIES = 5  # of one face or value in a pile that are told apart, so that three alike are more than three times one
_MANY_CELLS = 8  # then those that hold their default are left out


class TableFeatures:
    def __init__(self, world: World, tape: Tape) -> None:
        self.world, self.tape, self._code, self._graph = world, tape, world.code, world.graph
        self.knowledge = Knowledge(world, tracked=True)
        # By kind and field: for each pile that is the chooser's or everyone's, how many show each value.
        self.tallies: dict[tuple[int, int], list[Array]] = {}

    def write(self) -> None:
        world, graph, tape = self.world, self._graph, self.tape
        deciding = [at for at, state in enumerate(graph.states) if state.decision]
        numbers = world.memory.table([deciding.index(at) if at in deciding else 0 for at in range(len(graph.states))])
        tape.always()
        tape.one_of(numbers[world.state.value], len(deciding))
        tape.one_of(world.chooser.value, graph.players)
        for at, variable in enumerate(graph.variables):
            if variable.visibility != "hidden":
                self._variable(at, variable)
        for at, zone in enumerate(graph.zones):
            if not zone.hides_count or zone.visibility == "private":
                self._zone(at, zone)

    def field_type(self, kind: int, field: int) -> Type:
        """A printed number is no wider than the pieces have it."""
        declared, values = self._graph.kinds[kind].fields[field], [one[field] for one in faces_of(self._graph, kind)]
        if declared.type.sort is not Sort.NUMBER or declared.changes or declared.type.optional or not values:
            return declared.type
        return evolve(declared.type, low=min(values), high=max(values))

    def known(self, piece: Int) -> Int:
        return self.knowledge.fields_known(piece, self.world.chooser.value)

    def telling_fields(self, kind: int) -> list[int]:
        """Those that differ among the pieces, and do not follow from an earlier one as a cost does from a name."""
        faces, fields = set(faces_of(self._graph, kind)), self._graph.kinds[kind].fields

        def follows(field: int, other: int) -> bool:
            return not fields[other].changes and len({(one[other], one[field]) for one in faces}) == len(
                {one[other] for one in faces}
            )

        return [
            at
            for at, field in enumerate(fields)
            if field.changes
            or not (len({one[at] for one in faces}) < 2 or any(follows(at, other) for other in range(at)))
        ]

    def face(self, piece: Int, kind: int, place: Operand = 0, places: int = 1, is_wanted: Operand = 1) -> None:
        """Each field that is known."""
        known = self.known(piece)
        for field in self.telling_fields(kind):
            value, held = self.world.field(piece, kind, field), self.field_type(kind, field)
            self.tape.value(value, held, place, places, (known >> field) & 1 & is_wanted)

    def offset_of(self, store: Indexed, place: Int) -> Int:
        """Where that place is, if its players are counted from the chooser. The chooser's own come first."""
        if self._graph.player not in store.per:
            return place
        players, indexes = self._graph.players, store.indexes()
        offsets = {index: offset for offset, index in enumerate(indexes)}
        table = [
            offsets[
                tuple(
                    (one + seat) % players if per.sort is Sort.PLAYER else one
                    for one, per in zip(index, store.per, strict=True)
                )
            ]
            for seat in range(players)
            for index in indexes
        ]
        return self.world.memory.table(table)[self.world.chooser.value * store.size + place]

    def _variable(self, at: int, variable: Variable) -> None:
        code, world, held = self._code, self.world, variable.type
        count = variable.size // self._graph.players if variable.visibility == "private" else variable.size
        depth = code.int(0)
        if variable.is_internal and count > 1:  # only the innermost call matters
            depths = (  # there is none if no call is ever made
                world.cells[at][0]
                for at, one in enumerate(self._graph.variables)
                if one.is_internal and one.type == variable.per[-1] and not one.per
            )
            depth, count = next(depths, depth), 1
        places = min(count, _MOST_PLACES)
        for place in code.count(count):
            offset = self.offset_of(variable, place) + depth
            if held.many:
                self._list(
                    stretch(world.cells[at], offset * variable.room, world.list_lengths[at][offset]),
                    held,
                    place % places,
                    places,
                )
            elif held.sort is Sort.PIECE:
                piece = world.cells[at][offset]
                self.face(piece.at_least(0), self._graph.kind_index(held.name), place % places, places, piece >= 0)
            else:
                value = world.cells[at][offset]
                self.tape.value(
                    value, held, place % places, places, (value != variable.default) | int(count <= _MANY_CELLS)
                )

    def _list(self, items: Items, held: Type, place: Int, places: int) -> None:
        self.tape.value(items.length, evolve(NUMBER, low=0, high=min(20, items.length.high)), place, places)
        if held.sort is Sort.PIECE:
            self._pieces(items, self._graph.kind_index(held.name), place, places, is_tallied=places == 1)
        else:
            for item in items:
                self.tape.value(item, held.item, place, places)

    def _zone(self, at: int, zone: Zone) -> None:
        code, world, graph = self._code, self.world, self._graph
        count = zone.size // graph.players if zone.hides_count else zone.size
        places, heights = min(count, _MOST_PLACES), evolve(NUMBER, low=0, high=len(world.members[zone.kind]))
        is_sorted = any(
            per.sort is Sort.ENUM and per == field.type for per in zone.per for field in graph.kinds[zone.kind].fields
        )
        is_a_stack = is_sorted or (zone.visibility == "hidden" and not zone.per)
        for place in code.count(count):
            pile = world.pile(at, self.offset_of(zone, place))
            height = world.height(pile)
            self.tape.value(height, heights, place % places, places, (height > 0) | int(count <= _MANY_CELLS))
            if zone.visibility != "private" and not is_sorted and zone.per != (graph.player,):
                for end in self.ends(pile)[: 1 if zone.per else 2]:
                    self.face(end, zone.kind, place % places, places, height > 0)
            if not is_a_stack:
                shown = height if zone.visibility == "private" else height.at_most(_MOST_PIECES)
                pieces = stretch(world.pieces, pile.start + height - shown, shown)
                self._pieces(pieces, zone.kind, place % places, places, is_tallied=zone.per in ((), (graph.player,)))

    def ends(self, pile: Pile) -> list[Int]:
        """The top piece and the bottom one; of an empty pile, some piece."""
        top = (self.world.height(pile) - 1).at_least(0)
        return [self.world.pieces[pile.start + top], self.world.pieces[pile.start]]

    def _pieces(self, pieces: Items, kind: int, place: Int, places: int, is_tallied: bool) -> None:
        """By its face where that is known and printed, and otherwise field by field."""
        code, world, declared = self._code, self.world, self._graph.kinds[kind]
        faces, fields = (
            len({printed(declared, face) for face in faces_of(self._graph, kind)}),
            self.telling_fields(kind),
        )
        has_faces = len(fields) > 1 and not any(one.changes or one.type.sort is Sort.PLAYER for one in declared.fields)
        sizes = {field: self.tape.codes(code.int(0), self.field_type(kind, field))[0][1] for field in fields}
        copies = {
            key: world.memory.array(2 * size, 0, 255)
            for key, size in (sizes | {-1: faces} if has_faces else sizes).items()
        }
        half = (place != 0) if is_tallied else code.int(1)  # the first is kept, for the features of the choices
        for key, array in copies.items():
            array.clear(array.size // 2, start=half * (array.size // 2))
            if is_tallied and key >= 0:
                self.tallies.setdefault((kind, key), []).append(array)

        # Pieces that go by their face are not counted among these, or the order of another's hand would show.
        partly_known = {field: world.memory.array(size, 0, 255) for field, size in sizes.items() if has_faces}
        for array in partly_known.values():
            array.clear(array.size)

        def count_in(array: Array, at: Int, is_counted: Int) -> Int:
            array[at] = ((earlier := array[at]) + is_counted).at_most(255)
            return earlier

        def note(key: int, index: Int, is_known: Int, is_wanted: Int) -> None:
            size = copies[key].size // 2
            earlier = count_in(copies[key], half * size + index, is_known)
            earlier = count_in(partly_known[key], index, is_wanted) if key in partly_known else earlier
            count = min(places * size * _COPIES, _MOST_ROWS)
            self.tape.one_of(
                ((place * size + index) * _COPIES + earlier.at_most(_COPIES - 1)) % count, count, is_wanted
            )

        for piece in pieces:
            known = self.known(piece)
            with code.when(known):
                is_whole = (known == (1 << len(declared.fields)) - 1) & int(has_faces)
                if has_faces:
                    note(-1, world.likeness(piece, kind), is_whole, is_whole)
                for field in fields:
                    (index, _), *_ = self.tape.codes(world.field(piece, kind, field), self.field_type(kind, field))
                    note(field, index, (known >> field) & 1, (known >> field) & 1 & (is_whole ^ 1))
