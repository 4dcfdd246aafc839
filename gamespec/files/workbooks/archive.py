"""The zip file that a workbook is, unpacked with care."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable
from html import escape
from xml.parsers import expat

from gamespec_compiler import limits

Attributes = dict[str, str]
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "Open it in a spreadsheet program, and save it again as .xlsx or .ods."
_MOST_PARTS = 10_000
# Comments and instructions are matched too, since what looks like CDATA in them is none.
_UNPARSED = re.compile(rb"<!\[CDATA\[(.*?)(?:]]>|\Z)|<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)", re.DOTALL)


class Refused(Exception):
    """Its problem follows the name of the file."""

    def __init__(self, problem: str, hint: str) -> None:
        super().__init__(problem, hint)
        self.problem, self.hint = problem, hint


def damaged() -> Refused:
    return Refused("is damaged, or is not a workbook", _SAVE_AGAIN)


def encrypted() -> Refused:
    return Refused("is encrypted with a password", "Save a copy without one.")


def too_large(how: str) -> Refused:
    return Refused(f"is too large: {how}", "Delete what lies outside the table, or copy the table to a new workbook.")


class Archive:
    def __init__(self, data: bytes) -> None:
        if data.startswith(_OLD_OFFICE):
            is_encrypted = "EncryptedPackage".encode("utf-16-le") in data
            raise encrypted() if is_encrypted else Refused("is in the old format of Excel", _SAVE_AGAIN)
        if data.count(b"PK\x01\x02") > _MOST_PARTS:  # even listing them would be slow
            raise too_large(f"it has more than {_MOST_PARTS:,} parts")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError):
            raise damaged() from None
        self._entries = {entry.filename.replace("\\", "/").lower(): entry for entry in self._zip.infolist()}
        self._parts: dict[str, bytes] = {}
        self._size = self._tags = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._entries

    def part(self, name: str) -> bytes:
        if name not in self._parts:
            self._parts[name] = self._unpack(name)
        return self._parts[name]

    def _unpack(self, name: str) -> bytes:
        entry = self._entries.get(name.lower())
        if entry and entry.flag_bits & 1:
            raise encrypted()
        if not entry or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged()
        self._size += entry.file_size
        if self._size > limits.UNPACKED_BYTES:
            raise too_large(f"it unpacks to more than {limits.UNPACKED_BYTES:,} bytes")
        try:
            with self._zip.open(entry) as file:
                data = file.read(entry.file_size + 1)  # never all there is, since the stated size may be a lie
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError):
            raise damaged() from None
        return data

    def walk(
        self,
        name: str,
        start: Callable[[str, Attributes], None],
        end: Callable[[str], None] | None = None,
        text: Callable[[str], None] | None = None,
    ) -> None:
        """Calls these for each piece of a part's XML."""

        def refuse(*_: object) -> None:
            raise damaged()

        data = self.part(name)
        self._tags += data.count(b"<") + data.count(b"=") // 4 + data.count(b"&")
        if self._tags > limits.WORKBOOK_TAGS:
            raise too_large(f"it has more than {limits.WORKBOOK_TAGS:,} tags of XML")
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text
        parser.StartDoctypeDeclHandler = refuse  # its entities could stand for any amount of text
        try:
            parser.Parse(data, True)
        except (expat.ExpatError, ValueError, LookupError):  # the last two also from attributes that make no sense
            raise damaged() from None

    def with_only(self, names: list[str]) -> io.BytesIO:
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as archive:
            for name in dict.fromkeys(filter(self.__contains__, names)):
                archive.writestr(name, _without_cdata(self.part(name)))
        return copy


def _without_cdata(xml: bytes) -> bytes:
    """With that text written in the usual way, as calamine would take its cell for empty."""

    def plainly(found: re.Match[bytes]) -> bytes:
        return escape(found[1].decode("latin-1")).encode("latin-1") if found[1] is not None else found[0]

    return _UNPARSED.sub(plainly, xml) if b"<![CDATA[" in xml else xml
