"""The one block of memory that machine code works in, and the arrays inside and outside it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamespec.native.ir.code import Code
from gamespec.native.ir.values import HIGHEST, LOWEST, Int, Operand

Block = NDArray[np.uint8]  # the memory itself, as Python sees it
_CACHE_LINE = 64
_SIZES = [np.iinfo(name) for name in ("uint8", "int8", "uint16", "int16", "int32", "int64")]


class Array:
    """Integers, stored in as few bytes as their bounds allow. No index is checked."""

    def __init__(self, code: Code, base: Callable[[], str], low: int, high: int, size: int = 0, start: int = 0) -> None:
        self.code, self.low, self.high, self.size, self.start, self._base = code, low, high, size, start, base
        self.dtype = next(size.dtype for size in _SIZES if size.min <= low and high <= size.max)
        self.width: int = self.dtype.itemsize
        self.item_type = f"i{8 * self.width}"
        # A type of its own tells LLVM that no other array overlaps this one.
        own, access = code.fresh(), code.fresh()
        code.globals += [f'!{own} = !{{!"a{own}", !0, i64 0}}', f"!{access} = !{{!{own}, !{own}, i64 0}}"]
        self.tag = f", !tbaa !{access}"

    def address(self, index: Operand) -> str:
        return self.code.value(f"getelementptr inbounds {self.item_type}, ptr {self._base()}, i64 {index}")

    def __getitem__(self, index: Operand) -> Int:
        name = self.code.value(f"load {self.item_type}, ptr {self.address(index)}{self.tag}")
        if self.width < 8:
            name = self.code.value(f"{'z' if self.dtype.kind == 'u' else 's'}ext {self.item_type} {name} to i64")
        return Int(self.code, name, self.low, self.high)

    def __setitem__(self, index: Operand, value: Operand) -> None:
        stored = self.code.value(f"trunc i64 {value} to {self.item_type}") if self.width < 8 else value
        self.code.line(f"store {self.item_type} {stored}, ptr {self.address(index)}{self.tag}")

    def copy(self, to: Operand, source: "Array", start: Operand, count: Operand) -> None:
        """From an array of the same width, which may be this one."""
        assert source.width == self.width
        size, tag = self.code.int(count) * self.width, self.tag if source is self else ""
        places = f"ptr {self.address(to)}, ptr {source.address(start)}"
        self.code.line(f"call void @llvm.memmove.p0.p0.i64({places}, i64 {size}, i1 false){tag}")

    def clear(self, count: Operand, start: Operand = 0) -> None:
        size = self.code.int(count) * self.width
        self.code.line(
            f"call void @llvm.memset.p0.i64(ptr {self.address(start)}, i8 0, i64 {size}, i1 false){self.tag}"
        )

    def inside(self, block: Block) -> NDArray[Any]:
        """For Python to read and write."""
        return block[self.start : self.start + self.size * self.width].view(self.dtype)


class Row:
    """Up to 64 neighbouring items of an array, which the processor reads, changes and writes as one."""

    def __init__(self, array: Array, start: Operand, count: int) -> None:
        self._code, self._count, self._item = array.code, count, array.item_type
        self._type = f"<{count} x {self._item}>"
        self._place = f"ptr {array.address(start)}, align 1{array.tag}"
        self._items = self._code.value(f"load {self._type}, {self._place}")
        self._indexes = "<" + ", ".join(f"{self._item} {index}" for index in range(count)) + ">"

    def find(self, value: Int) -> Int:
        """Where it first is. It must be there."""
        emit, count = self._code.value, self._count
        hits = emit(f"bitcast <{count} x i1> {self._compare('eq', self._items, value)} to i{count}")
        return Int(self._code, hits if count == 64 else emit(f"zext i{count} {hits} to i64")).lowest_bit()

    def remove(self, index: Int) -> None:
        """The later items move down."""
        order = ", ".join(f"i32 {at + 1}" for at in range(self._count))
        sources = f"{self._type} {self._items}, {self._type} zeroinitializer"
        shifted = self._code.value(f"shufflevector {sources}, <{self._count} x i32> <{order}>")
        self._store(self._compare("uge", self._indexes, index), shifted)

    def replace(self, index: Int, value: Int) -> None:
        self._store(self._compare("eq", self._indexes, index), self._repeated(value))

    def _repeated(self, value: Int) -> str:
        emit, row = self._code.value, self._type
        single = emit(f"insertelement {row} poison, {self._item} {emit(f'trunc i64 {value} to {self._item}')}, i32 0")
        return emit(f"shufflevector {row} {single}, {row} poison, <{self._count} x i32> zeroinitializer")

    def _compare(self, test: str, items: str, value: Int) -> str:
        return self._code.value(f"icmp {test} {self._type} {items}, {self._repeated(value)}")

    def _store(self, where: str, new: str) -> None:
        row = self._type
        merged = self._code.value(f"select <{self._count} x i1> {where}, {row} {new}, {row} {self._items}")
        self._code.line(f"store {row} {merged}, {self._place}")


class Cell:
    """One integer in the block."""

    def __init__(self, array: Array) -> None:
        self.array = array

    @property
    def value(self) -> Int:
        return self.array[0]

    @value.setter
    def value(self, value: Operand) -> None:
        self.array[0] = value

    def polled(self) -> Int:
        """Its value, where another thread may have changed it."""
        code = self.array.code
        return Int(code, code.value(f"load volatile i64, ptr {self.array.address(0)}"))

    def read(self, block: Block) -> int:
        return int(self.array.inside(block)[0])

    def write(self, block: Block, value: int) -> None:
        self.array.inside(block)[0] = self.array.code.int(value).low


class Memory:
    """Hands out places in the block, which starts as zeros."""

    def __init__(self, code: Code) -> None:
        self.code, self.size = code, 0
        self._tables: dict[tuple[int, ...], Array] = {}

    def reserve(self, size: int) -> int:
        start = self.size
        self.size += -(-size // 8) * 8
        return start

    def align(self) -> None:
        self.reserve(-self.size % _CACHE_LINE)

    def array(self, size: int, low: int = LOWEST, high: int = HIGHEST) -> Array:
        if size >= _CACHE_LINE:
            self.align()
        base = f"getelementptr inbounds i8, ptr %memory, i64 {self.size}"
        array = Array(self.code, lambda: self.code.value(base), low, high, size, self.size)
        self.reserve(size * array.width)
        return array

    def cell(self, low: int = LOWEST, high: int = HIGHEST) -> Cell:
        return Cell(self.array(1, low, high))

    def move(self, to: Operand, start: Operand, size: int) -> None:
        """Copies bytes, whatever arrays they belong to."""
        places = [self.code.value(f"getelementptr inbounds i8, ptr %memory, i64 {at}") for at in (to, start)]
        self.code.line(f"call void @llvm.memmove.p0.p0.i64(ptr {places[0]}, ptr {places[1]}, i64 {size}, i1 false)")

    def fill(self, start: int, data: bytes) -> None:
        """Likewise, from constants."""
        name, escaped = f"@data{self.code.fresh()}", "".join(f"\\{byte:02X}" for byte in data)
        self.code.globals.append(f'{name} = private unnamed_addr constant [{len(data)} x i8] c"{escaped}", align 32')
        place = self.code.value(f"getelementptr inbounds i8, ptr %memory, i64 {start}")
        self.code.line(f"call void @llvm.memmove.p0.p0.i64(ptr {place}, ptr {name}, i64 {len(data)}, i1 false)")

    def table(self, values: Sequence[int]) -> Array:
        """Constants, which are part of the code."""
        items = tuple(values) or (0,)
        if items not in self._tables:
            name = f"@table{self.code.fresh()}"
            self._tables[items] = table = Array(self.code, lambda: name, min(items), max(items), len(items))
            item = f"i{8 * table.width}"
            listed = ", ".join(f"{item} {value}" for value in (*items, items[0]))  # for an empty list at the end
            self.code.globals.append(f"{name} = private unnamed_addr constant [{len(items) + 1} x {item}] [{listed}]")
        return self._tables[items]


class Outside(Array):
    """An array that Python owns. Its address is in the block."""

    def __init__(self, memory: Memory, dtype: str) -> None:
        code, self._address, size = memory.code, memory.cell(), np.iinfo(dtype)
        super().__init__(code, lambda: code.value(f"inttoptr i64 {self._address.value} to ptr"), size.min, size.max)

    def attach(self, block: Block, array: NDArray[Any]) -> None:
        """The caller keeps the array alive."""
        assert array.dtype == self.dtype and array.flags.c_contiguous
        self._address.write(block, array.ctypes.data)
