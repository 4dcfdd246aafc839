import re
import subprocess
import sys

import pytest

from benchmarks.drawing import tangled_spec
from tests.diagrams.specs import RACE, texts_in


def test_without_a_file_it_prints_an_outline_even_in_a_narrow_ascii_terminal(run, write):
    done = run("graph", write(RACE), "--set", "goal=12", env={"COLUMNS": "30", "PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
    assert "Play (the player chooses)" in done.stdout and "goal: 12" in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 30


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["-o", "flow.jpg"], 2, "`.svg`"),
        (["--games", "5"], 2, "Add `--heat`"),
        (["--heat", "--seats", "quick,random"], 2, "names one bot"),
        (["--heat", "--games", "1000000000", "--focus", "ply"], 2, "`play`"),
        (["-o", "nowhere/flow.mmd"], 1, "Cannot write"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(call, arguments, status, message):
    done = call("graph", "pig", *arguments)
    assert (done.status, done.out) == (status, "")
    assert message in done.err


def test_a_variant_and_its_base_can_be_named_in_either_order(call, write):
    write(RACE, "race.game")
    write('game "Sprint" extends race\nin play:\n  remove move walk\n', "sprint.game")
    one, other = call("graph", "sprint", "--diff", "race"), call("graph", "race", "--diff", "sprint")
    assert one.out == other.out
    assert "* walk -> Next turn [− removed]" in one.out


def test_a_machine_without_fonts_still_gets_text(run, tmp_path):
    (tmp_path / "none.conf").write_text("<fontconfig></fontconfig>")
    done = run("graph", "pig", "-o", "Flow.PDF", env={"FONTCONFIG_FILE": str(tmp_path / "none.conf")})
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert re.search(rb"/FontName /\w+\+LiberationSans-Bold", (tmp_path / "Flow.PDF").read_bytes())


def test_heat_needs_no_machine_code(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "gamespec", "graph", "pig", "--heat", "--games", "3"]
    done = subprocess.run([*command, "-o", "flow.svg"], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "pygraphviz" in done.stderr and not re.search("numba|llvmlite", done.stderr)
    assert any("per game" in text for text in texts_in((tmp_path / "flow.svg").read_bytes()))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["flow.svg", "flow.dot", "flow.mmd", "flow.html"])
def test_the_same_spec_gives_the_same_bytes(run, write, tmp_path, name):
    write(RACE, "race.game")
    write('game "Sprint" extends race\nin play:\n  remove move run\n', "sprint.game")
    contents = []
    for hash_seed in ("1", "2"):
        arguments = ["sprint", "--diff", "race", "--heat", "--games", "5", "--detail"]
        assert run("graph", *arguments, "-o", name, env={"PYTHONHASHSEED": hash_seed}).returncode == 0
        contents.append((tmp_path / name).read_bytes())
    assert contents[0] == contents[1]


def test_with_the_base_named_first_it_says_whose_rules_and_heat_are_shown(call, write):
    write(RACE, "race.game")
    write('game "Sprint" extends race\noption goal = 3\n', "sprint.game")
    done = call("graph", "race", "--diff", "sprint", "--heat", "--games", "3")
    assert "Sprint extends Race, so the picture shows the variant's rules and heat." in done.err
    assert "Sprint · Arrows show how often" in done.out
    assert not call("graph", "sprint", "--diff", "race").err


def test_a_chart_that_mermaid_would_refuse_comes_with_a_warning(call, write):
    done = call("graph", write(tangled_spec(250)), "-o", "flow.mmd")
    assert not done.status and "Mermaid stops at 500 arrows, and this chart has 504." in done.err
