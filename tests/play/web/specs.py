"""Tiny games for the server's tests."""

# A move's index is one less than its number.
RACE = """\
game "Race"
players 2
option goal = 200
var total: Number = 0
var turn: Player = P1
state run:
  turn chooses:
    step(size in 1 to 3):
      total += size
      if total >= goal:
        end: turn wins
      turn = after(turn)
      -> run
"""

# Its second move makes a rule fail.
BRITTLE = """\
game "Brittle"
players 2
var total: Number = 0
state run:
  P1 chooses:
    wait: -> run
    divide:
      total = 1 / total
      -> run
    stop:
      end: P1 wins
"""

OWN_GAMES = {"race.game": RACE, "brittle.game": BRITTLE}
