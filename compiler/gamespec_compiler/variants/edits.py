"""A variant's changes to what is no declaration of its own: a `when`, one move, one arrow."""

from functools import cache

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import AlreadyReported, Mistake, TooMuch, listed, suggest
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.tree import ABSENT, Node
from gamespec_compiler.variants.ancestry import Layer
from gamespec_compiler.variants.conflicts import ChangeLedger, spelling
from gamespec_compiler.variants.rulebook import Key, Rulebook
from gamespec_compiler.variants.states import (
    Path,
    arrows_by_target,
    decisions_in,
    edit_move,
    find_decision,
    no_such_arrow,
    redirect,
)
from gamespec_compiler.variants.whens import find_whens, heading_key, keep_awaiting, sorts_awaited
from gamespec_compiler.vocabulary import WITH_STATEMENTS


class Editor:
    layer: Layer

    def __init__(self, book: Rulebook, ledger: ChangeLedger) -> None:
        self.book, self.ledger = book, ledger
        self.owners_after: dict[str, list[Node]] = {}  # by file
        self._awaited: dict[Span, str | None] = {}  # by each `when` that the file in hand inherits or replaces
        self.edits, self._arrows_in = 0, cache(arrows_by_target)

    def turn_to(self, layer: Layer) -> None:
        self.layer, self._awaited = layer, sorts_awaited(self.book)

    def finish(self) -> None:
        keep_awaiting(self.book, self._awaited)
        self.owners_after[self.layer.source.name] = self.book.all(*WITH_STATEMENTS)

    def add_when(self, node: Node) -> None:
        """Any number can wait for the same thing, so the place is part of the key."""
        if not self.layer.ancestors or self.ledger.claim(("added", spelling(node)), node, repeatable=True):
            self.book.entries["when", node.name, self.layer.source.name, str(node.span.line)] = node

    def change_when(self, line: Node, heading: Node, verb: str) -> None:
        """All that have this first line count as one, and a replacement takes the turn of the first."""
        self._count_edit(line)
        if self.ledger.claim(heading_key(heading), line, meaning="" if line is heading else verb):
            first, *others = find_whens(self.book, heading, verb, self._is_inherited)
            self._awaited[heading.span] = self._awaited[self.book.entries[first].span]
            self.book.entries[first] = heading
            for key in others if line is heading else (first, *others):
                del self.book.entries[key]

    def edit_within(self, within: Node, edit: Node) -> None:
        match edit:
            case Node("add_move" | "replace_move", [move]):
                self._edit_move(within, edit, edit.kind.removesuffix("_move"), move.children[0], move)
            case Node("drop_move", [name]):
                self._edit_move(within, edit, "remove", name, None)
            case Node("redirect"):
                self.redirect(edit, within)
            case _:
                pass  # a faulty line

    def remove_move(self, line: Node) -> None:
        """`remove move pass from play`."""
        move, owner = line.children
        self._edit_move(Node("within", (owner, ABSENT), line.span, ("in ", 0)), line, "remove", move, None)

    def _is_inherited(self, node: Node) -> bool:
        return node.span.source.name in self.layer.ancestors

    def _owner_key(self, within: Node) -> Key:
        """For the ledger. A bare name means the state, or else the action."""
        name, names = within.children[0], self.book.names
        if name.kind == "heading":
            return heading_key(name)
        is_action = name.text in names("action") and name.text not in names("state")
        return next(iter(within.opening[1:]), "action" if is_action else "state"), name.text

    def _owners(self, within: Node) -> dict[Key, Node]:
        """The entries that an `in` line names. Only `when`s can be several."""
        name, key = within.children[0], self._owner_key(within)
        if name.kind != "heading":
            return {key: find_target(self.book, key[0], name, "change")}
        return {key: self.book.entries[key] for key in find_whens(self.book, name, "change", self._is_known)}

    def _is_known(self, node: Node) -> bool:
        return self._is_inherited(node) or node.span.source == self.layer.source

    def _inherited_owners(self) -> list[Node]:
        """As they were. A variant combined with this one may have taken away a move or an arrow since."""
        return [owners for file, owners in self.owners_after.items() if file in self.layer.ancestors][-1]

    def _edit_move(self, within: Node, line: Node, verb: str, name: Node, move: Node | None) -> None:
        self._count_edit(line)
        owner, beside = self._owner_key(within), within.children[1]
        owners = [one for one in (*self._inherited_owners(), *self.book.all(*WITH_STATEMENTS)) if _key_of(one) == owner]
        clues = {beside.text, name.text if verb != "add" else ""} - {""}
        path = next((one.path for one in decisions_in(owners) if clues and clues <= {*one.names}), ())
        key, meaning = _move_key(owner, (*path, name.text)), f"{spelling(move) if move else verb} {beside.text}"
        if self.ledger.claim(key, line, meaning, repeatable=verb != "replace" or bool(beside)):
            entries = self._owners(within)
            asking = find_decision([*entries.values()], verb, name, beside)
            self.book.entries |= {key: edit_move(one, asking, verb, name, move) for key, one in entries.items()}

    def redirect(self, line: Node, within: Node) -> None:
        self._count_edit(line)
        (old, new, only_move), only_owner = line.children, self._owner_key(within) if within else None
        if within and within.children[1]:
            hint = f"Leave it out, and name the move here: `redirect {old.text} to {new.text} in MOVE`."
            raise Mistake(line.span, "`beside` says where moves are changed, and not arrows.", hint)

        def reached(owners: list[Node]) -> list[tuple[Node, Path, Node]]:
            return [
                (owner, path, target)
                for owner in owners
                for path, target in self._arrows_in(owner).get(old.text, ())
                if self._is_inherited(target) and only_move.text in ("", *path) and only_owner in (None, _key_of(owner))
            ]

        present = reached(self.book.all(*WITH_STATEMENTS))
        places = {
            _move_key(_key_of(one), path or ("",)): None for one, path, _ in reached(self._inherited_owners()) + present
        }
        claims = [self.ledger.claim((*place, old.text), line, meaning=new.text, repeatable=True) for place in places]
        meant = {target: owner for owner, _, target in present}
        if not meant and all(claims):
            owners = [*self._owners(within).values()] if within else self.book.all(*WITH_STATEMENTS)
            find_target(self.book, "state", old, "redirect from")
            raise no_such_arrow(line, owners, within.children[0].text if within else "")
        changed = {owner: redirect(owner, meant.__contains__, new) for owner in set(meant.values())}
        self.book.entries |= {key: changed[entry] for key, entry in self.book.entries.items() if entry in changed}

    def _count_edit(self, line: Node) -> None:
        self.edits += 1
        if self.edits > limits.EDITS:
            message = f"With this one, the game changes more than {limits.EDITS} single moves, arrows and `when`s."
            raise TooMuch(line.span, message, "Replace whole states instead.")


def find_target(book: Rulebook, kind: str, name: Node, verb: str) -> Node:
    if found := book.entries.get((kind, name.unquoted)):
        return found
    if name.text in book.doubtful:
        raise AlreadyReported
    known = book.names(kind)
    hint = f"Write `add {kind} {name.text}` for a new one." if verb in ("set", "replace") else ""
    hint = suggest(name.unquoted, known, hint or (f"It has {listed(known, 'and')}." if known else ""))
    for new, former in book.former_names.items():
        if name.text in former and new in known:
            hint = f"It has been renamed to `{new}`."
    raise Mistake(name.span, f"The game has no {kind} `{name.unquoted}` to {verb}.", hint)


def _key_of(owner: Node) -> Key:
    return heading_key(owner) if owner.kind == "when" else (owner.kind, owner.name)


def _move_key(owner: Key, path: Path) -> Key:
    return *owner, *(word for move in path for word in ("move", move))
