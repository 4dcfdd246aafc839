"""Applying a game's files, one after another, to make its rulebook."""

from attrs import evolve, frozen

from gamespec_compiler.diagnostics import AlreadyReported, Mistake, Note, Report, listed, suggest
from gamespec_compiler.graph.words import ORIGINAL
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.ancestry import Layer
from gamespec_compiler.variants.renames import Renaming
from gamespec_compiler.variants.rulebook import BUILT_IN, Key, Rulebook
from gamespec_compiler.variants.states import edit_move, redirect

_DECLARATIONS = ("option", "enum", "grid", "piece", "zone", "var", "def", "action", "state", "measure", "test")


def merge_layers(layers: list[Layer], report: Report) -> Rulebook:
    merger = _Merger(Rulebook(layers[-1].source), report)
    for layer in layers:
        merger.apply(layer)
    return merger.book


@frozen
class _Change:
    """What one line of a variant touched. Two files that do not know of each other must not overlap."""

    key: Key
    line: Node
    layer: Layer


class _Merger:
    layer: Layer

    def __init__(self, book: Rulebook, report: Report) -> None:
        self.book, self.report = book, report
        self.changes: list[_Change] = []
        self.renamings: list[tuple[str, Renaming]] = []

    def apply(self, layer: Layer) -> None:
        self.layer = layer
        lines = list(layer.lines)
        for author, renaming in self.renamings:
            if author not in layer.ancestors:  # this file still uses the old names
                lines = [renaming.node(line, foreign=line.kind == "language") for line in lines]
        for line in lines:
            for node in line.descendants():
                if node.kind == "broken":
                    self.book.doubtful.update(name.text for name in node.children)
        # Renames come first, so that the whole file uses the new names.
        for line in sorted(lines, key=lambda line: line.kind != "rename"):
            with self.report.catching():
                self._apply_line(line)
        self.book.headings.append(layer.heading)

    def _apply_line(self, line: Node) -> None:
        match line:
            case Node("broken"):
                pass
            case Node("game"):
                raise Mistake(line.span, "A file holds one game.", "Move this one to a file of its own.")
            case Node("players"):
                self._set(("players",), line)
            case Node("text"):
                self._reword(line)
            case Node("display", [names, style]):
                for name in names.children:
                    self._set(("display", name.text, style.text), evolve(line, children=(name, style)))
            case Node("language", [code]):
                for entry in (entry for row in line.body if row.kind != "broken" for entry in row.children):
                    with self.report.catching():
                        self._set(("language", code.text.replace("-", "_"), entry.kind, entry.name), entry)
            case Node(kind) if kind in (*_DECLARATIONS, "options"):
                for declaration in _declarations(line):
                    with self.report.catching():
                        self._declare_plainly(declaration)
            case _ if not self.layer.ancestors:
                hint = "Add `extends` and the game's name to the first line, or write the rule itself."
                raise Mistake(line.span, "Only a variant can change another game's rules.", hint)
            case _:
                self._revise(line)

    def _revise(self, line: Node) -> None:
        match line:
            case Node("add", [inner]):
                for declaration in _declarations(inner):
                    self._add(declaration)
            case Node("replace", [inner]):
                for declaration in _declarations(inner):
                    self._target(declaration.kind, declaration.children[0], "replace")
                    self._set((declaration.kind, declaration.name), declaration)
            case Node("remove", [sort, name]):
                self._target(sort.text, name, "remove")
                self._touch((sort.text, name.unquoted), line)
                del self.book.entries[sort.text, name.unquoted]
            case Node("add_pieces" | "remove_pieces", [pieces, name]):
                zone = self._target("zone", name, "change")
                self._touch(("zone", name.text, "contents", self.layer.source.name), line)
                change = pieces if line.kind == "add_pieces" else line
                self.book.entries["zone", name.text] = evolve(zone, body=(*zone.body, change))
            case Node("reveal", [name, visibility]):
                zone = self._target("zone", name, "change")
                self._touch(("zone", name.text, "visibility"), line)
                self.book.entries["zone", name.text] = evolve(zone, children=(*zone.children[:-1], visibility))
            case Node("remove_move", [move, state]):
                self._edit_move(state, line, "remove", move, None)
            case Node("redirect"):
                self._redirect(self.book.all("state"), line)
            case Node("within", [state]):
                self._target("state", state, "change")
                for edit in line.body:
                    with self.report.catching():
                        self._edit_state(state, edit)
            case Node("rename", pairs):
                self._rename(pairs)

    def _declare_plainly(self, node: Node) -> None:
        """Without `add` or `replace`. A variant may do that only where a typo cannot pass for something new."""
        key = (node.kind, node.name)
        if not self.layer.ancestors or node.kind in ("test", "measure"):
            self._add(node)
        elif node.kind == "option":
            name, declared_type, value = node.children
            old = self._target("option", name, "set")
            children = (old.children[0], declared_type or old.children[1], value)
            self._set(key, evolve(node, children=children, doc=node.doc or old.doc))
        elif key in self.book.entries:
            hint = f"Write `replace {node.kind} {node.name}` to change it."
            note = Note(self.book.entries[key].span, "It is declared here.")
            raise Mistake(node.children[0].span, f"The game already has a {node.kind} `{node.name}`.", hint, note)
        else:
            self.book.doubtful.add(node.name)
            hint = suggest(node.name, self.book.names(node.kind))
            hint = f"{hint} Then write `replace` before it. " if hint else ""
            message = f"The game that this extends has no {node.kind} `{node.name}`."
            raise Mistake(node.children[0].span, message, f"{hint}If it is new, write `add {node.kind} {node.name}`.")

    def _add(self, node: Node) -> None:
        key = (node.kind, node.name)
        if earlier := self.book.entries.get(key):
            hint = "Give one of them another name."
            if earlier.span.source.name in self.layer.ancestors:
                change = f"remove {node.kind} {node.children[0].text}" if node.kind == "test" else "replace"
                hint = f"Choose another name, or change the inherited one with `{change}`."
            message = f"There is already a {node.kind} `{node.name}`."
            raise Mistake(node.children[0].span, message, hint, Note(earlier.children[0].span, "The other is here."))
        self._set(key, node)

    def _set(self, key: Key, node: Node) -> None:
        earlier = self.book.entries.get(key)
        if earlier and earlier.span.source == self.layer.source:
            note = Note(earlier.span, "The first time is here.")
            raise Mistake(node.span, "This is given twice in one file.", "Delete one of the two.", note)
        self._touch(key, node)
        self.book.entries[key] = node

    def _target(self, kind: str, name: Node, verb: str) -> Node:
        if found := self.book.entries.get((kind, name.unquoted)):
            return found
        self._touch((kind, name.unquoted), name)  # another variant may have removed it
        if name.text in self.book.doubtful:
            raise AlreadyReported
        known = self.book.names(kind)
        hint = f"Write `add {kind} {name.text}` for a new one." if verb in ("set", "replace") else ""
        hint = suggest(name.unquoted, known, hint or (f"It has {listed(known, 'and')}." if known else ""))
        for new, former in self.book.former_names.items():
            if name.text in former and new in known:
                hint = f"It has been renamed to `{new}`."
        raise Mistake(name.span, f"The game has no {kind} `{name.unquoted}` to {verb}.", hint)

    def _touch(self, key: Key, line: Node) -> None:
        if not self.layer.ancestors:
            return
        for change in self.changes:
            independent = change.layer.source.name not in (self.layer.source.name, *self.layer.ancestors)
            overlap = all(ours == theirs for ours, theirs in zip(key, change.key, strict=False))
            if independent and overlap and _spelling(line) != _spelling(change.line):
                raise Mistake(
                    line.span,
                    f"Two variants that are combined both change `{' '.join(key[:2])}`.",
                    "Take the change out of one of them, or let one extend the other.",
                    Note(change.line.span, "The other change is here."),
                )
        self.changes.append(_Change(key, line, self.layer))

    def _reword(self, line: Node) -> None:
        self._set(("text", line.name), line)
        for key, entry in list(self.book.entries.items()):
            if key[0] == "language" and key[2:] == ("text", line.name) and entry.span.source != self.layer.source:
                del self.book.entries[key]  # it translates the old words

    def _edit_state(self, state: Node, edit: Node) -> None:
        match edit:
            case Node("add_move" | "replace_move", [move]):
                self._edit_move(state, edit, edit.kind.removesuffix("_move"), move.children[0], move)
            case Node("drop_move", [name]):
                self._edit_move(state, edit, "remove", name, None)
            case Node("redirect"):
                self._redirect([self.book.entries["state", state.text]], edit)

    def _edit_move(self, state: Node, line: Node, verb: str, name: Node, move: Node | None) -> None:
        old = self._target("state", state, "change")
        self._touch(("state", state.text, "move", name.text), line)
        self.book.entries["state", state.text] = edit_move(old, verb, name, move)

    def _redirect(self, states: list[Node], line: Node) -> None:
        old, new, move = line.children
        self._target("state", old, "redirect from")
        inherited = [state for state in states if state.span.source != self.layer.source]
        changed = [edited for state in inherited if (edited := redirect(state, old.text, new, move.text)) is not state]
        for state in changed or inherited:
            self._touch(("state", state.name, "arrow", old.text), line)
        if not changed:
            targets = {node.name: None for state in inherited for node in state.descendants() if node.kind == "jump"}
            place = f"the move `{move.text}`" if move else f"`{states[0].name}`" if len(states) == 1 else "the game"
            hint = f"The arrows there lead to {listed(targets, 'and')}." if targets and not move else ""
            raise Mistake(old.span, f"No arrow in {place} leads to `{old.text}`.", hint)
        self.book.entries.update({("state", state.name): state for state in changed})

    def _rename(self, pairs: tuple[Node, ...]) -> None:
        book, renaming = self.book, Renaming(pairs)
        nodes = [node for entry in (*book.headings, *book.entries.values()) for node in entry.descendants()]
        names = {node.text for node in nodes if node.kind == "name"}
        sentences = " ".join(node.text if node.kind == "quoted" else node.doc for node in nodes)
        for pair in pairs:
            self._check_rename(pair, names, sentences)
        new_names: dict[str, str] = {}
        for name in sorted(names):
            if (other := new_names.setdefault(renaming.name(name), name)) != name:
                pair = next((pair for pair in pairs if Renaming((pair,)).name(name) != name), pairs[0])
                pair = next((pair for pair in pairs if Renaming((pair,)).name(other) != other), pair)
                message = f"After this rename, `{name}` and `{other}` would have the same name."
                raise Mistake(pair.span, message, "Choose a word that the game does not use yet.")
        book.former_names = {
            new: book.former_names.get(old, ()) + ((old,) if new != old else ())
            for new, old in new_names.items()
            if new != old or old in book.former_names
        }
        book.headings = [evolve(heading, doc=renaming.prose(heading.doc)) for heading in book.headings]
        entries: dict[Key, Node] = {}
        for key, entry in book.entries.items():
            renamed = renaming.node(entry, foreign=key[0] == "language" and key[1] != ORIGINAL)
            if key[0] == "language":
                if key[2] != "word" or renamed.name == entry.name:  # or it translates the old word
                    entries[*key[:3], renamed.name] = renamed
            else:
                entries[key if key == ("players",) else (key[0], renamed.name, *key[2:])] = renamed
        book.entries = entries
        self.changes = [evolve(old, key=(old.key[0], *map(renaming.name, old.key[1:]))) for old in self.changes]
        self.renamings.append((self.layer.source.name, renaming))

    def _check_rename(self, pair: Node, names: set[str], sentences: str) -> None:
        old, new = pair.children
        for word in pair.children:
            if word.text in BUILT_IN:
                hint = f'To change only how a name reads, write `{old.text} = "…"` under `language en:`.'
                raise Mistake(word.span, f"`{word.text}` is a word of the language itself.", hint)
        if not old.unquoted.strip() or set(new.unquoted) & set('{}|"\\'):
            raise Mistake(pair.span, "A rename needs plain words.", "Leave out braces, bars and quotes.")
        self._touch(("word", old.unquoted.lower()), pair)
        alone = Renaming((pair,))
        if all(alone.name(name) == name for name in names) and alone.prose(sentences) == sentences:
            hint = suggest(old.unquoted, names, "Check its spelling in the game that this extends.")
            raise Mistake(old.span, f"The game has no word `{old.unquoted}` to rename.", hint)


def _declarations(line: Node) -> list[Node]:
    if line.kind == "options":
        return [evolve(option, doc=line.doc, assumed=line.assumed) for option in line.children]
    return [line]


def _spelling(line: Node) -> list[str]:
    return [node.text for node in line.descendants()]
