"""Piles and values, and the places that hold them, as JSON: `Holding` and `Place` in screen.d.ts."""

import json
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Sequence
from hashlib import blake2b

from gamespec.presentation.browser.looks import MOST_PIPS, filled, look_of, pips_of, tag_of
from gamespec.presentation.faces import Faces, Label, SeenPiece
from gamespec.presentation.memo import Memo
from gamespec.presentation.rolls import dice_of
from gamespec.presentation.table import Holding, Place, ShownPile, ShownValue
from gamespec.seats.values import Json
from gamespec_compiler.graph.rules import Zone
from gamespec_compiler.graph.types import Sort, Type

_LONGEST_PILE = 120  # pieces that are drawn
_LONGEST_HIDDEN_FAN = 6  # a hidden pile with more is a stack
_LONGEST_TRACK = 60


class HoldingWriter:
    """For one game, one language and one set of names."""

    def __init__(self, faces: Faces, memo: Memo) -> None:
        self._faces, self._memo, self.zones = faces, memo, {zone.name: zone for zone in faces.graph.zones}
        self.looks: dict[str, Json] = {}  # of all seats, so a screen may take only those that it draws
        self._keys: dict[int, tuple[SeenPiece, str]] = {}  # by the identity of the piece, which is so kept alive
        self._tags: dict[str, Json] = {}

    def look_key(self, piece: SeenPiece, zone: Zone) -> str:
        """It is a digest of the look. A running number would tell how many looks the other seats have seen."""
        if id(piece) not in self._keys:
            look = look_of(piece, "tokens" in self._faces.graph.hints.get(zone.name, ()), self._faces)
            key = urlsafe_b64encode(blake2b(json.dumps(look).encode(), digest_size=6).digest()).decode()
            self._keys[id(piece)], self.looks[key] = (piece, key), look
        return self._keys[id(piece)][1]

    def name(self, label: Label) -> Json:
        """For a name of the spec, of which there are only so many."""
        if label.means not in self._tags:
            self._tags[label.means] = tag_of(label, self._faces)
        return self._tags[label.means]

    def place(self, per: Type, place: Place) -> dict[str, Json]:
        """A pile needs no caption if it is the only one of its sort here. At a seat, that goes only for a hand."""
        holdings, is_seat = [*map(self.holding, place.holdings)], per.sort is Sort.PLAYER
        zones = {at: self.zones[one.name.means] for at, one in enumerate(place.holdings) if isinstance(one, ShownPile)}
        sorts = [(zone.kind, zone.visibility) for zone in zones.values()]
        for (at, zone), sort in zip(zones.items(), sorts, strict=True):
            is_hand = is_seat and zone.visibility != "open" and holdings[at]["layout"] != "stack"
            is_obvious = sorts.count(sort) == 1 and (is_hand or not is_seat)
            holdings[at] = holdings[at] | filled(isHand=is_hand, isObvious=is_obvious)
        return {
            "point": place_point(per, place.name.means),
            "name": self.name(place.name),
            "holdings": holdings,
            **filled(
                markers=[tag_of(marker, self._faces) for marker in place.markers if marker.means],
                note=" ".join(marker.text for marker in place.markers if not marker.means),
            ),
        }

    def is_on_a_track(self, holding: Holding) -> bool:
        return "track" in self._faces.graph.hints.get(holding.name.means, ())

    def track(self, per: Type, place: Place) -> Json:
        """It is as long as the place's first other number says, or else as far as anyone has got."""
        pawns, rest = list[tuple[Json, int]](), list[Holding]()
        for one in place.holdings:
            if not self.is_on_a_track(one) or (number := _number_in(one)) is None or not 0 <= number < _LONGEST_TRACK:
                rest.append(one)
            elif number:
                pawns.append((self.name(one.under[0] if one.under else one.name), number))
        others = (one for one in rest if not one.under and not self.is_on_a_track(one))
        length = next((one for one in others if 0 < (_number_in(one) or 0) < _LONGEST_TRACK), None)
        steps = max([(length and _number_in(length)) or 1, *(number for _, number in pawns)])
        kept = tuple(one for one in rest if one is not length)
        return self.place(per, Place(place.name, kept, place.markers, True, ())) | {"steps": steps, "pawns": pawns}

    def holding(self, holding: Holding) -> dict[str, Json]:
        return self._memo.made_of(self._holding, holding)

    def looks_in(self, drawn: Iterable[Json]) -> dict[str, Json]:
        """Those that a screen needs for these holdings."""
        keys = ([one["cover"]] if "cover" in one else one.get("pieces", ()) for one in drawn)
        return {key: self.looks[key] for own in keys for key in own}

    def _holding(self, holding: Holding) -> dict[str, Json]:
        copy = {"key": holding.key, "name": self.name(holding.name), **filled(under=[*map(self.name, holding.under)])}
        zone = self.zones.get(holding.name.means)
        if isinstance(holding, ShownPile):
            return copy | self._pile(holding, self.zones[holding.name.means])
        if zone:  # it hides its count
            return copy | {"layout": "stack", "pieces": [], "cover": self._cover(zone)}
        return copy | self._value(holding)

    def _value(self, value: ShownValue) -> dict[str, Json]:
        is_die = ("variable", value.name.means) in dice_of(self._faces.graph) and value.type.high <= MOST_PIPS
        return {"items": [tag_of(item, self._faces) for item in value.items if item.means is not None]} | filled(
            isEmpty=value.is_empty,
            isFlag=value.type.sort is Sort.FLAG and not (value.type.many or value.is_unknown),
            pips=is_die and len(value.items) == 1 and pips_of(value.items[0].text),
        )

    def _pile(self, pile: ShownPile, zone: Zone) -> dict[str, Json]:
        is_deep = pile.visibility == "hidden" and len(pile.pieces) > _LONGEST_HIDDEN_FAN
        layout = "spread" if "spread" in pile.styles else "stack" if is_deep or _is_brief(pile) else "fan"
        keys = [self.look_key(pile.pieces[at], zone) for at in drawn_positions(pile)]
        cover = self._cover(zone) if pile.pieces and not keys else None
        return {"layout": layout, "count": len(pile.pieces), "pieces": keys, **filled(cover=cover)}

    def _cover(self, zone: Zone) -> str:
        unknown = {"kind": self._faces.graph.kinds[zone.kind].name, "face": {}}
        return self.look_key(self._faces.piece(unknown, zone), zone)


def drawn_positions(pile: ShownPile) -> Sequence[int]:
    """From 0, in the order in which they are drawn."""
    count, most = len(pile.pieces), int("top" in pile.styles) if _is_brief(pile) else _LONGEST_PILE
    drawn = range(max(count - most, 0), count)
    return sorted(drawn, key=lambda at: pile.pieces[at].rank) if "sorted" in pile.styles else drawn


def place_point(per: Type, word: str) -> str:
    return f"{per.name}:{word}"


def pile_point(key: str) -> str:
    return f"pile:{key}"


def _is_brief(pile: ShownPile) -> bool:
    return "spread" not in pile.styles and ("count" in pile.styles or "top" in pile.styles)


def _number_in(holding: Holding) -> int | None:
    value = holding.items[0].means if isinstance(holding, ShownValue) and len(holding.items) == 1 else None
    return value if type(value) is int else None
