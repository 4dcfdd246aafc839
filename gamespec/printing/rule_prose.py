"""The lines of a state, an action or a def as a rulebook's sentences.

Lines that a doc comment speaks for are told in brief: only who decides what, and where play goes. That comment is
the one of their state, action or move, or one above the line itself.
"""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from gamespec.presentation.calls import Callee, all_within, callee_of, has_within
from gamespec.presentation.phrases import capitalised
from gamespec.presentation.prose.lines import LineProse, Test
from gamespec.presentation.source import changes_in
from gamespec.printing.document import RULING, Bullet
from gamespec.printing.edition import Edition
from gamespec.seats.wording import translatable
from gamespec_compiler.graph.types import FLAG
from gamespec_compiler.semantics import tree

_COMPARISONS = {
    "<": translatable("{left} is less than {right}"),
    ">": translatable("{left} is more than {right}"),
    "<=": translatable("{left} is at most {right}"),
    ">=": translatable("{left} is at least {right}"),
}


class RuleProse(LineProse):
    def __init__(self, edition: Edition, references: Mapping[str, str]) -> None:
        """`references` is how to name each state to a reader."""
        super().__init__(edition.game)
        self._edition, self._references = edition, references
        self._by_name = {option.name: option for option in edition.graph.options}
        self._owner: tree.Declaration | None = None
        self.mentioned: dict[tuple[str, str], None] = {}  # the defs and actions that the sentences have named
        self.guards: list[Callee] = []  # documented defs that were left out of a move's `if`, to be told beside it
        self.told_in_place: set[tuple[str, str]] = set()  # those that were told in the move's own sentences

    def tell(self, owner: tree.State | tree.Action | tree.When, following: str = "") -> list[Bullet]:
        """`following` is the state that a reader comes to next without being told."""
        self._owner = owner
        lines = [*owner.body, *([owner.decision] if isinstance(owner, tree.State) and owner.decision else [])]
        return [*map(self._finished, self.inside(owner)._block(lines, self._edition.is_told_by_doc(owner), following))]

    def define(self, named: tree.Def) -> Bullet:
        self._owner, names = None, named.parameters
        nouns = {name: self._noun(name, names) for name in names}
        inner = self._calling({name: self._that(name, names) for name in names})
        lead = capitalised(self._with_brackets(self._label(named.name), [*nouns.values()])) + self.say(":")
        if isinstance(named.value, tree.Block):
            return Bullet("", lead, tuple(map(self._finished, inner._block(named.value.body, False))))
        self.note(named.value)
        return Bullet((inner._claim if named.value.type == FLAG else inner.value)(named.value) + ".", lead)

    def note(self, *parts: tree.Written | None) -> None:
        callees = (callee_of(inner) for part in parts if part for inner in tree.walk(part))
        self.mentioned.update(((one.kind, one.name), None) for one in callees if one and not _speaks_for_itself(one))

    def value(self, node: tree.Expression | tree.GridLines) -> str:
        """An option reads as its value."""
        if isinstance(node, tree.OptionValue | tree.Literal) and node.is_name and node.text in self._by_name:
            return self._edition.wording.option(self._by_name[node.text])
        return super().value(node)

    def ending(self, line: tree.End) -> str:
        self.note(line.winners, *line.tie_breaks)
        if line.score:
            self.mentioned["def", line.score.name] = None
            return self.say("{outcome}, and a tie is shared", outcome=self.outcome(line))
        return self.outcome(line)

    def doc_above(self, line: tree.Written, owner: tree.Declaration | None) -> str:
        """Unless its rule differs in the other edition of a `--diff`, or a variant has changed what its `if` asks."""
        if not line.doc:
            return ""
        rules = (one for one in tree.lines_in(owner) if isinstance(one, tree.Declaration)) if owner else ()
        files = [heading.span.source for heading in self._rules.headings]
        later = files[files.index(line.span.source) + 1 :]
        asked = all_within(line.condition) if isinstance(line, tree.Branch) and line.condition else ()
        is_stale = any(one.name_span in self._edition.reworked for one in rules)
        is_stale |= any(callee.span.source in later for callee in filter(None, map(callee_of, asked)))
        return "" if is_stale else self._edition.own_words(line)

    def is_settled(self, condition: tree.Expression | None) -> bool | None:
        """Whether it holds, if options alone decide that for every number of players."""
        match condition:
            case tree.Unary(operator="not"):
                return None if (holds := self.is_settled(condition.operand)) is None else not holds
            case tree.OptionValue(index=index):
                values = {bool(game.graph.options[index].value) for game in self._edition.games}
                return values.pop() if len(values) == 1 else None
            case _:
                return None

    # ---- Blocks. Until they are finished, points are clauses: with no capital and no full stop

    def _finished(self, point: Bullet) -> Bullet:
        if point.lead:
            return point
        closing = "" if _is_closed(point.text) else self.say(":") if point.under else "."
        return Bullet(capitalised(point.text) + closing, "", tuple(map(self._finished, point.under)))

    def _block(self, lines: Sequence[tree.Statement], is_brief: bool, following: str = "") -> list[Bullet]:
        told: list[list[Bullet]] = []
        for at, line in enumerate(lines):
            previous = next((one for one, points in reversed([*zip(lines, told, strict=False)]) if points), None)
            is_last, has_left = at == len(lines) - 1, previous is not None and may_leave(previous)
            if isinstance(line, tree.Jump) and line.state == following and is_last and not has_left:
                break
            if doc := not isinstance(line, tree.If | tree.Trigger) and self.doc_above(line, self._owner):
                told.append([*self._spoken_for(doc, line, following * is_last)])
                continue
            points = (
                [] if _is_idle(line, lines[at + 1 : at + 2]) else [*self._line(line, is_brief, following * is_last)]
            )
            if isinstance(line, tree.Jump | tree.End) and has_left:
                points = [Bullet(self.say("otherwise, {deed}", deed=points[0].text))]
            told.append(points)
        for at, line in reversed([*enumerate(lines[: len(told)])]):
            kept = (later for later, points in zip(lines[at + 1 :], told[at + 1 :], strict=False) if points)
            ours = (later for later in kept if not self.doc_above(later, self._owner))
            if is_brief and isinstance(line, tree.Let) and not told[at] and any(_shows(one, line.name) for one in ours):
                told[at] = [*self._line(line, False)]
        return [point for points in told for point in points]

    def _spoken_for(self, doc: str, line: tree.Statement | tree.Branch, following: str = "") -> Iterator[Bullet]:
        """We add only choices and arrows. A doc comment that ends in a colon opens a sentence, which we complete."""
        is_opening = doc.endswith(":")
        if isinstance(line, tree.Decision) and is_opening:
            yield from self._decision(line, True, following, doc.rstrip(": "))
            return
        if not (is_opening or _steers(line)):
            points = []
        elif isinstance(line, tree.Branch | tree.For | tree.Repeat):
            points = self._block(line.body, not is_opening or _steers(line))
        else:
            points = [*self._line(line, not is_opening, following)]
        yield from self._under(doc.rstrip(": "), points) if is_opening else [Bullet(doc, under=tuple(points))]

    def _under(self, heading: str, points: Sequence[Bullet]) -> Iterator[Bullet]:
        if len(points) == 1 and not (points[0].under or points[0].lead or _is_closed(points[0].text)):
            yield Bullet(f"{heading}, {points[0].text}")
        elif points:
            yield Bullet(heading, under=tuple(points))

    def _line(self, line: tree.Statement, is_brief: bool, following: str = "") -> Iterator[Bullet]:
        match line:
            case tree.If():
                yield from self._branches(line, is_brief)
            case tree.For() | tree.Repeat():
                inner = self.for_each(line.clause, line.body) if isinstance(line, tree.For) else self
                points = inner._block(line.body, is_brief)
                if is_brief and all(_is_closed(point.text) for point in points):
                    yield from points
                elif points:
                    self.note(line.clause if isinstance(line, tree.For) else line.until)
                    yield from self._under(self.loop(line), points)
            case tree.Decision():
                yield from self._decision(line, is_brief, following)
            case tree.Jump() if isinstance(self._owner, tree.State) and line.state == self._owner.name:
                yield Bullet(self.say("start this step again"))
            case tree.Jump():
                yield Bullet(self._phrases.say_in("rulebook", "go to {state}", state=self._references[line.state]))
            case tree.End() if is_brief:
                yield Bullet(self.say("the game ends"))
            case tree.End():
                yield Bullet(f"{self.say('the game ends')}{self.say(':')} {self.ending(line)}")
            case tree.Trigger() | tree.Say(is_announced=False):
                pass
            case tree.ActionCall(callee=action) if is_brief and action.doc and has_within(line, tree.Jump):
                name = self.say("“{name}”", name=capitalised(self._label(action.name)))
                yield Bullet(self._phrases.say_in("rulebook", "go to {state}", state=name))
            case _ if not is_brief or (isinstance(line, tree.ActionCall) and has_within(line, tree.Jump)):
                self.note(line)
                yield Bullet(self.deed(line))
            case _:
                pass

    def _branches(self, line: tree.If, is_brief: bool) -> Iterator[Bullet]:
        unsaid, has_told = list[tree.Branch](), False
        for branch in line.branches:
            if (holds := self.is_settled(branch.condition)) is False:
                continue
            if doc := self.doc_above(branch, self._owner):
                yield from self._spoken_for(doc, branch)
                unsaid, has_told = [], True
                continue
            points = self._block(branch.body, is_brief)
            tests = [Test(one.condition, one is branch) for one in (*unsaid, *[branch] * (not holds)) if one.condition]
            heading = " ".join(filter(None, (self.say("otherwise") * has_told, self.condition(tests))))
            if points:
                self.note(*(test.part for test in tests))
                yield from self._under(heading, points) if heading else points
            unsaid, has_told = ([], True) if points else ([*unsaid, branch], has_told)
            if holds:
                break

    def _if(self, claims: list[tuple[tree.Expression, bool]]) -> str:
        """A rule that opens with "unless" is hard to follow, so the claim is denied where that is plain."""
        (claim, holds), *others = claims
        while isinstance(claim, tree.Unary):
            claim, holds = claim.operand, not holds
        is_plain = isinstance(claim, tree.Binary) or (self._is_english and isinstance(claim, tree.DefCall))
        if not others and not holds and is_plain and not (denial := self._claim(claim, False)).startswith("not "):
            return self.say("if {claim}", claim=denial)
        return super()._if(claims)

    def _comparison_of(self, one: str, relation: str, other: str) -> str:
        """A diagram has room only for signs, but a sentence has words."""
        if phrase := _COMPARISONS.get(relation):
            return self.say(phrase, left=one, right=other)
        return super()._comparison_of(one, relation, other)

    # ---- Decisions

    def _decision(self, line: tree.Decision, is_brief: bool, following: str, heading: str = "") -> Iterator[Bullet]:
        moves = [move for move in line.body if move.body or move.conditions or not line.is_pass(move)]
        moves = [move for move in moves if False not in map(self.is_settled, move.conditions)]
        only = moves[0] if len(moves) == 1 and is_brief and not moves[0].doc and self._is_covered(moves[0]) else None
        points = self.within(only)._block(only.body, True, following) if only else []
        if only and (not line.may_pass or points in ([], [Bullet(self.say("start this step again"))])):
            guard = self._guard(only, True)
            yield from [Bullet(f"{self._label(only.name)} {guard}")] if guard else []
            yield from () if line.may_pass else points
        elif heading:
            yield Bullet(heading, under=tuple(self._move(move, is_brief) for move in moves))
        else:
            self.note(line.chooser, line.among)
            imperative = self.say("you may") if line.may_pass else self.say("choose one")
            asking = imperative if self._is_turn(line.chooser) and not line.among else self.asking(line)
            yield Bullet(asking, under=tuple(self._move(move, is_brief) for move in moves))
        if line.otherwise:
            yield from self._under(self.say("after a pass"), self._block(line.otherwise.body, is_brief))

    def _move(self, move: tree.Move, is_brief: bool) -> Bullet:
        has_own_words, inner = self._edition.is_told_by_doc(move), self.within(move)
        is_brief = has_own_words if move.doc else is_brief and self._is_covered(move)
        guard = self._guard(move, has_own_words)
        points = [*(() if is_brief else inner._arguments(move)), *inner._block(move.body, is_brief)]
        sentences = [capitalised(guard) + "." * bool(guard), self._edition.doc(move), *self._own_guards(move)]
        sentences += [self._terms_for(move)] * is_brief
        under = tuple(map(self._finished, points))
        if not any(point.under or point.lead for point in under):
            sentences, under = [*sentences, *(point.text for point in under)], ()
        text = " ".join(filter(None, sentences))
        return Bullet(text, capitalised(self._label(move.name)) + "." * bool(text or under), under)

    def _is_covered(self, move: tree.Move) -> bool:
        """A doc comment cannot speak for a move that a variant has added."""
        is_own = self._owner is not None and move.span.source == self._owner.span.source
        return is_own and move.name_span not in self._edition.reworked

    def _terms_for(self, move: tree.Move) -> str:
        """A comment is often a mere line of help, so a reader is sent to the actions that it may have left out."""
        actions = (callee for part in tree.walk(move) if (callee := callee_of(part)) and is_left_to_terms(callee))
        names = [
            self.say("“{name}”", name=capitalised(self._label(name)))
            for name in dict.fromkeys(one.name for one in actions)
        ]
        return self.say("See {names} under “Terms”.", names=self._phrases.listed(names)) if names else ""

    def _own_guards(self, move: tree.Move) -> Iterator[str]:
        """The doc comments of the defs in its `if` that no other move of its state has."""
        moves = (one for one in tree.lines_in(self._owner or move) if isinstance(one, tree.Move) and one is not move)
        shared = {callee.name for other in moves for callee in _documented_guards(other)}
        for callee in (callee for callee in _documented_guards(move) if callee.name not in shared):
            self.guards[:] = [one for one in self.guards if one.name != callee.name]
            self.told_in_place.add((callee.kind, callee.name))
            yield self._edition.doc(callee)

    def _guard(self, move: tree.Move, is_brief: bool) -> str:
        """What may be chosen is for a doc comment to say, but not when the move is allowed at all."""
        told = []
        for condition in (one for one in move.conditions if not self.is_settled(one)):
            if callee := _documented_def(condition):
                self.guards.append(callee)
            elif not (is_brief and any(tree.mentions(condition, name) for name, _ in move.arguments)):
                told.append(condition)
        self.note(*told)
        return self.guard(evolve(move, conditions=tuple(told)))

    def _arguments(self, move: tree.Move) -> Iterator[Bullet]:
        for (_, source), noun in zip(move.arguments, self.arguments(move), strict=True):
            self.note(source)
            pool = source.items if isinstance(source, tree.Subsets) else source
            if isinstance(pool, tree.Every):
                yield Bullet(self.say("choose: {thing}", thing=noun))
            else:
                yield Bullet(self.say("choose from {pool}: {thing}", pool=self.value(pool), thing=noun))


def _documented_def(condition: tree.Expression) -> tree.Def | None:
    call = condition.operand if isinstance(condition, tree.Unary) else condition
    return call.callee if isinstance(call, tree.DefCall) and call.callee.doc else None


def _documented_guards(move: tree.Move) -> list[tree.Def]:
    return [callee for condition in move.conditions if (callee := _documented_def(condition))]


def _speaks_for_itself(callee: Callee) -> bool:
    """A flag with a whole sentence for its name, like `it_is_a_bomb`."""
    is_flag = isinstance(callee, tree.Def) and callee.value.type == FLAG
    return is_flag and not callee.parameters and callee.name.count("_") >= 3


def is_left_to_terms(callee: Callee) -> bool:
    """An action that changes something, and has neither a doc comment nor a section. No other comment stands for it."""
    return (
        isinstance(callee, tree.Action) and not (callee.doc or has_a_section(callee)) and bool(changes_in(callee.body))
    )


def has_a_section(callee: Callee) -> bool:
    return any(isinstance(part, tree.Decision | tree.Jump | tree.End) for part in tree.walk(callee))


def _is_closed(text: str) -> bool:
    return text.rstrip(RULING + '"”»)').endswith((".", "!", "?", ":"))


def _steers(line: tree.Written) -> bool:
    """Whether it has an arrow or a choice, which a doc comment cannot stand in for."""
    return has_within(line, tree.Jump) or any(isinstance(one, tree.Decision) for one in tree.lines_in(line))


def _is_idle(line: tree.Statement, following: Sequence[tree.Statement]) -> bool:
    """An `if` that only leads where the next line does, as a variant's `redirect` can leave it."""
    match line, following:
        case tree.If(branches=[tree.Branch(body=[tree.Jump(state=one)], acts=False)]), [tree.Jump(state=other)]:
            return one == other
        case _:
            return False


def may_leave(line: tree.Statement) -> bool:
    """Whether it is an `if` whose every branch ends in an arrow, so that the next line is its `else`."""
    return isinstance(line, tree.If) and all(
        branch.body and isinstance(branch.body[-1], tree.Jump | tree.End) for branch in line.branches
    )


def _shows(line: tree.Statement, name: tree.Local) -> bool:
    """Whether the brief telling of a line has that name in it. The name of a flag says what it means."""
    parts = [one.condition for one in line.branches if one.condition] if isinstance(line, tree.If) else []
    parts += [line.value] if isinstance(line, tree.Let) else []
    return name.type != FLAG and any(tree.mentions(part, name) for part in parts)
