"""The ways out of a state, and where they lead. Any `if` is taken to go either way, so options play no part."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from attrs import frozen

from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph.rules import MoveRule, RuleGraph

_Fact = TypeVar("_Fact")
_Block = tuple[fx.Effect, ...]


@frozen
class Enclosure:
    """An `if` or a loop that an exit stands under."""

    effect: fx.If | fx.For
    holds: bool = True  # false under its `else`


@frozen
class Exit:
    way: fx.Jump | fx.End
    state: int
    move: MoveRule | None  # None if it is taken on entry
    branches: tuple[Enclosure, ...]  # the outermost first
    after: fx.Effect | None  # the line just above it in its block


def exits_of(graph: RuleGraph, state: int, move: MoveRule | None = None) -> list[Exit]:
    """Those of one move, or else those that are tried on entry."""
    return [exit for exit, _ in follow(graph, state, move, {None}, lambda _, facts: facts)[0]]


def all_exits(graph: RuleGraph) -> list[Exit]:
    """In the order in which they are written."""
    return [
        exit
        for at, state in enumerate(graph.states)
        for move in (None, *(state.decision.moves if state.decision else ()))
        for exit in exits_of(graph, at, move)
    ]


def follow(
    graph: RuleGraph,
    state: int,
    move: MoveRule | None,
    facts: set[_Fact],
    step: Callable[[fx.Effect, set[_Fact]], set[_Fact]],
) -> tuple[list[tuple[Exit, set[_Fact]]], set[_Fact]]:
    """Carries facts along every path through a state's entry or a move, while `step` updates them at each plain effect.

    Gives each exit with the facts that can hold there, and those that can hold if no exit is taken.
    """
    found: dict[int, tuple[Exit, set[_Fact]]] = {}

    def run(block: _Block, branches: tuple[Enclosure, ...], facts: set[_Fact]) -> set[_Fact]:
        for after, effect in zip((None, *block), block, strict=False):
            match effect:
                case fx.Jump() | fx.End():
                    exit = Exit(effect, state, move, branches, after)
                    found.setdefault(effect.site, (exit, set()))[1].update(facts)
                    facts = set()
                case fx.If():
                    (cases, otherwise), passed, onward = _as_written(effect), branches, set[_Fact]()
                    for test, body in cases:
                        onward |= run(body, (*passed, Enclosure(test)), facts)
                        passed += (Enclosure(test, holds=False),)
                    facts = onward | run(otherwise, passed, facts)
                case fx.For():
                    fresh = facts
                    while fresh := run(effect.body, (*branches, Enclosure(effect)), fresh) - facts:
                        facts = facts | fresh
                case fx.Action():
                    facts = run(effect.body, branches, facts)
                case (
                    fx.Bind() | fx.Assign() | fx.Transfer() | fx.Put() | fx.Deal() | fx.SwapPieces() | fx.SwapPiles()
                    | fx.Shuffle() | fx.RollField() | fx.RollVariable() | fx.SetField() | fx.Show()
                    | fx.Reset() | fx.Say() | fx.Reveal()
                ):  # fmt: skip
                    facts = step(effect, facts)
        return facts

    remaining = run((move or graph.states[state]).effects, (), facts)
    return list(found.values()), remaining


def _as_written(test: fx.If) -> tuple[list[tuple[fx.If, _Block]], _Block]:
    """Each test with what stands under it, and what is left for `else`. Only a search has several."""

    def opened(half: _Block) -> tuple[list[tuple[fx.If, _Block]], _Block]:
        return _as_written(half[0]) if half and isinstance(half[0], fx.If) and half[0].is_search else ([], half)

    (earlier, body), (later, otherwise) = opened(test.then), opened(test.otherwise)
    return [*earlier, (test, body), *later], otherwise


def arrows_among(exits: Iterable[Exit]) -> list[tuple[int, int]]:
    """The state that each jump leaves, and the one that it enters."""
    return [(exit.state, exit.way.state) for exit in exits if isinstance(exit.way, fx.Jump)]


def reachable(starts: Iterable[int], arrows: Iterable[tuple[int, int]]) -> set[int]:
    """The starts, and all states that the arrows lead to from there."""
    onward = defaultdict(list)
    for tail, head in arrows:
        onward[tail].append(head)
    found, waiting = set(), list(starts)
    while waiting:
        if (state := waiting.pop()) not in found:
            found.add(state)
            waiting += onward[state]
    return found


def standing_sign(graph: RuleGraph) -> int:
    """-1 where players go by a score that they want to keep low, and otherwise 1."""
    ends = (exit.way for exit in all_exits(graph) if isinstance(exit.way, fx.End))
    return -1 if not graph.payoff and any(end.score_sign < 0 for end in ends) else 1
