"""Both engines give the same matches."""

from typing import get_args

import pytest

import gamespec
from gamespec.playouts.batch import Result
from gamespec_compiler.graph.effects import Effect
from gamespec_compiler.graph.expressions import Expression
from gamespec_compiler.graph.walk import walk
from tests.language.specs import FAILURES, FEATURES
from tests.laws import laws
from tests.native.parity import assert_same_batches, assert_same_imagining, assert_same_steps
from tests.native.random_specs import load_random_spec, spread_over_specs
from tests.specs import GAMES, HEAVY, load, stem, tiered

QUICK = ("fruit_ninja", "fruit_spy", "kuhn_poker", "liars_dice")


def pytest_generate_tests(metafunc):
    spread_over_specs(metafunc, quick=3, slow=8)


@pytest.mark.optimised
@pytest.mark.parametrize("name", tiered(GAMES, QUICK))
def test_a_bundled_game_gives_the_same_figures(name, fuzz_scale):
    games = fuzz_scale * (2 if name in HEAVY else 20)
    assert (assert_same_batches(load(name), games).results == Result.FINISHED).all()


@pytest.mark.parametrize("name", tiered([*GAMES, *FEATURES], QUICK))
def test_a_match_is_the_same_move_for_move(name, fuzz_scale):
    for seed in range(fuzz_scale * (1 if name in GAMES else 3)):
        check_move_for_move(name, seed, positions=5, moves=2 * HEAVY.get(name, 50))


@pytest.mark.long
@pytest.mark.optimised
@pytest.mark.parametrize("name", [*GAMES, *FEATURES], ids=stem)
def test_more_matches_are_the_same_in_optimised_code(name, fuzz_scale):
    assert_same_batches(load(name), 10, move_limit=200)
    for seed in range(2 * fuzz_scale):
        check_move_for_move(name, 1_000 + seed, positions=20, moves=6 * HEAVY.get(name, 50))


def check_move_for_move(name, seed, positions, moves):
    """Worlds are imagined in so many positions, among so many first moves."""
    if name in GAMES:
        assert assert_same_steps(load(name), seed), "The match did not end."
    else:  # some tiny specs never end
        assert_same_steps(load(name), seed, moves)
    assert_same_imagining(load(name), seed, positions, moves)


@pytest.mark.parametrize("path", FEATURES, ids=stem)
def test_a_feature_gives_the_same_figures(path, fuzz_scale):
    assert_same_batches(load(path), 10 * fuzz_scale, move_limit=200)


@pytest.mark.parametrize("path", FAILURES, ids=stem)
def test_a_rule_fails_on_both_engines(path):
    assert Result.ERROR in assert_same_batches(gamespec.load(path), 1, move_limit=10**6).results


def test_a_random_spec_gives_the_same_figures(tmp_path, spec_number):
    assert_same_batches(load_random_spec(tmp_path, spec_number), 20)


@pytest.mark.slow
def test_a_random_spec_is_the_same_move_for_move(tmp_path, spec_number):
    game = load_random_spec(tmp_path, spec_number)
    assert_same_batches(game, 20)
    for seed in range(4):
        assert_same_steps(game, seed)
    assert_same_imagining(game, spec_number, positions=5, moves=20)


def test_the_random_specs_play_every_kind_of_effect_and_expression(tmp_path):
    """If a new kind is missing, add a form for it to random_specs.py. A move counts only if it gets played."""
    missing = {*get_args(Effect), *get_args(Expression)}
    for number in range(30):
        game = load_random_spec(tmp_path, number)
        verbs = {turn.move.name for match in laws.spread_despite_failures(game, 0, 0) for turn in match.turns}
        parts = [game.graph.score, *game.graph.measures]
        for state in game.graph.states:
            parts += state.effects
            parts += [move for move in state.decision.moves if move.name in verbs] if state.decision else []
        if not (missing := missing - set(map(type, walk(*parts)))):
            break
    assert not missing
