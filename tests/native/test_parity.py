"""Both engines give the same matches."""

from random import Random

import pytest
from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

import gamespec
from gamespec.files.library import bundled_games
from gamespec.playouts.batch import Result
from tests.language.specs import FAILURES, FEATURES
from tests.native.parity import assert_same_batches, assert_same_imagining, assert_same_steps
from tests.native.random_specs import random_spec

QUICK = ("fruit_ninja", "fruit_spy", "kuhn_poker", "liars_dice")
BUNDLED = [pytest.param(name, marks=[] if name in QUICK else pytest.mark.slow) for name in bundled_games()]


def stem(path):
    return path.stem


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_gives_the_same_figures(name):
    assert (assert_same_batches(gamespec.load(name), 20).results == Result.FINISHED).all()


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_is_the_same_move_for_move(name):
    game = gamespec.load(name)
    for seed in range(3):
        assert_same_steps(game, seed)
        assert_same_imagining(game, seed)


@pytest.mark.parametrize("path", FEATURES, ids=stem)
def test_a_feature_gives_the_same_figures(path):
    assert_same_batches(gamespec.load(path), move_limit=200)


@pytest.mark.parametrize("path", FAILURES, ids=stem)
def test_a_rule_fails_on_both_engines(path):
    assert Result.ERROR in assert_same_batches(gamespec.load(path), 1, move_limit=10**6).results


@pytest.mark.slow
@pytest.mark.parametrize("path", FEATURES, ids=stem)
def test_a_feature_is_the_same_move_for_move(path):
    game = gamespec.load(path)
    for seed in range(3):
        assert_same_steps(game, seed)
        assert_same_imagining(game, seed)


def check_random_spec(folder, seed, move_for_move):
    (path := folder / "random.game").write_text(random_spec(Random(seed)), encoding="utf-8")
    note(path.read_text(encoding="utf-8"))
    game = gamespec.load(path)
    assert_same_batches(game, 20)
    for match_seed in range(4 if move_for_move else 0):
        assert_same_steps(game, match_seed)
        assert_same_imagining(game, match_seed)


@settings(max_examples=3, phases=[Phase.generate])
@given(st.integers(0, 10**9))
def test_a_random_spec_gives_the_same_figures(tmp_path, seed):
    check_random_spec(tmp_path, seed, move_for_move=False)


@pytest.mark.slow
@settings(max_examples=8, phases=[Phase.generate])
@given(st.integers(10**9, 2 * 10**9))
def test_a_random_spec_is_the_same_move_for_move(tmp_path, seed):
    check_random_spec(tmp_path, seed, move_for_move=True)
