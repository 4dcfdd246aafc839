"""The tables of a weighing, one for each family, as the terminal and the report both show them."""

import itertools
from collections.abc import Iterator, Sequence, Set

from attrs import frozen

from gamespec.lab.output.tables import TableRow, TextTable
from gamespec.lab.weighing.record import WeighingRecord
from gamespec.lab.weighing.spelling import Spelling
from gamespec.lab.weighing.verdicts import is_flat
from gamespec.lab.weighing.worths import Estimate, Worth, WorthVerdict
from gamespec_compiler.graph.types import Sort

_LONG = 20  # rows
_ENDS = 5  # rows at the top and at the bottom of a long table


@frozen
class WorthRow:
    name: str
    cells: tuple[str, ...]
    verdict: str
    estimate: Estimate | None
    stands_out: bool


@frozen
class WorthTable:
    title: str
    header: tuple[str, ...]  # over the cells
    rows: Sequence[WorthRow]
    shortened: Sequence[WorthRow | str]  # with a few words for each run of rows that is left out

    @property
    def is_long(self) -> bool:
        return any(isinstance(row, str) for row in self.shortened)


def list_tables(record: WeighingRecord, spelling: Spelling, cited: Set[Worth]) -> Iterator[WorthTable]:
    """Seats have a table only if they differ."""
    for family, peers in record.families.items():
        if (family.sort == "dealt" and len(peers) == 1) or (family.holds(Sort.PLAYER) and is_flat(peers)):
            continue
        rows = {worth: _row(record, spelling, worth) for worth in peers}
        header = tuple(_cells(record, spelling, peers[0]))
        yield WorthTable(spelling.title(family), header, [*rows.values()], [*_shortened(rows, spelling, cited)])


def as_text(table: WorthTable, columns: int) -> TextTable:
    """For the terminal, where the tables of a chapter all have the same number of columns."""

    def line(name: str, cells: tuple[str, ...] = (), verdict: str = "") -> tuple[str, ...]:
        return (name, *cells[:1], *[""] * (columns - len(cells)), *cells[1:], verdict)

    rows = [
        TableRow(line(row))
        if isinstance(row, str)
        else TableRow(line(row.name, row.cells, row.verdict), stands_out=row.stands_out)
        for row in table.shortened
    ]
    return TextTable(line(table.title, table.header), rows, text_columns=(0, columns + 1))


def _shortened(rows: dict[Worth, WorthRow], spelling: Spelling, cited: Set[Worth]) -> Iterator[WorthRow | str]:
    """The ends of a long table, and what stands out. The ends of a flat one are noise, which only cards keep."""
    rated, say = [worth for worth in rows if worth.estimate], spelling.phrases.say
    if len(rated) > _LONG and not rated[0].family.holds(Sort.PIECE) and is_flat(rated):
        yield say("({count:,} too close to rank)", count=len(rated))
    else:
        shown = {*rated[:_ENDS], *rated[-_ENDS:], *cited} if len(rated) > _LONG else set(rated)
        for is_shown, run in itertools.groupby(rated, key=lambda worth: rows[worth].stands_out or worth in shown):
            own = [rows[worth] for worth in run]
            yield from own if is_shown or len(own) == 1 else [say("({count:,} more)", count=len(own))]
    if len(rows) > len(rated):
        yield say("({count:,} too rare to weigh)", count=len(rows) - len(rated))


def _row(record: WeighingRecord, spelling: Spelling, worth: Worth) -> WorthRow:
    say_in, verdicts, is_dealt = spelling.phrases.say_in, record.verdicts[worth], worth.family.sort == "dealt"
    words = {
        WorthVerdict.DOMINATES: say_in("verdict", "far better") if is_dealt else say_in("verdict", "dominates"),
        WorthVerdict.TRAP: say_in("verdict", "a trap"),
        WorthVerdict.WEAK: say_in("verdict", "far worse"),
        WorthVerdict.UNUSED: say_in("verdict", "hardly taken"),
    }
    return WorthRow(
        spelling.name(worth.subject),
        tuple(_cells(record, spelling, worth).values()),
        ", ".join(words[verdict] for verdict in verdicts),
        worth.estimate,
        stands_out=bool(set(verdicts) - {WorthVerdict.UNUSED}),
    )


def _cells(record: WeighingRecord, spelling: Spelling, worth: Worth) -> dict[str, str]:
    """By their headings. Random players take a thing at any moment, so its worth is then the same."""
    say_in, count = spelling.phrases.say_in, f"{worth.free_offers:,}"
    if worth.family.sort == "dealt":
        cells = {say_in("column", "dealt"): count}
    else:
        cells = {say_in("column", "offered"): count, say_in("column", "taken"): spelling.share_taken(worth)}
        if not record.conditions.is_random:
            cells[say_in("column", "when taken")] = spelling.estimate(worth.when_taken)
    return cells | {say_in("column", "worth"): spelling.estimate(worth.estimate)}
