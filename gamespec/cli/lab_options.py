"""What `simulate`, `compare` and `sweep` share: their flags, and showing a result."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gamespec.cli import INTERRUPTED
from gamespec.errors import Error

if TYPE_CHECKING:
    from gamespec.lab.results import Outcome

DEFAULT_MOVE_LIMIT = 10_000

GamesOption = Annotated[
    int | None,
    typer.Option("--games", metavar="N", help="How many to play. The default is 10,000; unless all are random, 400."),
]
SeatsOption = Annotated[
    str,
    typer.Option(
        "--seats",
        metavar="BOT,...",
        help="A bot for each seat, or one for all: random, search, search:ITERATIONS or FILE.py:FUNCTION.",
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


def present(study: "Callable[[], Outcome]", as_json: bool, outputs: list[Path] | None) -> None:
    """A run that is cut short still shows what it has. One in which a rule failed ends with status 1."""
    from gamespec.lab.output.saving import check_destination
    from gamespec.lab.results import simulations_of

    for path in outputs or ():
        check_destination(path)
    try:
        outcome = study()
    except (KeyboardInterrupt, Error) as interruption:
        so_far: Outcome | None = getattr(interruption, "partial", None)
        if so_far and simulations_of(so_far)[0].games:
            _show(so_far, as_json, outputs or [])
        if isinstance(interruption, Error):
            raise
        print("Stopped.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    _show(outcome, as_json, outputs or [])
    if any(failure.is_error for simulation in simulations_of(outcome) for failure in simulation.failures):
        print("A rule failed in some games. The results say where.", file=sys.stderr)
        raise typer.Exit(1)


def _show(outcome: "Outcome", as_json: bool, outputs: list[Path]) -> None:
    """Neither a closed pipe nor a full disk may cost the other copy."""
    from gamespec.lab.output.saving import json_text

    try:
        if as_json:
            print(json_text(outcome))
        else:
            from rich.console import Console

            from gamespec.lab.output.terminal import draw

            draw(outcome, Console())
    finally:
        for path in outputs:
            outcome.save(path)
