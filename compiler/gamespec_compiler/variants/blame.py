"""Tracing a mistake in inherited text back to the line of the variant that caused it.

Say a variant has `remove var taken`, and its base still uses `taken`. The mistake shows in the base, which
is not at fault and may not be the author's to change. So the game is compiled again with only some of the
variant's lines, halving the range, until one line is found without which that place is fine and with which
it is not. This needs no knowledge of what each kind of line can break.
"""

from collections.abc import Callable, Collection, Iterable, Sequence

from attrs import evolve

from gamespec_compiler.diagnostics import Diagnostic, Note
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.ancestry import Layer
from gamespec_compiler.variants.rulebook import Rulebook

_MOST_TRIALS = 24
_MOST_CHARACTERS = 2_000_000  # compiled in all trials together
_MOST_NOTES = 3

Trial = Callable[[Sequence[Layer]], Collection[Span]]  # the places of the mistakes in a game of these files


def blame(
    diagnostics: Iterable[Diagnostic], layers: Sequence[Layer], book: Rulebook, trial: Trial
) -> tuple[Diagnostic, ...]:
    by_name = {layer.source.name: layer for layer in layers}
    homes = {table.name: by_name[line.source.name] for line, table in book.tables.items()} | by_name
    search = _Bisection(layers, trial)
    found: dict[tuple[Span, str], Diagnostic] = {}
    for diagnostic in diagnostics:
        home = homes.get(diagnostic.span.source.name, layers[-1])
        if home is not layers[-1] and (cause := search.cause(diagnostic.span, home)):
            diagnostic = _moved(diagnostic, cause, book)
            if earlier := found.get((cause, diagnostic.message)):
                diagnostic = evolve(earlier, notes=(earlier.notes + diagnostic.notes)[:_MOST_NOTES])
        found[diagnostic.span, diagnostic.message] = diagnostic
    return tuple(sorted(found.values(), key=lambda one: (one.span.source.name, one.span[1:])))


def _moved(diagnostic: Diagnostic, cause: Span, book: Rulebook) -> Diagnostic:
    place = diagnostic.span
    what, hint = "rule", "Change this line, or `replace` or `remove` what depends on it."
    for test in book.all("test"):
        if test.span.source == place.source and test.span.line <= place.line <= test.body[-1].span.end_line:
            what, hint = "test", f"If that is on purpose, drop it with `remove test {test.children[0].text}`."
    for strategy in book.all("strategy"):
        if any(
            line.span.source == place.source and line.span.line <= place.line <= line.span.end_line
            for line in strategy.body
        ):
            what, hint = (
                "strategy",
                f"Write `replace strategy {strategy.name}`, or drop it with `remove strategy {strategy.name}`.",
            )
    message = f"This line breaks an inherited {what}: {diagnostic.message}"
    return Diagnostic(cause, message, hint, (Note(place, f"The {what} that breaks is here."),))


class _GivenUp(Exception):
    """The trials are used up, so the mistake stays where it shows."""


class _Bisection:
    def __init__(self, layers: Sequence[Layer], trial: Trial) -> None:
        self._layers, self._trial = layers, trial
        self._most = min(_MOST_TRIALS, _MOST_CHARACTERS // sum(len(layer.source.text) for layer in layers))
        self._results: dict[tuple[str, int], Collection[Span]] = {}

    def cause(self, place: Span, home: Layer) -> Span | None:
        """None if the file that holds the place has that mistake by itself, or if the search takes too long."""
        own = [layer for layer in self._layers if layer is home or layer.source.name in home.ancestors]
        later = [layer for layer in self._layers if all(layer is not other for other in own)]
        steps = [(layer, line) for layer in later for line in _steps(layer)]

        def shows(count: int) -> bool:
            key = (home.source.name, count)
            if key not in self._results:
                if len(self._results) == self._most:
                    raise _GivenUp
                taken = steps[:count]
                cut = [evolve(layer, lines=tuple(line for owner, line in taken if owner is layer)) for layer in later]
                self._results[key] = self._trial([*own, *cut])
            return place in self._results[key]

        fine, faulty = 0, len(steps)
        try:
            if shows(fine) or not shows(faulty):
                return None
            while faulty - fine > 1:
                middle = (fine + faulty) // 2
                fine, faulty = (fine, middle) if shows(middle) else (middle, faulty)
        except _GivenUp:
            return None
        _, line = steps[faulty - 1]
        return _narrowest(line).span


def _steps(layer: Layer) -> list[Node]:
    """The file's changes, one at a time, in the order in which they take effect."""
    steps = []
    for line in sorted(layer.lines, key=lambda line: line.kind != "rename"):
        if line.kind == "within":
            steps += [evolve(line, body=(edit,)) for edit in line.body]
        elif line.kind == "options":
            steps += [evolve(line, children=(option,), layout=(0,)) for option in line.children]
        else:
            steps.append(line)
    return steps


def _narrowest(line: Node) -> Node:
    return line.body[0] if line.kind == "within" else line.children[0] if line.kind == "options" else line
