"""Writing a file whole or not at all."""

import os
import re
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from gamespec.errors import FileError

if TYPE_CHECKING:
    from gamespec.files.library import Bundle

_SAVED_MATCH = re.compile(rb'\W*"format": *\d+,\s*"game":')
_DRAFT = re.compile(r"\.gamespec-[0-9a-f]{12}\.tmp")
_DRAFT_SECONDS = 60  # far longer than a writer that has no lock leaves one untouched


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


def check_not_rules(path: Path, rules: "Bundle", title: str) -> None:
    """Nor may it cost a card table, which only the game that reads it can tell from any other CSV file."""
    if any(Path(source.name).resolve() == path.resolve() for source in rules.links.values()):
        raise FileError(f"{path} is part of the rules of {title}. Choose another name.")


def write_atomically(path: Path, data: bytes) -> None:
    with drafting(path) as draft:
        draft.write(data)


class DraftFile:
    def __init__(self, path: Path, file: BinaryIO) -> None:
        self._path, self._file = path, file

    def write(self, data: bytes) -> None:
        with _reporting(self._path):
            self._file.write(data)
            self._file.flush()

    def cut(self, size: int) -> None:
        with suppress(OSError):  # what has gone down a pipe cannot be taken back
            self._file.truncate(size)


@contextmanager
def drafting(path: Path) -> Iterator[DraftFile]:
    """An error, a crash or a full disk leaves the earlier file as it was. A link keeps pointing at the file."""
    with ExitStack() as leaving:
        with _reporting(path):
            target = path.resolve()
            is_device = path.exists() and not path.is_file()  # such as /dev/stdout, which must not be replaced
            if not is_device:
                if target.exists() and not os.access(target, os.W_OK):
                    raise PermissionError(0, "the file is read-only")
                _remove_abandoned_drafts(target.parent)
                leaving.callback(_quietly, (draft := target.with_name(f".gamespec-{secrets.token_hex(6)}.tmp")).unlink)
            leaving.callback(_quietly, (file := path.open("wb") if is_device else draft.open("xb")).close)
            is_locked = is_device or _lock(file.fileno(), wait=True)
        yield DraftFile(path, file)
        if is_device:
            return
        with _reporting(path):
            os.fsync(file.fileno())
            if not is_locked:
                file.close()  # Windows cannot rename an open file
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError) as problem:
        raise FileError(f"Cannot write {path}: {getattr(problem, 'strerror', None) or problem}.") from None


def _quietly(tidy_up: Callable[[], None]) -> None:
    with suppress(OSError):
        tidy_up()


@lru_cache(maxsize=256)  # once is enough, and a large folder is slow to list
def _remove_abandoned_drafts(folder: Path) -> None:
    """A process that is killed as it writes leaves its draft behind."""
    with suppress(OSError):
        for name in filter(_DRAFT.fullmatch, os.listdir(folder)):  # noqa: PTH208 (no `Path` for each file)
            with suppress(OSError):
                if _is_abandoned(folder / name):
                    (folder / name).unlink()


def _is_abandoned(draft: Path) -> bool:
    """A writer holds a lock from before its first byte until the draft has its real name."""
    facts = draft.lstat()
    if not stat.S_ISREG(facts.st_mode):
        return False
    with draft.open("rb") as file:
        is_free = _lock(file.fileno(), wait=False) and facts.st_size > 0
    return is_free or time.time() - facts.st_mtime > _DRAFT_SECONDS


def _lock(descriptor: int, wait: bool) -> bool:
    """False where there are no locks. Raises `BlockingIOError` if a writer has it and we do not wait."""
    if sys.platform == "win32":
        return False
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX if wait else fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        raise
    except OSError:
        return False
    return True
