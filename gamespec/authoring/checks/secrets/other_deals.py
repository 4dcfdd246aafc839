"""Another deal of a few pieces, which looks the same to one seat.

`deal_anew` deals every piece anew, and fairly. A proof needs neither, and is tried far more often.
"""

from collections.abc import Sequence

from gamespec.authoring.checks.secrets.traces import Trace, rolled_again
from gamespec.interpreter.chance import Chance
from gamespec.interpreter.program import Program
from gamespec_compiler.analysis.inventory import printed_fields
from gamespec_compiler.graph.rules import Face

_TRIES = 12  # to find a piece to trade with


def other_faces(
    program: Program, dealt: Sequence[Face], trace: Trace, seat: int, lot: Sequence[int], chance: Chance
) -> list[Face]:
    """Each piece of the lot that the trace has read trades its printed face with another, and is rolled again.

    Whatever the seat knows at any moment of the trace stays as it is.
    """
    number = program.knowledge.kind_of[lot[0]]
    kind, faces = program.graph.kinds[number], list(dealt)
    printed = printed_fields(kind)

    def seen(piece: int) -> list[int]:
        return program.knowledge.fields_known(trace.known[piece], number, seat)

    for one in sorted({piece for _, piece in trace.reads}.intersection(lot)):
        for _ in range(_TRIES if set(printed) - set(seen(one)) else 0):
            other = lot[chance.pick(len(lot))]
            differing = {field for field in printed if faces[one][field] != faces[other][field]}
            if differing and differing.isdisjoint(seen(one) + seen(other)):
                mine, theirs = faces[one], faces[other]
                faces[one], faces[other] = _with(mine, theirs, differing), _with(theirs, mine, differing)
                break
        rolled = {at for at, field in enumerate(kind.fields) if field.changes and not field.is_assigned}.difference(
            seen(one)
        )
        for at in sorted(rolled):
            faces[one] = rolled_again(kind, faces[one], at, chance)
    return faces


def _with(face: Face, other: Face, fields: set[int]) -> Face:
    return tuple(other[at] if at in fields else value for at, value in enumerate(face))
