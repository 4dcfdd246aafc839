"""What cards cost and do, `look`, and naming a card by its place."""

import pytest

import gamespec
from gamespec.play.terminal.help_pages import draw_rules
from gamespec.presentation.text.styled import plain_text
from tests.play.matches import moves_in

SPEC = """\
game "Shop"
players 2
enum Name from "cards.csv"
enum Slot: left, right
piece Card named "{name}":
  name: Name
  cost: Number
  note: Text
zone deck of Card: hidden
  Card from "cards.csv"
zone market of Card: open
zone stall of Card per Slot: open
zone hand of Card per Player: private
face Card:
  corner "${cost}"
state setup:
  put bottom(deck, 4) on market
  for slot in Slot: put bottom(deck) on stall[slot]
  for p in Player: put bottom(deck) on hand[p]
  P1 chooses:
    buy(card in market) if card.cost < 9: end: P1 wins
    steal(card in stall[left] + stall[right]): end: P1 wins
    peek(card in hand[P2]): end: P1 wins

## Your rival may cry.
when buy(Card(name=fox)):
  P2 may:
    cry(times in 1 to 2): say "Boo."
"""
CARDS = """\
Name,Cost,Note
Fox,1,
Miller's Cart,2,Slow.
Miller's Cart,2,Slow.
Gold Mine,9,
Elk,3,
Yak,4,
Owl,5,Mine alone.
Cat,6,Theirs alone.
Bat,7,Nobody's.
"""


@pytest.fixture
def play(cli, write):
    write(CARDS, "cards.csv"), write(SPEC, "shop.game")
    return lambda *typed: cli("play shop.game --seats human,random --save m.json", *typed).out


def test_the_cards_on_offer_and_in_hand_are_explained_and_no_others(play):
    screen = " ".join(play().split())
    assert "market Fox, Miller's Cart×2, Gold Mine" in screen
    assert "@1 Fox $1 Your rival may cry. @2 Miller's Cart $2 Slow. @4 Gold Mine $9" in screen
    assert "Owl $5 Mine alone." in screen
    assert not any(secret in screen for secret in ("Cat", "Theirs", "Bat", "Nobody"))


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *((typed, "buy millers_cart") for typed in ("buy Miller's Cart", "millers cart", "b millers_cart", "buy mil")),
        *((typed, "buy millers_cart") for typed in ("buy @2", "buy @3", "market@2")),
        ("steal right", "steal yak"),
        ("peek @1", "peek @1"),
    ],
)
def test_a_card_goes_by_its_spelling_its_name_or_its_place(play, typed, move):
    play(typed)
    assert moves_in("m.json") == [move]


def test_a_place_is_refused_for_the_reason_that_its_card_is(play):
    assert "It needs `card.cost < 9`" in play("buy @4")


def test_look_shows_a_face_by_name_or_place_and_tells_no_secret(play):
    pages = play("look miller's cart", "look @4", "look left", "look hand@1", "look deck@1", "look b").split("P1> ")[1:]
    titles = [[line.split("  ")[0][2:] for line in page.split("\n") if "$" in line] for page in pages]
    assert titles[:6] == [["Miller's Cart"], ["Gold Mine"], ["Elk"], ["Owl"], [], ["Bat"]]
    assert "No piece is called `deck@1`" in pages[4]


def test_look_leaves_a_games_own_word_alone(cli, write):
    write('game "G"\nplayers 1\nenum Way: look, leap\nstate s:\n  P1 chooses:\n    go(way in Way): end: P1 wins\n')
    out = cli("play spec.game", "l", "/look", "look").out
    assert "This game has no pieces." in out and "P1: go look" in out


def test_rules_list_the_components_and_every_move(play):
    page = " ".join(plain_text(draw_rules(gamespec.load("shop.game").wording, 80)).split())
    assert "Card ×9 Fox $1 Your rival may cry. 2× Miller's Cart $2 Slow." in page
    assert "setup buy CARD steal CARD peek CARD • Fox cry TIMES" in page


def test_a_row_keeps_its_order_and_its_places_whatever_can_be_afforded(cli, write):
    write(CARDS, "cards.csv"), write(SPEC.replace("card.cost < 9", "card.cost > 1"), "shop.game")
    screen = " ".join(cli("play shop.game --seats human,random --save m.json").out.split())
    assert "@1 Fox $1 Your rival may cry. @2 Miller's Cart $2 Slow. @4 Gold Mine $9" in screen


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ("trade Fox / Gold Mine Miller's Cart", ["trade fox / millers_cart gold_mine"]),
        ("trade Fox Gold Mine /", ["trade fox gold_mine /"]),
        ("buy ? Fox", []),
        ("steal Elk ?", ["steal elk"]),
    ],
)
def test_a_sign_beside_a_name_is_part_of_it_only_if_the_table_has_it_so(play, write, typed, moves):
    trade = "    trade(given in any number of market, taken in any number of market): end: P1 wins\n"
    write(CARDS.replace("Elk", "Elk ?"), "cards.csv")
    write(SPEC.replace("    peek(", trade + "    peek("), "shop.game")
    play(typed)
    assert moves_in("m.json")[-1:] == moves
