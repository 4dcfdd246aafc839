"""Who knows what, piece by piece.

Each piece carries one bit for each seat and field: does that seat know that field? Three rules keep the
bits true to what a player at a real table could know.

1. A piece that enters a pile gains what the pile grants (everything if it is open), and `show` adds more.
   Knowledge travels with the piece, so a bomb that everyone saw go under the deck stays known.
2. Shuffling a pile, or dealing from it at random, leaves only what the pile grants.
3. So does picking from a private pile, for all but its owner. Suppose that I know one of your two cards
   and you play one face down. If my knowledge followed the card, I would learn which one you had chosen.

Rule 3 forgets more than a careful player would, but it never gives anything away. No rule of a game can
read the bits. They decide only what views and logs show, and which pieces count as the same move.
"""

from collections.abc import Iterable

from gamespec.interpreter.events import Sighting
from gamespec.interpreter.position import Layout, Position
from gamespec_compiler.graph.rules import Zone


class Knowledge:
    def __init__(self, layout: Layout) -> None:
        graph = layout.graph
        self.seats = range(graph.players)
        self._kinds = graph.kinds
        self.stride = max((len(kind.fields) for kind in graph.kinds), default=0)
        self.kind_of = [piece.kind for piece in graph.pieces]
        # For each kind and seat, the bits of knowing the whole face.
        self.whole = [[self.bits([seat], range(len(kind.fields))) for seat in self.seats] for kind in graph.kinds]
        self.grants = [self._grant(zone, index) for zone, index in layout.places]
        self.is_private = [zone.visibility == "private" for zone, _ in layout.places]

    def bits(self, seats: Iterable[int], fields: Iterable[int]) -> int:
        of_one_seat = sum(1 << field for field in set(fields))
        return sum(of_one_seat << (seat * self.stride) for seat in set(seats))

    def fields_known(self, known: int, kind: int, seat: int | None) -> list[int]:
        """With no seat, the referee's: all of them."""
        fields = range(len(self._kinds[kind].fields))
        return [field for field in fields if seat is None or known >> (seat * self.stride + field) & 1]

    def knows_face(self, position: Position, piece: int, seat: int) -> bool:
        whole = self.whole[self.kind_of[piece]][seat]
        return position.known[piece] & whole == whole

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
