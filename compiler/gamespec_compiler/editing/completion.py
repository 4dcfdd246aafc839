"""The words that can come next. The line in hand is unfinished, so this goes by its text, not by its tree."""

import re
from collections.abc import Callable, Iterable, Iterator

from gamespec_compiler.graph.words import COLOURS, LAYOUTS, SHAPES, SIDES
from gamespec_compiler.pipeline import Compilation
from gamespec_compiler.semantics.symbols import declared_in
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.mistakes import FORMS
from gamespec_compiler.syntax.tokens import SPACES, WORD
from gamespec_compiler.vocabulary import (
    COMPASS,
    DECLARATIONS,
    FUNCTIONS,
    TYPE_DECLARATIONS,
    TYPES,
    VALUES,
    VISIBILITIES,
    WITH_STATEMENTS,
    usage,
)

_TYPES = ("type", *TYPE_DECLARATIONS)
_VALUES = ("local", "option", "zone", "var", "def", "value", "direction", "function", "operator", *_TYPES)
_WORDS = {
    "type": TYPES,
    "field_type": ("Text",),
    "style": (*LAYOUTS, *SHAPES, *SIDES, *COLOURS),
    "visibility": VISIBILITIES,
    "declaration": (*DECLARATIONS, "face", "measure", "strategy", "when", "before"),
    "operator": (*VALUES, "and", "or", "not", "in", "if", "else", "for", "to", "from", "on", "under", "mod", "by"),
    "outcome": ("draw", "wins", "win", "highest score wins", "lowest score wins", "then highest", "then lowest"),
    "claim": ("wins", "chooses", "can", "cannot", "sees", "does not see", "holds", "top of", "bottom of", "rolls"),
    "extends": ("extends", "written in"),
    "chooses": ("chooses", "may"),
    "reaction": ("may",),
    "together": ("chooses at once",),
    "event": ("action", "move", "state"),
    "secrecy": ("private", "hidden"),
    "gives": ("gives",),
    "list": ("list of",),
    "subset": ("some of", "up to", "any number of"),
    "until": ("until",),
    "counts": ("the count",),
    "edited": ("move",),
    "key": ("highest", "lowest"),
    "removed": ("move", "test", "all", "all tests", "teams"),
    "reset": ("all", "but"),
}
_WHEN = r"^(?:(?:add|replace|remove|assumed|in)\s+)*(?:when|before)\s+"
# What the line holds before the word being typed, and the sorts of word that fit there. The first match counts.
_CONTEXTS = (
    (r'^game\s*""\s*$', ("extends",)),
    (r"^game\b.*\bextends\b", ("game",)),
    (_WHEN + r"$", ("action", "move", "state", "event")),
    *((rf"{_WHEN}{sort}\s+$", (sort,)) for sort in ("action", "move", "state")),
    (_WHEN + r"(?!.*\bif\b)(?!.*\bin\b)(?!.*\)\s*:).*\b[A-Z]\w*\((.*,)?\s*$", ("field",)),
    (
        _WHEN + r"(?!.*\bif\b)(?!.*\bin\b)(?!.*\)\s*:).*([(,]|\bfor\s|[(,]\s*\w+\s*:|\bfor\s+\w+\s*:)\s*$",
        ("piece", "value"),
    ),
    (r"(^|:)\s*reset\s[\w\s,]*$", ("zone", "var", "reset")),
    (r"\.\s*$|\bshowing\b[\w\s,]*$", ("field",)),
    (r"\b(can|cannot|move)\s+$|^\s+P\d+\s*:(.*,)?\s*$|^\s*redirect\b.*\bin\s+$", ("move",)),
    (r"^in\s+$|^remove\s+move\b.*\bfrom\s+$", ("state", "action")),
    (r"\bbeside\s+$", ("move",)),
    (r"->\s*$|^\s*redirect\b", ("state",)),
    (r"\btimes\(\s*$", ("state", "move")),
    (r"^\s*text\s+$", ("text",)),
    (r"^\s*option\s+(.*,\s*)?$", ("option",)),
    (r"^display\b.*\bas\s+$", ("style",)),
    (r"^display\b", ("zone", "var", "def", "value")),
    (r"^rename\s+(.*,\s*)?$", (*DECLARATIONS, "move", "field", "value")),
    (r"^((add|replace|assumed)\s+)*zone\b.*:\s*$", ("visibility",)),
    (r"^zone\s+$|^(add|remove)\s.*\b(to|from)\s+$", ("zone",)),
    (r"^\s+(add|replace|remove)\s+$", ("edited",)),
    (r"^(replace|assumed)\s+$", ("declaration",)),
    (r"^add\s+$", ("declaration", "piece")),
    (r"^remove\s+$", ("declaration", "removed", "piece")),
    (r"^(\w+\s+)?(def|action)\s+\w+(\([^()]*\))?\s+$", ("gives",)),
    (r"^(\w+\s+)?var\s+\w+(\s*:[^:]+|\s+per\b[^:]+|\s*=[^:]+):\s*$", ("secrecy",)),
    (r"^(\w+\s+)?(zone\s+\w+|(var|def|action)\b.*\blist)\s+of\s+$|\bper\s+$", _TYPES),
    (r"\bgives\s+$|^(\w+\s+)?(var|option)\s+\w+\s*:\s*$|^(\w+\s+)?(def|action)\s+\w+\([^=)]*:\s*$", ("list", *_TYPES)),
    (r"\brepeat\s+$", ("until",)),
    (r"^\s+any\s+\w+\s+in\s+[^:]*[\w)\]]\s+$", ("reaction", *_VALUES)),
    (r"^\s+each\s+\w+\s+in\s+[^:]*[\w)\]]\s+$", ("together", *_VALUES)),
    (r"([(,]\s*(secret\s+)?|[^\s:]\s+for\s+)\w+\s+in\s+$", ("subset", *_VALUES)),
    (r"\bend\s*:", ("outcome", *_VALUES)),
    (r"^\s+(given|expect)\b", ("claim", "field", *_VALUES)),
    (r"^\s+\w+\s+$", ("chooses", "result", *_VALUES)),
)
_DECLARES_LOCAL = re.compile(
    rf"\b(?:let|for)\s+({WORD.pattern})(?![\w(])|(?:[(,]|\b(?:any|each|secret)\s)\s*({WORD.pattern})(?:\s*:|\s+in\b)"
)
_NAMES_AN_ARGUMENT = re.compile(rf"[(,]\s*({WORD.pattern})\s*(?=[,)])")  # in the brackets of a `when`
_LONGEST_CONTEXT = 400


def next_words(
    compilation: Compilation, cursor: Span, games: Callable[[], list[str]]
) -> Iterator[tuple[str, str, str, str]]:
    """Each after its sort, and with the line that declares or shows it, and its doc comment."""
    before = _code_before(cursor)
    for sort in () if before is None else _sorts_for(before, _block_above(cursor)):
        words = [(name, "", "") for name in games()] if sort == "game" else _words_of(sort, compilation, cursor)
        yield from ((sort, *word) for word in words)


def _code_before(cursor: Span) -> str | None:
    """The line up to the word being typed, with its texts emptied; None in a comment or in the prose of a text."""
    line = cursor.source.lines[cursor.line - 1][: cursor.column - 1]
    if len(line) > _LONGEST_CONTEXT:
        line = "(" + line[-_LONGEST_CONTEXT:]
    code, unfinished = re.findall(r'^((?:[^"#]|"")*)(.*)', re.sub(r'"(?:[^"\\]|\\.)*"', '""', line))[0]
    if unfinished:
        blank = re.fullmatch(r'".*\{([^{}|]*)', unfinished)
        if not blank:
            return None
        code = "(" + blank[1]
    return re.sub(r"\w*$", "", code)


def _block_above(cursor: Span) -> list[str]:
    """The lines from the last one at the left margin down to the cursor."""
    lines = cursor.source.lines[: cursor.line]
    start = next((at for at in reversed(range(len(lines))) if WORD.match(lines[at])), 0)
    return lines[start:]


def _sorts_for(before: str, block: list[str]) -> tuple[str, ...]:
    head = next((word for word in WORD.findall(block[0]) if word not in ("add", "replace", "assumed", "example")), "")
    if not before:
        return ("top",)
    before = re.sub(r"(?<=[\s:])telltale\s+", "", before)
    if head == "piece" and len(block) > 1:
        return _VALUES if "=" in before else ("field_type", *_TYPES) if ":" in before else ()
    if head == "face":
        return ("piece",) if len(block) == 1 else ("field",) if before.strip(SPACES) else ("face",)
    if head == "language":
        return ("text",) if re.search(r"\btext\s+$", before) else (*DECLARATIONS, "move", "field", "value")
    if head == "strategy":
        return _sorts_in_advice(before) if len(block) > 1 else ()
    if _is_under_a_table(block):
        return ("table",) if not before.strip(SPACES) else ("field", "counts") if " is " in before else ("field",)
    if named := re.fullmatch(rf"(?:remove|replace)\s+({'|'.join(DECLARATIONS)})\s+", before):
        return (named[1],)
    for pattern, sorts in _CONTEXTS:
        if re.search(pattern, before):
            return sorts
    if re.fullmatch(rf"(\w+\s+)?({'|'.join(DECLARATIONS)})\s+", before):
        return ()  # a new name
    if head in ("zone", "remove") or re.match(r"add\s+(?!(def|action|var|when|before)\b)[^=:]*\(", before):
        return ("field", *_VALUES)
    if not before.strip(SPACES) or before.rstrip().endswith(":"):
        statements = ("statement", "action", "var", "local")
        return ("step",) if head == "test" else ("edit", *statements) if head == "in" else statements
    return _VALUES if head in ("def", "measure", "var", "option", "teams", "test") else (*_VALUES, "result")


def _sorts_in_advice(before: str) -> tuple[str, ...]:
    if not before.strip(SPACES):
        return ("advice",)
    if re.fullmatch(r"\s+\w+\s+(\w+(\([^()]*\))?,\s*)*", before):
        return ("move",)
    return ("field",) if before.rstrip().endswith(".") else ("argument", "key", *_VALUES)


def _is_under_a_table(block: list[str]) -> bool:
    *above, own = [(len(line) - len(line.lstrip(SPACES)), line) for line in block]
    head = next((line for margin, line in reversed(above) if margin < own[0] and line.strip(SPACES)), "")
    return bool(re.match(r'(add|replace)?\s*(enum)?\s+\w+\s+from\s+"', head))


def _words_of(sort: str, compilation: Compilation, cursor: Span) -> Iterable[tuple[str, str, str]]:
    if sort in FORMS:
        return [(word, form, "") for word, form in FORMS[sort].items()]
    if sort in _WORDS:
        return [(word, "", "") for word in _WORDS[sort]]
    if sort == "function":
        return [(name, ", ".join(usage(name)), function.meaning) for name, function in FUNCTIONS.items()]
    if sort == "direction":
        return [(word, "", "") for word in COMPASS] if compilation.book and compilation.book.all("grid") else []
    if sort == "local":
        block = _block_above(cursor)
        found = _DECLARES_LOCAL.findall("\n".join(block) + cursor.source.lines[cursor.line - 1])
        found += (
            _NAMES_AN_ARGUMENT.findall(re.split(r"\b(?:if|for)\b", block[0])[0]) if re.match(_WHEN, block[0]) else []
        )
        return [("".join(names), "", "") for names in found]
    if sort == "result":
        actions = compilation.book.all("action") if compilation.book else ()
        return [(action.name, action.text[:200], action.doc) for action in actions if action.children[2]]
    holders = (sort,) if sort in DECLARATIONS else ("enum", "map") if sort == "value" else ("piece", *WITH_STATEMENTS)
    return [
        (name.text, line.name, "") if sort == "value" else (name.text, line.text[:200], line.doc)
        for entry in (compilation.book.all(*holders) if compilation.book else ())
        for symbol, name, line in declared_in(entry)
        if symbol.sort == sort and name.kind == "name"
    ]
