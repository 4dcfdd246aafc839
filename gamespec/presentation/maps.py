"""Where the places of a map stand. A spec gives only the routes.

The places stand in layers, by their distance from one end of the map, so that a route joins two of one layer or of
neighbouring layers, and never has to pass under a third place on its way. Within the layers, neighbours change places
for as long as that untangles or shortens the routes.
"""

import itertools
from functools import lru_cache

from gamespec_compiler.graph.boards import reach
from gamespec_compiler.graph.grids import Table

_MOST_ROUNDS = 8
_CROSSING = 4  # costs as much as this many steps across
_MOST_UNTANGLED = 60  # routes. With more, counting the crossings would hold up the table


@lru_cache(maxsize=8)
def lay_map(routes: Table) -> tuple[tuple[int, float], ...]:
    """For each place, its layer, and how far across the map it stands, from 0 to 1."""
    layers = _layers(routes)
    pairs = [(start, end) for start, ends in enumerate(routes) for end in ends if start < end]
    if len(pairs) <= _MOST_UNTANGLED:
        _untangle(layers, pairs)
    widest, spots = max(map(len, layers)), _spots(layers)
    return tuple((spots[place][0], round(0.5 + spots[place][1] / widest, 4)) for place in range(len(routes)))


def _layers(routes: Table) -> list[list[int]]:
    """Islands follow one another."""
    layers, left = list[list[int]](), set(range(len(routes)))
    while left:
        reaches = (reach(routes, start, left) for start in sorted(reach(routes, min(left), left)))
        steps = max(reaches, key=lambda steps: (max(steps.values()), -_widest(steps)))
        layers += ([*layer] for _, layer in itertools.groupby(steps, steps.__getitem__))
        left -= steps.keys()
    return layers


def _widest(steps: dict[int, int]) -> int:
    return max(len([*layer]) for _, layer in itertools.groupby(steps.values()))


def _untangle(layers: list[list[int]], pairs: list[tuple[int, int]]) -> None:
    best = _tangle(layers, pairs)
    for _ in range(_MOST_ROUNDS):
        before = best
        for layer in layers:
            for one, other in itertools.combinations(range(len(layer)), 2):
                layer[one], layer[other] = layer[other], layer[one]
                if (tangle := _tangle(layers, pairs)) < best:
                    best = tangle
                else:
                    layer[one], layer[other] = layer[other], layer[one]
        if best == before:
            return


def _spots(layers: list[list[int]]) -> dict[int, tuple[int, float]]:
    """Each place's layer, and how many steps it stands from the middle of that."""
    return {place: (at, n - (len(layer) - 1) / 2) for at, layer in enumerate(layers) for n, place in enumerate(layer)}


def _tangle(layers: list[list[int]], pairs: list[tuple[int, int]]) -> float:
    spots = _spots(layers)
    lines = [sorted((spots[start], spots[end])) for start, end in pairs]
    onward = [(a, b) for a, b in lines if a[0] != b[0]]
    crossings = sum(
        a[0] == c[0] and (a[1] - c[1]) * (b[1] - d[1]) < 0 for (a, b), (c, d) in itertools.combinations(onward, 2)
    )
    detours = sum(a[0] == b[0] and b[1] - a[1] > 1 for a, b in lines)
    return _CROSSING * (crossings + detours) + sum((a[1] - b[1]) ** 2 for a, b in lines)
