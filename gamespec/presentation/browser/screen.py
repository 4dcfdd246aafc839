"""The table as JSON, which table.js draws: `Screen` in screen.d.ts.

It is made of a `Tabletop`, and so of one seat's view. A piece has no id: it is a look in a pile, and the page works out
what has moved by comparing two screens.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from gamespec.presentation.browser.glimpses import glimpses_in
from gamespec.presentation.browser.looks import MOST_PIPS, filled, look_of, pips_of, tag_of
from gamespec.presentation.colours import SWATCHES
from gamespec.presentation.faces import Faces, Label, SeenPiece
from gamespec.presentation.maps import lay_map
from gamespec.presentation.narration import verdict_of
from gamespec.presentation.rolls import dice_of
from gamespec.presentation.table import (
    Area,
    Board,
    Holding,
    Place,
    ShownPile,
    ShownValue,
    is_supply,
    lay_table_with,
)
from gamespec.presentation.table_plan import names_by_key
from gamespec.seats.targets import Target
from gamespec.seats.values import UNKNOWN, Json
from gamespec.seats.wording import Wording
from gamespec_compiler.graph.rules import Zone
from gamespec_compiler.graph.types import Sort, Type
from gamespec_compiler.graph.words import ORIGINAL

_LONGEST_PILE = 120  # pieces that are drawn
_LONGEST_HIDDEN_FAN = 6  # a hidden pile with more is a stack
_LONGEST_TRACK = 60
_LONGEST_GLIMPSE = 40  # pieces. Nobody takes in more at a glance


class ScreenWriter:
    """For one game, one language and one set of names. It keeps what is the same on every screen."""

    def __init__(self, wording: Wording) -> None:
        self.faces = Faces(wording)
        self._looks: dict[int, tuple[SeenPiece, Json]] = {}  # by the identity of the piece, which is so kept alive
        self._tags: dict[str, Json] = {}
        self.zones = {zone.name: zone for zone in wording.graph.zones}

    def sketch(self, view: Json, waiting: Sequence[int], latest: Sequence[Json]) -> "Sketch":
        """`latest` is the seat's log from the last move on."""
        return Sketch(self, view, waiting, latest)

    def look(self, piece: SeenPiece, zone: Zone) -> Json:
        if id(piece) not in self._looks:
            is_token = "tokens" in self.faces.graph.hints.get(zone.name, ())
            self._looks[id(piece)] = piece, look_of(piece, is_token, self.faces)
        return self._looks[id(piece)][1]

    def name(self, label: Label) -> Json:
        """For a name of the spec, of which there are only so many."""
        if label.means not in self._tags:
            self._tags[label.means] = tag_of(label, self.faces)
        return self._tags[label.means]

    @cached_property
    def fixed(self) -> dict[str, Json]:
        say_in = self.faces.phrases.say_in
        words = {
            "table": say_in("table", "Table"),
            "moves": say_in("table", "Your moves"),
            "you": say_in("table", "you"),
            "awaited": say_in("table", "choosing"),
            "winner": say_in("table", "winner"),
            "empty": say_in("table", "empty"),
            "uncounted": say_in("table", "you cannot tell how many"),
            "cancel": say_in("table", "Cancel"),
            "close": say_in("table", "Close"),
            "next": say_in("table", "Next"),
            "less": say_in("table", "Less"),
            "more": say_in("table", "More"),
            "secret": say_in("table", "in secret"),
            "point": say_in("table", "point at one"),
            "pointSome": say_in("table", "point at each"),
            "routes": self.faces.phrases.say("routes to"),
        }
        lang = (self.faces.wording.lang or ORIGINAL).replace("_", "-")
        return {"lang": lang, "words": words, "swatches": {name: [*swatch] for name, swatch in SWATCHES.items()}}


class Sketch:
    """One screen, and the points on it: the keys by which a move names what stands for its arguments."""

    def __init__(self, writer: ScreenWriter, view: Json, waiting: Sequence[int], latest: Sequence[Json]) -> None:
        table = lay_table_with(writer.faces, view)
        self.faces, self._writer, self._table = writer.faces, writer, table
        self._looks: list[Json] = []
        self._numbers: dict[int, int] = {}  # of the looks, by the identity of the piece
        self._piles: dict[str, tuple[ShownPile, Sequence[int]]] = {}  # each with the positions that are drawn, from 0
        self._boards: list[tuple[Type, Board, str]] = []
        self.seat: int | None = view["seat"] if view["seat"] in range(self.faces.graph.players) else None
        is_scored = table.score_name or (view["over"] and self.faces.graph.score)
        self._score_name = self.faces.name("score").text if is_scored else ""
        seats = [self._seat(at, view, waiting) for at in range(len(table.players.places))]
        self.screen: dict[str, Json] = {
            **writer.fixed,
            **filled(seat=self.seat, isOver=view["over"], scoreName=self._score_name),
            "status": verdict_of(view["winners"], self.faces).text if view["over"] else self._awaited(waiting),
            "seats": seats,
            "areas": [*map(self._area, table.areas)],
            "middle": [self._holding(one) | {"point": pile_point(one.key)} for one in table.middle],
            **filled(glimpses=self._glimpses(latest)),
            "looks": self._looks,
        }

    def piece_at(self, target: Target) -> tuple[Json | None, list[str]]:
        """Its look if its pile is on the table, and its point if it is drawn there."""
        if target.within not in self._piles or not isinstance(target.which, int):
            return None, []
        pile, drawn = self._piles[target.within]
        piece, position = pile.pieces[target.which - 1], target.which - 1
        look = self._writer.look(piece, self._zone(pile))
        if look.get("isKnown") and drawn and id(piece) in self._numbers:
            return look, [f"{pile.key}={self._numbers[id(piece)]}"]
        return look, [f"{pile.key}@{drawn.index(position)}"] if position in drawn else []

    def cells_at(self, grid: Type, cell: int | str, is_own: bool | None) -> list[str]:
        """On each board of that grid; with `is_own`, only on the seat's own or on the others'."""
        boards = [(board, key) for per, board, key in self._boards if per.name == grid.name]
        owned = [key for board, key in boards if is_own is self._is_own(board)]
        return [f"{key}:{cell}" for key in owned or (key for _, key in boards)]

    def _zone(self, pile: Holding) -> Zone:
        return self._writer.zones[pile.name.means]

    def _glimpses(self, latest: Sequence[Json]) -> list[Json]:
        glimpses = []
        for key, pieces in glimpses_in(latest, self.faces.wording).items():
            names = names_by_key(self.faces.graph)[key]
            if zone := self._writer.zones.get(names[0]):
                numbers = [self._number(self.faces.piece(piece, zone), zone) for piece in pieces]
                tags = [self._writer.name(self.faces.name(name)) for name in names]
                glimpses.append({"key": key, "names": tags, "pieces": numbers})
        return glimpses if sum(len(one["pieces"]) for one in glimpses) <= _LONGEST_GLIMPSE else []

    def _is_own(self, board: Board) -> bool:
        return self.seat is not None and self.faces.player(self.seat) in board.under

    def _awaited(self, waiting: Sequence[int]) -> str:
        phrases = self.faces.phrases
        names = phrases.listed([self.faces.player(seat).text for seat in waiting])
        return phrases.say_in("table", "Waiting for {names}", names=names)

    def _seat(self, seat: int, view: Json, waiting: Sequence[int]) -> Json:
        table, score = self._table, self._table.scores[seat]
        return self._place(table.players, table.players.places[seat]) | filled(
            score=self._score_name and (UNKNOWN if score is None else str(score)),
            isAwaited=seat in waiting,
            hasWon=seat in view["winners"],
        )

    def _area(self, area: Area) -> Json:
        name, hints = self.faces.name(area.per.name).text, self.faces.graph.hints
        if area.boards:
            boards = sorted(area.boards, key=self._is_own)  # so that it lies nearest
            return {"shape": "boards", "name": name, "boards": [self._board(area, one) for one in boards]}
        places = [place for place in area.places if place.is_in_use or area.shape == "map"]
        names = dict.fromkeys(one.name.text for one in area.places[0].holdings)
        if area.shape != "map" and any("track" in hints.get(one.name.means, ()) for one in area.places[0].holdings):
            return {"shape": "track", "name": ", ".join(names), "places": [self._track(area, one) for one in places]}
        drawn, shape = [self._place(area, place) for place in places], str(area.shape)
        if area.shape == "map":
            for place, at, routes in zip(drawn, lay_map(area.per.routes), area.per.routes, strict=True):
                place |= {"at": at, "routes": routes}
        elif area.order and "ring" in hints.get(area.order.means, ()):
            shape = "ring"
        elif is_supply(area):
            shape = "supply"
        elif area.shape == "rows" and area.per.sort is Sort.NUMBER:
            shape = "lines"
        piles = [one.name.text for one in area.places[0].holdings if isinstance(one, ShownPile)]
        caption = area.order.text if area.order else next(iter(names), name) if shape == "sheet" else ", ".join(piles)
        return {"shape": shape, "name": caption or name, "places": drawn}

    def _place(self, area: Area, place: Place) -> dict[str, Json]:
        """A pile needs no caption if it is the only one of its sort here. At a seat, that goes only for a hand."""
        holdings, is_seat = [*map(self._holding, place.holdings)], area is self._table.players
        piles = [pair for pair in zip(place.holdings, holdings, strict=True) if isinstance(pair[0], ShownPile)]
        sorts = [(self._zone(pile).kind, self._zone(pile).visibility) for pile, _ in piles]
        for (_, pile), sort in zip(piles, sorts, strict=True):
            is_hand = is_seat and sort[1] != "open" and pile["layout"] != "stack"
            pile |= filled(isHand=is_hand, isObvious=sorts.count(sort) == 1 and (is_hand or not is_seat))
        return {
            "point": place_point(area.per, place.name.means),
            "name": self._writer.name(place.name),
            "holdings": holdings,
            **filled(
                markers=[tag_of(marker, self.faces) for marker in place.markers if marker.means],
                note=" ".join(marker.text for marker in place.markers if not marker.means),
            ),
        }

    def _track(self, area: Area, place: Place) -> Json:
        """It is as long as the place's first other number says, or else as far as anyone has got."""
        hints, pawns, rest = self.faces.graph.hints, list[tuple[Json, int]](), list[Holding]()
        for one in place.holdings:
            number = _number_in(one)
            if "track" not in hints.get(one.name.means, ()) or number is None or not 0 <= number < _LONGEST_TRACK:
                rest.append(one)
            elif number:
                pawns.append((self._writer.name(one.under[0] if one.under else one.name), number))
        others = (one for one in rest if not one.under and "track" not in hints.get(one.name.means, ()))
        length = next((one for one in others if 0 < (_number_in(one) or 0) < _LONGEST_TRACK), None)
        steps = max([(length and _number_in(length)) or 1, *(number for _, number in pawns)])
        kept = tuple(one for one in rest if one is not length)
        return self._place(area, Place(place.name, kept, place.markers, True, ())) | {"steps": steps, "pawns": pawns}

    def _board(self, area: Area, board: Board) -> Json:
        grid, key = area.per, f"board{len(self._boards)}"
        self._boards.append((grid, board, key))
        letters = _initials([word for words in board.words for word in words])
        cells, is_split = {}, sum(other.under == board.under for other in area.boards) > 1
        for at, place in enumerate(area.places):
            held = (place.holdings[one] for one in board.holdings)
            marks = [mark for one in held if not one.is_empty for mark in self._marks(one, letters)]
            marks += ({**tag_of(marker, self.faces), "shape": "pawn"} for marker in place.markers)
            if marks:
                cells[str(at)] = marks
        return filled(
            key=key,
            name=", ".join(
                label.text for label in (*board.under, *(board.names if is_split or not board.under else ()))
            ),
            owner=board.under and self._writer.name(board.under[0]),
            columns=grid.columns,
            rows=len(area.places) // grid.columns,
            isHex=grid.is_hex,
            legend=[self._mark(word, letters) for words in board.words for word in words],
        ) | {"cells": cells}

    def _marks(self, holding: Holding, letters: dict[str, str]) -> Iterator[Json]:
        """A cell that the seat knows nothing about looks empty."""
        if isinstance(holding, ShownPile):
            yield self._pile(holding, "stack")
        elif not holding.is_unknown:
            for item in [holding.name] if holding.type.sort is Sort.FLAG else holding.items:
                if holding.type.sort in (Sort.FLAG, Sort.ENUM):
                    yield self._mark(item, letters)
                else:
                    yield {
                        **tag_of(item, self.faces),
                        "shape": "disc" if holding.type.sort is Sort.PLAYER else "number",
                    }

    def _mark(self, word: Label, letters: dict[str, str]) -> Json:
        tag = tag_of(word, self.faces)
        return (
            {**tag, "shape": "peg"}
            if word.colour
            else {"sign": letters.get(word.text, word.text), **tag, "shape": "tile"}
        )

    def _holding(self, holding: Holding) -> Json:
        if isinstance(holding, ShownValue):
            return self._uncounted(holding) if holding.name.means in self._writer.zones else self._value(holding)
        is_deep = holding.visibility == "hidden" and len(holding.pieces) > _LONGEST_HIDDEN_FAN
        is_stack = is_deep or "count" in holding.styles or "top" in holding.styles
        return self._pile(holding, "spread" if "spread" in holding.styles else "stack" if is_stack else "fan")

    def _copy(self, holding: Holding) -> dict[str, Json]:
        copy = {"key": holding.key, "name": self._writer.name(holding.name)}
        return copy | {"under": [*map(self._writer.name, holding.under)]} if holding.under else copy

    def _value(self, value: ShownValue) -> Json:
        is_die = ("variable", value.name.means) in dice_of(self.faces.graph) and value.type.high <= MOST_PIPS
        return self._copy(value) | {
            "items": [tag_of(item, self.faces) for item in value.items if item.means is not None],
            **filled(
                isEmpty=value.is_empty,
                isFlag=value.type.sort is Sort.FLAG and not (value.type.many or value.is_unknown),
                pips=is_die and len(value.items) == 1 and pips_of(value.items[0].text),
            ),
        }

    def _pile(self, pile: ShownPile, layout: str) -> dict[str, Json]:
        count = len(pile.pieces)
        is_brief = layout != "spread" and ("count" in pile.styles or "top" in pile.styles)
        most = int("top" in pile.styles) if is_brief else _LONGEST_PILE
        drawn: Sequence[int] = range(max(count - most, 0), count)
        if "sorted" in pile.styles:
            drawn = sorted(drawn, key=lambda at: pile.pieces[at].rank)
        self._piles[pile.key] = pile, drawn
        numbers = [self._number(pile.pieces[at], self._zone(pile)) for at in drawn]
        drawing = {"layout": layout, "count": count, "pieces": numbers}
        if count and not drawn:
            drawing["cover"] = self._cover(self._zone(pile))
        return self._copy(pile) | drawing

    def _uncounted(self, pile: ShownValue) -> Json:
        return self._copy(pile) | {"layout": "stack", "pieces": [], "cover": self._cover(self._zone(pile))}

    def _cover(self, zone: Zone) -> int:
        unknown = {"kind": self.faces.graph.kinds[zone.kind].name, "face": {}}
        return self._number(self.faces.piece(unknown, zone), zone)

    def _number(self, piece: SeenPiece, zone: Zone) -> int:
        if id(piece) not in self._numbers:
            self._numbers[id(piece)] = len(self._looks)
            self._looks.append(self._writer.look(piece, zone))
        return self._numbers[id(piece)]


def place_point(per: Type, word: str) -> str:
    return f"{per.name}:{word}"


def pile_point(key: str) -> str:
    return f"pile:{key}"


def _number_in(holding: Holding) -> int | None:
    value = holding.items[0].means if isinstance(holding, ShownValue) and len(holding.items) == 1 else None
    return value if type(value) is int else None


def _initials(words: Sequence[Label]) -> dict[str, str]:
    """For each, its first letters, as few as tell it from the others."""
    texts = [word.text for word in words]

    def initials(text: str) -> str:
        starts = (text[:length] for length in range(1, len(text)))
        return next((start for start in starts if sum(one.startswith(start) for one in texts) == 1), text)

    return {text: text if text.isdigit() else initials(text).capitalize() for text in texts}
