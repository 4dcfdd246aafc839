"""Results as JSON-ready data."""

from typing import Any

from gamespec.lab.figures import Difference, Figure
from gamespec.lab.intervals import Interval
from gamespec.lab.output.commands import replaying_command, reproducing_command
from gamespec.lab.output.sheets import list_caveats
from gamespec.lab.results import Comparison, Outcome, Point, Simulation, Sweep
from gamespec.lab.targets import Target

Data = dict[str, Any]


def data_of(outcome: Outcome) -> Data:
    match outcome:
        case Simulation():
            data = _simulation(outcome)
        case Comparison():
            first, *others = map(_simulation, outcome.simulations)
            for other, differences in zip(others, outcome.differences, strict=True):
                other["differences"] = {name: _difference(difference) for name, difference in differences.items()}
            data = {"partial": outcome.partial, "variants": [first, *others]}
        case Sweep():
            data = {
                "game": outcome.game.title,
                "partial": outcome.partial,
                "targets": [target.text for target in outcome.targets],
                "best": [_point(point, outcome.targets) for point in outcome.best],
                "points": [_point(point, outcome.targets) for point in outcome.points],
            }
    return data | {"notes": list_caveats(outcome), "command": reproducing_command(outcome)}


def _simulation(simulation: Simulation) -> Data:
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
        "failures": [
            {
                "number": failure.number,
                "seed": failure.seed,
                "message": failure.message,
                "file": str(failure.path) if failure.path else None,
                "command": replaying_command(game, failure),
            }
            for failure in simulation.failures
        ],
        "figures": {name: _figure(figure) for name, figure in figures.items()},
    }


def _seat(simulation: Simulation, seat: int) -> Data:
    player, bots = simulation.game.graph.player.words[seat], simulation.bots
    share = simulation.figures[f"win_share:{player}"]
    return {
        "bot": "rotating" if simulation.conditions.rotate and len(set(bots)) > 1 else bots[seat],
        "win_share": share.value,
        "win_share_interval": _pair(share.interval),
        "mean_score": simulation.figures[f"score:{player}"].value,
    }


def _figure(figure: Figure) -> Data:
    data = {"value": figure.value, "interval": _pair(figure.interval), "games": figure.games, "meaning": figure.meaning}
    return data | ({"spread": figure.spread} if figure.spread else {})


def _difference(difference: Difference) -> Data:
    return {"value": difference.value, "interval": _pair(difference.interval), "verdict": difference.verdict.value}


def _point(point: Point, targets: tuple[Target, ...]) -> Data:
    standings = {target.text: target.standing(point.simulation.figures).value for target in targets}
    return {"settings": point.settings, "targets": standings, **_simulation(point.simulation)}


def _pair(interval: Interval | None) -> list[float] | None:
    return list(interval) if interval else None
