import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamespec.lab.intervals import mean_interval, share_interval, student_quantile
from gamespec.lab.samples import Sample, sample_of


@given(st.lists(st.integers(-(2**33), 2**33) | st.integers(-5, 5), max_size=30), st.integers(0, 30))
def test_a_sample_is_exact_wherever_it_is_cut(numbers, cut):
    column = np.array(numbers, np.int64)
    whole = sample_of(column, True)
    assert (whole.count, whole.total, whole.squares) == (len(numbers), sum(numbers), sum(n * n for n in numbers))
    assert sample_of(column[cut:], True) + sample_of(column[:cut], True) == whole


def test_a_histogram_is_exact_for_small_values_and_bounded_for_any():
    small = sample_of(np.arange(-1023, 1024), True)
    assert small.histogram == dict.fromkeys(range(-1023, 1024), 1)
    assert [small.percentile(percent) for percent in (0, 50, 100)] == [-1023, 0, 1023]
    wide = sample_of(np.arange(0, 2**31, 10_007), True)
    assert len(wide.histogram) < 12_000
    assert wide.percentile(50) == pytest.approx(2**30, rel=0.003)


@pytest.mark.parametrize(
    ("freedom", "among", "published"),
    [(1, 1, 12.706), (2, 1, 4.303), (5, 1, 2.571), (30, 1, 2.042), (1000, 1, 1.962), (10, 5, 3.169), (4, 50, 8.610)],
)
def test_student_quantiles_are_those_of_the_tables(freedom, among, published):
    assert student_quantile(freedom, among) == pytest.approx(published, abs=0.0006)


def test_plain_wins_get_wilsons_interval():
    assert share_interval(Sample(100, 50, 50), 1) == pytest.approx((0.4038, 0.5962), abs=0.0001)
    assert share_interval(Sample(20, 0, 0), 1) == pytest.approx((0, 0.1611), abs=0.0001)


@pytest.mark.parametrize("games", [5, 20, 200])
def test_a_share_is_covered_however_rare(games):
    intervals = [share_interval(Sample(games, hits, hits), 1) for hits in range(games + 1)]

    def coverage(share):
        covering = (hits for hits, (low, high) in enumerate(intervals) if low <= share <= high)
        return sum(math.comb(games, hits) * share**hits * (1 - share) ** (games - hits) for hits in covering)

    coverages = [coverage(share) for share in np.geomspace(0.0001, 0.5, 300)]
    assert min(coverages) > 0.92
    assert np.mean(coverages) > 0.95


def test_shared_wins_narrow_a_share_but_never_to_a_point():
    low, high = share_interval(sample_of(np.ones(100, np.int64)), 2)
    assert 0.47 < low < 0.5 < high < 0.53


def test_a_count_that_was_never_seen_is_not_ruled_out():
    assert mean_interval(Sample(1000, 0, 0))[1] == pytest.approx(3.85 / 1000, rel=0.01)
    assert mean_interval(Sample(1, 7, 49)) is None


@pytest.mark.parametrize(("games", "mean"), [(10, 20), (30, 0.05), (200, 0.01), (200, 3)])
def test_a_mean_is_covered_in_small_runs(games, mean):
    runs = np.random.default_rng(1).poisson(mean, (1000, games))
    intervals = [mean_interval(sample_of(run)) for run in runs]
    assert np.mean([low <= mean <= high for low, high in intervals]) > 0.93
