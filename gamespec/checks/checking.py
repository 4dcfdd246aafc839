"""Every check of one game, in order: compile it, look at its graph, play it."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve, frozen

from gamespec.checks.findings import Finding, warning
from gamespec.checks.inspecting import inspect_graph
from gamespec.checks.rarity import could_be_legal, is_switched_off
from gamespec.checks.survey import Survey
from gamespec.errors import SpecError
from gamespec.files.library import Shelf
from gamespec.game import Game, compiled
from gamespec.testing.running import run_scenario
from gamespec_compiler.graph.scenarios import Scenario
from gamespec_compiler.lowering.options import Setting
from gamespec_compiler.sources import Source

_BUDGET = 10_000_000  # units of work, for all numbers of players together
_MOST_MATCHES = 1_000  # likewise
_FEWEST_VISITS = 30  # to a decision, before one of its moves is called never legal


@frozen
class Checkup:
    findings: list[Finding]
    matches: int = 0


def check_game(
    source: Source,
    shelf: Shelf,
    players: int | None = None,
    settings: Mapping[str, Setting] | None = None,
    seed: int = 0,
    matches: int | None = None,
) -> Checkup:
    """At every number of players unless one is given. `matches` for each takes the place of the budget."""
    try:
        first = compiled(source, shelf, None, settings, with_tests=True)
    except SpecError as problem:
        return Checkup([Finding("compiler", diagnostic) for diagnostic in problem.diagnostics])
    assert first.graph
    findings = [*(Finding("compiler", diagnostic) for diagnostic in first.diagnostics), *inspect_graph(first)]
    counts = first.graph.player_counts if players is None else [players]
    surveys = []
    for count in counts:
        try:
            graph = first.graph if count == first.graph.players else compiled(source, shelf, count, settings).graph
        except SpecError as problem:
            findings += [Finding("compiler", diagnostic, count) for diagnostic in problem.diagnostics]
            continue
        assert graph
        survey = Survey(Game(shelf.bundle(source), graph, settings or {}, None), seed)
        while not survey.is_stuck and _has_budget(survey, len(counts), matches):
            survey.play_match()
        surveys.append(survey)
        findings += survey.findings()
    if len(surveys) == len(counts):
        findings += _find_illegal_moves(surveys, source, first.scenarios)
    return Checkup(_each_once(findings), sum(survey.matches for survey in surveys))


def _has_budget(survey: Survey, shares: int, matches: int | None) -> bool:
    if matches is not None:
        return survey.matches < matches
    return survey.work * shares < _BUDGET and survey.matches * shares < _MOST_MATCHES


def _find_illegal_moves(surveys: Sequence[Survey], source: Source, scenarios: Sequence[Scenario]) -> Iterator[Finding]:
    """Moves of this file that no match offers, at any number of players, and no test either."""
    graph = surveys[0].game.graph
    suspects = [
        (index, at, state, rule)
        for index, state in enumerate(graph.states)
        if state.decision and sum(survey.visits[index] for survey in surveys) >= _FEWEST_VISITS
        for at, rule in enumerate(state.decision.moves)
        if rule.span.source == source and all(at in survey.unoffered[index] for survey in surveys)
    ]
    tested = {span for scenario in scenarios for span in run_scenario(scenario).offered} if suspects else set()
    for index, at, state, rule in suspects:
        visitors = [survey for survey in surveys if survey.visits[index]]
        if rule.span in tested or is_switched_off(graph, rule):
            continue
        programs = ((survey.game.program, survey.samples[index]) for survey in visitors)
        if not any(could_be_legal(one, one.stages[index].listers[at], samples) for one, samples in programs):
            visits = sum(survey.visits[index] for survey in visitors)
            message = f"The move `{rule.name}` was never legal, in {visits:,} decisions in `{state.name}`."
            hint = "Check its `if` and its arguments. If it is only rare, write a test that plays it."
            yield visitors[0].finding("never_legal", warning(rule.span, message, hint), visitors[0].first_visits[index])


def _each_once(findings: Sequence[Finding]) -> list[Finding]:
    """One for each cause, at the fewest players that show it; errors first, and then by their place."""
    unique: dict[object, Finding] = {}
    for finding in findings:
        detail = finding.diagnostic.message if finding.check == "compiler" and not finding.players else ""
        span = None if finding.check == "endless_match" else finding.diagnostic.span
        unique.setdefault((finding.check, span, detail), finding)
    trap = next((key for key, finding in unique.items() if finding.check == "no_end"), None)
    if trap and (endless := unique.pop(("endless_match", None, ""), None)):
        unique[trap] = evolve(endless, check="no_end", diagnostic=unique[trap].diagnostic)

    def order(finding: Finding) -> tuple[str, str, int, int]:
        span = finding.diagnostic.span
        return finding.diagnostic.severity, span.source.name, span.line, span.column

    return sorted(unique.values(), key=order)
