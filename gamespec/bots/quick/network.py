"""The network, as machine code: from a decision to the odds of each choice.

The rows of the position's features are added up, and what is below 0 is dropped. That is the chooser's *outlook*. The
rows of a choice's features are added up too, and the better they agree with the outlook, the higher its logit.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamespec.bots.quick.choices import ChoiceFeatures
from gamespec.bots.quick.table import TableFeatures
from gamespec.bots.quick.tape import Tape
from gamespec.native.ir.memory import Block
from gamespec.native.ir.values import Int, Real
from gamespec.native.ir.vectors import WIDTH, Floats, RealVariable, Sum, Vector, exp_of_minus
from gamespec.native.rules.choices import ChoiceRows
from gamespec.native.rules.world import World
from gamespec_compiler import limits
from gamespec_compiler.analysis.aims import rewards_bluffing
from gamespec_compiler.graph.probes import Probes

LUCK = 2**30  # a pick of so many chooses among the odds
LOGIT = 2**12  # the logit 1, as it stands on the tape
_MOST_OF_A_VERB = 256  # choices that are considered; of more, an even spread
_RESOLVE = 2  # logits count so many times in earnest play, which has no need to try out the doubtful moves


class Choice(NamedTuple):
    """One on the tape."""

    number: Int  # among the legal ones
    at: Int  # where its logit is; its features follow


class Network:
    """Defines `observe()` and `rate()`, which add the position and its rows to the tape, and `decide(luck)`."""

    def __init__(self, world: World, rows: ChoiceRows, probes: Probes, remembered: int = 1) -> None:
        """It has room for the outlooks of so many decisions."""
        self._world, self._code, self._rows, memory = world, world.code, rows, world.memory
        self._must_bluff = rewards_bluffing(world.graph)
        self.tape = tape = Tape(world)
        self.weights, self.outlook = Floats(memory), Floats(memory, remembered)
        self._crowds = tape.new_singles(_MOST_OF_A_VERB + 1)
        self.start, self.seen = memory.cell(0, tape.cells.size), Floats(memory, 1)  # of the last decision
        self.outlook_row = memory.cell()  # where `rate` leaves it
        self.table = TableFeatures(world, tape)
        self.features = ChoiceFeatures(self.table, probes)
        with self._code.function("observe"):
            self.start.value = tape.end.value
            with tape.counted():
                self.table.write()
                self.features.write_probes_of_position()
            self._add_up_position()
            self.position_rows = tape.rows
        with self._code.function("list_choices"):
            self._write_choices(probes)
        self.size = tape.rows * WIDTH + tape.singles
        self.singles = slice(tape.rows * WIDTH + _MOST_OF_A_VERB + 1, self.size)  # but for those of the crowds
        with self._code.function("rate"):
            self._code.call("list_choices")
            self._rate()
        with self._code.function("decide", 1) as (luck,):
            self._decide(luck)

    def first_weights(self) -> NDArray[np.float32]:
        """Every verb is then as likely as any other, however many choices it has."""
        weights = np.zeros(self.size, np.float32)
        outlooks = weights[: self.position_rows * WIDTH]
        outlooks[:] = (np.random.PCG64(0).random_raw(outlooks.size) % 257).astype(np.float32) / 1024 - 0.11
        crowds = self.tape.rows * WIDTH + self._crowds
        weights[crowds + 1 : crowds + _MOST_OF_A_VERB + 1] = [
            -round(math.log(n + 1), 2) for n in range(_MOST_OF_A_VERB)
        ]
        return weights

    def attach(self, block: Block, weights: NDArray[np.float32]) -> None:
        """The caller keeps them alive."""
        self.weights.attach(block, weights)

    def choose(self, luck: Int) -> Int:
        """The index of a choice in the rows. The tape keeps nothing else."""
        self.rate_afresh()
        for choice in () if self._must_bluff else self.choices_of(self.start.value):
            self.tape.cells[choice.at] *= _RESOLVE
        return self._code.call("decide", luck)

    def rate_afresh(self) -> None:
        self.tape.end.value = 0
        self._code.call("observe")
        self._code.call("rate")

    def read_odds(self, block: Block) -> list[tuple[int, float]]:
        """After `rate_afresh`: the index of each choice that was considered, and its chance to be chosen."""
        cells = self.tape.cells.inside(block)[: self.tape.end.read(block)].tolist()
        at, found = cells[0] + 2, list[tuple[int, float]]()
        while at < len(cells):
            found.append((cells[at], math.exp(cells[at + 1] / LOGIT)))
            at += 3 + cells[at + 2]
        total = sum(odds for _, odds in found)
        return [(choice, odds / total) for choice, odds in found]

    def choices_of(self, start: Int) -> Iterator[Choice]:
        """A loop over those of the decision that starts there."""
        cells, code = self.tape.cells, self._code
        first = start + cells[start] + 1
        at = code.variable(first + 1)
        for _ in code.count(cells[first].known_within(0, limits.MOVES)):
            here = at.value
            at.value = here + 3 + cells[here + 2]
            yield Choice(cells[here], here + 1)

    def single(self, feature: Int) -> Int:
        return (feature ^ -1) + self.tape.rows * WIDTH

    def summed(self, choice: Choice) -> tuple[Vector, Real]:
        """Its rows, and its single weights."""
        rows, singles = Sum(self._code), RealVariable(self._code)
        for feature in self.tape.features_at(choice.at + 1):
            for is_single in self._code.cases(feature < 0):
                if is_single:
                    singles.value += self.weights[self.single(feature)]
                else:
                    rows.add(self.weights.row(feature))
        return rows.value, singles.value

    def odds(self, choice: Choice) -> Real:
        """1 for the likeliest, since the logits on the tape are counted down from its."""
        return exp_of_minus(self.tape.cells[choice.at] * -1, LOGIT)

    def total_odds(self, start: Int) -> Real:
        total = RealVariable(self._code)
        for choice in self.choices_of(start):
            total.value += self.odds(choice)
        return total.value

    def _write_choices(self, probes: Probes) -> None:
        """Those of one move stand together in the rows."""
        code, tape, rows = self._code, self.tape, self._rows
        self.features.patterns.mark()
        verbs = {site: at for at, verb in enumerate(probes.verbs) for site in verb.sites}
        verb_at = self._world.memory.table([verbs.get(site, 0) for site in range(self._world.graph.sites)])
        counted, first, last = tape.end.value, code.variable(0), code.variable(0)
        tape.write(0)
        with code.loop() as done:
            code.jump_if(first.value >= rows.count.value, done)
            site = rows.cells[first.value * rows.width]
            with code.loop() as found:
                last.value += 1
                code.jump_if(last.value >= rows.count.value, found)
                code.jump_if(rows.cells[last.value * rows.width] != site, found)
            places = (last.value - first.value).known_within(1, limits.MOVES)
            stride = (places - 1) // _MOST_OF_A_VERB + 1
            count = ((places - 1) // stride + 1).known_within(1, _MOST_OF_A_VERB)
            tape.cells[counted] += count
            with code.block() as written:
                code.switch(verb_at[site], labels := {at: code.label() for at in range(len(probes.verbs))})
                code.jump(written)
                for verb, label in zip(probes.verbs, labels.values(), strict=True):
                    code.place(label)
                    for nth in code.count(count) if verb.types else [code.int(0)]:
                        tape.write(row := first.value + nth * stride)
                        tape.write(0)
                        with tape.counted():
                            if verb.types:
                                tape.write_single(count + self._crowds)
                            arguments = [rows.cells[row * rows.width + 1 + at] for at in range(len(verb.types))]
                            self.features.write(verb, arguments, nth * stride, places)
                    code.jump(written)
            first.value = last.value

    def _add_up_position(self) -> None:
        total = Sum(self._code)
        for feature in self.tape.features_at(self.start.value):
            total.add(self.weights.row(feature))
        self.seen.set_row(0, total.value)

    def _rate(self) -> None:
        code, start, seen, cells = self._code, self.start.value, self.seen.row(0), self.tape.cells
        outlook = seen.where_positive(seen).starting_with_one()
        self.outlook.set_row(self.outlook_row.value, outlook)
        highest = code.variable(-(2**30))
        for choice in self.choices_of(start):
            rows, singles = self.summed(choice)
            logit = (((outlook * rows).total() + singles) * float(LOGIT)).whole().at_least(-(2**29)).at_most(2**29)
            cells[choice.at], highest.value = logit, highest.value.at_least(logit)
        for choice in self.choices_of(start):
            cells[choice.at] -= highest.value

    def _decide(self, luck: Int) -> None:
        """Gives the index of a choice."""
        code, left, chosen = self._code, RealVariable(self._code), self._code.variable(0)
        left.value = self.total_odds(self.start.value) * (luck.real() + 0.5) / float(LUCK)
        for choice in self.choices_of(self.start.value):
            chosen.value, left.value = choice.number, left.value - self.odds(choice)
            with code.when((left.value > 0.0) == 0):
                code.give(choice.number)
        code.give(chosen.value)
