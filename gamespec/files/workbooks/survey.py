"""What a look through a sheet's XML finds: how large it is, and the cells that calamine would get wrong."""

from attrs import Factory, define

from gamespec.files.workbooks.archive import too_large
from gamespec_compiler import limits
from gamespec_compiler.sources import column_letters

Place = tuple[int, int]  # a row and a column, from 0


@define
class SheetSurvey:
    height: int = 0
    width: int = 0
    characters: int = 0
    instead: dict[Place, str] = Factory(dict)  # of the value: an error, or that there is none
    percentages: set[Place] = Factory(set)
    merged: list[tuple[Place, int]] = Factory(list)  # the top cell, and how many rows it takes

    def reach(self, row: int, column: int, characters: int) -> None:
        """There is something in that cell."""
        self.characters += characters
        if self.characters > limits.UNPACKED_BYTES:
            raise too_large(f"its cells hold more than {limits.UNPACKED_BYTES:,} characters")
        if row >= self.height or column >= self.width:
            self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
            if self.height * self.width > limits.WORKBOOK_CELLS or self.width > limits.TABLE_COLUMNS:
                corner = f"{column_letters(min(self.width, 10**6) - 1)}{min(self.height, 10**12)}"
                most = f"{limits.WORKBOOK_CELLS:,} cells and {limits.TABLE_COLUMNS:,} columns"
                raise too_large(f"a sheet spans A1 to {corner}, and the limit is {most}")
