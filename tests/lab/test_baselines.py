"""Uniform random play, against 2,000,000 games of each row in an implementation written apart, in C."""

import math

import pytest

import gamespec

pytestmark = pytest.mark.optimised

BASELINES = [
    ("fruit_ninja", (0.5475, 0.4525), (20.61, 18.62), 80.78),
    ("fruit_ninja", (0.3870, 0.3298, 0.2832), (17.81, 16.43, 15.24), 104.23),
    ("fruit_ninja", (0.3044, 0.2641, 0.2299, 0.2015), (16.19, 15.11, 14.16, 13.32), 126.70),
    ("fruit_spy", (0.3529, 0.3338, 0.3133), (15.36, 15.04, 14.68), 22.40),
    ("fruit_spy", (0.2823, 0.2600, 0.2385, 0.2192), (17.11, 16.60, 16.08, 15.57), 26.41),
    ("fruit_spy", (0.2391, 0.2182, 0.1987, 0.1806, 0.1633), (15.37, 14.84, 14.28, 13.74, 13.18), 28.26),
]
ROWS = [
    pytest.param(*row, id=f"{row[0]}-{len(row[1])}", marks=() if at in (0, 3) else pytest.mark.slow)
    for at, row in enumerate(BASELINES)
]


@pytest.mark.parametrize(("name", "shares", "scores", "choices"), ROWS)
def test_random_play_agrees(name, shares, scores, choices):
    games = 100_000
    figures = gamespec.simulate(name, players=len(shares), games=games, engine="native").figures
    expected = {"choices": (choices, 0.005)}
    for seat, (share, score) in enumerate(zip(shares, scores, strict=True), 1):
        expected |= {f"win_share:P{seat}": (share, 0.00005), f"score:P{seat}": (score, 0.005)}
    for figure, (value, rounding) in expected.items():
        low, high = figures[figure].interval
        error = (high - low) / 2 / 1.96 * math.sqrt(1 + games / 2_000_000)
        assert figures[figure].value == pytest.approx(value, abs=3.5 * error + rounding), figure
    assert figures["errors"].value == figures["too_long"].value == 0


@pytest.mark.slow
@pytest.mark.parametrize(("name", "shares", "scores", "choices"), [BASELINES[0], BASELINES[3]], ids=["ninja", "spy"])
def test_the_intervals_of_small_runs_cover_the_truth_95_times_in_100(name, shares, scores, choices):
    game = gamespec.load(name)
    runs = [gamespec.simulate(game, games=200, seed=seed, engine="native", workers=1).figures for seed in range(400)]
    truths = {f"win_share:P{seat}": share for seat, share in enumerate(shares, 1)}
    for figure, truth in (truths | {"choices": choices, "score:P1": scores[0]}).items():
        covered = sum(run[figure].interval[0] <= truth <= run[figure].interval[1] for run in runs)
        assert 0.92 <= covered / len(runs) <= 0.98, figure
