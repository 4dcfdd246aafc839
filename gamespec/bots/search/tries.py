"""The inner loop of a search: making one of the seat's choices in an imagined world, and seeing what comes of it.

At decisions that have come up before, the chooser follows the tree. From the first new one on, everyone plays as the
network would. Each time that a seat chooses again, the critic takes a *look* at how it stands, and after a few looks
the try ends. Its result is their average, with the earlier ones counting more.

Where players know different things, only the searching seat is in the tree. The others would soon learn its cards.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamespec.bots.quick.learning import A_FEATURE, A_STEP_OF_WORK
from gamespec.bots.quick.machine import QuickMachine
from gamespec.bots.quick.network import LUCK
from gamespec.bots.search.deals import FEW_WHIMS, Deals
from gamespec.bots.search.fingerprints import fingerprint
from gamespec.bots.search.reading import Reader
from gamespec.bots.search.tree import NEW, Tree
from gamespec.native.ir.code import Variable
from gamespec.native.ir.memory import Block
from gamespec.native.ir.values import Int, Real
from gamespec.native.ir.vectors import Reals
from gamespec.native.rules.chance import Chance, derive
from gamespec.native.rules.guard import Status
from gamespec.native.rules.imagine import Dealer
from gamespec_compiler import limits
from gamespec_compiler.analysis.aims import points_played_for
from gamespec_compiler.analysis.visibility import has_private_knowledge, is_pure_skill
from gamespec_compiler.graph.types import Sort

MOST_TRIES = 2**15  # in one call
NO_CHOICE = -1
_DEPTH = 100  # decisions in the tree
_HORIZON = 2_000  # decisions; a match that goes on longer is taken as level
_SURE = 200  # wins at once, out of as many deals
_MOST_FINISHERS = 1_000  # choices that are looked through for one
_AN_EDGE = 3  # of work


class Manner(NamedTuple):
    """How tries are made and judged."""

    for_win: float  # these three as in `Scales`
    for_point: float
    usual_lead: float
    boldness: float  # the weight of exploring in the tree, in gain
    patience: float  # the part of a result that each look leaves to later ones
    looks: float
    slips: float  # the part of their moves that the others make at random, however well they have played
    cost: float  # of a decision, in work


class Tries:
    """Defines `begin(seed, tries)`, `finisher()` and `try_choices(first_deal, deals, work)`."""

    def __init__(self, machine: QuickMachine) -> None:
        world, self._rows, self._aims = machine.world, machine.rows, machine.aims
        self._world, self._code, self._network, self._critic = world, world.code, machine.network, machine.critic
        memory, players, code = world.memory, world.graph.players, world.code
        self.dealer = Dealer(world)
        self.reader = Reader(world, self._rows, self.dealer, self._network)
        self._deals, self._tree = Deals(world, self.dealer, self.reader), Tree(memory, self._rows)
        self._first_rows = memory.array(self._rows.cells.size, self._rows.cells.low, self._rows.cells.high)
        self._first_count, self._seat, self._seed = memory.cell(), memory.cell(0, players - 1), memory.cell()
        self._manner, self._luck = Reals(memory, len(Manner._fields)), Chance(memory.array(2))
        self._choices, self._choice_count = memory.array(limits.MOVES), memory.cell()
        self._results, self.work = Reals(memory, 2 * MOST_TRIES), memory.cell()
        self._nodes, self._edges, self._choosers = (memory.array(_DEPTH) for _ in range(3))
        self._path_length, self._awaited = memory.cell(0, _DEPTH), memory.cell()  # a bit for each seat
        self._ended_in_tree, self._has_slipped = memory.cell(0, 1), memory.cell(0, 1)
        # By seat: what it has of its result so far, and the part of that which is still open.
        self._wins, self._leads, self._open = (Reals(memory, players) for _ in range(3))
        self._looks = memory.array(players)
        with code.function("make_choice", 2) as (choice, number):
            code.give(self._make_choice(choice, number))
        with code.function("begin", 2, exported=True) as (seed, tries):
            self._begin(seed, tries)
        with code.function("finisher", exported=True):
            self._finisher()
        with code.function("try_choices", 3, exported=True) as (first_deal, deals, work):
            self._try_choices(first_deal, deals, work)

    def order(self, block: Block, choices: list[int], manner: Manner) -> None:
        self._choices.inside(block)[: len(choices)] = choices
        self._choice_count.write(block, len(choices))
        self._manner.inside(block)[:] = manner

    def results(self, block: Block, deals: int) -> NDArray[np.float64]:
        """For each deal and each choice, the seat's share of the win and its lead. They are NaN if a rule broke."""
        count = self._choice_count.read(block)
        return self._results.inside(block)[: 2 * deals * count].reshape(deals, count, 2).copy()

    def _begin(self, seed: Int, tries: Int) -> None:
        """It leaves the first decision on the network's tape."""
        rows, world = self._rows, self._world
        self._seat.value, self._seed.value, self._first_count.value = world.chooser.value, seed, rows.count.value
        self._first_rows.copy(0, rows.cells, 0, rows.count.value * rows.width)
        self._tree.plant(tries)
        self._deals.begin(derive(seed, 0))

    def _make_choice(self, choice: Int, number: Int) -> Int:
        """The seat's choices name the pieces of the first world, which give way to those now in their places."""
        code, rows = self._code, self._rows
        code.call("deal", number)
        self._world.chance.seed(derive(self._seed.value, 1, number))
        self._luck.seed(derive(self._seed.value, 2, number))
        rows.cells.copy(0, self._first_rows, choice * rows.width, rows.width)
        for column in range(1, rows.width):
            with code.when(rows.holds(Sort.PIECE, code.int(0), code.int(column)) & (rows.cells[column] >= 0)):
                rows.cells[column] = self._deals.stand_in(rows.cells[column])
        return code.call("step", 0)

    def _finisher(self) -> None:
        """Gives a choice that wins at once and alone, however the cards lie."""
        code = self._code
        for choice in code.count(self._first_count.value.at_most(_MOST_FINISHERS)):
            with code.block() as falls_short:
                for number in code.count(_SURE):
                    code.jump_if(code.call("make_choice", choice, number) != Status.FINISHED, falls_short)
                    self._aims.note(always=True)
                    code.jump_if((self._aims.win(self._seat.value) > 0.99) == 0, falls_short)
                code.give(choice)
        code.give(NO_CHOICE)

    def _try_choices(self, first_deal: Int, deals: Int, work: Int) -> None:
        """All of them in one deal after another, until the work has reached so much. Gives how many deals that was."""
        code, count, probes_work = self._code, self._choice_count.value, self._network.features.work
        for nth in code.count(deals):
            for index in code.count(count):
                is_sound = self._play_out(code.call("make_choice", self._choices[index], first_deal + nth))
                self._learn(is_sound)
                for column, figures in enumerate((self._wins, self._leads)):
                    found = is_sound.select(figures[self._seat.value].bits(), -1)  # the bits of a NaN
                    self._results[(nth * count + index) * 2 + column] = Real.from_bits(found)
                with code.when(self._world.stop.polled()):
                    code.give(nth)
            self._spend(probes_work.value.real() * A_STEP_OF_WORK + self.reader.asked.value.real() * self._a_reading())
            probes_work.value = self.reader.asked.value = 0
            with code.when(self.work.value >= work):
                code.give(nth + 1)
        code.give(deals)

    def _play_out(self, first_status: Int) -> Int:
        """Gives whether the rules held."""
        code, world = self._code, self._world
        self._path_length.value = self._has_slipped.value = 0
        self._awaited.value = code.int(1) << self._seat.value
        for seat in code.count(world.graph.players):
            self._wins[seat] = self._leads[seat] = code.int(0).real()
            self._open[seat], self._looks[seat] = code.int(1).real(), 0
        status, choice, is_in_tree = code.variable(first_status), code.variable(), code.variable(1)
        with code.block() as over:
            for _ in code.count(_HORIZON):
                self._spend(self._setting("cost"))
                code.jump_if(status.value != Status.DECIDING, over)
                choice.value = 0
                with code.when(self._rows.count.value > 1):
                    choice.value = self._choose(is_in_tree, over)
                status.value = code.call("step", choice.value)
        is_over = status.value == Status.FINISHED
        self._ended_in_tree.value = is_over & is_in_tree.value & (self._has_slipped.value ^ 1)
        with code.when(self._awaited.value):
            self._aims.note(always=True)
            for seat in code.count(world.graph.players):
                win = self._aims.win(seat) * is_over.real() + (is_over ^ 1).real() / float(world.graph.players)
                self._add_to_result(seat, win, self._aims.lead(seat), self._open[seat])
        return is_over | (status.value == Status.DECIDING)

    def _choose(self, is_in_tree: Variable, over: str) -> Int:
        code, tree, network, chooser = self._code, self._tree, self._network, self._world.chooser.value
        choice, is_new = code.variable(), code.variable(0)
        is_free = (chooser == self._seat.value) | int(not has_private_knowledge(self._world.graph))
        with code.block() as chosen:
            whims = self.reader.whims[0] * (self.reader.whims[0] > FEW_WHIMS).real() + self._setting("slips")
            with code.when((whims > self._luck.pick(LUCK).real() / float(LUCK)) & (chooser != self._seat.value)):
                choice.value, self._has_slipped.value = self._luck.pick(self._rows.count.value), 1
                code.jump(chosen)
            with code.when(is_in_tree.value & is_free):
                node, at = tree.find(fingerprint(self._world)), self._path_length.value
                self._spend((tree.width(node) * _AN_EDGE + self._world.size // 8).real())
                with code.when((node != NEW) & (at < _DEPTH)):
                    edge = tree.most_promising(node, self._setting("boldness"))
                    self._nodes[at], self._edges[at], self._choosers[at] = node, edge, chooser
                    self._path_length.value, choice.value = at + 1, tree.choices[edge]
                    self._awaited.value |= code.int(1) << chooser
                    code.jump(chosen)
                is_in_tree.value, is_new.value = 0, (node == NEW) & tree.has_room()
            network.tape.end.value = self._critic.tape.end.value = 0
            code.call("observe")
            with code.when((is_in_tree.value == 0) & (self._awaited.value >> chooser) & (self._is_midway() ^ 1)):
                self._look(chooser)
            with code.when((self._awaited.value != 0) | is_new.value):
                code.call("rate")
            self._spend(((network.tape.end.value + self._critic.tape.end.value) * A_FEATURE).real())
            with code.when(is_new.value):
                tree.add(network)
            code.jump_if(self._awaited.value == 0, over)
            choice.value = code.call("decide", self._luck.pick(LUCK))
        return choice.value

    def _look(self, seat: Int) -> None:
        code, critic = self._code, self._critic
        code.call("judge")
        self._looks[seat] += 1
        is_last = (self._setting("looks") > self._looks[seat].real()) ^ 1
        self._awaited.value ^= is_last << seat
        part = self._open[seat] * ((is_last ^ 1).real() * self._setting("patience") * -1.0 + 1.0)
        self._add_to_result(seat, critic.win, critic.lead + critic.to_come * self._setting("usual_lead"), part)

    def _add_to_result(self, seat: Int, win: Real, lead: Real, part: Real) -> None:
        self._wins[seat] += win * part
        self._leads[seat] += lead * part
        self._open[seat] -= part

    def _learn(self, is_sound: Int) -> None:
        graph, is_settled = self._world.graph, self._code.variable(self._ended_in_tree.value)
        for done in self._code.count(self._path_length.value):
            at = self._path_length.value - 1 - done
            node, edge, seat = self._nodes[at], self._edges[at], self._choosers[at]
            for has_result in self._code.cases(is_sound):
                if has_result:
                    gain = self._wins[seat] * self._setting("for_win") + self._leads[seat] * self._setting("for_point")
                    self._tree.learn(node, edge, gain)
                    with self._code.when(is_settled.value & int(is_pure_skill(graph))):
                        has_won = (self._wins[seat] > 0.99) & int(not points_played_for(graph))
                        is_settled.value = self._tree.settle(node, edge, gain, has_won)
                else:
                    self._tree.shun(node, edge, self._setting("boldness"))

    def _is_midway(self) -> Int:
        """Between the steps of one move, a look would show nothing new."""
        states = self._world.graph.states
        answers = [int(bool(state.decision and state.decision.is_midway)) for state in states]
        return self._world.memory.table(answers)[self._world.state.value]

    def _a_reading(self) -> Real:
        return self._setting("cost") + (self._network.tape.end.value * A_FEATURE + self._world.size // 4).real()

    def _spend(self, work: Real) -> None:
        self.work.value += work.whole()

    def _setting(self, name: str) -> Real:
        return self._manner[Manner._fields.index(name)]
