"""A variant drawn over its base."""

import re
from collections.abc import Callable, Hashable, Iterator

from attrs import evolve

from gamespec.diagrams.flow import Arrow, Box, BoxNote, Flow, Mark
from gamespec.diff.changes import Change, Difference
from gamespec.seats.wording import Wording
from gamespec_compiler.sources import Span

_DRAWN = ("state", "move", "arrow")  # the other changes are listed under the title
_MOST_LISTED = 8
_SHORT = 40  # letters of a value that is worth quoting there


def with_changes(flow: Flow, base: Flow, difference: Difference, wording: Wording) -> Flow:
    """Marks what the comparison found, and brings back from the base what the variant has lost."""
    base = _with_endings_apart(_in_new_names(base, difference), flow)
    edited = {change.new.span for change in difference.changes if change.new}
    edited.update(span for change in difference.changes for span in change.changed_moves)
    groups = [(change.new or change.old) for change in difference.changes if change.kind in ("when", "order")]
    edited_groups = {_renamed(version.state, difference) for version in groups if version}
    old_boxes, new_boxes = ({box.key: box for box in one.boxes} for one in (base, flow))

    whens = {change.new.span: change.how for change in difference.changes if change.kind == "when" and change.new}

    def noted(note: BoxNote) -> BoxNote:
        badge = flow.badge(whens[note.span]) if note.span in whens else ""
        return evolve(note, move=f"{note.move} [{badge}]".strip()) if badge else note

    def marked(box: Box) -> Box:
        if box.key not in old_boxes:
            return evolve(box, mark="added")
        old = old_boxes[box.key]
        is_changed = box.span in edited and (box.is_state or (box.kind == "ending" and box.title != old.title))
        is_changed = is_changed or box.key in edited_groups
        return evolve(box, mark="changed" if is_changed else "", notes=tuple(map(noted, box.notes)))

    lost_boxes = (evolve(box, mark="removed") for box in base.boxes if box.key not in new_boxes)
    return evolve(
        flow,
        boxes=(*map(marked, flow.boxes), *lost_boxes),
        arrows=tuple(_arrows(flow, base, edited)),
        captions=(*flow.captions, *_captions(flow, difference, wording)),
    )


def _arrows(flow: Flow, base: Flow, edited: set[Span]) -> Iterator[Arrow]:
    """In the variant's order, and then those that it has lost.

    Of several arrows between the same two boxes, those with the same condition are paired first.
    """
    new, old = list(flow.arrows), list(base.arrows)
    marks: dict[str, Mark] = {}
    identities: list[Callable[[Arrow], Hashable]] = [
        lambda arrow: (arrow.tail, arrow.head, arrow.rule, arrow.condition.lstrip("0123456789. ")),
        lambda arrow: (arrow.tail, arrow.head, arrow.rule),
    ]
    for identity in identities:
        waiting: dict[Hashable, list[Arrow]] = {}
        for arrow in old:
            waiting.setdefault(identity(arrow), []).append(arrow)
        unpaired = []
        for arrow in new:
            if waiting.get(identity(arrow)):
                waiting[identity(arrow)].pop(0)
                marks[arrow.key] = "changed" if edited.intersection(arrow.spans) and not arrow.is_link else ""
            else:
                unpaired.append(arrow)
        new, old = unpaired, [arrow for arrows in waiting.values() for arrow in arrows]
    yield from (evolve(arrow, mark=marks.get(arrow.key, "added")) for arrow in flow.arrows)
    yield from (evolve(arrow, key=f"{arrow.key}-", mark="removed") for arrow in old)


def _renamed(key: str, difference: Difference) -> str:
    """See `Box.key`."""
    owner, rest = re.split("(?=[./:]|$)", key, maxsplit=1)
    *sort, name = owner.split()
    owner = " ".join([*sort, difference.new_name(sort[-1] if sort else "state", name)])
    return owner + re.sub(r"(?<=[./])\w+", lambda move: difference.new_name("move", move[0]), rest)


def _in_new_names(base: Flow, difference: Difference) -> Flow:
    keys = {box.key: _renamed(box.key, difference) for box in base.boxes}
    boxes = (evolve(box, key=keys[box.key], state=keys[box.state]) for box in base.boxes)
    arrows = (
        evolve(arrow, tail=keys[arrow.tail], head=keys[arrow.head], rule=difference.new_name("move", arrow.rule))
        for arrow in base.arrows
    )
    return evolve(base, boxes=tuple(boxes), arrows=tuple(arrows))


def _with_endings_apart(base: Flow, flow: Flow) -> Flow:
    """A state that only ends the game is one box, until a variant gives it a `when`. Its ending is not new then."""
    opened = {box.key for box in flow.boxes if box.steps}
    states = [box for box in base.boxes if box.outcome and box.key in opened]
    endings = [Box(f"{box.key}:1", "ending", box.outcome, box.key, box.span) for box in states]
    arrows = (Arrow(f"#{box.key}", box.state, box.key, (), (box.span,)) for box in endings)
    return evolve(base, boxes=(*base.boxes, *endings), arrows=(*base.arrows, *arrows))


def _captions(flow: Flow, difference: Difference, wording: Wording) -> list[str]:
    listed = [_told(flow, change, wording) for change in difference.changes if change.kind not in _DRAWN]
    verdict = " " + flow.phrases.say("The rules are the same.") if difference.same_rules else ""
    note = flow.phrases.say("Compared with {game}.", game=difference.old_title)
    return [note + verdict, *flow.phrases.shortened(listed, _MOST_LISTED)]


def _told(flow: Flow, change: Change, wording: Wording) -> str:
    say, version = flow.phrases.say, change.new or change.old
    subjects = {
        "option": say("option {name}", name=wording.word(version.name) if version else ""),
        "players": say("players"),
        "start": say("the first state"),
    }
    told = f"{flow.badge(change.how)}{say(':')} {subjects.get(change.kind, change.subject)}"
    if change.old and change.new:
        before, after = change.old.text, change.new.text
        if max(len(before), len(after)) <= _SHORT and "\n" not in before + after:
            return f"{told}, {before} → {after}"
    return told
