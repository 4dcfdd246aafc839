import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamespec.files.formatting import formatted_file
from gamespec.files.library import BUNDLED, bundled_games
from gamespec_compiler.diagnostics import Report
from gamespec_compiler.sources import Source
from gamespec_compiler.syntax.formatter import format_source
from gamespec_compiler.syntax.lines import load_grammar
from gamespec_compiler.syntax.parser import parse
from gamespec_compiler.syntax.tokens import tokenize

TIDY = """\
# A sample with every kind of spacing.
## The rules.
game "Sample #1" extends fruit_ninja, "other.game"

rename Card to Tile, "a" to "b"  # two  spaces
option low: -3 to 3 = -(1 + 2) * -low - 1
add var best: Player? per Player, 1 to 3 = none
add enum Long: a, b,
  # between the parts
  c, d
add zone deck of Card per Player: private, showing back, front
  (2 * n) Card(rank=-1, suit=[a, b], back=(1 + 2) * 3)
  Card from "cards.csv"
  Card from "cards.xlsx":
    sheet "Second  draft"
    column "Attack" is rank, or -1 if empty
    column C is the count
    no column for back, front
add Card from "promo.csv" to deck:
  one of each
add def f(p: Player, q: list of Player) = [
  x.rank for x in (a + b)[1] if x not in [1, 2] and not (x.y or f(p)[2])
]
add state play:
  if (a and
      b):
    put (top(x) if y else z) on hand[p, 1]
    # the end of this block
  else if x <= 1: -> play
  turn chooses:
    ## A move.
    bid(n in 1 to 3) if n > 1: say hi: "{n}  and\t{ n }"
    pass: end: [P1, P2] win
add var bid: Number? per Player = none: private
add def least(cards: list of Card) gives list of Number:
  let twos = [count(two) for two in 2 of (cards - top(cards))]
  if count(twos) == 0: give [-1, 0]
  give (twos + [1])
add action dares(p: Player) gives Flag:
  repeat:
    any rival in (others(p) - P1) if rival != p may:
      pay(secret n in 0 to 9, cards in up to (n + 1) of hand[p], more in any number of [1, 2]): give -n > 1
    else: announce "Nobody." to [P1, P2]
  until (done)
  repeat until (done): card.damage += -2
  each p in [P1, P2] chooses at once:
    pick(cards in some of hand[p]): show cards
  give no
add before move play(card: Card(rank=-1, suit=[a, b]), 2) for other: Card(rank=2) in (a + b) if (x): give_up(card)
remove when play(Card(name=cellar))
in when play(Card(name=mine)) beside trash:
  remove move gain

language pt-BR:
  deck = "baralho", text hi = "Oi"
test "typed moves keep their gaps":
  P1: play sun-4, peek @2, bet -1, say a - b
  expect P2 cannot play 1.5
  # the very end
"""


def parsed(text):
    source, report = Source("sample", text), Report()
    tree = parse(source, load_grammar(), report)
    assert not report.diagnostics, text
    return source, tree


def formatted(text):
    return format_source(*parsed(text))


def meaning(text):
    nodes = (node for line in parsed(text)[1] for node in line.descendants())
    return [
        (
            node.kind,
            node.text if node.kind in ("name", "number", "quoted", "sign", "typed") else len(node.children),
            len(node.body),
            node.doc,
            node.assumed,
        )
        for node in nodes
    ]


def comments(text):
    source = Source("sample", text)
    tokens = (token for line in source.lines for token in tokenize(source, 1, line))
    return [token.text.rstrip() for token in tokens if token.kind == "comment"]


def scrambled(text, luck, add_comments):
    """The same spec with other indentation and other gaps."""
    source, unit, lines = Source("sample", text), luck.choice([" ", "    ", "\t", "\u00a0\u00a0"]), []
    typed = {node.span.line for line in parsed(text)[1] for node in line.descendants() if node.kind == "typed"}
    for number, line in enumerate(source.lines, 1):
        words = [line[token.span.column - 1 : token.span.end_column - 1] for token in tokenize(source, 1, line)]
        body = ""
        for word in [line.strip()] if number in typed else words:
            would_join = re.fullmatch(r"\w\w|[-=!<>+][=>]", body[-1:] + word[:1])
            body += luck.choice([" ", "   ", "\t"] + [""] * (0 if would_join else 4)) + word if body else word
        if add_comments and luck.random() < 0.2:
            lines.append(unit * luck.randrange(4) + luck.choice(["", "#", "#x  y", '# "', "## doc"]))
        if add_comments and luck.random() < 0.2:
            body += luck.choice(["# a", " ## b ", "\t#"])
        lines.append(unit * ((len(line) - len(line.lstrip())) // 2) + body + luck.choice(["", "", "  "]))
        lines += [" "] * (0 if line else luck.randrange(3))
    return luck.choice(["\n", "\r\n"]).join(lines)


SAMPLES = [TIDY, *((BUNDLED / f"{name}.game").read_text(encoding="utf-8") for name in bundled_games())]
LUCK = st.randoms(use_true_random=True)


@settings(max_examples=30)
@given(LUCK)
def test_any_spacing_comes_out_the_same(luck):
    assert formatted(scrambled(TIDY, luck, add_comments=False)) == TIDY


def test_a_games_own_give_keeps_its_brackets(write):
    own = 'game "Own"\nplayers 1\nvar n = 0\naction give(by: Number): n += by\nstate play:\n  give(1)\n  end: draw\n'
    assert formatted_file(write(own.replace("give(1)", "give (1)"))) == own.encode()


@settings(max_examples=20)
@given(st.sampled_from(SAMPLES), LUCK)
def test_it_keeps_comments_and_meaning_and_is_idempotent(sample, luck):
    messy = scrambled(sample, luck, add_comments=True)
    once = formatted(messy)
    assert (meaning(once), comments(once)) == (meaning(messy), comments(messy))
    assert formatted(once) == once


@pytest.mark.parametrize("name", bundled_games())
def test_the_bundled_games_are_in_its_style(name):
    assert formatted_file(BUNDLED / f"{name}.game") is None


MESSY = 'game  "Café"\nplayers 2\nstate play :\n\tend : draw#so be it\n\n\n'
NEAT = 'game "Café"\nplayers 2\nstate play:\n  end: draw  #so be it\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_keeps_its_encoding_and_line_ends(tmp_path, encoding, line_end):
    path = tmp_path / "spec.game"
    path.write_bytes(MESSY.replace("\n", line_end).encode(encoding))
    path.write_bytes(formatted_file(path))
    assert path.read_bytes() == NEAT.replace("\n", line_end).encode(encoding)
    assert formatted_file(path) is None


def test_the_command(write, call):
    messy, neat = write(MESSY, "messy.game"), write(NEAT, "neat.game")
    faulty = {write(MESSY + "state  (", "syntax.game"), write(MESSY + "def  x = y", "names.game")}
    before = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in (neat, *faulty)}

    done = call("fmt", "--check", "messy.game", "neat.game")
    assert (done.status, done.out) == (1, "messy.game needs formatting.\n")
    assert messy.read_text(encoding="utf-8") == MESSY

    done = call("fmt", "syntax.game", "names.game", "gone.game", "messy.game", "neat.game")
    assert (done.status, done.out) == (1, "Formatted messy.game.\n")
    assert all(place in done.err for place in ("syntax.game:7:8", "names.game:7:10", "Cannot read gone.game"))
    assert messy.read_text(encoding="utf-8") == NEAT
    assert before == {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in before}

    assert call("fmt", "--check", "messy.game").status == 0
