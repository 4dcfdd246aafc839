import json
import shlex

import pytest

import gamespec
from tests.lab.specs import RACE, SHAKY, values


def test_a_game_that_is_only_renamed_differs_in_nothing():
    result = gamespec.compare("fruit_spy", "dead_mans_treasure", games=60, engine="interpreter")
    (differences,) = result.differences
    whole_figures = {name for name, one in result.simulations[1].figures.items() if not one.section.is_split}
    assert whole_figures - set(differences) == {"seat_gap"}
    assert {(one.value, one.verdict) for one in differences.values()} == {(0, "same in every game")}
    assert "Every difference is exactly zero" in str(result)


def test_renamed_moves_states_and_endings_are_still_paired(write):
    variant = write('game "Swim" extends spec\nrename run to sprint, finish to shore', "swim.game")
    (differences,) = gamespec.compare(write(RACE), variant, players=2, games=30).differences
    assert differences["move:sprint"].first.name == "move:run"
    assert differences["ending:shore: exactly"].first.name == "ending:finish: exactly"
    assert {one.value for one in differences.values()} == {0}


def test_sudden_death_shows_what_changed():
    result = gamespec.compare("fruit_ninja", "fruit_ninja_sudden_death", games=5_000)
    (differences,) = result.differences
    before, after = (simulation.figures["choices"].value for simulation in result.simulations)
    assert differences["choices"].value == pytest.approx(after - before)
    assert (differences["state:explosion"].verdict, differences["state:dud"].verdict) == ("higher", "lower")
    assert "bombs that explode" in str(result).partition("Higher: ")[2].partition(".")[0].replace("\n", " ")
    assert not differences["state:setup"].verdict.is_clear


def test_each_variant_gets_the_figures_of_its_own_simulation(load_text):
    games = [load_text(RACE, players=2, options={"goal": goal}) for goal in (6, 7, 8)]
    result = gamespec.compare(*games, games=80, seed=3)
    assert [simulation.name for simulation in result.simulations] == [f"Race (goal={goal})" for goal in (6, 7, 8)]
    for game, simulation in zip(games, result.simulations, strict=True):
        assert values(simulation) == values(gamespec.simulate(game, games=80, seed=3))
    assert result.differences[1]["choices"].verdict == "higher"
    assert result.to_dict()["command"] is None


def test_pairing_finds_a_difference_that_separate_runs_would_miss(load_text):
    result = gamespec.compare(*(load_text(RACE, options={"goal": goal}) for goal in (300, 301)), games=60)
    before, after = (simulation.figures["choices"] for simulation in result.simulations)
    assert before.interval[0] < after.value < before.interval[1]
    assert result.differences[0]["choices"].verdict == "higher"


def test_a_removed_move_counts_as_never_made(write):
    variant = write('game "Stroll" extends spec\nin play:\n  remove move run\nremove measure "runs"', "stroll.game")
    result = gamespec.compare(write(RACE), variant, games=50)
    gone = result.differences[0]["move:run"]
    assert (gone.value, gone.verdict, gone.other) == (-gone.first.value, "lower", None)
    assert [row["value"] for row in result.rows if row["figure"] == "move:run"] == [gone.first.value, 0]


def test_the_table_shows_a_measure_that_only_one_game_has(write):
    variant = write('game "More" extends spec\nmeasure "answer" = 42', "more.game")
    lines = [line.split() for line in str(gamespec.compare(write(RACE), variant, games=20)).splitlines()]
    assert ["answer", "-", "42.0", "only", "after"] in lines


@pytest.mark.slow
def test_other_luck_alone_is_rarely_called_a_difference(write):
    variant = write('game "Reshuffled" extends spec\nreplace state setup:\n  roll die\n  -> play', "other.game")
    games = gamespec.load(write(RACE), 2), gamespec.load(variant, 2)
    runs = [gamespec.compare(*games, games=500, seed=seed, engine="native", workers=1) for seed in range(100)]
    assert all(run.differences[0]["choices"].verdict != "same in every game" for run in runs)
    false_alarms = [run for run in runs if any(one.verdict.is_clear for one in run.differences[0].values())]
    assert len(false_alarms) <= 8
    assert "no clear difference in any figure" in str(next(run for run in runs if run not in false_alarms))


def test_failures_are_compared_over_all_games_and_the_rest_over_those_that_both_finish(write):
    mended = write(SHAKY.replace("(die - 1)", "die"), "mended.game")
    result = gamespec.compare(write(SHAKY), mended, games=200, move_limit=5)
    (differences,) = result.differences
    assert (differences["errors"].value, differences["errors"].verdict) == (
        -result.simulations[0].errors / 200,
        "lower",
    )
    assert differences["win_share:P1"].verdict == "same in every game"


def test_variants_meet_at_a_table_that_suits_all(write):
    variant = write('game "Crowd" extends spec\nplayers 3', "crowd.game")
    assert {one.game.players for one in gamespec.compare(write(RACE), variant, games=2).simulations} == {3}
    with pytest.raises(gamespec.UsageError, match="2 to 20 games, not 1"):
        gamespec.compare(variant)


def test_games_for_different_numbers_of_players_each_get_their_own_figures(write, call):
    race, crowd = write(RACE), write('game "Crowd" extends spec\nplayers 5 to 6', "crowd.game")
    result = gamespec.compare(race, crowd, games=100, rotate=True)
    for simulation, game in zip(result.simulations, (gamespec.load(race, 3), gamespec.load(crowd)), strict=True):
        assert values(simulation) == values(gamespec.simulate(game, games=100, rotate=True))
    share = result.differences[0]["win_share:P1"]
    assert share.value == pytest.approx(share.other.value - share.first.value)
    assert "Players: 5 in place of 3." in str(result)
    data = result.to_dict()
    assert json.loads(call(*shlex.split(data["command"])[1:], "--json").out) == data


def test_a_loaded_game_keeps_its_number_of_players(write):
    result = gamespec.compare(gamespec.load(write(RACE), 2), gamespec.load(write(RACE), 3), games=5)
    assert [one.name for one in result.simulations] == ["Race (players=2)", "Race (players=3)"]
    assert result.to_dict()["command"] is None


def test_a_partners_half_of_a_win_is_not_shown_beside_a_lone_players(write):
    variant = write('game "Pairs" extends spec\nplayers 3\nteams [P1, P3]', "pairs.game")
    lines = [line.split() for line in str(gamespec.compare(write(RACE), variant, games=20)).splitlines()]
    assert [line[3:] for line in lines if line[:2] == ["P1", "wins"]] == [["-", "only", "before"]]


def test_more_games_are_not_advised_where_none_finishes():
    told = str(gamespec.compare("pig", "kuhn_poker", games=2, move_limit=1))
    assert "nothing to compare" in told and "More games" not in told
