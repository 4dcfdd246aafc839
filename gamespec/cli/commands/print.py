import math
import sys
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gamespec.cli.options import GameArgument, LangOption, PlayersOption, SetOption, complete_game, read_settings
from gamespec.errors import FileError, UsageError

if TYPE_CHECKING:
    from gamespec.printing.edition import Edition

Part = StrEnum("Part", ["rules", "cards"])
Paper = StrEnum("Paper", ["a4", "letter"])
Size = StrEnum("Size", ["poker", "bridge", "euro", "mini", "tarot", "square"])
Sheets = StrEnum("Sheets", {"two_sided": "two-sided", "folded": "folded", "fronts": "fronts"})
Target = StrEnum("Target", {"tabletop_simulator": "tabletop-simulator", "print_shop": "print-shop"})

_OUTPUT = "A .pdf file; a .html or .md file for the rules alone; or a folder, with --for."
_DIFF = "Only what differs from that game, with a list of the cards to take out."
_SHIFT = "Move the backs by so many millimetres to the right and down, for a printer that drifts."


def command(
    game: GameArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT)],
    only: Annotated[Part | None, typer.Option("--only", help="Leave out the other part.")] = None,
    paper: Annotated[Paper | None, typer.Option("--paper", help="The default is a4.")] = None,
    size: Annotated[Size | None, typer.Option("--size", help="Of the cards. The default is poker.")] = None,
    sheets: Annotated[
        Sheets | None, typer.Option("--sheets", help="Where the backs go. The default is two-sided.")
    ] = None,
    shift: Annotated[str | None, typer.Option("--shift-backs", metavar="X,Y", help=_SHIFT)] = None,
    low_ink: Annotated[bool, typer.Option("--low-ink", help="Outlines in place of colour, and no pictures.")] = False,
    diff: Annotated[
        str | None, typer.Option("--diff", metavar="OTHER", help=_DIFF, autocompletion=complete_game)
    ] = None,
    target: Annotated[Target | None, typer.Option("--for", help="Write the pieces as images, into a folder.")] = None,
    players: PlayersOption = None,
    settings: SetOption = None,
    lang: LangOption = None,
) -> None:
    """Print the rulebook, the cards and all else in the box.

    Without --players, the kit serves every number of players.

    \b
    Example:
      gamespec print fruit_ninja -o kit.pdf
    """
    from gamespec.files.writing import check_output, write_output
    from gamespec.printing.edition import load_edition
    from gamespec.printing.kit import Kit
    from gamespec.printing.sheets import PaperLayout
    from gamespec_compiler.diagnostics import printable

    suffix = "" if target else output.suffix.lower()
    for_paper = {"--paper": paper, "--sheets": sheets, "--shift-backs": shift}
    if target:
        _refuse(for_paper | {"--only rules": only == Part.rules}, f"`--for {target}` writes images of the pieces")
    elif suffix in (".html", ".md"):
        unfit = for_paper | {"--size": size, "--low-ink": low_ink, "--only cards": only == Part.cards}
        _refuse(unfit, f"A {suffix} file holds just the rules")
    elif suffix != ".pdf":
        raise UsageError(f"Cannot tell what to write to {output}. Name a .pdf, .html or .md file, or add `--for`.")
    elif only == Part.rules:
        _refuse({"--sheets": sheets, "--shift-backs": shift}, "With `--only rules` there are no sheets of cards")
    elif sheets not in (None, Sheets.two_sided):
        _refuse({"--shift-backs": shift}, f"With `--sheets {sheets}` nothing is printed on the other side")
    check_output(output)
    layout = PaperLayout(paper or Paper.a4, size or Size.poker, sheets or Sheets.two_sided, _read_shift(shift), low_ink)
    edition = load_edition(game, players, read_settings(settings), lang)
    kit = Kit(edition, layout, _other(diff, edition, players) if diff else None)
    if target:
        files = kit.for_print_shop() if target == Target.print_shop else kit.for_tabletop_simulator(output)
        _write_folder(output, files, edition)
    elif suffix == ".pdf":
        write_output(output, kit.pdf(with_rules=only != Part.cards, with_cards=only != Part.rules))
    else:
        write_output(output, kit.html() if suffix == ".html" else kit.markdown())
    for warning in edition.warnings:
        print(printable(f"warning: {warning}"), file=sys.stderr)
    for verb, box in (("Take out", kit.taken_out), ("Put in", kit.box)) if diff else ():
        things = [*((one.count, one.front.name) for one in box.stacks), *((1, one.title) for one in box.boards)]
        print(*(printable(f"{verb} {count} × {name}") for count, name in things), sep="\n", end="\n" * bool(things))


def _refuse(flags: Mapping[str, object], reason: str) -> None:
    if given := [flag for flag, value in flags.items() if value]:
        raise UsageError(f"{reason}, so leave out `{given[0]}`.")


def _read_shift(text: str | None) -> tuple[float, float]:
    from gamespec.printing.sheets import MOST_SHIFT

    try:
        right, down = map(float, (text or "0,0").split(","))
    except ValueError:
        right = down = math.inf
    if not (abs(right) <= MOST_SHIFT and abs(down) <= MOST_SHIFT):
        raise UsageError(f"`--shift-backs` takes two numbers from -{MOST_SHIFT:g} to {MOST_SHIFT:g}, like `1.5,-1`.")
    return right, down


def _other(name: str, edition: "Edition", players: int | None) -> "Edition":
    """With its own options, and with the same players and language as far as it has them."""
    from gamespec.game import load
    from gamespec.printing.edition import load_edition

    graph, lang = load(name).graph, edition.game.lang
    return load_edition(
        name, players if players in graph.player_counts else None, None, lang if lang in graph.languages else None
    )


def _write_folder(folder: Path, files: dict[str, bytes], edition: "Edition") -> None:
    from gamespec.files.writing import check_not_rules, write_output

    for name in files:
        check_not_rules(folder / name, edition.game.bundle, edition.game.title)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as problem:
        raise FileError(f"Cannot make the folder {folder}: {problem.strerror}.") from None
    for name, data in files.items():
        write_output(folder / name, data)
