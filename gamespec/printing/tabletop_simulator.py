"""A saved object for Tabletop Simulator, with its images.

The format is that of the program's knowledge base: "Custom Deck" and "Save File Format". The shapes of tiles are
numbered as in its scripting reference, under "Custom Tile". A card's id is its sheet's number times 100, plus its place
on the sheet. The sheet's last place is what others see of a card in a hand, so the cards of one sheet share their
back, and that stands there.
"""

import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from gamespec.printing.box import GameBox, Stack
from gamespec.printing.box_chapters import grouped
from gamespec.printing.looks import Look
from gamespec.printing.print_shop import file_name, single
from gamespec.printing.sheets import PaperLayout, PlacedSide, Sheet, size_of
from gamespec.printing.typesetter import Typesetter

MOST_COLUMNS, MOST_ROWS, MOST_PIXELS = 10, 7, 4096
SAVED_OBJECT = "saved-object.json"
_DICE = (4, 6, 8, 10, 12, 20)  # the sides of those that the program has
_APART = 3.5  # between two things on the table
_BOX_TILE, _ROUND_TILE = 0, 2

_Object = dict[str, Any]


def for_tabletop_simulator(box: GameBox, layout: PaperLayout, typesetter: Typesetter, folder: Path) -> dict[str, bytes]:
    """By file name. The saved object finds its images in that folder."""
    table = _Table(box, layout, folder.resolve())
    things = [thing for stacks in grouped(box.stacks).values() for thing in table.things(stacks)]
    for at, board in enumerate(box.boards, 1):
        image = table.image(file_name("board", at, board.title), Sheet(board.width, board.height, board=board))
        things.append(_tile(board.title, image, image, _BOX_TILE, scale=max(board.width, board.height) / 50))
    for dice in (dice for dice in box.dice if len(dice.sides.values) in _DICE):
        things += (_object(f"Die_{len(dice.sides.values)}") for _ in range(max(dice.counts)))
    for at, thing in enumerate(things):
        is_board = thing["Transform"]["scaleX"] > 1
        thing["Transform"] |= {"posX": at % 8 * _APART, "posZ": at // 8 * _APART - 15 * is_board, "posY": 1 + at / 20}
    longest = max((max(sheet.width, sheet.height) for sheet in table.sheets.values()), default=1)
    images = (
        typesetter.pngs([*table.sheets.values()], min(300, int(MOST_PIXELS * 25.4 / longest))) if table.sheets else []
    )
    saved = {"SaveName": "", "GameMode": "", "Date": "", "Table": "", "Sky": "", "Note": "", "ObjectStates": things}
    return dict(zip(table.sheets, images, strict=True)) | {SAVED_OBJECT: json.dumps(saved, indent=2).encode()}


class _Table:
    def __init__(self, box: GameBox, layout: PaperLayout, folder: Path) -> None:
        self._box, self._layout, self._folder = box, layout, folder
        self._sides: dict[Look, str] = {}
        self._decks = 0
        self.sheets: dict[str, Sheet] = {}

    def image(self, name: str, sheet: Sheet) -> str:
        self.sheets[name] = sheet
        return "file:///" + (self._folder / name).as_posix().removeprefix("/")

    def things(self, stacks: Sequence[Stack]) -> Iterator[_Object]:
        """A deck for cards, and a bag for tokens. A single one stands alone."""
        if stacks[0].front.shape == "token":
            tiles = [
                _tile("", self._side(one.front), self._side(one.back), _ROUND_TILE, 0.5)
                for one in stacks
                for _ in range(one.count)
            ]
            yield _object("Bag", stacks[0].group, ContainedObjects=tiles) if tiles[1:] else tiles[0]
            return
        cards, most = list[_Object](), MOST_COLUMNS * MOST_ROWS - 1
        for back in dict.fromkeys(stack.back for stack in stacks):
            alike = [stack for stack in stacks if stack.back == back]
            cards += (card for start in range(0, len(alike), most) for card in self._cards(alike[start : start + most]))
        decks = {number: deck for card in cards for number, deck in card["CustomDeck"].items()}
        numbers = [card["CardID"] for card in cards]
        deck = (
            _object("Deck", stacks[0].group, DeckIDs=numbers, CustomDeck=decks, ContainedObjects=cards)
            if cards[1:]
            else cards[0]
        )
        deck["Transform"]["rotZ"] = 180  # face down
        yield deck

    def _side(self, look: Look) -> str:
        if look not in self._sides:
            name = file_name("back" if look.is_back else "front", len(self._sides) + 1, look.name)
            self._sides[look] = self.image(name, single(look, size_of(look.shape, self._box, self._layout)))
        return self._sides[look]

    def _cards(self, stacks: Sequence[Stack]) -> Iterator[_Object]:
        """Those of one sheet. The program wants at least two columns and two rows."""
        self._decks += 1
        width, height = size_of("card", self._box, self._layout)
        columns = min(MOST_COLUMNS, max(2, math.ceil(math.sqrt((len(stacks) + 1) * MOST_COLUMNS / MOST_ROWS))))
        rows = max(2, math.ceil((len(stacks) + 1) / columns))
        looks = {**dict(enumerate(stack.front for stack in stacks)), columns * rows - 1: stacks[0].back}
        slots = (
            PlacedSide(look, at % columns * width, at // columns * height, width, height) for at, look in looks.items()
        )
        faces = self.image(
            file_name("sheet", self._decks, stacks[0].group), Sheet(columns * width, rows * height, tuple(slots))
        )
        deck = {"FaceURL": faces, "BackURL": self._side(stacks[0].back), "NumWidth": columns, "NumHeight": rows}
        decks = {str(self._decks): deck | {"BackIsHidden": False, "UniqueBack": False}}
        for at, stack in enumerate(stacks):
            for _ in range(stack.count):
                yield _object(
                    "Card",
                    stack.front.name,
                    CardID=100 * self._decks + at,
                    CustomDeck=decks,
                    Hands=True,
                    HideWhenFaceDown=True,
                )


def _tile(name: str, front: str, back: str, shape: int, scale: float) -> _Object:
    tile = {"Type": shape, "Thickness": 0.1, "Stackable": False, "Stretch": True}
    made = _object("Custom_Tile", name, CustomImage={"ImageURL": front, "ImageSecondaryURL": back, "CustomTile": tile})
    made["Transform"] |= {"scaleX": scale, "scaleZ": scale}
    return made


def _object(sort: str, name: str = "", **more: object) -> _Object:
    """The program takes square brackets in a name for markup."""
    place = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 0, "scaleX": 1, "scaleY": 1, "scaleZ": 1}
    nickname, white = name.replace("[", "(").replace("]", ")"), {"r": 1, "g": 1, "b": 1}
    return {"Name": sort, "Transform": place, "Nickname": nickname, "ColorDiffuse": white, **more}
