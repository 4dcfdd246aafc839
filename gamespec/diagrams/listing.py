"""A state's source as the game has it, once every variant and rename has had its say."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from attrs import frozen

from gamespec.game import Game, compiled
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.tree import Node

_SILENT = ("say", "jump", "end", "chooses")  # these lines change nothing on the table


@frozen
class Line:
    depth: int
    text: str
    spans: tuple[Span, ...]  # of the statements on it

    def __str__(self) -> str:
        return "  " * self.depth + self.text


class Listing:
    def __init__(self, game: Game) -> None:
        book = compiled(game.bundle.main, game.bundle, game.players, game.settings).book
        assert book
        self._book = book

    def state(self, name: str) -> Node:
        return self._book.entries["state", name]

    def move(self, state: str, name: str) -> Node:
        return next(move for move in self.state(state).body[-1].body if move.name == name)

    def used_by(self, node: Node) -> list[Node]:
        """The defs and actions that it names, and those that they name."""
        found = [node]
        for user in found:
            for name in (part.text for part in user.descendants() if part.kind == "name"):
                for kind in ("def", "action"):
                    if (used := self._book.entries.get((kind, name))) and used not in found:
                        found.append(used)
        return found[1:]

    def place(self, node: Node) -> str:
        """Its file and line. Empty for a base whose words were renamed, as the file's name would give them away."""
        if self._book.is_inherited(node) and self._book.former_names:
            return ""
        return f"{PurePath(node.span.source.name).name}:{node.span.line}"

    def effects(self, node: Node) -> list[Line]:
        """What a state or a move changes, with its actions written out. Its last arrows are left to the picture."""
        body = list(node.body)
        while body and not self._changes_something(body[-1]):
            body.pop()
        return list(self._effects(body, 0))

    def _effects(self, nodes: Iterable[Node], depth: int) -> Iterator[Line]:
        for node in (node for node in nodes if node.kind != "say"):
            inner = list(self._effects(self._under(node), depth + 1))
            if inner or not node.body:
                yield from _joined(node, depth, inner)
            elif node.kind in ("if", "else_if") and any(line.kind in ("else", "else_if") for line in nodes):
                yield Line(depth, f"{_head(node)} …", (node.span,))

    def _under(self, node: Node) -> tuple[Node, ...]:
        if node.kind != "do":
            return node.body
        call = node.children[0]
        return self._book.entries["action", call.name if call.kind == "call" else call.text].body

    def _changes_something(self, node: Node) -> bool:
        return node.kind not in _SILENT and (not node.body or any(map(self._changes_something, node.body)))


def lines_of(node: Node, depth: int = 0) -> list[Line]:
    return _joined(node, depth, [line for below in node.body for line in lines_of(below, depth + 1)])


def _joined(node: Node, depth: int, inner: list[Line]) -> list[Line]:
    """A statement that follows its colon stays on that line."""
    spans = (node.span, node.children[0].span) if node.kind in ("state", "move") else (node.span,)
    if len(inner) == len(node.body) == 1 and node.body[0].span.line == node.span.end_line:
        return [Line(depth, f"{_head(node)} {inner[0].text}", spans + inner[0].spans)]
    return [Line(depth, _head(node), spans), *inner]


def _head(node: Node) -> str:
    """Its text up to its colon. A statement that follows there may since have been changed by a variant."""
    depth = 0
    for at, letter in enumerate(node.text if node.body else ""):
        depth += (letter in "([") - (letter in ")]")
        if letter == ":" and not depth:
            return node.text[: at + 1]
    return node.text
