"""`--diff`."""

from collections import Counter

import pytest
from PIL import Image

from tests.printing.specs import TAGGED, one_card, pages_of, words_on
from tests.printing.test_rulebook import RACE


def test_only_new_and_different_cards_are_printed_and_the_old_ones_are_listed(printed, write):
    write(TAGGED, "old.game")
    new = TAGGED.replace("3 Card(name=ant", "5 Card(name=ant").replace("4 Card", "Card").replace("tag=xbee", "tag=xcat")
    done = printed(new, "--diff", "old.game", "--only", "cards")
    lines = ["Take out 3 × Gnu (xgnu)", "Take out 1 × Bee (xbee)", "Put in 2 × Ant (xant)", "Put in 1 × Bee (xcat)"]
    assert done.out.splitlines() == lines
    leaflet, _, front, _ = pages_of(done.path)
    assert Counter(word for word, *_ in words_on(front) if word in ("Ant", "Bee", "Cat", "Gnu")) == {"Ant": 2, "Bee": 1}
    assert "3 × Gnu (xgnu)" in leaflet.extract_text()


def test_a_new_title_changes_no_card(printed, write):
    write(TAGGED, "old.game")
    done = printed('game "Another" extends old\n', "--diff", "old.game", to="changes.md")
    assert not done.out and "Nothing is different." in done.path.read_text()


@pytest.mark.parametrize(("colour", "lines"), [("red", 0), ("blue", 2)])
def test_a_picture_counts_by_what_it_shows(printed, write, colour, lines):
    spec = one_card(face='face Card:\n  picture "owl.png"')
    Image.new("RGB", (4, 3), "red").save(write(spec, "old/spec.game").with_name("owl.png"))
    Image.new("RGB", (4, 3), colour).save(write(spec).with_name("owl.png"))
    assert len(printed(spec, "--diff", "old/spec.game", to="changes.md").out.splitlines()) == lines


def test_a_variant_prints_just_the_rules_that_change(rules, write):
    write(RACE, "race.game")
    text = rules('game "V" extends race\noption goal = 15\nremove move rest from run\n', "--diff", "race.game")
    assert "**Goal:** 15, and no longer 10." in text and "**No longer in the game:** Rest (run)." in text
    assert "Whoever has 15 steps wins" in text and "### Run" in text
    assert "Run home." not in text and "### Pass on" not in text and "Lead" not in text


def test_a_rule_that_changes_under_the_same_doc_comment_is_told_line_by_line(rules, write):
    write(RACE, "race.game")
    text = rules(RACE.replace("steps[turn] -= 1", "steps[turn] -= 2"), "--diff", "race.game")
    assert "Take 2 from the player's steps." in text and "### Pass on" not in text
