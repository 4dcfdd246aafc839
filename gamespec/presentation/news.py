"""What a stretch of a log shows its reader that they did not know, for where the spec does not say it."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from gamespec.interpreter.knowledge import WATCHER
from gamespec.presentation.table_plan import names_by_key
from gamespec.seats.values import UNKNOWN, Json
from gamespec.seats.wording import Wording


class News:
    """It is given the stretches in order. With no seat, it leaves out less."""

    def __init__(self, wording: Wording, seat: int | None) -> None:
        self._wording, graph = wording, wording.graph
        self._zones = {zone.name: zone for zone in graph.zones}
        self._player = None if seat is None else "" if seat == WATCHER else graph.player.words[seat]
        self._shown: dict[str, list[Json]] = defaultdict(list)  # by pile, the pieces that are known to lie there

    def of(self, entries: Sequence[Json]) -> list[tuple[Json, Json]]:
        """Each piece or value with its entry. A piece is no news if it came from the open, or if a move names it."""
        arguments = (argument for entry in entries if entry["type"] == "move" for argument in entry["args"])
        faces = [item["face"] for item in items_of(arguments) if isinstance(item, dict)]
        named = {"put": faces, "show": faces.copy()}  # once each, for a piece that comes later may only look the same
        news = list[tuple[Json, Json]]()
        for (how, pile), group in itertools.groupby(entries, lambda entry: (entry["type"], entry.get("zone"))):
            run = list(group)  # two pieces that look alike can be shown in one run
            news += ((entry, entry["value"]) for entry in run if how == "chance" and entry["value"] != UNKNOWN)
            for entry in run:
                for piece in filter(self._wording.piece_name, entry.get("pieces", ())):
                    if piece["face"] in named.get(how, ()):
                        named[how].remove(piece["face"])
                    elif self._is_news(entry, piece):
                        news.append((entry, piece))
            for entry in run if pile else ():
                self._remember(entry)
        return news

    def is_private(self, pile: str) -> bool:
        return pile != UNKNOWN and self._zones[names_by_key(self._wording.graph)[pile][0]].visibility == "private"

    def _is_news(self, entry: Json, piece: Json) -> bool:
        match entry["type"]:
            case "reset":
                return False  # the rules say where each piece starts
            case "show":
                is_known = self._sees(entry["zone"]) or piece in self._shown[entry["zone"]]
                return self._player is None or not is_known
            case "put" if "from" in entry and self._sees(entry["from"]):
                return False
            case "put" if entry["zone"] == UNKNOWN:
                return False
            case "put":
                zone = self._zones[names_by_key(self._wording.graph)[entry["zone"]][0]]
                return self._player is None or self._sees(entry["zone"]) or bool(zone.showing)
            case _:
                return True

    def _sees(self, pile: str) -> bool:
        name, *index = names_by_key(self._wording.graph)[pile]
        is_open = pile != UNKNOWN and self._zones[name].visibility == "open"
        return is_open or (self.is_private(pile) and index[0] == self._player)

    def _remember(self, entry: Json) -> None:
        """A pile is news again once it has been mixed or rolled, or has lost a piece that may be any."""
        pile, pieces = entry.get("from", entry["zone"]), entry.get("pieces", [])
        others = [piece for piece in self._shown[pile] if piece not in pieces]
        if entry["type"] == "show":
            self._shown[pile] = others + pieces
        else:
            self._shown[pile] = others if "from" in entry and all(map(self._wording.piece_name, pieces)) else []


def items_of(values: Iterator[Json]) -> Iterator[Json]:
    return (item for value in values for item in (value if isinstance(value, list) else [value]))
