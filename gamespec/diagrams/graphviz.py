"""Running the Graphviz that comes inside pygraphviz."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from gamespec.errors import Error
from gamespec.files.cache import cache_folder

FONT = "Liberation Sans,Arial,Helvetica,sans-serif"  # these have the same widths, so labels fit in any of them
OWN_FONTS = Path(__file__).parent / "assets" / "fonts"
_SYSTEM_FONTS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")
_UNHINTED = '<match target="font"><edit name="hinting"><bool>false</bool></edit></match>'
_ONE_AT_A_TIME = threading.Lock()  # Graphviz keeps its state in globals


def render(dot: str, format: str, **settings: object) -> bytes:
    """The settings are attributes of the graph."""
    import pygraphviz  # slow to import, and the text formats do without it

    with _ONE_AT_A_TIME, _own_fonts(), _hushed():
        try:
            graph = pygraphviz.AGraph(string=_for_quartz(dot) if sys.platform == "darwin" else dot)
            graph.graph_attr.update({name: str(value) for name, value in settings.items()})
            return bytes(graph.draw(format=format, prog="dot"))
        except ValueError as problem:
            raise Error(f"Graphviz cannot draw this diagram ({problem}). Try a part of it, with --focus.") from None


def _for_quartz(dot: str) -> str:
    """On macOS Graphviz hands the font's name to Core Text as it is, and nothing else: no list, and no weight.

    An author's text cannot be mistaken for what is replaced here, since its quotes and brackets are escaped.
    """
    dot = dot.replace(f'fontname="{FONT}"', 'fontname="Arial"')
    return dot.replace("<b>", '<font face="Arial Bold"><b>').replace("</b>", "</b></font>")


@contextmanager
def _own_fonts() -> Iterator[None]:
    """Shows our font to Fontconfig, which reads its settings once, when the first text is measured.

    Without this, a Linux machine that has no fonts draws empty boxes. The system's fonts still serve for
    the scripts that ours lacks. Windows and macOS always have Arial.
    """
    if sys.platform in ("win32", "darwin"):
        yield
        return
    with TemporaryDirectory(prefix="gamespec-") as scratch:
        folders = "".join(f"<dir>{escape(str(folder))}</dir>" for folder in (OWN_FONTS, *_SYSTEM_FONTS))
        cache = f"<cachedir>{escape(str((cache_folder() or Path(scratch)) / 'fonts'))}</cachedir>"
        settings = Path(scratch) / "fonts.conf"
        settings.write_bytes(os.fsencode(f"<fontconfig>{folders}{cache}{_UNHINTED}</fontconfig>"))
        earlier = os.environ.get("FONTCONFIG_FILE")
        os.environ["FONTCONFIG_FILE"] = str(settings)
        try:
            yield
        finally:
            del os.environ["FONTCONFIG_FILE"]
            os.environ.update({} if earlier is None else {"FONTCONFIG_FILE": earlier})


@contextmanager
def _hushed() -> Iterator[None]:
    """Graphviz and Fontconfig print warnings that no user can act on, straight to file descriptor 2."""
    with ExitStack() as stack:
        with suppress(OSError):  # there may be no standard error
            saved = os.dup(2)
            stack.callback(os.close, saved)
            stack.callback(os.dup2, saved, 2)
            os.dup2(stack.enter_context(TemporaryFile()).fileno(), 2)
        yield
