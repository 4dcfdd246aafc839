import re

import pytest

from gamespec.diagrams.tracing import trace
from gamespec.files.library import bundled_games
from tests.diagrams.specs import EQUIPMENT
from tests.specs import load

PHRASES = {
    "count(hand[turn]) == 0": "if the player's hand is empty",
    "count(deck) == 0": "if there is nothing in deck",
    "count(deck) <= 2": "if deck holds at most 2 cards",
    "count(deck) != 2": "if the number in deck is not 2",
    "not top(deck).wild": "unless the top of deck is wild",
    "top(deck).suit != none": "if the top of deck has suit",
    "has_won(turn)": "if the player has won",
    "has_suit(sun)": "if has suit (sun)",
    "turn == P2": "if it is P2's turn",
    "P2 != turn": "if it is not P2's turn",
    "fast and not (n > 1 or n < -1)": "if the option “fast” is on and n ≤ 1 and n ≥ -1",
    "(n == 1 or n == 2) and not fast": "if (n is 1 or n is 2) and the option “fast” is off",
    "(n + 1) * 2 >= n - (n - 1)": "if (n + 1) × 2 ≥ n − (n − 1)",
    "any(has_won(p) for p in Player)": "if any player has won",
    "all(card.wild for card in deck)": "if every card in deck is wild",
    "count(p for p in Player if has_won(p)) == 1": "if just one player has won",
    "count(living) == 1": "if there is just one living player",
    "count(living) < 2": "if the number of living players < 2",
    "count(spies) == 0": "if the number of spies is 0",
    "team != []": "if there is something in team",
    "dealer == none": "if there is no dealer",
    "n > 1 and not alive(dealer)": "if n > 1 and the dealer is not alive",
    "n > 1 and not has_won(P2)": "if n > 1 and P2 has not won",
    "n > 1 and not (n == 2 and out[turn])": "if n > 1 and (n is not 2 or the player is not out)",
    "count(top(deck, players)) > 1": "if the number in the top of deck (as many as the number of players) > 1",
    "count(p for p in Player if not has_won(p)) > 1": "if (the number of players who have not won) > 1",
    "n in [1, 3, 5]": "if n is one of 1, 3 or 5",
    "abs(n - chips[turn]) > min(n, 3)": "if the difference between n and the player's chips > the lower of n and 3",
    "sum(c.rank for c in deck) > 9": "if the total rank of the cards in deck > 9",
    "count(c for c in deck if c.wild) > 2": "if (the number of cards in deck where that card is wild) > 2",
    "(1 if fast else 2) == n": "if (1 if the option “fast” is on; otherwise 2) is n",
    "n > 1 and not any(c.suit == sun for c in deck)": "if n > 1 and no card in deck has suit sun",
    # Where the short form would say something else, the long one is used.
    "all(has_won(p) for p in Player if p != turn)": "if for every player other than the player, that player has won",
    "any(c.suit == sun and c.wild for c in deck)": (
        "if there is some card in deck where suit of that card is sun and that card is wild"
    ),
    "all(c.rank != 2 for c in deck)": "if for every card in deck, rank of that card is not 2",
    "fast and not all(in_stock(s) for s in Suit)": (
        "if the option “fast” is on and (there is some suit where that suit is not in stock)"
    ),
    "any(a.rank > b.rank for a in deck for b in hand[P1])": (
        "if there is some a in deck and b in P1's hand where rank of a > rank of b"
    ),
    "any(any(c.wild for c in hand[p]) for p in Player)": (
        "if there is some player where any card in that player's hand is wild"
    ),
}
BEST = "[p for p in Player if chips[p] == max(chips[q] for q in Player)]"
ENDINGS = {
    "end: dealer wins": "The dealer wins",
    "end: living win": "The living players win",
    "end: highest score wins, then lowest chips[player]": "Highest score wins, then lowest chips",
    "end: spies win": "The spies win",
    "end: team win": "Everyone in team wins",
    "end: Player win": "Everyone wins",
    "end: [P1, turn] win": "P1 and the player win",
    "end: [p for p in Player if p != dealer] win": "The players other than the dealer win",
    f"end: {BEST} win": "The players with the highest chips win",
    f"let best = {BEST}\n  end: [p for p in best if chips[p] == min(chips[q] for q in best)] win": (
        "Among the players with the highest chips, those with the lowest chips win"
    ),
    # What the `let` picked out need not be so any more, and these rivals are not the same ones.
    f"let best = {BEST}\n  chips[P1] = 0\n  end: best win": "Best win",
    "end: [p for p in team if chips[p] == max(chips[q] for q in Player)] win": (
        "The players in team where that player's chips is the highest chips of the players win"
    ),
}


def conditions(load_text, texts, **how):
    states = (f"state s{at}:\n  if {text}: -> over\n  -> over\n" for at, text in enumerate(texts))
    arrows = trace(load_text(EQUIPMENT + "".join(states), **how)).arrows
    return dict(zip(texts, (arrow.condition for arrow in arrows[::2]), strict=True))


def test_conditions_are_put_into_words(load_text):
    assert conditions(load_text, PHRASES) == PHRASES


def test_endings_are_put_into_words(load_text):
    states = (f"state s{at}:\n  {text}\n" for at, text in enumerate(ENDINGS))
    outcomes = [
        box.outcome for box in trace(load_text(EQUIPMENT + "def score(p: Player) = n\n" + "".join(states))).boxes[1:]
    ]
    assert dict(zip(ENDINGS, outcomes, strict=True)) == ENDINGS


def test_a_letter_for_an_argument_reads_as_its_sort(load_text):
    moves = """
state play:
  dealer chooses:
    give(c in deck, p in Player) if c.wild and alive(p) and may_knock: -> over
    pair(a in deck, b in deck) if a.rank < b.rank: -> over
"""
    assert [arrow.label for arrow in trace(load_text(EQUIPMENT + moves)).arrows] == [
        "give (card, player), only if that card is wild and that player is alive and the dealer may knock",
        "pair (a, b), only if rank of a < rank of b",
    ]


def test_another_language_gets_no_english_grammar(load_text):
    told = conditions(load_text, PHRASES, lang="fr")
    assert told["count(hand[turn]) == 0"] == "si main du joueur est vide"
    assert told["all(card.wild for card in deck)"] == "si pour chaque card dans pioche, card est joker"
    assert not re.findall(r"\b(?:the|that|is|there|where|every|any|of|for)\b", " ".join(told.values()))


@pytest.mark.parametrize("name", bundled_games())
def test_no_code_is_left_in_a_bundled_games_picture(name):
    flow = trace(load(name))
    texts = [*(arrow.label for arrow in flow.arrows), *(box.title + box.outcome for box in flow.boxes)]
    assert not re.findall(r"[][_=]|\w[(.]\w", " ".join(texts))
