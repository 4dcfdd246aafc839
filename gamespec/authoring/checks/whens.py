"""A `when` or a `before` that can never run, or that play sometimes gets past."""

from collections.abc import Iterator, Sequence

from gamespec.authoring.checks.findings import Finding, warning
from gamespec.authoring.checks.written_lines import Calls
from gamespec_compiler.analysis.inventory import faces_of
from gamespec_compiler.diagnostics import Note
from gamespec_compiler.graph.rules import Face
from gamespec_compiler.semantics import tree


def find_idle_whens(games: Sequence[tree.RuleTree]) -> Iterator[Finding]:
    """Those of this file that are idle at each of these numbers of players."""
    first, *others = (dict(_idle_whens(rules)) for rules in games)
    for heading, (message, hint) in first.items():
        if all(heading.span in {other.span for other in idle} for idle in others):
            yield Finding("idle_when", warning(heading.span, message, hint))


def find_skipped_whens(rules: tree.RuleTree) -> Iterator[Finding]:
    """Play does not come back from an action that follows an arrow, so the lines that used it are never done."""
    whens = [when for when in rules.each(tree.When, "when") if not (rules.is_inherited(when) or when.assumed)]
    if not (waiting := {when.event[1:]: when for when in reversed(whens) if when.event[0] == "when"}):
        return
    calls = Calls()
    for owner in rules.lines:
        if isinstance(owner, tree.State | tree.Action | tree.Move) and (when := waiting.get((owner.kind, owner.name))):
            uses = (part for line in owner.body for part in tree.walk(line) if type(part) is tree.ActionCall)
            if use := next((use for use in uses if _may_follow_an_arrow(use.callee, calls)), None):
                message = f"This does not run when `{use.callee.name}` follows an arrow, since play does not come back."
                hint = f"Move that arrow into `{owner.name}` itself. If it is meant, write `assumed` before `when`."
                yield Finding("skipped_when", warning(when.span, message, hint, Note(use.span, "It is used here.")))
                del waiting[owner.kind, owner.name]


def _may_follow_an_arrow(action: tree.Action, calls: Calls) -> bool:
    return any(isinstance(line, tree.Jump) for line in calls.run_by(action))


def _idle_whens(rules: tree.RuleTree) -> Iterator[tuple[tree.When, tuple[str, str]]]:
    if not (whens := [when for when in rules.each(tree.When, "when") if not rules.is_inherited(when)]):
        return
    graph, events = rules.equipment, {when.span: when.event for when in rules.each(tree.When, "when")}
    live = {events[line.span] for line in Calls().run_by(*rules.all("state")) if isinstance(line, tree.Trigger)}
    faces = [set(faces_of(graph, kind)) for kind in range(len(graph.kinds))]
    box_may_differ = any(option.shapes for option in graph.options)
    for when in whens:
        if when.event not in live:
            hint = "Use it in a state or a move, or delete these lines."
            yield when, (f"This can never run, since play never comes to `{when.name}`.", hint)
        elif not box_may_differ and (tests := _impossible(rules, when, faces)):
            wish = " and ".join(f"`{test.left.text.rpartition('.')[2]}={test.right.text}`" for test in tests)
            hint = "Check the pieces that the zones start with. `gamespec list` shows them."
            yield when, (f"This can never run, since the game has no piece with {wish}.", hint)


def _impossible(rules: tree.RuleTree, when: tree.When, faces: Sequence[set[Face]]) -> list[tree.Binary]:
    """What it asks of the printed fields of one piece, if no piece has all that."""
    asked: dict[tree.Expression, tuple[list[tree.Binary], set[Face]]] = {}
    for test in (*when.wishes, *when.likeness):
        if isinstance(test, tree.Binary) and isinstance(field := test.left, tree.FieldOf):
            wanted = test.right.items if isinstance(test.right, tree.Listing) else [test.right]
            values = [one.value for one in wanted if isinstance(one, tree.Literal)]
            is_printed = not (field.per or rules.equipment.kinds[field.kind].fields[field.field].changes)
            if is_printed and len(values) == len(wanted):
                tests, fitting = asked.get(field.piece, ([], faces[field.kind]))
                asked[field.piece] = [*tests, test], {face for face in fitting if face[field.field] in values}
    return next((tests for tests, fitting in asked.values() if not fitting), [])
