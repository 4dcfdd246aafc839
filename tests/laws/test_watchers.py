"""The law on secrets, for one who has no seat."""

import random

import pytest

from gamespec.files.library import bundled_games
from gamespec.interpreter.knowledge import WATCHER
from gamespec.presentation.narration import beats_of
from tests.laws import laws, routes
from tests.laws.secrecy import check_twins_are_told_the_same, check_what_is_remembered_is_true
from tests.laws.test_secrets import SECRET_FEATURES, short_match, stem
from tests.laws.twins import twins_of

QUICK = ("kuhn_poker", "coup", "goofspiel", *SECRET_FEATURES)


def story(match, seat):
    return beats_of(match.log(seat), match.game.wording, seat)


def twins_compared(name):
    rng, found = random.Random(stem(name)), 0
    whole = short_match(laws.load(name), rng, 30)
    check_what_is_remembered_is_true(whole, WATCHER)
    for match in (whole.rewound(len(whole.turns) // 2), whole):
        twins = twins_of(match, WATCHER, rng)
        check_twins_are_told_the_same(match, twins[-2:], WATCHER, (routes.view, routes.log, story))
        found += len(twins)
    return found


def test_a_watcher_learns_no_secret():
    assert sum(map(twins_compared, QUICK)) > 2 * len(QUICK)


@pytest.mark.slow
@pytest.mark.long
@pytest.mark.parametrize("name", bundled_games())
def test_a_watcher_learns_no_secret_of_any_game(name):
    twins_compared(name)


def test_a_watcher_sees_what_is_written_for_all_and_not_what_happens_to_reach_all(load_text):
    match = load_text("""
        game "Alone"
        players 1
        piece Card:
          rank: 1 to 3
        zone deck of Card: hidden
          Card(rank=each)
        zone hand of Card per Player: private
        state start:
          deal 1 from deck to hand[P1]
          say "Psst." to P1
          say "Here we go."
          P1 chooses:
            open_up:
              show hand[P1]
              end: P1 wins
    """).start(1)
    assert match.view(WATCHER)["zones"]["hand"]["P1"] == [{"kind": "Card", "face": {}}]
    assert [entry["text"] for entry in match.log(WATCHER) if entry["type"] == "say"] == ["Here we go."]
    match.play("open_up")
    assert match.view(WATCHER)["zones"]["hand"] == match.view()["zones"]["hand"]
