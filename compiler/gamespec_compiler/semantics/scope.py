"""What has been declared so far, and which names can be used at one place."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import NamedTuple, TypeVar, cast

from attrs import Factory, define, evolve, frozen

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import AlreadyReported, Mistake, Report, TooMuch, suggest
from gamespec_compiler.graph import expressions as graph
from gamespec_compiler.graph.rules import Kind, Option, Piece, Variable, Zone
from gamespec_compiler.graph.types import Type
from gamespec_compiler.graph.words import CardText
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.tables.summary import TableSummary
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.lines import Grammar
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.rulebook import Rulebook

# What a value comes to, as the wanted type, once all that is constant in it has been worked out. A few checks rest
# on that, such as the size of a grid. Only lowering knows how, so the pipeline hands this in.
Folder = Callable[[tree.Expression, Type], graph.Expression]
Actor = Callable[["Scope", Node, Node], tree.Result]  # checks a call of an action, for its result
_Callee = TypeVar("_Callee", bound=tree.Declaration)


class _Checked(NamedTuple):
    callee: tree.Declaration
    size: int  # with everything in it written out
    depth: int


class Hooked(NamedTuple):
    """An action, a move or a state, with its `when`s or its `before`s."""

    owner: Node
    arguments: tuple[tree.Local, ...]
    whens: tuple[Node, ...]


@define
class Symbols:
    """Everything declared so far. An index in one of these tables is its index in the rule graph."""

    book: Rulebook
    grammar: Grammar
    report: Report
    fold: Folder
    player: Type
    player_counts: range
    types: dict[str, Type]
    members: dict[str, list[Type]] = Factory(dict)  # the enums that have a value of that name
    options: dict[str, tuple[int, Option]] = Factory(dict)
    kinds: dict[str, tuple[int, Kind]] = Factory(dict)
    zones: dict[str, tuple[int, Zone]] = Factory(dict)
    variables: dict[str, tuple[int, Variable]] = Factory(dict)
    pieces: tuple[Piece, ...] = ()
    first_values: dict[str, tree.Expression] = Factory(dict)  # of the variables whose default will not do
    moves: dict[str, Span] = Factory(dict)  # the first of each name
    shaping: set[str] = Factory(set)  # the options whose values have been built in
    rewordings: dict[str, list[tuple[str, Node]]] = Factory(dict)  # of each named text, with their language
    cells: dict[str, int] = Factory(dict)  # how many the zones take, and how many the variables
    rolled: set[tuple[int, int]] = Factory(set)  # kinds and their fields
    assigned: set[tuple[int, int]] = Factory(set)  # likewise
    piece_counts: dict[str, int] = Factory(dict)  # by kind
    faulty: set[str] = Factory(set)  # names whose declarations have been reported
    references: dict[Span, Span] = Factory(dict)  # from each use of a name to its declaration
    texts: dict[str, int] = Factory(lambda: {"": 0})  # those on pieces, each with its value
    text_type: Type | None = None  # once all pieces are listed
    tables: list[TableSummary] = Factory(list)
    checked_callees: dict[Hashable, _Checked] = Factory(dict)  # by the ways in which they were used
    unfinished: dict[Hashable, tree.Declaration | None] = Factory(dict)  # likewise, those that are being checked
    actions: list[tree.Action] = Factory(list)  # one for each way in which one was used, and those made of `when`s
    never_returning: dict[Node, bool] = Factory(dict)
    hooks: dict[tuple[str, str, str], list[Node]] = Factory(dict)  # by their `When.event`
    argument_names: set[str] = Factory(set)  # of all moves and actions
    whens: dict[Node, tree.When] = Factory(dict)
    card_texts: dict[Node, CardText] = Factory(dict)
    changing_fields: set[str] = Factory(set)  # by name, of any kind
    size: int = 0
    deepest: int = 0

    def grow(self, parts: int, cause: Node) -> None:
        self.size += parts
        if self.size > limits.RULE_SIZE:
            message = f"With every def and action written out, the rules have more than {limits.RULE_SIZE:,} parts."
            raise TooMuch(cause.span, message, "Look for defs or actions that each call the next several times.")

    def kind_at(self, index: int) -> Kind:
        return next(kind for at, kind in self.kinds.values() if at == index)

    def declaration(self, name: Node, *kinds: str) -> Node | None:
        """The declaration that this use of a name refers to."""
        for kind in kinds:
            if found := self.book.entries.get((kind, name.text)):
                self.references[name.span] = found.children[0].span
                return found
        return None

    def unknown(self, name: Node, message: str, known: Iterable[str], hint: str = "") -> Exception:
        if name.text in self.book.doubtful or name.text in self.faulty:
            return AlreadyReported()
        for new, former in self.book.former_names.items():
            if name.text in former:
                return Mistake(name.span, message, f"It has been renamed to `{new}`.")
        for key, entry in self.book.entries.items():
            label = entry.children[-1].unquoted if key[0] == "language" and entry.kind == "word" else ""
            if label.lower().replace(" ", "_") == name.text.lower() != entry.name.lower():
                return Mistake(name.span, message, f"“{label}” is how `{entry.name}` is shown. Write `{entry.name}`.")
        return Mistake(name.span, message, suggest(name.text, known, hint))


@frozen
class Binding:
    value: tree.Local | tree.Literal | None  # None if working it out was a mistake
    span: Span | None  # of the name that it refers to


@frozen
class Scope:
    symbols: Symbols
    names: Mapping[str, Binding] = Factory(dict)
    calls: tuple[tuple[Node, Node], ...] = ()  # each call being followed, and its def or action
    depth: int = 0
    fixed: bool = False  # the value is needed before play, so options count as constants
    measuring: bool = False
    advising: bool = False  # in a strategy
    gives: Type | None = None  # that of the action which this stands in
    finishing: tuple[Hooked, ...] = ()  # what an arrow here would cut short, the innermost first
    inherited: frozenset[str] = frozenset()  # names from above a decision, which its moves may use again
    act: Actor | None = None  # where an action's result can be used

    def inside(self, node: Node) -> "Scope":
        """One level deeper. Everything that is checked passes through here, which keeps the graph bounded."""
        self.symbols.grow(1, self._outermost(node))
        return self._deeper(node, 1)

    def along(self, chain: Node, steps: int, length: int) -> "Scope":
        """For a part of a flat chain, that many steps from the end at which the graph holds it.

        Lowering halves a long chain again and again, so it costs only a level for each doubling of its length.
        """
        return self._deeper(chain, min(steps, length.bit_length()))

    def _deeper(self, node: Node, levels: int) -> "Scope":
        symbols, depth = self.symbols, self.depth + levels
        if depth > limits.NESTING:
            message = f"With every def and action written out, this is nested more than {limits.NESTING} deep."
            raise Mistake(
                self._outermost(node).span, message, "Keep a part of it in a variable, or split it over states."
            )
        symbols.deepest = max(symbols.deepest, depth)
        rest = self.fixed, self.measuring, self.advising, self.gives, self.finishing, self.inherited, self.act
        return Scope(symbols, self.names, self.calls, depth, *rest)

    def _outermost(self, node: Node) -> Node:
        """What a limit is blamed on: the call that led here, if there is one."""
        return self.calls[0][0] if self.calls else node

    def bind(self, name: Node, value: tree.Local | None) -> "Scope":
        return evolve(self, names={**self.names, name.text: Binding(value, name.span)})

    def bind_unwritten(self, name: str, value: tree.Local) -> "Scope":
        """For a name that the language binds, which has no declaration to refer to."""
        return evolve(self, names={**self.names, name: Binding(value, None)})

    def with_local(self, name: Node, value_type: Type) -> tuple["Scope", tree.Local]:
        local = tree.Local(name, value_type, name.span)
        return self.bind(name, local), local

    def follow(
        self,
        call: Node,
        callee: Node,
        use: Hashable,
        begin: Callable[["Scope"], tuple[_Callee, "Scope"]],
        finish: Callable[[_Callee, "Scope"], None] = lambda callee, scope: None,
    ) -> _Callee:
        """Checks a def or an action, in a scope with none of the caller's names, once for each way to use it.

        `begin` makes it with no body, so that it can use itself, and `finish` then completes it.
        """
        symbols, key = self.symbols, (callee, use, self.fixed, self.measuring, self.advising)
        if key in symbols.unfinished:
            return cast(_Callee, self._recur(call, callee, symbols.unfinished[key]))
        deepest, known = symbols.deepest, symbols.checked_callees.get(key)
        if known and self.depth + known.depth <= limits.NESTING:
            symbols.grow(known.size, self._outermost(call))
        else:
            size, failures, symbols.deepest = symbols.size, symbols.report.failures, self.depth
            calls = (*self.calls, (call, callee))
            symbols.unfinished[key] = None
            try:
                found, inner = begin(Scope(symbols, {}, calls, self.depth, self.fixed, self.measuring, self.advising))
                symbols.unfinished[key] = found
                finish(found, inner)
            finally:
                del symbols.unfinished[key]
            is_shared = isinstance(found, tree.Action) and found.is_routine  # so that a call does not write it out
            known = _Checked(found, *((0, 0) if is_shared else (symbols.size - size, symbols.deepest - self.depth)))
            if symbols.report.failures == failures:
                symbols.checked_callees[key] = known
        symbols.deepest = max(deepest, self.depth + known.depth)
        return cast(_Callee, known.callee)

    def _recur(self, call: Node, callee: Node, unfinished: tree.Declaration | None) -> tree.Declaration:
        if isinstance(unfinished, tree.Action) or (isinstance(unfinished, tree.Def) and unfinished.gives):
            unfinished.complete(is_recursive=True)
            return unfinished
        callers = [earlier for _, earlier in self.calls]
        circle = " → ".join(step.name for step in (*callers[callers.index(callee) :], callee))
        hint = "Work it out from something else."
        if unfinished:
            hint = f"If it is meant to, say what it gives: `def {callee.name}{callee.children[1].text} gives Number …`."
        raise Mistake(call.span, f"`{callee.name}` uses itself: {circle}.", hint)
