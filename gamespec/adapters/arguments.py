"""Numbering the values that one argument of a move can take.

A piece is numbered by what the chooser would type: its name, its whole face where the name is not enough,
or its position where the face is unknown, with another's hand sorted as its moves are. So a number says nothing
about a hidden face, or about the order inside that hand. Counters are left out of names, so a piece that only its
counters tell from another in its pile goes by its position too.
"""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gamespec.adapters.columns import MOST_ONE_HOT
from gamespec.errors import UsageError
from gamespec.game import Game
from gamespec.interpreter.position import Position
from gamespec.seats.values import face_data
from gamespec_compiler.analysis.access import SOME_ZONE, Store, free_locals, refills
from gamespec_compiler.analysis.bounds import Interval, pile_of
from gamespec_compiler.analysis.inventory import faces_of, printed
from gamespec_compiler.analysis.visibility import chooser_sees
from gamespec_compiler.graph.expressions import Contents, Expression, Local, Read
from gamespec_compiler.graph.rules import Face, Field, Kind, RuleGraph
from gamespec_compiler.graph.types import Sort, Type
from gamespec_compiler.graph.walk import walk

MOST_FACES = 100_000  # of a kind of piece that a move names, counting every way to roll it


class PieceOffer(NamedTuple):
    """One place where a move offers pieces."""

    source: Expression
    chooser: Expression


class Values:
    """Numbers, flags, players or enum values."""

    def __init__(self, value_type: Type, interval: Interval) -> None:
        self._type, self.first = value_type, interval.low
        self.size = interval.high - interval.low + 1

    def code(self, p: Position, value: int) -> int:
        return value - self.first

    def word(self, code: int) -> str:
        return self._type.word(code + self.first)


class Pieces:
    first = 0

    def __init__(self, game: Game, kind: int, uses: Sequence[PieceOffer]) -> None:
        graph, self._program, self._wording = game.graph, game.program, game.namer.wording
        self._kind = graph.kinds[kind]
        self._counters = _counters(self._kind)
        self._as_made = {printed(self._kind, face): face for face in faces_of(graph, kind)}
        faces = _faces(graph, kind, [self._uncounted(face) for face in faces_of(graph, kind)])
        self._names = {face: self._wording.piece(face_data(self._kind, face)) for face in faces}
        groups = [set(map(self._uncounted, group)) for use in uses for group in _faces_that_meet(graph, kind, use)]
        self._namesakes = {face for group in groups for face in self._sharing_a_name(group)}
        sources = [(use.chooser, _piles_named(graph, kind, use.source)) for use in uses]
        is_anywhere = not all(piles for _, piles in sources)
        all_seen = not is_anywhere and all(chooser_sees(graph, one, pile) for one, piles in sources for pile in piles)
        positions = 0 if all_seen and not self._counters else len(faces_of(graph, kind))

        names = dict.fromkeys(self._names.values())
        self._keys: list[str | Face | int] = [*names, *sorted(self._namesakes), *range(1, positions + 1)]
        self._codes = {key: code for code, key in enumerate(self._keys)}
        # Pieces that come from several piles are numbered pile by pile.
        scattered = any(pile_of(use.source) is None for use in uses)
        named = [graph.zones[pile.zone] for _, piles in sources for pile in piles]
        zones = [zone for zone in graph.zones if zone.kind == kind] if is_anywhere else named
        self._piles = [at for at, (zone, _) in enumerate(game.program.layout.places) if scattered and zone in zones]
        self.size = len(self._keys) * max(1, len(self._piles))

    def code(self, p: Position, piece: int) -> int:
        pile = p.where[piece]
        return self._codes[self._key(p, piece)] + (self._piles.index(pile) * len(self._keys) if self._piles else 0)

    def word(self, code: int) -> str:
        pile, at = divmod(code, len(self._keys))
        place = f"{self._program.layout.pile_name(self._piles[pile])}:" if self._piles else ""
        key = self._keys[at]
        if isinstance(key, tuple):
            return place + self._wording.piece_by_values(face_data(self._kind, key))
        return place + (key if isinstance(key, str) else f"@{key}")

    def _key(self, p: Position, piece: int) -> str | Face | int:
        knows, chooser = self._program.knowledge.knows_face, p.chooser or 0
        face = self._uncounted(p.faces[piece])
        known = {p.faces[other] for other in p.piles[p.where[piece]] if knows(p, other, chooser)}
        if not knows(p, piece, chooser) or (self._counters and [*map(self._uncounted, known)].count(face) > 1):
            return self._program.knowledge.place_seen(p, piece, chooser)
        if face in self._namesakes and face in self._sharing_a_name(set(map(self._uncounted, known))):
            return face
        return self._names[face]

    def _uncounted(self, face: Face) -> Face:
        """With its counters as they were at the start."""
        if not self._counters:
            return face
        first = self._as_made[printed(self._kind, face)]
        return tuple(first[at] if at in self._counters else value for at, value in enumerate(face))

    def _sharing_a_name(self, faces: set[Face]) -> set[Face]:
        bearers = Counter(self._names[face] for face in faces)
        return {face for face in faces if bearers[self._names[face]] > 1}


def _piles_named(graph: RuleGraph, kind: int, source: Expression) -> list[Contents]:
    """All that its pieces can lie in; empty if they may be anywhere.

    Release 1.0.0 did not look into a list from several piles. A game that it could have run keeps the ids that it had.
    """
    if pile := pile_of(source):
        return [pile]
    parts, outside = list(walk(source)), free_locals(source)
    held = (part for part in parts if isinstance(part, Read) or (isinstance(part, Local) and part.slot in outside))
    if not any(state.is_part for state in graph.states) or any(part.type.sort is Sort.PIECE for part in held):
        return []
    return [part for part in parts if isinstance(part, Contents) and graph.zones[part.zone].kind == kind]


def _faces(graph: RuleGraph, kind: int, first_faces: Sequence[Face]) -> list[Face]:
    """Every face that these pieces can come to show, but for their counters."""
    fields, name, counters = graph.kinds[kind].fields, graph.kinds[kind].name, _counters(graph.kinds[kind])
    choices = dict.fromkeys(
        tuple((value,) if at in counters else _values(fields[at], value) for at, value in enumerate(face))
        for face in first_faces
    )
    if sum(math.prod(map(len, choice)) for choice in choices) > MOST_FACES:
        raise UsageError(f"A move names a {name}, which has over {MOST_FACES:,} faces. That is too many to number.")
    return [face for choice in choices for face in itertools.product(*choice)]


def _values(field: Field, first: int) -> Sequence[int]:
    if not field.changes:
        return (first,)
    may_be_none = field.type.optional and (field.is_assigned or first == field.type.none)
    return (*field.type.values, field.type.none) if may_be_none else field.type.values


def _counters(kind: Kind) -> list[int]:
    """The fields that the rules set, unless they are only a few marks, which can be numbered like the rest."""
    assigned = [at for at, field in enumerate(kind.fields) if field.is_assigned]
    return assigned if math.prod(len(kind.fields[at].type.values) for at in assigned) > MOST_ONE_HOT else []


def _faces_that_meet(graph: RuleGraph, kind: int, use: PieceOffer) -> list[set[Face]]:
    """The faces that can lie in one pile. A hand that gains no cards holds only those that it starts with."""
    pile = pile_of(use.source)
    apart = pile and not refills(*graph.states) & {Store("zone", pile.zone), SOME_ZONE}
    groups: dict[tuple[int, int], list[Face]] = {}
    for piece in graph.pieces:
        if piece.kind == kind:
            groups.setdefault((piece.zone, piece.offset) if apart else (0, 0), []).append(piece.face)
    return [set(_faces(graph, kind, faces)) for faces in groups.values()]
