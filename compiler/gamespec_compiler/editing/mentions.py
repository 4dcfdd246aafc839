"""Every name in a game's files, with the thing that it stands for.

The compiler has resolved the names in expressions. This adds the declarations themselves, and the names
whose place in a line says what they are: the state after `redirect`, the move after `P1:`.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve, frozen

from gamespec_compiler.pipeline import Compilation
from gamespec_compiler.semantics.symbols import Symbol, declarations_in
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.texts import words_in_blanks
from gamespec_compiler.syntax.tokens import WORD
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.vocabulary import DECLARATIONS

_ANY = (*DECLARATIONS, "move", "field", "value", "argument", "text")
_TYPED = ("value", "field")  # what the arguments of a move in a test are made of
# By the kind of a node: what each of its children can stand for.
_PLACES: dict[str, tuple[tuple[str, ...], ...]] = {
    "jump": (("state",),),
    "within": (("state", "action"), ("move",)),
    "redirect": (("state",), ("state",), ("move",)),
    "remove_move": (("move",), ("state", "action")),
    "drop_move": (("move",),),
    "choice": (("move",),),
    "add_pieces": ((), ("zone",)),
    "remove_pieces": ((), ("zone",)),
    "field_column": ((), ("field",)),
    "reveal": (("zone",),),
    "text": (("text",),),
    "word": (_ANY[:-1],),
    "about": (_ANY[:-1],),
    "renaming": (_ANY,),
}


@frozen
class Mention:
    """Its symbols have no owner and the name from before any rename, since tests and translations go by name alone."""

    span: Span
    text: str
    symbols: tuple[Symbol, ...]  # several where one word covers them all, as in a translation; none for a built-in
    declaration: Node | None = None  # what it declares, if it does


class _Name(NamedTuple):
    span: Span
    text: str
    sorts: tuple[str, ...] = ()  # that its place in the line allows


@lru_cache(maxsize=4)
def mentions_in(compilation: Compilation) -> tuple[Mention, ...]:
    """In this file and all that it extends, in the order of the text."""
    lines = [line for layer in compilation.layers for line in layer.lines]
    found = list(declarations_in((line for line in lines if line.kind != "test"), compilation.references))
    declared = {name.span: evolve(symbol, owner=None) for symbol, name, _ in found}
    declarations = {name.span: declaration for _, name, declaration in found}
    words = list(dict.fromkeys(word for line in lines for word in _words(line)))  # an enum's table repeats its name
    words = [word._replace(sorts=(declared[word.span].sort,)) if word.span in declared else word for word in words]
    for word in words:  # a comprehension in a text declares a name too
        if (target := compilation.references.get(word.span)) and target not in declared:
            declared[target] = Symbol("local", word.text, place=target)
    by_name: dict[str, dict[Symbol, None]] = {}
    for symbol in declared.values():
        by_name.setdefault(symbol.name, {})[symbol] = None
    words = [_without_number(word) if word.sorts == _TYPED and word.text not in by_name else word for word in words]
    return tuple(
        Mention(word.span, word.text, _resolve(word, compilation, declared, by_name), declarations.get(word.span))
        for word in words
    )


def mention_at(compilation: Compilation, cursor: Span) -> Mention | None:
    return next((mention for mention in mentions_in(compilation) if mention.span.touches(cursor)), None)


def declarations_of(compilation: Compilation, mention: Mention) -> list[Mention]:
    """The one in force; or, where that is not known or is the mention itself, all the others."""
    found = [other for other in mentions_in(compilation) if other.declaration and other.symbols[0] in mention.symbols]
    in_force = [other for other in found if other.span == compilation.references.get(mention.span)]
    return in_force or [other for other in found if other.span != mention.span] or found


def is_name(text: str) -> bool:
    return bool(WORD.fullmatch(text))


def may_be_a_variant(text: str) -> bool:
    """Quick, and never no for one that is."""
    return "extends" in text


def _resolve(
    word: _Name, compilation: Compilation, declared: dict[Span, Symbol], by_name: dict[str, dict[Symbol, None]]
) -> tuple[Symbol, ...]:
    symbol = declared.get(compilation.references.get(word.span, word.span))
    # A variant may declare a thing again under a name that it has given it.
    if symbol and len(word.sorts) < 2 and (symbol.place or word.span not in declared):
        return (symbol,)
    # While the file has mistakes the compiler does not reach every name, and a guess is better than nothing.
    sorts = word.sorts or (() if compilation.graph else _ANY)
    former = compilation.book.former_names.get(word.text, ()) if compilation.book else ()
    for name in (*former, word.text):
        if found := tuple(symbol for symbol in by_name.get(name, ()) if symbol.sort in sorts):
            return found
    return ()


def _words(node: Node, in_test: bool = False) -> Iterator[_Name]:
    places = _PLACES.get(node.kind, ())
    match node:
        case Node("name"):
            yield _Name(node.span, node.text)
        case Node("members", members):
            yield from (_Name(member.span, member.text) for member in members)
            return
        case Node("typed", [verb, *parts]):
            yield _Name(verb.span, verb.text, ("move",))
            yield from (_Name(part.span, part.text, _TYPED) for part in parts if part.kind == "name")
            return
        case Node("heading"):
            yield from (_Name(name.span, name.text, _ANY) for name in node.descendants() if name.kind == "name")
            return
        case Node("display", [names, style]):
            sorts = ("zone", "var", "def", "value", *["field"] * (style.kind == "quoted"))
            yield from (_Name(name.span, name.text, sorts) for name in names.children)
            return
        case Node("call", [Node(text="times"), Node("name")]):
            places = ((), ("state", "move"))
        case Node("remove", [sort, _]):
            places = ((), (sort.text,))
        case Node("option") if in_test:
            places = (("option",), (), ("value",))
        case _:
            pass
    for at, child in enumerate(node.children):
        if child.kind == "name" and at < len(places):
            yield _Name(child.span, child.text, places[at])
        elif child.kind == "quoted" and node.kind in ("say", "text", "face_picture", "piece"):
            yield from (_Name(*word) for word in words_in_blanks(child))
        elif child.kind != "code":
            yield from _words(child, in_test)
    for line in node.body:
        yield from _words(line, node.kind == "test")


def _without_number(word: _Name) -> _Name:
    """In the name of a piece, a value may run into a number: `lemon5`."""
    text = word.text.rstrip("0123456789")
    return _Name(word.span._replace(end_column=word.span.column + len(text)), text, word.sorts)
