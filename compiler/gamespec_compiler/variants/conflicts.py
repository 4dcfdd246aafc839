"""Keeping track of what each variant changes, so that no change silently undoes another."""

from attrs import evolve, frozen

from gamespec_compiler.diagnostics import Mistake, Note
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.ancestry import Layer
from gamespec_compiler.variants.rulebook import Key
from gamespec_compiler.variants.words import Renaming


@frozen
class _Change:
    key: Key  # a longer key is a part of a shorter: ("state", "play", "move", "pass")
    line: Node
    author: str
    meaning: str  # two changes that mean the same agree


class ChangeLedger:
    """Two files that do not know of each other must not change the same thing, or a thing and a part of it."""

    _layer: Layer

    def __init__(self) -> None:
        self._changes: list[_Change] = []
        # Only the changes that the file in hand must respect: its own, and those of files that it does not extend.
        self._exactly: dict[Key, _Change] = {}
        self._within: dict[Key, _Change] = {}

    def turn_to(self, layer: Layer) -> None:
        self._layer, self._exactly, self._within = layer, {}, {}
        for change in self._changes:
            if change.author not in layer.ancestors:
                self._index(change)

    def claim(self, key: Key, line: Node, meaning: str = "", repeatable: bool = False) -> bool:
        """Raises a `Mistake` for a clash. Returns False if another variant has made just this change already."""
        author = self._layer.source.name
        change = _Change(key, line, author, meaning or spelling(line))
        same = self._exactly.get(key)
        if same and same.author != author and same.meaning == change.meaning:
            return False
        wholes = [self._exactly.get(key[:length]) for length in range(1, len(key) + 1)]
        for other in filter(None, (*wholes, self._within.get(key))):
            if other.author != author:
                raise _clash(change, other)
            # A file may add or replace something and then change a part of it, but not the other way round.
            is_removal = not {"remove", "remove_tests", "remove_when"}.isdisjoint((line.kind, other.line.kind))
            if len(other.key) >= len(key) and not (repeatable or is_removal):
                raise _twice(change, other)
        if self._layer.ancestors:
            self._changes.append(change)
        self._index(change)
        return True

    def rename(self, renaming: Renaming) -> None:
        def renamed(change: _Change) -> _Change:
            kind, *names = change.key
            if kind == "word":
                return evolve(change, key=(kind, renaming.prose(renaming.name(names[0])).lower()))
            if kind == "added":
                return change
            if kind in ("test", "measure"):
                return evolve(change, key=(kind, renaming.prose(names[0])))
            return evolve(change, key=(kind, *map(renaming.name, names)))

        self._changes = [renamed(change) for change in self._changes]
        self.turn_to(self._layer)

    def _index(self, change: _Change) -> None:
        self._exactly[change.key] = change
        for length in range(1, len(change.key)):
            self._within.setdefault(change.key[:length], change)


def spelling(line: Node) -> str:
    """The same for two lines that differ only in their spaces and comments, with all that stands under them."""

    def spell(node: Node) -> str:
        words = node.opening if node.kind in ("when", "say", "argument") else "" if node.children else node.text
        return f"{node.kind}:{words}:{len(node.body)}"

    return " ".join(map(spell, line.descendants()))


def _clash(change: _Change, other: _Change) -> Mistake:
    what = " ".join(change.key[:2] if change.key[0] != "language" else change.key[3:])
    hint = "Take the change out of one of them, or let one extend the other."
    note = Note(other.line.span, "The other change is here.")
    return Mistake(change.line.span, f"Two variants that are combined both change `{what}`.", hint, note)


def _twice(change: _Change, other: _Change) -> Mistake:
    if other.key == change.key:
        note = Note(other.line.span, "The first time is here.")
        return Mistake(change.line.span, "This is given twice in one file.", "Delete one of the two.", note)
    note = Note(other.line.span, "That change is here.")
    return Mistake(change.line.span, "This undoes a change further up.", "Make that change here instead.", note)
