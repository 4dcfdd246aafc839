"""Grids as JSON, which boards.js draws: `Board` in screen.d.ts."""

from collections.abc import Callable, Iterator, Sequence

from gamespec.presentation.browser.looks import filled, tag_of
from gamespec.presentation.faces import Faces, Label
from gamespec.presentation.table import Area, Board, Holding, ShownPile
from gamespec.seats.values import Json
from gamespec_compiler.graph.types import Sort, Type

_PileWriter = Callable[[ShownPile], dict[str, Json]]


class BoardWriter:
    """For the boards of one screen."""

    def __init__(self, faces: Faces, seat: int | None) -> None:
        self._faces, self._seat = faces, seat
        self._boards: list[tuple[Type, Board, str]] = []

    def boards(self, area: Area, draw_pile: _PileWriter) -> list[Json]:
        """The seat's own come last, and so lie nearest."""
        return [self._board(area, board, draw_pile) for board in sorted(area.boards, key=self._is_own)]

    def cells_at(self, grid: Type, cell: int | str, is_own: bool | None) -> list[str]:
        """On each board of that grid; with `is_own`, only on the seat's own or on the others'."""
        boards = [(board, key) for per, board, key in self._boards if per.name == grid.name]
        owned = [key for board, key in boards if is_own is self._is_own(board)]
        return [f"{key}:{cell}" for key in owned or (key for _, key in boards)]

    def _is_own(self, board: Board) -> bool:
        return self._seat is not None and self._faces.player(self._seat) in board.under

    def _board(self, area: Area, board: Board, draw_pile: _PileWriter) -> Json:
        grid, key = area.per, f"board{len(self._boards)}"
        self._boards.append((grid, board, key))
        letters = _initials([word for words in board.words for word in words])
        cells, is_split = {}, sum(other.under == board.under for other in area.boards) > 1
        for at, place in enumerate(area.places):
            held = (place.holdings[one] for one in board.holdings)
            marks = [mark for one in held if not one.is_empty for mark in self._marks(one, letters, draw_pile)]
            marks += ({**tag_of(marker, self._faces), "shape": "pawn"} for marker in place.markers)
            if marks:
                cells[str(at)] = marks
        return filled(
            key=key,
            name=", ".join(
                label.text for label in (*board.under, *(board.names if is_split or not board.under else ()))
            ),
            owner=board.under and tag_of(board.under[0], self._faces),
            columns=grid.columns,
            rows=len(area.places) // grid.columns,
            isHex=grid.is_hex,
            sides={side: tag_of(owner, self._faces) for side, owner in area.sides.items()},
            legend=[self._mark(word, letters) for words in board.words for word in words],
        ) | {"cells": cells}

    def _marks(self, holding: Holding, letters: dict[str, str], draw_pile: _PileWriter) -> Iterator[Json]:
        """A cell that the seat knows nothing about looks empty."""
        if isinstance(holding, ShownPile):
            yield draw_pile(holding) | {"layout": "stack"}
        elif not holding.is_unknown:
            for item in [holding.name] if holding.type.sort is Sort.FLAG else holding.items:
                if holding.type.sort in (Sort.FLAG, Sort.ENUM):
                    yield self._mark(item, letters)
                else:
                    yield {
                        **tag_of(item, self._faces),
                        "shape": "disc" if holding.type.sort is Sort.PLAYER else "number",
                    }

    def _mark(self, word: Label, letters: dict[str, str]) -> Json:
        tag = tag_of(word, self._faces)
        return (
            {**tag, "shape": "peg"}
            if word.colour
            else {"sign": letters.get(word.text, word.text), **tag, "shape": "tile"}
        )


def _initials(words: Sequence[Label]) -> dict[str, str]:
    """For each, its first letters, as few as tell it from the others."""
    texts = [word.text for word in words]

    def initials(text: str) -> str:
        starts = (text[:length] for length in range(1, len(text)))
        return next((start for start in starts if sum(one.startswith(start) for one in texts) == 1), text)

    return {text: text if text.isdigit() else initials(text).capitalize() for text in texts}
