"""The lab's calls. The manual says what their figures mean.

Each takes a `Game`, or the name or path of one. Ctrl-C raises `KeyboardInterrupt` as usual, and its attribute
`partial` holds the result so far.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from gamespec.errors import UsageError
from gamespec.game import Game, from_bundle, load
from gamespec.lab.conditions import Conditions
from gamespec.lab.output.saving import check_game_list
from gamespec.lab.player_counts import players_to_compare
from gamespec.lab.results import Comparison, Simulation, Sweep
from gamespec.lab.studies import run_comparison, run_simulation, run_sweep
from gamespec.lab.sweep_points import PLAYERS, Values

if TYPE_CHECKING:
    from gamespec.lab.weighing.result import Weighing

AnyGame = Game | str | PathLike[str]
MOST_VARIANTS = 20

_Call = TypeVar("_Call", bound=Callable[..., object])


def _taking_conditions(call: _Call, but: str = "", **defaults: object) -> _Call:
    """Shows `help` and notebooks the fields of `Conditions` in place of `**how`."""
    signature, fields = inspect.signature(call), inspect.signature(Conditions).parameters
    keywords = [
        field.replace(default=defaults.get(name, field.default)) for name, field in fields.items() if name != but
    ]
    *own, _ = signature.parameters.values()
    vars(call)["__signature__"] = signature.replace(parameters=[*own, *keywords])
    return call


@_taking_conditions
def simulate(game: AnyGame, *, each_game: str | PathLike[str] | None = None, **how: Any) -> Simulation:
    """Plays many games between bots, and gives each figure with a 95% interval.

    `seats` has a bot for each seat, or one for all: a name like "search:2000", that of a strategy in the spec, or a
    function `(view, moves)` that returns a move. `games` defaults to 10,000 between `random`, `quick` and strategies,
    and to 400 otherwise. The figures depend on the seed, but not on the engine, the workers or the scheduler.
    `each_game` names a CSV file, which gets a row for each game.
    """
    conditions = Conditions(**how).checked()
    game, path = _prepared(game, conditions), None if each_game is None else Path(each_game)
    if path:
        check_game_list(path, game)
    return run_simulation(game, conditions, path)


@_taking_conditions
def compare(*variants: AnyGame, **how: Any) -> Comparison:
    """Plays each variant on the same seeds, and gives its differences from the first. The rest is as in `simulate`."""
    if not 2 <= len(variants) <= MOST_VARIANTS:
        raise UsageError(f"A comparison takes 2 to {MOST_VARIANTS} games, not {len(variants)}.")
    conditions = Conditions(**how).checked()
    games = [_prepared(variant, conditions) for variant in variants]
    chosen = [one.players if isinstance(one, Game) else None for one in variants]
    if conditions.players is None and len(conditions.bots) == 1:
        games = [*map(_for_players, games, players_to_compare(games, chosen))]
    return run_comparison(games, conditions)


@_taking_conditions
def sweep(game: AnyGame, vary: Mapping[str, Values], *, target: str | Iterable[str] = (), **how: Any) -> Sweep:
    """Plays `games` games at each combination of the values in `vary`, whose keys are options or "players".

    With targets, like `["fair", "choices=60"]`, the nearest points are played again on fresh seeds. An interrupted
    sweep goes on where it stopped when it is called again. The rest is as in `simulate`.
    """
    conditions = Conditions(**how).checked()
    fixed = [*(conditions.options or ()), *([PLAYERS] if conditions.players is not None else [])]
    if both := [name for name in fixed if isinstance(vary, Mapping) and name in vary]:
        raise UsageError(f"`{both[0]}` is both set and varied. Leave out one of the two.")
    return run_sweep(_prepared(game, conditions), vary, target, conditions)


@partial(_taking_conditions, but="skill", seats="quick")
def weigh(game: AnyGame, **how: Any) -> "Weighing":
    """Finds what each choice is worth, by playing games again with and without it. The rest is as in `simulate`."""
    from gamespec.lab.weighing.study import run_weighing

    how.setdefault("seats", "quick")
    conditions = Conditions(**how).checked()
    return run_weighing(_prepared(game, conditions), conditions)


def _prepared(game: AnyGame, how: Conditions) -> Game:
    players = len(how.bots) if how.players is None and len(how.bots) > 1 else how.players
    if not isinstance(game, Game):
        return load(game, players, how.options)
    return _for_players(game.with_options(how.options) if how.options else game, players)


def _for_players(game: Game, players: int | None) -> Game:
    return game if players in (None, game.players) else from_bundle(game.bundle, players, game.settings, game.lang)
