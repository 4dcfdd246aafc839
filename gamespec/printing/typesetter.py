"""Handing a rulebook and sheets to typst. They go as JSON, so that nothing an author writes can be taken for markup."""

import io
import json
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import attrs
import typst
from PIL import Image

from gamespec.errors import Error
from gamespec.presentation.colours import SWATCHES
from gamespec.printing.artwork import Artwork, Illustration
from gamespec.printing.document import Rulebook, contents_of
from gamespec.printing.edition import Edition
from gamespec.printing.fonts import find_fonts
from gamespec.printing.looks import Look
from gamespec.printing.sheets import PAPERS, SIZES, PaperLayout, Sheet

_TEMPLATES = Path(__file__).parent / "templates"
_SIDES_AT_ONCE = 60  # different ones. Typst takes most of a megabyte for each, and two more for its picture
_MEMORY = 10  # runs of typst, for which it keeps all that it has worked out

_Ready = tuple[bytes, Sequence[Sheet]]  # sheets that have been typeset already, and their PDF


class Typesetter:
    def __init__(self, edition: Edition, artwork: Artwork, layout: PaperLayout) -> None:
        self._edition, self._artwork, self._layout = edition, artwork, layout

    def pdf(self, book: Rulebook | None, sheets: Sequence[Sheet]) -> bytes:
        *earlier, last = _batches(sheets)
        return self._pdf(book, last, [(self._pdf(None, batch), batch) for batch in earlier])

    def pngs(self, sheets: Sequence[Sheet], dots_per_inch: float) -> list[bytes]:
        images = list[bytes]()
        for batch in _batches(sheets):
            with self._compiler(None, batch) as compiler:
                found = compiler.compile(format="png", ppi=dots_per_inch)
            images += (_opaque(png, dots_per_inch) for png in (found if isinstance(found, list) else [found or b""]))
        return images

    def _pdf(self, book: Rulebook | None, sheets: Sequence[Sheet], ready: Sequence[_Ready] = ()) -> bytes:
        with self._compiler(book, sheets, ready) as compiler:
            found = compiler.compile(format="pdf")
        assert isinstance(found, bytes)
        return found

    @contextmanager
    def _compiler(
        self, book: Rulebook | None, sheets: Sequence[Sheet], ready: Sequence[_Ready] = ()
    ) -> Iterator[typst.Compiler]:
        """It works in a folder of its own, and can read no other. The ready sheets go before the others."""
        parts = [*contents_of((book, tuple(sheets)))]
        looks = list(dict.fromkeys(part for part in parts if isinstance(part, Look)))
        words = "".join(part for part in parts if isinstance(part, str))
        fonts, lacking = find_fonts(words + "".join(one for look in looks for one in (*_words_on(look), look.sign)))
        self._warn_of_letters(lacking, looks, words)
        with TemporaryDirectory(prefix="gamespec-") as scratch:
            folder = Path(scratch)
            for template in _TEMPLATES.glob("*.typ"):
                shutil.copyfile(template, folder / template.name)
            for at, (pdf, _) in enumerate(ready):
                (folder / f"ready-{at}.pdf").write_bytes(pdf)
            files = self._copy_pictures(looks, folder, fonts)
            sides = [_plain(look, {}, is_whole=True) for look in looks]
            for look, side in zip(looks, sides, strict=True):
                side |= {"picture": files.get(look, ""), "sign": "" if lacking & {*look.sign} else look.sign}
            numbers = {look: at for at, look in enumerate(looks)}
            lang = re.match("[a-z]{2,3}(?![a-z])", self._edition.game.lang)
            job = {
                "title": self._edition.game.title,
                "lang": lang[0] if lang else "en",
                "paper": PAPERS[self._layout.paper],
                "card": SIZES[self._layout.size],
                "low-ink": self._layout.is_low_ink,
                "two-sided": self._layout.sheets == "two-sided",
                "swatches": {colour: swatch._asdict() for colour, swatch in SWATCHES.items()},
                "looks": sides,
                "book": _plain(book, numbers),
                "ready": [[(one.width, one.height) for one in batch] for _, batch in ready],
                "sheets": _plain(tuple(sheets), numbers),
            }
            try:
                compiler = typst.Compiler(
                    folder / "kit.typ", root=folder, font_paths=fonts, sys_inputs={"job": json.dumps(job)}
                )
                yield compiler
                crowded = json.loads(compiler.query("<crowded>", field="value"))
            except RuntimeError as problem:
                raise Error(f"{self._edition.game.title} cannot be typeset: {problem}.") from None
            _free_memory(folder, fonts)
        for name in crowded:
            self._edition.warn(f"The text of `{name}` is cut short, even in the smallest type. Try a larger `--size`.")

    def _copy_pictures(self, looks: Sequence[Look], folder: Path, fonts: typst.Fonts) -> dict[Look, str]:
        files, names = dict[Look, str](), dict[Illustration, str]()
        for look in looks:
            if (found := self._artwork.of(look)) and found not in names:
                name = f"{len(names)}.{found.suffix}"
                (folder / name).write_bytes(found.data)
                if found.suffix != "svg" or _can_draw(name, folder, fonts):
                    names[found] = name
                else:
                    self._artwork.reject(look)
            if found := self._artwork.of(look):
                files[look] = names[found]
        return files

    def _warn_of_letters(self, lacking: set[str], looks: Sequence[Look], words: str) -> None:
        """A sign is an ornament, and is left out without a word."""
        texts = {f"`{look.name}`": "".join(_words_on(look)) for look in looks if lacking}
        on_pieces = {*"".join(texts.values())}
        for place, text in (texts | {"the rulebook": "".join({*words} - on_pieces)}).items():
            if letters := sorted(lacking & {*text}):
                codes = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in letters[:5])
                self._edition.warn(f"No font here has {codes}, in {place}. Install a font that has, or reword it.")


def _batches(sheets: Sequence[Sheet]) -> list[list[Sheet]]:
    batches, sides = [list[Sheet]()], set[Look]()
    for sheet in sheets:
        if len(sides) >= _SIDES_AT_ONCE:
            batches.append([])
            sides.clear()
        batches[-1].append(sheet)
        sides.update(slot.look for slot in sheet.slots)
    return batches


def _free_memory(folder: Path, fonts: typst.Fonts) -> None:
    """Typst has no call for that, so it is given empty documents until it has forgotten the last real one."""
    (folder / "empty.typ").touch()
    compiler = typst.Compiler(folder / "empty.typ", root=folder, font_paths=fonts)
    for _ in range(_MEMORY + 1):
        compiler.compile(format="svg")


def _opaque(png: bytes, dots_per_inch: float) -> bytes:
    """Tabletop Simulator asks for plain RGB, and a print shop reads the true size from the resolution."""
    saved = io.BytesIO()
    Image.open(io.BytesIO(png)).convert("RGB").save(saved, "PNG", dpi=(dots_per_inch, dots_per_inch), compress_level=3)
    return saved.getvalue()


def _can_draw(name: str, folder: Path, fonts: typst.Fonts) -> bool:
    try:
        typst.Compiler(folder / "trial.typ", root=folder, font_paths=fonts, sys_inputs={"file": name}).compile()
    except RuntimeError:
        return False
    return True


def _words_on(look: Look) -> list[str]:
    return [look.title, look.sort, *map(str, (*look.corner, *look.figures)), *look.bonuses, *look.text, look.reminder]


def _plain(value: Any, numbers: dict[Look, int], is_whole: bool = False) -> Any:
    """JSON-ready. A look goes by its number, and all else says what it is."""
    if isinstance(value, Look) and not is_whole:
        return numbers[value]
    if isinstance(value, tuple):
        return [_plain(item, numbers) for item in value]
    if attrs.has(type(value)):
        fields = attrs.asdict(value, recurse=False)
        return {"is": type(value).__name__, **{name: _plain(item, numbers) for name, item in fields.items()}}
    return value
