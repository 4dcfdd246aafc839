import pytest

import gamespec
from gamespec import game as game_module
from gamespec.lab.running.chunks import ChunkPlayer
from gamespec.lab.sweep_points import list_points
from tests.lab.specs import RACE, SHAKY, values


@pytest.fixture
def race(load_text):
    return load_text(RACE, players=2)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("goal", "3..6", [3, 4, 5, 6]),
        ("goal", "5..20:5", [5, 10, 15, 20]),
        ("goal", " 5 to 11 step 3 ", [5, 8, 11]),
        ("goal", "9, 2,4..5,2,", [9, 2, 4, 5]),
        ("head_start", "-1..1", [-1, 0, 1]),
        ("goal", range(2, 4), [2, 3]),
        ("sudden", "yes,true,no", [True, False]),
        ("sudden", None, [False, True]),
        ("players", None, [1, 2, 3]),
        ("players", "3,1", [3, 1]),
    ],
)
def test_values_are_read_as_people_write_them(race, name, text, expected):
    points = list_points(race, {name: text})
    assert [settings for settings, _ in points] == [{name: value} for value in expected]
    assert [(game.options | {"players": game.players})[name] for _, game in points] == expected


@pytest.mark.parametrize(
    ("vary", "how", "message"),
    [
        ({"goal": "1..1000000000", "head_start": "1..50"}, {}, r"50,000,000,000 points \(1,000,000,000 x 50\)"),
        ({"goal": range(1001)}, {}, "1,001 points"),
        ({"goal": "9..3"}, {}, "lower number comes first"),
        ({"goal": "3..9:0"}, {}, "step is at least 1"),
        ({"goal": "3-9"}, {}, "not a range"),
        ({"goal": "1.5"}, {}, "cannot be `1.5`"),
        ({"goal": ""}, {}, "no values"),
        ({"goal": None}, {}, "Say which values"),
        ({"goal": 5}, {}, "a list or a range"),
        ({"gaol": "1"}, {}, "Did you mean `goal`"),
        ({"players": "2..4"}, {}, "not 4"),
        ({"players": "2..3"}, {"seats": "random,random"}, "3 players, but 2 bots"),
        ({}, {}, "something to vary"),
        ({"goal": "1"}, {"options": {"goal": 2}}, "both set and varied"),
        ({"goal": "1"}, {"target": "choises=6"}, "Did you mean `choices`"),
        ({"goal": "1"}, {"target": "short"}, "not a target"),
        ({"goal": "1"}, {"target": "ties=50"}, "is a share"),
        ({"goal": "1"}, {"target": "choices=5%"}, "not a share"),
        ({"goal": "1"}, {"target": "skill_gain>0"}, "--skill"),
        ({"goal": "1"}, {"target": "fair", "players": 1}, "two players"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_game(race, monkeypatch, vary, how, message):
    monkeypatch.delattr(ChunkPlayer, "play")
    with pytest.raises(gamespec.UsageError, match=message):
        gamespec.sweep(race, vary, **how)


def test_each_point_is_the_simulation_of_its_settings(race):
    result = gamespec.sweep(race, {"players": [2, 3], "goal": [4, 9]}, games=300, engine="native")
    assert [tuple(point.settings.values()) for point in result.points] == [(2, 4), (2, 9), (3, 4), (3, 9)]
    for point in result.points:
        players, goal = point.settings.values()
        alone = gamespec.simulate(race, players=players, options={"goal": goal}, games=300, engine="interpreter")
        assert values(point.simulation) == values(alone)
    assert not result.best


def test_a_number_that_shapes_nothing_costs_no_compile(race, monkeypatch):
    monkeypatch.delattr(game_module, "compiler")
    assert len(gamespec.sweep(race, {"goal": "2..9"}, games=5).points) == 8


def test_the_best_point_meets_the_targets_on_fresh_seeds(race):
    vary = {"goal": "10..30:10", "head_start": "0..3"}
    result = gamespec.sweep(race, vary, target="fair, choices=25", games=5_000, engine="native")
    best = result.best[0]
    assert best.settings == {"goal": 20, "head_start": 1}
    assert len(result.best) == 3
    found = next(point.simulation for point in result.points if point.settings == best.settings)
    assert values(best.simulation) != values(found)
    assert values(best.simulation) == values(
        gamespec.simulate(race, options=best.settings, games=5_000, seed=result.to_dict()["best"][0]["seed"])
    )
    assert result.to_dict()["best"][0]["targets"]["choices=25"] == "met"


def test_an_unreachable_target_is_called_missed(race):
    result = gamespec.sweep(race, {"goal": "3..5"}, target=["runs>=50", "ties<=20%"], games=100)
    assert result.to_dict()["best"][0]["targets"] == {"runs>=50": "missed", "ties<=20%": "met"}
    assert "Nearest: goal=5." in str(result)


def test_a_point_where_games_fail_is_not_recommended(load_text):
    text = SHAKY.replace("(die - 1)", "(die - hole)").replace("die == 2", "no") + "option hole = 0"
    result = gamespec.sweep(load_text(text), {"hole": [1, 0]}, target="length=1", games=40)
    assert [point.settings["hole"] for point in result.best] == [0, 1]
    assert "hole=1: Of 40 games" in str(result)


@pytest.fixture
def counter(monkeypatch):
    """Counts the games played, and presses Ctrl-C once `limit` have been."""

    class Counter:
        played, limit = 0, None

    play = ChunkPlayer.play

    def counted(player, job, first, count):
        if Counter.limit and Counter.played >= Counter.limit:
            Counter.played, Counter.limit = 0, None
            raise KeyboardInterrupt
        Counter.played += count
        return play(player, job, first, count)

    monkeypatch.setattr(ChunkPlayer, "play", counted)
    return Counter


def interrupted(counter, limit, *arguments, **how):
    counter.played, counter.limit = 0, limit
    with pytest.raises(KeyboardInterrupt) as stop:
        gamespec.sweep(*arguments, **how)
    return stop.value.partial


HOW = {"games": 100, "workers": 1, "target": "choices=6"}


@pytest.mark.parametrize("limit", [10, 250, 650])
def test_an_interrupted_sweep_resumes_without_repeating_a_game(race, counter, lab_cache, limit):
    whole = gamespec.sweep(race, {"goal": "3..7"}, **HOW)
    partial = interrupted(counter, limit, race, {"goal": "3..7"}, **HOW)
    assert (partial.partial, partial.best) == (True, ())
    assert "Run the same sweep again" in str(partial)
    assert gamespec.sweep(race, {"goal": "3..7"}, **HOW).to_dict() == whole.to_dict()
    assert 0 < counter.played <= 800 - limit
    assert not list(lab_cache.glob("sweeps/*"))


def test_no_old_total_survives_a_change_or_damage(race, load_text, counter, lab_cache):
    interrupted(counter, 250, race, {"goal": "3..7"}, **HOW)
    edited = load_text(RACE.replace("+= 1", "+= 2"), players=2)
    for game, change in ((edited, {}), (race, {"seed": 2}), (race, {"options": {"head_start": 1}})):
        counter.played = 0
        gamespec.sweep(game, {"goal": "3..7"}, **HOW | change)
        assert counter.played == 800
    entries = list(lab_cache.glob("sweeps/*"))
    assert entries
    for path in entries:
        path.write_bytes(path.read_bytes().replace(b'"total": ', b'"total": 1'))
    counter.played = 0
    gamespec.sweep(race, {"goal": "3..7"}, **HOW)
    assert counter.played == 800
