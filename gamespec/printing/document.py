"""A rulebook before it has a format. Its texts are ready to read, and not yet escaped."""

from collections.abc import Iterator
from typing import Literal

from attrs import astuple, frozen, has

from gamespec.printing.looks import Look

RULING = "†"  # the mark of what is `assumed`


@frozen
class Paragraph:
    text: str
    lead: str = ""  # opens it, in bold
    style: Literal["plain", "opening", "note", "small"] = "plain"


@frozen
class Bullet:
    text: str
    lead: str = ""
    under: tuple["Bullet", ...] = ()


@frozen
class Bullets:
    points: tuple[Bullet, ...]


@frozen
class Table:
    head: tuple[str, ...]  # empty if the rows speak for themselves
    rows: tuple[tuple[str, ...], ...]


@frozen
class Exhibit:
    look: Look
    caption: str = ""


@frozen
class PictureRow:
    """One line of a picture: a pile with its pieces, or a value in words."""

    label: str
    exhibits: tuple[Exhibit, ...] = ()
    words: str = ""


@frozen
class Picture:
    rows: tuple[PictureRow, ...]


@frozen
class CatalogueEntry:
    """A piece beside all that it says."""

    look: Look
    title: str
    facts: str

    def in_words(self) -> Bullet:
        return Bullet(self.facts, self.title, tuple(map(Bullet, self.look.text)))


@frozen
class Catalogue:
    entries: tuple[CatalogueEntry, ...]


@frozen
class Diagram:
    svg: str  # our own markup, in which all of the author's text is escaped
    description: str
    mermaid: str = ""  # for Markdown, which otherwise has only the description


@frozen
class Example:
    title: str
    blocks: tuple["Block", ...]


Block = Paragraph | Bullets | Table | Picture | Catalogue | Diagram | Example


@frozen
class Section:
    key: str  # the same in a game and in its variants
    title: str  # empty for a rule that needs none
    blocks: tuple[Block, ...] = ()
    sections: tuple["Section", ...] = ()
    page: Literal["columns", "picture", "aid"] = "columns"  # the last two stand apart, on a page or two

    def walk(self) -> Iterator["Section"]:
        yield self
        for section in self.sections:
            yield from section.walk()


@frozen
class Rulebook:
    title: str
    subtitle: str
    lang: str
    chapters: tuple[Section, ...]
    footnote: str = ""  # what the mark of a ruling means, if there is one


def contents_of(value: object) -> Iterator[object]:
    """Every text and look in a document or a sheet, however deep."""
    if isinstance(value, str | Look):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from contents_of(item)
    elif has(type(value)):
        yield from contents_of(astuple(value, recurse=False))  # type: ignore[arg-type]


def mentions(part: object, words: str) -> bool:
    return any(isinstance(text, str) and words in text.lower() for text in contents_of(part))
