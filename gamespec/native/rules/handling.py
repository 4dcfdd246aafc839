"""Moving, shuffling and rolling pieces."""

import itertools
from collections.abc import Container, Sequence

from gamespec.native.ir.memory import Row
from gamespec.native.ir.values import Int
from gamespec.native.rules.expressions import Evaluator
from gamespec.native.rules.knowledge import Knowledge
from gamespec.native.rules.lists import Items, stretch
from gamespec.native.rules.world import Pile
from gamespec_compiler.analysis.inventory import faces_of, lookalikes


class Handler:
    """`World.where` is right only for pieces in the `searched` zones."""

    def __init__(self, evaluator: Evaluator, knowledge: Knowledge, searched: Container[int]) -> None:
        self._evaluator, self._knowledge, self._searched = evaluator, knowledge, searched
        self._world, self._code = evaluator.world, evaluator.code

    def transfer_all(self, source: Pile, target: Pile, under: bool) -> None:
        world, sets, count = self._world, self._world.sets, self._world.height(source)
        if source.zone == target.zone or not self._has_set(source):
            self.transfer(source, count, True, target, under)
            return
        if self._has_set(target):
            both = zip(sets.of(source.number, source.kind), sets.of(target.number, source.kind), strict=True)
            sets.set_to(target.number, source.kind, (one | other for one, other in both))
        self._copy(self._make_way(target, count, under), source.start, count, source.kind, exactly=under)
        self._settle(stretch(world.pieces, source.start, count), target)
        self._empty(source)

    def put_one(self, piece: Int, source: Pile, target: Pile, under: bool, is_chosen: bool) -> None:
        self._knowledge.lose_track(source, self._world.chooser.value if is_chosen else None)
        self._remove(source, self._place_of(piece, source), piece)
        self._land(_single(piece), target, under)

    def put_end(self, source: Pile, from_top: bool, target: Pile, under: bool, is_chosen: bool) -> None:
        """As `put` of the top or the bottom piece, which need not be looked for."""
        self._knowledge.lose_track(source, self._world.chooser.value if is_chosen else None)
        self._transfer(source, self._code.int(1), from_top, target, under)

    def transfer(self, source: Pile, count: Int, from_top: bool, target: Pile, under: bool) -> None:
        if count.low == count.high or not self._world.short_size(source.kind):
            self._transfer(source, count, from_top, target, under)
            return
        for is_one in self._code.cases(count == 1):  # many a pile holds just one piece, which goes quicker alone
            self._transfer(source, self._code.int(1) if is_one else count, from_top, target, under)

    def _transfer(self, source: Pile, count: Int, from_top: bool, target: Pile, under: bool) -> None:
        world = self._world
        left = world.height(source) - count
        start = source.start + left if from_top else source.start
        pieces = stretch(world.pieces, start, count)
        self._mark(pieces, source, is_there=False)
        if count.is_always(1):
            pieces = _single(pieces.at(self._code.int(0)))
        elif source.zone == target.zone:
            pieces = self._evaluator.lasting(pieces)
        else:
            self._copy(self._make_way(target, count, under), start, count, source.kind, exactly=under)
            self._arrive(pieces, target)
        if not from_top:
            self._copy(source.start, source.start + count, left, source.kind)
        world.heights[source.number] = left
        if pieces.lasting:
            self._land(pieces, target, under)

    def put(self, pieces: Items, target: Pile, under: bool, is_chosen: bool) -> None:
        world, code = self._world, self._code
        # Two pieces may as well go one after the other, as long as nobody watches.
        if pieces.length.is_always(1) or (pieces.length.is_always(2) and not (under or self._knowledge.tracked)):
            for piece in [pieces.at(code.int(at)) for at in range(pieces.length.high)]:
                self.put_one(piece, self.pile_of(piece, target.kind), target, under, is_chosen)
            return
        lifted, sources = self._evaluator.buffer(), self._evaluator.buffer()
        latest = code.variable(world.lifted)
        for piece in pieces:
            number = world.where[piece]
            if self._has_set(source := world.numbered_pile(number, target.kind)):
                with code.when(number != world.lifted):
                    self._mark(_single(piece), source, is_there=False)
            lifted.add(piece, number != world.lifted)
            sources.add(number, (number != world.lifted) & (number != latest.value))
            world.where[piece], latest.value = world.lifted, number
        for number in sources.items():
            self._evaluator.guard.poll()
            self._close_gaps(world.numbered_pile(number, target.kind))
        self._land(lifted.items(), target, under)

    def deal(self, count: Int, source: Pile, target: Pile) -> None:
        world, dealt = self._world, self._evaluator.buffer()
        with self._code.when(count):
            self._knowledge.forget(source)
        for _ in self._code.count(count):
            place = world.chance.pick(world.height(source))
            piece = world.pieces[source.start + place]
            self._remove(source, place, piece)
            if source.zone == target.zone:
                dealt.add(piece)
            else:
                self._land(_single(piece), target, under=False)
        if source.zone == target.zone:
            self._land(dealt.items(), target, under=False)

    def swap_pieces(self, left: Int, right: Int, kind: int) -> None:
        piles = [self.pile_of(piece, kind) for piece in (left, right)]
        places = [pile.start + self._place_of(piece, pile) for pile, piece in zip(piles, (left, right), strict=True)]
        for pile, piece in zip(piles, (left, right), strict=True):
            self._knowledge.lose_track(pile)
            self._mark(_single(piece), pile, is_there=False)
        for pile, place, piece in zip(piles, places, (right, left), strict=True):
            self._world.pieces[place] = piece
            self._arrive(_single(piece), pile)
        for pile in piles:
            self._knowledge.lose_track(pile)

    def swap_piles(self, left: Pile, right: Pile) -> None:
        with self._code.when(left.number != right.number):
            contents = [self._evaluator.lasting(self._evaluator.contents(pile)) for pile in (left, right)]
            for pieces, target in zip(contents, (right, left), strict=True):
                self._empty(target)
                self._land(pieces, target, under=False)

    def shuffle(self, pile: Pile) -> None:
        self._knowledge.forget(pile)
        self._world.chance.shuffle(self._world.pieces, pile.start, self._world.height(pile))

    def reset(self, kind: int, zones: Sequence[int]) -> None:
        """A place is the number of the piece that started there. Those of one face are chained in their order."""
        world, code, graph = self._world, self._code, self._world.graph
        if not (members := world.members[kind]):
            return
        groups, total = lookalikes(graph.kinds[kind], kind, graph.pieces), len(graph.pieces)
        following = {place: later for group in groups for place, later in itertools.pairwise(group)}
        free, placed = world.memory.array(len(groups), 0, total - 1), world.memory.array(total, 0, total)
        for likeness in code.count(len(groups)):
            free[likeness] = world.memory.table([group[0] for group in groups])[likeness]
        placed.clear(total)  # each is one more than its piece
        for zone in zones:
            for offset in code.count(graph.zones[zone].size):
                for piece in self._evaluator.contents(pile := world.pile(zone, offset)):
                    place = free[likeness := world.likeness(piece, kind)]
                    placed[place] = piece + 1
                    free[likeness] = world.by_piece(kind, [following.get(one, one) for one in members], place)
                self._empty(pile)
        for index in code.count(len(members)):
            with code.when(placed[place := index + members[0]]):
                self._put_back((placed[place] - 1).known_within(0, total - 1), kind, place)

    def _put_back(self, piece: Int, kind: int, place: Int) -> None:
        world, faces = self._world, faces_of(self._world.graph, kind)
        for field, values in world.changing_fields(kind).items():
            values[piece] = world.by_piece(kind, [face[field] for face in faces], place)
        self._knowledge.forget_piece(piece)
        self._land(
            _single(piece), world.numbered_pile(world.memory.table(world.layout.homes)[place], kind), under=False
        )

    def roll(self, pieces: Items, kind: int, field: int) -> None:
        sides = self._world.graph.kinds[kind].fields[field].type.values
        for piece in pieces:
            self.change(piece, kind, field, self._world.chance.pick(len(sides)) + sides.start)

    def change(self, piece: Int, kind: int, field: int, value: Int) -> None:
        self._world.changing[kind, field][piece] = value
        self._knowledge.forget_field(piece, kind, field)

    def pile_of(self, piece: Int, kind: int) -> Pile:
        return self._world.numbered_pile(self._world.where[piece], kind)

    def _place_of(self, piece: Int, pile: Pile) -> Int:
        world, code = self._world, self._code
        if size := world.short_size(pile.kind):
            return Row(world.pieces, pile.start, size).find(piece)
        place = code.variable(0, 0, len(world.members[pile.kind]))
        with code.loop() as found:
            code.jump_if(world.pieces[pile.start + place.value] == piece, found)
            place.value += 1
        return place.value

    def _remove(self, pile: Pile, place: Int, piece: Int) -> None:
        self._mark(_single(piece), pile, is_there=False)
        self._world.heights[pile.number] = left = self._world.height(pile) - 1
        if size := self._world.short_size(pile.kind):
            Row(self._world.pieces, pile.start, size).remove(place)
        else:
            self._copy(pile.start + place, pile.start + place + 1, left - place, pile.kind)

    def _close_gaps(self, pile: Pile) -> None:
        world, kept = self._world, self._code.variable(0)
        self._knowledge.lose_track(pile)
        for piece in self._evaluator.contents(pile):
            world.pieces[pile.start + kept.value] = piece
            kept.value += world.where[piece] != world.lifted
        world.heights[pile.number] = kept.value

    def _copy(self, to: Int, start: Int, count: Int, kind: int, exactly: bool = False) -> None:
        """Unless it is told to be exact, this may spoil the places after the copy."""
        pieces = self._world.pieces
        pieces.copy(to, pieces, start, count if exactly else self._world.short_size(kind) or count)

    def _make_way(self, target: Pile, count: Int, under: bool) -> Int:
        """Returns where the newcomers go."""
        height = self._world.height(target)
        self._world.heights[target.number] = height + count
        if not under:
            return target.start + height
        self._copy(target.start + count, target.start, height, target.kind)
        return target.start

    def _land(self, pieces: Items, target: Pile, under: bool) -> None:
        start = self._make_way(target, pieces.length, under)
        size = self._world.short_size(target.kind) if pieces.length.is_always(1) else 0
        for index in self._code.count(pieces.length):
            piece = pieces.at(index)
            if size:  # a processor is slow to read a row just after writing a part of it
                Row(self._world.pieces, target.start, size).replace(start - target.start, piece)
            else:
                self._world.pieces[start + index] = piece
            self._arrive(_single(piece), target)

    def _empty(self, pile: Pile) -> None:
        self._world.heights[pile.number] = 0
        if self._has_set(pile):
            self._world.sets.set_to(pile.number, pile.kind)

    def _has_set(self, pile: Pile) -> bool:
        return self._world.sets.keeps(pile.zone, pile.kind)

    def _mark(self, pieces: Items, pile: Pile, is_there: bool) -> None:
        for piece in pieces if self._has_set(pile) else ():
            self._world.sets.mark(pile.number, pile.kind, piece, is_there)

    def _arrive(self, pieces: Items, target: Pile) -> None:
        self._mark(pieces, target, is_there=True)
        self._settle(pieces, target)

    def _settle(self, pieces: Items, target: Pile) -> None:
        where = self._world.where
        if not (self._knowledge.tracked or target.zone is None or target.zone in self._searched):
            return
        if not self._knowledge.tracked and pieces.length.low < pieces.length.high:
            # Whether a pile has one piece or none is hard to guess, so the first goes without a branch.
            where[(pieces.length > 0).select(pieces.at(self._code.int(0)), where.size - 1)] = target.number
            pieces = pieces.part(self._code.int(1), (pieces.length - 1).at_least(0))
        for piece in pieces:
            where[piece] = target.number
            self._knowledge.grant(piece, target)


def _single(piece: Int) -> Items:
    return Items(piece.code.int(1), lambda _: piece)
