"""A rulebook as Markdown. A picture of pieces becomes a list of their names."""

import re
from collections.abc import Iterator, Sequence

from gamespec.presentation.phrases import Phrases
from gamespec.printing.document import (
    Block,
    Bullet,
    Bullets,
    Catalogue,
    Diagram,
    Example,
    Exhibit,
    Paragraph,
    Picture,
    Rulebook,
    Section,
    Table,
)

# Markup, and what would start a link or an emoji.
_ANYWHERE = re.compile(r"[\\`*_\[\]<>|~&$#@]|(?<=www)\.|:(?=//|\w+:)")
_AT_THE_START = re.compile(r"^(\d*)([-+=.)])")


def to_markdown(book: Rulebook) -> str:
    colon = Phrases(book.lang).say(":")
    parts = [f"# {_text(book.title)}", _line(book.subtitle)]
    parts += (part for chapter in book.chapters for part in _section(chapter, 2, colon))
    return "\n\n".join([*parts, *[_line(book.footnote)] * bool(book.footnote)]) + "\n"


def _section(section: Section, level: int, colon: str) -> Iterator[str]:
    if section.title:
        yield f"{'#' * level} {_text(section.title)}"
    yield from _blocks(section.blocks, colon)
    for inner in section.sections:
        yield from _section(inner, level + 1, colon)


def _blocks(blocks: Sequence[Block], colon: str) -> Iterator[str]:
    return (_block(block, colon) for block in blocks)


def _block(block: Block, colon: str) -> str:
    match block:
        case Paragraph():
            return "> " * (block.style == "note") + _led(block.lead, block.text)
        case Bullets():
            return "\n".join(_points(block.points, ""))
        case Table():
            head = block.head or ("",) * len(block.rows[0])
            rows = [[*map(_cell, head)], ["---"] * len(head), *([*map(_cell, row)] for row in block.rows)]
            return "\n".join(f"| {' | '.join(row)} |" for row in rows)
        case Picture():
            lines = []
            for row in block.rows:
                names = ", ".join(map(_exhibit, row.exhibits))
                lines.append(_led(row.label + colon * bool(row.label), names or row.words))
            return "\n\n".join(lines)
        case Catalogue():
            return "\n".join(_points([one.in_words() for one in block.entries], ""))
        case Diagram():
            return f"~~~~mermaid\n{block.mermaid.strip()}\n~~~~" if block.mermaid else _line(block.description)
        case Example():
            return "\n\n".join([f"### {_text(block.title)}", *_blocks(block.blocks, colon)])


def _exhibit(shown: Exhibit) -> str:
    return shown.look.name if shown.caption in shown.look.name else f"{shown.look.name} {shown.caption}"


def _points(points: Sequence[Bullet], indent: str) -> Iterator[str]:
    for point in points:
        yield f"{indent}- {_led(point.lead, point.text)}"
        yield from _points(point.under, indent + "  ")


def _led(lead: str, text: str) -> str:
    return f"**{_text(lead)}** {_text(text)}".strip() if lead else _line(text)


def _cell(text: str) -> str:
    return _text(text.replace("\n", ", "))


def _line(text: str) -> str:
    return _AT_THE_START.sub(r"\1\\\2", _text(text))


def _text(text: str) -> str:
    return _ANYWHERE.sub(r"\\\g<0>", re.sub(r"[ \t\r\n]+", " ", text).strip())
