"""CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable

EXCEL_MARK = "\ufeff"  # at the start of a file, by which Excel knows UTF-8

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a name like `=A1` as a formula. After an apostrophe it is text."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) or cell.lstrip().startswith(_FORMULA_STARTS) else cell
