"""The two promises. Each folder in frozen/ is what users of that release have, and is never edited.

A release that adds to the public surface adds a folder. In it, expected.json holds the results of each spec
for one seed, and of each saved match both as saved and when the `random` bot has played it to its end.
Those in a games/ folder are copies of the bundled games, while variants/ extend the bundled games of today.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

import gamespec
from gamespec.authoring.testing.running import run_scenario
from gamespec.cli.app import build_app
from tests.language.specs import compile_with_tests
from tests.release.results import results_of
from tests.release.views import as_it_was

FOLDERS = sorted((Path(__file__).parent / "frozen").iterdir())
RELEASES = [folder for folder in FOLDERS if (folder / "program.py").exists()]
UNRELEASED = Path(__file__).with_name("unreleased.py")
EXPECTED = {
    folder / name: results
    for folder in FOLDERS
    for name, results in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items()
}


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")  # which is about an earlier test's garbage
@pytest.mark.parametrize("path", EXPECTED, ids=lambda path: "/".join(path.parts[-3:]))
def test_what_users_stored_opens_and_gives_the_same_results(path):
    results, expected = results_of(path), EXPECTED[path]
    if "view" in expected:  # later releases may add keys
        results["view"] = as_it_was({key: results["view"][key] for key in expected["view"]}, expected["view"])
    assert results == expected
    if path.suffix == ".game":
        compilation = compile_with_tests(path)
        assert compilation.graph and not any(run_scenario(scenario).failure for scenario in compilation.scenarios)


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_users_program_still_works(release, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    folder = shutil.copytree(release, tmp_path / "copy")
    done = subprocess.run([sys.executable, "program.py"], cwd=folder, capture_output=True, text=True)
    assert done.stdout == "All is as it was.\n", done.stderr


@pytest.mark.slow
def test_the_program_for_the_next_release_works(tmp_path):
    done = subprocess.run([sys.executable, UNRELEASED], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "All is as it was.\n", done.stderr


def test_the_programs_use_every_public_name_and_flag():
    paths = [*(release / "program.py" for release in RELEASES), UNRELEASED]
    programs = "".join(path.read_text(encoding="utf-8") for path in paths)
    commands = get_command(build_app([])).commands
    flags = {flag for command in commands.values() for option in command.params for flag in option.opts}
    wanted = {*(f"gamespec.{name}" for name in gamespec.__all__), *commands, *(f for f in flags if f.startswith("-"))}
    assert wanted - set(re.findall(r"gamespec\.\w+|[-\w]+", programs)) == set()
