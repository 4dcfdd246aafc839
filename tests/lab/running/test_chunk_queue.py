import random

import pytest

from gamespec.lab.running.chunk_queue import ChunkQueue
from gamespec.lab.running.chunks import Chunk
from gamespec.lab.running.jobs import Job
from gamespec.lab.running.totals import Totals, VariantTotals
from gamespec.playouts.batch import Plan
from tests.lab.specs import RACE


@pytest.fixture
def queue(load_text):
    job = Job((load_text(RACE),), Plan(("random",), 1), ("random",), 100_000, "auto", 100_000)
    return ChunkQueue([job], [job.no_totals()])


def chunk(task, seconds):
    """Its tally holds the sum of its games' numbers."""
    variant = VariantTotals(tally=[sum(range(task.first, task.first + task.games))])
    return Chunk(Totals(task.games, (variant,)), seconds, frozenset())


def test_totals_always_cover_the_first_games_in_whatever_order_chunks_return(queue):
    luck, waiting = random.Random(1), []
    while not queue.is_done:
        while len(waiting) < 6 and (task := queue.hand_out(0.1, workers=3)):
            waiting.append(task)
        task = waiting.pop(luck.randrange(len(waiting)))
        queue.record(task, chunk(task, task.games * 1e-4))
        (totals,) = queue.totals
        assert sum(totals.variants[0].tally) == sum(range(totals.played))
    assert totals.played == 100_000


def test_chunks_grow_even_if_each_has_a_large_fixed_cost(queue):
    chunks = 0
    while task := queue.hand_out(0.1, workers=2):
        queue.record(task, chunk(task, 0.5 + task.games * 1e-6))
        chunks += 1
    assert chunks < 20
