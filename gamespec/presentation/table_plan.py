"""What a game's rules say about how to lay out its table."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Literal, NamedTuple

from attrs import frozen

from gamespec.presentation.memo import once_for_a_game
from gamespec.seats.values import UNKNOWN, Json
from gamespec_compiler.analysis.access import Store, refills
from gamespec_compiler.graph.expressions import Read
from gamespec_compiler.graph.rules import Formula, Indexed, RuleGraph, Variable, Zone
from gamespec_compiler.graph.types import Sort, Type

Shown = Zone | Variable | Formula
Shape = Literal["rows", "sheet", "map", "squares", "hexes"]
MOST_BOXES = 30  # of a score sheet, for each player


class Copy(NamedTuple):
    """One copy of a zone, a variable or a displayed def, in its place."""

    shown: Shown
    key: str  # as a log names it: `hand[P1]`
    under: tuple[str, ...]  # what else it is `per`


class PlacePlan(NamedTuple):
    key: str
    copies: list[Copy]  # that it holds
    pick: Callable[[list[Json]], Sequence[Json]]  # their values, from those of all the copies in its area


@frozen(slots=False)
class AreaPlan:
    """Everything that exists once for each value of a type: a row each, or a cell each if it is a grid."""

    per: Type
    shape: Shape
    contents: tuple[Shown, ...]
    markers: tuple[Variable, ...]  # each points at one of the values, or does so for each player
    turn_markers: tuple[str, ...]  # the variables that say whose decision it is
    order: Variable | None  # a list of the values that are in play, such as a circle of places

    @cached_property
    def places(self) -> dict[str, PlacePlan]:
        held = {self.per.word(value): dict[int, Copy]() for value in self.per.values}
        copies = ((shown, *copy) for shown in self.contents for copy in copies_of(shown))
        for number, (shown, key, path) in enumerate(copies):
            at = [per.name for per in shown.per].index(self.per.name)
            held[path[at]][number] = Copy(shown, key, path[:at] + path[at + 1 :])
        return {
            word: PlacePlan(f"{self.per.name}:{word}", [*own.values()], _picker(*own)) for word, own in held.items()
        }


@frozen
class TablePlan:
    areas: tuple[AreaPlan, ...]  # the last is the players'
    middle: tuple[Shown, ...]  # what is in none of them


@once_for_a_game
def plan_table(graph: RuleGraph) -> TablePlan:
    written = [held for held in graph.variables if not held.is_internal]
    everything: tuple[Shown, ...] = (*written, *graph.gauges, *graph.zones)
    shown = [one for one in everything if "nothing" not in graph.hints.get(one.name, ())]
    assigned = refills(*graph.states)
    steady = [held for at, held in enumerate(graph.variables) if Store("variable", at) not in assigned]
    lineups = [*(held for held in written if "ring" in graph.hints.get(held.name, ())), *steady]
    pointers = [one for one in shown if isinstance(one, Variable) and one.type.sort in (Sort.PLAYER, Sort.ENUM)]
    places = {home.name: home for one in shown if (home := _home(one)) and home.sort is not Sort.PLAYER}
    boards = (one for one in graph.enums if one.is_board)
    places |= {board.name: board for board in boards if any(held.type.name == board.name for held in pointers)}
    choosers = (state.decision.chooser for state in graph.states if state.decision)
    turns = tuple(graph.variables[chooser.variable].name for chooser in choosers if isinstance(chooser, Read))
    areas = []
    for per in (*places.values(), graph.player):
        alike = [held for held in pointers if held.type.name == per.name]
        pawns = () if per.sort is Sort.PLAYER else (graph.player,)
        markers = tuple(held for held in alike if not held.type.many and held.per in ((), pawns))
        orders = [held for held in alike if held.type.many and not held.per and held in lineups and pawns]
        contents = tuple(one for one in shown if (home := _home(one)) and home.name == per.name)
        order = orders[0] if orders and not per.is_board else None
        shape = "rows" if order else _shape(per, contents)
        areas.append(AreaPlan(per, shape, contents, () if shape == "sheet" else markers, turns, order))
    placed = {held.name for area in areas for held in (*area.markers, area.order) if held}
    return TablePlan(tuple(areas), tuple(one for one in shown if not one.per and one.name not in placed))


@lru_cache(maxsize=256)
def copies_of(stored: Indexed) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Each with the key by which a log names it, like `hand[P1]`, and its value for each `per`."""
    return tuple((stored.label(index), tuple(map(Type.word, stored.per, index))) for index in stored.indexes())


@once_for_a_game
def names_by_key(graph: RuleGraph) -> dict[str, tuple[str, ...]]:
    """From `hand[P1]` to `("hand", "P1")`, for each pile and variable, and for a pile that the seat cannot tell."""
    names = {key: (one.name, *path) for one in (*graph.zones, *graph.variables) for key, path in copies_of(one)}
    return names | {UNKNOWN: (UNKNOWN,)}


def _picker(*numbers: int) -> Callable[[list[Json]], Sequence[Json]]:
    return itemgetter(*numbers) if len(numbers) > 1 else lambda values: [values[number] for number in numbers]


def _home(shown: Shown) -> Type | None:
    """The type whose area it is drawn in."""
    boards = sorted((per for per in shown.per if per.is_board), key=lambda per: not per.columns)
    return next(iter(boards), None) or _boxes(shown) or next(iter(shown.per), None)


def _boxes(shown: Shown) -> Type | None:
    """Those of its score sheet, if it is one value for each player and each of a few other things."""
    others = [per for per in shown.per if per.sort is not Sort.PLAYER]
    if isinstance(shown, Zone) or (len(shown.per), len(others)) != (2, 1) or type_of(shown).many:
        return None
    return others[0] if len(others[0].values) <= MOST_BOXES else None


def _shape(per: Type, contents: tuple[Shown, ...]) -> Shape:
    if per.is_board:
        return "map" if per.routes else "hexes" if per.is_hex else "squares"
    has_pieces = any(isinstance(one, Zone) for one in contents)
    return "sheet" if any(map(_boxes, contents)) and not has_pieces else "rows"


def type_of(shown: Variable | Formula) -> Type:
    return shown.type if isinstance(shown, Variable) else shown.value.type
