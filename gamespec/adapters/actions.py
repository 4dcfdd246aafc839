"""Numbering every move that a game could ever offer, so that an action id always means the same.

Each verb gets a block of ids, one for each combination of its arguments. Where those are too many, the move
is *spelled*: the player takes one action for the verb, and then one for each argument. An argument with too
many values of its own, such as a bet of any size, is spelled further, a digit at a time:

    raise(amount in 1 to chips[turn])        "raise <amount>", "2", "5", ";"        is `raise 25`

No spelling begins another, and only actions that lead on to a legal move are offered. A move that takes a subset comes
in steps already, and each of those is numbered as a verb is.
"""

import bisect
import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gamespec.adapters.arguments import PieceOffer, Pieces, Values
from gamespec.game import Game
from gamespec.interpreter.position import Position
from gamespec.seats.moves import UNFINISHED
from gamespec_compiler import limits
from gamespec_compiler.analysis.bounds import argument_bounds, bounds, hull, longest
from gamespec_compiler.analysis.inventory import as_written, is_piece, kind_of, moves_of
from gamespec_compiler.graph.expressions import Expression
from gamespec_compiler.graph.rules import MoveRule, RuleGraph
from gamespec_compiler.graph.types import Sort

BLOCK = limits.MOVES  # the most ids that one verb or one argument gets
DIGITS = "0123456789-;"  # the last ends a number

Spelling = tuple[int, ...]
_Argument = Values | Pieces
_Rules = list[tuple[MoveRule, Expression]]  # each with its chooser


class _Verb(NamedTuple):
    first_id: int
    arguments: list[_Argument]
    # Only if it is spelled: the first id of each argument, or None for one that is spelled in digits.
    parts: list[int | None] | None


class _Label(NamedTuple):
    """What stands before and after the arguments in the name of an action."""

    head: str
    tail: str = ""

    def around(self, words: Iterable[str]) -> str:
        return " ".join(filter(None, [self.head, *words, self.tail]))


class Actions:
    def __init__(self, game: Game) -> None:
        self.count = 0
        self.longest = 1  # of the spellings
        self._game = game
        self._blocks: list[tuple[int, Callable[[int], str]]] = []
        self._first_digit: int | None = None
        self._verbs: dict[int, _Verb] = {}  # by the site of the rule
        for rules in _alike(game):
            verb = self._add_verb(rules[0][0], self._arguments(rules))
            self._verbs |= {rule.site: verb for rule, _ in rules}
        self._steps: dict[int, list[MoveRule]] = {}  # of each gathered move
        for rule in (rule for _, rule in moves_of(game.graph) if rule.step != "whole"):
            self._steps.setdefault(rule.gathers, []).append(rule)
        self.has_steps = any(len(steps) > 1 for steps in self._steps.values())
        self.most_in_a_move = self.longest * max(map(self._most_steps, self._steps.values()), default=1)
        if not self.count:  # a game of pure chance, but a space of actions cannot be empty
            self._add_block(1, lambda _: "none")

    def name(self, action: int) -> str:
        first, word = self._blocks[bisect.bisect_right(self._blocks, action, key=lambda block: block[0]) - 1]
        return word(action - first)

    def menu(self, p: Position) -> "Menu":
        listers = self._game.program.stages[p.state].listers
        return Menu({self._spell(p, listers[move].rule, values): at for at, (move, values) in enumerate(p.choices)})

    def chosen(self, p: Position) -> list[int]:
        """The actions of the steps that the chooser has made of the move in hand, in no particular order."""
        if not (adding := self._game.program.adding(p)):
            return []
        program, actions = self._game.program, list[int]()
        noted = [p.cells[program.evaluator.cell(cell)(p)] for cell in program.graph.gathered[adding.gathers].arguments]
        for step in self._steps[adding.gathers]:
            first = step.first_argument
            if step.step == "add" and first <= adding.first_argument:
                actions += (action for item in noted[first] for action in self._spell(p, step, [item]))
            elif step.step == "begin" and first <= adding.first_argument:
                actions += self._spell(p, step, noted[first : first + len(step.parameters)])
        return actions

    def _most_steps(self, steps: list[MoveRule]) -> int:
        graph = self._game.graph
        subsets = (one for one in as_written(graph, steps[0]).parameters if one.amount)
        items = (min(bounds(graph, one.amount[1], {}).high, longest(graph, one.source, {})) for one in subsets)
        return 1 + sum(1 + max(0, most) for most in items)

    def _spell(self, p: Position, rule: MoveRule, values: Sequence[int]) -> Spelling:
        verb = self._verbs[rule.site]
        coded = [(argument, argument.code(p, value)) for argument, value in zip(verb.arguments, values, strict=True)]
        assert all(0 <= code < argument.size for argument, code in coded)
        if verb.parts is None:
            offset = 0
            for argument, code in coded:
                offset = offset * argument.size + code
            return (verb.first_id + offset,)
        spelling = [verb.first_id]
        for (argument, code), first_id in zip(coded, verb.parts, strict=True):
            if first_id is None:
                spelling += [self._digits() + DIGITS.index(digit) for digit in f"{code + argument.first};"]
            else:
                spelling.append(first_id + code)
        return tuple(spelling)

    def _arguments(self, rules: _Rules) -> list[_Argument]:
        graph, arguments = self._game.graph, list[_Argument]()
        for at, parameter in enumerate(rules[0][0].parameters):
            places = [(as_written(graph, rule), rule.first_argument + at, chooser) for rule, chooser in rules]
            if is_piece(parameter):
                uses = [PieceOffer(rule.parameters[place].source, chooser) for rule, place, chooser in places]
                arguments.append(Pieces(self._game, kind_of(graph, parameter.source), uses))
            else:
                interval = hull(end for rule, place, _ in places for end in argument_bounds(graph, rule)[place])
                arguments.append(Values(parameter.source.type.item, interval))
        return arguments

    def _add_verb(self, rule: MoveRule, arguments: list[_Argument]) -> _Verb:
        size, label = math.prod(argument.size for argument in arguments), _label(self._game.graph, rule)
        if size <= BLOCK:
            return _Verb(self._add_block(size, lambda offset: _move(label, arguments, offset)), arguments, None)
        first_id = self._add_block(1, lambda _: label.around(f"<{one.name}>" for one in rule.parameters))
        parts = [None if one.size > BLOCK else self._add_block(one.size, one.word) for one in arguments]
        if None in parts:
            self._digits()
        most_digits = (len(f"-{abs(one.first) + one.size};") if one.size > BLOCK else 1 for one in arguments)
        self.longest = max(self.longest, 1 + sum(most_digits))
        return _Verb(first_id, arguments, parts)

    def _add_block(self, size: int, word: Callable[[int], str]) -> int:
        self._blocks.append((self.count, word))
        self.count += size
        return self.count - size

    def _digits(self) -> int:
        if self._first_digit is None:
            self._first_digit = self._add_block(len(DIGITS), DIGITS.__getitem__)
        return self._first_digit


class Menu:
    """The legal moves of one decision, by their spellings."""

    def __init__(self, choices: dict[Spelling, int]) -> None:
        self._choices = choices

    def actions_after(self, begun: Spelling) -> list[int]:
        return sorted({spelling[len(begun)] for spelling in self._choices if spelling[: len(begun)] == begun})

    def choice(self, spelling: Spelling) -> int | None:
        """Its index among the legal moves; None until it is complete."""
        return self._choices.get(spelling)


def _alike(game: Game) -> list[_Rules]:
    """Moves of different states share their ids if they have one name and the same sorts of arguments."""
    groups: dict[object, _Rules] = {}
    for decision, rule in moves_of(game.graph):
        types = (parameter.source.type for parameter in rule.parameters)
        sorts = tuple(Sort.NUMBER if one.sort is Sort.NUMBER else one.name for one in types)
        groups.setdefault((_label(game.graph, rule), sorts), []).append((rule, decision.chooser))
    return list(groups.values())


def _label(graph: RuleGraph, rule: MoveRule) -> _Label:
    """`pay ...`, then `pay: add 5 to coins`, and then `pay: enough coins`."""
    names = [parameter.name for parameter in as_written(graph, rule).parameters]
    if rule.step == "add":
        return _Label(f"{rule.name}: add", f"to {names[rule.first_argument]}")
    head = f"{rule.name}: enough {names[rule.first_argument - 1]}" if rule.first_argument else rule.name
    return _Label(head, UNFINISHED * rule.is_partial)


def _move(label: _Label, arguments: Sequence[_Argument], offset: int) -> str:
    words = []
    for argument in reversed(arguments):
        offset, code = divmod(offset, argument.size)
        words.append(argument.word(code))
    return label.around(reversed(words))
