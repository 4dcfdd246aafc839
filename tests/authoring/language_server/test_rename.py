from pathlib import Path

import pytest

from gamespec.authoring.language_server.renaming import UnsafeRename, rename
from gamespec.files.library import BUNDLED
from gamespec_compiler.editing.mentions import mentions_in
from tests.authoring.language_server.conftest import BASE

HEADING = 'game "Variant" extends base\n'


def renamed(analysis, cursor, new, folders=()):
    """The changed lines of each file."""
    lines = {}
    for span, text in sorted(rename(analysis, cursor, new, folders), key=lambda edit: (edit[0].line, -edit[0].column)):
        key = (Path(span.source.name).stem, span.line)
        line = lines.get(key, span.source.lines[span.line - 1])
        lines[key] = line[: span.column - 1] + text + line[span.end_column - 1 :]
    return {file: [line.strip() for key, line in lines.items() if key[0] == file] for file, _ in lines}


@pytest.fixture
def in_base(point):
    return lambda marked: point(BASE.replace(marked.replace("‸", ""), marked, 1), "base.game")


@pytest.mark.parametrize(
    ("marked", "lines"),
    [
        (
            "var ta‸ken",
            [
                "var x = 0",
                "def score(p: Player) = x",
                "x += 1",
                'say took: "The {card} is taken: {x} of {goal}, best {best}."',
                "if x >= goal: -> finish",
                "display x as nothing",
                'x = "tomadas", text took = "{x} {x|carta|cartas}"',
                "expect x == 1",
            ],
        ),
        ("state ta‸ke", ["state x:", "-> x"]),
        ("ta‸ke(card", ["x(card in deck):", "P1: x lemon2"]),
        ("max(ca‸rd", ["def best = max(x.rank for x in deck)"]),
        ("lem‸on,", ["enum Fruit: x, pear", "P1: take x2"]),
        (
            "ra‸nk: Number",
            [
                'piece Card named "{fruit}{x}":',
                "x: Number",
                "Card(fruit=each, x=1 to 2)",
                "Card(fruit=pear, x=3, home=farm)",
                "def best = max(card.x for card in deck)",
            ],
        ),
        (
            "enum Fa‸rm",
            ["enum x: barn, mill", "home: x?", "zone field of Card per x: open", "Card(fruit=pear, rank=3, home=x)"],
        ),
    ],
)
def test_only_what_is_meant_changes(in_base, marked, lines):
    assert renamed(*in_base(marked), "x") == {"base": lines}


def test_variants_follow_from_anywhere_in_the_workspace(point, write, tmp_path):
    write('game "Far" extends "../base"\nredirect finish to take', "deep/far.game")
    write('game "Themed" extends base\nrename finish to over\nreplace state over: end: draw', "themed.game")
    write('game "Other" extends tic_tac_toe\nadd state finish: end: draw', "other.game")
    changes = renamed(*point(HEADING + "replace state fin‸ish: end: draw"), "done", [tmp_path])
    assert len(changes.pop("base")) == 3
    assert changes == {
        "spec": ["replace state done: end: draw"],
        "far": ["redirect done to take"],
        "themed": ["rename done to over"],
    }


def test_things_that_share_a_translation_keep_sharing_it(point):
    text = BASE.replace("state take", "state ta‸ke").replace('taken = "tomadas"', 'take = "tomar"')
    changes = renamed(*point(text, "base.game"), "x")
    assert [line[:7] for line in changes["base"]] == ["state x", "x(card ", "-> x", 'x = "to', "P1: x l"]


def test_a_variant_of_a_bundled_game_can_rename_its_own_names(point):
    text = 'game "V" extends fruit_ninja\nadd var bo‸nus = 0\nreplace def score(p: Player) = bonus'
    assert renamed(*point(text), "x") == {"spec": ["add var x = 0", "replace def score(p: Player) = x"]}


@pytest.mark.parametrize(
    ("marked", "new", "words"),
    [
        ("var ta‸ken", "two words", "one word"),
        ("var ta‸ken", "goal", "would break base.game"),
        ("option go‸al", "card", "would break|something else"),
        ("def be‸st", "max", "would break"),
        ("def sc‸ore", "points", "the language itself"),
        ("ma‸x(", "most", "Only a name"),
        ("ch‸ooses", "picks", "Only a name"),
    ],
)
def test_refusals(in_base, marked, new, words):
    with pytest.raises(UnsafeRename, match=words):
        renamed(*in_base(marked), new)


@pytest.mark.parametrize(
    ("text", "new", "words"),
    [
        ("add def f(‸n: Number) = n + goal", "goal", "something else"),
        ("add var ‸n = 0\nadd def f = n + players", "players", "something else"),
        ("add def ‸f(p: Player) = 1", "payoff", "something else"),
        ("add def ‸f = yes\nadd def g = f - 1 > 0", "x", "Fix the mistakes"),
        ("add def ‸f = 1\nadd def g = max(f, 2) > 0 and f in [1]", "not", "would break"),
        ("rename taken to held\nadd def f = he‸ld", "x", "comes from a `rename`"),
    ],
)
def test_a_name_that_would_change_the_meaning(point, text, new, words):
    with pytest.raises(UnsafeRename, match=words):
        renamed(*point(HEADING + text), new)


def test_a_card_table_or_a_test_that_cannot_follow(point, write):
    write("fruit,rank,home\npear,1,barn", "more.csv")
    with pytest.raises(UnsafeRename, match="card table"):
        renamed(*point(HEADING + 'add Card from "more.csv" to deck\nadd def f = top(deck).ho‸me'), "place")
    joined = BASE.replace("{fruit}{rank}", "x{fruit}").replace("lemon2", "xlemon").replace("1 to 2", "1")
    with pytest.raises(UnsafeRename, match="break the test"):
        renamed(*point(joined.replace("lemon", "lem‸on", 1), "own.game"), "lime")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["fruit_ninja", "fruit_spy"])
def test_names_all_over_a_real_game_can_be_renamed(point, game):
    analysis, _ = point((BUNDLED / f"{game}.game").read_text(encoding="utf-8"))
    declarations = {
        one.symbols[0]: one for one in mentions_in(analysis.compilation) if one.declaration and one.text != "score"
    }
    assert len(declarations) > 60
    for mention in list(declarations.values())[::9]:
        edits = rename(analysis, mention.span, "fresh", [])
        old = {span.source.lines[span.line - 1][span.column - 1 : span.end_column - 1] for span, _ in edits}
        assert old == {mention.text}


def test_an_enum_from_a_table_can_be_renamed_but_its_values_stay_the_tables(point, write):
    write("Name,Cost ruby\nOld Fox,1\n", "cards.csv")
    spec = """\
        game "G"
        players 2
        enum Title from "cards.csv"
        enum Gem: ruby
        piece Card:
          name: Title
          cost: Number per Gem
        zone row of Card: open
          Card from "cards.csv"
          Card(name=old_fox, cost[ruby]=2)
        face Card:
          corner cost
        state play: end: draw
    """
    lines = renamed(*point(spec.replace("name: Title", "name: Ti‸tle")), "Who")
    assert lines == {"spec": ['enum Who from "cards.csv"', "name: Who"]}
    with pytest.raises(UnsafeRename, match=r"comes from cards\.csv"):
        renamed(*point(spec.replace("old_fox", "old_‸fox")), "wolf")
