"""What 1.0.0 stored keeps the pieces that it was played with, even where 1.0.0 misread a card table."""

import json
import pickle
from pathlib import Path

import pytest

import gamespec
from tests.compiler.tables.birds import CLEAN, DECK, deck_of, read, write_game

FOLDER = Path(__file__).parent / "misread_tables"
DECKS = json.loads((FOLDER / "decks.json").read_text())

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def deck_in(match):
    return match.view()["zones"]["deck"]


def saved_again(match, folder):
    match.save(folder / "again.json")
    return gamespec.resume(folder / "again.json"), json.loads((folder / "again.json").read_text())["format"]


@pytest.mark.parametrize("name", DECKS)
def test_a_saved_match_keeps_its_deck(name, tmp_path, write):
    match = gamespec.resume(FOLDER / f"{name}.json")
    again, version = saved_again(match, tmp_path)
    assert deck_in(match) == deck_in(again) == deck_in(pickle.loads(pickle.dumps(match))) == DECKS[name]
    assert version == 1
    for file in json.loads((FOLDER / f"{name}.json").read_text())["files"]:
        write(file["text"], file["name"])
    today, _ = read(tmp_path / "birds.game")
    assert sorted(today or []) != sorted(deck_of(match.game))


def test_a_pickled_match_keeps_its_deck(tmp_path):
    match = pickle.loads((FOLDER / "refused_match.pickle").read_bytes())
    assert deck_in(match) == deck_in(saved_again(match, tmp_path)[0]) == DECKS["refused"]


def test_a_pickled_game_keeps_its_deck(tmp_path):
    game = pickle.loads((FOLDER / "refused_game.pickle").read_bytes())
    again = saved_again(game.start(1), tmp_path)[0].game
    assert deck_of(game) == deck_of(pickle.loads(pickle.dumps(game))) == deck_of(again) == DECK[:3]


@pytest.mark.parametrize("content", [CLEAN, CLEAN.replace("Flies", '"Flies\n(yes/no)"'), CLEAN + ",,,FALSE\n"])
def test_a_new_save_keeps_its_deck_and_has_a_format_that_the_first_release_refuses(tmp_path, content):
    game = gamespec.load(write_game(tmp_path, content))
    match, found = saved_again(game.start(1), tmp_path)
    assert (deck_of(match.game), deck_of(pickle.loads(pickle.dumps(game))), found) == (DECK, DECK, 2)
