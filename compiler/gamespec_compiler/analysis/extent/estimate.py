"""The extent of a game, from a few rough plays of it."""

import math
from contextlib import suppress
from typing import NamedTuple

from gamespec_compiler.analysis.access import reads
from gamespec_compiler.analysis.bounds import Interval, bounds, hull
from gamespec_compiler.analysis.extent.fillings import find_fillings
from gamespec_compiler.analysis.extent.origins import Origins
from gamespec_compiler.analysis.extent.paths import Extent, GoesRound, TooLarge, longest_path
from gamespec_compiler.analysis.extent.play import RoughPlace, RoughPlay, Sketch
from gamespec_compiler.analysis.extent.ranges import Ranges, find_ranges
from gamespec_compiler.analysis.extent.steering import Steering, find_steering, keep_clocks
from gamespec_compiler.analysis.extent.values import RoughValues, clamped, exactly
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph.rules import Formula, RuleGraph

ALLOWANCE = 160_000  # steps of work for one task
_NOTHING = Sketch({}, {})


class _Played(NamedTuple):
    moves: int
    picks: float
    ends: set[Sketch]


def estimate_extent(graph: RuleGraph) -> Extent:
    origins, ranges, fillings = Origins(graph), Ranges({}, {}), list[fx.Assign]()
    with suppress(TooLarge):
        ranges = find_ranges(graph, origins, ALLOWANCE)
        fillings = find_fillings(RoughValues(graph, ranges.variables, ALLOWANCE), origins, ranges.locals)
    plain, close = (find_steering(graph, origins, fillings, is_close) for is_close in (False, True))
    played = _play(graph, ranges, plain, ALLOWANCE)
    for other in (keep_clocks(graph, origins, plain), close):  # for when there was too much to follow, or too little
        if not played and other != plain:
            played = _play(graph, ranges, other, ALLOWANCE // 4)
    moves, picks, ends = played or (None, math.inf, {_NOTHING})
    if not graph.payoff:
        return Extent(moves, picks, None)
    if played and any(store.sort == "variable" for store in reads(graph.payoff)):
        steering = find_steering(graph, origins, fillings, False, at_end=graph.payoff.value)
        ends = (_play(graph, ranges, steering, ALLOWANCE) or played).ends
    return Extent(moves, picks, _payoffs(graph, graph.payoff, ranges, ends))


def most_picks(graph: RuleGraph, moves: int) -> float:
    """That chance can make in the setup and so many moves. May be infinite."""
    play = RoughPlay(RoughValues(graph, {}, ALLOWANCE), Steering())
    decisions = [RoughPlace(at, _NOTHING) for at, state in enumerate(graph.states) if state.decision and moves]
    with suppress(TooLarge):
        setup, *later = (max((picks for _, picks in play.steps_from(one)), default=0) for one in (None, *decisions))
        return setup + moves * max(later, default=0)
    return math.inf


def _play(graph: RuleGraph, ranges: Ranges, steering: Steering, allowance: int) -> _Played | None:
    play = RoughPlay(RoughValues(graph, ranges.variables, allowance), steering)
    with suppress(GoesRound, TooLarge):
        return _Played(*longest_path(play.steps_from), play.ends)
    return None


def _payoffs(graph: RuleGraph, payoff: Formula, ranges: Ranges, ends: set[Sketch]) -> Interval:
    values, widest = RoughValues(graph, ranges.variables, ALLOWANCE, by_face=True), bounds(graph, payoff.value, {})
    seats = [{payoff.slots[0]: exactly(seat)} for seat in range(graph.players)]
    try:
        found = [values.number(payoff.value, end.stores, seat) for end in ends for seat in seats]
    except TooLarge:
        return _payoffs(graph, payoff, ranges, {_NOTHING}) if len(ends) > 1 else widest
    return clamped(hull(end for one in found for end in one), widest)
