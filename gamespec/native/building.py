"""Getting the machine for a game: from this process, from the cache folder, or from LLVM."""

import atexit
import hashlib
import subprocess
import sys
from collections import deque
from copy import copy
from threading import Lock
from weakref import WeakKeyDictionary

import gamespec
from gamespec.bots import NoNativeCode
from gamespec.interpreter.program import Program
from gamespec.native import cache
from gamespec.native.assembly import Assembly, Purpose
from gamespec.native.machine import Machine
from gamespec_compiler.graph.rules import RuleGraph

MOST_MEMORY = 300_000_000  # bytes for one worker
MOST_PLACES = 5_000_000  # piles, times the pieces that each could hold
_QUICK = 150_000  # characters of IR that compile in a moment
_KEPT = 32

_machines: deque[tuple[Purpose, Machine]] = deque(maxlen=_KEPT)
_by_graph: WeakKeyDictionary[RuleGraph, dict[Purpose, Machine]] = WeakKeyDictionary()
_building = Lock()
_in_llvm = Lock()
atexit.register(_in_llvm.acquire)  # a background thread must not be in there while LLVM is torn down


def machine_for(graph: RuleGraph, purpose: Purpose) -> Machine:
    """Raises `NoNativeCode`. Games that differ only in options that do not shape them share a machine."""
    if machine := _by_graph.get(graph, {}).get(purpose):
        return machine
    with _building:
        alike = (
            kept for use, kept in _machines if use is purpose and _shape(kept.assembly.world.graph) == _shape(graph)
        )
        if not (machine := next(alike, None)):
            machine = _build(graph, purpose)
            _machines.append((purpose, machine))
        _by_graph.setdefault(graph, {})[purpose] = machine
    return machine


def _shape(graph: RuleGraph) -> tuple[object, ...]:
    equipment = (graph.player, graph.kinds, graph.pieces, graph.zones, graph.variables)
    rules = (graph.opening, graph.states, graph.score, graph.payoff, graph.measures, graph.sites)
    return equipment, rules, [option.type for option in graph.options]


def _build(graph: RuleGraph, purpose: Purpose) -> Machine:
    program = Program(copy(graph))  # the machine must not keep alive its own key in `_by_graph`
    too_large = NoNativeCode(f"{graph.title} is too large for native code, which `search` also needs.")
    if sum(zone.size * program.knowledge.kind_of.count(zone.kind) for zone in graph.zones) > MOST_PLACES:
        raise too_large
    try:
        assembly = Assembly(program, purpose)
    except RecursionError:
        raise too_large from None
    if assembly.memory.size > MOST_MEMORY:
        raise too_large
    try:
        return Machine(assembly, _link(assembly.code.take_text()))
    except (ImportError, OSError, RuntimeError) as problem:
        cause = str(problem).strip().partition("\n")[0].rstrip(".")
        raise NoNativeCode(f"Native code, which `search` also needs, cannot run here: {cause}.") from problem


def _link(ir: str) -> object:
    with _in_llvm:
        from gamespec.native import llvm

        key = hashlib.sha256(f"{gamespec.__version__}{llvm.identity()}{ir}".encode()).hexdigest()[:40]
    if not (object_code := cache.recall(key)):
        if not (object_code := _translate_apart(llvm.__file__, ir) if len(ir) > _QUICK else None):
            with _in_llvm:
                object_code = llvm.translate(ir)
        cache.remember(key, object_code)
    with _in_llvm:
        return llvm.link(object_code)


def _translate_apart(script: str, ir: str) -> bytes | None:
    """LLVM cannot be interrupted, but a process of its own can be ended, by Ctrl-C or when the user quits."""
    pipe, command = subprocess.PIPE, [sys.executable, "-P", script]
    try:
        child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    except (OSError, TypeError):  # an embedded Python may have no executable
        return None
    atexit.register(child.kill)
    with child:
        try:
            object_code, _ = child.communicate(ir.encode())
        finally:
            child.kill()
            atexit.unregister(child.kill)
    return None if child.returncode else object_code
