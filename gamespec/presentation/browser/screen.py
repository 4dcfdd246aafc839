"""The table as JSON, which table.js draws: `Screen` in screen.d.ts.

It is made of a `Tabletop`, and so of one seat's view. A piece has no id: it is a look in a pile, and the page works out
what has moved by comparing two screens.
"""

from collections.abc import Sequence
from functools import cached_property

from gamespec.presentation.browser.boards import BoardWriter
from gamespec.presentation.browser.glimpses import glimpses_in
from gamespec.presentation.browser.holdings import HoldingWriter, drawn_positions, pile_point
from gamespec.presentation.browser.looks import filled
from gamespec.presentation.colours import SWATCHES
from gamespec.presentation.faces import Faces
from gamespec.presentation.maps import lay_map
from gamespec.presentation.memo import Memo
from gamespec.presentation.narration import verdict_of
from gamespec.presentation.table import Area, Holding, Place, ShownPile, is_supply, lay_table_with
from gamespec.presentation.table_plan import names_by_key
from gamespec.seats.targets import Target
from gamespec.seats.values import UNKNOWN, Json
from gamespec.seats.wording import Wording
from gamespec_compiler.graph.types import Sort, Type
from gamespec_compiler.graph.words import ORIGINAL

_LONGEST_GLIMPSE = 40  # pieces. Nobody takes in more at a glance


class ScreenWriter:
    """For one game, one language and one set of names. It keeps what does not change from one screen to the next."""

    def __init__(self, wording: Wording) -> None:
        self.faces, self.memo = (
            Faces(wording),
            Memo(wording.graph.players + 1),
        )  # each seat may see its own, and a watcher
        self.holdings = HoldingWriter(self.faces, self.memo)

    def sketch(self, view: Json, waiting: Sequence[int], latest: Sequence[Json]) -> "Sketch":
        """`latest` is the seat's log since the last move."""
        return Sketch(self, view, waiting, latest)

    def awaited(self, waiting: tuple[int, ...]) -> str:
        return self.memo.made(("awaited",), self._awaited, waiting)

    def _awaited(self, waiting: Sequence[int]) -> str:
        phrases = self.faces.phrases
        names = phrases.listed([self.faces.player(seat).text for seat in waiting])
        return phrases.say_in("table", "Waiting for {names}", names=names)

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
        self.faces, self._writer, self._memo = writer.faces, writer.holdings, writer.memo
        self._table = table = lay_table_with(self.faces, self._memo, view)
        self._looks: dict[str, Json] = {}
        self.seat: int | None = view["seat"] if view["seat"] in range(self.faces.graph.players) else None
        self.grids = BoardWriter(self.faces, self.seat)
        is_scored = table.score_name or (view["over"] and self.faces.graph.score)
        self._score_name = self.faces.name("score").text if is_scored else ""
        self.screen: dict[str, Json] = {
            **writer.fixed,
            **filled(seat=self.seat, isOver=view["over"], scoreName=self._score_name),
            "status": verdict_of(view["winners"], self.faces).text if view["over"] else writer.awaited(tuple(waiting)),
            "seats": [self._seat(at, view, waiting) for at in range(len(table.scores))],
            "areas": [*map(self._area, table.areas)],
            "middle": [self._holding(one) | {"point": pile_point(one.key)} for one in table.middle],
            **filled(glimpses=self._glimpses(latest)),
            "looks": self._looks,
        }

    def piece_at(self, target: Target) -> tuple[Json | None, list[str]]:
        """Its look if its pile is on the table, and its point if it is drawn there."""
        if target.within not in self._piles or not isinstance(target.which, int):
            return None, []
        pile, position = self._piles[target.within], target.which - 1
        key = self._writer.look_key(pile.pieces[position], self._writer.zones[pile.name.means])
        look = self._writer.looks[key]
        if look.get("isKnown"):
            return look, [f"{pile.key}={key}"]
        drawn = drawn_positions(pile)
        return look, [f"{pile.key}@{drawn.index(position)}"] if position in drawn else []

    @cached_property
    def _piles(self) -> dict[str, ShownPile]:
        table = self._table
        held = (one for area in (*table.areas, table.players) for place in area.places for one in place.holdings)
        return {one.key: one for one in (*table.middle, *held) if isinstance(one, ShownPile)}

    def _glimpses(self, latest: Sequence[Json]) -> list[Json]:
        return [*map(self._with_looks, self._memo.made(("glimpses",), self._draw_glimpses, latest))] if latest else []

    def _draw_glimpses(self, latest: Sequence[Json]) -> list[Json]:
        glimpses, seen = [], glimpses_in(latest, self.faces.wording)
        for key, pieces in seen.items() if sum(map(len, seen.values())) <= _LONGEST_GLIMPSE else ():
            names = names_by_key(self.faces.graph)[key]
            if zone := self._writer.zones.get(names[0]):
                keys = [self._writer.look_key(self.faces.piece(piece, zone), zone) for piece in pieces]
                tags = [self._writer.name(self.faces.name(name)) for name in names]
                glimpses.append({"key": key, "names": tags, "pieces": keys})
        return glimpses

    def _seat(self, seat: int, view: Json, waiting: Sequence[int]) -> Json:
        table, score = self._table, self._table.scores[seat]
        drawn = self._place(table.players, table.players.places[seat])
        if not (self._score_name or seat in waiting or view["over"]):
            return drawn
        return drawn | filled(
            score=self._score_name and (UNKNOWN if score is None else str(score)),
            isAwaited=seat in waiting,
            hasWon=seat in view["winners"],
        )

    def _area(self, area: Area) -> Json:
        name, hints = self.faces.name(area.per.name).text, self.faces.graph.hints
        if area.boards:
            return {"shape": "boards", "name": name, "boards": self.grids.boards(area, self._holding)}
        places = [place for place in area.places if place.is_in_use or area.shape == "map"]
        names = dict.fromkeys(one.name.text for one in area.places[0].holdings)
        if area.shape != "map" and any(map(self._writer.is_on_a_track, area.places[0].holdings)):
            return {"shape": "track", "name": ", ".join(names), "places": [self._track(area, one) for one in places]}
        drawn, shape = [self._place(area, place) for place in places], str(area.shape)
        if area.shape == "map":
            spots = zip(drawn, lay_map(area.per.routes), area.per.routes, strict=True)
            drawn = [place | {"at": at, "routes": routes} for place, at, routes in spots]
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
        drawn, looks = self._memo.made_of(self._place_with_looks, place, area.per)
        self._looks |= looks
        return drawn

    def _place_with_looks(self, place: Place, per: Type) -> tuple[dict[str, Json], dict[str, Json]]:
        drawn = self._writer.place(per, place)
        return drawn, self._writer.looks_in(drawn["holdings"])

    def _track(self, area: Area, place: Place) -> Json:
        drawn = self._writer.track(area.per, place)
        self._looks |= self._writer.looks_in(drawn["holdings"])
        return drawn

    def _holding(self, holding: Holding) -> dict[str, Json]:
        return self._with_looks(self._writer.holding(holding))

    def _with_looks(self, drawn: dict[str, Json]) -> dict[str, Json]:
        """Puts those of its pieces on the screen."""
        self._looks |= self._writer.looks_in([drawn])
        return drawn
