"""The table as one seat can follow it through a move, from its view before the move and its log.

This is the rule graph worked out with gaps: whatever the seat cannot be sure of is None, or is left out. It never
sees the match, so it cannot give a secret away, and it may always give up and forget.

A seat's witness knows more, but it is led along the way that play really took. This table is copied down every way
that play may have taken.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from attrs import Factory, define, evolve, frozen

from gamespec.seats.values import UNKNOWN, Json, number_of
from gamespec.seats.views import flattened
from gamespec_compiler.analysis.access import SOME_ZONE, Store, writes
from gamespec_compiler.analysis.bounds import pile_of
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.boards import reach
from gamespec_compiler.graph.rules import Indexed, Kind, MoveRule, RuleGraph
from gamespec_compiler.graph.types import Type
from gamespec_compiler.graph.walk import parts_of

Value = Any  # a number, a `_Piece`, a tuple of values, or None
_Place = tuple[int, int]  # a variable or a zone, and the offset in it
_Channel = tuple[str, str]  # a type of entry in the log, and a pile or a variable
Bookmark = tuple[frozenset[int], frozenset[tuple[_Place, Value]]]
_PATIENCE = 20_000  # expressions and list items to work out for one move


@frozen
class _Piece:
    identity: object
    face: dict[int, int]  # the fields that are known


class Testimony:
    """What all the ways through one move share: the rules, what the log says of it, and the patience."""

    def __init__(self, graph: RuleGraph, entries: Sequence[Json] = ()) -> None:
        self.graph, self.patience = graph, _PATIENCE
        self.moves = [entry for entry in entries if entry["type"] == "move"]
        self.arrivals: dict[_Channel, list[Json]] = defaultdict(list)  # the pieces or values, in order
        for entry in entries:
            if "pieces" in entry:
                self.arrivals[entry["type"], entry["zone"]] += entry["pieces"]
            elif entry["type"] == "chance":
                self.arrivals["chance", entry["variable"]].append(entry["value"])


@define
class KnownTable:
    testimony: Testimony
    cells: dict[_Place, Value] = Factory(dict)
    piles: dict[_Place, tuple[_Piece, ...]] = Factory(dict)
    locals: dict[int, Value] = Factory(dict)
    read: Counter[_Channel] | None = None  # how many arrivals are accounted for; None once the place in the log is lost
    idle: frozenset[int] = frozenset()  # internal variables that hold their defaults, but for those in `cells`

    @classmethod
    def of(cls, testimony: Testimony, view: Json) -> "KnownTable":
        """With no view, nothing is known yet."""
        table, graph = cls(testimony, read=Counter()), testimony.graph
        for number, variable in enumerate(graph.variables if view else ()):
            for offset, value in enumerate(() if variable.is_internal else flattened(variable, view["variables"])):
                table.cells[number, offset] = _from_json(variable.type, value)
        for number, zone in enumerate(graph.zones if view else ()):
            if zone.hides_count:
                continue
            for offset, (index, pile) in enumerate(zip(zone.indexes(), flattened(zone, view["zones"]), strict=True)):
                pieces = tuple(_Piece(object(), _face(graph.kinds[zone.kind], piece)) for piece in pile)
                is_own = zone.visibility == "private" and index[0] == view["seat"]
                is_in_order = zone.visibility == "open" or is_own  # elsewhere a view need not give the real order
                on_backs = zone.showing if zone.visibility == "hidden" else ()
                table.piles[number, offset] = pieces if is_in_order else _mixed(pieces, on_backs)
        return table

    def copy(self) -> "KnownTable":
        read = None if self.read is None else self.read.copy()
        return evolve(self, cells=dict(self.cells), piles=dict(self.piles), locals=dict(self.locals), read=read)

    def begin_state(self) -> None:
        """On entering one that is written, no call or loop is under way."""
        self.idle = frozenset(at for at, variable in enumerate(self.testimony.graph.variables) if variable.is_internal)
        self.cells = {place: value for place, value in self.cells.items() if place[0] not in self.idle}

    def bookmark(self) -> Bookmark:
        """What is known of the internal variables, which no view shows. A piece is known only within one move."""
        variables = self.testimony.graph.variables
        kept = ((place, value) for place, value in self.cells.items() if variables[place[0]].is_internal)
        return self.idle, frozenset((place, value if _is_plain(value) else None) for place, value in kept)

    def resume(self, bookmark: Bookmark) -> None:
        self.idle = bookmark[0]
        self.cells |= dict(bookmark[1])

    def could_be(self, other: "KnownTable") -> bool:
        """Whether the variables and the sizes of the piles agree, as far as both know them."""
        cells = ((value, other.cells.get(place)) for place, value in self.cells.items())
        sizes = ((len(pile), len(other.piles[place])) for place, pile in self.piles.items() if place in other.piles)
        return all(own == theirs for own, theirs in (*cells, *sizes) if _is_known(own) and _is_known(theirs))

    def choose(self, move: MoveRule, arguments: Sequence[Json]) -> None:
        taken: list[object] = []
        for parameter, argument in zip(move.parameters, arguments, strict=True):
            if not isinstance(argument, dict):
                self.locals[parameter.slot] = _from_json(parameter.source.type, argument)
                continue
            face, source = _face(self.testimony.graph.kind_named(argument["kind"]), argument), pile_of(parameter.source)
            pile = (self.value(source) if source else None) or ()
            at = argument.get("position")
            free = [piece for piece in (pile[at - 1 : at] if at else pile) if piece.identity not in taken]
            alike = [piece for piece in free if piece.face == face]
            fitting = alike or [piece for piece in free if piece.face.items() <= face.items()]
            taken.append(fitting[0].identity if fitting else object())
            self.locals[parameter.slot] = _Piece(taken[-1], face)

    def forget(self, stores: Iterable[Store]) -> None:
        for store in stores:
            held: dict[_Place, Value] = self.cells if store.sort == "variable" else self.piles
            self.idle -= {store.number} if store.sort == "variable" else set()
            for place in [place for place in held if store == SOME_ZONE or place[0] == store.number]:
                del held[place]

    def apply(self, effect: fx.Effect) -> None:
        """For an effect that has no others inside it."""
        if not self._follow(effect):
            self.forget(writes(effect))
            self.read = None

    def _follow(self, effect: fx.Effect) -> bool:
        """False if too little is known for that."""
        match effect:
            case fx.Bind():
                self.locals[effect.slot] = self.value(effect.value)
            case fx.Assign() if place := self._place(effect.target):
                self.cells[place] = self.value(effect.value)
            case fx.RollVariable(target=cell) | fx.Shuffle(target=ex.Read() as cell) if place := self._place(cell):
                drawn = self._arrivals("chance", self.testimony.graph.variables[place[0]], place[1], 1)
                self.cells[place] = _from_json(cell.type, drawn[0]) if drawn else None
            case fx.Shuffle() if (place := self._place(effect.target)) in self.piles:
                self.piles[place] = _mixed(self.piles[place])
            case fx.Transfer() | fx.Deal() if (place := self._place(effect.source)) in self.piles:
                return self._move_block(effect, place)
            case fx.Put():
                return self._move(self.value(effect.pieces), effect.target, effect.under, is_one_by_one=True)
            case fx.RollField():
                graph = self.testimony.graph
                for place, pile in self.piles.items():
                    if graph.zones[place[0]].kind == effect.kind:
                        self.piles[place] = tuple(_without(piece, effect.field) for piece in pile)
                self._look_at(self.value(effect.pieces), "roll")
            case fx.Reveal():
                self._reveal(effect)
            case fx.Show():
                self._look_at(self.value(effect.pieces), "show")
            case _:
                return False
        return True

    def _reveal(self, effect: fx.Reveal) -> None:
        """The arguments that were noted in private are in the log. Pieces among them are not followed."""
        seat, which = self.value(effect.seat), self.value(effect.which)
        told = [move for move in self.testimony.moves if move["seat"] == seat]
        moves = [self.testimony.graph.gathered[at] for at in effect.moves]
        fits = [(move["name"], len(move["args"])) for move in told]
        if which is None or fits != [(moves[which].rule.name, len(moves[which].arguments))]:
            self.forget(Store("variable", cell.variable) for move in moves for cell in move.arguments)
            return
        for cell, argument in zip(moves[which].arguments, told[0]["args"], strict=True):
            if place := self._place(cell):
                self.cells[place] = _from_json(cell.type, argument)
            else:
                self.forget([Store("variable", cell.variable)])

    def _look_at(self, pieces: Value, how: str) -> None:
        graph = self.testimony.graph
        places = {one.identity: (home, at) for home, pile in self.piles.items() for at, one in enumerate(pile)}
        if not (_is_known(pieces) and all(isinstance(one, _Piece) and one.identity in places for one in pieces)):
            self.read = None
            return
        for piece in pieces:
            home, at = places[piece.identity]
            zone, pile = graph.zones[home[0]], self.piles[home]
            for seen in self._arrivals(how, zone, home[1], 1):
                learnt = _Piece(piece.identity, pile[at].face | _face(graph.kinds[zone.kind], seen))
                self.piles[home] = (*pile[:at], learnt, *pile[at + 1 :])

    def _move_block(self, effect: fx.Transfer | fx.Deal, source: _Place) -> bool:
        count = len(self.piles[source]) if effect.count is None else self.value(effect.count)
        if count is None or not 0 <= count <= len(self.piles[source]):
            return False
        if isinstance(effect, fx.Deal):
            self.piles[source] = _mixed(self.piles[source]) if count else self.piles[source]
            return self._move(self.piles[source][:count], effect.target, under=False, is_one_by_one=False)
        pile = self.piles[source]
        block = pile[len(pile) - count :] if effect.from_top else pile[:count]
        return self._move(block, effect.target, effect.under, is_one_by_one=False)

    def _move(self, pieces: Value, target: ex.Contents, under: bool, is_one_by_one: bool) -> bool:
        if (place := self._place(target)) not in self.piles or not _is_known(pieces):
            return False
        moving = {piece.identity: piece for piece in pieces if isinstance(piece, _Piece)}
        found = {one.identity: one for pile in self.piles.values() for one in pile if one.identity in moving}
        self.testimony.patience -= sum(map(len, self.piles.values())) // 10
        if len(found) < len(moving) or self.testimony.patience < 0:
            return False
        for home, pile in self.piles.items():
            self.piles[home] = tuple(piece for piece in pile if piece.identity not in moving)
        zone = self.testimony.graph.zones[place[0]]
        seen = [
            _face(self.testimony.graph.kinds[zone.kind], one)
            for one in self._arrivals("put", zone, place[1], len(moving))
        ]
        faces = (seen[::-1] if under and is_one_by_one else seen) or [{}] * len(moving)
        landed = tuple(_Piece(one, found[one].face | face) for one, face in zip(moving, faces, strict=True))
        self.piles[place] = landed + self.piles[place] if under else self.piles[place] + landed
        return True

    def _arrivals(self, how: str, store: Indexed, offset: int, count: int) -> list[Json]:
        """What the log says has come there next, or nothing if that cannot be told."""
        if self.read is None:
            return []
        key = how, store.label(store.indexes()[offset])
        self.read[key] += count
        found = self.testimony.arrivals[key][self.read[key] - count : self.read[key]]
        return found if len(found) == count else []

    def _place(self, node: ex.Read | ex.Contents) -> Value:
        offset = self.value(node.offset)
        return None if offset is None else (node.variable if isinstance(node, ex.Read) else node.zone, offset)

    def value(self, node: ex.Expression) -> Value:
        self.testimony.patience -= 1
        if self.testimony.patience < 0:
            return None
        match node:
            case ex.Constant():
                return node.value
            case ex.OptionValue():
                return self.testimony.graph.options[node.option].value
            case ex.Local():
                return self.locals.get(node.slot)
            case ex.Read():
                if (place := self._place(node)) and node.variable in self.idle and place not in self.cells:
                    return () if node.type.many else self.testimony.graph.variables[node.variable].default
                return self.cells.get(place)
            case ex.Contents():
                return self.piles.get(self._place(node))
            case ex.FieldOf():
                return self._field(self.value(node.piece), node)
            case ex.Arithmetic() | ex.Compare():
                left, right = self.value(node.left), self.value(node.right)
                is_sure = isinstance(left, int) and isinstance(right, int)
                is_sure = is_sure and not (right == 0 and node.operator in ("/", "mod"))
                return int(ex.OPERATORS[node.operator](left, right)) if is_sure else None
            case ex.Either():
                if (holds := self.value(node.condition)) is not None:
                    return self.value(node.then if holds else node.otherwise)
                return then if (then := self.value(node.then)) == self.value(node.otherwise) else None
            case ex.Within():
                value = self.value(node.value)
                return value if isinstance(value, int) and node.low <= value <= node.high else None
            case ex.Let():
                self.locals[node.slot] = self.value(node.value)
                return self.value(node.body)
            case ex.Listing():
                return tuple(map(self.value, node.items))
            case ex.Each() | ex.Ranked():
                return self._for_each(node)
            case ex.Fold():
                return _folded(node.operator, self.value(node.items))
            case ex.Item() | ex.Find() | ex.Range() | ex.Join() | ex.Slice() | ex.Lookup() | ex.Group():
                return self._from_lists(node)
            case ex.Tally() | ex.EachSubset() | ex.Recursion() | ex.Again():
                return None

    def _field(self, piece: Value, node: ex.FieldOf) -> Value:
        """More may have been seen of the piece since it was named, and a rolled field may have changed."""
        if not isinstance(piece, _Piece):
            return None
        if node.field in piece.face and not self.testimony.graph.kinds[node.kind].fields[node.field].changes:
            return piece.face[node.field]
        self.testimony.patience -= sum(map(len, self.piles.values())) // 10
        now = (one for pile in self.piles.values() for one in pile if one.identity is piece.identity)
        return next((one.face.get(node.field) for one in now), None)

    def _for_each(self, node: ex.Each | ex.Ranked) -> Value:
        if (items := self.value(node.source)) is None:
            return None
        found = []
        for item in items:
            self.locals[node.slot] = item
            if isinstance(node, ex.Ranked):
                found.append(self.value(node.key))
            elif (is_kept := self.value(node.condition)) is None:
                return None
            elif is_kept:
                result = self.value(node.result)
                if result is None and node.result.type.many:
                    return None
                found += result if node.result.type.many else [result]
        if isinstance(node, ex.Each):
            return tuple(found)
        order = sorted(range(len(items)), key=found.__getitem__, reverse=True) if all(map(_is_known, found)) else None
        return None if order is None else tuple(items[at] for at in order)

    def _from_lists(self, node: ex.Item | ex.Find | ex.Range | ex.Join | ex.Slice | ex.Lookup | ex.Group) -> Value:
        match node, [self.value(part) for part in parts_of(node) if isinstance(part, ex.Expression)]:
            case ex.Item(), [tuple(items), int(position)] if 1 <= position <= len(items):
                return items[position - 1]
            case ex.Find(), [int(wanted), tuple(items)] if _is_known(items):
                return items.index(wanted) + 1 if wanted in items else 0
            case ex.Range(), [int(low), int(high)]:
                self.testimony.patience -= max(high - low, 0)
                return tuple(range(low, high + 1)) if self.testimony.patience >= 0 else None
            case ex.Join(), [tuple(left), tuple(right)]:
                return left + right
            case ex.Slice(from_end=from_end), [tuple(items), int(count)] if 0 <= count <= len(items):
                return items[len(items) - count :] if from_end else items[:count]
            case ex.Lookup(table=table), [int(index)]:
                return table[index]
            case ex.Group(table=table), [int(start), tuple(through)] if _is_known(through):
                return tuple(reach(table, start, set(through)))
            case _:
                return None


def _folded(operator: ex.FoldOperator, items: Value) -> Value:
    if items is None:
        return None
    match operator:
        case "count":
            return len(items)
        case "first" | "last":
            return items[0 if operator == "first" else -1] if items else None
        case "any" | "all":
            settling = int(operator == "any")
            return settling if settling in items else None if None in items else 1 - settling
        case "sum":
            return None if None in items else sum(items)
        case "min" | "max":
            return None if None in items else (min if operator == "min" else max)(items, default=None)


def _is_known(value: Value) -> bool:
    return value is not None and not (isinstance(value, tuple) and None in value)


def _is_plain(value: Value) -> bool:
    return all(isinstance(item, int) for item in (value if isinstance(value, tuple) else [value]))


def _mixed(pieces: tuple[_Piece, ...], kept: Sequence[int] = ()) -> tuple[_Piece, ...]:
    """Nobody knows which is which, so all that is known of each is what they have in common, and the kept fields."""
    common = {at: value for piece in pieces[:1] for at, value in piece.face.items()}
    common = {at: value for at, value in common.items() if all(piece.face.get(at) == value for piece in pieces)}
    return tuple(_Piece(object(), common | {at: piece.face[at] for at in kept}) for piece in pieces)


def _without(piece: _Piece, field: int) -> _Piece:
    return _Piece(piece.identity, {at: value for at, value in piece.face.items() if at != field})


def _face(kind: Kind, piece: Json) -> dict[int, int]:
    known = ((at, field) for at, field in enumerate(kind.fields) if field.name in piece["face"])
    return {at: _from_json(field.type, piece["face"][field.name]) for at, field in known}


def _from_json(value_type: Type, value: Json) -> Value:
    if isinstance(value, list):
        return tuple(_from_json(value_type, item) for item in value)
    if isinstance(value, dict):
        return None  # a piece, which could be any of those that look the same
    return None if value == UNKNOWN else number_of(value_type, value)
