"""Laying a spec out in the one standard way. Only blank space changes: no word, comment or line break does."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise

from gamespec_compiler.diagnostics import Report
from gamespec_compiler.sources import Source
from gamespec_compiler.syntax.outline import LogicalLine, outline
from gamespec_compiler.syntax.tokens import SPACES, Token
from gamespec_compiler.syntax.tree import Node

_INDENT = "  "
_Place = tuple[int, int]  # a line and a column


def format_source(source: Source, tree: Sequence[Node], actions: Collection[str] = ()) -> str:
    """`tree` is the source as parsed, without mistakes. It tells `f(x)` from `in (x)`, and `-1` from `a - 1`.

    Only the names of the game's actions tell `give (a + b)` from a use of its own `give`.
    """
    spacing = _Spacing(tree, actions)
    lines: list[str] = []
    done, margins = 0, list[int]()  # how wide the source indents each block that is open
    for line, depth in _flatten(outline(source, Report()), 0):
        lines += _between(source.lines[done : line.span.line - 1], margins, depth)
        lines += _logical_line(source, line, depth, spacing)
        done, margins = line.span.end_line, [*margins[:depth], _margin(source.lines[line.span.line - 1])]
    lines += _between(source.lines[done:], margins, 0)
    single_gaps = [text for before, text in pairwise(["", *lines]) if text or before]
    return "\n".join(single_gaps).rstrip("\n") + "\n"


def _flatten(lines: list[LogicalLine], depth: int) -> Iterator[tuple[LogicalLine, int]]:
    for line in lines:
        yield line, depth
        yield from _flatten(line.under, depth + 1)


def _between(texts: list[str], margins: list[int], next_depth: int) -> Iterator[str]:
    """Blank lines and comments. A comment goes with the next line, unless it is indented with the block above."""
    for text in texts:
        comment = text.strip(SPACES)
        own_depth = 0 if comment.startswith("##") else sum(margin <= _margin(text) for margin in margins) - 1
        yield comment and _INDENT * max(own_depth, next_depth) + comment


def _margin(text: str) -> int:
    return len(text) - len(text.lstrip(SPACES))


def _logical_line(source: Source, line: LogicalLine, depth: int, spacing: "_Spacing") -> Iterator[str]:
    parts = {number: list(tokens) for number, tokens in groupby(line.tokens, lambda token: token.span.line)}
    hanging = depth + (2 if line.under else 1)  # so that it stands apart from the block under it
    for number in range(line.span.line, line.span.end_line + 1):
        text, tokens = source.lines[number - 1], parts.get(number, [])
        comment = text[tokens[-1].span.end_column - 1 if tokens else 0 :].strip(SPACES)
        is_flush = number == line.span.line or (tokens and tokens[0].text in (")", "]"))
        if words := "  ".join(filter(None, (spacing.join(text, tokens), comment))):
            yield _INDENT * (depth if is_flush else hanging) + words


class _Spacing:
    """One space stands between two tokens, except here."""

    def __init__(self, tree: Sequence[Node], actions: Collection[str]) -> None:
        self._none_before: set[_Place] = set()
        self._none_after: set[_Place] = set()  # by the end of the token
        self._as_written: set[_Place] = set()
        nodes = [node for line in tree for node in line.descendants()]
        for node in nodes:
            self._note(node)
        for call in (node.children[0] for node in nodes if node.kind == "do" and node.children[0].children):
            word = next(part for part in call.descendants() if not part.children)
            if word.text in ("give", "until") and word.text not in actions:
                self._none_after.discard(word.span[3:])

    def _note(self, node: Node) -> None:
        start = node.span[1:3]
        match node:
            case Node("settings" | "parameters" | "arguments" | "particulars" | "wishes"):
                self._none_before.add(start)
            case Node("call" | "index" | "keyed" | "likeness", [head, *_]):
                self._none_after.add(head.span[3:])
            case Node("minus"):
                self._none_after.add((node.span.line, node.span.column + 1))
            case Node("setting", [name, _]):
                self._none_after.add(name.span[3:])
            case Node("code", [_, *rest]):
                self._none_before.update(part.span[1:3] for part in rest)
            case Node("typed", [_, *rest]):  # `play sun-4` is what a player types, gaps and all
                self._as_written.update(part.span[1:3] for part in rest)
            case _:
                pass

    def join(self, text: str, tokens: list[Token]) -> str:
        words = [text[token.span.column - 1 : token.span.end_column - 1] for token in tokens]
        gaps = [" " if self._has_gap(tokens, at) else "" for at in range(len(tokens))]
        return "".join(gap + word for gap, word in zip(gaps, words, strict=True))

    def _has_gap(self, tokens: list[Token], at: int) -> bool:
        if at == 0:
            return False
        before, token = tokens[at - 1], tokens[at]
        if token.span[1:3] in self._as_written:
            return before.span.end_column != token.span.column
        if before.text == "=" and at > 1 and tokens[at - 2].span[3:] in self._none_after:  # `rank=2`
            return False
        return not (
            token.text in (",", ":", ")", "]", "?", ".")
            or before.text in ("(", "[", ".")
            or (before.text, token.text) == (")", "[")
            or token.span[1:3] in self._none_before
            or before.span[3:] in self._none_after
        )
