"""The rule flow as a NetworkX graph."""

import networkx as nx

from gamespec.diagrams.exits import exits_of
from gamespec.diagrams.phrases import Phraser
from gamespec.diagrams.tracing import guards_of, trace
from gamespec.errors import UsageError
from gamespec.game import Game
from gamespec_compiler.graph.effects import Jump


def to_networkx(game: Game) -> nx.MultiDiGraph:
    """A node for each state, by its name, and for each way of ending, like "end: turn wins".

    There is an edge for each `->` and `end`. Nodes have a `kind` ("decision", "step", "chance" or "ending"),
    a `label` and a `doc`. Edges have the name of their `move` (None for an automatic one), that move's `guard`
    and their own `condition`, both in words. `graph` holds the `title` and the `start`.
    """
    if not isinstance(game, Game):
        raise UsageError(f"`to_networkx` takes a game from `gamespec.load`, not {game!r:.40}.")
    flow, phraser, states = trace(game), Phraser(game), game.graph.states
    network = nx.MultiDiGraph(title=flow.title, start=flow.start)
    for box in (box for box in flow.boxes if box.is_state):
        network.add_node(box.key, kind="step" if box.outcome else box.kind, label=box.title, doc=box.doc)
    for state in states:
        for move in (None, *(state.decision.moves if state.decision else ())):
            guard = phraser.guard(guards_of(move)) if move else ""
            for exit in exits_of(move.effects if move else state.effects):
                if isinstance(exit.way, Jump):
                    head = states[exit.way.state].name
                else:
                    head = "end: " + exit.way.text.partition(":")[2].strip()
                    network.add_node(head, kind="ending", label=phraser.outcome(exit.way), doc="")
                condition = phraser.condition(exit.tests)
                network.add_edge(state.name, head, move=move.name if move else None, guard=guard, condition=condition)
    return network
