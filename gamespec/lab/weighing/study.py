"""Playing the games of a weighing, in rounds that each learn from those before."""

import itertools
from collections.abc import Iterator

from gamespec.errors import UsageError
from gamespec.game import Game
from gamespec.lab.conditions import Conditions
from gamespec.lab.failures import list_failures
from gamespec.lab.running.dispatcher import Dispatcher
from gamespec.lab.weighing.allotment import rates_of_trials
from gamespec.lab.weighing.result import Weighing
from gamespec.lab.weighing.tallies import Tallies, TrialJob
from gamespec.playouts.interpreted import Replay
from gamespec.playouts.trials.findings import Experiment
from gamespec.playouts.trials.runner import TrialRunner
from gamespec.playouts.trials.subjects import Subjects
from gamespec.seats.wording import translatable

_FIRST_ROUNDS = (1, 8, 64)  # the games at which they end. The first has no trials
_GROWTH = 4


def run_weighing(game: Game, conditions: Conditions) -> Weighing:
    if conditions.skill:
        raise UsageError("`weigh` does not measure skill. `simulate` does.")
    conditions.check_bots(game)
    dispatcher = Dispatcher(conditions, lang=game.lang)
    subjects, plan = Subjects(game.program), conditions.plan(game.players)
    tallies, jobs = Tallies(), list[TrialJob]()
    try:
        for start, stop in _rounds(conditions.game_count):
            rates = rates_of_trials(game, subjects, tallies, conditions.is_quick)
            jobs.append(TrialJob(game, Experiment(plan, rates), start, stop - start, conditions.engine))
            tallies += dispatcher.run(jobs[-1:], translatable("Weighing"), start, conditions.game_count - stop)[0]
            if dispatcher.interruption:
                break
    except KeyboardInterrupt as between_rounds:
        dispatcher.interruption = between_rounds

    def play_again(number: int) -> Replay:
        job = next(job for job in reversed(jobs) if job.start <= number)
        return TrialRunner(game, "interpreter", plan.seats).replay(job.experiment, number)

    # Whoever pressed Ctrl-C will not wait for slow bots to play a game again.
    can_wait = not dispatcher.interruption or conditions.is_random
    failures = tuple(list_failures(game, plan, tallies.failures, can_wait, play_again))
    is_partial = tallies.played < conditions.game_count
    return dispatcher.finish(Weighing(game, tallies.played, is_partial, failures, conditions, tallies))


def _rounds(games: int) -> Iterator[tuple[int, int]]:
    """They end at the same games in any run, so a run that stops early is just a shorter run."""
    later = (_FIRST_ROUNDS[-1] * _GROWTH**power for power in itertools.count(1))
    for start, stop in itertools.pairwise(itertools.chain([0], _FIRST_ROUNDS, later)):
        if start >= games:
            return
        yield start, min(stop, games)
