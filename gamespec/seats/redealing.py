"""Other faces on the real table, going by one seat's bits. Unlike `imagine.py` this starts from the real deal."""

from collections.abc import Sequence
from itertools import islice

from gamespec.interpreter.chance import Chance
from gamespec.interpreter.knowledge import Glimpse
from gamespec.interpreter.position import Position
from gamespec.interpreter.program import Program
from gamespec.seats.dealing import deal, seat_pieces
from gamespec.seats.memory import Box, agree, bits_of, joined
from gamespec_compiler.graph.rules import Face, Field

Deal = tuple[list[list[Face]], int]  # the faces of each pile, and the state of chance


def deal_anew(program: Program, real: Position, seat: int, seed: int) -> Position:
    """The same pieces in the same places, with other faces wherever the seat's bits allow. It is for the referee."""
    box, p, knowledge = Box(program.layout), real.copy(), program.knowledge
    p.chance = chance = Chance(seed)
    seen = [knowledge.glimpse(real, piece, seat) for piece in range(len(real.faces))]
    fitting = [box.fitting(kind, glimpse) for kind, glimpse in zip(knowledge.kind_of, seen, strict=True)]
    for piece, other in enumerate(deal(seat_pieces(fitting) or range(len(seen)), fitting, chance)):
        fields = program.graph.kinds[knowledge.kind_of[piece]].fields
        p.faces[piece] = whole_face(joined(box.glimpses[other], seen[piece]), real.faces[piece], fields, chance)
    return p


def deal_of(p: Position) -> Deal:
    return [[p.faces[piece] for piece in pile] for pile in p.piles], p.chance.state


def with_deal(program: Program, real: Position, seat: int, dealt: Deal) -> Position:
    """Each face lies on a piece of the box that has it, and is known as a real piece of its pile that it fits."""
    box, p, knowledge = Box(program.layout), real.copy(), program.knowledge
    places, faces, p.chance = list[int](), [face for pile in dealt[0] for face in pile], Chance(dealt[1])
    for pile, dealt_pile in zip(real.piles, dealt[0], strict=True):
        seen = [knowledge.glimpse(real, piece, seat) for piece in pile]
        fits = [bits_of(agree(glimpse, face) for glimpse in seen) for face in dealt_pile]
        places += [pile[at] for at in seat_pieces(fits, range(len(pile))) or range(len(pile))]
    fitting = [box.fitting(knowledge.kind_of[place], face) for place, face in zip(places, faces, strict=True)]
    pieces = seat_pieces(fitting) or places
    for piece, place, face in zip(pieces, places, faces, strict=True):
        p.where[piece], p.faces[piece], p.known[piece] = real.where[place], face, real.known[place]
    in_turn = iter(pieces)
    p.piles = [list(islice(in_turn, len(pile))) for pile in real.piles]
    return p


def whole_face(seen: Glimpse, old: Face, fields: Sequence[Field], chance: Chance) -> Face:
    """A die that is not seen is rolled, and a counter stays as it was."""
    return tuple(
        value if value is not None else kept if field.is_assigned else chance.roll(field.type.values)
        for field, value, kept in zip(fields, seen, old, strict=True)
    )
