"""All that the table in a browser needs for one seat. It is made of that seat's view and moves, and nothing else."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from gamespec.play.host import Host
from gamespec.play.web.choices import choice_for
from gamespec.presentation.browser.screen import ScreenWriter
from gamespec.seats.refusals import refuse
from gamespec.seats.values import Json

_WRITERS = WeakKeyDictionary[Host, dict[str | None, ScreenWriter]]()  # by language


def screen_for(host: Host, seat: int | None, lang: str | None, steps: Sequence[int] = ()) -> Json:
    """A `Screen` of screen.d.ts, which shares parts with others and so must not be changed.

    The seat may be `WATCHER`, or None for the referee. With `steps`, it offers the ways to go on with that half-made
    move, and raises `IllegalMove` if they are not one.
    """
    match, wording, writers = host.match, host.wording_in(lang), _WRITERS.setdefault(host, {})
    if lang not in writers or writers[lang].faces.wording is not wording:
        writers[lang] = ScreenWriter(wording)
    waiting = match.waiting
    view = match.game.viewer.view_for_table(match.position, seat, match.witness_if_needed(seat))
    sketch = writers[lang].sketch(view, waiting, host.latest(seat))
    if seat is None or seat not in waiting:
        if steps:
            raise refuse("turn")
        return sketch.screen
    draft = host.draft(seat, lang)
    for step in steps:
        if step not in range(len(draft.position.choices)) or not draft.rule(step).is_partial:
            raise refuse("unknown")
        draft = draft.then(step)
    status = sketch.faces.phrases.say_in("table", "Your move")
    return sketch.screen | {"status": status, "choice": choice_for(host.match, draft, host.reason(lang), sketch)}
