"""Grids, maps and score sheets as SVG, measured in millimetres."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from attrs import frozen

from gamespec.presentation.colours import SWATCHES
from gamespec.presentation.faces import Faces, Label
from gamespec.presentation.maps import lay_map
from gamespec.presentation.pages import render_page
from gamespec.presentation.phrases import capitalised
from gamespec.presentation.table import marked_sides
from gamespec_compiler.graph.types import Type

CELL = 30.0  # from the middle of one cell to the next, where the paper has room
_PLACE, _PLACE_GAP = 16.0, 52.0  # the radius of a place on a map, and the least distance between two
_BAND = 5.0  # along a side of a grid that is somebody's
_BOX = (26.0, 12.0)  # of a score sheet

Point = tuple[float, float]
_Line = tuple[Point, Point]


@frozen
class PrintedBoard:
    title: str
    svg: str
    width: float
    height: float
    style: str  # "grid", "map" or "sheet"


@frozen
class _Spot:
    centre: Point
    outline: Sequence[Point]  # empty for a circle
    name: str
    holds: Label | None = None
    is_shaded: bool = False


def draw_board(places: Type, title: str, faces: Faces, held: Mapping[str, Label] | None = None) -> PrintedBoard:
    """`held` is what stands on some of the places, by their names."""
    centres = _map_centres(places) if places.routes else _grid_centres(places)
    spots = [
        _Spot(
            centre,
            () if places.routes else _outline(centre, places.is_hex),
            capitalised(faces.name(word).text) if places.routes else word,
            (held or {}).get(word),
            bool(places.columns) and not places.is_hex and sum(divmod(at, places.columns)) % 2 == 0,
        )
        for at, (word, centre) in enumerate(zip(places.words, centres, strict=True))
    ]
    routes = [(centres[one], centres[other]) for one, ends in enumerate(places.routes) for other in ends if one < other]
    if places.routes:
        return _board(title, spots, routes, "map")
    sides = [(_along(side, places, centres), owner.colour) for side, owner in marked_sides(faces).items()]
    return _board(title, spots, routes, "grid", sides)


def draw_sheet(title: str, rows: Sequence[str], columns: Sequence[str]) -> PrintedBoard:
    """A table to fill in with a pencil."""
    (width, height), spots = _BOX, []
    for down, row in enumerate(["", *rows]):
        for across, column in enumerate(["", *columns]):
            left, right = (across * width if across else -width), (across + 1) * width
            top, bottom = down * height, (down + 1) * height
            corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
            name = "" if row and column else capitalised(row or column)
            spots.append(_Spot(((left + right) / 2, top + height / 2), corners, name, is_shaded=not (row and column)))
    return _board(title, spots, [], "sheet")


def _board(
    title: str, spots: Sequence[_Spot], routes: Sequence[_Line], style: str, sides: Sequence[tuple[_Line, str]] = ()
) -> PrintedBoard:
    def around(spot: _Spot) -> Sequence[Point]:
        return spot.outline or [(spot.centre[0] + side, spot.centre[1] + side) for side in (-_PLACE, _PLACE)]

    ends = ((x + reach, y + reach) for line, _ in sides for x, y in line for reach in (-_BAND / 2, _BAND / 2))
    xs, ys = zip(*(point for spot in spots for point in around(spot)), *ends, strict=True)
    frame = min(xs) - 1, min(ys) - 1, max(xs) - min(xs) + 2, max(ys) - min(ys) + 2
    values = {"spots": spots, "routes": routes, "frame": frame, "radius": _PLACE, "style": style, "swatches": SWATCHES}
    values |= {"sides": sides, "band": _BAND}
    return PrintedBoard(title, render_page(__package__, "board.svg", "en", title=title, **values), *frame[2:], style)


def _grid_centres(grid: Type) -> list[Point]:
    slant, rise = (0.5, math.sqrt(3) / 2) if grid.is_hex else (0, 1)
    cells = (divmod(cell, grid.columns) for cell in grid.values)
    return [((column + row * slant) * CELL, -row * rise * CELL) for row, column in cells]


def _along(side: str, grid: Type, centres: Sequence[Point]) -> _Line:
    """Just outside the cells of that side."""
    first, last, columns = 0, len(centres) - 1, grid.columns
    reach = CELL * (2 / 3 if grid.is_hex else 1 / 2) + _BAND * 0.8
    rise = reach * (math.sqrt(3) / 2 if grid.is_hex else 1)
    corners, (right, down) = {
        "south": ((first, columns - 1), (0, rise)),
        "north": ((last - columns + 1, last), (0, -rise)),
        "west": ((first, last - columns + 1), (-reach, 0)),
        "east": ((columns - 1, last), (reach, 0)),
    }[side]
    start, end = ((centres[cell][0] + right, centres[cell][1] + down) for cell in corners)
    return start, end


def _outline(centre: Point, is_hex: bool) -> list[Point]:
    sides = 6 if is_hex else 4
    radius = CELL / 2 / math.cos(math.pi / sides)
    angles = ((2 * corner + 1) * math.pi / sides for corner in range(sides))
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]


def _map_centres(places: Type) -> list[Point]:
    spots = lay_map(places.routes)
    widest = max(Counter(layer for layer, _ in spots).values())
    return [(layer * _PLACE_GAP * 1.2, across * widest * _PLACE_GAP) for layer, across in spots]
