"""Opening the card tables that a rulebook still names once every variant has had its say."""

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Mistake, Report, TooMuch
from gamespec_compiler.sources import Library, Source, Unreadable
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.rulebook import Rulebook


def open_tables(book: Rulebook, library: Library, report: Report) -> None:
    size = 0
    for line in (line for zone in book.all("zone") for line in zone.body if line.kind == "table"):
        with report.catching():
            book.tables[line.span] = _open(library, line.children[1])
            size += len(book.tables[line.span].text)
        if size > limits.FILE_BYTES:
            raise TooMuch(line.span, f"With this one, the card tables have more than {limits.FILE_BYTES:,} characters.")


def _open(library: Library, path: Node) -> Source:
    if not path.unquoted.lower().endswith((".csv", ".tsv")):
        hint = "Export the sheet as CSV, and give the name of that file."
        raise Mistake(path.span, "A card table is a file that ends in .csv or .tsv.", hint)
    try:
        return library.open(path.unquoted, path.span.source)  # from the folder of the file that names it
    except Unreadable as problem:
        raise Mistake(path.span, problem.message, problem.hint) from None
