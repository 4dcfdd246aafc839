"""The typed tree keeps what the author meant."""

import pytest

import gamespec
from gamespec.files.library import bundled_games
from gamespec_compiler.graph.effects import Effect, If
from gamespec_compiler.graph.walk import walk
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.symbols import Symbol
from tests.specs import load


@pytest.mark.parametrize("name", bundled_games())
def test_every_effect_has_its_origin_and_every_line_spells_itself(name):
    game = load(name)
    for effect in (part for part in walk(*game.graph.states) if isinstance(part, Effect)):
        if not effect.text:
            continue  # the compiler's own, such as the jump from one part of a state to the next
        origin = game.tree.at(effect.span)
        origin = origin.until if isinstance(origin, tree.Repeat) else origin
        is_a_test = isinstance(origin, tree.Branch) and isinstance(effect, If)  # a `when` may be a branch and a call
        assert (origin.condition if is_a_test else origin).text == effect.text
    for line in (line for declaration in game.tree.declarations.values() for line in tree.lines_in(declaration)):
        assert "".join(word.text for word in game.tree.words(line)) == line.text


def test_defs_and_actions_stay_whole_and_names_are_resolved():
    rules = gamespec.load("fruit_ninja").tree
    steal = rules.state("open_turn").decision.body[1]
    has_banana, spend = steal.conditions[0], steal.body[0]
    assert (has_banana.callee.name, str(has_banana.type)) == ("has_banana", "Flag")
    assert has_banana.callee.value.text == "any(card.power == power for card in stash[p])"
    assert [type(line) for line in spend.callee.body] == [tree.Put]
    assert [word.symbol for word in rules.words(steal) if word.text == "steal"] == [
        Symbol("move", "steal", Symbol("state", "open_turn")),
        Symbol("value", "steal", Symbol("enum", "Power")),
    ]


def test_a_line_reads_as_the_variants_have_left_it(load_text):
    rules = load_text("""
        game "Variant" extends fruit_ninja
        rename haul to catch
        redirect save to next_turn
        zone catch: hidden
        add squash to Power
    """).tree
    assert [line.text for line in tree.lines_in(rules.state("press_on"))][1:3] == [
        "if count(hand) < 2:",
        "-> next_turn",
    ]
    assert rules.declarations["zone", "catch"].text == "zone catch of Card: hidden"
    assert rules.declarations["enum", "Power"].text == "enum Power: steal, ignore, again, squash"


def test_a_def_gives_a_number_or_an_enum_value_as_its_place_wants(load_text):
    game = load_text("""
        game "Tens"
        players 1
        enum Rank: 9, 10, J
        def ten = 10
        var rank: Rank = ten
        var points = ten
        state only: end: draw
    """)
    assert game.start().view()["variables"] == {"rank": "10", "points": 10}
