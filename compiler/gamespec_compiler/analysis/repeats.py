"""Which lists can never hold an item twice."""

from collections.abc import Container

from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.walk import walk


def has_no_repeats(items: ex.Expression, variables: Container[int]) -> bool:
    """If those variables have none. False if in doubt."""
    match items:
        case ex.Range() | ex.Contents():
            return True
        case ex.Slice(items=whole) | ex.Ranked(source=whole) | ex.Let(body=whole):
            return has_no_repeats(whole, variables)
        case ex.Each(result=ex.Local(slot=slot)) if slot == items.slot:
            return has_no_repeats(items.source, variables)
        case ex.Read():
            return items.variable in variables
        case _:
            return False


def variables_without_repeats(graph: RuleGraph) -> set[int]:
    """A list starts empty, so it has none until it is given some."""
    parts = walk(*graph.opening, *graph.states)
    changes = [part for part in parts if isinstance(part, fx.Assign) and part.target.type.many]
    clean = {at for at, variable in enumerate(graph.variables) if variable.type.many}
    while spoiled := clean & {one.target.variable for one in changes if not has_no_repeats(one.value, clean)}:
        clean -= spoiled
    return clean
