"""Reading the pictures of faces. A piece whose picture cannot be used is printed without, and a warning names it."""

import io
import re
import warnings
from pathlib import Path
from xml.etree import ElementTree

from attrs import frozen

from gamespec.errors import FileError
from gamespec.files.pictures import find_picture
from gamespec.printing.edition import Edition
from gamespec.printing.looks import Look

MOST_BYTES, MOST_SVG_BYTES, MOST_PIXELS = 20_000_000, 2_000_000, 40_000_000
_LONGEST_SIDE = 1_000  # pixels that are kept: over 400 to the inch on a poker card


@frozen
class Illustration:
    data: bytes
    suffix: str

    @property
    def media_type(self) -> str:
        return {"svg": "image/svg+xml", "png": "image/png", "jpg": "image/jpeg"}[self.suffix]


class Artwork:
    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._read: dict[str, Illustration | str] = {}  # by path; a text says what is wrong

    def of(self, look: Look) -> Illustration | None:
        if look.picture and look.picture not in self._read:
            try:
                self._read[look.picture] = _read(find_picture(look.picture, self._edition.folders), look.picture)
            except FileError as problem:
                self._read[look.picture] = str(problem)
        found = self._read.get(look.picture)
        if isinstance(found, str):
            self._edition.warn(f"`{look.name}` is printed without its picture. {found}")
            return None
        return found

    def reject(self, look: Look) -> None:
        """For one that turns out to be damaged only when it is drawn."""
        self._read[look.picture] = _damaged(look.picture)


def _read(path: Path, name: str) -> Illustration:
    most = MOST_SVG_BYTES if path.suffix.lower() == ".svg" else MOST_BYTES
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as problem:
        raise FileError(f"`{name}` cannot be read: {problem.strerror}.") from None
    if len(data) > most:
        raise FileError(f"`{name}` has more than {most:,} bytes.")
    return _vector(data, name) if path.suffix.lower() == ".svg" else _raster(data, name)


def _vector(data: bytes, name: str) -> Illustration:
    try:
        root = ElementTree.fromstring(data)
        if data.decode(errors="replace").encode() != data:  # typst reads only UTF-8
            data = ElementTree.tostring(root, encoding="utf-8")
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError):
        raise FileError(_damaged(name)) from None
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise FileError(_damaged(name))
    drawn = (part for part in root.iter() if not part.tag.endswith("}a"))
    links = (value for part in drawn for key, value in part.attrib.items() if key.endswith("href"))
    if not all(re.match(r"\s*(#|data:)", link) for link in links):
        raise FileError(f"`{name}` draws another file. Embed that in it.")
    return Illustration(data, "svg")


def _raster(data: bytes, name: str) -> Illustration:
    """Upright, and no larger than a card needs."""
    from PIL import Image, ImageOps  # slow to import

    too_large = FileError(f"`{name}` has more than {MOST_PIXELS:,} pixels.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=("PNG", "JPEG")) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise too_large
            is_photo = opened.format != "PNG"
            opened.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
            image = ImageOps.exif_transpose(opened)
            if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
                image = image.convert("I").point(lambda level: level / 256)
            image = image.convert("RGB" if is_photo else "RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise FileError(_damaged(name)) from None
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image.info.clear()
    kept = io.BytesIO()
    image.save(kept, "JPEG" if is_photo else "PNG", quality=92, compress_level=3)
    return Illustration(kept.getvalue(), "jpg" if is_photo else "png")


def _damaged(name: str) -> str:
    return f"`{name}` is damaged, or is not the sort of file that its name says."
