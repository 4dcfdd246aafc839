"""The narration as HTML. Unlike the other parts of a page it is drawn after every move, and so has no template."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup, escape

from gamespec.presentation.narration import Beat
from gamespec.presentation.text.narration import draw_lines


def draw_story(beats: Sequence[Beat], moves: int) -> str:
    """One element for each beat, with nothing between them. That many moves came before."""
    elements = []
    for beat in beats:
        moves += beat.seat is not None
        lines = ("".join([_span(part.text, part.colour, part.bold) for part in line]) for line in draw_lines(beat))
        opening = "<div>" if beat.seat is None else f'<div data-move="{moves}">'
        elements += [opening, *(f"<p>{line}</p>" for line in lines), "</div>"]
    return "".join(elements)


@lru_cache(maxsize=4096)
def _span(text: str, colour: str, is_bold: bool) -> str:
    classes = colour + " strong" * is_bold
    return Markup('<span class="{}">{}</span>').format(classes, text) if classes else escape(text)
