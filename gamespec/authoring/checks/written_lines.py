"""The lines that an author wrote, where the graph has cut them into parts and joined those by jumps of its own."""

from collections.abc import Iterable, Iterator

from gamespec_compiler.semantics import tree
from gamespec_compiler.sources import Span
from gamespec_compiler.vocabulary import WITH_STATEMENTS


class Calls:
    """Follows lines into the actions that they use and the `when`s that they set off."""

    def __init__(self) -> None:
        self._own: dict[tree.Written, list[tree.Written]] = {}

    def run_by(self, *roots: tree.Written) -> Iterator[tree.Written]:
        """All the statements that can run as part of these."""
        met, waiting = set(roots), list(roots)
        while waiting:
            if (owner := waiting.pop()) not in self._own:
                self._own[owner] = [part for part in tree.walk(owner) if isinstance(part, tree.Statement)]
            for line in self._own[owner]:
                yield line
                if isinstance(line, tree.ActionCall) and line.callee not in met:
                    met.add(line.callee)
                    waiting.append(line.callee)


def marked_telltale(rules: tree.RuleTree) -> frozenset[Span]:
    """The spans of the lines that are marked `telltale`, and of all that runs under those.

    An action that is written out at each use is left out: while it runs, the marked line is still under way.
    """
    if not rules.telltales:
        return frozenset()
    parts = (part for owner in rules.all(*WITH_STATEMENTS) for part in tree.walk(owner))
    marked = [part for part in parts if part.is_telltale and not isinstance(part, tree.Trigger)]
    calls = (line for line in Calls().run_by(*marked) if isinstance(line, tree.ActionCall))
    routines = {call.callee for call in calls if tree.pauses(call)}
    return rules.telltales | {part.span for line in (*marked, *routines) for part in tree.walk(line)}


def line_at(rules: tree.RuleTree, span: Span) -> tree.Written | None:
    """The innermost in which the span begins."""
    return next((line for line in reversed(rules.lines) if begins_in(span, [line])), None)


def begins_in(span: Span, lines: Iterable[tree.Written]) -> bool:
    return any(
        own.source == span.source
        and (own.line, own.column) <= (span.line, span.column) < (own.end_line, own.end_column)
        for own in (line.span for line in lines)
    )
