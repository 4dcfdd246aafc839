"""Choosing a layout. Graphviz's result depends much on the order of its input, so several orders are tried.

Points are complex numbers here, which makes their arithmetic short.
"""

import cmath
import json
import math
from itertools import combinations, islice, pairwise
from typing import Any

from gamespec.diagrams.dot import dot_variations
from gamespec.diagrams.flow import Flow
from gamespec.diagrams.graphviz import render

A4 = (595.0, 842.0)  # in points
_EFFORT = 500  # arrows to lay out, over all tries
_MOST_TRIES = 16
_NEAR = 9  # points: two ends this close look like one, and a label any further off looks lost

# What each flaw costs, as a share by which the print would be smaller.
_CROSSING, _CROWDED_END, _LOST_LABEL, _STRUCK_LABEL, _BEND = 0.08, 0.025, 0.015, 0.1, 0.006


def best_variation(flow: Flow) -> int:
    arrows = len(flow.arrows) or 1
    tries = min(_MOST_TRIES, 2 * arrows, _EFFORT // arrows)
    scores = [_ugliness(dot) for dot in islice(dot_variations(flow), tries if tries > 1 else 0)]
    return scores.index(min(scores)) if scores else 0


def best_dot(flow: Flow, variation: int | None = None) -> str:
    """A variation that was found for a similar flow saves the search, and keeps the two pictures alike."""
    return next(islice(dot_variations(flow), best_variation(flow) if variation is None else variation, None))


def size_of(dot: str) -> tuple[float, float]:
    return _size(json.loads(render(dot, "json0")))


def _size(layout: dict[str, Any]) -> tuple[float, float]:
    *_, width, height = layout["bb"].split(",")
    return float(width), float(height)


def _ugliness(dot: str) -> float:
    """Prefers what prints large on an upright page, with short arrows that are easy to tell apart."""
    layout = json.loads(render(dot, "json"))
    width, height = _size(layout)
    edges = [edge for edge in layout.get("edges", ()) if "pos" in edge]
    curves, labels = [_curve(edge["pos"]) for edge in edges], [_text_lines(edge) for edge in edges]
    ends = [end for edge in edges for end in _ends(edge["pos"])]
    length = sum(abs(to - start) for curve in curves for start, to in pairwise(curve))
    lost = sum(_gap(label, curve) > 2 * _NEAR for label, curve in zip(labels, curves, strict=True) if label)
    return (
        math.log(max(width / A4[0], height / A4[1]))
        + 0.2 * math.log(length + 1)
        + _CROSSING * sum(_cross(one, other) for one, other in combinations(curves, 2))
        + _CROWDED_END * sum(abs(one - other) < _NEAR for one, other in combinations(ends, 2))
        + _LOST_LABEL * lost
        + _BEND * sum(map(_bends, curves))
        + _STRUCK_LABEL * sum(_cross(line, curve) for label in labels for line in label for curve in curves)
    )


def _point(text: str) -> complex:
    x, y = text.split(",")[-2:]
    return complex(float(x), float(y))


def _curve(spline: str) -> list[complex]:
    """Points along it. A spline lists its arrowheads, marked "s," or "e,", and then its Bézier pieces."""
    controls = [_point(point) for point in spline.split() if point[0] not in "se"]
    points = controls[:1]
    for at in range(1, len(controls) - 2, 3):
        a, b, c, d = controls[at - 1 : at + 3]
        points += [(8 * a + 12 * b + 6 * c + d) / 27, (a + 6 * b + 12 * c + 8 * d) / 27, d]
    return points


def _bends(curve: list[complex]) -> float:
    """One sharp bend counts for more than many gentle ones."""
    steps = [to - start for start, to in pairwise(curve) if to != start]
    return sum(cmath.phase(after / before) ** 2 for before, after in pairwise(steps))


def _ends(spline: str) -> list[complex]:
    """The tip of its head, and its tail."""
    tip, first, *rest = spline.split()
    return [_point(tip), _point(first if tip[0] == "e" else rest[-1])]


def _text_lines(edge: dict[str, Any]) -> list[list[complex]]:
    """A stroke through each line of its label."""
    texts = (step for step in edge.get("_ldraw_", ()) if step["op"] == "T")
    return [[start := complex(*text["pt"]) + 3j, start + text["width"]] for text in texts]


def _gap(label: list[list[complex]], curve: list[complex]) -> float:
    def distance(point: complex, start: complex, to: complex) -> float:
        along = min(1, max(0, ((point - start) / (to - start)).real)) if to != start else 0
        return abs(start + along * (to - start) - point)

    return min(distance(end, *step) for line in label for end in line for step in pairwise(curve))


def _cross(one: list[complex], other: list[complex]) -> bool:
    heights = [point.imag for point in one]
    low, high = min(heights), max(heights)
    return any(
        _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0
        for c, d in pairwise(other)
        if (c.imag >= low or d.imag >= low) and (c.imag <= high or d.imag <= high)
        for a, b in pairwise(one)
    )


def _side(start: complex, to: complex, point: complex) -> float:
    return ((to - start).conjugate() * (point - start)).imag
