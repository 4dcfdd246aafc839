"""Which cards the screen explains, and which ones a player means by a name or by a place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from gamespec.play.terminal.spelling import meant_by
from gamespec.presentation.cards import CardFace, components, face_of
from gamespec.presentation.faces import Faces, SeenPiece
from gamespec.presentation.table import Holding, PickedPiece, Place, ShownPile, Tabletop
from gamespec.seats.moves import Move
from gamespec.seats.values import Json
from gamespec.seats.wording import Wording
from gamespec_compiler.semantics.tables.spelling import name_for


class Lying(NamedTuple):
    """A piece that the seat can name, as it lies on the table."""

    pile: ShownPile
    at: int  # from the bottom
    places: tuple[str, ...]  # what can be typed for it, the shortest first: `@2`, `market@2`

    @property
    def piece(self) -> SeenPiece:
        return self.pile.pieces[self.at]

    @property
    def card(self) -> CardFace:
        return self.pile.cards[self.at]


def lying_on(table: Tabletop) -> Iterator[Lying]:
    """A row counts from 1 as it is drawn. A place with one pile, like a slot of a market, stands for its top piece."""
    places = [(area, place) for area in (*table.areas, table.players) for place in area.places]
    for pile in (one for one in table.middle if isinstance(one, ShownPile)):
        yield from _in_pile(pile, "")
    for area, place in places:
        piles = [one for one in place.holdings if isinstance(one, ShownPile)]
        is_alone = len(piles) == 1 and area is not table.players
        for pile in piles:
            yield from _in_pile(pile, _as_typed(place.name.text) if is_alone else "")


def worth_explaining(table: Tabletop) -> list[tuple[str, CardFace]]:
    """Those that a move can pick, with the whole row that one lies in; then the seat's own; then the others."""
    picked = {_sort(one.pile, one.piece) for move in table.touched for one in move if isinstance(one, PickedPiece)}
    picked_from = {key for key, *_ in picked}
    rows = {one.key for one in table.middle if one.key in picked_from and _is_a_row(one)}
    places = [one for move in table.touched for one in move if isinstance(one, Place)]
    offered = {
        pile.key for place in places for pile in place.holdings if isinstance(pile, ShownPile) and "top" in pile.styles
    }

    def urgency(one: Lying) -> int:
        if _sort(one.pile, one.piece) in picked or one.pile.key in offered | rows:
            return 0
        return 1 if one.pile.visibility == "private" else 3 if {"top", "count"} & set(one.pile.styles) else 2

    def place_in_row(one: Lying) -> str:
        return one.places[0] if one.pile.key in rows else ""

    def order(one: Lying) -> tuple[int, bool, int]:
        """A row keeps its order. Of the others the wordiest come first, since a small screen cuts the list short."""
        return urgency(one), not place_in_row(one), 0 if place_in_row(one) else -sum(map(len, one.card.text))

    cards: dict[CardFace, str] = {}
    for one in sorted((one for one in lying_on(table) if one.pile.has_faces and urgency(one) < 3), key=order):
        if one.card.corner or one.card.figures or one.card.text:
            cards.setdefault(evolve(one.card, counters=()), place_in_row(one))
    return [(place, card) for card, place in cards.items()]


def cards_meant(text: str, table: Tabletop | None, wording: Wording) -> list[CardFace]:
    """By a place, or by a name or its first letters. What is in the box is no secret, so any of that can be named."""
    faces, lying = Faces(wording), list(lying_on(table)) if table else []
    if pointed := at_place(text, lying):
        in_the_middle = [one for one in pointed if table and one.pile in table.middle]
        return list(dict.fromkeys(one.card for one in in_the_middle or pointed))
    with_counters = [one.piece.data for one in lying if one.card.counters]
    for pieces in (
        with_counters + [piece for piece, _ in components(wording.graph)],
        [one.piece.data for one in lying],
    ):
        named = [(_names(piece, faces), piece) for piece in pieces]
        if name_for(text) and (wanted := set(meant_by(name_for(text), [name for own, _ in named for name in own]))):
            return list(dict.fromkeys(face_of(piece, faces) for own, piece in named if own & wanted))
    return []


def words_by_place(moves: Sequence[Move], table: Tabletop, typed: str) -> list[str]:
    """What the moves call the pieces that lie at that place."""
    pointed = {_sort(one.pile, one.piece) for one in at_place(typed, list(lying_on(table)))}
    arguments = (
        pair for move, own in zip(moves, table.touched, strict=True) for pair in zip(move.args, own, strict=False)
    )
    words = (word for word, one in arguments if isinstance(one, PickedPiece) and _sort(one.pile, one.piece) in pointed)
    return list(dict.fromkeys(words)) if pointed else []


def at_place(word: str, lying: Sequence[Lying]) -> list[Lying]:
    typed = word.strip().casefold()
    return [one for one in lying if typed in (place.casefold() for place in one.places)]


def _names(piece: Json, faces: Faces) -> set[str]:
    names = (faces.wording.piece(piece), Wording(faces.graph).piece(piece), face_of(piece, faces).title)
    return set(map(name_for, names))


def _in_pile(pile: ShownPile, own_place: str) -> Iterator[Lying]:
    order = list(range(len(pile.pieces)))
    if "sorted" in pile.styles:
        order.sort(key=lambda at: pile.pieces[at].rank)
    for number, at in enumerate(order, 1):
        is_on_top = at == len(order) - 1
        is_drawn = not {"top", "count"} & set(pile.styles)
        if pile.pieces[at].name and (is_drawn or is_on_top):
            numbered = (f"@{number}", f"{_as_typed(pile.name.text)}@{number}") if is_drawn else ()
            yield Lying(pile, at, (*[own_place] * bool(own_place and is_on_top), *numbered))


def _is_a_row(holding: Holding) -> bool:
    return isinstance(holding, ShownPile) and holding.visibility == "open" and not {"top", "count"} & {*holding.styles}


def _as_typed(label: str) -> str:
    return "_".join(label.split())


def _sort(pile: ShownPile, piece: SeenPiece) -> tuple[object, ...]:
    """Pieces that look alike in one pile make one move."""
    return pile.key, *piece.face.items()
