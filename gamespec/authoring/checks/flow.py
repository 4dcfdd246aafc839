"""Mistakes in the arrows between states. Any `if` is taken to go either way, so options play no part."""

from collections.abc import Collection, Iterator

import networkx as nx

from gamespec.authoring.checks.findings import Finding, warning
from gamespec.authoring.checks.written_lines import Calls, line_at
from gamespec_compiler.analysis.access import SOME_ZONE, Store, reads, writes
from gamespec_compiler.analysis.exits import all_exits, arrows_among, reachable
from gamespec_compiler.diagnostics import Note, listed
from gamespec_compiler.graph.effects import Bind, For, If, Jump
from gamespec_compiler.graph.expressions import FieldOf
from gamespec_compiler.graph.rules import RuleGraph, State
from gamespec_compiler.graph.walk import parts_of, walk
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.tree import RuleTree, lines_in
from gamespec_compiler.sources import Span

_END = -1  # stands beside the states for every `end`


def check_flow(graph: RuleGraph, rules: RuleTree) -> Iterator[Finding]:
    flow = _written_arrows(graph, rules)
    reached, loops = reachable([0], flow.edges), _endless_loops(graph)
    yield from _find_unreachable_states(graph, rules, flow, reached)
    for loop in loops:
        yield _loop_finding(graph, rules, loop)
    looping = [{graph.states[index].name for index in loop} for loop in loops]
    for trap in sorted(map(sorted, nx.attracting_components(flow.subgraph(reached)))):
        if trap != [_END] and {graph.states[index].name for index in trap} not in looping:
            yield _trap_finding(graph, rules, trap)


def _written_arrows(graph: RuleGraph, rules: RuleTree) -> nx.DiGraph:
    """An arrow in an action or a `when` leaves each state that uses it."""
    numbers = {state.name: index for index, state in enumerate(graph.states) if not state.is_part}
    flow, calls = nx.DiGraph(), Calls()
    flow.add_nodes_from([_END, *numbers.values()])
    for name, index in numbers.items():
        for line in calls.run_by(rules.state(name)):
            if isinstance(line, tree.Jump | tree.End):
                flow.add_edge(index, numbers[line.state] if isinstance(line, tree.Jump) else _END)
    return flow


def _find_unreachable_states(
    graph: RuleGraph, rules: RuleTree, flow: nx.DiGraph, reached: set[int]
) -> Iterator[Finding]:
    """A variant may leave an inherited state behind without a word."""
    for index, state in enumerate(graph.states):
        if index in reached or state.is_part or rules.is_inherited(rules.state(state.name)):
            continue
        hint = f"Lead there with `-> {state.name}`, or delete it. Play starts in `{graph.states[0].name}`."
        if len(rules.headings) > 1:
            hint = f"Lead there with `-> {state.name}`, or with `redirect … to {state.name}`."
        if sources := [graph.states[source].name for source in sorted(flow.predecessors(index)) if source != index]:
            hint = f"Its only arrows come from {listed(sources, 'and')}, which play never reaches either."
        yield Finding("unreachable_state", warning(state.span, f"Play never reaches the state `{state.name}`.", hint))


def _endless_loops(graph: RuleGraph) -> list[list[int]]:
    """Among the arrows that no move lies on. A `repeat` is such a loop of parts."""
    exits, automatic = all_exits(graph), nx.DiGraph()
    for exit in (exit for exit in exits if not exit.move):
        automatic.add_edge(exit.state, exit.way.state if isinstance(exit.way, Jump) else _END)
    reached = automatic.subgraph(reachable([0], arrows_among(exits)))
    components = sorted(map(sorted, nx.strongly_connected_components(reached)))
    loops = (loop for loop in components if len(loop) > 1 or automatic.has_edge(loop[0], loop[0]))
    return [loop for loop in loops if _goes_round_for_ever(graph, automatic, loop)]


def _goes_round_for_ever(graph: RuleGraph, automatic: nx.DiGraph, loop: list[int]) -> bool:
    """Whether the loop has no way out, or changes nothing that its ways out depend on.

    Other loops are honest work, such as skipping the players who are out. If one is endless, play finds it.
    """
    states = [graph.states[index] for index in loop]
    if not any(state.decision for state in states) and not nx.node_boundary(automatic, loop):
        return True
    effects = [effect for state in states for effect in state.effects]
    steering = [parts_of(part)[0] for part in walk(*effects) if isinstance(part, If | For | Bind)]
    read = reads(*steering) | {SOME_ZONE for part in walk(*steering) if isinstance(part, FieldOf)}
    return not _merge_zones(read) & _merge_zones(writes(*effects))


def _merge_zones(stores: set[Store]) -> set[Store]:
    return {SOME_ZONE if store.sort == "zone" else store for store in stores}


def _loop_finding(graph: RuleGraph, rules: RuleTree, loop: list[int]) -> Finding:
    states, check = [graph.states[index] for index in loop], "loop_without_decision"
    hint = "Give the loop a decision, or a way out that depends on something that the loop changes."
    if written := [state for state in states if not state.is_part]:
        message = f"Play can go round {listed((state.name for state in written), 'and')} for ever, with no decision."
        return _finding_about(rules, written, check, message, hint)
    if repeat := next((one for one in states if isinstance(line_at(rules, one.span), tree.Repeat)), None):
        return Finding(check, warning(repeat.span, "This can repeat for ever, with no decision.", hint))
    return Finding(check, warning(states[0].span, "This can set itself off for ever, with no decision.", hint))


def _trap_finding(graph: RuleGraph, rules: RuleTree, trap: list[int]) -> Finding:
    states = [graph.states[index] for index in trap]
    message = f"Once play is in {listed(state.name for state in states)}, no arrow leads to an end."
    hint = "Add a way to finish, such as `if …: end: turn wins`."
    return _finding_about(rules, states, "no_end", message, hint)


def _finding_about(rules: RuleTree, states: Collection[State], check: str, message: str, hint: str) -> Finding:
    span, *others = _places(rules, states)
    return Finding(check, warning(span, message, hint, *(Note(at, "It is here.") for at in others)))


def _places(rules: RuleTree, states: Collection[State]) -> list[Span]:
    """Where to point: the first of the states, or else a variant's own line in them and then that state."""
    written = [rules.state(state.name) for state in states]
    for state, origin in zip(states, written, strict=True):
        if not rules.is_inherited(origin):
            return [state.span]
    for state, origin in zip(states, written, strict=True):
        if own := next(filter(None, map(rules.own_part, lines_in(origin))), None):
            return [own, state.span]
    return [next(iter(states)).span]
