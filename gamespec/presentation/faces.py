"""How names, values and pieces look, to any front end. Colour only ever repeats or adorns what the text says."""

import itertools
from functools import cached_property

from attrs import frozen

from gamespec.presentation.phrases import Phrases
from gamespec.presentation.piece_gauges import PieceGauges
from gamespec.seats.values import Json, number_of
from gamespec.seats.wording import Wording, translatable
from gamespec_compiler.graph.rules import Field, Zone
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.graph.words import COLOURS, Blank

_SEAT_COLOURS = ("cyan", "magenta", "orange", "blue", "green", "purple", "yellow", "red")
_MOST_VALUES = 1_000  # whose labels are kept
_BUILT_IN = (translatable("score"), translatable("yes"), translatable("no"), translatable("none"))


@frozen
class Label:
    text: str  # in the players' words
    colour: str = ""  # one of `COLOURS`, if any
    means: Json = ""  # the name or the value, as a view has it


@frozen
class SeenPiece:
    kind: str
    face: dict[str, Json]  # the fields that the seat knows
    name: str | None  # if those are enough for one
    colour: str
    is_face_down: bool
    clues: tuple[Label, ...]  # a word for each known field that says something
    owners: tuple[Label, ...]  # those of the clues that are players, and that its name leaves out
    holder: Label | None  # the first such player, as a name
    rank: tuple[tuple[bool, int], ...]  # sorts by owner, then by name. What is blank or unknown comes last

    @property
    def data(self) -> Json:
        """As a view has it."""
        return {"kind": self.kind, "face": self.face}


class Faces:
    def __init__(self, wording: Wording) -> None:
        self.wording, self.graph, self.phrases = wording, wording.graph, Phrases(wording.lang)
        self._colours = dict(zip(self.graph.player.words, itertools.cycle(_SEAT_COLOURS), strict=False))
        self._colours |= {colour: colour for colour in COLOURS}
        self._colours |= {name: one for name, styles in self.graph.hints.items() for one in styles if one in COLOURS}
        self._pieces: dict[tuple[object, ...], SeenPiece] = {}  # most of a deck looks the same
        self._names: dict[str, Label] = {}
        self._values: dict[tuple[object, ...], tuple[Label]] = {}

    @cached_property
    def piece_gauges(self) -> PieceGauges:
        return PieceGauges(self.graph)

    def name(self, name: str) -> Label:
        """The language's own words are translated even where the spec does not do it."""
        if name not in self._names:
            text = self.wording.label(name)
            text = self.phrases.say(name) if text == name and name in _BUILT_IN else text
            self._names[name] = Label(text, self.colour(name), name)
        return self._names[name]

    def player(self, seat: int) -> Label:
        return self.name(self.graph.player.words[seat])

    def colour(self, value: Json) -> str:
        """A piece has the colour that its `face` gives it, or else that of the first known field that has one."""
        if isinstance(value, dict):
            kind, design, face = (
                self.graph.kind_named(value["kind"]),
                self.graph.faces.get(value["kind"]),
                value["face"],
            )
            if design and design.colour is not None:
                return self._colour_by(field := kind.fields[design.colour], face.get(field.name))
            fields = (field for field in kind.fields if field.name in face and field.type.sort is not Sort.TEXT)
            words = (field.name if face[field.name] is True else face[field.name] for field in fields)
            return next(filter(None, map(self.colour, words)), "")
        return self._colours.get(value, "") if isinstance(value, str) else ""

    def _colour_by(self, field: Field, value: Json) -> str:
        """The values that `display` gives no colour share out those that are left."""
        if value is None or value is False:
            return ""
        words = [field.name] if value is True else list(map(field.type.word, field.type.values))
        taken = {word: self._colours[word] for word in words if word in self._colours}
        spare = [colour for colour in _SEAT_COLOURS if colour not in taken.values()] or _SEAT_COLOURS
        colours = dict(zip((word for word in words if word not in taken), itertools.cycle(spare), strict=False))
        return (colours | taken)[field.name if value is True else str(value)]

    def value(self, value: Json) -> tuple[Label, ...]:
        """One for each item of a list."""
        if isinstance(value, list):
            return tuple(label for item in value for label in self.value(item))
        key = (value["kind"], *value["face"].items()) if isinstance(value, dict) else (type(value), value)
        if key not in self._values:
            if len(self._values) > _MOST_VALUES:
                self._values.clear()
            text = self.name("yes" if value else "no").text if isinstance(value, bool) else self.wording.value(value)
            meant = {"kind": value["kind"], "face": value["face"]} if isinstance(value, dict) else value
            self._values[key] = (Label(text, self.colour(value), meant),)
        return self._values[key]

    def piece(self, piece: Json, zone: Zone) -> SeenPiece:
        key = (zone.name, *piece["face"].items())
        if key not in self._pieces:
            self._pieces[key] = self._seen(piece, zone)
        return self._pieces[key]

    def _seen(self, piece: Json, zone: Zone) -> SeenPiece:
        kind, face, name = self.graph.kinds[zone.kind], piece["face"], self.wording.piece_name(piece)
        named = [kind.fields[at] for at in sorted({part.value for part in kind.label or () if isinstance(part, Blank)})]
        owning = [field for field in kind.fields if field.type.sort is Sort.PLAYER and named and field not in named]
        clues = {
            field: Label(self.wording.readable(word), means=face[field])
            for field, word in self.wording.field_words(piece).items()
        }
        rank = []
        for field in (*owning, *named, *kind.fields):
            value = face.get(field.name)
            number = 0 if value is None else number_of(field.type, value)
            rank.append((value is None or number == field.blank, number))
        holder = face.get(owning[0].name) if owning else None
        return SeenPiece(
            kind.name,
            face,
            name and self.wording.readable(name),
            self.colour(piece),
            is_face_down=name is None or zone.visibility == "hidden",
            clues=tuple(clues.values()),
            owners=tuple(clues[field.name] for field in owning if field.name in clues),
            holder=self.name(holder) if holder else None,
            rank=tuple(rank),
        )
