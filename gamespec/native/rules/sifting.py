"""Answering a question about the pieces in a pile from its set: see `pile_sets.py`."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import TYPE_CHECKING

from gamespec.native.ir.values import Int
from gamespec.native.rules.guard import weight
from gamespec.native.rules.pile_sets import WORD, Question, Words
from gamespec_compiler import limits
from gamespec_compiler.graph import expressions as ex

if TYPE_CHECKING:
    from gamespec.native.rules.expressions import Evaluator


class Sieve:
    """Each method takes the pieces that its expression is worked out for, and gives some of them."""

    def __init__(self, evaluator: "Evaluator", question: Question) -> None:
        self._evaluator, self._question, self._code = evaluator, question, evaluator.code
        self._world, self._pile = evaluator.world, evaluator.pile(question.source)
        self._height = self._world.height(self._pile)
        self.pieces = self._world.sets.of(self._pile.number, question.kind)

    def fold(self, operator: str, each: ex.Each) -> Int:
        guard = self._evaluator.guard
        guard.spend(self._height * (weight(each.condition, each.result) + 1), is_saved=True)
        wanted = self.those(each.condition, self.pieces)
        if operator == "sum":
            return guard.within(self._total(each.result, wanted), -limits.NUMBER, limits.NUMBER)
        if operator == "count":
            if not isinstance(each.result, ex.Local):
                self.those(each.result, wanted)  # which may fail
            return self._count(wanted)
        holding = self.those(each.result, wanted)
        return _has_any(holding) if operator == "any" else _has_any(_without(wanted, holding)) ^ 1

    def those(self, condition: ex.Expression, among: Words) -> Words:
        question = self._question
        if question.printed(condition) or question.is_outside(condition) or isinstance(condition, ex.Either):
            return self._compared(condition, among, "!=", self._code.int(0))
        assert isinstance(condition, ex.Compare)
        if question.is_outside(condition.left):
            operator = condition.operator.translate(str.maketrans("<>", "><"))
            return self._compared(condition.right, among, operator, self._outside(condition.left, among))
        return self._compared(condition.left, among, condition.operator, self._outside(condition.right, among))

    def has(self, pieces: Words, piece: Int) -> Int:
        word, bit = self._world.sets.place_of(piece, self._question.kind)
        return (word.select(pieces[-1], pieces[0]) & bit) != 0

    def _cases(self, node: ex.Expression, among: Words) -> Iterator[tuple[Words, list[int] | Int]]:
        """Parts the pieces, each part with its value: one for each piece of the kind, or one for all."""
        if values := self._question.printed(node):
            yield among, values
        elif self._question.is_outside(node):
            yield among, self._outside(node, among)
        elif isinstance(node, ex.Either):
            holding = self.those(node.condition, among)
            yield from self._cases(node.then, holding)
            yield from self._cases(node.otherwise, _without(among, holding))
        else:
            holding = self.those(node, among)
            yield from ((holding, self._code.int(1)), (_without(among, holding), self._code.int(0)))

    def _compared(self, node: ex.Expression, among: Words, operator: str, other: Int) -> Words:
        found, test = [self._code.int(0)] * len(among), ex.OPERATORS[operator]
        for part, value in self._cases(node, among):
            if isinstance(value, Int):
                holds: Int = test(value, other)  # type: ignore[arg-type, assignment]
                fitting = [holds.select(-1, 0)] * len(among)
            else:
                fitting = self._looked_up(value, test, other)
            found = [so_far | (own & fits) for so_far, own, fits in zip(found, part, fitting, strict=True)]
        return found

    def _looked_up(self, values: list[int], test: Callable[[int, int], int], other: Int) -> Words:
        """The pieces whose value passes the test against the other. Beyond their range, all others are alike."""
        if other.low == other.high:
            return self._set_of([test(value, other.low) for value in values])
        others = range(min(values) - 1, max(values) + 2)
        sets = [self._set_of([test(value, one) for value in values]) for one in others]
        at = other.at_least(others[0]).at_most(others[-1]) - others[0]
        return [self._world.memory.table([word.low for word in words])[at] for words in zip(*sets, strict=True)]

    def _total(self, node: ex.Expression, among: Words) -> Int:
        total = self._code.int(0)
        for part, value in self._cases(node, among):
            if isinstance(value, Int):
                total += self._count(part) * value
                continue
            for factor, flags in _terms(value):
                total += self._count([own & bits for own, bits in zip(part, self._set_of(flags), strict=True)]) * factor
        return total

    def _outside(self, node: ex.Expression, among: Words) -> Int:
        if isinstance(node, ex.Constant):
            return self._code.int(node.value)
        with self._evaluator.guard.only_if(_has_any(among)), self._evaluator.guard.charging(self._height):
            return self._evaluator.value(node)

    def _set_of(self, flags: Sequence[int]) -> Words:
        whole = sum(bool(flag) << at for at, flag in enumerate(flags))
        return [self._code.int(whole >> WORD * word & 2**WORD - 1) for word in range(len(self.pieces))]

    def _count(self, pieces: Words) -> Int:
        return reduce(Int.__add__, map(Int.count_bits, pieces)).known_within(0, len(self._question.faces))


def _terms(values: list[int]) -> list[tuple[int, list[int]]]:
    """The values as a short sum of a factor times a flag for each piece: by value, or by binary digit."""
    by_value = [(one, [int(value == one) for value in values]) for one in sorted(set(values) - {0})]
    if min(values) < 0 or len(by_value) <= max(values).bit_length():
        return by_value
    return [(1 << digit, [value >> digit & 1 for value in values]) for digit in range(max(values).bit_length())]


def _without(pieces: Words, some_of_them: Words) -> Words:
    return [all_ ^ some for all_, some in zip(pieces, some_of_them, strict=True)]


def _has_any(pieces: Words) -> Int:
    return reduce(Int.__or__, pieces) != 0
