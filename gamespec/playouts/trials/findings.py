"""What an experiment is, and what comes of it. Both engines fill in the same `Findings`."""

from enum import IntEnum

import numpy as np
from attrs import field, frozen
from numpy.typing import NDArray

from gamespec.playouts.batch import Plan, whole_win
from gamespec_compiler import limits
from gamespec_compiler.analysis.aims import points_played_for
from gamespec_compiler.graph.rules import RuleGraph

ALWAYS = 2**32  # as the rate of trials
STREAM = limits.PLAYERS + 1  # of a game's seed: the one after those of the match and its bots
MOST_TRIALS = 4_096  # in one game
LATEST_STEP = 50_000  # of a game, at which a trial can begin
OPENING = -1  # in place of a step


class Count(IntEnum):
    """The columns of a subject's entry for one game. A move that takes several steps is one offer."""

    GAME = 0  # its row
    SUBJECT = 1
    OFFERED = 2  # or dealt
    TAKEN = 3
    FORCED = 4  # offered with no alternative, and so taken
    TRIALS = 5
    EDGE = 6  # summed over those
    TRIALS_OF_TAKEN = 7  # the same where the player had taken it of their own accord
    EDGE_OF_TAKEN = 8


class Outcome(IntEnum):
    """The columns of a game's row. What each seat gained follows them."""

    RESULT = 0
    STEPS = 1
    BROKEN_TRIALS = 2  # in which a rule failed
    ENDLESS_TRIALS = 3  # which reached the move limit


@frozen(eq=False)
class Experiment:
    plan: Plan
    rates: NDArray[np.int64] = field(repr=False)  # by subject: the chance that an offer is tried, out of `ALWAYS`


@frozen
class Findings:
    """Only a finished game has more than its result."""

    games: NDArray[np.int64]  # a row for each
    entries: NDArray[np.int64]  # a row for each subject that came up in each, in no order


def whole_gain(graph: RuleGraph) -> int:
    """Gains are counted in such parts of a win, so that a shared one is a whole number. A point is 1."""
    return 1 if points_played_for(graph) else whole_win(graph.players)
