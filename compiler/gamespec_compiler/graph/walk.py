"""Going through the parts of a rule graph."""

from collections.abc import Iterator
from functools import cache

import attrs

from gamespec_compiler.graph.effects import Effect
from gamespec_compiler.graph.expressions import Expression
from gamespec_compiler.graph.rules import Condition, Decision, Formula, MoveRule, Parameter, State

Part = Expression | Effect | Condition | Parameter | MoveRule | Decision | State | Formula


@cache
def _is_part(sort: type) -> bool:
    """Once for each class, since `isinstance` would try some fifty."""
    return issubclass(sort, Part)


@cache
def _field_names(part_class: type) -> tuple[str, ...]:
    return tuple(field.name for field in attrs.fields(part_class) if field.name not in ("span", "type", "table"))


def parts_of(part: Part) -> list[Part]:
    """The expressions, effects and moves directly inside, in the order in which they run."""
    found: list[Part] = []
    for name in _field_names(part.__class__):  # type: ignore[arg-type]
        value = getattr(part, name)
        if isinstance(value, tuple):
            found += [item for item in value if _is_part(item.__class__)]
        elif _is_part(value.__class__):
            found.append(value)
    return found


def walk(*roots: Part) -> Iterator[Part]:
    """The roots and everything inside them, each before its parts."""
    waiting = list(reversed(roots))
    while waiting:
        part = waiting.pop()
        yield part
        waiting += reversed(parts_of(part))
