"""Drawing the table."""

import itertools
from collections.abc import Sequence

from gamespec.presentation.phrases import Phrases
from gamespec.presentation.table import Area, Holding, Place, ShownValue, Tabletop, is_supply
from gamespec.presentation.text.boards import MARKS, draw_boards
from gamespec.presentation.text.cards import draw_supply
from gamespec.presentation.text.layout import flow, labelled, stacked, tabulate, wrap
from gamespec.presentation.text.pieces import draw_pile, draw_value
from gamespec.presentation.text.score_sheets import draw_sheet
from gamespec.presentation.text.styled import NOTHING, Segment, StyledLine, coloured, faint, joined, strong
from gamespec_compiler.graph.types import Sort


def draw_table(table: Tabletop, width: int = 80) -> list[StyledLine]:
    """No line is wider than the width. `styled.plain_text` makes a string of the result."""
    blocks = [draw_boards([area for area in table.areas if area.boards], table, width)]
    for area in (area for area in table.areas if not area.boards):
        if is_supply(area):
            blocks.append(draw_supply(area, width))
        else:
            blocks.append(draw_sheet(area, width) if area.shape == "sheet" else _rows(area, table, width))
    lines = stacked([*blocks, _middle(table, width), _rows(table.players, table, width)])
    return [part for line in lines for part in wrap(line, width)]


def _middle(table: Tabletop, width: int) -> list[StyledLine]:
    piles, values = [], []
    for one in table.middle:
        if isinstance(one, ShownValue):
            values.append([faint(one.name.text), Segment(" "), *draw_value(one.items)])
            continue
        line = draw_pile(one) or [NOTHING]
        is_in_order = not {"count", "top", "sorted"} & set(one.styles)
        if one.visibility == "hidden" and is_in_order and any(piece != one.pieces[0] for piece in one.pieces):
            line.append(faint("  ←\N{NO-BREAK SPACE}" + Phrases(table.lang).say("top")))
        piles.append(([faint(one.name.text)], line))
    return labelled(piles, width) + flow(values, width, gap=4)


def _rows(area: Area, table: Tabletop, width: int) -> list[StyledLine]:
    """Each column is a list that starts with its heading."""
    places, is_players = [place for place in area.places if place.is_in_use], area is table.players
    names = _players(table) if is_players else [[coloured(place.name)] for place in places]
    columns = [[[faint(area.order.text)] if area.order else [], *names]]
    if any(place.markers for place in places):
        columns.append([[], *map(_markers, places)])
    if is_players and table.score_name:
        scores = ([strong("?" if score is None else str(score))] for score in table.scores)
        columns.append([[faint(table.score_name.text)], *scores])
    for name in dict.fromkeys(one.name for one in area.places[0].holdings):
        cells = (_cell([one for one in place.holdings if one.name == name], place.name.means) for place in places)
        columns.append([[faint(name.text)], *(cell or [NOTHING] for cell in cells)])
    if area.shape == "map":
        routes = (joined(([faint(end.text)] for end in place.routes), ", ") or [NOTHING] for place in places)
        columns.append([[faint(Phrases(table.lang).say("routes to"))], *routes])
    heads, *rows = zip(*columns, strict=True)
    return tabulate(heads, rows, width) if rows else []


def _players(table: Tabletop) -> list[StyledLine]:
    on_boards = (one for area in table.areas if area.boards for one in area.places[0].holdings)
    has_marks, lines = any(isinstance(one, ShownValue) and one.type.sort is Sort.PLAYER for one in on_boards), []
    for seat, name in enumerate(place.name for place in table.players.places):
        mark = [Segment(" "), strong(MARKS[seat], name.colour)] if has_marks else []
        lines.append([strong("▸ " if seat == table.to_move else "  "), strong(name.text, name.colour), *mark])
    return lines


def _cell(holdings: Sequence[Holding], row: str, depth: int = 0) -> StyledLine:
    """What is `per` something more is listed by that: `sun:1  moon:2`."""
    if depth == len((one := holdings[0]).under):
        if isinstance(one, ShownValue):
            return draw_value(one.items)
        owners = (label.means for label in one.under if any(piece.holder == label for piece in one.pieces))
        return draw_pile(one, next(owners, row))
    groups = itertools.groupby((one for one in holdings if not one.is_empty), lambda one: one.under[depth])
    return joined(([faint(f"{label.text}:"), *_cell([*group], row, depth + 1)] for label, group in groups), "  ")


def _markers(place: Place) -> StyledLine:
    return joined([strong(marker.text, marker.colour)] for marker in place.markers)
