"""Values as JSON-ready data.

Numbers and flags are themselves, `none` is null, players and enum values are their names, and a piece is
`{"kind": "Card", "face": {…}}` with only the fields that the seat knows. What cannot be known is "?".
"""

from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

from gamespec.interpreter.events import Seen, Sighting
from gamespec.interpreter.program import Program
from gamespec_compiler.graph.rules import Face, Kind
from gamespec_compiler.graph.types import NO_NUMBER, NONE, Sort, Type

UNKNOWN = "?"
Json = Any
_PIECES = WeakKeyDictionary[Program, dict[tuple[object, ...], Json]]()  # the same ones are told again and again
_MOST_PIECES = 20_000
_NUMBER, _FLAG = Sort.NUMBER, Sort.FLAG  # looking these up would be half the work of `plain`


def plain(value_type: Type, value: int) -> Json:
    if value_type.sort is _NUMBER:
        return None if value == NO_NUMBER else int(value)
    return None if value == NONE else bool(value) if value_type.sort is _FLAG else value_type.words[value]


def number_of(value_type: Type, value: Json) -> int:
    """The reverse of `plain`."""
    return value_type.none if value is None else value_type.words.index(value) if isinstance(value, str) else int(value)


def face_data(kind: Kind, face: Face, known: Iterable[int] | None = None) -> Json:
    """A piece with those of its fields that are known; by default, all."""
    fields = enumerate(kind.fields) if known is None else ((at, kind.fields[at]) for at in known)
    return {"kind": kind.name, "face": {field.name: plain(field.type, face[at]) for at, field in fields}}


def piece_data(program: Program, sighting: Sighting, seat: int | None) -> Json:
    made, key = _PIECES.setdefault(program, {}), (sighting.kind, sighting.face, sighting.known, seat)
    if not (piece := made.get(key)):
        if len(made) > _MOST_PIECES:
            made.clear()
        known = program.knowledge.fields_known(sighting.known, sighting.kind, seat)
        piece = made[key] = face_data(program.graph.kinds[sighting.kind], sighting.face, known)
    return {"kind": piece["kind"], "face": piece["face"].copy()}


def seen_data(program: Program, value_type: Type, value: Seen | tuple[int, ...], seat: int | None) -> Json:
    if isinstance(value, int):
        return plain(value_type, value)
    if isinstance(value, Sighting):
        return piece_data(program, value, seat)
    return UNKNOWN if value is None else [seen_data(program, value_type, item, seat) for item in value]
