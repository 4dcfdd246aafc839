"""Completion, hover and go to definition."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from gamespec.authoring.language_server.answers import completions, description, outline
from gamespec.authoring.language_server.problems import list_problems
from gamespec.authoring.language_server.renaming import UnsafeRename, rename
from gamespec_compiler.editing import navigation
from gamespec_compiler.vocabulary import FUNCTIONS
from tests.authoring.language_server.conftest import BASE

HEADING = 'game "Variant" extends base\n'


def describe(analysis, cursor):
    found = description(analysis, cursor)
    return found.contents.value if found else ""


def definitions(analysis, cursor):
    return navigation.definitions(analysis.compilation, cursor)


@pytest.mark.parametrize(
    ("text", "offered", "not_offered"),
    [
        ("re‸", "replace redirect rename option", "taken put"),
        ("option ‸", "goal", "taken"),
        ("remove var ‸", "taken", "goal"),
        ("replace ‸", "state zone", "taken"),
        ("in ‸", "take finish", "taken"),
        ("in take:\n  ‸", "add remove redirect", "state"),
        ("remove move ‸", "take", "finish"),
        ("zone deck: ‸", "open hidden", "deck"),
        ("display deck as ‸", "count red", "deck"),
        ("add 2 Card(‸", "fruit rank lemon", "finish"),
        ("add 2 Card(rank=1) to ‸", "deck field", "taken"),
        ('add Card from "a.csv" to deck:\n  ‸', "sheet column one no", "put"),
        ('add zone box of Card: open\n  Card from "a.csv"\n    column "A" is ‸', "fruit rank", "taken"),
        ("add var x: ‸", "Number Fruit", "taken"),
        ("add var ‸", "", "Number taken"),
        ("text ‸", "took", "taken"),
        ("add def f(who: Player) = top(deck).r‸", "rank fruit", "who deck"),
        ("add def f(who: Player) = 1 + ‸", "who taken best count lemon goal", "finish rank"),
        ("add state s:\n  ‸", "put if taken", "goal state"),
        ("add state s:\n  reset all but ‸", "taken deck", "goal lemon"),
        ("add state s:\n  let mine = 1\n  if m‸", "mine", "card"),
        ("add state s:\n  if yes: -> ‸", "s finish", "taken"),
        ("add state s:\n  P1 ‸", "chooses", ""),
        ('add state s:\n  say "a # {ta‸}"', "taken", "finish"),
        ('add state s:\n  say "ta‸"', "", "taken"),
        ("# ta‸", "", "taken text"),
        ('test "t":\n  ‸', "given expect", "put"),
        ('test "t":\n  P1: take lemon1, ‸', "take", "taken"),
        ("rename taken to held\nadd def f = ‸", "held", "taken"),
        ("add ‸", "when before", "taken"),
        ("add action draw: taken = 1\nadd when ‸", "draw take finish move", "taken"),
        ("add action draw: taken = 1\nadd before state ‸", "take finish", "draw"),
        ("add when take(‸", "Card lemon", "taken rank"),
        ("add when take(card: Card(‸", "fruit rank", "taken lemon"),
        ("add when take(Card(rank=1, fruit=‸", "lemon", "finish"),
        ("add when take for ‸", "Card", "taken"),
        ("add when take for other: Card(rank=1) in ‸", "deck other", "rank"),
        ("add when take(mine):\n  if ‸", "mine taken", "finish"),
        ("add when take(mine): ‸", "put if", "goal"),
        ("add action f(p: Player) ‸", "gives", "taken"),
        ("add action f gives ‸", "Flag Card", "taken"),
        ("add action f: ‸", "put repeat", "Flag"),
        ("add def f(n: Number) gives Number:\n  let half = n / 2\n  give ‸", "half n best", "finish"),
        (
            "add action dares gives Flag: give yes\nadd action draw: taken = 1\nadd state s:\n  if not ‸",
            "dares",
            "draw",
        ),
        ("add var bid: Number per Player: ‸", "private hidden", "Number"),
        ("add state s:\n  P1 ‸", "may", ""),
        ("add state s:\n  repeat ‸", "until", "taken"),
        ("add state s:\n  any rival in others(P1) ‸", "may", "chooses"),
        ("add state s:\n  any rival in Player may:\n    go: if ‸", "rival", ""),
        (
            "add state s:\n  each one in Player chooses at once:\n    bid(secret sum_bid in 1 to 2): if ‸",
            "one sum_bid",
            "",
        ),
        ("add state s:\n  P1 chooses:\n    pay(cards in some of ‸", "deck", "finish"),
        ("add when take:\n  P1 may:\n    shout: taken = 1\nremove move ‸", "shout", "taken"),
    ],
)
def test_completion(point, text, offered, not_offered):
    labels = {item.label for item in completions(*point(HEADING + text))}
    assert set(offered.split()) <= labels
    assert not labels & set(not_offered.split())


def test_phrases_of_several_words_are_offered_whole(point):
    def offered(line):
        return {item.label for item in completions(*point(f"{HEADING}add state s:\n{line}‸"))}

    assert {"some of", "up to", "any number of"} <= offered("  P1 chooses:\n    pay(cards in ")
    assert "chooses at once" in offered("  each p in Player ") and "some of" not in offered("  for card in ")


def test_directions_are_offered_only_with_a_grid_and_places_with_a_map(point):
    boards = "add grid Cell: 2 by 2\nadd map Town:\n  quay\n"
    with_boards, without = (
        {item.label for item in completions(*point(f"{HEADING}{more}add def f = ‸"))} for more in (boards, "")
    )
    assert with_boards - without >= {"north", "Direction", "quay", "Town"}


def test_games_are_offered_after_extends(point):
    labels = {item.label for item in completions(*point('game "Variant" extends ‸'))}
    assert {"base", "fruit_ninja"} <= labels
    assert "spec" not in labels


@pytest.mark.parametrize(
    ("text", "file", "line"),
    [
        ("option go‸al = 1", "base", "option goal"),
        ("add def f = ‸taken", "base", "var taken"),
        ("replace var taken = 1\nadd def f = ‸taken", "spec", "replace var"),
        ("replace var ta‸ken = 1", "base", "var taken"),
        ("remove def be‸st", "base", "def best"),
        ("redirect fin‸ish to take", "base", "state finish"),
        ("in ta‸ke:\n  add move quit: -> finish", "base", "state take"),
        ("in take:\n  replace move ta‸ke: -> finish", "base", "take(card"),
        ("add Card(fruit=pe‸ar) to deck", "base", "enum Fruit"),
        ("add Card(fru‸it=pear) to deck", "base", "fruit: Fruit"),
        ('text to‸ok = "Hi"', "base", "say took"),
        ('text took = "{ca‸rd}"', "base", "take(card"),
        ('test "t":\n  P1: ta‸ke pear1\n  expect yes', "base", "take(card"),
        ("rename taken to held\nadd def f = he‸ld", "base", "var taken"),
        ("rename finish to over\nredirect ov‸er to take", "base", "state finish"),
        ("add def f = ‸taken + oops", "base", "var taken"),
        ("add state s:\n  if ‸taken >:", "base", "var taken"),
    ],
)
def test_definition(point, text, file, line):
    (place,) = definitions(*point(HEADING + text))
    assert Path(place.source.name).stem == file
    assert line in place.source.lines[place.line - 1]


def test_the_definition_of_a_table_is_its_file(point, write):
    write("fruit,rank\npear,1", "more.csv")
    (place,) = definitions(*point(HEADING + 'add Card from "mo‸re.csv" to deck'))
    assert Path(place.source.name).name == "more.csv"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rename taken to held\nadd def f = he‸ld", "var held = 0\n```\n\nFrom base\\.game"),
        ("add def f = pe‸ar", "enum Fruit: lemon, pear"),
        ("add def f = cou‸nt(deck)", "How many"),
        ("red‸irect finish to take", "redirect bonus to play"),
        ("## ![x](y) <b>\nadd def ‸f = 1", r"\!\[x\]\(y\) \<b\>"),
    ],
)
def test_hover(point, text, words):
    assert words in describe(*point(HEADING + text))


def test_every_function_is_explained(point):
    for name, function in FUNCTIONS.items():
        assert function.meaning.split()[0] in describe(*point(f"{HEADING}add def f = {name}‸(1)"))


def test_the_outline_of_a_variant(point):
    text = "option goal = 1\nadd state s: -> take\nin take:\n  add move quit: -> s\nremove def best\noops"
    entries = outline(point(HEADING + text)[0])
    assert [(entry.detail, entry.name, len(entry.children)) for entry in entries] == [
        ("option", "goal", 0),
        ("state", "s", 0),
        ("in", "take", 1),
    ]


def test_every_feature_copes_with_half_typed_text(point):
    luck, answers = random.Random(1), 0
    for _ in range(100):
        start = luck.randrange(len(BASE))
        typed = luck.choice(["", "", '"', "(", "{", "\n", ".", "é🍋", "\x1b"])
        analysis, cursor = point(BASE[:start] + typed + "‸" + BASE[start + luck.choice([0, 0, 3, 30, 999]) :])
        places = [problem.range for problem in list_problems(analysis)] + [entry.range for entry in outline(analysis)]
        assert all(place.start <= place.end and place.end.line < len(analysis.source.lines) for place in places)
        answers += all(feature(analysis, cursor) for feature in (completions, describe, definitions))
        with suppress(UnsafeRename):
            assert rename(analysis, cursor, "fresh", [])
    assert answers > 5
