"""What an argument of a move has to do with the table, as far as the rules say."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from attrs import frozen

from gamespec.presentation.memo import once_for_a_game
from gamespec_compiler.graph.rules import RuleGraph, Zone
from gamespec_compiler.graph.types import Sort, Type
from gamespec_compiler.semantics import tree
from gamespec_compiler.sources import Span

_DEEPEST_CALL = 3


@frozen
class Bearing:
    area: Type | None = None  # whose places its values are
    is_own: bool | None = None  # for a cell: whether it is on the chooser's board or on another's, if that is plain
    columns: Type | None = None  # the grid whose columns its values are named for
    parts: Zone | None = None  # the spread pile whose count bounds it


@once_for_a_game
def bearing_of(rules: tree.RuleTree, move: Span, decision: Span, argument: int) -> Bearing:
    """A bid of 3 has nothing to do with row 3, so a value is a place only if the move uses it as one."""
    graph, written = rules.equipment, rules.move(move)
    name, source = written.arguments[argument]
    held, source = name.type.item, source.items if isinstance(source, tree.Subsets) else source
    if held.columns:
        return Bearing(held, _is_own_board(written, held, rules.at(decision)))
    if held.sort is Sort.PLAYER or held.routes:
        return Bearing(held)
    is_spread = (zone for zone in _counted(source) if "spread" in graph.hints.get(zone.name, ()) and not zone.per)
    if zone := next(is_spread, None):
        return Bearing(parts=zone)
    return Bearing(next(_places(written, name), None), columns=_grid_with_columns(graph, held))


@once_for_a_game
def pile_drawn_from(rules: tree.RuleTree, move: Span) -> Zone | None:
    """For a move with no arguments: the shared pile whose top its first line takes, as `draw` takes the deck's."""
    written = rules.move(move)
    match written.body[0] if written.body and not written.arguments else None:
        case tree.Deal(source=tree.Stored(store=Zone(per=()) as zone)):
            return zone
        case tree.Put(pieces=pieces):
            return _topped([pieces])
        case tree.ActionCall(arguments=arguments):
            return _topped(arguments)
        case _:
            return None


def _topped(values: Sequence[tree.Expression]) -> Zone | None:
    for value in values:
        match value:
            case tree.FunctionCall(name="top", arguments=[tree.Stored(store=Zone(per=()) as zone), *_]):
                return zone
            case _:
                pass
    return None


def _counted(source: tree.Expression) -> Iterator[Zone]:
    for part in tree.walk(source.high) if isinstance(source, tree.Range) else ():
        match part:
            case tree.FunctionCall(name="count", arguments=[tree.Stored(store=Zone() as zone)]):
                yield zone
            case _:
                pass


def _places(lines: tree.Written, name: tree.Local, depth: int = 0) -> Iterator[Type]:
    """The types of whatever it picks a copy of, here or in the actions that it is handed to."""

    def is_it(value: tree.Expression) -> bool:
        return isinstance(value, tree.Local) and value.binder == name.binder

    for part in tree.walk(lines):
        if isinstance(part, tree.Stored):
            yield from (per for per, key in zip(part.store.per, part.keys, strict=False) if is_it(key))
        elif isinstance(part, tree.Assign) and is_it(part.value) and name.type.sort is Sort.ENUM:
            yield name.type
        elif isinstance(part, tree.ActionCall) and depth < _DEEPEST_CALL:
            for parameter, value in zip(part.callee.parameters, part.arguments, strict=False):
                yield from _places(part.callee, parameter, depth + 1) if is_it(value) else ()


def _is_own_board(move: tree.Move, grid: Type, decision: tree.Written) -> bool | None:
    stored = (part for part in tree.walk(move) if isinstance(part, tree.Stored) and grid in part.store.per)
    owners = [key for part in stored for key in part.keys if key.type.sort is Sort.PLAYER]
    if not isinstance(decision, tree.Decision):
        return None
    answers = {owner.text == decision.chooser.text for owner in owners}
    return answers.pop() if len(answers) == 1 else None


def _grid_with_columns(graph: RuleGraph, held: Type) -> Type | None:
    squares = (grid for grid in graph.enums if grid.columns and not grid.is_hex)
    return next((grid for grid in squares if held.words == tuple(ascii_lowercase[: grid.columns])), None)
