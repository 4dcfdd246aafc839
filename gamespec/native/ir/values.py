"""Values at run time. Each integer carries bounds, which settle many checks and size every buffer."""

import struct
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from gamespec.native.ir.code import Code

LOWEST, HIGHEST = -(2**63), 2**63 - 1

Operand: TypeAlias = "Int | int"


class Int:
    """64 bits with a sign, wrapping round. A comparison gives 0 or 1, and `>>` shifts zeros in."""

    __slots__ = ("bit", "code", "high", "low", "name")

    def __init__(self, code: "Code", name: str, low: int = LOWEST, high: int = HIGHEST, bit: str = "") -> None:
        if low < LOWEST or high > HIGHEST:
            low, high = LOWEST, HIGHEST
        self.code, self.low, self.high = code, low, high
        self.name = str(low) if low == high else name
        self.bit = bit  # the same as an `i1`, if there is one

    def __str__(self) -> str:
        return self.name

    def __bool__(self) -> bool:
        raise TypeError("this is known only at run time; use `code.when`")

    def is_always(self, value: int) -> bool:
        return self.low == self.high == value

    def known_within(self, low: int, high: int) -> "Int":
        """A promise, not a check. Code where it cannot hold is never reached."""
        low, high = max(low, self.low), min(high, self.high)
        return Int(self.code, self.name, low, max(low, high), self.bit)

    def __add__(self, other: Operand) -> "Int":
        other = self.code.int(other)
        return self if other.is_always(0) else self._sum("add", other, self.low + other.low, self.high + other.high)

    def __sub__(self, other: Operand) -> "Int":
        other = self.code.int(other)
        return self if other.is_always(0) else self._sum("sub", other, self.low - other.high, self.high - other.low)

    def __mul__(self, other: Operand) -> "Int":
        other = self.code.int(other)
        corners = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        return self if other.is_always(1) else self._sum("mul", other, min(corners), max(corners))

    def __floordiv__(self, other: Operand) -> "Int":
        """As in Python. The divisor must not be 0."""
        other = self.code.int(other)
        if self.low >= 0 and other.low >= 0:
            return self._unsigned("udiv", other, self.high // max(other.low, 1))
        size = max(-self.low, self.high)
        return (self._with("sdiv", other) - self._rounds_up(other)).known_within(-size, size)

    def __mod__(self, other: Operand) -> "Int":
        other = self.code.int(other)
        if self.low >= 0 and other.low >= 0:
            return self._unsigned("urem", other, max(0, min(self.high, other.high - 1)))
        rest = self._with("srem", other) + self._rounds_up(other).select(other, 0)
        return rest.known_within(min(0, other.low + 1), max(0, other.high - 1))

    def __and__(self, other: Operand) -> "Int":
        other = self.code.int(other)
        for flag, rest in ((self, other), (other, self)):
            if rest.is_always(1) and flag.low >= 0 and flag.high <= 1:
                return flag
        highs = [side.high for side in (self, other) if side.low >= 0]
        return self._with("and", other, 0, min(highs)) if highs else self._with("and", other)

    def __or__(self, other: Operand) -> "Int":
        return self._bitwise("or", self.code.int(other))

    def __xor__(self, other: Operand) -> "Int":
        return self._bitwise("xor", self.code.int(other))

    def __lshift__(self, other: Operand) -> "Int":
        return self._with("shl", self.code.int(other))

    def __rshift__(self, other: Operand) -> "Int":
        other = self.code.int(other)
        return self._with("lshr", other, 0, (self.high if self.low >= 0 else 2**64 - 1) >> max(0, other.low))

    def __lt__(self, other: Operand) -> "Int":
        other = self.code.int(other)
        return self._compare("slt", other, always=self.high < other.low, never=self.low >= other.high)

    def __le__(self, other: Operand) -> "Int":
        other = self.code.int(other)
        return self._compare("sle", other, always=self.high <= other.low, never=self.low > other.high)

    def __gt__(self, other: Operand) -> "Int":
        return self.code.int(other) < self

    def __ge__(self, other: Operand) -> "Int":
        return self.code.int(other) <= self

    def __eq__(self, other: Operand) -> "Int":  # type: ignore[override]
        other = self.code.int(other)
        return self._compare("eq", other, always=False, never=self.high < other.low or self.low > other.high)

    def __ne__(self, other: Operand) -> "Int":  # type: ignore[override]
        other = self.code.int(other)
        return self._compare("ne", other, always=self.high < other.low or self.low > other.high, never=False)

    def as_bit(self) -> str:
        return self.bit or self.code.value(f"icmp ne i64 {self}, 0")

    def select(self, then: Operand, otherwise: Operand) -> "Int":
        """`then if self else otherwise`, without a branch."""
        a, b = self.code.int(then), self.code.int(otherwise)
        if self.low == self.high:
            return a if self.low else b
        name = self.code.value(f"select i1 {self.as_bit()}, i64 {a}, i64 {b}")
        return Int(self.code, name, min(a.low, b.low), max(a.high, b.high))

    def at_least(self, other: Operand) -> "Int":
        return (self < other).select(other, self).known_within(max(self.low, self.code.int(other).low), HIGHEST)

    def at_most(self, other: Operand) -> "Int":
        return (self > other).select(other, self).known_within(LOWEST, min(self.high, self.code.int(other).high))

    def count_bits(self) -> "Int":
        return Int(self.code, self.code.value(f"call i64 @llvm.ctpop.i64(i64 {self})"), 0, 64)

    def lowest_bit(self) -> "Int":
        """Its position, or 64."""
        return Int(self.code, self.code.value(f"call i64 @llvm.cttz.i64(i64 {self}, i1 false)"), 0, 64)

    def bit_length(self) -> "Int":
        zeros = Int(self.code, self.code.value(f"call i64 @llvm.ctlz.i64(i64 {self}, i1 false)"), 0, 64)
        return self.code.int(64) - zeros

    def real(self) -> "Real":
        return Real(self.code, self.code.value(f"sitofp i64 {self} to double"))

    def _with(self, operation: str, other: "Int", low: int = LOWEST, high: int = HIGHEST) -> "Int":
        if LOWEST <= low == high <= HIGHEST:
            return self.code.int(low)
        return Int(self.code, self.code.value(f"{operation} i64 {self}, {other}"), low, high)

    def _sum(self, operation: str, other: "Int", low: int, high: int) -> "Int":
        return self._with(f"{operation} nsw" if low >= LOWEST and high <= HIGHEST else operation, other, low, high)

    def _bitwise(self, operation: str, other: "Int") -> "Int":
        if self.is_always(0) or other.is_always(0):
            return other if self.is_always(0) else self
        if self.low < 0 or other.low < 0:
            return self._with(operation, other)
        return self._with(operation, other, 0, (1 << max(self.high, other.high).bit_length()) - 1)

    def _unsigned(self, operation: str, other: "Int", high: int) -> "Int":
        if high == 0 or max(self.high, other.high) >= 2**32:
            return self._with(operation, other, 0, high)
        value = self.code.value  # many processors divide short numbers faster
        a, b = value(f"trunc i64 {self} to i32"), value(f"trunc i64 {other} to i32")
        return Int(self.code, value(f"zext i32 {value(f'{operation} i32 {a}, {b}')} to i64"), 0, high)

    def _rounds_up(self, other: "Int") -> "Int":
        return (self._with("srem", other) != 0) & ((self ^ other) < 0)

    def _compare(self, test: str, other: "Int", always: bool, never: bool) -> "Int":
        if always or never:
            return self.code.int(int(always))
        bit = self.code.value(f"icmp {test} i64 {self}, {other}")
        return Int(self.code, self.code.value(f"zext i1 {bit} to i64"), 0, 1, bit)


class Real:
    """A double. It has only operations that IEEE 754 fixes to the bit, so all machines agree."""

    def __init__(self, code: "Code", name: str) -> None:
        self.code, self.name = code, name

    @staticmethod
    def from_bits(bits: Int) -> "Real":
        return Real(bits.code, bits.code.value(f"bitcast i64 {bits} to double"))

    def bits(self) -> Int:
        """For keeping it where integers are kept. Those of 0.0 are 0."""
        return Int(self.code, self.code.value(f"bitcast double {self.name} to i64"))

    def whole(self) -> Int:
        """The nearest that fits, towards 0."""
        return Int(self.code, self.code.value(f"call i64 @llvm.fptosi.sat.i64.f64(double {self.name})"))

    def __add__(self, other: "Real | float") -> "Real":
        return Real(self.code, self._with("fadd", other))

    def __sub__(self, other: "Real | float") -> "Real":
        return Real(self.code, self._with("fsub", other))

    def __mul__(self, other: "Real | float") -> "Real":
        return Real(self.code, self._with("fmul", other))

    def __truediv__(self, other: "Real | float") -> "Real":
        return Real(self.code, self._with("fdiv", other))

    def __gt__(self, other: "Real | float") -> Int:
        bit = self._with("fcmp ogt", other)
        return Int(self.code, self.code.value(f"zext i1 {bit} to i64"), 0, 1, bit)

    def root(self) -> "Real":
        """The square root of its size."""
        size = self.code.value(f"call double @llvm.fabs.f64(double {self.name})")
        return Real(self.code, self.code.value(f"call double @llvm.sqrt.f64(double {size})"))

    def _with(self, operation: str, other: "Real | float") -> str:
        right = other.name if isinstance(other, Real) else "0x" + struct.pack(">d", other).hex()
        return self.code.value(f"{operation} double {self.name}, {right}")
