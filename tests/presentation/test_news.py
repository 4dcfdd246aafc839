"""What the narration adds to a move that the spec says nothing about."""

import pytest

from gamespec.presentation.narration import beats_of, run_together
from gamespec.presentation.text.narration import draw_beat
from gamespec.presentation.text.styled import plain_text
from tests.play.matches import rows

SPEC = """
game "News"
players 3
piece Card named "{rank}":
  rank: Number
  damage: Number = 0
  tired: Flag = no
zone deck of Card: hidden
  Card(rank=1)
zone hand of Card per Player: private
  Card(rank=[1, 2])
zone pile of Card: open
  Card(rank=7)
var die: 1 to 6: hidden
state play:
  P1 chooses:
    cycle(card in hand[P1]):
      put card on pile
      put top(deck) on hand[P1]
    bury(cards in some of hand[P1]): put cards under deck
    trade(mine in some of hand[P1], theirs in any number of pile): roll die
    peek: show hand[P2] to P1
    stir: shuffle hand[P2]
    hit(card in pile): card.damage += 2
    tire(card in pile): card.tired = yes
    ask:
      any p in others(P1) may:
        stop: end: draw
  -> play
"""


@pytest.mark.parametrize(
    ("moves", "seat", "story"),
    [
        (["cycle 1"], 0, ["P1: cycle 1 hand P1: 1."]),
        (["bury 2 1"], 0, ["P1: bury 1 2"]),
        (["trade 2 1 / 7", "trade 1 /"], 0, ["P1: trade 1 2 / 7, trade 1 / –"]),
        (["peek", "peek"], 0, ["P1: peek hand P2: 1 2.", "P1: peek"]),
        (["peek", "stir", "peek"], 0, ["P1: peek hand P2: 1 2.", "P1: stir, peek hand P2: 1 2."]),
        (["hit 7"], 1, ["P1: hit 7 pile: 7 (damage 2)."]),
        (["ask", "pass", "pass", "stir"], 1, ["P1: ask", "P2: pass P3: pass", "P1: stir"]),
    ],
)
def test_only_what_the_seat_did_not_know(load_text, moves, seat, story):
    match = load_text(SPEC).start(1)
    for move in moves:
        match.play(move)
    beats = run_together(beats_of(match.log(seat), match.game.wording, seat))
    assert rows(plain_text([line for beat in beats for line in draw_beat(beat, 80)])) == story
