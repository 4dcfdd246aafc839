"""How a piece or a name is drawn in a browser: `Look` and `Tag` in screen.d.ts."""

from collections.abc import Iterable

from gamespec.presentation.cards import CardFace, ShownField, back_of, drawn_face_of, has_a_face
from gamespec.presentation.faces import Faces, Label, SeenPiece
from gamespec.presentation.phrases import capitalised
from gamespec.presentation.rolls import dice_of
from gamespec.seats.values import Json

MOST_PIPS = 6
_LONGEST_RANK = 2  # letters. Such a word stands in the corner, like the Q of a queen


def filled(**parts: object) -> dict[str, Json]:
    """Without what is empty, false or None. A nought stays."""
    return {key: part for key, part in parts.items() if part or type(part) is int}


def tag_of(label: Label, faces: Faces) -> Json:
    sign = faces.graph.signs.get(label.means) if isinstance(label.means, str) else None
    return {"text": label.text, **filled(colour=label.colour, sign=sign)}


def look_of(piece: SeenPiece, is_token: bool, faces: Faces) -> Json:
    kind = faces.graph.kind_named(piece.kind)
    is_printed = has_a_face(faces.graph, kind)
    is_die = ("kind", kind.name) in dice_of(faces.graph) and not is_printed
    common = {"kind": kind.name, "shape": "token" if is_token else "die" if is_die else "card"}
    if piece.name is None:
        return common | _back(piece, faces)
    card, owner = drawn_face_of(piece.data, faces), piece.holder
    owned = piece.owners[:1]
    figures, counters = (_worded(part, leaving=owned) for part in (card.figures, card.counters))
    title, corner, emblem = _heading(piece, card, is_printed, faces)
    name = card.title if is_printed else piece.name if not title else " ".join([title, *corner])
    spoken = [name, owner.text if owner else "", *(_worded(card.corner) if is_printed else ()), *figures, *counters]
    return common | filled(
        name=name,
        spoken=". ".join([", ".join(filter(None, spoken)), *(line.removesuffix(".") for line in card.text)]),
        isKnown=len(piece.face) == len(kind.fields),
        isPeeked=piece.is_face_down,
        isPrinted=is_printed,
        colour=card.colour,
        title=title,
        corner=corner,
        emblem=emblem,
        pips=is_die and not title and all(field.type.high <= MOST_PIPS for field in kind.fields) and pips_of(emblem),
        picture=card.picture,
        figures=_worded(card.corner) * (len(corner) > 1 and is_printed) + figures,
        text=card.text,
        counters=counters,
        owner=owner and tag_of(owner, faces),
    )


def short_name(look: Json) -> str:
    """A card with no title goes by its corner, like Q♠."""
    return str(look["name"]) if "title" in look or "corner" not in look else "".join(look["corner"])


def pips_of(value: str) -> int | None:
    return int(value) if value in map(str, range(1, MOST_PIPS + 1)) else None


def _back(piece: SeenPiece, faces: Faces) -> Json:
    back, hidden = back_of(piece.data, faces), faces.phrases.say_in("table", "face down")
    clues = [tag_of(clue, faces) for clue in piece.clues]
    name = ", ".join([f"{back.name} {hidden}", *(clue.text for clue in piece.clues)])
    return filled(name=name, spoken=name, isBack=True, clues=clues, colour=back.colour or piece.colour)


def _heading(piece: SeenPiece, card: CardFace, is_printed: bool, faces: Faces) -> tuple[str, list[str], str]:
    """The title, the corner and the emblem. A card that is only a rank and a sign, or only a number, has no title."""
    signs, corner = faces.graph.signs, [value.text for figure in card.corner for value in figure.values]
    words = [name if value is True else value for name, value in piece.face.items() if value not in (None, False)]
    sign = next((signs[word] for word in (*words, *piece.face) if word in signs and piece.face.get(word, True)), "")
    if is_printed:
        return card.title, corner, sign
    parts = card.title.casefold().split()
    named = [faces.name(word) for word in words if isinstance(word, str) and faces.name(word).text.casefold() in parts]
    if ranks := [one.text for one in named if len(one.text) <= _LONGEST_RANK and one.means not in signs]:
        rest = [one.text for one in named if one.text not in ranks and one.means not in signs]
        if len(named) == len(parts) and not corner:
            return " ".join(rest), [*ranks, *filter(None, [sign])], sign or ranks[0]
    is_nameless = len(corner) == 1 and card.title == capitalised(faces.name(piece.kind).text)
    return "" if is_nameless else card.title, corner, sign or (corner[0] if len(corner) == 1 else "")


def _worded(figures: Iterable[ShownField], leaving: Iterable[Label] = ()) -> list[str]:
    left_out = [[label.means] for label in leaving]
    kept = (figure for figure in figures if [value.means for value in figure.values] not in left_out)
    return [f"{figure.name} {', '.join(value.text for value in figure.values)}".strip() for figure in kept]
