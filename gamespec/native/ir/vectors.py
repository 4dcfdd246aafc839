"""Rows of floats that the processor works on at once. As with `Real`, all machines agree to the bit."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamespec.native.ir.code import Code
from gamespec.native.ir.memory import Block, Memory
from gamespec.native.ir.values import Int, Operand, Real

WIDTH = 32
_TYPE = f"<{WIDTH} x float>"
_ZEROS = "zeroinitializer"


class Vector:
    def __init__(self, code: Code, name: str = _ZEROS) -> None:
        self.code, self.name = code, name

    def __add__(self, other: "Vector") -> "Vector":
        return self._made(f"fadd {_TYPE} {self.name}, {other.name}")

    def __mul__(self, other: "Vector | Real") -> "Vector":
        if isinstance(other, Real):
            first = self.code.value(f"insertelement {_TYPE} poison, float {_narrowed(other)}, i32 0")
            other = self._made(f"shufflevector {_TYPE} {first}, {_TYPE} poison, <{WIDTH} x i32> {_ZEROS}")
        return self._made(f"fmul {_TYPE} {self.name}, {other.name}")

    def where_positive(self, signs: "Vector") -> "Vector":
        """And 0 elsewhere."""
        mask = self.code.value(f"fcmp ogt {_TYPE} {signs.name}, {_ZEROS}")
        return self._made(f"select <{WIDTH} x i1> {mask}, {_TYPE} {self.name}, {_TYPE} {_ZEROS}")

    def starting_with_one(self) -> "Vector":
        return self._made(f"insertelement {_TYPE} {self.name}, float 1.0, i32 0")

    def total(self) -> Real:
        """Half is added to half, which fixes the order of the sums."""
        name, size = self.name, WIDTH
        while size > 1:
            whole, size = f"<{size} x float>", size // 2
            orders = (", ".join(f"i32 {start + lane}" for lane in range(size)) for start in (0, size))
            low, high = (
                self.code.value(f"shufflevector {whole} {name}, {whole} poison, <{size} x i32> <{order}>")
                for order in orders
            )
            name = self.code.value(f"fadd <{size} x float> {low}, {high}")
        return _widened(self.code, self.code.value(f"extractelement <1 x float> {name}, i32 0"))

    def _made(self, instruction: str) -> "Vector":
        return Vector(self.code, self.code.value(instruction))


class Sum:
    """A local of the current function, which starts as zeros."""

    def __init__(self, code: Code) -> None:
        self._code, self._address = code, code.in_prologue(lambda: f"alloca {_TYPE}")
        code.line(f"store {_TYPE} {_ZEROS}, ptr {self._address}")

    @property
    def value(self) -> Vector:
        return Vector(self._code, self._code.value(f"load {_TYPE}, ptr {self._address}"))

    def add(self, vector: Vector) -> None:
        self._code.line(f"store {_TYPE} {(self.value + vector).name}, ptr {self._address}")


class Floats:
    """An array of `float32`, read by the row or one by one. Unless it has `rows` in the block, Python owns it."""

    def __init__(self, memory: Memory, rows: int = 0) -> None:
        self._code, self._address = memory.code, memory.cell()
        memory.align()
        self._own = memory.array(rows * WIDTH, -(2**31), 2**31 - 1)
        self._tag = self._own.tag

    def attach(self, block: Block, array: NDArray[Any]) -> None:
        """The caller keeps the array alive."""
        assert array.dtype == "float32" and array.flags.c_contiguous
        self._address.write(block, array.ctypes.data)

    def row(self, index: Operand) -> Vector:
        return Vector(self._code, self._code.value(f"load {_TYPE}, {self._place(_TYPE, index)}"))

    def set_row(self, index: Operand, vector: Vector) -> None:
        self._code.line(f"store {_TYPE} {vector.name}, {self._place(_TYPE, index)}")

    def add_to_row(self, index: Operand, vector: Vector) -> None:
        self.set_row(index, self.row(index) + vector)

    def __getitem__(self, index: Operand) -> Real:
        return _widened(self._code, self._code.value(f"load float, {self._place('float', index)}"))

    def __setitem__(self, index: Operand, value: Real) -> None:
        self._code.line(f"store float {_narrowed(value)}, {self._place('float', index)}")

    def _place(self, item: str, index: Operand) -> str:
        own = self._own
        start = own.address(0) if own.size else self._code.value(f"inttoptr i64 {self._address.value} to ptr")
        return f"ptr {self._code.value(f'getelementptr inbounds {item}, ptr {start}, i64 {index}')}, align 4{self._tag}"


class Reals:
    """An array of them in the block."""

    def __init__(self, memory: Memory, size: int) -> None:
        self._bits = memory.array(size)

    def __getitem__(self, index: Operand) -> Real:
        return Real.from_bits(self._bits[index])

    def __setitem__(self, index: Operand, value: Real) -> None:
        self._bits[index] = value.bits()

    def clear(self) -> None:
        self._bits.clear(self._bits.size)

    def inside(self, block: Block) -> NDArray[np.float64]:
        return self._bits.inside(block).view(np.float64)


class RealVariable:
    """A local of the current function, which starts as 0."""

    def __init__(self, code: Code) -> None:
        self._bits = code.variable(0)

    @property
    def value(self) -> Real:
        return Real.from_bits(self._bits.value)

    @value.setter
    def value(self, value: Real) -> None:
        self._bits.value = value.bits()


def exp_of_minus(amount: Int, scale: int) -> Real:
    """Nearly e to the power of `-amount / scale`, for an amount from 0 up. It takes only exact operations."""
    power = amount.real() * (1.4426950408889634 / scale)
    whole = power.whole().at_most(200)
    rest = power - whole.real()
    fraction = ((rest * -0.0396 + 0.2309) * rest - 0.6913) * rest + 1.0
    return (whole < 200).real() * fraction * Real.from_bits((amount.code.int(1023) - whole) << 52)


def logistic(logit: Real) -> Real:
    """From 0 to 1."""
    steps = (logit * 4096.0).whole().at_least(-(2**20)).at_most(2**20)
    odds = exp_of_minus(steps.at_least(steps * -1), 4096)
    return Real.from_bits((steps < 0).select(odds.bits(), logit.code.int(1).real().bits())) / (odds + 1.0)


def _narrowed(value: Real) -> str:
    return value.code.value(f"fptrunc double {value.name} to float")


def _widened(code: Code, single: str) -> Real:
    return Real(code, code.value(f"fpext float {single} to double"))
