"""A new file in games/ gets all of these for free."""

import random
from contextlib import suppress

import pytest

import gamespec
from gamespec_compiler.analysis.aims import has_no_rivals
from tests.language.specs import FEATURES
from tests.laws import laws
from tests.native.random_specs import load_random_spec, spread_over_specs
from tests.specs import EVERY_GAME, GAMES, HEAVY, LIGHT, load, stem, tiered

SHORT = 100  # moves


def pytest_generate_tests(metafunc):
    spread_over_specs(metafunc, quick=3, slow=12)


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    """It is enough to play a match of a few hundred moves again, once or twice."""
    monkeypatch.setattr("gamespec.seats.imagine.BUDGET", 400)


def check_laws(name, number, stretches, most, with_moves=True):
    rng = random.Random(f"{stem(name)} {number}")
    players, seed = rng.choice(load(name).graph.player_counts), rng.getrandbits(64)
    whole = laws.played(load(name, players), seed, most)
    for match in laws.spread(whole, stretches, seed):
        print(f"{players} players, seed {seed}, after {len(match.turns)} moves")
        laws.check_pieces_are_conserved(match)
        laws.check_offered_moves_are_accepted(match, rng)
        laws.check_other_moves_are_refused(match, rng)
        laws.check_resuming_goes_on_the_same(match, seed)
        for seat in {match.to_move or 0, rng.randrange(players)}:
            laws.check_an_imagined_match_looks_the_same(match, seat, seed, with_moves)


@pytest.mark.parametrize("name", tiered([*GAMES, *FEATURES], quick=[*LIGHT, *FEATURES]))
def test_the_laws_hold(name, fuzz_scale):
    for number in range(fuzz_scale):
        check_laws(name, number, stretches=2, most=HEAVY.get(name, SHORT))


@pytest.mark.long
@pytest.mark.parametrize("name", [*GAMES, *FEATURES], ids=stem)
def test_the_laws_hold_in_many_more_positions(name, fuzz_scale):
    # After a blind pick that stays unseen, the moves can still name a card that the view has lost: see docs/methods.md.
    with_moves = stem(name) != "anothers_hand"
    for number in range(2 * fuzz_scale):
        check_laws(name, -1 - number, stretches=4, most=6 * HEAVY.get(name, SHORT), with_moves=with_moves)


def check_laws_of_a_random_spec(folder, seed):
    """Its rules may fail, and its legal moves may depend on hidden cards. Neither is the engine's fault."""
    game = load_random_spec(folder, seed, most_copies=2)  # loops in loops over a large deck give logs of millions
    rng = random.Random(seed)
    for match in laws.spread_despite_failures(game, 3, seed, 40):
        print(f"seed {seed}, after {len(match.turns)} moves")
        laws.check_pieces_are_conserved(match)
        laws.check_other_moves_are_refused(match, rng)
        laws.check_an_imagined_match_looks_the_same(match, rng.randrange(game.players), seed, with_moves=False)
        with suppress(gamespec.RuleError):
            laws.check_offered_moves_are_accepted(match, rng)
        with suppress(gamespec.RuleError):
            laws.check_resuming_goes_on_the_same(match, seed)


def test_the_laws_hold_for_a_random_spec(tmp_path, spec_number):
    check_laws_of_a_random_spec(tmp_path, spec_number)


@pytest.mark.slow
def test_the_laws_hold_for_many_more_random_specs(tmp_path, spec_number):
    check_laws_of_a_random_spec(tmp_path, spec_number)


@EVERY_GAME
def test_a_match_ends_and_its_winners_share_one_win(name):
    match = laws.played(load(name), 3)
    assert match.over and match.to_move is None
    assert len(set(match.winners)) == len(match.winners)
    assert match.winners or has_no_rivals(match.game.graph)  # who plays alone, or all together, can lose
    assert match.log(0)[-1] == {"type": "end", "winners": list(match.winners), "scores": list(match.scores)}
    laws.check_pieces_are_conserved(match)
