"""Telling how tests went: as text, and as JSON-ready data."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from gamespec.authoring.testing.coverage import Coverage
from gamespec.authoring.testing.running import ScenarioResult
from gamespec.presentation.table import lay_table
from gamespec.presentation.text.styled import plain_text
from gamespec.presentation.text.table import draw_table
from gamespec.seats.values import Json
from gamespec.seats.views import Viewer
from gamespec.seats.wording import Wording
from gamespec_compiler.diagnostics import Diagnostic, printable
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.scenarios import Scenario
from gamespec_compiler.graph.words import ORIGINAL
from gamespec_compiler.scenarios import BrokenTest
from gamespec_compiler.sources import Source, Span, in_quotes

_SHORT_TABLE = 12  # lines; a longer one keeps to the zones in question


def tell_failure(outcome: ScenarioResult, source: Source, width: int) -> str:
    """`source` is the file that was asked to be tested."""
    scenario = outcome.scenario
    lines = [printable(f'FAILED "{scenario.name}"'), str(outcome.failure)]
    if outcome.position:
        view = Viewer(outcome.program).view(outcome.position, None)
        table, aside = _table(view, scenario.graph, (), width), list[str]()
        if len(table) > _SHORT_TABLE and outcome.zones:
            aside = [zone.name for at, zone in enumerate(scenario.graph.zones) if at not in outcome.zones]
            table = _table(view, scenario.graph, aside, width)
        lines += [f"  The table at that point, in `{view['state']}`, with nothing hidden:"]
        lines += [f"    {line}".rstrip() for line in table]
        lines += [f"  Left out, as neither the test nor its moves name them: {', '.join(aside)}."] * bool(aside)
    return "\n".join([*lines, *_how_to_drop(scenario, source)])


def tell_broken(test: BrokenTest, source: Source) -> str:
    return "\n".join([printable(f'FAILED "{test.name}"'), *map(str, test.mistakes), *_how_to_drop(test, source)])


def _how_to_drop(test: Scenario | BrokenTest, source: Source) -> list[str]:
    advice = f"  This test is inherited. If {source.name} breaks it on purpose, add this line there:"
    lines = [printable(advice), printable(f"    remove test {in_quotes(test.name)}")]
    return lines if test.span.source != source else []


def with_causes(test: BrokenTest, blamed: Sequence[Diagnostic]) -> BrokenTest:
    """Each mistake at the line of the variant that causes it, where that has been found."""

    def moved(mistake: Diagnostic) -> Diagnostic:
        pairs = ((one, note) for one in blamed for note in one.notes if note.span == mistake.span)
        causes = (evolve(one, hint="", notes=(note,)) for one, note in pairs if one.message.endswith(mistake.message))
        return next(causes, mistake)

    return evolve(test, mistakes=tuple(map(moved, test.mistakes)))


def _table(view: Json, graph: RuleGraph, aside: Sequence[str], width: int) -> list[str]:
    """Without the spec's `display` lines, which hide or sort things: a test may be about just those."""
    wording = Wording(evolve(graph, hints=dict.fromkeys(aside, ("nothing",))), ORIGINAL)
    return plain_text(draw_table(lay_table(view, wording), width - 4)).splitlines()


def tell_tally(name: str, results: Sequence[dict[str, Any]]) -> list[str]:
    """The results are as `outcome_data` and `broken_data` give them."""
    if not results:
        return [printable(f'{name}: no tests yet. One starts with `test "what it shows":`.')]
    failed = [result for result in results if not result["passed"]]
    inherited = sum(result["inherited"] for result in results)
    tally = f"{len(results) - len(failed)} passed" + (f", {len(failed)} failed" if failed else "")
    lines = [printable(f"{name}: {tally}" + (f" ({inherited} inherited)" if inherited else ""))]
    is_much_changed = sum(result["inherited"] for result in failed) > 2
    return lines + ["The line `remove all tests` drops every inherited test."] * is_much_changed


def tell_coverage(coverage: Coverage) -> list[str]:
    def share(kind: str, noun: str) -> str:
        total, missed = (sum(way.kind == kind for way in ways) for ways in (coverage.ways, coverage.missed))
        return f"{total - missed} of {total} {noun}"

    heading = f"The tests take {share('move', 'moves')} and {share('arrow', 'arrows')}"
    if any(way.kind == "when" for way in coverage.ways):
        heading += f", and set off {share('when', '`when`s')}"
    heading += ". None takes:" if coverage.missed else "."
    named = (
        f"`{way.text}`" if way.kind == "when" else f"{way.kind} `{way.text}` in {way.state}" for way in coverage.missed
    )
    return [heading, *(printable(f"  {way.span}: {name}") for way, name in zip(coverage.missed, named, strict=True))]


def outcome_data(outcome: ScenarioResult, source: Source) -> dict[str, Any]:
    scenario, failure = outcome.scenario, outcome.failure
    data = {"name": scenario.name, "passed": not failure, "inherited": scenario.span.source != source}
    return {**data, **place_data(failure.span), "message": failure.message} if failure else data


def broken_data(test: BrokenTest, source: Source) -> dict[str, Any]:
    data, mistake = {"name": test.name, "passed": False, "inherited": test.span.source != source}, test.mistakes[0]
    return {**data, **place_data(mistake.span), "message": mistake.message}


def coverage_data(coverage: Coverage) -> list[dict[str, Any]]:
    return [{"kind": way.kind, "text": way.text, "state": way.state, **place_data(way.span)} for way in coverage.missed]


def place_data(span: Span) -> dict[str, Any]:
    return {"file": span.source.name, "line": span.line, "column": span.column}
