"""The pieces that each zone starts with."""

import itertools
import math

from attrs import evolve

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import AlreadyReported, Mistake, TooMuch
from gamespec_compiler.graph.rules import Face, Kind, Piece
from gamespec_compiler.graph.types import NUMBER, Sort, Type
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.constants import settled
from gamespec_compiler.semantics.expressions import check, check_as
from gamespec_compiler.semantics.names import check_distinct, field_index
from gamespec_compiler.semantics.scope import Binding, Scope, Symbols
from gamespec_compiler.semantics.tables.reading import pieces_in, read_sheet
from gamespec_compiler.semantics.tables.sheets import Sheet
from gamespec_compiler.semantics.type_rules import fit, widest
from gamespec_compiler.semantics.types import named_type
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.tree import Node


def list_pieces(symbols: Symbols) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    for index, zone in symbols.zones.values():
        node, kind = symbols.book.entries["zone", zone.name], symbols.kind_at(zone.kind)
        sheets: dict[Node, Sheet] = {}
        for offset, place in enumerate(zone.indexes() if node.body else ()):
            # In a zone per Player, `player` is the one whose zone it is; likewise `farm` for Farm.
            own = {
                per.name.lower(): Binding(tree.Literal(node, per, value), symbols.references.get(written.span))
                for per, written, value in zip(zone.per, node.children[2].children, place, strict=True)
            }
            scope, faces = Scope(symbols, own, fixed=True), list[Face]()
            if offset == 0:
                sheets = _read_sheets(scope, kind, node)
            for line in node.body:
                with symbols.report.catching():
                    faces = _apply(scope, kind, faces, line, sheets, room=limits.PIECES - len(pieces))
            pieces += [Piece(zone.kind, face, index, offset) for face in faces]
    return tuple(sorted(pieces, key=lambda piece: piece.kind))


def read_pieces(scope: Scope, kind: Kind, line: Node) -> tuple[int | None, dict[int, list[int]]]:
    """How many of each (None for `all`), and the values that the line gives to each field that it names."""
    amount, kind_name, face = line.children
    symbols = scope.symbols
    piece_type = _type_of(symbols, kind, kind_name)
    check_distinct([setting.children[0] for setting in face.children], "value for")
    given: dict[int, list[int]] = {}
    for name, value_node in (setting.children for setting in face.children):
        _, index = field_index(symbols, piece_type, name)
        field_type = kind.fields[index].type
        if value_node.text == "each" and field_type.is_finite:
            given[index] = list(field_type.values)
            continue
        if value_node.text == "each":
            is_text = field_type.sort is Sort.TEXT
            hint = "Write the text in quotes." if is_text else f"Write a range, like `{name.text}=1 to 7`."
            raise Mistake(value_node.span, f"There cannot be one for each {'text' if is_text else 'number'}.", hint)
        value = check(scope, value_node, field_type.listed if value_node.kind == "listing" else field_type)
        wide = evolve(widest(field_type), many=value.type.many)
        given[index] = settled(symbols, fit(value, wide), wide)
        is_bounded = not wide.optional and wide.sort is not Sort.TEXT
        if stray := [number for number in given[index] if number not in field_type.values and is_bounded]:
            message = f"{stray[0]} is outside {field_type.name}."
            raise Mistake(value_node.span, message, f"Change it, or widen the range of `{name.text}`.")
    if amount.kind == "all":
        return None, given
    copies = settled(symbols, check_as(scope, amount, NUMBER), NUMBER)[0] if amount else 1
    if copies < 0:
        raise Mistake(amount.span, f"There cannot be {copies} pieces.", "Make the number 0 or more.")
    return copies, given


def _type_of(symbols: Symbols, kind: Kind, name: Node) -> Type:
    if name.text not in symbols.types and kind.fields:
        hint = f"Describe the piece by its fields, like `{kind.name}({kind.fields[0].name}=…)`."
        raise symbols.unknown(name, f"There is no kind of piece `{name.text}`.", [kind.name], hint)
    piece_type = named_type(symbols, name)
    if piece_type.name != kind.name:
        raise Mistake(name.span, f"This zone holds {kind.name}, not {piece_type.name}.", f"Write `{kind.name}` here.")
    return piece_type


def _read_sheets(scope: Scope, kind: Kind, zone: Node) -> dict[Node, Sheet]:
    symbols, sheets = scope.symbols, {}
    for line in zone.body:
        if line.kind == "table":
            with symbols.report.catching():
                _type_of(symbols, kind, line.children[0])
                sheets[line] = read_sheet(scope, kind, zone.name, line)
    return sheets


def _apply(scope: Scope, kind: Kind, faces: list[Face], line: Node, sheets: dict[Node, Sheet], room: int) -> list[Face]:
    if line in sheets:
        for span, copies, given in pieces_in(scope, sheets[line]):
            faces += _faces(kind, span, copies, given, room - len(faces))
        return faces
    if line.kind in ("broken", "table"):
        raise AlreadyReported
    if line.kind == "remove_pieces":
        return _without(scope, kind, faces, line.children[0])
    amount, given = read_pieces(scope, kind, line)
    if amount is None:
        raise Mistake(line.children[0].span, "`all` can only be removed.", "Give a number.")
    return faces + _faces(kind, line.span, amount, given, room - len(faces))


def _faces(kind: Kind, span: Span, copies: int, given: dict[int, list[int]], room: int) -> list[Face]:
    for index, field in enumerate(kind.fields):
        if field.default is not None:
            given.setdefault(index, [field.default])
        elif index not in given:
            hint = f"Write `{field.name}=…` or `{field.name}=each` in the brackets."
            raise Mistake(span, f"This does not say which `{field.name}` the pieces have.", hint)
    if copies * math.prod(map(len, given.values())) > room:
        raise TooMuch(span, f"With these, the game has more than {limits.PIECES:,} pieces.", "Use fewer.")
    combinations = itertools.product(*(given[index] for index in sorted(given))) if copies else ()
    return [face for face in combinations for _ in range(copies)]


def _without(scope: Scope, kind: Kind, faces: list[Face], line: Node) -> list[Face]:
    """Takes that many away for each combination of the values named, the last listed first."""
    copies, given = read_pieces(scope, kind, line)
    allowed = {index: set(values) for index, values in given.items()}
    matching: dict[Face, list[int]] = {}
    for at, face in enumerate(faces):
        if all(face[index] in values for index, values in allowed.items()):
            matching.setdefault(tuple(face[index] for index in allowed), []).append(at)
    every_sort_is_there = len(matching) == math.prod(map(len, allowed.values()))
    fewest = min(map(len, matching.values()), default=0) if every_sort_is_there or copies is None else 0
    if fewest < (1 if copies is None else copies):
        hint = "Check the fields, or write `all` in place of the number."
        raise Mistake(line.span, f"The zone has only {fewest} such pieces to remove.", hint)
    gone = {at for places in matching.values() for at in places[::-1][:copies]}
    return [face for at, face in enumerate(faces) if at not in gone]
