"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from gamespec.errors import FileError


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
