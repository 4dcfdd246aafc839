"""Renaming one thing wherever it is meant, in its own file and in the variants that extend it.

A new name can collide with another, be hidden by a local, or read as a keyword. Instead of listing those
cases, the edits are tried out: every game must compile, and mean just what it meant before.
"""

import itertools
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from gamespec.authoring.language_server.documents import Analysis, Desk, Document, split_lines, typed_index
from gamespec.authoring.testing.running import run_scenario
from gamespec.errors import Error, FileError
from gamespec.files.reading import read_text
from gamespec_compiler import limits
from gamespec_compiler.editing.mentions import Mention, is_name, may_be_a_variant, mention_at, mentions_in
from gamespec_compiler.semantics.symbols import Symbol
from gamespec_compiler.sources import Span
from gamespec_compiler.vocabulary import SPECIAL_DEFS

_MOST_FOLDERS = 2_000  # searched for variants


class UnsafeRename(Error):
    """The rename would not be safe."""


def renameable(analysis: Analysis, cursor: Span) -> Mention:
    mention = mention_at(analysis.compilation, cursor)
    if not (mention and mention.symbols and is_name(mention.text)):
        raise UnsafeRename("Only a name that the game declares can be renamed.")
    if not analysis.compilation.graph:
        raise UnsafeRename("Fix the mistakes in this file first.")
    symbol = mention.symbols[0]
    if symbol.sort in ("enum", "grid", "map") and symbol.name.lower() == mention.text != symbol.name:
        raise UnsafeRename(f"`{mention.text}` goes with `{symbol.name}`. Rename that instead.")
    if symbol.place and all(symbol.place.source != layer.source for layer in analysis.compilation.layers):
        raise UnsafeRename(f"`{mention.text}` comes from {Path(symbol.place.source.name).name}. Change it there first.")
    if symbol.name != mention.text:
        raise UnsafeRename(f"`{mention.text}` comes from a `rename` of `{symbol.name}`. Change that line instead.")
    if symbol.sort == "def" and symbol.name in SPECIAL_DEFS:
        raise UnsafeRename(f"`{symbol.name}` is a word of the language itself.")
    for other in mentions_in(analysis.compilation):
        source = other.span.source
        if symbol in other.symbols and source != analysis.source and analysis.desk.is_bundled(source):
            raise UnsafeRename(
                f"`{symbol.name}` belongs to a bundled game. Add a line `rename {symbol.name} to …` instead."
            )
    return mention


def rename(analysis: Analysis, cursor: Span, new: str, folders: Iterable[Path]) -> list[tuple[Span, str]]:
    mention = renameable(analysis, cursor)
    if not is_name(new):
        raise UnsafeRename("A name is one word of letters, digits and `_`, and does not start with a digit.")
    family = _family(analysis, mention, folders)
    edits = [(use.span, new if use.text == mention.text else new.lower()) for use in _uses(family, mention)]
    after = _edited(analysis.desk, edits)
    for member in family:
        path = analysis.desk.path_of(member.source)
        _check_same_game(member, after.analyse(path), path.name)
    return edits


def _family(analysis: Analysis, mention: Mention, folders: Iterable[Path]) -> list[Analysis]:
    """The file that first declares the name, and every file that extends that one."""
    desk = analysis.desk
    home = next(other.span.source for other in mentions_in(analysis.compilation) if mention.symbols[0] in other.symbols)
    own = [desk.path_of(layer.source) for layer in analysis.compilation.layers]
    beside = [path.parent for path in own if path == own[-1] or path == desk.path_of(home)]
    family = []
    for path in dict.fromkeys((*own, *desk.documents, *_variants_in(folders, beside))):
        with suppress(FileError):
            member = desk.analyse(path)
            if any(layer.source == home for layer in member.compilation.layers):
                if not member.compilation.graph:
                    raise UnsafeRename(f"{path.name} shares these rules, and has mistakes. Fix those first.")
                family.append(member)
    return family


def _variants_in(trees: Iterable[Path], folders: list[Path]) -> Iterator[Path]:
    for tree in trees:
        for folder, inner, _ in itertools.islice(os.walk(tree), _MOST_FOLDERS):
            inner[:] = sorted(name for name in inner if not name.startswith(".") and name != "node_modules")
            folders.append(Path(folder))
    for path in (path for folder in dict.fromkeys(folders) for path in sorted(folder.glob("*.game"))):
        with suppress(FileError):
            if may_be_a_variant(read_text(path, limits.FILE_BYTES)):
                yield path.resolve()


def _uses(family: list[Analysis], mention: Mention) -> list[Mention]:
    """Things that share a translation or a `display` line by their name have to keep sharing the name.

    Under a zone `per Farm`, `farm` is a use of `Farm` too.
    """
    own = [one for member in family for one in mentions_in(member.compilation) if one.span.source == member.source]
    symbols: set[Symbol] = set(mention.symbols)
    for one in own * 2:
        if one.text == mention.text and symbols.intersection(one.symbols):
            symbols.update(one.symbols)
    return [
        one for one in own if one.text in (mention.text, mention.text.lower()) and symbols.intersection(one.symbols)
    ]


def _edited(desk: Desk, edits: list[tuple[Span, str]]) -> Desk:
    documents = dict(desk.documents)
    for source in {span.source for span, _ in edits}:
        lines, path = split_lines(desk.text_of(source)), desk.path_of(source)
        for span, new in sorted((edit for edit in edits if edit[0].source == source), key=lambda edit: -edit[0].column):
            line = lines[span.line - 1]
            start, end = typed_index(line, span.column), typed_index(line, span.end_column)
            lines[span.line - 1] = line[:start] + new + line[end:]
        documents[path] = Document(desk.uri_of(path), "\n".join(lines))
    return Desk(documents, desk.codec)


def _check_same_game(before: Analysis, after: Analysis, file: str) -> None:
    old, new = before.compilation, after.compilation
    if not (old.graph and new.graph):
        first = new.diagnostics[0]
        raise UnsafeRename(
            f"That would break {Path(first.span.source.name).name}, line {first.span.line}: {first.message}"
        )
    if old.graph.pieces != new.graph.pieces:
        raise UnsafeRename(f"That would change the pieces of {file}, since a card table uses one of the two names.")
    if _shape(before) != _shape(after) or bool(old.graph.payoff) != bool(new.graph.payoff):
        raise UnsafeRename(f"That name already means something else in {file}.")
    for test, renamed in zip(old.scenarios, new.scenarios, strict=True):
        if run_scenario(renamed).failure and not run_scenario(test).failure:
            raise UnsafeRename(f"That would break the test “{test.name}” of {file}.")


def _shape(analysis: Analysis) -> list[int | None]:
    """Which mentions stand for the same thing, whatever it is called."""
    numbers: dict[Symbol, int] = {}
    symbols = (mention.symbols[:1] for mention in mentions_in(analysis.compilation))
    return [numbers.setdefault(one[0], len(numbers)) if one else None for one in symbols]
