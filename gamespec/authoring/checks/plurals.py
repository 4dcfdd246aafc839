"""Texts with too few or too many plural forms for their language."""

from collections.abc import Iterator

from gamespec.authoring.checks.findings import Finding, warning
from gamespec.seats.plurals import plural_rule
from gamespec_compiler.diagnostics import listed
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.words import ORIGINAL, Blank
from gamespec_compiler.semantics.tree import RuleTree


def find_wrong_plurals(graph: RuleGraph, rules: RuleTree) -> Iterator[Finding]:
    """Only among this file's own lines."""
    on_faces = (one for face in graph.faces.values() for one in (face.title, *face.corner, *face.text) if one)
    texts = [text for line in graph.lines for text in line.templates.values()]
    texts += [text for inscription in on_faces for text in inscription.templates.values()]
    own, parts = graph.span.source, (part for text in texts for part in text)
    blanks = {part.span: part for part in parts if isinstance(part, Blank) and part.forms and part.span}
    for span, blank in blanks.items():
        rule, given = plural_rule(blank.language), len(blank.forms)
        if span.source == own and rule and given not in (len(rule.usual), len(rule.full)):
            message = f"This has {given} plural form{'s' * (given > 1)}, but `{blank.language}` has {len(rule.usual)}."
            hint = f"Give one for each of {listed(map(str, rule.examples()), 'and')}, in that order."
            if len(rule.usual) == 1:
                hint = "Write the word itself, without braces."
            if blank.language == ORIGINAL:
                hint += " If the game is not in English, end its `game` line with the language, like `written in pl`."
            yield Finding("plural_forms", warning(span, message, hint))
    code = rules.headings[-1].parts[1]
    if code.text and not plural_rule(code.text.replace("-", "_")):
        hint = "Use a code like `pl` or `pt-BR`. Until then, plurals go as in English."
        yield Finding("plural_forms", warning(code.span, f"No language has the code `{code.text}`.", hint))
