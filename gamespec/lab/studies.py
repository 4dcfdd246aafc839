"""The three studies: which jobs each one runs, and how their totals become a result."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from attrs import frozen

from gamespec.files.writing import drafting
from gamespec.game import Game
from gamespec.interpreter.chance import derive
from gamespec.lab.conditions import Conditions
from gamespec.lab.failures import Failure, list_failures
from gamespec.lab.figures import Figure, estimate_difference, estimate_figures
from gamespec.lab.measuring import SKILLED_BOT
from gamespec.lab.records import REPLAYED_POINTS, name_engines
from gamespec.lab.results import Comparison, Point, Simulation, Sweep
from gamespec.lab.running.dispatcher import Dispatcher
from gamespec.lab.running.each_game import GameList
from gamespec.lab.running.jobs import Job
from gamespec.lab.running.totals import Totals
from gamespec.lab.samples import Sample
from gamespec.lab.sweep_points import PLAYERS, Settings, Values, list_points, spell_settings
from gamespec.lab.targets import read_targets, total_miss
from gamespec.seats.wording import translatable

CONFIRMED_POINTS = 3
TOLERATED_FAILURES = 0.01  # a point with more is a last resort, since its figures leave those games out


def run_simulation(game: Game, conditions: Conditions, each_game: Path | None = None) -> Simulation:
    dispatcher = Dispatcher(conditions, lang=game.lang)
    with drafting(each_game) if each_game else nullcontext() as draft:
        listed = GameList(draft) if draft else None
        (played,) = _run(dispatcher, [(game,)], conditions, translatable("Playing"), listed)
        if not (games := played.parts[0][1].played):  # stopped at once, which must not cost an earlier list
            dispatcher.finish(played.simulation(0, game.title, dispatcher))
        if listed:
            listed.end_after(games)
    return dispatcher.finish(played.simulation(0, game.title, dispatcher))


def run_comparison(games: Sequence[Game], conditions: Conditions) -> Comparison:
    dispatcher = Dispatcher(conditions, lang=games[0].lang)
    (played,) = _run(dispatcher, [tuple(games)], conditions, translatable("Playing"))
    simulations = [played.simulation(index, name, dispatcher) for index, name in enumerate(_distinct_names(games))]
    among = sum(len(pairs) for job, _ in played.parts for pairs in job.pairs)
    differences = [
        {
            pair.name: estimate_difference(
                pair,
                totals.variants[index].differences.get(pair.name, Sample()),
                simulations[0].figures,
                simulations[index].figures,
                among,
            )
            for job, totals in played.parts
            for pair in job.pairs[index]
        }
        for index in range(1, len(games))
    ]
    return dispatcher.finish(Comparison(tuple(simulations), tuple(differences)))


def run_sweep(game: Game, vary: Mapping[str, Values], target: str | Iterable[str], conditions: Conditions) -> Sweep:
    grid = list_points(game, vary)
    known = {
        name: figure
        for sample in {point.players: point for _, point in grid}.values()
        for name, figure in _PlayedVariants.unplayed(sample, conditions).figures(0).items()
    }
    targets = read_targets(target, known)
    dispatcher = Dispatcher(conditions, can_resume=True, lang=game.lang)
    points, best = _run_points(dispatcher, grid, conditions, translatable("Sweeping")), []
    if targets:

        def rank(point: Point) -> tuple[bool, float]:
            played = point.simulation
            return played.finished < (1 - TOLERATED_FAILURES) * played.games, total_miss(targets, played.figures)

        # The best of many noisy points has had luck on its side. Fresh seeds take that away.
        leaders = sorted((point for point in points if point.simulation.finished), key=rank)[:CONFIRMED_POINTS]
        fresh = replace(conditions, seed=derive(conditions.seed, 0) % 10**9)
        again = _run_points(
            dispatcher, [(one.settings, one.simulation.game) for one in leaders], fresh, translatable("Confirming")
        )
        best = [] if dispatcher.interruption else sorted(again, key=rank)
    is_partial, can_resume = dispatcher.interruption is not None, dispatcher.checkpoints.has_entries
    return dispatcher.finish(Sweep(game, tuple(points), tuple(best), is_partial, targets, can_resume))


@frozen
class _PlayedVariants:
    """Some variants on the same seeds: their job with its totals, and likewise that for skill, if any."""

    parts: tuple[tuple[Job, Totals], ...]
    conditions: Conditions

    @staticmethod
    def unplayed(game: Game, conditions: Conditions) -> "_PlayedVariants":
        jobs = (jobs[0] for jobs in _jobs([(game,)], conditions))
        return _PlayedVariants(tuple((job, job.no_totals()) for job in jobs), conditions)

    def figures(self, index: int) -> dict[str, Figure]:
        return {
            name: figure
            for job, totals in self.parts
            for name, figure in estimate_figures(job.quantities[index], totals.variants[index].samples).items()
        }

    def simulation(self, index: int, name: str, dispatcher: Dispatcher, replay: bool = True) -> Simulation:
        game, (_, main) = self.parts[0][0].games[index], self.parts[0]
        failures: list[Failure] = []
        for job, totals in self.parts:
            # Whoever pressed Ctrl-C will not wait for slow bots to play a game again.
            is_quick = not dispatcher.interruption or set(job.bots) == {"random"}
            failures += list_failures(game, job.plan_for(game), totals.variants[index].failures, replay and is_quick)
        return Simulation(
            game,
            main.played,
            partial=any(totals.played < job.count for job, totals in self.parts),
            engine=name_engines(main.engines),
            figures=self.figures(index),
            failures=tuple(failures),
            name=name,
            conditions=self.conditions,
            tally=main.variants[index].tally,
            skill_games=sum(totals.played for _, totals in self.parts[1:]),
        )


def _jobs(groups: Sequence[tuple[Game, ...]], conditions: Conditions, lists_games: bool = False) -> list[list[Job]]:
    """A job for each group; and, apart because they go at another pace, those that measure skill."""

    def job(games: tuple[Game, ...], how: Conditions, measures_skill: bool) -> Job:
        players, size = max(game.players for game in games), how.game_count * sum(map(len, groups))
        plan, names, is_listed = how.plan(players), how.names(players), lists_games and not measures_skill
        return Job(games, plan, names, how.game_count, how.engine, size, measures_skill, is_listed)

    def skilled(players: int) -> Conditions:
        bots = (SKILLED_BOT, *["random"] * (players - 1))
        return replace(conditions, seats=bots, rotate=True, games=conditions.skill_game_count)

    for game in (game for games in groups for game in games):
        conditions.check_bots(game)
    rounds = [[job(games, conditions, False) for games in groups]]
    if conditions.skill:
        rounds.append([job(games, skilled(max(game.players for game in games)), True) for games in groups])
    return rounds


def _run(
    dispatcher: Dispatcher,
    groups: Sequence[tuple[Game, ...]],
    conditions: Conditions,
    activity: str,
    listed: GameList | None = None,
) -> list[_PlayedVariants]:
    main, *others = _jobs(groups, conditions, listed is not None)
    rounds = [list(zip(main, dispatcher.run(main, activity, in_turn=listed.add if listed else None), strict=True))]
    rounds += [list(zip(jobs, dispatcher.run(jobs, translatable("Measuring skill")), strict=True)) for jobs in others]
    return [_PlayedVariants(parts, conditions) for parts in zip(*rounds, strict=True)]


def _run_points(
    dispatcher: Dispatcher, grid: Sequence[tuple[Settings, Game]], conditions: Conditions, activity: str
) -> list[Point]:
    points, replays = [], REPLAYED_POINTS
    all_played = _run(dispatcher, [(game,) for _, game in grid], conditions, activity)
    for (settings, _), played in zip(grid, all_played, strict=True):
        simulation = played.simulation(0, spell_settings(settings), dispatcher, replay=replays > 0)
        replays -= bool(simulation.failures)
        points.append(Point(settings, simulation))
    return points


def _distinct_names(games: Sequence[Game]) -> list[str]:
    """Titles, with whatever else it takes to tell the games apart."""

    def with_settings(game: Game) -> str:
        changed = {name: value for name, value in game.options.items() if name in game.settings}
        return f"{game.title} ({spell_settings(changed)})" if changed else game.title

    def with_players(game: Game) -> str:
        return f"{game.title} ({spell_settings({PLAYERS: game.players})})"

    for name_of in (lambda game: game.title, with_settings, with_players, lambda game: game.bundle.main.name):
        if len(set(names := [name_of(game) for game in games])) == len(games):
            return names
    return [f"{game.title} #{number}" for number, game in enumerate(games, 1)]
