"""Surveying an Excel workbook, in which each sheet is a part of its own."""

import io
import posixpath
import re
from functools import cached_property

from gamespec.files.workbooks.archive import Archive, Attributes, damaged, too_large
from gamespec.files.workbooks.survey import Place, SheetSurvey
from gamespec_compiler import limits
from gamespec_compiler.sources import NOT_CALCULATED, column_position

BOOK = "xl/workbook.xml"
_LINKS, _STRINGS, _STYLES = "xl/_rels/workbook.xml.rels", "xl/sharedStrings.xml", "xl/styles.xml"
_CELL = re.compile(r"([A-Za-z]{1,3})([1-9][0-9]{0,6})")
_HAS_VALUE = re.compile(rb"<(?:\w+:)?(?:v|is|f)[ >]")
_BUILT_IN_PERCENTAGES = ("9", "10")


class Xlsx:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        links = {link["Id"]: link["Target"] for link in self._elements(_LINKS, "Relationship", "Id", "Target")}
        self._parts: dict[str, str] = {}
        self._shown: list[str] = []
        self._distrusts_zeros = False

        def start(tag: str, attributes: Attributes) -> None:
            if _local(tag) == "sheet":
                target = links["".join(value for key, value in attributes.items() if _local(key) == "id")]
                self._parts[attributes["name"]] = posixpath.join("/xl", target).removeprefix("/")
                self._shown += [attributes["name"]] if attributes.get("state", "visible") == "visible" else []
            elif _local(tag) == "calcPr":  # a program that cannot calculate stores 0, and leaves this note for Excel
                self._distrusts_zeros = attributes.get("fullCalcOnLoad") in ("1", "true")

        archive.walk(BOOK, start)

    @property
    def names(self) -> list[str]:
        return list(self._parts)

    @cached_property
    def names_in_use(self) -> list[str]:
        parts = {self._parts[name] for name in self._shown}
        in_use = {part for part in parts if _HAS_VALUE.search(self._archive.part(part))}
        return [name for name in self._shown if self._parts[name] in in_use]

    def survey(self, name: str) -> tuple[SheetSurvey, io.BytesIO]:
        cells = _Cells(self._string_lengths, self._percentage_styles, self._distrusts_zeros)
        self._archive.walk(self._parts[name], cells.start, cells.end, cells.text)
        return cells.survey, self._archive.with_only(
            ["_rels/.rels", BOOK, _LINKS, _STRINGS, _STYLES, self._parts[name]]
        )

    def _elements(self, part: str, name: str, *needed: str) -> list[Attributes]:
        found: list[Attributes] = []
        self._archive.walk(part, lambda tag, attributes: found.append(attributes) if _local(tag) == name else None)
        if not all(key in attributes for attributes in found for key in needed):
            raise damaged()
        return found

    @cached_property
    def _string_lengths(self) -> list[int]:
        """Many cells can share one long text, and each gets a copy of it."""
        lengths = [0]

        def start(tag: str, attributes: Attributes) -> None:
            if _local(tag) == "si":
                lengths.append(0)
            elif int(attributes.get("uniqueCount", 0)) > limits.WORKBOOK_TAGS:
                raise too_large(f"it has more than {limits.WORKBOOK_TAGS:,} texts")

        def text(words: str) -> None:
            lengths[-1] += len(words)

        if _STRINGS in self._archive:
            self._archive.walk(_STRINGS, start, text=text)
        return lengths[1:]

    @cached_property
    def _percentage_styles(self) -> set[str]:
        formats, styles = set(_BUILT_IN_PERCENTAGES), list[str]()

        def start(tag: str, attributes: Attributes) -> None:
            if _local(tag) == "numFmt" and "%" in re.sub(r'"[^"]*"|[\\_].', "", attributes["formatCode"][:300]):
                formats.add(attributes["numFmtId"])
            elif _local(tag) == "cellXfs":  # the styles before these are not those of cells
                styles.clear()
            elif _local(tag) == "xf":
                styles.append(attributes.get("numFmtId", ""))

        if _STYLES in self._archive:
            self._archive.walk(_STYLES, start)
        return {str(at) for at, number_format in enumerate(styles) if number_format in formats}


class _Cells:
    def __init__(self, string_lengths: list[int], percentage_styles: set[str], distrusts_zeros: bool) -> None:
        self.survey = SheetSurvey()
        self._string_lengths, self._percentage_styles = string_lengths, percentage_styles
        self._distrusts_zeros = distrusts_zeros
        self._row = self._column = -1
        self._cell: Attributes | None = None
        self._inside: dict[str, str] = {}  # the text of each element in the cell
        self._open = ""

    def start(self, tag: str, attributes: Attributes) -> None:
        tag = self._open = _local(tag)
        if self._cell is not None:
            if tag in ("c", "row") or (tag == "v" and tag in self._inside):
                raise damaged()
            self._inside.setdefault(tag, "")
        elif tag == "c":
            self._row, self._column = _place(attributes["r"]) if "r" in attributes else (self._row, self._column + 1)
            self._cell, self._inside = attributes, {}
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            self.survey.merged.append((_place(first), _place(last or first)[0] - _place(first)[0] + 1))

    def text(self, words: str) -> None:
        if self._cell is not None and self._open == "v":
            self._inside["v"] += words
            if len(self._inside["v"]) > limits.FILE_BYTES:
                raise too_large(f"a cell has more than {limits.FILE_BYTES:,} characters")

    def end(self, tag: str) -> None:
        self._open = ""
        if self._cell is not None and _local(tag) == "c":
            if self._inside:
                self._note(self._cell.get("t"), self._cell.get("s"), self._inside.get("v"))
            self._cell = None

    def _note(self, sort: str | None, style: str | None, value: str | None) -> None:
        place = (self._row, self._column)
        if min(place) < 0 or (sort == "s" and value and not value.strip().isdecimal()):
            raise damaged()
        self.survey.reach(*place, self._string_lengths[int(value)] if sort == "s" and value else 0)
        is_stored = "is" in self._inside or (value is not None and (value != "" or sort == "str"))
        if sort == "e":
            self.survey.instead[place] = (value or "#ERROR!")[:40]
        elif "f" in self._inside and (not is_stored or (self._distrusts_zeros and value == "0")):
            self.survey.instead[place] = NOT_CALCULATED
        elif style in self._percentage_styles:
            self.survey.percentages.add(place)


def _local(tag: str) -> str:
    return tag.rpartition(":")[2]


def _place(reference: str) -> Place:
    found = _CELL.fullmatch(reference)
    if not found:
        raise damaged()
    return int(found[2]) - 1, column_position(found[1])
