"""Several integers that the processor works on at once."""

from collections.abc import Iterable, Sequence

from gamespec.native.ir.code import Code
from gamespec.native.ir.memory import Array
from gamespec.native.ir.values import Int, Operand

LANES = 8
_INTERLEAVED = (0, 8, 1, 9, 4, 12, 5, 13)


class Lanes:
    """It has the operations of `Int` that seeding a generator and adding up games take, on 32 or 64 bits."""

    def __init__(self, code: Code, name: str, bits: int = 64) -> None:
        self.code, self.name, self.bits = code, name, bits
        self._type = f"<{LANES} x i{bits}>"

    @staticmethod
    def repeating(value: Int, bits: int = 64) -> "Lanes":
        emit, row = value.code.value, f"<{LANES} x i{bits}>"
        item = emit(f"trunc i64 {value} to i{bits}") if bits < 64 else value
        single = Lanes(value.code, emit(f"insertelement {row} poison, i{bits} {item}, i32 0"), bits)
        return single._shuffled(single, [0] * LANES)

    @staticmethod
    def of(code: Code, values: Iterable[int], bits: int = 64) -> "Lanes":
        return Lanes(code, "<" + ", ".join(f"i{bits} {value}" for value in values) + ">", bits)

    @staticmethod
    def load(array: Array, start: Operand) -> "Lanes":
        row = f"<{LANES} x {array.item_type}>"
        name = array.code.value(f"load {row}, ptr {array.address(start)}, align 1{array.tag}")
        return Lanes(array.code, name, 8 * array.width)

    @staticmethod
    def transposing(array: Array, starts: Sequence[Int]) -> list["Lanes"]:
        """From eight rows of eight items, the columns. Each shuffle is one instruction on common processors."""
        rows = [Lanes.load(array, start) for start in starts]
        for apart, order in ((4, (0, 1, 2, 3, 8, 9, 10, 11)), (2, _INTERLEAVED), (1, _INTERLEAVED)):
            later = [at + (4 if apart == 4 else 2) for at in order]
            for at in (at for at in range(LANES) if not at & apart):
                left, right = rows[at], rows[at + apart]
                rows[at], rows[at + apart] = left._shuffled(right, order), left._shuffled(right, later)
        return rows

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

    def widened(self) -> "Lanes":
        return Lanes(self.code, self.code.value(f"sext {self._type} {self.name} to <{LANES} x i64>"))

    def add_squares_to(self, array: Array, start: Operand) -> None:
        """Of lanes of 32 bits, to half as many of 64: one for each pair of neighbours."""
        assert (self.bits, array.width) == (32, 8)
        emit, half, place = self.code.value, f"<{LANES // 2} x i64>", f"ptr {array.address(start)}, align 8{array.tag}"
        pairs, by_32 = emit(f"bitcast {self._type} {self.name} to {half}"), f"<{', '.join(['i64 32'] * (LANES // 2))}>"
        total = emit(f"load {half}, {place}")
        for upper in (pairs, emit(f"shl {half} {pairs}, {by_32}")):
            own = emit(f"ashr {half} {upper}, {by_32}")
            total = emit(f"add {half} {total}, {emit(f'mul {half} {own}, {own}')}")
        self.code.line(f"store {half} {total}, {place}")

    def compared(self, test: str, other: "Lanes | Operand") -> "Lanes":
        """1 where it holds, and 0 elsewhere."""
        bits = self._with(f"icmp {test}", other).name
        return Lanes(self.code, self.code.value(f"zext <{LANES} x i1> {bits} to {self._type}"), self.bits)

    def select(self, then: "Lanes | Operand", otherwise: "Lanes | Operand") -> "Lanes":
        sides = ", ".join(f"{self._type} {self._like(side).name}" for side in (then, otherwise))
        name = self.code.value(f"select <{LANES} x i1> {self._with('icmp ne', 0).name}, {sides}")
        return Lanes(self.code, name, self.bits)

    def are_zero(self) -> Int:
        bits = self.code.value(f"bitcast <{LANES} x i1> {self._with('icmp ne', 0).name} to i{LANES}")
        return Int(self.code, self.code.value(f"zext i{LANES} {bits} to i64")) == 0

    def total(self) -> Int:
        """Of lanes of 32 bits, wrapping round to a number that is not below 0."""
        total = self.code.value(f"call i32 @llvm.vector.reduce.add.v{LANES}i32({self._type} {self.name})")
        return Int(self.code, self.code.value(f"zext i32 {total} to i64"), 0, 2**32 - 1)

    def each(self) -> list[Int]:
        """Of lanes of 32 bits, none of them below 0."""
        items = (self.code.value(f"extractelement {self._type} {self.name}, i32 {at}") for at in range(LANES))
        return [Int(self.code, self.code.value(f"zext i32 {item} to i64")) for item in items]

    def store(self, array: Array, start: Operand) -> None:
        assert self.bits == 8 * array.width
        self.code.line(f"store {self._type} {self.name}, ptr {array.address(start)}, align 4{array.tag}")

    def add_to(self, array: Array, start: Operand) -> None:
        (Lanes.load(array, start) + self).store(array, start)

    def _like(self, other: "Lanes | Operand") -> "Lanes":
        return other if isinstance(other, Lanes) else Lanes.repeating(self.code.int(other), self.bits)

    def _with(self, operation: str, other: "Lanes | Operand") -> "Lanes":
        name = self.code.value(f"{operation} {self._type} {self.name}, {self._like(other).name}")
        return Lanes(self.code, name, self.bits)

    def _shuffled(self, other: "Lanes", order: Iterable[int]) -> "Lanes":
        """The lanes of the other count on from ours."""
        sides, places = f"{self._type} {self.name}, {self._type} {other.name}", ", ".join(f"i32 {at}" for at in order)
        return Lanes(self.code, self.code.value(f"shufflevector {sides}, <{LANES} x i32> <{places}>"), self.bits)
