"""Spelling a figure with as many digits as its interval supports."""

import math

from attrs import evolve

from gamespec.lab.figures import Difference, Figure, Verdict
from gamespec.lab.intervals import Interval

MISSING = "-"
_MOST_EXTRA_PLACES = 3


def spell_value(figure: Figure | None) -> str:
    if not figure or figure.value is None:
        return MISSING
    return _spell(figure.value, figure.interval, figure.is_share) + "%" * figure.is_share


def spell_alike(*figures: Figure) -> list[str]:
    """Each to as many digits as the surest of them."""
    surest = min((one.interval for one in figures if one.interval), key=lambda ends: ends[1] - ends[0], default=None)
    return [spell_value(evolve(one, interval=surest)) for one in figures]


def spell_roughly(figure: Figure, beside: Figure | None = None) -> str:
    """For a sentence: to about three digits, or as the larger figure beside it."""
    if figure.value is None or figure.is_share:
        return MISSING if figure.value is None else f"{100 * figure.value:z.1f}%"
    size = max(abs(figure.value), abs(beside.value or 0) if beside else 0)
    places = 0 if size >= 100 or (not beside and figure.value == int(figure.value)) else 1 if size >= 3 else 2
    return f"{figure.value:z,.{places if size >= 0.1 or not size else 4}f}"


def spell_interval(figure: Figure) -> list[str]:
    """Its two ends, or none."""
    return [_spell(end, figure.interval, figure.is_share) + "%" * figure.is_share for end in figure.interval or ()]


def spell_estimate(figure: Figure | None) -> str:
    """In short, by the longer side of its interval."""
    if not figure or figure.value is None or not figure.interval:
        return spell_value(figure)
    return f"{spell_value(figure)} ±{_spell(_reach(figure.value, figure.interval), figure.interval, figure.is_share)}"


def spell_signed(figure: Figure | None, with_reach: bool = False) -> str:
    """For one that is a difference. That of a share is in percentage points."""
    if not figure or figure.value is None:
        return MISSING
    text = _spell(figure.value, figure.interval, figure.is_share)
    text = f"+{text}" if text.strip("0.") and not text.startswith("-") else text
    reach = (
        figure.interval
        and with_reach
        and _spell(_reach(figure.value, figure.interval), figure.interval, figure.is_share)
    )
    return f"{text} ±{reach}" if reach else text


def spell_points(share: float) -> str:
    return f"{100 * share:.1f}"


def spell_change(difference: Difference, absent: str = MISSING) -> tuple[str, str, str]:
    """Before, after and the difference, to the same digit. That of a share is in percentage points."""
    value, interval, is_share = difference.value, difference.interval, difference.figure.is_share
    places, scale = _common_places(difference), 100 if is_share else 1
    before, after = (
        absent if not one else MISSING if one.value is None else f"{one.value * scale:z,.{places}f}" + "%" * is_share
        for one in (difference.first, difference.other)
    )
    if value is None or difference.verdict is Verdict.IDENTICAL:
        return before, after, MISSING if value is None else "0"
    text = f"{value * scale:+z,.{places}f}"
    return before, after, f"{text} ±{_reach(value, interval) * scale:,.{places}f}" if interval else text


def spell_size(difference: Difference) -> str:
    """Without its sign or its interval."""
    return spell_change(difference)[2].lstrip("+-").partition(" ")[0]


def _common_places(difference: Difference) -> int:
    """Enough that the difference reads as 0 just when the two figures read alike, and never when it is clear."""
    is_share, figures = difference.figure.is_share, (difference.first, difference.other)
    usual = max(_places(one.interval, is_share) for one in (difference, *figures) if one)
    change, before, after = (((one and one.value) or 0) * (100 if is_share else 1) for one in (difference, *figures))
    for places in range(usual, usual + _MOST_EXTRA_PLACES):
        is_zero, are_alike = round(change, places) == 0, round(before, places) == round(after, places)
        if is_zero == are_alike and not (is_zero and difference.verdict.is_clear):
            return places
    return usual + _MOST_EXTRA_PLACES


def _reach(value: float, interval: Interval) -> float:
    return max(value - interval[0], interval[1] - value)


def _spell(number: float, interval: Interval | None, is_share: bool) -> str:
    scaled, places = number * (100 if is_share else 1), _places(interval, is_share)
    if number and interval and not interval[0]:  # a rare event, whose ceiling must not read as "never"
        places = max(places, math.ceil(-math.log10(abs(scaled))))
    return f"{scaled:z,.{places}f}"


def _places(interval: Interval | None, is_share: bool) -> int:
    width = (interval[1] - interval[0]) * (100 if is_share else 1) if interval else 0
    return min(max(math.ceil(-math.log10(width / 3)), 1), 2 if is_share else 3) if width else 1
