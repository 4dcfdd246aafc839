"""The `display` lines."""

import math
from collections.abc import Iterator

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Mistake, listed, printable, suggest
from gamespec_compiler.graph.types import Sort, Type
from gamespec_compiler.graph.words import COLOURS, LAYOUTS, SHAPES, SIDES
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.names import member
from gamespec_compiler.semantics.scope import Symbols
from gamespec_compiler.syntax.tree import Node


def check_display(symbols: Symbols) -> tuple[dict[str, tuple[str, ...]], dict[str, str]]:
    """The styles and the signs, each by name."""
    book, hints, signs = symbols.book, dict[str, tuple[str, ...]](), dict[str, str]()
    known = {*book.names("zone", "var", "def"), *symbols.members, *symbols.player.words, "score"}
    known |= {f"P{seat}" for seat in symbols.player_counts}
    fields = {field.declared for _, kind in symbols.kinds.values() for field in kind.fields}
    for entry in book.all("display"):
        name, style = entry.children
        is_sign, is_own = style.kind == "quoted", not book.is_inherited(entry)
        with symbols.report.catching():
            if is_sign:
                signs[name.text] = _sign(style)
            elif style and style.text not in (styles := (*LAYOUTS, *SHAPES, *SIDES, *COLOURS)):
                hint = (
                    f"Use {listed((*LAYOUTS, *SHAPES))}, a side like `north`, a sign in quotes, or {listed(COLOURS)}."
                )
                message = f"`{style.text}` is not a way to display something."
                raise Mistake(style.span, message, suggest(style.text, styles, hint))
            if is_own and name.text not in known and not (is_sign and name.text in fields):
                hint = "Zones, variables, defs, players and enum values can be displayed. A field can have a sign."
                raise symbols.unknown(name, f"There is no `{name.text}` to display.", known, hint)
            if is_own and style.text in SHAPES:
                _check_shape(symbols, name, style)
            if is_own and style.text in SIDES:
                _check_side(symbols, name, style)
            if not symbols.declaration(name, "zone", "var", "def") and name.text in symbols.members:
                member(symbols, name, symbols.members[name.text][0])
            hints[name.text] = hints.get(name.text, ()) + ((style.text,) if style and not is_sign else ())
    return hints, signs


def _sign(style: Node) -> str:
    sign = style.unquoted
    if not 0 < len(sign) <= limits.SIGN_LENGTH or sign != printable(sign).strip():
        hint = 'It is an emoji, a symbol or a letter or two, like "♠". To reword a name, use `language en:`.'
        raise Mistake(style.span, f"A sign has 1 to {limits.SIGN_LENGTH} characters, and no spaces round it.", hint)
    return sign


def check_displayed_def(checked: tree.Def, name: Node, per: tuple[Type, ...]) -> None:
    gives_pieces = checked.value.type.sort is Sort.PIECE
    if is_of_a_piece(per) and not gives_pieces:
        if stored := next(_stores_read(checked, set()), None):
            hint = "What stands on a piece can rest only on its own fields and on options."
            raise Mistake(name.span, f"`{name.text}` cannot be displayed, as it reads `{stored.store.name}`.", hint)
        return
    is_table = all(held.is_finite and not (held.many or held.optional) for held in per)
    if not is_table or math.prod(len(held.values) for held in per) > limits.VALUES or gives_pieces:
        hint = "A displayed def takes players and enum values, or one piece, and gives something other than pieces."
        raise Mistake(name.span, f"`{name.text}` cannot be displayed.", hint)


def has_outgrown_its_display(symbols: Symbols, checked: tree.Def, name: Node) -> bool:
    """A variant may make a def that its base shows on pieces read the table. It is then no longer shown."""
    lines = (line for line in symbols.book.all("display") if line.name == name.text)
    return all(map(symbols.book.is_inherited, lines)) and any(_stores_read(checked, set()))


def is_of_a_piece(per: tuple[Type, ...]) -> bool:
    """Whether a displayed def with these parameters stands on pieces, and not on the table."""
    return len(per) == 1 and per[0].sort is Sort.PIECE and not (per[0].many or per[0].optional)


def _stores_read(root: tree.Written, met: set[int]) -> Iterator[tree.Stored]:
    for part in tree.walk(root):
        if isinstance(part, tree.Stored):
            yield part
        elif isinstance(part, tree.DefCall) and id(part.callee) not in met:
            met.add(id(part.callee))
            yield from _stores_read(part.callee, met)


def _check_side(symbols: Symbols, name: Node, style: Node) -> None:
    if not symbols.book.all("grid"):
        raise Mistake(style.span, f"The game has no grid to have a {style.text} side.", "Delete this line.")
    if name.text in (*symbols.book.names("zone", "var", "def"), "score"):
        hint = "A side of a grid belongs to a player or an enum value."
        raise Mistake(style.span, f"`{name.text}` cannot be displayed as `{style.text}`.", hint)


def _check_shape(symbols: Symbols, name: Node, style: Node) -> None:
    _, held = symbols.variables.get(name.text, (0, None))
    if not held and name.text in symbols.book.names("var"):
        return  # its own line has a mistake
    if style.text == "ring":
        wanted = "a variable that lists an enum's values"
        fits = held and held.type.many and held.type.sort is Sort.ENUM and not held.per
    elif style.text == "track":
        wanted = "a variable that holds a number `per` something other than a player"
        is_number = held and held.type.sort is Sort.NUMBER and not held.type.many
        fits = held and is_number and sum(per.sort is not Sort.PLAYER for per in held.per) == 1
    else:
        wanted, fits = "a zone", name.text in symbols.book.names("zone")
    if not fits:
        raise Mistake(style.span, f"`{name.text}` cannot be displayed as `{style.text}`.", f"That is for {wanted}.")
