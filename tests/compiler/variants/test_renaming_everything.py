"""A rename reaches every sort of line, and every way to bind a name."""

import re

import pytest

from gamespec_compiler import vocabulary
from tests.compiler.variants.places import lines_of
from tests.language.specs import FEATURES, compile_with_tests
from tests.release.test_new_words import without_words
from tests.specs import stem

# In each, `NAME` is bound by a line, used under it, and no longer known further down.
BINDERS = {
    "any": "any NAME in Player if NAME != P1 may:\n    go: turn = NAME",
    "at once": "each NAME in Player if NAME != P1 chooses at once:\n    go: turn = NAME",
    "until": "repeat:\n    let NAME = after(turn)\n    turn = NAME\n  until NAME == P1",
    "secret": "turn chooses:\n    go(secret NAME in Player): turn = NAME",
    "subset": "turn chooses:\n    go(NAME in some of Player) if count(NAME) > 0: turn = first(NAME)",
    "subsets": "total = sum(count(NAME) for NAME in some of Player)",
    "while": "total = count(NAME for NAME in Player while NAME == turn)",
    "def": "total = one\n  -> over\ndef one gives Number:\n  let NAME = 1\n  give (NAME)\nstate more:",
    "wish": "pay(P1, top(deck))\n  -> over\nwhen pay(NAME, card) if NAME == P1: turn = NAME\nstate more:",
    "pattern": "pay(P1, top(deck))\n  -> over\nwhen pay(p, NAME: Card(rank=1)): total = NAME.rank\nstate more:",
    "watcher": "pay(P1, top(deck))\n  -> over\nwhen pay for NAME: Card(rank=1) in deck: show NAME\nstate more:",
}
BASE = """\
game "Base"
players 2
grid Cell: 2 by 2
piece Card:
  rank: Number
zone deck of Card: open
  Card(rank=1)
var turn: Player = P1
var total = 0
action pay(p: Player, card: Card): total += 1
state play:
  {lines}
  -> over
state over:
  total = count(nobody) + count(everyone) + players + count(ray(a1, north))
  end: draw
"""


@pytest.mark.parametrize("word", ["nobody", "everyone", "players", "north"])
@pytest.mark.parametrize("binder", BINDERS)
def test_a_bound_name_is_told_from_the_word_of_the_language(write, rules, binder, word):
    if (binder, word) == ("wish", "north"):
        word = "each"  # in those brackets, a direction is a value

    def spec(name):
        return BASE.format(lines=BINDERS[binder].replace("NAME", name))

    for old, new in ((word, "zebra"), ("zebra", word)):
        write(spec(old), "own.game")
        renamed = rules(write(f'game "V" extends own\nrename {old} to {new}\n', "variant.game"))
        assert lines_of(renamed) == lines_of(rules(write(spec(new))))


def test_give_before_a_bracket_is_no_name_to_rename(write, rules):
    lines = "turn chooses:\n    give: total = one\ndef one gives Number:\n  give (0 + 1)\nstate more:"
    write(BASE.format(lines=lines.replace("total = one", "-> over")), "own.game")
    assert "give (0 + 1)" in lines_of(rules(write('game "V" extends own\nrename give to offer\n')))


@pytest.mark.parametrize("path", FEATURES, ids=stem)
def test_a_game_is_the_same_with_every_word_renamed(write, path):
    plain = compile_with_tests(path)
    names = {symbol.name for symbol in plain.tree.glossary.declared.values()} - vocabulary.BUILT_IN - {"pass"}
    words = {word.lower() for name in names for word in re.findall(r"[A-Za-z]{2,}", name)} - vocabulary.BUILT_IN
    pairs = ", ".join(f"{word} to z{word}z" for word in sorted(words))
    renamed = compile_with_tests(write(f'game "V" extends "{path.as_posix()}"\nrename {pairs}\n'))
    assert renamed.graph, "\n".join(map(str, renamed.diagnostics))
    assert without_words(renamed.graph) == without_words(plain.graph)
    assert renamed.graph.states[0].name != plain.graph.states[0].name
