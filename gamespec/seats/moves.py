"""Naming the legal choices, so that a player can type them."""

import itertools
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple, cast

from gamespec.interpreter.position import Choice, Position
from gamespec.interpreter.program import Program
from gamespec.seats.values import face_data
from gamespec.seats.wording import Wording
from gamespec_compiler import limits
from gamespec_compiler.analysis.inventory import is_piece
from gamespec_compiler.graph.rules import Face, MoveRule
from gamespec_compiler.graph.types import Sort, Type

DETAILS = 3  # a piece goes by its name; if that is not enough by its whole face; and then by its pile too
UNFINISHED = "..."  # ends a step after which the same move goes on
AND_THEN = "/"  # ends a subset, in a move that has another after it


class Move(NamedTuple):
    """A verb and its arguments. `str(move)` is what a player would type."""

    name: str
    args: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.name, *self.args))


class Namer:
    _MOST_REMEMBERED = 50_000

    def __init__(self, program: Program, wording: Wording) -> None:
        self.program, self.wording = program, wording
        self._plain: list[dict[Choice, Move]] = [{} for _ in program.stages]  # the moves that name no piece
        # By site, and then by the arguments, with words in place of pieces.
        self._moves: dict[int, dict[tuple[int | str, ...], Move]] = {}
        self._piece_names: dict[tuple[int, Face, int], str] = {}

    def moves(self, p: Position) -> list[Move]:
        """One for each of `p.choices`."""
        plain = self._plain[p.state]
        if all(moves := list(map(plain.get, p.choices))):
            return cast(list[Move], moves)
        return self._name_afresh(p, plain)

    def moves_by_position(self, p: Position) -> list[Move]:
        """With `@2` for every unknown piece. A player may type these, but must not be shown them."""
        return self._name_afresh(p, self._plain[p.state], by_position=True)

    def _name_afresh(self, p: Position, plain: dict[Choice, Move], by_position: bool = False) -> list[Move]:
        listers, moves = self.program.stages[p.state].listers, list[Move]()
        is_midway = any(lister.rule.step == "add" for lister in listers)
        for index, group in itertools.groupby(p.choices, key=itemgetter(0)):
            lister, rows = listers[index], list(map(itemgetter(1), group))
            if not any(argument.is_piece for argument in lister.arguments):
                moves += (named := self._as_steps(p, lister.rule, self._named(lister.rule, rows)))
                if len(plain) < self._MOST_REMEMBERED and not is_midway:
                    plain.update(zip(zip(itertools.repeat(index), rows), named, strict=True))
                continue
            for detail in range(DETAILS):
                worded = self._with_piece_words(p, lister.rule, rows, detail, by_position)
                if len(set(worded)) == len(worded):
                    break
            moves += self._as_steps(p, lister.rule, self._named(lister.rule, worded))
        return moves

    def so_far(self, p: Position, rule: MoveRule) -> list[list[str]]:
        """For a step, the words for each argument that earlier steps have chosen or begun."""
        groups, p.work = [], limits.WORK
        for cell in self.program.graph.gathered[rule.gathers].arguments[: rule.first_argument + (rule.step == "add")]:
            values = p.cells[self.program.evaluator.cell(cell)(p)]
            values = values if cell.type.many else [values]
            if cell.type.sort is Sort.PIECE:
                groups.append(
                    [self.piece_word(p, one, 0) for one in self.program.knowledge.arranged(p, values, p.chooser)]
                )
            else:
                groups.append([self.value_word(cell.type, one) for one in values])
        return groups

    def step(self, p: Position, rule: MoveRule, words: Sequence[str]) -> Move:
        """The whole move as far as it has got with these further words."""
        parameters, earlier = self.program.graph.gathered[rule.gathers].rule.parameters, list[str]()
        for at, group in enumerate(self.so_far(p, rule)):
            is_closed = at < rule.first_argument and parameters[at].amount
            earlier += group + [AND_THEN] * bool(is_closed and any(one.amount for one in parameters[at + 1 :]))
        return Move(self.wording.word(rule.name), (*earlier, *words, *[UNFINISHED] * rule.is_partial))

    def _as_steps(self, p: Position, rule: MoveRule, moves: list[Move]) -> list[Move]:
        return moves if rule.step == "whole" else [self.step(p, rule, move.args) for move in moves]

    def value_word(self, value_type: Type, value: int) -> str:
        return self.wording.word(value_type.word(value))

    def piece_word(self, p: Position, piece: int, detail: int, by_position: bool = False) -> str:
        """A piece whose face the chooser does not know goes by its position from the bottom, like `@2`.

        In another's hand whose pieces they can tell apart, that would show its order. There the unknown ones are
        numbered as they are sorted, like `?2`.
        """
        program, pile = self.program, p.where[piece]
        if not program.knowledge.knows_face(p, piece, p.chooser or 0):
            if by_position or not (unknown := self._unknown_among_known(p, pile)):
                return self.position_word(p, piece, detail)
            return (self._pile_word(pile) if detail else "") + f"?{unknown.index(piece) + 1}"
        key = (program.knowledge.kind_of[piece], p.faces[piece], detail)
        if key not in self._piece_names:
            data, wording = face_data(program.graph.kinds[key[0]], p.faces[piece]), self.wording
            self._piece_names[key] = wording.piece_by_fields(data, detail > 1) if detail else wording.piece(data)
        return (self._pile_word(pile) + ":" if detail > 1 else "") + self._piece_names[key]

    def position_word(self, p: Position, piece: int, detail: int) -> str:
        pile = p.where[piece]
        return (self._pile_word(pile) if detail else "") + f"@{p.piles[pile].index(piece) + 1}"

    def _unknown_among_known(self, p: Position, pile: int) -> list[int]:
        """Empty unless the pile is another's, and the chooser can tell some of its pieces apart."""
        knowledge, pieces, seat = self.program.knowledge, p.piles[pile], p.chooser or 0
        if not knowledge.is_anothers(pile, seat):
            return []
        first = knowledge.glimpse(p, pieces[0], seat)
        if all(knowledge.glimpse(p, piece, seat) == first for piece in pieces):
            return []
        return [piece for piece in knowledge.arranged(p, pieces, seat) if not knowledge.knows_face(p, piece, seat)]

    def _pile_word(self, pile: int) -> str:
        zone, index = self.program.layout.places[pile]
        return ".".join([self.wording.word(zone.name), *map(self.value_word, zone.per, index)])

    def _with_piece_words(
        self, p: Position, rule: MoveRule, rows: list[tuple[int, ...]], detail: int, by_position: bool
    ) -> list[tuple[int | str, ...]]:
        columns: list[tuple[int | str, ...]] = []
        for parameter, column in zip(rule.parameters, zip(*rows, strict=True), strict=True):
            if is_piece(parameter):
                words = {piece: self.piece_word(p, piece, detail, by_position) for piece in set(column)}
                column = tuple(map(words.__getitem__, column))
            columns.append(column)
        return list(zip(*columns, strict=True))

    def _named(self, rule: MoveRule, rows: list[tuple[int, ...]] | list[tuple[int | str, ...]]) -> list[Move]:
        named = self._moves.setdefault(rule.site, {})
        try:
            return list(map(named.__getitem__, rows))
        except KeyError:
            if len(named) > self._MOST_REMEMBERED:
                named = self._moves[rule.site] = {}  # another thread may still be reading the old one
            for row in rows:
                typed = zip(rule.parameters, row, strict=True)
                words = (word if isinstance(word, str) else self.value_word(of.source.type, word) for of, word in typed)
                named[row] = Move(self.wording.word(rule.name), tuple(words))
            return [named[row] for row in rows]
