"""`gamespec compare`."""

from functools import partial

from gamespec.cli.lab_options import (
    DEFAULT_MOVE_LIMIT,
    FixedSeedOption,
    GamesOption,
    MoveLimitOption,
    OutputOption,
    RotateOption,
    SchedulerOption,
    SeatsOption,
    SkillOption,
    present,
)
from gamespec.cli.options import (
    Engine,
    EngineOption,
    GameArguments,
    JsonOption,
    PlayersOption,
    SetOption,
    WorkersOption,
    read_settings,
)


def command(
    variants: GameArguments,
    games: GamesOption = None,
    seats: SeatsOption = "random",
    players: PlayersOption = None,
    settings: SetOption = None,
    rotate: RotateOption = False,
    skill: SkillOption = False,
    seed: FixedSeedOption = 1,
    move_limit: MoveLimitOption = DEFAULT_MOVE_LIMIT,
    as_json: JsonOption = False,
    outputs: OutputOption = None,
    engine: EngineOption = Engine.AUTO,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Play variants on the same seeds, and show what changed.

    \b
    Example:
      gamespec compare fruit_ninja fruit_ninja_sudden_death -o report.html
    """
    from gamespec.lab.api import compare

    study = partial(
        compare,
        *variants,
        games=games,
        seats=seats,
        players=players,
        options=read_settings(settings),
        rotate=rotate,
        skill=skill,
        seed=seed,
        move_limit=move_limit,
        engine=engine,
        workers=workers,
        scheduler=scheduler,
        progress=True,
    )
    present(study, as_json, outputs)
