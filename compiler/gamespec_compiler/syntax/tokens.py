"""Cutting one line of text into tokens."""

import re
import unicodedata
from typing import NamedTuple

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Mistake, printable
from gamespec_compiler.sources import Source, Span

# Word processors and web pages slip these in, and nobody can see them.
SPACES = " \t\f\u00a0\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff"

# `\w` leaves out combining marks, without which many scripts cannot write a word.
_COMBINING = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0dff\u0e31-\u0e4e"
WORD = re.compile(rf"[^\W\d][\w{_COMBINING}]*")
_TOKEN = re.compile(
    rf"""(?P<space>[{SPACES}]+)
      | (?P<comment>\#.*)
      | (?P<quoted>"(?:[^"\\]|\\.)*+")
      | (?P<number>[0-9]+)
      | (?P<name>{WORD.pattern})
      | (?P<sign>->|[=!<>+-]=|[-+*/<>=:,.?@()\[\]])""",
    re.VERBOSE,
)

_STRAYS = {
    "“”„«»": ("A text needs straight quotes.", 'A word processor has curled these. Type " instead.'),
    "'‘’`": ("A text needs double quotes.", 'Write it "like this".'),
    '"': ("This text never ends.", 'Close it with " on the same line.'),
    "–—−": ("This is a long dash.", "A word processor has changed it. Type - instead."),
    "→⇒➔": ("This arrow is a single character.", "Type -> instead."),
    "{}": ("Braces belong inside a text.", "Lines that belong together are indented under a colon."),
    ";": ("A spec has no semicolons.", "Put each statement on its own line."),
    "&": ("`&` means nothing here.", "Write `and`."),
    "|": ("`|` means nothing here.", "Write `or`."),
    "!": ("`!` means nothing on its own.", "Write `not`, or `!=` for “is not equal to”."),
    "%": ("`%` means nothing here.", "Write `mod` for the remainder of a division."),
    "×": ("`×` means nothing here.", "Type * to multiply."),
    "≥≤≠": ("This sign is a single character.", "Type >=, <= or != instead."),
}


class Token(NamedTuple):
    kind: str  # "name", "number", "quoted", "sign" or "comment"
    text: str
    span: Span


def tokenize(source: Source, line: int, text: str, column: int = 1) -> list[Token]:
    """The tokens of `text`, which stands at that line and column. A comment comes last."""

    def place(start: int, end: int) -> Span:
        return Span(source, line, column + start, line, column + end)

    tokens: list[Token] = []
    at = 0
    while at < len(text) and len(tokens) <= limits.TOKENS:
        found = _TOKEN.match(text, at)
        if not found and text[at] in "'’" and text[at - 1 : at].isalpha() and text[at + 1 : at + 2].isalpha():
            raise Mistake(place(at, at + 1), "A name has no apostrophe.", "Leave it out. A text needs double quotes.")
        if not found:
            raise _stray(text[at], place(at, at + 1))
        kind, word = str(found.lastgroup), found.group()
        if kind in ("quoted", "comment") and (safe := printable(word)) != word:
            for offset, (letter, shown) in enumerate(zip(word, safe, strict=True)):
                if letter not in (shown, "\t"):
                    raise _stray(letter, place(at + offset, at + offset + 1))
            word = safe
        if kind == "number" and (len(word) > 10 or int(word) > limits.NUMBER):
            hint = f"Numbers go up to {limits.NUMBER:,}."
            raise Mistake(place(at, found.end()), "This number is too large.", hint)
        if kind != "space":
            tokens.append(Token(kind, word, place(at, found.end())))
        at = found.end()
    return tokens


def _stray(letter: str, span: Span) -> Mistake:
    for letters, (message, hint) in _STRAYS.items():
        if letter in letters:
            return Mistake(span, message, hint)
    if not letter.isprintable():
        name = unicodedata.name(letter, "a control code").lower()
        return Mistake(span, f"There is an invisible character here (U+{ord(letter):04X}, {name}).", "Delete it.")
    return Mistake(span, f"`{letter}` means nothing here.", "Delete it, or start a comment with # before it.")
