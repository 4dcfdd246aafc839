"""Finding a game's probes. The names that an author has found worth giving are the game's own concepts."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from gamespec_compiler.analysis.access import free_locals, reads, writes
from gamespec_compiler.analysis.inventory import is_piece, kind_of, moves_of
from gamespec_compiler.analysis.visibility import chooser_sees
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.expressions import Expression, Local
from gamespec_compiler.graph.probes import Probes, Trait, Verb
from gamespec_compiler.graph.rules import Decision, MoveRule, RuleGraph
from gamespec_compiler.graph.types import NUMBER, Sort, Type
from gamespec_compiler.graph.walk import walk
from gamespec_compiler.lowering import build
from gamespec_compiler.lowering.build import Builder
from gamespec_compiler.lowering.chooser_sight import ChooserSight
from gamespec_compiler.lowering.expressions import write_out
from gamespec_compiler.lowering.functions import end_of
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.type_rules import fits

_MOST_OF_POSITION, _MOST_OF_A_VERB, _MOST_TRAITS = 24, 8, 2
_MOST_RIVALS = 2  # that a def is asked about, for each choice
_MOST_PARTS = 4_000  # of all probes together, which keeps the compile short

_Lets = tuple[tuple[int, Expression], ...]


def find_probes(rules: tree.RuleTree, graph: RuleGraph) -> Probes:
    finder, verbs = _Finder(rules, graph), dict[object, list[tuple[Decision, MoveRule]]]()
    for decision, rule in moves_of(graph):
        types = tuple(parameter.source.type.item for parameter in rule.parameters)
        verbs.setdefault((rule.name, rule.step, rule.first_argument, types), []).append((decision, rule))
    return Probes(finder.chooser.slot, finder.of_position(), tuple(map(finder.verb, verbs.values())), finder.traits)


class _Finder:
    def __init__(self, rules: tree.RuleTree, graph: RuleGraph) -> None:
        self._graph, self._defs, self._parts = graph, rules.each(tree.Def, "def"), 0
        self._b = Builder(graph.player, slots=graph.slots)
        self.chooser = self._b.new_local(graph.player, graph.span)
        self.traits = tuple(itertools.islice(self._traits(), _MOST_TRAITS))

    def of_position(self) -> tuple[Expression, ...]:
        graph, span = self._graph, self._graph.span
        hands = [
            ex.Contents(Type(Sort.PIECE, graph.kinds[zone.kind].name, many=True), span, at, self.chooser)
            for at, zone in enumerate(graph.zones)
            if zone.per == (graph.player,) and zone.visibility == "private"
        ]
        calls = itertools.chain(
            self._calls([self.chooser, *hands]),
            self._calls([], self._others()[:1]),
            *(self._calls([self.chooser], [place]) for place in self._places()),
        )
        sight = ChooserSight(self._b, graph, self.chooser, [self.chooser])
        return self._kept((call for call in calls if reads(call)), sight, _MOST_OF_POSITION)

    def verb(self, places: Sequence[tuple[Decision, MoveRule]]) -> Verb:
        rules, b = [rule for _, rule in places], self._b
        arguments = [Local(one.source.type.item, rules[0].span, one.slot) for one in rules[0].parameters]
        sight = ChooserSight(b, self._graph, self.chooser, [decision.chooser for decision, _ in places])
        for at, argument in enumerate(arguments):
            sight.note(argument.slot, [rule.parameters[at].source for rule in rules])
        slots = tuple(argument.slot for argument in arguments)
        is_written_once = len({rule.span for rule in rules}) == 1 and rules[0].step == "whole"
        own = _worked_out(rules[0].effects, ()) if is_written_once else ()
        what_is_left = [
            b.without(parameter.source, build.as_list(argument))
            for parameter, argument in zip(rules[0].parameters, arguments, strict=True)
            if isinstance(parameter.source, ex.Contents)
        ]
        for_others = (self._calls([other], arguments) for other in self._others()[:_MOST_RIVALS])
        found = itertools.chain(own, self._calls([self.chooser], [*arguments, *what_is_left]), *for_others)
        probes = self._kept((one for one in found if free_locals(one) & set(slots)), sight, _MOST_OF_A_VERB)
        lists = (effect.items for effect in rules[0].effects if is_written_once and isinstance(effect, fx.For))
        pointed = tuple(sight.guarded(one) for one in lists if self._has_traits(one, slots))
        changed = frozenset(store.number for store in writes(*rules) if store.sort == "variable")
        types = tuple(one.type for one in arguments)
        return Verb(tuple(rule.site for rule in rules), types, slots, probes, pointed[:1], changed)

    def _others(self) -> list[Expression]:
        """In the order of play."""
        players, span = self._graph.players, self._graph.span
        seats = (build.arithmetic("+", self.chooser, further, span) for further in range(1, players))
        return [
            build.within(build.arithmetic("mod", seat, players, span), 0, players - 1, "", self._graph.player)
            for seat in seats
        ]

    def _places(self) -> Iterator[Expression]:
        """Where each figure stands that the rules move on by themselves, and where it would go next."""
        for step in (one for one in walk(*self._graph.states) if isinstance(one, fx.Assign) and one.is_written):
            held = step.target.type
            is_figure = held.sort is Sort.ENUM and not held.many and reads(step.target) <= reads(step.value)
            if is_figure and not free_locals(step):
                yield from (step.target, step.value)

    def _has_traits(self, pieces: Expression, slots: Sequence[int]) -> bool:
        kinds = {self._graph.kinds[trait.kind].name for trait in self.traits}
        is_listed = pieces.type.sort is Sort.PIECE and pieces.type.name in kinds
        return is_listed and set() < free_locals(pieces) <= set(slots) and not self._is_off_limits(pieces)

    def _traits(self) -> Iterator[Trait]:
        graph = self._graph
        for decision, rule in moves_of(graph):
            if len(rule.parameters) != 1 or not is_piece(argument := rule.parameters[0]):
                continue
            source, kind = argument.source, kind_of(graph, argument.source)
            is_blind = isinstance(source, ex.Contents) and not chooser_sees(graph, decision.chooser, source)
            if is_blind and not any(field.changes for field in graph.kinds[kind].fields):
                sight = ChooserSight(self._b, graph, self.chooser, [decision.chooser])
                sight.note(argument.slot, [ex.Listing(source.type, rule.span, ())])  # an example, and so no secret
                for test in _worked_out(rule.effects, ()):
                    if _is_flag_of_face(test, argument.slot) and not self._is_off_limits(test):
                        yield Trait(kind, argument.slot, sight.guarded(test))

    def _calls(self, spare: Sequence[Expression], wanted: Sequence[Expression] | None = None) -> Iterator[Expression]:
        """Each def for the first values that fit it. If some are `wanted`, it must take one of those."""
        for callee in self._defs:
            offered = [*(wanted or ()), *spare]
            values = [next((one for one in offered if fits(one.type, name.type)), None) for name in callee.parameters]
            if all(values) and (wanted is None or any(value is one for value in values for one in wanted)):
                pairs = zip(filter(None, values), callee.parameters, strict=True)
                narrowed = [self._b.narrowed(value, name.type, "") for value, name in pairs]
                yield write_out(self._b, callee, narrowed, callee.span)

    def _kept(self, found: Iterable[Expression], sight: ChooserSight, most: int) -> tuple[Expression, ...]:
        kept, seen = list[Expression](), set[tuple[object, ...]]()
        for value in map(_gist, found):
            parts = [part for part in walk(value) if isinstance(part, Expression)]
            telling = (part for part in parts if not isinstance(part, Local | ex.Let))
            shape = tuple(part.value if isinstance(part, ex.Constant) else part.span for part in telling)
            is_plain = len(parts) <= 2 or value.type.sort in (Sort.PIECE, Sort.NOTHING)
            if len(kept) < most and not (
                is_plain or self._is_off_limits(value) or (shape, *free_locals(value)) in seen
            ):
                seen.add((shape, *free_locals(value)))
                self._parts += len(parts)
                kept += [sight.guarded(value)] if self._parts <= _MOST_PARTS else []
        return tuple(kept)

    def _is_off_limits(self, value: Expression) -> bool:
        """`ChooserSight` does not guard the compiler's own variables, and a tally is no part of the table."""
        held = (self._graph.variables[store.number] for store in reads(value) if store.sort == "variable")
        is_kept_secret = any(variable.is_internal and variable.visibility != "open" for variable in held)
        return is_kept_secret or any(isinstance(part, ex.Tally) for part in walk(value))


def _gist(value: Expression) -> Expression:
    """A single value that stands for a list."""
    if not value.type.many:
        return value
    if value.type.sort is Sort.NUMBER and not value.type.optional:
        return ex.Fold(NUMBER, value.span, "sum", value)
    return end_of(value, [], False, value.span) if value.type.sort is Sort.PLAYER else build.count(value)


def _is_flag_of_face(test: Expression, slot: int) -> bool:
    def is_it(part: object) -> bool:
        return isinstance(part, Local) and part.slot == slot

    of_fields = sum(isinstance(part, ex.FieldOf) and is_it(part.piece) for part in walk(test))
    return test.type.sort is Sort.FLAG and free_locals(test) == {slot} and of_fields == sum(map(is_it, walk(test)))


def _worked_out(effects: Iterable[fx.Effect], lets: _Lets) -> Iterator[Expression]:
    """What the lines of a move name, test, count and add, as things stand before it."""
    for effect in effects:
        match effect:
            case fx.Action():
                yield from _worked_out(effect.body, lets)
            case fx.Bind():
                yield _given(lets, effect.value)
                lets += ((effect.slot, effect.value),)
            case fx.Assign(value=ex.Arithmetic(left=left, right=value)) if left == effect.target:
                yield _given(lets, value)
            case fx.Assign(value=value) | fx.If(condition=value) | fx.For(items=value) if effect.is_written:
                yield _given(lets, value)
            case _:
                pass


def _given(lets: _Lets, value: Expression) -> Expression:
    for slot, bound in reversed(lets):
        value = ex.Let(value.type, value.span, slot, bound, value) if slot in free_locals(value) else value
    return value
