"""Parsing one line with Lark, deciding on the way which of its words are keywords."""

from functools import cache
from importlib import resources

import lark
from lark.exceptions import UnexpectedToken

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.syntax.mistakes import explain
from gamespec_compiler.syntax.tokens import Token
from gamespec_compiler.syntax.tree import ABSENT, Node, leaf

_LINE_RULES = (
    "top", "edit", "place", "field", "face", "contents", "table", "translation", "statement", "move", "step", "blank",
    "advice",
)  # fmt: skip
_TERMINALS = {"name": "NAME", "number": "NUMBER", "quoted": "QUOTED"}
# The keywords that are newer than 1.0.0. They count only in a line that makes no sense without them, so that
# `telltale(turn)` in an older spec is still a call. `some` and `up` are not here, since no older line has `some of`.
_NEW_KEYWORDS = frozenset(
    (
        *("hex", "map", "while", "strategy", "example"),
        *("teams", "then", "reset", "but", "tests", "beside"),
        *("telltale", "hiding", "private", "hidden", "announce", "secret"),
        *("gives", "give", "repeat", "until", "may", "any", "at", "once", "when", "before", "number"),
    )
)
_READINGS = 24  # how many ways to try of telling a line's keywords from its names
_RETRIED_TOKENS = 2_000  # fewer ways for a very long line
_MOST_KEPT, _LONGEST_KEPT = 5_000, 50  # shapes of line, and tokens in one


class _Stuck(Exception):
    def __init__(self, at: int, expected: set[str]) -> None:
        self.at, self.expected = at, expected


class Grammar:
    def __init__(self, cache_file: str | None) -> None:
        self._lark = lark.Lark(
            resources.files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8"),
            parser="lalr",
            lexer="basic",
            start=[f"{rule}_line" for rule in _LINE_RULES],
            propagate_positions=True,
            cache=cache_file or False,
        )
        self._terminals = {terminal.pattern.value: terminal.name for terminal in self._lark.terminals}
        self.keywords = frozenset(word for word in self._terminals if word.isalpha())
        self._trees: dict[tuple[str, ...], object] = {}

    def parse(self, rule: str, tokens: list[Token]) -> Node:
        """Lines that differ only in their names, numbers and texts have one tree in Lark, so it is kept."""
        shape = (rule, *(text if text in self.keywords else _TERMINALS.get(kind, text) for kind, text, _ in tokens))
        if (tree := self._trees.get(shape)) is None:
            tree = self._first_reading(rule, tokens)
            if len(tokens) <= _LONGEST_KEPT and len(self._trees) < _MOST_KEPT:
                self._trees[shape] = tree
        return _Converter(tokens).node(tree, 0)

    def _first_reading(self, rule: str, tokens: list[Token]) -> object:
        """A word that could be either is tried as a keyword first, and then as a name; but see `_NEW_KEYWORDS`."""
        marks = frozenset(at for at, token in enumerate(tokens) if token.text in _NEW_KEYWORDS)
        like_names = frozenset(at for at in marks for token in tokens[at + 1 : at + 2] if token.text in ("(", "["))
        furthest = _Stuck(-1, set())
        for names in dict.fromkeys((marks, like_names, frozenset[int]())):
            readings: list[frozenset[int]] = [frozenset()]
            for as_names in readings:
                doubtful: list[int] = []
                try:
                    return self._read(rule, tokens, names | as_names, doubtful)
                except _Stuck as stuck:
                    furthest = max(furthest, stuck, key=lambda failure: failure.at)
                later = [as_names | {at} for at in reversed(doubtful) if at > max(as_names, default=-1)]
                readings += later[: max(0, min(_READINGS, _RETRIED_TOKENS // len(tokens)) - len(readings))]
        spellings = {name: word for word, name in self._terminals.items()}
        raise explain(
            rule, tokens, furthest.at, {spellings.get(name, name) for name in furthest.expected} - _NEW_KEYWORDS
        )

    def _read(self, rule: str, tokens: list[Token], as_names: frozenset[int], doubtful: list[int]) -> object:
        parser = self._lark.parse_interactive("", start=f"{rule}_line")
        fed: list[lark.Token] = []
        try:
            for at, token in enumerate(tokens):
                terminal = _TERMINALS.get(token.kind) or self._terminals[token.text]
                if token.text in self.keywords and at not in as_names:
                    choices = parser.choices()  # type: ignore[no-untyped-call]
                    if self._terminals[token.text] in choices:
                        terminal = self._terminals[token.text]
                        if "NAME" in choices:
                            doubtful.append(at)
                # Positions count tokens, so that each tree knows the tokens that it covers.
                next_token = lark.Token(terminal, token.text, at, 1, 1, 1, 1, at + 1)
                parser.feed_token(next_token)
                fed.append(next_token)
            return parser.feed_eof()  # type: ignore[no-untyped-call]
        except UnexpectedToken as error:
            raise _Stuck(len(fed), set(error.expected)) from None


@cache
def load_grammar(cache_file: str | None = None) -> Grammar:
    """Building the tables takes a moment, so Lark may keep them in a file that the caller names."""
    return Grammar(cache_file)


class _Converter:
    """From Lark's trees to ours, for one line."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._text, self._starts = tokens, "", list[int]()
        for before, token in zip([tokens[0], *tokens], tokens, strict=False):
            if before.span.line == token.span.line:
                self._text += " " * (before.span.end_column < token.span.column)
            else:
                self._text += " " * (before.text not in "([" and token.text not in ")]")
            self._starts.append(len(self._text))
            self._text += token.text

    def node(self, tree: object, depth: int) -> Node:
        if isinstance(tree, lark.Token):
            token = self._tokens[tree.start_pos or 0]
            return leaf(token.kind if tree.type in _TERMINALS.values() else "sign", token.span, token.text)
        if not isinstance(tree, lark.Tree):
            return ABSENT
        first, last = tree.meta.start_pos, tree.meta.end_pos - 1
        span = self._tokens[first].span.through(self._tokens[last].span)
        if depth > limits.NESTING:
            raise Mistake(span, f"This line is nested more than {limits.NESTING} deep.", "Name its parts with `def`.")
        deeper = depth if tree.data in ("link", "case") else depth + 1
        children = tuple(self.node(child, deeper) for child in tree.children)
        layout, at = list[str | int](), self._starts[first]
        for index, child in enumerate(tree.children):
            if child is not None:
                start = self._starts[(child.meta if isinstance(child, lark.Tree) else child).start_pos or 0]
                layout += [self._text[at:start], index]
                at = start + len(children[index].text)
        rest = self._text[at : self._starts[last] + len(self._tokens[last].text)]
        return Node(str(tree.data), children, span, (*layout, rest))
