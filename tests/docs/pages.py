"""The pages of the manual, and the examples on them."""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

from gamespec_compiler.diagnostics import Report
from gamespec_compiler.sources import Source
from gamespec_compiler.syntax.parser import parse

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = sorted((ROOT / "docs" / "language").glob("*.md"))
FENCE = re.compile(r"^( *)```(\S*) *(.*)\n((?:.*\n)*?)\1```$", re.MULTILINE)


class Example(NamedTuple):
    language: str
    details: str
    text: str


def examples_on(page):
    found = FENCE.findall(page.read_text(encoding="utf-8"))
    return [Example(language, details, textwrap.dedent(text)) for _, language, details, text in found]


def syntax_of(text, grammar):
    """Its lines, or None if they do not parse."""
    report = Report()
    lines = parse(Source("example", text), grammar, report)
    return None if report.diagnostics else lines


def in_blocks(text, *heads):
    """A few lines of a spec as they are, and then under each line that they might belong to."""
    yield text
    for head in heads:
        yield head + "\n" + textwrap.indent(text, "  " * (head.count("\n") + 1))


def as_part_of_a_game(text, grammar, add=""):
    """Declarations stay as they are, statements become an action, and the steps of a test become a test."""
    heads = (f"{add}action an_example:", 'test "an example":')
    whole = next((wrapped for wrapped in in_blocks(text, *heads) if syntax_of(wrapped, grammar)), None)
    assert whole, f"This does not parse:\n{text}"
    return whole
