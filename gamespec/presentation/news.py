"""What a stretch of a log shows its reader that they did not know, for where the spec does not say it."""

import itertools
from collections.abc import Iterable, Sequence

from gamespec.interpreter.knowledge import WATCHER
from gamespec.presentation.memo import once_for_a_game
from gamespec.presentation.table_plan import copies_of
from gamespec.seats.values import UNKNOWN, Json
from gamespec.seats.wording import Wording
from gamespec_compiler.graph.rules import RuleGraph, Zone


class News:
    """It is given the stretches in order. With no seat, it leaves out less."""

    def __init__(self, wording: Wording, seat: int | None) -> None:
        self._wording, graph = wording, wording.graph
        self._zones, self._is_referee = _zones_by_pile(graph), seat is None
        self._in_sight = _piles_in_sight(graph, seat)
        self._shown: dict[str, list[Json]] = {}  # by pile, the pieces that are known to lie there

    def of(self, entries: Sequence[Json]) -> list[tuple[Json, Json]]:
        """Each piece or value with its entry. A piece is no news if it came from the open, or if a move names it."""
        arguments = [argument for entry in entries if entry["type"] == "move" for argument in entry["args"]]
        faces = [item["face"] for item in items_of(arguments) if isinstance(item, dict)]
        named = {"put": faces, "show": faces.copy()}  # once each, for a piece that comes later may only look the same
        news = list[tuple[Json, Json]]()
        for (how, pile), group in itertools.groupby(entries, lambda entry: (entry["type"], entry.get("zone"))):
            if how == "chance":
                news += ((entry, entry["value"]) for entry in group if entry["value"] != UNKNOWN)
            elif pile:
                run = list(group)  # two pieces that look alike can be shown in one run
                for entry in run:
                    for piece in filter(self._wording.piece_name, entry.get("pieces", ())):
                        if piece["face"] in named.get(how, ()):
                            named[how].remove(piece["face"])
                        elif self._is_news(entry, piece):
                            news.append((entry, piece))
                for entry in run if self._shown or how == "show" else ():
                    self._remember(entry)
        return news

    def is_private(self, pile: str) -> bool:
        return pile != UNKNOWN and self._zones[pile].visibility == "private"

    def _is_news(self, entry: Json, piece: Json) -> bool:
        pile = entry["zone"]
        match entry["type"]:
            case "reset":
                return False  # the rules say where each piece starts
            case "show":
                return self._is_referee or not (pile in self._in_sight or piece in self._shown.get(pile, ()))
            case "put" if entry.get("from") in self._in_sight or pile == UNKNOWN:
                return False
            case "put":
                return self._is_referee or pile in self._in_sight or bool(self._zones[pile].showing)
            case _:
                return True

    def _remember(self, entry: Json) -> None:
        """A pile is news again once it has been mixed or rolled, or has lost a piece that may be any."""
        pile, pieces = entry.get("from", entry["zone"]), entry.get("pieces", [])
        others = [piece for piece in self._shown.get(pile, ()) if piece not in pieces]
        if entry["type"] == "show":
            self._shown[pile] = others + pieces
        else:
            self._shown[pile] = others if "from" in entry and all(map(self._wording.piece_name, pieces)) else []


def items_of(values: Iterable[Json]) -> list[Json]:
    return [item for value in values for item in (value if isinstance(value, list) else [value])]


@once_for_a_game
def _zones_by_pile(graph: RuleGraph) -> dict[str, Zone]:
    return {key: zone for zone in graph.zones for key, _ in copies_of(zone)}


@once_for_a_game
def _piles_in_sight(graph: RuleGraph, seat: int | None) -> set[str]:
    player = None if seat is None or seat == WATCHER else graph.player.words[seat]
    piles = ((zone.visibility, key, path) for zone in graph.zones for key, path in copies_of(zone))
    return {key for how, key, path in piles if how == "open" or (how == "private" and path[0] == player)}
