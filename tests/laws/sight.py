"""The rules of sight, stated a second time so that the law on secrets does not ask the code that it judges.

A seat sees:

- at each decision and at the end: the state, who chooses, every open variable and its own of a private one, unless
  they hold pieces;
- its own legal moves, and which of them it takes;
- each move's verb and arguments, a piece going by its place, but not another's secret argument;
- of the steps in which another gathers a move, only that the last was taken, and the move when it is revealed;
- every movement of pieces, by their places or their backs, and every shuffle, roll and change of a field being made;
- of a `reset`, only the piles as they lie afterwards;
- the fields that a zone or a `show` grants to it, even of a piece that only passes through;
- the value of a variable that it sees, as that is rolled, or as a `say` reads it between two decisions;
- a line that is said to it, and the values in one that is announced: pieces in order, unless one is in a private pile;
- the winners and the final scores.

A place is a pile and a position. Somebody else's private pile is an unordered bag, with no positions. If it is
`showing` a field, that is seen on each piece that is picked there, or comes or goes. The piles that hide
their count from the seat are one such bag between them, and nothing that is done inside that is seen.

Nothing else is seen: no other
`say`, nor a `show` to others, nor which way an `if` went.

A watcher is a seat that owns nothing and never chooses. A `say` or a `show` is for it only if it is written for all.

The referee here moves the pieces itself, and uses the interpreter only to work out expressions.
"""

from typing import NamedTuple

from gamespec.interpreter.chance import Chance
from gamespec.interpreter.knowledge import WATCHER
from gamespec.interpreter.position import Fault
from gamespec_compiler import limits
from gamespec_compiler.analysis.access import reads
from gamespec_compiler.analysis.inventory import is_piece, printed
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph.expressions import Range, Read
from gamespec_compiler.graph.types import NONE, Sort


class Place(NamedTuple):
    pile: int
    position: int | None  # None in somebody else's private pile
    back: tuple = ()  # there, the fields that the pile shows of the piece


def is_foreign(look):
    return isinstance(look, Place) and look.position is None


class Referee:
    """Plays a game's rules on a position of its own, and notes what one seat sees of that."""

    def __init__(self, game, seat):
        self.game, self.seat, self._program, self._graph = game, seat, game.program, game.graph
        self._closures = {}
        self._is_foreign, self._granted, self._is_dark = [], [], []
        for zone, index in game.program.layout.places:
            is_own = zone.visibility == "private" and index[0] == seat
            every_field = range(len(game.graph.kinds[zone.kind].fields))
            self._is_dark.append(zone.hides_count and not is_own)
            self._is_foreign.append((zone.visibility == "private" or zone.hides_count) and not is_own)
            self._granted.append(every_field if is_own or zone.visibility == "open" else zone.showing)
        self._sees = [
            held.type.sort is not Sort.PIECE
            and (held.visibility == "open" or (held.visibility == "private" and index[0] == seat))
            for held in game.graph.variables
            for index in held.indexes()
        ]

    def play(self, before, choice, pick):
        """The position after the choice, or after the setup if there is none, and all that the seat saw on the way.

        `pick(items, what)` is chance. It gives the index of one of the items, which are "pieces", the "sides" of a
        piece or of a variable that is not seen, or "values" of one that is.
        """
        self.p = p = before.copy() if before else self._program.laid_out(Chance(0))
        self._pick, self._seen, self._assigned, p.work = pick, [], set(), limits.WORK
        if before:
            rule = self.rules(p)[choice[0]]
            self._seen.append(self.outward(p, choice))
            for parameter, value in zip(rule.parameters, choice[1], strict=True):
                p.locals[parameter.slot] = value
            way_out = self._run(rule.effects)
        else:
            self._run(self._graph.opening)
            p.state = 0
            way_out = self._run(self._graph.states[0].effects)
        while isinstance(way_out, fx.Jump):
            p.state = way_out.state
            way_out = self._run(self._graph.states[p.state].effects)
        if way_out:
            p.chooser = None
            self._seen.append(("end", p.winners, self._program.scores(p)))
        else:
            p.chooser = self._value(self._graph.states[p.state].decision.chooser)
        self._seen.append(
            (p.state, p.chooser, [value for value, sees in zip(p.cells, self._sees, strict=True) if sees])
        )
        return p, [] if before and self.is_unseen(before, choice) else self._seen

    def is_unseen(self, p, choice):
        return p.chooser != self.seat and self.rules(p)[choice[0]].is_partial

    def rules(self, p):
        return self._graph.states[p.state].decision.moves

    def outward(self, p, choice):
        """What the seat sees of a move being chosen."""
        rule = self.rules(p)[choice[0]]
        return (
            ("answered",)
            if rule.step != "whole" and p.chooser != self.seat
            else self._move(p, p.chooser, rule, choice[1])
        )

    def _move(self, p, chooser, rule, arguments):
        looks = []
        for parameter, value in zip(rule.parameters, arguments, strict=True):
            if parameter.is_secret and chooser != self.seat:
                looks.append("?")
            elif parameter.amount and is_piece(parameter):
                looks.append(sorted((self.place(p, piece) for piece in value), key=repr))
            else:
                looks.append(self.place(p, value) if is_piece(parameter) else value)
        return rule.name, *looks

    def offered(self, p, moves):
        """What the seat sees of its legal moves. Their names are no part of that, since those could tell too much.

        The exception is a rule that singles out some of another's private pile, which have nothing but their names.
        """
        self.p, p.work = p, limits.WORK
        choices = [
            (at, arguments)
            for at, rule in enumerate(self.rules(p))
            if all(self._value(condition.test) for condition in rule.conditions)
            for arguments in self._arguments(rule.parameters, (), ())
        ]
        seen = [self.outward(p, choice) for choice in choices]
        uses = {}  # for each argument and foreign place, the moves that each piece there is in
        for (_, arguments), (verb, *looks) in zip(choices, seen, strict=True):
            for at, look in enumerate(looks):
                if is_foreign(look):
                    alike = {piece: [] for piece in range(len(p.faces)) if self.place(p, piece) == look}
                    uses.setdefault((verb, at, look), alike)[arguments[at]].append(repr(looks))
        if any(len({tuple(sorted(use)) for use in alike.values()}) > 1 for alike in uses.values()):
            return [*seen, *moves]
        return sorted(seen, key=repr) if any(look.back for _, _, look in uses) else seen

    def _arguments(self, parameters, values, taken):
        if not parameters:
            yield values
            return
        parameter, *later = parameters
        for value in list(self._value(parameter.source)):
            self.p.locals[parameter.slot] = value
            if is_piece(parameter) and value in taken:
                continue
            if all(self._value(condition.test) for condition in parameter.conditions):
                yield from self._arguments(later, (*values, value), (*taken, value) if is_piece(parameter) else taken)

    def _run(self, effects):
        for effect in effects:
            self.p.spend(1, effect.span)
            if way_out := self._do(effect):
                return way_out
        return None

    def _do(self, effect):
        p, value = self.p, self._value
        match effect:
            case fx.Bind():
                p.locals[effect.slot] = self._kept(effect.value)
            case fx.Assign():
                new = self._kept(effect.value)
                p.cells[self._written(effect.target)] = new
            case fx.If():
                return self._run(effect.then if value(effect.condition) else effect.otherwise)
            case fx.For():
                for item in self._kept(effect.items):
                    p.locals[effect.slot] = item
                    if way_out := self._run(effect.body):
                        return way_out
            case fx.Action():
                return self._run(effect.body)
            case fx.Jump():
                return effect
            case fx.End():
                p.winners = tuple(sorted(set(value(effect.winners))))
                return effect
            case fx.Say():
                self._say(effect)
            case fx.Show():
                self._show(value(effect.pieces), effect.fields, self._is_among(effect, value(effect.audience)))
            case fx.RollVariable() | fx.Shuffle(target=Read()):
                self._draw(effect.target)
            case fx.Shuffle():
                self._shuffle(p.piles[pile := self._pile(effect.target)], "pieces")
                self._note("shuffle", pile, piles=[pile])
            case fx.RollField():
                self._roll(self._kept(effect.pieces), effect.kind, effect.field)
            case fx.SetField():
                self._change("change", value(effect.piece), effect.field, value(effect.value))
            case fx.Reveal():
                move = self._graph.gathered[effect.moves[value(effect.which)]]
                self._note(self._move(p, value(effect.seat), move.rule, list(map(value, move.arguments))))
            case fx.Transfer():
                pile = p.piles[self._pile(effect.source)]
                count = value(effect.count) if effect.count else len(pile)
                pieces = pile[len(pile) - count :] if effect.from_top else pile[:count]
                self._put(pieces, self._pile(effect.target), effect.under)
            case fx.Put():
                self._put(list(dict.fromkeys(value(effect.pieces))), self._pile(effect.target), effect.under)
            case fx.Deal():
                self._deal(value(effect.count), self._pile(effect.source), self._pile(effect.target))
            case fx.SwapPieces():
                self._swap_pieces(value(effect.left), value(effect.right))
            case fx.SwapPiles():
                self._swap_piles(self._pile(effect.left), self._pile(effect.right))
            case fx.Reset():
                self._reset(effect.zones)
            case _:
                raise NotImplementedError(f"Say here what a seat sees of a {type(effect).__name__}.")
        return None

    def _say(self, say):
        if say.audience:
            if not self._is_among(say, self._spoken(say.audience) or ()):
                return
            self._note("heard", say.line, [self._spoken(value) for value in say.values if say.is_announced])
        read = {store.number for store in reads(*say.values) if store.sort == "variable"}
        cells = [cell for variable, cell in sorted(self._assigned) if variable in read and self._sees[cell]]
        if cells:
            self._note("passing", say.line, [(cell, self.p.cells[cell]) for cell in cells])

    def _spoken(self, node):
        p, work = self.p, self.p.work
        try:
            value = self._kept(node)
        except Fault:
            return None
        finally:
            p.work = work
        if node.type.sort is not Sort.PIECE:
            return value
        pieces = [piece for piece in (value if node.type.many else [value]) if piece != NONE]
        is_in_a_hand = any(self._program.layout.places[p.where[piece]][0].visibility == "private" for piece in pieces)
        return (sorted if is_in_a_hand else list)(p.faces[piece] for piece in pieces)

    def _is_among(self, line, audience):
        if self.seat == WATCHER:
            return isinstance(line.audience, Range) and len(audience) == self.game.players
        return self.seat in audience

    def _show(self, pieces, fields, is_shown):
        if pieces and is_shown:
            shown = [(self.place(self.p, piece), self._fields(piece, fields)) for piece in set(pieces)]
            self._note("show", fields, sorted(shown, key=repr))

    def _draw(self, target):
        cells, cell, values = self.p.cells, self._written(target), target.type.values
        what = "values" if self._sees[cell] else "sides"
        if target.type.many:
            order = self._shuffle(list(range(len(cells[cell]))), what)
            cells[cell] = tuple(cells[cell][at] for at in order)
        else:
            cells[cell] = values[self._pick(values, what)]
        if self._sees[cell]:
            self._note("draw", cell, cells[cell])

    def _shuffle(self, items, what):
        for last in range(len(items) - 1, 0, -1):
            other = self._pick(items[: last + 1], what)
            items[last], items[other] = items[other], items[last]
        return items

    def _roll(self, pieces, kind, field):
        sides = self._graph.kinds[kind].fields[field].type.values
        for piece in pieces:
            self._change("roll", piece, field, sides[self._pick(sides, "sides")])

    def _change(self, how, piece, field, value):
        p, place = self.p, self.place(self.p, piece)
        p.faces[piece] = (*p.faces[piece][:field], value, *p.faces[piece][field + 1 :])
        self._note(how, field, place, piles=[p.where[piece]])

    def _put(self, pieces, target, under):
        moving = [piece for piece in pieces if not (self._is_dark[self.p.where[piece]] and self._is_dark[target])]
        places, sources = [self.place(self.p, piece) for piece in moving], [self.p.where[piece] for piece in moving]
        for piece in pieces:
            self.p.piles[self.p.where[piece]].remove(piece)
        self._land(pieces, target, under)
        if moving:
            sources = [*dict.fromkeys(map(self._name, sources))]
            self._note("put", places, self._name(target), under, piles=[*sources, target])

    def _deal(self, count, source, target):
        pile = self.p.piles[source]
        if pieces := [pile.pop(self._pick(pile.copy(), "pieces")) for _ in range(min(count, len(pile)))]:
            self._land(pieces, target, under=False)
            backs = [self._fields(piece, self._granted[source]) for piece in pieces]
            self._note("deal", count, self._name(source), self._name(target), backs, piles=[source, target])

    def _swap_pieces(self, left, right):
        p = self.p
        places = [self.place(p, piece) for piece in (left, right)]
        spots = [(p.where[piece], p.piles[p.where[piece]].index(piece)) for piece in (left, right)]
        for (pile, at), piece in zip(spots, (right, left), strict=True):
            p.piles[pile][at], p.where[piece] = piece, pile
        self._note("swap", places, piles=[pile for pile, _ in spots])

    def _swap_piles(self, left, right):
        piles = self.p.piles
        if left != right and (piles[left] or piles[right]):
            were_left, were_right, piles[left], piles[right] = piles[left], piles[right], [], []
            self._land(were_left, right, under=False)
            self._land(were_right, left, under=False)
            self._note(
                "swap", self._name(left), self._name(right), len(were_left), len(were_right), piles=[left, right]
            )

    def _reset(self, zones):
        p, graph, first = self.p, self._graph, self._program.layout.first_pile
        piles = [pile for zone in zones for pile in range(first[zone], first[zone + 1])]
        gathered = [piece for pile in piles for piece in p.piles[pile]]
        for pile in piles:
            p.piles[pile] = []
        for start in graph.pieces:
            kind = graph.kinds[start.kind]
            fitting = (one for one in gathered if graph.pieces[one].kind == start.kind)
            alike = (one for one in fitting if printed(kind, p.faces[one]) == printed(kind, start.face))
            if (piece := next(alike, None)) is not None:
                gathered.remove(piece)
                p.faces[piece], p.where[piece] = start.face, first[start.zone] + start.offset
                p.piles[p.where[piece]].append(piece)
        self._note("reset", [len(p.piles[pile]) for pile in piles if not self._is_dark[pile]], piles=piles)

    def _land(self, pieces, target, under):
        at = 0 if under else len(self.p.piles[target])
        self.p.piles[target][at:at] = pieces
        for piece in pieces:
            self.p.where[piece] = target
            self._note("lands", self._fields(piece, self._granted[target]), piles=[target] * self._is_dark[target])

    def _note(self, *happening, piles=()):
        """The seat sees this, and then has a look at those piles."""
        if not (piles and all(self._is_dark[pile] for pile in piles)):
            self._seen.append((*happening, *map(self._look_at, piles)))

    def _name(self, pile):
        """All the piles of a kind that hide their count go by that of the first."""
        places = self._program.layout.places
        dark = (at for at, (zone, _) in enumerate(places) if self._is_dark[at] and zone.kind == places[pile][0].kind)
        return next(dark) if self._is_dark[pile] else pile

    def _look_at(self, pile):
        if not (fields := self._granted[pile]):
            return None
        faces = [self._fields(piece, fields) for piece in self.p.piles[pile]]
        return sorted(faces) if self._is_foreign[pile] else faces

    def _fields(self, piece, fields):
        return list(map(self.p.faces[piece].__getitem__, fields))

    def place(self, p, piece):
        pile = p.where[piece]
        if self._is_foreign[pile]:
            return Place(self._name(pile), None, tuple(p.faces[piece][field] for field in self._granted[pile]))
        return Place(pile, p.piles[pile].index(piece))

    def _written(self, target):
        cell = self._work_out("cell", target)
        self._assigned.add((target.variable, cell))
        return cell

    def _kept(self, node):
        return tuple(self._value(node)) if node.type.many else self._value(node)

    def _value(self, node):
        return self._work_out("value", node)

    def _pile(self, node):
        return self._work_out("pile", node)

    def _work_out(self, what, node):
        if (key := (what, id(node))) not in self._closures:
            self._closures[key] = getattr(self._program.evaluator, what)(node)
        return self._closures[key](self.p)
