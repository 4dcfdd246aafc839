"""What a seat knows after a `reset`: no more than the law on secrets allows, and no less than it could work out."""

import pytest

from tests.laws import laws

SPEC = """
    game "Keeping"
    players 2
    piece Card:
      rank: Number
    zone deck of Card: hidden
      Card(rank=1 to 6)
    zone hand of Card per Player: private
    zone kept of Card per Player: private
    state setup:
      shuffle deck
      for p in Player: deal 2 from deck to hand[p]
      P1 chooses:
        keep(card in hand[P1]):
          put card on kept[P1]
          show hand[P2]
          reset deck but kept
          -> look
        wipe:
          show hand[P2]
          reset all
          -> look
    state look:
      P2 chooses:
        turn_up:
          show bottom(deck, 3)
          -> look
        stop: end: draw
"""


def ranks(match):
    return [piece["face"]["rank"] for piece in match.view()["zones"]["deck"]]


@pytest.fixture
def game(load_text):
    return load_text(SPEC)


def test_after_a_whole_reset_each_knows_what_they_knew_before_the_setup(game):
    match = game.start(1)
    match.play("wipe")
    assert match.position.known == game.program.laid_out(match.position.chance).known
    for seat in range(2):
        assert not any(piece["face"] for piece in match.view(seat)["zones"]["deck"])
        assert {tuple(ranks(match.imagine(seat, seed))) for seed in range(5)} == {(1, 2, 3, 4, 5, 6)}


def test_who_has_seen_the_kept_card_knows_where_the_gap_is(game):
    match = game.start(1)
    match.play(match.moves()[0])
    assert ranks(match) == sorted(ranks(match))
    assert {tuple(ranks(match.imagine(0, seed))) for seed in range(5)} == {tuple(ranks(match))}


@pytest.mark.parametrize("seed", range(4))
def test_an_imagined_deck_is_in_order_and_lacks_a_card_that_could_be_kept(game, seed):
    match = game.start(seed)
    held = {piece["face"]["rank"] for piece in match.view()["zones"]["hand"]["P2"]}
    match.play(match.moves()[0])
    worlds = [ranks(match.imagine(1, seed)) for seed in range(30)]
    assert all(deck == sorted(deck) for deck in worlds)
    assert {rank for deck in worlds for rank in range(1, 7) if rank not in deck} == set(range(1, 7)) - held
    match.play("turn_up")
    for seed in range(5):
        laws.check_an_imagined_match_looks_the_same(match, 1, seed)
        assert (deck := ranks(match.imagine(1, seed))) == sorted(deck)


@pytest.mark.parametrize("lines", [["reset deck"], ["shuffle deck", "for card in deck: card.wear = 0"]])
def test_a_counter_of_a_piece_that_was_lost_sight_of_is_not_remembered_wrongly(load_text, lines):
    spec = SPEC.replace("rank: Number", "rank: Number\n      wear: Number = 0\n    var noted: Card?")
    lines = ["noted = top(deck)", "show noted", "noted.wear = 1", *lines]
    match = load_text(spec.replace("reset all", "\n          ".join(lines))).start(1)
    match.play("wipe")
    real, known = (match.view(seat)["variables"]["noted"]["face"] for seat in (None, 0))
    assert real["wear"] == 0 and known == {"rank": real["rank"]}
