"""Moving the weights along the gradient of a round, by Adam (Kingma and Ba, 2015).

A position adds up a hundred rows, and most of them are the same from one position to the next. If all of those moved
together, the outlook would soon be below 0 everywhere, and the network blind for good. So its average is held at 0.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamespec.bots.quick.machine import QuickMachine
from gamespec.native.ir.vectors import WIDTH

Weights = NDArray[np.float32]

_GRAIN = 2.0**-12  # weights are multiples of it, so their sums are exact in any order
_DRIFT, _ENERGY = 0.8, 0.995  # how much of each is kept from round to round
_CENTRING = 0.2  # the part of the outlook's average that one round takes away
_AVERAGED_FROM = 0.8  # of the course


class Pace(NamedTuple):
    rate: float = 0.01
    haste: float = 12.0  # of the single weights, which count once where a row counts many times
    decay: float = 0.003  # of the rows of a position in one round, so that what is mere noise fades
    caution: float = 30.0  # Adam's epsilon: a weight that is seldom pushed moves little


class Optimiser:
    def __init__(self, machine: QuickMachine, pace: Pace) -> None:
        first, network = machine.first_weights(), machine.network
        self._pace, self._singles, self._of_positions = pace, network.singles, slice(network.position_rows * WIDTH)
        self._inputs = (self._of_positions, machine.critic.inputs)
        self.weights = aligned(first.size)
        self._exact, self._drift, self._energy = first, np.zeros_like(first), np.zeros_like(first)
        self._total, self._averaged, self._unspent = np.zeros_like(first), 0, 1.0
        self._round(first)

    def set(self, index: int, weight: float) -> None:
        self._exact[index] = weight
        self._round(self._exact)

    def step(self, gradient: Weights, done: float) -> None:
        """It spoils the gradient."""
        pace, slowing = self._pace, min(1.0, 1.05 - done)
        uses = [_take_out_shared_push(gradient[part].reshape(-1, WIDTH)) for part in self._inputs]
        self._unspent *= _ENERGY
        self._drift *= np.float32(_DRIFT)
        self._drift += gradient
        self._energy *= np.float32(_ENERGY)
        self._energy += np.square(gradient, out=gradient)
        scale = np.sqrt(self._energy, out=gradient)
        scale += np.float32(pace.caution)
        rate = pace.rate * slowing * (1 - _DRIFT) * math.sqrt((1 - self._unspent) / (1 - _ENERGY))
        steps = np.multiply(np.divide(self._drift, scale, out=scale), np.float32(rate), out=scale)
        steps[self._singles] *= np.float32(pace.haste)
        self._exact[self._of_positions] *= np.float32(1 - pace.decay * slowing)
        self._exact += steps
        for part, shares in zip(self._inputs, uses, strict=True):
            rows = self._exact[part].reshape(-1, WIDTH)
            rows[0] -= (rows * shares).sum(axis=0) * np.float32(_CENTRING)
        self._round(self._exact)
        if done > _AVERAGED_FROM:  # play that goes round in circles, as bluffing does, is best on average
            self._total += self._exact
            self._averaged += 1

    def average(self) -> Weights:
        self._round(self._total / np.float32(self._averaged) if self._averaged else self._exact)
        return self.weights

    def _round(self, exact: Weights) -> None:
        """Adding a large number drops the bits that are finer than the grain."""
        np.add(exact, np.float32(1.5 * 2**23 * _GRAIN), out=self.weights)
        self.weights -= np.float32(1.5 * 2**23 * _GRAIN)


def _take_out_shared_push(rows: Weights) -> Weights:
    """Gives the share of the positions that used each row. Its first number counts them, and all use the first row."""
    shares: Weights = rows[:, :1] / max(rows[0, 0], np.float32(1))
    rows -= shares * rows[0]
    return shares


def aligned(size: int) -> Weights:
    """Zeros whose rows do not straddle the processor's cache lines."""
    room = np.zeros(size + 16, np.float32)
    start = -room.ctypes.data % 64 // 4
    return room[start : start + size]
