"""The moves of one decision, in the players' own words: listing, completing and understanding them."""

import itertools
import re
from collections.abc import Iterable, Sequence

from gamespec.errors import IllegalMove
from gamespec.match import Match
from gamespec.seats.moves import Move, Namer
from gamespec.seats.refusals import find_move, fold, form_of, refuse
from gamespec.terminal.phrases import Phrases
from gamespec.terminal.spelling import Rows, loosely, meant_by, narrowed, words_at
from gamespec.terminal.styled import Line, Span, faint, flow, joined, strong

_MOST_LISTED = 30  # choices for one argument
_WIDEST_INLINE = 24  # `take table|hand`, as against `play CARD` with the cards after it


class Menu:
    """It speaks only of what the seat to move knows."""

    def __init__(self, match: Match, namer: Namer) -> None:
        self._match, self._namer, self._phrases = match, namer, Phrases(namer.wording.lang)
        self.moves = namer.moves(match.position)
        self._rows: Rows = {at: (move.name, *move.args) for at, move in enumerate(self.moves)}
        listers = namer.program.stages[match.position.state].listers
        self.forms = {namer.wording.word(lister.rule.name): form_of(namer, lister) for lister in listers}

    def draw(self, width: int) -> list[Line]:
        parts = [part for verb, moves in itertools.groupby(self.moves, _verb) for part in self._parts(verb, [*moves])]
        return flow(parts, width, gap=4)

    def completions(self, text: str) -> list[str]:
        """The words that can take the place of the last one."""
        *earlier, last = re.split(r"\s+", text.lstrip())
        rows = narrowed(self._rows, earlier) or narrowed(self._without_verbs(), earlier)
        words = [word for word in words_at(rows, len(earlier)) if loosely(word).startswith(loosely(last))]
        if not words and not earlier:
            words = [word for word in words_at(self._without_verbs(), 0) if loosely(word).startswith(loosely(last))]
        return [] if len(words) > _MOST_LISTED and all(map(_is_number, words)) else words

    def fitting(self, text: str) -> list[int]:
        """The indexes of the moves that the text could mean. The spec's own spelling always works too."""
        for moves in (self.moves, self._match.moves()):
            if exact := [at for at, move in enumerate(moves) if str(move) == text]:
                return exact
        words = text.split()
        with_verb = [*narrowed(self._rows, words)]
        if len(with_verb) == 1:
            return with_verb
        is_verb = any(loosely(words[0]) == loosely(verb) for verb in self.forms)
        without = [] if is_verb else [*narrowed(self._without_verbs(), words)]
        original = [at for at, move in enumerate(self._match.moves()) if fold(str(move)) == fold(" ".join(words))]
        return without if len(without) == 1 else with_verb or without or original

    def why_not(self, text: str) -> str:
        """For a text that does not fit exactly one move."""
        fitting = [self.moves[at] for at in self.fitting(text)]
        choices = [f"`{self._pattern([*moves])}`" for _, moves in itertools.groupby(fitting, _verb)]
        refusal = refuse("unclear", move=text[:60], choices=self._phrases.listed(choices, "or"))
        if not fitting:
            try:
                find_move(self._namer, self._match.position, self.moves, self._written_out(text.split()))
            except IllegalMove as problem:
                refusal = problem
        return self._worded(refusal)

    def _without_verbs(self) -> Rows:
        return {at: row[1:] for at, row in self._rows.items()}

    def _written_out(self, words: list[str]) -> str:
        """With its shortcuts undone as far as they are clear, so that the refusal is about the first bad word."""
        if not meant_by(words[0], [*self.forms]):  # it may be in the spec's own language
            words = [self._namer.wording.word(word) for word in words]
        verbs = meant_by(words[0], [*self.forms])
        takers = [*dict.fromkeys(move.name for move in self.moves if move.args)]
        if verbs:
            words = [verbs[0], *words[1:]]
        elif len(takers) == 1 and (words[0][0].isdigit() or narrowed(self._without_verbs(), words[:1])):
            words = [takers[0], *words]
        rows = self._rows
        for at in range(len(words)):
            if not (rows := narrowed(rows, words[: at + 1])):
                break
            words[at] = words_at(rows, at)[0]
        return " ".join(words)

    def _worded(self, refusal: IllegalMove) -> str:
        details, wording = refusal.details, self._namer.wording
        for key in details.keys() & {"verbs", "choices"}:
            details[key] = re.sub(r"(?<=` )(and|or)(?= `)", lambda word: self._phrases.say(word[0]), details[key])
        if "parameter" in details:
            details["parameter"] = details["parameter"].replace(" ", "_").upper()
        if details.get("doc"):
            docs = (wording.doc(topic) for topic in wording.graph.topics if topic.doc == details["doc"])
            details["doc"] = next(docs, details["doc"])
        return " ".join(self._phrases.say(f"refused_{refusal.reason}", **details).split())

    def _parts(self, verb: str, moves: Sequence[Move]) -> list[Line]:
        columns = _columns(moves)
        is_whole = len(moves) == 1 or len(columns) == 1
        if is_whole and all(len("|".join(column)) <= _WIDEST_INLINE or len(column) == 1 for column in columns):
            return [joined([[strong(verb)], *(joined(([Span(word)] for word in column), "|") for column in columns)])]
        names = self.forms[verb].split()[1:]
        form = joined([[strong(verb)], *([Span(name)] for name in names)])
        choices = zip(names, columns, strict=True)
        return [form, *([faint(f"{name}: "), Span(" ".join(column))] for name, column in choices)]

    def _pattern(self, moves: Sequence[Move]) -> str:
        return " ".join([moves[0].name, *("|".join(column) for column in _columns(moves))])


def _verb(move: Move) -> str:
    return move.name


def _columns(moves: Sequence[Move]) -> list[list[str]]:
    """For each argument, the words that it can be."""
    columns = (_collapsed(dict.fromkeys(words)) for words in zip(*(move.args for move in moves), strict=True))
    return [[*column[:_MOST_LISTED], "..."] if len(column) > _MOST_LISTED + 1 else column for column in columns]


def _collapsed(words: Iterable[str]) -> list[str]:
    """Numbers come first and in order, with a run of them as `1..102`."""
    words = list(words)
    numbers, collapsed = sorted(map(int, filter(_is_number, words))), []
    for _, pairs in itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        collapsed += [f"{run[0]}..{run[-1]}"] if len(run) > 3 else run
    return collapsed + [word for word in words if not _is_number(word)]


def _is_number(word: str) -> bool:
    return bool(re.fullmatch(r"0|-?[1-9][0-9]{0,9}", word))
