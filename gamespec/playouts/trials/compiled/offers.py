"""The subjects of the choices in the rows: counting them, and narrowing the rows down for a trial."""

from collections.abc import Iterator

from gamespec.native.ir.values import Int
from gamespec.native.rules.choices import ChoiceRows
from gamespec.native.rules.knowledge import Knowledge
from gamespec.native.rules.world import World
from gamespec.playouts.trials.compiled.ledger import NO_TRIAL, Ledger
from gamespec.playouts.trials.findings import Count
from gamespec.playouts.trials.subjects import EXACT_BITS, LEADING_BITS, ZERO, Subjects
from gamespec_compiler import limits
from gamespec_compiler.graph.types import Sort, Type

_NO_SUBJECT = -1


class Offers:
    def __init__(self, world: World, rows: ChoiceRows, subjects: Subjects, ledger: Ledger) -> None:
        self._world, self._code, self._rows, memory = world, world.code, rows, world.memory
        self._subjects, self._ledger = subjects, ledger
        self._move = memory.cell()  # counts on from game to game, so that nothing has to be cleared
        self._offered_in, self._taken_in, self._trial_of, self._choices_with, self._new = (
            memory.array(len(subjects)) for _ in range(5)
        )
        self.kept = memory.array(limits.MOVES, 0, limits.MOVES)  # the index that each row had before `narrow`
        with self._code.function("subject", 2) as (row, column):
            self._define_subject(row, column)

    def begin_move(self) -> None:
        self._move.value += 1

    def note_offered(self, step: Int) -> None:
        code, count, news = self._code, self._rows.count.value, self._code.variable(0)
        for row in code.count(count):
            for subject in self._subjects_of(row):
                with code.when(self._offered_in[subject] != self._move.value):
                    self._offered_in[subject], self._choices_with[subject] = self._move.value, 0
                    self._new[news.value] = subject
                    news.value += 1
                self._choices_with[subject] += 1
        for at in code.count(news.value):
            subject = self._new[at]
            is_forced = self._choices_with[subject] == count
            self._ledger.add(subject, {Count.OFFERED: 1, Count.FORCED: is_forced})
            self._trial_of[subject] = NO_TRIAL
            with code.when(is_forced == 0):
                self._trial_of[subject] = self._ledger.draw(step, subject, subject, self._world.chooser.value)

    def note_taken(self, row: Int) -> None:
        for subject in self._subjects_of(row):
            with self._code.when(self._taken_in[subject] != self._move.value):
                self._taken_in[subject], self._ledger.were_taken[self._trial_of[subject]] = self._move.value, 1
                self._ledger.add(subject, {Count.TAKEN: 1})

    def narrow(self, wanted: Int, must_take: Int, is_withheld: Int) -> None:
        """Unless that would leave no row."""
        code, rows, left = self._code, self._rows, self._code.variable(0)
        for row in code.count(rows.count.value):
            self.kept[row], has_it = row, code.variable(0, 0, 1)
            for subject in self._subjects_of(row):
                has_it.value |= subject == wanted
            with code.when(must_take.select(has_it.value, (has_it.value & is_withheld) ^ 1)):
                rows.cells.copy(left.value * rows.width, rows.cells, row * rows.width, rows.width)
                self.kept[left.value] = row
                left.value += 1
        rows.count.value = (left.value > 0).select(left.value, rows.count.value)

    def _subjects_of(self, row: Int) -> Iterator[Int]:
        """A loop, as `Subjects.of_choice`."""
        for column in self._code.count(self._rows.width):
            subject = self._code.call("subject", row, column)
            with self._code.when(subject != _NO_SUBJECT):
                yield subject

    def _define_subject(self, row: Int, column: Int) -> None:
        """Tables give the type and the first subject of each cell, so the code does not grow with the moves."""
        code, rows, table = self._code, self._rows, self._world.memory.table
        types: dict[Type, int] = {}
        firsts, typed = [_NO_SUBJECT] * self._world.graph.sites * rows.width, [0] * self._world.graph.sites * rows.width
        for site, families in self._subjects.arguments_at.items():
            firsts[site * rows.width] = self._subjects.verb_at.get(site, _NO_SUBJECT)
            for cell, family in enumerate(families, site * rows.width + 1):
                assert family.type
                firsts[cell], typed[cell] = family.first, types.setdefault(family.type, len(types) + 1)
        at, value = rows.cells[row * rows.width] * rows.width + column, rows.cells[row * rows.width + column]
        first = table(firsts)[at]
        code.switch(table(typed)[at], labels := {number: code.label() for number in types.values()})
        code.give(first)
        for held, number in types.items():
            code.place(labels[number])
            with code.when(value == held.none):
                code.give(first)
            code.give(first + 1 + self._place(value, held))

    def _place(self, value: Int, held: Type) -> Int:
        code, world = self._code, self._world
        if held.sort is Sort.NUMBER:
            size = (value < 0).select(value * -1, value)
            bits = size.bit_length().at_least(EXACT_BITS)
            rough = ((bits - EXACT_BITS - 2) << (LEADING_BITS - 1)) + (size >> (bits - LEADING_BITS)) + 2**EXACT_BITS
            return (bits > EXACT_BITS).select(rough, size) * (value < 0).select(-1, 1) + ZERO
        if held.sort is not Sort.PIECE:
            return value
        kind, looks = world.graph.kind_index(held.name), self._subjects.looks_of(held)
        with code.when(Knowledge(world, tracked=True).knows_face(value, kind, world.chooser.value) == 0):
            code.give(_NO_SUBJECT)
        place = world.by_piece(kind, [looks.likeness[piece] for piece in world.members[kind]], value)
        for field, values in looks.turning.items():
            place = place * len(values) + world.field(value, kind, field) - values.start
        return place
