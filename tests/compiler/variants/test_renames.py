import pytest

import gamespec
from gamespec_compiler import limits
from tests.compiler.variants.places import place


def names(declared):
    return [one.name for one in declared]


def test_a_word_changes_everywhere(variant, rules):
    graph = rules(variant("rename Farm to Island")).graph
    assert names(graph.options) == ["goal", "cards_per_island"]
    assert names(graph.enums) == ["Colour", "Island"]
    assert graph.topics[0].doc == "Draw from an island, or pass. Islands are small."
    assert graph.lines[0].templates["en"][1] == " draws from an island."


def test_in_quotes_it_changes_only_sentences(variant, rules):
    graph = rules(variant('rename "farm" to "old well"')).graph
    assert names(graph.enums) == ["Colour", "Farm"]
    assert graph.topics[0].doc == "Draw from an old well, or pass. Old wells are small."


def test_blanks_follow_in_every_language_and_stale_translations_go(variant, rules):
    graph = rules(variant("rename turn to actor, deck to pile")).graph
    assert set(graph.lines[0].templates) == {"en", "es"}
    assert "es" not in graph.languages or not graph.languages["es"].words


def test_one_line_can_swap_and_several_follow_one_another(variant, rules):
    assert rules(variant("rename barn to mill, mill to barn")).graph.enums[1].words == ("mill", "barn")
    assert rules(variant("rename barn to shed", "rename shed to hut")).graph.enums[1].words == ("hut", "mill")


def test_a_colour_style_is_not_a_name(variant, rules):
    assert rules(variant("rename red to crimson")).graph.hints["crimson"] == ("red",)


def test_seats_and_cells_are_not_words(variant, rules):
    variant("add grid Cell: 2 by 2", "add var a = a1", "add var P = P2", name="board")
    variables = rules(variant("rename a to b, P to Q", extends="board")).graph.variables
    assert [(variable.name, variable.default) for variable in variables[-2:]] == [("b", 0), ("Q", 1)]


def test_a_name_that_is_also_a_keyword(variant, rules):
    variant("add var on = 0", "replace state finish:\n  put deck on hand[P1]\n  end: draw", name="middle")
    renamed = rules(variant("rename on to under, draw to take", extends="middle")).graph
    assert renamed.states[2].effects == rules(variant(extends="middle")).graph.states[2].effects
    assert names(renamed.states[0].decision.moves) == ["take", "pass"]


def test_tests_use_the_new_names(variant, rules):
    (test,) = rules(variant("rename pass to rest")).scenarios
    assert (test.name, test.steps[0].move) == ("a rest is counted", "rest")


def test_a_renamed_option_is_still_set_by_its_old_names(variant):
    variant("rename goal to target", name="middle")
    path = variant("rename target to aim", extends="middle")
    for name in ("goal", "target", "aim"):
        assert gamespec.load(path, options={name: 3}).options["aim"] == 3


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("rename Frm to Island", 2, "Did you mean `Farm`"),
        ("rename barn to mill", 2, "same name"),
        ("rename barn to shed, barn to hut", 2, "twice"),
        ("rename score to points", 2, "language en:"),
        ('rename "farm" to "{turn}"', 2, "plain words"),
        ('rename "turn" to "go"', 2, "no word `turn`"),
        ("rename goal to target\noption goal = 3", 3, "renamed to `target`"),
        ("rename goal to target\nadd def twice = 2 * goal", 3, "renamed to `target`"),
    ],
)
def test_mistakes(variant, mistake, lines, line, words):
    found = mistake(variant(lines))
    assert place(found) == ("variant", line)
    assert words in f"{found.message} {found.hint}"


def test_the_most_renames(variant, rules, mistake):
    swaps = ["rename barn to mill, mill to barn"] * (limits.RENAMES // 2)
    assert rules(variant(*swaps)).graph.enums[1].words == ("barn", "mill")
    assert f"more than {limits.RENAMES} words" in mistake(variant(*swaps, "rename goal to aim")).message


@pytest.mark.parametrize(
    ("line", "words"),
    [("rename goal to goal_goal", "name of more than"), (f'rename "farm" to "{"farm " * 30}"', "too much work")],
    ids=["names", "sentences"],
)
def test_renames_that_feed_one_another_are_stopped(variant, mistake, line, words):
    assert words in mistake(variant(*[line] * 100)).message


def test_a_label_that_only_capitalises_a_name_follows_it(write):
    game = gamespec.load(write('game "Robots" extends fruit_spy\nrename daly to old_robot\n'))
    assert game.wording.label("old_robot") == "Old Robot"


def test_a_sign_is_replaced_by_a_variant_and_does_not_outlast_its_word(write):
    write('game "A" extends fruit_spy\ndisplay pond as "A"\ndisplay hill as "B"\ndisplay bag as spread\n', "a.game")
    lines = 'game "B" extends a\nrename pond to lake\ndisplay hill as "C"\ndisplay bag as count\n'
    graph = gamespec.load(write(lines)).graph
    assert graph.signs["hill"] == "C" and not {"pond", "lake"} & set(graph.signs)
    assert graph.hints["bag"] == ("spread", "count")
