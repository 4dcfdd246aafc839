"""Calling machine code. Each call has a block of memory to itself, so threads can share a machine."""

import ctypes
import mmap
from threading import Event, Thread
from typing import Any

import numpy as np

from gamespec.interpreter.program import Program
from gamespec.native.errors import Stopped
from gamespec.native.ir.code import Code
from gamespec.native.ir.memory import Block, Memory
from gamespec.native.rules.formulas import Formulas
from gamespec.native.rules.world import World

_PATIENCE = 0.05  # seconds between looks at whether to stop


class Machine:
    """A subclass writes its functions into `code` as it is made, and `building.machine_for` then compiles them.

    The graph of a call may differ from the one that was compiled, but only in the values of options.
    """

    def __init__(self, program: Program, knowledge: bool, tally: bool, sets: bool = False) -> None:
        self.code = Code()
        self.memory = Memory(self.code)
        self.world = World(self.memory, program, knowledge, tally, sets)
        self.formulas = Formulas(self.world)
        self.engine: Any = None  # from `llvm.link`
        self._addresses: dict[str, int] = {}

    def new_block(self) -> Block:
        """Pages that are never touched take no memory."""
        return np.frombuffer(mmap.mmap(-1, self.memory.size, access=mmap.ACCESS_COPY), np.uint8)

    def call(self, name: str, block: Block, *arguments: int, stopping: Event | None = None, keep: object = None) -> int:
        """Python hears of Ctrl-C only between its own steps, so the code runs on another thread while this one waits.

        `keep` is whatever else the code writes to. That thread holds it, in case this one is torn away.
        """
        if name not in self._addresses:
            self._addresses[name] = self.engine.get_function_address(name)
        signature = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, *[ctypes.c_uint64] * len(arguments))
        function, results, done = signature(self._addresses[name]), list[int](), Event()

        def run(*_held: object) -> None:
            results.append(function(block.ctypes.data, *(argument % 2**64 for argument in arguments)))
            done.set()

        try:
            Thread(target=run, args=(self, keep), daemon=True).start()
            while not (stopping and stopping.is_set()):
                if done.wait(_PATIENCE):
                    return results[0]
            raise Stopped
        except BaseException:
            self.world.stop.write(block, 1)
            done.wait(10 * _PATIENCE)
            raise
