"""Applying a game's files, one after another, to make its rulebook."""

from collections.abc import Callable, Sequence

from attrs import evolve

from gamespec_compiler.diagnostics import Mistake, Note, Report, suggest, with_article
from gamespec_compiler.graph.words import COLOURS, LAYOUTS, SHAPES, SIDES
from gamespec_compiler.sources import Source
from gamespec_compiler.syntax.lines import Grammar
from gamespec_compiler.syntax.tree import ABSENT, Node, members
from gamespec_compiler.variants.ancestry import Layer
from gamespec_compiler.variants.conflicts import ChangeLedger
from gamespec_compiler.variants.edits import Editor, find_target
from gamespec_compiler.variants.renames import Renamer
from gamespec_compiler.variants.rulebook import SIGN, Key, Rulebook
from gamespec_compiler.variants.translations import drop_stale_translations, sentences_in
from gamespec_compiler.vocabulary import DECLARATIONS


def merge_layers(
    layers: Sequence[Layer], grammar: Grammar, report: Report, fill_enums: Callable[[Rulebook, Source], None]
) -> Rulebook:
    """`fill_enums` adds the values that a file's tables bring, so that the next file can use and rename them."""
    merger = _Merger(Rulebook(layers[-1].source), grammar, report)
    for layer in layers:
        merger.apply(layer)
        fill_enums(merger.book, layer.source)
    return merger.book


class _Merger:
    layer: Layer

    def __init__(self, book: Rulebook, grammar: Grammar, report: Report) -> None:
        self.book, self.report, self.ledger = book, report, ChangeLedger()
        self.renamer, self.editor = Renamer(book, self.ledger, grammar, report), Editor(book, self.ledger)

    def apply(self, layer: Layer) -> None:
        self.layer = layer
        self.ledger.turn_to(layer)
        lines: Sequence[Node] = layer.lines
        if layer.ancestors:  # renames come first, so that the whole file uses the new names
            lines = self.renamer.apply(layer)
        self.book.spellings.setdefault(layer.source.name, {})
        sentences = sentences_in(self.book)
        self.editor.turn_to(layer)
        for line in lines:
            for node in line.descendants():
                if node.kind == "broken":
                    self.book.doubtful.update(name.text for name in node.children)
        for line in lines:
            with self.report.catching():
                self._apply_line(line)
        self.editor.finish()
        if layer.ancestors:
            drop_stale_translations(self.book, sentences, layer.ancestors, layer.source.name)
        self.book.headings.append(layer.heading)
        self._note_language(layer)
        if players := self.book.entries.get(("players",)):
            self.book.player_lines[layer.source.name] = players

    def _note_language(self, layer: Layer) -> None:
        languages = self.book.text_languages
        inherited = [code for file, code in languages.items() if file in layer.ancestors]
        if code := layer.heading.children[2].text.replace("-", "_") or "".join(inherited[-1:]):
            languages[layer.source.name] = code

    def _apply_line(self, line: Node) -> None:
        match line:
            case Node("broken"):
                pass
            case Node("game"):
                raise Mistake(line.span, "A file holds one game.", "Move this one to a file of its own.")
            case Node("players" | "teams"):
                self._set((line.kind,), line)
            case Node("text"):
                self._set(("text", line.name), line)
            case Node("when") if self.layer.ancestors:
                hint = f"Write `add {line.opening[0]}` for more lines, or `replace {line.opening[0]}` for other ones."
                raise Mistake(line.span, "A variant has to say whether this is new.", hint)
            case Node("when"):
                self.editor.add_when(line)
            case Node("display", [names, style]):
                way = SIGN if style.kind == "quoted" else style.text
                rivals = next((family for family in (COLOURS, SHAPES, SIDES, (SIGN,)) if way in family), ("", *LAYOUTS))
                for name in names.children:
                    self._drop_inherited([("display", name.text, rival) for rival in rivals])
                    self._reword(("display", name.text, way), evolve(line, children=(name, style)))
            case Node("language", [code]):
                for entry in (entry for row in line.body if row.kind != "broken" for entry in row.children):
                    with self.report.catching():
                        self._reword(("language", code.text.replace("-", "_"), entry.kind, entry.name), entry)
            case Node(kind) if kind in (*DECLARATIONS, "face", "measure", "test", "strategy", "options"):
                for declaration in _declarations(line):
                    with self.report.catching():
                        self._declare_plainly(declaration)
            case _ if not self.layer.ancestors:
                hint = "Add `extends` and the game's name to the first line, or write the rule itself."
                raise Mistake(line.span, "Only a variant can change another game's rules.", hint)
            case _:
                self._revise(line)

    def _revise(self, line: Node) -> None:
        entries = self.book.entries
        match line:
            case Node("add", [Node("when") as when]):
                self.editor.add_when(when)
            case Node("replace", [Node("when") as when]):
                self.editor.change_when(when, when, "replace")
            case Node("remove_when", [heading]):
                self.editor.change_when(line, heading, "remove")
            case Node("add", [inner]):
                for declaration in _declarations(inner):
                    self._add(declaration)
            case Node("replace", [inner]):
                for declaration in _declarations(inner):
                    if self.ledger.claim((declaration.kind, declaration.name), declaration):
                        find_target(self.book, declaration.kind, declaration.children[0], "replace")
                        entries[declaration.kind, declaration.name] = declaration
            case Node("remove", [sort, name]):
                if self.ledger.claim((sort.text, name.unquoted), line, meaning="remove"):
                    find_target(self.book, sort.text, name, "remove")
                    del entries[sort.text, name.unquoted]
            case Node("add_pieces", [Node("pieces", [amount, value, face]), name]) if not (
                amount or face or ("zone", name.text) in entries or ("enum", name.text) not in entries
            ):
                if self.ledger.claim(("enum", name.text, "value", value.text), line):
                    entries["enum", name.text] = _with_value(entries["enum", name.text], value)
            case Node("add_pieces", [_, name]) if ("map", name.text) in entries and ("zone", name.text) not in entries:
                hint = f"Write `replace map {name.text}:`, with all its places under it."
                raise Mistake(line.span, "A map is changed as a whole.", hint)
            case Node("add_pieces" | "remove_pieces", [pieces, name]):
                self.ledger.claim(("zone", name.text, "contents", self.layer.source.name), line, repeatable=True)
                zone = find_target(self.book, "zone", name, "change")
                change = pieces if line.kind == "add_pieces" else line
                entries["zone", name.text] = evolve(zone, body=(*zone.body, change))
            case Node("reveal", [name, visibility]):
                self.ledger.claim(("zone", name.text, "visibility"), line)
                zone = find_target(self.book, "zone", name, "change")
                entries["zone", name.text] = evolve(zone, children=(*zone.children[:-1], visibility))
            case Node("remove_teams"):
                if self.ledger.claim(("teams",), line) and not entries.pop(("teams",), None):
                    raise Mistake(line.span, "The game has no teams to remove.", "Delete this line.")
            case Node("remove_tests"):
                for test in filter(self._is_inherited, self.book.all("test")):
                    self.ledger.claim(("test", test.name), line, meaning="remove")
                    del entries["test", test.name]
            case Node("remove_move"):
                self.editor.remove_move(line)
            case Node("redirect"):
                self.editor.redirect(line, ABSENT)
            case Node("within"):
                for edit in line.body:
                    with self.report.catching():
                        self.editor.edit_within(line, edit)
            case _:
                raise AssertionError(f"not a change: {line.kind}")

    def _declare_plainly(self, node: Node) -> None:
        """Without `add` or `replace`. A variant may do that only where a typo cannot pass for something new."""
        key = (node.kind, node.name)
        if not self.layer.ancestors or node.kind in ("test", "measure", "strategy"):
            self._add(node)
        elif node.kind == "option":
            name, declared_type, value = node.children
            self.ledger.claim(key, node)
            old = find_target(self.book, "option", name, "set")
            children = (old.children[0], declared_type or old.children[1], value)
            self.book.entries[key] = evolve(node, children=children, doc=node.doc or old.doc)
        elif key in self.book.entries:
            hint = f"Write `replace {node.kind} {node.name}` to change it."
            note = Note(self.book.entries[key].span, "It is declared here.")
            raise Mistake(node.children[0].span, f"The game already has {_described(node)}.", hint, note)
        else:
            self.book.doubtful.add(node.name)
            hint = suggest(node.name, self.book.names(node.kind))
            hint = f"{hint} Then write `replace` before it. " if hint else ""
            message = f"The game that this extends has no {node.kind} `{node.name}`."
            raise Mistake(node.children[0].span, message, f"{hint}If it is new, write `add {node.kind} {node.name}`.")

    def _add(self, node: Node) -> None:
        earlier = self.book.entries.get((node.kind, node.name))
        if earlier and earlier.span.source.name in (self.layer.source.name, *self.layer.ancestors):
            hint = "Give one of them another name."
            if earlier.span.source != self.layer.source:
                change = f"remove {node.kind} {node.children[0].text}" if node.kind == "test" else "replace"
                hint = f"Choose another name, or change the inherited one with `{change}`."
            note = Note(earlier.children[0].span, "The other is here.")
            raise Mistake(node.children[0].span, f"There is already {_described(node)}.", hint, note)
        self._set((node.kind, node.name), node)

    def _set(self, key: Key, node: Node) -> None:
        if self.ledger.claim(key, node):
            self.book.entries[key] = node

    def _reword(self, key: Key, node: Node) -> None:
        """A bundled variant gains words and looks between releases, so they yield to any that is combined with it."""
        if not (self.layer.source.is_bundled and self.layer.ancestors):
            self._set(key, node)
        elif key not in self.book.entries or self._is_inherited(self.book.entries[key]):
            self.book.entries[key] = node

    def _drop_inherited(self, keys: list[Key]) -> None:
        for key in keys:
            if key in self.book.entries and self._is_inherited(self.book.entries[key]):
                del self.book.entries[key]

    def _is_inherited(self, node: Node) -> bool:
        return node.span.source.name in self.layer.ancestors


def _declarations(line: Node) -> list[Node]:
    if line.kind == "options":
        return [evolve(option, doc=line.doc, assumed=line.assumed) for option in line.children]
    return [line]


def _with_value(enum: Node, value: Node) -> Node:
    name, old = enum.children
    return evolve(enum, children=(name, members((*old.children, value), old.span)))


def _described(declaration: Node) -> str:
    return f"{with_article(declaration.kind)} `{declaration.name}`"
