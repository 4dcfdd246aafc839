"""The command line: a thin shell over the library, with one module in `commands/` for each command."""

import gc
import io
import os
import sys

from gamespec.errors import Error, UsageError


def main() -> None:
    """Exits with 0 for success, 1 for a fault in a spec, a file or a test, and 2 for a wrong call."""
    gc.set_threshold(50_000)  # imports make many objects and no garbage, and collecting slows every start
    from gamespec.cli.app import build_app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal that lacks a letter is no reason to stop
    try:
        try:
            build_app(sys.argv[1:])(prog_name="gamespec")
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except Error as problem:
        print(problem, file=sys.stderr)
        sys.exit(2 if isinstance(problem, UsageError) else 1)
    except OSError as problem:
        # Whatever is still buffered cannot be written either, and Python would complain at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(problem, BrokenPipeError):
            print(f"{problem.filename or 'gamespec'}: {problem.strerror or problem}.", file=sys.stderr)
        sys.exit(1)
