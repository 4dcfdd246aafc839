"""Telling each `example test` by playing it, so that an example cannot disagree with the rules."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from attrs import evolve

from gamespec.authoring.testing.running import run_scenario
from gamespec.game import attempted
from gamespec.interpreter.events import Event
from gamespec.interpreter.position import Position
from gamespec.interpreter.program import Program
from gamespec.presentation.faces import Faces, Label
from gamespec.presentation.narration import Beat, Reveal, beats_of, verdict_of
from gamespec.presentation.phrases import capitalised
from gamespec.presentation.table_plan import copies_of, names_by_key, plan_table
from gamespec.printing.boards import draw_board
from gamespec.printing.box import sides_of
from gamespec.printing.document import Block, Bullet, Bullets, Diagram, Example, Exhibit, Paragraph, Picture, PictureRow
from gamespec.printing.edition import Edition
from gamespec.printing.looks import front_look, spelt_name
from gamespec.seats.logs import tell
from gamespec.seats.values import Json
from gamespec.seats.views import Viewer, flattened
from gamespec.seats.wording import Wording
from gamespec_compiler.graph.effects import Assign, Jump
from gamespec_compiler.graph.expressions import Read
from gamespec_compiler.graph.rules import RuleGraph, Variable, Zone
from gamespec_compiler.graph.scenarios import Arrange, ExpectLegal, Force, Play, Prepare, Scenario, Step
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.semantics.tree import Declaration

_MOST_PIECES = 12  # of a pile in a picture


def tell_examples(edition: Edition) -> Iterator[Example]:
    """One that fails under these rules is left out, with a warning."""
    game, tests = edition.game, [test for test in edition.rules.all("test") if test.is_example]
    compilation = attempted(game.bundle.main, game.bundle, game.players, game.settings, True) if tests else None
    scenarios = {scenario.name: scenario for scenario in compilation.scenarios} if compilation else {}
    for test in tests:
        story = _Story(scenarios[test.name], edition) if test.name in scenarios else None
        if not story:
            edition.warn(f'The example "{test.name}" is left out, since it cannot be played. `gamespec test` says why.')
        elif run_scenario(story.scenario, story.follow).failure:
            edition.warn(f'The example "{test.name}" is left out, since it is not true of these rules.')
        elif (example := story.example(test)).blocks:
            yield example
        else:
            edition.warn(f'The example "{test.name}" is left out, since nothing happens in it. Give it a move.')


class _SpeltWording(Wording):
    """Names a piece as its card does, and not as a player types it."""

    def __init__(self, graph: RuleGraph, lang: str) -> None:
        super().__init__(graph, lang)
        self._faces, self._names = Faces(Wording(graph, lang)), dict[Hashable, str | None]()

    def piece_name(self, piece: Json) -> str | None:
        if (key := (piece["kind"], *piece["face"].items())) not in self._names:
            self._names[key] = super().piece_name(piece) and spelt_name(piece, self._faces)
        return self._names[key]


class _Story:
    """Scenes and play take turns: a picture of what the `given` lines have laid out, and then what happens."""

    def __init__(self, scenario: Scenario, edition: Edition) -> None:
        self.scenario, self._edition, self._graph = scenario, edition, scenario.graph
        self._wording = _SpeltWording(scenario.graph, edition.game.lang)
        self._faces, self.say = Faces(Wording(scenario.graph, edition.game.lang)), edition.phrases.say
        self._blocks: list[Block] = []
        self._points: list[Bullet] = []
        self._given = dict.fromkeys(self._dice())  # the piles and values that the next scene shows
        self._places: set[str] = set()  # those that the scenes have shown
        self._pictured: list[Json] = []  # likewise, the pieces
        self._before: Json = None  # the view as play last began
        self._view: Json = None
        self._told = 0  # events

    def follow(self, step: Step | None, program: Program, position: Position | None, events: list[Event]) -> None:
        if not position:
            return
        is_play = isinstance(step, Play) or (isinstance(step, Force) and isinstance(step.effect, Jump))
        if is_play:
            self._open_scene()
            entries = [*self._about_the_scene(tell(program, events[self._told :], None, self._wording))]
            self._points += map(self._point, beats_of(entries, self._wording))
        for one in step.steps if isinstance(step, Prepare) else [step]:
            self._given |= dict.fromkeys(self._keys_given(one, program, position))
        before, self._view, self._told = self._view, Viewer(program).view(position, None), len(events)
        if isinstance(step, Force) and not is_play:  # as when it sets a field of some pieces
            was = self._held(before)
            self._given |= {key: None for key, value in self._held(self._view).items() if value != was.get(key, value)}
        if isinstance(step, ExpectLegal) and not step.legal and not self._edition.is_translated:
            self._open_scene()
            who, move = self._faces.player(step.seat).text, step.move.replace("_", " ")
            self._points.append(Bullet(self.say("{who} cannot {move}.", who=who, move=move)))

    def example(self, test: Declaration) -> Example:
        """Its name and its doc comment have no translation, so other languages do without them."""
        self._open_scene()
        self._close_play()
        before, after = self._held(self._before), self._held(self._view)
        is_seen = {key for one in self._stores() for key, _ in copies_of(one) if one.visibility == "open"}
        hands = (key for one in self._stores() if one.visibility == "private" for key, _ in copies_of(one))
        is_seen |= {key for key in hands if self._has_gained_a_pictured_piece(after[key], before.get(key))}
        changed = [key for key, value in after.items() if key in is_seen and value != before.get(key) and value != []]
        if scene := [*self._scene(changed, self._view), *self._scores()]:
            self._blocks += [Paragraph("", self.say("Afterwards")), *scene]
        if self._view["over"]:
            self._blocks.append(Paragraph(verdict_of(self._view["winners"], self._faces).text))
        opening, title = " ".join(filter(None, [self._edition.own_words(test), *self._settings()])), self.say("Example")
        if not self._edition.is_translated:
            is_said = title.lower() in test.name.lower()
            title = capitalised(test.name) if is_said else f"{title}{self.say(':')} {test.name}"
        return Example(title, (*[Paragraph(opening)] * bool(opening), *self._blocks))

    def _has_gained_a_pictured_piece(self, now: Json, before: Json) -> bool:
        """A reader wants to know where those have gone, even if it is into a hand."""
        pieces = (piece for piece in now if isinstance(piece, dict)) if isinstance(now, list) else ()
        return any(piece in self._pictured and piece not in (before or ()) for piece in pieces)

    def _settings(self) -> Iterator[str]:
        graphs, players = [game.graph for game in self._edition.games], self._graph.players
        if players != graphs[0].players:
            yield self._edition.phrases.say_count("{count:,} player", "{count:,} players", players) + "."
        book = next((graph for graph in graphs if graph.players == players), graphs[0])
        pairs = zip(self._graph.options, book.options, strict=True)
        for option in (own for own, usual in pairs if own.value != usual.value):
            name, value = self._edition.name(option.name), self._wording.option(option)
            yield self.say("Here {name} is {value}.", name=name, value=value)

    def _dice(self) -> Iterator[str]:
        """They have been rolled by the time that an example opens."""
        graph = self._graph
        zones = (
            zone for zone in graph.zones if sides_of(graph, graph.kinds[zone.kind]) and zone.visibility != "hidden"
        )
        return (key for zone in zones for key, _ in copies_of(zone))

    def _keys_given(self, step: Step | None, program: Program, position: Position) -> Iterator[str]:
        """The top of a deck is luck, which the play itself tells."""
        match step:
            case Arrange(part="all"):
                yield program.layout.pile_name(program.evaluator.pile(step.pile)(position))
            case Force(effect=Assign(target=Read() as target)):
                held = self._graph.variables[target.variable]
                yield copies_of(held)[program.evaluator.value(target.offset)(position)][0]
            case _:
                pass

    def _open_scene(self) -> None:
        if scene := self._scene(self._given, self._view) if self._given else []:
            self._close_play()
            self._blocks += [Paragraph("", self.say("Before"))] * (not self._blocks) + scene
        if scene or not (self._points or self._blocks):
            self._before = self._before if self._points else self._view
        piles = (
            value for key, value in self._held(self._view).items() if key in self._given and isinstance(value, list)
        )
        self._pictured += (piece for pile in piles for piece in pile)
        self._places.update(word for key in self._given for word in names_by_key(self._graph)[key][1:])
        self._given = {}

    def _about_the_scene(self, entries: Sequence[Json]) -> Iterator[Json]:
        """Where narration goes through the places, each under its heading, only those in the picture are told."""
        is_elsewhere = False
        for entry in entries:
            if entry["type"] == "say" and entry["text"].endswith(":"):
                typed = zip(self._graph.lines[entry["line"]].types, entry["values"], strict=True)
                places = [value for held, value in typed if held.sort is Sort.ENUM and not held.many]
                is_elsewhere = bool(places and self._places) and self._places.isdisjoint(places)
            if not (is_elsewhere and entry["type"] == "say"):
                yield entry

    def _close_play(self) -> None:
        self._blocks += [Bullets(tuple(self._points))] * bool(self._points)
        self._points = []

    def _point(self, beat: Beat) -> Bullet:
        """Where pieces have gone is left to the pictures."""

        def shown(rolls: Sequence[Reveal]) -> Iterator[str]:
            for one in rolls:
                yield f"{capitalised(one.where)}{self.say(':')} {', '.join(value.text for value in one.values)}."

        move, said = (["".join(part.text for part in one) for one in own] for own in (beat.moves, beat.said))
        lead = f"{beat.player.text}{self.say(':')} {move[0].replace('_', ' ')}." if beat.player else ""
        return Bullet(" ".join([*shown(beat.rolls), *said, *shown(beat.next_turn)]), lead)

    # ---- Pictures

    def _stores(self) -> list[Zone | Variable]:
        graph = self._graph
        choosers = plan_table(graph).areas[-1].turn_markers
        stores: tuple[Zone | Variable, ...] = (
            *graph.zones,
            *(held for held in graph.variables if not (held.is_internal or held.name in choosers)),
        )
        return [one for one in stores if "nothing" not in graph.hints.get(one.name, ())]

    def _held(self, view: Json) -> dict[str, Json]:
        return {
            key: value
            for one in (self._stores() if view else ())
            for (key, _), value in zip(
                copies_of(one), flattened(one, view["zones" if isinstance(one, Zone) else "variables"]), strict=True
            )
        }

    def _scene(self, keys: Iterable[str], view: Json) -> list[Block]:
        faces, held, wanted, rows, boards = self._faces, self._held(view), {*keys}, [], list[Block]()
        for one in self._stores():
            copies = [(key, path) for key, path in copies_of(one) if key in wanted]
            if copies and isinstance(one, Variable) and len(one.per) == 1 and one.per[0].columns:
                standing = {path[0]: faces.value(held[key])[0] for key, path in copies_of(one) if held[key]}
                boards.append(self._board(one, standing))
                continue
            for key, path in copies:
                which = ", ".join(faces.name(word).text for word in path)
                label = capitalised(faces.name(one.name).text) + f" ({which})" * bool(which)
                if isinstance(one, Variable) or not held[key]:
                    rows.append(
                        PictureRow(label, words=", ".join(value.text for value in faces.value(held[key])) or "–")
                    )
                elif len(held[key]) <= _MOST_PIECES:
                    rows.append(PictureRow(label, tuple(map(self._exhibit, held[key]))))
        return [*[Picture(tuple(rows))] * bool(rows), *boards]

    def _exhibit(self, piece: Json) -> Exhibit:
        """A die is no card. Whose a piece is would be too small to read on it."""
        owners = (value for value in piece["face"].values() if value in self._graph.player.words)
        look = front_look(piece, self._faces)
        look = evolve(look, shape="token") if sides_of(self._graph, self._graph.kind_named(piece["kind"])) else look
        return Exhibit(look, ", ".join(self._faces.name(one).text for one in owners))

    def _board(self, held: Variable, standing: dict[str, Label]) -> Diagram:
        told = ", ".join(f"{cell} {label.text}" for cell, label in standing.items())
        return Diagram(draw_board(held.per[0], told, self._faces, standing).svg, told)

    def _scores(self) -> Iterator[Block]:
        scores, before = self._view["scores"], self._before["scores"] if self._before else [0] * self._graph.players
        if self._graph.score and scores != before:
            told = " · ".join(
                f"{self._faces.player(seat).text}{self.say(':')} {one}" for seat, one in enumerate(scores)
            )
            yield Picture((PictureRow(capitalised(self._faces.name("score").text), words=told),))
