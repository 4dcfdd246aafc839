"""Values that a bot may find worth knowing: the spec's defs, and what its moves work out from their arguments.

Like a strategy's expressions they are safe on the real position, with a `Needed` before every secret. One may also
fail, since it is asked where the rules would not ask it. Either way the bot learns only that it has no value.
"""

from attrs import frozen

from gamespec_compiler.graph.expressions import Expression
from gamespec_compiler.graph.types import Type


@frozen
class Verb:
    """The moves, or steps of moves, that have one name and take the same sorts of argument."""

    sites: tuple[int, ...]
    types: tuple[Type, ...]
    slots: tuple[int, ...]  # where the probes find the arguments
    probes: tuple[Expression, ...]  # each gives a single value that is no piece
    pointed: tuple[Expression, ...]  # lists of pieces with traits, which it goes through
    changed: frozenset[int]  # the variables that it writes


@frozen
class Trait:
    """A flag that a move works out from the printed fields of a piece that its chooser may not see.

    It asks nothing else of the piece in the slot, so it can be tried on every face.
    """

    kind: int
    slot: int
    test: Expression


@frozen(cache_hash=True)
class Probes:
    chooser: int  # the slot
    of_position: tuple[Expression, ...]
    verbs: tuple[Verb, ...]
    traits: tuple[Trait, ...]
