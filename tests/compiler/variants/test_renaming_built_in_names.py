"""A spec's own things may be called like words of the language, today's or tomorrow's."""

import pytest

from gamespec.authoring.testing.running import run_scenario
from gamespec_compiler import vocabulary
from gamespec_compiler.variants import built_ins
from tests.compiler.variants.places import lines_of, place

# Every `NAME` is the spec's own. The rest uses each sort of built-in word.
BASE = """\
game "Base"
players 2
grid Cell: 3 by 3
piece Card:
  owner: Player?
  side: Flag
{field}
zone hand of Card per Player: private
  (min(1, position(player))) Card(owner=player, side=each)
zone pool of Card: open
var total: Number = 0
def score(p: Player) = count(hand[p])
{declaration}
state play:
  total = row(b3) + column(b3) + players + count(nobody) + sum(1 for line in lines(Cell, 3))
  if top(hand[P1]).owner != none and top(hand[P1]).side == yes: total += score(P1)
  say told: "{{count(p for p in Player if yes)}} of {{players}} in {{row(b3)}}"
  -> ask
state ask:
  P1 chooses:
    go:
      {statement}
      end: highest score wins
measure "asked" = times(ask)
display pool as count
language es:
  yes = "sí", about game = "Un juego", text told = "{{row(b3)}}"
test "total":
  P1: go
  expect total == 117
"""
FUNCTIONS = ["row", "count", "lines", "times", "top"]
OTHERS = ["open", "private", "score", "payoff", "game", "each", "player"]
VALUES = ["yes", "none", "nobody", "players", "Player"]
USES = {
    "var": ("", "var NAME = 100", 'total += NAME\n      say "{NAME}"'),
    "option": ("", "option NAME = 100", "total += NAME"),
    "enum value": ("", "enum Sort: plain, NAME", "total += 50 * position(NAME)"),
    "field": ("  NAME: Number = 100", "", 'total += top(hand[P1]).NAME\n      say "{top(hand[P1]).NAME}"'),
    "let": ("", "", 'let NAME = 100\n      total += NAME\n      say mine: "{NAME}"'),
    "loop": ("", "", "for NAME in [100]: total += sum(NAME for NAME in [NAME] if NAME > 0)"),
    "parameter": ("", "def same(NAME: Number) = NAME", "total += same(100)"),
    "state": ("", "", "-> NAME\nstate NAME:\n      total += 100"),
}
OF_BOARDS = ["ray", "north", "hex", "map", "while"]
CASES = [(use, word) for use in USES for word in (*FUNCTIONS, *OTHERS, *OF_BOARDS)]
CASES += [(use, word) for use in ("field", "let", "loop", "parameter", "state") for word in VALUES]


def spec(use, name):
    field, declaration, statement = (part.replace("NAME", name) for part in USES[use])
    return BASE.format(field=field, declaration=declaration, statement=statement)


@pytest.mark.parametrize(("use", "word"), CASES)
def test_a_rename_changes_the_specs_own_thing_and_no_built_in(write, rules, use, word):
    write(spec(use, word), "own.game")
    renamed = rules(write(f'game "V" extends own\nrename {word} to zebra\n', "variant.game"))
    assert lines_of(renamed) == lines_of(rules(write(spec(use, "zebra"))))
    assert [outcome.failure for outcome in map(run_scenario, renamed.scenarios)] == [None]


def test_a_rename_leaves_the_built_in_directions_alone(write, rules):
    own = "map Town:\n  ray: mill\n  mill\nvar way: Direction = north"
    sliding = "total += 50 * count(c for c in ray(a1, way) while c != a1)"
    write(BASE.format(field="  north: Flag\n  Direction: Flag", declaration=own, statement=sliding), "own.game")
    renamed = rules(write('game "V" extends own\nrename north to up, Direction to Way, ray to quay\n', "variant.game"))
    assert [outcome.failure for outcome in map(run_scenario, renamed.scenarios)] == [None]
    assert [field.name for field in renamed.graph.kinds[0].fields][2:] == ["up", "Way"]
    assert next(enum.words for enum in renamed.graph.enums if enum.routes) == ("quay", "mill")


def test_a_def_hides_a_function_so_its_calls_follow(variant, rules):
    variant("add def row(n: Number) = 2 * n", "add var wide = row(4)", name="middle")
    assert (
        rules(variant("rename row to twice", extends="middle"))
        .tree.declarations["var", "wide"]
        .text.endswith("twice(4)")
    )


def test_a_rewording_is_read_where_its_text_is_said(variant, rules):
    said = 'replace state finish:\n  for players in [7]: say bye: "{players}"\n  end: draw'
    variant(said, 'language es:\n  text bye = "{players}"', 'text drew = "{players}"', name="middle")
    declarations = rules(variant("rename players to n", extends="middle")).tree.declarations
    assert declarations["language", "es", "text", "bye"].sentence == "{n}"
    assert declarations["text", "drew"].sentence == "{players}"


def test_a_combined_variant_keeps_its_built_ins(variant, rules):
    variant("add var count = 0", name="middle")
    variant("rename count to tally", name="one", extends="middle")
    variant("add def both = count + count(deck)", name="other", extends="middle")
    assert rules(variant(extends="one, other")).tree.declarations["def", "both"].value.text == "tally + count(deck)"


def test_a_new_name_may_be_a_built_in_word(variant, rules):
    assert rules(variant("rename passes to count")).tree.declarations["var", "count"].text == "var count = 0"


@pytest.mark.parametrize("extends", ["middle", "middle, other"])
def test_a_new_name_may_not_hide_a_built_in_that_the_rules_use(variant, mistake, extends):
    word = "max" if "other" in extends else "count"
    variant("add def size(n: Number) = n", name="start")
    variant(f"rename size to {word}", name="middle", extends="start")
    variant("add def most = max([1])", name="other", extends="start")
    found = mistake(variant(extends=extends))
    assert place(found) == ("middle", 2)
    assert f"`{word}` would be both" in found.message


def test_another_spelling_leaves_a_released_word_alone(variant, rules):
    variant("add enum Row: near, far", "add var row = near", name="middle")
    assert rules(variant("rename Row to Lane", extends="middle")).graph.variables[-1].name == "row"


@pytest.mark.parametrize(
    ("line", "name"), [("passes to skips", "skips"), ("Pass to Skip", "skips"), ("turn to passes_too", "passes")]
)
def test_a_word_that_the_language_gains_changes_no_rename(variant, rules, monkeypatch, line, name):
    for word in ("passes", "skips"):
        monkeypatch.setitem(vocabulary.FUNCTIONS, word, vocabulary.FUNCTIONS["count"])
    places = {place: (*words, "passes", "skips") for place, words in built_ins._WORDS_BY_PLACE.items() if words}
    monkeypatch.setattr(built_ins, "_WORDS_BY_PLACE", built_ins._WORDS_BY_PLACE | places)
    assert rules(variant(f"rename {line}")).graph.variables[-1].name == name
