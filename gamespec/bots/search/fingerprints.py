"""Fingerprints of what the chooser can see. Positions with the same one are one node of the search."""

from gamespec.interpreter.chance import GAMMA, derive
from gamespec.native.ir.code import Variable
from gamespec.native.ir.values import Int
from gamespec.native.rules.chance import mix
from gamespec.native.rules.knowledge import Knowledge
from gamespec.native.rules.lists import stretch
from gamespec.native.rules.world import World
from gamespec_compiler.graph.types import Sort, Type


def fingerprint(world: World) -> Int:
    code, graph, knowledge = world.code, world.graph, Knowledge(world, tracked=True)
    so_far = code.variable(world.state.value * graph.players + world.chooser.value)
    for at, held in enumerate(graph.variables):
        if held.visibility == "hidden" and held.type.sort is not Sort.PIECE:
            continue
        size = held.size // graph.players if held.visibility == "private" else held.size
        for nth in code.count(size):
            offset = nth + world.chooser.value * size if held.visibility == "private" else nth
            if lengths := world.list_lengths.get(at):
                _add(so_far, lengths[offset])
                for item in stretch(world.cells[at], offset * lengths.high, lengths[offset]):
                    _add_value(world, knowledge, so_far, held.type, item)
            else:
                _add_value(world, knowledge, so_far, held.type, world.cells[at][offset])
    for at, zone in enumerate(graph.zones):
        is_hidden = zone.visibility == "hidden"
        for offset in code.count(zone.size):
            pile = world.pile(at, offset)
            height = world.height(pile)
            if zone.hides_count:
                is_own = (offset // max(1, zone.size // graph.players) == world.chooser.value) & int(not is_hidden)
                height = is_own.select(height, 0)
            _add(so_far, height)
            for index in code.count(height):
                seen = knowledge.fields_known(world.pieces[pile.start + index], world.chooser.value)
                with code.when(seen):
                    sighting = _sighting(world, world.pieces[pile.start + index], pile.kind, seen)
                    _add(so_far, sighting + (index << 16))
    return mix(so_far.value)


def _add_value(world: World, knowledge: Knowledge, so_far: Variable, held: Type, value: Int) -> None:
    """A piece counts by what the chooser knows of its face."""
    if held.sort is not Sort.PIECE:
        _add(so_far, value)
    elif world.graph.pieces:
        piece, kind = value.at_least(0), world.graph.kind_index(held.name)
        sighting = _sighting(world, piece, kind, knowledge.fields_known(piece, world.chooser.value))
        _add(so_far, (value < 0).select(value, sighting))


def _sighting(world: World, piece: Int, kind: int, seen: Int) -> Int:
    sighting = seen
    for field in range(len(world.graph.kinds[kind].fields)):
        sighting += ((seen >> field) & 1).select(world.field(piece, kind, field) * derive(0, field), 0)
    return sighting


def _add(so_far: Variable, value: Int) -> None:
    so_far.value = (so_far.value ^ (so_far.value >> 29)) * GAMMA + value
