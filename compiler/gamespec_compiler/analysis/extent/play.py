"""Playing roughly: following a few variables and the sizes of a few zones, and going every way that they allow."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, cast

from gamespec_compiler.analysis.access import Store, store_of, writes
from gamespec_compiler.analysis.bounds import Interval, arithmetic, chances, of_type, pile_of
from gamespec_compiler.analysis.extent.steering import Steering
from gamespec_compiler.analysis.extent.values import (
    MAYBE,
    NO,
    YES,
    Pile,
    RoughValues,
    SomePiece,
    Value,
    clamped,
    exactly,
    length,
    mixed,
)
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.rules import Condition, Decision, MoveRule
from gamespec_compiler.graph.types import Sort, Type
from gamespec_compiler.graph.walk import walk

_MOST_CASES = 16  # into which the value of a pointer is split
_MOST_LAPS = 50  # of a loop without decisions, before it is taken to make picks without end
_CELLS_LEFT = Store("variable", -1)  # of all the boards that are being filled


class Sketch:
    """What is known at one point of play. It never changes."""

    __slots__ = ("_hash", "known", "stores")

    def __init__(self, stores: Mapping[Store, tuple[Value, ...]], known: Mapping[int, Value]) -> None:
        self.stores, self.known = stores, known
        self._hash = hash((*stores.values(), frozenset(known.items())))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sketch) and (self.stores, self.known) == (other.stores, other.known)

    def with_local(self, slot: int, value: Value) -> "Sketch":
        return Sketch(self.stores, {**self.known, slot: value})

    def with_cell(self, store: Store, offset: int, value: Value) -> "Sketch":
        if not (cells := self.stores.get(store)):
            return self
        return Sketch({**self.stores, store: (*cells[:offset], value, *cells[offset + 1 :])}, self.known)


class RoughPlace(NamedTuple):
    state: int
    sketch: Sketch


_Ways = dict[Sketch, float]  # each with the most picks on the way to it


class RoughPlay:
    def __init__(self, values: RoughValues, steering: Steering) -> None:
        self._values, self._steering, self._graph = values, steering, values.graph
        followed = (
            (self._graph.zones if one.sort == "zone" else self._graph.variables)[one.number] for one in steering.stores
        )
        self._weight = 2 + sum(stored.size for stored in followed) // 16  # the work of making one sketch
        self._heights = Counter((piece.zone, piece.offset) for piece in self._graph.pieces)  # at the start
        self._matters: dict[int, bool] = {}  # by the id of an effect
        self._leaving: list[tuple[fx.Jump | fx.End, _Ways]] = []
        self.ends: set[Sketch] = set()

    def steps_from(self, place: RoughPlace | None) -> Iterable[tuple[RoughPlace | None, float]]:
        """From a decision, or from the start, to each next decision or end."""
        if place is None:
            return self._settle([(0, self._run(self._graph.opening, {self._laid_out(): 0}))])
        decision = self._graph.states[place.state].decision
        for rule in decision.moves if decision else ():
            self._run(rule.effects, dict.fromkeys(self._choices(rule, place.sketch), 0))
        return self._settle([])

    def _laid_out(self) -> Sketch:
        stores: dict[Store, tuple[Value, ...]] = {_CELLS_LEFT: (exactly(self._steering.cells),)}
        for store in sorted(self._steering.stores):
            if store.sort == "zone":
                stores[store] = tuple(
                    exactly(self._heights[store.number, at]) for at in range(self._graph.zones[store.number].size)
                )
            else:
                variable = self._graph.variables[store.number]
                stores[store] = (
                    _as_held(() if variable.type.many else exactly(variable.default), variable.type),
                ) * variable.size
        return Sketch(stores, {})

    def _settle(self, entering: list[tuple[int, _Ways]]) -> Iterable[tuple[RoughPlace | None, float]]:
        steps: dict[RoughPlace | None, float] = {}
        entered: dict[RoughPlace, tuple[float, int]] = {}
        while entering or self._leaving:
            leaving, self._leaving = self._leaving, []
            for way_out, ways in leaving:
                if isinstance(way_out, fx.Jump):
                    entering.append((way_out.state, ways))
                elif ways:
                    self.ends |= {Sketch(sketch.stores, {}) for sketch in ways}
                    steps[None] = max(steps.get(None, 0), *ways.values())
            for state, ways in entering:
                fresh: _Ways = {}
                for sketch, picks in self._on_entry(state, ways).items():
                    before, laps = entered.get(RoughPlace(state, sketch), (-1, 0))
                    if picks > before:
                        fresh[sketch] = math.inf if laps > _MOST_LAPS else picks
                        entered[RoughPlace(state, sketch)] = fresh[sketch], laps + 1
                arrived, decision = (
                    self._run(self._graph.states[state].effects, fresh),
                    self._graph.states[state].decision,
                )
                if decision and decision.is_midway:
                    self._pick_items(decision, arrived)
                    continue
                for sketch, picks in _without_locals(arrived).items():
                    steps[RoughPlace(state, sketch)] = max(picks, steps.get(RoughPlace(state, sketch), 0))
            entering = []
        return steps.items()

    def _pick_items(self, decision: Decision, ways: _Ways) -> None:
        """All the items of a subset at once, since they are part of one move."""
        adding, closing = decision.moves
        gathered, source = self._graph.gathered[adding.gathers], adding.parameters[0].source
        amount = gathered.rule.parameters[adding.first_argument].amount
        for sketch, picks in ways.items():
            runs = self._values.runs(source, sketch.stores, {})
            fewest, most = (self._values.number(end, sketch.stores, {}) for end in amount)
            count = Interval(max(0, fewest.low), min(most.high, length(runs).high))
            if count.low <= count.high:
                picked = tuple(mixed(runs, source.type, count))
                for after in self._assign(gathered.arguments[adding.first_argument], picked, sketch):
                    self._run(closing.effects, dict.fromkeys(self._choices(closing, after), picks))

    def _on_entry(self, state: int, ways: _Ways) -> _Ways:
        """Forgets the locals, and whatever no later rule names, since those would only keep alike ways apart."""
        live = (self._steering.live[state] if self._steering.live else self._steering.stores) | {_CELLS_LEFT}
        return _merged(
            (Sketch({store: held for store, held in one.stores.items() if store in live}, {}), picks)
            for one, picks in ways.items()
        )

    def _choices(self, rule: MoveRule, sketch: Sketch) -> list[Sketch]:
        sketches = [sketch] if self._may_hold(rule.conditions, sketch) else []
        for parameter in rule.parameters:
            chosen = []
            for one in sketches:
                runs = self._values.runs(parameter.source, one.stores, one.known)
                if parameter.slot not in self._steering.slots:
                    runs = mixed(runs, parameter.source.type)
                for item, _ in runs:
                    value = SomePiece(item.piles, parameter.slot) if isinstance(item, SomePiece) else item
                    self._values.spend(self._weight)
                    chosen.append(one.with_local(parameter.slot, value))
            sketches = [one for one in chosen if self._may_hold(parameter.conditions, one)]
        return sketches

    def _may_hold(self, conditions: tuple[Condition, ...], sketch: Sketch) -> bool:
        return all(self._test(condition.test, sketch) != NO for condition in conditions)

    def _test(self, condition: ex.Expression, sketch: Sketch) -> Interval:
        if id(condition) in self._steering.ignored:
            return MAYBE
        return self._values.number(condition, sketch.stores, sketch.known)

    def _run(self, block: tuple[fx.Effect, ...], ways: _Ways) -> _Ways:
        """Gives the ways that reach its end. Those that leave it are added to `_leaving`."""
        for effect in block:
            if not ways:
                break
            if not self._does_matter(effect):
                continue
            self._values.spend(sum(self._weight + len(sketch.known) // 8 for sketch in ways))
            match effect:
                case fx.Jump() | fx.End():
                    self._leaving.append((effect, ways))
                    ways = {}
                case fx.If():
                    tested = [(sketch, picks, self._test(effect.condition, sketch)) for sketch, picks in ways.items()]
                    then = self._run(effect.then, {sketch: picks for sketch, picks, holds in tested if holds != NO})
                    otherwise = {sketch: picks for sketch, picks, holds in tested if holds != YES}
                    ways = _merged([*then.items(), *self._run(effect.otherwise, otherwise).items()])
                case fx.For():
                    ways = _merged(way for one in ways.items() for way in self._loop(effect, *one).items())
                case fx.Action():
                    ways = self._run(effect.body, ways)
                case _:
                    ways = _merged(
                        (after, picks + more) for one, picks in ways.items() for after, more in self._do(effect, one)
                    )
        return ways

    def _does_matter(self, effect: fx.Effect) -> bool:
        if id(effect) not in self._matters:
            self._matters[id(effect)] = (
                isinstance(effect, fx.Bind)
                or any(store.sort == "zone" or store in self._steering.stores for store in writes(effect))
                or any(
                    isinstance(part, fx.Jump | fx.End) or id(part) in self._steering.fillings for part in walk(effect)
                )
                or bool(chances(self._graph, effect))
            )
        return self._matters[id(effect)]

    def _loop(self, loop: fx.For, sketch: Sketch, picks: float) -> _Ways:
        ways = {sketch: picks}
        for item, count in self._values.runs(loop.items, sketch.stores, sketch.known):
            if isinstance(item, SomePiece):
                item = SomePiece(item.piles if _pieces_wait_their_turn(loop) else None)
            done: _Ways = {} if count.low else ways
            for lap in range(1, count.high + 1):
                before, bound = ways, _merged((one.with_local(loop.slot, item), made) for one, made in ways.items())
                # What the body has bound is over, and would only keep alike ways apart.
                ways = _merged(
                    (Sketch(one.stores, {slot: one.known[slot] for slot in sketch.known}), made)
                    for one, made in self._run(loop.body, bound).items()
                )
                self._values.spend(self._weight * (1 + len(ways)))
                if lap >= count.low or ways == before:
                    done = _merged([*done.items(), *ways.items()])
                if ways == before:
                    break
            ways = done
        return ways

    def _do(self, effect: fx.Effect, sketch: Sketch) -> Iterator[tuple[Sketch, int]]:
        """All that a plain effect can lead to, each with the most picks that it makes."""
        values, at = self._values, (sketch.stores, sketch.known)
        match effect:
            case fx.Bind() if id(effect.value) in self._steering.ignored:
                yield sketch, 0
            case fx.Bind():
                value = values.value(effect.value, *at)
                if isinstance(value, SomePiece) and effect.slot in self._steering.arguments:
                    value = SomePiece(value.piles, effect.slot)
                yield sketch.with_local(effect.slot, value), 0
            case fx.Assign() if id(effect) in self._steering.fillings:
                if cells := cast(Interval, sketch.stores[_CELLS_LEFT][0]).high:
                    yield sketch.with_cell(_CELLS_LEFT, 0, exactly(cells - 1)), 0
            case fx.Assign():
                yield from (
                    (after, 0) for after in self._assign(effect.target, values.value(effect.value, *at), sketch)
                )
            case fx.RollVariable(target=target):
                yield from ((after, 1) for after in self._assign(target, of_type(target.type.present), sketch))
            case fx.Shuffle(target=target):
                runs = values.runs(target, *at)
                afters = (
                    self._assign(target, tuple(mixed(runs, target.type)), sketch)
                    if isinstance(target, ex.Read)
                    else [sketch]
                )
                yield from ((after, max(0, length(runs).high - 1)) for after in afters)
            case fx.RollField():
                yield sketch, length(values.runs(effect.pieces, *at)).high
            case fx.Transfer() | fx.Deal():
                yield from self._take(effect, sketch)
            case fx.Put():
                yield from ((after, 0) for after in self._put(effect, sketch))
            case fx.SwapPiles():
                for left in self._piles(effect.left, sketch):
                    for right in self._piles(effect.right, sketch):
                        after = self._resized(sketch, left, values.size(right, sketch.stores))
                        yield _with_pieces_lost(self._resized(after, right, values.size(left, sketch.stores))), 0
            case fx.Reset():
                yield _with_pieces_lost(self._reset(effect, sketch)), 0
            case fx.SwapPieces():
                yield _with_pieces_lost(sketch), 0
            case fx.SetField() | fx.Reveal() | fx.Show() | fx.Say():
                yield sketch, 0
            case fx.If() | fx.For() | fx.Action() | fx.Jump() | fx.End():
                raise AssertionError(f"`{effect.text}` is no plain effect")

    def _assign(self, target: ex.Read, value: Value, sketch: Sketch) -> list[Sketch]:
        store, value = store_of(target), _as_held(value, target.type)
        cases = [value]
        if store not in sketch.stores:
            return [sketch]
        if isinstance(value, Interval):
            cases = [value := clamped(value, of_type(self._graph.variables[target.variable].type))]
            if store in self._steering.pointers and value.high - value.low < _MOST_CASES:
                cases = [exactly(one) for one in range(value.low, value.high + 1)]
        offsets = self._values.offsets(target, sketch.stores, sketch.known)
        self._values.spend(len(offsets) * len(cases) * self._weight)
        return [sketch.with_cell(store, offset, case) for offset in offsets for case in cases]

    def _piles(self, place: ex.Contents, sketch: Sketch) -> list[Pile]:
        """Those that it may be. In a zone that is not followed, any one stands for all."""
        offsets = self._values.offsets(place, sketch.stores, sketch.known)
        return [(place.zone, offset) for offset in (offsets if store_of(place) in sketch.stores else [0])]

    def _take(self, effect: fx.Transfer | fx.Deal, sketch: Sketch) -> Iterator[tuple[Sketch, int]]:
        for source in self._piles(effect.source, sketch):
            size = self._values.size(source, sketch.stores)
            count = self._values.number(effect.count, sketch.stores, sketch.known) if effect.count else size
            if count.low > size.high:
                continue  # play fails here
            count = clamped(count, Interval(0, size.high))
            left = self._resized(sketch, source, arithmetic("-", size, count) if effect.count else NO)
            picks = max(0, min(count.high, size.high - 1)) if isinstance(effect, fx.Deal) else 0
            for target in self._piles(effect.target, sketch):
                yield (
                    _with_pieces_moved(self._grown(left, target, count), [SomePiece(frozenset([source]))], target),
                    picks,
                )

    def _put(self, effect: fx.Put, sketch: Sketch) -> Iterator[Sketch]:
        runs, left = self._values.runs(effect.pieces, sketch.stores, sketch.known), sketch
        pieces = [item if isinstance(item, SomePiece) else SomePiece() for item, _ in runs]
        arguments = {piece.argument for piece in pieces} - {None}
        is_subset = isinstance(effect.pieces, ex.Local) and effect.pieces.slot in self._steering.arguments
        are_distinct = (
            is_subset or pile_of(effect.pieces) or length(runs).high == 1 or len(arguments) == length(runs).high
        )
        counts = [count if are_distinct else Interval(0, count.high) for _, count in runs]
        for piece, count in zip(pieces, counts, strict=True):
            sources = piece.piles or self._followed_piles(self._graph.zones[effect.target.zone].kind)
            taken = count if piece.piles and len(sources) == 1 else Interval(0, count.high)
            for source in sources:
                left = self._grown(left, source, Interval(-taken.high, -taken.low))
        added = Interval(sum(count.low for count in counts), sum(count.high for count in counts))
        for target in self._piles(effect.target, sketch):
            yield _with_pieces_moved(
                self._grown(left, target, added), pieces, target, surely=len(runs) == 1 and added == YES
            )

    def _reset(self, effect: fx.Reset, sketch: Sketch) -> Sketch:
        graph, heights = self._graph, self._heights
        is_whole = len(effect.zones) == sum(zone.kind == effect.kind for zone in graph.zones)
        for pile in self._followed_piles(effect.kind):
            if pile[0] in effect.zones:
                sketch = self._resized(sketch, pile, Interval(heights[pile] * is_whole, heights[pile]))
        return sketch

    def _followed_piles(self, kind: int) -> frozenset[Pile]:
        zones = (store.number for store in self._steering.stores if store.sort == "zone")
        return frozenset(
            (zone, at)
            for zone in zones
            if self._graph.zones[zone].kind == kind
            for at in range(self._graph.zones[zone].size)
        )

    def _grown(self, sketch: Sketch, pile: Pile, change: Interval) -> Sketch:
        return self._resized(sketch, pile, arithmetic("+", self._values.size(pile, sketch.stores), change))

    def _resized(self, sketch: Sketch, pile: Pile, size: Interval) -> Sketch:
        self._values.spend(self._weight)
        return sketch.with_cell(Store("zone", pile[0]), pile[1], clamped(size, self._values.sizes[pile[0]]))


def _merged(ways: Iterable[tuple[Sketch, float]]) -> _Ways:
    most: _Ways = {}
    for sketch, picks in ways:
        most[sketch] = max(picks, most.get(sketch, 0))
    return most


def _without_locals(ways: _Ways) -> _Ways:
    return _merged((Sketch(sketch.stores, {}) if sketch.known else sketch, picks) for sketch, picks in ways.items())


def _pieces_wait_their_turn(loop: fx.For) -> bool:
    """Whether each piece of the list is still where it was when the loop comes to it."""
    moving = (
        part
        for part in walk(*loop.body)
        if isinstance(part, fx.Transfer | fx.Deal | fx.Put | fx.SwapPieces | fx.SwapPiles | fx.Reset)
    )
    return bool(pile_of(loop.items)) and all(
        isinstance(part, fx.Put) and _is_only(part.pieces, loop.slot) for part in moving
    )


def _is_only(pieces: ex.Expression, slot: int) -> bool:
    match pieces:
        case ex.Listing(items=(ex.Local(slot=found),)):
            return found == slot
        case _:
            return False


def _with_pieces_moved(sketch: Sketch, moved: list[SomePiece], target: Pile, surely: bool = False) -> Sketch:
    """A piece that is held may have been among those moved; `surely` if the list was of just one."""

    def afterwards(held: SomePiece) -> SomePiece:
        if surely and held.argument is not None and moved[0].argument is not None:
            # No two arguments of a move are the same piece.
            return SomePiece(frozenset([target]), held.argument) if held.argument == moved[0].argument else held
        if held.piles and any(not one.piles or places(held.piles) & places(one.piles) for one in moved):
            return SomePiece(held.piles | {target}, held.argument)
        return held

    def places(piles: frozenset[Pile]) -> set[Pile]:
        """In a zone that is not followed, one pile may stand for the others."""
        return {(zone, offset if Store("zone", zone) in sketch.stores else 0) for zone, offset in piles}

    return _with_pieces(sketch, afterwards)


def _with_pieces_lost(sketch: Sketch) -> Sketch:
    return _with_pieces(sketch, lambda held: SomePiece(None, held.argument))


def _with_pieces(sketch: Sketch, change: Callable[[SomePiece], SomePiece]) -> Sketch:
    stores = {
        store: cells if isinstance(cells[0], Interval) else tuple(_changed(value, change) for value in cells)
        for store, cells in sketch.stores.items()
    }
    return Sketch(stores, {slot: _changed(value, change) for slot, value in sketch.known.items()})


def _changed(value: Value, change: Callable[[SomePiece], SomePiece]) -> Value:
    if isinstance(value, Interval | SomePiece):
        return change(value) if isinstance(value, SomePiece) else value
    return tuple((change(item) if isinstance(item, SomePiece) else item, count) for item, count in value)


def _as_held(value: Value, held: Type) -> Value:
    """In a variable, a piece outlasts the move whose argument it was. `none` is taken for any piece."""
    if held.sort is not Sort.PIECE:
        return value
    return SomePiece() if isinstance(value, Interval) else _changed(value, lambda piece: SomePiece(piece.piles))
