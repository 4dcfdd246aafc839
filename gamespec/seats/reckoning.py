"""Working out an expression from only what one seat remembers. A piece is here the number of its slot."""

import sys
from collections.abc import Callable, Sequence
from threading import Lock
from typing import Any

from attrs import Factory, define

from gamespec.interpreter.chance import Chance
from gamespec.interpreter.expressions import Evaluator
from gamespec.interpreter.position import Fault, Position, Value
from gamespec.interpreter.program import Program
from gamespec.seats.memory import Memory, agree, lowest, masked
from gamespec_compiler import limits
from gamespec_compiler.analysis.access import free_locals, reads
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.types import NONE, Sort

_Term = Callable[[int], int]  # what the piece in a slot adds to a total
_DEEPEST = 12  # a value that rests on a longer chain of secrets is given up


class Unknown(Exception):
    """The seat cannot tell. If that is for want of a field, this says which."""

    def __init__(self, slot: int | None = None, field: int = 0) -> None:
        self.slot, self.field = slot, field


@define
class Scene(Position):
    """A position as a seat has it: the piles of its memory, and what it has of the variables."""

    memory: Any = None
    allowance: int = limits.WORK  # of work, for one expression
    supposed: dict[tuple[int, int], int] = Factory(dict)  # values for unseen fields, by slot and field
    veiled: frozenset[int] = frozenset()  # variables whose value rests on a secret, and may change before it is seen
    turned: int = 0  # how far the slots of unknown order are rotated
    longest_jumble: int = 0  # of those piles, among the ones that have been read
    horizon: int = sys.maxsize  # the latest slot that it can have

    def snapshot(self) -> "Scene":
        """It keeps the piles and variables as they are now, but learns whatever is later seen of its slots."""
        snapshot = scene_of(self.memory, self.piles.copy(), self.cells.copy(), self.locals.copy())
        snapshot.veiled, snapshot.horizon = self.veiled, min(self.horizon, self.memory.count)
        return snapshot

    def current(self, named: Any) -> Any:
        """A name stays with its piece, or with each of its pieces, when a field is changed."""
        successors = self.memory.successors
        if not successors:
            return named
        if not isinstance(named, int):
            return (Jumbled if type(named) is Jumbled else tuple)(map(self.current, named))
        while named in successors and successors[named] <= self.horizon:
            named = successors[named]
        return named

    def is_lost(self, number: int) -> bool:
        """Whether a piece that is named has been mixed up with others since."""
        return bool(self.memory.retired.get(number, sys.maxsize) < self.horizon)


def scene_of(memory: Memory, piles: list[Any], cells: list[Any], locals: list[Any]) -> Scene:
    return Scene(piles, [], [], [], cells, [], Chance(0), locals=locals, memory=memory)


@define(eq=False)
class Secret:
    """A value that the seat could not work out when it was named. It may be able to later."""

    expression: ex.Expression | None = None
    scene: Scene | None = None
    depth: int = 0  # how many other secrets it rests on, one upon another


class Jumbled(tuple[int, ...]):
    """A list whose items are known, but not their order."""

    __slots__ = ()


class Reckoner(Evaluator):
    def __init__(self, program: Program) -> None:
        super().__init__(program.layout, program.knowledge)
        self._closures: dict[int, Value] = {}
        self._nodes: list[ex.Expression] = []  # kept alive, so that no other gets the identity of one
        self._translating = Lock()  # a server's tables share their game
        self._names: dict[int, tuple[set[int], list[int]]] = {}  # the locals and secret cells that an expression reads

    def work_out(self, node: ex.Expression, scene: Scene) -> Any:
        """Raises `Unknown`. Where the order of a list is not known, it comes `Jumbled` and sorted."""
        value = self._closures.get(id(node)) or self.closure(node)
        scene.work, scene.longest_jumble = scene.allowance, 1
        try:
            first = value(scene)
        except Fault:
            raise Unknown from None
        if scene.longest_jumble == 1:  # as it nearly always is
            return tuple(first) if node.type.many else first
        if _is_one_pile(node):
            return Jumbled(sorted(first))
        first, *others = self.readings(value, scene)
        if all(other == first for other in others):
            return tuple(first) if node.type.many else first
        if not node.type.many or any(sorted(other) != sorted(first) for other in others):
            raise Unknown
        return Jumbled(sorted(first))

    def secret(self, node: ex.Expression, scene: Scene) -> Secret:
        """What stands for a value that the seat cannot work out now."""
        if id(node) not in self._names:
            first = self.layout.first_cell
            variables = [store.number for store in reads(node) if store.sort == "variable"]
            hidden = [at for at in variables if self.layout.graph.variables[at].visibility != "open"]
            self._names[id(node)] = free_locals(node), [cell for at in hidden for cell in range(*first[at : at + 2])]
        slots, cells = self._names[id(node)]
        held = [*(scene.locals[slot] for slot in slots), *(scene.cells[cell] for cell in cells)]
        depth = max((one.depth + 1 for one in held if type(one) is Secret), default=0)
        return Secret(node, scene.snapshot(), depth) if depth < _DEEPEST else Secret()

    def reveal(self, secret: Secret, scene: Scene) -> Any:
        if secret in scene.memory.outcomes:
            return scene.memory.outcomes[secret]
        if not (secret.expression and secret.scene):
            raise Unknown
        secret.scene.memory = scene.memory  # copies of a witness share their secrets
        try:
            return self.work_out(secret.expression, secret.scene)
        except Unknown:
            raise Unknown from None  # a field that is supposed here would not be so there

    def readings(self, value: Value, scene: Scene) -> list[Any]:
        """One for each way of turning the piles whose order is not known, so that each piece has been at each place."""
        found: list[Any] = []
        scene.work, scene.longest_jumble = scene.allowance, 1
        try:
            while len(found) < scene.longest_jumble:
                scene.turned = len(found)
                found.append(list(result) if isinstance(result := value(scene), list | tuple | range) else result)
        except Fault:
            raise Unknown from None
        finally:
            scene.turned = 0
        return found

    def closure(self, node: ex.Expression) -> Value:
        if id(node) not in self._closures:
            with self._translating:
                self._nodes.append(node)
                self._closures[id(node)] = self.value(node)
        return self._closures[id(node)]

    def value(self, node: ex.Expression) -> Value:
        match node:
            case ex.Local(slot=slot) if node.type.many or node.type.sort is Sort.PIECE:
                return self._named(node, lambda p: p.locals[slot])
            case ex.Local(slot=slot):
                return lambda p: self.reveal(held, p) if type(held := p.locals[slot]) is Secret else held  # type: ignore[arg-type]
            case ex.Tally():
                return self._named(node, lambda p: Secret())
            case ex.Compare(operator="==" | "!=") if node.left.type.sort is Sort.PIECE:
                left, right, differs = self.value(node.left), self.value(node.right), node.operator == "!="
                return lambda p: bool(_place_of(left(p), [right(p)], p)) != differs
            case ex.Find() if node.value.type.sort is Sort.PIECE:
                piece, pieces = self.value(node.value), self.value(node.items)
                return lambda p: _place_of(piece(p), pieces(p), p)
            case ex.Fold(operator="count", items=ex.Contents() as contents) if not self._hides_count(contents):
                pile = self.pile(contents)
                return lambda p: len(p.piles[pile(p)])
            case ex.Arithmetic(operator="+" | "-") | ex.Fold(operator="sum" | "count" | "any" | "all"):
                return self._or_by_elimination(node, super().value(node))
            case _:
                return super().value(node)

    def _named(self, node: ex.Expression, held_by: Value) -> Value:
        is_piece = node.type.sort is Sort.PIECE

        def named(p: Any) -> Any:
            if type(held := held_by(p)) is Secret:
                held = self.reveal(held, p)
            if is_piece and p.memory.successors:
                held = p.current(held)
            if type(held) is not Jumbled:
                return held
            p.longest_jumble, turned = max(p.longest_jumble, len(held)), p.turned % len(held)
            return held[turned:] + held[:turned]

        return named

    def _hides_count(self, node: ex.Contents) -> bool:
        return self.layout.graph.zones[node.zone].hides_count

    def _contents(self, node: ex.Contents) -> Value:
        pile_of = self.pile(node)

        def own_contents(p: Any) -> Any:
            if (pile := pile_of(p)) in p.memory.pools.of:
                raise Unknown
            return p.piles[pile]

        if self._hides_count(node):
            return own_contents
        if self.layout.graph.zones[node.zone].visibility != "private":
            return lambda p: p.piles[pile_of(p)]

        def contents(p: Any) -> Any:
            pile, slots = p.piles[pile_of(p)], p.memory.slots
            since = p.memory.lately_placed if p.horizon < sys.maxsize else ()
            jumble = [number for number in pile if not slots[number].is_placed or number in since]
            p.longest_jumble = max(p.longest_jumble, len(jumble))
            if not (jumble and p.turned):
                return pile
            turned = dict(zip(jumble, jumble[p.turned % len(jumble) :] + jumble, strict=False))
            return [turned.get(number, number) for number in pile]

        return contents

    def _read(self, node: ex.Read) -> Value:
        cell, variable = self.cell(node), node.variable

        def read(p: Any) -> Any:
            if variable in p.veiled:
                raise Unknown
            return p.cells[cell(p)]

        return read if self.layout.graph.variables[variable].visibility == "open" else self._named(node, read)

    def _field_test(self, node: ex.Compare) -> None:
        return None

    def _field(self, node: ex.FieldOf) -> Value:
        piece_of, field = self.value(node.piece), node.field

        def read(p: Any) -> Any:
            value = p.memory.slots[number := piece_of(p)].seen[field]
            if value is None and (value := p.supposed.get((number, field))) is None:
                raise Unknown(number, field)
            return value

        def read_changing(p: Any) -> Any:
            slot = p.memory.slots[number := piece_of(p)]
            if p.is_lost(number) or any(number in p.piles[pool] for pool in p.memory.pools.members):
                raise Unknown
            value = p.memory.box.untouched(slot, field) if slot.seen[field] is None else slot.seen[field]
            return read(p) if value is None else value

        return read_changing if self.layout.graph.kinds[node.kind].fields[field].changes else read

    def _or_by_elimination(self, node: ex.Arithmetic | ex.Fold, plain: Value) -> Value:
        """A total over unseen pieces is known if it is known which pieces they are between them, as in one's deck."""

        def total(p: Any) -> Any:
            try:
                return plain(p)
            except Unknown as unknown:
                if unknown.slot is None or p.supposed or (found := self._total(node, p)) is None:
                    raise
                return found

        return total

    def _total(self, node: ex.Arithmetic | ex.Fold, p: Scene) -> int | None:
        unseen: dict[int, list[_Term]] = {}
        try:
            total = self._add_up(node, p, 1, unseen, is_whole=True) + _between_them(unseen, p)
        except Unknown:
            return None
        finally:
            unseen.clear()  # its terms refer to it, which would keep the whole memory for the garbage collector
        return total > 0 if node.operator == "any" else total == 0 if node.operator == "all" else total

    def _add_up(
        self, node: ex.Expression, p: Scene, sign: int, unseen: dict[int, list[_Term]], is_whole: bool = False
    ) -> int:
        """What is known of the total. For each unseen slot, it notes the terms that rest on that."""
        match node:
            case ex.Arithmetic(operator="+" | "-"):
                left = self._add_up(node.left, p, sign, unseen)
                return left + self._add_up(node.right, p, sign if node.operator == "+" else -sign, unseen)
            case ex.Let():
                p.locals[node.slot] = self.closure(node.value)(p)
                return self._add_up(node.body, p, sign, unseen)
            case ex.Fold(items=ex.Each() as each) if node.operator in ("sum", "count") or is_whole:
                return self._add_items(each, node.operator, p, sign, unseen)
            case _ if is_whole:
                raise Unknown
            case _:
                return sign * int(self.closure(node)(p))

    def _add_items(self, each: ex.Each, operator: str, p: Scene, sign: int, unseen: dict[int, list[_Term]]) -> int:
        condition, result, outer = self.closure(each.condition), self.closure(each.result), p.locals.copy()

        def term() -> int:
            if not condition(p):
                return 0
            if isinstance(each.result, ex.Each):
                return self._add_items(each.result, operator, p, sign, unseen)
            return sign * (1 if operator == "count" else int(not result(p)) if operator == "all" else int(result(p)))

        def again(item: int) -> int:
            p.locals[:] = outer
            p.locals[each.slot] = item
            return term()

        if each.result.type.many and not isinstance(each.result, ex.Each):
            raise Unknown
        total = 0
        for item in self.closure(each.source)(p):
            p.locals[each.slot] = item
            try:
                total += term()
            except Unknown as unknown:
                if unknown.slot != item or each.source.type.sort is not Sort.PIECE or each.result.type.many:
                    raise
                unseen.setdefault(item, []).append(again)
        return total


def _is_one_pile(node: ex.Expression) -> bool:
    """Whether it is the contents of a pile that a plain name or number picks, whatever the order of any list."""
    offset = node.offset if isinstance(node, ex.Contents) else None
    offset = offset.offset if isinstance(offset, ex.Read) else offset
    return isinstance(offset, ex.Constant | ex.Local)


def _place_of(piece: int, pieces: Sequence[int], p: Any) -> int:
    """As `Find` gives it. A piece that is lost may be any other that looks like it."""
    p.work -= len(pieces)
    if piece != NONE and p.memory.retired:
        slots, printed = p.memory.slots, p.memory.box.printed[p.memory.slots[piece].kind]
        face = masked(slots[piece].seen, printed)
        for other in pieces:
            if other == piece:
                break
            if other != NONE and (p.is_lost(piece) or p.is_lost(other)) and agree(face, slots[other].seen):
                raise Unknown
    return pieces.index(piece) + 1 if piece in pieces else 0


def _between_them(unseen: dict[int, list[_Term]], p: Scene) -> int:
    """The slots must have no more candidates than they are, and each piece must count the same in any of them."""
    memory: Memory = p.memory
    candidates = memory.candidates(unseen)
    if candidates.bit_count() != len(unseen):
        raise Unknown
    worths: dict[int, int] = {}  # by the set of twins
    tried: dict[object, int] = {}  # slots that the rules cannot tell apart need trying only once
    try:
        for number, terms in unseen.items():
            sort = (*terms, number if number in memory.held else None)
            left = memory.slots[number].candidates & ~tried.get(sort, 0)
            while left:
                twins, face = memory.box.twins[lowest(left)], memory.box.glimpses[lowest(left)]
                p.supposed = {(number, field): value for field, value in enumerate(face) if value is not None}
                if worths.setdefault(twins, worth := sum(term(number) for term in terms)) != worth:
                    raise Unknown
                left, tried[sort] = left & ~twins, tried.get(sort, 0) | twins
    finally:
        p.supposed = {}
    return sum(worth * (twins & candidates).bit_count() for twins, worth in worths.items())
