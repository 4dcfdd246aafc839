"""What one seat is shown at one moment, and how that fits on a screen of a given size."""

import itertools
from collections.abc import Sequence

from attrs import frozen

from gamespec.play.terminal.cards import worth_explaining
from gamespec.play.terminal.commands import Commands
from gamespec.play.terminal.menu import MoveMenu
from gamespec.presentation.faces import Faces
from gamespec.presentation.narration import Beat, run_together
from gamespec.presentation.phrases import Phrases
from gamespec.presentation.table import lay_table
from gamespec.presentation.text.cards import cut_short, draw_cards
from gamespec.presentation.text.layout import abreast, wrap
from gamespec.presentation.text.narration import draw_beat, draw_densely, draw_result
from gamespec.presentation.text.styled import Segment, StyledLine, faint, strong, width_of
from gamespec.presentation.text.table import draw_table
from gamespec.seats.values import Json
from gamespec.seats.wording import Wording

_ADVERTISED = ("help", "rules", "hint", "undo", "save", "quit")
_MOST_CARD_LINES = 12  # where the screen has no height
_BETWEEN = 4  # two blocks that stand side by side
_LEAST_STORY = 3  # lines, even if the top of the table then scrolls away


@frozen
class Scene:
    wording: Wording
    view: Json
    beats: Sequence[Beat]
    untold: int  # the first beat that the seat has not been shown
    menu: MoveMenu | None = None  # if the seat is to move

    def table(self, width: int) -> list[StyledLine]:
        return draw_table(self.menu.table if self.menu else lay_table(self.view, self.wording), width)

    def cards(self, width: int, room: int = _MOST_CARD_LINES) -> list[StyledLine]:
        """What the cards at hand cost and do. Where that takes too many lines, `look` has the rest."""
        blocks = draw_cards(worth_explaining(self.menu.table), width) if self.menu and room > 0 else []
        if sum(map(len, blocks)) <= max(room, 0):
            return [line for block in blocks for line in block]
        lines = [cut_short(block, width) for block in blocks[: room - 1]]
        look = Commands(self.wording).spelling("look")
        pointer = Phrases(self.wording.lang).say("(`{look} CARD` explains any card)", look=look)
        return [*lines, wrap([faint(pointer)], width)[0]]

    def story(self, start: int, width: int) -> list[StyledLine]:
        return [line for beat in run_together(self.beats[start:]) for line in draw_beat(beat, width)]

    def footing(self, width: int) -> list[StyledLine]:
        """The moves, the result, or whom we are waiting for."""
        if self.view["over"]:
            return draw_result(self.view, self.wording, width)
        if self.menu:
            return [*self._reason(self.menu, width), *self.menu.draw(width)]
        name = Faces(self.wording).player(self.view["to_move"]).text
        return wrap([faint(Phrases(self.wording.lang).say("{name} is thinking...", name=name))], width)

    def _reason(self, menu: MoveMenu, width: int) -> list[StyledLine]:
        """What a player cannot do without. A state's own doc comment is shown only where there is room."""
        phrases, reason = Phrases(self.wording.lang), menu.reason
        card = [strong(reason.card), faint(phrases.say(":") + " ")] if reason.card else []
        lines = wrap([*card, Segment(reason.doc)], width) if reason.is_nested and reason.doc else []
        if menu.secrets:
            secrets = phrases.listed(menu.secrets)
            return lines + wrap([faint(phrases.say("You choose in secret: {secrets}.", secrets=secrets))], width)
        at_once = phrases.say("Nobody sees your choice until all have chosen.")
        return lines + (wrap([faint(at_once)], width) if reason.is_at_once else [])


def title_bar(wording: Wording, width: int, with_commands: bool = True) -> StyledLine:
    commands, left = Commands(wording), [faint("── "), strong(wording.graph.title), faint(" ")]
    for count in range(len(_ADVERTISED) * with_commands, 0, -1):
        right = [faint(f" {' · '.join(map(commands.spelling, _ADVERTISED[:count]))} ──")]
        if (room := width - width_of(left + right)) >= 2:
            return [*left, faint("─" * room), *right]
    return wrap([*left, faint("─" * (width - width_of(left)))], width)[0]


def compose(scene: Scene, notice: Sequence[StyledLine], width: int, height: int) -> list[StyledLine]:
    """The table, the story, the moves and the notice.

    What gives way first is the older story, then the state's doc comment, blank lines, the new story and the cards.
    """
    top = [title_bar(scene.wording, width, not scene.view["over"]), *scene.table(width)]
    is_forced = scene.menu and scene.menu.only_move
    advice = wrap([faint(Phrases(scene.wording.lang).say("Enter plays this move."))], width) if is_forced else []
    bottom = [*scene.footing(width), *advice, *notice]
    own_moves = [at for at, beat in enumerate(scene.beats) if beat.seat == scene.view["seat"]]
    fresh = min(scene.untold, own_moves[-1] if own_moves else 0)
    story = scene.story(fresh, width)
    cards = scene.cards(width, height - sum(map(bool, top)) - len(bottom) - min(len(story), _LEAST_STORY))
    top += [[], *cards] if cards else []
    room = height - len(top) - len(bottom) - 2
    if len(story) > room:
        top = _packed(top, width, height - len(bottom) - min(len(story), _LEAST_STORY))
        story = _shortened(scene, fresh, width, max(height - len(top) - len(bottom), _LEAST_STORY))
        gaps = height - len(top) - len(story) - len(bottom)
        return [*top, *[[]] * (gaps > 0 and bool(story)), *story, *[[]] * (gaps > 1), *bottom]
    doc = scene.menu.reason.doc if scene.menu and not scene.menu.reason.is_nested else ""
    guide = wrap([faint(doc)], width) if doc else []
    guide = guide if len(story) + len(guide) <= room else []
    story = _with_older(scene, fresh, story, width, room - len(guide))
    return [*top, [], *story, *[[]] * bool(story), *guide, *bottom]


def _packed(lines: list[StyledLine], width: int, room: int) -> list[StyledLine]:
    """Without its blank lines. If it is still too tall, a block goes beside the one above it, where that fits."""
    blocks = [[*block] for is_filled, block in itertools.groupby(lines, bool) if is_filled]
    for at in reversed(range(1, len(blocks))):
        left, right = (max(map(width_of, block)) for block in blocks[at - 1 : at + 1])
        if sum(map(len, blocks)) > room and left + _BETWEEN + right <= width:
            blocks[at - 1 : at + 1] = [abreast(blocks[at - 1 : at + 1], left + _BETWEEN)]
    return [line for block in blocks for line in block]


def _shortened(scene: Scene, fresh: int, width: int, room: int) -> list[StyledLine]:
    """How a match ends is always told in full, even if the table then scrolls away."""
    lines = scene.story(fresh, width)
    if len(lines) <= room:
        return lines
    if scene.view["over"]:
        ending = scene.story(len(scene.beats) - 1, width)
        return (draw_densely(scene.beats[fresh:-1], width) + ending)[-max(room, len(ending)) :]
    lines = draw_densely(scene.beats[fresh:], width)
    log = Commands(scene.wording).spelling("log")
    pointer = Phrases(scene.wording.lang).say("(`{log}` shows what came before)", log=log)
    return lines if len(lines) <= room else [wrap([faint(pointer)], width)[0], *lines[1 - room :]]


def _with_older(scene: Scene, fresh: int, story: list[StyledLine], width: int, room: int) -> list[StyledLine]:
    """Spare room goes to what came before, greyed out."""
    for beat in reversed(run_together(scene.beats[max(fresh - room * 3, 0) : fresh])):
        older = [[faint(part.text) for part in line] for line in draw_beat(beat, width)]
        if len(older) + len(story) > room:
            break
        story = older + story
    return story
