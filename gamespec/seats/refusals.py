"""Why a move is refused, in words that can be translated."""

from collections.abc import Callable, Mapping, Sequence

from gamespec.errors import IllegalMove
from gamespec.seats.wording import translatable
from gamespec_compiler.diagnostics import listed

_REASONS = {
    "over": translatable("The match is over."),
    "turn": translatable("It is not your move."),
    "unknown": translatable("There is no such move."),
    "verb": translatable("`{verb}` is not a move now. The moves are {verbs}."),
    "form": translatable("`{verb}` is not a move now. You can play {forms}."),
    "arity": translatable("This move is written `{form}`."),
    "argument": translatable("`{word}` cannot be the {parameter} here. That can be {choices}."),
    "blank": translatable("`{word}` is not allowed here. {parameter} can be {choices}."),
    "no_argument": translatable("`{verb}` is not possible now, as there is nothing that you could choose for it."),
    "condition": translatable("`{move}` is not allowed now. {doc} It needs `{condition}`."),
    "explained": translatable("`{move}` is not allowed now. {doc}"),
    "item": translatable("`{word}` is not there to choose. You can choose {choices}."),
    "none_left": translatable("`{word}` is one too many, as nothing is left to choose."),
    "exactly": translatable("`{move}` is not allowed. Choose exactly {limit}."),
    "too_few": translatable("`{move}` is not allowed. Choose at least {limit}."),
    "too_many": translatable("`{move}` is not allowed. Choose at most {limit}."),
    "which": translatable("`{word}` could be {choices}."),
    "begun": translatable("You have begun `{move}`, and must go on from there."),
    "unclear": translatable("`{move}` fits more than one move: {choices}."),
}
# Stands in where the spec's name for an argument, like `c`, would tell a player nothing.
_NAMELESS = translatable("`{word}` is not allowed here. You can choose {choices}.")
# Comes first, or the condition that all the other pieces fail would seem to be about the one that was named.
_ABSENT = translatable("`{absent}` is not there to choose.")
# Each follows its reason, where there is such a detail.
_ADDITIONS = {
    "numbers": translatable("Here that would be `{numbers}`."),
    "source": translatable("It needs `{source}`."),
}
_SHORTEST_NAME = 3
_MOST_LISTED = 16


def refuse(reason: str, **details: Sequence[str]) -> IllegalMove:
    """Its message is English. It keeps the reason and the details, each a text or a list, for other languages."""
    return IllegalMove(word_refusal(reason, details, translate=str), reason, details)


def word_refusal(reason: str, details: Mapping[str, Sequence[str]], translate: Callable[[str], str]) -> str:
    joint = translate("and" if reason == "verb" else "or")
    blanks = {key: one if isinstance(one, str) else listed(one, joint, _MOST_LISTED) for key, one in details.items()}
    is_nameless = reason in ("argument", "blank") and len(details["parameter"]) < _SHORTEST_NAME
    sentences = [_ABSENT] * bool(details.get("absent")) + [_NAMELESS if is_nameless else _REASONS[reason]]
    sentences += (sentence for detail, sentence in _ADDITIONS.items() if details.get(detail))
    return " ".join(" ".join(map(translate, sentences)).format(**blanks).split())
