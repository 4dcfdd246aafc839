"""`search` and `hint` where a move takes a subset, or is chosen at the same time as others'."""

from collections import Counter

import pytest

import gamespec
from gamespec.bots import hints
from gamespec.play.host import Host
from gamespec.play.seating import seat_players

EXACT_CHANGE = """
    game "Exact change"
    players 1
    piece Coin:
      worth: Number
    zone purse of Coin: open
      Coin(worth=[1, 2, 4, 8, 16])
    state paying:
      P1 chooses:
        pay(coins in some of purse): end: ([P1] if sum(coin.worth for coin in coins) == 21 else nobody) wins
        leave: end: nobody wins
    language es:
      pay = "pagar"
"""

MATCHING = """
    game "Matching"
    players 2
    var side: 1 to 2 per Player
    state calling:
      each p in Player chooses at once:
        call(n in 1 to 2): side[p] = n
      end: (P2 if side[P1] == side[P2] else P1) wins
"""


def test_search_finds_the_one_subset_that_wins(load_text):
    match, bot = load_text(EXACT_CHANGE).start(1), gamespec.bot("search:500", 1)
    while not match.over:
        match.play(bot.choose(match))
    assert match.winners == (0,)


def test_a_hint_names_whole_moves_that_can_be_typed(load_text):
    match = load_text(EXACT_CHANGE).start(1)
    found = hints(match)
    assert str(found[0][0]) == "pay 1 4 16" and found[0][1] > 0.9 > found[1][1]
    assert not match.turns and len({move for move, _ in found}) == len(found) > 2
    for move, _ in found:
        (trial := match.copy()).play(move)
        assert trial.over


def test_a_hint_goes_on_from_a_half_made_move_in_the_players_language(load_text):
    match = load_text(EXACT_CHANGE, lang="es").start(1)
    match.play("pay 16 ...")
    assert str(Host(match, seat_players(match)).hints(0)[0][0]) == "pagar 1 4 16"


@pytest.mark.slow
def test_search_does_not_see_an_earlier_answer_and_mixes_its_own(load_text, full_course):
    game, replies = load_text(MATCHING), []
    for call in ("call 1", "call 2"):
        (match := game.start(1)).play(call)
        replies.append([str(gamespec.bot("search:200", seed).choose(match)) for seed in range(20)])
    assert replies[0] == replies[1] and len(Counter(replies[0])) == 2
