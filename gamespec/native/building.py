"""Getting the machine for a game: from this process, from the cache folder, or from LLVM."""

import atexit
import hashlib
import subprocess
import sys
from collections import deque
from collections.abc import Hashable
from contextlib import suppress
from copy import copy
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import gamespec
from gamespec.interpreter.program import Program
from gamespec.native import cache
from gamespec.native.errors import NoNativeCode
from gamespec.native.machine import Machine
from gamespec_compiler.graph.rules import RuleGraph

MOST_MEMORY = 300_000_000  # bytes for one worker
MOST_PLACES = 5_000_000  # piles, times the pieces that each could hold
_QUICK = 150_000  # characters of IR that compile in a moment
_KEPT = 32

_Made = TypeVar("_Made", bound=Machine)
_machines: deque[tuple[object, Machine]] = deque(maxlen=_KEPT)
_by_graph: WeakKeyDictionary[RuleGraph, dict[object, Any]] = WeakKeyDictionary()
_building = Lock()
_in_llvm = Lock()
atexit.register(_in_llvm.acquire)  # a background thread must not be in there while LLVM is torn down


def machine_for(graph: RuleGraph, sort: type[_Made], **settings: Hashable) -> _Made:
    """Raises `NoNativeCode`. Games that differ only in options that do not shape them share a machine."""
    purpose = (sort, *settings.items())
    if purpose not in _by_graph.get(graph, {}):
        with _building:
            alike = (kept for use, kept in _machines if use == purpose and _shape(kept.world.graph) == _shape(graph))
            if not (machine := next(alike, None)):
                machine = _build(graph, sort, settings)
                _machines.append((purpose, machine))
            _by_graph.setdefault(graph, {})[purpose] = machine
    made: _Made = _by_graph[graph][purpose]
    return made


def _shape(graph: RuleGraph) -> tuple[object, ...]:
    equipment = (graph.player, graph.kinds, graph.pieces, graph.zones, graph.variables)
    rules = (graph.opening, graph.states, graph.score, graph.payoff, graph.teams, graph.measures, graph.sites)
    return equipment, rules, [option.type for option in graph.options]


def _build(graph: RuleGraph, sort: type[Machine], settings: dict[str, Any]) -> Machine:
    program = Program(copy(graph))  # the machine must not keep alive its own key in `_by_graph`
    too_large = NoNativeCode(f"{graph.title} is too large for native code, which `search` and `quick` need.")
    if sum(zone.size * program.knowledge.kind_of.count(zone.kind) for zone in graph.zones) > MOST_PLACES:
        raise too_large
    try:
        machine = sort(program, **settings)
    except RecursionError:
        raise too_large from None
    if machine.memory.size > MOST_MEMORY:
        raise too_large
    try:
        ir = machine.code.take_text()
        machine.engine = _link(ir, hashlib.sha256(f"{gamespec.__version__}{ir}".encode()).hexdigest())
    except (ImportError, OSError, RuntimeError) as problem:
        cause = str(problem).strip().partition("\n")[0].rstrip(".")
        raise NoNativeCode(f"Native code, which `search` and `quick` need, cannot run here: {cause}.") from problem
    return machine


def _link(ir: str, digest: str) -> object:
    with _in_llvm:
        from gamespec.native import llvm

        key = hashlib.sha256(f"{llvm.identity()}{digest}".encode()).hexdigest()[:40]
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
    with suppress(OSError), child:  # the pipe breaks if the child fails to start
        assert child.stdin and child.stdout
        try:
            sent = ir.encode()
            child.stdin.write(b"%d\n%b" % (len(sent), sent))
            child.stdin.flush()  # and left open, so that the child notices if we are killed
            object_code = child.stdout.read()
            return None if child.wait() else object_code
        finally:
            child.kill()
            atexit.unregister(child.kill)
    return None
