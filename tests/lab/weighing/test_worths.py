"""Worths against those that can be worked out by hand."""

import pytest

import gamespec
from benchmarks.weighing import CLIMB, coverage, exact_worths_of_climb
from gamespec.lab.weighing.tallies import Edges

# Only the rich can buy the crown, and it does nothing. They nearly always win, whether they do or not.
CROWN = """
game "Crown"
players 2
enum Ware: crown, bread, sword
var purse: 1 to 6 per Player = 1
var bonus per Player = 0
def score(p: Player) = purse[p] + bonus[p]
state shopping:
  for p in Player:
    roll purse[p]
    p chooses:
      buy(ware in Ware) if ware != crown or purse[p] == 6:
        if ware == sword: bonus[p] += 1
  end: highest score wins
"""

PACKING = """
game "Packing"
players 1
piece Stone named "{weight}kg":
  weight: 1 to 3
zone heap of Stone: open
  Stone(weight=each)
var carried = 0
def score(p: Player) = carried
state packing:
  P1 chooses:
    pack(stones in 2 of heap): carried = sum(stone.weight for stone in stones)
  end: highest score wins
"""

BIDDING = """
game "Bidding"
players 1
var paid = 0
def score(p: Player) = paid
state bidding:
  P1 chooses:
    bid(sum in [-5000, -3, 0, 1023, 1024, 2000000000]): paid = sum
  end: lowest score wins
"""

DRAWING = """
game "Drawing"
players 1
piece Card named "{points}":
  points: 1 to 3
zone deck of Card: hidden
  9 Card(points=each)
zone fan of Card: hidden
zone tray of Card: open
zone hand of Card per Player: private
zone won of Card per Player: open
def score(p: Player) = sum(card.points for card in hand[p])
state drawing:
  shuffle deck
  put top(deck, 2) on fan
  P1 chooses:
    pick(card in fan):
      put card on hand[P1]
      put top(deck) on hand[P1]
      put top(deck) on tray
      put tray on won[P1]
  end: highest score wins
"""


def by_name(result, key="choices"):
    return {entry.get("argument") or entry.get("verb") or entry["piece"]: entry for entry in result.to_dict()[key]}


def test_worths_are_those_of_the_solved_game(load_text):
    choices = gamespec.weigh(load_text(CLIMB), seats="random", games=20_000).to_dict()["choices"]
    assert {(one["verb"], one["argument"]): one["worth"] for one in choices} == pytest.approx(
        exact_worths_of_climb(), abs=0.008
    )
    assert [one["worth"] for one in choices] == sorted((one["worth"] for one in choices), reverse=True)
    assert len({one["offered"] for one in choices}) == 1
    assert sum(one["taken"] for one in choices if not one["argument"]) == choices[0]["offered"]


@pytest.mark.slow
def test_about_19_intervals_in_20_hold_the_exact_worth(load_text):
    assert 0.925 <= coverage(load_text(CLIMB), runs=150, games=200) <= 0.98


def test_trials_that_share_a_game_count_for_no_more_than_the_game():
    once, ten_times = (Edges(1000, 1000 * n, 500 * n, 1000 * n * n, 500 * n * n, 500 * n * n) for n in (1, 10))
    assert ten_times.interval(1) == pytest.approx(once.interval(1), abs=0.001)


def test_what_only_the_leader_can_afford_is_not_taken_for_strength(load_text):
    wares = by_name(gamespec.weigh(load_text(CROWN), seats="random"))
    assert wares["crown"]["worth_interval"][1] < 0 < wares["sword"]["worth_interval"][0]
    assert wares["crown"]["offered"] == pytest.approx(20_000 / 6, rel=0.06)


def test_a_verb_without_an_alternative_changes_nothing(load_text):
    buying = by_name(gamespec.weigh(load_text(CROWN), seats="random", games=50))["buy"]
    assert (buying["offered"], buying["taken"], buying["forced"]) == (100, 100, 100)
    assert (buying["worth"], buying["worth_interval"], buying["trials"]) == (0, [0, 0], 0)


def test_a_strategy_that_loses_its_favourite_takes_its_next(load_text):
    game = load_text(BIDDING.replace("state bidding", "strategy meek:\n  prefer bid(0), bid(1023)\nstate bidding"))
    bids = by_name(gamespec.weigh(game, seats="meek", games=20))
    # The lowest score wins, so less is worth more.
    assert {name: bid["worth"] for name, bid in bids.items()} == {
        "-5119..-4608": 5000,
        "0": 1023,
        "-3": 3,
        "bid": 0,
        "1023": -1023,
        "1024..1151": -1024,
        "1879048192..2013265919": -2_000_000_000,
    }
    assert (bids["0"]["taken"], bids["1023"]["taken"]) == (20, 0)


def test_an_item_is_withheld_from_the_whole_of_a_move_that_takes_several(load_text):
    stones = by_name(gamespec.weigh(load_text(PACKING), seats="random", games=2_000))
    assert [stones[f"{n}kg"]["worth"] for n in (1, 2, 3)] == pytest.approx([-1.5, 0, 1.5], abs=0.08)
    assert stones["3kg"]["offered"] == stones["pack"]["offered"] == 2_000
    assert sum(stones[f"{n}kg"]["taken"] for n in (1, 2, 3)) == 4_000


def test_being_dealt_a_card_is_worth_what_it_wins_over_another():
    """Between random players of Kuhn poker, the higher card wins a chip on average."""
    result = gamespec.weigh("kuhn_poker", seats="random")
    dealt = by_name(result, "dealt")
    assert {name: card["worth"] for name, card in dealt.items()} == pytest.approx(
        {"K": 1.5, "Q": 0, "J": -1.5}, abs=0.1
    )
    assert sum(card["dealt"] for card in dealt.values()) == 20_000
    assert result.to_dict()["unit"] == "payoff"


@pytest.mark.parametrize("engine", ["native", "interpreter"])
def test_a_piece_is_dealt_only_if_it_comes_unchosen_and_straight_from_a_deck(load_text, engine):
    """The one that replaces a blind pick is dealt. The pick is not, nor what comes by way of the tray."""
    dealt = gamespec.weigh(load_text(DRAWING), seats="random", games=60, engine=engine).to_dict()["dealt"]
    assert sum(card["dealt"] for card in dealt) == 60
    assert [card["piece"] for card in dealt] == ["3", "2", "1"]


def test_a_teams_win_is_a_whole_win_for_each_of_its_players(load_text):
    game = load_text(
        """
        game "Pairs"
        players 4
        teams [P1, P3], [P2, P4]
        state deciding:
          P1 chooses:
            win: end: P3 wins
            share: end: [P1, P2] wins
        """
    )
    assert by_name(gamespec.weigh(game, seats="random", games=20))["win"]["worth"] == 0.5
