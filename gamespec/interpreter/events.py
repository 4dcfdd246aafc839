"""What happened, recorded with enough to tell it later as any seat saw it."""

from attrs import define, frozen

from gamespec_compiler.graph.rules import Face, MoveRule


@define
class Sighting:
    """A piece at one moment, and who knew what of it then."""

    kind: int
    face: Face
    known: int
    place: tuple[int, int] | None = None  # the pile and the position from 1, if all saw it picked from there


Seen = int | Sighting | list[int | Sighting] | None  # None for what cannot be known or worked out


@frozen
class Chose:
    seat: int
    rule: MoveRule
    arguments: tuple[int | Sighting, ...]


@frozen
class Said:
    line: int
    values: tuple[tuple[Seen, ...], ...]  # for each seat, and last for the referee


@frozen
class Handled:
    how: str  # "put", "show", "roll" or "shuffle"
    pile: int  # where the pieces are afterwards
    pieces: tuple[Sighting, ...] = ()
    source: int | None = None
    under: bool = False


@frozen
class Drawn:
    """A variable was rolled or shuffled."""

    variable: int
    offset: int
    value: int | tuple[int, ...]


@frozen
class Passed:
    """Play entered a state, or followed an arrow. No seat's log shows this, as it may depend on secrets."""

    site: int


@frozen
class Ended:
    winners: tuple[int, ...]
    scores: tuple[int, ...]


Event = Chose | Said | Handled | Drawn | Passed | Ended
