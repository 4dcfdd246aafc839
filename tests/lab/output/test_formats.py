import csv
import json
import shlex

import pandas
import pytest

import gamespec
from tests.browser import SCREENS, faults_of
from tests.lab.specs import RACE

ODD_TITLE = "=1+1 <img src=x> [red] $a$ ñ 忍"
ODD = RACE.replace("Race", ODD_TITLE).replace('"runs"', '"=SUM(A1) </svg><b>$x$ [/]"')


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def results(write):
    game, variant = write(ODD), write('game "-Far" extends spec\noption goal = 9', "far.game")
    how = {"games": 60, "players": 2}
    return (
        gamespec.simulate(game, rotate=True, options={"sudden": True}, **how),
        gamespec.compare(game, variant, **how),
        gamespec.sweep(game, {"goal": "4..8:2", "sudden": None}, target=["fair", "choices=4"], seed=4, **how),
    )


def test_rows_go_straight_into_pandas(results):
    simulation, comparison, sweep = (pandas.DataFrame(result.rows) for result in results)
    assert simulation.set_index("figure").value["choices"] == results[0].figures["choices"].value
    assert comparison.query("figure == 'choices'").difference.iloc[1] == results[1].differences[0]["choices"].value
    assert list(sweep.query("not confirmation").goal) == [4, 4, 6, 6, 8, 8]
    assert (sweep.choices_low < sweep.choices).all()


def test_names_stay_text_in_csv_and_numbers_stay_numbers(results, tmp_path):
    results[1].save(tmp_path / "out.csv")
    rows = read_csv(tmp_path / "out.csv")
    assert {row["game"] for row in rows} == {f"'{ODD_TITLE}", "'-Far"}
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    assert min(float(row["difference_low"]) for row in rows if row["difference_low"]) < 0


def test_a_card_table_is_never_overwritten(write):
    table = write("rank\n1\n2\n", "cards.csv")
    game = write(RACE + 'piece Card:\n  rank: Number\nzone deck of Card: open\n  Card from "cards.csv"\n')
    with pytest.raises(gamespec.FileError, match="part of the rules"):
        gamespec.simulate(game, games=2).save(table)
    assert table.read_text() == "rank\n1\n2\n"


def test_a_rare_event_is_never_rounded_to_never(load_text):
    shown = str(gamespec.simulate(load_text(RACE, players=2), games=100_000))
    assert "0.00% to 0.004%" in shown
    assert ["setup", "1.000", "in", "every", "game"] in [line.split() for line in shown.splitlines()]


def test_an_option_may_share_a_columns_name(load_text):
    (row,) = gamespec.sweep(load_text(RACE.replace("goal", "games")), {"games": [3]}, games=7).rows
    assert (row["option:games"], row["games"]) == (3, 7)


@pytest.mark.slow
@pytest.mark.parametrize("index", range(3), ids=["simulate", "compare", "sweep"])
def test_the_stated_command_gives_the_same_figures(results, call, tmp_path, index):
    data = results[index].to_dict()
    done = call(*shlex.split(data["command"])[1:], "--json", "-o", "out.json", "-o", "out.CSV")
    assert json.loads(done.out) == json.loads((tmp_path / "out.json").read_text()) == data
    assert len(read_csv(tmp_path / "out.CSV")) == len(results[index].rows)


@pytest.mark.slow
def test_the_table_suits_a_narrow_ascii_terminal(write, run):
    narrow = {"COLUMNS": "44", "PYTHONIOENCODING": "ascii"}
    done = run("compare", write(ODD), write(ODD.replace("goal = 6", "goal = 9"), "b.game"), "--games", 30, env=narrow)
    assert done.returncode == 0
    assert max(map(len, done.stdout.splitlines())) <= 44
    assert "+/-" in done.stdout
    assert "\x1b" not in done.stdout


def test_names_stay_text_in_the_terminal(results):
    assert ODD_TITLE in str(results[0])
    assert "=SUM(A1) </svg><b>$x$ [/]" in str(results[0])


@pytest.mark.parametrize(("output", "status", "message"), [("a.xlsx", 2, ".csv, .html"), ("no/a.csv", 1, "no folder")])
def test_a_bad_destination_is_refused_before_the_run(call, output, status, message):
    done = call("simulate", "fruit_ninja", "--games", 10**11, "-o", output)
    assert (done.status, done.out) == (status, "")
    assert message in done.err


@pytest.mark.slow
def test_the_report_on_a_variant_says_how_it_differs_from_its_base(write, tmp_path):
    write(RACE)
    gamespec.simulate(write('game "Far" extends spec\noption goal = 9', "far.game"), games=5).save(tmp_path / "a.html")
    assert "option goal: 6 -&gt; 9" in (tmp_path / "a.html").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(("index", "diagrams"), [(0, 1), (1, 2), (2, 1)], ids=["simulate", "compare", "sweep"])
def test_the_report_opens_in_a_browser(results, tmp_path, open_page, index, diagrams):
    result = results[index]
    result.save(tmp_path / "report.html")
    page = open_page(tmp_path / "report.html", width=390, dark=True)
    assert ODD_TITLE in page.inner_text("h1")
    assert page.locator("img, b, script").count() == 0
    assert page.locator("svg.flow").count() == diagrams
    charts = page.locator("svg.chart").all()
    assert len(charts) >= 3
    assert all(chart.bounding_box()["height"] > 60 for chart in charts)
    ink = page.evaluate("getComputedStyle(document.body).color")
    assert page.evaluate("getComputedStyle(document.querySelector('svg.chart text')).fill") == ink
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    blocks = page.locator("pre").all_inner_texts()
    assert ("option goal" if index == 1 else "option sudden") in blocks[0]
    assert blocks[-1] == result.to_dict()["command"]
    assert "describe random play" in page.inner_text("main")


@pytest.mark.slow
def test_axe_finds_no_serious_fault_in_any_report(results, tmp_path, open_page):
    for result, screens in zip(results, (SCREENS, SCREENS[1:3], SCREENS[::3]), strict=True):  # they share their style
        result.save(tmp_path / "report.html")
        for screen in screens:
            assert faults_of(open_page(tmp_path / "report.html", **screen.values[0])) == [], screen.id
