"""The whole compiler at a glance: parse, apply variants, check names and types, lower."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from attrs import Factory, evolve, frozen

from gamespec_compiler.diagnostics import Diagnostic, Report, TooMuch
from gamespec_compiler.graph.probes import Probes
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.scenarios import Scenario
from gamespec_compiler.lowering.expressions import fold
from gamespec_compiler.lowering.fixed_defs import FixedDefs, lower_fixed_defs
from gamespec_compiler.lowering.game import lower_game
from gamespec_compiler.lowering.probes import find_probes
from gamespec_compiler.scenarios import BrokenTest, compile_tests
from gamespec_compiler.semantics.game import begin, check_game, player_counts
from gamespec_compiler.semantics.tables.enums import EnumFiller
from gamespec_compiler.semantics.tree import RuleTree
from gamespec_compiler.settings import BadSetting, Setting
from gamespec_compiler.sources import Library, Source, Span
from gamespec_compiler.syntax.lines import load_grammar
from gamespec_compiler.variants.ancestry import Layer, find_layers
from gamespec_compiler.variants.blame import blame
from gamespec_compiler.variants.merge import merge_layers
from gamespec_compiler.variants.rulebook import Rulebook
from gamespec_compiler.variants.tables import open_tables


@frozen(eq=False)
class Compilation:
    diagnostics: tuple[Diagnostic, ...]
    tree: RuleTree | None = None  # None if there are mistakes
    graph: RuleGraph | None = None  # likewise
    scenarios: tuple[Scenario, ...] = ()
    # For `editing`, as far as the compiler got.
    layers: tuple[Layer, ...] = ()  # the files as they are written, bases first
    book: Rulebook | None = None
    references: Mapping[Span, Span] = Factory(dict)  # from each use of a name to its declaration
    broken_tests: tuple[BrokenTest, ...] = ()  # if there are any, the rules themselves are sound

    def probes(self) -> Probes:
        """Only a bot that learns needs them, so they are found on demand."""
        assert self.tree and self.graph
        return find_probes(self.tree, self.graph)

    def fixed_defs(self) -> tuple[RuleGraph, FixedDefs]:
        """Likewise, for a rulebook."""
        assert self.tree and self.graph
        return lower_fixed_defs(self.tree, self.graph)


@frozen
class Compiler:
    library: Library
    grammar_cache: str | None = None  # a file in which the parser's tables may be kept
    players: int | None = None  # by default the fewest
    settings: Mapping[str, Setting] = Factory(dict)
    with_tests: bool = False

    def compile(self, source: Source) -> Compilation:
        """Raises `BadSetting` for players or settings that the game does not have."""
        report, layers = Report(), []
        with _reporting(report):
            layers = find_layers(source, self.library, load_grammar(self.grammar_cache), report)
        if not layers:
            return Compilation(report.diagnostics)
        compilation = self._compile(layers, report)
        if compilation.graph or not compilation.book:
            return compilation
        plain = evolve(self, settings={})
        blamed = plain.blame(
            compilation, compilation.diagnostics, lambda trial: {one.span for one in trial.diagnostics}
        )
        return evolve(compilation, diagnostics=blamed)

    def blame(
        self, compilation: Compilation, found: Sequence[Diagnostic], places_in: Callable[[Compilation], set[Span]]
    ) -> tuple[Diagnostic, ...]:
        """Moves what shows in inherited rules to the variant's line that causes it, by trials without some lines."""

        def trial(layers: Sequence[Layer]) -> set[Span]:
            try:
                return places_in(self._compile(layers, Report(), is_trial=True))
            except BadSetting:  # without some of its lines, the variant lacks an option that was set
                return set()

        assert compilation.book
        return blame(found, compilation.layers, compilation.book, trial)

    def _compile(self, layers: Sequence[Layer], report: Report, is_trial: bool = False) -> Compilation:
        book, symbols, tree, graph, tests, broken = None, None, None, None, [], []
        with _reporting(report):
            grammar = load_grammar(self.grammar_cache)
            book = merge_layers(layers, grammar, report, EnumFiller(self.library).fill)
            open_tables(book, self.library, report)
            # The lines that a trial leaves out may have been what allowed the players.
            players = None if is_trial and self.players not in player_counts(book) else self.players
            symbols = begin(book, grammar, report, fold, players)
            tree = check_game(symbols, self.settings)
            graph = None if report.failures else lower_game(tree)
            if graph and self.with_tests:
                tests = compile_tests(symbols, graph, self.settings)
                broken = [test for test in tests if isinstance(test, BrokenTest)]
                for mistake in (mistake for test in broken for mistake in test.mistakes):
                    report.add(mistake)
        if report.failures:
            tree = graph = None
        references = symbols.references if symbols else {}
        scenarios = tuple(test for test in tests if isinstance(test, Scenario))
        return Compilation(report.diagnostics, tree, graph, scenarios, tuple(layers), book, references, tuple(broken))


@contextmanager
def _reporting(report: Report) -> Iterator[None]:
    try:
        with report.catching():
            yield
    except TooMuch as excess:
        with suppress(TooMuch):
            report.add(excess.diagnostic)
