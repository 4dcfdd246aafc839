"""What a sweep aims for, and how near a point comes.

A target is a band round its goal. A point's miss is counted in half-widths of that band, so that targets in
different units can be weighed against one another.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from attrs import frozen

from gamespec.errors import UsageError
from gamespec.lab.figures import Figure
from gamespec.presentation.phrases import ENGLISH
from gamespec_compiler.diagnostics import suggest

FAIR = "fair"
FAIR_GAP = 0.04  # two seats at 52% and 48%
SHARE_SLACK = 0.02
NUMBER_SLACK = 0.05  # of the goal, or of 1 if the goal is 0

_TARGET = re.compile(r"(.+?)\s*(<=|>=|=|<|>)\s*([-+]?(?:[0-9]{1,15}(?:\.[0-9]*)?|\.[0-9]+))\s*(%?)")


class Standing(StrEnum):
    MET = ENGLISH.say_in("target", "met")
    UNCLEAR = ENGLISH.say_in("target", "too close to call")
    MISSED = ENGLISH.say_in("target", "missed")


@frozen
class Target:
    text: str
    figure: str
    least: float
    most: float
    slack: float  # the unit of a miss
    is_limit: bool = False  # one side is open, and any value on the right side is as good as another

    def miss(self, figures: Mapping[str, Figure]) -> float:
        if not (figure := figures.get(self.figure)) or figure.value is None:
            return math.inf
        if not self.is_limit:
            return abs(figure.value - (self.least + self.most) / 2) / self.slack
        excess = max(self.least - figure.value, figure.value - self.most)
        return 1 + excess / self.slack if excess > 0 else 0.0

    def standing(self, figures: Mapping[str, Figure]) -> Standing:
        if not (figure := figures.get(self.figure)) or not figure.interval:
            return Standing.UNCLEAR
        low, high = figure.interval
        if self.least <= low and high <= self.most:
            return Standing.MET
        return Standing.MISSED if high < self.least or low > self.most else Standing.UNCLEAR


def total_miss(targets: Sequence[Target], figures: Mapping[str, Figure]) -> float:
    return math.hypot(*(target.miss(figures) for target in targets))


def read_targets(texts: str | Iterable[str], known: Mapping[str, Figure]) -> tuple[Target, ...]:
    """Commas part targets too, but not those inside the name of a figure."""
    targets = []
    for text in [texts] if isinstance(texts, str) or not isinstance(texts, Iterable) else texts:
        if not isinstance(text, str):
            raise UsageError(f'A target is a text like "fair" or "choices=60", not {text!r:.40}.')
        found = _TARGET.fullmatch(text.strip())
        is_one = found and (found[1] in known or f"measure:{found[1]}" in known)
        targets += [_read_target(part.strip(), known) for part in ([text] if is_one else text.split(","))]
    return tuple(targets)


def _read_target(text: str, known: Mapping[str, Figure]) -> Target:
    if text == FAIR:
        if "seat_gap" not in known:
            raise UsageError("The target `fair` needs at least two players.")
        if "team_gap" not in known and "side_share:P1" in known:
            raise UsageError("The target `fair` needs two sides. Where all win together, aim at `win_rate=50%`.")
        return Target(text, "team_gap" if "team_gap" in known else "seat_gap", -FAIR_GAP, FAIR_GAP, FAIR_GAP)
    if not (found := _TARGET.fullmatch(text)):
        raise UsageError(f"`{text:.60}` is not a target. Write `fair`, `choices=60` or `ties<=5%`.")
    name, sign, number, percent = found.groups()
    if not (figure := known.get(name) or known.get(f"measure:{name}")):
        names = [*known, *(name.removeprefix("measure:") for name in known)]
        hint = "`--skill` measures it." if name.startswith("skill_") else "`gamespec simulate --json` names them all."
        raise UsageError(f"There is no figure `{name:.60}`. {suggest(name, names, hint)}")
    goal = float(number) / (100 if percent else 1)
    if figure.is_share and abs(goal) > 1:
        raise UsageError(f"`{name}` is a share, so it cannot be {number}{percent}. Write it like `50%` or `0.5`.")
    if percent and not figure.is_share:
        raise UsageError(f"`{name}` is not a share, so its target takes no `%`.")
    slack = SHARE_SLACK if figure.is_share else NUMBER_SLACK * (abs(goal) or 1)
    if sign == "=":
        return Target(text, figure.name, goal - slack, goal + slack, slack)
    least, most = (-math.inf, goal) if sign.startswith("<") else (goal, math.inf)
    return Target(text, figure.name, least, most, slack, is_limit=True)
