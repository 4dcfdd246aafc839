"""Mistakes as data. The command line and the editor each draw them their own way."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from attrs import frozen

from gamespec_compiler.sources import Span

_WIDEST_EXCERPT = 160
_MOST_COMPARED = 500
_CONTROL_CODES = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@frozen
class Note:
    """Another place that bears on a diagnostic."""

    span: Span
    message: str


@frozen
class Diagnostic:
    span: Span
    message: str
    hint: str = ""
    notes: tuple[Note, ...] = ()
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        lines = [f"{self.span}: {self.severity}: {self.message}", *excerpt(self.span)]
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        for note in self.notes:
            lines += [f"{note.span}: note: {note.message}", *excerpt(note.span)]
        return "\n".join(printable(line) for line in lines)


def printable(text: str) -> str:
    """One line of text with nothing in it that a terminal would obey."""
    return _CONTROL_CODES.sub("\ufffd", text.replace("\t", " "))


def excerpt(span: Span) -> tuple[str, str]:
    """The source line, and a marker to print under it."""
    line = span.source.lines[span.line - 1]
    start = span.column - 1
    end = span.end_column - 1 if span.end_line == span.line else len(line)
    left = max(0, start - _WIDEST_EXCERPT // 2) if len(line) > _WIDEST_EXCERPT else 0
    right = left + _WIDEST_EXCERPT
    marker = " " * _width(line[left:start]) + "^" * max(1, _width(line[start : min(end, right)]))
    return f"{span.line:>5} | {line[left:right]}", f"      | {marker}"


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint that names the known word nearest to a mistyped one."""
    names = sorted(known)
    if len(names) > _MOST_COMPARED:  # comparing is slow, and the first letters are rarely the mistyped ones
        names = [name for name in names if name[:2].lower() == word[:2].lower()][:_MOST_COMPARED]
    by_lower_case = {name.lower(): name for name in names if name != word}
    nearest = difflib.get_close_matches(word.lower()[:100], by_lower_case, n=1, cutoff=0.7)
    return f"Did you mean `{by_lower_case[nearest[0]]}`?" if nearest else otherwise


def listed(words: Iterable[str], last: str = "or", most: int = 12) -> str:
    quoted = [f"`{word}`" for word in words]
    if len(quoted) > most:
        return ", ".join(quoted[:most]) + ", …"
    return f" {last} ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def with_article(noun: str) -> str:
    """A `u` is more often that of "a Unit" than of "an Urn"."""
    return f"{'an' if noun[0] in 'AEIOaeio' else 'a'} {noun}"


class Mistake(Exception):
    """Abandons the line or declaration in hand. The compiler goes on with the next."""

    def __init__(self, span: Span, message: str, hint: str = "", *notes: Note) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(span, message, hint, notes)


class AlreadyReported(Exception):
    """Abandons a line that depends on a faulty one, without a second message."""


class TooMuch(Exception):
    """Abandons the whole compilation: past a limit, going on would only take time."""

    def __init__(self, span: Span, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(span, message, hint)


class Report:
    """The mistakes of one compilation, each once."""

    MOST = 50

    def __init__(self) -> None:
        self._found: dict[tuple[Span, str], Diagnostic] = {}
        self.failures = 0

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return tuple(sorted(self._found.values(), key=lambda found: (found.span.source.name, found.span[1:])))

    def add(self, diagnostic: Diagnostic) -> None:
        self.failures += 1
        self._found.setdefault((diagnostic.span, diagnostic.message), diagnostic)
        if len(self._found) == self.MOST:
            raise TooMuch(diagnostic.span, f"Stopped after {self.MOST} mistakes.", "Fix these, and try again.")

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            self.add(mistake.diagnostic)
        except AlreadyReported:
            self.failures += 1
