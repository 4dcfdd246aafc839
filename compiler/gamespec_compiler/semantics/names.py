"""Resolving a bare name. One name can mean several things, and the type that is wanted decides."""

import re
from collections.abc import Sequence

from attrs import evolve

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import AlreadyReported, Mistake, Note, listed, suggest, with_article
from gamespec_compiler.graph.rules import Field, Indexed, Variable, Zone
from gamespec_compiler.graph.types import FLAG, NONE, NOTHING, NUMBER, TEXT, Sort, Type
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.scope import Scope, Symbols
from gamespec_compiler.semantics.tables.spelling import name_for
from gamespec_compiler.semantics.type_rules import describe, fits
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.vocabulary import FUNCTIONS

_HABITS = {"true": "yes", "false": "no", "null": "none", "nil": "none", "empty": "[]"}


def member(symbols: Symbols, node: Node, wanted: Type | None) -> tree.Literal | None:
    """The enum value of that name, if the wanted type has one."""
    if not wanted or wanted.sort is not Sort.ENUM or wanted.many or node.text not in wanted.words:
        return None
    if declared := symbols.book.entries.get(("enum", wanted.name)):
        place = declared.children[1].children[wanted.words.index(node.text)]
        symbols.references[node.span] = place.span
    elif declared := symbols.book.entries.get(("map", wanted.name)):
        symbols.references[node.span] = declared.body[wanted.words.index(node.text)].children[0].span
    return tree.Literal(node, symbols.types[wanted.name], wanted.words.index(node.text))


def needs_context(scope: Scope, node: Node) -> bool:
    """Whether this might be an enum value, which the other side of a comparison can tell."""
    return node.kind in ("name", "number") and node.text in scope.symbols.members and node.text not in scope.names


def stored(symbols: Symbols, node: Node, store: Zone | Variable, keys: tuple[tree.Expression, ...]) -> tree.Stored:
    if isinstance(store, Variable):
        return tree.Stored(node, store.type, symbols.variables[store.name][0], store, keys)
    pieces = symbols.types[symbols.kind_at(store.kind).name].listed
    return tree.Stored(node, pieces, symbols.zones[store.name][0], store, keys)


def storage(symbols: Symbols, name: Node) -> Zone | Variable | None:
    found = symbols.zones.get(name.text) or symbols.variables.get(name.text)
    if found:
        symbols.declaration(name, "zone", "var")
    return found[1] if found else None


def index_hint(stored: Indexed) -> str:
    blanks = ", ".join("…" for _ in stored.per)
    return f"Write `{stored.name}[{blanks}]` with {' and '.join(describe(per) for per in stored.per)} in the brackets."


def which_one(span: Span, name: str, per: Sequence[Type], hint: str) -> Mistake:
    """For the bare name of something that is declared with `per`."""
    return Mistake(span, f"There is one `{name}` per {' and '.join(one.name for one in per)}. Which is meant?", hint)


def check_distinct(declared: list[Node], what: str) -> None:
    seen: dict[str, Node] = {}
    for name in declared:
        if (earlier := seen.setdefault(name.text, name)) is not name:
            note = Note(earlier.span, "The other is here.")
            message = f"There is already {with_article(what)} `{name.text}`."
            raise Mistake(name.span, message, "Rename or delete one.", note)


def find_fields(symbols: Symbols, fields: Sequence[Field], name: Node) -> tuple[int, ...]:
    """Those meant by `rank` or `cost[ruby]`, and all that there are of `cost`."""
    written = "".join(name.text.split())
    found = tuple(at for at, field in enumerate(fields) if written in (field.name, field.declared))
    if found:
        declared, *key = name.children or [name]
        symbols.references[declared.span] = fields[found[0]].span
        for value in key:
            member(symbols, value, fields[found[0]].per)
    return found


def field_indexes(symbols: Symbols, piece_type: Type, field: Node) -> tuple[int, ...]:
    kind = symbols.kinds[piece_type.name][1]
    if found := find_fields(symbols, kind.fields, field):
        return found
    known = list(dict.fromkeys(one.name if field.children else one.declared for one in kind.fields))
    hint = f"It has {listed(known, 'and')}." if known else f"Add it under `piece {kind.name}:`."
    raise symbols.unknown(field, f"{describe(piece_type.item).capitalize()} has no `{field.text}`.", known, hint)


def check_new_name(scope: Scope, name: Node) -> None:
    if name.text in scope.symbols.variables:
        hint = f"Leave out `let` to change it: `{name.text} = …`."
        raise Mistake(name.span, f"`{name.text}` is a variable, and `let` would only hide it.", hint)
    if name.text in scope.names and name.text not in scope.inherited:
        hint = "Choose another name. For a value that changes, declare a `var`."
        raise Mistake(name.span, f"`{name.text}` already has a value here.", hint)


def field_index(symbols: Symbols, piece_type: Type, field: Node) -> tuple[int, int]:
    kind_index, kind = symbols.kinds[piece_type.name]
    found = kind.fields[index := field_indexes(symbols, piece_type, field)[0]]
    if found.per and not field.children:
        raise which_one(field.span, field.text, [found.per], f"Write it like `{found.name}`.")
    return kind_index, index


def field_of(symbols: Symbols, node: Node, pieces: tree.Expression) -> tree.FieldOf:
    """A field `per` something is a list, until it gets a key."""
    kind_index, kind = symbols.kinds[pieces.type.name]
    field = kind.fields[index := field_indexes(symbols, pieces.type, node.children[1])[0]]
    if node.children[1].children:  # `cost[ruby]`, in a pattern
        return tree.FieldOf(node, field.type, pieces, kind_index, index, field.name)
    held = field.type.listed if field.per else field.type
    return tree.FieldOf(node, held, pieces, kind_index, index, field.declared, field.per)


def field_hint(symbols: Symbols, value: tree.Expression, wanted: Type) -> str:
    """For a piece that stands where one of its fields would fit."""
    if value.type.sort is not Sort.PIECE or value.type.many or value.type.name not in symbols.kinds:
        return ""
    _, kind = symbols.kinds[value.type.name]
    fitting = [f"{value.text}.{field.name}" for field in kind.fields if fits(field.type, wanted)]
    return f"Name one of its fields: {listed(fitting)}." if fitting else ""


def quoted(symbols: Symbols, node: Node, wanted: Type | None) -> tree.Literal:
    """The names in a card table look like texts, but they are the values of an enum."""
    text, name = node.unquoted, name_for(node.unquoted)
    if wanted and wanted.sort is Sort.ENUM:
        hint = f"Write `{name}`." if name in wanted.words else suggest(name, wanted.words, "Check its spelling.")
        raise Mistake(node.span, f"The values of {wanted.name} are written without quotes.", hint)
    value = text_value(symbols, text, node.span)
    return tree.Literal(node, symbols.text_type or TEXT, value)


def text_value(symbols: Symbols, text: str, span: Span) -> int:
    if len(text) > limits.TEXT_LENGTH:
        raise Mistake(span, f"A text on a piece can have at most {limits.TEXT_LENGTH:,} characters.", "Shorten it.")
    if text not in symbols.texts and symbols.text_type:
        raise Mistake(span, "No piece has this text.", suggest(text, symbols.texts, "Check its spelling."))
    return symbols.texts.setdefault(text, len(symbols.texts))


def resolve(scope: Scope, node: Node, wanted: Type | None) -> tree.Expression:
    symbols, name = scope.symbols, node.text
    as_member = member(symbols, node, wanted)
    if binding := scope.names.get(name):
        if not binding.value:
            raise AlreadyReported
        if not (as_member and not fits(binding.value.type, as_member.type)):
            if binding.span:
                symbols.references[node.span] = binding.span
            return evolve(binding.value, syntax=node)
    if as_member:
        return as_member
    if name in symbols.options:
        symbols.declaration(node, "option")
        index, option = symbols.options[name]
        if scope.fixed:
            symbols.shaping.add(name)
            return tree.Literal(node, option.type, option.value)
        return tree.OptionValue(node, option.type, index, option)
    if store := storage(symbols, node):
        if store.per:
            raise which_one(node.span, name, store.per, index_hint(store))
        return stored(symbols, node, store, ())
    if (listable := symbols.types.get(name)) and listable.is_finite:
        symbols.declaration(node, "enum", "grid", "map")
        return tree.Every(node, listable.listed)
    match symbols.members.get(name, []):
        case [only] if found := member(symbols, node, only):
            return found
        case [_, _, *_] as several:
            message = f"`{name}` could belong to {listed(enum.name for enum in several)}."
            raise Mistake(node.span, message, "Say which with a type, or give the values different names.")
        case _:
            return _built_in(symbols, node) or _fail(scope, node, wanted)


def _built_in(symbols: Symbols, node: Node) -> tree.Expression | None:
    if seat := re.fullmatch(r"P([1-9][0-9]?)", node.text):
        most = symbols.player_counts[-1]
        if int(seat[1]) > most:
            raise Mistake(node.span, f"There is no {node.text}.", f"The game is for at most {most} players.")
        return tree.Literal(node, symbols.player, int(seat[1]) - 1)
    words: dict[str, tree.Expression] = {
        "yes": tree.Literal(node, FLAG, 1),
        "no": tree.Literal(node, FLAG, 0),
        "none": tree.Literal(node, NOTHING, NONE),
        "nobody": tree.Listing(node, symbols.player.listed, ()),
        "everyone": tree.Every(node, symbols.player.listed),
        "players": tree.PlayerCount(node, NUMBER, len(symbols.player.values)),
    }
    return words.get(node.text)


def _fail(scope: Scope, node: Node, wanted: Type | None) -> tree.Expression:
    symbols, name = scope.symbols, node.text
    book = symbols.book
    if name not in symbols.faulty:
        if name in book.names("var", "zone", "option", "grid"):
            hint = "Move its declaration further up. The equipment cannot depend on zones or variables."
            raise Mistake(node.span, f"`{name}` is not known yet at this point.", hint)
        if name in symbols.types:
            hint = "Name a zone, a range like `1 to 6`, or one piece like `top(deck)`."
            raise Mistake(node.span, f"`{name}` is a type, not a value.", hint)
        if name in book.names("def") or (name in FUNCTIONS and name not in book.doubtful):
            raise Mistake(node.span, f"`{name}` needs to be told what to work on.", f"Write `{name}(…)`.")
    hint = "Declare it with `var`, `option`, `zone` or `def`."
    known = [*scope.names, *book.names("var", "zone", "option", "def", "enum"), *symbols.members, "Player"]
    if wanted and wanted.sort is Sort.ENUM:
        hint = f"{wanted.name} has {listed(wanted.words, 'and')}."
    if name.lower() in _HABITS:
        hint, known = f"Write `{_HABITS[name.lower()]}`.", []
    elif any(name == field.name for _, kind in symbols.kinds.values() for field in kind.fields):
        hint, known = f"It is a field, so say of which piece: `card.{name}`.", []
    elif name in book.names("state", "action"):
        hint, known = "A state or an action is not a value.", []
    elif name in ("north", "south") and any(held.is_hex for held in symbols.types.values()):
        hint, known = "Hexes have no north or south. A column runs `northeast` and `southwest`.", []
    elif name == "player" and scope.advising:
        hint, known = "A def does not know who chooses. Give it a parameter, and hand it `player`.", []
    elif name in ("each", "player"):
        hint, known = f"`{name}` has a meaning only in the list of a zone's pieces.", []
    raise symbols.unknown(node, f"Nothing is called `{name}` here.", [*known, "yes", "no", "none"], hint)
