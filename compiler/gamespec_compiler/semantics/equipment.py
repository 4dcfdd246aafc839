"""Declaring enums, grids, kinds of piece, zones and variables."""

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import AlreadyReported, Mistake, Note, TooMuch, suggest, with_article
from gamespec_compiler.graph import grids
from gamespec_compiler.graph.expressions import Constant
from gamespec_compiler.graph.rules import Field, Kind, Variable, Zone
from gamespec_compiler.graph.types import NUMBER, Sort, Type
from gamespec_compiler.semantics import boards, tree
from gamespec_compiler.semantics.expressions import check, check_as, declared_type, fixed_value
from gamespec_compiler.semantics.fields import field_in_blank, one_for_each, type_of_field
from gamespec_compiler.semantics.names import check_distinct, field_indexes
from gamespec_compiler.semantics.scope import Scope, Symbols
from gamespec_compiler.semantics.texts import read_template
from gamespec_compiler.semantics.type_rules import describe, widest
from gamespec_compiler.semantics.types import named_type
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.vocabulary import TYPE_DECLARATIONS, TYPES, VISIBILITIES


def check_name_is_free(symbols: Symbols, node: Node) -> None:
    """Things of different sorts may share a name, unless a use of it could mean either."""
    name = node.children[0]
    rivals = TYPE_DECLARATIONS if node.kind in TYPE_DECLARATIONS else ("option", "zone", "var", "def")
    if name.text in TYPES:
        raise Mistake(name.span, f"`{name.text}` is a type of the language itself.", "Choose another name.")
    for kind in rivals[: rivals.index(node.kind)]:
        if other := symbols.book.entries.get((kind, name.text)):
            note = Note(other.children[0].span, "The other is here.")
            message = f"There is already {with_article(kind)} `{name.text}`."
            raise Mistake(name.span, message, "Rename one of them.", note)


def declare_enum(symbols: Symbols, node: Node) -> None:
    members = list(node.children[1].children)
    check_distinct(members, "value")
    if len(members) > limits.VALUES:
        raise Mistake(node.children[0].span, f"An enum can have at most {limits.VALUES:,} values.", "Use a Number.")
    _add_enum(symbols, Type(Sort.ENUM, node.name, 0, len(members) - 1, tuple(member.text for member in members)))


def declare_grid(symbols: Symbols, node: Node) -> None:
    columns, rows = (fixed_value(symbols, size, NUMBER) for size in node.children[2:])
    if not (1 <= columns <= grids.MOST_COLUMNS and 1 <= columns * rows <= limits.VALUES):
        hint = f"A grid has 1 to {grids.MOST_COLUMNS} columns, and at most {limits.VALUES:,} cells."
        raise Mistake(node.span, f"A grid cannot be {columns} by {rows}.", hint)
    _add_enum(symbols, grids.grid_type(node.name, columns, rows, is_hex=bool(node.children[1])))


def declare_map(symbols: Symbols, node: Node) -> None:
    _add_enum(symbols, boards.listed_map(symbols, node))


def _add_enum(symbols: Symbols, enum: Type) -> None:
    symbols.types[enum.name] = enum
    for word in enum.words:
        symbols.members.setdefault(word, []).append(enum)


def declare_kind(symbols: Symbols, node: Node) -> None:
    name, label = node.children
    lines = [line for line in node.body if line.kind == "field"]
    check_distinct([line.children[0] for line in lines], "field")
    declared = []
    for line in lines:
        with symbols.report.catching():
            declared.append(one_for_each(symbols, _field(symbols, line), line.children[2]))
    fields = [field for group in declared for field in group]
    if len(fields) > limits.FIELDS:
        hint = "Work some out with defs." + " A field `per` an enum counts for each value." * (len(fields) > len(lines))
        raise Mistake(name.span, f"A piece can have at most {limits.FIELDS} fields.", hint)
    if len(declared) < len(node.body):
        raise AlreadyReported

    def blank_index(blank: Node, _: bool) -> int:
        return field_in_blank(symbols, fields, blank, "a piece's name")

    template = read_template(symbols, label, blank_index) if label else None
    symbols.kinds[name.text] = (len(symbols.kinds), Kind(name.text, name.span, node.doc, tuple(fields), template))
    symbols.types[name.text] = Type(Sort.PIECE, name.text)


def _field(symbols: Symbols, line: Node) -> Field:
    name, type_node, _, default_node = line.children
    field_type = type_of_field(symbols, type_node)
    must_be_given = field_type.sort in (Sort.ENUM, Sort.PLAYER) and not field_type.optional
    default = None if must_be_given else field_type.natural_start
    if default_node:
        default = fixed_value(symbols, default_node, field_type)
    blank = field_type.none if field_type.optional else 0 if field_type.sort in (Sort.FLAG, Sort.TEXT) else None
    if default_node and field_type.sort is Sort.NUMBER and not field_type.optional:
        blank = default
    return Field(name.text, name.span, line.doc, field_type, default, blank)


def declare_zone(symbols: Symbols, node: Node) -> None:
    name, kind_name, per_node, visibility_node = node.children
    piece_type, per = named_type(symbols, kind_name), _per(symbols, per_node)
    if piece_type.sort is not Sort.PIECE:
        hint = f"Declare a `piece`. For an order of values, write `var {name.text}: list of {kind_name.text}`."
        raise Mistake(kind_name.span, f"A zone holds pieces, but {describe(piece_type)} is not one.", hint)
    word, hiding, showing = visibility_node.children
    if word.text not in VISIBILITIES:
        hint = suggest(word.text, VISIBILITIES, "A zone is `open`, `private` or `hidden`.")
        raise Mistake(word.span, f"`{word.text}` does not say who sees the zone.", hint)
    if word.text == "private" and not (per and per[0].sort is Sort.PLAYER):
        hint = "Write `per Player` before the colon, or make it `hidden`."
        raise Mistake(word.span, "A private zone needs a player to be private to.", hint)
    if hiding and (word.text == "open" or showing):
        hint = "Make it `hidden` or `private`, with no `showing`."
        raise Mistake(hiding.span, "Pieces that can be seen can be counted.", hint)
    shown = tuple(sorted({at for field in showing.children for at in field_indexes(symbols, piece_type, field)}))
    zone = Zone(name.text, name.span, node.doc, per, symbols.kinds[piece_type.name][0], word.text, shown, bool(hiding))
    _make_room(symbols, "zones", zone.size, name)
    symbols.zones[name.text] = (len(symbols.zones), zone)


def declare_variable(symbols: Symbols, node: Node) -> tree.Var:
    name, type_node, per_node, value_node, secrecy = node.children
    if not (type_node or value_node):
        hint = f"Write `var {name.text} = 0`, or give a type: `var {name.text}: Player`."
        raise Mistake(name.span, f"It is not clear what `{name.text}` holds.", hint)
    scope = Scope(symbols)
    held = declared_type(symbols, type_node) if type_node else widest(check(scope, value_node).type)
    place = (type_node or value_node).span
    if held.sort is Sort.PIECE and (value_node or held.optional == held.many):
        hint = f"Write `var {name.text}: {held.name}?` or `var {name.text}: list of {held.name}`, with no first value."
        raise Mistake(place, "A variable holds no piece until the game has started.", hint)
    if held.sort is Sort.NOTHING:
        hint = f"Give a type, like `var {name.text}: Player?` or `var {name.text}: list of Player`."
        raise Mistake(place, f"It is not clear what `{name.text}` holds.", hint)
    if held.many and (held.optional or held.sort not in (Sort.ENUM, Sort.PLAYER, Sort.PIECE)):
        hint = f"For several numbers, write `var {name.text}: Number per 1 to 5`."
        raise Mistake(place, "A variable can hold a list only of players, of pieces or of the values of an enum.", hint)
    value = check_as(scope, value_node, held) if value_node else None
    folded = symbols.fold(value, held) if value else None
    default = folded.value if isinstance(folded, Constant) else held.natural_start
    per, visibility = _per(symbols, per_node), secrecy.text or ("hidden" if held.sort is Sort.PIECE else "open")
    if visibility == "private" and not (per and per[0].sort is Sort.PLAYER):
        hint = "Write `per Player` before the colon, or make it `hidden`."
        raise Mistake(secrecy.span, "A private variable needs a player to be private to.", hint)
    room = symbols.piece_counts.get(held.name, len(held.values)) if held.many else 0
    variable = Variable(name.text, name.span, node.doc, per, held, default, visibility, room)
    _make_room(symbols, "variables", variable.size * max(1, room), name)
    symbols.variables[name.text] = (len(symbols.variables), variable)
    if value and not isinstance(folded, Constant):
        symbols.first_values[name.text] = value
    return tree.Var(node, symbols.first_values.get(name.text))


def _per(symbols: Symbols, node: Node) -> tuple[Type, ...]:
    per = tuple(declared_type(symbols, child) for child in node.children)
    for index, child in zip(per, node.children, strict=True):
        if not index.is_finite:
            hint = "After `per` comes `Player`, an enum, a grid, or a range like `1 to 6`."
            raise Mistake(child.span, f"There cannot be one per {index.name}.", hint)
    return per


def _make_room(symbols: Symbols, what: str, cells: int, name: Node) -> None:
    symbols.cells[what] = symbols.cells.get(what, 0) + cells
    if symbols.cells[what] > limits.CELLS:
        message = f"With this one, the {what} have more than {limits.CELLS:,} places in all."
        raise TooMuch(name.span, message, "Use smaller ranges after `per`.")
