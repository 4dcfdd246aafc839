"""A user's own game keeps its name when a later release bundles one that is called the same.

The save and the pickles in own_euchre/ were made by release 1.0.0, from the two specs beside them.
"""

import pickle
import shutil
from pathlib import Path

import pytest

import gamespec
from gamespec.files.library import FIRST_BUNDLED, bundled_games

STORED = Path(__file__).with_name("own_euchre")
LATER = sorted(set(bundled_games()) - FIRST_BUNDLED)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path in STORED.glob("*.game"):
        shutil.copy(path, tmp_path)
    return tmp_path


def test_only_the_games_of_the_first_release_win_over_a_file():
    assert {path.stem for path in (STORED.parent / "frozen" / "1.0.0" / "games").glob("*.game")} >= FIRST_BUNDLED
    assert len(FIRST_BUNDLED) == 15 and "euchre" in LATER


@pytest.mark.parametrize("name", LATER)
def test_a_file_and_a_variant_beside_it_mean_the_users_game(folder, write, name):
    (folder / "euchre.game").replace(f"{name}.game")
    write(f'game "Variant" extends {name}\n', "variant.game")
    assert gamespec.load(name).title == "My Own"
    assert gamespec.load("variant").options == {"goal": 3}


def test_an_older_name_still_means_the_bundled_game(folder):
    (folder / "euchre.game").replace("pig.game")
    assert (gamespec.load("pig").title, gamespec.load("pig.game").title) == ("Pig", "My Own")


def test_a_folder_of_that_name_is_no_game(folder):
    (folder / "euchre.game").unlink()
    (folder / "euchre").mkdir()
    assert gamespec.load("euchre").title == "Euchre"


@pytest.mark.parametrize(
    ("command", "sign"),
    [
        ("list euchre", "My Own"),
        ("check euchre --set goal=2 --json", "true"),
        ("test euchre", "1 passed"),
        ("graph euchre", "My Own"),
        ("play euchre --seats random,random --seed 1", "climb"),
        ("simulate euchre --games 5 --engine interpreter --workers 1", "My Own"),
        ("compare euchre longer --games 5 --engine interpreter --workers 1", "My Own"),
        ("sweep euchre --vary goal=1,2 --games 5 --engine interpreter --workers 1", "My Own"),
        ("diff euchre longer", 'From "My Own"'),
    ],
)
def test_every_command_takes_the_users_game(folder, call, monkeypatch, command, sign):
    monkeypatch.setenv("XDG_STATE_HOME", str(folder / "state"))
    done = call(*command.split())
    assert done.status == ("diff" in command) or done.status == 0
    assert sign in done.out


def test_a_new_variant_extends_the_users_game_from_any_folder(folder, call):
    (folder / "inner").mkdir()
    for name in ("beside", "inner/below"):
        assert call("new", name, "--from", "euchre").status == 0
        assert gamespec.load(name).options == {"goal": 3}


@pytest.mark.slow
def test_the_list_shows_the_bundled_game_all_the_same(folder, call):
    assert {game["name"]: game["title"] for game in call("list", "--json").json()}["euchre"] == "Euchre"


@pytest.mark.parametrize("stored", ["match.json", "match.pickle", "game.pickle"])
def test_what_was_stored_opens_with_its_own_rules_where_the_files_are_gone(tmp_path, monkeypatch, stored):
    monkeypatch.chdir(tmp_path)
    opened = gamespec.resume(STORED / stored) if "json" in stored else pickle.loads((STORED / stored).read_bytes())
    match = opened if "match" in stored else opened.start(1)
    assert (match.game.title, match.game.options) == ("Longer", {"goal": 4})
    while not match.over:
        match.play("climb")
    assert (len(match.turns), match.winners) == (7, (0,))
