"""Lowering the steps of a `test` block."""

import itertools

from attrs import evolve

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import AlreadyReported, Mistake
from gamespec_compiler.graph.expressions import Constant, Expression, FieldOf, Listing
from gamespec_compiler.graph.scenarios import (
    Arrange,
    Expect,
    ExpectChooser,
    ExpectLegal,
    ExpectSight,
    ExpectWinners,
    Force,
    Pattern,
    Play,
    Rolls,
    Step,
)
from gamespec_compiler.graph.types import FLAG, NUMBER
from gamespec_compiler.lowering import build
from gamespec_compiler.lowering.contents import read_pieces
from gamespec_compiler.lowering.expressions import fixed_value, lower, lower_as, lower_pair, lower_players
from gamespec_compiler.lowering.handling import lower_pile, shown_fields
from gamespec_compiler.lowering.scope import Scope, Symbols
from gamespec_compiler.lowering.statements import lower_assign, lower_jump
from gamespec_compiler.syntax.tree import Node


def lower_steps(symbols: Symbols, test: Node) -> tuple[Step, ...]:
    steps: list[Step] = []
    for line in test.body:
        with symbols.report.catching():
            steps += _steps(Scope(symbols), line)
    if not any(line.kind.startswith(("expect", "broken")) for line in test.body):
        raise Mistake(test.span, "This test expects nothing.", "Add a line like `expect score(P1) == 8`.")
    return tuple(steps)


def _steps(scope: Scope, line: Node) -> list[Step]:
    span, text = line.span, line.text

    def seat(node: Node) -> int:
        return fixed_value(scope.symbols, node, scope.symbols.player)

    match line:
        case Node("players" | "options"):
            return []  # they have chosen the graph
        case Node("given", [assign]):
            return [Force(span, text, lower_assign(scope, assign))]
        case Node("jump"):
            return [Force(span, text, lower_jump(scope, line))]
        case Node("holds", [pile, *patterns]):
            return [_arrange(scope, line, pile, "all", patterns[0].children if patterns else ())]
        case Node("stacks", [end, pile, patterns]):
            return [_arrange(scope, line, pile, end.text, patterns.children)]
        case Node("rolls", numbers):
            return [Rolls(span, text, tuple(int(number.text) - 1 for number in numbers))]
        case Node("plays", [player, *moves]):
            return [Play(move.span, text, seat(player), move.text) for move in moves]
        case Node("expect", [test]):
            return [Expect(span, text, lower_as(scope, test, FLAG), tuple(_shown_parts(scope, test)))]
        case Node("expect_winners", [winners]):
            return [ExpectWinners(span, text, lower_players(scope, winners.children[0]))]
        case Node("expect_chooser", [player]):
            return [ExpectChooser(span, text, seat(player))]
        case Node("expect_legal", [player, ability, move]):
            return [ExpectLegal(span, text, seat(player), move.text, ability.text == "can")]
        case Node("expect_sight", [player, sight, what]):
            return [ExpectSight(span, text, seat(player), _field_reads(scope, what), sight.text == "sees")]
    raise AlreadyReported


def _arrange(scope: Scope, line: Node, pile_node: Node, part: str, nodes: tuple[Node, ...]) -> Arrange:
    pile = lower_pile(scope, pile_node)
    patterns: list[Pattern] = []
    for node in nodes:
        copies, given = read_pieces(evolve(scope, fixed=True), scope.symbols.kinds[pile.type.name][1], node)
        for values in itertools.product(*given.values()):
            if not copies or len(patterns) + copies > limits.PIECES:
                raise Mistake(node.span, "A test cannot arrange that many pieces.", "Give a number from 1 up.")
            patterns += [Pattern(node.span, node.text, tuple(zip(given, values, strict=True)))] * copies
    return Arrange(line.span, line.text, pile, part, tuple(patterns))


def _shown_parts(scope: Scope, node: Node) -> list[tuple[str, Expression]]:
    if node.kind in ("and", "or", "not"):
        return [part for child in node.children for part in _shown_parts(scope, child)]
    parts = [(node, lower(scope, node))]
    if node.kind == "compare":
        left, sign, right = node.children
        if sign.text.endswith("in"):
            parts = [(side, lower(scope, side)) for side in (left, right) if side.text not in scope.symbols.members]
        else:
            parts = list(zip((left, right), lower_pair(scope, left, right), strict=True))
    return [(side.text, value) for side, value in parts if not isinstance(value, Constant)]


def _field_reads(scope: Scope, what: Node) -> Expression:
    pieces, fields = shown_fields(scope, what)
    kind, _ = scope.symbols.kinds[pieces.type.name]

    def reads(piece: Expression) -> Expression:
        return Listing(NUMBER.listed, what.span, tuple(FieldOf(NUMBER, what.span, piece, kind, at) for at in fields))

    return build.mapping(scope.symbols, pieces, reads)
