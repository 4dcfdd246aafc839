"""The liberties that a player may take in typing a word."""

import re
import unicodedata
from collections.abc import Iterable

_MOST_WORDS_IN_A_VERB = 6


def fold(word: str) -> str:
    """The same for words that differ only in letter case or in how their accents are stored."""
    return unicodedata.normalize("NFC", word).casefold()


def loosely(word: str) -> str:
    """Without letter case, accents or the dashes inside, so that `qs` begins `Q-spades` and `limon` is `limón`."""
    letters = "".join(
        letter for letter in unicodedata.normalize("NFKD", fold(word)) if not unicodedata.combining(letter)
    )
    return re.sub(r"(?<=\D)[-_]|(?<=\d)[-_](?=\D)", "", letters)


def join_verb(words: list[str], verbs: Iterable[str]) -> list[str]:
    """A verb like `no_thanks` can be typed as it reads."""
    known = set(map(fold, set(verbs)))
    for length in range(min(len(words), _MOST_WORDS_IN_A_VERB), 1, -1):
        if fold(verb := "_".join(words[:length])) in known and fold(words[0]) not in known:
            return [verb, *words[length:]]
    return words
