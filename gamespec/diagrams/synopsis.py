"""What some lines come to, in words, leaving out all that neither asks a player nor uses what is drawn aside."""

from collections.abc import Iterator, Sequence

from gamespec.diagrams.asides import Asides
from gamespec.presentation.prose.lines import LineProse
from gamespec_compiler.semantics import tree


def synopsis(lines: Sequence[tree.Statement], asides: Asides, prose: LineProse) -> list[str]:
    """A line that stands under another is indented. A group of `when`s is named once, however many ways set it off."""
    triggers = {inner.span: inner for line in lines for inner in tree.walk(line) if isinstance(inner, tree.Trigger)}
    groups = [group.whens[0] for group in asides.used_by(triggers.values()) if not isinstance(group, tree.Action)]
    before, after = ([prose.event(one) for one in groups if one.event[0] == timing] for timing in ("before", "when"))
    return [*before, *_told([part for line in lines for part in line.lines], asides, prose), *after]


def in_full(lines: Sequence[tree.Written], prose: LineProse) -> Iterator[str]:
    """Every line in words, for lines that ask nobody. Narration is left out."""
    for line in (line for line in lines if not isinstance(line, tree.Say | tree.Trigger)):
        inner = prose.for_each(line.clause, line.body) if isinstance(line, tree.For) else prose
        if not line.under:
            yield prose.deed(line)
        elif under := list(in_full(line.under, inner)):
            yield from under_heading(prose.line(line), under, prose)
        elif isinstance(line, tree.Branch):  # which an `else` may need
            yield prose.line(line) + prose.say(":") + " …"


def under_heading(heading: str, lines: Sequence[str], prose: LineProse) -> list[str]:
    colon = prose.say(":") if lines else ""
    return [f"{heading}{colon} {lines[0]}"] if len(lines) == 1 else [heading + colon, *(f"  {line}" for line in lines)]


def _told(lines: Sequence[tree.Written], asides: Asides, prose: LineProse) -> Iterator[str]:
    unsaid: list[tree.Branch] = []  # the branches that an `else` would make no sense without
    for line in lines:
        unsaid = unsaid if isinstance(line, tree.Branch) and line.is_else else []
        if isinstance(line, tree.Decision):
            yield from _decision(line, asides, prose)
            continue
        under = list(_told(line.under, asides, prose.within(line) if isinstance(line, tree.Move) else prose))
        if under or _uses_itself(line, asides):
            yield from under_heading(prose.line(line, unsaid), under or ["…"] * bool(line.under), prose)
            unsaid = []
        elif isinstance(line, tree.Branch):
            unsaid.append(line)


def _decision(line: tree.Decision, asides: Asides, prose: LineProse) -> Iterator[str]:
    """What follows its only move needs no heading."""
    moves = [move for move in line.body if move.body or not line.is_pass(move)]
    yield f"{prose.asking(line)}{prose.say(':')} {prose.alternatives([prose.move(move) for move in moves])}"
    under = _told(moves[0].under, asides, prose.within(moves[0])) if len(moves) == 1 else _told(moves, asides, prose)
    yield from (f"  {told}" for told in under)


def _uses_itself(line: tree.Written, asides: Asides) -> bool:
    """And not in the lines under it."""
    line = line.until if isinstance(line, tree.Repeat) and not line.asks_after else line
    if isinstance(line, tree.Branch):
        return bool(line.condition and asides.used_by([line.condition]))
    return not line.under and bool(asides.used_by([line]))
