"""The variables as one seat has them.

It sees the cells of open variables, and its own of private ones. Any other cell is like a passing name that outlasts a
decision: it has a value if the seat could work that out, and otherwise a `Secret`. A piece is the number of its slot,
and the cells that hold pieces are never seen: nobody learns where a card lies because a rule has remembered it.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile
from typing import Any

from gamespec.interpreter.position import Layout
from gamespec.seats.reckoning import Reckoner, Scene, Secret, Unknown
from gamespec_compiler.graph.effects import Assign
from gamespec_compiler.graph.rules import MoveRule, RuleGraph
from gamespec_compiler.graph.types import NONE, Sort


class Variables:
    def __init__(self, layout: Layout, seat: int) -> None:
        self.declared = [held for held in layout.graph.variables for _ in range(held.size)]  # of each cell
        self.owners = [
            index[0] if held.visibility == "private" else None
            for held in layout.graph.variables
            for index in held.indexes()
        ]
        self.is_seen = [
            held.type.sort is not Sort.PIECE and (held.visibility == "open" or owner == seat)
            for held, owner in zip(self.declared, self.owners, strict=True)
        ]
        self._some_piece = {layout.graph.kinds[piece.kind].name: at for at, piece in enumerate(layout.graph.pieces)}
        self.cells_of = list(map(range, layout.first_cell, layout.first_cell[1:]))
        self.unseen_of = [[cell for cell in cells if not self.is_seen[cell]] for cells in self.cells_of]
        self.unseen = [cell for cells in self.unseen_of for cell in cells]
        self.of_pieces = [cell for cell in self.unseen if self.declared[cell].type.sort is Sort.PIECE]
        self.notepad = [at for at, held in enumerate(self.declared) if held.is_internal and self.owners[at] == seat]
        self.out_of_sight = {at for at, cells in enumerate(self.cells_of) if len(cells) == len(self.unseen_of[at])}

    def default(self, cell: int) -> Any:
        return () if self.declared[cell].type.many else self.declared[cell].default

    def makeshift(self, cell: int) -> Any:
        """For want of any guess. Where the rules keep a piece for themselves, they count on there being one."""
        held = self.declared[cell]
        if held.is_internal and held.type.sort is Sort.PIECE and not held.type.many:
            return self._some_piece.get(held.type.name, NONE)
        return self.default(cell)

    def masked(self, cells: list[Any]) -> list[Any]:
        """With None for those that are not seen."""
        if self.unseen:
            cells = cells.copy()
            for cell in self.unseen:
                cells[cell] = None
        return cells

    def unknown(self, cells: list[Any]) -> list[int]:
        return [cell for cell in self.unseen if type(cells[cell]) is Secret]

    def forget(self, scene: Scene, variables: Iterable[int]) -> None:
        """They may have been set out of sight."""
        for variable in variables:
            for cell in self.unseen_of[variable]:
                scene.cells[cell] = Secret()

    def settle(self, scene: Scene, reckoner: Reckoner) -> None:
        """Before a decision: writes down what has come out, and holds on to the slots that the rest may need."""
        memory, named, horizon = scene.memory, set[int](), 0
        for cell in self.unknown(scene.cells):
            secret = scene.cells[cell]
            if secret.scene or secret in memory.outcomes:
                with suppress(Unknown):
                    scene.cells[cell] = reckoner.reveal(secret, scene)
            if scene.cells[cell] is secret and secret.scene:
                horizon = max(horizon, secret.scene.horizon)
        for cell in self.of_pieces:
            if type(held := scene.cells[cell]) is not Secret and held not in (NONE, ()):
                scene.cells[cell] = held = scene.current(held)
                named.update(pieces_in(held))
        memory.held, memory.horizon = named, horizon


def notes_of(graph: RuleGraph, step: MoveRule) -> int:
    """How many of its first lines only note what was chosen. They differ from move to move, and the rest do not."""
    notes = (isinstance(one, Assign) and graph.variables[one.target.variable].is_internal for one in step.effects)
    return 0 if step.step == "whole" else len(list(takewhile(bool, notes)))


def pieces_in(held: int | tuple[int, ...]) -> list[int]:
    pieces = [*held] if isinstance(held, tuple) else [held]
    return [piece for piece in pieces if piece != NONE] if NONE in pieces else pieces


def with_pieces(held: Any, piece_of: Any) -> Any:
    """What a cell of pieces holds, with another number for each."""
    if isinstance(held, tuple):
        return tuple([with_pieces(one, piece_of) for one in held])
    return held if held == NONE else piece_of(held)
