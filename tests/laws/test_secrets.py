"""The law on secrets, for every game, every tiny spec and generated ones."""

import random
from collections import Counter
from functools import partial

import pytest

from tests.language.specs import FEATURES, SECRET_FEATURES
from tests.laws import laws, routes
from tests.laws.secrecy import NO_SECRETS, STAGES, check_secrets_are_kept, short_match
from tests.laws.secretive_specs import load_secretive_spec
from tests.native.random_specs import load_random_spec, spread_over_specs
from tests.specs import GAMES, HEAVY, SKETCHES, load, stem

QUICK_GAMES = ("coup", "fruit_ninja", "fruit_spy", "hanabi", "hearts", "kuhn_poker", "liars_dice")
QUICK_WITH_BOTS = ("kuhn_poker", "secret_blind_picks")  # they are compiled for each game
ENOUGH_TWINS = 2  # at each stage
MOST_EXTRA_MATCHES = 20  # to find them
LONGEST = 300  # moves; some tiny specs never end


def pytest_generate_tests(metafunc):
    spread_over_specs(metafunc, quick=2, slow=6)


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    """`imagine` then gives up sooner. That is quicker, and tries its fallback as well."""
    monkeypatch.setattr("gamespec.seats.imagine.BUDGET", 150)


def stages_with_secrets(name):
    """Other tiny specs are about other things, and may close a zone without hiding anything in it."""
    has_closed_zones = any(zone.visibility != "open" for zone in load(name).graph.zones)
    if not has_closed_zones or (name in FEATURES and name not in SECRET_FEATURES):
        return []
    return [stage for stage in STAGES if stage not in NO_SECRETS.get(stem(name), ())]


def check_game(name, matches, sampled_routes, rarest_routes):
    """Plays that many matches, and more until there have been enough twins.

    The first has the fewest players, and it alone takes the rarest routes.
    """
    found, rng = Counter(), random.Random(f"{stem(name)} {matches} {len(sampled_routes)}")
    for number in range(matches + MOST_EXTRA_MATCHES):
        game = load(name, rng.choice(load(name).graph.player_counts)) if number else load(name)
        whole = short_match(game, rng, 2 * HEAVY[name] if name in HEAVY else LONGEST)
        found += check_secrets_are_kept(whole, rng, routes.QUICK, (*sampled_routes, *(() if found else rarest_routes)))
        lacking = [stage for stage in stages_with_secrets(name) if found[stage] < ENOUGH_TWINS]
        if number + 1 >= matches and not lacking:
            return
    pytest.fail(f"Too few twins were found at {lacking}: {dict(found)}. If all is out by then, say so in NO_SECRETS.")


@pytest.mark.parametrize("name", [*QUICK_GAMES, *FEATURES], ids=stem)
def test_secrets_are_kept(name, fuzz_scale):
    bots = routes.BOTS if stem(name) in QUICK_WITH_BOTS else ()
    check_game(name, fuzz_scale * (4 if bots else 2 if name in SECRET_FEATURES else 1), bots, routes.SLOW)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*GAMES, *SECRET_FEATURES], ids=stem)
def test_secrets_are_kept_by_every_route(name, fuzz_scale):
    check_game(name, fuzz_scale * (5 if name in SECRET_FEATURES else 1), [*routes.SLOW, *routes.BOTS], routes.SLOWEST)


@pytest.mark.long
@pytest.mark.parametrize("name", [*GAMES, *SKETCHES, *FEATURES], ids=stem)
def test_secrets_are_kept_in_more_matches(name, fuzz_scale):
    check_game(name, fuzz_scale * (20 if name in SECRET_FEATURES else 3), [*routes.SLOW, *routes.BOTS], routes.SLOWEST)


@pytest.mark.slow
def test_quick_is_not_told_where_a_shown_card_lies_in_a_hand():
    (spec,) = (path for path in SECRET_FEATURES if path.stem == "secret_order_in_hand")
    check_game(spec, 20, [*routes.SLOW, *routes.BOTS], routes.SLOWEST)


def check_generated_spec(game, seed, sampled_routes):
    """Only early in a match: later, rules written at random have shown most of the cards."""
    for whole in laws.spread_despite_failures(game, 0, seed, length=10):  # none if the rules fail before the first move
        assert check_secrets_are_kept(whole, random.Random(seed), routes.QUICK, sampled_routes)


GENERATORS = pytest.mark.parametrize(
    "generate",
    [partial(load_random_spec, most_copies=2), load_secretive_spec],  # more copies can give logs of millions
    ids=["random", "secretive"],
)


@GENERATORS
def test_a_generated_spec_keeps_its_secrets(tmp_path, generate, spec_number):
    check_generated_spec(generate(tmp_path, spec_number), spec_number, ())


@pytest.mark.slow
@GENERATORS
def test_many_more_generated_specs_keep_their_secrets(tmp_path, generate, spec_number):
    bots = routes.BOTS if spec_number % 4 == 1 else ()
    check_generated_spec(generate(tmp_path, spec_number), spec_number, [*routes.SLOW, *bots])
