"""The checks that need no play. They are quick enough to run as an author types."""

from gamespec.authoring.checks.copied_piles import find_copied_piles
from gamespec.authoring.checks.findings import Finding
from gamespec.authoring.checks.flow import check_flow
from gamespec.authoring.checks.maps import find_misspelt_places
from gamespec.authoring.checks.plurals import find_wrong_plurals
from gamespec.authoring.checks.secrets.open_arguments import find_open_arguments
from gamespec.authoring.checks.secrets.placements import find_open_placements
from gamespec.authoring.checks.unused import find_unused_names
from gamespec.authoring.checks.whens import find_skipped_whens
from gamespec.authoring.checks.written_lines import marked_telltale
from gamespec_compiler.diagnostics import Diagnostic
from gamespec_compiler.pipeline import Compilation


def inspect_rules(compilation: Compilation) -> list[Diagnostic]:
    return [finding.diagnostic for finding in inspect_graph(compilation)]


def inspect_graph(compilation: Compilation) -> list[Finding]:
    """Nothing for a spec that does not compile."""
    graph, rules, book = compilation.graph, compilation.tree, compilation.book
    if not (graph and rules and book):
        return []
    doubts = [Finding(*doubt) for table in rules.tables for doubt in table.warnings.items()]
    meant = marked_telltale(rules)
    return [
        *doubts,
        *(Finding("unused_rename", warning) for warning in book.idle_renames),
        *check_flow(graph, rules),
        *find_unused_names(rules),
        *find_skipped_whens(rules),
        *find_misspelt_places(graph, rules),
        *find_copied_piles(graph, rules),
        *find_wrong_plurals(graph, rules),
        *find_open_placements(graph, meant),
        *find_open_arguments(rules, meant),
    ]
