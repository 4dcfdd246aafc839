import re

import pytest

import gamespec
from gamespec.diff.comparing import compare_rules
from gamespec.diff.report import tell_difference
from gamespec.files.library import BUNDLED
from gamespec_compiler.graph.effects import Jump
from gamespec_compiler.graph.walk import walk
from tests.specs import GAMES, LIGHT, VARIANTS, load, tiered

WITH_TABLES = ("dominion", "honey_valley")
BASE = """\
## Draw cards.
game "T"
players 2 to 4
option goal = 9
enum Suit: sun, moon
piece Card:
  suit: Suit
  rank: Number
zone deck of Card: hidden
  Card(suit=each, rank=1 to 3)
zone hand of Card per Player: private
var turn: Player = P1
def score(p: Player) = sum(card.rank for card in hand[p] if card.suit == sun)
state setup:
  shuffle deck
  -> play
## Draw or pass.
state play:
  if count(deck) == 0: -> over
  turn chooses:
    draw:
      put top(deck) on hand[turn]
      say drew: "{turn} draws from the deck."
      if score(turn) > goal: -> over
      -> next
    give(a in Player, b in Player):
      swap hand[a] with hand[turn]
      if a == b: end: a wins
      -> next
state next:
  turn = after(turn)
  -> play
state over:
  end: highest score wins
"""


@pytest.fixture
def compare(write):
    """The base against a variant's lines, or against a copy with one piece of text replaced."""

    def compare(old, new=None):
        assert new is None or old in BASE
        text = f'game "V" extends base\n{old}\n' if new is None else BASE.replace(old, new)
        return compare_rules(gamespec.load(write(BASE, "base.game")), gamespec.load(write(text)))

    return compare


def summary(changes):
    return [f"{change.how} {change.subject}" for change in changes]


def renames(difference):
    return {rename.old: rename.new for rename in difference.renames}


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (["option goal = 5"], ["changed option goal"]),
        (["option goal: 1 to 20 = 9"], ["changed option goal"]),
        (["players 2"], ["changed players"]),
        (["zone hand: open"], ["changed zone hand"]),
        (["add 2 Card(suit=sun, rank=7) to deck"], ["added Card(suit=sun, rank=7) in deck"]),
        (["remove 1 Card(suit=moon, rank=1) from deck"], ["removed Card(suit=moon, rank=1) in deck"]),
        (
            ["add (players / 4) Card(suit=sun, rank=1) to deck"],
            ["changed Card(suit=sun, rank=1) in deck with 4 players"],
        ),
        (["rank=1 to 3", "rank=[3, 2, 1]"], ["changed the order of the pieces in deck"]),
        (["  rank: Number\n", "  rank: Number\n  wild: Flag\n"], ["changed piece Card"]),
        (["in play:\n  redirect over to next in draw"], ["changed arrow in move draw of state play"]),
        (["highest", "lowest"], ["changed arrow in state over"]),
        (["card.suit == sun", "card.suit == moon"], ["changed def score"]),
        (["swap hand[a]", "swap hand[b]"], ["changed move give of state play"]),
        (["end: a wins", "end: b wins"], ["changed move give of state play"]),
        (["> goal", ">= goal"], ["changed move draw of state play", "changed arrow in move draw of state play"]),
        (
            ["remove move give from play"],
            ["removed move give of state play", *["removed arrow in move give of state play"] * 2],
        ),
        (
            ["state setup:", "state intro: -> setup\nstate setup:"],
            ["changed the first state", "added state intro", "added arrow in state intro"],
        ),
    ],
)
def test_a_change_of_rule_is_named(compare, edit, expected):
    difference = compare(*edit)
    assert summary(difference.changes) == expected
    assert not difference.same_rules
    assert difference.renames == ()


@pytest.mark.parametrize(
    "edit",
    [
        ("  ", "\t"),
        (": -> over", ":  # done\n        -> over"),
        ("score(turn) > goal", "((score( turn ))>goal)"),
        ("goal = 9", "goal = 4 + 5"),
        ("Card(suit=each, rank=1 to 3)", "Card(suit=sun, rank=1 to 3)\n  Card(rank=[1, 2, 3], suit=moon)"),
        ("card.rank for card in hand[p] if card.suit", "c.rank for c in hand[p] if c.suit"),
        ("    draw:", "    draw():"),
        ("players 2 to 4\noption goal = 9", "option goal = 9\nplayers 2 to 4"),
        ('test "t":\n  expect P1 chooses',),
    ],
)
def test_layout_makes_no_difference(compare, edit):
    difference = compare(*edit)
    assert difference.changes + difference.renames + difference.rewordings == ()


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (['text drew = "{turn} takes a card."'], ["changed text drew"]),
        (["  shuffle deck\n", '  shuffle deck\n  say "Go!"\n'], ["added text in state setup"]),
        (["Draw or pass.", "Draw, or pass."], ["changed description of state play"]),
        (["piece Card:", 'piece Card named "{rank}{suit}":'], ["added the name of a Card"]),
        (['language es:\n  deck = "mazo"'], ["added word deck in es"]),
        (["display deck as count"], ["added display deck"]),
        (['measure "draws" = times(draw)'], ["added measure draws"]),
    ],
)
def test_words_and_looks_are_not_rules(compare, edit, expected):
    difference = compare(*edit)
    assert difference.same_rules
    assert summary(difference.rewordings) == expected


def test_a_rename_explains_the_sentences_that_follow_it(compare):
    difference = compare("rename deck to stock, Card to Tile, sun to moon, moon to sun")
    assert renames(difference) == {"deck": "stock", "Card": "Tile", "sun": "moon", "moon": "sun"}
    assert difference.changes + difference.rewordings == ()


def test_a_rename_is_told_apart_from_a_change_beside_it(write):
    copy = (
        BASE.replace("deck", "stock").replace("next", "onward").replace("goal = 9", "goal = 3").replace("goal", "aim")
    )
    difference = compare_rules(gamespec.load(write(BASE, "base.game")), gamespec.load(write(copy)))
    assert renames(difference) == {"deck": "stock", "next": "onward", "goal": "aim"}
    assert summary(difference.changes) == ["changed option aim"]
    assert difference.new_name("state", "next") == "onward"


def test_only_one_of_two_things_that_share_a_name_is_renamed(compare):
    difference = compare("    draw:", "    deck:")
    assert [(rename.kind, rename.new) for rename in difference.renames] == [("move", "deck")]
    assert difference.same_rules


def test_the_score_is_not_renamed_to_something_that_means_less(write):
    old = 'game "T"\nplayers 2\ndef score(p: Player) = 1\nstate s: end: draw\n'
    difference = compare_rules(gamespec.load(write(old, "a.game")), gamespec.load(write(old.replace("score", "x"))))
    assert summary(difference.changes) == ["added def x", "removed def score"]


@pytest.mark.parametrize("name", tiered([name for name in GAMES if name not in (*VARIANTS, *WITH_TABLES)], LIGHT))
def test_a_copy_with_every_name_changed_has_the_same_rules(write, name):
    game = load(name)
    text = re.split(r'(?m)^(?:test "|language )', (BUNDLED / f"{name}.game").read_text(encoding="utf-8"))[0]
    graph = game.graph
    names = {one.name for one in (*graph.options, *graph.zones, *graph.kinds, *game.tree.all("var", "state"))}
    names -= {"deal", "roll", "show", "draw", "score", "first", "count", "top", "end", "players", "player"}
    copy = re.sub(r"\b\w+\b", lambda word: f"x{word[0][::-1]}" if word[0] in names else word[0], text)
    difference = compare_rules(game, gamespec.load(write(copy)))
    assert summary(difference.changes) == []
    assert names <= set(renames(difference))
    assert all(new == f"x{old[::-1]}" for old, new in renames(difference).items())


def test_unrelated_games_share_no_renames():
    assert compare_rules(gamespec.load("fruit_ninja"), gamespec.load("fruit_spy")).renames == ()


def test_a_redirected_arrow_can_be_found_in_both_graphs():
    games = gamespec.load("fruit_ninja"), gamespec.load("fruit_ninja_sudden_death")
    (change,) = compare_rules(*games).changes
    for game, version, target in zip(games, (change.old, change.new), ("dud", "bomb"), strict=True):
        (jump,) = [part for part in walk(*game.graph.states) if isinstance(part, Jump) and part.span == version.span]
        assert (game.graph.states[jump.state].name, version.name, version.state) == (target, target, "take")


def test_options_that_were_set_count():
    difference = compare_rules(gamespec.load("fruit_spy"), gamespec.load("fruit_spy", options={"daly_value": 3}))
    assert "  changed option daly_value: 10 -> 3" in tell_difference(difference)


def test_the_two_editions_have_the_same_rules(call):
    done = call("diff", "fruit_spy", "dead_mans_treasure")
    assert (done.status, done.out.splitlines()[0]) == (0, '"Fruit Spy" and "Dead Man\'s Treasure" have the same rules.')
    assert re.search(r"enum Farm +-> Island", done.out)
    assert "The ghost of Captain Flint" in done.out
    assert call("diff", "dead_mans_treasure", "fruit_spy", "--json").json()["same_rules"]


@pytest.mark.slow
def test_no_word_that_changes_the_rule_graph_goes_unnoticed(write):
    """Each word in turn gives way to each of a few others."""
    base, compared = gamespec.load(write(BASE, "base.game")), 0

    def rules(graph):
        return graph.player_counts, graph.options, graph.pieces, graph.zones, graph.variables, graph.score, graph.states

    for word in re.finditer(r"\b(a|b|p|turn|P1|sun|over|next|play|goal|\d|hidden|top|on)\b", BASE):
        for other in ("a", "turn", "P2", "moon", "next", "3", "open", "bottom", "under"):
            line = BASE[: word.start()].rpartition("\n")[2]
            try:
                game = gamespec.load(write(BASE[: word.start()] + other + BASE[word.end() :]))
            except gamespec.SpecError:
                continue
            if "say " not in line and not (difference := compare_rules(base, game)).renames:
                assert difference.same_rules == (rules(base.graph) == rules(game.graph)), (line, word[0], other)
                compared += 1
    assert compared > 40
