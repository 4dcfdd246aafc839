"""Naming what stands out.

Among ninety cards some will look strong by luck, so every verdict rests on the intervals that all hold together.
And some card is always the best, so one is called too strong or too weak only if a clear gap parts it from the rest
of its family. No gap can part two cards that are alike.
"""

import math
import statistics
from collections.abc import Iterable, Iterator, Sequence, Set

from gamespec.lab.intervals import share_interval
from gamespec.lab.samples import Sample
from gamespec.lab.weighing.worths import Estimate, Worth, WorthVerdict
from gamespec.playouts.trials.subjects import Family, Subjects
from gamespec_compiler.graph.types import Sort

NOTABLE_SHARE = 0.02  # of the win; less is not worth a designer's time
NOTABLE_SPREAD = 0.04  # the same for points, in their standard deviations
_FURTHER = 1.5  # how many times further from the middle than the next an outlier must be
_ROUGH = 3  # times the usual width, for an interval that is too wide to stand in the way of a verdict
_TEMPTING = 0.5  # times as often as the usual choice, for a trap to be taken
_SELDOM = 0.05  # likewise, for what is unused
_MOSTLY, _NEARLY_ALWAYS = 0.5, 0.9  # of its offers, for a card and for a verb to dominate
_FEW = 3  # values, like `approve` and `reject`, which are judged as verbs are
_MANY_NUMBERS = 20  # of which any player has favourites


def by_family(worths: Sequence[Worth]) -> dict[Family, list[Worth]]:
    """Without those that were never a real choice. The verbs come first, and then what is chosen most."""
    families: dict[Family, list[Worth]] = {}
    for worth in (worth for worth in worths if worth.free_offers):
        families.setdefault(worth.family, []).append(worth)

    def rank(family: Family) -> tuple[int, int]:
        return ("verbs", "argument", "dealt").index(family.sort), -sum(one.free_takes for one in families[family])

    return {family: families[family] for family in sorted(families, key=rank)}


def notable_points(gains: Sample) -> float:
    return NOTABLE_SPREAD * math.sqrt(gains.scatter / gains.count) if gains.count else 0.0


def judge(worths: Sequence[Worth], notable: float, is_random: bool) -> dict[Worth, list[WorthVerdict]]:
    """Random players are tempted by nothing, and pass nothing by. A seat as an argument is no part of the design."""
    verdicts: dict[Worth, list[WorthVerdict]] = {worth: [] for worth in worths}
    for family, peers in by_family(worths).items():
        if family.holds(Sort.PLAYER):
            continue
        estimates, opposites = _estimates(peers, is_best=True), _estimates(peers, is_best=False)
        is_picky = family.sort != "dealt" and not is_random
        share_of_a_dominant = _NEARLY_ALWAYS if family.sort == "verbs" or len(peers) <= _FEW else _MOSTLY
        can_be_unused = is_picky and not (family.holds(Sort.NUMBER) and len(peers) > _MANY_NUMBERS)
        usual = sum(worth.free_takes for worth in peers) / sum(worth.free_offers for worth in peers)
        strong = {worth for worth in peers if not _is_rightly_passed_over(worth, share_of_a_dominant)}
        weak = {worth for worth in peers if len(estimates) > 2 and not worth.has_its_use}
        named = {
            WorthVerdict.DOMINATES: _far_above(estimates, notable, strong),
            WorthVerdict.TRAP: [worth for worth in peers if is_picky and _is_trap(worth, usual, notable)],
            WorthVerdict.WEAK: _far_above(opposites, notable, weak),
            WorthVerdict.UNUSED: [worth for worth in peers if can_be_unused and _is_unused(worth, usual, len(worths))],
        }
        for verdict, own in named.items():
            for worth in own:
                verdicts[worth].append(verdict)
    return verdicts


def surest(worths: Sequence[Worth], is_best: bool) -> Worth:
    """The one that is surest to be good, or to be bad."""
    estimates = _estimates(worths, is_best)
    return max(estimates, key=lambda worth: estimates[worth].joint[0])


def leaders(worths: Sequence[Worth], is_best: bool) -> list[Worth]:
    """The `surest`, with all of its family that cannot be told from it. None, if that is many of them."""
    if not (estimates := _estimates(worths, is_best)):
        return []
    first = surest(worths, is_best)
    peers = {worth: own for worth, own in estimates.items() if worth.family == first.family}
    widest = max(_widest(peers.values()), peers[first].reach)
    group = [worth for worth, own in peers.items() if own.reach <= widest and not peers[first].beats(own)]
    is_news = peers[first].joint[0] > 0 and len(group) < len(peers) and len(group) <= max(2, len(peers) // 3)
    return sorted(group, key=lambda worth: -peers[worth].value) if is_news else []


def is_flat(peers: Sequence[Worth]) -> bool:
    """Whether none is clearly better or worse than another."""
    intervals = [worth.estimate.joint for worth in peers if worth.estimate]
    return not intervals or max(low for low, _ in intervals) <= min(high for _, high in intervals)


def never_offered(subjects: Subjects, worths: Sequence[Worth]) -> Iterator[int]:
    """Verbs, and pieces or named values that no move took up though it took others of their sort."""
    offered: dict[object, set[int]] = {}
    for worth in (worth for worth in worths if worth.family.sort != "dealt"):
        offered.setdefault(worth.family.type, set()).add(worth.subject - worth.family.first)
    weighed = {worth.family.type for worth in worths if worth.estimate}
    for family in subjects.families:
        held = family.type
        is_listed = held and (
            held.sort is Sort.ENUM or (held.sort is Sort.PIECE and subjects.looks_of(held).sides == 1)
        )
        if held in offered and ((is_listed and held in weighed) or family.sort == "verbs"):
            seen = offered.pop(held)
            yield from (family.first + place for place in range(bool(held), family.size) if place not in seen)


def _estimates(worths: Sequence[Worth], is_best: bool) -> dict[Worth, Estimate]:
    """Turned round, where the worst are sought."""
    return {one: one.estimate if is_best else one.estimate.opposite for one in worths if one.estimate}


def _widest(estimates: Iterable[Estimate]) -> float:
    return _ROUGH * statistics.median_low(own.reach for own in estimates)


def _far_above(estimates: dict[Worth, Estimate], notable: float, eligible: Set[Worth]) -> list[Worth]:
    """The group at the top, of no more than a tenth or a pair, that the widest clear gap parts from all others."""
    if len(estimates) < 2:
        return []
    ranked = sorted(estimates, key=lambda worth: -estimates[worth].joint[0])
    ordered = [estimates[worth] for worth in ranked]
    middle = statistics.median(own.value for own in ordered)
    widest, size_found, best_gap = _widest(ordered), 0, 0.0
    for size in range(1, max(len(ranked) // 10, 1 + (len(ranked) > 4)) + 1):
        floor, least = ordered[size - 1].joint[0], min(own.value for own in ordered[:size])
        rest = [own for own in ordered[size:] if own.reach <= widest or own is ordered[size]]
        ceiling, next_best = max(own.joint[1] for own in rest), max(own.value for own in rest)
        is_far = least - next_best >= max(notable, best_gap) and least - middle >= _FURTHER * (next_best - middle)
        if floor > max(ceiling, notable) and is_far and eligible >= {*ranked[:size]}:
            size_found, best_gap = size, least - next_best
    return ranked[:size_found]


def _is_rightly_passed_over(worth: Worth, share: float) -> bool:
    """Whether it is taken less often than that, and would do harm at the other moments."""
    tally = worth.tally
    return worth.free_takes < share * worth.free_offers and tally.edges.edge < tally.edges_of_taken.edge


def _is_trap(worth: Worth, usual: float, notable: float) -> bool:
    is_tempting = worth.free_takes >= _TEMPTING * usual * worth.free_offers
    return is_tempting and bool(worth.when_taken and worth.when_taken.joint[1] < -notable)


def _is_unused(worth: Worth, usual: float, among: int) -> bool:
    takes = Sample(worth.free_offers, worth.free_takes, worth.free_takes)
    return share_interval(takes, 1, among)[1] < _SELDOM * usual
