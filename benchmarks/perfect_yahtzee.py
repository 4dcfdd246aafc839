"""The best play of Yahtzee alone, worked out backwards from the full sheet. It takes about a minute.

A bot's game then counts as the best average less the points that each of its moves threw away. That has the same
average as its scores, and hardly any of their luck.
"""

import itertools
from collections import Counter
from functools import cache

import numpy as np
from numpy.typing import NDArray

import gamespec

_BOXES, _UPPER, _YAHTZEE, _BONUS_AT = 13, 6, 11, 63
_FACES = range(1, 7)
_ROLLS = list(itertools.combinations_with_replacement(_FACES, 5))
_KEEPS = [keep for size in range(6) for keep in itertools.combinations_with_replacement(_FACES, size)]
_ROLL_AT, _KEEP_AT = ({dice: at for at, dice in enumerate(listed)} for listed in (_ROLLS, _KEEPS))
_JOKER_POINTS = {8: 25, 9: 30, 10: 40}

# Points still to come. The last two indexes are the total of the upper boxes, and whether the yahtzee box has 50.
Values = NDArray[np.float32]


def expected_score(bot: str, seed: int) -> float:
    match, ours = gamespec.load("yahtzee").start(seed), gamespec.bot(bot, seed)
    score = best_average()
    while not match.over:
        view = match.view(0)
        sheet, dice = view["variables"]["sheet"]["P1"], [die["face"]["pips"] for die in view["zones"]["cup"]]
        points = list(sheet.values())
        filled = sum(1 << box for box, own in enumerate(points) if own is not None)
        state = min(_BONUS_AT, sum(filter(None, points[:_UPPER]))), int(points[_YAHTZEE] == 50)
        rolls_left, roll = 3 - view["variables"]["rolls"], _ROLL_AT[tuple(sorted(dice))]
        match.play(move := ours.choose(match))
        while "..." in move.args:
            match.play(move := ours.choose(match))
        best = _best_by_rolls_left(filled)
        if move.name == "fill":
            chosen = _filling(filled, list(sheet).index(move.args[0]))[roll]
        else:
            kept = Counter(dice) - Counter(map(int, move.args))
            chosen = _keeping(best[rolls_left - 1])[_KEEP_AT[tuple(sorted(kept.elements()))]]
        score -= float(best[rolls_left][roll][state] - chosen[state])
    return score


def best_average() -> float:
    return float(_before_turn(0)[0, 0])


@cache
def _before_turn(filled: int) -> Values:
    """`filled` has a bit for each box."""
    if filled == 2**_BOXES - 1:
        return np.zeros((_BONUS_AT + 1, 2), np.float32)
    return np.tensordot(_chances()[_KEEP_AT[()]], _best_by_rolls_left(filled)[2], 1)


def _best_by_rolls_left(filled: int) -> list[Values]:
    """Each by roll."""
    best = [np.max([_filling(filled, box) for box in range(_BOXES) if not filled >> box & 1], axis=0)]
    for _ in range(2):
        keeping = _keeping(best[-1])
        for keeps, smaller in _one_die_fewer():
            keeping[keeps] = np.maximum(keeping[keeps], keeping[smaller].max(axis=1))
        best.append(keeping[-len(_ROLLS) :])
    return best


def _keeping(by_roll: Values) -> Values:
    """By keep, with the other dice rolled once."""
    return np.tensordot(_chances(), by_roll, 1)


def _filling(filled: int, box: int) -> Values:
    """By roll; -1 where a joker must go elsewhere."""
    points, extra, barred = _points(box).copy(), np.zeros((len(_ROLLS), 1, 2), np.float32), list[int]()
    for face in _FACES if filled >> _YAHTZEE & 1 else ():
        roll, has_lower_box = _ROLL_AT[(face,) * 5], filled >> _UPPER != 2 ** (_BOXES - _UPPER) - 1
        points[roll], extra[roll, 0, 1] = _JOKER_POINTS.get(box, points[roll]), 100
        if box < _UPPER and has_lower_box if filled >> face - 1 & 1 else box != face - 1:
            barred.append(roll)
    later, upper = _before_turn(filled | 1 << box), np.arange(_BONUS_AT + 1)
    if box < _UPPER:
        reached = np.minimum(upper + points[:, None], _BONUS_AT)
        later = later[reached] + np.float32(35) * ((upper < _BONUS_AT) & (reached == _BONUS_AT))[..., None]
    elif box == _YAHTZEE:
        later = later.T[np.minimum(points, 1)][..., None]
    values: Values = later + extra + points.astype(np.float32)[:, None, None]
    values[barred] = -1
    return values


@cache
def _points(box: int) -> NDArray[np.int64]:
    def of(dice: tuple[int, ...]) -> int:
        alike, total = sorted(Counter(dice).values()), sum(dice)
        runs = [any({*range(low, low + size)} <= {*dice} for low in _FACES) for size in (4, 5)]
        lower = [total * (alike[-1] >= 3), total * (alike[-1] >= 4), 25 * (alike == [2, 3]), 30 * runs[0], 40 * runs[1]]
        return [*(face * dice.count(face) for face in _FACES), *lower, 50 * (alike == [5]), total][box]

    return np.array([*map(of, _ROLLS)])


@cache
def _chances() -> Values:
    """Of each roll, from each keep."""
    chances = np.zeros((len(_KEEPS), len(_ROLLS)))
    for at, keep in enumerate(_KEEPS):
        for rolled in itertools.product(_FACES, repeat=5 - len(keep)):
            chances[at, _ROLL_AT[tuple(sorted(keep + rolled))]] += 6.0 ** -len(rolled)
    return chances.astype(np.float32)


@cache
def _one_die_fewer() -> list[tuple[list[int], list[list[int]]]]:
    """For each size from one die up: the keeps, and those that each has within it."""
    sizes = ([keep for keep in _KEEPS if len(keep) == size] for size in range(1, 6))
    return [
        (
            [_KEEP_AT[keep] for keep in keeps],
            [[_KEEP_AT[keep[:at] + keep[at + 1 :]] for at in range(len(keep))] for keep in keeps],
        )
        for keeps in sizes
    ]
