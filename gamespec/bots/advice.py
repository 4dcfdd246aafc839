"""Turning what a search found into a chance to win for each move.

A hundred cuts share one search, so each gets few tries, and the luckiest would look far too good. So every
figure is drawn towards that of its group, the more so the less the group's members really differ.
"""

from collections.abc import Iterator
from typing import NamedTuple

from gamespec.native.machine import Branch

_LEAST_VARIANCE = 0.02  # of one result, so that a few wins in a row do not pass for certainty


class Estimate(NamedTuple):
    choice: int
    chance: float
    gain: float


def estimates(root: Branch) -> Iterator[Estimate]:
    """For the choices that were tried."""
    if root.visits:
        yield from _below(root, root.wins / root.visits, root.gains / root.visits)


def _below(branch: Branch, chance: float, gain: float) -> Iterator[Estimate]:
    twigs = [twig for twig in branch.twigs if twig.visits]
    if not twigs:
        yield Estimate(branch.first, chance, gain)
        return
    mean = branch.wins / branch.visits
    noise = max(mean * (1 - mean), _LEAST_VARIANCE)
    scatter = sum(twig.visits * (twig.wins / twig.visits - mean) ** 2 for twig in twigs)
    effective_visits = branch.visits - sum(twig.visits**2 for twig in twigs) / branch.visits
    real_variance = max(0.0, scatter - (len(twigs) - 1) * noise) / max(effective_visits, 1)
    for twig in twigs:
        trust = max(real_variance / (real_variance + noise / twig.visits), twig.visits / branch.visits)
        own_chance, own_gain = twig.wins / twig.visits, twig.gains / twig.visits
        yield from _below(twig, chance + trust * (own_chance - chance), gain + trust * (own_gain - gain))
