"""Drawing grids of squares and of hexes, side by side where they fit."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase, ascii_uppercase

from attrs import evolve, frozen

from gamespec.presentation.faces import Label, SeenPiece
from gamespec.presentation.table import Area, Board, Holding, Place, ShownPile, ShownValue, Tabletop
from gamespec.presentation.text.layout import abreast, flow, labelled, stacked
from gamespec.presentation.text.pieces import draw_pile, draw_value
from gamespec.presentation.text.styled import (
    NOTHING,
    Segment,
    StyledLine,
    coloured,
    faint,
    joined,
    padded,
    strong,
    text_of,
    trimmed,
    width_of,
)
from gamespec.seats.values import UNKNOWN

MARKS = "XO#+*%&@=$~^"  # stand for the players on a board, by seat
_NOT_KNOWN = faint("_")
_ON_OFFER = Segment("•")
_BETWEEN = 3  # two boards
_GAPS = (3, 2, 1)  # between two cells, the best first


@frozen
class _Grid:
    title: StyledLine
    area: Area
    cells: list[StyledLine]

    def draw(self, size: int, gap: int) -> list[StyledLine]:
        """With a1 at the bottom left, and each cell that wide."""
        columns = self.area.per.columns
        rows = [self.cells[start : start + columns] for start in range(0, len(self.cells), columns)]
        is_hex, margin = self.area.shape == "hexes", len(str(len(rows))) + 2 * (gap > 1)
        gap += (size + gap) % 2 if is_hex else 0  # so that half a cell is a whole number of letters

        def in_colour_of(text: str, *sides: str) -> Segment:
            """The letters and numbers stand for a side, if the one across from it is nobody else's."""
            near, far = (self.area.sides.get(side) for side in sides)
            return Segment(text, near.colour) if near and far in (near, None) else faint(text)

        def draw_row(number: int, label: str, row: Iterable[StyledLine]) -> StyledLine:
            slant = " " * (number * (size + gap) // 2 if is_hex else 0)
            centred = (padded([Segment(" " * ((size - width_of(cell)) // 2)), *cell], size) for cell in row)
            return trimmed(joined([[in_colour_of(slant + label.rjust(margin), "west", "east")], *centred], " " * gap))

        lines = [draw_row(number, str(number), row) for number, row in enumerate(rows, 1)]
        letters = draw_row(0, "", ([in_colour_of(letter, "south", "north")] for letter in ascii_lowercase[:columns]))
        return [*filter(None, [self.title]), *reversed(lines), letters]

    def listed(self, width: int) -> list[StyledLine]:
        pairs = zip(self.area.places, self.cells, strict=True)
        filled = [([faint(place.name.text)], cell) for place, cell in pairs if cell not in ([NOTHING], [_NOT_KNOWN])]
        return [*filter(None, [self.title]), *labelled(filled, width)]


class _InWords:
    """Writes out what stands on a cell."""

    between = " "

    def __init__(self, table: Tabletop) -> None:
        self.marks = {place.name.means: mark for place, mark in zip(table.players.places, MARKS, strict=False)}

    def cell(self, place: Place, board: Board) -> StyledLine:
        holdings = [place.holdings[at] for at in board.holdings]
        unknown = [one for one in holdings if isinstance(one, ShownValue) and one.is_unknown]
        parts = [self._holding(one, place) for one in holdings if not one.is_empty and one not in unknown]
        parts += ([evolve(self.word(marker), bold=True)] for marker in place.markers)
        return joined(parts, self.between) or [_NOT_KNOWN if unknown else NOTHING]

    def word(self, label: Label) -> Segment:
        return coloured(label)

    def pile(self, pile: ShownPile, place: Place) -> StyledLine:
        return draw_pile(pile)

    def _holding(self, holding: Holding, place: Place) -> StyledLine:
        if isinstance(holding, ShownPile):
            return self.pile(holding, place)
        if holding.type.many:
            return joined(([self.word(item)] for item in holding.items), self.between)
        (only,) = holding.items
        if isinstance(only.means, str) and only.means in self.marks:
            return [strong(self.marks[only.means], only.colour)]
        if isinstance(only.means, int) and only.means is not True:
            return draw_value([only])
        return [self.word(holding.name if only.means is True else only)]


class _InLetters(_InWords):
    """Gives each word a letter. A key under the boards tells which, and lists the piles that a letter cannot show."""

    between = ""

    def __init__(self, table: Tabletop, boards: Iterable[Board]) -> None:
        super().__init__(table)
        self._letters: dict[str, str] = {}
        self._used: dict[str, Label] = {}
        self._piles: list[StyledLine] = []
        for board in boards:  # all that may come, so that a word keeps its letter for the whole match
            for at, words in enumerate(sorted(board.words, key=bool)):  # capitals are for one thing: pieces, if any
                for word in words:
                    self._letter(word.text, is_small=at > 0)

    def word(self, label: Label) -> Segment:
        if isinstance(label.means, int):
            return coloured(label)
        mark = self.marks.get(label.means) if isinstance(label.means, str) else None
        self._used[letter := mark or self._letter(label.text)] = label
        return Segment(letter, label.colour)

    def pile(self, pile: ShownPile, place: Place) -> StyledLine:
        if "count" in pile.styles:
            return draw_pile(pile)
        top, size = self._piece(pile.pieces[-1]), len(pile.pieces)
        if size == 1 and not pile.pieces[0].is_face_down:
            return top
        if "top" not in pile.styles and any(piece.clues for piece in pile.pieces):
            where = " ".join(label.text for label in (pile.name, *pile.under, place.name))
            self._piles.append([faint(f"{where}: "), *draw_pile(pile)])
        return top if size == 1 else [*top, faint(f"×{size}")]

    def key(self, width: int) -> list[StyledLine]:
        meant = [[Segment(letter, one.colour), faint(f" {one.text}")] for letter, one in sorted(self._used.items())]
        return flow([line for line in meant if text_of(line[:1]) != text_of(line[1:]).strip()] + self._piles, width, 3)

    def _piece(self, piece: SeenPiece) -> StyledLine:
        name = self.word(Label(piece.name)).text if piece.name else UNKNOWN
        return [*([self.word(piece.holder)] if piece.holder else []), Segment(name, piece.colour)]

    def _letter(self, word: str, is_small: bool = False) -> str:
        """The first of its own that is free. A number is never shortened."""
        if word not in self._letters:
            taken = {*self._letters.values(), *self.marks.values()}
            own = [letter for letter in word if letter.isalpha()]
            letters = [letter.lower() if is_small else letter.upper() for letter in (*own, *ascii_uppercase)]
            self._letters[word] = next((one for one in letters if one not in taken), word) if own else word
        return self._letters[word]


def draw_boards(areas: Sequence[Area], table: Tabletop, width: int) -> list[StyledLine]:
    """In words if that takes no more rows of boards than in letters. What is too wide for both is listed."""
    worded = list(_grids(areas, table, _InWords(table)))
    if len(in_words := _in_rows(worded, width)) == 1 or not worded:
        return stacked(in_words)
    short = _InLetters(table, (board for area in areas for board in area.boards))
    in_letters = _in_rows(list(_grids(areas, table, short)), width)
    if in_words and len(in_words) <= len(in_letters or in_words):
        return stacked(in_words)
    if in_letters:
        return stacked(in_letters) + short.key(width)
    return stacked(grid.listed(width) for grid in worded)


def _grids(areas: Sequence[Area], table: Tabletop, writer: _InWords) -> Iterator[_Grid]:
    is_alone = sum(len(area.boards) for area in areas) == 1
    for area in areas:
        for board in area.boards:
            cells = [writer.cell(place, board) for place in area.places]
            if is_alone:
                yield _Grid([], area, _with_offers(cells, area, table))
            else:
                owners = joined([strong(label.text, label.colour)] for label in board.under)
                yield _Grid(joined([owners, [faint(", ".join(name.text for name in board.names))]], ": "), area, cells)


def _with_offers(cells: list[StyledLine], area: Area, table: Tabletop) -> list[StyledLine]:
    """Marks the empty cells that a legal move names, unless that is all of them."""
    named = {id(place) for arguments in table.touched for place in arguments}
    offers = [cell == [NOTHING] and id(place) in named for cell, place in zip(cells, area.places, strict=True)]
    if sum(offers) == cells.count([NOTHING]):
        return cells
    return [[_ON_OFFER] if is_offered else cell for cell, is_offered in zip(cells, offers, strict=True)]


def _in_rows(grids: Sequence[_Grid], width: int) -> list[list[StyledLine]]:
    """As many abreast as fit, and then as roomy as they can be. Empty if even one alone is too wide."""
    sizes = Counter[str]()  # the boards of one grid look the same
    for grid in grids:
        sizes[grid.area.per.name] = max(sizes[grid.area.per.name], *map(width_of, grid.cells))
    drawings = [[grid.draw(sizes[grid.area.per.name], gap) for grid in grids] for gap in _GAPS]
    widths = [max((width_of(line) for lines in drawn for line in lines), default=0) + _BETWEEN for drawn in drawings]
    most = min(len(grids), (width + _BETWEEN) // min(widths))
    for drawn, each in zip(drawings, widths, strict=True):
        if most and most * each <= width + _BETWEEN:
            return [abreast(drawn[start : start + most], each) for start in range(0, len(drawn), most)]
    return []
