"""95% intervals that stay honest for small runs and for rare events.

The textbook interval, the mean give or take two standard errors, shrinks to a point when a run happens to see no
variation, and then claims that a rare event never happens. Each interval here allows for a few games unlike any
that were seen.

`among` widens an interval so that this many of them all hold together, 95% of the time (Bonferroni).
"""

import math
from functools import cache
from statistics import NormalDist

from gamespec.lab.samples import Sample

Interval = tuple[float, float]

RISK = 0.05


def share_interval(sample: Sample, whole: int, among: int = 1) -> Interval:
    """Wilson's score interval, for values from 0 to `whole`.

    Shared wins scatter less than wins and losses do, so they count as a run that is longer by that ratio.
    """
    z, share = normal_quantile(among), sample.total / (whole * sample.count)
    widest = share * (1 - share)
    variance = (sample.scatter / whole**2 + z * z * widest) / (sample.count + z * z)
    games = sample.count * (widest / variance if variance else 1)
    return _wilson_floor(share, games, z, among), 1 - _wilson_floor(1 - share, games, z, among)


def mean_interval(sample: Sample, whole: int = 1, among: int = 1) -> Interval | None:
    """Student's interval, as if z² more games had missed the mean by one `whole`. One game gives none."""
    if sample.count < 2:
        return None
    mean = sample.total / (whole * sample.count)
    variance = (sample.scatter / whole**2 + normal_quantile(among) ** 2) / (sample.count - 1)
    reach = student_quantile(sample.count - 1, among) * math.sqrt(variance / sample.count)
    return mean - reach, mean + reach


def student_quantile(freedom: int, among: int = 1) -> float:
    """Student's t that is exceeded, on either side, with a chance of `RISK / among`."""
    z = normal_quantile(among)
    if freedom > 200:  # the start of Fisher's expansion is then good to five digits
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    return _solve_student(freedom, among)


@cache
def _solve_student(freedom: int, among: int) -> float:
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _student_mass(angle, freedom) < 1 - RISK / among else (low, angle)
    return math.sqrt(freedom) * math.tan(angle)


def _student_mass(angle: float, freedom: int) -> float:
    """The chance that |t| is below √freedom · tan(angle). For whole degrees of freedom it is a finite series."""
    odd, cosine = freedom % 2, math.cos(angle)
    series, term = 0.0, cosine if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    return 2 / math.pi * (angle + math.sin(angle) * series) if odd else math.sin(angle) * series


def normal_quantile(among: int) -> float:
    return NormalDist().inv_cdf(1 - RISK / among / 2)


def _wilson_floor(share: float, games: float, z: float, among: int) -> float:
    hits = share * games
    if not hits:
        return 0.0
    floor = (hits + z * z / 2 - z * math.sqrt(hits * (1 - share) + z * z / 4)) / (games + z * z)
    if hits < 3.5:
        # After so few events Wilson's floor is too high. This one is just under the one-sided Poisson bound.
        events = max(1, round(hits))
        floor = min(floor, (math.factorial(events) * RISK / among) ** (1 / events) / games)
    return floor
