"""What the arguments of the legal moves point at, in the terms of the chooser's view."""

from functools import partial
from typing import NamedTuple

from gamespec.interpreter.position import Position
from gamespec.interpreter.program import Program
from gamespec.seats.witness import Witness
from gamespec_compiler.graph.types import Sort, Type


class Target(NamedTuple):
    """A piece, as in `("hand[P1]", 3)` for the third from the bottom, or any other value, as in `("Cell", "a1")`."""

    within: str
    which: int | str | None  # None for a blind pick, which may be any of several pieces that the view tells apart


def targets_of(program: Program, p: Position, witness: Witness | None) -> list[tuple[Target, ...]]:
    """For each of `p.choices`. Only the chooser may be told them, and the witness is the one behind their view."""
    target = partial(target_of, program, p, witness)
    types = [[one.source.type for one in lister.rule.parameters] for lister in program.stages[p.state].listers]
    return [tuple(map(target, types[rule], values)) for rule, values in p.choices]


def target_of(program: Program, p: Position, witness: Witness | None, held: Type, value: int) -> Target:
    if held.sort is Sort.PIECE:
        return Target(program.layout.pile_name(p.where[value]), _place_in_view(program, p, value, witness))
    return Target(held.name, held.word(value))


def _place_in_view(program: Program, p: Position, piece: int, witness: Witness | None) -> int | None:
    """Moves go by the bits, while the view may remember more of another's hand: its order, or what it holds."""
    knowledge, pile = program.knowledge, p.where[piece]
    if witness and pile in witness.memory.pools.of:
        return None
    if not witness or all(witness.memory.slots[one].is_placed for one in witness.memory.piles[pile]):
        return p.piles[pile].index(piece) + 1
    shown = [witness.memory.slots[one].seen for one in witness.sight.listed(witness.memory.piles[pile])]
    offered = knowledge.arranged(p, p.piles[pile], witness.seat)
    if shown == [knowledge.glimpse(p, one, witness.seat) for one in offered]:
        return offered.index(piece) + 1
    seen = knowledge.glimpse(p, piece, witness.seat)
    return shown.index(seen) + 1 if None not in seen and seen in shown else None
