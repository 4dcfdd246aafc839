"""Our own words, in a player's language. The English stands in the code, and `locales/` has a file for each other."""

import io
import re
from collections.abc import Callable, Sequence
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib import resources

from gamespec.errors import IllegalMove
from gamespec.seats.refusals import word_refusal

LOCALES = resources.files(__package__) / "locales"
Say = Callable[..., str]  # `Phrases.say`


@cache
def catalogue(lang: str | None) -> NullTranslations:
    """`pt_BR` takes `pt_BR.po`, or else `pt.po`. A missing language or phrase stays English."""
    files = {file.name.lower(): file for file in LOCALES.iterdir()}
    parts = re.split("[-_]", (lang or "").lower())
    file = files.get("_".join(parts) + ".po") or files.get(parts[0] + ".po")
    if not file:
        return NullTranslations()
    from babel.messages import mofile, pofile  # slow to import, and English does without it

    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.BytesIO(file.read_bytes())))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


class Phrases:
    """Give these methods the English as a literal, with named `{blanks}`, or marked by `translatable`."""

    def __init__(self, lang: str | None) -> None:
        self._catalogue = catalogue(lang)

    def say(self, english: str, /, **blanks: object) -> str:
        return self._catalogue.gettext(english).format(**blanks)

    def say_in(self, context: str, english: str, /, **blanks: object) -> str:
        """For English words that other languages put differently in different places."""
        return self._catalogue.pgettext(context, english).format(**blanks)

    def say_count(self, one: str, many: str, count: int, /, **blanks: object) -> str:
        return self._catalogue.ngettext(one, many, count).format(count=count, **blanks)

    def refusal(self, refusal: IllegalMove) -> str:
        return word_refusal(refusal.reason, refusal.details, self._catalogue.gettext)

    def shortened(self, lines: Sequence[str], most: int) -> list[str]:
        if len(lines) <= most:
            return list(lines)
        return [*lines[: most - 1], "… " + self.say("and {count} more", count=len(lines) - most + 1)]

    def listed(self, words: Sequence[str], alternatives: bool = False) -> str:
        joint = self.say("or") if alternatives else self.say("and")
        return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


ENGLISH = Phrases(None)  # words that go through it are data, and are extracted for translators all the same


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def first_sentence(text: str) -> str:
    """With the dagger of a footnote that follows it."""
    return re.split(r"(?<=[.!?†])\s+(?=[^a-z])", text, maxsplit=1)[0]
