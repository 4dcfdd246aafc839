"""Sorting a game's states into its setup, the steps of play and the endings."""

from attrs import frozen

from gamespec.presentation.calls import all_within
from gamespec_compiler.analysis.exits import reachable
from gamespec_compiler.semantics import tree


@frozen
class OrderOfPlay:
    setup: tree.State | None  # the first state, unless it asks a player or ends the game
    steps: tuple[tree.State, ...]  # each comes after one that leads to it, and otherwise as the author has them
    endings: tuple[tree.State, ...]  # after these nobody decides anything


def order_of_play(rules: tree.RuleTree) -> OrderOfPlay:
    """A state that nothing leads to is left out."""
    states = rules.each(tree.State, "state")
    numbers, parts = {state.name: at for at, state in enumerate(states)}, [[*all_within(one)] for one in states]
    onward = [{numbers[part.state] for part in own if isinstance(part, tree.Jump)} for own in parts]
    asking = [at for at, own in enumerate(parts) if any(isinstance(part, tree.Decision) for part in own)]
    playing = reachable(asking, ((head, tail) for tail, heads in enumerate(onward) for head in heads)) or {0}
    order, waiting = list[int](), {0}
    while waiting:
        order.append(min(waiting))
        waiting = (waiting | onward[order[-1]]) - {*order}
    has_setup = 0 not in asking and not any(isinstance(part, tree.End) for part in parts[0])
    rest = order[has_setup:]
    return OrderOfPlay(
        states[0] if has_setup else None,
        tuple(states[at] for at in rest if at in playing),
        tuple(states[at] for at in rest if at not in playing),
    )
