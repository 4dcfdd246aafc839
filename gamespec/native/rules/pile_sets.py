"""Keeping a pile as a set of bits too, so that a question about its pieces needs no loop.

The hearts are the same pieces all game long. So `count(c for c in hand if c.suit == hearts)` is the number of bits
that the hand's set shares with a constant. This file finds such questions and keeps the sets; `sifting.py` answers.
"""

from collections.abc import Iterable
from functools import cache

from gamespec.interpreter.position import Layout, Position
from gamespec.native.ir.memory import Block, Memory
from gamespec.native.ir.values import Int
from gamespec.native.rules import shortcuts
from gamespec_compiler import limits
from gamespec_compiler.analysis.access import free_locals
from gamespec_compiler.analysis.inventory import faces_of
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.rules import Parameter, RuleGraph
from gamespec_compiler.graph.walk import Part, parts_of, walk

WORD = 64
_MOST_WORDS = 2
_WIDEST_FIELD = 300  # from its least value to its greatest, where it is compared with a value that varies
_LARGEST_QUESTION = 200  # in parts

Words = list[Int]  # a set: a bit for each piece of one kind, in their order


class Question:
    """What is asked of each piece in a pile. The piece is in `slot`."""

    def __init__(self, sets: "PileSets", slot: int, source: ex.Contents) -> None:
        self.slot, self.source, self.kind = slot, source, sets.graph.zones[source.zone].kind
        self._sets, self.faces = sets, faces_of(sets.graph, self.kind)
        self.printed = cache(self._printed)

    def is_outside(self, node: ex.Expression) -> bool:
        """Whether it is the same for every piece."""
        return self.slot not in free_locals(node)

    def _printed(self, node: ex.Expression) -> list[int] | None:
        """Its value for each piece, if nothing but what is printed on that decides it."""
        match node:
            case ex.Constant():
                return [node.value] * len(self.faces)
            case ex.FieldOf(piece=ex.Local(slot=self.slot)):
                is_printed = not self._sets.graph.kinds[node.kind].fields[node.field].changes
                return [face[node.field] for face in self.faces] if is_printed else None
            case ex.Either() | ex.Compare() | ex.Arithmetic(operator="+" | "-" | "*"):
                parts = [self.printed(part) for part in parts_of(node) if isinstance(part, ex.Expression)]
                if not all(parts):
                    return None
                operate = (
                    (lambda test, a, b: a if test else b)
                    if isinstance(node, ex.Either)
                    else ex.OPERATORS[node.operator]
                )
                values = [int(operate(*operands)) for operands in zip(*filter(None, parts), strict=True)]
                return values if max(map(abs, values)) <= limits.NUMBER else None
            case _:
                return None

    def is_plain(self, node: ex.Expression, may_fail: bool, later_may_fail: bool) -> bool:
        """Whether it is made of choices between printed values and cheap ones from outside, and comparisons of those.

        `any` and `all` stop at the piece that settles them, and a set has no order. So there, only what is worked
        out for every piece may fail.
        """
        if self.printed(node):
            return True
        if self.is_outside(node):
            return self._sets.is_cheap(node) and (may_fail or all(map(_cannot_fail, walk(node))))
        if isinstance(node, ex.Either):
            branches = (self.is_plain(one, later_may_fail, later_may_fail) for one in (node.then, node.otherwise))
            return self.is_plain(node.condition, may_fail, later_may_fail) and all(branches)
        if not isinstance(node, ex.Compare):
            return False
        own, other = (node.right, node.left) if self.is_outside(node.left) else (node.left, node.right)
        are_plain = all(self.is_plain(side, may_fail, later_may_fail) for side in (own, other))
        return are_plain and self.is_outside(other) and self._is_narrow(own)

    def _is_narrow(self, node: ex.Expression) -> bool:
        if values := self.printed(node):
            return max(values) - min(values) <= _WIDEST_FIELD
        is_choice = isinstance(node, ex.Either) and not self.is_outside(node)
        return not is_choice or all(self._is_narrow(part) for part in parts_of(node) if isinstance(part, ex.Expression))


def _cannot_fail(part: Part) -> bool:
    return isinstance(part, ex.Constant | ex.Local | ex.OptionValue | ex.Read | ex.FieldOf | ex.Compare | ex.Either)


class PileSets:
    """The sets are right only for the piles of `zones`."""

    def __init__(self, memory: Memory, layout: Layout, are_wanted: bool) -> None:
        self.graph, self._code, self._layout = layout.graph, memory.code, layout
        graph, kinds = self.graph, [piece.kind for piece in self.graph.pieces]
        self._firsts = [kinds.index(kind) if kind in kinds else 0 for kind in range(len(graph.kinds))]
        self._words = [-(-kinds.count(kind) // WORD) for kind in range(len(graph.kinds))]
        self._questions: dict[int, tuple[Part, Question | None]] = {}
        self.zones: set[int] = set()
        if are_wanted:
            self._choose_zones()
        self._kinds = {graph.zones[zone].kind for zone in self.zones}
        self._stride = max((self._words[kind] for kind in self._kinds), default=0)
        self._bits = memory.array(len(layout.places) * self._stride)

    def question(self, part: Part) -> Question | None:
        """If the sets can answer that fold, or list the candidates of that parameter."""
        if not (self.zones and isinstance(part, ex.Fold | Parameter)):
            return None
        if id(part) not in self._questions:
            self._questions[id(part)] = part, self._question(part)  # the part is held, so that its id stays its own
        return self._questions[id(part)][1]

    def is_cheap(self, node: ex.Expression) -> bool:
        return shortcuts.cost(node, (), {}, self.question) < float("inf")

    def keeps(self, zone: int | None, kind: int) -> bool:
        """Whether a pile of that zone needs its set; or one of that kind may, where the zone is not known."""
        return kind in self._kinds if zone is None else zone in self.zones

    def of(self, pile: Int, kind: int) -> Words:
        return [self._bits[pile * self._stride + word] for word in range(self._words[kind])]

    def set_to(self, pile: Int, kind: int, words: Iterable[Int | int] = ()) -> None:
        """Empty, if no words are given."""
        for at, word in enumerate(list(words) or [0] * self._words[kind]):
            self._bits[pile * self._stride + at] = word

    def mark(self, pile: Int, kind: int, piece: Int, is_there: bool) -> None:
        word, bit = self.place_of(piece, kind)
        held = self._bits[at := pile * self._stride + word]
        self._bits[at] = held | bit if is_there else held & (bit ^ -1)

    def place_of(self, piece: Int, kind: int) -> tuple[Int, Int]:
        """Which word has it, and its bit there."""
        index = (piece - self._firsts[kind]).known_within(0, WORD * self._words[kind] - 1)
        return index // WORD, self._code.int(1) << (index % WORD)

    def load(self, block: Block, p: Position) -> None:
        bits = self._bits.inside(block).view("uint64").reshape(len(p.piles), self._stride)
        for pile in self._layout.piles_of(self.zones):
            first = self._firsts[self._layout.places[pile][0].kind]
            whole = sum(1 << piece - first for piece in p.piles[pile])
            bits[pile][:] = [whole >> WORD * word & 2**WORD - 1 for word in range(self._stride)]

    def _choose_zones(self) -> None:
        """Those that are asked about, and those that are emptied onto these. But not where stacks are cut off."""
        graph: RuleGraph = self.graph
        formulas = filter(None, (graph.score, graph.payoff, graph.teams, *graph.measures))
        parts = list(walk(*graph.opening, *graph.states, *formulas))
        transfers = [part for part in parts if isinstance(part, fx.Transfer)]
        cuts = (one for one in transfers if one.count and not isinstance(one.count, ex.Constant))
        self.zones = {at for at, zone in enumerate(graph.zones) if 0 < self._words[zone.kind] <= _MOST_WORDS}
        self.zones -= {pile.zone for one in cuts for pile in (one.source, one.target)}
        asked = {question.source.zone for question in filter(None, map(self.question, parts))}
        self.zones &= asked | {one.source.zone for one in transfers if not one.count and one.target.zone in asked}

    def _question(self, part: ex.Fold | Parameter) -> Question | None:
        match part:
            case ex.Fold(
                operator="count" | "sum" | "any" | "all", items=ex.Each(source=ex.Contents() as source) as each
            ):
                slot, stops_early = each.slot, part.operator in ("any", "all")
                is_item = isinstance(each.result, ex.Local) and not each.result.type.many
                asked = [each.condition, *[each.result] * (not (part.operator == "count" and is_item))]
                asked = [one for one in asked if not isinstance(one, ex.Constant)]
            case Parameter(source=ex.Contents() as source) if part.conditions:
                slot, stops_early, asked = part.slot, False, [condition.test for condition in part.conditions]
            case _:
                return None
        if source.zone not in self.zones or any(one.type.many for one in asked):
            return None
        question, is_small = Question(self, slot, source), sum(1 for _ in walk(*asked)) <= _LARGEST_QUESTION
        are_plain = (question.is_plain(one, not (at and stops_early), not stops_early) for at, one in enumerate(asked))
        return question if is_small and all(are_plain) else None
