"""What the players of a match are called."""

import unicodedata
from collections.abc import Sequence

from gamespec.game import Game
from gamespec.match import Match
from gamespec.notes import noted_by_seat
from gamespec.seats.spelling import loosely
from gamespec.seats.wording import Wording
from gamespec_compiler.diagnostics import printable

LONGEST_NAME = 20


def names_of(match: Match) -> tuple[str, ...]:
    noted = noted_by_seat(match, "names")
    if noted and are_good_names(noted, match.game):
        return tuple(noted)
    return tuple(default_names(match.game))


def default_names(game: Game) -> list[str]:
    return [*map(game.wording.label, game.graph.player.words)]


def wording_of(match: Match) -> Wording:
    """In the match's language, with its players' names."""
    return Wording(match.game.graph, match.game.lang, names_of(match))


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def are_good_names(names: Sequence[str], game: Game) -> bool:
    """Each can be typed in a move without being taken for another seat, whose `P2` always works as well."""
    spelled = [loosely(name.replace(" ", "_")) for name in names]
    numbered = [loosely(word) for word in game.graph.player.words]
    return len(set(spelled)) == len(names) and all(
        0 < len(name) <= LONGEST_NAME and name == tidy_name(printable(name)) and (word == own or word not in numbered)
        for name, word, own in zip(names, spelled, numbered, strict=True)
    )
