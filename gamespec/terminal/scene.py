"""What one seat is shown at one moment, and how that fits on a screen of a given size."""

from collections.abc import Sequence

from attrs import frozen

from gamespec.seats.values import Json
from gamespec.seats.wording import Wording
from gamespec.terminal.commands import Commands
from gamespec.terminal.looks import Looks
from gamespec.terminal.menu import Menu
from gamespec.terminal.narration import Beat, draw_beat, draw_densely, draw_result
from gamespec.terminal.rulebook import doc_of
from gamespec.terminal.styled import Line, faint, strong, width_of, wrap
from gamespec.terminal.table import draw_table

_ADVERTISED = ("help", "rules", "hint", "undo", "save", "quit")
_LEAST_STORY = 3  # lines, even if the top of the table then scrolls away


@frozen
class Scene:
    wording: Wording
    view: Json
    beats: Sequence[Beat]
    untold: int  # the first beat that the seat has not been shown
    menu: Menu | None = None  # if the seat is to move

    def table(self, width: int) -> list[Line]:
        return draw_table(self.view, self.wording, width)

    def story(self, start: int, width: int) -> list[Line]:
        looks = Looks(self.wording)
        return [line for beat in self.beats[start:] for line in draw_beat(beat, looks, width)]

    def footing(self, width: int) -> list[Line]:
        """The moves, or the result."""
        if self.view["over"]:
            return draw_result(self.view, self.wording, width)
        return self.menu.draw(width) if self.menu else []


def title_bar(wording: Wording, width: int, with_commands: bool = True) -> Line:
    commands, left = Commands(wording), [faint("── "), strong(wording.graph.title), faint(" ")]
    for shown in (_ADVERTISED, _ADVERTISED[:1]) if with_commands else ():
        right = [faint(f" {' · '.join(map(commands.spelling, shown))} ──")]
        if (room := width - width_of(left + right)) >= 2:
            return [*left, faint("─" * room), *right]
    return wrap([*left, faint("─" * (width - width_of(left)))], width)[0]


def compose(scene: Scene, notice: Sequence[Line], width: int, height: int) -> list[Line]:
    """The table, the story, the moves and the notice. The story gives way, unless the match is over."""
    top = [title_bar(scene.wording, width, not scene.view["over"]), *scene.table(width)]
    bottom = [[], *scene.footing(width), *notice]
    own_moves = [at for at, beat in enumerate(scene.beats) if beat.seat == scene.view["seat"]]
    fresh = min(scene.untold, own_moves[-1] if own_moves else 0)
    room = height - len(top) - len(bottom) - 1
    story = scene.story(fresh, width)
    if scene.view["over"]:
        ending = scene.story(max(len(scene.beats) - 1, 0), width)
        story = ending if len(ending) >= room else _shortened(scene, fresh, width, room, ending)
    elif len(story) > max(room, _LEAST_STORY):
        story = _shortened(scene, fresh, width, max(room, _LEAST_STORY), [])
    else:
        guide = doc_of(scene.wording, "state", scene.view["state"]) if scene.menu else ""
        guide_lines = wrap([faint(guide)], width) if guide else []
        if len(story) + len(guide_lines) <= room:
            bottom[1:1], room = guide_lines, room - len(guide_lines)
        story = _with_older(scene, fresh, story, width, room)
    return [*top, *([[], *story] if story else []), *bottom]


def _shortened(scene: Scene, fresh: int, width: int, room: int, ending: list[Line]) -> list[Line]:
    looks, lines = Looks(scene.wording), scene.story(fresh, width)
    if len(lines) > room:
        lines = draw_densely(scene.beats[fresh : -1 if ending else None], looks, width) + ending
    if len(lines) <= room or ending:
        return lines[-room:]
    pointer = looks.phrases.say("earlier", log=Commands(scene.wording).spelling("log"))
    return [wrap([faint(pointer)], width)[0], *lines[1 - room :]]


def _with_older(scene: Scene, fresh: int, story: list[Line], width: int, room: int) -> list[Line]:
    """Spare room goes to what came before, greyed out."""
    looks = Looks(scene.wording)
    for beat in reversed(scene.beats[:fresh]):
        older = [[faint(span.text) for span in line] for line in draw_beat(beat, looks, width)]
        if len(older) + len(story) > room:
            break
        story = older + story
    return story
