"""The face of a piece: the one model of it, which every front end draws in its own way.

It is made of the rules and of the fields that a seat knows, so it holds no secret that the view does not.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from attrs import evolve, frozen

from gamespec.presentation.faces import Faces, Label
from gamespec.presentation.phrases import capitalised
from gamespec.seats.values import Json, face_data, number_of, plain
from gamespec_compiler.graph.faces import FaceDesign, Inscription
from gamespec_compiler.graph.rules import Field, Kind, RuleGraph
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.graph.words import Blank


@frozen
class ShownField:
    """A field on a face. One that is `per` something has a value for each that says anything: `2 ruby`, `1 onyx`."""

    name: str  # empty where the values speak for themselves
    values: tuple[Label, ...]


@frozen
class CardFace:
    title: str
    corner: tuple[ShownField, ...]
    colour: str  # one of `COLOURS`, if any. The title, the corner or a figure says the same in words
    figures: tuple[ShownField, ...]  # the fields that have no other place
    counters: tuple[ShownField, ...]  # likewise, those that play changes. They are not printed
    text: tuple[str, ...]  # paragraphs, the card's rules among them
    picture: str  # for `files.pictures.find_picture`; empty if it has none


@frozen
class CardBack:
    """Two pieces of one kind that agree in the fields of `on_the_back` have equal backs."""

    name: str  # of the kind
    marks: tuple[Label, ...]  # one for each of those fields that says something
    colour: str  # that of the first mark that has one


def face_of(piece: Json, faces: Faces) -> CardFace:
    """`piece` is as a view has it. Whatever rests on a field that is not known is left out."""
    return _FaceMaker(piece, faces).face()


def drawn_face_of(piece: Json, faces: Faces) -> CardFace:
    """For a picture of a piece, where a name made for typing will not do: `lemon5` is "Lemon" with 5 in the corner."""
    return _FaceMaker(piece, faces).drawn_face()


def back_of(piece: Json, faces: Faces) -> CardBack:
    """`piece` is as a view has it. A field that is not known leaves no mark."""
    kind = faces.graph.kind_named(piece["kind"])
    marks = _FaceMaker(piece, faces).marks(on_the_back(faces.graph, kind))
    return CardBack(faces.name(kind.name).text, marks, next((mark.colour for mark in marks if mark.colour), ""))


def on_the_back(graph: RuleGraph, kind: Kind) -> list[int]:
    """The fields that some zone is `showing`, and one that is called `back`. No counter is printed."""
    shown = {at for zone in graph.zones if graph.kinds[zone.kind] is kind for at in zone.showing}
    return [at for at, field in enumerate(kind.fields) if (at in shown or field.name == "back") and not field.changes]


def counters_of(kind: Kind) -> list[Field]:
    """The fields that rules assign, but for those that a piece's name makes plain, like the face of a die."""
    in_name = {part.value for part in kind.label or () if isinstance(part, Blank)}
    if not kind.label:  # the name lists every field, but in `3-2` nothing says which number counts damage
        has_others = sum(field.type.sort is not Sort.FLAG for field in kind.fields) > 1
        in_name = {at for at, field in enumerate(kind.fields) if not (has_others and field.type.sort is Sort.NUMBER)}
    return [field for at, field in enumerate(kind.fields) if field.is_assigned and at not in in_name]


def has_a_face(graph: RuleGraph, kind: Kind) -> bool:
    """Whether the spec has put something on such pieces that is there to be read."""
    has_more = bool(counters_of(kind)) or any(field.per or field.type.sort is Sort.TEXT for field in kind.fields)
    return has_more or kind.name in graph.faces or any(graph.kinds[text.kind] is kind for text in graph.card_texts)


@lru_cache(maxsize=8)
def components(graph: RuleGraph) -> list[tuple[Json, int]]:
    """Each sort of piece in the box, with how many there are."""
    counts: dict[tuple[int, tuple[int, ...]], int] = {}
    for piece in graph.pieces:
        counts[piece.kind, piece.face] = counts.get((piece.kind, piece.face), 0) + 1
    return [(face_data(graph.kinds[kind], face), count) for (kind, face), count in counts.items()]


class _FaceMaker:
    def __init__(self, piece: Json, faces: Faces) -> None:
        self._piece, self._known, self._faces, self._wording = piece, piece["face"], faces, faces.wording
        self._kind = faces.graph.kind_named(piece["kind"])
        self._design = faces.graph.faces.get(self._kind.name, FaceDesign())

    def face(self) -> CardFace:
        design, fields = self._design, self._kind.fields
        in_name = [part.value for part in self._kind.label or () if isinstance(part, Blank)]
        written = (*design.corner, *design.text)
        placed = {*(design.title.fields if design.title else in_name), *(at for one in written for at in one.fields)}
        placed |= {part.value for part in design.picture if isinstance(part, Blank) and _is_text(fields[part.value])}
        changing = [at for at, field in enumerate(fields) if field.is_assigned and at not in placed]
        counters = changing if design.title else [at for at in changing if fields[at] in counters_of(self._kind)]
        placed.update(changing)
        # Lines of `text` say what is to be shown, but a colour is never the only sign of a field.
        rest = [at for at in range(len(fields)) if at not in placed and (not design.text or at == design.colour)]
        lines = [*design.text, *(Inscription(group) for group in self._grouped(rest))]
        figures = [line for line in lines if not line.templates and not _is_text(fields[line.fields[0]])]
        # The card's rules stand ahead of its Text fields, which are often mere flavour.
        split = next((at for at, line in enumerate(lines) if line not in figures and not line.templates), len(lines))
        opening, closing = (
            [self._words(one) for one in part if one not in figures] for part in (lines[:split], lines[split:])
        )
        rules = self._rules()
        paragraphs = "\n".join([*opening, *rules, *(text for text in closing if text not in rules)]).splitlines()
        gauges = self._gauges()
        # A number in the name stands in the corner of a picture.
        is_corner_free = not design.corner and not any(
            field.type.sort is Sort.NUMBER for field in self._naming_fields()
        )
        cornered = [one for one in gauges[:1] if is_corner_free and one.name and one.values[0].text.isdigit()]
        return CardFace(
            (design.title and self._words(design.title, always=True)) or self._wording.value(self._piece),
            tuple(filter(None, (self._figure(one, always=True) for one in design.corner))) or tuple(cornered),
            self._faces.colour(self._piece),
            (*filter(None, map(self._figure, figures)), *gauges[len(cornered) :]),
            tuple(filter(None, (self._figure(Inscription(group)) for group in self._grouped(counters)))),
            tuple(filter(None, map(str.strip, paragraphs))),
            self._picture(),
        )

    def drawn_face(self) -> CardFace:
        face, kind = self.face(), self._kind
        if self._design.title or self._wording.piece_name(self._piece) is None:
            return face
        named = [part.value for part in kind.label or () if isinstance(part, Blank)]
        if kind.label and not named:
            return evolve(face, title=capitalised(face.title))
        if self._has_own_words():
            words = (
                part if isinstance(part, str) else self._words(Inscription((part.value,)), always=True)
                for part in kind.label or ()
            )
            return evolve(face, title=capitalised(" ".join("".join(words).split())))
        named = named or [at for at, field in enumerate(kind.fields) if not (_is_text(field) or field.is_assigned)]
        numbers = [at for at in named if kind.fields[at].type.sort is Sort.NUMBER]
        spelt, counted = (
            [one for group in self._grouped(part) if (one := self._figure(Inscription(group), always=len(named) == 1))]
            for part in ([at for at in named if at not in numbers], numbers)
        )
        title = " ".join(value.text for figure in spelt for value in figure.values) or self._faces.name(kind.name).text
        corner = (*face.corner, *(figure for figure in counted if figure not in face.corner))
        figures = tuple(figure for figure in face.figures if figure not in (*spelt, *counted))
        return evolve(face, title=capitalised(title), corner=corner, figures=figures)

    def _has_own_words(self) -> bool:
        """Whether its name says more than its fields and its kind, as `${amount}` does."""
        own = " ".join(part for part in self._kind.label or () if isinstance(part, str))
        return re.sub(r"[\s_-]", "", own).lower() not in ("", self._kind.name.lower())

    def marks(self, indexes: Iterable[int]) -> tuple[Label, ...]:
        """A number comes with the name of its field."""
        figures = filter(None, (self._figure(Inscription(group), always=True) for group in self._grouped(indexes)))
        named = ((figure.name, value) for figure in figures for value in figure.values)
        return tuple(evolve(one, text=f"{name} {one.text}") if one.text[:1].isdigit() else one for name, one in named)

    def _naming_fields(self) -> list[Field]:
        fields, label = self._kind.fields, self._kind.label
        return [fields[part.value] for part in label if isinstance(part, Blank)] if label else [*fields]

    def _gauges(self) -> list[ShownField]:
        """As with a field, a flag that is set is its own name, and `no` and `none` say nothing."""
        faces = self._faces
        return [
            ShownField("", (faces.name(name),))
            if value is True
            else ShownField(faces.name(name).text, faces.value(value))
            for name, value in (faces.piece_gauges.on(self._piece) if faces.graph.piece_gauges else ())
            if value is not None and value is not False and value != []
        ]

    def _rules(self) -> list[str]:
        """Texts that share a translation have it once."""
        graph, fields = self._faces.graph, self._kind.fields
        face = [
            number_of(field.type, self._known[field.name]) if field.name in self._known else None for field in fields
        ]
        own = (text for text in graph.card_texts if graph.kinds[text.kind] is self._kind and text.is_on(face))
        return list(dict.fromkeys(map(self._wording.doc, own)))

    def _grouped(self, indexes: Iterable[int]) -> Iterator[tuple[int, ...]]:
        groups: dict[str, list[int]] = {}
        for at in indexes:
            groups.setdefault(self._kind.fields[at].declared, []).append(at)
        return map(tuple, groups.values())

    def _says_something(self, field: Field) -> bool:
        is_nought = (
            field.type.sort is Sort.NUMBER and (field.per or field.blank == 0) and not self._known.get(field.name)
        )
        return not is_nought and self._known.get(field.name) not in (None, "") and self._known[field.name] is not False

    def _words(self, line: Inscription, always: bool = False) -> str:
        """Words are left out if all their blanks are 0, `no`, `none` or empty: no card says "+0 coins"."""
        fields = [self._kind.fields[at] for at in line.fields]
        if not line.templates:
            figure = self._figure(line, always)
            return ", ".join(value.text for value in figure.values) if figure else ""
        values = [self._known.get(field.name) for field in fields]
        if any(field.name not in self._known for field in fields) or (fields and not (always or any(values))):
            return ""
        types = [field.type for field in self._kind.fields]
        return self._wording.fill(line.templates, types, [self._known.get(field.name) for field in self._kind.fields])

    def _figure(self, line: Inscription, always: bool = False) -> ShownField | None:
        if line.templates:
            return ShownField("", (Label(words),)) if (words := self._words(line, always)) else None
        fields = [self._kind.fields[at] for at in line.fields if self._kind.fields[at].name in self._known]
        is_one_number = always and len(line.fields) == 1 and all(field.type.sort is Sort.NUMBER for field in fields)
        values = tuple(self._value(field) for field in fields if is_one_number or self._says_something(field))
        if not values:
            return None
        is_plain = not fields[0].per and fields[0].type.sort in (Sort.FLAG, Sort.ENUM, Sort.TEXT)
        is_numeral = any(value.text.isdigit() for value in values)
        return ShownField("" if is_plain and not is_numeral else self._faces.name(fields[0].declared).text, values)

    def _value(self, field: Field) -> Label:
        value = self._known[field.name]
        own = Label(value, means=value) if _is_text(field) else self._faces.value(value)[0]
        if not field.per:
            return self._faces.name(field.name) if value is True else own
        key = self._faces.name(field.key_name)
        counts = field.type.sort is Sort.NUMBER and not key.text.isdigit()
        text = key.text if value is True else f"{own.text} {key.text}" if counts else f"{key.text}: {own.text}"
        return Label(text, key.colour, plain(field.per, field.key))

    def _picture(self) -> str:
        fields = self._kind.fields
        values = [
            part if isinstance(part, str) else self._known.get(fields[part.value].name) for part in self._design.picture
        ]
        if None in values or "" in values:
            return ""
        return "".join(("no", "yes")[value] if isinstance(value, bool) else str(value) for value in values)


def _is_text(field: Field) -> bool:
    return field.type.sort is Sort.TEXT
