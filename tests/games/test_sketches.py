"""Games that we do not ship, written far enough to show that the language can say them."""

import pytest

import gamespec
from gamespec.authoring.testing.running import run_scenario
from gamespec.files.library import Shelf
from gamespec.game import compiled
from tests.laws import laws
from tests.specs import SKETCHES, stem

EVERY_SKETCH = pytest.mark.parametrize("path", SKETCHES, ids=stem)


@EVERY_SKETCH
def test_its_own_tests_pass(path):
    shelf = Shelf()
    outcomes = [run_scenario(one) for one in compiled(shelf.find(path), shelf, with_tests=True).scenarios]
    assert outcomes
    assert [str(outcome.failure) for outcome in outcomes if outcome.failure] == []


@EVERY_SKETCH
def test_random_matches_end_and_can_be_imagined(path):
    for players in gamespec.load(path).graph.player_counts:
        game = gamespec.load(path, players)
        for seed in range(5):
            match = laws.played(game, seed, 5_000)
            assert match.over and match.winners
        halfway = match.rewound(len(match.turns) // 2)
        laws.check_an_imagined_match_looks_the_same(halfway, halfway.to_move, seed)
