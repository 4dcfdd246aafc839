"""What a designer has not explained must still be right on paper, and must all be there."""

import re

import pytest

from tests.printing.specs import pages_of

SHOP = """\
game "Shop"
players 2
enum Good: herb, salt, ember
enum Name: tonic, gate
piece Card named "{name}":
  name: Name
  cost: Number per Good = 0
  note: Text
piece Cheque named "${amount}":
  amount: Number
zone market of Card: open
  Card(name=tonic, cost[herb]=3, cost[salt]=1, cost[ember]=2, note="Drink it.")
  Card(name=gate, cost[salt]=4, cost[herb]=5)
zone bank of Cheque: open
  Cheque(amount=4)
zone hand of Card per Player: private
var turn: Player = P2
var stock per Player, Good = 1
def bonus = 7 if count(hand[P2]) == 0 else 1
## You need some salt.
def can_pay = stock[turn, salt] > 0
action take(card: Card):
  put card on hand[turn]
  stock[turn, herb] += bonus
state play:
  turn chooses:
    ## Pick a card.
    buy(card in market) if can_pay: take(card)
  end: draw
"""


@pytest.mark.parametrize("size", ["poker", "mini"])
def test_a_cost_in_several_goods_is_never_shown_in_part(printed, size):
    done = printed(SHOP + "face Card:\n  corner cost\n", "--only", "cards", "--size", size)
    text = "".join(letter["text"] for letter in pages_of(done.path)[0].chars).replace(" ", "").replace(",", "")
    assert "cost3herb1salt2ember" in text and "COST5herb4salt" in text and not done.err


@pytest.mark.parametrize(
    "sentence",
    [
        "**Buy.** Pick a card. You need some salt. See “Take” under “Terms”.",
        "Put card on the player's hand.",
        "**Bonus:** 7 if P2's hand is empty; otherwise 1.",
        "P2 starts.",
        "to keep count (stock).",
        "$4 × 1",
    ],
)
def test_the_rulebook_says(rules, sentence):
    assert rules(SHOP).count(sentence) == 1


def test_who_starts_is_not_claimed_where_the_setup_decides_it(rules):
    assert "starts." not in rules(SHOP.replace("state play:", "state setup:\n  roll turn\n  -> play\nstate play:"))


def test_a_comment_that_lands_on_the_wrong_card_is_warned_of(printed):
    when = "## {}: gain a herb.\nwhen take(Card(name=tonic)): stock[turn, herb] += 1\n"
    assert "is printed on `Tonic`, and not on `Gate`" in printed(SHOP + when.format("Gate"), to="a.md").err
    assert not printed(SHOP + when.format("Tonic"), to="b.md").err


def test_a_text_that_is_both_a_field_and_a_comment_stands_once(rules):
    assert rules(SHOP + "## Drink it.\nwhen take(Card(name=tonic)): stock[turn, herb] += 1\n").count("Drink it.") == 1


def test_an_example_with_a_mistake_is_not_called_untrue(printed):
    assert "cannot be played" in printed(SHOP + 'example test "buying":\n  P2: buy gate\n', to="a.md").err


def test_an_example_shows_whose_hand_a_pictured_card_has_gone_to(rules):
    example = (
        'example test "buying":\n  given market holds Card(name=gate)\n  P2: buy gate\n  expect count(market) == 0\n'
    )
    assert re.search(r"Afterwards\W+Hand \(P2\).*Gate", rules(SHOP + example))


def test_a_loop_names_its_player_even_after_a_decision_that_had_the_same_letter(rules):
    lines = (
        "each p in Player chooses at once:\n    nod: do nothing\n  for p in Player: stock[p, herb] += 1\n  end: draw"
    )
    assert "add 1 to that player's stock" in rules(SHOP.replace("end: draw", lines))
