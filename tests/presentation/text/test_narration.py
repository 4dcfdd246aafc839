import re

import pytest

from gamespec.presentation.narration import beats_of
from gamespec.presentation.text.narration import draw_beat, draw_densely, draw_lines, draw_result
from gamespec.presentation.text.styled import plain_text
from tests.play.matches import after, rows


def narrate(entries, wording):
    return [line for beat in beats_of(entries, wording) for line in draw_beat(beat, 80)]


def test_the_final_score_says_who_took_which_token_on_which_farm():
    match = after("fruit_spy", "place 3 orchard", "place 5 orchard", seed=3)
    while not match.over:  # chase Papa home
        match.play(next(move for move in match.moves() if move.args[1] == match.view()["variables"]["papa"]))
    told = rows(plain_text(narrate(match.log(0), match.game.wording)))
    assert "Papa is at the mill, so it pays nothing." in told
    assert any(row.startswith("Orchard: P2 (5) takes 7. P1 (3) takes 3.") for row in told)
    scores = ", ".join(f"P{seat} {score}" for seat, score in enumerate(match.scores, 1))
    assert plain_text(draw_result(match.view(0), match.game.wording)).endswith(f"Yum-yum: {scores}")


def test_rolls_and_draws_are_told_even_where_the_spec_says_nothing(load_text):
    match = load_text("""
        game "Mute"
        players 2
        piece Card:
          rank: Number
        zone deck of Card: hidden
          Card(rank=7)
        zone hand of Card per Player: private
        var die: 4 to 4 = 4
        state play:
          P1 chooses:
            draw:
              roll die
              put top(deck) on hand[P1]
              end: draw
    """).start(1)
    match.play("draw")
    told = [rows(plain_text(narrate(match.log(seat), match.game.wording))) for seat in (0, 1)]
    assert told == [["P1: draw die: 4. hand P1: 7."], ["P1: draw die: 4."]]


def test_a_seat_of_hearts_is_told_the_cards_that_it_receives_and_no_others():
    match = next(match for seed in range(9) if (match := after("hearts", seed=seed)).view()["state"] == "passing")
    for _ in range(12):
        match.play_index(0)
    lines = [plain_text([line]) for line in draw_lines(beats_of(match.log(None), match.game.wording)[-1])[1:]]
    assert len(lines) == 4 and "?" not in "".join(lines)
    expected = [line if "P2" in line else re.sub(r"\w+-\w+", "?", line) for line in lines]
    assert [plain_text([line]) for line in draw_lines(beats_of(match.log(1), match.game.wording)[-1])[1:]] == expected


def test_a_line_does_not_hide_what_a_seat_draws(load_text):
    match = load_text("""
        game "Draw"
        players 2
        piece Card:
          rank: Number
        zone deck of Card: hidden
          Card(rank=[7, 8])
        zone hand of Card per Player: private
        state play:
          P1 chooses:
            draw:
              say "The bottom card is {bottom(deck)}."
              put top(deck) on hand[P1]
              end: draw
    """).start(1)
    match.play("draw")
    told = [rows(plain_text(narrate(match.log(seat), match.game.wording))) for seat in (0, 1)]
    assert told == [["P1: draw The bottom card is ?. hand P1: 8."], ["P1: draw The bottom card is ?."]]


DICE = """
    game "Dice"
    players 2
    enum Face: claw
    piece Die:
      face: Face
    zone dice of Die: open
      2 Die(face=claw)
    var turn: Player = P1
    var luck: 1 to 1 = 1
    state throw:
      roll dice.face
      -> play
    state play:
      turn chooses:
        again: -> throw
        strike:
          roll dice.face
          roll luck
          say "{turn} scores 1."
          -> play
        boast:
          roll dice.face
          say "{turn} has {dice}."
          -> play
        fix(die in dice):
          die.face = claw
          -> play
        done:
          turn = after(turn)
          -> throw
        last:
          roll dice.face
          say "That was the last."
          turn = after(turn)
          -> throw
"""


@pytest.mark.parametrize(
    ("move", "told"),
    [
        ("again", ["P1: again dice: claw claw."]),
        ("strike", ["P1: strike dice: claw claw. luck: 1. P1 scores 1."]),
        ("boast", ["P1: boast P1 has claw, claw."]),
        ("fix claw", ["P1: fix claw dice: claw."]),
        ("done", ["P1: done", "dice: claw claw."]),
        ("last", ["P1: last dice: claw claw. That was the last.", "dice: claw claw."]),
    ],
)
def test_each_roll_is_told_once_and_never_as_the_last_players(load_text, move, told):
    match = load_text(DICE).start(1)
    match.play(move)
    (beat,) = beats_of(match.log(0), match.game.wording)
    assert rows(plain_text(draw_beat(beat, 80))) == told
    assert " ".join(rows(plain_text(draw_lines(beat)))) == " ".join(told)
    assert " ".join(rows(plain_text(draw_densely([beat], 80)))).replace(" ›", "") == " ".join(told)


def test_a_line_that_spells_out_a_roll_tells_it():
    match = after("pig")
    for _ in range(30):
        match.play("roll")
    told = plain_text(narrate(match.log(0), match.game.wording))
    assert "rolls a 1" in told and "die:" not in told
