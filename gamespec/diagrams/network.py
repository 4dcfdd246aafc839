"""The rule flow as a NetworkX graph."""

import networkx as nx

from gamespec.diagrams.flow import Box
from gamespec.diagrams.tracing import trace
from gamespec.errors import UsageError
from gamespec.game import Game
from gamespec.presentation.prose.lines import LineProse


def to_networkx(game: Game) -> nx.MultiDiGraph:
    """A node for each state, by its name, and for each way of ending, like "end: turn wins".

    There is an edge for each `->` and `end`. Nodes have a `kind` ("decision", "step", "chance" or "ending"),
    a `label` and a `doc`. Edges have the name of their `move` (None for an automatic one), that move's `guard`
    and their own `condition`, both in words. `graph` holds the `title` and the `start`.

    The other boxes of the diagram are nodes too, with the node that they are `part_of`: an action that asks
    ("action claims"), a group of `when`s ("when move play"), and the later steps of a state or an action. They add
    the kinds "reaction", "together", "effects" and "result". An edge with `uses` set leads to an action or a group,
    from which play comes back.
    """
    if not isinstance(game, Game):
        raise UsageError(f"`to_networkx` takes a game from `gamespec.load`, not {game!r:.40}.")
    flow, prose = trace(game), LineProse(game)
    network, boxes = nx.MultiDiGraph(title=flow.title, start=flow.start), {box.key: box for box in flow.boxes}

    def add_ending(box: Box) -> str:
        assert box.end
        network.add_node(name := f"end: {box.end.outcome.text}", kind="ending", label=prose.outcome(box.end), doc="")
        return name

    for box in (box for box in flow.boxes if box.is_stop or box.kind == "result"):
        owner = {} if box.is_state else {"part_of": box.state}
        network.add_node(box.key, kind="step" if box.outcome else box.kind, label=box.title, doc=box.doc, **owner)
    leaving = flow.leaving()
    for box in (box for box in flow.boxes if box.is_stop):
        if box.outcome:
            network.add_edge(box.key, add_ending(box), move=None, guard="", condition="")
        for first in leaving[box.key]:
            move = {"move": first.rule or None, "guard": first.condition if first.rule else ""}
            for arrow in leaving[first.head] if boxes[first.head].is_fork else [first]:
                head = boxes[arrow.head]
                name = add_ending(head) if head.kind == "ending" and not head.is_stop else head.key
                network.add_edge(box.key, name, **move, condition=arrow.test, **{"uses": True} if arrow.is_link else {})
    return network
