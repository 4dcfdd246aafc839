"""Running `check` on a spec, and reading what it finds."""

from gamespec.authoring.checks.checking import check_game
from gamespec.files.library import Shelf, compiler


def compilation_of(game, with_tests=False):
    shelf = Shelf()
    return compiler(shelf, with_tests=with_tests).compile(shelf.find(game))


def findings_of(game, ignoring=(), **how):
    shelf = Shelf()
    return [one for one in check_game(shelf.find(game), shelf, **how).findings if one.check not in ignoring]


def text_at(span):
    return span.source.lines[span.line - 1][span.column - 1 : span.end_column - 1]


def marked(finding):
    """Its check, and the text that it marks."""
    return finding.check, text_at(finding.diagnostic.span)


def told(findings):
    return [*map(marked, findings)]
