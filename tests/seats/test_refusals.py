import pytest

import gamespec

SHOP = """
    game "Shop"
    players 2
    piece Card:
      cost: Number
    zone shop of Card: open
      Card(cost=[5, 7])
    zone bag of Card: open
    var coins = 0
    ## You need enough coins.
    def can_pay(c: Card) = coins >= c.cost
    state play:
      P1 chooses:
        buy(c in shop) if can_pay(c): end: draw
        order(n in 1 to 2, c in shop) if can_pay(c): end: draw
        haggle(c in shop) if c.cost < 6 and c.cost > 6: end: draw
        sell(c in bag): end: draw
        look(c in shop): end: draw
        point(card in shop): end: draw
"""
NO_CHOICE = "is not possible now, as there is nothing that you could choose for it."


@pytest.mark.parametrize(
    ("move", "sentence"),
    [
        (
            "buy 3",
            "`3` is not there to choose. `buy` is not allowed now. You need enough coins. It needs `can_pay(c)`.",
        ),
        (
            "order 1 3",
            "`3` is not there to choose. `order 1` is not allowed now. You need enough coins. It needs `can_pay(c)`.",
        ),
        (
            "haggle 3",
            f"`3` is not there to choose. `haggle` {NO_CHOICE} It needs `c in shop if c.cost < 6 and c.cost > 6`.",
        ),
        ("sell 3", f"`3` is not there to choose. `sell` {NO_CHOICE} It needs `c in bag`."),
        ("look 3", "`3` is not allowed here. You can choose `5` or `7`."),
        ("point 3", "`3` cannot be the card here. That can be `5` or `7`."),
    ],
)
def test_a_refusal_needs_no_knowledge_of_what_the_spec_calls_an_argument(load_text, move, sentence):
    with pytest.raises(gamespec.IllegalMove) as caught:
        load_text(SHOP).start(0).play(move)
    assert str(caught.value) == sentence


PRICES = """
    game "Prices"
    players 2
    piece Card:
      cost: Number
    zone shop of Card: open
      Card(cost=5)
    zone deck of Card: hidden
      Card(cost=7)
    zone hand of Card per Player: private
      Card(cost=4)
    var coins = 1
    var toll = 8: hidden
    state play:
      show hand[P2] to P1
      let ahead = top(deck).cost
      P1 chooses:
        buy(c in {source}) if {price} <= coins: end: draw
        wait: end: draw
"""


@pytest.mark.parametrize(
    ("source", "word", "price", "numbers"),
    [
        ("shop", "5", "c.cost + 1", "6 <= 1"),
        ("hand[P1]", "4", "c.cost", "4 <= 1"),
        ("deck", "@1", "c.cost", ""),
        ("hand[P2]", "@1", "c.cost", ""),  # that would tell where a known card lies
        ("shop", "5", "top(hand[P2]).cost", ""),
        ("shop", "5", "top(deck).cost", ""),
        ("shop", "5", "ahead", ""),
        ("shop", "5", "toll", ""),
    ],
)
def test_a_refusal_gives_the_numbers_only_if_they_are_in_plain_sight(load_text, source, word, price, numbers):
    with pytest.raises(gamespec.IllegalMove) as caught:
        load_text(PRICES.format(source=source, price=price)).start(0).play(f"buy {word}")
    assert str(caught.value).partition(f"`{price} <= coins`.")[1:] == (
        f"`{price} <= coins`.",
        f" Here that would be `{numbers}`." * bool(numbers),
    )


@pytest.mark.parametrize(("word", "numbers"), [("man", "`buy manor`"), ("m", ""), ("inn", "")])
def test_a_shortened_name_gets_its_numbers_too(load_text, word, numbers):
    game = load_text("""
        game "Short"
        players 2
        enum House: mill, manor
        var coins = 0
        state play:
          P1 chooses:
            buy(house in House) if position(house) * 2 <= coins: end: draw
            wait: end: draw
    """)
    with pytest.raises(gamespec.IllegalMove) as caught:
        game.start(0).play(f"buy {word}")
    assert numbers in str(caught.value) and ("`4 <= 0`" in str(caught.value)) == bool(numbers)
