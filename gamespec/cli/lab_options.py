"""What the lab's commands share: their flags, and showing a result."""

import inspect
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gamespec.cli import INTERRUPTED
from gamespec.cli.options import (
    Engine,
    EngineOption,
    JsonOption,
    PlayersOption,
    SetOption,
    WorkersOption,
    read_settings,
)
from gamespec.errors import Error, UsageError

if TYPE_CHECKING:
    from gamespec.lab.results import StudyResult

GamesOption = Annotated[
    int | None,
    typer.Option(
        "--games", metavar="N", help="How many to play. The default is 10,000; with search or your own bots, 400."
    ),
]
SeatsOption = Annotated[
    str,
    typer.Option(
        "--seats",
        metavar="BOT,...",
        help="A bot for each seat, or one for all: random, quick, search, search:N, a strategy or FILE.py:FUNCTION.",
    ),
]
RotateOption = Annotated[bool, typer.Option("--rotate", help="Move the bots one seat on after each game.")]
SkillOption = Annotated[bool, typer.Option("--skill", help="Also measure what a searching bot gains over random.")]
FixedSeedOption = Annotated[int, typer.Option("--seed", metavar="N", help="The same seed gives the same figures.")]
MoveLimitOption = Annotated[
    int, typer.Option("--move-limit", metavar="N", help="Give a game up after this many moves.")
]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]
OutputOption = Annotated[
    list[Path] | None,
    typer.Option("-o", "--output", metavar="FILE", help="Also write .csv, .json or an .html report. Can be repeated."),
]


def _flags(
    games: GamesOption = None,
    seats: SeatsOption = "random",
    players: PlayersOption = None,
    settings: SetOption = None,
    rotate: RotateOption = False,
    skill: SkillOption = False,
    seed: FixedSeedOption = 1,
    move_limit: MoveLimitOption = 10_000,
    as_json: JsonOption = False,
    outputs: OutputOption = None,
    engine: EngineOption = Engine.AUTO,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """The shared flags, as Typer reads them. The defaults are those of `Conditions`, which is slow to import."""


def lab_command(study: Callable[..., Any]) -> Callable[..., None]:
    """Makes a command of a function that passes its own arguments and `**how` to the lab, and returns the result.

    An argument of its own takes the place of a shared flag of that name.
    """

    def command(**given: Any) -> None:
        options, as_json, outputs = read_settings(given.pop("settings")), given.pop("as_json"), given.pop("outputs")
        if (listed := given.get("each_game")) and any(listed.resolve() == path.resolve() for path in outputs or ()):
            raise UsageError(f"`--each-game` and `-o` both name {listed}. Give each a file of its own.")
        _present(partial(study, options=options, progress=True, **given), as_json, outputs or [])

    *own, _ = inspect.signature(study).parameters.values()
    first, shared = own[0], inspect.signature(_flags).parameters
    flags = {one.name: one for one in own[1:] if one.name not in shared} | shared | {one.name: one for one in own[1:]}
    vars(command)["__signature__"] = inspect.Signature([first, *flags.values()])
    command.__doc__ = study.__doc__
    return command


def _present(study: "Callable[[], StudyResult]", as_json: bool, outputs: list[Path]) -> None:
    """A run that is cut short still shows what it has. One in which a rule failed ends with status 1."""
    from gamespec.lab.output.saving import check_destination

    for path in outputs:
        check_destination(path)
    try:
        result = study()
    except (KeyboardInterrupt, Error) as interruption:
        so_far: StudyResult | None = getattr(interruption, "partial", None)
        if so_far and not so_far.is_empty:
            _show(so_far, as_json, outputs)
        if isinstance(interruption, Error):
            raise
        print("Stopped.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    _show(result, as_json, outputs)
    if result.has_errors:
        print("A rule failed in some games. The results say where.", file=sys.stderr)
        raise typer.Exit(1)


def _show(result: "StudyResult", as_json: bool, outputs: list[Path]) -> None:
    """Neither a closed pipe nor a full disk may cost the other copy."""
    from gamespec.lab.output.saving import json_text

    try:
        if as_json:
            print(json_text(result.to_dict()))
        else:
            from rich.console import Console

            result.draw(Console())
    finally:
        for path in outputs:
            result.save(path)
