"""A mistake that shows in inherited text points to the variant's line that caused it."""

import pytest

from tests.compiler.variants.conftest import BASE
from tests.compiler.variants.places import place
from tests.language.specs import compile_with_tests

HARMLESS = ["option goal = 6", "add var bonus = 0"]


def line_of(text):
    return next(number for number, line in enumerate(BASE.splitlines(), 1) if text in line)


@pytest.mark.parametrize(
    ("culprit", "victim"),
    [
        ("remove var passes", "passes += 1"),
        ("replace var passes = no", "passes += 1"),
        ("remove state finish", "count(deck) == 0"),
        ("remove def score", "score(turn)"),
        ("replace enum Colour: green, blue", "colour=red"),
        ("replace zone hand of Card: open", "def score"),
    ],
)
@pytest.mark.parametrize("before", [0, 1, 2])
def test_the_culprit_is_the_main_place(variant, culprit, victim, before):
    diagnostics = compile_with_tests(variant(*HARMLESS[:before], culprit, *HARMLESS[before:])).diagnostics
    assert {place(found) for found in diagnostics} == {("variant", before + 2)}
    assert ("base", line_of(victim)) in [place(note) for found in diagnostics for note in found.notes]


def test_many_uses_make_one_message(variant, mistake):
    found = mistake(variant("remove state next"))
    assert found.message == "This line breaks an inherited rule: There is no state `next`."
    assert len(found.notes) == 2


def test_a_rename_is_not_blamed_for_what_comes_after(variant, mistake):
    assert place(mistake(variant("remove state onward", "rename next to onward"))) == ("variant", 2)


def test_one_option_of_a_line(variant, mistake):
    variant("add option size = 2", "add grid Cell: size by size", name="middle")
    found = mistake(variant("option goal = 6, size = 0", extends="middle"))
    assert (place(found), found.span.column, place(found.notes[0])) == (("variant", 2), 18, ("middle", 3))


def test_the_culprit_may_be_in_the_middle_of_a_chain(variant, mistake):
    variant("option goal = 6", "remove state next", name="middle")
    assert place(mistake(variant("option goal = 7", extends="middle"))) == ("middle", 3)


@pytest.mark.parametrize("order", ["left, right", "right, left"])
def test_one_of_two_combined_variants_breaks_the_other(variant, mistake, order):
    variant("remove zone field", name="left")
    variant("add def left_over = count(field[barn])", name="right")
    found = mistake(variant(extends=order))
    assert (place(found), place(found.notes[0])) == (("left", 2), ("right", 2))


def test_a_broken_test_can_be_dropped(variant, mistake, rules):
    variant('test "three can play":\n  players 3\n  expect players == 3', name="middle")
    found = mistake(variant("players 2", extends="middle"))
    assert place(found) == ("variant", 2)
    assert 'remove test "three can play"' in found.hint
    assert len(rules(variant("players 2", 'remove test "three can play"', extends="middle")).scenarios) == 1


def test_a_mistake_of_the_base_itself_stays_there(variant, write, mistake):
    path = variant(*HARMLESS)
    write(BASE.replace("passes += 1", "pases += 1"), "base.game")
    assert place(mistake(path)) == ("base", line_of("passes += 1"))


def test_a_setting_is_not_the_fault_of_the_variant(variant, mistake):
    variant("add option size = 2", "add grid Cell: size by size", name="middle")
    assert place(mistake(variant("option goal = 6", extends="middle"), settings={"size": 0})) == ("middle", 3)
