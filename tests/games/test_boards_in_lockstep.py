"""Our board games beside OpenSpiel's: the same legal moves at each step, the same last board, the same result."""

import random
from functools import partial

import pytest

import gamespec
from tests.games.lockstep import FEW_AND_ALL, agree_and_choose, check_same_result, pyspiel


def play_beside(game, peer, our_words, seed):
    rng, match, state = random.Random(seed), game.start(seed), peer.new_initial_state()
    while not state.is_terminal():
        index, action = agree_and_choose(match, state, state.current_player(), partial(our_words, match), rng)
        state.apply_action(action)
        match.play_index(index)
    check_same_result(match, state)
    return match, str(state)


def marks(match, variable):
    """From a1, as OpenSpiel writes them."""
    return [{"P1": "x", "P2": "o", None: "."}[owner] for owner in match.view()["variables"][variable].values()]


def placing(match, name):
    if name == "swap":
        return f"swap {match.turns[0].move.args[0]}"
    return name if name == "pass" else f"place {name}"


@FEW_AND_ALL
def test_othello(seeds):
    game, peer, verbs = gamespec.load("othello"), pyspiel.load_game("othello"), set()
    for seed in seeds:
        match, picture = play_beside(game, peer, placing, seed)
        rows = picture.replace("-", ".").splitlines()[2:10]
        assert marks(match, "disc") == [mark for row in rows for mark in row.split()[1:-1]]
        verbs |= {turn.move.name for turn in match.turns}
    assert verbs == {"place", "pass"}


@FEW_AND_ALL
@pytest.mark.parametrize(
    ("ours", "theirs"), [({}, {}), ({"size": 2, "may_swap": True}, {"board_size": 2, "swap": True})], ids=["11", "swap"]
)
def test_hex(seeds, ours, theirs):
    game, peer, verbs = gamespec.load("hex", options=ours), pyspiel.load_game("hex", theirs), set()
    for seed in seeds:
        match, picture = play_beside(game, peer, placing, seed)
        assert marks(match, "stone") == picture.split()
        verbs |= {turn.move.name for turn in match.turns}
    assert ("swap" in verbs) == bool(ours)


@FEW_AND_ALL
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [({}, {}), ({"rows": 2, "line_length": 3}, {"rows": 2, "x_in_row": 3})],
    ids=["7 by 6", "7 by 2"],
)
def test_connect_four(seeds, ours, theirs):
    game, peer = gamespec.load("connect_four", options=ours), pyspiel.load_game("connect_four", theirs)
    for seed in seeds:
        match, picture = play_beside(game, peer, lambda _, name: f"drop {'abcdefg'[int(name[1:])]}", seed)
        assert marks(match, "disc") == [mark for row in reversed(picture.split()) for mark in row]
