"""`gamespec simulate`."""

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
    GameArgument,
    JsonOption,
    PlayersOption,
    SetOption,
    WorkersOption,
    read_settings,
)


def command(
    game: GameArgument,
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
    """Play many games between bots, and report on balance.

    \b
    Example:
      gamespec simulate fruit_ninja --games 100000
      gamespec simulate fruit_spy --seats search:500,random,random --rotate
    """
    from gamespec.lab.api import simulate

    study = partial(
        simulate,
        game,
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
