"""The lab's three calls. docs/balance.md says what their figures mean.

Each takes a `Game`, or the name or path of one. Ctrl-C raises `KeyboardInterrupt` as usual, and its attribute
`partial` holds the result so far.
"""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike

from gamespec.errors import UsageError
from gamespec.game import Game, from_bundle, load
from gamespec.lab.conditions import Conditions, Seats, settle_conditions
from gamespec.lab.grids import PLAYERS, Values
from gamespec.lab.results import Comparison, Simulation, Sweep
from gamespec.lab.running.monitor import Monitor
from gamespec.lab.studies import run_comparison, run_simulation, run_sweep
from gamespec.playouts.batch import MOVE_LIMIT
from gamespec_compiler.lowering.options import Setting

AnyGame = Game | str | PathLike[str]
MOST_VARIANTS = 20


def simulate(
    game: AnyGame,
    *,
    games: int | None = None,
    seats: Seats = "random",
    players: int | None = None,
    options: Mapping[str, Setting] | None = None,
    rotate: bool = False,
    skill: bool = False,
    seed: int = 1,
    move_limit: int = MOVE_LIMIT,
    engine: str = "auto",
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Simulation:
    """Plays many games between bots, and gives each figure with a 95% interval.

    `seats` has a bot for each seat, or one for all: a name like "search:2000", or a function `(view, moves)` that
    returns a move. `games` defaults to 10,000 between `random` bots, and to 400 otherwise. The figures depend on
    the seed, but not on the engine, the workers or the scheduler.
    """
    conditions = settle_conditions(games, seats, rotate, skill, seed, move_limit, engine, workers, scheduler)
    return run_simulation(_prepared(game, _players(players, conditions), options), conditions, Monitor(progress))


def compare(
    *variants: AnyGame,
    games: int | None = None,
    seats: Seats = "random",
    players: int | None = None,
    options: Mapping[str, Setting] | None = None,
    rotate: bool = False,
    skill: bool = False,
    seed: int = 1,
    move_limit: int = MOVE_LIMIT,
    engine: str = "auto",
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Comparison:
    """Plays each variant on the same seeds, and gives its differences from the first. The rest is as in `simulate`."""
    if not 2 <= len(variants) <= MOST_VARIANTS:
        raise UsageError(f"A comparison takes 2 to {MOST_VARIANTS} games, not {len(variants)}.")
    conditions = settle_conditions(games, seats, rotate, skill, seed, move_limit, engine, workers, scheduler)
    loaded = [_prepared(variant, _players(players, conditions), options) for variant in variants]
    chosen = {game.players for game, variant in zip(loaded, variants, strict=True) if isinstance(variant, Game)}
    return run_comparison(_at_one_table(loaded, chosen), conditions, Monitor(progress))


def sweep(
    game: AnyGame,
    vary: Mapping[str, Values],
    *,
    target: str | Iterable[str] = (),
    games: int | None = None,
    seats: Seats = "random",
    players: int | None = None,
    options: Mapping[str, Setting] | None = None,
    rotate: bool = False,
    skill: bool = False,
    seed: int = 1,
    move_limit: int = MOVE_LIMIT,
    engine: str = "auto",
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Sweep:
    """Plays `games` games at each combination of the values in `vary`, whose keys are options or "players".

    With targets, like `["fair", "choices=60"]`, the nearest points are played again on fresh seeds. An interrupted
    sweep goes on where it stopped when it is called again. The rest is as in `simulate`.
    """
    conditions = settle_conditions(games, seats, rotate, skill, seed, move_limit, engine, workers, scheduler)
    fixed = [*(options or ()), *([PLAYERS] if players is not None else [])]
    if both := [name for name in fixed if isinstance(vary, Mapping) and name in vary]:
        raise UsageError(f"`{both[0]}` is both set and varied. Leave out one of the two.")
    base = _prepared(game, _players(players, conditions), options)
    return run_sweep(base, vary, target, conditions, Monitor(progress))


def _players(players: int | None, conditions: Conditions) -> int | None:
    return len(conditions.bots) if players is None and len(conditions.bots) > 1 else players


def _prepared(game: AnyGame, players: int | None, options: Mapping[str, Setting] | None) -> Game:
    if not isinstance(game, Game):
        return load(game, players, options)
    changed = game.with_options(options) if options else game
    return (
        changed if players in (None, game.players) else from_bundle(game.bundle, players, changed.settings, game.lang)
    )


def _at_one_table(games: Sequence[Game], chosen: set[int]) -> list[Game]:
    """With the number of players that the caller chose, or else the fewest that all the games allow."""
    if len(chosen) > 1:
        raise UsageError("The games of a comparison need the same number of players. A sweep can vary `players`.")
    players = max(chosen or {game.players for game in games})
    return [_prepared(game, players, None) for game in games]
