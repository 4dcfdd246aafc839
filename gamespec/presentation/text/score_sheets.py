"""Drawing a score sheet: a box for each player and each value of an enum or a range."""

from collections.abc import Sequence

from gamespec.presentation.table import Area, Holding, ShownValue
from gamespec.presentation.text.layout import abreast, in_columns, tabulate
from gamespec.presentation.text.pieces import draw_value
from gamespec.presentation.text.styled import NOTHING, StyledLine, coloured, faint, joined, strong, width_of

_LONGEST_UNFOLDED = 8  # rows; a longer sheet is cut in two halves that stand side by side
_BETWEEN = 6  # those


def draw_sheet(area: Area, width: int) -> list[StyledLine]:
    """A line for each player if the boxes fit across, and otherwise a column for each."""
    places, first = [place for place in area.places if place.is_in_use], area.places[0].holdings
    per_player = list(dict.fromkeys(one.name for one in first if one.under))
    is_one_thing = len(per_player) == 1
    heads: list[StyledLine] = [[faint(per_player[0].text)] if is_one_thing else []]
    for one in first:
        name = [] if one.under and is_one_thing else [faint(one.name.text)]
        heads.append(joined([name, *([strong(label.text, label.colour)] for label in one.under)]))
    rows = [[[coloured(place.name)], *map(_box, place.holdings)] for place in places]
    if _fits(across := in_columns(list(zip(heads, *rows, strict=True))), width):
        return across
    if len(rows) > _LONGEST_UNFOLDED:
        halves = [in_columns([heads, *half]) for half in (rows[: len(rows) // 2], rows[len(rows) // 2 :])]
        if _fits(folded := abreast(halves, max(map(width_of, halves[0])) + _BETWEEN), width):
            return folded
    return down if _fits(down := in_columns([heads, *rows]), width) else tabulate(heads, rows, width)


def _box(holding: Holding) -> StyledLine:
    return draw_value(holding.items) if isinstance(holding, ShownValue) and not holding.is_empty else [NOTHING]


def _fits(lines: Sequence[StyledLine], width: int) -> bool:
    return max(map(width_of, lines)) <= width
