"""Every check of one game, in order: compile it, look at its graph, play it."""

from collections.abc import Callable, Mapping, Sequence

from attrs import evolve, frozen

from gamespec.authoring.checks.findings import Finding
from gamespec.authoring.checks.illegal_moves import find_illegal_moves
from gamespec.authoring.checks.inspecting import inspect_graph
from gamespec.authoring.checks.pictures import find_missing_pictures
from gamespec.authoring.checks.survey import Survey
from gamespec.authoring.checks.whens import find_idle_whens
from gamespec.errors import SpecError
from gamespec.files.library import Bundle, Shelf, compiler
from gamespec.game import Game, compiled
from gamespec_compiler.diagnostics import Note
from gamespec_compiler.pipeline import Compilation
from gamespec_compiler.settings import Setting
from gamespec_compiler.sources import Source, Span

_BUDGET = 7_000_000  # units of work, for all numbers of players together
_MOST_MATCHES = 1_000  # likewise
_MATCH_WORK = 20_000_000  # one match may overdraw the budget, so that a long game is still seen to its end
_MOST_TRACED = 3  # findings in inherited rules; each takes several rounds of play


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
    teach: Callable[[Game], None] | None = None,
) -> Checkup:
    """At every number of players unless one is given. `matches` for each takes the place of the budget.

    With `teach`, which gets `quick` ready for a game, that bot plays half of the matches.
    """
    try:
        first = compiled(source, shelf, None, settings, with_tests=True)
    except SpecError as problem:
        return Checkup([Finding("compiler", diagnostic) for diagnostic in problem.diagnostics])
    assert first.graph
    counts = first.graph.player_counts if players is None else [players]
    plan = _Plan(shelf.bundle(source), settings or {}, seed, matches, len(counts), teach)
    findings, surveys = inspect_graph(first), list[Survey]()
    findings += find_missing_pictures(first.graph, shelf.folders_of(first))
    for count in counts:
        try:
            compilation = first if count == first.graph.players else compiled(source, shelf, count, settings)
        except SpecError as problem:
            findings += [Finding("compiler", diagnostic, count) for diagnostic in problem.diagnostics]
            continue
        surveys.append(plan.survey(compilation, is_patient=all(one.check != "endless_match" for one in findings)))
        findings += surveys[-1].findings()
    if len(surveys) == len(counts):
        findings += find_idle_whens([survey.game.tree for survey in surveys])
        findings += find_illegal_moves(surveys, source, first.scenarios)
    findings = _each_once(findings)
    inherited = [
        at for at, one in enumerate(findings) if one.check != "compiler" and one.diagnostic.span.source != source
    ]
    for at in inherited[:_MOST_TRACED]:
        findings[at] = plan.traced(findings[at], first)
    return Checkup(sorted(findings, key=_errors_first), sum(survey.matches for survey in surveys))


@frozen
class _Plan:
    """How much to play, and with what."""

    bundle: Bundle
    settings: Mapping[str, Setting]
    seed: int
    matches: int | None
    shares: int  # the numbers of players that share the budget
    teach: Callable[[Game], None] | None

    def survey(self, compilation: Compilation, is_patient: bool = True, sought: Finding | None = None) -> Survey:
        match_work = _MATCH_WORK if is_patient else _BUDGET // self.shares
        game = Game(self.bundle, compilation, self.settings)
        if self.teach:
            self.teach(game)
        survey = Survey(game, self.seed, match_work, is_sensible=bool(self.teach))
        while self._has_budget(survey) and not (sought and survey.has_found(sought.check, sought.diagnostic.span)):
            survey.play_match()
        return survey

    def traced(self, finding: Finding, compilation: Compilation) -> Finding:
        """`option farm_count = 8` empties a bag in the base's setup, but the variant's line is at fault."""
        diagnostic = finding.diagnostic

        def places_in(trial: Compilation) -> set[Span]:
            return {diagnostic.span} if self._shows(trial, finding) else set()

        (blamed,) = compiler(self.bundle, finding.players, self.settings).blame(compilation, [diagnostic], places_in)
        if blamed.span == diagnostic.span:
            return finding
        notes = (Note(diagnostic.span, "The inherited rule is here."), *diagnostic.notes)
        message = f"This line upsets an inherited rule: {diagnostic.message}"
        return evolve(finding, diagnostic=evolve(diagnostic, span=blamed.span, message=message, notes=notes))

    def _shows(self, compilation: Compilation, finding: Finding) -> bool:
        check, span = finding.check, finding.diagnostic.span
        if any((one.check, one.diagnostic.span) == (check, span) for one in inspect_graph(compilation)):
            return True
        if not compilation.graph or check in ("no_end", "loop_without_decision"):
            return False
        return self.survey(compilation, sought=finding).has_found(check, span)

    def _has_budget(self, survey: Survey) -> bool:
        if survey.is_stuck:
            return False
        if self.matches is not None:
            return survey.matches < self.matches
        return survey.work * self.shares < _BUDGET and survey.matches * self.shares < _MOST_MATCHES


def _each_once(findings: Sequence[Finding]) -> list[Finding]:
    """One for each cause, at the fewest players that show it."""
    unique: dict[object, Finding] = {}
    for finding in findings:
        span = finding.diagnostic.span
        place = {"endless_match": None, "telltale": (span.source, span.line)}.get(finding.check, span)
        unique.setdefault((finding.check, place), finding)
    trap = next((key for key, finding in unique.items() if finding.check == "no_end"), None)
    if trap and (endless := unique.pop(("endless_match", None), None)):
        unique[trap] = evolve(endless, check="no_end", diagnostic=unique[trap].diagnostic)
    return list(unique.values())


def _errors_first(finding: Finding) -> tuple[bool, str, int, int]:
    span = finding.diagnostic.span
    return finding.diagnostic.severity != "error", span.source.name, span.line, span.column
