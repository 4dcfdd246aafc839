"""Where in the rules a match's end is settled."""

from gamespec_compiler.graph.effects import End, Jump
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.walk import walk


def end_sites(graph: RuleGraph) -> list[int]:
    return [part.site for part in walk(*graph.states) if isinstance(part, End)]


def closings(graph: RuleGraph) -> list[tuple[int, int]]:
    """Each way into the states from which no decision can be reached: its own site, and that of the state.

    Such states lead only to others, so a match takes one of these ways at most.
    """
    closing = _closing_states(graph)
    if 0 in closing:
        return [(graph.states[0].site, graph.states[0].site)]
    parts = walk(*(state for index, state in enumerate(graph.states) if index not in closing))
    return [
        (part.site, graph.states[part.state].site) for part in parts if isinstance(part, Jump) and part.state in closing
    ]


def _closing_states(graph: RuleGraph) -> set[int]:
    sources: list[list[int]] = [[] for _ in graph.states]
    for index, state in enumerate(graph.states):
        for part in walk(state):
            if isinstance(part, Jump):
                sources[part.state].append(index)
    closing = set(range(len(graph.states)))
    waiting = [index for index, state in enumerate(graph.states) if state.decision]
    while waiting:
        if (index := waiting.pop()) in closing:
            closing.remove(index)
            waiting += sources[index]
    return closing
