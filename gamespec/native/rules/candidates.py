"""The values that one argument of a move can take."""

from collections.abc import Callable, Iterator, Sequence

from gamespec.native.ir.values import Int
from gamespec.native.rules.chance import mix
from gamespec.native.rules.expressions import Evaluator
from gamespec.native.rules.guard import weight
from gamespec.native.rules.knowledge import Knowledge
from gamespec.native.rules.lists import Buffer, Items
from gamespec.native.rules.ranking import rank
from gamespec.native.rules.shortcuts import CHEAP
from gamespec.native.rules.sifting import Sieve
from gamespec_compiler.analysis.inventory import faces_of, has_lookalikes, is_piece, kind_of
from gamespec_compiler.analysis.repeats import has_no_repeats
from gamespec_compiler.graph.expressions import Contents, Range, Read
from gamespec_compiler.graph.rules import Parameter
from gamespec_compiler.graph.types import NONE


class Candidates:
    def __init__(
        self,
        evaluator: Evaluator,
        knowledge: Knowledge,
        parameter: Parameter,
        earlier: Sequence[Parameter],
    ) -> None:
        self._evaluator, self._knowledge, self.parameter = evaluator, knowledge, parameter
        self._world, self._code = evaluator.world, evaluator.code
        graph, source = self._world.graph, parameter.source
        self._kind = kind_of(graph, source) if is_piece(parameter) else None
        self._rivals = [other.slot for other in earlier if is_piece(other) and is_piece(parameter)]
        self._merges = self._kind is not None and has_lookalikes(graph, self._kind)
        self._sifts = self._merges or not has_no_repeats(source, self._world.without_repeats)
        self._sorts = parameter.slot in self._world.program.knowledge.sorted_slots
        self._is_whole_source = not (self._sorts or self._sifts or self._rivals or parameter.conditions)
        self._buffer: Buffer | None = None

    def find(self) -> Items:
        if self._is_whole_source and isinstance(self.parameter.source, Range | Contents | Read):
            return self._source()
        self._buffer = buffer = self._evaluator.buffer()
        for item, is_legal in self.stream():
            buffer.add(item, is_legal)
        return buffer.items()

    def stream(self) -> Iterator[tuple[Int, Int]]:
        """A loop over the items of the source, each with whether it is a candidate."""
        source, parameter = self._source(), self.parameter
        is_new = self._sieve(source) if self._sifts else lambda item, wanted: wanted
        if not self._rivals and (question := self._world.sets.question(parameter)):
            sieve = Sieve(self._evaluator, question)
            allowed = sieve.pieces
            for condition in parameter.conditions:
                allowed = sieve.those(condition.test, allowed)
            yield from ((item, is_new(item, sieve.has(allowed, item))) for item in source)
            return
        with self._evaluator.remembering(parameter.slot, *(condition.test for condition in parameter.conditions)):
            for item in source:
                yield item, is_new(item, self._is_allowed(item))

    def again(self) -> Items:
        """What `find` found, for code that its values do not reach."""
        return self._buffer.items() if self._buffer else self._evaluator.items(self.parameter.source)

    def _source(self) -> Items:
        source = self._evaluator.items(self.parameter.source)
        self._evaluator.guard.spend(source.length * weight(*self.parameter.conditions))
        return self._arranged(source, self._kind) if self._sorts and self._kind is not None else source

    def _arranged(self, source: Items, kind: int) -> Items:
        """As the interpreter's `Knowledge.arranged`."""
        world, evaluator, chooser = self._world, self._evaluator, self._world.chooser.value
        owners = world.memory.table([NONE if seat is None else seat for seat in world.program.knowledge.owners])

        def is_anothers(piece: Int) -> Int:
            owner = owners[world.where[piece]]
            return (owner != NONE) & (owner != chooser)

        def key_of(piece: Int) -> Items:
            """Negated, since `rank` puts the highest first."""
            key, known = evaluator.buffer(), self._knowledge.fields_known(piece, chooser)
            key.add(world.where[piece] * -1)
            for field in range(len(world.graph.kinds[kind].fields)):
                key.add(is_known := (known >> field) & 1)
                key.add(is_known.select(world.field(piece, kind, field) * -1, 0))
            return key.items()

        theirs, arranged, used = evaluator.buffer(), evaluator.buffer(), self._code.variable(0, 0, source.length.high)
        for piece in source:
            theirs.add(piece, is_anothers(piece))
        in_order = rank(world.memory, evaluator.guard, theirs.items(), key_of)
        for piece in source:
            moves = is_anothers(piece)
            arranged.add(moves.select(in_order.at_if(moves, used.value), piece))
            used.value += moves
        return arranged.items()

    def _is_allowed(self, item: Int) -> Int:
        evaluator, code = self._evaluator, self._code
        evaluator.locals[self.parameter.slot] = item
        allowed = code.int(1)
        for slot in self._rivals:
            allowed &= item != evaluator.locals[slot]
        for condition in self.parameter.conditions:
            holds = code.variable(0, 0, 1)
            with evaluator.guard.only_if(allowed) if evaluator.cost(condition.test) <= CHEAP else code.when(allowed):
                holds.value = evaluator.value(condition.test)
            allowed &= holds.value
        return allowed

    def _sieve(self, source: Items) -> Callable[[Int, Int], Int]:
        """Gives a test of whether an item is wanted, and the first such of its sort."""
        code, held = self._code, self.parameter.source.type
        if self._kind is None:
            most, low = held.high - held.low + 1, held.low - 1  # with `none`
        else:
            in_one_pile = isinstance(self.parameter.source, Contents) and not self._world.changing_fields(self._kind)
            faces = set(faces_of(self._world.graph, self._kind))
            most, low = len(faces) if in_one_pile else 64, 0
        if most >= 64:
            return self._hashed_sieve(source)
        seen = code.variable(0)

        def is_new(item: Int, wanted: Int) -> Int:
            if self._kind is None:
                bit = wanted << (item - low)
            else:
                bit = (wanted & self._is_known(item, self._kind)) << self._world.likeness(item, self._kind)
            before = seen.value
            seen.value = before | bit
            return wanted & ((before & bit) == 0)

        return is_new

    def _hashed_sieve(self, source: Items) -> Callable[[Int, Int], Int]:
        code, memory = self._code, self._world.memory
        slots = memory.array(2 << source.length.high.bit_length(), -(2**32), 2**32)  # odd for an item, 0 for none
        size = code.int(2) << source.length.bit_length()
        slots.clear(size)

        def is_new(item: Int, wanted: Int) -> Int:
            marks, key, new = self._marks(item), code.int(0), code.variable(0, 0, 1)
            for mark in marks:
                key = mix(key + mark)
            at = code.variable(key & (size - 1))
            with code.when(wanted), code.loop() as settled:
                held = slots[at.value]
                with code.when(held == 0):
                    slots[at.value], new.value = item * 2 + 1, 1
                    code.jump(settled)
                differs = code.int(0)
                for mark, other in zip(marks, self._marks(held // 2), strict=True):
                    differs |= mark != other
                code.jump_if(differs == 0, settled)
                at.value = (at.value + 1) & (size - 1)
            return new.value

        return is_new

    def _marks(self, item: Int) -> list[Int]:
        """Items with the same marks make one move."""
        if self._kind is None or not self._merges:
            return [item]
        world, known = self._world, self._is_known(item, self._kind)
        marks = [known.select(world.likeness(item, self._kind), self._code.int(-1) - item)]
        marks += [values[item] for values in world.changing_fields(self._kind).values()]
        return marks if isinstance(self.parameter.source, Contents) else [*marks, world.where[item]]

    def _is_known(self, piece: Int, kind: int) -> Int:
        return self._knowledge.knows_face(piece, kind, self._world.chooser.value)
