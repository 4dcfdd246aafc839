"""Drawing a weighing in the terminal. Long tables show only their ends."""

from rich.console import Console

from gamespec.lab.output.tables import Chapter, TableRow, TextTable
from gamespec.lab.output.terminal import Printer
from gamespec.lab.weighing.record import WeighingRecord
from gamespec.lab.weighing.summary import WeighingSummary
from gamespec.lab.weighing.tables import WorthTable


def draw(record: WeighingRecord, console: Console) -> None:
    summary, printer = WeighingSummary(record), Printer(console)
    printer.write(summary.headline(), "bold")
    printer.write(summary.byline())
    printer.write(summary.partial_notice(), "bold yellow")
    printer.answer("", summary.answer.sentences)
    tables = summary.tables
    columns = max((len(table.header) for table in tables), default=0)
    printer.chapter(Chapter("", (), [_as_text(table, columns) for table in tables]), tables_first=False)
    printer.failures(summary.failures(), summary.phrases)
    console.line()
    for caveat in summary.caveats():
        printer.write(caveat)
    if any(table.is_long for table in tables):
        printer.write(summary.say("For every row, add `-o report.html` or `-o worths.csv`."))
    printer.write(summary.partial_notice(), "bold yellow")


def _as_text(table: WorthTable, columns: int) -> TextTable:
    """The tables of a chapter all have the same number of columns."""

    def line(name: str, cells: tuple[str, ...] = (), verdict: str = "") -> tuple[str, ...]:
        return (name, *cells[:1], *[""] * (columns - len(cells)), *cells[1:], verdict)

    rows = [
        TableRow(line(row))
        if isinstance(row, str)
        else TableRow(line(row.name, row.cells, row.verdict), stands_out=row.stands_out)
        for row in table.shortened
    ]
    return TextTable(line(table.title, table.header), rows, text_columns=(0, columns + 1))
