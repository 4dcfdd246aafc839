import sys

import typer

from gamespec.cli.options import GameArguments


def command(games: GameArguments) -> None:
    """Run the tests that are written in a spec.

    \b
    Example:
      gamespec test fruit_ninja
    """
    from gamespec.files.library import Shelf
    from gamespec.game import compiled
    from gamespec.testing.running import run_scenario
    from gamespec_compiler.diagnostics import printable

    failed = False
    for game in games:
        shelf = Shelf()
        outcomes = [run_scenario(one) for one in compiled(shelf.find(game), shelf, with_tests=True).scenarios]
        for outcome in outcomes:
            if outcome.failure:
                print(printable(f'FAILED "{outcome.scenario.name}"'), outcome.failure, "", sep="\n", file=sys.stderr)
                failed = True
        print(printable(f"{game}: {sum(not one.failure for one in outcomes)} of {len(outcomes)} tests pass."))
    raise typer.Exit(failed)
