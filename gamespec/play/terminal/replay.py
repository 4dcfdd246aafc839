"""A saved match, told from start to end."""

from collections import defaultdict
from collections.abc import Iterator

from gamespec.match import Match
from gamespec.notes import remarks_of
from gamespec.play.drafts import count_moves
from gamespec.play.terminal.scene import title_bar
from gamespec.play.undo import undos_of
from gamespec.presentation.faces import Faces
from gamespec.presentation.narration import beats_of
from gamespec.presentation.players import wording_of
from gamespec.presentation.table import lay_table
from gamespec.presentation.text.layout import wrap
from gamespec.presentation.text.narration import draw_beat, draw_result
from gamespec.presentation.text.styled import Segment, StyledLine, faint
from gamespec.presentation.text.table import draw_table
from gamespec.seats.wording import translatable

_UNDONE = translatable("{name} takes back a move.")
_AFTER_A_PEEK = translatable("{name} takes back a move, after seeing something new.")


def draw_replay(match: Match, seat: int | None, width: int) -> Iterator[StyledLine]:
    """The first table, every move, and the last table. With no seat, as the referee saw it."""
    wording, view = wording_of(match), match.view(seat)
    faces, bar = Faces(wording), title_bar(wording, width, with_commands=False)
    remarks = defaultdict[int, list[StyledLine]](list)
    for undo in undos_of(match):
        text = faces.phrases.say(_AFTER_A_PEEK if undo.peek else _UNDONE, name=faces.player(undo.seat).text)
        remarks[count_moves(match, undo.length)] += wrap([faint(f"({text})")], width)
    for remark in remarks_of(match, seat):
        said = [Segment(f"✎ {remark.name}{faces.phrases.say(':')} ", "yellow"), Segment(remark.text)]
        remarks[count_moves(match, remark.move)] += wrap(said, width)
    if match.position.length:
        yield from (bar, *draw_table(lay_table(match.rewound(0).view(seat), wording), width), [])
    moves = 0
    for beat in beats_of(match.log(seat), wording, seat):
        if beat.seat is not None:
            yield from remarks.pop(moves, ())
            moves += 1
        yield from draw_beat(beat, width)
    yield from (line for lines in remarks.values() for line in lines)
    yield from ([], bar, *draw_table(lay_table(view, wording), width), [])
    if match.to_move is None:
        yield from draw_result(view, wording, width)
    else:
        name = faces.player(match.to_move).text
        yield from wrap([Segment(faces.phrases.say("The match stops here. It is {name}'s move.", name=name))], width)
