"""One side of a piece as it is printed: nothing but words, colours and the path of a picture."""

import itertools
import re
from typing import Literal

from attrs import frozen

from gamespec.presentation.cards import ShownField, back_of, drawn_face_of
from gamespec.presentation.faces import Faces, Label
from gamespec.presentation.phrases import capitalised, first_sentence
from gamespec.seats.values import Json
from gamespec_compiler.graph.rules import Kind, RuleGraph
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.graph.words import Blank

Shape = Literal["card", "token"]
_BONUS = re.compile(r"(?=.*\d)[^.!?]{1,20}")


@frozen
class Mark:
    """A figure on a piece. One like a cost in several goods has a value for each, and is only ever shown whole."""

    name: str  # empty where the values speak for themselves
    values: tuple[tuple[str, str], ...]  # each with its colour

    @property
    def value(self) -> str:
        return ", ".join(text for text, _ in self.values)

    def __str__(self) -> str:
        return f"{self.name} {self.value}".strip()


@frozen
class Look:
    """Two sides that are equal cannot be told apart on paper."""

    shape: Shape
    name: str  # for lists and messages; it is not printed on the piece
    title: str
    colour: str = ""
    sort: str = ""  # what the title is one of, where the pieces of a kind differ in that
    corner: tuple[Mark, ...] = ()
    figures: tuple[Mark, ...] = ()
    bonuses: tuple[str, ...] = ()  # short lines with a number, like "+2 cards"
    text: tuple[str, ...] = ()
    picture: str = ""
    sign: str = ""  # from `display`; it stands in for a picture
    is_back: bool = False
    reminder: str = ""  # what it is good for, where it has no text of its own


def front_look(piece: Json, faces: Faces) -> Look:
    graph, face = faces.graph, drawn_face_of(piece, faces)
    kind, corner = graph.kind_named(piece["kind"]), _marks(face.corner)
    marks = ", ".join(mark.text for mark in back_of(piece, faces).marks)
    bonuses = tuple(itertools.takewhile(_BONUS.fullmatch, face.text))
    return Look(
        shape_of(graph, kind),
        spelt_name(piece, faces) + (f" ({marks})" if marks else ""),
        face.title,
        face.colour,
        _sort_of(piece, kind, faces),
        corner,
        _marks(face.figures),
        bonuses,
        face.text[len(bonuses) :],
        face.picture,
        _sign_of(piece, graph),
        reminder="" if face.text else _reminder(piece, kind, faces),
    )


def back_look(piece: Json, faces: Faces) -> Look:
    """It has no title of a game, so that a variant's cards go with the old ones. Only later kinds are named."""
    graph, back = faces.graph, back_of(piece, faces)
    shape = shape_of(graph, graph.kind_named(piece["kind"]))
    first = next(kind for kind in graph.kinds if shape_of(graph, kind) == shape)
    title = "" if first.name == piece["kind"] else capitalised(back.name)
    marks = tuple(Mark("", ((mark.text, mark.colour),)) for mark in back.marks)
    name = " ".join(map(str, marks)) or back.name
    return Look(shape, name, title, back.colour, figures=marks, is_back=True)


def named_look(shape: Shape, name: Label, graph: RuleGraph, owner: Label | None = None) -> Look:
    """For what has nothing on it but a name: a place, a pawn, a player's stone."""
    title, figures = capitalised(name.text), (Mark("", ((owner.text, ""),)),) if owner else ()
    full = f"{title} ({owner.text})" if owner else title
    return Look(shape, full, title, (owner or name).colour, figures=figures, sign=graph.signs.get(name.means, ""))


def spelt_name(piece: Json, faces: Faces) -> str:
    """With the numbers that are a part of its name: "Lemon 5"."""
    face, design = drawn_face_of(piece, faces), faces.graph.faces.get(piece["kind"])
    numbers = () if design and design.corner else _marks(face.corner)
    return " ".join([face.title, *(mark.value for mark in numbers)])


def shape_of(graph: RuleGraph, kind: Kind) -> Shape:
    zones = (zone for zone in graph.zones if graph.kinds[zone.kind] is kind)
    return "token" if any("tokens" in graph.hints.get(zone.name, ()) for zone in zones) else "card"


def _marks(figures: tuple[ShownField, ...]) -> tuple[Mark, ...]:
    return tuple(Mark(figure.name, tuple((one.text, one.colour) for one in figure.values)) for figure in figures)


def _sort_of(piece: Json, kind: Kind, faces: Faces) -> str:
    named = (kind.fields[part.value] for part in kind.label or () if isinstance(part, Blank))
    sorts = (field for field in named if field.type.sort is Sort.ENUM and field.type.optional)
    return next((faces.name(field.type.name).text for field in sorts if piece["face"].get(field.name)), "")


def _sign_of(piece: Json, graph: RuleGraph) -> str:
    """That of a value, or else of a field that says something. A player's would hide what the piece is."""
    face = {name: value for name, value in piece["face"].items() if value and value not in graph.player.words}
    return next((graph.signs[word] for word in (*face.values(), *face) if word in graph.signs), "")


def _reminder(piece: Json, kind: Kind, faces: Faces) -> str:
    """A piece that is named like a move is for making that move. It has the first sentence of its doc comment."""
    named = (kind.fields[part.value] for part in kind.label or () if isinstance(part, Blank))
    words = (piece["face"].get(field.name) for field in named if field.type.sort is Sort.ENUM)
    docs = (faces.wording.doc_of("move", word) for word in words if word)
    return first_sentence(next(filter(None, docs), ""))
