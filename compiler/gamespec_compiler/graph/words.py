"""What a game says about itself: narration, translations and doc comments. None of it changes play."""

import re
from collections.abc import Mapping, Sequence

from attrs import field, frozen

from gamespec_compiler.graph.types import Type
from gamespec_compiler.sources import Span

ORIGINAL = "en"  # the language of a spec's own names and texts
COLOURS = ("red", "green", "yellow", "blue", "magenta", "cyan", "white", "grey", "orange", "purple")
OPTION_IN_DOC = re.compile(r"\{(\w+)\}")  # any other braces in a doc comment are just braces
LAYOUTS = ("nothing", "count", "top", "sorted")
SIDES = ("north", "east", "south", "west")  # of a grid, for a player or a value to mark
SHAPES = ("tokens", "spread", "ring", "track")  # for a table that is drawn as a picture


@frozen
class Blank:
    """A place in a template for one of the values; with `forms`, for the plural form that it calls for."""

    value: int
    forms: tuple[str, ...] = ()
    language: str = ORIGINAL  # whose rule chooses among the forms
    span: Span | None = field(default=None, eq=False, repr=False)


Template = tuple[str | Blank, ...]


@frozen
class Line:
    """The words of one `say`, by language."""

    name: str  # empty if the author gave it none
    types: tuple[Type, ...]
    templates: Mapping[str, Template]


@frozen
class Language:
    words: Mapping[str, str]  # by name
    docs: Mapping[str, str]  # by the name of what is documented, or "game"
    spelt: frozenset[str] = frozenset()  # the values that a table has spelt. They are read with their spaces


@frozen
class Topic:
    """A declaration or move, for the rules that a player reads."""

    kind: str  # the keyword that declares it, or "move"
    name: str
    doc: str
    assumed: bool
    span: Span
    arguments: tuple[str, ...] = ()  # of a move


@frozen
class CardText:
    """The doc comment of a `when` about some pieces."""

    kind: int
    fields: tuple[tuple[int, tuple[int, ...]], ...]  # each with the values that such a piece may have
    doc: str
    name: str  # the enum value that `about` translates it by, if there is one

    def is_on(self, face: Sequence[int | None]) -> bool:
        return all(face[field] in values for field, values in self.fields)


def plural(word: str) -> str:
    """Of a regular English noun."""
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")
