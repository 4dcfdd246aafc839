"""What the rules say about the rolls in a log: which lines speak of them, and which are for the next player's turn."""

import itertools
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from gamespec.presentation.memo import once_for_a_game
from gamespec.presentation.table_plan import names_by_key
from gamespec.seats.values import Json
from gamespec_compiler.analysis.inventory import moves_of
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph.expressions import Expression, Read
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.types import Sort, Type
from gamespec_compiler.graph.walk import Part, walk
from gamespec_compiler.graph.words import ORIGINAL

_Die = tuple[str, str]  # "variable" or "kind", and its name


def is_roll(entry: Json, graph: RuleGraph) -> bool:
    return _die_of(entry, graph) in dice_of(graph)


def is_spoken_of(roll: Json, lines: Sequence[Json], graph: RuleGraph) -> bool:
    """Where a spec does narrate a die, one of its lines may also spell a result out, as in `rolls a 1`."""
    die, by_line = _die_of(roll, graph), _dice_by_line(graph)
    if any(die in by_line.get(line["line"], ()) for line in lines):
        return True
    parts = (part for line in lines for part in graph.lines[line["line"]].templates[ORIGINAL] if isinstance(part, str))
    is_spelt_out = "value" in roll and str(roll["value"]) in re.findall(r"\w+", " ".join(parts))
    return is_spelt_out and any(die in dice for dice in by_line.values())


def next_turn_starts(stretch: Sequence[Json], graph: RuleGraph) -> int:
    """Where, in a move and all that followed it, the first roll comes after the turn has passed. Or else its length."""
    own, passed = _rolled_after(graph, stretch[0]["name"])
    for die, run in itertools.groupby(range(len(stretch)), lambda at: _die_of(stretch[at], graph)):
        if die in passed and die not in own:
            return next(run)
        own = own - {die}
    return len(stretch)


def _die_of(entry: Json, graph: RuleGraph) -> _Die | None:
    if entry["type"] == "chance":
        return "variable", names_by_key(graph).get(entry["variable"], ("",))[0]
    return ("kind", entry["pieces"][0]["kind"]) if entry["type"] == "roll" and entry["pieces"] else None


def _rolled_by(part: Part, graph: RuleGraph) -> _Die | None:
    if isinstance(part, fx.RollVariable):
        return "variable", graph.variables[part.target.variable].name
    return ("kind", graph.kinds[part.kind].name) if isinstance(part, fx.RollField) else None


@once_for_a_game
def dice_of(graph: RuleGraph) -> Mapping[_Die, Type]:
    """Whatever some rule rolls, with its sides."""
    rolls = (part for part in walk(*graph.states) if isinstance(part, fx.RollVariable | fx.RollField))
    return {die: _sides(roll, graph) for roll in rolls if (die := _rolled_by(roll, graph))}


def _sides(roll: fx.RollVariable | fx.RollField, graph: RuleGraph) -> Type:
    if isinstance(roll, fx.RollVariable):
        return graph.variables[roll.target.variable].type
    return graph.kinds[roll.kind].fields[roll.field].type


@once_for_a_game
def _dice_by_line(graph: RuleGraph) -> dict[int, set[_Die]]:
    found: dict[int, set[_Die]] = defaultdict(set)
    for say in (part for part in walk(*graph.states) if isinstance(part, fx.Say)):
        for part in walk(*say.values):
            if isinstance(part, Read):
                found[say.line].add(("variable", graph.variables[part.variable].name))
            if isinstance(part, Expression) and part.type.sort is Sort.PIECE:
                found[say.line].add(("kind", part.type.name))
    return found


@once_for_a_game
def _rolled_after(graph: RuleGraph, move: str) -> tuple[frozenset[_Die], frozenset[_Die]]:
    """Up to the next decision: before any variable that says who chooses is changed, and after."""
    choosers = (decision.chooser for decision, _ in moves_of(graph))
    turns = {
        one.variable for one in choosers if isinstance(one, Read) and not graph.variables[one.variable].is_internal
    }
    rolled, entered = {False: set[_Die](), True: set[_Die]()}, set[tuple[int, bool]]()
    waiting = [(rule.effects, False) for _, rule in moves_of(graph) if rule.name == move and dice_of(graph)]
    while waiting:
        effects, has_passed = waiting.pop()
        for part in walk(*effects):
            has_passed |= isinstance(part, fx.Assign) and part.target.variable in turns
            if die := _rolled_by(part, graph):
                rolled[has_passed].add(die)
            elif isinstance(part, fx.Jump) and (part.state, has_passed) not in entered:
                entered.add((part.state, has_passed))
                waiting.append((graph.states[part.state].effects, has_passed))
    return frozenset(rolled[False]), frozenset(rolled[True])
