"""`gamespec graph`."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gamespec.cli.options import (
    GameArgument,
    LangOption,
    PlayersOption,
    SeedOption,
    SetOption,
    complete_game,
    load_game,
)
from gamespec.errors import UsageError

if TYPE_CHECKING:
    from gamespec.game import Game

_GAMES = 200
_FORMATS = "Write a .svg, .png, .pdf, .dot, .mmd or .html file. Without this, print an outline."


def command(
    game: GameArgument,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help=_FORMATS)] = None,
    detail: Annotated[bool, typer.Option("--detail", help="Also show what each state and move does.")] = False,
    focus: Annotated[
        str | None, typer.Option("--focus", metavar="STATE", help="Show only this state and its neighbours.")
    ] = None,
    heat: Annotated[bool, typer.Option("--heat", help="Show how often random players take each arrow.")] = False,
    games: Annotated[
        int | None, typer.Option("--games", metavar="N", min=1, help=f"Games for --heat. The default is {_GAMES}.")
    ] = None,
    seed: SeedOption = None,
    diff: Annotated[
        str | None,
        typer.Option("--diff", metavar="OTHER", help="Mark what differs from that game.", autocompletion=complete_game),
    ] = None,
    players: PlayersOption = None,
    settings: SetOption = None,
    lang: LangOption = None,
) -> None:
    """Draw the rule flow.

    \b
    Example:
      gamespec graph fruit_ninja -o fruit_ninja.pdf
    """
    from attrs import evolve

    from gamespec.diagrams.drawing import Drawing
    from gamespec.diagrams.formats import draw, suffix_of
    from gamespec.diagrams.heat import measure_heat
    from gamespec.diagrams.outline import to_outline
    from gamespec.files.writing import write_output

    suffix = suffix_of(output) if output else ""
    if not heat and (games is not None or seed is not None):
        raise UsageError("`--games` and `--seed` are for the games that `--heat` plays. Add `--heat`.")
    drawn, base = _games(game, diff, players, settings, lang)
    drawing = Drawing(drawn, detail, focus, base=base)
    if heat:
        drawing.flow()  # a wrong --focus is refused before any game is played
        drawing = evolve(drawing, heat=measure_heat(drawn, games or _GAMES, seed or 0))
    if output:
        write_output(output, draw(drawing, suffix))
    else:
        print(to_outline(drawing.flow(), min(shutil.get_terminal_size().columns, 100)), end="")


def _games(
    game: str, other: str | None, players: int | None, settings: list[str] | None, lang: str | None
) -> "tuple[Game, Game | None]":
    """The game to draw, and its base. They can be named in either order, and `--set` applies to the variant."""
    if other is None:
        return load_game(game, players, settings, lang), None
    first, second = (load_game(name, None, None) for name in (game, other))
    if first.bundle.main.text in (source.text for source in second.bundle.links.values()):
        game, other, second = other, game, first
    drawn = load_game(game, players, settings, lang)
    count = drawn.players if drawn.players in second.graph.player_counts else None
    return drawn, load_game(other, count, None, drawn.lang if drawn.lang in second.graph.languages else None)
