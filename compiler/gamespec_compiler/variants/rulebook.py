"""A game's declarations once every variant has had its say."""

from attrs import Factory, define

from gamespec_compiler.diagnostics import Diagnostic
from gamespec_compiler.sources import Source, Span
from gamespec_compiler.syntax.tree import Node

# The keyword and the name: ("state", "take"), ("players",), ("language", "es", "word", "cut").
Key = tuple[str, ...]
SIGN = "<sign>"  # ends the key of a line like `display lemon as "🍋"`, where others have their style


@define
class Rulebook:
    source: Source
    headings: list[Node] = Factory(list)  # the `game` line of every file, bases first
    entries: dict[Key, Node] = Factory(dict)  # in the order of declaration
    former_names: dict[str, tuple[str, ...]] = Factory(dict)  # of each renamed name, the oldest first
    spellings: dict[str, dict[str, str]] = Factory(dict)  # by file: what it calls each name that was renamed since
    player_lines: dict[str, Node] = Factory(dict)  # by file: the `players` line that held for it
    text_languages: dict[str, str] = Factory(dict)  # by file, if it or a base says what it is `written in`
    tables: dict[Span, Source] = Factory(dict)  # by the line that names each
    table_doubts: dict[Span, Diagnostic] = Factory(dict)  # about the new values that a table brings, by its line
    idle_renames: list[Diagnostic] = Factory(list)  # warnings, about phrases that a bundled game does not have
    is_from_first_release: bool = False  # so its tables are read as 1.0.0 read them
    doubtful: set[str] = Factory(set)  # names on faulty lines: they may have been declared there

    def all(self, *kinds: str) -> list[Node]:
        return [node for key, node in self.entries.items() if key[0] in kinds]

    def nodes_in(self, *kinds: str) -> list[Node]:
        """Those entries, with every part of them and of the lines under them."""
        return [node for entry in self.all(*kinds) for node in entry.descendants()]

    def names(self, *kinds: str) -> list[str]:
        return [key[1] for key in self.entries if key[0] in kinds]

    def is_inherited(self, node: Node) -> bool:
        return node.span.source != self.source
