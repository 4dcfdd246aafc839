"""Drawing a weighing in the terminal. Long tables show only their ends."""

from rich.console import Console

from gamespec.lab.output.tables import Chapter, Table, TableRow
from gamespec.lab.output.terminal import Printer
from gamespec.lab.weighing.record import WeighingRecord
from gamespec.lab.weighing.summary import WeighingSummary, WorthRow, WorthTable


def draw(record: WeighingRecord, console: Console) -> None:
    summary, printer = WeighingSummary(record), Printer(console)
    printer.write(summary.headline(), "bold")
    printer.write(summary.byline())
    printer.write(summary.partial_notice(), "bold yellow")
    printer.answer("", summary.answer())
    tables = list(summary.tables())
    printer.chapter(Chapter("", (), [*map(_as_text, tables)]), tables_first=False)
    printer.failures(summary.failures(), summary.phrases)
    console.line()
    for caveat in summary.caveats():
        printer.write(caveat)
    if any(isinstance(row, str) for table in tables for row in table.shortened):
        printer.write(summary.say("For every row, add `-o report.html` or `-o worths.csv`."))
    printer.write(summary.partial_notice(), "bold yellow")


def _as_text(table: WorthTable) -> Table:
    def cells(row: WorthRow | str) -> TableRow:
        if isinstance(row, str):
            return TableRow((row, "", "", "", ""))
        return TableRow((row.name, row.offered, row.taken, row.worth, row.verdict), stands_out=row.stands_out)

    return Table((table.title, *table.header, ""), [*map(cells, table.shortened)], text_columns=(0, 4))
