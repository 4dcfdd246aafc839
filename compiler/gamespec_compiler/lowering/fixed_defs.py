"""Lowering the defs that are the same all through a match, so that a rulebook can give their values."""

from attrs import evolve

from gamespec_compiler.analysis.access import reads
from gamespec_compiler.graph.expressions import Constant, Expression, Tally
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.graph.walk import walk
from gamespec_compiler.lowering.build import Builder
from gamespec_compiler.lowering.expressions import write_out
from gamespec_compiler.semantics import tree

_MOST_ARGUMENTS = 30

FixedDefs = dict[tuple[str, str], Expression]  # by name, and by the argument if there is one


def lower_fixed_defs(rules: tree.RuleTree, graph: RuleGraph) -> tuple[RuleGraph, FixedDefs]:
    """Those that take nothing, or one value of a small enum. The graph comes back with room for their locals."""
    b, found = Builder(graph.player, slots=graph.slots), FixedDefs()
    for callee in rules.each(tree.Def, "def"):
        match [name.type for name in callee.parameters]:
            case []:
                calls: dict[str, list[Expression]] = {"": []}
            case [held] if held.sort is Sort.ENUM and not held.many and len(held.values) <= _MOST_ARGUMENTS:
                calls = {held.word(value): [Constant(held, callee.span, value)] for value in held.values}
            case _:
                continue
        if any(isinstance(part, tree.Stored | tree.Times) for part in tree.walk(callee)):
            continue
        for word, arguments in calls.items():
            value = write_out(b, callee, arguments, callee.span)
            if reads(value) or any(isinstance(part, Tally) for part in walk(value)):
                break
            found[callee.name, word] = value
    return evolve(graph, slots=b.slots), found
