"""What the table in a browser is told."""

import pytest

import gamespec
from gamespec.play.host import WATCHER
from gamespec.play.web.screens import screen_for
from gamespec.presentation.maps import lay_map
from tests.pointing import host_of

PEEK = """
    game "Peek"
    players 2
    piece Card:
      size: Number
    zone deck of Card: hidden
      Card(size=[1, 2, 2, 3])
    zone hand of Card per Player: private, hiding count
    zone row of Card: open
    zone shelf of Card: open
    zone bin of Card: hidden
    var luck = 7
    def score(p: Player) = luck
    state play:
      P1 chooses:
        lay: put top(deck) on row
        sweep:
          put top(deck) on row
          put row on bin
        tidy: put row on bin
        shelve:
          put top(deck) on row
          put row on shelf
        flash:
          show deck
          say "Once more."
          show deck
          shuffle deck
        peek:
          show top(deck) to P1
          put top(deck) on bin
        clear:
          put top(deck) on row
          reset deck
        keep(secret n in 1 to 2): deal n from deck to hand[P1]
        stop: end: P1 wins
      -> play
    display score as nothing
"""


@pytest.fixture
def screen_after(load_text):
    game = load_text(PEEK)

    def screen_after(moves, seat):
        match = game.start(1)
        for move in moves.split(", "):
            match.play(move)
        return screen_for(host_of(match), seat, None)

    return screen_after


@pytest.mark.parametrize(
    ("moves", "seat", "expected"),
    [
        ("lay", 1, {}),
        ("lay, sweep", WATCHER, {"row": "23"}),
        ("lay, sweep, lay", 1, {}),
        ("lay, tidy", 1, {}),
        ("lay, shelve", 1, {}),
        ("flash", 1, {"deck": "1223"}),
        ("peek", 0, {"deck": "3"}),
        ("peek", 1, {}),
        ("peek", WATCHER, {}),
        ("clear", 1, {"row": "3"}),
    ],
)
def test_a_glimpse_is_what_one_move_has_shown_to_that_seat_and_taken_away(screen_after, moves, seat, expected):
    screen = screen_after(moves, seat)
    names = {key: look["name"] for key, look in screen["looks"].items()}
    glimpses = {one["key"]: "".join(sorted(names[at] for at in one["pieces"])) for one in screen.get("glimpses", ())}
    assert glimpses == expected


def test_only_its_owner_gets_the_count_of_a_pile_that_hides_it(screen_after):
    (own,), (others,) = (screen_after("keep 2", seat)["seats"][0]["holdings"] for seat in (0, 1))
    assert own["count"] == 2 and "count" not in others and others["pieces"] == []


def test_scores_that_are_not_displayed_show_at_the_end(screen_after):
    assert [screen_after(move, 1)["seats"][0].get("score") for move in ("lay", "stop")] == [None, "7"]


def test_a_playing_card_is_a_rank_and_a_sign_and_a_button_calls_it_so():
    match = gamespec.load("hearts").start(1)
    while match.moves()[0].name != "play":
        match.play_index(0)
    screen = screen_for(host_of(match), match.to_move, None)
    (option,) = screen["choice"]["actions"][0]["parameters"][0]["options"]
    look = screen["looks"][option["points"][0].partition("=")[2]]
    assert option["text"] == "2♣" and look["corner"] == ["2", "♣"] and "title" not in look


def test_a_map_has_a_spot_for_each_place_and_no_route_skips_a_layer():
    routes = ((1, 2), (0, 4), (0, 3), (2, 5), (1, 5), (3, 4), ())
    spots = lay_map(routes)
    assert len(set(spots)) == len(routes)
    assert all(abs(spots[start][0] - spots[end][0]) <= 1 for start, ends in enumerate(routes) for end in ends)
    assert (spots[1][1] < spots[2][1]) == (spots[4][1] < spots[3][1])  # the two ways do not cross
