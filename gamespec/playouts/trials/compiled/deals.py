"""Noticing the pieces that are dealt, and dealing another in the place of one."""

from collections.abc import Iterator, Sequence

from gamespec.native.ir.values import Int
from gamespec.native.rules.chance import Chance, derive
from gamespec.native.rules.choices import ChoiceRows
from gamespec.native.rules.world import World
from gamespec.playouts.trials.compiled.ledger import Ledger
from gamespec.playouts.trials.findings import Count
from gamespec.playouts.trials.subjects import Subjects
from gamespec_compiler.graph.types import Sort


class Deals:
    """It goes through the piles, since `World.where` is not kept up for all of them."""

    def __init__(self, world: World, rows: ChoiceRows, subjects: Subjects, ledger: Ledger) -> None:
        self._world, self._code, self._rows, memory = world, world.code, rows, world.memory
        self._subjects, self._ledger, pieces = subjects, ledger, len(world.graph.pieces)
        self._subject_of = memory.table([subjects.of_dealt(piece) for piece in range(pieces)])
        self._look = memory.cell()  # counts on from game to game, so that nothing has to be cleared
        self._seen_at, self._source = memory.array(pieces), memory.array(pieces)
        self._decks = memory.array(ledger.piles.size)  # by trial: where its piece came from
        self._stand_in, self._luck = memory.cell(), Chance(memory.array(2))

    def look_before_opening(self) -> None:
        self._look_at(range(len(self._world.layout.places)))

    def look_before(self, row: Int) -> None:
        """What is picked is not dealt."""
        rows = self._rows
        self._look_at(self._subjects.decks)
        for column in range(1, rows.width):
            piece = rows.cells[row * rows.width + column]
            with self._code.when(rows.holds(Sort.PIECE, row, self._code.int(column)) & (piece >= 0)):
                self._forget_pile_of(piece)

    def note_since(self, step: Int) -> None:
        ledger, holders = self._ledger, self._subjects.holders
        seats = self._world.memory.table([holders.get(pile, 0) for pile in range(len(self._world.layout.places))])
        for pile in self._each(list(holders)):
            for place in self._places(pile):
                piece = self._world.pieces[place]
                with self._code.when((self._seen_at[piece] == self._look.value) & (self._source[piece] != pile)):
                    ledger.add(subject := self._subject_of[piece], {Count.OFFERED: 1})
                    trial = ledger.draw(step, subject, piece + len(self._subjects), seats[pile])
                    ledger.pieces[trial], ledger.piles[trial], ledger.were_taken[trial] = piece, pile, 1
                    self._decks[trial] = self._source[piece]

    def swap(self, trial: Int) -> Int:
        """Returns whether the other piece is any different."""
        world, piece, deck = self._world, self._ledger.pieces[trial], self._decks[trial]
        self._luck.seed(derive(self._ledger.lucks[trial], 0))
        other = self._start(deck) + self._luck.pick(world.heights[deck])
        self._stand_in.value = stand_in = world.pieces[other]
        for place in self._places(deck):
            with self._code.when(world.pieces[place] == piece):
                world.pieces[place] = stand_in
        world.pieces[other] = piece
        return self._subject_of[stand_in] != self._subject_of[piece]

    def is_replaced(self, trial: Int) -> Int:
        balance = self._code.variable(0)
        for place in self._places(self._ledger.piles[trial]):
            piece = self._world.pieces[place]
            balance.value += (piece == self._stand_in.value) - (piece == self._ledger.pieces[trial])
        return balance.value == 1

    def _look_at(self, piles: Sequence[int]) -> None:
        self._look.value += 1
        for pile in self._each(piles):
            for place in self._places(pile):
                piece = self._world.pieces[place]
                self._seen_at[piece], self._source[piece] = self._look.value, pile

    def _forget_pile_of(self, piece: Int) -> None:
        with self._code.when(self._seen_at[piece] == self._look.value):
            for place in self._places(self._source[piece]):
                self._seen_at[self._world.pieces[place]] = 0

    def _each(self, piles: Sequence[int]) -> Iterator[Int]:
        return (self._world.memory.table(piles)[at] for at in self._code.count(len(piles)))

    def _places(self, pile: Int) -> Iterator[Int]:
        return (self._start(pile) + at for at in self._code.count(self._world.heights[pile]))

    def _start(self, pile: Int) -> Int:
        return self._world.memory.table(self._world.starts)[pile]
