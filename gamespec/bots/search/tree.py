"""What a search has learnt of the decisions after the first. Each is a node, found by its fingerprint.

A node has an edge for each choice. It starts from the network's odds, and comes to follow what has paid (the rule is
that of Silver and others, 2017). Without luck and secrets, an edge is *settled* once its result is beyond doubt
(Winands and others, 2008).
"""

from gamespec.bots.quick.network import LOGIT, Network
from gamespec.native.ir.memory import Memory
from gamespec.native.ir.values import Int, Real
from gamespec.native.ir.vectors import Reals, RealVariable, exp_of_minus
from gamespec.native.rules.choices import ChoiceRows
from gamespec_compiler import limits

NEW = 0  # in place of a node
_SLOTS = 2**19  # the tree stops growing when half are taken
_EDGES = 2_000_000
_SOFTNESS = 2  # logits are divided by it, since the network is surer of itself than it should be
_EVEN_PART = 0.1  # of the odds, shared out among all choices
_FIXED = 2**24  # the odds 1
_WON = 2  # of an edge; 1 is settled otherwise


class Tree:
    """A node is the number of its head, an edge that adds up those that follow it."""

    def __init__(self, memory: Memory, rows: ChoiceRows) -> None:
        self._code, self._rows, room = memory.code, rows, _EDGES + limits.MOVES + 2
        self._size, self._nodes_made = memory.cell(0, room), memory.cell(0, _SLOTS)
        self._fingerprints, self._nodes = memory.array(_SLOTS), memory.array(_SLOTS, NEW, room)
        self._slot, self._mask = memory.cell(0, _SLOTS), memory.cell(0, _SLOTS)
        # A head keeps in these two how many edges it has, and how many rows they were made from.
        self.choices, self._odds = memory.array(room, 0, limits.MOVES), memory.array(room, 0, _FIXED)
        self._visits, self._gains = memory.array(room, 0, limits.NUMBER), Reals(memory, room)
        self._settled = memory.array(room, 0, _WON)

    def plant(self, tries: Int) -> None:
        """For about so many. A small table is spread over few pages of memory, which must all be fetched."""
        self._mask.value = (self._code.int(4) << tries.bit_length()).at_most(_SLOTS) - 1

    def has_room(self) -> Int:
        return (self._size.value < _EDGES) & (self._nodes_made.value * 2 < self._mask.value)

    def find(self, fingerprint: Int) -> Int:
        """The node of the decision in the rows. If it is `NEW`, `add` can make it."""
        code, slot = self._code, self._code.variable(fingerprint & self._mask.value)
        with code.loop() as found:
            node = self._nodes[slot.value]
            is_it = (self._fingerprints[slot.value] == fingerprint) & (self._odds[node] == self._rows.count.value)
            code.jump_if((node == NEW) | is_it, found)
            slot.value = (slot.value + 1) & self._mask.value
        self._slot.value, self._fingerprints[slot.value] = slot.value, fingerprint
        return self._nodes[slot.value]

    def add(self, network: Network) -> None:
        """The decision that `find` has missed, and that the network has just rated."""
        code, cells, start = self._code, network.tape.cells, network.start.value
        self._nodes[self._slot.value] = node = self._size.value + 1
        edge, total = code.variable(node), RealVariable(code)
        for choice in network.choices_of(start):
            total.value += exp_of_minus(cells[choice.at] * -1, LOGIT * _SOFTNESS)
            edge.value += 1
        self.choices[node] = count = edge.value - node
        self._odds[node], self._size.value, edge.value = self._rows.count.value, edge.value, node
        self._nodes_made.value += 1
        for choice in network.choices_of(start):
            edge.value += 1
            odds = exp_of_minus(cells[choice.at] * -1, LOGIT * _SOFTNESS) / total.value * (1 - _EVEN_PART)
            odds += code.int(1).real() / count.real() * _EVEN_PART
            self.choices[edge.value], self._odds[edge.value] = choice.number, (odds * float(_FIXED - 1)).whole()

    def width(self, node: Int) -> Int:
        return self.choices[node]

    def most_promising(self, node: Int, boldness: Real) -> Int:
        """An edge. One that is untried counts as a little worse than the average."""
        code, visits = self._code, self._visits[node]
        untried = self._gains[node] / visits.at_least(1).real() - boldness * 0.1
        weight = boldness * (visits + 1).real().root() / float(_FIXED)
        best, highest = code.variable(node + 1), RealVariable(code)
        for index in code.count(self.width(node)):
            own = self._visits[edge := node + 1 + index]
            mean = _either(own > 0, self._gains[edge] / own.at_least(1).real(), untried)
            bound = mean + weight * (self._odds[edge] * (self._settled[edge] == 0)).real() / (own + 1).real()
            bound += (self._settled[edge] == _WON).real() * 1e9
            is_higher = (bound > highest.value) | (index == 0)
            best.value, highest.value = is_higher.select(edge, best.value), _either(is_higher, bound, highest.value)
        return best.value

    def learn(self, node: Int, edge: Int, gain: Real) -> None:
        for at in (node, edge):
            self._visits[at] += 1
            self._gains[at] += gain

    def settle(self, node: Int, edge: Int, gain: Real, has_won: Int) -> Int:
        """Gives whether that settles the node too."""
        self._settled[edge], self._gains[edge] = has_won + 1, gain * self._visits[edge].real()
        is_best = self._code.variable(1)
        for index in self._code.count(self.width(node)):
            is_better = self._gains[other := node + 1 + index] > (gain + 1e-9) * self._visits[other].real()
            is_best.value &= (self._settled[other] != 0) & (is_better ^ 1)
        return has_won | is_best.value

    def shun(self, node: Int, edge: Int, boldness: Real) -> None:
        """A try that broke a rule tells nothing, but it must count, or that edge would be tried for ever."""
        self._gains[edge] += self._gains[node] / self._visits[node].at_least(1).real() - boldness
        self._visits[edge] += 1


def _either(condition: Int, then: Real, otherwise: Real) -> Real:
    return Real.from_bits(condition.select(then.bits(), otherwise.bits()))
