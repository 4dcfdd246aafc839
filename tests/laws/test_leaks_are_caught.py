"""The law on secrets can fail: each test opens one leak on purpose."""

import pytest

import gamespec
from gamespec.interpreter.handling import Handler
from gamespec.interpreter.knowledge import Knowledge
from tests.laws import laws

PEEKING = """
    game "Peeking"
    players 2
    piece Card:
      rank: Number
    zone deck of Card: hidden
      Card(rank=1 to 6)
    state play:
      shuffle deck
      P1 chooses:
        guess(n in 1 to top(deck).rank): end: draw
"""
TRACKING = """
    game "Tracking"
    players 2
    piece Card:
      rank: Number
    zone deck of Card: hidden
      Card(rank=1 to 6)
    zone hand of Card per Player: private
    state play:
      deal 3 from deck to hand[P1]
      show top(hand[P1])
      P1 chooses:
        bury(card in hand[P1]):
          put card under deck
          end: draw
"""


def check_secrets(game, length):
    for seed in range(4):
        for seat in range(game.players):
            laws.check_secrets_are_kept(laws.played(game, seed, length), seat, seed)


def test_legal_moves_that_depend_on_a_hidden_card(load_text):
    with pytest.raises(AssertionError):
        check_secrets(load_text(PEEKING), 0)


def test_a_view_that_shows_too_much(monkeypatch):
    game = gamespec.load("fruit_spy")
    check_secrets(game, 5)
    honest = gamespec.Match.view
    monkeypatch.setattr(gamespec.Match, "view", lambda match, seat=None: honest(match, None))
    with pytest.raises(AssertionError):
        check_secrets(game, 5)


def test_knowledge_that_follows_a_card_out_of_a_private_hand(load_text, monkeypatch):
    def told_after_each_move():
        match = load_text(TRACKING).start(1)
        told = set()
        for move in match.moves():
            after = match.copy()
            after.play(move)
            told.add(repr((after.view(1), after.log(1))))
        return told

    assert len(told_after_each_move()) == 1
    monkeypatch.setattr(Knowledge, "forget", lambda *arguments, **how: None)
    monkeypatch.setattr(Handler, "_lose_track", lambda *arguments: None)
    assert len(told_after_each_move()) > 1
