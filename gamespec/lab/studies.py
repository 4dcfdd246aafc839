"""The three studies: which jobs each one runs, and how their totals become a result."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from attrs import evolve, frozen

from gamespec.game import Game
from gamespec.interpreter.chance import derive
from gamespec.lab.conditions import Conditions
from gamespec.lab.failures import Failure, list_failures
from gamespec.lab.figures import Figure, estimate_difference, estimate_figures
from gamespec.lab.grids import Settings, Values, list_points, spell_settings
from gamespec.lab.quantities import SKILLED_BOT
from gamespec.lab.results import Comparison, Outcome, Point, Simulation, Sweep
from gamespec.lab.running.jobs import Job, Totals, no_totals
from gamespec.lab.running.journal import Journal
from gamespec.lab.running.monitor import Monitor
from gamespec.lab.running.session import Session
from gamespec.lab.samples import Sample
from gamespec.lab.targets import read_targets

SKILL_GAMES = 500  # at most, since a search costs thousands of random games
CONFIRMED_POINTS = 3
REPLAYED_POINTS = 3  # of a sweep, which may have a thousand that fail alike
TOLERATED_FAILURES = 0.01  # a point with more is a last resort, since its figures leave those games out

_Outcome = TypeVar("_Outcome", bound=Outcome)
_Played = tuple[Job, Totals]


def run_simulation(game: Game, conditions: Conditions, monitor: Monitor) -> Simulation:
    session = Session(conditions, monitor)
    (trial,) = _run(session, [(game,)], conditions, "Playing")
    return _delivered(trial.simulation(0, game.title, session), session)


def run_comparison(games: Sequence[Game], conditions: Conditions, monitor: Monitor) -> Comparison:
    session = Session(conditions, monitor)
    (trial,) = _run(session, [tuple(games)], conditions, "Playing")
    simulations = [trial.simulation(index, name, session) for index, name in enumerate(_distinct_names(games))]
    among = sum(len(pairs) for job, _ in trial.parts for pairs in job.pairs)
    differences = [
        {
            pair.name: estimate_difference(
                pair,
                totals.variants[index].differences.get(pair.name, Sample()),
                simulations[0].figures,
                simulations[index].figures,
                among,
            )
            for job, totals in trial.parts
            for pair in job.pairs[index]
        }
        for index in range(1, len(games))
    ]
    return _delivered(Comparison(tuple(simulations), tuple(differences)), session)


def run_sweep(
    game: Game, vary: Mapping[str, Values], target: str | Iterable[str], conditions: Conditions, monitor: Monitor
) -> Sweep:
    grid, journal = list_points(game, vary), Journal()
    known = {
        name: figure
        for sample in {point.players: point for _, point in grid}.values()
        for name, figure in _Trial.unplayed(sample, conditions).figures(0).items()
    }
    targets = read_targets(target, known)
    session = Session(conditions, monitor, journal)
    points, best = _run_points(session, grid, conditions, "Sweeping"), []
    if targets:

        def rank(point: Point) -> tuple[bool, float]:
            played = point.simulation
            return played.finished < (1 - TOLERATED_FAILURES) * played.games, point.miss(targets)

        # The best of many noisy points has had luck on its side. Fresh seeds take that away.
        leaders = sorted((point for point in points if point.simulation.finished), key=rank)[:CONFIRMED_POINTS]
        fresh = evolve(conditions, seed=derive(conditions.seed, 0) % 10**9)
        again = _run_points(session, [(one.settings, one.simulation.game) for one in leaders], fresh, "Confirming")
        best = [] if session.interruption else sorted(again, key=rank)
    if not session.interruption:
        journal.discard()
    is_partial = session.interruption is not None
    return _delivered(Sweep(game, tuple(points), tuple(best), is_partial, targets, journal.has_entries), session)


@frozen
class _Trial:
    """Some variants on the same seeds: their job with its totals, and likewise that for skill, if any."""

    parts: tuple[_Played, ...]
    conditions: Conditions

    @staticmethod
    def unplayed(game: Game, conditions: Conditions) -> "_Trial":
        jobs = (jobs[0] for jobs in _jobs([(game,)], conditions))
        return _Trial(tuple((job, no_totals(job)) for job in jobs), conditions)

    def figures(self, index: int) -> dict[str, Figure]:
        return {
            name: figure
            for job, totals in self.parts
            for name, figure in estimate_figures(job.quantities[index], totals.variants[index].samples).items()
        }

    def simulation(self, index: int, name: str, session: Session, replay: bool = True) -> Simulation:
        game, (_, main) = self.parts[0][0].games[index], self.parts[0]
        failures: list[Failure] = []
        for job, totals in self.parts:
            # Whoever pressed Ctrl-C will not wait for slow bots to play a game again.
            is_quick = not session.interruption or set(job.bots) == {"random"}
            failures += list_failures(game, job.plan, totals.variants[index].failures, replay and is_quick)
        return Simulation(
            game,
            main.played,
            partial=any(totals.played < job.count for job, totals in self.parts),
            engine=" and ".join(sorted(main.engines)) or "none",
            figures=self.figures(index),
            failures=tuple(failures),
            name=name,
            conditions=self.conditions,
            tally=main.variants[index].tally,
            skill_games=sum(totals.played for _, totals in self.parts[1:]),
        )


def _jobs(groups: Sequence[tuple[Game, ...]], conditions: Conditions) -> list[list[Job]]:
    """A job for each group; and, apart because they go at another pace, those that measure skill."""

    def job(games: tuple[Game, ...], how: Conditions, measures_skill: bool) -> Job:
        players, size = games[0].players, how.games * sum(map(len, groups))
        return Job(games, how.plan(players), how.names(players), how.games, how.engine, size, measures_skill)

    def skilled(players: int) -> Conditions:
        bots = (SKILLED_BOT, *["random"] * (players - 1))
        return evolve(conditions, bots=bots, rotate=True, games=min(conditions.games, SKILL_GAMES))

    rounds = [[job(games, conditions, False) for games in groups]]
    if conditions.skill:
        rounds.append([job(games, skilled(games[0].players), True) for games in groups])
    return rounds


def _run(session: Session, groups: Sequence[tuple[Game, ...]], conditions: Conditions, activity: str) -> list[_Trial]:
    rounds = [
        list(zip(jobs, session.run(jobs, doing), strict=True))
        for jobs, doing in zip(_jobs(groups, conditions), (activity, "Measuring skill"), strict=False)
    ]
    return [_Trial(parts, conditions) for parts in zip(*rounds, strict=True)]


def _run_points(
    session: Session, grid: Sequence[tuple[Settings, Game]], conditions: Conditions, activity: str
) -> list[Point]:
    points, replays = [], REPLAYED_POINTS
    trials = _run(session, [(game,) for _, game in grid], conditions, activity)
    for (settings, _), trial in zip(grid, trials, strict=True):
        simulation = trial.simulation(0, spell_settings(settings), session, replay=replays > 0)
        replays -= bool(simulation.failures)
        points.append(Point(settings, simulation))
    return points


def _distinct_names(games: Sequence[Game]) -> list[str]:
    """Titles, with whatever else it takes to tell the games apart."""

    def with_settings(game: Game) -> str:
        changed = {name: value for name, value in game.options.items() if name in game.settings}
        return f"{game.title} ({spell_settings(changed)})" if changed else game.title

    for name_of in (lambda game: game.title, with_settings, lambda game: game.bundle.main.name):
        if len(set(names := [name_of(game) for game in games])) == len(games):
            return names
    return [f"{game.title} #{number}" for number, game in enumerate(games, 1)]


def _delivered(outcome: _Outcome, session: Session) -> _Outcome:
    """An interruption goes on its way, so that Ctrl-C stops a script too, and carries what is known."""
    if session.interruption:
        session.interruption.partial = outcome  # type: ignore[union-attr]
        raise session.interruption
    return outcome
