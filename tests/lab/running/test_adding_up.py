"""Machine code adds up the games of a long run itself, and gets what NumPy gets from their rows."""

import pytest

import gamespec
from gamespec.lab.running import jobs
from tests.lab.specs import HABITS, SHAKY, values

# Now and then a game leaves a number too large for machine code to add, and most leave one below 0.
EXTREMES = f'{HABITS}measure "swing" per Player = 1000000000 if at[player] == 8 and player == P2 else -at[player]\n'


@pytest.mark.parametrize(
    ("spec", "how"),
    [
        (EXTREMES, {"players": 3, "seats": "walker,random,runner", "rotate": True, "options": {"sudden": True}}),
        (EXTREMES, {"players": 2}),
        pytest.param(f"{HABITS}teams by at[player] mod 2\n", {"players": 3}, marks=pytest.mark.slow),
        pytest.param(HABITS, {"players": 1}, marks=pytest.mark.slow),
        pytest.param(SHAKY.replace("1 to 4", "1 to 40"), {"move_limit": 5}, marks=pytest.mark.slow),
    ],
    ids=["strategies", "extremes", "teams", "solo", "failures"],
)
def test_the_figures_are_the_same(load_text, monkeypatch, spec, how):
    game, added, totals_of_sums = load_text(spec), [], jobs.totals_of_sums
    expected = gamespec.simulate(game, games=403, engine="interpreter", workers=1, **how)
    monkeypatch.setattr(jobs, "MANY_GAMES", 0)
    monkeypatch.setattr(jobs, "totals_of_sums", lambda sums, own: added.append(sums.games) or totals_of_sums(sums, own))
    found = gamespec.simulate(game, games=403, engine="native", workers=2, **how)
    assert 100 < sum(added) < 403
    assert (values(found), found.tally, found.failures) == (values(expected), expected.tally, expected.failures)


@pytest.mark.slow
def test_a_run_of_many_games_in_one_call_loses_nothing(load_text, monkeypatch):
    """Few of these games are alike, so the recent totals are carried over many times."""
    spec = f'{HABITS}var luck: 1 to 2000 = 1\nbefore walk:\n  roll luck\nmeasure "luck" per Player = luck\n'
    game = load_text(spec, players=3, options={"goal": 12})
    expected = gamespec.simulate(game, games=150_000, workers=1)
    monkeypatch.setattr(jobs, "MANY_GAMES", 0)
    assert values(gamespec.simulate(game, games=150_000, workers=1)) == values(expected)
