"""Drawing a result in the terminal."""

import io

from rich import table as rich_table
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

from gamespec.lab.output.sheets import (
    Sheet,
    Table,
    byline,
    headline,
    list_caveats,
    list_sheets,
    list_troubles,
    partial_notice,
)
from gamespec.lab.results import Outcome, Sweep
from gamespec_compiler.diagnostics import printable

_GAP = 2
_NARROWEST_LABEL = 12


def plain_text(outcome: Outcome) -> str:
    text = io.StringIO()
    draw(outcome, Console(file=text, width=100, color_system=None, force_jupyter=False))
    return text.getvalue().rstrip()


def draw(outcome: Outcome, console: Console) -> None:
    pen = _Pen(console)
    pen.say(headline(outcome), "bold")
    pen.say(byline(outcome))
    pen.say(partial_notice(outcome), "bold yellow")
    for sheet in list_sheets(outcome):
        pen.sheet(sheet, tables_first=isinstance(outcome, Sweep))
    for trouble in list_troubles(outcome):
        console.line()
        pen.say(trouble.summary, "bold red")
        for message, command in trouble.examples:
            for line in (*message.split("\n"), *([f"See it with: {command}"] if command else [])):
                console.print(pen.text(line), soft_wrap=True)  # a wrapped command could not be copied
    console.line()
    for caveat in list_caveats(outcome):
        pen.say(caveat)
    pen.say(partial_notice(outcome), "bold yellow")


class _Pen:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._has_plus_minus = bool("±".encode(console.encoding, errors="ignore"))

    def text(self, text: str, style: str = "") -> Text:
        """Never markup, and never a control code."""
        return Text(printable(text if self._has_plus_minus else text.replace("±", "+/-")), style)

    def say(self, text: str, style: str = "", indent: int = 0) -> None:
        if text:
            self._put(Padding(self.text(text, style), (0, 0, 0, indent)))

    def sheet(self, sheet: Sheet, tables_first: bool) -> None:
        if sheet.title:
            self._console.line()
            self.say(sheet.title, "bold underline")
        for sentence in () if tables_first else sheet.sentences:
            self.say(sentence)
        rows = [cells for table in sheet.tables for cells in (table.header, *(line.cells for line in table.lines))]
        widths = [max(cell_len(self.text(cell).plain) for cell in column) for column in zip(*rows, strict=True)]
        for table in sheet.tables:
            self._console.line()
            self._table(table, self._fitted(widths) if table.section else None)
        if tables_first:
            self._console.line()
            for sentence in sheet.sentences:
                self.say(sentence)

    def _fitted(self, widths: list[int]) -> list[int] | None:
        """Shared by the tables of a sheet, so that they line up. Labels wrap first; None leaves it all to Rich."""
        room = self._console.width - sum(width + _GAP for width in widths[1:])
        return [min(room, widths[0]), *widths[1:]] if room >= min(widths[0], _NARROWEST_LABEL) else None

    def _table(self, table: Table, widths: list[int] | None) -> None:
        for index, (meaning, lines) in enumerate(table.runs()):
            grid = rich_table.Table.grid(padding=(0, _GAP))
            for at in range(len(table.header)):
                width = widths[at] if widths else None
                grid.add_column(justify="left" if at in table.text_columns else "right", overflow="fold", width=width)
            if not index:
                grid.add_row(*(self.text(cell, "bold") for cell in table.header))
            for line in lines:
                grid.add_row(*(self.text(cell, "bold cyan" if line.stands_out else "") for cell in line.cells))
            self._put(grid)
            self.say(meaning, "dim", indent=_GAP)

    def _put(self, block: RenderableType) -> None:
        """Without the spaces that Rich pads each line with."""
        for segments in self._console.render_lines(block, pad=False):
            line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            line.rstrip()
            self._console.print(line, soft_wrap=True)
