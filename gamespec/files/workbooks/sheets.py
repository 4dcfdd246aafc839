"""Choosing a sheet, and writing its values out."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from gamespec.files.reading import read_bytes
from gamespec.files.workbooks.archive import Archive, Refused, damaged, too_large
from gamespec.files.workbooks.ods import MANIFEST, Ods
from gamespec.files.workbooks.survey import SheetSurvey
from gamespec.files.workbooks.xlsx import BOOK, Xlsx
from gamespec_compiler import limits
from gamespec_compiler.diagnostics import listed, suggest
from gamespec_compiler.sources import MERGED, Unreadable, in_quotes


class Workbook:
    """Raises `Unreadable`. Each sheet is read once, and a refusal stands, however many lines name the file."""

    def __init__(self, path: Path) -> None:
        self._path, self._data = path, read_bytes(path, limits.WORKBOOK_BYTES)
        self._book: Xlsx | Ods | None = None
        self._refusal: Refused | None = None
        self._texts: dict[str, str] = {}

    def sheet(self, wanted: str | None) -> tuple[str, str]:
        """Its name, and its rows as CSV."""
        if not self._refusal:
            try:
                book = self._book = self._book or _opened(Archive(self._data))
                name = self._choose(book, wanted)
                if name not in self._texts:
                    self._texts[name] = _as_csv(*book.survey(name), name)
                return name, self._texts[name]
            except Refused as refusal:
                self._refusal = refusal
        raise Unreadable(f"{self._path} {self._refusal.problem}.", self._refusal.hint)

    def _choose(self, book: Xlsx | Ods, wanted: str | None) -> str:
        if wanted is None:
            names = book.names_in_use or book.names[:1]
            if not names:
                raise damaged()
            if names[1:]:
                lines = listed(f"sheet {in_quotes(name)}" for name in names)
                raise Unreadable(f"{self._path} has several sheets.", f"Under this line, write {lines}.")
            return names[0]
        alike = [name for name in book.names if name.strip().casefold() == wanted.strip().casefold()]
        if not alike:
            hint = suggest(wanted, book.names, f"It has {listed(book.names, 'and')}.")
            raise Unreadable(f"{self._path} has no sheet `{wanted}`.", hint)
        return wanted if wanted in alike else alike[0]


def _opened(archive: Archive) -> Xlsx | Ods:
    if BOOK in archive:
        return Xlsx(archive)
    if MANIFEST in archive:
        return Ods(archive)
    raise damaged()


def _as_csv(survey: SheetSurvey, file: io.BytesIO, name: str) -> str:
    """From A1 on, so that a message names the cell that the spreadsheet shows."""
    rows: dict[int, list[str]] = {}

    def row_at(row: int) -> list[str]:
        if row not in rows:
            if len(rows) == limits.TABLE_ROWS:
                raise too_large(f"the sheet has more than {limits.TABLE_ROWS:,} rows")
            rows[row] = [""] * survey.width
        return rows[row]

    for row, values in enumerate(_values(file, name)):
        if values.count("") < len(values):
            row_at(row)[: len(values)] = [
                _shown(value, (row, column) in survey.percentages) for column, value in enumerate(values)
            ]
    for (row, column), text in survey.instead.items():
        row_at(row)[column] = text
    _mark_merged(survey, rows)
    written = io.StringIO()
    csv.writer(written, lineterminator="\n").writerows(rows.get(row, ()) for row in range(max(rows, default=0) + 1))
    if written.tell() > limits.FILE_BYTES:
        raise too_large(f"the sheet has more than {limits.FILE_BYTES:,} characters")
    return written.getvalue()


def _values(file: io.BytesIO, name: str) -> Sequence[Sequence[object]]:
    from python_calamine import CalamineError, CalamineWorkbook

    file.seek(0)
    try:
        sheet = CalamineWorkbook.from_filelike(file).get_sheet_by_name(name, load_merged_cells=False)
        return sheet.to_python(skip_empty_area=False)
    except (CalamineError, OSError, ValueError, OverflowError):
        raise damaged() from None
    except BaseException as problem:
        if type(problem).__name__ != "PanicException":  # from Rust; no module has this class
            raise
        raise damaged() from None


def _shown(value: object, is_percentage: bool) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return str(value).replace("\r\n", "\n").replace("\r", "\n")
    digits = f"{value * 100 if is_percentage else value:.15g}"  # as many as a spreadsheet keeps: 0.1 * 30 is 3
    return digits + "0" * (digits[-4:-3] == ".") + "%" * is_percentage  # 1.125 would look like thousands


def _mark_merged(survey: SheetSurvey, rows: dict[int, list[str]]) -> None:
    """The value of a cell that is several rows high holds for each of them."""
    if sum(min(max(height, 0), survey.height) for _, height in survey.merged) > limits.WORKBOOK_CELLS:
        raise too_large(f"more than {limits.WORKBOOK_CELLS:,} cells are merged")
    for (top, column), height in survey.merged:
        if top in rows and column < survey.width and rows[top][column]:
            for row in filter(rows.__contains__, range(top + 1, min(top + height, survey.height))):
                rows[row][column] = MERGED
