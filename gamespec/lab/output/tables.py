"""Tables of text, and the chapters that hold them. The terminal and the report draw these."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cached_property

from attrs import frozen

from gamespec.lab.figures import Figure
from gamespec.lab.quantities import Section
from gamespec.lab.records import SimulationRecord

SideBySide = tuple[Figure, Sequence[Figure | None]]  # a figure, and its like in each simulation


@frozen
class TableRow:
    cells: tuple[str, ...]
    meaning: str = ""  # said once under a run of rows that share it
    stands_out: bool = False


@frozen
class TextTable:
    header: tuple[str, ...]  # the first is the table's title
    rows: Sequence[TableRow]
    section: Section | None = None
    text_columns: tuple[int, ...] = (0,)  # the others hold numbers

    @cached_property
    def filled_columns(self) -> list[int]:
        return [at for at, name in enumerate(self.header) if name or any(row.cells[at] for row in self.rows)]

    def runs(self) -> Iterator[tuple[str, list[TableRow]]]:
        return ((meaning, list(rows)) for meaning, rows in itertools.groupby(self.rows, lambda row: row.meaning))


@frozen
class Chapter:
    title: str
    sentences: Sequence[str]
    tables: Sequence[TextTable]
    simulations: Sequence[SimulationRecord] = ()  # that stand side by side in its tables
    figures: Sequence[SideBySide] = ()
    has_tables_first: bool = False  # in the terminal
