"""The page that steps through a match, on the table and on its game's diagram."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, pairwise, tee

from gamespec.diagrams.deduction import Deducer
from gamespec.diagrams.layout import best_variation
from gamespec.diagrams.lighting import Lighting
from gamespec.diagrams.pictures import stage_svg
from gamespec.diagrams.tracing import trace
from gamespec.interpreter.events import Chose, Passed, Rested
from gamespec.match import Match
from gamespec.notes import remarks_of
from gamespec.presentation.browser.inline import table_script, table_style
from gamespec.presentation.browser.screen import ScreenWriter
from gamespec.presentation.narration import beats_of
from gamespec.presentation.pages import render_page
from gamespec.presentation.players import wording_of
from gamespec.presentation.text.narration import draw_lines, draw_result
from gamespec.presentation.text.styled import StyledLine
from gamespec.seats.values import Json
from gamespec.seats.wording import Wording

_RESULT_WIDTH = 64  # in letters
_Row = tuple[tuple[str, str], ...]  # each stretch of a line: its CSS classes, and its text


def replay_page(match: Match, seat: int | None = None) -> str:
    """With a seat, counted from 0, it is made from nothing but the rules and that seat's views and log."""
    flow, wording = trace(match.game), wording_of(match)
    views, stretches = _views(match, seat), _stretches(match, seat)
    if seat is None:
        paths: Iterable[list[int]] = _real_paths(match)
    else:
        views, same_views = tee(views)  # a long match has too many to keep
        paths = _deduced_paths(match, same_views, stretches)
    lighting = Lighting(flow, match.game.graph)
    writer, packer, steps = ScreenWriter(wording), _Packer(), list[Json]()
    for view, stretch, sites in zip(views, stretches, paths, strict=True):
        screen = writer.sketch(view, [] if view["over"] else [view["to_move"]], stretch if steps else ()).screen
        steps.append(
            {
                "screen": packer.pack({key: part for key, part in screen.items() if key not in writer.fixed}),
                "told": _told(stretch, view, wording),
                "path": lighting.path(sites),
                "here": lighting.resting(sites, view),
            }
        )
    return render_page(
        __package__,
        "replay.html",
        match.game.lang,
        title=flow.title,
        watcher=None if seat is None else writer.faces.player(seat).text,
        pictures={"": stage_svg(flow, best_variation(flow))},
        data={"steps": steps, "parts": packer.parts, "fixed": writer.fixed, "remarks": _remarks(match, seat)},
        table_script=table_script(),
        table_style=table_style(),
    )


def _moves_told(match: Match) -> list[int]:
    """How many each turn makes known: none while a move is gathered in private, and then all that were made at once."""
    counts = [0]
    for event in match.events():
        if isinstance(event, Rested):
            counts.append(0)
        counts[-1] += isinstance(event, Chose) and event.rule.step == "whole"
    return counts[1:-1]


def _views(match: Match, seat: int | None) -> Iterator[Json]:
    """At the start, and after each turn that makes a move known."""
    again = match.rewound(0)
    yield again.view(seat)
    for turn, told in zip(match.turns, _moves_told(match), strict=True):
        again.play_index(turn.choice, turn.picks)
        yield from [again.view(seat)] if told else ()


def _stretches(match: Match, seat: int | None) -> list[list[Json]]:
    """The log: what came before the first move, and then each move, or those made at once, with what followed."""
    stretches: list[list[Json]] = [[]]
    is_first = (at == 0 for told in _moves_told(match) for at in range(told))
    for entry in match.log(seat):
        if entry["type"] == "move" and next(is_first):
            stretches.append([])
        stretches[-1].append(entry)
    return stretches


def _real_paths(match: Match) -> list[list[int]]:
    paths, sites, is_told = list[list[int]](), list[int](), True
    for event in match.events():
        if isinstance(event, Passed):
            sites.append(event.site)
        elif isinstance(event, Chose):
            is_told = is_told or event.rule.step == "whole"
        elif isinstance(event, Rested) and is_told:
            paths.append(sites)
            sites, is_told = [], False
    return paths


def _deduced_paths(match: Match, views: Iterable[Json], stretches: list[list[Json]]) -> Iterator[list[int]]:
    deducer = Deducer(match.game.graph)
    for (before, after), stretch in zip(pairwise(chain([None], views)), stretches, strict=True):
        yield deducer.sure_sites(before, stretch, after)


def _remarks(match: Match, seat: int | None) -> list[Json]:
    """Each with the step that was showing when it was made."""
    steps = [*accumulate(map(bool, _moves_told(match)), initial=0)]
    return [{"step": steps[one.move], "name": one.name, "text": one.text} for one in remarks_of(match, seat)]


def _told(stretch: list[Json], view: Json, wording: Wording) -> list[_Row]:
    return [_row(line) for beat in beats_of(stretch, wording) for line in draw_lines(beat)] + _result(view, wording)


def _result(view: Json, wording: Wording) -> list[_Row]:
    return [*map(_row, draw_result(view, wording, _RESULT_WIDTH))] if view["over"] else []


def _row(line: StyledLine) -> _Row:
    return tuple((f"{span.colour} {'strong' * span.bold}".strip(), span.text) for span in line)


class _Packer:
    """Most of a screen stays the same from move to move, so each list and object is stored once, in `parts`.

    In what it gives and in those parts, `[n]` stands for part n.
    """

    def __init__(self) -> None:
        self.parts: list[Json] = []
        self._numbers: dict[tuple[object, ...], int] = {}

    def pack(self, value: Json) -> Json:
        if isinstance(value, dict):
            part: Json = {key: self.pack(inner) for key, inner in value.items()}
            identity = (dict, *part.items(), *map(type, part.values()))
        elif isinstance(value, list | tuple):
            part = [*map(self.pack, value)]
            identity = (list, *part)
        else:
            return value
        if identity not in self._numbers:
            self._numbers[identity] = len(self.parts)
            self.parts.append(part)
        return (self._numbers[identity],)
