"""What happened, from one seat's log: plain data, which each front end draws in its own way."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from gamespec.presentation.cards import counters_of
from gamespec.presentation.faces import Faces, Label
from gamespec.presentation.memo import Memo, once_for_a_game
from gamespec.presentation.news import News, items_of
from gamespec.presentation.rolls import is_roll, is_spoken_of, next_turn_starts
from gamespec.presentation.table_plan import names_by_key
from gamespec.seats.values import Json, plain
from gamespec.seats.wording import Wording
from gamespec_compiler.analysis.inventory import moves_of
from gamespec_compiler.analysis.visibility import private_lines
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph.expressions import Expression, Listing
from gamespec_compiler.graph.rules import MoveRule, RuleGraph, State
from gamespec_compiler.graph.walk import walk

Sentence = tuple[Label, ...]  # each value that it names is a part of its own, in that value's colour
_LETTER = re.compile(r"\w")
_private_lines = once_for_a_game(private_lines)


@frozen
class Reveal:
    """What was rolled, shown or turned up in one pile or variable."""

    where: str
    values: tuple[Label, ...]


@frozen
class Beat:
    """A move and what followed from it. What comes before the first move has no seat, player or move."""

    seat: int | None
    player: Label | None
    moves: tuple[Sentence, ...]  # just one, until beats are run together
    said: tuple[Sentence, ...]
    reveals: tuple[Reveal, ...] = ()  # what the spec leaves unsaid
    is_at_once: bool = False  # others chose at the same time, and the last beat has what followed from all
    is_pass: bool = False
    beside: tuple["Beat", ...] = ()  # others' moves just before, once beats are run together
    rolls: tuple[Reveal, ...] = ()  # those that come ahead of all that is said
    next_turn: tuple[Reveal, ...] = ()  # rolled once the turn had passed, and so not by this player

    @property
    def is_quiet(self) -> bool:
        return not (self.said or self.reveals or self.rolls or self.next_turn)


class Narrator:
    """It is given a seat's log bit by bit, from one decision to another. With no seat, the log can be anyone's.

    Most seats are told the same of a move. Narrators with the same faces and memo give them one and the same beat.
    """

    def __init__(self, faces: Faces, seat: int | None, memo: Memo) -> None:
        self._faces, self._graph, self._news, self._memo = faces, faces.graph, News(faces.wording, seat), memo
        self._at_once = _made_at_once(self._graph)

    def beats(self, entries: Sequence[Json]) -> list[Beat]:
        beats, together = list[Beat](), list[Json]()
        starts = [at for at, entry in enumerate(entries) if entry["type"] == "move" or at == 0]
        for start, end in itertools.pairwise([*starts, len(entries)]):
            first, stretch = entries[start], entries[start:end]
            is_at_once = first["type"] == "move" and first["name"] in self._at_once
            news = self._news.of([*together * is_at_once, *stretch])
            together = [*together, first] if is_at_once and len(stretch) == 1 else []
            places = {id(entry): at for at, entry in enumerate(stretch)} if news else {}
            placed = [(places[id(entry)], value) for entry, value in news]
            beats += filter(None, [self._memo.made("beat", self._beat, stretch, placed)])
        return beats

    def _beat(self, stretch: Sequence[Json], news: list[tuple[int, Json]]) -> Beat | None:
        """It must not depend on the seat. The news come with the places of their entries."""
        first, (said, lines) = stretch[0], self._said(stretch)
        if first["type"] != "move":
            return Beat(None, None, (), said) if said else None
        rolls, reveals, next_turn = self._unsaid(stretch, news, lines)
        seat, move, name = first["seat"], _sentence(self._faces, first, first["args"]), first["name"]
        player, is_at_once = self._faces.player(seat), name in self._at_once
        return Beat(seat, player, (move,), said, reveals, is_at_once, name == "pass", rolls=rolls, next_turn=next_turn)

    def _said(self, entries: Sequence[Json]) -> tuple[tuple[Sentence, ...], list[Json]]:
        pairs, privately = itertools.pairwise([*entries, None]), self._faces.phrases.say("in private")
        lines = [_as_received(entry, then, self._graph) for entry, then in pairs if entry and entry["type"] == "say"]
        marks = ([Label(f" ({privately})", "grey")] * (line["line"] in _private_lines(self._graph)) for line in lines)
        said = ((*_sentence(self._faces, line, line["values"]), *mark) for line, mark in zip(lines, marks, strict=True))
        return tuple(said), lines

    def _unsaid(
        self, stretch: Sequence[Json], news: list[tuple[int, Json]], lines: Sequence[Json]
    ) -> list[tuple[Reveal, ...]]:
        """The `rolls`, the `reveals` and the `next_turn` of a move."""
        if not news:
            return [(), (), ()]
        first_line = next((at for at, entry in enumerate(stretch) if entry["type"] == "say"), 0)
        next_turn, told = (
            next_turn_starts(stretch, self._graph),
            items_of(one for line in lines for one in line["values"]),
        )
        parts: list[list[tuple[Json, Json]]] = [[], [], []]
        for at, value in news:
            if is_roll(entry := stretch[at], self._graph):
                if not (lines and is_spoken_of(entry, lines, self._graph)):
                    parts[2 if at >= next_turn else at >= first_line].append((entry, value))
            elif not lines or (entry["type"] == "put" and self._news.is_private(entry["zone"]) and value not in told):
                parts[1].append((entry, value))  # where the spec does narrate, only a piece that is gained in private
        return [tuple(self._reveals(part)) for part in parts]

    def _reveals(self, news: list[tuple[Json, Json]]) -> Iterator[Reveal]:
        faces = self._faces
        for key, group in itertools.groupby(news, key=lambda one: one[0].get("zone") or one[0]["variable"]):
            where = " ".join(faces.name(word).text for word in names_by_key(self._graph)[key])
            labels = (
                (self._changed(value),) if one["type"] == "change" else faces.value(value) for one, value in group
            )
            yield Reveal(where, tuple(itertools.chain.from_iterable(labels)))

    def _changed(self, piece: Json) -> Label:
        """With its counters as they now stand. Those that are as they started are left out, unless all are."""
        faces, face, (label,) = self._faces, piece["face"], self._faces.value(piece)
        known = [one for one in counters_of(self._graph.kind_named(piece["kind"])) if one.name in face]
        used = [one for one in known if one.default is None or face[one.name] != plain(one.type, one.default)]
        values = ((one.key_name or one.name, faces.value(face[one.name])[0].text) for one in used or known)
        counters = ", ".join(f"{faces.name(name).text} {value}" for name, value in values)
        return evolve(label, text=f"{label.text} ({counters})") if counters else label


def beats_of(entries: Sequence[Json], wording: Wording, seat: int | None = None) -> list[Beat]:
    return Narrator(Faces(wording), seat, Memo()).beats(entries)


def run_together(beats: Sequence[Beat]) -> list[Beat]:
    """Moves with nothing to say about them become one beat: a player's in a row, passes, and those made at once."""
    merged: list[Beat] = []
    for beat in beats:
        last = merged[-1] if merged and merged[-1].is_quiet else None
        is_new_seat = last and beat.seat not in (one.seat for one in (*last.beside, last))
        if last and is_new_seat and ((last.is_at_once and beat.is_at_once) or (last.is_pass and beat.is_pass)):
            merged[-1] = evolve(beat, beside=(*last.beside, evolve(last, beside=())))
        elif last and last.seat == beat.seat and not (last.is_pass or last.is_at_once or beat.is_at_once):
            merged[-1] = evolve(beat, moves=last.moves + beat.moves, is_pass=False)
        else:
            merged.append(beat)
    return merged


def verdict_of(winners: Sequence[int], faces: Faces) -> Label:
    say, names = faces.phrases.say, faces.phrases.listed([faces.player(seat).text for seat in winners])
    if len(winners) == 1:
        return Label(say("{names} wins!", names=names), faces.player(winners[0]).colour)
    teams = faces.graph.teams
    if teams and winners and (len(winners) < faces.graph.players or len(teams.names) == 1):
        return Label(say("{names} win!", names=names))
    if len(winners) == faces.graph.players:
        return Label(say("It is a draw."))
    return Label(say("{names} share the win.", names=names) if winners else say("Nobody wins."))


def _sentence(faces: Faces, entry: Json, values: Json) -> Sentence:
    coloured = {label.text: label for label in faces.value(values) if label.colour}
    text, start, parts = faces.wording.entry(entry), 0, list[Label]()
    # Names differ from table to table, so a pattern made of them would have to be compiled again and again.
    found = [(at, -len(name), name) for name in coloured for at in _places_of(name, text)]
    for at, _, name in sorted(found):
        if at >= start:
            parts += [Label(text[start:at])] * (at > start) + [coloured[name]]
            start = at + len(name)
    return (*parts, Label(text[start:])) if start < len(text) else tuple(parts)


def _places_of(name: str, text: str) -> Iterator[int]:
    """Where it stands as a whole word."""
    at = text.find(name) if name else -1
    while at >= 0:
        if not (at and _LETTER.match(text, at - 1)) and not _LETTER.match(text, at + len(name)):
            yield at
        at = text.find(name, at + 1)


@once_for_a_game
def _made_at_once(graph: RuleGraph) -> set[str]:
    return {rule.name for decision, rule in moves_of(graph) if decision.together}


def _as_received(line: Json, following: Json, graph: RuleGraph) -> Json:
    """A line about pieces that are then handed over names them, for a seat that sees them arrive."""
    at = _announced_pieces(graph).get(line["line"])
    if at is None or not following or following["type"] != "put":
        return line
    told, arrived = line["values"][at], following["pieces"]
    pieces = told if isinstance(told, list) else [told]
    if len(pieces) != len(arrived) or not all(isinstance(piece, dict) for piece in pieces):
        return line
    if not all(piece["face"].items() <= seen["face"].items() for piece, seen in zip(pieces, arrived, strict=True)):
        return line
    return line | {"values": [arrived if number == at else value for number, value in enumerate(line["values"])]}


@once_for_a_game
def _announced_pieces(graph: RuleGraph) -> dict[int, int]:
    """The lines that are always said just before one of their values is put somewhere, each with which value."""
    found: dict[int, set[int | None]] = defaultdict(set)
    for block in _blocks(graph):
        for effect, following in itertools.pairwise([*block, None]):
            if isinstance(effect, fx.Say):
                moved = _moved_by(following)
                found[effect.line].add(next((at for at, value in enumerate(effect.values) if value == moved), None))
    return {line: at for line, (at, *others) in found.items() if at is not None and not others}


def _blocks(graph: RuleGraph) -> Iterator[tuple[fx.Effect, ...]]:
    for part in walk(*graph.states):
        match part:
            case State() | MoveRule():
                yield part.effects
            case fx.For() | fx.Action():
                yield part.body
            case fx.If():
                yield from (part.then, part.otherwise)
            case _:
                pass


def _moved_by(effect: fx.Effect | None) -> Expression | None:
    match effect:
        case fx.Transfer(count=None):
            return effect.source
        case fx.Put(pieces=Listing(items=[only])):
            return only
        case fx.Put():
            return effect.pieces
        case _:
            return None
