"""The user's cache folder. Whatever is in it can be made again."""

from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path | None:
    """None if it cannot be made."""
    try:
        return user_cache_path("gamespec", appauthor=False, ensure_exists=True)
    except OSError:
        return None
