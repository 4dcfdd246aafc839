"""Checking a file's renames, and applying them to the rules that it inherits."""

from collections.abc import Iterable, Sequence
from functools import cache

from attrs import evolve

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Diagnostic, Mistake, Note, Report, TooMuch, suggest
from gamespec_compiler.graph.words import ORIGINAL
from gamespec_compiler.syntax.lines import Grammar
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.ancestry import Layer
from gamespec_compiler.variants.built_ins import BuiltInFinder, Declared, WordUse, declared_names
from gamespec_compiler.variants.conflicts import ChangeLedger
from gamespec_compiler.variants.rewriting import Rewriter, sentences_of
from gamespec_compiler.variants.rulebook import SIGN, Key, Rulebook
from gamespec_compiler.variants.words import ONLY_WHEN_SPELT, Effort, Renaming
from gamespec_compiler.vocabulary import BUILT_IN, SPECIAL_DEFS


class Renamer:
    def __init__(self, book: Rulebook, ledger: ChangeLedger, grammar: Grammar, report: Report) -> None:
        self._book, self._ledger, self._grammar, self._report = book, ledger, grammar, report
        self._effort = Effort()
        self._made: list[tuple[str, Renaming]] = []  # with the name of the file that made each

    def apply(self, layer: Layer) -> list[Node]:
        """Carries out the file's renames, and gives its other lines in the names that the game now has."""
        unknown = [renaming for author, renaming in self._made if author not in layer.ancestors]
        lines, rewriter = self._catch_up(layer.lines, unknown) if unknown else (layer.lines, Rewriter(()))
        renames = [line for line in lines if line.kind == "rename"]
        if renames:
            self._rename(layer, renames)
        self._book.spellings[layer.source.name] = self._spellings(layer, rewriter)
        return [line for line in lines if line.kind != "rename"]

    def _catch_up(self, lines: Sequence[Node], unknown: list[Renaming]) -> tuple[Sequence[Node], Rewriter]:
        """For a file that still uses the names from before these renames."""
        here, inherited = declared_names(lines), declared_names(self._book.entries.values())
        made_since = {pair.children[1].text for renaming in unknown for pair in renaming.line.children}

        def was_declared(declared: Declared) -> bool:
            place, old = declared
            new = Rewriter(unknown).name(old)
            return declared in here or ((place, new) in inherited and (new != old or old not in made_since))

        built_ins = BuiltInFinder(self._grammar, cache(was_declared)).find(lines)
        rewriter = Rewriter(unknown, built_ins)
        lines = [rewriter.node(line) for line in lines]
        _check_nothing_is_hidden(built_ins, self._built_ins(lines, inherited), unknown)
        return lines, rewriter

    def _built_ins(self, lines: Sequence[Node], inherited: Iterable[Declared] = ()) -> dict[WordUse, str]:
        declared = declared_names(lines).union(inherited)
        return BuiltInFinder(self._grammar, declared.__contains__).find(lines)

    def _spellings(self, layer: Layer, rewriter: Rewriter) -> dict[str, str]:
        """A file that knows of every rename so far spells all names as they now are."""
        inherited = {old for base in layer.ancestors for old in self._book.spellings[base].values()}
        return {new: old for old in sorted({*inherited, *rewriter.names}) if (new := rewriter.name(old)) != old}

    def _rename(self, layer: Layer, lines: list[Node]) -> None:
        nodes = [node for entry in (*self._book.headings, *self._book.entries.values()) for node in entry.descendants()]
        built_ins = self._built_ins([*self._book.entries.values()])
        # A style of `display` is no name of the game, but renaming one has always passed, to no effect.
        styles = {node.children[1].span: node.children[1].text for node in nodes if node.kind == "display"}
        uses = (node for node in nodes if node.kind == "name" and node.span not in styles)
        names = {node.text for node in uses if WordUse(node.span) not in built_ins}
        prose = "\n".join(filter(None, [*(one for node in nodes for one in sentences_of(node)), *styles.values()]))
        renamings = []
        for line in lines:
            self._check_count(line)
            with self._report.catching():
                renaming = Renaming(evolve(line, children=self._new_pairs(line, names), layout=()), self._effort)
                old_names, new_prose = _old_names(renaming, names), renaming.prose(prose)
                _check_passing(renaming, nodes)
                for pair in renaming.line.children:
                    if pair not in renaming.used:
                        self._report_unused(pair, _unused(pair, renaming, names).diagnostic)
                self._record(layer, renaming, old_names)
                names, prose = set(old_names), new_prose
                renamings.append(renaming)
        _rewrite(self._book, Rewriter(renamings, built_ins))
        _check_nothing_is_hidden(built_ins, self._built_ins([*self._book.entries.values()]), renamings)

    def _report_unused(self, pair: Node, diagnostic: Diagnostic) -> None:
        """A phrase of a bundled game may have been reworded since the variant was written."""
        is_phrase = pair.children[0].kind == "quoted" and not diagnostic.notes
        if is_phrase and self._book.headings[0].span.source.is_bundled:
            self._book.idle_renames.append(evolve(diagnostic, severity="warning"))
        else:
            self._report.add(diagnostic)

    def _check_count(self, line: Node) -> None:
        if len(line.children) + sum(len(made.line.children) for _, made in self._made) > limits.RENAMES:
            raise TooMuch(line.span, f"With these, the game renames more than {limits.RENAMES} words.")

    def _new_pairs(self, line: Node, names: set[str]) -> tuple[Node, ...]:
        """Without those that a variant combined with this one has already carried out."""
        pairs = []
        for pair in line.children:
            _check_words(pair)
            old, new = (word.unquoted for word in pair.children)
            if self._ledger.claim(("word", old.lower()), pair, meaning=new, repeatable=True):
                if pair.children[0].text in ONLY_WHEN_SPELT - names:
                    raise _of_the_language(pair)
                pairs.append(pair)
        return tuple(pairs)

    def _record(self, layer: Layer, renaming: Renaming, old_names: dict[str, str]) -> None:
        book = self._book
        book.former_names = {
            new: book.former_names.get(old, ()) + ((old,) if new != old else ())
            for new, old in old_names.items()
            if new != old or old in book.former_names
        }
        for file, spellings in book.spellings.items():
            book.spellings[file] = {
                new: spellings.get(old, old) for new, old in old_names.items() if new != old or old in spellings
            }
        self._ledger.rename(renaming)
        self._made.append((layer.source.name, renaming))


def _check_words(pair: Node) -> None:
    for word in pair.children:
        if not word.unquoted.strip() or len(word.text) > limits.RENAMED_LENGTH or set(word.unquoted) & set('{}|"\\'):
            raise Mistake(word.span, "A rename needs a few plain words.", "Leave out braces, bars and quotes.")


def _of_the_language(pair: Node) -> Mistake:
    hint = f'To change only how a name reads, write `{pair.name} = "…"` under `language en:`.'
    return Mistake(pair.children[0].span, f"`{pair.name}` is a word of the language itself.", hint)


def _check_nothing_is_hidden(before: dict[WordUse, str], after: dict[WordUse, str], renamings: list[Renaming]) -> None:
    """A new name may be a word of the language, unless some rule would then mean the one for the other."""
    hidden = [(use, word) for use, word in before.items() if use not in after]
    hidden += [(use, word) for use, word in after.items() if use not in before and word not in SPECIAL_DEFS]
    if hidden:
        (use, word), pairs = hidden[0], [pair for renaming in renamings for pair in renaming.line.children]
        pair = next((pair for pair in pairs if word.lower().startswith(pair.children[1].text.lower())), pairs[-1])
        message = f"After this rename, `{word}` would be both a name in the game and a word of the language."
        note = Note(use.span, "Here it would change its meaning.")
        raise Mistake(pair.span, message, "Choose another word.", note)


def _check_passing(renaming: Renaming, nodes: list[Node]) -> None:
    """Under `may`, the move `pass` is the language's own, and means that the player does not act."""
    for decision in (node for node in nodes if node.kind in ("may", "any_may")):
        for name in ("pass", *(move.name for move in decision.body if move.kind == "move")):
            if (name == "pass") != (renaming.name(name) == "pass"):
                hint = 'To change only how it reads, write `pass = "…"` under `language en:`.'
                note = Note(decision.span, "That is here.")
                raise Mistake(renaming.line.span, "`pass` has a meaning of its own under `may`.", hint, note)


def _old_names(renaming: Renaming, names: set[str]) -> dict[str, str]:
    """Each name after the rename, with the name that it had."""
    old_names: dict[str, str] = {}
    for name in sorted(names):
        if (other := old_names.setdefault(renaming.name(name), name)) != name:
            renaming.used.clear()
            renaming.name(name), renaming.name(other)
            pair = next(pair for pair in renaming.line.children if pair in renaming.used)
            message = f"After this rename, `{name}` and `{other}` would have the same name."
            raise Mistake(pair.span, message, "Choose a word that the game does not use yet.")
    return old_names


def _unused(pair: Node, renaming: Renaming, names: set[str]) -> Mistake:
    old = pair.children[0]
    for other in renaming.used:
        if other.name.lower() == pair.name.lower():
            note = Note(other.span, "The first time is here.")
            return Mistake(pair.span, f"`{pair.name}` is renamed twice.", "Delete one of the two.", note)
    if old.text in BUILT_IN:
        return _of_the_language(pair)
    hint = suggest(pair.name, names, "Check its spelling in the game that this extends.")
    return Mistake(old.span, f"The game has no word `{pair.name}` to rename.", hint)


def _rewrite(book: Rulebook, rewriter: Rewriter) -> None:
    book.headings = [rewriter.node(heading) for heading in book.headings]
    entries: dict[Key, Node] = {}
    for key, entry in book.entries.items():
        renamed = rewriter.node(entry, foreign=key[0] == "language" and key[1] != ORIGINAL)
        if key[0] == "language":
            only_capitalises = key[1] == ORIGINAL and entry.children[1].unquoted.lower() == entry.name.replace("_", " ")
            if key[2] != "word" or renamed.name == entry.name or only_capitalises:  # or it translates the old word
                entries[*key[:3], renamed.name] = renamed
        elif key[2:] != (SIGN,) or renamed.name == entry.name:  # or it is a picture of the old word
            entries[key if len(key) == 1 else (key[0], renamed.name, *key[2:])] = renamed
    book.entries = entries
