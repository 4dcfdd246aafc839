"""The ways in which a game can end, in its author's words.

An `end` line alone says too little, since many games go to one scoring state for several reasons. So an ending is
an `end` together with the state by which play left the decisions behind.
"""

from collections import Counter, defaultdict

from attrs import evolve, frozen

from gamespec.presentation.phrases import Say
from gamespec.seats.wording import Wording
from gamespec_compiler.analysis.exits import Exit, all_exits, arrows_among, reachable
from gamespec_compiler.graph import effects
from gamespec_compiler.graph.effects import End, If
from gamespec_compiler.graph.rules import RuleGraph, State
from gamespec_compiler.sources import Span


@frozen
class Ending:
    label: str
    meaning: str
    spans: tuple[Span, ...]
    end: int  # the site of the `end`
    entries: tuple[int, ...]  # the sites of the arrows, one of which is followed on the way; or none


def list_endings(graph: RuleGraph, say: Say) -> list[Ending]:
    exits = all_exits(graph)
    arrows, deciding = arrows_among(exits), [at for at, state in enumerate(graph.states) if state.decision]
    playing = reachable(deciding, ((head, tail) for tail, head in arrows))  # a decision can still come from these
    closing = reachable((at for at, state in enumerate(graph.states) if not (state.is_part or at in playing)), arrows)
    playing |= set(range(len(graph.states))) - closing  # the lines after a last decision go with it
    endings = []
    entries: dict[int, list[Exit]] = defaultdict(list, {} if 0 in playing else {0: []})
    for exit in (exit for exit in exits if exit.state in playing):
        if isinstance(way := exit.way, End):
            state = graph.states[exit.state]
            meaning = say("Ends at `{line}` in {place}.", line=way.text, place=_place(graph, exit, say))
            endings.append(Ending(f"{state.name}: {_reason(graph, exit)}", meaning, (way.span,), way.site, ()))
        elif way.state not in playing:
            entries[way.state].append(exit)
    onward = {entry: reachable([entry], arrows) for entry in entries}
    for entry, ways_in in entries.items():
        ends = [exit for exit in exits if exit.state in onward[entry] and isinstance(exit.way, End)]
        is_shared = any(entry in states for other, states in onward.items() if other != entry)
        endings += [
            _closing_ending(graph, graph.states[entry], ways_in, end, is_shared, len(ends) > 1, say) for end in ends
        ]
    return _numbered(endings)


def _closing_ending(
    graph: RuleGraph, entry: State, arrows: list[Exit], end: Exit, is_shared: bool, has_others: bool, say: Say
) -> Ending:
    doc = " ".join(Wording(graph).with_options(entry.doc).split())
    label, meaning = entry.name, doc or say("Ends by way of `{state}`.", state=entry.name)
    if is_shared:  # other endings pass through this state too, so its name and its doc comment say nothing
        sources = dict.fromkeys(graph.states[arrow.state].name for arrow in arrows)
        label = f"{entry.name} from {', '.join(sources)}"
        ways = [say("from {place}", place=_place(graph, arrow, say)) for arrow in arrows]
        joint = say("or")
        meaning = say("Play goes straight to `{state}` {ways}.", state=entry.name, ways=f", {joint} ".join(ways))
    if has_others:
        label += f": {_reason(graph, end)}"
    return Ending(label, meaning, (entry.span, end.way.span), end.way.site, tuple(arrow.way.site for arrow in arrows))


def _reason(graph: RuleGraph, exit: Exit) -> str:
    """What tells it from the other exits of its state."""
    text_name = graph.lines[exit.after.line].name if isinstance(exit.after, effects.Say) else ""
    return text_name or _condition(exit) or (exit.move.name if exit.move else exit.way.text)


def _place(graph: RuleGraph, exit: Exit, say: Say) -> str:
    place, condition = f"`{graph.states[exit.state].name}`", _condition(exit)
    place = say("{place} after the move `{move}`", place=place, move=exit.move.name) if exit.move else place
    return say("{place} if `{condition}`", place=place, condition=condition) if condition else place


def _condition(exit: Exit) -> str:
    """Of the innermost `if`."""
    for branch in reversed(exit.branches):
        if isinstance(branch.effect, If) and branch.effect.text:  # the compiler's own have none
            return branch.effect.text if branch.holds else f"not ({branch.effect.text})"
    return ""


def _numbered(endings: list[Ending]) -> list[Ending]:
    seen = Counter[str]()
    distinct = []
    for ending in endings:
        seen[ending.label] += 1
        number = f" #{seen[ending.label]}" if seen[ending.label] > 1 else ""
        distinct.append(evolve(ending, label=ending.label + number))
    return distinct
