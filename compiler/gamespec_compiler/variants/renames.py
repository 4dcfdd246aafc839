"""Renames. `rename Farm to Island` replaces a word, not a declaration.

So it also turns `farm` into `island`, `tokens_per_farm` into `tokens_per_island`, and "a farm" and "farms"
in doc comments and texts into "an island" and "islands". A rename in quotes touches only those sentences.
"""

import re

from attrs import evolve

from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.rulebook import BUILT_IN

_LETTER = r"[^\W\d_]"
_BLANK = re.compile(r"(\{[^{}|]*)")  # up to the plural forms, which are prose
_QUOTED = re.compile(r'("(?:[^"\\]|\\.)*")')


class Renaming:
    """The renames of one line, which take effect at once: `rename a to b, b to a` swaps two names."""

    def __init__(self, pairs: tuple[Node, ...]) -> None:
        self._names: dict[str, tuple[str, str]] = {}
        self._prose: dict[str, tuple[str, str]] = {}
        for pair in pairs:
            old, new = (node.unquoted for node in pair.children)
            forms = [(old, new), (_plural(old), _plural(new))] if len(old) > 1 else [(old, new)]
            for old_form, new_form in forms:
                if pair.children[0].kind == "name":
                    self._names.setdefault(old_form.lower(), (old_form, new_form))
                if len(old) > 1:
                    spaced = old_form.replace("_", " ")
                    self._prose.setdefault(spaced.lower(), (spaced, new_form))
        self._in_names = re.compile(_any_of(self._names), re.IGNORECASE)
        self._in_prose = re.compile(rf"(\ban? )?({_any_of(self._prose)})", re.IGNORECASE)

    def name(self, name: str) -> str:
        return name if name in BUILT_IN else self._in_names.sub(self._new_name, name)

    def prose(self, text: str) -> str:
        return self._in_prose.sub(self._new_phrase, text)

    def node(self, node: Node, foreign: bool = False) -> Node:
        """With `foreign`, sentences are in another language and only the names in their blanks change."""
        if not node:
            return node
        if node.kind == "table":  # a file's name is not the author's to reword
            return evolve(node, children=(self.node(node.children[0]), node.children[1]))
        return evolve(
            node,
            children=tuple(self.node(child, foreign) for child in node.children),
            body=tuple(self.node(line, foreign) for line in node.body),
            text=self._source(node.text, foreign),
            doc=self.prose(node.doc),
        )

    def _source(self, text: str, foreign: bool) -> str:
        parts = _QUOTED.split(text)
        return "".join(self._text(part, foreign) if at % 2 else self._code(part) for at, part in enumerate(parts))

    def _text(self, text: str, foreign: bool) -> str:
        parts = _BLANK.split(text)
        return "".join(
            self._code(part) if at % 2 else part if foreign else self.prose(part) for at, part in enumerate(parts)
        )

    def _code(self, text: str) -> str:
        return re.sub(r"\w+", lambda word: self.name(word.group()), text)

    def _new_name(self, found: re.Match[str]) -> str:
        word = found.group()
        old, new = self._names.get(word.lower(), (word, word))
        if word == old:
            return new
        if len(old) == 1:  # `a` and `A` are rarely the same thing
            return word
        return new[0].upper() + new[1:] if word[0].isupper() else new.lower()

    def _new_phrase(self, found: re.Match[str]) -> str:
        article, word = found.groups()
        old, new = self._prose.get(word.lower(), (word, word))
        if word != old:
            new = "_".join(part[:1].upper() + part[1:] for part in new.split("_")) if word[0].isupper() else new.lower()
        if article:
            article = article[0] + ("n " if new[:1].lower() in "aeiou" else " ")
        return (article or "") + new.replace("_", " ")


def _any_of(words: dict[str, tuple[str, str]]) -> str:
    longest_first = sorted(map(re.escape, words), key=len, reverse=True)
    return rf"(?<!{_LETTER})(?:{'|'.join(longest_first) or '(?!)'})(?!{_LETTER})"


def _plural(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")
