"""Results as JSON-ready data, which is English in any game."""

from typing import Any

from gamespec.game import Game
from gamespec.lab.failures import Failure
from gamespec.lab.figures import Difference, Figure
from gamespec.lab.output.shell_commands import replaying_command, reproducing_command
from gamespec.lab.output.summaries import summary_of
from gamespec.lab.records import ComparisonRecord, PointRecord, SimulationRecord, StudyRecord, SweepRecord
from gamespec.lab.targets import Target
from gamespec_compiler.graph.words import ORIGINAL

Data = dict[str, Any]


def data_of(record: StudyRecord) -> Data:
    match record:
        case SimulationRecord():
            data = _simulation(record)
        case ComparisonRecord():
            first, *others = map(_simulation, record.simulations)
            for other, differences in zip(others, record.differences, strict=True):
                other["differences"] = {
                    name: _estimate(one, verdict=one.verdict.value) for name, one in differences.items()
                }
            data = {"partial": record.partial, "variants": [first, *others]}
        case SweepRecord():
            data = {
                "game": record.game.title,
                "partial": record.partial,
                "targets": [target.text for target in record.targets],
                "best": [_point(point, record.targets) for point in record.best],
                "points": [_point(point, record.targets) for point in record.points],
            }
    return data | {"notes": list(summary_of(record, ORIGINAL).caveats()), "command": reproducing_command(record)}


def failure_data(game: Game, failure: Failure) -> Data:
    return {
        "number": failure.number,
        "seed": failure.seed,
        "message": failure.message,
        "file": str(failure.path) if failure.path else None,
        "command": replaying_command(game, failure),
    }


def _simulation(simulation: SimulationRecord) -> Data:
    game, figures = simulation.game, simulation.figures
    return {
        "game": game.title,
        "players": game.players,
        "options": game.options,
        "games": simulation.games,
        "partial": simulation.partial,
        "seed": simulation.conditions.seed,
        "engine": simulation.engine,
        "mean_choices": figures["choices"].value,
        "seats": [_seat(simulation, seat) for seat in range(game.players)],
        "errors": simulation.errors,
        "too_long": simulation.too_long,
        "failures": [failure_data(game, failure) for failure in simulation.failures],
        "figures": {name: _figure(figure) for name, figure in figures.items()},
    }


def _seat(simulation: SimulationRecord, seat: int) -> Data:
    player, bots = simulation.game.graph.player.words[seat], simulation.bots
    share = simulation.figures[f"win_share:{player}"]
    return {
        "bot": "rotating" if simulation.conditions.rotate and len(set(bots)) > 1 else bots[seat],
        "win_share": share.value,
        "win_share_interval": share.interval and list(share.interval),
        "mean_score": simulation.figures[f"score:{player}"].value,
    }


def _figure(figure: Figure) -> Data:
    spread = {"spread": figure.spread} if figure.spread else {}
    return _estimate(figure, games=figure.games, meaning=figure.meaning, **spread)


def _estimate(estimate: Figure | Difference, **more: object) -> Data:
    return {"value": estimate.value, "interval": estimate.interval and list(estimate.interval), **more}


def _point(point: PointRecord, targets: tuple[Target, ...]) -> Data:
    standings = {target.text: target.standing(point.simulation.figures).value for target in targets}
    return {"settings": point.settings, "targets": standings, **_simulation(point.simulation)}
