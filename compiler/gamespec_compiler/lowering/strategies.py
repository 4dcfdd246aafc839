"""Lowering strategies, once the states have given every move its site.

A move that takes a subset comes in steps, and a line advises each step on what is known by then. Take
`prefer discard(card in cards) if card.cost < 2`. The move is begun if some card fits, cards that fit are added one by
one, and it is finished as soon as no line wants another.
"""

from collections.abc import Iterator, Sequence

from gamespec_compiler.analysis.access import free_locals
from gamespec_compiler.analysis.inventory import as_written, moves_of
from gamespec_compiler.graph.expressions import Each, Expression, Fold, Let, Listing, Local
from gamespec_compiler.graph.rules import Decision, MoveRule, RuleGraph
from gamespec_compiler.graph.strategies import Advice, Key, Strategy
from gamespec_compiler.graph.types import FLAG
from gamespec_compiler.lowering import build
from gamespec_compiler.lowering.build import Builder
from gamespec_compiler.lowering.chooser_sight import ChooserSight
from gamespec_compiler.lowering.expressions import lower, lower_present
from gamespec_compiler.semantics import tree
from gamespec_compiler.sources import Span

_Place = tuple[Decision, MoveRule]


def lower_strategy(b: Builder, graph: RuleGraph, node: tree.Strategy) -> Strategy:
    slot, places = b.bind(node.chooser.binder, b.player), moves_of(graph)
    advice = [
        one
        for line in node.body
        for opinion in line.opinions
        for alike in _places_for(graph, places, opinion)
        if (one := _StepAdviser(b, graph, opinion, alike).advice(line, lower(b, node.chooser)))
    ]
    # What follows a subset waits until every line has had its say about the items.
    closers = {rule.site for decision, rule in places if decision.is_midway and rule.step != "add"}
    advice.sort(key=lambda one: one.sites <= closers)
    return Strategy(node.name, node.name_span, node.doc, slot, (*advice, *_enough(places, advice, closers, node.span)))


def _places_for(graph: RuleGraph, places: Sequence[_Place], opinion: tree.Opinion) -> list[list[_Place]]:
    """Whole moves can share their advice, but each step needs its own."""
    meant = [(decision, rule) for decision, rule in places if as_written(graph, rule).span in opinion.moves]
    whole = [place for place in meant if place[1].step == "whole"]
    return [whole] * bool(whole) + [[place] for place in meant if place[1].step != "whole"]


def _enough(places: Sequence[_Place], advice: Sequence[Advice], closers: set[int], span: Span) -> Iterator[Advice]:
    """A strategy that prefers some items takes no others unless it must."""
    wanted = {site for one in advice if not one.avoids for site in one.sites}
    choosy = [decision for decision, rule in places if rule.step == "add" and rule.site in wanted]
    if sites := frozenset(rule.site for decision in choosy for rule in decision.moves) & closers:
        yield Advice(span, False, frozenset(sites), (), build.flag(True, span), ())


class _StepAdviser:
    """What a line can say at one step of a move. A whole move is a single step."""

    def __init__(self, b: Builder, graph: RuleGraph, opinion: tree.Opinion, places: Sequence[_Place]) -> None:
        self._b, self._graph, self._opinion, self._places = b, graph, opinion, places
        self._rule = rule = places[0][1]
        arguments, first = opinion.arguments, rule.first_argument
        self._is_first, self._subset = not places[0][0].is_midway, first + len(rule.parameters)
        if rule.step == "add":
            self._earlier, self._chosen = arguments[: first + 1], [*filter(None, [opinion.items.get(first)])]
        else:
            self._earlier, self._chosen = arguments[:first], list(arguments[first : self._subset])
        keys = (key.value for key in opinion.keys)
        self._mentioned = self._mentions(*opinion.items.values(), *opinion.conditions, *keys)
        self._parameters = as_written(graph, rule).parameters
        self._foreseen = dict(self._still_to_choose()) if rule.step == "begin" and self._is_first else {}

    def advice(self, line: tree.Advice, chooser: Expression) -> Advice | None:
        opinion, b = self._opinion, self._b
        settled = {local.binder for local in (*self._earlier, *self._chosen)}
        known = settled | {one.binder for at, local in self._foreseen.items() for one in (local, opinion.arguments[at])}
        if not self._has_a_say(line.avoids, known):
            return None
        written = [(decision, as_written(self._graph, rule)) for decision, rule in self._places]
        sight = ChooserSight(b, self._graph, chooser, [decision.chooser for decision, _ in written])
        for at, argument in enumerate(opinion.arguments):
            for local in filter(None, (argument, opinion.items.get(at))):
                sight.note(b.bind(local.binder, local.type), [rule.parameters[at].source for _, rule in written])
        tests = [lower(b, test) for test in opinion.conditions if self._mentions(test) <= known]
        test = self._with_earlier(sight.guarded(self._looking_ahead(build.all_of(tests, line.span), line.avoids)))
        keys = tuple(
            Key(self._with_earlier(sight.guarded(lower_present(b, key.value))), -1 if key.is_lowest else 1)
            for key in opinion.keys
            if self._mentions(key.value) <= settled
        )
        sites = frozenset(rule.site for _, rule in self._places)
        return Advice(line.span, line.avoids, sites, tuple(map(self._slot, self._chosen)), test, keys)

    def _still_to_choose(self) -> Iterator[tuple[int, tree.Local]]:
        """The later arguments and items that the line speaks of, where it is already clear what will be on offer."""
        opinion, open_slots = self._opinion, {parameter.slot for parameter in self._parameters[self._subset :]}
        for at in range(self._subset, len(self._parameters)):
            local = opinion.items.get(at, opinion.arguments[at])
            if local.binder in self._mentioned and not free_locals(self._parameters[at].source) & open_slots:
                yield at, local

    def _has_a_say(self, avoids: bool, known: set[Span]) -> bool:
        """To avoid a move on only a part of the reason would avoid too much."""
        is_news = self._is_first or any(local.binder in self._mentioned for local in self._chosen)
        return is_news and (self._mentioned <= known or not avoids)

    def _mentions(self, *values: tree.Expression) -> set[Span]:
        """The arguments and items that they use."""
        own = {local.binder for local in (*self._opinion.arguments, *self._opinion.items.values())}
        return own & {part.binder for value in values for part in tree.walk(value) if isinstance(part, tree.Local)}

    def _looking_ahead(self, test: Expression, avoids: bool) -> Expression:
        """A move is worth beginning if some way to go on is preferred, and is avoided if all are."""
        b, span = self._b, test.span
        for at, local in reversed(self._foreseen.items()):
            answers = Each(
                FLAG.listed, span, self._slot(local), self._parameters[at].source, build.flag(True, span), test
            )
            test = Fold(FLAG, span, "all" if avoids else "any", answers)
            if (subset := self._opinion.arguments[at]).type.many:
                test = Let(FLAG, span, self._slot(subset), Listing(subset.type, span, ()), test)
        for parameter, argument in zip(self._parameters, self._chosen if self._foreseen else (), strict=False):
            test = Let(FLAG, span, parameter.slot, lower(b, argument), test)  # for the sources
        return test

    def _with_earlier(self, value: Expression) -> Expression:
        for at, argument in enumerate(self._earlier):
            noted = self._graph.gathered[self._rule.gathers].arguments[at]
            value = Let(value.type, value.span, self._slot(argument), noted, value)
        return value

    def _slot(self, local: tree.Local) -> int:
        bound = self._b.locals[local.binder]
        assert isinstance(bound, Local)
        return bound.slot
