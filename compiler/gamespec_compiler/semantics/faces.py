"""Checking `face Card:` and the lines under it."""

from gamespec_compiler.diagnostics import Mistake, Note, listed
from gamespec_compiler.graph.faces import PICTURES, FaceDesign, Inscription, leaves_its_folder
from gamespec_compiler.graph.rules import Kind
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.graph.words import Blank, Template
from gamespec_compiler.semantics.fields import field_in_blank
from gamespec_compiler.semantics.names import field_index, field_indexes
from gamespec_compiler.semantics.scope import Symbols
from gamespec_compiler.semantics.texts import check_chooses_a_form, read_template, read_wordings
from gamespec_compiler.semantics.type_rules import describe
from gamespec_compiler.semantics.types import named_type
from gamespec_compiler.syntax.tree import Node


def check_faces(symbols: Symbols) -> dict[str, FaceDesign]:
    designs = {}
    for node in symbols.book.all("face"):
        with symbols.report.catching():
            designs[node.name] = _design(symbols, node)
    return designs


def _design(symbols: Symbols, node: Node) -> FaceDesign:
    name = node.children[0]
    piece_type = named_type(symbols, name)
    if piece_type.sort is not Sort.PIECE:
        message = f"Only pieces have a face, and {describe(piece_type)} is not one."
        raise Mistake(name.span, message, "Name a kind of piece, like `face Card:`.")
    kind = symbols.kinds[name.text][1]
    title, colour, picture = (_only_line(node, part) for part in ("title", "colour", "picture"))
    titles = _inscriptions(symbols, kind, [title] if title else [])
    if title and titles[1:]:
        raise Mistake(title.span, "A title is one field.", 'Join several in quotes: `title "{rank} of {suit}"`.')
    return FaceDesign(
        titles[0] if titles else None,
        _inscriptions(symbols, kind, _lines(node, "corner")),
        _inscriptions(symbols, kind, _lines(node, "text")),
        _colour(symbols, kind, colour.children[0]) if colour else None,
        _picture(symbols, kind, picture.children[0]) if picture else (),
        picture.children[0].span if picture else None,
    )


def _lines(face: Node, part: str) -> list[Node]:
    return [line for line in face.body if line.kind == f"face_{part}"]


def _only_line(face: Node, part: str) -> Node | None:
    lines = _lines(face, part)
    if lines[1:]:
        note = Note(lines[0].span, "The other is here.")
        raise Mistake(lines[1].span, f"The face already has a {part}.", "Delete one of the two.", note)
    return lines[0] if lines else None


def _inscriptions(symbols: Symbols, kind: Kind, lines: list[Node]) -> tuple[Inscription, ...]:
    found = []
    for what in (line.children[0] for line in lines):
        if what.kind == "say":
            found.append(_words(symbols, kind, what))
        else:
            found += [Inscription(field_indexes(symbols, symbols.types[kind.name], name)) for name in what.children]
    return tuple(found)


def _words(symbols: Symbols, kind: Kind, words: Node) -> Inscription:
    fields = set[int]()

    def field_in(blank: Node, for_plural: bool) -> int:
        fields.add(at := field_in_blank(symbols, kind.fields, blank, "a piece's face"))
        if for_plural:
            check_chooses_a_form(blank, kind.fields[at].type)
        return at

    templates = read_wordings(symbols, words, field_in)
    return Inscription(tuple(sorted(fields)), templates)


def _colour(symbols: Symbols, kind: Kind, name: Node) -> int:
    _, at = field_index(symbols, symbols.types[kind.name], name)
    if not (held := kind.fields[at].type).is_finite:
        message = f"`{name.text}` is {describe(held)}, and there cannot be a colour for each."
        raise Mistake(name.span, message, "Name a field that holds an enum value, a player or a range like `1 to 3`.")
    return at


def _picture(symbols: Symbols, kind: Kind, path: Node) -> Template:
    template = read_template(symbols, path, lambda blank, _: field_in_blank(symbols, kind.fields, blank, "a path"))
    sample = "".join("x" if isinstance(part, Blank) else part for part in template)
    if leaves_its_folder(sample):
        hint = 'Put the pictures in the folder of the spec, or in one inside it: `picture "art/{name}.png"`.'
        raise Mistake(path.span, "This path leaves the folder of the spec.", hint)
    last = template[-1] if template else ""
    ends_in_text = isinstance(last, Blank) and kind.fields[last.value].type.sort is Sort.TEXT
    if not (ends_in_text or sample.lower().endswith(PICTURES)):
        hint = 'Give the whole name of the file: `picture "art/{name}.png"`.'
        raise Mistake(path.span, f"A picture is a file that ends in {listed(PICTURES)}.", hint)
    if any(isinstance(part, Blank) and part.forms for part in template):
        raise Mistake(path.span, "A path has no plural forms.", "Leave out the bars.")
    return template
