"""Carrying renames through the syntax tree, in one pass however many there are."""

import itertools
import re
from collections.abc import Container, Sequence

from attrs import evolve

from gamespec_compiler.graph.words import OPTION_IN_DOC, ORIGINAL
from gamespec_compiler.syntax.texts import split_at_blanks
from gamespec_compiler.syntax.tokens import WORD
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.built_ins import WordUse
from gamespec_compiler.variants.words import Renaming

# The children that are not the game's own words: a file's name, a style, a language's code, the games extended,
# and what a spreadsheet calls its sheets and columns.
_KEPT = {
    "table": (1,),
    "display": (1,),
    "language": (0,),
    "game": (0, 1, 2),
    **dict.fromkeys(("sheet", "field_column", "count_column"), (0,)),
}


class Rewriter:
    def __init__(self, renamings: Sequence[Renaming], built_ins: Container[WordUse] = ()) -> None:
        self._renamings, self._built_ins = renamings, built_ins
        self.names: dict[str, str] = {}  # each name met so far, and what it became

    def name(self, name: str) -> str:
        if name not in self.names:
            new = name
            for renaming in self._renamings:
                new = renaming.name(new)
            self.names[name] = new
        return self.names[name]

    def prose(self, text: str) -> str:
        for renaming in self._renamings if text else ():
            text = renaming.prose(text)
        return text

    def node(self, node: Node, foreign: bool = False) -> Node:
        """With `foreign`, sentences are paths or in another language: only the names in their blanks change."""
        if node.kind in ("name", "quoted"):
            text = self._word(node.text, WordUse(node.span)) if node.kind == "name" else self._quoted(node, foreign)
            doc = self.prose(node.doc)  # the spelling of a value from a table
            return node if (text, doc) == (node.text, node.doc) else evolve(node, layout=(text,), doc=doc)
        foreign |= node.kind == "face_picture" or (node.kind == "language" and node.name != ORIGINAL)
        kept = _KEPT.get(node.kind, ())
        children = tuple(child if at in kept else self.node(child, foreign) for at, child in enumerate(node.children))
        body, doc = tuple(self.node(line, foreign) for line in node.body), self._doc(node.doc)
        if (children, body, doc) == (node.children, node.body, node.doc):
            return node
        return evolve(node, children=children, body=body, doc=doc)

    def _doc(self, doc: str) -> str:
        parts = OPTION_IN_DOC.split(doc)
        return "".join(f"{{{self.name(part)}}}" if at % 2 else self.prose(part) for at, part in enumerate(parts))

    def _word(self, word: str, use: WordUse) -> str:
        return word if use in self._built_ins else self.name(word)

    def _quoted(self, text: Node, foreign: bool) -> str:
        parts, numbers = split_at_blanks(text.text), itertools.count()

        def in_blank(word: re.Match[str]) -> str:
            return self._word(word.group(), WordUse(text.span, next(numbers)))

        parts[::2] = parts[::2] if foreign else map(self.prose, parts[::2])
        parts[1::2] = (WORD.sub(in_blank, blank) for blank in parts[1::2])
        return "".join(parts)


def sentences_of(node: Node) -> list[str]:
    """The words of a node that players read."""
    return split_at_blanks(node.text)[::2] if node.kind == "quoted" else [node.doc]
