"""The syntax tree. A node's kind is a rule of grammar.lark, and its children are as that rule lists them."""

import re
from collections.abc import Iterator, Sequence

from attrs import field, frozen

from gamespec_compiler.sources import Source, Span, start_of

DECISIONS = ("chooses", "may", "any_may", "at_once")  # the kinds of line that moves stand under


@frozen(eq=False, match_args=False)
class Node:
    __match_args__ = ("kind", "children")

    kind: str  # also "name", "number", "quoted" and "sign" for leaves, and "broken" for a line that did not parse
    children: tuple["Node", ...]
    span: Span
    layout: tuple[str | int, ...]  # its own words and signs, and between them the index of each child
    body: tuple["Node", ...] = ()  # the lines indented under it, or the statement after its colon
    doc: str = ""
    assumed: bool = False
    telltale: bool = False
    example: bool = False
    text: str = field(init=False)  # on one line, without its body. It follows whatever a variant does to a child

    @text.default
    def _spell(self) -> str:
        return "".join([part if isinstance(part, str) else self.children[part].text for part in self.layout])

    def __bool__(self) -> bool:
        return self.kind != "absent"

    @property
    def name(self) -> str:
        """What a declaration declares."""
        return self.children[0].unquoted

    @property
    def opening(self) -> list[str]:
        """The keywords before its first child, like `before state`."""
        return str(self.layout[0]).split()

    @property
    def unquoted(self) -> str:
        return re.sub(r'\\(["\\])', r"\1", self.text[1:-1]) if self.kind == "quoted" else self.text

    def descendants(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children + node.body)


def leaf(kind: str, span: Span, text: str) -> Node:
    return Node(kind, (), span, (text,))


def members(values: Sequence[Node], span: Span) -> Node:
    """The values of an enum, or the ends of some routes, as if they had been typed with commas between them."""
    layout = tuple(part for at in range(len(values)) for part in (", ", at))[1:]
    return Node("members", tuple(values), span, layout)


# Stands for an optional part that was left out.
ABSENT = leaf("absent", start_of(Source("", "")), "")
