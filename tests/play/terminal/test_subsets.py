"""A move with a subset is read and typed whole."""

from contextlib import suppress

import pytest

import gamespec
from gamespec.presentation.text.styled import plain_text
from tests.play.matches import menu_of, moves_in, rows, screen_of

MARKET = """
game "Market"
players 2
enum Fruit: apple, apricot, pear
piece Crate named "{fruit}":
  fruit: Fruit
zone cart of Crate per Player: private
  Crate(fruit=[pear, apple, apple, apricot])
zone stall of Crate: open
  Crate(fruit=[pear, apple])
var picked: list of Player = []
var n = 0
state play:
  P1 chooses:
    sell(crates in 2 to 3 of cart[P1]) if any(crate.fruit == pear for crate in crates): put crates on stall
    send(p in others(P1), crates in some of cart[P1]): put crates on cart[p]
    barter(mine in 1 of cart[P1], theirs in any number of stall): put mine on stall
    bet(numbers in 10 of every_number, stake in 1 to 2): n = sum(numbers) * stake
    hoard(crates in 5 of cart[P1]): n = 0
    sell_out: n = 1
    rest: n = 2
  P2 chooses:
    clear(crates in count(stall) of stall): end: draw
def every_number = 1 to 20
display cart as sorted
language es:
  sell = "vender"
  pear = "pera"
"""


@pytest.fixture
def market(load_text):
    return load_text(MARKET).start(1)


def played(match, text):
    if not (steps := menu_of(match).meant(text)):
        return None
    (match := match.copy()).play_steps(steps)
    return str(match.turns[-1].move)


def test_the_menu_has_the_form_the_items_and_how_many(market):
    assert rows(plain_text(menu_of(market).draw(100))) == [
        "sell CRATES... CRATES (2 to 3): apple apple apricot pear",
        "send P CRATES... P: P2 CRATES (1 or more): apple apple apricot pear",
        "barter MINE... / THEIRS... MINE (1): apple apple apricot pear THEIRS (any number): pear apple",
        "bet NUMBERS... STAKE NUMBERS (10): 1..20 STAKE: 1 2 sell_out rest",
    ]


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("sell apple pear", "sell pear apple"),
        ("SELL p, appl, appl", "sell pear apple apple"),
        ("sel apr pear", "sell pear apricot"),
        ("pear apr", "sell pear apricot"),
        ("sen p2 apr", "send P2 apricot"),
        ("barter pear / apple pear", "barter pear / pear apple"),
        ("barter pear /", "barter pear /"),
        ("barter pear / stall@2", "barter pear / apple"),
        ("bet 20 3 1 2 4 5 19 6 7 8 2", "bet 1 2 3 4 5 6 7 8 19 20 2"),
        ("bet 12..20 1 1", "bet 1 12 13 14 15 16 17 18 19 20 1"),
        ("sell_o", "sell_out"),
        ("r", "rest"),
    ],
)
def test_ways_to_type_it(market, text, move):
    assert played(market, text) == move


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("sell", "Choose at least 2."),
        ("sell ...", "`...` is not there to choose"),
        ("sell pear ...", "`...` is not there to choose"),
        ("sell apple apple", "It needs `any(crate.fruit == pear"),
        ("sell kiwi pear", "`kiwi` is not there to choose. You can choose `apple`, `apricot` or `pear`."),
        ("sell pear ap", "`ap` could be `apple` or `apricot`."),
        ("bet 1..9 2", "Choose exactly 10."),
        ("hoard pear", "Choose exactly 5."),
        ("se", "fits more than one move"),
        ("x" * 5000, "is not a move now"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_says_why(market, text, why):
    assert played(market, text) is None and why in menu_of(market).why_not(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("se", ["sell", "send", "sell_out"]),
        ("sell ", ["apple", "apricot", "pear"]),
        ("sell pear ", ["apple", "apricot"]),
        ("sell apple apple ", ["pear"]),
        ("sell pear apple apple ", []),
        ("send ", ["P2"]),
        ("send P2 apple apple a", ["apricot"]),
        ("barter pear / ", ["pear", "apple"]),
        ("bet 1..9 1", [str(n) for n in range(10, 20)]),
        ("bet 11..20 ", ["1", "2"]),
    ],
)
def test_completion_goes_item_by_item(market, text, words):
    assert menu_of(market).completions(text) == words


def test_a_place_is_never_taken_from_another_pile_than_the_one_that_is_face_down(load_text):
    text = MARKET.replace("in any number of stall", "in any number of cart[P2]").replace("display cart as sorted\n", "")
    text = text.replace("stall of Crate: open\n  Crate(fruit=[pear, apple])", "stall of Crate: open")
    text = text.replace("state play:\n", "state play:\n  shuffle cart[P2]\n")
    assert played(load_text(text).start(1), "barter pear / @2") == "barter pear / @2"


def test_the_only_subset_is_offered_whole(market):
    market.play("rest")
    assert rows(plain_text(screen_of(market, 1)))[-2:] == ["clear pear apple", "Enter plays this move."]


def test_a_translated_game_takes_both_languages(write):
    match = gamespec.load(write(MARKET), lang="es").start(1)
    assert played(match, "vender pera apple") == played(match, "sell pear apple") == "sell pear apple"
    assert "CRATES (de 2 a 3)" in plain_text(menu_of(match).draw(80))


def test_undo_and_replay_go_by_whole_moves(cli, write):
    typed = ["sell pear apple", "", "undo", "yes", "", "send Bo apple apricot", "quit"]
    cli(f"play {write(MARKET)} --seats human --names Ana,Bo --save m.json", *typed)
    assert [move for move in moves_in("m.json") if not move.endswith("...")] == ["send P2 apple apricot"]
    story = [line for line in rows(cli("replay m.json").out) if "Ana:" in line or "takes back" in line]
    assert [line[:17] for line in story] == ["(Ana takes back a", "Ana: send Bo appl"]


def test_a_half_made_move_must_add_something(market):
    for so_far in ("sell ...", "sell pear ..."):
        with suppress(gamespec.IllegalMove):
            market.play(so_far)
        with pytest.raises(gamespec.IllegalMove):
            market.play(so_far)


def test_a_half_made_move_is_resumed_from_its_start(cli, market):
    market.play("sell pear ...")
    market.save("m.json")
    assert "CRATES (2 to 3): apple apple apricot pear" in cli("play --resume m.json --seats human", "sell apr pear").out
    assert moves_in("m.json")[-1] == "sell pear apricot"
