"""A second match that is played beside the real one, and differs from it only in a secret that the rules keep.

A secret bid, or a role that was noted in a private variable, may be given away many moves later. So the twin gets the
same moves and the same luck, for as long as one seat cannot tell the two apart.
"""

from collections.abc import Iterator

from attrs import define

from gamespec.authoring.checks.secrets.traces import Trace
from gamespec.interpreter.position import Choice, Position
from gamespec.interpreter.program import Program
from gamespec_compiler.analysis.inventory import is_piece
from gamespec_compiler.sources import Span


@define
class Twin:
    position: Position
    seat: int  # who must not be able to tell
    origin: Span  # of the secret
    keeper: int | None = None  # who chose it


def keeps_a_difference(program: Program, one: Position, other: Position) -> bool:
    """In a variable, a counter or the size of a pile. Other faces alone can be dealt afresh at any time."""
    if one.cells != other.cells or [*map(len, one.piles)] != [*map(len, other.piles)]:
        return True
    kinds, pieces = program.graph.kinds, zip(program.knowledge.kind_of, one.faces, other.faces, strict=True)
    return any(
        field.is_assigned and mine[at] != theirs[at]
        for kind, mine, theirs in pieces
        if mine != theirs
        for at, field in enumerate(kinds[kind].fields)
    )


def shows_another_face(program: Program, real: Trace, twin: Twin) -> bool:
    """Whether the seat gets to see a field that the twin has otherwise, however late in the stretch."""
    knowledge = program.knowledge
    return any(
        mine[at] != theirs[at]
        for piece, (mine, theirs) in enumerate(zip(real.end.faces, twin.position.faces, strict=True))
        if mine != theirs
        for at in knowledge.fields_known(real.known[piece], knowledge.kind_of[piece], twin.seat)
        if not program.graph.kinds[knowledge.kind_of[piece]].fields[at].is_assigned
    )


def other_secrets(program: Program, p: Position, choice: Choice) -> Iterator[Choice]:
    """The choices that others would take for this one. A piece from a private pile is left to other deals."""
    parameters, private = program.rule_of(p, choice).parameters, program.knowledge.is_private
    typed = enumerate(zip(parameters, choice[1], strict=True))
    free = {at for at, (one, value) in typed if one.is_secret and not (is_piece(one) and private[p.where[value]])}
    for other in p.choices if free else ():
        if other != choice and other[0] == choice[0]:
            differing = {at for at, value in enumerate(other[1]) if value != choice[1][at]}
            yield from [other] * (differing <= free)
