"""Reading text as people really save it."""

import codecs
import re
import stat
from pathlib import Path

from gamespec.errors import FileError
from gamespec_compiler.sources import TEXT_TABLES

# UTF-32 comes first, because its mark begins like that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_PLAIN_TEXT = {
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF": "a PDF",
}
# A few pairs in Windows-1252, such as ß“, are UTF-8 by chance. These are not: an accent or a curly quote in a word,
# a run of another script, an emoji.
_SURELY_UTF_8 = "[a-z][\xa0-\u017f]|[\xa0-\xff][a-z]|[\u2000-\u203f]|[\u0370-\ud7ff]{2}|[\U00010000-\U0001ffff]"


def read_text(path: Path, most_bytes: int) -> str:
    return decode(read_bytes(path, most_bytes), str(path))


def read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):  # a pipe or a device might never end
            raise FileError(f"{path} is {'a folder, ' if stat.S_ISDIR(mode) else ''}not a file.")
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as problem:
        raise FileError(f"Cannot read {path}: {getattr(problem, 'strerror', None) or problem}.") from None
    if len(data) > most_bytes:
        raise FileError(f"{path} is larger than {most_bytes:,} bytes, which is the limit.")
    return data


def decode(data: bytes, name: str) -> str:
    for start, sort in _NOT_PLAIN_TEXT.items():
        if data.startswith(start):
            raise FileError(f"{name} is {sort}. Save it as plain text or CSV, in UTF-8.")
    encoding = guess_encoding(data, is_table=name.lower().endswith(TEXT_TABLES))
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as problem:
        line = data[: problem.start].count(b"\n") + 1
        raise FileError(f"{name}:{line}:1: This is not text in a known encoding. Save it as UTF-8.") from None
    if "\0" in text:
        line = text[: text.index("\0")].count("\n") + 1
        raise FileError(f"{name}:{line}:1: This holds a zero byte, so it is not text. Save it as UTF-8.")
    return text.lstrip("\ufeff").removesuffix("\x1a")  # a second byte order mark, and the end mark of DOS


def guess_encoding(data: bytes, is_table: bool = False) -> str:
    """UTF-8, UTF-16 or UTF-32 where the bytes say so, and otherwise Windows-1252."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) // 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    text = data.decode("utf-8", errors="surrogateescape")
    if not re.search("[\udc80-\udcff]", text):
        return "utf-8"
    # Damaged UTF-8 gets a message, rather than garbled words. In a table those would match no name, and get one anyway.
    return "utf-8" if not is_table and re.search(_SURELY_UTF_8, text) else "cp1252"
