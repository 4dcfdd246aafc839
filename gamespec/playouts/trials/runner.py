"""Running an experiment on whichever engine suits it."""

from collections.abc import Sequence
from threading import Event

import numpy as np

from gamespec.bots import NoNativeCode, thinks_natively
from gamespec.bots.quick.lessons import lesson_for, machine_of
from gamespec.game import Game
from gamespec.native.building import machine_for
from gamespec.native.rules.guard import Status
from gamespec.playouts.batch import Entrant
from gamespec.playouts.interpreted import Replay
from gamespec.playouts.runner import compiled_seats, has_python_bots, has_search
from gamespec.playouts.trials.compiled.machine import TrialMachine
from gamespec.playouts.trials.findings import Count, Experiment, Findings, Outcome
from gamespec.playouts.trials.interpreted import InterpretedTrials
from gamespec.playouts.trials.subjects import Subjects


class TrialRunner:
    """Threads may share one. Raises `NoNativeCode` only if the engine or the bots insist on it."""

    def __init__(self, game: Game, engine: str, seats: Sequence[Entrant]) -> None:
        self._game, self._subjects, self._stopping = game, Subjects(game.program), Event()
        self.engine, self.fallback_reason = "interpreter", ""
        self._machine: TrialMachine | None = None
        if engine == "interpreter" or has_python_bots(seats):
            return
        try:
            if has_search(seats):
                machine_of(game)
            else:
                self._machine = machine_for(game.graph, TrialMachine, **compiled_seats(game, seats))
            self.engine = "native"
        except NoNativeCode as problem:
            if engine == "native" or any(map(thinks_natively, seats)):
                raise
            self.fallback_reason = str(problem)

    def play(self, experiment: Experiment, first: int, count: int) -> Findings:
        """Games `first` to `first + count - 1`, with their trials."""
        games = np.zeros((count, len(Outcome) + self._game.players), np.int64)
        entries, left = [np.zeros((0, len(Count)), np.int64)], list(range(count))
        if self._machine:
            lesson = lesson_for(self._game, stopping=self._stopping) if "quick" in experiment.plan.seats else None
            entries = [self._machine.play(self._game.graph, experiment, first, games, self._stopping, lesson)]
            left = np.flatnonzero(games[:, Outcome.RESULT] == Status.UNSURE.value).tolist()
        for row in left:
            played = self._interpret(experiment, first + row)
            games[row] = played.outcome
            entries.append(np.array([*played.rows(row)], np.int64).reshape(-1, len(Count)))
        return Findings(games, np.concatenate(entries))

    def replay(self, experiment: Experiment, number: int) -> Replay:
        """A game that did not finish, or else its first trial that broke a rule."""
        return self._interpret(experiment, number).failure

    def stop(self) -> None:
        """Makes every `play`, in any thread, now or later, raise `Stopped` within a moment."""
        self._stopping.set()

    def _interpret(self, experiment: Experiment, number: int) -> InterpretedTrials:
        return InterpretedTrials(self._game, self._subjects, experiment, number, self._stopping).run()
