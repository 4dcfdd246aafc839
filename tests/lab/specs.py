"""Tiny games whose figures can be worked out by hand."""

RACE = """
game "Race"
players 1 to 3
option goal = 6, head_start = 0, sudden = no
var at per Player = 0
var die: 1 to 3 = 1
var turn: Player = P1
def score(p: Player) = at[p]

state setup:
  at[last(Player)] = head_start
  -> play

state play:
  turn chooses:
    walk:
      at[turn] += 1
      -> check
    run:
      roll die
      at[turn] += die
      if sudden and die == 3: end: draw
      -> check

state check:
  if at[turn] >= goal: -> finish
  turn = after(turn)
  -> play

## Somebody has crossed the line.
state finish:
  if at[turn] == goal:
    say exactly: "Spot on."
    end: turn wins
  say overshot: "With room to spare."
  end: turn wins

measure "runs" = times(run)
measure "P1 is past halfway" = at[P1] * 2 > goal
"""

HABITS = (
    RACE
    + """
measure "ground" per Player = at[player]
measure "won from afar" = any(at[p] > goal for p in winners)
strategy walker:
  prefer walk
strategy runner:
  prefer run
"""
)

# One game in four fails at `left`, and one in four never ends.
SHAKY = """
game "Shaky"
players 2
var die: 1 to 4 = 1
var cell = 0

state setup:
  roll die
  -> play

state play:
  P1 chooses:
    left:
      cell = 10 / (die - 1)
      if die == 2: -> play
      end: P1 wins
"""


def values(simulation):
    return {name: (figure.value, figure.interval, figure.histogram) for name, figure in simulation.figures.items()}
