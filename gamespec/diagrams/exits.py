"""The ways out of a block of effects."""

from collections.abc import Iterator

from attrs import frozen

from gamespec_compiler.graph.effects import Deal, Effect, End, For, If, Jump, RollField, RollVariable, Shuffle
from gamespec_compiler.graph.walk import walk


@frozen
class Test:
    """An `if` or a loop that an exit stands under."""

    line: If | For
    holds: bool = True  # false under its `else`


@frozen
class Exit:
    way: Jump | End
    tests: tuple[Test, ...]


def exits_of(effects: tuple[Effect, ...]) -> list[Exit]:
    """Play takes the first one whose tests all pass."""
    return list(_exits(effects, ()))


def first_chance(effects: tuple[Effect, ...]) -> Effect | None:
    return next((part for part in walk(*effects) if isinstance(part, Deal | Shuffle | RollField | RollVariable)), None)


def _exits(effects: tuple[Effect, ...], tests: tuple[Test, ...]) -> Iterator[Exit]:
    for effect in effects:
        match effect:
            case Jump() | End():
                yield Exit(effect, tests)
            case For():
                yield from _exits(effect.body, (*tests, Test(effect)))
            case If():
                yield from _exits(effect.then, (*tests, Test(effect)))
                # If the first branch always leaves, the order of the exits already says "else".
                otherwise = tests if _always_leaves(effect.then) else (*tests, Test(effect, holds=False))
                yield from _exits(effect.otherwise, otherwise)


def _always_leaves(effects: tuple[Effect, ...]) -> bool:
    return any(
        isinstance(effect, Jump | End)
        or (isinstance(effect, If) and _always_leaves(effect.then) and _always_leaves(effect.otherwise))
        for effect in effects
    )
