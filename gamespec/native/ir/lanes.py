"""Several integers that the processor works on at once."""

from gamespec.native.ir.code import Code
from gamespec.native.ir.memory import Array
from gamespec.native.ir.values import Int, Operand

LANES = 8
_TYPE = f"<{LANES} x i64>"


class Lanes:
    """It has the operations of `Int` that seeding a generator takes."""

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

    def __add__(self, other: "Lanes | Operand") -> "Lanes":
        return self._with("add", other)

    def __mul__(self, other: "Lanes | Operand") -> "Lanes":
        return self._with("mul", other)

    def __xor__(self, other: "Lanes | Operand") -> "Lanes":
        return self._with("xor", other)

    def __rshift__(self, other: "Lanes | Operand") -> "Lanes":
        return self._with("lshr", other)

    def store(self, array: Array, start: Operand) -> None:
        self.code.line(f"store {_TYPE} {self.name}, ptr {array.address(start)}, align 8{array.tag}")

    def _with(self, operation: str, other: "Lanes | Operand") -> "Lanes":
        right = other if isinstance(other, Lanes) else Lanes.repeating(self.code.int(other))
        return Lanes(self.code, self.code.value(f"{operation} {_TYPE} {self.name}, {right.name}"))
