"""Texts: their blanks and their translations."""

import itertools
import string
from collections.abc import Callable

from attrs import evolve

from gamespec_compiler.diagnostics import Mistake
from gamespec_compiler.graph.types import Sort, Type
from gamespec_compiler.graph.words import ORIGINAL, Blank, Language, Template, Topic
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.expressions import check, check_players
from gamespec_compiler.semantics.scope import Scope, Symbols
from gamespec_compiler.semantics.tables.spelling import name_for
from gamespec_compiler.syntax.texts import parse_text, split_at_blanks
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.vocabulary import DECLARATIONS, WITH_STATEMENTS


def read_template(
    symbols: Symbols, text: Node, value_index: Callable[[Node, bool], int], language: str = ORIGINAL
) -> Template:
    """`value_index` gets the expression in each blank, and whether it chooses a plural form."""
    return tuple(
        part
        if isinstance(part, str)
        else Blank(value_index(part.value, bool(part.forms)), part.forms, language, part.span)
        for part in parse_text(text, symbols.grammar)
    )


def check_chooses_a_form(blank: Node, held: Type) -> None:
    if held.sort is not Sort.NUMBER or held.many:
        raise Mistake(blank.span, "A plural form is chosen by a number.", "Write it like {n|card|cards}.")


def gather_rewordings(symbols: Symbols) -> None:
    for key, entry in symbols.book.entries.items():
        if entry.kind == "text":
            symbols.rewordings.setdefault(entry.name, []).append((key[1] if key[0] == "language" else ORIGINAL, entry))


def read_wordings(symbols: Symbols, node: Node, value_index: Callable[[Node, bool], int]) -> dict[str, Template]:
    """A text with its translations, by language."""
    wordings = _wordings(symbols, node)
    symbols.grow(sum(len(line.children[1].text) for line in wordings.values()) // 100, node)
    return {
        code: read_template(symbols, line.children[1], value_index, _language_of(symbols, code, wordings))
        for code, line in wordings.items()
    }


def _wordings(symbols: Symbols, node: Node) -> dict[str, Node]:
    name, wordings = node.children[0], {ORIGINAL: node}
    for code, entry in symbols.rewordings.get(name.text, ()):
        wordings[code] = entry
        symbols.references[entry.children[0].span] = name.span
    return wordings


def check_say(scope: Scope, node: Node) -> tree.Say:
    """Every wording of a line is read in the scope of its `say`, and they share one list of values."""
    symbols, name = scope.symbols, node.children[0]
    values: dict[str, tree.Expression] = {}

    def value_index(blank: Node, for_plural: bool) -> int:
        value = check(scope, blank)
        if for_plural:
            check_chooses_a_form(blank, value.type)
        values.setdefault(blank.text, value)
        return list(values).index(blank.text)

    templates = read_wordings(symbols, node, value_index)
    audience = check_players(scope, node.children[2]) if node.children[2] else None
    wording, is_announced = tree.Wording(_wordings(symbols, node)[ORIGINAL]), node.opening[0] == "announce"
    return tree.Say(node, name.text, wording, templates, tuple(values.values()), audience, is_announced)


def _language_of(symbols: Symbols, code: str, wordings: dict[str, Node]) -> str:
    """A text outside any `language` block is in that of its file, or in that of a translation that just repeats it."""
    line = wordings[code]
    if code != ORIGINAL or symbols.book.entries.get(("language", ORIGINAL, "text", line.name)) is line:
        return code
    if stated := symbols.book.text_languages.get(line.span.source.name):
        return stated
    text = line.children[1].text
    repeating = [other for other, wording in wordings.items() if other != code and wording.children[1].text == text]
    is_not_english = any(prose.partition("}")[0].count("|") > 2 for prose in split_at_blanks(text)[2::2])
    return repeating[0] if repeating and is_not_english else ORIGINAL


def check_languages(symbols: Symbols) -> dict[str, Language]:
    """Also checks that each rewording and translation in this file is of something that exists."""
    book = symbols.book
    nodes = book.nodes_in("face", *WITH_STATEMENTS)
    texts = {node.children[0].text for node in nodes if node.kind == "say"}
    words = {node.name for node in nodes if node.kind in ("move", "argument", "let")}
    words |= {
        *symbols.moves,
        *(line.name for line in book.all("teams")),
        *book.names("option", "zone", "var", "def", "action", "state"),
        *symbols.types,
        *symbols.members,
    }
    words |= {field.declared for _, kind in symbols.kinds.values() for field in kind.fields}
    known = {"text": texts, "word": words | {"yes", "no", "none", "score"}, "about": words | {"game"}}
    tables: dict[str, dict[str, dict[str, str]]] = {ORIGINAL: {}}
    tables |= {code: {} for code in book.text_languages.values()}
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
    languages = {code: Language(table.get("word", {}), table.get("about", {})) for code, table in tables.items()}
    own, spelt = languages[ORIGINAL], _spellings(symbols)
    return languages | {ORIGINAL: Language({**spelt, **own.words}, own.docs, frozenset(spelt))}


def _spellings(symbols: Symbols) -> dict[str, str]:
    """Of the values that come from tables. One that a rename has left without its spelling reads like a title."""
    values = [value for enum in symbols.book.all("enum") for value in enum.children[1].children]
    values += [line.children[0] for board in symbols.book.all("map") for line in board.body if line.kind == "place"]
    return {
        value.text: value.doc
        if name_for(value.doc) == value.text
        else string.capwords(value.text, "_").replace("_", " ")
        for value in values
        if value.doc
    }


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


def list_topics(symbols: Symbols) -> tuple[Topic, ...]:
    book = symbols.book
    doc = " ".join(filter(None, (heading.doc for heading in book.headings)))
    game = evolve(book.headings[-1], doc=doc)
    declarations = book.all("teams", *DECLARATIONS, "when")
    nodes = [
        node
        for declaration in declarations
        for node in declaration.descendants()
        if node is declaration or node.kind == "move"
    ]
    return tuple(
        Topic(node.kind, node.name, node.doc, node.assumed, node.span, _arguments(node)) for node in (game, *nodes)
    )


def _arguments(node: Node) -> tuple[str, ...]:
    return tuple(argument.name for argument in node.children[1].children) if node.kind == "move" else ()
