"""How a card table was read, for `gamespec list` and the warnings."""

from collections.abc import Mapping

from attrs import frozen

from gamespec_compiler.diagnostics import Diagnostic
from gamespec_compiler.sources import Source


@frozen
class TableColumn:
    letter: str
    heading: str
    field: str | None  # that it fills
    is_count: bool


@frozen
class TableSummary:
    source: Source
    zone: str
    kind: str
    heading_rows: tuple[int, ...]  # all rows are numbered as the spreadsheet shows them
    piece_rows: tuple[int, ...]
    skipped_rows: tuple[int, ...]  # under the headings and not blank, such as remarks and totals
    columns: tuple[TableColumn, ...]
    defaults: tuple[str, ...]  # the fields that have no column
    warnings: Mapping[str, Diagnostic]  # where it may mean something else, by the name of the check
