"""Functions, branches and loops."""

import itertools
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from attrs import Factory, define

from gamespec.native.ir.values import HIGHEST, LOWEST, Int, Operand

_PREAMBLE = """
declare i64 @llvm.ctpop.i64(i64)
declare i64 @llvm.cttz.i64(i64, i1)
declare i64 @llvm.ctlz.i64(i64, i1)
declare i64 @llvm.fptosi.sat.i64.f64(double)
declare i32 @llvm.vector.reduce.add.v8i32(<8 x i32>)
declare double @llvm.fabs.f64(double)
declare double @llvm.sqrt.f64(double)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
!0 = !{!"memory"}
!1 = !{!"branch_weights", i32 1, i32 100000}
!2 = !{!"llvm.loop.unroll.runtime.disable"}
"""


@define
class Function:
    prologue: list[Callable[[], str]] = Factory(list)  # lines that can be written only once the rest is known
    lines: list[str] = Factory(list)
    stack_bytes: int = 0
    depths: int = 0  # if it calls itself: how many values its first argument, the depth, can have
    repeats: int = 1  # how often the current line can run, by the bounds of the `count` loops round it


class Variable:
    """A local of the current function. Its bounds are a promise."""

    def __init__(self, code: "Code", low: int, high: int) -> None:
        self._code, self.low, self.high = code, low, high
        self.address = code.in_prologue(lambda: "alloca i64")

    @property
    def value(self) -> Int:
        return Int(self._code, self._code.value(f"load i64, ptr {self.address}"), self.low, self.high)

    @value.setter
    def value(self, value: Operand) -> None:
        self._code.line(f"store i64 {value}, ptr {self.address}")


class Code:
    """One module. Every function takes `%memory` and some integers, and returns an integer."""

    def __init__(self) -> None:
        self.globals: list[str] = []
        self.current = Function()
        self._numbers = itertools.count(3)

    def take_text(self) -> str:
        text, self.globals = _PREAMBLE + "\n".join(self.globals), []
        return text

    def fresh(self) -> int:
        return next(self._numbers)

    def line(self, text: str) -> None:
        self.current.lines.append(text)

    def value(self, instruction: str) -> str:
        name = f"%v{next(self._numbers)}"
        self.current.lines.append(f"{name} = {instruction}")
        return name

    def in_prologue(self, instruction: Callable[[], str]) -> str:
        name = f"%v{self.fresh()}"
        self.current.prologue.append(lambda: f"{name} = {instruction()}")
        return name

    def variable(self, first: Int | int | None = None, low: int = LOWEST, high: int = HIGHEST) -> Variable:
        variable = Variable(self, low, high)
        if first is not None:
            variable.value = first
        return variable

    @contextmanager
    def function(self, name: str, arguments: int = 0, exported: bool = False, owns: int = 0) -> Iterator[list[Int]]:
        """It returns 0 if it reaches its end.

        One that `owns` so many bytes of the memory reaches them in no other way, so LLVM may keep them in registers.
        It keeps the registers to itself too, and so is not written into its caller.
        """
        outer, self.current = self.current, Function()
        yield [Int(self, f"%a{at}") for at in range(arguments)]
        parameters = "".join(f", i64 %a{at}" for at in range(arguments))
        memory = f"ptr noalias dereferenceable({owns}) %memory" if owns else "ptr %memory"
        manner = "nounwind noinline" if owns else "nounwind"
        head = f"define {'' if exported else 'internal '}i64 @{name}({memory}{parameters}) {manner} {{"
        prologue = [line() for line in self.current.prologue]
        self.globals += [head, *prologue, *self.current.lines, "ret i64 0", "}"]
        self.current = outer

    def call(self, name: str, *arguments: Operand, inline: bool = False) -> Int:
        passed = "".join(f", i64 {argument}" for argument in arguments)
        return Int(self, self.value(f"call i64 @{name}(ptr %memory{passed}){' alwaysinline' * inline}"))

    def give(self, result: Operand) -> None:
        """Returns from the function."""
        self._end_block(f"ret i64 {result}")

    def label(self) -> str:
        return f"b{self.fresh()}"

    def place(self, label: str) -> None:
        self.current.lines += [f"br label %{label}", f"{label}:"]

    def jump(self, label: str) -> None:
        self._end_block(f"br label %{label}")

    def jump_if(self, condition: Int, label: str, rare: bool = False) -> None:
        if not condition.is_always(0):
            onward, weights = self.label(), ", !prof !1" if rare else ""
            self._end_block(f"br i1 {condition.as_bit()}, label %{label}, label %{onward}{weights}", onward)

    def switch(self, value: Int, labels: Mapping[int, str]) -> None:
        """Goes on here if the value has no label."""
        onward, cases = self.label(), " ".join(f"i64 {case}, label %{label}" for case, label in labels.items())
        self._end_block(f"switch i64 {value}, label %{onward} [{cases}]", onward)

    @contextmanager
    def when(self, condition: Int) -> Iterator[None]:
        with self.block() as end:
            self.jump_if(condition == 0, end)
            yield

    def cases(self, condition: Int) -> Iterator[bool]:
        """An `if` with an `else`: gives True while the one is to be written, then False for the other."""
        with self.block() as end:
            with self.when(condition):
                yield True
                self.jump(end)
            yield False

    @contextmanager
    def block(self) -> Iterator[str]:
        """Gives the label of its end."""
        end = self.label()
        yield end
        self.place(end)

    @contextmanager
    def loop(self) -> Iterator[str]:
        """Goes round until something jumps to the label that it gives."""
        with self.block() as end:
            start = self.label()
            self.place(start)
            yield end
            # Unrolling a short loop of unknown length only adds branches to guess.
            self.globals.append(f"!{(hints := self.fresh())} = distinct !{{!{hints}, !2}}")
            self._end_block(f"br label %{start}, !llvm.loop !{hints}")

    def count(self, times: Operand) -> Iterator[Int]:
        """Like `range`."""
        times = self.int(times)
        if times.is_always(1):
            yield self.int(0)
            return
        most, counter = max(1, times.high), self.variable(0, 0, max(1, times.high))
        with self.loop() as end:
            index = counter.value
            self.jump_if(index >= times, end)
            self.current.repeats *= most
            yield index.known_within(0, most - 1)
            self.current.repeats //= most
            counter.value = index + 1

    def _end_block(self, instruction: str, onward: str = "") -> None:
        self.current.lines += [instruction, f"{onward or self.label()}:"]

    def int(self, value: Operand) -> Int:
        if isinstance(value, Int):
            return value
        signed = (value - LOWEST) % 2**64 + LOWEST
        return Int(self, "", signed, signed)
