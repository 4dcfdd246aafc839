"""The ways in which a function of rules stops early: a fault, too much work, or the user's wish.

The interpreter counts its work exactly. Here most of it is charged in advance, at the most that it can be, and
that leaves the count out of the inner loops. So a move that overdraws may be sound all the same. It runs on,
in case it meets a certain fault, and otherwise ends as `UNSURE`, for the interpreter to judge.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from gamespec.native.ir.code import Code
from gamespec.native.ir.memory import Cell
from gamespec.native.ir.values import Int, Operand
from gamespec_compiler import limits
from gamespec_compiler.graph.walk import Part, walk

_SMALL_CHARGE = limits.WORK // 300
_MOST_IN_ADVANCE = limits.WORK // 30
_OVERDRAFT = limits.WORK * 30


class Status(IntEnum):
    """The first three are stored as the results of games, so their numbers are fixed."""

    FINISHED = 0
    ERROR = 1
    TOO_LONG = 2
    UNSURE = 3
    STOPPED = 4
    DECIDING = 5


def weight(*parts: Part) -> int:
    """No less than what the interpreter charges for one pass through them."""
    return 2 + 2 * sum(1 for _ in walk(*parts))


class Guard:
    """Made at the start of a function."""

    def __init__(self, code: Code, stop: Cell) -> None:
        self._code, self._stop = code, stop
        self._exits = {status: code.label() for status in Status}
        self.work = code.variable(limits.WORK)
        self._advance: list[int] | None = [0]
        self.charges = 0  # how many have been written that are not paid in advance
        self.is_wanted = code.int(1)  # or the present expression is worked out in vain, and cannot fail
        with code.block() as start:
            code.jump(start)
            for status, label in self._exits.items():
                code.place(label)
                code.give(status.value)

    def leave_if(self, condition: Int, status: Status) -> None:
        self._code.jump_if(condition, self._exits[status], rare=True)

    def fail_if(self, condition: Int) -> None:
        self.leave_if(condition & self.is_wanted, Status.ERROR)

    def pass_on(self, status: Int) -> None:
        """Leaves with the status of a call, unless that has finished."""
        with self._code.when(status != Status.FINISHED):
            self._code.give(status)

    def within(self, value: Int, low: int, high: int) -> Int:
        strays = (value < low) | (value > high)
        self.fail_if(strays)
        return (value if self.is_wanted.is_always(1) else strays.select(low, value)).known_within(low, high)

    @contextmanager
    def only_if(self, condition: Int) -> Iterator[None]:
        """For an expression of finite `shortcuts.cost`, in place of a branch round it."""
        before, self.is_wanted = self.is_wanted, self.is_wanted & condition
        yield
        self.is_wanted = before

    @contextmanager
    def when_wanted(self, condition: Int) -> Iterator[None]:
        """A real branch, so anything can go inside."""
        before, self.is_wanted = self.is_wanted, self._code.int(1)
        with self._code.when(before & condition):
            yield
        self.is_wanted = before

    def poll(self) -> None:
        self.leave_if(self._stop.polled() != 0, Status.STOPPED)

    def renew(self) -> None:
        self.work.value = limits.WORK

    def open_account(self) -> None:
        """Charges now for the small amounts that are spent between here and the next account."""
        self._advance = advance = [0]
        self.work.value -= Int(self._code, self._code.in_prologue(lambda: f"add i64 0, {advance[0]}"))

    def pay_as_it_goes(self) -> None:
        """In place of an account, for code that may run so often between two decisions that guesses would add up."""
        self._advance = None

    def spend(self, work: Operand, is_saved: bool = False) -> None:
        """Work that `is_saved` is only the interpreter's. It takes no time here, so there is no need to look up."""
        most = self._code.int(work).high * self._code.current.repeats
        if most <= _SMALL_CHARGE and self._advance and self._advance[0] < _MOST_IN_ADVANCE:
            self._advance[0] += max(0, most)
        elif is_saved or (most <= _SMALL_CHARGE and self._advance is None):
            self.work.value -= work
            self.charges += 1
        else:
            self.spend_now(work)
            self.poll()

    @contextmanager
    def charging(self, times: Int) -> Iterator[None]:
        """For what is worked out once here, and up to so many times by the interpreter."""
        before, charges, function = self.work.value, self.charges, self._code.current
        function.repeats *= max(1, times.high)
        yield
        function.repeats //= max(1, times.high)
        if self.charges > charges:
            self.work.value = (before - (before - self.work.value) * times).at_least(-2 * _OVERDRAFT)

    def spend_now(self, work: Operand) -> None:
        self.work.value -= work
        self.charges += 1
        self.leave_if(self.work.value < -_OVERDRAFT, Status.UNSURE)

    def settle_account(self) -> None:
        self.leave_if(self.work.value < 0, Status.UNSURE)
