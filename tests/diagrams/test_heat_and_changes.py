import pytest

import gamespec
from gamespec.diagrams.drawing import Drawing
from gamespec.diagrams.heat import measure_heat
from gamespec.diagrams.outline import to_outline
from tests.diagrams.specs import RACE
from tests.specs import load


def test_heat_counts_what_was_played(load_text):
    game = load_text(RACE)
    heat = measure_heat(game, 400, seed=1)
    flow = Drawing(game, heat=heat).flow()
    arrows = {(arrow.tail, arrow.head, arrow.condition[:2]): arrow for arrow in flow.arrows}
    assert arrows["setup", "play", ""].frequency == arrows["next_turn", "next_turn:1", "if"].frequency == "1 per game"
    assert (arrows["play", "lost", "if"].frequency, arrows["play", "lost", "if"].weight) == ("never", 0)
    assert [box.key for box in flow.boxes if box.faint] == ["lost"]
    runs, ones = arrows["play", "play.run", "on"], arrows["play.run", "next_turn", "1."]
    assert ones.weight / runs.weight == pytest.approx(1 / 6, abs=0.025)
    assert measure_heat(game, 9, seed=1) == measure_heat(game, 9, seed=1) != measure_heat(game, 9, seed=2)


def test_heat_reports_a_rule_that_fails(load_text):
    game = load_text(RACE.replace("place[turn] += 2", "place[turn] += 2 / (die - 3)"))
    with pytest.raises(gamespec.RuleError, match="with seed"):
        measure_heat(game, 20, seed=0)


def test_heat_refuses_a_game_that_never_ends(load_text):
    game = load_text('game "Loop"\nplayers 1\nstate play:\n  P1 chooses:\n    wait: -> play\n')
    with pytest.raises(gamespec.Error, match="do not finish Loop"):
        measure_heat(game, 10**6, seed=0)


@pytest.fixture
def variant_flow(write):
    def variant_flow(changes, **how):
        base = gamespec.load(write(RACE, "race.game"))
        return Drawing(gamespec.load(write(f'game "Other" extends race\n{changes}')), base=base, **how).flow()

    return variant_flow


def marks(flow):
    boxes = {(box.key, box.mark) for box in flow.boxes if box.mark}
    return boxes | {(arrow.tail, arrow.head, arrow.mark) for arrow in flow.arrows if arrow.mark}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ("option goal = 5", set()),
        ("rename play to sprint, run to dash", set()),
        ("in play:\n  remove move walk", {("play", "next_turn", "removed")}),
        ("rename play to sprint\nin sprint:\n  remove move walk", {("sprint", "next_turn", "removed")}),
        ("in play:\n  add move rest: -> play", {("play", "play", "added")}),
        (
            "in play:\n  replace move walk:\n    place[turn] += 3\n    -> next_turn",
            {("play", "next_turn", "changed")},
        ),
        (
            "redirect lost to setup\nremove state lost",
            {("lost", "removed"), ("play", "lost", "removed"), ("play", "setup", "added")},
        ),
        (
            "add state rest: -> play\nin play:\n  add move nap: -> rest",
            {("rest", "added"), ("play", "rest", "added"), ("rest", "play", "added")},
        ),
        ("replace state setup:\n  die = 3\n  -> play", {("setup", "changed")}),
    ],
)
def test_a_variant_is_marked_where_it_differs_and_nowhere_else(variant_flow, changes, expected):
    assert marks(variant_flow(changes)) == expected


def test_changes_that_have_no_box_are_listed_under_the_title(variant_flow):
    assert "~ changed: option goal, 10 → 5" in variant_flow("option goal = 5").captions


def test_a_retheme_has_the_same_rules():
    flow = Drawing(load("dead_mans_treasure"), base=load("fruit_spy")).flow()
    assert not marks(flow)
    assert "Compared with Fruit Spy. The rules are the same." in to_outline(flow)


def test_a_variants_conditions_keep_their_order(variant_flow):
    flow = variant_flow("in play:\n  redirect play to setup")
    assert [(arrow.condition, arrow.mark) for arrow in flow.arrows if arrow.tail == "play.run"] == [
        ("1. if die is 1", ""),
        ("2. if die is 6", "added"),
        ("otherwise", ""),
        ("2. if die is 6", "removed"),
    ]


def test_with_heat_the_outline_lists_the_rules_by_use(load_text):
    game = load_text(RACE)
    flow = Drawing(game, heat=measure_heat(game, 50, seed=1)).flow()
    rows = to_outline(flow, 200).partition("Rules by use\n")[2].splitlines()
    assert len(rows) == len(flow.arrows) and rows[-1] == "  never · Play → Lost · if the player's place > 100"
    figures = [float(row.split()[0]) for row in rows[:-1]]
    assert figures == sorted(figures, reverse=True) and rows[0].endswith("per game · Next turn → Play · otherwise")
