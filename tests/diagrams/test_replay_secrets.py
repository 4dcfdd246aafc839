"""A seat's page is the same for any two matches that look the same to that seat."""

import json
import re
from contextlib import suppress

import pytest

import gamespec
from gamespec.diagrams import replay_page as replaying
from gamespec.diagrams.deduction import Deducer
from gamespec.diagrams.replay_page import replay_page
from tests.laws.laws import played
from tests.native.random_specs import load_random_spec
from tests.specs import EVERY_GAME, HEAVY, load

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
TOLD_FORK = SILENT_FORK.replace("state left: -> last", 'state left:\n      say "Left."\n      -> last')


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
    game = load_text(TOLD_FORK.replace("box of Coin: hidden", "box of Coin: open"))
    ways = set()
    for match in (played(game, seed) for seed in range(6)):
        own, real = (steps_of(replay_page(match, seat))[1]["path"] for seat in (0, None))
        assert own == real
        ways |= {"left", "right"} & set(own)
    assert ways == {"left", "right"}


@pytest.mark.parametrize(
    "peek",
    [
        "if top(box).heads: -> left",
        "let lucky = any(coin.heads for coin in top(box, 1))\n          if lucky: -> left",
        "let coin = top(box)\n          if coin.heads: -> left",
        "for coin in top(box, 1) if coin.heads: -> left",
    ],
)
def test_after_a_look_at_a_hidden_piece_a_missing_line_proves_nothing(load_text, peek):
    match = load_text(TOLD_FORK.replace("if top(box).heads: -> left", peek)).start(1)
    before = match.view(0)
    match.play("shake")
    move, states = (
        replaying._stretches(match, 0)[1][0],
        {state.site: state.name for state in match.game.graph.states},
    )

    def passed(*entries):
        sites = Deducer(match.game.graph).sure_sites(before, [move, *entries], match.view(0))
        return [states[site] for site in sites if site in states]

    assert passed() == ["last"]
    assert passed({"type": "say", "line": 0, "values": []}) == ["left", "last"]


OPEN_FORKS = """
    game "Open Forks"
    players 2
    piece Card:
      rank: Number
    zone deck of Card: hidden
      Card(rank=1 to 8)
    zone pile of Card: open
    zone hand of Card per Player: private
    var die: 1 to 6
    var turn: Player = P1
    state setup:
      shuffle deck
      for p in Player: deal 1 from deck to hand[p]
      -> play
    state play:
      if count(deck) < 2: end: draw
      turn chooses:
        throw:
          roll die
          if die > 3: -> high
          -> low
        flip:
          put top(deck) on pile
          if top(pile).rank > 4: -> high
          -> low
        boast(card in hand[turn]):
          show card
          if card.rank > 4: -> high
          -> low
    state high:
      die = 1
      -> next_turn
    state low:
      die = 1
      -> next_turn
    state next_turn:
      put pile under deck
      turn = after(turn)
      -> play
"""


def paths_of(match, seat):
    views, stretches = replaying._views(match, seat), replaying._stretches(match, seat)
    return list(replaying._deduced_paths(match, views, stretches))


def test_what_the_seat_saw_settles_a_fork_that_nobody_speaks_of(load_text):
    match = load_text(OPEN_FORKS).start(3)
    for index in [0, 1, 2, 2, 1, 0] * 3:
        match.play_index(index)
    real = replaying._real_paths(match)
    assert paths_of(match, 0) == paths_of(match, 1) == real and len(set(map(tuple, real))) == 7


@pytest.mark.parametrize("name", ["fruit_ninja", "fruit_spy_two_tools", "hearts", "leduc_poker", "perudo", "othello"])
def test_these_games_have_no_gap_in_a_seats_path(name):
    match = played(load(name), 2)
    assert [*map(set, paths_of(match, 0))] == [*map(set, replaying._real_paths(match))]


@pytest.mark.slow
def test_what_a_seat_deduces_in_random_specs_really_happened(tmp_path, fuzz_scale):
    moves = 0
    for seed in range(40 * fuzz_scale):
        game, bot = load_random_spec(tmp_path, seed), gamespec.bot("random", seed)
        with suppress(gamespec.RuleError):
            match = game.start(seed)
            with suppress(gamespec.RuleError):
                while not match.over and len(match.turns) < 20:
                    match.play(bot.choose(match))
            for sure, real in zip(paths_of(match, 0), replaying._real_paths(match), strict=True):
                assert sure and set(sure) <= set(real), seed
                moves += 1
    assert moves > 100


def test_another_players_face_down_card_changes_nothing():
    def page(card, seat):
        match = load("fruit_spy").start(4)
        match.play(f"place {card} orchard")
        match.play("place 2 pond")
        return replay_page(match, seat)

    assert page(3, seat=1) == page("tool", seat=1)
    assert page(3, seat=0) != page("tool", seat=0)


@EVERY_GAME
def test_what_a_seat_deduces_really_happened(name):
    match = played(load(name), 5, length=2 * HEAVY.get(name, 30))
    seat = min(1, match.game.players - 1)
    views, stretches = list(replaying._views(match, seat)), replaying._stretches(match, seat)
    for sure, real in zip(replaying._deduced_paths(match, views, stretches), replaying._real_paths(match), strict=True):
        assert sure and set(sure) <= set(real)


def test_a_number_that_is_none_is_followed_as_none(load_text):
    spec = OPEN_FORKS.replace("var die: 1 to 6", "var die: 1 to 6\n    var best: Number?")
    match = load_text(spec.replace("if die > 3:", "if best == none:")).start(3)
    match.play("throw")
    assert paths_of(match, 0) == replaying._real_paths(match)
