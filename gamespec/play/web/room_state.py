"""All that is kept of a table besides its match: who is there, and what is going on between them.

These classes are stored as JSON, so their fields are part of the database's format. A new one needs a default.
"""

import json
from contextlib import suppress
from typing import Literal

import cattrs
from attrs import Factory, define, frozen

from gamespec.errors import FileError
from gamespec.match import Match
from gamespec.play.undo import Undo
from gamespec.play.web.wire import encoded

HOST = "host"  # in place of a token's digest


@define
class Person:
    name: str  # empty for a host who gave none
    seat: int | None = None
    has_sat: int | None = None  # in this match. Having seen those cards, they can take no other seat


@frozen
class UndoRequest:
    undo: Undo
    awaited: tuple[int, ...]  # the seats that have yet to agree


@frozen
class Notice:
    """It stands until a person moves."""

    about: Literal["undone", "declined", "rules"]  # a key of `updates.NOTICES`
    name: str = ""


@define
class RoomState:
    spec: str  # its path
    folders: list[str]  # of its pictures
    people: dict[str, Person] = Factory(dict)  # by the digests of their tokens
    era: int = 0  # counts the times that the match was changed other than by a move
    failure: str = ""  # why the table has stopped
    request: UndoRequest | None = None
    notice: Notice | None = None

    def dump(self) -> str:
        return encoded(cattrs.unstructure(self))

    @staticmethod
    def parse(text: str, match: Match) -> "RoomState":
        with suppress(ValueError, TypeError, cattrs.BaseValidationError):
            if (state := cattrs.structure(json.loads(text), RoomState))._fits(match):
                return state
        raise FileError("The stored table is damaged.")

    def _fits(self, match: Match) -> bool:
        seats = [one.seat for one in self.people.values() if one.seat is not None]
        asked = [self.request.undo.seat, *self.request.awaited] if self.request else []
        return (
            HOST in self.people
            and len({*seats}) == len(seats)
            and {*seats, *asked} <= {*range(match.game.players)}
            and not (self.request and self.request.undo.length not in range(len(match.turns) + 1))
        )

    def at(self, seat: int) -> str | None:
        return next((who for who, person in self.people.items() if person.seat == seat), None)
