"""Tracing a game's flow: a box for each state and each of its other stops, and an arrow for each way on."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from attrs import evolve

from gamespec.diagrams.asides import Asides, WhenGroup, key_of
from gamespec.diagrams.chance import UseOfChance, main_chance
from gamespec.diagrams.flow import Arrow, Box, BoxNote, Flow, Kind
from gamespec.diagrams.sites import Sites
from gamespec.diagrams.stops import Lines, Stop, StopFinder, Stretch, Way
from gamespec.diagrams.synopsis import in_full, synopsis, under_heading
from gamespec.game import Game
from gamespec.presentation.faces import Faces
from gamespec.presentation.phrases import Phrases, capitalised
from gamespec.presentation.prose.lines import LineProse
from gamespec.presentation.prose.shapes import only_narrates
from gamespec.presentation.source import changes_in, spell, text_of
from gamespec_compiler.graph.expressions import OptionValue
from gamespec_compiler.graph.walk import walk
from gamespec_compiler.graph.words import ORIGINAL
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.symbols import Word

_MOST_OPTIONS = 8
_MOST_EFFECTS = 24  # lines in one box
_MOST_UNASKED_FOR = 4  # likewise, without `--detail`
_MOST_NAMED = 4  # moves in a title, or `when`s on an arrow


def trace(game: Game, detail: bool = False) -> Flow:
    tracer, graph = _Tracer(game, detail), game.graph
    for owner in (*game.tree.each(tree.State, "state"), *tracer.asides.all()):
        tracer.add(owner)
    boxes, arrows = tuple(tracer.boxes), tuple(tracer.arrows)
    doc, start = game.wording.doc(graph.topics[0]), graph.states[0].name
    return Flow(graph.title, doc, start, boxes, arrows, Phrases(game.lang), (_figures(game),))


def _figures(game: Game) -> str:
    """The players, and the options that steer play, since a named condition hides its numbers."""
    graph, faces, counts = game.graph, Faces(game.wording), game.graph.player_counts
    read = {part.option for part in walk(*graph.states) if isinstance(part, OptionValue)}
    options = [graph.options[at] for at in sorted(read)][:_MOST_OPTIONS]
    say = faces.phrases.say
    players = say("Players: {number}", number=f"{counts[0]}–{counts[-1]}" if counts[1:] else counts[0])
    values = (f"{faces.name(one.name).text}{say(':')} {faces.name(one.type.word(one.value)).text}" for one in options)
    return " · ".join([players, *values])


class _Tracer:
    def __init__(self, game: Game, detail: bool) -> None:
        self._rules, self._wording, self._detail = game.tree, game.wording, detail
        self._prose, self._phrases, self._sites = LineProse(game), Phrases(game.lang), Sites(game.graph, game.tree)
        self._plain_prose, self.asides = self._prose, Asides(game.tree)
        self._finder = StopFinder(self.asides, self._is_worth_a_box)
        self._owner = ""  # the key of the state, action or group that is being added
        self._last_boxes: dict[tuple[Kind, str], int] = {}  # where its endings and results are in `boxes`
        self._titles: Counter[str] = Counter()
        self.boxes: list[Box] = []
        self.arrows: list[Arrow] = []

    def add(self, owner: tree.State | tree.Action | WhenGroup) -> None:
        self._owner, self._last_boxes, self._titles = key_of(owner), {}, Counter()
        if isinstance(owner, WhenGroup):
            self._add_group(owner)
            return
        self._prose = self._plain_prose.inside(owner)
        for stop in self._finder.stops_of(owner):
            self._add_stop(stop, owner)

    def _is_worth_a_box(self, lines: Lines) -> bool:
        return bool(self.asides.used_by(lines) or main_chance(lines, self.asides) or self._effects(lines))

    # ---- Boxes

    def _add_stop(self, stop: Stop, owner: tree.State | tree.Action) -> None:
        box, lines, ways = self._box(stop, owner), stop.stretch.lines, stop.stretch.ways
        self.boxes.append(box)
        is_bare = len(ways) == 1 and ways[0].target is None  # an action with nothing to choose between
        if stop.loop:
            self._add_rounds(box, stop, stop.loop[1])
        elif not (box.outcome or is_bare):
            is_overruled = any(self._finder.exits_in(when.body) for when in self.asides.whens_in(lines))
            self._add_ways(box, box.key, ways, self._prose, self._phrases.say("otherwise") if is_overruled else "")
        for move, stretch in stop.moves:
            self._add_move(box, stop, move, stretch)
        until = [stop.loop[0].until] if stop.loop and isinstance(stop.loop[0], tree.Repeat) else []
        self._add_links(box, [*until, *lines, *(line for _, stretch in stop.moves for line in stretch.lines)])

    def _box(self, stop: Stop, owner: tree.State | tree.Action) -> Box:
        say, prose, lines, is_first = self._phrases.say, self._prose, stop.stretch.lines, stop.line is owner
        chance, steps = main_chance(lines, self.asides), self._steps(lines, prose)
        end = _only_end(stop) if is_first and not steps else None
        tags = [
            say("assumed") if is_first and owner.assumed else "",
            (say("chance") if chance.is_sure else say("sometimes chance")) if chance else "",
            prose.asking(stop.decision, stop.in_turn) if stop.decision else "",
            prose.loop(stop.loop[0]) if stop.loop and is_first else "",
            say("game over") if end else "",
        ]
        places = filter(None, (owner if is_first else None, stop.decision))
        return Box(
            key=stop.key,
            kind=_kind_of(stop.decision) or ("ending" if end else "chance" if chance else "step"),
            title=capitalised(prose.heading(owner)) if is_first else self._title(stop, chance),
            state=self._owner,
            span=owner.name_span if is_first or isinstance(stop.line, tree.Trigger) else stop.line.span,
            tag=" · ".join(filter(None, tags)),
            doc=self._wording.doc(owner) if is_first else "",
            effects=self._effects(lines),
            steps=steps,
            notes=self._move_notes(stop, is_named_by_them=not is_first),
            outcome=capitalised(prose.outcome(end)) if end else "",
            sites=tuple(dict.fromkeys(site for line in places for site in self._sites.of(line))),
            is_framed=isinstance(owner, tree.Action),
            end=end,
        )

    def _title(self, stop: Stop, chance: UseOfChance | None) -> str:
        """For a stop that has no name. No two in a state are the same, so that an outline can refer to them."""
        if decision := stop.decision:
            names = [self._wording.label(move.name) for move in decision.body if not decision.is_pass(move)]
            title = self._prose.alternatives(self._few(names)) + "?" * decision.may_pass
        elif stop.loop:
            title = self._prose.loop(stop.loop[0])
        else:
            title = _told(chance, self._prose) if chance and chance.is_sure else self._phrases.say("then")
        self._titles[title] += 1
        return capitalised(title) + (f" ({self._titles[title]})" if self._titles[title] > 1 else "")

    def _few(self, names: list[str]) -> list[str]:
        return names if len(names) <= _MOST_NAMED else [*names[: _MOST_NAMED - 1], "…"]

    def _add_group(self, group: WhenGroup) -> None:
        """One box, however many they are, and one arrow to each place that any of them leads to."""
        whens, prose, say = group.whens, self._plain_prose, self._phrases.say
        effects = [when for when in whens if when.doc or not only_narrates(when)] or whens
        asked = (line for one in whens for line in tree.lines_in(one) if isinstance(line, tree.Decision | tree.Move))
        box = Box(
            key=group.key,
            kind="effects",
            title=capitalised(prose.event(whens[0])),
            state=group.key,
            span=whens[0].name_span,
            tag=self._phrases.say_count("{count} effect", "{count} effects", len(effects)),
            notes=tuple(map(self._when_note, effects)),
            sites=tuple(site for line in asked for site in self._sites.of(line)),
        )
        self.boxes.append(box)
        leading: dict[str, list[Arrow]] = defaultdict(list)
        for when in whens:
            for way in self._finder.exits_in(when.body):
                condition = ", ".join(filter(None, (*prose.occasion(when), prose.condition(way.tests))))
                leading[(arrow := self._arrow(box, box.key, way, condition)).head].append(arrow)
        for arrows in leading.values():
            condition = f" {say('or')} ".join(self._few(list(dict.fromkeys(one.condition for one in arrows))))
            sites, spans = (site for one in arrows for site in one.sites), (one.spans[0] for one in arrows)
            self.arrows.append(evolve(arrows[0], condition=condition, test=condition, sites=(*sites,), spans=(*spans,)))
        self._add_links(box, whens)

    def _when_note(self, when: tree.When) -> BoxNote:
        """One that nothing else explains has its lines told."""
        prose = self._plain_prose.inside(when)
        doc, steps = text_of(when, self._wording), self._steps(when.body, prose)
        subject, circumstances = prose.occasion(when)
        effects = self._effects(when.body)
        if not (doc or steps or effects):
            steps = tuple(self._phrases.shortened([*in_full(when.under, prose)], _MOST_UNASKED_FOR))
        if subject and circumstances:
            steps = tuple(under_heading(circumstances, steps, prose))
        return BoxNote("", subject or circumstances, doc, effects, steps, when.name_span)

    def _move_notes(self, stop: Stop, is_named_by_them: bool) -> tuple[BoxNote, ...]:
        """The title of a box that is named after its only move need not be said again."""
        acts = [move for move, _ in stop.moves if stop.decision and not stop.decision.is_pass(move)]
        notes = []
        for move, stretch in stop.moves:
            doc, steps = self._doc(move), self._steps(stretch.lines, self._prose.within(move))
            name = "" if is_named_by_them and acts == [move] and not doc else self._wording.label(move.name)
            notes.append(BoxNote(move.name, name, doc, self._effects(stretch.lines), steps))
        return tuple(note for note in notes if note.doc or note.effects or note.steps)

    def _doc(self, move: tree.Move) -> str:
        """A move without a doc comment is explained by those of its conditions."""
        docs = [self._wording.doc(test.callee) for test in move.conditions if isinstance(test, tree.DefCall)]
        return self._wording.doc(move) or " ".join(filter(None, docs))

    def _steps(self, lines: Lines, prose: LineProse) -> tuple[str, ...]:
        return tuple(self._phrases.shortened(synopsis(lines, self.asides, prose), _MOST_EFFECTS))

    def _effects(self, lines: Lines) -> tuple[str, ...]:
        changes = changes_in(lines) if self._detail else []
        spelt = ["  " * line.depth + self._spelt(line.words(self._rules)) for line in changes]
        return tuple(self._phrases.shortened(spelt, _MOST_EFFECTS))

    def _spelt(self, words: list[Word]) -> str:
        """As the spec has them, so that they can be copied into a variant, unless the picture is a translation."""
        return "".join(word.text for word in words) if self._wording.lang == ORIGINAL else spell(words, self._wording)

    # ---- Arrows

    def _add_move(self, box: Box, stop: Stop, move: tree.Move, stretch: Stretch) -> None:
        assert stop.decision
        chance, prose, say = main_chance(stretch.lines, self.asides), self._prose.within(move), self._phrases.say
        roll = _told(chance, prose) if chance and chance.is_sure else ""
        fork, sites, guard = f"{box.key}.{move.name}", self._sites.of(move), self._prose.guard(move)
        if stop.decision.is_pass(move) and stop.decision.among:
            guard = ", ".join(filter(None, (say("until all have passed"), guard)))
        label = self._prose.move(move), guard, self._doc(move), move.name
        arrow = Arrow(self._key(sites), box.key, fork, sites, (move.name_span,), *label)
        if chance and not roll:
            arrow = evolve(arrow, aside=say("sometimes: {step}", step=_told(chance, prose)))
        if len(stretch.ways) == 1 and not roll:
            onward = self._arrow(box, fork, stretch.ways[0], "")
            self.arrows.append(evolve(arrow, head=onward.head, spans=(move.name_span, *onward.spans)))
            return
        kind: Kind = "roll" if roll else "fork"
        self.boxes.append(Box(fork, kind, roll, self._owner, move.name_span, is_framed=box.is_framed))
        self.arrows.append(arrow)
        self._add_ways(box, fork, stretch.ways, prose)

    def _add_rounds(self, box: Box, stop: Stop, after: Way) -> None:
        """A round that asks nobody has no arrow."""
        ways = [way for way in stop.stretch.ways if way.tests or way.target is not stop]
        self._add_ways(box, box.key, ways, self._prose, self._phrases.say("each time"))
        self.arrows.append(self._arrow(box, box.key, after, self._phrases.say("after the last time")))

    def _add_ways(self, box: Box, tail: str, ways: Sequence[Way], prose: LineProse, if_alone: str = "") -> None:
        """Conditions are numbered when their order matters."""
        numbered, say = sum(bool(way.tests) for way in ways) > 1, self._phrases.say
        for number, way in enumerate(ways, 1):
            condition = test = prose.condition(way.tests)
            if condition and numbered:
                condition = f"{number}. {condition}"
            elif not condition:
                condition = say("otherwise") if len(ways) > 1 else if_alone
            self.arrows.append(evolve(self._arrow(box, tail, way, condition), test=test))

    def _add_links(self, box: Box, lines: Sequence[tree.Written]) -> None:
        for head in map(key_of, self.asides.used_by(lines)):
            self.arrows.append(Arrow(f"#{box.key}+{head}", box.key, head, (), (box.span,), is_link=True))

    def _arrow(self, box: Box, tail: str, way: Way, condition: str) -> Arrow:
        line = way.target if isinstance(way.target, tree.Written) else None
        sites = self._sites.of(line, way.calls) if line and not way.is_shared else ()
        spans = (line.span if line else box.span,)
        return Arrow(self._key(sites), tail, self._head(box, way), sites, spans, condition=condition)

    def _key(self, sites: tuple[int, ...]) -> str:
        return f"#{sites[0]}" if sites else f"#{self._owner}#{len(self.arrows)}"

    def _head(self, box: Box, way: Way) -> str:
        say = self._phrases.say
        match way.target:
            case Stop(key=key) | tree.Jump(state=key):
                return key
            case tree.ActionCall(callee=callee):
                return key_of(callee)
            case tree.End() as end:
                return self._last_box(box, "ending", self._prose.outcome(end), way)
            case tree.Give(value=value):
                return self._last_box(box, "result", self._prose.result(value), way)
            case None:
                return self._last_box(box, "result", say("done"), way)

    def _last_box(self, box: Box, kind: Kind, words: str, way: Way) -> str:
        """Each state has endings of its own, so that no arrow has to cross the page to one."""
        line = way.target if isinstance(way.target, tree.Written) else None
        if (kind, words) not in self._last_boxes:
            self._last_boxes[kind, words] = len(self.boxes)
            key, span = f"{self._owner}:{len(self._last_boxes)}", line.span if line else box.span
            end = line if isinstance(line, tree.End) else None
            self.boxes.append(Box(key, kind, capitalised(words), self._owner, span, is_framed=box.is_framed, end=end))
        last = self.boxes[at := self._last_boxes[kind, words]]
        self.boxes[at] = evolve(last, sites=(*last.sites, *(self._sites.of(line, way.calls) if line else ())))
        return last.key


def _only_end(stop: Stop) -> tree.End | None:
    """If that is all there is to it."""
    targets = [way.target for way in stop.stretch.ways]
    is_all = len(targets) == 1 and not (stop.decision or stop.loop)
    return targets[0] if is_all and isinstance(targets[0], tree.End) else None


def _kind_of(decision: tree.Decision | None) -> Kind | None:
    if not decision:
        return None
    return "together" if decision.is_at_once else "reaction" if decision.may_pass else "decision"


def _told(chance: UseOfChance, prose: LineProse) -> str:
    return prose.chance(chance.line, chance.inside)
