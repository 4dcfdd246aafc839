"""Which fonts to print with. Those that come with gamespec go first, so that most games print alike everywhere."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from unicodedata import category

import typst
from fontTools.ttLib import TTFont

from gamespec.diagrams.graphviz import OWN_FONTS

_MATPLOTLIB = find_spec("matplotlib")
_WIDE_FONTS = Path((_MATPLOTLIB and _MATPLOTLIB.origin) or "").parent / "mpl-data" / "fonts" / "ttf"  # it has DejaVu
_LIGATURE_PARTS = range(0xFE00, 0xFE10)  # these only choose a form of the letter before them


def find_fonts(text: Iterable[str]) -> tuple[typst.Fonts, set[str]]:
    """The fonts for these letters, and the letters that none has. The system's are used only where ours lack one."""
    letters = {one for one in text if category(one) not in ("Cc", "Cf", "Zs") and ord(one) not in _LIGATURE_PARTS}
    for path in (OWN_FONTS / "LiberationSans-Regular.ttf", _WIDE_FONTS / "DejaVuSans.ttf"):
        letters = _lacking(letters, str(path), 0)
    fonts = _fonts(with_system=bool(letters))
    # Reading a font takes a while. The weights of a family have the same letters, and most signs are emoji.
    families = {font.family: font for font in reversed(fonts.fonts())} if letters else {}
    for font in sorted(families.values(), key=lambda font: "Emoji" not in font.family):
        if font.path and not font.family.startswith(("Last Resort", "LastResort", ".LastResort")):  # only boxes
            letters = _lacking(letters, font.path, font.index)
    return fonts, letters


@cache
def _fonts(with_system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=with_system, font_paths=[OWN_FONTS, _WIDE_FONTS])


def _lacking(letters: set[str], path: str, index: int) -> set[str]:
    known = _letters_of(path, index) if letters else frozenset()
    return {letter for letter in letters if ord(letter) not in known}


@cache
def _letters_of(path: str, index: int) -> frozenset[int]:
    with suppress(Exception), TTFont(path, fontNumber=index, lazy=True) as font:  # a damaged font fails in many ways
        font.setGlyphOrder([f"glyph{at}" for at in range(font["maxp"].numGlyphs)])  # reading their names is slow
        return frozenset(font.getBestCmap() or ())
    return frozenset()
