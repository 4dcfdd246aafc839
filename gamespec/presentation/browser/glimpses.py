"""The pieces that came to light and were gone again within one move.

The last card of a trick is played and the trick is swept up before anyone decides again, so no view has that card in
it. At a real table everyone would have had a look. The seat's log has it, and the table holds it up for a moment.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from gamespec.presentation.memo import once_for_a_game
from gamespec.presentation.table_plan import names_by_key
from gamespec.seats.values import Json
from gamespec.seats.wording import Wording
from gamespec_compiler.graph.rules import RuleGraph

_FACE_DOWN_STYLES = {"nothing", "count", "top"}


def glimpses_in(entries: Sequence[Json], wording: Wording) -> dict[str, list[Json]]:
    """By the pile where they were last seen, with those that left the table together with them."""
    face_up, names = _face_up_zones(wording.graph), names_by_key(wording.graph)
    fresh, gone, has_news = defaultdict[str, list[Json]](list), defaultdict[str, list[Json]](list), False
    handlings = groupby(entries, lambda entry: (entry["type"], entry.get("zone"), entry.get("from")))
    for (how, pile, source), run in handlings:
        if not pile:
            continue
        seen = (piece for entry in run for piece in entry.get("pieces", ()))
        pieces = [piece for piece in seen if piece["face"] and wording.piece_name(piece)]
        if source:
            were_fresh, was_face_up = _take(pieces, fresh[source]), names[source][0] in face_up
            if names[pile][0] in face_up:
                fresh[pile] += were_fresh if was_face_up else pieces
            else:
                gone[source] += pieces if was_face_up else were_fresh
                has_news |= bool(were_fresh)
        elif how == "show" and names[pile][0] not in face_up:
            fresh[pile] += _without(pieces, fresh[pile])
        elif how in ("reset", "roll", "shuffle"):
            for key in [*fresh] if how == "reset" else [pile] * (names[pile][0] not in face_up):
                has_news |= bool(fresh[key])
                gone[key] += fresh.pop(key)
    return {key: pieces for key, pieces in gone.items() if pieces and has_news}


@once_for_a_game
def _face_up_zones(graph: RuleGraph) -> set[str]:
    zones = (zone for zone in graph.zones if _FACE_DOWN_STYLES.isdisjoint(graph.hints.get(zone.name, ())))
    return {zone.name for zone in zones if zone.visibility == "open"}


def _take(pieces: Sequence[Json], pile: list[Json]) -> list[Json]:
    """Those that the pile holds, which it then no longer does."""
    return [pile.pop(pile.index(piece)) for piece in pieces if piece in pile]


def _without(pieces: Sequence[Json], others: Sequence[Json]) -> list[Json]:
    rest = [*pieces]
    _take(others, rest)
    return rest
