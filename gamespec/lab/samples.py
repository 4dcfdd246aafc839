"""Summing up a whole number over many games.

Nothing here is a float, so adding samples gives the same result in any order and for any cut into chunks.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from attrs import Factory, frozen
from numpy.typing import NDArray

from gamespec.playouts.readings import exact_for_squares

Column = NDArray[Any]  # a whole number or a flag for each game

# A histogram keeps this many leading bits of a value. So it is exact up to 1,023, and its size is bounded.
HISTOGRAM_BITS = 10

_Key = TypeVar("_Key")


@frozen
class Sample:
    count: int = 0
    total: int = 0
    squares: int = 0
    histogram: dict[int, int] = Factory(dict)  # empty unless it was asked for

    def __add__(self, other: "Sample") -> "Sample":
        histogram = Counter(self.histogram)
        histogram.update(other.histogram)
        return Sample(self.count + other.count, self.total + other.total, self.squares + other.squares, dict(histogram))

    @property
    def scatter(self) -> float:
        """The sum of the squared distances from the mean."""
        return (self.squares * self.count - self.total**2) / self.count

    def percentile(self, percent: int) -> int:
        """The least value that this many percent of the games do not exceed."""
        seen = 0
        for value in sorted(self.histogram):
            seen += self.histogram[value]
            if 100 * seen >= percent * self.count:
                break
        return value


def sample_of(column: Column, with_histogram: bool = False) -> Sample:
    count = len(column)
    if column.dtype == np.bool_ or not count:
        hits = int(np.count_nonzero(column))
        return Sample(count, hits, hits)
    values = column.astype(np.int64)
    exact, histogram = exact_for_squares(values, count), _histogram(values) if with_histogram else {}
    return Sample(count, int(exact.sum()), int(exact.dot(exact)), histogram)


def sample_of_histogram(counts: Mapping[int, int]) -> Sample:
    """From how often each value came."""
    histogram = Counter[int]()
    for value, count in counts.items():
        dropped = max(abs(value).bit_length() - HISTOGRAM_BITS, 0)
        histogram[(abs(value) >> dropped << dropped) * (-1 if value < 0 else 1)] += count
    moments = (sum(count * value**power for value, count in counts.items()) for power in range(3))
    return Sample(next(moments), next(moments), next(moments), dict(histogram))


def add_samples(left: Mapping[_Key, Sample], right: Mapping[_Key, Sample]) -> dict[_Key, Sample]:
    return {**left, **{key: left[key] + sample if key in left else sample for key, sample in right.items()}}


def _histogram(values: Column) -> dict[int, int]:
    low, high = int(values.min()), int(values.max())
    if max(-low, high) < 2**HISTOGRAM_BITS:
        return {low + offset: count for offset, count in enumerate(np.bincount(values - low).tolist()) if count}
    sizes = np.abs(values)
    dropped = np.maximum(np.frexp(sizes)[1] - HISTOGRAM_BITS, 0)
    kept, counts = np.unique(np.sign(values) * (sizes >> dropped << dropped), return_counts=True)
    return dict(zip(kept.tolist(), counts.tolist(), strict=True))
