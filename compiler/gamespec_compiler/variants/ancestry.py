"""Finding every file that a game extends."""

from collections.abc import Mapping
from functools import lru_cache

from attrs import frozen

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import AlreadyReported, Diagnostic, Mistake, Note, Report, TooMuch
from gamespec_compiler.sources import Library, Source, Span, Unreadable, start_of
from gamespec_compiler.syntax.lines import Grammar
from gamespec_compiler.syntax.parser import parse
from gamespec_compiler.syntax.tree import Node


@frozen
class Layer:
    """One file of a game."""

    source: Source
    heading: Node
    lines: tuple[Node, ...]
    ancestors: frozenset[str]  # the names of the sources that it extends, directly or not
    bases: Mapping[Span, Source]  # by the place where the heading names each


def find_layers(source: Source, library: Library, grammar: Grammar, report: Report) -> list[Layer]:
    """The game's files, each once and after all that it extends."""
    layers: dict[str, Layer] = {}

    def visit(source: Source, trail: dict[str, Node]) -> Layer:
        tree, mistakes = _parsed(source, grammar)
        for mistake in mistakes:
            report.add(mistake)
        if tree is None:
            raise AlreadyReported
        heading, *lines = _with_heading(source, tree)
        ancestors, bases = set[str](), {}
        for reference in heading.children[1].children:
            base = bases[reference.span] = _open(library, reference, source)
            onward = {**trail, source.name: reference}
            if base.name in onward:
                first, *others = onward.values()
                notes = [Note(other.span, "The circle goes on here.") for other in others]
                hint = "A game cannot extend itself, not even through others."
                raise Mistake(first.span, "These games extend one another in a circle.", hint, *notes)
            if base.name not in layers and len(layers) + len(onward) > limits.ANCESTORS:
                message = f"This game extends more than {limits.ANCESTORS} others."
                raise Mistake(next(iter(onward.values())).span, message, "Merge some of the variants.")
            layer = layers.get(base.name) or visit(base, onward)
            ancestors |= {base.name, *layer.ancestors}
        layers[source.name] = Layer(source, heading, tuple(lines), frozenset(ancestors), bases)
        return layers[source.name]

    visit(source, {})
    root, *others = (layer for layer in layers.values() if not layer.ancestors)
    if others:
        notes = [Note(layer.heading.span, "One of them is this game.") for layer in (root, *others)]
        hint = "Only variants of one game can be combined."
        raise Mistake(layers[source.name].heading.span, "This extends two different games.", hint, *notes)
    return list(layers.values())


@lru_cache(maxsize=16)
def _parsed(source: Source, grammar: Grammar) -> tuple[tuple[Node, ...] | None, tuple[Diagnostic, ...]]:
    """With no tree past a limit. Parsing is half of a compilation, and is the same for all players and options."""
    report = Report()
    try:
        return parse(source, grammar, report), report.diagnostics
    except TooMuch as excess:
        return None, (*report.diagnostics, excess.diagnostic)


def _with_heading(source: Source, lines: tuple[Node, ...]) -> tuple[Node, ...]:
    if lines and lines[0].kind == "broken":
        raise AlreadyReported
    if not lines or lines[0].kind != "game":
        span = lines[0].span if lines else start_of(source)
        raise Mistake(span, "A spec starts with the game's title.", 'Make `game "Title"` the first line.')
    return lines


def _open(library: Library, reference: Node, referrer: Source) -> Source:
    path = reference.unquoted
    if reference.kind == "quoted" and not path.lower().endswith(".game"):
        path += ".game"
    try:
        return library.open(path, referrer)
    except Unreadable as problem:
        raise Mistake(reference.span, problem.message, problem.hint) from None
