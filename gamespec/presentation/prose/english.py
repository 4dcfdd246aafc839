"""The little English grammar that prose needs. Other languages get forms that need none."""

from gamespec_compiler.graph.words import ORIGINAL, plural

_DEEDS = {"has": "does not have", "can": "cannot", "may": "may not", "must": "need not"}
_PREPOSITIONS = ("in", "on", "at", "out", "off", "over", "under", "above", "below", "within", "next", "short")
_PARTICIPLES = ("won", "lost", "passed", "folded", "bid", "played", "moved", "acted", "voted")


def is_english(lang: str) -> bool:
    return lang.partition("_")[0] == ORIGINAL


def counted(noun: str, number: int | None) -> str:
    """The noun as it stands after that number, or after one that is not known."""
    return noun if number == 1 or noun.endswith("s") else "dice" if noun in ("die", "dice") else plural(noun)


def as_predicate(name: str) -> str:
    """What a yes-or-no name says of the one thing that it is about: "in stock" is "is in stock". Empty if unsure."""
    first, *rest = name.split()
    if first in _PARTICIPLES and not rest:
        return f"has {name}"
    is_adjective = not rest and not first.endswith("s") and first not in _DEEDS
    return f"is {name}" if is_adjective or first in _PREPOSITIONS else ""


def denied(predicate: str) -> str:
    """From "is open" to "is not open". Empty if there is no sure way."""
    verb, _, rest = predicate.partition(" ")
    if verb == "is" or (verb == "has" and rest.partition(" ")[0] in _PARTICIPLES):
        return f"{verb} not {rest}".strip()
    return f"{_DEEDS[verb]} {rest}".strip() if verb in _DEEDS else ""


def as_who_clause(claim: str, is_plural: bool) -> str:
    """From "that player has passed" to "who has passed", or "who have passed". Empty if unsure."""
    verb, _, rest = claim.removeprefix("that player ").partition(" ")
    if not claim.startswith("that player ") or verb not in ("is", "has") or "that player" in rest:
        return ""
    return f"who {({'is': 'are', 'has': 'have'}[verb]) if is_plural else verb} {rest}"


def is_a_whereabouts(name: str) -> bool:
    """Like "in play" or "on offer"."""
    return name.startswith(("in ", "on ", "at "))


def is_a_deed(word: str) -> bool:
    """Whether the first word of an action's name reads as a verb after its subject, like "claims"."""
    return word.endswith("s") and not word.endswith(("ss", "us")) and word not in ("is", "was", "has")


def not_done(verb: str) -> str:
    """From "claims" to "does not claim"."""
    if verb.endswith("ies") and len(verb) > 4:
        return f"does not {verb[:-3]}y"
    return f"does not {verb[:-2] if verb.endswith(('sses', 'shes', 'ches', 'xes', 'oes')) else verb[:-1]}"


def one_player(name: str) -> str:
    """A variable that holds a player: "the dealer", "the asked player"."""
    return f"the {name} player" if name.endswith(("ed", "ing", "est")) else f"the {name}"


def some_players(name: str) -> str:
    """A def that picks out players: "spies", "living players"."""
    return name if name.endswith("s") or " of " in name else f"{name} players"
