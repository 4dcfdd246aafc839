"""Learning a game: rounds of practice, each followed by a step of the optimiser.

The amount is fixed by work that is counted, never by the clock, and the matches of a round are always split in the
same way. So every machine learns the same weights, however many cores it has.
"""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, reduce
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamespec.bots.quick.machine import QuickMachine
from gamespec.bots.quick.optimiser import Optimiser, Pace, Weights, aligned
from gamespec.bots.quick.practice import Terms, Totals
from gamespec.interpreter.chance import Chance, derive
from gamespec.interpreter.position import Fault
from gamespec.interpreter.program import Program
from gamespec.native.errors import Stopped
from gamespec.native.ir.vectors import WIDTH
from gamespec_compiler import limits
from gamespec_compiler.analysis.aims import has_no_rivals, points_played_for, rewards_bluffing
from gamespec_compiler.graph.rules import RuleGraph

_SHARES = 2
BLIND = 0.85  # a critic is, if more than this part of all surprise is unforeseen
# What things cost: roughly, nanoseconds of one core.
A_DECISION, A_FEATURE, A_STEP_OF_WORK, _A_WEIGHT = 250, 7, 0.3, 3


class Course(NamedTuple):
    """How every game is learned."""

    effort: float = 10e9  # in the units of the costs
    most_rounds: int = 3_000  # enough for a small game
    fewest_rounds: int = 1_000  # a heavy game has shorter ones
    decisions: int = 2_048  # of one share in one round, at most
    pace: Pace = Pace()
    patience: float = 0.7  # from here on, see `Terms`
    on_critic: float = 0.2
    secrecy: float = 0.3
    straying: float = 0.02
    first_curiosity: float = 0.08
    last_curiosity: float = 0.005
    first_regard_for_points: float = 0.5
    last_regard_for_points: float = 0.05
    critics_chance: float = 0.2  # of the course. If it is still blind then, decisions answer for the whole result
    mixing: float = 0.3  # the curiosity that stays, for a whole match, where a player must not be seen through


COURSE = Course()


class Scales(NamedTuple):
    """How large things are in a game. They are the last numbers of its lesson, and all 0 if nothing was learned.

    A seat's *gain* is its share of the win times `for_win`, and its lead in points times `for_point`.
    """

    for_win: float
    for_point: float
    usual_lead: float  # in points
    surprise: float  # the usual change in the expected gain, from one of a seat's decisions to its next
    temperature: float  # in gain: a choice that is worse by so much is to be made e times less often
    unforeseen: float  # the part of all surprise that comes only after a seat's last decision

    @staticmethod
    def of(lesson: Weights) -> "Scales":
        return Scales(*lesson[-len(Scales._fields) :].tolist())


def blank_lesson(machine: QuickMachine) -> Weights:
    """With it, every verb is as likely as any other."""
    return np.append(machine.first_weights(), np.zeros(len(Scales._fields), np.float32))


class _Share:
    """Some of the matches of each round."""

    def __init__(self, machine: QuickMachine, graph: RuleGraph, weights: Weights) -> None:
        self._machine, self._block = machine, machine.new_block()
        self.gradient, self._weights = aligned(weights.size), weights
        machine.world.load(self._block, graph, machine.world.program.laid_out(Chance(0)))
        machine.network.attach(self._block, weights)
        machine.practice.gradient.attach(self._block, self.gradient)

    def practise(self, seed: int, decisions: int, terms: Terms, stopping: Event) -> tuple[NDArray[np.float64], int]:
        """Gives its totals, and the work of its probes."""
        machine, block = self._machine, self._block
        self.gradient.fill(0)
        machine.practice.set_terms(block, terms)
        machine.call("practise", block, seed, decisions, stopping=stopping, keep=self)
        return machine.practice.totals(block), machine.network.features.work.read(block)


def learn(
    machine: QuickMachine, program: Program, report: Callable[[float], None], stopping: Event | None, cores: int
) -> Weights:
    """`report` hears how much is done, from 0 to 1. Raises `Stopped`."""
    graph, optimiser = program.graph, Optimiser(machine, COURSE.pace)
    shares = [_Share(machine, graph, optimiser.weights) for _ in range(_SHARES)]
    cost = cost_of_a_decision(program)
    own_stop = Event()
    recent, done, spent, number = np.zeros(len(Totals._fields)), 0.0, 0.0, 0
    decisions, made = COURSE.decisions // 8, 0.0
    with ThreadPoolExecutor(min(cores, _SHARES)) as threads:
        try:
            while done < 1:
                if stopping and stopping.is_set():
                    raise Stopped
                terms = _terms(graph, Totals(*recent), done)
                jobs = [
                    threads.submit(share.practise, derive(number, at), decisions, terms, own_stop)
                    for at, share in enumerate(shares)
                ]
                results = [job.result() for job in jobs]
                sums, work = np.sum([sums for sums, _ in results], axis=0), sum(work for _, work in results)
                totals, recent, number = Totals(*sums), recent * 0.95 + sums, number + 1
                if number == 1:  # a critic that expected too much would teach that every way to end the match is bad
                    optimiser.set(machine.critic.win_row * WIDTH, _logit((totals.win + 1) / (totals.results + 2)))
                if number > 2:  # the first rounds only find out how large things are
                    optimiser.step(reduce(np.add, (share.gradient for share in shares)), done)
                spent += totals.decisions * cost + totals.features * A_FEATURE + work * A_STEP_OF_WORK
                spent += optimiser.weights.size * _A_WEIGHT * _SHARES
                made += totals.decisions
                decisions = max(
                    1, min(COURSE.decisions, int(COURSE.effort / COURSE.fewest_rounds * made / spent / _SHARES))
                )
                report(done := min(1.0, max(spent / COURSE.effort, number / COURSE.most_rounds)))
        except BaseException:
            own_stop.set()
            raise
    temperature = _mixing(graph, Totals(*recent)) / terms.boldness
    for_point, unforeseen = terms.for_lead / terms.usual_lead, Totals(*recent).unforeseen
    scales = Scales(terms.for_win, for_point, terms.usual_lead, 1 / terms.boldness, temperature, unforeseen)
    return np.append(optimiser.average(), np.array(scales, np.float32))


def _terms(graph: RuleGraph, recent: Totals, done: float) -> Terms:
    """Points teach much sooner than wins do. So at first they count, as far as they have gone with winning."""
    count = max(recent.results, 1)
    size = math.sqrt(recent.squared_lead / count) or 1.0
    for_lead, for_win = 1.0, 0.0
    if not points_played_for(graph):
        lead, win = recent.lead / count, recent.win / count
        spreads = (recent.squared_lead / count - lead**2) * (recent.squared_win / count - win**2)
        agreement = (recent.lead_by_win / count - lead * win) / math.sqrt(spreads) if spreads > 1e-9 else 1.0
        regard = COURSE.first_regard_for_points * (1 - done) + COURSE.last_regard_for_points
        for_lead, for_win = max(0.0, agreement) * regard, 1.0
    usual, lead_error = (
        max(1e-3, math.sqrt(squares / max(recent.choices, 1)))
        for squares in (recent.squared_advantage, recent.squared_lead_error)
    )
    forgiveness = max(0.0, 1 - 2 * done) * has_no_rivals(graph)
    curiosity = COURSE.first_curiosity * (1 - done) ** 2 + max(COURSE.last_curiosity, _mixing(graph, recent))
    on_win, on_lead = (
        (COURSE.on_critic / usual, COURSE.on_critic / max(lead_error, 0.05)) if for_win else (0.1, 1 / usual)
    )
    return Terms(
        size,
        for_lead,
        for_win,
        forgiveness,
        1.0 if done > COURSE.critics_chance and recent.unforeseen > BLIND else COURSE.patience,
        1 / usual,
        curiosity,
        COURSE.secrecy * (not has_no_rivals(graph)),
        COURSE.straying,
        on_win,
        on_lead,
    )


def _logit(chance: float) -> float:
    return math.log(chance / (1 - chance))


def _mixing(graph: RuleGraph, recent: Totals) -> float:
    """Some curiosity that stays leads to a steady mix of moves, as bluffing needs (Sokota and others, 2023)."""
    return rewards_bluffing(graph) * COURSE.mixing / max(1.0, recent.choices / max(recent.results, 1))


@lru_cache(maxsize=8)
def cost_of_a_decision(program: Program) -> float:
    """Without the network. It goes by the interpreter's count of work, over the start of one match."""
    works, picks = [0], Chance(1)
    try:
        p = program.start(Chance(0))
        while p.chooser is not None and len(works) < 100 and sum(works) < limits.WORK:
            program.apply(p, p.choices[picks.pick(len(p.choices))])
            works.append(limits.WORK - p.work)
    except Fault:
        pass  # the matches that fail teach nothing, and `check` says why
    return A_DECISION + A_STEP_OF_WORK * sum(works) / len(works)
