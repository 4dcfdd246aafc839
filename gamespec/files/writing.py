"""Writing a file whole or not at all."""

import os
import re
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from gamespec.errors import FileError

_SAVED_MATCH = re.compile(rb'\W*"format": *\d+,\s*"game":')


def write_output(path: Path, content: str | bytes) -> None:
    """Writes a picture, a page or a report. Those can be made again, so one replaces another without asking."""
    check_output(path)
    write_atomically(path, content.encode("utf-8", errors="replace") if isinstance(content, str) else content)


def check_output(path: Path) -> None:
    """A slip in a name, or a link, must not cost a spec or a saved match."""
    held = ""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                held = "a saved match" if _SAVED_MATCH.match(file.read(100)) else ""
            held = "a spec" if path.resolve().suffix.lower() == ".game" else held
    if held:
        raise FileError(f"{path} holds {held}, and was left as it is. Choose another name.")


def write_atomically(path: Path, data: bytes) -> None:
    """A crash or a full disk leaves the earlier file as it was. A link keeps pointing at the file."""
    draft = None
    try:
        target = path.resolve()
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
            path.write_bytes(data)
            return
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(0, "the file is read-only")
        draft = target.with_name(f".gamespec-{secrets.token_hex(6)}.tmp")
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except (OSError, ValueError, RuntimeError) as problem:
        raise FileError(f"Cannot write {path}: {getattr(problem, 'strerror', None) or problem}.") from None
    finally:
        if draft:
            with suppress(OSError):
                draft.unlink(missing_ok=True)
