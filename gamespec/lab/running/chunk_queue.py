"""Cutting jobs into chunks, and adding up what comes back."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gamespec.lab.running.chunks import AnyJob, AnyTotals, Chunk

MOST_CELLS = 2_000_000  # numbers that the games of one chunk may leave behind, which bounds memory
_GROWTH = 16  # the first games say little about the pace
# Each chunk has a cost, so those of a long run grow: to this share of the time so far, which Ctrl-C may lose.
_AT_RISK = 0.25
_LONGEST = 0.5  # seconds

InTurn = Callable[[Any], None]  # is shown the sums of each chunk, in the order of the games, before they count


class Task(NamedTuple):
    job: int
    first: int
    games: int


class ChunkQueue:
    """A job's totals always cover its first games without a gap. So a run that stops early is just a shorter run."""

    def __init__(
        self, jobs: Sequence[AnyJob[AnyTotals]], totals: Sequence[AnyTotals], in_turn: InTurn | None = None
    ) -> None:
        self._in_turn = in_turn
        self.jobs, self.totals = jobs, list(totals)
        self.size = sum(job.count for job in jobs)
        self.played = self._handed_out = sum(done.played for done in totals)
        self._next = [done.played for done in totals]
        self._current = 0
        self._early: dict[tuple[int, int], AnyTotals] = {}  # chunks that came before their turn
        self._pace, self._largest = 0.0, 0  # seconds a game, and games in a chunk
        self._quickest = 0.0  # seconds for a chunk

    @property
    def is_done(self) -> bool:
        return self.played == self.size

    @property
    def seconds_left(self) -> float:
        """For one worker, as far as is known."""
        return self._pace * (self.size - self.played)

    def hand_out(self, seconds: float, workers: int) -> Task | None:
        """A chunk that takes about that long, or less near the end, so that the workers finish together."""
        if self._handed_out == self.size:
            return None
        while self._next[self._current] == self.jobs[self._current].count:
            self._current += 1
        job, first = self.jobs[self._current], self._next[self._current]
        seconds = max(seconds, min(_LONGEST, self._pace * self.played / workers * _AT_RISK))
        share = (self.size - self._handed_out) * self._pace / workers
        # Even the smallest chunk has a cost. Aiming below it would shrink every chunk to one game.
        aim = max(min(seconds, share), seconds / 10, 3 * self._quickest)
        timely = math.ceil(aim / self._pace) if self._pace else 1
        room = MOST_CELLS // job.cells if job.cells else job.count
        games = max(1, min(timely, _GROWTH * self._largest, room, job.count - first))
        self._next[self._current] += games
        self._handed_out += games
        return Task(self._current, first, games)

    def record(self, task: Task, chunk: Chunk) -> None:
        pace = max(chunk.seconds, 1e-6) / task.games
        weight = min(1.0, task.games / max(1, self._largest))  # a job's small last chunk is mostly overhead
        self._pace, self._largest = weight * pace + (1 - weight) * self._pace, max(self._largest, task.games)
        self._quickest = min(self._quickest or math.inf, chunk.seconds)
        self._early[task.job, task.first] = chunk.totals
        while following := self._early.pop((task.job, self.totals[task.job].played), None):
            if self._in_turn:
                self._in_turn(following)
            self.totals[task.job] += following
        self.played += task.games
