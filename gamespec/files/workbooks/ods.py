"""Surveying an OpenDocument workbook. All its sheets are in one part, so the limits hold for them together."""

import io

from gamespec.files.workbooks.archive import Archive, Attributes, damaged, encrypted, too_large
from gamespec.files.workbooks.survey import SheetSurvey
from gamespec_compiler import limits
from gamespec_compiler.sources import NOT_CALCULATED

MANIFEST, _CONTENT = "META-INF/manifest.xml", "content.xml"
_CELLS = ("table:table-cell", "table:covered-table-cell")
_SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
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


class _Inside:
    """What a cell holds. Its text is that of its own paragraphs, without a comment or a drawing that it anchors."""

    def __init__(self) -> None:
        self.open: list[str] = []
        self.length, self.has_paragraph, self.has_more = 0, False, False
        self._runs: list[tuple[str, int]] = []  # each with how often it repeats, which may be past every limit

    @property
    def text(self) -> str:
        return "".join(words * times for words, times in self._runs)

    def start(self, tag: str, attributes: Attributes) -> None:
        self.open.append(tag)
        if self.open == ["text:p"]:
            self.add("\n" * self.has_paragraph)
            self.has_paragraph = True
        self.has_more |= self.open[0] != "text:p" or tag not in ("text:p", "text:span", "text:s")
        self.add(_SPACES.get(tag, ""), abs(int(attributes.get("text:c", 1))))

    def add(self, words: str, times: int = 1) -> None:
        self.length += max(len(words), 1) * times
        if words and self.open[:1] == ["text:p"]:
            self._runs.append((words, times))


class _Sheets:
    """Rows and cells that are alike are written once, with the number of times that they repeat."""

    def __init__(self) -> None:
        self.surveys: dict[str, SheetSurvey] = {}
        self.hidden: set[str] = set()
        self._style, self._hidden_styles = "", set[str]()
        self._survey, self._area = SheetSurvey(), 0  # of the sheet in hand, and of those before it
        self._rows = self._columns = range(0)
        self._cell: Attributes | None = None
        self._inside = _Inside()

    def start(self, tag: str, attributes: Attributes) -> None:
        if self._cell is not None:
            if tag in _CELLS:
                raise damaged()
            self._inside.start(tag, attributes)
        elif tag in _CELLS:
            self._columns = _following(self._columns, attributes.get("table:number-columns-repeated"))
            self._cell, self._inside = attributes, _Inside()
        elif tag == "table:table-row":
            self._rows, self._columns = _following(self._rows, attributes.get("table:number-rows-repeated")), range(0)
        elif tag == "table:table":
            self._start_sheet(attributes)
        elif tag == "style:style":
            self._style = attributes.get("style:name", "")
        elif tag == "style:table-properties" and attributes.get("table:display") == "false":
            self._hidden_styles.add(self._style)

    def text(self, words: str) -> None:
        self._inside.add(words)

    def end(self, tag: str) -> None:
        if self._inside.open:
            self._inside.open.pop()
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
        survey, rows, columns, inside = self._survey, self._rows, self._columns, self._inside
        if (height := int(cell.get("table:number-rows-spanned", 1))) > 1:
            survey.merged.append(((rows.start, columns.start), height))
        values = [cell[key] for key in _VALUES.intersection(cell)]
        formula = cell.get("table:formula")
        if not (values or formula is not None or inside.has_paragraph or "office:value-type" in cell):
            return
        length = inside.length + sum(map(len, values)) + len(formula or "")
        survey.reach(rows[-1], columns[-1], length * (rows.stop - rows.start) * (columns.stop - columns.start))
        if self._area + survey.height * survey.width > limits.WORKBOOK_CELLS:
            raise too_large(f"its sheets span more than {limits.WORKBOOK_CELLS:,} cells")
        places = ((row, column) for row in rows for column in columns)
        if cell.get("calcext:value-type") == "error":
            survey.instead |= dict.fromkeys(places, inside.text.strip()[:40] or "#ERROR!")
        elif formula and not (values or inside.has_paragraph):
            survey.instead |= dict.fromkeys(places, NOT_CALCULATED)
        elif cell.get("office:value-type") == "percentage":
            survey.percentages.update(places)
        elif not values and (inside.has_more or (inside.text and "office:value-type" not in cell)):
            # calamine passes over text with no type, and takes the words of a drawing for those of its cell.
            survey.instead |= dict.fromkeys(places, inside.text)


def _following(before: range, repeats: str | None) -> range:
    count = int(repeats or 1)
    if count < 1:
        raise damaged()
    return range(before.stop, before.stop + count)
