"""Choosing a layout. Graphviz's result depends much on the order of its input, so a few orders are tried."""

import json
import math
from itertools import combinations, pairwise

from gamespec.diagrams.dot import to_dot
from gamespec.diagrams.flow import Flow
from gamespec.diagrams.graphviz import render

Point = tuple[float, float]
A4 = (595.0, 842.0)  # in points
_EFFORT = 500  # arrows to lay out, over all tries
_MOST_TRIES = 16
_CROSSING = 0.04  # a crossing is as bad as print that is smaller by this share


def best_dot(flow: Flow) -> str:
    tries = min(_MOST_TRIES, len(flow.arrows), _EFFORT // (len(flow.arrows) or 1))
    candidates = [to_dot(flow, variation) for variation in range(max(tries, 1))]
    return min(candidates, key=_ugliness) if len(candidates) > 1 else candidates[0]


def size_of(dot: str) -> Point:
    *_, width, height = json.loads(render(dot, "json0"))["bb"].split(",")
    return float(width), float(height)


def _ugliness(dot: str) -> float:
    """Prefers what prints large on an upright page, with few crossings and short arrows."""
    layout = json.loads(render(dot, "json0"))
    *_, width, height = map(float, layout["bb"].split(","))
    curves = [_curve(edge["pos"]) for edge in layout["edges"] if "pos" in edge]
    crossings = sum(_cross(one, other) for one, other in combinations(curves, 2))
    length = sum(math.dist(*step) for curve in curves for step in pairwise(curve))
    return math.log(max(width / A4[0], height / A4[1])) + _CROSSING * crossings + 0.3 * math.log(length + 1)


def _curve(spline: str) -> list[Point]:
    """Points along it: the ends and the middle of each Bézier piece. "s," and "e," mark arrowheads."""
    controls = [complex(*map(float, point.split(","))) for point in spline.split() if point[0] not in "se"]
    points = controls[:1]
    for at in range(1, len(controls) - 2, 3):
        start, one, other, end = controls[at - 1 : at + 3]
        points += [(start + 3 * one + 3 * other + end) / 8, end]
    return [(point.real, point.imag) for point in points]


def _cross(one: list[Point], other: list[Point]) -> bool:
    return any(
        _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0
        for a, b in pairwise(one)
        for c, d in pairwise(other)
        if max(a[1], b[1]) >= min(c[1], d[1]) and max(c[1], d[1]) >= min(a[1], b[1])
    )


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
