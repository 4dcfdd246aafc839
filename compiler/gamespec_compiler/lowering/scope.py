"""What the names of a game mean, and which of them can be used at one place."""

from collections.abc import Iterable, Mapping

from attrs import Factory, define, evolve, frozen

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import AlreadyReported, Mistake, Report, TooMuch, suggest
from gamespec_compiler.graph.expressions import Expression, Local
from gamespec_compiler.graph.rules import Kind, Option, Variable, Zone
from gamespec_compiler.graph.types import Type
from gamespec_compiler.graph.words import Line
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.lines import Grammar
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.rulebook import Rulebook


@define
class Symbols:
    """Everything declared so far. An index in one of these tables is its index in the rule graph."""

    book: Rulebook
    grammar: Grammar
    report: Report
    player: Type
    player_counts: range
    types: dict[str, Type]
    members: dict[str, list[Type]] = Factory(dict)  # the enums that have a value of that name
    options: dict[str, tuple[int, Option]] = Factory(dict)
    kinds: dict[str, tuple[int, Kind]] = Factory(dict)
    zones: dict[str, tuple[int, Zone]] = Factory(dict)
    variables: dict[str, tuple[int, Variable]] = Factory(dict)
    states: dict[str, int] = Factory(dict)  # the index, which is also the state's site
    move_sites: dict[str, list[int]] = Factory(dict)
    lines: list[Line] = Factory(list)
    shaping: set[str] = Factory(set)  # the options whose values have been built in
    rewordings: dict[str, list[tuple[str, Node]]] = Factory(dict)  # of each named text, with their language
    cells: dict[str, int] = Factory(dict)  # how many the zones take, and how many the variables
    rolled: set[tuple[int, int]] = Factory(set)  # kinds and their fields
    faulty: set[str] = Factory(set)  # names whose declarations have been reported
    references: dict[Span, Span] = Factory(dict)  # from each use of a name to its declaration
    slots: int = 0
    sites: int = 0
    size: int = 0

    def new_slot(self) -> int:
        self.slots += 1
        return self.slots - 1

    def new_site(self) -> int:
        self.sites += 1
        return self.sites - 1

    def grow(self, parts: int, cause: Node) -> None:
        self.size += parts
        if self.size > limits.RULE_SIZE:
            message = f"With every def and action written out, the rules have more than {limits.RULE_SIZE:,} parts."
            raise TooMuch(cause.span, message, "Look for defs or actions that each call the next several times.")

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
    value: Expression | None  # None if working it out was a mistake
    span: Span | None


@frozen
class Scope:
    symbols: Symbols
    names: Mapping[str, Binding] = Factory(dict)
    calls: tuple[tuple[Node, Node], ...] = ()  # each call being written out, and its def or action
    depth: int = 0
    fixed: bool = False  # the value is needed before play, so options count as constants
    measuring: bool = False

    def inside(self, node: Node) -> "Scope":
        """One level deeper. Everything that is lowered passes through here, which keeps the graph bounded."""
        outermost = self.calls[0][0] if self.calls else node
        self.symbols.grow(1, outermost)
        if self.depth >= limits.NESTING:
            message = f"With every def and action written out, this is nested more than {limits.NESTING} deep."
            raise Mistake(outermost.span, message, "Keep a part of it in a variable, or split it over states.")
        return Scope(self.symbols, self.names, self.calls, self.depth + 1, self.fixed, self.measuring)

    def bind(self, name: Node, value: Expression | None) -> "Scope":
        return evolve(self, names={**self.names, name.text: Binding(value, name.span)})

    def with_local(self, name: Node, value_type: Type) -> tuple["Scope", int]:
        slot = self.symbols.new_slot()
        return self.bind(name, Local(value_type, name.span, slot)), slot

    def entering(self, call: Node, callee: Node) -> "Scope":
        """The scope of a def's or an action's body, which sees none of its caller's names."""
        callees = [earlier for _, earlier in self.calls]
        if callee in callees:
            circle = " → ".join(step.name for step in (*callees[callees.index(callee) :], callee))
            hint = "To repeat something, use `for`, or a state that points back to itself."
            raise Mistake(call.span, f"`{callee.name}` uses itself: {circle}.", hint)
        return evolve(self, names={}, calls=(*self.calls, (call, callee)))
