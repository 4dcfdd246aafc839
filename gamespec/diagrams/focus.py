"""One state and its neighbours."""

from attrs import evolve

from gamespec.diagrams.flow import Flow
from gamespec.errors import UsageError
from gamespec_compiler.diagnostics import listed, suggest


def focused(flow: Flow, wanted: str) -> Flow:
    """Keeps the ways into and out of the state, which may be named as in the spec or as in the picture."""
    state, owner = _find_state(flow, wanted), {box.key: box.state for box in flow.boxes}
    touching = [arrow for arrow in flow.arrows if state in (owner[arrow.tail], arrow.head)]
    forks = {arrow.tail for arrow in touching if arrow.tail != owner[arrow.tail]}
    arrows = tuple(arrow for arrow in flow.arrows if arrow in touching or arrow.head in forks)
    kept = {state, *(end for arrow in arrows for end in (arrow.tail, arrow.head))}
    boxes = (box if box.state == state else evolve(box, notes=(), effects=(), faint=True) for box in flow.boxes)
    start = flow.start if flow.start in kept else ""
    return evolve(flow, start=start, boxes=tuple(box for box in boxes if box.key in kept), arrows=arrows)


def _find_state(flow: Flow, wanted: str) -> str:
    states = [box for box in flow.boxes if box.is_state]
    names = [box.key for box in states]
    loosely = (box.key for box in states if wanted.casefold() in (box.key.casefold(), box.title.casefold()))
    if found := wanted if wanted in names else next(loosely, None):
        return found
    hint = suggest(wanted, names, f"It has {listed(names, 'and')}.")
    raise UsageError(f"{flow.title} has no state `{wanted}`. {hint}")
