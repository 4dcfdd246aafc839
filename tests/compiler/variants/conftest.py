import pytest

from tests.language.specs import compile_with_tests

BASE = """\
## Draw from a farm, or pass. Farms are small.
game "Base"
players 2 to 3

## Points that win.
option goal = 5
option cards_per_farm: 1 to 9 = 2
enum Colour: red, blue
enum Farm: barn, mill
piece Card:
  colour: Colour
  rank: Number
zone deck of Card: hidden
  2 Card(colour=each, rank=1 to 2)
zone field of Card per Farm: open
  cards_per_farm Card(colour=red, rank=3)
zone hand of Card per Player: private
var turn: Player = P1
var passes = 0
def score(p: Player) = count(hand[p])

state play:
  if count(deck) == 0: -> finish
  turn chooses:
    draw:
      put top(deck) on hand[turn]
      say drew: "{turn} draws from a farm."
      -> next
    pass:
      passes += 1
      -> next

state next:
  turn = after(turn)
  if score(turn) >= goal: -> finish
  -> play

state finish:
  end: highest score wins

display deck as count
display red as red
language es:
  deck = "mazo"
  text drew = "{turn} roba."

test "a pass is counted":
  P1: pass
  expect passes == 1
"""


@pytest.fixture
def variant(write):
    """Writes a variant of a small base game, and returns its path."""
    write(BASE, "base.game")

    def variant(*lines, name="variant", extends="base"):
        return write("\n".join([f'game "{name}" extends {extends}', *lines, ""]), f"{name}.game")

    return variant


@pytest.fixture
def rules():
    def rules(path, **how):
        compilation = compile_with_tests(path, **how)
        assert compilation.graph, "\n".join(map(str, compilation.diagnostics))
        return compilation

    return rules


@pytest.fixture
def mistake():
    """The one diagnostic of a faulty file."""

    def mistake(path, **how):
        diagnostics = compile_with_tests(path, **how).diagnostics
        assert len(diagnostics) == 1, "\n".join(map(str, diagnostics))
        return diagnostics[0]

    return mistake
