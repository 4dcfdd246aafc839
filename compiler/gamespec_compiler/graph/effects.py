"""Effects: the few ways in which a match changes. Their expressions are worked out in field order."""

from attrs import field, frozen

from gamespec_compiler.graph.expressions import Contents, Expression, Read
from gamespec_compiler.sources import Span


@frozen
class Effect:
    span: Span = field(eq=False, repr=False)
    text: str = field(eq=False)  # as the author wrote it, after renames; the condition, for an `If`


@frozen
class Bind(Effect):
    """Gives a local its value. A list is kept as it is now, whatever moves later."""

    slot: int
    value: Expression


@frozen
class Assign(Effect):
    """A list fails if it is longer than its type has values."""

    value: Expression
    target: Read


@frozen
class If(Effect):
    condition: Expression
    then: tuple[Effect, ...]
    otherwise: tuple[Effect, ...]


@frozen
class For(Effect):
    """Goes through the items as they were when it began."""

    slot: int
    items: Expression
    body: tuple[Effect, ...]


@frozen
class Action(Effect):
    """A call of an action, written out."""

    name: str = field(eq=False)
    body: tuple[Effect, ...]


@frozen
class Transfer(Effect):
    """Moves one end of a pile as a block. Everyone sees which pieces go, so all knowledge travels along."""

    source: Contents
    count: Expression | None  # None for the whole pile
    from_top: bool
    target: Contents
    under: bool


@frozen
class Put(Effect):
    """Moves chosen pieces, keeping their order. Watchers lose track of a private pile that one leaves."""

    pieces: Expression  # a list; a piece that is in it twice goes once, at its first place
    target: Contents
    under: bool


@frozen
class Deal(Effect):
    """Moves pieces picked at random, one by one, to the top. The source is forgotten as in a shuffle."""

    count: Expression
    source: Contents
    target: Contents


@frozen
class SwapPieces(Effect):
    left: Expression
    right: Expression


@frozen
class SwapPiles(Effect):
    left: Contents
    right: Contents


@frozen
class Shuffle(Effect):
    target: Contents | Read


@frozen
class RollField(Effect):
    pieces: Expression  # a list
    kind: int
    field: int


@frozen
class RollVariable(Effect):
    target: Read


@frozen
class Show(Effect):
    pieces: Expression  # a list
    fields: tuple[int, ...]
    audience: Expression  # a list of players


@frozen
class Say(Effect):
    """Narration. It never changes a match and never fails, so a playout skips it."""

    line: int  # in `RuleGraph.lines`
    values: tuple[Expression, ...]


@frozen
class Jump(Effect):
    site: int
    state: int


@frozen
class End(Effect):
    site: int
    winners: Expression  # a list of players
