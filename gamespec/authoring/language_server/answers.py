"""The compiler's answers to an editor's questions, in the protocol's terms."""

import re

from lsprotocol import types

from gamespec.authoring.language_server.documents import Analysis
from gamespec.files.library import bundled_games
from gamespec_compiler.diagnostics import printable
from gamespec_compiler.editing import completion, hover, navigation
from gamespec_compiler.sources import Span

# For each sort of thing: its icon among completions, and in the outline.
_ICONS = {
    "option": ("Constant", "Constant"),
    "value": ("EnumMember", "EnumMember"),
    "field": ("Field", "Field"),
    "move": ("Method", "Method"),
    "text": ("Text", "String"),
    "game": ("File", "File"),
    "zone": ("Variable", "Array"),
    "measure": ("Value", "Number"),
    "language": ("Module", "Namespace"),
    **dict.fromkeys(("test", "strategy", "when"), ("Event", "Event")),
    **dict.fromkeys(("state", "in"), ("Class", "Class")),
    **dict.fromkeys(("enum", "grid", "map"), ("Struct", "Enum")),
    **dict.fromkeys(("piece", "face", "field_type", "type"), ("Struct", "Struct")),
    **dict.fromkeys(("var", "local", "argument"), ("Variable", "Variable")),
    **dict.fromkeys(("def", "action", "result", "function"), ("Function", "Function")),
}


def completions(analysis: Analysis, cursor: Span) -> list[types.CompletionItem]:
    def games() -> list[str]:
        own = analysis.desk.path_of(analysis.source)
        beside = [path.stem for path in sorted(own.parent.glob("*.game")) if path != own and path.stem.isidentifier()]
        return [*beside, *bundled_games()]

    items: dict[str, types.CompletionItem] = {}
    for sort, word, detail, doc in completion.next_words(analysis.compilation, cursor, games):
        kind = types.CompletionItemKind[_ICONS.get(sort, ["Keyword"])[0]]
        items.setdefault(word, types.CompletionItem(word, kind=kind, detail=detail, documentation=doc or None))
    return list(items.values())


def description(analysis: Analysis, cursor: Span) -> types.Hover | None:
    """A spec may come from a stranger, so nothing in it may act as Markdown."""
    if not (found := hover.describe(analysis.compilation, cursor)):
        return None
    origin = f"From {analysis.desk.path_of(found.home).name}." if found.home not in (None, analysis.source) else ""
    code = printable(found.code[:500]).replace("```", "'''")
    escaped = (re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", printable(text[:2000])) for text in (found.doc, origin))
    text = "\n\n".join(filter(None, [found.lead, f"```gamespec\n{code}\n```", *escaped]))
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text))


def outline(analysis: Analysis) -> list[types.DocumentSymbol]:
    def symbol(entry: navigation.OutlineEntry) -> types.DocumentSymbol:
        extent, name = map(analysis.desk.range, (entry.extent, entry.name_span))
        kind, children = types.SymbolKind[_ICONS[entry.sort][1]], list(map(symbol, entry.children))
        return types.DocumentSymbol(entry.name, kind, extent, name, detail=entry.sort, children=children)

    return list(map(symbol, navigation.outline(analysis.compilation)))
