"""The few words that a diagram adds to the author's, in the game's language."""

import tomllib
from functools import cache
from importlib import resources

from attrs import frozen

from gamespec_compiler.graph.words import ORIGINAL


def asset(name: str) -> str:
    return (resources.files(__package__) / "assets" / name).read_text(encoding="utf-8")


@cache
def _words(lang: str) -> dict[str, str]:
    tables: dict[str, dict[str, str]] = tomllib.loads(asset("words.toml"))
    return tables[ORIGINAL] | tables.get(lang.replace("-", "_").partition("_")[0].lower(), {})


@frozen
class Vocabulary:
    lang: str

    def __call__(self, key: str, *parts: object) -> str:
        return _words(self.lang)[key].format(*parts)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
