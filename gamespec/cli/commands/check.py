import sys

import typer

from gamespec.cli.options import GameArguments


def command(games: GameArguments, strict: bool = False) -> None:
    """Find mistakes in the rules.

    \b
    Example:
      gamespec check my_game.game
    """
    from gamespec.files.library import Shelf, grammar
    from gamespec_compiler.pipeline import compile_game

    failed = False
    for game in games:
        shelf = Shelf()
        source = shelf.find(game)
        first = compile_game(source, shelf, grammar(), with_tests=True)
        counts = first.graph.player_counts[1:] if first.graph else ()
        others = [compile_game(source, shelf, grammar(), count) for count in counts]
        for diagnostic in dict.fromkeys(found for one in (first, *others) for found in one.diagnostics):
            print(diagnostic, end="\n\n", file=sys.stderr)
            failed = True
    raise typer.Exit(failed)
