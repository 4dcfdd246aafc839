"""Playing against oneself, and adding up which way each weight should go. It is the inner loop of `learning.py`.

After each match, every decision is judged by how much better things went than its chooser expected (generalised
advantage estimation, Schulman and others, 2016). Choices that did better become likelier.

Now and then a player *strays*, and makes any move at all. Nothing is learnt from that move, or across it. It is there
to show the critic what follows a bad move, since a search will ask.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamespec.bots.aims import Aims
from gamespec.bots.quick.critic import Critic
from gamespec.bots.quick.network import LOGIT, LUCK, Network
from gamespec.bots.quick.tape import ROOM
from gamespec.native.ir.memory import Block
from gamespec.native.ir.values import Int, Real
from gamespec.native.ir.vectors import Floats, Reals, RealVariable, Sum, Vector
from gamespec.native.rules.chance import Chance, derive
from gamespec.native.rules.choices import ChoiceRows
from gamespec.native.rules.entry_points import OPENING
from gamespec.native.rules.guard import Status
from gamespec.native.rules.world import World
from gamespec_compiler.graph.rules import State

LONGEST = 3_000  # decisions; a match that goes on longer has no winner
_STRAYED = -1  # in place of a choice
_NEGLIGIBLE = 2e-3  # of a push on one choice


class Terms(NamedTuple):
    """What the matches are judged by."""

    usual_lead: float  # in points
    for_lead: float  # what such a lead is worth
    for_win: float
    forgiveness: float  # the part of a last fall in points that is overlooked
    patience: float  # how much a decision answers for what comes after the next
    boldness: float  # the push for each unit of advantage
    curiosity: float  # the push towards even odds
    secrecy: float  # the same, for a choice that stays a secret
    straying: float  # how often
    on_win: float  # the push on the critic, for each unit by which it was wrong
    on_lead: float


class Totals(NamedTuple):
    """Sums over some matches."""

    decisions: float
    features: float
    choices: float  # the decisions with more than one
    squared_advantage: float
    squared_lead_error: float
    results: float  # one for each seat in each match
    lead: float
    squared_lead: float
    win: float
    squared_win: float
    lead_by_win: float
    squared_change: float  # in the expected gain, from one of a seat's decisions to its next
    squared_last_change: float

    @property
    def unforeseen(self) -> float:
        return self.squared_last_change / (self.squared_change or 1.0)


class Practice:
    """Defines `practise(seed, decisions)`. It plays whole matches from the world as it is, to make so many."""

    def __init__(self, world: World, rows: ChoiceRows, aims: Aims, network: Network, critic: Critic) -> None:
        self._world, self._code, self._rows, memory = world, world.code, rows, world.memory
        self._aims, self._network, self._critic = aims, network, critic
        self.gradient, self._luck = Floats(memory), Chance(memory.array(2))
        self._terms, self._totals = Reals(memory, len(Terms._fields)), Reals(memory, len(Totals._fields))
        self._length, self._steps = memory.cell(0, LONGEST), memory.cell()
        # By decision.
        self._starts, self._critics_starts, self._seats, self._chosen, self._states = (
            memory.array(LONGEST) for _ in range(5)
        )
        self._wins, self._to_come, self._leads = (Reals(memory, LONGEST) for _ in range(3))
        # By seat, while a match is gone through backwards.
        self._next_win, self._next_to_come, self._next_lead, self._win_error, self._lead_error = (
            Reals(memory, world.graph.players) for _ in range(5)
        )
        memory.align()
        self._unplayed = memory.reserve(world.size)
        with self._code.function("push", 3) as (decision, win_error, lead_error):
            self._push(decision.known_within(0, LONGEST), Real.from_bits(win_error), Real.from_bits(lead_error))
        with self._code.function("practise", 2, exported=True) as (seed, decisions):
            self._practise(seed, decisions)

    def set_terms(self, block: Block, terms: Terms) -> None:
        self._terms.inside(block)[:] = terms

    def totals(self, block: Block) -> NDArray[np.float64]:
        return self._totals.inside(block)

    def _practise(self, seed: Int, decisions: Int) -> None:
        code, world, tapes = self._code, self._world, (self._network.tape, self._critic.tape)
        self._totals.clear()
        self._network.features.work.value = 0
        world.memory.move(self._unplayed, 0, world.size)
        made = code.variable(0)
        for number in code.count(decisions):
            world.chance.seed(derive(seed, number, 0))
            self._luck.seed(derive(seed, number, 1))
            self._length.value = self._steps.value = tapes[0].end.value = tapes[1].end.value = 0
            status = self._play_match()
            with code.when((status == Status.FINISHED) | (status == Status.DECIDING)):
                self._review(status == Status.FINISHED)
            world.memory.move(0, self._unplayed, world.size)
            made.value += self._steps.value.at_least(1)
            self._add(
                decisions=self._steps.value.real(),
                choices=self._length.value.real(),
                features=(tapes[0].end.value + tapes[1].end.value).real(),
            )
            with code.when((made.value >= decisions) | world.stop.polled()):
                code.give(0)

    def _play_match(self) -> Int:
        """Gives the status."""
        code, tapes = self._code, (self._network.tape, self._critic.tape)
        choice, status = code.variable(OPENING), code.variable()
        with code.loop() as over:
            status.value = code.call("step", choice.value)
            code.jump_if(status.value != Status.DECIDING, over)
            self._steps.value += 1
            is_full = (tapes[0].end.value > ROOM) | (tapes[1].end.value > ROOM)
            code.jump_if((self._steps.value > 2 * LONGEST) | (self._length.value >= LONGEST) | is_full, over)
            choice.value = 0
            with code.when(self._rows.count.value > 1):
                choice.value = self._take_a_turn()
        return status.value

    def _take_a_turn(self) -> Int:
        code, network, critic, at = self._code, self._network, self._critic, self._length.value
        network.outlook_row.value, self._length.value = at, at + 1
        self._starts[at], self._critics_starts[at] = network.tape.end.value, critic.tape.end.value
        for name in ("observe", "judge", "rate"):
            code.call(name)
        self._wins[at], self._to_come[at], self._leads[at] = critic.win, critic.to_come, critic.lead
        self._seats[at], self._chosen[at] = self._world.chooser.value, code.call("decide", self._luck.pick(LUCK))
        self._states[at], choice = self._world.state.value, code.variable(self._chosen[at])
        with code.when(self._term("straying") > self._luck.pick(LUCK).real() / float(LUCK)):
            choice.value, self._chosen[at] = self._luck.pick(self._rows.count.value), _STRAYED
        return choice.value

    def _review(self, is_over: Int) -> None:
        """The points so far are known, so the critic need only expect those to come, and the win."""
        code, aims, term = self._code, self._aims, self._term
        aims.note(always=True)
        is_met, zero = code.variable(0), code.int(0).real()  # a bit for each seat, once its last decision has been
        is_cut_off = code.variable(0)  # likewise, if somebody has strayed between this decision and its next
        for seat in code.count(self._world.graph.players):
            lead, win = aims.lead(seat), aims.win(seat) * is_over.real()
            self._next_lead[seat], self._next_win[seat] = lead, win
            self._next_to_come[seat] = self._win_error[seat] = self._lead_error[seat] = zero
            one = code.int(1).real()
            self._add(
                results=one, lead=lead, squared_lead=lead * lead, win=win, squared_win=win * win, lead_by_win=lead * win
            )
        for done in code.count(self._length.value):
            at = self._length.value - 1 - done
            seat, win, to_come, lead = self._seats[at], self._wins[at], self._to_come[at], self._leads[at]
            is_last = (is_met.value >> seat) & 1 ^ 1
            is_last_fall = is_last & (lead > self._next_lead[seat])
            gain = (self._next_lead[seat] - lead) * ((is_last_fall.real() * term("forgiveness")) * -1.0 + 1.0)
            lead_error = gain / term("usual_lead") + self._next_to_come[seat] - to_come
            win_error = self._next_win[seat] - win + self._win_error[seat] * term("patience")
            change = (self._next_win[seat] - win) * term("for_win") + lead_error * term("for_lead")
            self._add(squared_change=change * change, squared_last_change=change * change * is_last.real())
            is_cut_off.value |= (self._chosen[at] == _STRAYED) * -1
            counts = (is_cut_off.value >> seat) & 1 ^ 1
            self._lead_error[seat] = (lead_error + self._lead_error[seat] * term("patience")) * counts.real()
            self._win_error[seat] = win_error * counts.real()
            self._next_win[seat], self._next_to_come[seat], self._next_lead[seat] = win, to_come, lead
            is_met.value |= code.int(1) << seat
            is_cut_off.value &= (code.int(1) << seat) ^ -1
            with code.when(counts):
                code.call("push", at, self._win_error[seat].bits(), self._lead_error[seat].bits())

    def _push(self, at: Int, win_error: Real, lead_error: Real) -> None:
        network, critic, gradient, term = self._network, self._critic, self.gradient, self._term
        advantage = win_error * term("for_win") + lead_error * term("for_lead")
        self._add(squared_advantage=advantage * advantage, squared_lead_error=lead_error * lead_error)
        on_win, on_lead, outlook = win_error * term("on_win"), lead_error * term("on_lead"), critic.outlook.row(at)
        gradient.add_to_row(critic.win_row, outlook * on_win)
        gradient.add_to_row(critic.lead_row, outlook * on_lead)
        step = network.weights.row(critic.win_row) * on_win + network.weights.row(critic.lead_row) * on_lead
        step = step.where_positive(outlook).starting_with_one()  # the first place is free, and counts a row's uses
        for feature in critic.tape.features_at(self._critics_starts[at]):
            gradient.add_to_row(feature, step)
        step = (step + self._push_choices(at, advantage * term("boldness"))).starting_with_one()
        for feature in network.tape.features_at(self._starts[at]):
            gradient.add_to_row(feature, step)

    def _push_choices(self, at: Int, push: Real) -> Vector:
        """Gives the step for the features of the position."""
        code, network, gradient, cells = self._code, self._network, self.gradient, self._network.tape.cells
        start, outlook = self._starts[at], network.outlook.row(at)
        total, mean, on_outlook = network.total_odds(start), RealVariable(code), Sum(code)
        is_secret = self._world.memory.table([int(_has_secret_moves(state)) for state in self._world.graph.states])
        curiosity = self._term("curiosity") + self._term("secrecy") * is_secret[self._states[at]].real()
        for choice in network.choices_of(start):
            mean.value += network.odds(choice) / total * cells[choice.at].real()
        for choice in network.choices_of(start):
            share, surprise = network.odds(choice) / total, (mean.value - cells[choice.at].real()) / float(LOGIT)
            is_chosen = choice.number == self._chosen[at]
            own = push * (is_chosen.real() - share) + curiosity * share * surprise
            with code.when(own * own > _NEGLIGIBLE**2):
                step = outlook * own
                for feature in network.tape.features_at(choice.at + 1):
                    for is_single in code.cases(feature < 0):
                        if is_single:
                            gradient[network.single(feature)] += own
                        else:
                            on_outlook.add(network.weights.row(feature) * own)
                            gradient.add_to_row(feature, step)
        return on_outlook.value.where_positive(outlook)

    def _term(self, name: str) -> Real:
        return self._terms[Terms._fields.index(name)]

    def _add(self, **amounts: Real) -> None:
        for name, amount in amounts.items():
            self._totals[Totals._fields.index(name)] += amount


def _has_secret_moves(state: State) -> bool:
    return any(one.is_secret for rule in (state.decision.moves if state.decision else ()) for one in rule.parameters)
