"""Words for the lines that steer play, as diagrams and rulebooks tell them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from gamespec.game import Game
from gamespec.presentation.prose import english
from gamespec.presentation.prose.expressions import Prose
from gamespec.presentation.prose.shapes import find_choosers, find_lets_above, left_out, measure_of, only_picks
from gamespec_compiler.graph.types import FLAG, Sort
from gamespec_compiler.graph.words import ORIGINAL
from gamespec_compiler.semantics import tree

_FEW = 3  # values of an argument that are worth listing


class Test(NamedTuple):
    """A condition that an arrow stands under, or a loop, or a move."""

    part: tree.Expression | tree.Clause | tree.Move
    holds: bool = True


class LineProse(Prose):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._lang = game.lang
        self._lets_above, self._choosers = find_lets_above(game.tree), find_choosers(game.tree)

    # ---- Moves, conditions, endings and chance

    def arguments(self, move: tree.Move) -> list[str]:
        """Each by its name, or by its values if it takes any of a few."""
        names = [name for name, _ in move.arguments]
        return [self._argument(move, name, source, names) for name, source in move.arguments]

    def _argument(
        self, move: tree.Move, name: tree.Local, source: tree.Expression, beside: Sequence[tree.Local]
    ) -> str:
        noun = self._noun(name, beside)
        if isinstance(source, tree.Every) and source.type.sort is Sort.ENUM and len(source.type.words) <= _FEW:
            noun = " / ".join(map(self._label, source.type.words))
        elif isinstance(source, tree.Subsets):
            sort = self._sort_of(name.type) or noun
            noun = self._so_many(source, english.counted(sort, None) if self._is_english else self._label(name.text))
        return self.say("{thing} in secret", thing=noun) if name.binder in move.secrets else noun

    def within(self, move: tree.Move) -> Self:
        """For the lines of a move, where an argument that is a mere letter reads as "that card"."""
        names = [name for name, _ in move.arguments]
        nouns = {name: noun for name in names if (noun := self._noun(name, names)) != self._label(name.text)}
        return self._calling({name: f"that {noun}" if self._is_english else noun for name, noun in nouns.items()})

    def condition(self, tests: Sequence[Test]) -> str:
        """When an arrow is taken."""
        inner, parts, claims = self, [], []
        for part, holds in tests:
            if isinstance(part, tree.Clause):
                name = self._label(part.name.text)
                parts.append(self.say("for some {item} in {list}", item=name, list=self.value(part.source)))
                inner = inner._calling({part.name: name})
            elif isinstance(part, tree.Move):
                parts.append(self.say("after {move}", move=self._label(part.name)))
            else:
                claims.append((part, holds))
        return ", ".join([*parts, inner._if(claims)] if claims else parts)

    def _if(self, claims: list[tuple[tree.Expression, bool]]) -> str:
        claim, holds = self._all(claims)
        return self.say("if {claim}", claim=claim) if holds else self.say("unless {claim}", claim=claim)

    def guard(self, move: tree.Move) -> str:
        """When a move is allowed."""
        if not move.conditions:
            return ""
        inner = self.within(move)
        inner._chooser = self.value(self._choosers[move.span])
        claim, holds = inner._all([(condition, True) for condition in move.conditions])
        return self.say("only if {claim}", claim=claim) if holds else self.say("not if {claim}", claim=claim)

    def outcome(self, line: tree.End) -> str:
        say = self.say
        if not line.winners:
            by_score = {"highest": say("highest score wins"), "lowest": say("lowest score wins")}
            verdict = by_score.get(line.verdict, say("a draw"))
            return ", ".join([verdict, *map(self._calling_lets(line)._tie_break, line.tie_breaks)])
        if isinstance(line.winners, tree.Every):
            return say("everyone wins")
        who = self._calling_lets(line).value(line.winners)
        if line.winners.type.sort is Sort.ENUM and not line.winners.type.many:
            return say("{who} wins", who=self._team(line.winners))
        if line.verdict == "wins" or isinstance(line.winners, tree.TeamOf):
            return say("{who} wins", who=who)
        is_group = isinstance(line.winners, tree.Stored | tree.Item) or (
            isinstance(line.winners, tree.DefCall) and not line.winners.is_name
        )
        return say("everyone in {group} wins", group=who) if is_group else say("{who} win", who=who)

    def _tie_break(self, line: tree.TieBreak) -> str:
        if self._is_english and (measure := measure_of(line.key, line.player)):
            return f"then {line.extreme} {self._label(measure)}"
        say, key = self.say, self._calling({line.player: self.say("the player")})._operand(line.key)
        if line.extreme == "highest":
            return say("then the highest of {thing}", thing=key)
        return say("then the lowest of {thing}", thing=key)

    def chance(self, line: tree.Written, calls: Sequence[tree.Written] = ()) -> str:
        """A `shuffle`, `deal` or `roll`, which is reached through those calls of actions and loops."""
        inner, say = self, self.say
        for call in calls:
            if isinstance(call, tree.ActionCall):
                pairs = zip(call.callee.parameters, call.arguments, strict=True)
                inner = inner._calling({name: inner._operand(value) for name, value in pairs})
            elif isinstance(call, tree.For) and self._is_english:
                inner = inner._calling({call.clause.name: f"each {self._noun(call.clause.name)}"})
        match line:
            case tree.Shuffle():
                return say("shuffle {pile}", pile=inner.value(line.target))
            case tree.Deal():
                count, source, target = (inner._operand(part) for part in (line.count, line.source, line.target))
                return say("deal {count} from {source} to {target}", count=count, source=source, target=target)
            case tree.Roll():
                rolled = line.target.piece if isinstance(line.target, tree.FieldOf) else line.target
                return say("roll {dice}", dice=inner.value(rolled))
            case _:
                return self._code(line)

    def _calling_lets(self, line: tree.Written) -> Self:
        """A `let` just above that picks out players reads as what it says, since nothing has changed in between."""
        inner = self
        for let in self._lets_above.get(line.span, ()):
            if isinstance(let.value, tree.Comprehension) and let.value.type.sort is Sort.PLAYER:
                inner = inner._calling({let.name: inner.value(let.value)})
        return inner

    def _all(self, claims: list[tuple[tree.Expression, bool]]) -> tuple[str, bool]:
        """Each claim comes with whether it must hold, and so does the result."""
        if len(claims) > 1:
            return f" {self.say('and')} ".join(self._claim(claim, holds, "and") for claim, holds in claims), True
        ((claim, holds),) = claims
        while isinstance(claim, tree.Unary):
            claim, holds = claim.operand, not holds
        return self._claim(claim), holds

    # ---- Single lines

    def deed(self, line: tree.Written) -> str:
        say, value = self.say, self.value
        match line:
            case tree.Let():
                return say("“{name}” stands for {thing}", name=self._label(line.name.text), thing=value(line.value))
            case tree.Assign():
                return self._assignment(line)
            case tree.Put(is_under=True):
                return say("put {things} under {pile}", things=value(line.pieces), pile=value(line.target))
            case tree.Put():
                return say("put {things} on {pile}", things=value(line.pieces), pile=value(line.target))
            case tree.Swap():
                return say("swap {thing} with {other}", thing=value(line.left), other=value(line.right))
            case tree.Reset():
                zones = [self._wording.graph.zones[at].name for own in line.zones.values() for at in own]
                names = [*zones, *(held.name for _, held, _ in line.variables if not held.is_internal)]
                return say(
                    "reset {things}, as before the setup", things=self._phrases.listed([*map(self._label, names)])
                )
            case tree.Show():
                fields = self._wording.graph.kind_named(line.pieces.type.name).fields
                names = [*dict.fromkeys(self._label(fields[at].declared) for at in line.fields)]
                shown = value(line.pieces)
                if len(line.fields) < len(fields):
                    shown = say("{part} of {whole}", part=self._phrases.listed(names), whole=shown)
                return say("show {things} to {who}", things=shown, who=self._audience(line.audience))
            case tree.Say():
                template = line.templates.get(self._lang, line.templates[ORIGINAL])
                blanks = [f"[{value(one)}]" for one in line.values]
                words = (one if isinstance(one, str) else (blanks[one.value], *one.forms)[-1] for one in template)
                return say("tell {who}: “{words}”", who=self._audience(line.audience), words="".join(words).rstrip("."))
            case tree.Give():
                return say("the result is {thing}", thing=value(line.value))
            case tree.Jump():
                return say("go to {state}", state=self._label(line.state))
            case tree.End():
                return self.outcome(line)
            case tree.ActionCall():
                return self._call(line.callee.name, line.arguments)
            case _:
                return self.chance(line)

    def _assignment(self, line: tree.Assign) -> str:
        say, new = self.say, line.value
        if self._is_turn(line.target):
            is_next = isinstance(new, tree.FunctionCall) and new.name == "after" and not new.arguments[1:]
            if is_next and isinstance(new, tree.FunctionCall) and self._is_turn(new.arguments[0]):
                return say("the turn passes to the next player")
            return say("the turn passes to {who}", who=self.value(new))
        thing = self.value(line.target)
        if line.operator != "=" and isinstance(new, tree.Chain) and len(new.links) == 1:
            amount = self.value(new.links[0].operand)
            if line.operator == "+=":
                return say("add {amount} to {thing}", amount=amount, thing=thing)
            return say("take {amount} from {thing}", amount=amount, thing=thing)
        return say("set {thing} to {value}", thing=thing, value=self.value(new))

    def _audience(self, audience: tree.Expression | None) -> str:
        return self.value(audience) if audience else self.say("everyone")

    # ---- Decisions, loops, calls and `when`s

    def alternatives(self, words: Sequence[str]) -> str:
        return self._phrases.listed(words, alternatives=True)

    def heading(self, owner: tree.State | tree.Action) -> str:
        names = owner.parameters if isinstance(owner, tree.Action) else ()
        return self._with_brackets(self._wording.label(owner.name), [self._noun(name, names) for name in names])

    def inside(self, owner: tree.Written) -> Self:
        """For the lines of a state, an action or a `when`, where a player that is a mere letter is "that player"."""
        names = [*owner.parameters] if isinstance(owner, tree.Action) else []
        names += _arguments_used_by(owner) if isinstance(owner, tree.When) else []
        names += (line.among.name for line in tree.lines_in(owner) if isinstance(line, tree.Decision) and line.among)
        names += (line.clause.name for line in tree.lines_in(owner) if isinstance(line, tree.For) and tree.pauses(line))
        letters = {name.text: name for name in names if len(name.text) == 1}
        nouns = {letter: self._noun(name, [*letters.values()]) for letter, name in letters.items()}
        told = {name: noun for name in names if (noun := nouns.get(name.text, name.text)) != name.text}
        return self._calling({name: f"that {noun}" if self._is_english else noun for name, noun in told.items()})

    def move(self, move: tree.Move) -> str:
        return self._with_brackets(self._wording.label(move.name), self.arguments(move))

    def asking(self, decision: tree.Decision, in_turn: tree.Clause | None = None) -> str:
        say = self.say
        if among := decision.among:
            who, condition = self._among(among), None if left_out(among) else among.condition
            told = say("each {who} chooses at once", who=who) if decision.is_at_once else say("any {who} may", who=who)
            if not decision.is_at_once and self._is_plural_of(among):
                told = say("any of {players} may", players=self.value(among.source))
            return f"{told}, {self._if([(condition, True)])}" if condition else told
        who = say("each {who} in turn", who=self._each(in_turn)) if in_turn else self.value(decision.chooser)
        return say("{who} may", who=who) if decision.may_pass else say("{who} chooses", who=who)

    def result(self, value: tree.Expression) -> str:
        if value.type == FLAG and not value.is_name:
            return self.say("gives whether {claim}", claim=self._claim(value))
        return self.say("gives {result}", result=self.value(value))

    def loop(self, line: tree.Written) -> str:
        if isinstance(line, tree.For):
            return self.say("for each {items}", items=self._each(line.clause))
        assert isinstance(line, tree.Repeat) and line.until.condition
        claim = self._claim(line.until.condition)
        if line.asks_after:
            return self.say("once, and again until {claim}", claim=claim)
        return self.say("repeat until {claim}", claim=claim)

    def line(self, line: tree.Written, unsaid: Sequence[tree.Branch] = ()) -> str:
        """Without those under it. An `else` comes with the branches above it that have not been told."""
        match line:
            case tree.For() | tree.Repeat():
                return self.loop(line)
            case tree.Move():
                return self._wording.label(line.name)
            case tree.ActionCall():
                return self._call(line.callee.name, line.arguments)
            case tree.Branch():
                claims = [(one.condition, one is line) for one in (*unsaid, line) if one.condition]
                is_after_one = line.is_else and all(one.is_else for one in unsaid)
                told = [self.say("otherwise")] * is_after_one + ([self._if(claims)] if claims else [])
                return " ".join(told)
            case _:
                return self._phrases.listed([self.value(result) for result in tree.results_in(line)])

    def event(self, when: tree.When) -> str:
        timing, _, name = when.event
        event = self._wording.label(name)
        return self.say("before {event}", event=event) if timing == "before" else self.say("when {event}", event=event)

    def occasion(self, when: tree.When) -> tuple[str, str]:
        """What it is about, like "cellar", and what else must be so, like "for each goons in play, if …"."""
        subjects, parts = (self._likeness(when.wishes), self._likeness(when.likeness)), []
        if watcher := when.watcher:
            items = self._in(subjects[1] or self._noun(watcher.name), self.value(watcher.source))
            parts.append(self.say("for each {items}", items=items))
        parts += [self._if([(when.condition, True)])] if when.condition else []
        return ", ".join(filter(None, subjects)), ", ".join(parts)

    def _likeness(self, tests: Sequence[tree.Expression]) -> str:
        """A value of an enum speaks for itself."""
        told = []
        for test in (test for test in tests if isinstance(test, tree.Binary)):
            values = test.right.items if isinstance(test.right, tree.Listing) else [test.right]
            words = self.alternatives([self._label(one.text) if one.is_name else self.value(one) for one in values])
            subject = test.left.name if isinstance(test.left, tree.FieldOf) else test.left.text
            told.append(words if test.right.type.sort is Sort.ENUM else f"{self._label(subject)} {words}")
        return " ".join(told)

    def _each(self, clause: tree.Clause) -> str:
        told = self._among(clause)
        if clause.condition and not left_out(clause):
            return self._where(told, clause, self.for_each(clause)._claim(clause.condition))
        return told

    def for_each(self, clause: tree.Clause, lines: Sequence[tree.Written] = ()) -> Self:
        """For its condition and the lines under it, unless they use another name that already reads the same."""
        name, noun = clause.name, self._that(clause.name)
        used = (part for root in (clause.condition, *lines) if root for part in tree.walk(root))
        others = {part.binder for part in used if isinstance(part, tree.Local)} - {name.binder}
        is_taken = noun in (self._nouns.get(binder) for binder in others)
        return self if is_taken or self._is_turn(name) else self._calling({name: noun})

    def _that(self, name: tree.Local, beside: Sequence[tree.Local] = ()) -> str:
        noun = self._noun(name, beside)
        is_thing = len(noun) > 1 and not name.type.many and name.type.sort is not Sort.NUMBER
        return f"that {noun}" if self._is_english and is_thing else noun

    def _among(self, clause: tree.Clause) -> str:
        """Like "player", "player other than the dealer" or "card in hand"."""
        say, noun, other = self.say, self._noun(clause.name), left_out(clause)
        match clause.source:
            case tree.Every(type=held) if held.sort is Sort.PLAYER or noun == self._sort_of(held):
                told = noun
            case tree.FunctionCall(name="others", arguments=[one]) if self._is_english and self._is_turn(one):
                told = f"other {noun}"
            case tree.FunctionCall(name="others", arguments=[one]):
                told = say("{items} other than {one}", items=noun, one=self._operand(one))
            case tree.FunctionCall(name="around", arguments=[first]):
                told = say("{item} from {first} on", item=noun, first=self._operand(first))
            case tree.FunctionCall(name="ranked", arguments=[tree.Comprehension(keys=[key]) as each]) if only_picks(
                each
            ):
                told = self._ranked(each.clauses[0], key)
            case source:
                told = self._in(noun, self.value(source))
        return say("{items} other than {one}", items=told, one=self._operand(other)) if other else told

    def _ranked(self, clause: tree.Clause, key: tree.Expression) -> str:
        inner = self._calling({clause.name: f"that {self._noun(clause.name)}"}) if self._is_english else self
        if isinstance(key, tree.Unary) and key.operator == "-":
            return self.say("{items}, from the lowest {key}", items=inner._each(clause), key=inner.value(key.operand))
        return self.say("{items}, from the highest {key}", items=inner._each(clause), key=inner.value(key))

    def _is_plural_of(self, clause: tree.Clause) -> bool:
        """As in `rival in rivals(p)`, where one of the two words is enough."""
        name = clause.source.name if isinstance(clause.source, tree.DefCall) else clause.source.text
        return name.endswith("s") and not left_out(clause) and (len(clause.name.text) == 1 or clause.name.text in name)

    def _with_brackets(self, name: str, inside: Sequence[str]) -> str:
        return name + (f" ({', '.join(inside)})" if inside else "")


def _arguments_used_by(when: tree.When) -> list[tree.Local]:
    """Those of its event, under the names that it gives them."""
    parts = list(tree.walk(when))
    own = {part.name.binder for part in parts if isinstance(part, tree.Clause | tree.Let | tree.Leading)}
    own |= {name.binder for move in parts if isinstance(move, tree.Move) for name, _ in move.arguments}
    return [part for part in parts if isinstance(part, tree.Local) and part.binder not in own]
