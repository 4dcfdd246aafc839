"""The typed tree: a game as its author meant it, once every variant has had its say.

Names are resolved and types are known, but defs and actions are still whole. Whatever shows or compares rules reads
this, and whatever plays them reads the rule graph. `RuleTree.at` leads from a part of the graph to its origin here.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import TypeVar, cast

import attrs
from attrs import field, frozen

from gamespec_compiler.graph.rules import Option, RuleGraph, Variable, Zone
from gamespec_compiler.graph.types import Type
from gamespec_compiler.graph.words import Template
from gamespec_compiler.semantics.symbols import Glossary, Symbol, Word
from gamespec_compiler.semantics.tables.summary import TableSummary
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.vocabulary import WITH_STATEMENTS


@frozen(eq=False, repr=False)
class Written:
    """A line, or a part of one."""

    _syntax: Node

    def __repr__(self) -> str:
        """One for all, since attrs would take as long to write each class's as to make the class."""
        return f"<{type(self).__name__} {self.text}>"

    @property
    def span(self) -> Span:
        return self._syntax.span

    @property
    def text(self) -> str:
        """As the variants have left it, on one line, and without the lines under it. It is for showing only."""
        return self._syntax.text

    @property
    def doc(self) -> str:
        return self._syntax.doc

    @property
    def is_telltale(self) -> bool:
        """Whether the author means this line, and those under it, to give a secret away. Only `check` cares."""
        return self._syntax.telltale

    @property
    def is_name(self) -> bool:
        """Whether it is a bare name, with no brackets or signs."""
        return self._syntax.kind == "name"

    @property
    def quoted(self) -> str:
        """What a message calls it."""
        return f"`{self.text}`" if len(self.text) <= 40 else "This"

    @property
    def under(self) -> tuple[Written, ...]:
        """The lines indented under it, or the statement after its colon."""
        body: tuple[Written, ...] = getattr(self, "body", ())
        return tuple(line for part in body for line in part.lines)

    @property
    def lines(self) -> tuple[Written, ...]:
        """Itself, with any `else` or `until` that goes with it."""
        return (self,)


# ---- Expressions


@frozen(eq=False, repr=False)
class _Expression(Written):
    type: Type


@frozen(eq=False, repr=False)
class Literal(_Expression):
    """A number, a flag, a seat, a value of an enum or `none`. Also an option, where it shapes the game."""

    value: int


@frozen(eq=False, repr=False)
class PlayerCount(_Expression):
    value: int


@frozen(eq=False, repr=False)
class Every(_Expression):
    """All the values of a type: `Player`, `Suit`."""


@frozen(eq=False, repr=False)
class OptionValue(_Expression):
    index: int
    option: Option


@frozen(eq=False, repr=False)
class Local(_Expression):
    """A name that a loop, a `let`, a call or a move binds; or the place that binds it."""

    binder: Span


@frozen(eq=False, repr=False)
class Stored(_Expression):
    """A pile of a zone, or a cell of a variable."""

    index: int
    store: Zone | Variable
    keys: tuple[Expression, ...]  # one for each `per`


@frozen(eq=False, repr=False)
class FieldOf(_Expression):
    piece: Expression  # after `roll` and `show` it may be a list
    kind: int
    field: int
    name: str
    per: Type | None = None  # then `field` is the first of a run, and without a key it is the list of them all
    key: Expression | None = None


@frozen(eq=False, repr=False)
class Item(_Expression):
    items: Expression
    position: Expression


@frozen(eq=False, repr=False)
class DefCall(_Expression):
    callee: Def
    arguments: tuple[Expression, ...]

    @property
    def name(self) -> str:
        return self.callee.name


@frozen(eq=False, repr=False)
class FunctionCall(_Expression):
    name: str
    arguments: tuple[Expression, ...]


@frozen(eq=False, repr=False)
class TeamOf(FunctionCall):
    """`team(p)`, or `team(spy)` for a side."""

    callee: Teams


@frozen(eq=False, repr=False)
class Times(_Expression):
    counted: Symbol  # a state, or every move of that name


@frozen(eq=False, repr=False)
class Listing(_Expression):
    items: tuple[Expression, ...]


@frozen(eq=False, repr=False)
class Range(_Expression):
    low: Expression
    high: Expression


@frozen(eq=False, repr=False)
class Leading(_Expression):
    """`for name in items while condition`: those before the first that fails it."""

    name: Local
    items: Expression
    condition: Expression


@frozen(eq=False, repr=False)
class Comprehension(_Expression):
    result: Expression
    clauses: tuple[Clause, ...]
    keys: tuple[Expression, ...]  # after `by`, inside `ranked`


@frozen(eq=False, repr=False)
class Unary(_Expression):
    operator: str  # "not" or "-"
    operand: Expression


@frozen(eq=False, repr=False)
class Binary(_Expression):
    """A comparison, or a test with `in`. Other operators make a `Chain`."""

    operator: str  # as it is written: "not in", "<="
    left: Expression
    right: Expression


@frozen(eq=False, repr=False)
class Link(Written):
    """`+ b` in a chain."""

    operator: str  # "and", "or", "+", "-", "*", "/" or "mod"
    operand: Expression
    type: Type  # of the chain up to here


@frozen(eq=False, repr=False)
class Chain(_Expression):
    """`a or b or c`, `a + b - c`, `a * b / c`. It is worked out from the left."""

    first: Expression
    links: tuple[Link, ...]

    @property
    def operator(self) -> str:
        """The first. The others bind just as tightly."""
        return self.links[0].operator

    @property
    def operands(self) -> list[Expression]:
        return [self.first, *(link.operand for link in self.links)]


@frozen(eq=False, repr=False)
class Case(Written):
    """`value if condition else`."""

    condition: Expression
    value: Expression
    type: Type  # of the conditional from here on


@frozen(eq=False, repr=False)
class Conditional(_Expression):
    """`a if x else b if y else c`."""

    cases: tuple[Case, ...]
    otherwise: Expression


@frozen(eq=False, repr=False)
class Subsets(_Expression):
    """`up to 4 of hand`. It stands only after the `in` of an argument or of a list's `for`, and names a list there."""

    items: Expression
    fewest: Expression | int
    most: Expression | None  # None for all of them


@frozen(eq=False, repr=False)
class Result(_Expression):
    """What an action gives. It runs before the rest of its line, or of its part of a condition."""

    call: ActionCall


@frozen(eq=False, repr=False)
class Block(_Expression):
    """The lines of a def: `let`s, and `if`s whose every branch ends in a `give`."""

    body: tuple[Statement, ...]


Expression = (
    Subsets | Result | Block |
    Literal | PlayerCount | Every | OptionValue | Local | Stored | FieldOf | Item | DefCall | FunctionCall | Times
    | Listing | Range | Leading | Comprehension | Unary | Binary | Chain | Conditional
)  # fmt: skip


@frozen(eq=False, repr=False)
class GridLines(Written):
    """`lines(Cell, 3)`. It is no expression, since no value is a list of lists."""

    grid: Type
    cell: Expression | None  # that they go through
    length: int


@frozen(eq=False, repr=False)
class Clause(Written):
    """`for name in source if condition`."""

    name: Local
    source: Expression | GridLines
    condition: Expression | None


# ---- Statements


@frozen(eq=False, repr=False)
class _Acting(Written):
    acts: bool = field(default=False, kw_only=True)  # whether its value or condition has a `Result` in it


@frozen(eq=False, repr=False)
class Let(_Acting):
    name: Local
    value: Expression


@frozen(eq=False, repr=False)
class Assign(_Acting):
    target: Stored | FieldOf  # that may be of several pieces, after `=`
    operator: str
    value: Expression  # after `+=` and `-=`, the whole sum


@frozen(eq=False, repr=False)
class Branch(_Acting):
    condition: Expression | None  # None for `else`
    body: tuple[Statement, ...]

    @property
    def is_else(self) -> bool:
        """Also for `else if`."""
        return self._syntax.kind in ("else", "else_if")


@frozen(eq=False, repr=False)
class If(Written):
    branches: tuple[Branch, ...]

    @property
    def lines(self) -> tuple[Written, ...]:
        return self.branches


@frozen(eq=False, repr=False)
class For(Written):
    clause: Clause
    body: tuple[Statement, ...]


@frozen(eq=False, repr=False)
class ActionCall(Written):
    callee: Action
    arguments: tuple[Expression, ...]


@frozen(eq=False, repr=False)
class Trigger(ActionCall):
    """Where `when`s or `before`s run. No line says so, and its callee is made of them: see hooks.py."""

    @property
    def lines(self) -> tuple[Written, ...]:
        return ()


@frozen(eq=False, repr=False)
class Repeat(Written):
    body: tuple[Statement, ...]
    until: Branch  # it has no body
    asks_after: bool  # each round, on a line of its own; otherwise before

    @property
    def lines(self) -> tuple[Written, ...]:
        return (self, self.until) if self.asks_after else (self,)


@frozen(eq=False, repr=False)
class Give(_Acting):
    value: Expression
    gives: Type  # that of its action; in a def, of the value


@frozen(eq=False, repr=False)
class Decision(Written):
    chooser: Expression
    body: tuple[Move, ...]  # those of a `may` include `pass`, whether it is written or not
    among: Clause | None = None  # after `any` and `each`; the chooser is its name
    otherwise: Branch | None = None  # for when all have passed

    @property
    def may_pass(self) -> bool:
        return self._syntax.kind in ("may", "any_may")

    def is_pass(self, move: Move) -> bool:
        return self.may_pass and move.name == "pass"

    @property
    def is_at_once(self) -> bool:
        return self._syntax.kind == "at_once"

    @property
    def lines(self) -> tuple[Written, ...]:
        return (self, self.otherwise) if self.otherwise else (self,)


@frozen(eq=False, repr=False)
class Put(Written):
    pieces: Expression
    target: Expression
    is_under: bool


@frozen(eq=False, repr=False)
class Deal(Written):
    count: Expression
    source: Expression
    target: Expression


@frozen(eq=False, repr=False)
class Swap(Written):
    left: Expression
    right: Expression


@frozen(eq=False, repr=False)
class Shuffle(Written):
    target: Expression


@frozen(eq=False, repr=False)
class Reset(Written):
    zones: Mapping[int, tuple[int, ...]]  # by kind of piece, those that are gathered
    variables: tuple[tuple[int, Variable, Expression | None], ...]  # each with its index and its first value


@frozen(eq=False, repr=False)
class Roll(Written):
    target: Expression  # a variable, or a field of some pieces


@frozen(eq=False, repr=False)
class Show(Written):
    pieces: Expression
    fields: tuple[int, ...]
    audience: Expression | None  # None for everyone


@frozen(eq=False, repr=False)
class Say(Written):
    name: str  # empty if the author gave it none
    wording: Wording  # in the spec's own language
    templates: Mapping[str, Template]
    values: tuple[Expression, ...]
    audience: Expression | None  # after `to`
    is_announced: bool


@frozen(eq=False, repr=False)
class Jump(Written):
    state: str


@frozen(eq=False, repr=False)
class TieBreak(Written):
    """`then lowest turns[player]`."""

    extreme: str  # "highest" or "lowest"
    player: Local
    key: Expression


@frozen(eq=False, repr=False)
class End(Written):
    outcome: Written
    verdict: str  # "wins", "win", "draw", "highest" or "lowest"
    winners: Expression | None = None  # for the first two: players, or the sides that `teams by` gives them
    score: Def | None = None  # for the last two
    tie_breaks: tuple[TieBreak, ...] = ()
    teams: Teams | None = None  # a win is the whole team's


Statement = (
    Repeat
    | Give
    | Decision
    | Let
    | Assign
    | If
    | For
    | ActionCall
    | Put
    | Deal
    | Swap
    | Shuffle
    | Reset
    | Roll
    | Show
    | Say
    | Jump
    | End
)


# ---- Declarations


@frozen(eq=False, repr=False)
class Declaration(Written):
    """A line that names something. Options, enums, grids and fields are no more than this."""

    body: tuple[Written, ...] = field(default=(), kw_only=True)

    @property
    def kind(self) -> str:
        return self._syntax.kind

    @property
    def name(self) -> str:
        return self._syntax.name

    @property
    def name_span(self) -> Span:
        return self._syntax.children[0].span

    @property
    def assumed(self) -> bool:
        return self._syntax.assumed

    @property
    def is_example(self) -> bool:
        """Whether it is a test that the rulebook tells as an example of play."""
        return self._syntax.example

    @property
    def parts(self) -> list[Written]:
        """What follows the name, as the grammar lists it. A part that was left out has no text."""
        return [Written(child) for child in self._syntax.children[1:]]


@frozen(eq=False, repr=False)
class Wording(Declaration):
    """A text, a translation or the name of a piece."""

    @property
    def sentence(self) -> str:
        return self._syntax.children[1].unquoted


@frozen(eq=False, repr=False)
class Var(Declaration):
    first_value: Expression | None  # None if the variable's default will do


@frozen(eq=False, repr=False)
class _Callee(Declaration):
    is_recursive: bool = field(default=False, kw_only=True)  # every circle of calls has one such

    def complete(self, **fields: object) -> None:
        """For the checker alone. A callee that uses itself has to exist before its body does."""
        for name, value in fields.items():
            object.__setattr__(self, name, value)


@frozen(eq=False, repr=False)
class Def(_Callee):
    """Also a measure. A call has its own `Def` where the wanted type gives a name in it another meaning."""

    parameters: tuple[Local, ...]
    value: Expression
    gives: Type | None = None  # if it says

    @property
    def under(self) -> tuple[Written, ...]:
        return self.value.under


@frozen(eq=False, repr=False)
class Action(_Callee):
    """Its kind is "when" if it is the callee of a `Trigger`."""

    parameters: tuple[Local, ...]
    body: tuple[Statement, ...]
    gives: Type | None = None
    is_routine: bool = False  # it has states of its own, since it `pauses` or gives. Others are written out at each use
    returns: bool = True  # or every path meets an arrow or an end


@frozen(eq=False, repr=False)
class Teams(Declaration):
    player: Local
    side: Expression | None  # after `by`
    lineups: tuple[tuple[int, ...], ...]  # otherwise, the seats on each team; every seat is in one


@frozen(eq=False, repr=False)
class When(Declaration):
    """A `when` or a `before` as it is written. Its name is that of what sets it off."""

    sort: str  # of that: "action", "move" or "state"
    wishes: tuple[Expression, ...]  # what its brackets ask of the arguments
    watcher: Clause | None  # after `for`
    likeness: tuple[Expression, ...]  # what that asks of each piece
    condition: Expression | None
    body: tuple[Statement, ...]

    @property
    def event(self) -> tuple[str, str, str]:
        """Like ("before", "state", "scoring"). Those of one event run together."""
        return self._syntax.opening[0], self.sort, self.name


@frozen(eq=False, repr=False)
class Move(Declaration):
    arguments: tuple[tuple[Local, Expression], ...]  # each with the list that it comes from
    conditions: tuple[Expression, ...]  # the `and`-parts of its `if`
    body: tuple[Statement, ...]
    secrets: frozenset[Span] = frozenset()  # the binders of its secret arguments


@frozen(eq=False, repr=False)
class State(Declaration):
    body: tuple[Statement, ...]
    decision: Decision | None  # the `chooses` that closes it. Others stand in the body

    @property
    def under(self) -> tuple[Written, ...]:
        return (*super().under, *filter(None, [self.decision]))


@frozen(eq=False, repr=False)
class Key(Written):
    """What a strategy ranks moves `by`."""

    value: Expression
    is_lowest: bool


@frozen(eq=False, repr=False)
class Opinion(Written):
    """`buy(province)` with the rest of its line, as read for moves whose arguments are alike."""

    moves: tuple[Span, ...]  # their names
    arguments: tuple[Local, ...]
    items: Mapping[int, Local]  # for each subset that the line goes through, by its place among the arguments
    conditions: tuple[Expression, ...]  # the values in the brackets, and then the `and`-parts of the `if`
    keys: tuple[Key, ...]


@frozen(eq=False, repr=False)
class Advice(Written):
    avoids: bool
    opinions: tuple[Opinion, ...]


@frozen(eq=False, repr=False)
class Strategy(Declaration):
    chooser: Local  # `player`
    body: tuple[Advice, ...]


_Declared = TypeVar("_Declared", bound=Declaration)


@frozen(eq=False, slots=False)
class RuleTree:
    equipment: RuleGraph  # all of the graph that needs no lowering: it has no states and no formulas yet
    headings: tuple[Declaration, ...]  # the `game` line of every file, bases first
    # By keyword and name, in the order of declaration: ("state", "take"), ("language", "es", "word", "cut").
    declarations: Mapping[tuple[str, ...], Declaration]
    former_names: Mapping[str, tuple[str, ...]]  # of each renamed name, the oldest first
    glossary: Glossary
    tables: tuple[TableSummary, ...]
    actions: tuple[Action, ...]  # each as it is used, and those made of `when`s

    def all(self, *sorts: str) -> list[Declaration]:
        return [declaration for key, declaration in self.declarations.items() if key[0] in sorts]

    def each(self, wanted: type[_Declared], sort: str) -> list[_Declared]:
        return [declaration for declaration in self.all(sort) if isinstance(declaration, wanted)]

    def is_inherited(self, part: Written) -> bool:
        return part.span.source != self.headings[-1].span.source

    def own_part(self, line: Written) -> Span | None:
        """Where the game's own file has written the line, or a word of it as `redirect` does."""
        parts = (part.span for part in (line._syntax, *line._syntax.children))
        return next((span for span in parts if span.source == self.headings[-1].span.source), None)

    def at(self, span: Span) -> Written:
        """The origin of a state, a move, an effect or a decision of the rule graph, which has the same span."""
        return self._by_span[span]

    def state(self, name: str) -> State:
        return cast(State, self.declarations["state", name])

    def move(self, span: Span) -> Move:
        return cast(Move, self.at(span))

    def words(self, part: Written) -> list[Word]:
        return list(self.glossary.words(part._syntax))

    def meaning(self, part: Written) -> tuple[str | Symbol, ...]:
        return tuple(self.glossary.meaning(part._syntax))

    @cached_property
    def lines(self) -> tuple[Written, ...]:
        """All the states, actions and `when`s, each with the lines under it."""
        return tuple(line for owner in self.all(*WITH_STATEMENTS) for line in lines_in(owner))

    @cached_property
    def telltales(self) -> frozenset[Span]:
        """Those of the marked statements, moves and decisions, as `at` takes them."""
        return frozenset(span for span, line in self._by_span.items() if line.is_telltale)

    @cached_property
    def _by_span(self) -> dict[Span, Written]:
        hooks = [action for action in self.actions if action.kind == "when"]
        lines = [*(line for hook in hooks for line in lines_in(hook)), *self.lines]
        clauses = (
            line.clause if isinstance(line, For) else line.among for line in lines if isinstance(line, For | Decision)
        )
        conditions = (clause.condition for clause in clauses if clause)
        found = {line.name_span if isinstance(line, Declaration) else line.span: line for line in lines}
        parts = (one for line in lines for one in _acting_parts(line))
        return (
            {part.span: part for part in (*self.all("when"), *parts)}  # a trigger has the span of its first `when`
            | found
            | {condition.span: condition for condition in conditions if condition}
        )


def lines_in(line: Written) -> Iterator[Written]:
    """The line and all that stand under it, in the order of the text."""
    yield line
    for inner in line.under:
        yield from lines_in(inner)


def mentions(part: Written, name: Local) -> bool:
    return any(isinstance(inner, Local) and inner.binder == name.binder for inner in walk(part))


def _acting_parts(line: Written) -> list[Expression]:
    """Those of a condition in which an action runs, since the graph tests each by itself."""
    line = line.until if isinstance(line, Repeat) else line
    return conditions_in(line.condition) if isinstance(line, Branch) and line.acts and line.condition else []


def pauses(statement: Statement) -> bool:
    """Whether it has to be spread over several states of the rule graph, as anything that waits for a player must."""
    match statement:
        case Decision() | Repeat():
            return True
        case ActionCall():
            return statement.callee.is_routine or statement.callee.is_recursive
        case If():
            return any(branch.acts or any(map(pauses, branch.body)) for branch in statement.branches)
        case For():
            return any(map(pauses, statement.body))
        case _:
            return isinstance(statement, _Acting) and statement.acts


def conditions_in(condition: Expression) -> list[Expression]:
    """The parts that `and`, `or` and `not` join."""
    if isinstance(condition, Unary) and condition.operator == "not":
        return conditions_in(condition.operand)
    if isinstance(condition, Chain) and condition.operator in ("and", "or"):
        return [part for operand in condition.operands for part in conditions_in(operand)]
    return [condition]


def results_in(part: Written) -> list[Result]:
    return [inner for inner in walk(part) if isinstance(inner, Result)]


def walk(part: Written) -> Iterator[Written]:
    """The part and all inside it. The defs and actions that it calls are not gone into."""
    waiting: list[object] = [part]
    while waiting:
        if isinstance(found := waiting.pop(), tuple):
            waiting += reversed(found)
        elif isinstance(found, Written):
            yield found
            sort: type = type(found)
            waiting += [getattr(found, name) for name in reversed(_inner_fields(sort))]


@cache
def _inner_fields(sort: type) -> list[str]:
    return [one.name for one in attrs.fields(sort) if one.name not in ("_syntax", "type", "callee", "score", "teams")]
