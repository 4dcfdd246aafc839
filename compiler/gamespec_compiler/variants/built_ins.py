"""Telling the language's own words from a spec's things of the same name, so that a rename changes only the latter.

In `row += row(cell)` the first `row` is a variable, and the second is built in. As in `semantics`, a word is built in
where it stands in the place for a function, a type or a value, and the spec has nothing of that sort by that name.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.lines import Grammar
from gamespec_compiler.syntax.texts import BlankSyntax, parse_text, words_in_blanks
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.vocabulary import (
    BUILT_IN,
    COMPASS,
    DIRECTION,
    DIRECTIONS,
    FUNCTIONS,
    SPECIAL_DEFS,
    TYPE_DECLARATIONS,
    TYPES,
    VALUES,
    VISIBILITIES,
)

_WORDS_BY_PLACE = {
    "value": (*VALUES, *TYPES, *COMPASS),
    "function": (*FUNCTIONS, *SPECIAL_DEFS),
    "type": (*TYPES, DIRECTION, "Text"),
    "visibility": VISIBILITIES,
    "display": SPECIAL_DEFS,
    "style": ("count", "top"),
    "translation": ("yes", "no", "none", "score"),
    "about": ("game", *SPECIAL_DEFS),
    "setting": (*VALUES, *TYPES, *COMPASS),
    "wish": ("yes", "no", "none", *DIRECTIONS),  # any other name there is bound to the argument
    "own": (),
}
# By the kind of a node, the places of its children. Any further ones are values. In "own", no word is built in.
_PLACES = {
    **dict.fromkeys(("option", "var", "field", "parameter", "zone"), ("own", "type")),
    **dict.fromkeys(("enum", "grid", "piece", "state", "move", "do", "jump", "say", "text"), ("own",)),
    **dict.fromkeys(("let", "for", "clause", "argument", "typed", "drop_move", "reveal"), ("own",)),
    **dict.fromkeys(("renaming", "redirect", "remove", "remove_move", "add_pieces", "remove_pieces"), ("own",) * 3),
    **dict.fromkeys(("optional", "list_of", "table"), ("type",)),
    "call": ("function",),
    "def": ("function", "value", "type"),
    "action": ("own", "value", "type"),
    "pattern": ("own", "type"),
    **dict.fromkeys(("when", "heading", "any_may", "at_once", "preparation"), ("own",)),
    "within": ("own", "own"),
    **dict.fromkeys(("count_column", "no_column"), ("own",)),
    **dict.fromkeys(("map", "place"), ("own",)),
    **dict.fromkeys(("strategy", "choice"), ("own",)),
    "likeness": ("type",),
    **dict.fromkeys(("face", "face_title", "face_corner", "face_text", "face_colour"), ("own",)),
    **dict.fromkeys(("field_column", "keyed"), ("own", "own")),
    "dot": ("value", "own"),
    "pieces": ("value", "type"),
    "setting": ("own", "setting"),
    "display": ("display", "style"),
    "visibility": ("visibility", "own", "own"),
    "word": ("translation",),
    "about": ("about",),
}
_BINDERS = ("let", "clause", "parameter", "argument")  # their name is known after them, too
_LOOPS = ("for", "any_may", "at_once")
_LISTS_OF_BINDERS = ("clauses", "parameters", "arguments", "wishes", "pattern", "watcher")


class WordUse(NamedTuple):
    """A name, or a word in the blanks of a text. It stays the same whatever is renamed."""

    span: Span
    nth: int = 0


Declared = tuple[str, str]  # a place, and a name that the spec has given a meaning there


def declared_names(lines: Iterable[Node]) -> set[Declared]:
    found: set[Declared] = set()
    for node in (node for line in lines for node in line.descendants()):
        if node.kind in ("option", "zone", "var") or (node.kind == "def" and node.name not in SPECIAL_DEFS):
            found |= {("value", node.name), ("display", node.name)}
        if node.kind in ("def", "action") and node.name not in SPECIAL_DEFS:
            found.add(("function", node.name))
        if node.kind in TYPE_DECLARATIONS:
            found |= {("type", node.name), ("value", node.name)}
        if node.kind == "place":
            found |= {("value", node.name), ("display", node.name)}
        if node.kind == "enum":
            found |= {(place, value.text) for value in node.children[1].children for place in ("value", "display")}
    return found


class BuiltInFinder:
    def __init__(self, grammar: Grammar, is_declared: Callable[[Declared], bool]) -> None:
        self._grammar, self._is_declared = grammar, is_declared
        self._locals_at_text: dict[str, frozenset[str]] = {}  # a rewording is read where its `say` stands
        self._is_per_player = False

    def find(self, lines: Iterable[Node]) -> dict[WordUse, str]:
        """Each use of a word of the language."""
        found: dict[WordUse, str] = {}
        for line in sorted(lines, key=lambda line: line.kind in ("text", "language")):
            per = [part for part in line.children if part.kind == "per" and line.kind in ("zone", "measure")]
            self._is_per_player = any(index.text == "Player" for part in per for index in part.children)
            self._visit(line, "value", frozenset(), found)
        return found

    def _visit(self, node: Node, place: str, local: frozenset[str], found: dict[WordUse, str]) -> frozenset[str]:
        """Gives the local names for what follows the node."""
        if node.kind == "name" and self._is_built_in(node.text, place, local):
            found[WordUse(node.span)] = node.text
        elif node.kind == "name" and place == "wish":
            return local | {node.text}
        if node.kind == "do" and node.children[0].kind in ("call", "index"):  # how `give (a + b)` and `give [a]` parse
            word = node.children[0].children[0]
            if word.text in ("give", "until") and not self._is_declared(("function", word.text)):
                found[WordUse(word.span)] = word.text
        if node.kind == "say":
            self._locals_at_text[node.name] = local
        if node.kind in ("say", "text"):
            found |= self._in_blanks(node.children[1], self._locals_at_text.get(node.name, local))
        if node.kind in ("teams", "tie_break"):  # there `player` is each player, whatever the spec has declared
            names = (part for part in node.descendants() if part.kind == "name" and part.text == "player")
            found |= {WordUse(name.span): name.text for name in names}
        inner, parts = local, list(zip(node.children, self._places(node, place), strict=False))
        if node.kind == "comprehension":  # its clauses bind names for the result that is written before them
            parts.append(parts.pop(0))
        for at, (child, child_place) in enumerate(parts):
            inner = self._visit(child, child_place, inner, found)
            if (node.kind in (*_LOOPS, *_BINDERS) and at == 1) or (node.kind == "pattern" and at == 2):
                inner |= {node.name}
        for above, line in zip((node, *node.body), node.body, strict=False):
            if line.kind == "until":  # it can ask about what the round has named
                self._visit(line, "value", inner | {one.name for one in above.body if one.kind == "let"}, found)
            else:
                inner = self._visit(line, "value", inner, found)
        return inner if node.kind in (*_BINDERS, *_LISTS_OF_BINDERS) else local

    def _places(self, node: Node, own_place: str) -> list[str]:
        if node.kind == "call" and node.name == "times" and not self._is_declared(("function", "times")):
            return ["function", "own"]
        rest = {"members": "own", "per": "type", "wishes": "wish", "names": own_place}.get(node.kind, "value")
        return [*_PLACES.get(node.kind, ()), *[rest] * len(node.children)]

    def _is_built_in(self, word: str, place: str, local: frozenset[str]) -> bool:
        if word not in _WORDS_BY_PLACE[place]:
            return False
        if place in ("setting", "wish"):
            return word == "each" or self._is_built_in(word, "value", local)
        if place == "value" and word in local:
            return False
        return (word == "player" and self._is_per_player) or not self._is_declared((place, word))

    def _in_blanks(self, text: Node, local: frozenset[str]) -> dict[WordUse, str]:
        words = list(words_in_blanks(text))
        doubtful = {word for _, word in words if word in BUILT_IN or word in self._grammar.keywords}
        own: set[Span] = set()
        with suppress(Mistake):  # `semantics` reports it
            for blank in parse_text(text, self._grammar) if doubtful else ():
                if isinstance(blank, BlankSyntax):
                    built_in = dict[WordUse, str]()
                    self._visit(blank.value, "value", local, built_in)
                    names = (node.span for node in blank.value.descendants() if node.kind == "name")
                    own.update(span for span in names if WordUse(span) not in built_in)
        return {
            WordUse(text.span, nth): word for nth, (at, word) in enumerate(words) if word in doubtful and at not in own
        }
