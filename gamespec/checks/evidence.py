"""Saving the match that shows a finding, where it harms none of the user's files."""

import hashlib
import tempfile
from contextlib import suppress
from pathlib import Path

from gamespec.errors import FileError
from gamespec.files.cache import cache_folder
from gamespec.files.writing import write_atomically
from gamespec.match import Match
from gamespec.saves import dump_match

_MOST_KEPT = 200  # in the cache; the oldest make way


def save_evidence(match: Match, folder: Path | None) -> Path:
    """The file is named after its contents, so it replaces no other match. The default folder is the cache."""
    data = dump_match(match).encode("utf-8")
    stem = Path(match.game.bundle.main.name).stem[:40]
    home = folder or (cache_folder() or Path(tempfile.mkdtemp(prefix="gamespec-"))) / "findings"
    try:
        home.mkdir(parents=True, exist_ok=True)
    except OSError as problem:
        raise FileError(f"Cannot make the folder {home}: {problem.strerror}.") from None
    path = home / f"{stem}-{hashlib.sha256(data).hexdigest()[:8]}.json"
    if not (folder and path.exists()):  # the user may have played on from there
        write_atomically(path, data)
    if not folder:
        with suppress(OSError):
            for stale in sorted(home.glob("*.json"), key=lambda old: old.stat().st_mtime)[:-_MOST_KEPT]:
                stale.unlink()
    return path
