"""The whole compiler at a glance: parse, apply variants, lower."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from attrs import evolve, frozen

from gamespec_compiler.diagnostics import Diagnostic, Mistake, Report, TooMuch
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.scenarios import Scenario
from gamespec_compiler.lowering.game import begin, lower_game
from gamespec_compiler.lowering.options import BadSetting, Setting
from gamespec_compiler.lowering.scenarios import lower_steps
from gamespec_compiler.lowering.scope import Symbols
from gamespec_compiler.sources import Library, Source, Span
from gamespec_compiler.syntax.lines import Grammar
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.ancestry import find_layers
from gamespec_compiler.variants.merge import merge_layers
from gamespec_compiler.variants.rulebook import Rulebook


@frozen
class Compilation:
    graph: RuleGraph | None  # None if there are mistakes
    diagnostics: tuple[Diagnostic, ...]
    scenarios: tuple[Scenario, ...]
    # What editors and other tools need, as far as the compiler got.
    book: Rulebook | None
    references: Mapping[Span, Span]  # from each use of a name to its declaration


def compile_game(
    source: Source,
    library: Library,
    grammar: Grammar,
    players: int | None = None,
    settings: Mapping[str, Setting] | None = None,
    with_tests: bool = False,
) -> Compilation:
    """Raises `BadSetting` for players or settings that the game does not have. The default is the fewest players."""
    report = Report()
    book, symbols, graph, scenarios = None, None, None, []
    with _reporting(report):
        book = merge_layers(find_layers(source, library, grammar, report), report)
        symbols = begin(book, grammar, report, players)
        graph = lower_game(symbols, settings or {})
        if with_tests and not report.failures:
            scenarios = _lower_tests(symbols, graph, settings or {})
    references = symbols.references if symbols else {}
    return Compilation(None if report.failures else graph, report.diagnostics, tuple(scenarios), book, references)


@contextmanager
def _reporting(report: Report) -> Iterator[None]:
    try:
        with report.catching():
            yield
    except TooMuch as excess:
        with suppress(TooMuch):
            report.add(excess.diagnostic)


def _lower_tests(symbols: Symbols, graph: RuleGraph, settings: Mapping[str, Setting]) -> list[Scenario]:
    """A test with its own players or options needs its own graph."""
    graphs: dict[tuple[str, ...], tuple[Symbols, RuleGraph]] = {(): (symbols, graph)}
    scenarios = []
    for test in symbols.book.all("test"):
        setup = [line for line in test.body if line.kind in ("players", "options")]
        key = tuple(line.text for line in setup if line.text != f"players {graph.players}")
        with symbols.report.catching():
            if key not in graphs:
                graphs[key] = _lower_for_test(symbols, setup, graph.players, settings)
            own_symbols, own_graph = graphs[key]
            steps = lower_steps(own_symbols, test)
            own_graph = evolve(own_graph, slots=own_symbols.slots, sites=own_symbols.sites)
            scenarios.append(Scenario(test.name, test.span, own_graph, steps))
    return scenarios


def _lower_for_test(
    symbols: Symbols, setup: list[Node], players: int, settings: Mapping[str, Setting]
) -> tuple[Symbols, RuleGraph]:
    settings = dict(settings)
    for line in setup:
        if line.kind == "players":
            players = int(line.name)
        for option in line.children if line.kind == "options" else ():
            symbols.declaration(option.children[0], "option")
            settings[option.name] = option.children[2].text
    try:
        own = begin(symbols.book, symbols.grammar, symbols.report, players)
        own.references = symbols.references
        graph = lower_game(own, settings)
    except BadSetting as problem:
        hint = "Change this line. A variant can drop an inherited test with `remove test`."
        raise Mistake(setup[0].span.through(setup[-1].span), str(problem), hint) from None
    return own, graph
