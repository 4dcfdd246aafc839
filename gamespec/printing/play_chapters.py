"""The chapters that tell how a game is played, from its setup to its end.

Each documented def or action is told where play first comes to it. One without a doc comment goes among the terms,
if a sentence has named it, a variant has brought it in, or it is an action that changes something.
"""

import itertools
from collections.abc import Collection, Iterator, Sequence

from attrs import evolve

from gamespec.presentation.calls import Callee, all_within, called_by, declared, has_within
from gamespec.presentation.phrases import capitalised, first_sentence
from gamespec.presentation.prose.lines import Test
from gamespec.presentation.prose.shapes import only_narrates
from gamespec.presentation.source import text_of
from gamespec.printing.document import RULING, Block, Bullet, Bullets, Paragraph, Section, mentions
from gamespec.printing.edition import Edition
from gamespec.printing.order_of_play import order_of_play
from gamespec.printing.rule_prose import RuleProse, has_a_section, is_left_to_terms, may_leave
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.semantics import tree

_AID_LETTERS = 2_000  # of doc comments, which fill about half a page
_Owner = tree.State | tree.Action | tree.When
_Tests = tuple[Test, ...]
_Lines = tuple[tree.Written, ...]


class PlayChapters:
    """Call its methods in the order in which they stand, since each leaves out what the earlier ones have told."""

    def __init__(self, edition: Edition, tabled: Collection[str], is_numbered: bool = True) -> None:
        """`tabled` are the defs whose values a table gives."""
        self._edition, self._rules, self.say = edition, edition.rules, edition.phrases.say
        self._order, self._tabled = order_of_play(edition.rules), tabled
        self._numbers = {state.name: at for at, state in enumerate(self._order.steps, 1) if is_numbered}
        self._numbers = self._numbers if len(self._numbers) > 1 else {}
        self._references = {state.name: self._reference(state) for state in self._rules.all("state")}
        self._prose = RuleProse(edition, self._references)
        self._told: set[tuple[str, str]] = set()
        self._used: dict[tuple[str, str], None] = {}
        on_cards = {text.doc for text in edition.graph.card_texts}
        self._card_whens = [when for when in self._rules.each(tree.When, "when") if when.doc in on_cards]

    def aim(self) -> Section:
        edition, blocks = self._edition, list[Block]()
        if doc := edition.doc(edition.graph.topics[0]):
            blocks.append(Paragraph(doc, style="opening"))
        if teams := self._rules.declarations.get(("teams",)):
            blocks.append(Paragraph(edition.doc(teams) or self._teams(teams)))
        score = self._rules.declarations.get(("def", "score"))
        if score and score.doc:
            self._told.add(("def", "score"))
            blocks.append(Paragraph(edition.doc(score)))
        if not doc:
            ends = (part for part in all_within(*self._rules.all("state")) if isinstance(part, tree.End))
            blocks += (Paragraph(capitalised(end) + ".") for end in dict.fromkeys(map(self._prose.ending, ends)))
        return Section("aim", self.say("The aim"), tuple(blocks))

    def setup(self) -> list[Block]:
        setup, following = self._order.setup, self._order.steps[0].name if self._order.steps else ""
        blocks = self._blocks(setup, following) if setup else []
        if first := self._first_player():
            blocks.append(Paragraph(self.say("The players are P1, P2 and so on, clockwise. {who} starts.", who=first)))
        return [*blocks, *self._notes(self._rules.all("var"))]

    def play(self) -> Section:
        steps = self._order.steps
        sections = []
        for state in steps:
            blocks = self._blocks(state, _name_after(state, steps)) or self._blocks(state)
            sections.append(Section(f"state {state.name}", self._title(state), tuple(blocks)))
        if len(sections) == 1:
            return Section("play", self.say("How to play"), sections[0].blocks)
        hint = self.say("Take the steps in order, unless one tells you where to go.")
        if ("var", "turn") in self._rules.declarations and mentions(tuple(sections), self.say("the player")):
            hint += " " + self.say("“The player” is whoever has the turn.")
        return Section("play", self.say("How to play"), (Paragraph(hint, style="small"),), tuple(sections))

    def special_rules(self) -> Section:
        """Actions that ask or steer, and the `when`s that are not the text of a card."""
        notes, sections = tuple(evolve(note, style="plain") for note in self._notes(self._card_whens)), []
        for when in self._rules.each(tree.When, "when"):
            if when in self._card_whens and self._edition.is_told_by_doc(when):
                continue
            subject, proviso = self._prose.occasion(when)
            title = self._prose.event(when) + (f" ({subject})" if subject else "")
            if self._edition.is_told_by_doc(when):
                doc = self._edition.marked(text_of(when, self._edition.wording), when.assumed)
                title, blocks = "", list[Block]([Paragraph(doc)])
            elif not only_narrates(when):
                self._prose.note(when.condition, when.watcher)
                opening = [Paragraph(capitalised(proviso) + self.say(":"))] * bool(proviso)
                blocks = [*opening, Bullets(tuple(self._prose.tell(when)))]
            else:
                continue
            sections.append(Section(f"when {when.text}", capitalised(title), (*blocks, *self._notes([when]))))
        actions = [
            self._action(action)
            for action in self._rules.each(tree.Action, "action")
            if ("action", action.name) in self._used and has_a_section(action)
        ]
        untitled_first = sorted((*actions, *sections), key=lambda section: bool(section.title))
        return Section("special", self.say("Special rules"), notes, tuple(untitled_first))

    def end(self) -> Section:
        endings = self._order.endings
        owners: list[_Owner] = [*self._order.steps, *self._rules.each(tree.Action, "action")]
        owners += self._rules.each(tree.When, "when")
        points = [*dict.fromkeys(point for owner in owners for point in self._ends_in(owner))]
        sections = [Section(f"state {one.name}", self._title(one), tuple(self._ending(one))) for one in endings]
        blocks = (Bullets(tuple(points)),) if points else ()
        if len(sections) == 1 and not points:
            return Section("end", self.say("The end of the game"), sections[0].blocks)
        return Section("end", self.say("The end of the game"), blocks, tuple(sections))

    def terms(self) -> Section:
        points, prose, first_file = list[Bullet](), self._prose, self._rules.headings[0].span.source
        prose.mentioned |= {key: None for key in self._used if self._callee(key).span.source != first_file}
        prose.mentioned |= {key: None for key in self._used if is_left_to_terms(self._callee(key))}
        reworked = [key for key in self._used if self._callee(key).name_span in self._edition.reworked]
        self._told.difference_update(reworked)
        prose.mentioned |= dict.fromkeys(reworked)
        while waiting := [key for key in prose.mentioned if key not in self._told]:
            self._told.update(waiting)
            for callee in map(self._callee, waiting):
                if self._edition.is_told_by_doc(callee):
                    points.append(Bullet(self._edition.doc(callee), self._lead(callee)))
                elif isinstance(callee, tree.Action):
                    points += [Bullet("", self._lead(callee), tuple(prose.tell(callee)))] * (not has_a_section(callee))
                elif callee.name not in self._tabled:
                    points.append(prose.define(callee))
        points.sort(key=lambda point: point.lead)
        return Section("terms", self.say("Terms"), (Bullets(tuple(points)),) if points else ())

    def aid(self) -> Iterator[Section]:
        """Each step with its moves and arrows. A long game has only the first sentence of each doc comment."""
        edition, steps, colon = self._edition, self._order.steps, self.say(":")
        prose = RuleProse(edition, self._references)
        moves = {
            state: [part for part in tree.walk(state) if isinstance(part, tree.Move) and part.doc] for state in steps
        }
        is_long = sum(len(one.doc) for state in steps for one in (state, *moves[state])) > _AID_LETTERS

        def doc(about: tree.Declaration) -> str:
            return first_sentence(edition.doc(about)) if is_long else edition.doc(about)

        def step(state: tree.State) -> Bullet:
            told = [Bullet(doc(move), self._lead(move)) for move in moves[state]]
            if not (is_long and (told or state.doc)):
                told = prose.tell(state, _name_after(state, steps))
            return Bullet(doc(state), self._title(state) + colon, tuple(told))

        ends = [*dict.fromkeys(point for state in steps for point in self._ends_in(state))]
        for state in self._order.endings:
            notes = (
                Bullet(edition.doc(callee))
                for callee in self._callees([state])
                if callee.doc and callee.name != "score"
            )
            ends.append(
                Bullet(edition.doc(state), self._title(state) + colon, tuple(notes if state.doc else prose.tell(state)))
            )
        if (setup := self._order.setup) and setup.doc and not is_long:
            docs = map(edition.doc, (setup, *self._callees([setup, *self._rules.all("var")])))
            yield Section("aid setup", self.say("Setup"), (Bullets((Bullet(" ".join(filter(None, docs))),)),))
        yield Section("aid steps", self.say("How to play"), (Bullets(tuple(map(step, steps))),))
        if ends:
            yield Section("aid end", self.say("The end of the game"), (Bullets(tuple(ends)),))

    def step_titles(self) -> dict[str, str]:
        return {state.name: self._title(state) for state in self._order.steps}

    # ---- Parts

    def _first_player(self) -> str:
        """Empty where the setup tells who starts, in the author's words or by a line that passes the turn."""
        turn, setup = self._rules.declarations.get(("var", "turn")), self._order.setup
        if not isinstance(turn, tree.Var) or (setup and setup.doc):
            return ""
        held = next(held for held in self._edition.graph.variables if held.name == turn.name)
        changes = (line for line in all_within(setup) if isinstance(line, tree.Assign | tree.Roll)) if setup else ()
        if held.type.sort is not Sort.PLAYER or held.per or any(line.target.text == turn.name for line in changes):
            return ""
        if turn.first_value:
            return self._prose.value(turn.first_value)
        return "" if held.type.many or held.default == held.type.none else self._edition.faces.player(held.default).text

    def _action(self, action: tree.Action) -> Section:
        """One that its doc comment tells whole needs no title, unless a sentence has named it."""
        key, blocks = ("action", action.name), tuple(self._blocks(action))
        if key in self._prose.mentioned or not action.doc:
            return Section(" ".join(key), capitalised(self._prose.heading(action)), blocks)
        has_points = any(isinstance(block, Bullets) for block in blocks)
        return Section(" ".join(key), capitalised(self._edition.name(action.name)) * has_points, blocks)

    def _title(self, state: tree.Declaration) -> str:
        number = f"{self._numbers[state.name]}. " if state.name in self._numbers else ""
        return number + capitalised(self._edition.name(state.name)) + RULING * (state.assumed and not state.doc)

    def _reference(self, state: tree.Declaration) -> str:
        name, order = capitalised(self._edition.name(state.name)), self._order
        if state.name in self._numbers:
            return self.say("step {number} ({name})", number=self._numbers[state.name], name=name)
        if state is order.setup or (state,) == order.steps:
            name = self.say("Setup") if state is order.setup else self.say("How to play")
        return self.say("“{name}”", name=self.say("The end of the game") if (state,) == order.endings else name)

    def _lead(self, named: tree.Declaration) -> str:
        is_action = isinstance(named, tree.Action) and not named.doc
        name = (
            self._prose.heading(named)
            if is_action and isinstance(named, tree.Action)
            else self._edition.name(named.name)
        )
        return capitalised(name) + self.say(":")

    def _teams(self, teams: tree.Declaration) -> str:
        assert isinstance(teams, tree.Teams)
        phrases, faces = self._edition.phrases, self._edition.faces
        if teams.side:
            return self.say(
                "Those with the same {thing} are a team, and win together.", thing=self._prose.value(teams.side)
            )
        lineups = faces.graph.teams.lineups if faces.graph.teams else ()
        if len(lineups) == 1:
            return self.say("You all play together, and win or lose together.")
        names = [" + ".join(faces.player(seat).text for seat in lineup) for lineup in lineups]
        return self.say("The teams are {teams}. A team wins together.", teams=phrases.listed(names))

    def _blocks(self, owner: tree.State | tree.Action, following: str = "") -> list[Block]:
        self._told.add((owner.kind, owner.name))
        self._prose.guards.clear()
        points = self._prose.tell(owner, following)
        self._told |= self._prose.told_in_place
        told, notes = [Bullets(tuple(points))] * bool(points), [*self._notes([owner], self._prose.guards)]
        if not owner.doc:
            return [*told, *notes]
        terms = [note for note in notes if note.lead]
        return [Paragraph(self._edition.doc(owner)), *(note for note in notes if not note.lead), *told, *terms]

    def _ending(self, state: tree.State) -> list[Block]:
        """A doc comment says who wins, so that only an arrow to another ending is left to tell."""
        if self._edition.is_told_by_doc(state) and not has_within(state, tree.Jump):
            return [Paragraph(self._edition.doc(state)), *self._notes([state])]
        return self._blocks(state, _name_after(state, self._order.endings))

    def _notes(self, owners: Sequence[tree.Declaration], again: Sequence[Callee] = ()) -> Iterator[Paragraph]:
        for callee in self._callees(owners):
            key = callee.kind, callee.name
            self._used[key], is_again = None, any(key == (one.kind, one.name) for one in again)
            if callee.doc and (is_again or key not in self._told) and not has_a_section(callee):
                self._told.add(key)
                lead = self._lead(callee) if key in self._prose.mentioned else ""
                yield Paragraph(self._edition.doc(callee), lead, "note")

    def _callees(self, owners: Sequence[tree.Declaration]) -> list[Callee]:
        """Leaving aside a condition that a doc comment above it has put into words."""
        spoken = {
            part
            for owner in owners
            for line in tree.lines_in(owner)
            if isinstance(line, tree.Branch) and line.condition and self._prose.doc_above(line, owner)
            for part in tree.walk(line.condition)
        }
        return called_by(self._rules, *owners, but=spoken)

    def _callee(self, key: tuple[str, str]) -> Callee:
        return declared(self._rules, key)

    def _ends_in(self, owner: _Owner) -> Iterator[Bullet]:
        prose = self._prose.inside(owner)
        title = capitalised(prose.event(owner)) if isinstance(owner, tree.When) else self._title(owner)
        is_alone = (owner,) == self._order.steps
        for tests, lines in _ends_under(owner, (), ()):
            end, docs = lines[-1], (self._prose.doc_above(line, owner) for line in reversed(lines))
            assert isinstance(end, tree.End)
            claims = [test for test in tests if not isinstance(test.part, tree.Clause | tree.Move)]
            if all(
                prose.is_settled(test.part) in (None, test.holds)
                for test in claims
                if isinstance(test.part, tree.Expression)
            ):
                if doc := next((doc for doc in docs if doc and not doc.endswith(":")), ""):
                    yield Bullet(doc)
                    continue
                prose.note(*(test.part for test in claims))
                told = ", ".join(filter(None, (prose.condition(tests), prose.ending(end))))
                if named := _only_def_in(tests):
                    told = f"{self._edition.doc(named)} {capitalised(prose.ending(end))}"
                point = Bullet(capitalised(told) + ".")
                yield point if is_alone else evolve(point, lead=title + self.say(":"))


def _ends_under(line: tree.Written, tests: _Tests, path: _Lines) -> Iterator[tuple[_Tests, _Lines]]:
    """For each `end`, the moves and conditions that lead to it, and the lines that it stands under, itself last."""
    passed: _Tests = ()
    for inner in line.under:
        if isinstance(inner, tree.End):
            yield (*tests, *_not_left_before(inner, line)), (*path, inner)
        elif isinstance(inner, tree.Branch):
            passed = passed if inner.is_else else _not_left_before(inner, line)
            own = (Test(inner.condition),) if inner.condition else ()
            yield from _ends_under(inner, (*tests, *passed, *own), (*path, inner))
            passed += (Test(inner.condition, False),) if inner.condition else ()
        elif isinstance(inner, tree.Move):
            yield from _ends_under(inner, (*tests, Test(inner)), path)
        else:
            yield from _ends_under(inner, tests, (*path, inner))


def _not_left_before(line: tree.End | tree.Branch, block: tree.Written) -> _Tests:
    """Play gets to a line only if no `if` above it has led away. An `if` is read after the endings above it anyway."""
    above = itertools.takewhile(lambda one: line not in one.lines, getattr(block, "body", ()))
    branches = (branch for one in above if isinstance(one, tree.If) and may_leave(one) for branch in one.branches)
    return tuple(
        Test(branch.condition, False)
        for branch in branches
        if branch.condition and (isinstance(line, tree.End) or isinstance(branch.body[-1], tree.Jump))
    )


def _only_def_in(tests: Sequence[Test]) -> tree.Def | None:
    """If they are just a call of a documented def, its doc comment says more than its name."""
    match tests:
        case [Test(part=tree.DefCall(callee=callee), holds=True)] if callee.doc:
            return callee
        case _:
            return None


def _name_after(state: tree.State, steps: Sequence[tree.State]) -> str:
    return next((later.name for later in steps[steps.index(state) + 1 :]), "")
