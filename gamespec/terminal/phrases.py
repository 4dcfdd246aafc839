"""The runner's own words, in English, Spanish and French. A game in any other language gets the English."""

from collections.abc import Sequence

_LANGUAGES = ("en", "es", "fr")
_PHRASES: dict[str, tuple[str, str, str]] = {
    "and": ("and", "y", "et"),
    "or": ("or", "o", "ou"),
    "yes": ("yes", "sí", "oui"),
    "no": ("no", "no", "non"),
    "none": ("none", "nada", "rien"),
    "score": ("score", "puntos", "score"),
    "top": ("top", "arriba", "dessus"),
    # The result.
    "wins": ("{names} wins!", "¡Gana {names}!", "{names} gagne !"),
    "share_the_win": ("{names} share the win.", "{names} comparten la victoria.", "{names} se partagent la victoire."),
    "draw": ("It is a draw.", "Es un empate.", "Match nul."),
    "nobody_wins": ("Nobody wins.", "No gana nadie.", "Personne ne gagne."),
}


class Phrases:
    def __init__(self, lang: str | None) -> None:
        code = (lang or "").lower().partition("_")[0]
        self._column = _LANGUAGES.index(code) if code in _LANGUAGES else 0

    def say(self, key: str, **blanks: object) -> str:
        return _PHRASES[key][self._column].format(**blanks).strip()

    def listed(self, words: Sequence[str], last: str = "and") -> str:
        return f" {self.say(last)} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
