"""The benchmarks' own yardsticks give the figures that are known for them."""

import pytest

import gamespec

pytest.importorskip("pyspiel")
from benchmarks import perfect_yahtzee, yardsticks


@pytest.mark.slow
def test_perfect_pig():
    assert yardsticks.pig_chances()[0][0, 0, 0] == pytest.approx(0.5306, abs=0.0001)
    result = gamespec.simulate("pig", seats=[yardsticks.perfect_pig, "random"], games=40, workers=1)
    assert result.figures["win_share:P1"].value > 0.8


@pytest.mark.slow
def test_the_chances_thrown_away_at_pig_add_up_to_the_games_lost():
    counted = gamespec.simulate("pig", seats=["random", yardsticks.perfect_pig], rotate=True, games=600, workers=1)
    worked_out = sum(yardsticks.share_against_perfect_pig("random", seed) for seed in range(300)) / 300
    assert worked_out == pytest.approx(counted.figures["bot_share:random"].value, abs=0.04)


@pytest.mark.slow
@pytest.mark.long
def test_the_points_thrown_away_at_yahtzee_add_up_to_the_score():
    assert perfect_yahtzee.best_average() == pytest.approx(254.59, abs=0.01)
    counted = gamespec.simulate("yahtzee", games=5_000, workers=1).figures["score:P1"].value
    worked_out = sum(perfect_yahtzee.expected_score("random", seed) for seed in range(150)) / 150
    assert worked_out == pytest.approx(counted, abs=6)


def test_random_play_is_as_exploitable_as_it_is_known_to_be():
    assert yardsticks.exploitability("kuhn_poker", "random", 2_000) == pytest.approx(0.458, abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["connect_four", "othello", "hex"])
def test_a_game_against_openspiels_search_is_played_out(name):
    assert yardsticks.share_against_mcts(name, "search:20", 1) in (0, 0.5, 1)
