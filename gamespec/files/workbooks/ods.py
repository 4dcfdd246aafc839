"""Surveying an OpenDocument workbook. All its sheets are in one part, so the limits hold for them together."""

import io

from gamespec.files.workbooks.archive import Archive, Attributes, damaged, encrypted, too_large
from gamespec.files.workbooks.survey import SheetSurvey
from gamespec_compiler import limits
from gamespec_compiler.sources import NOT_CALCULATED

MANIFEST, _CONTENT = "META-INF/manifest.xml", "content.xml"
_CELLS = ("table:table-cell", "table:covered-table-cell")
_VALUES = {f"office:{sort}" for sort in ("value", "string-value", "boolean-value", "date-value", "time-value")}


class Ods:
    def __init__(self, archive: Archive) -> None:
        if b"encryption-data" in archive.part(MANIFEST):
            raise encrypted()
        self._archive, self._sheets = archive, _Sheets()
        archive.walk(_CONTENT, self._sheets.start, self._sheets.end, self._sheets.text)

    @property
    def names(self) -> list[str]:
        return list(self._sheets.surveys)

    @property
    def names_in_use(self) -> list[str]:
        return [
            name for name, survey in self._sheets.surveys.items() if survey.height and name not in self._sheets.hidden
        ]

    def survey(self, name: str) -> tuple[SheetSurvey, io.BytesIO]:
        return self._sheets.surveys[name], self._archive.with_only(["mimetype", MANIFEST, _CONTENT])


class _Sheets:
    """Rows and cells that are alike are written once, with the number of times that they repeat."""

    def __init__(self) -> None:
        self.surveys: dict[str, SheetSurvey] = {}
        self.hidden: set[str] = set()
        self._style, self._hidden_styles = "", set[str]()
        self._survey, self._area = SheetSurvey(), 0  # of the sheet in hand, and of those before it
        self._rows = self._columns = range(0)
        self._cell: Attributes | None = None
        self._text, self._length, self._has_paragraph, self._depth = "", 0, False, 0

    def start(self, tag: str, attributes: Attributes) -> None:
        if self._cell is not None:
            self._depth += 1
            if tag in _CELLS:
                raise damaged()
            self._has_paragraph |= tag == "text:p" and self._depth == 1
            self._length += abs(int(attributes.get("text:c", 1)))  # so many spaces
        elif tag in _CELLS:
            self._columns = _following(self._columns, attributes.get("table:number-columns-repeated"))
            self._cell, self._text, self._length, self._has_paragraph, self._depth = attributes, "", 0, False, 0
        elif tag == "table:table-row":
            self._rows, self._columns = _following(self._rows, attributes.get("table:number-rows-repeated")), range(0)
        elif tag == "table:table":
            self._start_sheet(attributes)
        elif tag == "style:style":
            self._style = attributes.get("style:name", "")
        elif tag == "style:table-properties" and attributes.get("table:display") == "false":
            self._hidden_styles.add(self._style)

    def text(self, words: str) -> None:
        self._text, self._length = (self._text + words)[-40:], self._length + len(words)

    def end(self, tag: str) -> None:
        if self._depth:
            self._depth -= 1
        elif self._cell is not None:
            self._note(self._cell)
            self._cell = None

    def _start_sheet(self, attributes: Attributes) -> None:
        before, self._rows = self._survey, range(0)
        self._area += before.height * before.width
        self._survey = SheetSurvey(characters=before.characters)
        if name := attributes.get("table:name"):
            if self.surveys.setdefault(name, self._survey) is not self._survey:
                raise damaged()
            self.hidden |= {name} if attributes.get("table:style-name") in self._hidden_styles else set()

    def _note(self, cell: Attributes) -> None:
        survey, rows, columns = self._survey, self._rows, self._columns
        if (height := int(cell.get("table:number-rows-spanned", 1))) > 1:
            survey.merged.append(((rows.start, columns.start), height))
        values = [cell[key] for key in _VALUES.intersection(cell)]
        formula = cell.get("table:formula")
        if not (values or formula is not None or self._has_paragraph or "office:value-type" in cell):
            return
        length = self._length + sum(map(len, values)) + len(formula or "")
        survey.reach(rows[-1], columns[-1], length * (rows.stop - rows.start) * (columns.stop - columns.start))
        if self._area + survey.height * survey.width > limits.WORKBOOK_CELLS:
            raise too_large(f"its sheets span more than {limits.WORKBOOK_CELLS:,} cells")
        places = ((row, column) for row in rows for column in columns)
        if cell.get("calcext:value-type") == "error":
            survey.instead |= dict.fromkeys(places, self._text.strip() or "#ERROR!")
        elif formula and not (values or self._has_paragraph):
            survey.instead |= dict.fromkeys(places, NOT_CALCULATED)
        elif cell.get("office:value-type") == "percentage":
            survey.percentages.update(places)
        elif self._has_paragraph and self._text and not values and "office:value-type" not in cell:
            survey.instead |= dict.fromkeys(places, self._text)  # text with no type, which calamine passes over


def _following(before: range, repeats: str | None) -> range:
    count = int(repeats or 1)
    if count < 1:
        raise damaged()
    return range(before.stop, before.stop + count)
