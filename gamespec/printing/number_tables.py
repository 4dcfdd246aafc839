"""A rulebook's tables of numbers: the options, and all that depends on how many play."""

import itertools
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from gamespec.game import Game
from gamespec.interpreter.chance import Chance
from gamespec.interpreter.position import Fault
from gamespec.interpreter.program import Program
from gamespec.presentation.phrases import capitalised
from gamespec.presentation.prose import english
from gamespec.printing.box import GameBox
from gamespec.printing.box_chapters import grouped, of_one_player
from gamespec.printing.document import RULING, Block, Table
from gamespec.printing.edition import Edition
from gamespec.seats.values import plain
from gamespec_compiler import limits
from gamespec_compiler.graph.rules import Option
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.semantics import tree

_MOST_PIECES = 12  # with a row of their own

_Row = tuple[str, ...]


class NumberTables:
    def __init__(self, edition: Edition, box: GameBox) -> None:
        self._edition, self._box = edition, box
        self._values = [_fixed_values(game, edition) for game in edition.games]
        self.tabled = {name for name, _ in self._values[0]}

    def by_players(self) -> list[Block]:
        edition = self._edition
        rows = [*self._pieces(), *self._options(), *(row for name in self._defs() for row in self._rows_of(name))]
        rows = [(capitalised(name), *values) for name, *values in rows if len({*values}) > 1]
        head = (edition.phrases.say("Players"), *(str(game.players) for game in edition.games))
        return [Table(head, tuple(rows))] if rows else []

    def for_all(self) -> list[Block]:
        """Options that share a doc comment share a row."""
        edition, wording, rows = self._edition, self._edition.wording, list[_Row]()
        colon = edition.phrases.say(":")
        for (doc, assumed), options in itertools.groupby(
            self._steady(), lambda one: (one.doc or one.name, one.assumed)
        ):
            alike = [*options]
            values = [f"{edition.name(option.name)}{colon} {wording.option(option)}" for option in alike]
            if doc := edition.marked(wording.doc_of("option", alike[0].name), assumed):
                rows.append((doc, "\n".join(values) if alike[1:] else wording.option(alike[0])))
            else:
                rows.append((capitalised(edition.name(alike[0].name)) + RULING * assumed, wording.option(alike[0])))
        for name in self._defs():
            own = [*self._rows_of(name, is_merged=False)]
            if all(len({*values}) == 1 for _, *values in own):
                rows += ((capitalised(label), value) for label, value, *_ in own)
        return [Table((), tuple(rows))] if rows else []

    def _steady(self) -> list[Option]:
        """The others show in the table by players, in the components or in the text. A ruling always has a row."""
        rules, alike = self._edition.rules, zip(*(game.graph.options for game in self._edition.games), strict=True)
        defs = (one for one in rules.all("def") if one.name not in self.tabled)
        steering = (*rules.all("state", "action", "when", "var", "teams"), *defs)
        untold = {part.text for one in steering for part in tree.walk(one) if part.is_name}
        untold -= self._edition.wording.told
        steady = [options[0] for options in alike if len({option.value for option in options}) == 1]
        rows = {option.doc or option.name for option in steady if option.assumed or option.name in untold}
        return [option for option in steady if (option.doc or option.name) in rows]

    def _defs(self) -> list[str]:
        return list(dict.fromkeys(name for name, _ in self._values[0]))

    def _pieces(self) -> Iterator[_Row]:
        """A kind of which each player has a set needs no row."""
        for group, stacks in grouped([stack for stack in self._box.stacks if stack.piece]).items():
            varying = [stack for stack in stacks if len({*stack.counts}) > 1]
            if len(varying) <= _MOST_PIECES and all(min(stack.counts) for stack in varying):
                yield from ((stack.front.name, *map(str, stack.counts)) for stack in varying)
            elif not of_one_player(stacks):
                totals = map(sum, zip(*(stack.counts for stack in stacks), strict=True))
                yield self._several(group), *map(str, totals)
        yield from ((self._several(dice.name), *map(str, dice.counts)) for dice in self._box.dice)

    def _several(self, name: str) -> str:
        label = self._edition.name(name)
        return english.counted(label.lower(), None) if self._edition.is_english else label

    def _options(self) -> Iterator[_Row]:
        """One that shapes the game shows in the pieces."""
        edition = self._edition
        for alike in zip(*(game.graph.options for game in edition.games), strict=True):
            if not alike[0].shapes:
                values = (edition.name(one.type.word(one.value)) for one in alike)
                yield edition.name(alike[0].name) + RULING * alike[0].assumed, *values

    def _rows_of(self, name: str, is_merged: bool = True) -> Iterator[_Row]:
        """Arguments with the same values share a row, and the most common go by "the others"."""
        edition, words = self._edition, [word for own, word in self._values[0] if own == name]
        values = {word: tuple(table.get((name, word), "–") for table in self._values) for word in words}
        common = Counter(values.values()).most_common()
        for row, count in reversed(common) if is_merged else Counter(values.values()).items():
            alike = ", ".join(edition.name(word) for word in words if word and values[word] == row)
            is_rest = is_merged and count > 2 and row == common[0][0]
            which = ("" if len(common) == 1 else edition.phrases.say("the others")) if is_rest else alike
            yield edition.name(name) + (f" ({which})" if which else ""), *row


def _fixed_values(game: Game, edition: Edition) -> dict[tuple[str, str], str]:
    """Of the defs that give the same numbers all through a match."""
    (graph, defs), found = game.compilation.fixed_defs(), {}
    numbers = {key: value for key, value in defs.items() if value.type.sort is Sort.NUMBER}
    program = Program(graph) if numbers else None
    for key, value in numbers.items():
        assert program
        position = program.laid_out(Chance(0))
        position.work = limits.WORK
        with suppress(Fault):  # play may never ask for this one
            result = program.evaluator.value(value)(position)
            items = result if value.type.many else [result]
            found[key] = edition.wording.value([plain(value.type, item) for item in items])
    return found
