"""Texts: their blanks, their translations, and the display hints."""

import itertools
import re
from collections.abc import Callable

from attrs import evolve

from gamespec_compiler.diagnostics import Mistake, listed, suggest
from gamespec_compiler.graph.effects import Say
from gamespec_compiler.graph.expressions import Expression
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.graph.words import COLOURS, LAYOUTS, ORIGINAL, Blank, Language, Line, Template, Topic
from gamespec_compiler.lowering.expressions import lower
from gamespec_compiler.lowering.scope import Scope, Symbols
from gamespec_compiler.syntax.tokens import tokenize
from gamespec_compiler.syntax.tree import Node

_PART = re.compile(r'(?P<escaped>\{\{|\}\}|\\["\\])|\{(?P<blank>[^{}]*)\}|(?P<stray>[{}])|[^{}\\]+|\\')


def read_template(symbols: Symbols, text: Node, value_index: Callable[[Node, bool], int]) -> Template:
    """`value_index` gets the expression in each blank, and whether it chooses a plural form."""
    parts: list[str | Blank] = []
    for found in _PART.finditer(text.text, 1, len(text.text) - 1):
        column = text.span.column + found.start()
        span = text.span._replace(column=column, end_column=column + len(found.group()))
        if found["stray"]:
            hint = "A blank looks like {turn}. For a brace itself, type it twice."
            raise Mistake(span, f"This `{found['stray']}` has no partner.", hint)
        if found["blank"] is None:
            parts.append(found["escaped"][1] if found["escaped"] else found.group())
            continue
        source, *forms = found["blank"].split("|")
        tokens = tokenize(span.source, span.line, source, column + 1)
        if not tokens or tokens[-1].kind == "comment":
            raise Mistake(span, "This blank does not say what goes in it.", "A blank looks like {turn}.")
        parts.append(Blank(value_index(symbols.grammar.parse("blank", tokens), bool(forms)), tuple(forms)))
    return tuple(parts)


def gather_rewordings(symbols: Symbols) -> None:
    for key, entry in symbols.book.entries.items():
        if entry.kind == "text":
            symbols.rewordings.setdefault(entry.name, []).append((key[1] if key[0] == "language" else ORIGINAL, entry))


def lower_say(scope: Scope, node: Node) -> Say:
    """Every wording of a line is read in the scope of its `say`, and they share one list of values."""
    symbols, (name, original) = scope.symbols, node.children
    wordings = {ORIGINAL: original}
    for code, entry in symbols.rewordings.get(name.text, ()):
        wordings[code] = entry.children[1]
        symbols.references[entry.children[0].span] = name.span
    values: dict[str, Expression] = {}

    def value_index(blank: Node, for_plural: bool) -> int:
        value = lower(scope, blank)
        if for_plural and (value.type.sort is not Sort.NUMBER or value.type.many):
            raise Mistake(blank.span, "A plural form is chosen by a number.", "Write it like {n|card|cards}.")
        values.setdefault(blank.text, value)
        return list(values).index(blank.text)

    symbols.grow(sum(len(text.text) for text in wordings.values()) // 100, node)
    templates = {code: read_template(symbols, text, value_index) for code, text in wordings.items()}
    symbols.lines.append(Line(name.text, tuple(value.type for value in values.values()), templates))
    return Say(node.span, node.text, len(symbols.lines) - 1, tuple(values.values()))


def lower_languages(symbols: Symbols) -> dict[str, Language]:
    """Also checks that each rewording and translation in this file is of something that exists."""
    book = symbols.book
    nodes = [node for entry in book.all("state", "action") for node in entry.descendants()]
    texts = {node.children[0].text for node in nodes if node.kind == "say"}
    words = {node.name for node in nodes if node.kind in ("move", "argument", "let")}
    words |= {*book.names("option", "zone", "var", "def", "action", "state"), *symbols.types, *symbols.members}
    words |= {field.name for _, kind in symbols.kinds.values() for field in kind.fields}
    known = {"text": texts, "word": words | {"yes", "no", "none", "score"}, "about": words | {"game"}}
    tables: dict[str, dict[str, dict[str, str]]] = {ORIGINAL: {}}
    for key, entry in book.entries.items():
        if key[0] not in ("text", "language"):
            continue
        name, translated = entry.children
        with symbols.report.catching():
            if name.text not in known[entry.kind] and not book.is_inherited(entry):
                raise _nothing_to_reword(symbols, entry, known)
            if entry.kind == "word" and not translated.unquoted.strip():
                raise Mistake(translated.span, "A name cannot be empty.", "Give it a word, or delete this.")
        if key[0] == "language":
            tables.setdefault(key[1], {}).setdefault(entry.kind, {})[name.text] = _translation(symbols, entry)
    return {code: Language(table.get("word", {}), table.get("about", {})) for code, table in tables.items()}


def _translation(symbols: Symbols, entry: Node) -> str:
    """What later variants say of the game follows a translated `about game`, since it tells their new rule."""
    headings = symbols.book.headings if (entry.kind, entry.name) == ("about", "game") else []
    later = [*itertools.dropwhile(lambda heading: heading.span.source != entry.span.source, headings)][1:]
    return " ".join(filter(None, [entry.children[1].unquoted, *(heading.doc for heading in later)]))


def _nothing_to_reword(symbols: Symbols, entry: Node, known: dict[str, set[str]]) -> Exception:
    name = entry.children[0]
    if entry.kind == "text":
        hint = f'A text gets its name where it is said: `say {name.text}: "…"`.'
        return symbols.unknown(name, f"No text is called `{name.text}`.", known["text"], hint)
    hint = f"For a text, write `text {name.text} = …`." if name.text in known["text"] else "Check its spelling."
    return symbols.unknown(name, f"Nothing is called `{name.text}`.", known[entry.kind], hint)


def lower_hints(symbols: Symbols) -> dict[str, tuple[str, ...]]:
    book, hints = symbols.book, dict[str, tuple[str, ...]]()
    known = {*book.names("zone", "var", "def"), *symbols.members, *symbols.player.words, "score"}
    known |= {f"P{seat}" for seat in symbols.player_counts}
    for entry in book.all("display"):
        name, style = entry.children
        with symbols.report.catching():
            if style and style.text not in (*LAYOUTS, *COLOURS):
                hint = suggest(style.text, (*LAYOUTS, *COLOURS), f"Use {listed(LAYOUTS)}, or {listed(COLOURS)}.")
                raise Mistake(style.span, f"`{style.text}` is not a way to display something.", hint)
            if name.text not in known and not book.is_inherited(entry):
                hint = "Zones, variables, defs, players and enum values can be displayed."
                raise symbols.unknown(name, f"There is no `{name.text}` to display.", known, hint)
            symbols.declaration(name, "zone", "var", "def")
            hints[name.text] = hints.get(name.text, ()) + ((style.text,) if style else ())
    return hints


def list_topics(symbols: Symbols) -> tuple[Topic, ...]:
    book = symbols.book
    doc = " ".join(filter(None, (heading.doc for heading in book.headings)))
    game = evolve(book.headings[-1], doc=doc)
    declarations = book.all("option", "enum", "grid", "piece", "zone", "var", "def", "action", "state")
    nodes = [
        node
        for declaration in declarations
        for node in declaration.descendants()
        if node is declaration or node.kind == "move"
    ]
    return tuple(Topic(node.kind, node.name, node.doc, node.assumed, node.span) for node in (game, *nodes))
