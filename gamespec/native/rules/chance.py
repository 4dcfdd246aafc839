"""The interpreter's generator, pick for pick."""

from gamespec.interpreter.chance import GAMMA, MIX_1, MIX_2
from gamespec.native.ir.memory import Array
from gamespec.native.ir.values import Int, Operand


def mix(z: Int) -> Int:
    z = (z ^ (z >> 30)) * MIX_1
    z = (z ^ (z >> 27)) * MIX_2
    return z ^ (z >> 31)


def derive(seed: Int, *path: Operand) -> Int:
    for step in path:
        seed = mix(mix(seed) + (seed.code.int(step) + 1) * GAMMA)
    return seed


class Chance:
    """The stream whose state is at that index."""

    def __init__(self, states: Array, index: Operand = 0) -> None:
        self.states, self._index, self._code = states, index, states.code

    def seed(self, seed: Int) -> None:
        self.states[self._index] = seed

    def pick(self, count: Operand) -> Int:
        count = self._code.int(count)
        self.states[self._index] = state = self.states[self._index] + (count > 1).select(GAMMA, 0)
        return (((mix(state) >> 32) * count) >> 32).known_within(0, max(0, count.high - 1))

    def shuffle(self, items: Array, start: Operand, length: Int) -> None:
        for done in self._code.count(length - 1):
            left = (length - done).known_within(2, length.high)
            last, other = left - 1 + start, self.pick(left) + start
            items[last], items[other] = items[other], items[last]
