"""Drawing a result in the terminal."""

import io
from collections.abc import Iterable, Sequence

from rich import table as rich_table
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

from gamespec.lab.output.summaries.base import FailureReport, Summary
from gamespec.lab.output.tables import Chapter, TextTable
from gamespec.presentation.phrases import Phrases
from gamespec_compiler.diagnostics import printable

_GAP = 2
_NARROWEST_LABEL = 12


def plain_text(summary: Summary) -> str:
    text = io.StringIO()
    draw(summary, Console(file=text, width=100, color_system=None, force_jupyter=False))
    return text.getvalue().rstrip()


def draw(summary: Summary, console: Console) -> None:
    printer = _Printer(console)
    printer.write(summary.headline(), "bold")
    printer.write(summary.byline())
    printer.write(summary.partial_notice(), "bold yellow")
    for name, sentences in summary.answers():
        printer.answer(name, sentences)
    for chapter in summary.chapters():
        printer.chapter(chapter)
    printer.failures(summary.failures(), summary.phrases)
    console.line()
    for caveat in summary.caveats():
        printer.write(caveat)
    printer.write(summary.rest_of_tables())
    printer.write(summary.partial_notice(), "bold yellow")


class _Printer:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._has_plus_minus = bool("±".encode(console.encoding, errors="ignore"))

    def text(self, text: str, style: str = "") -> Text:
        """Never markup, and never a control code."""
        return Text(printable(text if self._has_plus_minus else text.replace("±", "+/-")), style)

    def write(self, text: str, style: str = "", indent: int = 0) -> None:
        if text:
            self._put(Padding(self.text(text, style), (0, 0, 0, indent)))

    def answer(self, title: str, sentences: Sequence[str]) -> None:
        if sentences:
            self._console.line()
            self.write(title, "bold")
        for sentence in sentences:
            is_command = "`gamespec " in sentence  # which could not be copied if it were wrapped
            self._console.print(self.text(sentence), soft_wrap=True) if is_command else self.write(sentence)

    def chapter(self, chapter: Chapter) -> None:
        if chapter.title:
            self._console.line()
            self.write(chapter.title, "bold underline")
        for sentence in () if chapter.has_tables_first else chapter.sentences:
            self.write(sentence)
        rows = [cells for table in chapter.tables for cells in (table.header, *(row.cells for row in table.rows))]
        widths = [max(cell_len(self.text(cell).plain) for cell in column) for column in zip(*rows, strict=True)]
        for table in chapter.tables:
            self._console.line()
            self._table(table, self._fitted(widths) if table.section else None)
        if chapter.has_tables_first:
            self._console.line()
            for sentence in chapter.sentences:
                self.write(sentence)

    def failures(self, failures: Iterable[FailureReport], phrases: Phrases) -> None:
        for count, examples in failures:
            self._console.line()
            self.write(count, "bold red")
            for message, command in examples:
                hint = [phrases.say("See it with: {command}", command=command)] if command else []
                for line in (*message.split("\n"), *hint):
                    self._console.print(self.text(line), soft_wrap=True)  # a wrapped command could not be copied

    def _fitted(self, widths: list[int]) -> list[int] | None:
        """Shared by the tables of a chapter, so that they line up. Labels wrap first; None leaves it all to Rich."""
        room = self._console.width - sum(width + _GAP for width in widths[1:])
        return [min(room, widths[0]), *widths[1:]] if room >= min(widths[0], _NARROWEST_LABEL) else None

    def _table(self, table: TextTable, widths: list[int] | None) -> None:
        for index, (meaning, rows) in enumerate(table.runs()):
            grid = rich_table.Table.grid(padding=(0, _GAP))
            for at in range(len(table.header)):
                width = widths[at] if widths else None
                grid.add_column(justify="left" if at in table.text_columns else "right", overflow="fold", width=width)
            if not index:
                grid.add_row(*(self.text(cell, "bold") for cell in table.header))
            for row in rows:
                grid.add_row(*(self.text(cell, "bold cyan" if row.stands_out else "") for cell in row.cells))
            self._put(grid)
            self.write(meaning, "dim", indent=_GAP)

    def _put(self, block: RenderableType) -> None:
        """Without the spaces that Rich pads each line with."""
        for segments in self._console.render_lines(block, pad=False):
            line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            line.rstrip()
            self._console.print(line, soft_wrap=True)
