"""Writing the code that works out an expression."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

from gamespec.native.ir.code import Variable
from gamespec.native.ir.values import HIGHEST, LOWEST, Int
from gamespec.native.rules import folds, shortcuts
from gamespec.native.rules.groups import group
from gamespec.native.rules.guard import Guard, weight
from gamespec.native.rules.lists import Buffer, Items, stretch
from gamespec.native.rules.ranking import rank
from gamespec.native.rules.recursion import Recursive
from gamespec.native.rules.sifting import Sieve
from gamespec.native.rules.world import Pile, World
from gamespec_compiler import limits
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.expressions import Expression


class _Memo(NamedTuple):
    is_known: Variable
    value: Variable
    work: Variable  # the interpreter works it out, and pays, each time


class Evaluator:
    def __init__(self, world: World, guard: Guard) -> None:
        self.world, self.guard, self.code = world, guard, world.code
        self.locals: dict[int, Any] = {}  # an `Int` or `Items` for each slot
        self._memos: dict[int, _Memo] = {}  # by the `id` of an expression

    def buffer(self) -> Buffer:
        return Buffer(self.world.memory, self.guard)

    def lasting(self, items: Items) -> Items:
        """The list as it is now."""
        return items if items.lasting else self.buffer().extend(items).items()

    def pile(self, node: ex.Contents) -> Pile:
        return self.world.pile(node.zone, self.offset(node.offset, self.world.graph.zones[node.zone].size))

    def contents(self, pile: Pile) -> Items:
        world = self.world
        return Items(world.height(pile), lambda at: world.pieces[pile.start + at], lasting=False, is_pile=True)

    def cost(self, *nodes: Expression) -> float:
        lengths = {slot: bound.length.high for slot, bound in self.locals.items() if isinstance(bound, Items)}
        return sum(shortcuts.cost(node, self._memos, lengths, self.world.sets.question) for node in nodes)

    def offset(self, node: Expression, size: int) -> Int:
        """It is in range if it is wanted, and is forced into range if not."""
        value = self.value(node)
        return value if self.guard.is_wanted.is_always(1) else value.at_least(0).at_most(size - 1)

    @contextmanager
    def remembering(self, slot: int, *body: Expression) -> Iterator[None]:
        """Goes round a loop over the slot. What is the same each time is worked out when it is first wanted."""
        outer, variable = self._memos, self.code.variable
        loops = (node for node in shortcuts.invariants(slot, *body) if not self.world.sets.question(node))
        fresh = (node for node in loops if id(node) not in outer)
        self._memos = outer | {id(node): _Memo(variable(0, 0, 1), variable(0), variable(0)) for node in fresh}
        yield
        self._memos = outer

    def value(self, node: Expression) -> Int:
        if not (memo := self._memos.get(id(node))):
            return cast(Int, self._work_out(node))
        guard, charges = self.guard, self.guard.charges
        with guard.when_wanted(memo.is_known.value == 0):
            before = guard.work.value
            memo.is_known.value, memo.value.value = 1, (value := cast(Int, self._work_out(node)))
            memo.work.value, guard.work.value = before - guard.work.value, before
        if guard.charges > charges:
            guard.spend_now(memo.work.value)
        return memo.value.value.known_within(min(0, value.low), max(0, value.high))

    def items(self, node: Expression) -> Items:
        return cast(Items, self._work_out(node))

    def _work_out(self, node: Expression) -> Any:
        """`Items` if its type is a list, and otherwise an `Int`."""
        world = self.world
        match node:
            case ex.Constant():
                return self.code.int(node.value)
            case ex.OptionValue():
                return world.options[node.option].value
            case ex.Local():
                return self.locals[node.slot]
            case ex.Tally():
                return world.tally[node.site]
            case ex.Read() if node.type.many:
                offset, lengths = self.value(node.offset), world.list_lengths[node.variable]
                return stretch(world.cells[node.variable], offset * lengths.high, lengths[offset])
            case ex.Read():
                return world.cells[node.variable][self.offset(node.offset, world.cells[node.variable].size)]
            case ex.FieldOf():
                return world.field(self.offset(node.piece, len(world.graph.pieces)), node.kind, node.field)
            case ex.Arithmetic() | ex.Compare():
                return self._operate(node)
            case ex.Either():
                return self._collect(node) if node.type.many else self._either(node)
            case ex.Within():
                return self.guard.within(self.value(node.value), node.low, node.high)
            case ex.Let():
                return (self.items if node.type.many else self.value)(self._enter(node))
            case ex.Fold(items=ex.Each() as each) if question := world.sets.question(node):
                return Sieve(self, question).fold(node.operator, each)
            case ex.Fold(operator="any" | "all" | "first", items=ex.Each() | ex.EachSubset() as items):
                return folds.search(self, node.operator, items)
            case ex.Fold(operator="first" | "last"):
                listed = self.items(node.items)
                self.guard.fail_if(listed.length == 0)
                at = self.code.int(0) if node.operator == "first" else listed.length - 1
                return listed.at(at if self.guard.is_wanted.is_always(1) else at.at_least(0))
            case ex.Fold(operator="count") if not isinstance(node.items, ex.Each | ex.EachSubset | ex.Let):
                return self.items(node.items).length
            case ex.Fold():
                return folds.fold(self, node)
            case ex.Item():
                listed, position = self.items(node.items), self.value(node.position)
                self.guard.fail_if((position < 1) | (position > listed.length))
                return listed.at(position - 1)
            case ex.Find():
                return folds.find(self, self.value(node.value), self.items(node.items))
            case ex.Contents():
                return self.contents(self.pile(node))
            case ex.Range():
                return self._range(self.value(node.low), self.value(node.high))
            case ex.Listing():
                return self._listing([self.value(item) for item in node.items])
            case ex.Slice():
                whole, count = self.items(node.items), self.value(node.count)
                self.guard.fail_if((count < 0) | (count > whole.length))
                count = count.known_within(0, whole.length.high)
                self.guard.spend(count)
                return whole.part(whole.length - count if node.from_end else self.code.int(0), count)
            case ex.Lookup():
                return self.row(node.table, self.offset(node.index, len(node.table)))
            case ex.Group():
                return group(self, node)
            case ex.Ranked():
                return self._ranked(node)
            case ex.Join(left=ex.Slice(items=ex.Local()), right=ex.Slice(items=ex.Local())):  # as `around` makes
                return self._joined(self.items(node.left), self.items(node.right))
            case ex.Join() | ex.Each() | ex.EachSubset():
                return self._collect(node)
            case ex.Recursion() | ex.Again():
                if isinstance(node, ex.Recursion) and node.key not in world.recursions:
                    world.recursions[node.key] = Recursive(world, node)
                    world.recursions[node.key].define(type(self))
                return world.recursions[node.key].call(self, node.arguments)

    def stream(self, node: Expression) -> Iterator[tuple[Int, Int]]:
        """A loop over a list that need not be stored: each item, and whether it belongs. Do not leave it early."""
        if isinstance(node, ex.Let):
            yield from self.stream(self._enter(node))
        elif isinstance(node, ex.Each | ex.EachSubset):
            yield from folds.each(self, node, lazy=False)
        else:
            for item in self.items(node):
                yield item, self.code.int(1)

    def _enter(self, node: ex.Let) -> Expression:
        self.locals[node.slot] = self.items(node.value) if node.value.type.many else self.value(node.value)
        return node.body

    def _operate(self, node: ex.Arithmetic | ex.Compare) -> Int:
        left, right = self.value(node.left), self.value(node.right)
        if node.operator in ("/", "mod"):
            self.guard.fail_if(right == 0)
        operate: Any = ex.OPERATORS[node.operator]
        return self.guard.within(operate(left, right), -limits.NUMBER, limits.NUMBER)

    def _either(self, node: ex.Either) -> Int:
        condition = self.value(node.condition)
        cost = self.cost(node.then, node.otherwise)
        is_foreseen = self.code.current.repeats > 1 and cost > shortcuts.TRIFLE and shortcuts.is_steady(node.condition)
        if not is_foreseen and (cost <= shortcuts.CHEAP or not self.guard.is_wanted.is_always(1)):
            with self.guard.only_if(condition):
                then = self.value(node.then)
            with self.guard.only_if(condition ^ 1):
                return condition.select(then, self.value(node.otherwise))
        result, low, high = self.code.variable(), HIGHEST, LOWEST
        for holds in self.code.cases(condition):
            result.value = value = self.value(node.then if holds else node.otherwise)
            low, high = min(low, value.low), max(high, value.high)
        return result.value.known_within(low, high)

    def _range(self, low: Int, high: Int) -> Items:
        length = self.guard.within((high - low + 1).at_least(0), 0, limits.LIST_LENGTH)
        return Items(length, lambda index: (low + index).known_within(low.low, high.high))

    def _listing(self, values: list[Int]) -> Items:
        length = self.code.int(len(values))
        if len(values) == 1:
            return Items(length, lambda _: values[0])
        if all(value.low == value.high for value in values):
            return stretch(self.world.memory.table([value.low for value in values]), 0, length, lasting=True)
        buffer = self.buffer()
        for value in values:
            buffer.add(value)
        return Items(length, buffer.items().at)

    def row(self, rows: tuple[tuple[int, ...], ...], index: Int) -> Items:
        table, lengths = self.world.memory.table, [len(row) for row in rows]
        start = index * lengths[0] if len(set(lengths)) == 1 else table([0, *itertools.accumulate(lengths)])[index]
        return stretch(table([item for row in rows for item in row]), start, table(lengths)[index], lasting=True)

    def _joined(self, left: Items, right: Items) -> Items:
        """Without a copy, for which two loops would each end where the processor does not expect it."""

        def at(index: Int) -> Int:
            is_left = index < left.length
            return is_left.select(left.at_if(is_left, index), right.at_if(is_left ^ 1, index - left.length))

        self.guard.spend(length := self.guard.within(left.length + right.length, 0, limits.LIST_LENGTH))
        return Items(length, at, left.lasting and right.lasting)

    def _collect(self, node: ex.Either | ex.Join | ex.Each | ex.EachSubset) -> Items:
        buffer = self.buffer()

        def add(part: Expression) -> None:
            for item, wanted in self.stream(part):
                buffer.add(item, wanted)

        if isinstance(node, ex.Either):
            for holds in self.code.cases(self.value(node.condition)):
                add(node.then if holds else node.otherwise)
        elif isinstance(node, ex.Join):
            add(node.left)
            add(node.right)
            self.guard.spend(buffer.items().length)
        else:
            add(node)
        return buffer.items()

    def _ranked(self, node: ex.Ranked) -> Items:
        def key_of(item: Int) -> Items:
            self.locals[node.slot] = item
            key = self.items(node.key)
            self.guard.fail_if(key.length > limits.LIST_LENGTH)
            self.guard.spend(key.length)
            return key

        source = self.items(node.source)
        self.guard.spend(source.length * weight(node.key))
        return rank(self.world.memory, self.guard, source, key_of)
