import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gamespec.cli.learning import prepare_bots
from gamespec.cli.options import (
    GameArgument,
    LangOption,
    PlayersOption,
    SeedOption,
    SetOption,
    complete_game,
    load_game,
)
from gamespec.errors import Error, UsageError

if TYPE_CHECKING:
    from gamespec.diagrams.drawing import Drawing
    from gamespec.diagrams.heat import Heat
    from gamespec.game import Game

_GAMES = 200
_FORMATS = "Write a .svg, .png, .pdf, .dot, .mmd or .html file. Without this, print an outline."


def command(
    game: GameArgument,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help=_FORMATS)] = None,
    detail: Annotated[bool, typer.Option("--detail", help="Also show what each state and move does.")] = False,
    focus: Annotated[
        str | None, typer.Option("--focus", metavar="STATE", help="Show only this state or action, and its neighbours.")
    ] = None,
    heat: Annotated[bool, typer.Option("--heat", help="Show how often bots take each arrow.")] = False,
    bot: Annotated[
        str | None, typer.Option("--seats", metavar="BOT", help="Who plays for --heat. The default is random.")
    ] = None,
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
    from gamespec.diagrams.mermaid import mermaid_warning
    from gamespec.diagrams.outline import to_outline
    from gamespec.files.writing import write_output

    suffix = suffix_of(output) if output else ""
    for flag, value in {"--games": games, "--seed": seed, "--seats": bot}.items():
        if value is not None and not heat:
            raise UsageError(f"`{flag}` is for the games that `--heat` plays. Add `--heat`.")
    if bot is not None and "," in bot:
        raise UsageError("With `--heat`, `--seats` names one bot, which takes every seat.")
    drawn, base, is_base_first = _games(game, diff, players, settings, lang)
    drawing = Drawing(drawn, detail, focus, base=base)

    def heat_of(played: "Game") -> "Heat":
        prepare_bots(played, [bot or "random"])
        return measure_heat(played, games or _GAMES, seed or 0, bot or "random")

    if heat:
        drawing.flow()  # a wrong --focus is refused before any game is played
        drawing = evolve(drawing, heat=heat_of(drawn))
    if base and is_base_first:
        other = "Switch off the page's changes" if suffix == ".html" else "Leave out `--diff`"
        shown = f"the variant's rules{' and heat' if heat else ''}"
        _note(
            f"{drawn.title} extends {base.title}, so the picture shows {shown}. {other} to see those of {base.title}."
        )
        if suffix == ".html":
            drawing = evolve(drawing, unmarked=_base_alone(drawing, base, heat_of))
    if output:
        write_output(output, draw(drawing, suffix))
        if suffix == ".mmd" and (warning := mermaid_warning(drawing.flow())):
            _note(warning)
    else:
        print(to_outline(drawing.flow(), min(shutil.get_terminal_size().columns, 100)), end="")


def _games(
    game: str, other: str | None, players: int | None, settings: list[str] | None, lang: str | None
) -> "tuple[Game, Game | None, bool]":
    """The game to draw, its base, and whether the base was named first. `--set` applies to the variant."""
    if other is None:
        return load_game(game, players, settings, lang), None, False
    first, second = (load_game(name, None, None) for name in (game, other))
    if is_base_first := first.bundle.main.text in (source.text for source in second.bundle.links.values()):
        game, other, second = other, game, first
    drawn = load_game(game, players, settings, lang)
    count = drawn.players if drawn.players in second.graph.player_counts else None
    base = load_game(other, count, None, drawn.lang if drawn.lang in second.graph.languages else None)
    return drawn, base, is_base_first


def _base_alone(drawing: "Drawing", base: "Game", heat_of: "Callable[[Game], Heat]") -> "Drawing":
    from gamespec.diagrams.drawing import Drawing

    try:
        heat = heat_of(base) if drawing.heat else None
    except Error as problem:  # the variant may be what mends it
        _note(f"The page has no heat for {base.title}.\n{problem}")
        heat = None
    return Drawing(base, drawing.detail, drawing.focus, heat)


def _note(text: str) -> None:
    from gamespec_compiler.diagnostics import printable

    print(*map(printable, text.split("\n")), sep="\n", file=sys.stderr)
