"""The syntax tree. A node's kind is a rule of grammar.lark, and its children are as that rule lists them."""

import re
from collections.abc import Iterator

from attrs import frozen

from gamespec_compiler.sources import Source, Span, start_of


@frozen(eq=False, match_args=False)
class Node:
    __match_args__ = ("kind", "children")

    kind: str  # also "name", "number" and "quoted" for leaves, and "broken" for a line that did not parse
    children: tuple["Node", ...]
    span: Span
    text: str  # its source, on one line, without the lines under it
    body: tuple["Node", ...] = ()  # the lines indented under it, or the statement after its colon
    doc: str = ""
    assumed: bool = False

    def __bool__(self) -> bool:
        return self.kind != "absent"

    @property
    def name(self) -> str:
        """What a declaration declares."""
        return self.children[0].unquoted

    @property
    def unquoted(self) -> str:
        return re.sub(r'\\(["\\])', r"\1", self.text[1:-1]) if self.kind == "quoted" else self.text

    def descendants(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children + node.body)


def in_quotes(text: str) -> str:
    """The text as a spec writes it: the reverse of `Node.unquoted`."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


# Stands for an optional part that was left out.
ABSENT = Node("absent", (), start_of(Source("", "")), "")
