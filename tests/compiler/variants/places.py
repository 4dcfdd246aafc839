from pathlib import Path

from gamespec_compiler.variants.states import arrows


def place(found):
    """The file and line of a diagnostic or a note."""
    return Path(found.span.source.name).stem, found.span.line


def targets(compilation, state):
    return [("".join(path[-1:]), target.text) for path, target in arrows(compilation.book.entries["state", state])]


def lines_of(compilation):
    return [node.text for entry in compilation.book.entries.values() for node in entry.descendants()]
