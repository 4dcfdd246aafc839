"""Rules as lines of source, as the game has them once every variant and rename has had its say."""

from collections.abc import Iterable, Iterator

from attrs import evolve, frozen

from gamespec.seats.wording import Wording
from gamespec_compiler.graph.words import ORIGINAL
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.symbols import Word
from gamespec_compiler.sources import Span


@frozen
class SourceLine:
    depth: int
    parts: tuple[tree.Written, ...]  # several where a statement follows a colon
    is_cut: bool = False  # what stands under it is left out

    def words(self, rules: tree.RuleTree, lang: str = ORIGINAL) -> list[Word]:
        """A `say` has the sentence that players read in that language."""
        words = [word for part in self.parts for word in (Word(" ", "sign"), *_words(part, rules, lang))][1:]
        return words + [Word(" …", "sign")] * self.is_cut

    def origin(self, rules: tree.RuleTree, lang: str = ORIGINAL) -> Span:
        """Where the last file that had a hand in it did so, by writing, redirecting or rewording it."""
        written = [*self.parts, *(_wording(part, rules, lang) for part in self.parts if isinstance(part, tree.Say))]
        for files in range(len(rules.headings), 1, -1):
            so_far = evolve(rules, headings=rules.headings[:files])
            if span := next(filter(None, map(so_far.own_part, written)), None):
                return span
        return self.parts[0].span


def spell(words: Iterable[Word], wording: Wording) -> str:
    """With the names in the game's language."""
    return "".join(wording.word(word.text) if word.role == "name" else word.text for word in words)


def text_of(when: tree.When, wording: Wording) -> str:
    """Its doc comment, which has a translation only if it is the text of a card."""
    text = next((text for text in wording.graph.card_texts if text.doc == when.doc), None)
    return wording.doc(text) if text else wording.with_options(when.doc)


def lines_of(part: tree.Written, depth: int = 0) -> list[SourceLine]:
    return _joined(part, depth, [line for below in written_under(part) for line in lines_of(below, depth + 1)])


def written_under(part: tree.Written) -> list[tree.Written]:
    """Without the `pass` that a `may` is given."""
    return [line for line in part.under if not (isinstance(line, tree.Move) and _is_implied(line, part))]


def written_moves(part: tree.Written) -> list[tree.Move]:
    """However deep they stand."""
    own = [part] if isinstance(part, tree.Move) else []
    return own + [move for line in written_under(part) for move in written_moves(line)]


def changes_in(lines: Iterable[tree.Statement]) -> list[SourceLine]:
    """What they change, with actions written out. Narration is left out, and so are the arrows at their end."""
    body = [part for line in lines for part in line.lines]
    while body and not _changes_something(body[-1]):
        body.pop()
    return list(_changes(body, 0))


def _is_implied(move: tree.Move, decision: tree.Written) -> bool:
    return move.span.source == decision.span.source and move.span.line == decision.span.end_line


def _words(part: tree.Written, rules: tree.RuleTree, lang: str) -> list[Word]:
    words = rules.words(part)
    if not isinstance(part, tree.Say):
        return words
    sentence = next(word for word in rules.words(_wording(part, rules, lang)) if word.role == "quoted")
    return [sentence if word.role == "quoted" else word for word in words]


def _wording(line: tree.Say, rules: tree.RuleTree, lang: str) -> tree.Written:
    return rules.declarations.get(("language", lang, "text", line.name), line.wording)


def _changes(lines: Iterable[tree.Written], depth: int) -> Iterator[SourceLine]:
    has_else = any(isinstance(line, tree.Branch) and line.is_else for line in lines)
    for line in (line for line in lines if not isinstance(line, tree.Say)):
        callee = line.callee if isinstance(line, tree.ActionCall) and not tree.pauses(line) else None
        inner = list(_changes(written_under(callee or line), depth + 1))
        if inner or not line.under or isinstance(line, tree.Decision | tree.Move) or tree.results_in(line):
            yield from _joined(line, depth, inner)
        elif isinstance(line, tree.Branch) and line.condition and has_else:
            yield SourceLine(depth, (line,), is_cut=True)


def _changes_something(line: tree.Written) -> bool:
    is_silent = isinstance(line, tree.Say | tree.Jump | tree.End | tree.Give)
    return not is_silent and (not line.under or any(map(_changes_something, line.under)))


def _joined(part: tree.Written, depth: int, inner: list[SourceLine]) -> list[SourceLine]:
    """A statement that follows its colon stays on that line."""
    if len(inner) == len(part.under) == 1 and part.under[0].span.line == part.span.end_line:
        return [SourceLine(depth, (part, *inner[0].parts), inner[0].is_cut)]
    return [SourceLine(depth, (part,)), *inner]
