"""A new file in games/ gets all of these for free."""

import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gamespec
from gamespec.files.library import bundled_games
from tests.language.specs import FEATURES
from tests.laws import laws

EVERY_GAME = pytest.mark.parametrize(
    "name", [*bundled_games(), *FEATURES], ids=lambda name: getattr(name, "stem", name)
)
load = cache(gamespec.load)


def check_laws(name, data):
    players = data.draw(st.sampled_from(load(name).graph.player_counts), "players")
    seed, share = data.draw(st.integers(0, 2**64), "seed"), data.draw(st.integers(0, 10), "tenths played")
    whole = laws.played(load(name, players), seed, 60)
    match = whole.rewound(len(whole.turns) * share // 10)
    laws.check_pieces_are_conserved(match)
    laws.check_offered_moves_are_accepted(match, random.Random(seed))
    laws.check_other_moves_are_refused(match, random.Random(seed))
    laws.check_resuming_goes_on_the_same(match, seed)
    for seat in {match.to_move or 0, seed % players}:
        laws.check_secrets_are_kept(match, seat, seed)


@EVERY_GAME
@settings(max_examples=4)
@given(data=st.data())
def test_the_laws_hold(name, data):
    check_laws(name, data)


@pytest.mark.slow
@EVERY_GAME
@settings(max_examples=25)
@given(data=st.data())
def test_the_laws_hold_in_many_more_positions(name, data):
    check_laws(name, data)


@pytest.mark.parametrize("name", bundled_games())
def test_a_match_ends_and_its_winners_share_one_win(name):
    match = laws.played(load(name), 3, 5_000)
    assert match.over and match.to_move is None
    assert match.winners and len(set(match.winners)) == len(match.winners)
    assert match.log(0)[-1] == {"type": "end", "winners": list(match.winners), "scores": list(match.scores)}
    laws.check_pieces_are_conserved(match)
