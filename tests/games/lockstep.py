"""Playing one of our specs beside OpenSpiel's own game."""

import pytest

from gamespec.adapters.rewards import rewards

pyspiel = pytest.importorskip("pyspiel")

SEEDS = range(200)
FEW_AND_ALL = pytest.mark.parametrize(
    "seeds",
    [
        pytest.param(SEEDS[:4], id="few"),
        pytest.param(SEEDS[4:40], id="more", marks=pytest.mark.slow),
        pytest.param(SEEDS[40:], id="the rest", marks=pytest.mark.long),
    ],
)
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def chance(state, rng):
    """Returns the outcome's place among those on offer, and its name."""
    outcomes = state.legal_actions()
    pick = rng.randrange(len(outcomes))
    name = state.action_to_string(outcomes[pick])
    state.apply_action(outcomes[pick])
    return pick, name


def agree_and_choose(match, state, seat, our_words, rng):
    """Returns one random move, as our index and as their action."""
    theirs = {our_words(state.action_to_string(seat, action)): action for action in state.legal_actions(seat)}
    ours = [str(move) for move in match.moves()]
    assert match.to_move == seat
    assert sorted(ours) == sorted(theirs)
    index = rng.randrange(len(ours))
    return index, theirs[ours[index]]


def check_same_result(match, state):
    assert match.over and state.is_terminal()
    assert rewards(match.game, match.position) == state.returns()
