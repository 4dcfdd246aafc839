"""A whole number that follows from a game's row, such as "the moves of those who won".

A `Reading` is a formula, written once and worked out in two ways: by NumPy for all the games of a batch, and by
machine code as it plays.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeAlias, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

Term: TypeAlias = "Reading | int"
_Value = TypeVar("_Value")
_TESTS = ("exceeds", "equals", "bit")


@frozen(eq=False)
class Reading:
    """A flag is a reading of 0 or 1. Each formula is made only once, so `==` is quick; `equals` compares values."""

    operation: str
    terms: tuple[Term, ...]

    def __add__(self, other: Term) -> "Reading":
        return self._with("add", other)

    def __sub__(self, other: Term) -> "Reading":
        return self._with("subtract", other)

    def __mul__(self, factor: Term) -> "Reading":
        return self if factor == 1 else self._with("multiply", factor)

    def exceeds(self, other: Term) -> "Reading":
        return self._with("exceeds", other)

    def equals(self, other: Term) -> "Reading":
        return self._with("equals", other)

    def at_least(self, other: Term) -> "Reading":
        return self._with("greatest", other)

    def at_most(self, other: Term) -> "Reading":
        return self._with("least", other)

    def bit(self, position: Term) -> "Reading":
        return self._with("bit", position)

    def where(self, flag: "Reading") -> "Reading":
        """0 in the other games."""
        return self._with("where", flag)

    def _with(self, operation: str, other: Term) -> "Reading":
        return _reading(operation, self, other)


@frozen
class Summand:
    """What a run adds up: a reading with its squares, or else how often it takes each value."""

    reading: Reading
    has_histogram: bool = False


_in_use = WeakValueDictionary[tuple[object, ...], Reading]()


def _reading(operation: str, *terms: Term) -> Reading:
    return _in_use.setdefault((operation, *terms), Reading(operation, terms))


def cell(place: int) -> Reading:
    return _reading("cell", place)


def constant(value: int) -> Reading:
    return _reading("constant", value)


def total(terms: Iterable[Reading]) -> Reading:
    """Added by halves, so that a long sum is not a deep one."""
    listed = list(terms)
    if len(listed) < 2:
        return listed[0] if listed else constant(0)
    return total(listed[: len(listed) // 2]) + total(listed[len(listed) // 2 :])


def is_flag(reading: Term) -> bool:
    if isinstance(reading, int):
        return reading in (0, 1)
    keeps_flags = reading.operation in ("constant", "where", "greatest", "least")
    return reading.operation in _TESTS or (keeps_flags and all(map(is_flag, reading.terms)))


def cells_of(readings: Iterable[Reading]) -> set[int]:
    """The places that they read."""
    places = set[int]()
    reader = Reader[None](defaultdict(lambda: lambda *_: None, cell=places.add))
    for reading in readings:
        reader[reading]
    return places


class Reader(Generic[_Value]):
    """Works readings out with some set of operations. What several of them share is worked out once."""

    def __init__(self, operations: Mapping[str, Callable[..., _Value]]) -> None:
        self._operations, self._known = operations, dict[Reading, _Value]()

    def __getitem__(self, term: Term) -> _Value:
        reading = term if isinstance(term, Reading) else constant(term)
        if reading not in self._known:
            is_leaf = reading.operation in ("cell", "constant")
            values = reading.terms if is_leaf else [self[inner] for inner in reading.terms]
            self._known[reading] = self._operations[reading.operation](*values)
        return self._known[reading]


def column_reader(rows: NDArray[np.int32]) -> Reader[NDArray[np.int64]]:
    """Gives a number for each row."""

    def as_number(test: Callable[..., NDArray[Any]]) -> Callable[..., NDArray[np.int64]]:
        return lambda left, right: test(left, right).astype(np.int64)

    return Reader(
        {
            "cell": lambda place: rows[:, place].astype(np.int64),
            "constant": lambda value: np.broadcast_to(np.int64(value), len(rows)),
            "add": np.add,
            "subtract": np.subtract,
            "multiply": np.multiply,
            "exceeds": as_number(np.greater),
            "equals": as_number(np.equal),
            "greatest": np.maximum,
            "least": np.minimum,
            "bit": lambda bits, position: (bits >> position) & 1,
            "where": np.multiply,
        }
    )


def exact_for_squares(values: NDArray[np.int64], count: int) -> NDArray[Any]:
    """As Python's own integers, if so many of their squares could overflow."""
    return values if count * int(np.abs(values).max(initial=0)) ** 2 < 2**63 else values.astype(object)


def size_reader(most: int) -> Reader[int]:
    """Gives how far from 0 a reading can be, if no cell is further than `most`."""
    return Reader(
        {
            "cell": lambda _: most,
            "constant": abs,
            **dict.fromkeys(("add", "subtract"), operator.add),
            "multiply": operator.mul,
            **dict.fromkeys(_TESTS, lambda *_: 1),
            **dict.fromkeys(("greatest", "least"), max),
            "where": lambda size, _: size,
        }
    )
