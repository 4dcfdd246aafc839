import sys
from pathlib import Path
from typing import Annotated

import typer

from gamespec.errors import Error


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The .game files.", readable=False)],
    check: Annotated[bool, typer.Option("--check", help="Change nothing, and fail if a file would change.")] = False,
) -> None:
    """Tidy the spacing of specs.

    Comments, line breaks and meaning stay as they are. A file with mistakes is left untouched.

    \b
    Example:
      gamespec fmt my_game.game
    """
    from gamespec.files.formatting import formatted_file
    from gamespec.files.writing import write_atomically
    from gamespec_compiler.diagnostics import printable

    failed = False
    for path in files:
        try:
            data = formatted_file(path)
            if data is not None and not check:
                write_atomically(path, data)
        except Error as problem:
            print(problem, printable(f"{path} is left as it was."), sep="\n", file=sys.stderr)
            failed = True
            continue
        if data is not None:
            print(printable(f"{path} needs formatting." if check else f"Formatted {path}."))
            failed |= check
    if failed:
        raise typer.Exit(1)
