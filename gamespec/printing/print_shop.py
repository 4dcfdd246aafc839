"""Pieces as image files, for a print shop."""

import csv
import io
import re

from gamespec.printing.box import GameBox
from gamespec.printing.looks import Look
from gamespec.printing.sheets import PaperLayout, PlacedSide, Sheet, size_of
from gamespec.printing.typesetter import Typesetter

BLEED = 3.0  # millimetres on each side, which the shop cuts off
DOTS_PER_INCH = 300


def for_print_shop(box: GameBox, layout: PaperLayout, typesetter: Typesetter) -> dict[str, bytes]:
    """By file name: each different side once, each board, and `order.csv`, which says how many of what to make."""
    looks = list(dict.fromkeys(look for stack in box.stacks for look in (stack.front, stack.back)))
    names = {look: file_name("back" if look.is_back else "front", at, look.name) for at, look in enumerate(looks, 1)}
    boards = [file_name("board", at, board.title) for at, board in enumerate(box.boards, 1)]
    sheets = [single(look, size_of(look.shape, box, layout), BLEED) for look in looks]
    sheets += (Sheet(board.width + 2 * BLEED, board.height + 2 * BLEED, board=board) for board in box.boards)
    order = io.StringIO()
    rows = csv.writer(order)
    rows.writerow(["front", "back", "count", "width_mm", "height_mm"])
    for stack in box.stacks:
        size = size_of(stack.front.shape, box, layout)
        rows.writerow([names[stack.front], names[stack.back], stack.count, *(f"{side:g}" for side in size)])
    rows.writerows(
        [name, "", 1, f"{one.width:.0f}", f"{one.height:.0f}"] for name, one in zip(boards, box.boards, strict=True)
    )
    images = typesetter.pngs(sheets, DOTS_PER_INCH)
    return dict(zip([*names.values(), *boards], images, strict=True)) | {"order.csv": order.getvalue().encode()}


def single(look: Look, size: tuple[float, float], bleed: float = 0) -> Sheet:
    return Sheet(size[0] + 2 * bleed, size[1] + 2 * bleed, (PlacedSide(look, bleed, bleed, *size),))


def file_name(sort: str, number: int, name: str) -> str:
    """One that is safe on any system, whatever the piece is called."""
    return "-".join([sort, f"{number:03}", *re.findall("[a-z0-9]+", name.lower()[:40])]) + ".png"
