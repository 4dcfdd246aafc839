"""Writing the code of an effect."""

from collections.abc import Callable, Sequence

from gamespec.interpreter.effects import PER_PIECE
from gamespec.native.ir.values import Int
from gamespec.native.rules.expressions import Evaluator
from gamespec.native.rules.guard import weight
from gamespec.native.rules.handling import Handler
from gamespec.native.rules.knowledge import Knowledge
from gamespec.native.rules.lists import Items
from gamespec.native.rules.shortcuts import CHEAP
from gamespec.native.rules.world import Pile
from gamespec_compiler.analysis.access import SOME_ZONE, is_end_of_pile, only_put_of, reads, writes
from gamespec_compiler.analysis.inventory import is_piece, kind_of
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph.expressions import Contents, Either, Expression, Fold, Listing, Local, Read
from gamespec_compiler.graph.rules import MoveRule


class Executor:
    def __init__(
        self,
        evaluator: Evaluator,
        knowledge: Knowledge,
        handler: Handler,
        leave: Callable[[fx.Jump | fx.End], None],
        notice: Callable[[fx.Effect], None],
        count: Callable[[int], None],
    ) -> None:
        """`leave` writes the way out of a state, `notice` what must go with a change, and `count` a site's tally."""
        self._evaluator, self._knowledge, self._handler = evaluator, knowledge, handler
        self._leave, self._notice, self._count = leave, notice, count
        self._world, self._code, self._guard = evaluator.world, evaluator.code, evaluator.guard
        self._value, self._items = evaluator.value, evaluator.items
        self.homes: dict[int, Pile] = {}  # by slot: where its piece still lies, so that it need not be looked up

    def block(self, effects: tuple[fx.Effect, ...]) -> None:
        for effect in effects:
            self._effect(effect)

    def _effect(self, node: fx.Effect) -> None:
        evaluator, world, handler, pile = self._evaluator, self._world, self._handler, self._evaluator.pile
        if not isinstance(node, fx.If | fx.For | fx.Action):
            self._notice(node)
        homes, self.homes = self.homes, self._homes_after(node)
        match node:
            case fx.Say():
                pass
            case fx.Bind() if node.value.type.many:
                evaluator.locals[node.slot] = items = evaluator.lasting(self._items(node.value))
                self._guard.spend(items.length)
            case fx.Bind():
                evaluator.locals[node.slot] = self._value(node.value)
            case fx.If(otherwise=()) if all(map(self._is_cheap_assignment, node.then)):
                self._assign_if(self._value(node.condition), node.then)
            case fx.If():
                for holds in self._code.cases(self._value(node.condition)):
                    self.block(node.then if holds else node.otherwise)
            case fx.For(items=Contents() as contents) if put := only_put_of(node):
                self._notice(put)
                source = pile(contents)
                each = weight(*node.body) + PER_PIECE + len(world.members[source.kind])
                self._guard.spend(world.height(source) * each)
                self._knowledge.lose_track(source)
                handler.transfer_all(source, pile(put.target), under=False)
            case fx.For():
                items = evaluator.lasting(self._items(node.items))
                self._guard.spend(items.length * weight(*node.body))
                for evaluator.locals[node.slot] in items:
                    self.block(node.body)
            case fx.Action():
                self.block(node.body)
            case fx.Jump() | fx.End():
                self._leave(node)
            case fx.Show():
                self._knowledge.show(self._pieces(node.pieces), node.fields, self._items(node.audience))
            case fx.Assign() if node.target.type.many:
                self._assign_list(node.target, self._evaluator.lasting(self._items(node.value)))
            case fx.Assign():
                world.cells[node.target.variable][self._value(node.target.offset)] = self._value(node.value)
            case fx.RollVariable(target=target):
                sides = target.type.values
                world.cells[target.variable][self._value(target.offset)] = world.chance.pick(len(sides)) + sides.start
            case fx.Shuffle():
                self._shuffle(node.target)
            case fx.Transfer(count=None):
                source = pile(node.source)
                self._guard.spend(world.height(source) + PER_PIECE)
                handler.transfer_all(source, pile(node.target), node.under)
            case fx.Transfer():
                assert node.count
                source = pile(node.source)
                count = self._supply(source, node.count)
                self._guard.spend(count + PER_PIECE)
                handler.transfer(source, count, node.from_top, pile(node.target), node.under)
            case fx.Deal():
                source = pile(node.source)
                count = self._supply(source, node.count)
                self._guard.spend(count * PER_PIECE + world.height(source))
                handler.deal(count, source, pile(node.target))
            case fx.Put(pieces=Listing(items=[piece])) if is_end_of_pile(piece):
                self._charge_for(self._code.int(1), node.pieces)
                self._put_end(piece, node)
            case fx.Put(pieces=Listing(items=[Local(slot=slot) as piece])) if slot in homes:
                self._charge_for(self._code.int(1), node.pieces)
                handler.put_one(self._value(piece), homes[slot], pile(node.target), node.under, node.is_chosen)
            case fx.Put():
                handler.put(self._pieces(node.pieces), pile(node.target), node.under, node.is_chosen)
            case fx.SwapPieces():
                self._charge_for(self._code.int(2), node.left)
                handler.swap_pieces(self._value(node.left), self._value(node.right), kind_of(world.graph, node.left))
            case fx.SwapPiles():
                handler.swap_piles(self._whole_pile(node.left), self._whole_pile(node.right))
            case fx.SetField():
                handler.change(self._value(node.piece), node.kind, node.field, self._value(node.value))
            case fx.Reveal():
                self._reveal(node)
            case fx.Reset():
                self._guard.spend(len(world.layout.piles_of(node.zones)) + len(world.members[node.kind]) * PER_PIECE)
                handler.reset(node.kind, node.zones)
            case fx.RollField():
                handler.roll(self._pieces(node.pieces), node.kind, node.field)

    def make_known(self, rule: MoveRule, seat: Int, arguments: Sequence[Int | Items]) -> None:
        """As the interpreter's function of that name."""
        for parameter, value in zip(rule.parameters, arguments, strict=True):
            if is_piece(parameter) and self._knowledge.tracked and rule.step == "whole":
                for piece in value if isinstance(value, Items) else [value]:
                    pile = self._handler.pile_of(piece, kind_of(self._world.graph, parameter.source))
                    self._knowledge.lose_track(pile, keeper=seat)
        self._count(rule.site)

    def _homes_after(self, node: fx.Effect) -> dict[int, Pile]:
        """A loop may come round again, so all that it does counts from its start."""
        if not self.homes or isinstance(node, fx.If | fx.Action):
            return self.homes
        changed = reads(node.items) if isinstance(node, fx.For) and only_put_of(node) else writes(node)
        is_anywhere = SOME_ZONE in changed
        return {slot: pile for slot, pile in self.homes.items() if not (is_anywhere or ("zone", pile.zone) in changed)}

    def _put_end(self, piece: Expression, node: fx.Put) -> None:
        if isinstance(piece, Either):
            for holds in self._code.cases(self._value(piece.condition)):
                self._put_end(piece.then if holds else piece.otherwise, node)
            return
        assert isinstance(piece, Fold) and isinstance(piece.items, Contents)
        source, target = self._evaluator.pile(piece.items), self._evaluator.pile(node.target)
        self._guard.fail_if(self._world.height(source) == 0)
        self._handler.put_end(source, piece.operator == "last", target, node.under, node.is_chosen)

    def _reveal(self, node: fx.Reveal) -> None:
        seat, which = self._value(node.seat), self._value(node.which)
        for at, move in enumerate(self._world.graph.gathered[index] for index in node.moves):
            with self._code.when(which == at):
                noted = [self._items(one) if one.type.many else self._value(one) for one in move.arguments]
                self._guard.spend(weight(*move.arguments))
                self.make_known(move.rule, seat, noted)

    def _shuffle(self, target: Contents | Read) -> None:
        if isinstance(target, Contents):
            self._handler.shuffle(self._whole_pile(target))
            return
        offset, lengths = self._value(target.offset), self._world.list_lengths[target.variable]
        self._guard.spend(lengths[offset] * PER_PIECE)
        self._world.chance.shuffle(self._world.cells[target.variable], offset * lengths.high, lengths[offset])

    def _is_cheap_assignment(self, node: fx.Effect) -> bool:
        return isinstance(node, fx.Say) or (
            isinstance(node, fx.Assign) and self._evaluator.cost(node.value, node.target) <= CHEAP / 4
        )

    def _assign_if(self, condition: Int, effects: tuple[fx.Effect, ...]) -> None:
        """With no branch."""
        for node in effects:
            if isinstance(node, fx.Assign):
                self._notice(node)
                cells = self._world.cells[node.target.variable]
                with self._guard.only_if(condition):
                    value, offset = self._value(node.value), self._evaluator.offset(node.target.offset, cells.size)
                cells[offset] = condition.select(value, cells[offset])

    def _assign_list(self, target: Read, items: Items) -> None:
        offset, lengths = self._value(target.offset), self._world.list_lengths[target.variable]
        lengths[offset] = length = self._guard.within(items.length, 0, lengths.high)
        self._guard.spend(length)
        for index in self._code.count(length):
            self._world.cells[target.variable][offset * lengths.high + index] = items.at(index)

    def _supply(self, source: Pile, wanted: Expression) -> Int:
        count, height = self._value(wanted), self._world.height(source)
        self._guard.fail_if((count < 0) | (count > height))
        return count.known_within(0, height.high)

    def _pieces(self, node: Expression) -> Items:
        pieces = self._items(node)
        self._charge_for(pieces.length, node)
        return pieces

    def _charge_for(self, count: Int, pieces: Expression) -> None:
        self._guard.spend(count * PER_PIECE + len(self._world.members[kind_of(self._world.graph, pieces)]))

    def _whole_pile(self, node: Contents) -> Pile:
        pile = self._evaluator.pile(node)
        self._guard.spend(self._world.height(pile) * PER_PIECE)
        return pile
