"""The features of a choice: its verb, its arguments, and how each of those stands to the rest of the table."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import reduce

from attrs import evolve

from gamespec.bots.quick.patterns import Patterns
from gamespec.bots.quick.table import TableFeatures
from gamespec.bots.quick.traits import Traits
from gamespec.bots.strategies.compiled import ChooserEvaluator
from gamespec.native.ir.values import Int
from gamespec.native.rules.guard import Guard, Status
from gamespec_compiler import limits
from gamespec_compiler.analysis.access import free_locals
from gamespec_compiler.analysis.visibility import is_knowledge_public
from gamespec_compiler.graph.expressions import Expression
from gamespec_compiler.graph.probes import Probes, Trait, Verb
from gamespec_compiler.graph.rules import Indexed
from gamespec_compiler.graph.types import FLAG, NUMBER, Sort, Type

_MOST_STORES = 4  # that are looked up for one value
_MOST_PILES = 3  # whose ends a piece is compared with
_MOST_FIELDS = 3  # of a piece, for both
_PLACES = 8  # among the choices of a verb, that are told apart


class ChoiceFeatures:
    def __init__(self, table: TableFeatures, probes: Probes) -> None:
        self._table, self._probes, self._tape, self._world = table, probes, table.tape, table.world
        self._code, self._graph = self._world.code, self._world.graph
        self.patterns = Patterns(self._world, self._tape)
        self._found = self._world.memory.cell()
        self.work = self._world.memory.cell()  # that the probes have taken
        self.traits = {
            kind: Traits(table, kind, [trait for trait in probes.traits if trait.kind == kind])
            for kind in dict.fromkeys(trait.kind for trait in probes.traits)
        }

    def write_probes_of_position(self) -> None:
        for traits in self.traits.values():
            traits.note(self._holds)
        for probe in self._probes.of_position:
            self._probe(probe, (), (), ())

    def write(self, verb: Verb, arguments: Sequence[Int], place: Int, places: Int) -> None:
        """It is in that place among so many choices of its verb."""
        tape = self._tape
        tape.always()
        self.patterns.focus(verb.changed)
        probes = list(verb.probes)
        for slot, held, value in zip(verb.slots, verb.types, arguments, strict=True):
            is_shared = len(arguments) > 1 and held.sort in (Sort.PIECE, Sort.ENUM, Sort.PLAYER)
            own = [probe for probe in probes if is_shared and free_locals(probe) & set(verb.slots) == {slot}]
            probes = [probe for probe in probes if probe not in own]
            with self._once_for(value, held, place == 0) if is_shared else nullcontext():
                if held.sort is Sort.PIECE:
                    self._piece(value.known_within(0, len(self._graph.pieces)), held, place)
                else:
                    self._value(value, held)
                for probe in own:
                    self._probe(probe, verb.slots, verb.types, arguments)
        if [held.sort for held in verb.types] == [Sort.NUMBER]:
            tape.one_of((places - 1 - place).at_most(_PLACES), _PLACES + 1)
        for probe in probes:
            self._probe(probe, verb.slots, verb.types, arguments)
        for pieces in verb.pointed:
            self._pointed(pieces, verb, arguments)

    @contextmanager
    def _once_for(self, value: Int, held: Type, is_first: Int) -> Iterator[None]:
        """For the features of one argument of several. Later choices with the same value get a copy of them."""
        code, tape, count = self._code, self._tape, len(self._graph.pieces if held.sort is Sort.PIECE else held.values)
        starts, ends = (self._world.memory.array(count + 1, 0, tape.cells.size) for _ in range(2))
        with code.when(is_first):
            ends.clear(ends.size)
        at = (value + 1).known_within(0, count)
        for is_new in code.cases(ends[at] == 0):
            if is_new:
                starts[at] = tape.end.value
                yield
                ends[at] = tape.end.value
            else:
                tape.cells.copy(tape.end.value, tape.cells, starts[at], ends[at] - starts[at])
                tape.end.value += ends[at] - starts[at]

    def _ask(
        self,
        write: Callable[[ChooserEvaluator], None],
        slots: Sequence[int],
        types: Sequence[Type],
        given: Sequence[Int],
    ) -> Int:
        """Writes a function, since an expression leaves it for want of a secret. Gives whether it finished."""
        code, world, name = self._code, self._world, f"probe{self._code.fresh()}"
        with code.function(name, len(slots)) as values:
            evaluator = ChooserEvaluator(world, guard := Guard(code, world.stop))
            evaluator.locals[self._probes.chooser] = world.chooser.value
            for slot, held, value in zip(slots, types, values, strict=True):
                evaluator.locals[slot] = value.known_within(*world.bounds(held))
            guard.pay_as_it_goes()
            write(evaluator)
            self.work.value += code.int(limits.WORK) - guard.work.value
        return code.call(name, *given) == Status.FINISHED

    def _finder(self, probe: Expression) -> Callable[[ChooserEvaluator], None]:
        def find(evaluator: ChooserEvaluator) -> None:
            self._found.value = evaluator.value(probe)

        return find

    def _holds(self, trait: Trait, piece: Int) -> Int:
        held = Type(Sort.PIECE, self._graph.kinds[trait.kind].name)
        return self._ask(self._finder(trait.test), [trait.slot], [held], [piece]) & (self._found.value != 0)

    def _pointed(self, pieces: Expression, verb: Verb, arguments: Sequence[Int]) -> None:
        """The traits of each that the chooser sees, with what everyone knows of it, and the last one's once more."""
        table, tape, code, kind = self._table, self._tape, self._code, self._graph.kind_index(pieces.type.name)
        seats = range(self._graph.players) if is_knowledge_public(self._graph) else ()

        def write(evaluator: ChooserEvaluator) -> None:
            last, codes = code.variable(0), 0
            for piece, is_listed in evaluator.stream(pieces):
                common = reduce(
                    Int.__and__,
                    (table.knowledge.fields_known(piece, code.int(one)) for one in seats),
                    code.int(-bool(seats)),
                )
                index, codes = self.traits[kind].code(piece, common)
                is_seen = is_listed & table.knowledge.knows_face(piece, kind, self._world.chooser.value)
                tape.one_of(index, codes, is_seen)
                last.value = is_seen.select(index + 1, last.value)
            tape.one_of(last.value, codes + 1)

        start = tape.end.value
        with code.when(self._ask(write, verb.slots, verb.types, arguments) == 0):
            tape.end.value = start

    def _probe(self, probe: Expression, slots: Sequence[int], types: Sequence[Type], arguments: Sequence[Int]) -> None:
        code = self._code
        for has_value in code.cases(self._ask(self._finder(probe), slots, types, arguments)):
            if not has_value:
                self._tape.always()
            elif slots and probe.type.sort is not Sort.NUMBER:
                self._value(self._found.value, probe.type)
            else:
                self._tape.value(self._found.value, probe.type)

    def _value(self, value: Int, held: Type) -> None:
        self._tape.value(value, held)
        if held.columns:
            self.patterns.write(value, held)
        elif held.sort is not Sort.FLAG:
            self._relations(value, held, self._code.int(1))

    def _piece(self, piece: Int, held: Type, place: Int) -> None:
        table, tape, world, graph = self._table, self._tape, self._world, self._graph
        kind = graph.kind_index(held.name)
        known, fields = table.known(piece), table.telling_fields(kind)
        is_whole = known == (1 << len(graph.kinds[kind].fields)) - 1
        table.face(piece, kind)
        tape.one_of(place.at_most(_PLACES), _PLACES + 1, is_whole ^ 1)
        if kind in self.traits:
            self.traits[kind].write_odds(piece)
        if len(fields) > 1:
            tape.one_of(world.likeness(piece, kind), len(world.members[kind]), is_whole)
        if len(zones := [at for at, zone in enumerate(graph.zones) if zone.kind == kind]) > 1:
            places = [
                at * graph.players + ((index[0] - seat) % graph.players if zone.per[:1] == (graph.player,) else 0)
                for seat in range(graph.players)
                for at, zone in enumerate(graph.zones)
                for index in zone.indexes()
            ]
            where = world.memory.table(places)[world.chooser.value * world.lifted + world.where[piece]]
            tape.one_of(where, len(graph.zones) * graph.players)
        for field in fields[:_MOST_FIELDS]:
            value, own = world.field(piece, kind, field), table.field_type(kind, field)
            self._relations(value, own, (known >> field) & 1, table.tallies.get((kind, field), ()))
        in_the_open = [at for at in zones if graph.zones[at].visibility == "open" and not graph.zones[at].per]
        for pile in (world.pile(at, self._code.int(0)) for at in in_the_open[:_MOST_PILES] if len(fields) > 1):
            for other in table.ends(pile):
                self._comparison(piece, other, kind, is_whole & (world.height(pile) > 0))

    def _comparison(self, piece: Int, other: Int, kind: int, is_wanted: Int) -> None:
        """Lower, the same or higher, in each field."""
        signs, fields = self._code.int(0), self._table.telling_fields(kind)[:_MOST_FIELDS]
        for field in fields:
            own, theirs = (self._world.field(one, kind, field) for one in (piece, other))
            signs = signs * 3 + (own >= theirs) + (own > theirs)
        self._tape.one_of(signs, 3 ** len(fields), is_wanted)

    def _relations(self, value: Int, held: Type, is_known: Int, tallies: Sequence[object] | None = None) -> None:
        """What is kept or lies face down there, which variables have it, and how many pieces show it."""
        tape, world, graph, table = self._tape, self._world, self._graph, self._table
        for at, variable in enumerate(graph.variables):
            is_alike = variable.type.present == held.present and held.sort is not Sort.NUMBER
            if is_alike and variable.size == 1 and variable.visibility == "open":
                tape.value(world.cells[at][0] == value, FLAG, is_wanted=is_known)
        for read, kept, is_there in [*self._kept_per(value, held)][:_MOST_STORES]:
            tape.value(read, kept, is_wanted=is_known & is_there)
        for at, zone in enumerate(graph.zones):
            if zone.per == (held,) and held.sort is Sort.ENUM and zone.visibility == "hidden" and not zone.hides_count:
                top, _ = table.ends(pile := world.pile(at, value))
                table.face(top, zone.kind, is_wanted=is_known & (world.height(pile) > 0))
        for (kind, field), arrays in table.tallies.items():
            own = table.field_type(kind, field)
            if arrays is tallies or (tallies is None and held.sort is Sort.ENUM and own.present == held.present):
                (index, _), *_ = tape.codes(value, own)
                for array in arrays[:_MOST_STORES]:
                    tape.one_of(array[index].at_most(_PLACES), _PLACES + 1, is_known)

    def _kept_per(self, value: Int, held: Type) -> Iterator[tuple[Int, Type, Int]]:
        """Each with its type, and whether that value has one. Of several, the chooser's and the next player's."""
        world, graph = self._world, self._graph
        for at, variable in enumerate(graph.variables):
            is_plain = not (variable.is_internal or variable.type.many or variable.type.sort is Sort.PIECE)
            for offset, is_there in (
                self._offsets(variable, value, held) if is_plain and variable.visibility == "open" else ()
            ):
                yield world.cells[at][offset], variable.type, is_there
        for at, zone in enumerate(graph.zones):
            heights = evolve(NUMBER, low=0, high=len(world.members[zone.kind]))
            for offset, is_there in () if zone.hides_count else self._offsets(zone, value, held):
                yield world.height(world.pile(at, offset)), heights, is_there

    def _offsets(self, store: Indexed, value: Int, held: Type) -> Iterator[tuple[Int, Int]]:
        player, per = self._graph.player, store.per[-1] if store.per else FLAG
        is_alike = per.sort is held.sort and (held.sort is Sort.NUMBER or per.name == held.name)
        if store.per and is_alike and store.per[:-1] in ((), (player,)):
            is_there, index = (
                (value >= per.low) & (value <= per.high),
                value.at_least(per.low).at_most(per.high) - per.low,
            )
            for further in range(min(2, len(player.values)) if store.per[:-1] else 1):
                owner = (
                    (self._world.chooser.value + further) % len(player.values) if store.per[:-1] else self._code.int(0)
                )
                yield owner * len(per.values) + index, is_there
