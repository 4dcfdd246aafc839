"""Source lines as HTML, coloured by the compiler's own tokens."""

from html import escape

from gamespec.files.library import grammar
from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.sources import Source
from gamespec_compiler.syntax.tokens import Token, tokenize
from gamespec_compiler.syntax.tree import Node


def names_in(node: Node) -> frozenset[str]:
    """No word is reserved, so one that this declaration uses as a name is not shown as a keyword there."""
    return frozenset(part.text for part in node.descendants() if part.kind == "name")


def highlighted(text: str, names: frozenset[str]) -> str:
    try:
        tokens = tokenize(Source("", ""), 1, text)
    except Mistake:  # a rename in quotes can put anything into a text
        return escape(text)
    parts, at = [], 0
    for token in tokens:
        start, end, style = token.span.column - 1, token.span.end_column - 1, _style(token, names)
        word = escape(text[start:end])
        parts += [escape(text[at:start]), f'<span class="{style}">{word}</span>' if style else word]
        at = end
    return "".join(parts)


def _style(token: Token, names: frozenset[str]) -> str:
    if token.text == "->" or (token.text in grammar().keywords and token.text not in names):
        return "keyword"
    return token.kind if token.kind in ("quoted", "number", "comment") else ""
