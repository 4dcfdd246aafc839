"""Running jobs to their end, or to a Ctrl-C, on whichever pool suits them."""

import math
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar, cast

from gamespec.lab.conditions import Conditions
from gamespec.lab.running.checkpoints import Checkpoints
from gamespec.lab.running.chunk_queue import ChunkQueue, InTurn, Task
from gamespec.lab.running.chunks import AnyJob, AnyTotals, Chunk, ChunkPlayer, games_to_learn
from gamespec.lab.running.learning import learn_games
from gamespec.lab.running.progress import ProgressDisplay
from gamespec.lab.running.worker_pools import Processes, Threads, WorkerPool, WorkersLost
from gamespec.playouts.runner import has_search

WORTH_PROCESSES = 3.0  # seconds of work, below which starting them costs more than they save
WORTH_LEAVING_THREADS = 10.0  # the same for `search`, whose threads take turns at all but the search itself
_QUEUED = 2  # chunks for each worker, so that none waits for its next

_Result = TypeVar("_Result")
_Totals = TypeVar("_Totals", bound=AnyTotals)
_Record = Callable[[Task, Chunk], None]


class Dispatcher:
    """The runs of one call. After an interruption, the later ones play nothing."""

    def __init__(self, conditions: Conditions, can_resume: bool = False, lang: str | None = None) -> None:
        self._conditions, self._progress = conditions, ProgressDisplay(conditions.progress, lang)
        self.checkpoints = Checkpoints(can_resume)
        self.interruption: KeyboardInterrupt | WorkersLost | None = None

    def finish(self, result: _Result) -> _Result:
        """An interruption goes on its way, so that Ctrl-C stops a script too, and carries what is known."""
        if self.interruption:
            self.interruption.partial = result  # type: ignore[union-attr]
            raise self.interruption
        self.checkpoints.discard()
        return result

    def run(
        self,
        jobs: Sequence[AnyJob[_Totals]],
        activity: str,
        before: int = 0,
        after: int = 0,
        in_turn: InTurn | None = None,
    ) -> list[_Totals]:
        """The progress bar also counts so many games of earlier and of later runs. `activity` is `translatable`."""
        say = self._progress.say
        queue = ChunkQueue(jobs, [self.checkpoints.recall(job) for job in jobs], in_turn)
        if queue.played and not self.interruption:
            self._progress.tell(
                say("Resuming: {played:,} of {all:,} games were played before.", played=queue.played, all=queue.size)
            )
        if queue.is_done or self.interruption:
            return cast(list[_Totals], queue.totals)
        try:
            learn_games([game for job in jobs for game in games_to_learn(job)], self._progress, self._conditions.cores)
            with self._progress.bar(say(activity), before + queue.played, before + queue.size + after) as show:

                def record(task: Task, chunk: Chunk) -> None:
                    queue.record(task, chunk)
                    show(before + queue.played)
                    for reason in chunk.fallback_reasons:
                        self._progress.warn(
                            say("Falling back to the interpreter, which is much slower.") + f" {reason}"
                        )
                    self.checkpoints.note(jobs[task.job], queue.totals[task.job])

                self._play(queue, record)
        except (KeyboardInterrupt, WorkersLost) as interruption:
            self.interruption = interruption
            self.checkpoints.save()
        return cast(list[_Totals], queue.totals)

    def _play(self, queue: ChunkQueue, record: _Record) -> None:
        workers = self._conditions.cores
        if self._conditions.scheduler is not None:
            from gamespec.lab.running.cluster import Cluster

            return self._drive(Cluster(self._conditions.scheduler), queue, record)
        chunk_player = ChunkPlayer(jobs_kept=_QUEUED * workers + 1)
        if workers > 1 and all(runner.engine == "native" for runner in chunk_player.runners(queue.jobs[0])):
            patience = WORTH_LEAVING_THREADS if has_search(queue.jobs[0].plan.seats) else math.inf
            self._drive(Threads(workers, chunk_player), queue, record, patience)
            return None if queue.is_done else self._drive(Processes(workers), queue, record)
        while task := queue.hand_out(Threads.chunk_seconds, workers=1):
            record(task, chunk_player.play(queue.jobs[task.job], task.first, task.games))
            if workers > 1 and queue.seconds_left > WORTH_PROCESSES:
                return self._drive(Processes(workers), queue, record)
        return None

    def _drive(self, pool: WorkerPool, queue: ChunkQueue, record: _Record, most_seconds: float = math.inf) -> None:
        """To the end; or, if more work than that turns out to be left, until the chunks in hand are played."""
        tasks: dict[Any, Task] = {}
        finished, is_leaving = SimpleQueue[Any](), False
        with closing(pool):
            while tasks or not (queue.is_done or is_leaving):
                if not (workers := pool.count_workers()):
                    self._progress.tell(self._progress.say("Waiting for a worker to join the scheduler."))
                room = 0 if is_leaving else _QUEUED * workers
                while len(tasks) < room and (task := queue.hand_out(pool.chunk_seconds, workers)):
                    with pool.reporting_losses():
                        future = pool.submit(queue.jobs[task.job], task.first, task.games)
                    tasks[future] = task
                    future.add_done_callback(finished.put)
                with suppress(Empty):
                    future = finished.get(timeout=0.1)
                    with pool.reporting_losses():
                        chunk = future.result()
                    record(tasks.pop(future), chunk)
                    is_leaving |= queue.seconds_left > most_seconds
