"""Several integers that the processor works on at once."""

from collections.abc import Sequence

from gamespec.native.ir.code import Code
from gamespec.native.ir.memory import Array
from gamespec.native.ir.values import Int, Operand

LANES = 8
_TYPE = f"<{LANES} x i64>"


class Lanes:
    """It has the operations of `Int` that seeding a generator and adding up games take."""

    def __init__(self, code: Code, name: str) -> None:
        self.code, self.name = code, name

    @staticmethod
    def repeating(value: Int) -> "Lanes":
        single = value.code.value(f"insertelement {_TYPE} poison, i64 {value}, i32 0")
        order = f"<{LANES} x i32> zeroinitializer"
        return Lanes(value.code, value.code.value(f"shufflevector {_TYPE} {single}, {_TYPE} poison, {order}"))

    @staticmethod
    def counting_from(first: Int) -> "Lanes":
        return Lanes(first.code, "<" + ", ".join(f"i64 {lane}" for lane in range(LANES)) + ">") + first

    @staticmethod
    def load(array: Array, start: Operand) -> "Lanes":
        return Lanes._widening(array, _loaded(array, start))

    @staticmethod
    def transposing(array: Array, starts: Sequence[Int]) -> list["Lanes"]:
        """From so many rows of as many items, the columns. Each round takes the even and the odd items of two rows."""
        rows, row_type = [_loaded(array, start) for start in starts], f"<{LANES} x {array.item_type}>"

        def every_other(left: str, right: str, first: int) -> str:
            order = ", ".join(f"i32 {at}" for at in range(first, 2 * LANES, 2))
            return array.code.value(f"shufflevector {row_type} {left}, {row_type} {right}, <{LANES} x i32> <{order}>")

        for _ in range(LANES.bit_length() - 1):
            rows = [every_other(rows[at], rows[at + 1], first) for first in (0, 1) for at in range(0, LANES, 2)]
        return [Lanes._widening(array, row) for row in rows]

    @staticmethod
    def _widening(array: Array, items: str) -> "Lanes":
        assert array.dtype.kind == "i"
        code = array.code
        return Lanes(
            code, code.value(f"sext <{LANES} x {array.item_type}> {items} to {_TYPE}") if array.width < 8 else items
        )

    def __add__(self, other: "Lanes | Operand") -> "Lanes":
        return self._with("add", other)

    def __sub__(self, other: "Lanes | Operand") -> "Lanes":
        return self._with("sub", other)

    def __and__(self, other: "Lanes | Operand") -> "Lanes":
        return self._with("and", other)

    def __or__(self, other: "Lanes | Operand") -> "Lanes":
        return self._with("or", other)

    def __mul__(self, other: "Lanes | Operand") -> "Lanes":
        return self._with("mul", other)

    def __xor__(self, other: "Lanes | Operand") -> "Lanes":
        return self._with("xor", other)

    def __rshift__(self, other: "Lanes | Operand") -> "Lanes":
        return self._with("lshr", other)

    def squared(self) -> "Lanes":
        """Of numbers that fit in 32 bits, which every processor multiplies quickly."""
        short = (self._with("shl", 32))._with("ashr", 32)
        return short * short

    def compared(self, test: str, other: "Lanes | Operand") -> "Lanes":
        """1 where it holds, and 0 elsewhere."""
        bits = self._with(f"icmp {test}", other).name
        return Lanes(self.code, self.code.value(f"zext <{LANES} x i1> {bits} to {_TYPE}"))

    def select(self, then: "Lanes | Operand", otherwise: "Lanes | Operand") -> "Lanes":
        bits, sides = self._with("icmp ne", 0).name, [f"{_TYPE} {self._like(side).name}" for side in (then, otherwise)]
        return Lanes(self.code, self.code.value(f"select <{LANES} x i1> {bits}, {sides[0]}, {sides[1]}"))

    def are_zero(self) -> Int:
        bits = self.code.value(f"bitcast <{LANES} x i1> {self._with('icmp ne', 0).name} to i{LANES}")
        return Int(self.code, self.code.value(f"zext i{LANES} {bits} to i64")) == 0

    def each(self) -> list[Int]:
        return [Int(self.code, self.code.value(f"extractelement {_TYPE} {self.name}, i32 {at}")) for at in range(LANES)]

    def store(self, array: Array, start: Operand) -> None:
        self.code.line(f"store {_TYPE} {self.name}, ptr {array.address(start)}, align 8{array.tag}")

    def add_to(self, array: Array, start: Operand) -> None:
        (Lanes.load(array, start) + self).store(array, start)

    def _like(self, other: "Lanes | Operand") -> "Lanes":
        return other if isinstance(other, Lanes) else Lanes.repeating(self.code.int(other))

    def _with(self, operation: str, other: "Lanes | Operand") -> "Lanes":
        return Lanes(self.code, self.code.value(f"{operation} {_TYPE} {self.name}, {self._like(other).name}"))


def _loaded(array: Array, start: Operand) -> str:
    return array.code.value(f"load <{LANES} x {array.item_type}>, ptr {array.address(start)}, align 1{array.tag}")
