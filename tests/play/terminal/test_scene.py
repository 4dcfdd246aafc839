import pytest

from gamespec.presentation.text.styled import width_of
from tests.play.matches import at_random, screen_of
from tests.specs import EVERY_GAME, load


@EVERY_GAME
def test_no_line_is_wider_than_the_terminal(name):
    *_, match = at_random(load(name), seed=2, most=25)
    for width in (20, 33, 80):
        assert max(map(width_of, screen_of(match, match.to_move or 0, width))) <= width


@pytest.mark.parametrize(
    ("name", "players", "lang"),
    [
        ("fruit_ninja", 2, "en"),
        ("fruit_ninja", 4, "es"),
        ("fruit_spy", 3, "en"),
        ("dead_mans_treasure", 5, "fr"),
        ("battleship", 2, "en"),
    ],
)
def test_every_decision_fits_80_by_24(name, players, lang):
    for match in at_random(load(name, players, lang=lang), seed=5, most=120):
        if match.to_move == 0:
            assert len(screen_of(match, 0)) <= 23
