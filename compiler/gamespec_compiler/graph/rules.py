"""A whole game for one number of players: its equipment, and the states that lead from start to end."""

import itertools
import math
from collections.abc import Mapping
from typing import Literal

from attrs import field, frozen

from gamespec_compiler.graph.effects import Effect
from gamespec_compiler.graph.expressions import Expression, Read
from gamespec_compiler.graph.faces import FaceDesign
from gamespec_compiler.graph.strategies import Strategy
from gamespec_compiler.graph.types import Type
from gamespec_compiler.graph.words import CardText, Language, Line, Template, Topic
from gamespec_compiler.sources import Span

Face = tuple[int, ...]  # a piece's value for each field of its kind


@frozen
class Declared:
    name: str
    span: Span = field(eq=False, repr=False)
    doc: str = field(eq=False, repr=False)


@frozen
class Option(Declared):
    type: Type
    value: int
    assumed: bool
    former_names: tuple[str, ...]  # before a variant renamed it; these still set it
    shapes: bool = False  # its value is built into the graph, as a number of pieces, say


@frozen
class Field(Declared):
    type: Type
    default: int | None  # None if every piece must give a value
    blank: int | None  # the value that is left out of the piece's name
    changes: bool = False  # by a roll or an assignment; the others are printed on the piece
    is_assigned: bool = False
    per: Type | None = None  # `cost: Number per Gem` is a run of fields, each named like `cost[ruby]`
    key: int = 0  # which of the `per` values it is for

    @property
    def declared(self) -> str:
        """Its name without the key."""
        return self.name.partition("[")[0]

    @property
    def key_name(self) -> str:
        return self.per.word(self.key) if self.per else ""


@frozen
class Kind(Declared):
    fields: tuple[Field, ...]
    label: Template | None  # its blanks count the fields


@frozen
class Piece:
    kind: int
    face: Face
    zone: int  # where it starts: on top of the earlier pieces there
    offset: int


@frozen
class Indexed(Declared):
    """Something that exists once for each combination of the `per` values; the last varies fastest."""

    per: tuple[Type, ...]

    @property
    def size(self) -> int:
        return math.prod(len(index.values) for index in self.per)

    def indexes(self) -> list[tuple[int, ...]]:
        """The `per` values at each offset."""
        return list(itertools.product(*(index.values for index in self.per)))

    def label(self, index: tuple[int, ...]) -> str:
        words = ", ".join(per.word(value) for per, value in zip(self.per, index, strict=True))
        return f"{self.name}[{words}]" if words else self.name


@frozen
class Zone(Indexed):
    kind: int
    visibility: str  # "open", "hidden", or "private" to the player who is its first index
    showing: tuple[int, ...]  # the fields that everyone sees all the same
    hides_count: bool = False  # those who do not see its faces do not see how many pieces it holds either


@frozen
class Variable(Indexed):
    type: Type
    default: int  # unless it is a list
    # As a zone's. What a seat does not see it may still work out, as with a `let`. No open one holds pieces.
    visibility: str = "open"
    room: int = 0  # for the items of a list
    is_internal: bool = False  # the compiler's own, for what must outlast a decision. No view shows it

    @property
    def initial(self) -> int | tuple[()]:
        """What each cell holds before `RuleGraph.opening` has run."""
        return () if self.type.many else self.default


@frozen
class Formula(Indexed):
    """A def that is worked out from outside the rules: the score, the payoff, a measure, a displayed def."""

    slots: tuple[int, ...]  # one for each `per`
    value: Expression


@frozen
class Measure(Formula):
    winners: int | None  # the slot for the list of them, if it names them


@frozen
class Teams(Formula):
    """For each player, a number that is the same for teammates and for nobody else.

    It may read secrets and change in play, and it may fail until the setup has dealt the roles. The winners of an
    `End` are always whole teams.
    """

    names: tuple[str, ...]  # by number, for the teams that have one: the values of an enum, or like "P1+P3"
    lineups: tuple[tuple[int, ...], ...]  # the seats on each, if the teams are listed and so known to all


@frozen
class Condition:
    """One `and`-part of a move's `if`."""

    test: Expression
    text: str = field(eq=False)
    callee: str = field(eq=False)  # the def that it is a call of, if any, whose doc comment explains a refusal


@frozen
class Parameter:
    """One argument of a move.

    Its candidates are the items of the source, in order, less pieces that an earlier argument took and
    items that fail the conditions. Of those that are equal, or are pieces in one pile that the chooser
    knows to have the same face, only the first counts. Before all that, the pieces in others' private piles
    change places with each other, to stand by pile and then by what the chooser knows of them.
    """

    name: str
    slot: int
    source: Expression
    text: str = field(eq=False)  # of the source
    conditions: tuple[Condition, ...]  # those that can be settled once this argument is known
    is_secret: bool = False  # the other players see the move, but not this
    amount: tuple[Expression, ...] = ()  # for several items of the source, the fewest and the most; see `Gathered`


@frozen
class MoveRule(Declared):
    site: int
    conditions: tuple[Condition, ...]  # those that need no argument
    parameters: tuple[Parameter, ...]
    effects: tuple[Effect, ...]  # every path through them ends in a `Jump` or an `End`
    # Unless it is "whole" it is a step of a `Gathered` move. Nobody else sees it, and only "finish" adds to the length.
    # "begin" takes the arguments up to the next subset, "add" one item of that, and "finish" the remaining arguments.
    step: Literal["whole", "begin", "add", "finish"] = "whole"
    gathers: int = 0  # in `RuleGraph.gathered`
    first_argument: int = 0  # of that move: the one that this step's first parameter stands for

    @property
    def is_partial(self) -> bool:
        return self.step in ("begin", "add")


@frozen
class Gathered:
    """A move that takes a subset, or that is chosen at the same time as others' moves.

    Its steps only note the arguments in private variables. A `Reveal` then tells the move, and its lines follow.
    """

    rule: MoveRule  # as it is written, but with no effects
    arguments: tuple[Read, ...]  # where each is noted, for the player who is choosing or being revealed


@frozen
class Together:
    """Several choose at once. The engines ask them in turn, which is the same since no step can be seen."""

    seat: Read  # who is being asked
    later: Expression  # those who are still to be asked after them
    state: int  # where each begins


@frozen
class Decision:
    span: Span = field(eq=False, repr=False)
    text: str = field(eq=False)  # of the chooser
    chooser: Expression
    moves: tuple[MoveRule, ...]
    together: Together | None = None
    is_midway: bool = False  # its moves are the later steps of a `Gathered` one


@frozen
class State(Declared):
    """Its effects run on entry. If they neither jump nor end, the decision is put."""

    site: int
    effects: tuple[Effect, ...]
    decision: Decision | None
    # A part is where the lines of a state or an action go on: at a nested decision, after it, or round a loop.
    # It has the name of that state or action, and the span of the line that called for it.
    is_part: bool = False


@frozen(eq=False)
class RuleGraph:
    title: str
    span: Span = field(repr=False)
    player_counts: range
    player: Type
    options: tuple[Option, ...]
    enums: tuple[Type, ...]
    kinds: tuple[Kind, ...]
    pieces: tuple[Piece, ...]  # those of one kind stand together
    zones: tuple[Zone, ...]
    variables: tuple[Variable, ...]
    hints: Mapping[str, tuple[str, ...]]  # `display` styles by name
    languages: Mapping[str, Language]
    topics: tuple[Topic, ...]
    card_texts: tuple[CardText, ...]  # in the order in which they are written
    faces: Mapping[str, FaceDesign] = field(factory=dict)  # by the name of the kind
    signs: Mapping[str, str] = field(factory=dict)  # from `display lemon as "🍋"`, by name

    # Lowering fills in the rest.
    opening: tuple[Effect, ...] = ()  # gives the variables their first values
    states: tuple[State, ...] = ()  # the written ones, and then their parts; a match starts in the first
    gathered: tuple[Gathered, ...] = ()
    score: Formula | None = None  # without one, winners score 1 and the others 0
    payoff: Formula | None = None  # what players play for, if not just to win
    teams: Teams | None = None  # without any, everyone plays alone
    measures: tuple[Measure, ...] = ()  # worked out when a match ends
    gauges: tuple[Formula, ...] = ()  # the defs that `display` puts on the table
    piece_gauges: tuple[Formula, ...] = ()  # and on pieces. Each is `per` one kind, and reads only the piece's fields
    strategies: tuple[Strategy, ...] = ()
    lines: tuple[Line, ...] = ()
    slots: int = 0  # how many locals there are
    sites: int = 0  # how many states, moves, jumps and ends there are

    @property
    def players(self) -> int:
        return len(self.player.values)

    def kind_index(self, name: str) -> int:
        return [kind.name for kind in self.kinds].index(name)

    def kind_named(self, name: str) -> Kind:
        return self.kinds[self.kind_index(name)]
