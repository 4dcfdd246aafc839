"""Imagined worlds could have produced what the seat has seen, and are as varied as that allows."""

from collections import Counter
from itertools import permutations

import pytest

import gamespec
from tests.laws import laws
from tests.seats.worlds import engines, in_python

CLUES = """game "Clues"
players 2
enum Colour: red, green, blue
piece Card:
  colour: Colour
  rank: 1 to 3
zone deck of Card: hidden
  2 Card(colour=each, rank=each)
zone hand of Card per Player: hidden
zone gone of Card: open
var turn: Player = P1
action draw(p: Player):
  put top(deck) on hand[p]
  show top(hand[p]) to after(p)
state setup:
  shuffle deck
  for p in Player:
    for i in 1 to 4: draw(p)
  -> act
state act:
  turn = after(turn)
  if count(deck) == 0: end: draw
  turn chooses:
    colour(c in Colour):
      for card in hand[after(turn)] if card.colour == c: show card.colour
      -> act
    rank(r in 1 to 3):
      for card in hand[after(turn)] if card.rank == r: show card.rank
      -> act
    discard(card in hand[turn]):
      put card on gone
      draw(turn)
      -> act
"""
SMALL = """game "Small"
players 3
piece Card named "{rank}":
  rank: 1 to 7
zone deck of Card: hidden
  Card(rank=each)
zone hand of Card per Player: private
state setup:
  shuffle deck
  for p in Player: deal 2 from deck to hand[p]
  P2 chooses:
    low if CLAIM: -> last
    pass: -> last
state last:
  P1 chooses:
    done: end: draw
    resign: end: P2 wins
"""


def hands(game, p):
    piles = zip(game.program.layout.places, p.piles, strict=True)
    return [[p.faces[piece] for piece in pile] for (zone, _), pile in piles if zone.name == "hand"]


def real_hands(match):
    return hands(match.game, match.position)


@engines
@pytest.mark.parametrize("tricks", [0, 5, 9])
def test_worlds_of_hearts_respect_each_void_and_each_card_passed(imagine, tricks):
    match, bot = gamespec.load("hearts").start(1), gamespec.bot("random", 1)
    dealt = real_hands(match)
    while str(match.moves()[0]).startswith("pass"):
        match.play(bot.choose(match))
    received, voids = real_hands(match), set()
    for played in range(4 * tricks + 2):
        seat, before = match.to_move, real_hands(match)
        match.play(bot.choose(match))
        ((suit, _),) = set(before[seat]) - set(real_hands(match)[seat])
        if played % 4 == 0:
            led = suit
        elif suit != led:
            voids.add((seat, led))
    me, now = match.to_move, real_hands(match)
    passed = {(seat, card) for seat in range(4) for card in now[seat] if card in set(dealt[me]) - set(received[me])}
    assert passed if tricks == 0 else {seat for seat, _ in voids} - {me}
    worlds = [hands(match.game, world) for world in imagine(match, me, 12 if imagine is in_python else 100)]
    for world in worlds:
        assert all(card in world[seat] for seat, card in passed)
        assert not any(card[0] == suit for seat, suit in voids for card in world[seat])
    assert len({str(list(map(sorted, world))) for world in worlds}) > 0.5 * len(worlds)


@engines
@pytest.mark.parametrize("seed", range(3))
def test_worlds_respect_a_clue_also_in_what_it_did_not_point_at(load_text, imagine, seed):
    match = load_text(CLUES).start(seed)
    for move in ("colour red", "rank 1", "rank 2", "discard @1", "rank 3"):
        match.play(move)

    def clues(hand):
        return [(colour == 0, rank == 2) for colour, rank in hand[:3]], [rank == 3 for _, rank in hand]

    worlds = [hands(match.game, world)[0] for world in imagine(match, 0, 50)]
    assert [clues(hand) for hand in worlds] == [clues(real_hands(match)[0])] * 50
    assert len(set(map(tuple, worlds))) > 5


@engines
@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("all(c.rank <= 5 for c in hand[P2])", lambda hand: max(hand) <= 5),
        ("sum(c.rank for c in hand[P2]) <= 8", lambda hand: sum(hand) <= 8),
    ],
    ids=["of each card", "of the whole hand"],
)
def test_each_possible_world_comes_about_as_often_as_any_other(load_text, imagine, claim, holds):
    game = load_text(SMALL.replace("CLAIM", claim))
    match = next(match for match in map(game.start, range(99)) if len(match.moves()) == 2)
    match.play("low")
    unseen = set(range(1, 8)) - {rank for (rank,) in real_hands(match)[0]}
    possible = {(frozenset(deal[:2]), frozenset(deal[2:4])) for deal in permutations(unseen) if holds(deal[:2])}
    worlds = (hands(game, world)[1:] for world in imagine(match, 0, 600))
    found = Counter(tuple(frozenset(rank for (rank,) in hand) for hand in world) for world in worlds)
    assert found.keys() == possible and len(possible) > 5
    expected = 600 / len(possible)
    assert sum((count - expected) ** 2 / expected for count in found.values()) < 3 * len(possible)


def test_with_no_budget_a_world_still_looks_the_same(monkeypatch):
    monkeypatch.setattr("gamespec.seats.imagine.BUDGET", 0)
    match = laws.played(gamespec.load("hearts"), 1, 30)
    world = match.imagine(match.to_move, 1)
    assert (world.view(match.to_move), world.moves()) == (match.view(match.to_move), match.moves())
    assert world.view() != match.view()
