import sys
from typing import Annotated

import typer


def command(
    # Many editors add this flag by themselves.
    _stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,
) -> None:
    """Serve an editor, as its language server.

    It gives mistakes as you type, completion, hover, rename and formatting.
    The editor starts this by itself, and talks to it on standard input and output.

    \b
    Example:
      gamespec lsp
    """
    from gamespec.authoring.language_server.server import serve

    if sys.stdin.isatty():
        print("This is for an editor to start. Press Ctrl-D to stop it.", file=sys.stderr)
    serve()
