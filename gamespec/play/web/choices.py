"""A seat's moves as things to point at: `Choice` in screen.d.ts."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gamespec.errors import RuleError
from gamespec.interpreter.position import Fault
from gamespec.match import Match
from gamespec.play.drafts import Draft
from gamespec.play.reasons import Reason
from gamespec.presentation.browser.holdings import pile_point, place_point
from gamespec.presentation.browser.looks import filled, short_name, tag_of
from gamespec.presentation.browser.pointing import Bearing, bearing_of, pile_drawn_from
from gamespec.presentation.browser.screen import Sketch
from gamespec.presentation.phrases import capitalised
from gamespec.seats.targets import target_of
from gamespec.seats.typed_moves import failed_condition
from gamespec.seats.values import Json
from gamespec_compiler import limits
from gamespec_compiler.graph.rules import Condition, MoveRule
from gamespec_compiler.graph.types import Sort, Type
from gamespec_compiler.semantics import tree


def choice_for(match: Match, draft: Draft, reason: Reason, sketch: Sketch) -> Json:
    offers, phrases = _Offers(match, draft, sketch), sketch.faces.phrases
    doc = f"{capitalised(reason.card)}{phrases.say(':')} {reason.doc}" if reason.card else reason.doc
    at_once = phrases.say("Nobody sees your choice until all have chosen.") * reason.is_at_once
    told = filled(reason=f"{doc} {at_once}".strip(), refusals=offers.refusals())
    return {"steps": [*draft.steps], "actions": [*offers.actions()], **told}


class _Offers:
    def __init__(self, match: Match, draft: Draft, sketch: Sketch, before: Sequence[int] = ()) -> None:
        self._match, self._draft, self._sketch, self._before = match, draft, sketch, before
        self._program, self._position, self._faces = draft.namer.program, draft.position, sketch.faces
        self._witness = match.witness_if_needed(sketch.seat)

    def actions(self) -> Iterator[Json]:
        """A subset that asks nothing first is begun at once, so that its items can be pointed at."""
        draft, rules = self._draft, [rule for rule, _ in self._position.choices]
        for _, group in itertools.groupby(range(len(rules)), rules.__getitem__):
            steps = [*group]
            rule, begun = draft.rule(steps[0]), None
            if rule.step == "begin" and not (rule.parameters or draft.steps):
                with suppress(RuleError):  # which is told if the player does begin it
                    begun = _Offers(self._match, draft.then(steps[0]), self._sketch, steps)
            yield from begun.actions() if begun else [self._action(rule, steps)]

    def refusals(self) -> list[Json]:
        """For what a move's first argument could be, but for a condition. Typing the move would tell as much."""
        p, points = self._position, defaultdict[str, list[str]](list)
        p.work = limits.WORK
        with suppress(Fault):
            for lister in self._program.stages[p.state].listers:
                rule, first = lister.rule, next(iter(lister.arguments), None)
                if not (first and first.conditions) or failed_condition(p, rule.conditions, lister.conditions):
                    continue
                held, bearing = first.parameter.source.type, self._bearing(rule, 0)
                if first.is_sorted or rule.step == "add" or not (first.is_piece or bearing.area or bearing.columns):
                    continue
                whys = {id(one): self._why(rule, one) for one in first.parameter.conditions}
                for value in first.offered(p):
                    p.locals[first.parameter.slot] = value
                    if failed := failed_condition(p, first.parameter.conditions, first.conditions):
                        points[whys[id(failed)]] += self._points(held, value, bearing)
        return [{"why": why, "points": sorted(set(found))} for why, found in sorted(points.items()) if found]

    def _why(self, rule: MoveRule, condition: Condition) -> str:
        """The doc comment of the def that it calls, with or without a `not`. Failing that, the condition itself."""
        written = (one for one in self._match.game.tree.move(rule.span).conditions if one.text == condition.text)
        calls = (one.operand if isinstance(one, tree.Unary) else one for one in written)
        doc = next((self._faces.wording.doc(one.callee) for one in calls if isinstance(one, tree.DefCall)), "")
        return doc or self._faces.phrases.say("It needs `{source}`.", source=condition.text)

    def _action(self, rule: MoveRule, steps: Sequence[int]) -> Json:
        draft, written = self._draft, self._match.game.tree.move(rule.span)
        columns = [*zip(*[self._position.choices[step][1] for step in steps], strict=True)]
        options = [dict(zip(dict.fromkeys(column), itertools.count())) for column in columns]
        numbered = (map(own.__getitem__, column) for own, column in zip(options, columns, strict=True))
        source = written.arguments[rule.first_argument][1] if rule.step == "add" else None
        amount = draft.amount() if isinstance(source, tree.Subsets) and source.most else None
        pile = pile_drawn_from(self._match.game.tree, rule.span)
        return {
            "id": f"{rule.name} {rule.step} {rule.first_argument}",
            "verb": capitalised(self._faces.name(rule.name).text),
            "step": rule.step,
            "parameters": [self._parameter(rule, at, [*own], steps, written) for at, own in enumerate(options)],
            "moves": [*map(list, zip(steps, *numbered, strict=True))],
            **filled(doc=self._faces.wording.doc(written), before=[*self._before], most=amount and amount[1]),
            **filled(point=pile and pile_point(pile.name)),
        }

    def _parameter(self, rule: MoveRule, at: int, values: list[int], steps: Sequence[int], written: tree.Move) -> Json:
        parameter, bearing = rule.parameters[at], self._bearing(rule, at)
        held = parameter.source.type.item
        options = [self._option(held, value, bearing) for value in values]
        texts = [option["text"] for option in options]
        if "" in texts or len({*texts}) < len(texts):  # those that a player would type tell them apart
            words = {self._position.choices[step][1][at]: self._draft.words(step)[at] for step in steps}
            texts = [text or self._faces.wording.readable(words[one]) for text, one in zip(texts, values, strict=True)]
            texts = texts if len({*texts}) == len(texts) else [words[one] for one in values]
            options = [option | {"text": text} for option, text in zip(options, texts, strict=True)]
        is_on_a_board = bearing.columns or (bearing.area and bearing.area.sort is Sort.ENUM)
        return filled(
            name=self._faces.name(parameter.name).text,
            options=options,
            isNumber=held.sort is Sort.NUMBER,
            isSecret=written.arguments[rule.first_argument + at][0].binder in written.secrets,
            isListed=held.sort is not Sort.PIECE and not is_on_a_board,
            parts=bearing.parts and bearing.parts.name,
        )

    def _option(self, held: Type, value: int, bearing: Bearing) -> Json:
        """Its text is empty for a piece whose face does not show."""
        if held.sort is not Sort.PIECE:
            tag: dict[str, Json] = tag_of(self._faces.name(held.word(value)), self._faces)
            return tag | filled(points=self._points(held, value, bearing))
        look, points = self._sketch.piece_at(target_of(self._program, self._position, self._witness, held, value))
        text = short_name(look) if look and not look.get("isBack") else ""
        return {"text": text} | filled(colour=look and look.get("colour"), points=points)

    def _points(self, held: Type, value: int, bearing: Bearing) -> list[str]:
        sketch = self._sketch
        if held.sort is Sort.PIECE:
            return sketch.piece_at(target_of(self._program, self._position, self._witness, held, value))[1]
        word, area = held.word(value), bearing.area
        if bearing.columns:
            return sketch.grids.cells_at(bearing.columns, word, None)
        if area and value != held.none:
            return sketch.grids.cells_at(area, value, bearing.is_own) if area.columns else [place_point(area, word)]
        is_a_pile = held.sort is Sort.ENUM and any(zone.name == word for zone in self._faces.graph.zones)
        return [pile_point(word)] * is_a_pile

    def _bearing(self, rule: MoveRule, at: int) -> Bearing:
        decision = self._program.graph.states[self._position.state].decision
        assert decision
        return bearing_of(self._match.game.tree, rule.span, decision.span, rule.first_argument + at)
