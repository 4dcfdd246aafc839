"""The fields of a kind of piece. One `per` an enum comes to a field for each value: `cost[ruby]`, `cost[onyx]`."""

from collections.abc import Sequence

from attrs import evolve

from gamespec_compiler.diagnostics import Mistake, suggest
from gamespec_compiler.graph.rules import Field
from gamespec_compiler.graph.types import TEXT, Sort, Type
from gamespec_compiler.semantics.expressions import declared_type
from gamespec_compiler.semantics.names import find_fields, which_one
from gamespec_compiler.semantics.scope import Symbols
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.vocabulary import TYPE_DECLARATIONS


def type_of_field(symbols: Symbols, node: Node) -> Type:
    is_own = any((sort, TEXT.name) in symbols.book.entries for sort in TYPE_DECLARATIONS)
    if node.text == TEXT.name and not is_own:
        return TEXT
    is_kind = ("piece", node.text.rstrip("?")) in symbols.book.entries
    held = None if is_kind else declared_type(symbols, node)
    if not held or held.many:
        hint = "A field is a number, a Flag, a Player, a value of an enum or a Text."
        raise Mistake(node.span, "A field cannot hold pieces or a list.", hint)
    return held


def one_for_each(symbols: Symbols, field: Field, per_node: Node) -> list[Field]:
    if not per_node:
        return [field]
    first, *others = per_node.children
    per = declared_type(symbols, first)
    if others or not per.is_finite:
        hint = f"After `per` comes one enum, like `{field.name}: {field.type} per Gem`."
        raise Mistake(per_node.span, f"A field cannot be `{per_node.text}`.", hint)
    return [evolve(field, name=f"{field.name}[{per.word(key)}]", per=per, key=key) for key in per.values]


def field_in_blank(symbols: Symbols, fields: Sequence[Field], blank: Node, what: str) -> int:
    """`what` has the blanks: "a piece's name"."""
    found = find_fields(symbols, fields, blank)
    if not found:
        hint = suggest(blank.text, (field.name for field in fields), f"The blanks in {what} are its fields.")
        raise Mistake(blank.span, f"The piece has no field `{blank.text}`.", hint)
    if blank.kind == "name" and (per := fields[found[0]].per):
        raise which_one(blank.span, blank.text, [per], f"Write a blank like {{{fields[found[0]].name}}}.")
    return found[0]


def gather_texts(symbols: Symbols) -> None:
    """Once all pieces are listed, the type `Text` has its values: every text that stands on one."""
    symbols.text_type = text = evolve(TEXT, high=len(symbols.texts) - 1, words=tuple(symbols.texts))
    for name, (index, kind) in symbols.kinds.items():
        fields = tuple(evolve(field, type=text) if field.type.sort is Sort.TEXT else field for field in kind.fields)
        symbols.kinds[name] = index, evolve(kind, fields=fields)
