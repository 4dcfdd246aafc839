"""Where a table may mean something other than what was read, and the lines that settle it.

A table that gave pieces in an earlier release must still load, so most doubts are warnings. It is a mistake only if
a field has no value at all, or if a heading all but says what its column is for.
"""

import itertools
import re
from collections.abc import Iterator, Mapping

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Diagnostic, Mistake, Note, listed, suggest
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.semantics.tables.cells import DASHES, CellReader, is_unticked_box
from gamespec_compiler.semantics.tables.columns import as_written
from gamespec_compiler.semantics.tables.headers import column_line
from gamespec_compiler.semantics.tables.rows import may_be_blank
from gamespec_compiler.semantics.tables.sheets import COUNT, Sheet
from gamespec_compiler.semantics.tables.spelling import fold_loosely, on_one_line, words_in
from gamespec_compiler.sources import column_letters
from gamespec_compiler.syntax.tables import Row

_MOST_COMPARED = 200  # columns with a field's name, and different cells of each with its values
_COUNT_WORDS = re.compile(
    "counts?|copies|quantity|qty|amount|num|number|many|times|freq|frequency|dup.*|anzahl|menge|stuck|aantal|antal"
    "|cantidad|copias|quantidade|quantita|copie|quantite|nombre|exemplaires|ilosc|количество"
)
_ID_WORDS = {"id", "ids", "index", "idx", "serial", "code", "sku", "row"}
_NOT_A_COUNT = re.compile(r"[-−][0-9]+|[0-9]*[.,][0-9]*[1-9][0-9]*")


class Doubts:
    def __init__(self, sheet: Sheet, readers: Mapping[int, CellReader], skipped: list[Row]) -> None:
        self._sheet, self._request, self._header = sheet, sheet.request, sheet.header
        self._readers, self._skipped = readers, skipped
        self._missing = [at for at in sheet.request.fields if at not in sheet.columns]
        self._unread: dict[int, list[str]] = {at: [] for at, titles in enumerate(sheet.header.titles) if titles}
        for row in sheet.rows:  # each with the cells that are filled in
            for at, cell in enumerate(row.cells):
                if cell:
                    self._unread.setdefault(at, []).append(cell)
        self._unread = {at: self._unread[at] for at in sorted(self._unread) if at not in sheet.columns.values()}

    def warnings(self) -> dict[str, Diagnostic]:
        """By the name of the check. Raises `Mistake` where the table cannot be used as it is."""
        guesses = self._guess_columns()
        self._check_needed_columns(guesses)
        found = {
            "unread_column": self._unread_columns(guesses),
            "unread_counts": self._unread_counts(),
            "unclear_dash": self._unclear_dashes(),
            "unclear_row": self._unclear_rows(),
        }
        return {check: warning for check, warning in found.items() if warning}

    def _warning(self, message: str, hint: str, note: Note) -> Diagnostic:
        return Diagnostic(self._request.line.span, message, hint, (note,), "warning")

    def _title(self, column: int) -> str:
        return on_one_line(self._header.title(column)[:40]) or column_letters(column)

    def _line(self, target: int, column: int, if_empty: str = "") -> str:
        return column_line(self._request, target, as_written(self._header, column), if_empty)

    def _guess_columns(self) -> dict[int, int]:
        """For each field with no column, the unread one that suits it best, by its heading and by its cells."""
        scores = []
        for target in (at for at in self._missing if at not in self._request.settled):
            name, reader = self._request.name(target), self._readers[target]
            for at, cells in itertools.islice(self._unread.items(), _MOST_COMPARED):
                words = words_in(self._header.title(at))
                is_alike = bool(set(words_in(name)) & set(words) or suggest(self._header.title(at), [name]))
                different = list(dict.fromkeys(cells[:_MOST_COMPARED]))
                fits = bool(cells) and all(map(reader.accepts, different)) and not _ID_WORDS.intersection(words)
                if is_alike or fits:
                    is_akin = any(word[:2] == fold_loosely(name)[:2] for word in words)
                    scores.append((not is_alike, not fits, not is_akin, self._says_how_many(at), target, at))
        guesses: dict[int, int] = {}
        for *_, target, at in sorted(scores):
            if target not in guesses and at not in guesses.values():
                guesses[target] = at
        return dict(sorted(guesses.items()))

    def _check_needed_columns(self, guesses: Mapping[int, int]) -> None:
        request, row = self._request, self._header.main
        lines = listed([self._line(*guess) for guess in guesses.items()], "and", limits.FIELDS)
        for target in self._missing:
            name, reader = request.name(target), self._readers[target]
            default = f"give the field a default: `{name}: {reader.type} = …`"
            if target in request.settled:
                if reader.default is None:
                    message = f"With no column, these pieces have no `{name}`."
                    raise Mistake(request.settled[target].span, message, f"Name its column, or {default}.")
                continue
            for at in itertools.islice(self._unread, _MOST_COMPARED):
                if suggest(row.cell(at), [name]):
                    otherwise = default if reader.default is None else f"write `no column for {name}`"
                    hint = f"If this is it, write `{self._line(target, at)}`. If not, {otherwise}."
                    raise row.mistake(at, f"the table has no column `{name}`", hint, request.where)
            if reader.default is None:
                example = "`" + column_line(request, target, '"…"') + "`"
                hint = f"Say which it is, as in {lines if target in guesses else example}. Or {default}."
                raise Mistake(row.span, f"Row {row.number}: the table has no column `{name}`.", hint, request.where)

    def _unread_columns(self, guesses: Mapping[int, int]) -> Diagnostic | None:
        request = self._request
        # A variant's new field is rarely in an inherited table, and only the table's own spec could say so.
        doubted = guesses if request.is_older_than_kind else self._missing
        names = [request.name(at) for at in doubted if at not in request.settled]
        unread = [at for at, cells in self._unread.items() if cells]
        if not (names and unread):
            return None
        message = (
            f"The table has no column for {listed(names)}, so every piece gets the default, "
            f"while {listed(map(self._title, unread), 'and', 6)} {'are' if unread[1:] else 'is'} not read."
        )
        first = next(iter(guesses.values()), unread[0])
        lines = [self._line(*guess) for guess in guesses.items()]
        as_it_is = f"`no column for {', '.join(names)}`"
        if lines:
            hint = f"Under this line, write {listed(lines, 'and', limits.FIELDS)}; or, if it is right, {as_it_is}."
        else:
            example = self._line(next(at for at in doubted if at not in request.settled), first)
            hint = f"If that is right, write {as_it_is} under this line. If not, write a line like `{example}`."
        if request.is_older_than_kind:
            hint += " A variant can do so in a `replace zone`."
        return self._warning(message, hint, Note(self._header.main.span_of(first), "This column is not read."))

    def _says_how_many(self, column: int) -> bool:
        return any(map(_COUNT_WORDS.fullmatch, words_in(self._header.title(column))))

    def _unread_counts(self) -> Diagnostic | None:
        """Without a count each row is one piece, which is wrong if the counts stand under another name."""
        if COUNT in self._sheet.columns or COUNT in self._request.settled:
            return None
        suspects = [at for at in itertools.islice(self._unread, _MOST_COMPARED) if self._could_count(at)]
        if not suspects:
            return None
        at = min(suspects, key=lambda at: (not self._says_how_many(at), _is_a_run(self._unread[at])))
        cells, row = self._unread[at], self._header.main
        is_full = len(cells) == len(self._sheet.rows)
        line = self._line(COUNT, at, "" if is_full else "1")
        hint = f"If `{self._title(at)}` says how many there are, write `{line}`"
        is_plain = is_full and all(map(str.isdecimal, cells)) and not (self._skipped or _is_a_run(cells))
        if is_plain and self._says_how_many(at):
            problem = "the table has no column for the counts"
            raise row.mistake(at, problem, f"{hint}. If not, write `one of each`.", self._request.where)
        titles = listed(map(self._title, suspects), most=6)
        message = f"Each row of the table is taken as one piece, but {titles} could be the counts."
        hint += " under this line. If not, write `one of each`."
        return self._warning(message, hint, Note(row.span_of(at), "This column is not read."))

    def _could_count(self, column: int) -> bool:
        reader, title = self._readers[COUNT], self._header.title(column)
        cells = [cell for cell in self._unread[column] if not reader.is_empty(cell)]
        sample = cells[:_MOST_COMPARED]
        if set(cells) <= {"1"} and len(cells) in (0, len(self._sheet.rows)):
            return False
        if self._says_how_many(column):
            return any(re.search(r"[\d#]", cell) or reader.accepts(cell) for cell in sample)
        if _ID_WORDS.intersection(words_in(title)) or (not title and _is_a_run(cells)):
            return False
        counts = [reader.values(cell)[0] for cell in sample if reader.accepts(cell)]
        is_measure = any(map(_NOT_A_COUNT.fullmatch, sample))
        return len(counts) * 2 >= len(sample) and sum(counts) <= limits.PIECES and not is_measure

    def _unclear_dashes(self) -> Diagnostic | None:
        """A dash may stand for 0 or `no` just as well as for the default."""
        found = next(self._dashes(), None)
        if not found:
            return None
        target, at, row = found
        reader = self._readers[target]
        usual, zero = reader.type.word(reader.default or 0), reader.type.word(0)
        message = f"{row.place(at)} has a dash, which is taken as the default `{reader.name}`, {usual}."
        lines = [self._line(target, at, word) for word in (zero, usual)]
        hint = f"If it means {zero}, write `{lines[0]}` under this line. If not, write `{lines[1]}`."
        return self._warning(message, hint, Note(row.span_of(at), "The first dash is here."))

    def _dashes(self) -> Iterator[tuple[int, int, Row]]:
        for target, at in self._sheet.columns.items():
            reader = self._readers[target]
            has_zero = reader.type.sort in (Sort.NUMBER, Sort.FLAG) and 0 in reader.type.values
            if has_zero and reader.default and not reader.type.optional and target not in self._request.if_empty:
                yield from ((target, at, row) for row in self._sheet.rows if row.cell(at) in DASHES)

    def _unclear_rows(self) -> Diagnostic | None:
        """With no counts and a default for every field, nothing tells a plain piece from a row that is not one."""
        sheet, last = self._sheet, self._sheet.rows[-1]
        if COUNT in sheet.columns or COUNT in self._request.settled or not may_be_blank(sheet, self._readers):
            return None
        if self._skipped:
            row = self._skipped[0]
            message = f"Row {row.number} of the table is left out, as it has nothing in the columns that are read."
            hint = "If such rows are pieces, write `one of each` under this line. If not, add a column `count`."
            return self._warning(message, hint, Note(row.span, "This is the row."))
        if _has_only_boxes(last) and not all(map(_has_only_boxes, sheet.rows)) and not all(last.cells):
            message = f"Row {last.number} of the table is taken as a piece, though it has only empty tick boxes."
            hint = "If it is one, write `one of each` under this line. If not, clear such rows or add a column `count`."
            return self._warning(message, hint, Note(last.span, "This is the row."))
        return None


def _has_only_boxes(row: Row) -> bool:
    return all(is_unticked_box(cell) for cell in row.cells if cell)


def _is_a_run(cells: list[str]) -> bool:
    """Like 1, 2, 3, which more often numbers the rows than counts them."""
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
    return len(numbers) == len(cells) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
