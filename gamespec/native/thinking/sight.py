"""A fingerprint of what the chooser can see. Positions with the same one are one node of the search."""

from gamespec.interpreter.chance import GAMMA, derive
from gamespec.native.ir.values import Int
from gamespec.native.rules.chance import mix
from gamespec.native.rules.knowledge import Knowledge
from gamespec.native.rules.lists import stretch
from gamespec.native.rules.world import World


def fingerprint(world: World) -> Int:
    code, graph, seat = world.code, world.graph, world.chooser.value
    knowledge, so_far = Knowledge(world, tracked=True), code.variable(world.state.value * graph.players + seat)

    def add(value: Int) -> None:
        so_far.value = (so_far.value ^ (so_far.value >> 29)) * GAMMA + value

    for at, held in enumerate(graph.variables):
        for offset in code.count(held.size):
            if lengths := world.list_lengths.get(at):
                add(lengths[offset])
                for item in stretch(world.cells[at], offset * lengths.high, lengths[offset]):
                    add(item)
            else:
                add(world.cells[at][offset])
    for at, zone in enumerate(graph.zones):
        for offset in code.count(zone.size):
            pile = world.pile(at, offset)
            add(world.height(pile))
            for index in code.count(world.height(pile)):
                piece = world.pieces[pile.start + index]
                seen = knowledge.fields_known(piece, seat)
                with code.when(seen):
                    sighting = seen + (index << 16)
                    for field in range(len(graph.kinds[zone.kind].fields)):
                        value = world.field(piece, zone.kind, field) * derive(0, field)
                        sighting += ((seen >> field) & 1).select(value, 0)
                    add(sighting)
    return mix(so_far.value)
