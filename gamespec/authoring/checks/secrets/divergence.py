"""The line where two traces of one stretch of play part, as everyone at the table would notice."""

from collections import Counter
from collections.abc import Hashable, Set
from typing import NamedTuple

from gamespec.authoring.checks.secrets.traces import Clue, Happening, Trace
from gamespec_compiler.sources import Span

_PUBLIC = (Clue.VALUE, Clue.COUNTER, Clue.MOVEMENT, Clue.SHOW, Clue.DECISION)
_Key = tuple[Clue, Hashable, int, Hashable]  # clue, subject, which time that is, outcome


class Divergence(NamedTuple):
    trace: Trace
    step: Happening  # one that everyone sees, and that the other trace lacks
    cause: Happening  # the `if`, the `for` or the call that went another way, or else the step itself


def find_divergence(one: Trace, other: Trace, meant: Set[Span]) -> Divergence | None:
    """None if the table looks the same after both, or if they part at a sight or within a line that is `meant`.

    From there on the seat has a right to tell them apart, so what follows proves nothing. Nor does anything, if the
    seat is told another thing in each: an announcement may well stand below the lines that it explains.
    """
    if one.told != other.told:
        return None

    def is_fair(step: Happening) -> bool:
        return step.clue is Clue.SIGHT or not meant.isdisjoint(step.nesting)

    def counts(step: Happening) -> bool:
        if step.clue is Clue.VALUE and isinstance(cell := step.subject, int) and not is_fair(step):
            return bool(one.end.cells[cell] != other.end.cells[cell])  # it is seen only at a decision
        return step.clue in _PUBLIC or is_fair(step)

    traces, steps = (one, other), (_numbered(one), _numbered(other))
    extra = [[step for key, step in steps[at].items() if key not in steps[1 - at] and counts(step)] for at in (0, 1)]
    sides = [at for at in (0, 1) if extra[at]]
    # A line that only one of them ran comes before a line that both ran, with different outcomes.
    sides = [at for at in sides if all(step.nesting != extra[at][0].nesting for step in extra[1 - at])] or sides
    causes = {at: _cause(extra[at][0], steps[at], steps[1 - at]) for at in sides}
    for at, cause in causes.items():
        first, last = extra[at][0], extra[at][-1]
        # An arrow to another decision tells by itself, whatever lies on the way there.
        is_on_the_way = cause.clue is Clue.FORK and cause.subject not in first.nesting and last.clue is Clue.DECISION
        if is_fair(cause) or (is_fair(first) and (is_fair(last) or not is_on_the_way)):
            return None
    if not sides:
        return None
    at = min(sides, key=lambda side: (_place(causes[side], traces[side]), extra[side][0].clue is Clue.DECISION))
    return Divergence(traces[at], _plainest(extra[at], causes[at]), causes[at])


def look_alike(one: Trace, other: Trace) -> bool:
    """To the seat whose traces they are."""
    seen = [{key for key in _numbered(trace) if key[0] in (*_PUBLIC, Clue.SIGHT)} for trace in (one, other)]
    return seen[0] == seen[1] and one.told == other.told


def _place(step: Happening, trace: Trace) -> int:
    return next(at for at, one in enumerate(trace.steps) if one is step)


def _numbered(trace: Trace) -> dict[_Key, Happening]:
    """So that equal steps of two traces have equal keys. The order in which pieces move is left out of account."""
    times, numbered = Counter[Hashable](), dict[_Key, Happening]()
    for step in trace.steps:
        sort = (step.clue, step.subject, step.outcome if step.clue in (Clue.MOVEMENT, Clue.SHOW) else None)
        times[sort] += 1
        numbered[step.clue, step.subject, times[sort], step.outcome] = step
    return numbered


def _cause(step: Happening, steps: dict[_Key, Happening], others: dict[_Key, Happening]) -> Happening:
    """The last on the way there that both traces came to, and that went another way in each."""
    reached, cause = {key[:3] for key in others}, step
    for key, earlier in steps.items():
        if earlier is step:
            break
        if (earlier.clue is Clue.FORK or earlier.subject in step.nesting) and key[:3] in reached and key not in others:
            cause = earlier
    return cause


def _plainest(extra: list[Happening], cause: Happening) -> Happening:
    """Of all that follows from the cause, what a player would notice first. A variable is the easiest to hide."""
    if cause.clue is Clue.FORK and extra[-1].clue is Clue.DECISION:
        return extra[-1]
    handled = (step for step in extra if step.clue in (Clue.MOVEMENT, Clue.SHOW) and cause.subject in step.nesting)
    return next(handled, extra[0])
