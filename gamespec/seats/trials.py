"""Trying one episode by itself: with these guesses at what the seat does not know, would it have seen the same?

A trial starts from the table as the seat knew it then. Whatever else the rules read, and each unseen choice, is a
*question* to the caller. The answers decide the result, so it is kept in a tree of them and never worked out twice.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from threading import Lock
from typing import Any, NamedTuple

from attrs import Factory, define

from gamespec.interpreter.chance import Chance
from gamespec.interpreter.effects import Executor, Run
from gamespec.interpreter.events import Drawn, Said, Sighting
from gamespec.interpreter.expressions import Evaluator
from gamespec.interpreter.position import Fault, Position, Value
from gamespec.interpreter.program import Program
from gamespec.interpreter.recording import Speech
from gamespec.seats.directing import OffScript, ScriptedChance
from gamespec.seats.history import Answered, Decided
from gamespec.seats.pools import Pools
from gamespec.seats.reckoning import Secret
from gamespec.seats.scripts import Aim, Script, Staged
from gamespec.seats.variables import Variables, notes_of, with_pieces
from gamespec_compiler import limits
from gamespec_compiler.analysis.inventory import conditions_of, is_piece, printed
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.rules import Parameter, RuleGraph
from gamespec_compiler.graph.types import NONE, Sort


class Pick(NamedTuple):
    """The question which of so many was taken, at the nth unseen choice of the episode. Others ask for a value."""

    nth: int
    among: int


class Unseen(NamedTuple):
    """The question for a field that changes. That for a variable is the number of its cell."""

    piece: int
    field: int


SHARES = "shares"  # the question how the pieces of the pools lie
Ask = Callable[[Any], Hashable]


@define
class Result:
    fits: bool = False
    values: dict[Any, Any] = Factory(dict)  # the answers to later questions
    moves: list[Decided] = Factory(list)  # with their secrets filled in
    unseen: list[Any] = Factory(list)  # what chance gave


class _Guessing(Chance):
    __slots__ = ("_ask", "_asked")

    def __init__(self, ask: Ask) -> None:
        self._ask, self._asked = ask, 0

    def pick(self, count: int) -> int:
        self._asked += 1
        return 0 if count == 1 else self._ask(Pick(self._asked - 1, count))  # type: ignore[return-value]


@define
class _Attempt(Position):
    ask: Any = None
    guessing: Any = None
    result: Result = Factory(Result)
    heard: list[Said] = Factory(list)
    seat: int = 0
    is_seen: Any = None
    is_strict: bool = False  # moves must meet their conditions


class _TrialChance(ScriptedChance):
    __slots__ = ()

    def roll_piece(self, piece: int, sides: range) -> int:
        return self.roll_unseen(sides) if self.position.where[piece] in self._pools.of else self.roll(sides)

    def roll_unseen(self, sides: range) -> int:
        p: Any = self.position
        p.result.unseen.append(value := int(p.guessing.roll(sides)))
        return value


class _Asking(Evaluator):
    def _read(self, node: ex.Read) -> Value:
        if self.layout.graph.variables[node.variable].visibility == "open":
            return super()._read(node)
        cell_of, is_a_piece = self.cell(node), node.type.sort is Sort.PIECE and not node.type.optional

        def read(p: Any) -> Any:
            if (value := p.cells[cell := cell_of(p)]) is None and (value := p.ask(cell)) == NONE and is_a_piece:
                raise OffScript  # an earlier episode went another way
            return value

        return read

    def _field_test(self, node: ex.Compare) -> None:
        return None

    def _field(self, node: ex.FieldOf) -> Value:
        if not self.layout.graph.kinds[node.kind].fields[node.field].changes:
            return super()._field(node)
        piece_of, field = self.value(node.piece), node.field

        def read(p: Any) -> Any:
            value = p.faces[piece := piece_of(p)][field]
            return p.ask(Unseen(piece, field)) if value is None else value

        return read


class TrialRules(Executor):
    """The rules of a game, as trials run them."""

    def __init__(self, program: Program) -> None:
        super().__init__(_Asking(program.layout, program.knowledge))
        self.program, self.graph = program, program.graph
        self._ready: dict[int, Any] = {}
        self._translating = Lock()  # a server's tables share their game

    def effect(self, node: fx.Effect) -> Run:
        if not isinstance(node, fx.RollField):
            return super().effect(node)
        pieces, sides = self.value(node.pieces), self.graph.kinds[node.kind].fields[node.field].type.values

        def roll(p: Any) -> None:
            for piece in list(pieces(p)):
                self.handler.change(p, piece, node.field, p.chance.roll_piece(piece, sides))

        return roll

    def play(self, p: _Attempt, staged: Staged) -> None:
        if not (rule := staged.episode.rule):
            self._lines(self.graph.opening)(p)
            way_out = self._enter(p, 0)
        else:
            note = p.chance.next_note(Decided, Answered)  # type: ignore[attr-defined]
            if rule.step == "whole":
                self._make(p, note)
            way_out = self._lines(rule.effects, notes_of(self.graph, rule))(p)
        while isinstance(way_out, fx.Jump):
            p.spend(limits.WORK // limits.STEPS, way_out.span)
            way_out = self._enter(p, way_out.state)
        decision = self.graph.states[p.state].decision
        p.chooser = None if way_out or not decision else self._value(decision.chooser)(p)
        if way_out and (score := self.graph.score):
            p.scores = tuple(self._value(score.value)(p) for p.locals[score.slots[0]] in range(self.graph.players))

    def _enter(self, p: Position, state: int) -> fx.Jump | fx.End | None:
        p.state = state
        return self._lines(self.graph.states[state].effects)(p)

    def _lines(self, effects: tuple[fx.Effect, ...], first: int = 0) -> Run:
        if id(effects) not in self._ready:
            with self._translating:
                self._ready[id(effects)] = self.block(effects[first:])
        return self._ready[id(effects)]  # type: ignore[no-any-return]

    def _value(self, node: ex.Expression) -> Value:
        if id(node) not in self._ready:
            with self._translating:
                self._ready[id(node)] = self.value(node)
        return self._ready[id(node)]  # type: ignore[no-any-return]

    def _make(self, p: _Attempt, move: Decided) -> None:
        arguments: list[Any] = []
        for parameter, argument in zip(move.rule.parameters, move.arguments, strict=True):
            arguments.append(self._guess(p, parameter) if argument is None else argument)
            items = [
                one.piece if isinstance(one, Aim) else one
                for one in (arguments[-1] if parameter.amount else arguments[-1:])
            ]
            p.locals[parameter.slot] = tuple(items) if parameter.amount else items[0]
            if p.is_strict and not is_piece(parameter) and not set(items) <= set(self._value(parameter.source)(p)):
                raise OffScript
        p.result.moves.append(move._replace(arguments=tuple(arguments)))
        if p.is_strict and not all(self._value(one.test)(p) for one in conditions_of(move.rule)):
            raise OffScript

    def _guess(self, p: _Attempt, parameter: Parameter) -> Any:
        offered = list(dict.fromkeys(self._value(parameter.source)(p)))
        fewest, most = [self._value(one)(p) for one in parameter.amount] or (1, 1)
        if not (sizes := range(max(fewest, 0), min(most, len(offered)) + 1)):
            raise OffScript
        taken = set(p.guessing.draw(offered.copy(), p.guessing.roll(sizes)))
        items: list[Any] = [one for one in offered if one in taken]
        if is_piece(parameter):
            items = [Aim(one, p.faces[one], p.where[one], p.piles[p.where[one]].index(one)) for one in items]
            items = [
                one._replace(position=None) if self.program.knowledge.is_private[one.pile] else one for one in items
            ]
        return items if parameter.amount else items[0]

    def _reveal(self, node: fx.Reveal) -> Run:
        which = self.evaluator.cell(node.which) if isinstance(node.which, ex.Read) else None
        moves = [self.graph.gathered[at] for at in node.moves]
        noted = {id(move.rule): (at, list(map(self.evaluator.cell, move.arguments))) for at, move in enumerate(moves)}

        def reveal(p: Any) -> None:
            if id((move := p.chance.next_note(Decided)).rule) not in noted:
                raise OffScript
            self._make(p, move)
            at, cells = noted[id(move.rule)]
            for cell, parameter in zip(cells, move.rule.parameters, strict=True):
                p.cells[cell(p)] = p.locals[parameter.slot]
            if which:
                p.cells[which(p)] = at

        return reveal

    def _draw(self, target: ex.Read) -> Run:
        cell_of, read = self.evaluator.cell(target), self.value(target)

        def draw(p: Any) -> None:
            if p.is_seen[cell := cell_of(p)]:
                p.cells[cell] = p.chance.next_note(Drawn).value
                return
            items = list(read(p)) if target.type.many else None
            p.cells[cell] = (
                p.guessing.roll(target.type.values) if items is None else tuple(p.guessing.draw(items, len(items)))
            )
            p.result.unseen.append(p.cells[cell])

        return draw

    def _say(self, node: fx.Say) -> Run:
        if not node.audience:
            return lambda p: None
        speech = Speech(self.evaluator, node)

        def say(p: Any) -> None:
            audience, values = speech.heard(p)
            if p.seat in audience:  # type: ignore[operator]
                p.heard.append(Said(node.line, values))

        return say


class Trial:
    def __init__(
        self, rules: TrialRules, variables: Variables, pools: Pools, seat: int, script: Script, staged: Staged
    ) -> None:
        self._rules, self._variables, self._seat, self.staged = rules, variables, seat, staged
        self._pools = pools
        self._notes, self._start = script.notes[staged.notes], rules.program.laid_out(Chance(0))
        start, self._trees = self._start, [dict[Any, Any](), dict[Any, Any]()]
        start.cells, start.piles = laid_cells(variables, staged.episode.cells, script.pieces), []
        for at, pile in enumerate(staged.piles):
            start.piles.append([one.piece for one in pile])
            for one in pile:
                start.where[one.piece], start.faces[one.piece] = at, one.face  # type: ignore[assignment]
        self.has_conditions = any(isinstance(note, Decided) and None in note.arguments for note in self._notes)
        self.has_conditions |= any(isinstance(note, Decided) and conditions_of(note.rule) for note in self._notes)
        self._heard = [_words(rules.graph, said) for said in staged.outcome.heard]
        self.runs = 0

    def result(self, ask: Ask, is_strict: bool) -> Result:
        """Unless it is strict, moves are made whether they are legal or not."""
        node = self._trees[is_strict].get(None)
        while type(node) is tuple:
            node = node[1].get(ask(node[0]))
        if node:
            return node  # type: ignore[no-any-return]
        answers: dict[Any, Hashable] = {}
        result = self._run(lambda question: answers.setdefault(_keyed(question), ask(question)), is_strict)
        branches, key = self._trees[is_strict], None
        for (question, _), answer in answers.items():
            branches, key = branches.setdefault(key, (question, {}))[1], answer
        branches[key] = result
        return result

    def _run(self, ask: Ask, is_strict: bool) -> Result:
        start, outcome, self.runs = self._start, self.staged.outcome, self.runs + 1
        piles, chance = [pile.copy() for pile in start.piles], _TrialChance(self._notes, self._pools, Chance(0))
        p = _Attempt(
            piles, start.where.copy(), start.faces.copy(), start.known, start.cells.copy(), start.tally, chance
        )
        p.state, p.locals, p.work, p.seat = self.staged.episode.state, start.locals, limits.WORK, self._seat
        chance.position = p
        p.ask, p.guessing, p.is_seen, p.is_strict = ask, _Guessing(ask), self._variables.is_seen, is_strict
        if self._pools.of:
            self._pools.share_out(piles, ask(SHARES))  # type: ignore[arg-type]
            for pile in self._pools.of:
                for piece in piles[pile]:
                    p.where[piece] = pile
        with suppress(Fault, OffScript):
            self._rules.play(p, self.staged)
            p.result.fits = self._looks_right(p)
        p.result.values = {cell: p.cells[cell] for cell in outcome.puzzles if p.cells[cell] is not None}
        for piece, (face, old) in enumerate(zip(p.faces, start.faces, strict=True) if p.faces != start.faces else ()):
            p.result.values |= {Unseen(piece, at): one for at, one in enumerate(face) if one != old[at]}
        if self._pools.of:
            p.result.values[SHARES] = self._pools.shares(p.piles)
        return p.result

    def _looks_right(self, p: _Attempt) -> bool:
        rest, heights, _, ended, _ = self.staged.outcome
        heard = [_words(self._rules.graph, said) for said in p.heard]
        if (p.state, p.chooser, heard) != (rest.state, rest.chooser, self._heard):
            return False
        if ended and (p.winners, p.scores or ended.scores) != (ended.winners, ended.scores):
            return False
        for cell in self._variables.notepad:  # a trial takes no steps, and goes straight to the move
            p.cells[cell] = rest.cells[cell] if self._variables.is_seen[cell] else p.cells[cell]
        return list(map(len, self._pools.merged(p.piles))) == heights and self._variables.masked(p.cells) == rest.cells


def laid_cells(variables: Variables, cells: list[Any], pieces: dict[int, int]) -> list[Any]:
    """With pieces in place of slots, and None for what is not known."""
    cells = cells.copy()
    for cell in variables.of_pieces:
        if type(cells[cell]) is not Secret:
            cells[cell] = with_pieces(cells[cell], pieces.__getitem__)
    for cell in variables.unknown(cells):
        cells[cell] = None
    return cells


def _keyed(question: Any) -> tuple[Any, type]:
    return question, type(question)


def _words(graph: RuleGraph, said: Said) -> Any:
    def word(value: Any) -> Any:
        if isinstance(value, Sighting):
            return printed(graph.kinds[value.kind], value.face)
        return list(map(word, value)) if isinstance(value, list) else value

    return said.line, word(list(said.values))
