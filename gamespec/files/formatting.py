"""Formatting a spec on disk, in the encoding and with the line ends that it came with."""

import re
from pathlib import Path

from gamespec.errors import FileError, SpecError
from gamespec.files.library import Shelf, grammar
from gamespec.files.reading import decode, guess_encoding, read_bytes
from gamespec_compiler import limits
from gamespec_compiler.pipeline import Compilation, compile_game
from gamespec_compiler.syntax.formatter import format_source


def formatted_text(compilation: Compilation, original: str) -> str:
    """Raises `SpecError` for a spec with mistakes, since what it means is not certain."""
    if not compilation.graph:
        raise SpecError(compilation.diagnostics)
    layer = compilation.layers[-1]
    line_end = "\r\n" if re.match(r"[^\n]*\r\n", original) else "\n"
    return format_source(layer.source, (layer.heading, *layer.lines)).replace("\n", line_end)


def formatted_file(path: Path) -> bytes | None:
    """What the file should hold, or None if it is in shape already."""
    data, shelf = read_bytes(path, limits.FILE_BYTES), Shelf()
    text = decode(data, str(path))
    new_text = formatted_text(compile_game(shelf.hold(path, text), shelf, grammar(), with_tests=True), text)
    new_data = new_text.encode(guess_encoding(data))
    if len(new_data) > limits.FILE_BYTES:
        raise FileError(f"Once formatted, {path} would be larger than {limits.FILE_BYTES:,} bytes, which is the limit.")
    return None if new_text == text else new_data
