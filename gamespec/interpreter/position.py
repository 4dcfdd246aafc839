"""Everything that changes during a match, and where each zone and variable lies in it."""

import itertools
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from attrs import Factory, define

from gamespec.interpreter.chance import Chance
from gamespec.interpreter.events import Event, Step
from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Diagnostic
from gamespec_compiler.graph.rules import Face, RuleGraph, Zone
from gamespec_compiler.sources import Span

Choice = tuple[int, tuple[int, ...]]  # which move of the decision, and its arguments


class Fault(Exception):
    """A rule cannot be carried out. The position is then unusable."""

    def __init__(self, span: Span, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(span, message, hint)


@define
class Position:
    piles: list[list[int]]  # the pieces in each, from the bottom
    where: list[int]  # the pile of each piece
    faces: list[Face]
    known: list[int]  # for each piece, who knows which field: see knowledge.py
    cells: list[Any]  # the variables: integers, and tuples for lists
    tally: list[int]  # how often each site has been passed
    chance: Chance
    state: int = 0
    chooser: int | None = None  # None once the match is over
    choices: list[Choice] = Factory(list)
    winners: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()  # once the match is over
    length: int = 0  # decisions so far

    # These matter only while rules are running.
    locals: list[Any] = Factory(list)
    work: int = 0  # what is left of `limits.WORK`
    said: int = 0  # lines of narration since the last decision
    watcher: int = 0  # whose knowledge a watched expression may use
    events: list[Event] | None = None  # None when nobody is listening
    blocks: list[list[Step]] = Factory(list)  # those being recorded, the innermost last

    def copy(self) -> "Position":
        return Position(
            [pile.copy() for pile in self.piles],
            self.where.copy(),
            self.faces.copy(),
            self.known.copy(),
            self.cells.copy(),
            self.tally.copy(),
            self.chance.copy(),
            self.state,
            self.chooser,
            self.choices,
            self.winners,
            self.scores,
            self.length,
            self.locals.copy(),
        )

    def spend(self, work: int, span: Span, hint: str = "") -> None:
        self.work -= work
        if self.work < 0:
            message = f"The rules take more than {limits.WORK:,} steps of work between two decisions."
            raise Fault(span, message, hint or "Look for loops inside loops over long lists, or a loop of states.")


Value = Callable[[Position], Any]  # an expression, ready to be worked out


class Layout:
    """Piles are numbered zone after zone, and cells variable after variable."""

    def __init__(self, graph: RuleGraph) -> None:
        self.graph = graph
        self.first_pile = [0, *itertools.accumulate(zone.size for zone in graph.zones)]
        self.first_cell = [0, *itertools.accumulate(variable.size for variable in graph.variables)]
        self.places: list[tuple[Zone, tuple[int, ...]]] = [
            (zone, index) for zone in graph.zones for index in zone.indexes()
        ]
        self.homes = [self.first_pile[piece.zone] + piece.offset for piece in graph.pieces]  # where each starts

    def piles_of(self, zones: Iterable[int]) -> tuple[int, ...]:
        return tuple(pile for zone in zones for pile in range(self.first_pile[zone], self.first_pile[zone + 1]))

    def cells_of(self, variable: int) -> range:
        return range(self.first_cell[variable], self.first_cell[variable + 1])

    def pile_name(self, pile: int) -> str:
        return self._pile_names[pile]

    @cached_property
    def _pile_names(self) -> list[str]:
        return [zone.label(index) for zone, index in self.places]
