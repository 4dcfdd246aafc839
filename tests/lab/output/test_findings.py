"""The sentences that a result begins with."""

import re

import pytest

import gamespec
from tests.lab.specs import HABITS, RACE, SHAKY

DARTS = """
    game "Darts"
    players 1
    var points = 0
    var throws = 0
    def score(p: Player) = points
    state play:
      P1 chooses:
        throw(ring in 1 to 9):
          points += 10 if ring == 9 else 1
          throws += 1
          if throws == 4: end: P1 wins
          -> play
"""


def answer(result):
    return " ".join(str(result).split("\n\n")[1].split())


def test_an_edge_is_named_with_its_size_and_none_is_made_up(load_text):
    unfair = answer(gamespec.simulate(load_text(RACE, players=2, options={"head_start": 4}), games=200))
    assert re.match(r"P2 has the edge: it wins 9\d\.\d% of games, and P1 \d\.\d%\. A game takes", unfair)
    assert answer(gamespec.simulate(load_text(RACE, players=2), games=6)).startswith("No clear edge: ")


def test_the_strongest_bot_comes_first_and_then_what_winners_do(load_text):
    told = answer(gamespec.simulate(load_text(HABITS), games=100, seats="walker,runner", rotate=True))
    assert told.startswith("`runner` is the strongest")
    assert re.search(r"Winners make the move `run` 3\.\d times a game, and losers 0\.\d times", told)


def test_a_comparison_says_what_changed_and_what_did_not(load_text):
    coda = "state coda:\n  turn chooses:\n    bow: end: turn wins\n    wave: end: turn wins\n"
    plain = load_text(RACE, players=2)
    longer = load_text(RACE.replace("end: turn wins", "-> coda") + coda, players=2)
    told = answer(gamespec.compare(plain, longer, games=100))
    assert re.match(r"Games last 1\.0+ choices longer: \S+ in place of \S+ The first player's edge is the same\.", told)
    assert answer(gamespec.compare(plain, plain, games=10)) == "Nothing changed: every game went the same way."


@pytest.mark.parametrize(
    ("spec", "sign"),
    [
        (SHAKY, "of games never end"),
        (RACE.replace("end: turn wins", "end: nobody wins"), "of games are lost by all"),
        (HABITS.replace("goal = 6", "goal = 60").replace("1 to 3 = 1", "1 to 30 = 1"), "with `walker`, a game takes"),
        (DARTS, "just grabbing points scores about 40"),
        (DARTS.replace("10 if ring == 9 else 1", "1"), None),
    ],
    ids=["endless", "hopeless", "strategy", "grabbing", "none"],
)
def test_random_play_that_is_unlike_sensible_play_is_named(load_text, spec, sign):
    told = answer(gamespec.simulate(load_text(spec), games=100, move_limit=100))
    assert (sign or "A game takes") in told
    assert ("--seats quick" in told) == bool(sign)
