"""The two promises. Each folder in frozen/ is what users of that release have, and is never edited.

In a folder, expected.json holds the results of each spec for one seed, and of each stored match both as stored and
when the `random` bot has played it to its end. games/ has copies of the bundled games, while variants/ extend the
bundled games of today. freeze.py makes the folder of a new release.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gamespec
from gamespec.authoring.testing.running import run_scenario
from tests.language.specs import compile_with_tests
from tests.release import freeze
from tests.release.results import results_of
from tests.release.served_data import check_served_data
from tests.release.surface import public_surface
from tests.release.views import as_it_was

FROZEN = Path(__file__).parent / "frozen"
PROGRAMS = sorted(FROZEN.glob("*/program.py"))
EXPECTED = {
    path.parent / name: results
    for path in sorted(FROZEN.glob("*/expected.json"))
    for name, results in json.loads(path.read_text(encoding="utf-8")).items()
}


def case(path):
    """Whole matches of the larger games take seconds, and the tiny specs are run in tests/language too."""
    release, folder = path.relative_to(FROZEN).parts[:2]
    is_slow = release != "1.0.0" and folder in ("games", "features")
    return pytest.param(path, id=path.relative_to(FROZEN).as_posix(), marks=[pytest.mark.slow] * is_slow)


def check_program(folder, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(folder / "state"))
    done = subprocess.run([sys.executable, "program.py"], cwd=folder, capture_output=True, text=True)
    assert done.stdout == "All is as it was.\n", done.stderr


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")  # which is about an earlier test's garbage
@pytest.mark.parametrize("path", [*map(case, EXPECTED)])
def test_what_users_stored_opens_and_gives_the_same_results(path):
    results, expected = results_of(path), EXPECTED[path]
    if "view" in expected:  # later releases may add keys
        results["view"] = as_it_was({key: results["view"][key] for key in expected["view"]}, expected["view"])
    assert results == expected
    if path.suffix == ".game":
        compilation = compile_with_tests(path)
        assert compilation.graph and not any(run_scenario(scenario).failure for scenario in compilation.scenarios)


@pytest.mark.slow
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.parent.name)
def test_a_users_program_still_works(program, tmp_path, monkeypatch):
    check_program(shutil.copytree(program.parent, tmp_path / "copy"), monkeypatch)


@pytest.mark.slow
@pytest.mark.parametrize("data", sorted(FROZEN.glob("*/server")), ids=lambda data: data.parent.name)
def test_a_servers_tables_go_on(data, tmp_path):
    check_served_data(data, tmp_path)


@pytest.mark.slow
@(pytest.mark.slow if freeze.PROGRAM.exists() else pytest.mark.long)
def test_the_next_release_can_be_frozen(tmp_path, monkeypatch):
    freeze.freeze(folder := tmp_path / "next")
    check_served_data(folder / "server", tmp_path)
    if freeze.PROGRAM.exists():
        check_program(folder, monkeypatch)


def test_the_programs_use_every_public_name_and_flag():
    """What is new since the last release goes in unreleased.py, which is there only while something is."""
    programs = "".join(path.read_text(encoding="utf-8") for path in (*PROGRAMS, freeze.PROGRAM) if path.exists())
    used = set(re.findall(r"[-\w]+", programs))
    assert [name for name in public_surface() if re.findall(r"[-\w]+", name)[-1] not in used] == []


def test_this_version_is_frozen_and_no_name_or_flag_is_lost():
    assert FROZEN / gamespec.__version__ / "program.py" in PROGRAMS
    released = {name for path in FROZEN.glob("*/surface.txt") for name in path.read_text(encoding="utf-8").splitlines()}
    assert "weigh --games" in released and released - {*public_surface()} == set()
