"""Words in the brackets of a `when` that would be taken for a new name, though the author meant a value.

A new name fits every argument. So `when gain(turn, n)` or the slip `when paint(bleu)` would run every time, unnoticed.
"""

from collections.abc import Sequence

from gamespec_compiler.diagnostics import Mistake, listed, suggest
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.names import check_distinct
from gamespec_compiler.semantics.scope import Symbols
from gamespec_compiler.syntax.tokens import WORD
from gamespec_compiler.syntax.tree import Node

_VALUES = {"option": "an option", "zone": "a zone", "var": "a variable", "def": "a def"}


def check_names_given(symbols: Symbols, when: Node, given: Sequence[tuple[Node, tree.Local]]) -> None:
    """Each name comes with the argument that it stands for."""
    check_distinct([name for name, _ in given], "name")
    for name, argument in given:
        if name.text != argument.text:
            _check_hides_nothing(symbols, when, name, argument)
        is_told_by_values = argument.type.sort in (Sort.ENUM, Sort.PIECE) and not argument.type.many
        if is_told_by_values and name.text not in symbols.argument_names and not _is_used(name, when):
            raise _not_a_value(symbols, name, argument)


def _check_hides_nothing(symbols: Symbols, when: Node, name: Node, argument: tree.Local) -> None:
    """What a later variant declares cannot have been meant."""
    files = [heading.span.source for heading in symbols.book.headings]
    for kind, what in _VALUES.items():
        other = symbols.book.entries.get((kind, name.text))
        if other and files.index(other.children[0].span.source) <= files.index(when.span.source):
            message = f"`{name.text}` is {what}, but in these brackets it would be a new name, which fits anything."
            hint = f"Write `{argument.text}` here. To compare the two, add `if {argument.text} == {name.text}`."
            raise Mistake(name.span, message, hint)


def _is_used(name: Node, when: Node) -> bool:
    leaves = (part for part in when.descendants() if not part.children and part not in (name, when.children[0]))
    return any(name.text in WORD.findall(leaf.text) for leaf in leaves)


def _not_a_value(symbols: Symbols, name: Node, argument: tree.Local) -> Exception:
    held, leave_open = argument.type, f"For any {argument.type.name}, write `{argument.text}`."
    if held.sort is Sort.ENUM:
        hint = suggest(name.text, held.words, f"It has {listed(held.words, 'and')}. {leave_open}")
        return Mistake(name.span, f"`{name.text}` is not a value of {held.name}.", hint)
    fields = symbols.kinds[held.name][1].fields
    field = next((field.name for field in fields if name.text in field.type.words), None)
    pattern = f"{field}={name.text}" if field else f"{fields[0].name}=…" if fields else ""
    hint = f"Describe it by its fields: `{held.name}({pattern})`. {leave_open}"
    return Mistake(name.span, f"`{name.text}` does not say which {held.name} is meant.", hint)
