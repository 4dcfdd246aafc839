"""The moves of one decision, in the players' own words: listing, completing and understanding them."""

import itertools
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from gamespec.errors import IllegalMove
from gamespec.play.drafts import Draft, Steps, is_unfinished
from gamespec.play.host import Host
from gamespec.play.terminal.cards import at_place, lying_on, words_by_place
from gamespec.play.terminal.spelling import Rows, meant_by, narrowed, words_at
from gamespec.play.terminal.subsets import Column, SubsetMove
from gamespec.presentation.table import PickedPiece
from gamespec.presentation.text.layout import flow, hanging, wrap
from gamespec.presentation.text.styled import Segment, StyledLine, faint, joined, strong, width_of
from gamespec.seats.moves import AND_THEN, UNFINISHED, Move
from gamespec.seats.refusals import refuse
from gamespec.seats.spelling import fold, join_verb, loosely
from gamespec.seats.typed_moves import find_move, form_of, spelt_with_gaps

_MOST_LISTED = 30  # choices for one argument
_FIRST_CELLS = 6
_MOST_WORDS = 20  # that may be places
_MOST_INLINE = 3  # `take table|hand`, as against `play CARD` with the cards after it


class MoveMenu:
    """It speaks only of what the seat knows."""

    def __init__(self, host: Host, seat: int) -> None:
        self._host, self._namer, self.seat, self._start = host, host.namer, seat, host.draft(seat)
        start, namer, self.moves = self._start, host.namer, self._start.moves
        whole = (at for at in range(len(self.moves)) if not start.rule(at).is_partial)
        self._rows: Rows = {at: (self.moves[at].name, *self.moves[at].args) for at in whole}
        self._original = host.match.moves(seat)  # in the spec's own words
        self.table, self.reason = host.table(seat), host.reason()
        listers = namer.program.stages[start.position.state].listers
        rules = {namer.wording.word(lister.rule.name): lister.rule for lister in listers}
        self.written = {verb: host.match.game.tree.move(rule.span) for verb, rule in rules.items()}
        self.forms = {namer.wording.word(lister.rule.name): form_of(namer, lister) for lister in listers}
        gathered = ((verb, rule) for verb, rule in rules.items() if rule.is_partial)
        self._subsets = {verb: SubsetMove(start, rule, self._in_table_order) for verb, rule in gathered}
        self._verbs = [*dict.fromkeys(move.name for move in self.moves)]

    @property
    def secrets(self) -> list[str]:
        """The arguments of the legal moves that others will not see."""
        moves = (self.written[verb] for verb in self._verbs)
        names = (name.text for move in moves for name, _ in move.arguments if name.binder in move.secrets)
        return [self._namer.wording.label(name) for name in dict.fromkeys(names)]

    @cached_property
    def only_move(self) -> tuple[Steps, Move] | None:
        if len(self.moves) > 1:
            return None
        return ((0,), self.moves[0]) if self._rows else self._subsets[self._verbs[0]].only_way

    def draw(self, width: int) -> list[StyledLine]:
        """Verbs stand side by side, but one that needs several lines has them to itself."""
        listed = [self.only_move[1]] if self.only_move else [self.moves[at] for at in self._in_table_order(self._start)]
        blocks = [self._block([*moves], width) for _, moves in itertools.groupby(listed, _verb)]
        lines: list[StyledLine] = []
        for is_short, group in itertools.groupby(blocks, lambda block: len(block) == 1):
            parts = [line for block in group for line in block]
            lines += flow(parts, width, gap=4) if is_short else parts
        return lines

    def completions(self, text: str) -> list[str]:
        """The words that can take the place of the last one."""
        *earlier, last = re.split(r"[\s,]+" if self._subsets else r"\s+", text.lstrip())
        rows = narrowed(self._rows, earlier) or narrowed(self._without_verbs(), earlier)
        following = words_at(rows, len(earlier)) if earlier else self._verbs
        if earlier and (subsets := self._subsets_meant(earlier)):
            following = [*following, *(word for subset, words in subsets for word in subset.following(words))]
        words = [word for word in dict.fromkeys(following) if loosely(word).startswith(loosely(last))]
        if not words and not earlier:
            bare = words_at(self._without_verbs(), 0) + [
                word for one in self._subsets.values() for word in one.following([])
            ]
            words = [word for word in dict.fromkeys(bare) if loosely(word).startswith(loosely(last))]
        return [] if len(words) > _MOST_LISTED and all(map(_is_number, words)) else words

    def meant(self, text: str) -> Steps | None:
        """The one move that the text can mean."""
        found = self._readings(text)
        return next(iter(found)) if len(found) == 1 else None

    def is_meant_as_a_move(self, text: str) -> bool:
        return bool(text and (self.fitting(text) or self._subsets_meant(self._words(text))))

    def _readings(self, text: str) -> dict[Steps, Move]:
        found: dict[Steps, Move] = {(at,): self.moves[at] for at in self.fitting(text)}
        words, whole = self._words(text), dict[Steps, Move]()
        verbs = meant_by(words[0], self._verbs) if words else []
        if len(words) == 1 and len(verbs) > 1:  # it could be the start of any
            return {(at,): move for at, move in enumerate(self.moves) if move.name in verbs}
        for subset, rest in self._subsets_meant(words):
            with suppress(IllegalMove):
                whole[subset.read(rest)] = Move(subset.verb, tuple(rest))
        is_named = bool(verbs) and all(verb in self._subsets for verb in verbs)
        return whole if is_named and (whole or loosely(words[0]) == loosely(verbs[0])) else {**found, **whole}

    def _words(self, text: str) -> list[str]:
        """With the verb in the players' language. Only a decision with subsets needs them."""
        typed = self._namer.wording.respelt(text.replace(",", " ").split()) if self._subsets else []
        words = join_verb([self._item_at(word) if "@" in word else word for word in typed], self.forms)
        is_original = words and words[0] not in self.forms and self._namer.wording.word(words[0]) in self.forms
        return [self._namer.wording.word(words[0]), *words[1:]] if is_original else words

    def _item_at(self, place: str) -> str:
        """The name of the piece there. To a move that offers pieces face down, `@2` is a name already."""
        offered = {word for subset in self._subsets.values() for word in subset.vocabulary}
        names = {self._namer.wording.piece(one.piece.data) for one in at_place(place, list(lying_on(self.table)))}
        is_blind = any(word.startswith("@") for word in offered) and place.startswith("@")
        return fitting.pop() if len(fitting := names & offered) == 1 and not is_blind else place

    def _subsets_meant(self, words: Sequence[str]) -> list[tuple[SubsetMove, Sequence[str]]]:
        """Each with the words after its verb, which can be left out."""
        if not words:
            return []
        verbs = meant_by(words[0], [*self.forms])
        named = [(self._subsets[verb], words[1:]) for verb in verbs if verb in self._subsets]
        if any(loosely(words[0]) == loosely(verb) for verb in verbs):
            return named
        first = words[0].partition("..")[0] or words[0]
        return named + [(subset, words) for subset in self._subsets.values() if subset.knows(first)]

    def fitting(self, text: str) -> list[int]:
        """The indexes of the plain moves that the text could mean. A piece can also go by its place, like `@2`."""
        respelt = self._namer.wording.respelt(text.split())
        if found := self._spelt(text) or self._spelt(" ".join(respelt)):
            return found
        choices = [words_by_place(self.moves, self.table, word) or [word] for word in respelt[:_MOST_WORDS]]
        texts = itertools.islice(itertools.product(*choices), _MOST_LISTED)
        return sorted({at for words in texts for at in self._spelt(" ".join([*words, *respelt[_MOST_WORDS:]]))})

    def _spelt(self, text: str) -> list[int]:
        """The spec's own spelling always works too."""
        for moves in (self.moves, self._original):
            if exact := [at for at in self._rows if str(moves[at]) == text]:
                return exact
        words = join_verb(text.split(), self.forms)
        with_verb = [*narrowed(self._rows, words)]
        if len(with_verb) == 1:
            return with_verb
        is_verb = any(loosely(words[0]) == loosely(verb) for verb in self.forms)
        without = [] if is_verb else [*narrowed(self._without_verbs(), words)]
        original = [at for at in self._rows if fold(str(self._original[at])) == fold(" ".join(words))]
        found = without if len(without) == 1 else with_verb or without or original
        return found or [at for at in spelt_with_gaps(self.moves, words) if at in self._rows]

    def why_not(self, text: str) -> str:
        """For a text that does not fit exactly one move."""
        groups = [[*moves] for _, moves in itertools.groupby(self._readings(text).values(), _verb)]
        patterns = [self.forms[moves[0].name] if is_unfinished(moves[0]) else _pattern(moves) for moves in groups]
        refusal = None if groups else self._refusal_of_a_subset(text)
        refusal = refusal or (None if groups else self._refusal(join_verb(self._written_out(text), self.forms)))
        if refusal and refusal.reason == "verb":
            forms = dict.fromkeys(self.forms[move.name] for move in self.moves)
            refusal = refuse("form", verb=refusal.details["verb"], forms=[*forms])
        elif refusal and refusal.reason == "argument":  # named as in the form on the screen
            blank = str(refusal.details["parameter"]).replace(" ", "_").upper()
            refusal = refuse("blank", **{**refusal.details, "parameter": blank})
        elif refusal and refusal.reason == "condition":
            details = {**refusal.details, "move": self._namer.wording.readable(str(refusal.details["move"]))}
            refusal = refuse("explained" if details["doc"] else "condition", **details)  # a player needs no code
        return self._host.phrases.refusal(refusal or refuse("unclear", move=text[:60], choices=patterns))

    def _written_out(self, text: str) -> list[str]:
        """With names in place of places, so that a refusal can say why that piece will not do."""
        lying, words = list(lying_on(self.table)), self._namer.wording.respelt(text.split())
        names = [{self._namer.wording.piece(one.piece.data) for one in at_place(word, lying)} for word in words]
        return [own.pop() if len(own) == 1 and "@" in word else word for word, own in zip(words, names, strict=True)]

    def _in_table_order(self, draft: Draft) -> list[int]:
        """Pieces from a zone that is displayed as sorted are listed in that order too."""
        keys, is_sorting = [], any("sorted" in styles for styles in self._namer.wording.graph.hints.values())
        if draft.steps and not is_sorting:
            return [*range(len(draft.moves))]
        table = self._host.table(self.seat, draft) if draft.steps else self.table
        for (rule, _), touched in zip(draft.position.choices, table.touched, strict=True):
            ranks = [one.piece.rank for one in touched if isinstance(one, PickedPiece) and "sorted" in one.pile.styles]
            keys.append((rule, ranks))
        return sorted(range(len(keys)), key=keys.__getitem__)

    def _refusal_of_a_subset(self, text: str) -> IllegalMove | None:
        for subset, words in self._subsets_meant(self._words(text)):
            try:
                subset.read(words)
            except IllegalMove as refusal:
                return refusal
        return None

    def _without_verbs(self) -> Rows:
        return {at: row[1:] for at, row in self._rows.items()}

    def _refusal(self, words: list[str]) -> IllegalMove | None:
        if not meant_by(words[0], [*self.forms]):  # it may be in the spec's own language
            words = [self._namer.wording.word(word) for word in words]
        if verbs := meant_by(words[0], [*self.forms]):
            return self._refusal_of([verbs[0], *words[1:]])
        takers = [*dict.fromkeys(row[0] for row in self._rows.values() if row[1:])]
        if len(takers) == 1 and (guess := self._refusal_of([takers[0], *words])):  # the verb may be left out
            is_an_argument = words[0][0].isdigit() or narrowed(self._without_verbs(), words[:1])
            if is_an_argument or guess.reason == "condition" or (guess.reason, len(self.forms)) == ("argument", 1):
                return guess
        return self._refusal_of(words)

    def _refusal_of(self, words: list[str]) -> IllegalMove | None:
        """Shortcuts are written out as far as they go, so that the refusal is about the first bad word."""
        rows = self._rows
        for at in range(len(words)):
            if not (rows := narrowed(rows, words[: at + 1])):
                break
            words[at] = words_at(rows, at)[0]
        try:
            find_move(self._namer, self._start.position, self.moves, " ".join(words))
        except IllegalMove as refusal:
            return refusal
        return None

    def _block(self, moves: Sequence[Move], width: int) -> list[StyledLine]:
        verb, readable = moves[0].name, self._namer.wording.readable
        names = [name for name in self.forms[verb].split()[1:] if name != AND_THEN]
        if is_unfinished(moves[0]):
            offered = self._subsets[verb].columns
            columns = [_capped(_collapsed(column.words.elements())) for column in offered]
            names = [
                f"{name.removesuffix(UNFINISHED)} ({self._amount(one)})" if one.sizes else name
                for name, one in zip(names, offered, strict=True)
            ]
        else:
            columns = [*map(self._fewer_cells, _columns(moves))]
            if (len(moves) == 1 or len(columns) == 1) and all(len(column) <= _MOST_INLINE for column in columns):
                words = (joined(([Segment(readable(word))] for word in column), "|") for column in columns)
                return wrap(joined([[strong(verb)], *words]), width)
        form = joined([[strong(verb)], *([Segment(name)] for name in self.forms[verb].split()[1:])])
        choices = [
            [faint(f"{name}: "), Segment(_listing([*map(readable, column)]))]
            for name, column in zip(names, columns, strict=True)
            if column
        ]
        indent = width_of(form) + 2
        if indent < width // 2:
            return hanging(form, flow(choices, width - indent, 2), indent)
        return flow([form, *choices], width, 2)

    def _fewer_cells(self, column: list[str]) -> list[str]:
        """The board shows them better than a long list."""
        wording = self._namer.wording
        cells = {wording.word(word) for enum in wording.graph.enums if enum.columns for word in enum.words}
        is_long = len(column) > _MOST_LISTED and column[0] in cells
        return [*column[:_FIRST_CELLS], "..."] if is_long else column

    def _amount(self, column: Column) -> str:
        say, total = self._host.phrases.say, column.words.total()
        fewest, most = max(min(column.sizes), 0), min(max(column.sizes), total)
        if fewest >= most:
            return str(fewest)
        if most == total:
            return say("{fewest} or more", fewest=fewest) if fewest else say("any number")
        return say("{fewest} to {most}", fewest=fewest, most=most)


def _pattern(moves: Sequence[Move]) -> str:
    return " ".join([moves[0].name, *("|".join(column) for column in _columns(moves))])


def _listing(words: Sequence[str]) -> str:
    return (", " if any(" " in word for word in words) else " ").join(words)


def _verb(move: Move) -> str:
    return move.name


def _columns(moves: Sequence[Move]) -> list[list[str]]:
    """For each argument, the words that it can be."""
    return [_capped(_collapsed(dict.fromkeys(words))) for words in zip(*(move.args for move in moves), strict=True)]


def _capped(column: list[str]) -> list[str]:
    return [*column[:_MOST_LISTED], "..."] if len(column) > _MOST_LISTED + 1 else column


def _collapsed(words: Iterable[str]) -> list[str]:
    """Numbers come first and in order, with a run of them as `1..102`."""
    words = list(words)
    numbers, collapsed = sorted(map(int, filter(_is_number, words))), []
    has_twins = len(set(numbers)) < len(numbers)  # dice are easier to read one by one
    for _, pairs in itertools.groupby(enumerate(numbers), lambda pair: pair if has_twins else pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        collapsed += [f"{run[0]}..{run[-1]}"] if len(run) > 3 else run
    return collapsed + [word for word in words if not _is_number(word)]


def _is_number(word: str) -> bool:
    return bool(re.fullmatch(r"0|-?[1-9][0-9]{0,9}", word))
