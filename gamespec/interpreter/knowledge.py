"""Who has seen what, piece by piece. It is cheap enough for playouts; `seats/witness.py` remembers more.

Each piece carries one bit for each seat and field: does that seat know that field? Three rules keep the
bits true to what a player at a real table could know.

1. A piece that enters a pile gains what the pile grants (everything if it is open), and `show` adds more.
   Knowledge travels with the piece, so a bomb that everyone saw go under the deck stays known.
2. Shuffling a pile, or dealing from it at random, leaves only what the pile grants.
3. So does picking from a private pile, for all but its owner and the chooser. Suppose that I know one of your two
   cards and you play one face down. If my knowledge followed the card, I would learn which one you had chosen.

Rule 3 forgets more than a careful player would, but it never gives anything away. No rule of a game can
read the bits. They decide which pieces count as the same move, and which decisions a search takes for the same.

The order inside a private pile is its owner's secret: where your 5 lies would tell me whether you have just
drawn it. So others get such a pile sorted by what they know of each piece, in moves and everywhere else.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from gamespec.interpreter.events import Sighting
from gamespec.interpreter.position import Layout, Position
from gamespec_compiler.analysis.visibility import slots_from_others_hands
from gamespec_compiler.graph.rules import Zone

Glimpse = tuple[int | None, ...]  # a face, with None for each field that is not known


class _Seatless(IntEnum):
    WATCHER = 1_000


WATCHER = _Seatless.WATCHER  # in place of a seat: one who owns nothing, never chooses, and sees what is public


def in_order(seen: Glimpse) -> list[tuple[bool, int]]:
    """The order in which others see a private pile: field by field, and the unknown last."""
    return [(value is None, value or 0) for value in seen]


class Knowledge:
    def __init__(self, layout: Layout) -> None:
        graph = layout.graph
        self.seats = range(graph.players)
        self._kinds = graph.kinds
        self.stride = max((len(kind.fields) for kind in graph.kinds), default=0)
        self.kind_of = [piece.kind for piece in graph.pieces]
        # For each kind and seat, the bits of knowing the whole face.
        self.whole = [[self.bits([seat], range(len(kind.fields))) for seat in self.seats] for kind in graph.kinds]
        self.of_field = [self.bits(self.seats, [field]) for field in range(self.stride)]
        self.grants = [self._grant(zone, index) for zone, index in layout.places]
        self.is_private = [zone.visibility == "private" for zone, _ in layout.places]
        self.owners = [index[0] if zone.visibility == "private" else None for zone, index in layout.places]
        self.sorted_slots = slots_from_others_hands(graph)  # the arguments whose candidates need `arranged`

    def bits(self, seats: Iterable[int], fields: Iterable[int]) -> int:
        of_one_seat = sum(1 << field for field in set(fields))
        return sum(of_one_seat << (seat * self.stride) for seat in set(seats))

    def fields_known(self, known: int, kind: int, seat: int | None) -> list[int]:
        """With no seat, the referee's: all of them. A watcher has no bits, and knows what every seat does."""
        fields = range(len(self._kinds[kind].fields))
        if seat == WATCHER:
            return [field for field in fields if known & self.of_field[field] == self.of_field[field]]
        return [field for field in fields if seat is None or known >> (seat * self.stride + field) & 1]

    def bits_of(self, seat: int, fields: Iterable[int]) -> int:
        """The reverse of `fields_known`."""
        return self.bits(self.seats if seat == WATCHER else [seat], fields)

    def knows_face(self, position: Position, piece: int, seat: int) -> bool:
        whole = self.whole[self.kind_of[piece]][seat]
        return position.known[piece] & whole == whole

    def is_anothers(self, pile: int, seat: int | None) -> bool:
        """Whether the pile is private to someone else. Nothing is kept from the referee, who has no seat."""
        return seat is not None and self.owners[pile] not in (None, seat)

    def glimpse(self, position: Position, piece: int, seat: int) -> Glimpse:
        """Pieces have the same one if the seat cannot tell them apart."""
        known = position.known[piece] >> (seat * self.stride)
        return tuple([value if known >> at & 1 else None for at, value in enumerate(position.faces[piece])])

    def arranged(self, position: Position, pieces: Sequence[int], seat: int | None) -> Sequence[int]:
        """The pieces in others' private piles change places, to stand by pile and `in_order`. The rest stay put."""
        where = position.where
        theirs = [piece for piece in pieces if self.is_anothers(where[piece], seat)]
        if seat is None or len(theirs) < 2:
            return pieces
        lined_up = iter(sorted(theirs, key=lambda piece: (where[piece], in_order(self.glimpse(position, piece, seat)))))
        return [next(lined_up) if self.is_anothers(where[piece], seat) else piece for piece in pieces]

    def place_seen(self, position: Position, piece: int, seat: int | None) -> int:
        """Its position in its pile, from 1 at the bottom, once that is `arranged` for the seat."""
        pile = position.where[piece]
        pieces = position.piles[pile]
        return (self.arranged(position, pieces, seat) if self.is_anothers(pile, seat) else pieces).index(piece) + 1

    def forget(self, position: Position, pile: int, keep: int = 0) -> None:
        """Leaves what the pile grants, and the bits in `keep`."""
        kept, known = self.grants[pile] | keep, position.known
        for piece in position.piles[pile]:
            known[piece] &= kept

    def sighting(self, position: Position, piece: int) -> Sighting:
        return Sighting(self.kind_of[piece], position.faces[piece], position.known[piece])

    def _grant(self, zone: Zone, index: tuple[int, ...]) -> int:
        viewers = {"open": self.seats, "private": index[:1], "hidden": ()}[zone.visibility]
        return self.bits(self.seats, zone.showing) | sum(self.whole[zone.kind][seat] for seat in viewers)
