"""The `test` blocks of a spec, ready to run."""

from attrs import frozen

from gamespec_compiler.graph.effects import Effect
from gamespec_compiler.graph.expressions import Contents, Expression
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.sources import Span


@frozen
class Step:
    span: Span
    text: str


@frozen
class Pattern:
    """Stands for any piece with these values, by field index."""

    span: Span
    text: str
    fields: tuple[tuple[int, int], ...]


@frozen
class Arrange(Step):
    pile: Contents
    part: str  # "all" lists the pile from the bottom; "top" and "bottom" list it from that end
    patterns: tuple[Pattern, ...]


@frozen
class Force(Step):
    """An assignment or a jump that the rules did not ask for."""

    effect: Effect


@frozen
class Rolls(Step):
    picks: tuple[int, ...]  # from 0


@frozen
class Play(Step):
    seat: int
    move: str


@frozen
class Expect(Step):
    test: Expression
    parts: tuple[tuple[str, Expression], ...]  # the values that a failure shows, with their source


@frozen
class ExpectLegal(Step):
    seat: int
    move: str
    legal: bool


@frozen
class ExpectWinners(Step):
    winners: Expression


@frozen
class ExpectChooser(Step):
    seat: int


@frozen
class ExpectSight(Step):
    seat: int
    values: Expression  # a value that reads every field in question
    seen: bool


@frozen
class Scenario:
    name: str
    span: Span
    graph: RuleGraph  # for the test's own players and options
    steps: tuple[Step, ...]
