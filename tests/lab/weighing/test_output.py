import csv
import shlex

import pandas
import pytest

import gamespec
from benchmarks.weighing import market_with
from tests.browser import SCREENS, faults_of

NAMES = ["=1+1", "<img/src=x>", "[red]@忍", "</td><b>x"]
ODD = """
game "<b>Odd</b>"
players 2
piece Card named "{title}":
  title: Text
  points: Number
zone shop of Card: open
  Card from "cards.csv"
var points per Player = 0
def score(p: Player) = points[p]
state shopping:
  for p in Player: p chooses:
    buy(card in shop): points[p] = card.points
  end: highest score wins
"""

HANDS = """
game "Hands"
players 2
piece Card named "{points}":
  points: Number
zone deck of Card: hidden
  3 Card(points=1 to 5)
  Card(points=30)
zone hand of Card per Player: private
zone laid of Card per Player: open
def score(p: Player) = sum(card.points for card in laid[p])
state playing:
  shuffle deck
  for p in Player:
    put top(deck, 2) on hand[p]
    for turn in 1 to 2: p chooses:
      play(card in hand[p]): put card on laid[p]
  end: highest score wins
"""


@pytest.fixture
def odd(write):
    write("title,points\n" + "".join(f"{name},{9 * (not at)}\n" for at, name in enumerate(NAMES)), "cards.csv")
    return gamespec.weigh(write(ODD), seats="random", games=300)


def test_an_argument_is_as_a_player_types_it(odd):
    typed = {f"{one['verb']} {one['argument']}" for one in odd.to_dict()["choices"] if one["argument"]}
    assert typed == set(map(str, odd.game.start(1).moves()))


def test_names_stay_text_in_the_terminal_and_in_csv(odd, tmp_path):
    assert all(name in str(odd) for name in NAMES)
    odd.save(tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["argument"] for row in rows} == {"'=1+1", *NAMES[1:], ""}
    assert min(float(row["worth"]) for row in rows) < 0
    assert pandas.DataFrame(odd.rows).set_index("argument").worth.idxmax() == "=1+1"


def test_the_stated_command_gives_the_same_figures_and_files(odd, call, tmp_path):
    done = call(*shlex.split(odd.to_dict()["command"])[1:], "--json", "-o", "a.json", "-o", "a.html")
    assert done.json() == odd.to_dict()
    assert (tmp_path / "a.json").read_text(encoding="utf-8") == done.out
    assert "<b>" not in (page := (tmp_path / "a.html").read_text(encoding="utf-8")) and "&lt;img/src=x&gt;" in page


def test_the_card_table_is_never_overwritten(odd, tmp_path):
    with pytest.raises(gamespec.FileError, match="part of the rules"):
        odd.save(tmp_path / "cards.csv")


@pytest.mark.parametrize(
    ("body", "answer"),
    [("end: draw", "Nobody ever had a choice"), ("P1 may:\n    go: end: P1 wins\n  end: draw", "Too few")],
)
def test_nothing_to_weigh_is_said_in_every_format(load_text, tmp_path, body, answer):
    result = gamespec.weigh(load_text(f'game "Bare"\nplayers 2\nstate s:\n  {body}\n'), seats="random", games=1)
    for ending in ("csv", "html", "json"):
        result.save(tmp_path / f"out.{ending}")
    assert answer in str(result) and result.to_dict()["choices"] == []
    heading, *lines = (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()
    assert heading.startswith("verb,argument,") and len(lines) == len(result.rows)


@pytest.mark.slow
def test_a_card_that_is_dealt_and_then_played_is_judged_by_its_deal(load_text):
    data = gamespec.weigh(load_text(HANDS), seats="random", games=2_000).to_dict()
    assert data["answer"][0].startswith("By far the best to be dealt: `30`")
    assert "No choice clearly dominates." not in data["answer"]
    assert any("see `Being dealt`" in note for note in data["notes"])


@pytest.mark.slow
def test_the_answer_comes_first_in_the_language_of_the_game():
    result = gamespec.weigh(gamespec.load("fruit_ninja", lang="es"), seats="random", games=100)
    assert "lo que vale cada elección" in str(result) and "cut" not in str(result)
    assert "cut" in {one["verb"] for one in result.to_dict()["choices"]}


@pytest.mark.slow
def test_the_report_opens_in_a_browser(odd, load_text, tmp_path, open_page):
    odd.save(tmp_path / "odd.html")
    page = open_page(tmp_path / "odd.html", width=390)
    assert page.locator("img, b, script").count() == 0
    assert all(name in page.inner_text("table") for name in NAMES)
    gamespec.weigh(load_text(market_with(30)), seats="random", games=1_000).save(tmp_path / "market.html")
    for screen in SCREENS:
        page = open_page(tmp_path / "market.html", **screen.values[0])
        answer = page.get_by_text("dominates, worth").first
        assert "buy dragon" in answer.inner_text() and answer.bounding_box()["y"] < 300
        page.get_by_text("Show all 30").click()
        assert page.locator("details tbody tr").count() == 30
        assert faults_of(page) == [], screen.id


@pytest.mark.parametrize("study", [gamespec.simulate, gamespec.weigh])
def test_games_that_never_end_are_the_first_thing_said(study):
    result = study("kuhn_poker", seats="random", games=100, move_limit=2, engine="interpreter")
    share = result.to_dict()["too_long"] / 100
    assert 0 < share < 1 and str(result).splitlines()[3].startswith(f"{share:.1%} of games never end.")
