"""A seat's page is the same for any two matches that look the same to that seat."""

import json
import re

import pytest

from gamespec.diagrams import replay_page as replaying
from gamespec.diagrams.replay_page import replay_page
from gamespec.files.library import bundled_games
from tests.diagrams.specs import bundled, played

SILENT_FORK = """
    game "Silent Fork"
    players 2
    piece Coin:
      heads: Flag
    zone box of Coin: hidden
      Coin(heads=[yes, no])
    state setup:
      shuffle box
      -> play
    state play:
      P1 chooses:
        shake:
          if top(box).heads: -> left
          -> right
    state left: -> last
    state right: -> last
    state last:
      P2 chooses:
        stop:
          if top(box).heads: end: draw
          end: draw
"""


def steps_of(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page)[1])["steps"]


def test_a_path_that_depends_on_a_secret_is_not_shown(load_text):
    game = load_text(SILENT_FORK)
    matches = [played(game, 9_876_540 + seed) for seed in range(6)]
    assert len({replay_page(match, None) for match in matches}) == 2
    (page,) = {replay_page(match, 0) for match in matches}
    assert "98765" not in page
    shaken = steps_of(page)[1]
    assert shaken["here"] == "last" and "play.shake" in shaken["path"]
    assert not {"left", "right"} & set(shaken["path"])


def test_a_path_that_was_narrated_is_shown(load_text):
    game = load_text(SILENT_FORK.replace("state left: -> last", 'state left:\n      say "Left."\n      -> last'))
    ways = set()
    for match in (played(game, seed) for seed in range(6)):
        own, real = (steps_of(replay_page(match, seat))[1]["path"] for seat in (0, None))
        assert own == real
        ways |= {"left", "right"} & set(own)
    assert ways == {"left", "right"}


def test_another_players_face_down_card_changes_nothing():
    def page(card, seat):
        match = bundled("fruit_spy").start(4)
        match.play(f"place {card} orchard")
        match.play("place 2 pond")
        return replay_page(match, seat)

    assert page(3, seat=1) == page("tool", seat=1)
    assert page(3, seat=0) != page("tool", seat=0)


@pytest.mark.parametrize("name", bundled_games())
def test_what_a_seat_deduces_really_happened(name):
    match = played(bundled(name), 5)
    views, stretches = list(replaying._views(match, 1)), replaying._stretches(match.log(1))
    for sure, real in zip(replaying._deduced_paths(match, views, stretches), replaying._real_paths(match), strict=True):
        assert sure[0] == real[0] and set(sure) <= set(real)
