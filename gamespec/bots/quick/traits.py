"""What the rules would make of each face, were it picked now: whether it could be played, say.

A player who picks a piece without seeing it can then count the odds, and one who points at pieces can tell what for.
"""

from collections.abc import Callable, Sequence

from gamespec.bots.quick.table import TableFeatures
from gamespec.native.ir.values import Int
from gamespec_compiler.analysis.inventory import lookalikes
from gamespec_compiler.graph.probes import Trait

_FIELDS = 3  # of which it is told apart whether they are known
_ODDS = 8  # steps between never and always


class Traits:
    """Of one kind, whose faces never change."""

    def __init__(self, table: TableFeatures, kind: int, traits: Sequence[Trait]) -> None:
        self._table, self._world, self._kind, self._traits = table, table.world, kind, traits
        graph, memory = self._world.graph, self._world.memory
        self._fields = len(graph.kinds[kind].fields)
        self._examples = memory.table([alike[0] for alike in lookalikes(graph.kinds[kind], kind, graph.pieces)])
        # By face.
        self._bits = memory.array(self._examples.size, 0, 2 ** len(traits) - 1)
        self._unseen = memory.array(self._examples.size, 0, len(graph.pieces))

    def note(self, holds: Callable[[Trait, Int], Int]) -> None:
        """Once for a decision."""
        world, code = self._world, self._world.code
        for face in code.count(self._examples.size):
            bits = code.int(0)
            for at, trait in enumerate(self._traits):
                bits |= holds(trait, self._examples[face]) << at
            self._bits[face], self._unseen[face] = bits, 0
        members = world.members[self._kind]
        for nth in code.count(len(members)):
            piece = world.memory.table(members)[nth]
            self._unseen[world.likeness(piece, self._kind)] += self._table.known(piece) != 2**self._fields - 1

    def code(self, piece: Int, known: Int) -> tuple[Int, int]:
        """An index for its traits and some known fields, and how many there are. It rests on the whole face."""
        masks = 2 ** min(self._fields, _FIELDS)
        bits = self._bits[self._world.likeness(piece, self._kind)]
        return bits * masks + (known & (masks - 1)), masks << len(self._traits)

    def write_odds(self, piece: Int) -> None:
        """Of each trait, among the pieces that the chooser does not see and that agree with what they know of this."""
        world, code, kind, known = self._world, self._world.code, self._kind, self._table.known(piece)
        is_whole = known == 2**self._fields - 1
        total, counts = code.variable(0), [code.variable(0) for _ in self._traits]
        for face in code.count(self._examples.size):
            weight = is_whole.select(1, self._unseen[face])
            for field in range(self._fields):
                is_same = world.field(self._examples[face], kind, field) == world.field(piece, kind, field)
                weight *= is_same | ((known >> field) & 1 ^ 1)
            total.value += weight
            for at, count in enumerate(counts):
                count.value += weight * ((self._bits[face] >> at) & 1)
        for count in counts:
            step = (count.value * _ODDS // total.value.at_least(1) + (count.value > 0)).known_within(0, _ODDS + 1)
            masks = 2 ** min(self._fields, _FIELDS)
            self._table.tape.one_of(step, _ODDS + 2)
            self._table.tape.one_of(step * masks + (known & (masks - 1)), (_ODDS + 2) * masks)
