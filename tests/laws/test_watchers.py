"""The law on secrets, for one who has no seat."""

import random

import pytest

from gamespec.interpreter.knowledge import WATCHER
from gamespec.presentation.narration import beats_of
from tests.language.specs import SECRET_FEATURES
from tests.laws import routes
from tests.laws.secrecy import check_twins_are_told_the_same, check_what_is_remembered_is_true, has_secrets, short_match
from tests.laws.twins import twins_of
from tests.specs import GAMES, HEAVY, load, stem, tiered

QUICK = ("kuhn_poker", "coup", "goofspiel", *SECRET_FEATURES)


def story(match, seat):
    return beats_of(match.log(seat), match.game.wording, seat)


def twins_compared(name):
    rng, found = random.Random(stem(name)), 0
    whole = short_match(load(name), rng, HEAVY.get(name, 30))
    check_what_is_remembered_is_true(whole, WATCHER)
    for match in (whole.rewound(len(whole.turns) // 2), whole):
        twins = twins_of(match, WATCHER, rng)
        check_twins_are_told_the_same(match, twins[-2:], WATCHER, (routes.view, routes.log, story))
        found += len(twins)
    return found


@pytest.mark.parametrize("name", tiered([*GAMES, *SECRET_FEATURES], QUICK))
def test_a_watcher_learns_no_secret(name):
    assert twins_compared(name) or not has_secrets(name)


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
