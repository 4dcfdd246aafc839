"""Figures from `quick` change as it is tuned, so only the conclusions of the worked questions are checked."""

import pytest

import gamespec
from tests.docs.pages import ROOT, examples_on

pytestmark = [pytest.mark.slow, pytest.mark.long, pytest.mark.usefixtures("full_course")]


def files_of(page, write):
    examples = examples_on(ROOT / "docs" / page)
    return {name: write(text, name) for language, name, text in examples if language in ("game", "csv")}


def test_a_head_start_removes_the_first_players_edge_and_a_last_round_does_not(write):
    games = ("fruit_ninja", "fruit_ninja_last_round", files_of("first-player-edge.md", write)["head_start.game"])
    plain, last_round, head_start = (
        one.figures["win_share:P1"].value for one in gamespec.compare(*games, seats="quick").simulations
    )
    assert (plain, head_start) == pytest.approx((0.55, 0.5), abs=0.02)
    assert last_round > 0.525


def test_the_guild_dominates_until_it_costs_as_much_as_a_tower(write):
    town = files_of("broken-card.md", write)["town.game"]
    cheap, dear = (
        {one["argument"]: one for one in gamespec.weigh(town, options={"guild_cost": cost}).to_dict()["choices"]}
        for cost in (4, 8)
    )
    assert cheap["guild"]["verdicts"] == ["dominates"] and cheap["guild"]["worth"] > 0.25
    assert dear["guild"]["worth"] == pytest.approx(dear["tower"]["worth"], abs=0.04)
