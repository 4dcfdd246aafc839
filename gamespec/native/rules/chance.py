"""The interpreter's generator, pick for pick."""

from typing import TypeVar

from gamespec.interpreter.chance import GAMMA, MIX_1, MIX_2
from gamespec.native.ir.lanes import Lanes
from gamespec.native.ir.memory import Array
from gamespec.native.ir.values import Int, Operand

_Word = TypeVar("_Word", Int, Lanes)


def mix(z: _Word) -> _Word:
    z = (z ^ (z >> 30)) * MIX_1
    z = (z ^ (z >> 27)) * MIX_2
    return z ^ (z >> 31)


def derive(seed: _Word, *path: _Word | Operand) -> _Word:
    for step in path:
        seed = mix(mix(seed) + (step + 1) * GAMMA)
    return seed


def next_output(state: _Word) -> _Word:
    return mix(state + GAMMA)


class Chance:
    """One of the streams in an array. Each is a state and its next output.

    A branch that rests on a pick is often guessed wrong, and the sooner that shows the less it costs. So the output
    is worked out a pick ahead.
    """

    def __init__(self, states: Array, number: Operand = 0) -> None:
        self.states, self._index, self._code = states, states.code.int(number) * 2, states.code

    @property
    def state(self) -> Int:
        """As a seed, it makes a stream go on from here."""
        return self.states[self._index]

    def seed(self, seed: Int) -> None:
        self.resume(seed, next_output(seed))

    def resume(self, state: Int, output: Int) -> None:
        self.states[self._index], self.states[self._index + 1] = state, output

    def pick(self, count: Operand) -> Int:
        count = self._code.int(count)
        output = self.states[self._index + 1]
        self.seed(self.states[self._index] + (count > 1).select(GAMMA, 0))
        return (((output >> 32) * count) >> 32).known_within(0, max(0, count.high - 1))

    def shuffle(self, items: Array, start: Operand, length: Int) -> None:
        for done in self._code.count(length - 1):
            left = (length - done).known_within(2, length.high)
            last, other = left - 1 + start, self.pick(left) + start
            items[last], items[other] = items[other], items[last]
