"""What a seat has heard, and the positions that it imagines, on either engine."""

import pytest

from tests.native.parity import Twin


def said(match, seat):
    return [entry["text"] for entry in match.log(seat) if entry["type"] == "say"]


def in_python(match, seat, count):
    return [match.imagine(seat, seed).position for seed in range(count)]


def in_native_code(match, seat, count):
    """As searches of the usual strength get them, ten from each. Only the piles and the cells are filled in."""
    twin, worlds = Twin(match.game), []
    for seed in range(count):
        if seed % 10 == 0:
            twin.block = twin.machine.prepared(match.game.graph, match.position, match.witness(seat), seed, 300)
        twin.call("imagine", seed)
        worlds.append(world := match.position.copy())
        world.piles, world.cells = twin.pieces(), twin.cells()
    return worlds


engines = pytest.mark.parametrize("imagine", [in_python, in_native_code])
