"""The whole compiler at a glance: parse, apply variants, lower."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from attrs import evolve, frozen

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Diagnostic, Mistake, Report, TooMuch
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.scenarios import Scenario
from gamespec_compiler.lowering.game import begin, lower_game, player_counts
from gamespec_compiler.lowering.options import BadSetting, Setting
from gamespec_compiler.lowering.scenarios import lower_steps
from gamespec_compiler.lowering.scope import Symbols
from gamespec_compiler.sources import Library, Source, Span
from gamespec_compiler.syntax.lines import Grammar
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.ancestry import Layer, find_layers
from gamespec_compiler.variants.blame import blame
from gamespec_compiler.variants.merge import merge_layers
from gamespec_compiler.variants.rulebook import Rulebook
from gamespec_compiler.variants.tables import open_tables


@frozen
class Compilation:
    graph: RuleGraph | None  # None if there are mistakes
    diagnostics: tuple[Diagnostic, ...]
    scenarios: tuple[Scenario, ...]
    # What editors and other tools need, as far as the compiler got.
    book: Rulebook | None
    references: Mapping[Span, Span]  # from each use of a name to its declaration
    layers: tuple[Layer, ...] = ()  # the files as they are written, bases first


def compile_game(
    source: Source,
    library: Library,
    grammar: Grammar,
    players: int | None = None,
    settings: Mapping[str, Setting] | None = None,
    with_tests: bool = False,
) -> Compilation:
    """Raises `BadSetting` for players or settings that the game does not have. The default is the fewest players."""
    report, layers = Report(), []
    with _reporting(report):
        layers = find_layers(source, library, grammar, report)
    if not layers:
        return Compilation(None, report.diagnostics, (), None, {})
    compilation = _compile(layers, library, grammar, report, lambda _: players, settings or {}, with_tests)
    if compilation.graph or not compilation.book:
        return compilation

    def trial(some: Sequence[Layer]) -> set[Span]:
        return {found.span for found in compile_layers(some, library, grammar, players, None, with_tests).diagnostics}

    return evolve(compilation, diagnostics=blame(compilation.diagnostics, layers, compilation.book, trial))


def compile_layers(
    layers: Sequence[Layer],
    library: Library,
    grammar: Grammar,
    players: int | None = None,
    settings: Mapping[str, Setting] | None = None,
    with_tests: bool = False,
) -> Compilation:
    """For trying a variant with some lines left out. If those allowed the players, it takes the fewest instead."""

    def players_in(book: Rulebook) -> int | None:
        return players if players in player_counts(book) else None

    return _compile(layers, library, grammar, Report(), players_in, settings or {}, with_tests)


def _compile(
    layers: Sequence[Layer],
    library: Library,
    grammar: Grammar,
    report: Report,
    players_in: Callable[[Rulebook], int | None],
    settings: Mapping[str, Setting],
    with_tests: bool,
) -> Compilation:
    book, symbols, graph, scenarios = None, None, None, []
    with _reporting(report):
        book = merge_layers(layers, report)
        open_tables(book, library, report)
        symbols = begin(book, grammar, report, players_in(book))
        graph = lower_game(symbols, settings)
        if with_tests and not report.failures:
            scenarios = _lower_tests(symbols, graph, settings)
    graph, references = None if report.failures else graph, symbols.references if symbols else {}
    return Compilation(graph, report.diagnostics, tuple(scenarios), book, references, tuple(layers))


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
    graphs = {(graph.players, tuple[str, ...]()): (symbols, graph)}
    words = sum(len(heading.span.source.text) for heading in symbols.book.headings) // 10
    most = min(limits.TEST_SETUPS, max(1, limits.TEST_WORK // (symbols.size + len(graph.pieces) + words)))
    scenarios = []
    for test in symbols.book.all("test"):
        setup = [line for line in test.body if line.kind in ("players", "options")]
        players = _players_for(test, symbols)
        key = tuple(line.text for line in setup if line.kind == "options")
        with symbols.report.catching():
            if (players, key) not in graphs:
                if len(graphs) > most:
                    message = f"With this one, the tests use more than {most} different sets of players and options."
                    raise TooMuch(test.span, message, "Let tests share their `players` and `option` lines.")
                graphs[players, key] = _lower_for_test(symbols, setup, players, settings)
            own_symbols, own_graph = graphs[players, key]
            steps = lower_steps(own_symbols, test)
            own_graph = evolve(own_graph, slots=own_symbols.slots, sites=own_symbols.sites)
            scenarios.append(Scenario(test.name, test.span, own_graph, steps))
    return scenarios


def _players_for(test: Node, symbols: Symbols) -> int:
    """An inherited test that names no number was written for the fewest players of its own file."""
    counts, players = symbols.player_counts, len(symbols.player.values)
    if stated := [line for line in test.body if line.kind == "players"]:
        return int(stated[-1].name)
    written_for = symbols.book.player_lines.get(test.span.source.name)
    if written_for and players == counts[0] and int(written_for.name) in counts:
        return int(written_for.name)
    return players


def _lower_for_test(
    symbols: Symbols, setup: list[Node], players: int, settings: Mapping[str, Setting]
) -> tuple[Symbols, RuleGraph]:
    settings = dict(settings)
    for line in setup:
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
