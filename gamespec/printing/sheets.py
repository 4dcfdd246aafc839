"""Laying pieces out on sheets of paper. All measures are in millimetres, from the top left of a sheet."""

import itertools
import math
from collections.abc import Iterator, Sequence

from attrs import frozen

from gamespec.presentation.phrases import Phrases
from gamespec.printing.boards import CELL, PrintedBoard
from gamespec.printing.box import GameBox
from gamespec.printing.looks import Look

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
SIZES = {
    "poker": (63.0, 88.0),
    "bridge": (57.0, 88.0),
    "euro": (59.0, 92.0),
    "mini": (44.0, 68.0),
    "tarot": (70.0, 120.0),
    "square": (70.0, 70.0),
}
EDGE = 5.0  # most printers cannot print nearer to the paper's edge
MOST_SHIFT = 5.0
_MARK_GAP, _MARK = 0.5, 2.0  # from the cards to a crop mark, and its length
_LEGEND = 5.5  # the height of the ruler and the note, which go in the wider margin
_TOKEN, _SMALLEST_TOKEN = 25.0, 10.0
_BOARD_MARGIN, _BOARD_TITLE = 10.0, 10.0

Size = tuple[float, float]
Stroke = tuple[float, float, float, float]


@frozen
class PaperLayout:
    paper: str = "a4"
    size: str = "poker"
    sheets: str = "two-sided"  # or "folded", or "fronts"
    shift: tuple[float, float] = (0.0, 0.0)  # of the backs: to the right and down, as one looks at them
    is_low_ink: bool = False


@frozen
class PlacedSide:
    look: Look
    x: float
    y: float
    width: float
    height: float
    is_upside_down: bool = False


@frozen
class Sheet:
    width: float
    height: float
    slots: tuple[PlacedSide, ...] = ()
    marks: tuple[Stroke, ...] = ()
    fold: Stroke | None = None
    note: str = ""
    legend: tuple[float, float, int] | None = None  # where the ruler and the note start, and their angle
    board: PrintedBoard | None = None
    scale: float = 1  # of the board


def lay_out(box: GameBox, layout: PaperLayout, phrases: Phrases) -> list[Sheet]:
    """With two sides, every sheet has its back on the next page: a board's is blank."""
    sheets, boards = list[Sheet](), [_board_sheet(board, layout) for board in box.boards]
    for shape in ("card", "token"):
        pieces = [(one.front, one.back) for one in box.stacks if one.front.shape == shape for _ in range(one.count)]
        sheets += _sheets(pieces, size_of(shape, box, layout), layout, phrases)
    for board in boards:
        sheets += [board, Sheet(board.width, board.height)] if layout.sheets == "two-sided" else [board]
    return sheets[:-1] if boards and layout.sheets == "two-sided" else sheets


def size_of(shape: str, box: GameBox, layout: PaperLayout) -> Size:
    """Tokens fit the cells of the game's board."""
    if shape == "card":
        return SIZES[layout.size]
    cells = (CELL * _board_sheet(board, layout).scale for board in box.boards)
    side = max(_SMALLEST_TOKEN, min([_TOKEN, *map(int, cells)]))
    return side, side


def _board_sheet(board: PrintedBoard, layout: PaperLayout) -> Sheet:
    def scale(paper: Size) -> float:
        across, down = paper[0] - 2 * _BOARD_MARGIN, paper[1] - 2 * _BOARD_MARGIN - _BOARD_TITLE
        return min(1.5, across / board.width, down / board.height)

    width, height = PAPERS[layout.paper]
    paper = max((width, height), (height, width), key=scale)
    return Sheet(*paper, board=board, scale=scale(paper))


def _sheets(pieces: Sequence[tuple[Look, Look]], size: Size, layout: PaperLayout, phrases: Phrases) -> Iterator[Sheet]:
    """Pieces touch, so that one cut serves two. The block stands in the middle, which is the same from behind."""
    is_folded, (width, height) = layout.sheets == "folded", size
    upright, needed = PAPERS[layout.paper], (width, height * (1 + is_folded))
    paper = max([upright, upright[::-1]][: 1 + is_folded], key=lambda paper: math.prod(_most(paper, needed)))
    columns, rows = _most(paper, needed)
    left, top = (paper[0] - columns * width) / 2, (paper[1] - rows * (1 + is_folded) * height) / 2
    right, bottom, (across, down) = paper[0] - left, paper[1] - top, layout.shift
    marks = tuple(
        _crop_marks(
            [left + at * width for at in range(columns + 1)],
            [top + at * height for at in range(rows * (1 + is_folded) + 1)],
        )
    )
    legend = (left, paper[1] - EDGE - _LEGEND + 1, 0) if top >= left else (EDGE, bottom, -90)
    notes = {
        "two-sided": phrases.say("Print at 100%, on both sides. Flip on the long edge."),
        "folded": phrases.say("Print at 100%. Fold along the dashes, glue, and then cut."),
        "fronts": phrases.say("Print at 100%."),
    }
    fold = (left, paper[1] / 2, right, paper[1] / 2) if is_folded else None
    for start in range(0, len(pieces), columns * rows):
        fronts, backs = [], []
        for (row, column), (front, back) in zip(
            itertools.product(range(rows), range(columns)), pieces[start : start + columns * rows], strict=False
        ):
            x, y = left + column * width, top + row * height
            fronts.append(PlacedSide(front, x, y, width, height))
            if is_folded:
                backs.append(PlacedSide(back, x, paper[1] - y - height, width, height, is_upside_down=True))
            else:
                backs.append(PlacedSide(back, paper[0] - x - width + across, y + down, width, height))
        yield Sheet(paper[0], paper[1], (*fronts, *backs * is_folded), marks, fold, notes[layout.sheets], legend)
        if layout.sheets == "two-sided":
            yield Sheet(paper[0], paper[1], tuple(backs))


def _most(paper: Sequence[float], size: Size) -> tuple[int, int]:
    """The columns and rows that leave room for crop marks all round, and on one side for the legend too."""
    narrow = EDGE + _MARK + _MARK_GAP
    margins = ((narrow, narrow + _LEGEND), (narrow + _LEGEND, narrow))
    fits = [(int((paper[0] - 2 * x) // size[0]), int((paper[1] - 2 * y) // size[1])) for x, y in margins]
    return max(fits, key=lambda fit: fit[0] * fit[1])


def _crop_marks(xs: Sequence[float], ys: Sequence[float]) -> Iterator[Stroke]:
    for outwards, x_edge, y_edge in ((-1, xs[0], ys[0]), (1, xs[-1], ys[-1])):
        near, far = outwards * _MARK_GAP, outwards * (_MARK_GAP + _MARK)
        yield from ((x, y_edge + near, x, y_edge + far) for x in xs)
        yield from ((x_edge + near, y, x_edge + far, y) for y in ys)
