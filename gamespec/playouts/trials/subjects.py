"""Numbering what can be weighed: each verb, each value of each of its arguments, and each piece that can be dealt."""

import bisect
import math
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from gamespec.interpreter.position import Choice, Position
from gamespec.interpreter.program import Program
from gamespec.seats.values import face_data
from gamespec.seats.wording import Wording
from gamespec_compiler import limits
from gamespec_compiler.analysis.access import zones_dealt_to
from gamespec_compiler.analysis.inventory import as_written, lookalikes, moves_of
from gamespec_compiler.graph.rules import Face, Kind
from gamespec_compiler.graph.types import NUMBER, Sort, Type
from gamespec_compiler.graph.words import Blank

EXACT_BITS = 10  # a larger number shares its subject with those that have the same leading bits
LEADING_BITS = 4
_MOST_SIDES = 100  # of a piece whose name changes in play, as a die's does


def size_code(size: int) -> int:
    bits = size.bit_length()
    if bits <= EXACT_BITS:
        return size
    return (1 << EXACT_BITS) + ((bits - EXACT_BITS - 2) << (LEADING_BITS - 1)) + (size >> (bits - LEADING_BITS))


ZERO = size_code(limits.NUMBER)  # the place of 0 among the numbers


class Family(NamedTuple):
    """Subjects that are compared with one another. Those of an argument begin with `none`."""

    sort: Literal["verbs", "argument", "dealt"]
    verb: str
    name: str  # of the argument, or of the kind of piece
    type: Type | None
    first: int
    size: int
    place: int = 0  # among the arguments of its move

    def holds(self, sort: Sort) -> bool:
        return self.type is not None and self.type.sort is sort


class Looks:
    """The pieces of one kind as players tell them apart: by what is printed, and by what changes their names."""

    def __init__(self, program: Program, kind: int) -> None:
        graph = program.graph
        self.kind: Kind = graph.kinds[kind]
        groups = lookalikes(self.kind, kind, graph.pieces)
        self.faces = [graph.pieces[group[0]].face for group in groups]
        self.likeness = {piece: at for at, group in enumerate(groups) for piece in group}
        named = {part.value for part in self.kind.label or () if isinstance(part, Blank)}
        self.turning = {
            at: field.type.values
            for at, field in enumerate(self.kind.fields)
            if field.changes and not field.type.optional and (at in named or not self.kind.label)
        }
        if math.prod(map(len, self.turning.values())) > _MOST_SIDES:
            self.turning = {}
        self.sides = math.prod(map(len, self.turning.values()))
        self._names: dict[tuple[Wording, Face], dict[Face, str]] = {}

    def place(self, piece: int, face: Face) -> int:
        place = self.likeness[piece]
        for field, values in self.turning.items():
            place = place * len(values) + face[field] - values.start
        return place

    def face(self, place: int) -> Face:
        sides = {}
        for field, values in reversed(self.turning.items()):
            place, side = divmod(place, len(values))
            sides[field] = values[side]
        return tuple(sides.get(field, value) for field, value in enumerate(self.faces[place]))

    def name(self, face: Face, wording: Wording) -> str:
        """With as much detail as it takes to tell it from the others."""
        sides = tuple(face[field] for field in self.turning)
        if (wording, sides) not in self._names:
            shown = dict(zip(self.turning, sides, strict=True))
            faces = [tuple(shown.get(field, value) for field, value in enumerate(own)) for own in self.faces]
            names = {own: wording.piece(face_data(self.kind, own)) for own in faces}
            for blanks_too in (False, True):
                counts = Counter(names.values())
                unclear = [own for own, name in names.items() if counts[name] > 1]
                names |= {own: wording.piece_by_fields(face_data(self.kind, own), blanks_too) for own in unclear}
            self._names[wording, sides] = names
        return self._names[wording, sides][face]


class Subjects:
    def __init__(self, program: Program) -> None:
        self._program, graph = program, program.graph
        self.looks = [Looks(program, kind) for kind in range(len(graph.kinds))]
        self.verbs = list(dict.fromkeys(rule.name for _, rule in moves_of(graph)))
        self.families = [Family("verbs", "", "", None, 0, len(self.verbs))]
        self.verb_at: dict[int, int] = {}  # by site; the later steps of a move have none
        self.arguments_at: dict[int, list[Family]] = {}
        known: dict[tuple[str, int, Type], Family] = {}
        for decision, rule in moves_of(graph):
            if not decision.is_midway:
                self.verb_at[rule.site] = self.verbs.index(rule.name)
            self.arguments_at[rule.site] = []
            for at, parameter in enumerate(rule.parameters, rule.first_argument):
                held = NUMBER if parameter.source.type.sort is Sort.NUMBER else parameter.source.type.item.present
                if (key := (rule.name, at, held)) not in known:
                    name = as_written(graph, rule).parameters[at].name
                    known[key] = self._add("argument", rule.name, name, held, 1 + self._count_values(held), at)
                self.arguments_at[rule.site].append(known[key])
        self.dealt = [self._add("dealt", "", looks.kind.name, None, len(looks.faces)) for looks in self.looks]
        places = program.layout.places
        self.decks = [pile for pile, (zone, _) in enumerate(places) if zone.visibility == "hidden"]
        hands = {graph.zones[at].name for at in zones_dealt_to(graph) if graph.zones[at].per[:1] == (graph.player,)}
        self.holders = {pile: index[0] for pile, (zone, index) in enumerate(places) if zone.name in hands}

    def __len__(self) -> int:
        return self.families[-1].first + self.families[-1].size

    def of_choice(self, p: Position, choice: Choice) -> Iterator[int]:
        """A piece whose face the chooser does not know is no subject."""
        site = self._program.rule_of(p, choice).site
        if site in self.verb_at:
            yield self.verb_at[site]
        for family, value in zip(self.arguments_at[site], choice[1], strict=True):
            assert family.type
            if value == family.type.none:
                yield family.first
            elif family.type.sort is Sort.NUMBER:
                yield family.first + 1 + ZERO + (size_code(value) if value > 0 else -size_code(-value))
            elif family.type.sort is not Sort.PIECE:
                yield family.first + 1 + value
            elif self._program.knowledge.knows_face(p, value, p.chooser or 0):
                yield family.first + 1 + self.looks_of(family.type).place(value, p.faces[value])

    def of_dealt(self, piece: int) -> int:
        kind = self._program.graph.pieces[piece].kind
        return self.dealt[kind].first + self.looks[kind].likeness[piece]

    def family_of(self, subject: int) -> Family:
        return self.families[bisect.bisect_right(self.families, subject, key=lambda family: family.first) - 1]

    def looks_of(self, held: Type) -> Looks:
        return self.looks[self._program.graph.kind_index(held.name)]

    def word(self, subject: int, wording: Wording) -> str:
        """As a player types it."""
        family = self.family_of(subject)
        place = subject - family.first
        if family.sort == "verbs":
            return wording.word(self.verbs[place])
        if not family.type:
            looks = self.looks[self.dealt.index(family)]
            return looks.name(looks.faces[place], wording)
        if not place:
            return wording.word("none")
        if family.type.sort is Sort.PIECE:
            looks = self.looks_of(family.type)
            return looks.name(looks.face(place - 1), wording)
        if family.type.sort is Sort.NUMBER:
            return _numbers(place - 1 - ZERO)
        return wording.word(family.type.word(place - 1))

    def _count_values(self, held: Type) -> int:
        if held.sort is Sort.PIECE:
            return len(self.looks_of(held).faces) * self.looks_of(held).sides
        return 2 * ZERO + 1 if held.sort is Sort.NUMBER else len(held.values)

    def _add(
        self, sort: Literal["argument", "dealt"], verb: str, name: str, held: Type | None, size: int, place: int = 0
    ) -> Family:
        self.families.append(Family(sort, verb, name, held, len(self), size, place))
        return self.families[-1]


def _numbers(code: int) -> str:
    """Like `7`, or `1024..1151`."""
    sizes = range(limits.NUMBER + 1)
    least, beyond = (bisect.bisect_left(sizes, abs(code) + further, key=size_code) for further in (0, 1))
    ends = (least, beyond - 1) if code > 0 else (1 - beyond, -least)
    return "..".join(map(str, dict.fromkeys(ends)))
