"""What the tests do otherwise than the product, to save time. A command in a process of its own gets none of it."""

import gc
import math
from collections import deque
from functools import cache
from weakref import WeakKeyDictionary

import pytest

from gamespec.bots.quick import learning
from gamespec.bots.quick.optimiser import Pace
from gamespec.diagrams import layout
from gamespec.native import building, llvm

FULL_COURSE = learning.COURSE
# Enough for a tiny spec.
SHORT_COURSE = learning.Course(effort=2e8, most_rounds=60, fewest_rounds=60, decisions=512, pace=Pace(rate=0.05))

# The two sorts of machine code are kept apart, here and in the cache folder.
_UNOPTIMISED = (
    (llvm, "_LARGE", 0),
    (llvm, "identity", lambda real=llvm.identity: f"{real()} unoptimised"),
    (building, "_QUICK", math.inf),  # a process of its own would optimise
    (building, "_machines", deque(maxlen=building._KEPT)),
    (building, "_by_graph", WeakKeyDictionary()),
)


def pytest_configure():
    learning.COURSE = SHORT_COURSE
    layout._ugliness = cache(layout._ugliness)  # a diagram is laid out up to 16 times
    gc.set_threshold(50_000)  # as the command does


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture
def full_course(monkeypatch):
    """For a test of how well the bots play."""
    monkeypatch.setattr(learning, "COURSE", FULL_COURSE)


@pytest.fixture(autouse=True)
def unoptimised_machine_code(request):
    """It takes a tenth of the time to compile, and most tests hardly run it."""
    with pytest.MonkeyPatch.context() as patch:
        if not (request.node.get_closest_marker("optimised") or "full_course" in request.fixturenames):
            for change in _UNOPTIMISED:
                patch.setattr(*change)
        yield
