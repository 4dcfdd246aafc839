"""What is named, and above all what is not."""

import pytest

import gamespec
from benchmarks.weighing import market_with

# Both pick a ware, and a die blurs the difference. Nobody can pick the relic, and nobody is ever asked to haggle.
STALL = """
game "Stall"
players 2
option best = 0
enum Ware: {wares}, gem, twin, glitter, dust, relic
var points per Player = 0
var die: 1 to 12 = 1
def score(p: Player) = points[p]
def worth(ware: Ware) = best if ware in [gem, twin] else -4 if ware in [glitter, dust] else 0
strategy dazzled:
  avoid pick(dust)
state picking:
  for p in Player:
    roll die
    p chooses:
      pick(ware in Ware) if ware != relic: points[p] = die + worth(ware)
      haggle if die > 12: points[p] = 0
  end: highest score wins
""".format(wares=", ".join(f"ware_{at}" for at in range(20)))

# The umbrella is a boon on one day in four, and the sledge a small help on another and a burden on the rest.
WEATHER = """
game "Weather"
players 1
enum Ware: umbrella, sledge, bread, cheese, apple, brick
var day: 1 to 4 = 1
var joy = 0
def score(p: Player) = joy
strategy sensible:
  prefer pack(umbrella) if day == 1
  prefer pack(sledge) if day == 2
  avoid pack(umbrella), pack(sledge), pack(brick)
state packing:
  roll day
  P1 chooses:
    pack(ware in Ware):
      joy = 3
      if ware == umbrella: joy = 60 if day == 1 else 2
      if ware == sledge: joy = 10 if day == 2 else -30
  end: highest score wins
"""

GIFTS = """
game "Gifts"
players 3
state giving:
  P1 chooses:
    give(who in Player, wrapping in 1 to 40): end: who wins
"""


def named(result):
    return {one["argument"]: one["verdicts"] for one in result.to_dict()["choices"] if one["verdicts"]}


def test_it_names_what_dominates_what_is_a_trap_and_what_is_unused(load_text):
    result = gamespec.weigh(load_text(STALL), seats="dazzled", options={"best": 5}, games=4_000)
    assert named(result) == {
        "gem": ["dominates"],
        "twin": ["dominates"],
        "glitter": ["trap", "weak"],
        "dust": ["weak", "unused"],
    }
    data = result.to_dict()
    assert [(one["verb"], one["argument"]) for one in data["never_offered"]] == [("haggle", None), ("pick", "relic")]
    first, trap, _, unused, missing = data["answer"]
    assert "`pick gem`" in first and "`pick twin`" in first and "dominate, worth +3" in first
    assert trap.startswith("`pick glitter` is a trap")
    assert unused == "Hardly ever taken: `pick dust`."
    assert missing == "Never offered in these games: `haggle` and `pick relic`."


def test_what_is_good_and_never_taken_is_put_down_to_the_bots(load_text):
    game = load_text(STALL.replace("avoid pick(dust)", "avoid pick(gem)"))
    answer = gamespec.weigh(game, seats="dazzled", options={"best": 5}, games=4_000).to_dict()["answer"]
    assert any(sentence.startswith("The bots overlook `pick gem`") for sentence in answer)


def test_among_many_alike_none_is_named(load_text):
    """Some plain interval leaves out 0 in most of these runs."""
    game = load_text(STALL.replace("die + worth(ware)", "(die + position(ware)) mod 12"))
    results = [gamespec.weigh(game, seats="random", games=300, seed=seed).to_dict() for seed in range(8)]
    assert any(one["worth_interval"][0] > 0 for result in results for one in result["choices"])
    assert not any(one["verdicts"] for result in results for one in result["choices"])
    assert {" ".join(result["answer"][:-1]) for result in results} == {"No choice clearly dominates."}


def test_a_clear_but_slight_edge_does_not_dominate(load_text):
    game = load_text(STALL.replace("1 to 12", "1 to 100").replace("> 12", "> 100"))
    result = gamespec.weigh(game, seats="random", options={"best": 1}, games=20_000)
    assert "dominates" not in {verdict for verdicts in named(result).values() for verdict in verdicts}
    best = result.to_dict()["answer"][1]
    assert best.startswith("The best are") and "`pick gem`" in best and "`pick twin`" in best


def test_a_card_that_is_nearer_to_the_rest_does_not_share_the_verdict(load_text):
    game = load_text(STALL.replace("best if ware in [gem, twin]", "best if ware == gem else 1 if ware == twin"))
    result = gamespec.weigh(game, seats="random", options={"best": 9}, games=4_000)
    assert [name for name, verdicts in named(result).items() if "dominates" in verdicts] == ["gem"]
    assert "Next comes `pick twin`" in result.to_dict()["answer"][0]


def test_what_has_its_moment_neither_dominates_nor_is_weak(load_text):
    result = gamespec.weigh(load_text(WEATHER), seats="sensible", games=3_000)
    wares = {one["argument"]: one for one in result.to_dict()["choices"]}
    assert (wares["umbrella"]["worth"], wares["sledge"]["worth"]) == pytest.approx((11.75, -37.25), abs=2.5)
    assert (wares["umbrella"]["worth_when_taken"], wares["sledge"]["worth_when_taken"]) == (57, 7)
    low, high = wares["umbrella"]["worth_when_taken_interval"]
    row = next(row for row in result.rows if row["argument"] == "umbrella")
    assert 56 < low == row["worth_when_taken_low"] < 57 < row["worth_when_taken_high"] == high < 58
    assert named(result) == {"brick": ["unused"]}
    assert not any(
        sentence.startswith("The weakest") and "sledge" in sentence for sentence in result.to_dict()["answer"]
    )


def test_seats_get_no_verdict_and_numbers_that_are_alike_no_ranking(load_text):
    result = gamespec.weigh(load_text(GIFTS), seats="random", games=500)
    assert result.to_dict()["choices"][0]["argument"] == "P1" and not named(result)
    assert result.to_dict()["answer"] == ["No choice clearly dominates."]
    assert "give WHO _" in str(result) and "(40 too close to rank)" in str(result)


@pytest.mark.slow
def test_quick_finds_the_planted_cards_among_90(load_text, full_course):
    result = gamespec.weigh(load_text(market_with(90)), games=3_000)
    cards = [one["argument"] for one in result.to_dict()["choices"] if one["argument"]]
    assert (len(cards), cards[0]) == (90, "dragon")
    assert "pebble" in cards[-5:]
    assert [name for name, verdicts in named(result).items() if name and "dominates" in verdicts] == ["dragon"]
    assert not {"castor", "pollux"} & named(result).keys()
