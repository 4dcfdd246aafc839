"""Values as JSON-ready data.

Numbers and flags are themselves, `none` is null, players and enum values are their names, and a piece is
`{"kind": "Card", "face": {…}}` with only the fields that the seat knows. What cannot be known is "?".
"""

from collections.abc import Iterable
from typing import Any

from gamespec.interpreter.events import Seen, Sighting
from gamespec.interpreter.program import Program
from gamespec_compiler.graph.rules import Face, Kind
from gamespec_compiler.graph.types import Sort, Type

UNKNOWN = "?"
Json = Any


def plain(value_type: Type, value: int) -> Json:
    if value == value_type.none:
        return None
    if value_type.sort is Sort.NUMBER:
        return int(value)
    return bool(value) if value_type.sort is Sort.FLAG else value_type.words[value]


def number_of(value_type: Type, value: Json) -> int:
    """The reverse of `plain`."""
    return value_type.none if value is None else value_type.words.index(value) if isinstance(value, str) else int(value)


def face_data(kind: Kind, face: Face, known: Iterable[int] | None = None) -> Json:
    """A piece with those of its fields that are known; by default, all."""
    fields = enumerate(kind.fields) if known is None else ((at, kind.fields[at]) for at in known)
    return {"kind": kind.name, "face": {field.name: plain(field.type, face[at]) for at, field in fields}}


def piece_data(program: Program, sighting: Sighting, seat: int | None) -> Json:
    known = program.knowledge.fields_known(sighting.known, sighting.kind, seat)
    return face_data(program.graph.kinds[sighting.kind], sighting.face, known)


def seen_data(program: Program, value_type: Type, value: Seen | tuple[int, ...], seat: int | None) -> Json:
    if value is None:
        return UNKNOWN
    if isinstance(value, list | tuple):
        return [seen_data(program, value_type, item, seat) for item in value]
    return piece_data(program, value, seat) if isinstance(value, Sighting) else plain(value_type, value)
