"""The ways in which a game can end, in its author's words.

An `end` line alone says too little, since many games go to one scoring state for several reasons. So an ending is
an `end` together with the state by which play left the decisions behind.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from attrs import evolve, frozen

from gamespec_compiler.graph.effects import Action, Effect, End, For, If, Jump, Say
from gamespec_compiler.graph.rules import RuleGraph, State
from gamespec_compiler.sources import Span


@frozen
class Ending:
    label: str
    meaning: str
    spans: tuple[Span, ...]
    end: int  # the site of the `end`
    entries: tuple[int, ...]  # the sites of the arrows, one of which is followed on the way; or none


@frozen
class _Exit:
    """An arrow or an `end`, with what tells it from the others of its state."""

    effect: Jump | End
    state: int
    move: str
    condition: str  # of the innermost `if`
    text_name: str  # of a named `say` just before it


def list_endings(graph: RuleGraph) -> list[Ending]:
    exits = [list(_exits_of(graph, index)) for index in range(len(graph.states))]
    closing = _closing_states(graph, exits)
    endings = []
    entries: dict[int, list[_Exit]] = defaultdict(list, {0: []} if 0 in closing else {})
    for way in (way for state, ways in enumerate(exits) if state not in closing for way in ways):
        if isinstance(way.effect, End):
            state, reason = graph.states[way.state], _reason(way) or way.effect.text
            meaning = f"Ends at `{way.effect.text}` in `{state.name}`{_if_clause(way)}."
            endings.append(Ending(f"{state.name}: {reason}", meaning, (way.effect.span,), way.effect.site, ()))
        elif way.effect.state in closing:
            entries[way.effect.state].append(way)
    onward = {entry: _reachable(entry, exits) for entry in entries}
    for entry, arrows in entries.items():
        ends = [way for state in onward[entry] for way in exits[state] if isinstance(way.effect, End)]
        is_shared = any(entry in states for other, states in onward.items() if other != entry)
        endings += [_closing_ending(graph, graph.states[entry], arrows, end, is_shared, len(ends) > 1) for end in ends]
    return _numbered(endings)


def _closing_ending(
    graph: RuleGraph, entry: State, arrows: list[_Exit], end: _Exit, is_shared: bool, has_others: bool
) -> Ending:
    label, meaning = entry.name, " ".join(entry.doc.split()) or f"Ends by way of `{entry.name}`."
    if is_shared:  # other endings pass through this state too, so its name and its doc comment say nothing
        sources = dict.fromkeys(graph.states[arrow.state].name for arrow in arrows)
        label = f"{entry.name} from {', '.join(sources)}"
        ways = (f"from `{graph.states[arrow.state].name}`{_if_clause(arrow)}" for arrow in arrows)
        meaning = f"Play goes straight to `{entry.name}` {', or '.join(ways)}."
    if has_others:
        label += f": {_reason(end) or end.effect.text}"
    return Ending(label, meaning, (entry.span, end.effect.span), end.effect.site, tuple(a.effect.site for a in arrows))


def _reason(way: _Exit) -> str:
    return way.text_name or way.condition or way.move


def _if_clause(way: _Exit) -> str:
    return (f" after the move `{way.move}`" if way.move else "") + (f" if `{way.condition}`" if way.condition else "")


def _exits_of(graph: RuleGraph, index: int) -> Iterator[_Exit]:
    def search(effects: tuple[Effect, ...], move: str, condition: str) -> Iterator[_Exit]:
        text_name = ""
        for effect in effects:
            match effect:
                case Jump() | End():
                    yield _Exit(effect, index, move, condition, text_name)
                case If():
                    yield from search(effect.then, move, effect.text)
                    yield from search(effect.otherwise, move, f"not ({effect.text})")
                case For() | Action():
                    yield from search(effect.body, move, condition)
            text_name = graph.lines[effect.line].name if isinstance(effect, Say) else ""

    state = graph.states[index]
    yield from search(state.effects, "", "")
    for rule in state.decision.moves if state.decision else ():
        yield from search(rule.effects, rule.name, "")


def _closing_states(graph: RuleGraph, exits: list[list[_Exit]]) -> set[int]:
    """Those from which no decision can be reached."""
    sources = defaultdict(list)
    for way in (way for ways in exits for way in ways):
        if isinstance(way.effect, Jump):
            sources[way.effect.state].append(way.state)
    closing = set(range(len(graph.states)))
    waiting = [index for index, state in enumerate(graph.states) if state.decision]
    while waiting:
        if (state := waiting.pop()) in closing:
            closing.remove(state)
            waiting += sources[state]
    return closing


def _reachable(start: int, exits: list[list[_Exit]]) -> list[int]:
    found, waiting = set(), [start]
    while waiting:
        if (state := waiting.pop()) not in found:
            found.add(state)
            waiting += [way.effect.state for way in exits[state] if isinstance(way.effect, Jump)]
    return sorted(found)


def _numbered(endings: list[Ending]) -> list[Ending]:
    seen = Counter[str]()
    distinct = []
    for ending in endings:
        seen[ending.label] += 1
        distinct.append(
            evolve(ending, label=f"{ending.label} #{seen[ending.label]}") if seen[ending.label] > 1 else ending
        )
    return distinct
