"""The moves, arrows and `when`s that no test takes."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from gamespec.authoring.testing.running import ScenarioResult
from gamespec_compiler.analysis.exits import all_exits
from gamespec_compiler.analysis.inventory import as_written
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.semantics import tree
from gamespec_compiler.sources import Span


@frozen
class Coverable:
    """A move, an arrow or a `when`. An `end` counts as an arrow, and a `before` as a `when`."""

    kind: str
    text: str
    state: str  # or action; for a `when`, what sets it off
    span: Span


@frozen
class Coverage:
    ways: tuple[Coverable, ...]
    missed: tuple[Coverable, ...]


def measure_coverage(graph: RuleGraph, rules: tree.RuleTree, outcomes: Sequence[ScenarioResult]) -> Coverage:
    """By place in the spec, since a test with its own players or options has its own graph."""
    taken = {
        way
        for outcome in outcomes
        if outcome.position
        for way, site in _ways(outcome.scenario.graph)
        if outcome.position.tally[site]
    }
    ways, performed = [way for way, _ in _ways(graph)], {span for outcome in outcomes for span in outcome.performed}
    for when in (when for when in rules.each(tree.When, "when") if when.body):  # or it is just `do nothing`
        ways.append(way := Coverable("when", when.text.removesuffix(":"), when.name, when.span))
        lines = (line for line in when.body if not isinstance(line, tree.Trigger))
        taken.update([way] * any(part.span in performed for line in lines for part in tree.walk(line)))
    files, spans = [heading.span.source for heading in rules.headings], {way.span for way in taken}
    distinct = {way.span: way for way in reversed(ways)}.values()
    ways = sorted(distinct, key=lambda way: (files.index(way.span.source), way.span.line, way.span.column))
    return Coverage(tuple(ways), tuple(way for way in ways if way.span not in spans))


def _ways(graph: RuleGraph) -> Iterator[tuple[Coverable, int]]:
    """Each with its site. What stands in an action can have several."""
    for exit in all_exits(graph):
        state = graph.states[exit.state].name
        if exit.move:
            yield Coverable("move", exit.move.name, state, exit.move.span), as_written(graph, exit.move).site
        if exit.way.is_written:
            yield Coverable("arrow", exit.way.text, state, exit.way.span), exit.way.site
