"""The formats that a drawing can be written in."""

from collections.abc import Callable
from pathlib import PurePath

from gamespec.diagrams.drawing import Drawing
from gamespec.diagrams.explorer_page import explorer_page
from gamespec.diagrams.flow import Flow
from gamespec.diagrams.layout import best_dot
from gamespec.diagrams.mermaid import to_mermaid
from gamespec.diagrams.pictures import to_pdf, to_png, to_svg
from gamespec.errors import UsageError
from gamespec_compiler.diagnostics import listed

_WRITERS: dict[str, Callable[[Flow], str | bytes]] = {
    ".svg": to_svg,
    ".png": to_png,
    ".pdf": to_pdf,
    ".dot": best_dot,
    ".mmd": to_mermaid,
}
SUFFIXES = (*_WRITERS, ".html")


def suffix_of(path: PurePath) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise UsageError(f"The name `{path.name}` does not say which format to write. End it in {listed(SUFFIXES)}.")
    return path.suffix.lower()


def draw(drawing: Drawing, suffix: str) -> bytes:
    drawn = explorer_page(drawing) if suffix == ".html" else _WRITERS[suffix](drawing.flow())
    return drawn.encode(errors="replace") if isinstance(drawn, str) else drawn
