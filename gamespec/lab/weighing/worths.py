"""The worth of each subject, from its sums."""

import math
import statistics
from enum import StrEnum

from attrs import field, frozen

from gamespec.lab.intervals import Interval
from gamespec.lab.weighing.tallies import Edges, SubjectTally, Tallies
from gamespec.playouts.trials.findings import whole_gain
from gamespec.playouts.trials.subjects import Family, Subjects
from gamespec_compiler.analysis.aims import points_played_for
from gamespec_compiler.graph.rules import RuleGraph

_OFTEN = 0.1  # of its offers
_ENOUGH_GAMES = 100  # with a trial of something, for an estimate. In a short run, a tenth of the usual will do


class WorthVerdict(StrEnum):
    DOMINATES = "dominates"
    TRAP = "trap"
    WEAK = "weak"
    UNUSED = "unused"


@frozen
class Estimate:
    value: float
    interval: Interval
    joint: Interval  # so wide that those of all subjects hold together

    @property
    def reach(self) -> float:
        return (self.joint[1] - self.joint[0]) / 2

    def beats(self, other: "Estimate") -> bool:
        return self.value - other.value > math.hypot(self.reach, other.reach)

    @property
    def opposite(self) -> "Estimate":
        return Estimate(-self.value, (-self.interval[1], -self.interval[0]), (-self.joint[1], -self.joint[0]))


@frozen(eq=False)
class Worth:
    subject: int
    family: Family = field(repr=False)
    tally: SubjectTally
    estimate: Estimate | None  # None if it was tried too seldom
    when_taken: Estimate | None

    @property
    def free_offers(self) -> int:
        return self.tally.offered - self.tally.forced

    @property
    def free_takes(self) -> int:
        return self.tally.taken - self.tally.forced

    @property
    def has_its_use(self) -> bool:
        """Then it is not weak, however bad it is at the other moments: a card that only scores, early in the game."""
        own, is_popular = self.when_taken, self.free_takes >= _OFTEN * self.free_offers
        return own is not None and (own.value if is_popular else own.interval[0]) > 0


def list_worths(graph: RuleGraph, subjects: Subjects, tallies: Tallies) -> list[Worth]:
    """The best first, and those without an estimate last. A piece counts as dealt once a trial has dealt another."""
    whole, is_share = whole_gain(graph), not points_played_for(graph)
    tried = [tally.edges.games for tally in tallies.subjects.values() if tally.edges.games] or [0]
    among, enough = len(tried), min(_ENOUGH_GAMES, statistics.median(tried) / 10)

    def estimate(edges: Edges) -> Estimate | None:
        value, own, joint = edges.mean(whole), edges.interval(whole), edges.interval(whole, among)
        if value is None or not own or not joint or edges.games < enough:
            return None
        return Estimate(
            value, *((max(low, -1.0), min(high, 1.0)) if is_share else (low, high) for low, high in (own, joint))
        )

    worths = []
    for subject, tally in sorted(tallies.subjects.items()):
        family = subjects.family_of(subject)
        # What is only ever forced is also what its player would otherwise have done.
        own = Estimate(0.0, (0.0, 0.0), (0.0, 0.0)) if tally.offered == tally.forced else estimate(tally.edges)
        if family.sort != "dealt" or tally.edges.trials:
            worths.append(Worth(subject, family, tally, own, estimate(tally.edges_of_taken)))
    return sorted(worths, key=lambda worth: (not worth.estimate, -worth.estimate.value if worth.estimate else 0))
