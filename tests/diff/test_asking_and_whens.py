"""Comparing games in which a decision may stand anywhere, and cards have effects."""

import textwrap

import pytest

import gamespec
from gamespec.diff.comparing import compare_rules
from gamespec.diff.report import difference_data, tell_difference
from tests.diagrams.specs import BLUFF

BASE = textwrap.dedent(BLUFF)
SPARK = "## Gain a point.\nwhen play(Card(name=spark)): points[turn] += 1\n"


@pytest.fixture
def compare(write):
    def compare(*edits, base=BASE):
        text = base
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return compare_rules(gamespec.load(write(base, "base.game")), gamespec.load(write(text)))

    return compare


def headings(difference):
    return [line.strip() for line in tell_difference(difference) if line.startswith("  ") and line[2] != " "]


@pytest.mark.parametrize(
    ("edits", "told"),
    [
        ((SPARK, ""), "removed when play(Card(name=spark))"),
        ((SPARK, SPARK + "before auction: points[turn] = 0\n"), "added before auction"),
        (("spark)): points[turn] += 1", "spark)): points[turn] += 2"), "changed when play(Card(name=spark))"),
        (("when play(Card(name=spark))", "when play(Card(name=shield))"), "changed when play(Card(name=shield))"),
        (("Gain a point.", "Score."), "changed description of when play(Card(name=spark))"),
        ((SPARK, "", "else: -> auction\n", "else: -> auction\n" + SPARK), "changed the order of each `when play`"),
        (("else: -> auction", "else: -> act"), "changed arrow in when play(Card(name=storm))"),
        (("insist: give yes", "insist: give no"), "changed move doubt of action claims: changed move insist"),
        (("        confess: give no\n", ""), "changed move doubt of action claims: removed move confess"),
        (
            ("      hide:", "      run: points[p] -= 1\n      hide:"),
            "changed when play(Card(name=storm)): added move run",
        ),
        (("up to 2 of", "some of"), "changed move haggle of state act: changed move pay"),
        (("until points[turn] > 1", "until points[turn] > 2"), "changed move haggle of state act"),
        (("= 0: private", "= 0"), "changed var bid: now seen by everyone (before: seen only by its own player)"),
        (("secret n", "n"), "changed move offer of state auction: now keeps nothing secret (before: keeps n secret)"),
        (
            ('hides."', 'hides." to turn'),
            "changed when play(Card(name=storm)): changed move hide; now said only to turn (before: said to everyone)",
        ),
        (
            ('say "{p}', 'announce "{p}'),
            "changed when play(Card(name=storm)): changed move hide; "
            "now announced to everyone (before: said to everyone)",
        ),
        (
            ("      p chooses:", "      p may:"),
            "changed move doubt of action claims: now p may pass (before: p must choose)",
        ),
        (("{p} hides.", "{p} ducks."), "changed text in when play(Card(name=storm))"),
        (("when play(", "when move play("), None),
        (("rival", "foe", "claims", "swears", "insist", "persist", "spark", "flash"), None),
    ],
)
def test_a_change_is_named_in_words(compare, edits, told):
    difference = compare(*edits)
    assert [line for line in headings(difference) if "->" not in line] == ([told] if told else [])


def test_a_new_result_is_named(compare):
    difference = compare("action check_goal:", "action check_goal gives Flag:", "turn wins\n", "turn wins\n  give no\n")
    assert difference_data(difference)["changes"][0]["remarks"] == ["now gives Flag (before: gives no result)"]


def test_a_move_that_reads_another_let_of_its_state_has_changed(compare):
    base = BASE.replace("state act:\n", "state act:\n  let low = 1\n  let high = 2\n")
    base = base.replace("claims(turn): points[turn] += 1", "claims(turn): points[turn] += low")
    assert headings(compare("+= low", "+= high", base=base)) == ["changed move boast of state act"]
    assert compare("low", "small", base=base).same_rules


def test_what_is_announced_is_a_rule(compare):
    base = BASE.replace('say "{p} hides."', 'announce "{p} has {bid[p]}."')
    assert not compare("{bid[p]}.", "{points[p]}.", base=base).same_rules
    assert compare("{p} has", "{p} offered", base=base).same_rules


def test_a_value_that_no_line_declares_is_no_name_for_the_argument(compare):
    base = BASE + "grid Cell: 2 by 2\naction visit(cell: Cell): points[turn] += 1\nwhen visit(a1): points[turn] += 1\n"
    assert not compare("visit(a1)", "visit(b2)", base=base).same_rules
    named = base.replace("visit(a1)", "visit(here) if here != b2")
    assert compare("visit(here) if here", "visit(there) if there", base=named).same_rules
