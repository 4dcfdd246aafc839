"""The scripts and styles of the pages, and the languages that they come in."""

from functools import cache
from importlib import resources

from babel import Locale, UnknownLocaleError

from gamespec.diagrams import palette
from gamespec.presentation.phrases import LOCALES, capitalised
from gamespec_compiler.graph.words import ORIGINAL

_FOLDERS = (
    resources.files("gamespec.presentation") / "templates",
    resources.files("gamespec.presentation") / "browser",
    resources.files("gamespec.printing") / "templates",
    resources.files(__package__) / "templates",
)


@cache
def static_files() -> dict[str, bytes]:
    """By name. A request never becomes a path."""
    files = (file for folder in _FOLDERS for file in folder.iterdir() if file.name.endswith((".js", ".css")))
    return {file.name: file.read_bytes() for file in files} | {"flow.css": _flow_colours().encode()}


def _flow_colours() -> str:
    """The content policy forbids the style sheet that a diagram can bring along."""
    return "\n".join(
        f'.flow [{part}="{colour.light}"] {{ {part}: light-dark({colour.light}, {colour.dark}); }}'
        for colour in palette.ALL
        for part in ("fill", "stroke")
    )


def own_languages() -> list[str]:
    return [ORIGINAL, *sorted(file.name.removesuffix(".po") for file in LOCALES.iterdir())]


def choose_language(wishes: str, offered: list[str]) -> str:
    """The wishes are as in `Accept-Language`, which browsers put in order."""
    codes = {code.lower(): code for code in offered}
    wished = (wish.partition(";")[0].strip().lower().replace("-", "_") for wish in wishes.split(","))
    return next(filter(None, (codes.get(one) or codes.get(one.partition("_")[0]) for one in wished)), ORIGINAL)


def language_name(code: str) -> str:
    """In that language."""
    try:
        name = Locale.parse(code).get_display_name() or code
    except (UnknownLocaleError, ValueError):
        return code
    return capitalised(name)
