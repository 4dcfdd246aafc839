"""A flow as plain text."""

import textwrap
from collections.abc import Iterator

from gamespec.diagrams.flow import Arrow, Box, BoxNote, Flow
from gamespec_compiler.diagnostics import printable


def to_outline(flow: Flow, width: int = 80) -> str:
    """A paragraph for each state, with its ways out under it."""
    outline = _Outline(flow)
    lines = [(0, flow.title), *((0, text) for text in (flow.doc, *flow.captions) if text)]
    for box in flow.boxes:
        if box.is_stop:
            lines += [(0, ""), *outline.state(box)]
    if arrows := flow.busiest_first():
        routes = flow.routes()
        lines += [(0, ""), (0, flow.phrases.say("Rules by use"))]
        lines += [(1, " · ".join(filter(None, (one.frequency, routes[one.key], one.label)))) for one in arrows]
    return "".join(_wrapped(depth, text, max(width, 20)) + "\n" for depth, text in lines)


class _Outline:
    def __init__(self, flow: Flow) -> None:
        self._flow, self._boxes = flow, {box.key: box for box in flow.boxes}
        self._leaving, self._names = flow.leaving(), flow.names()

    def state(self, box: Box) -> Iterator[tuple[int, str]]:
        flow = self._flow
        start = flow.phrases.say("Start").lower() if box.key == flow.start else ""
        sort = flow.phrases.say("action") if box.is_framed and box.is_state else ""
        tags = ", ".join(filter(None, (start, sort, box.tag.replace(" ·", ","), flow.badge(box.mark))))
        yield 0, self._names[box.key] + (f" ({tags})" if tags else "")
        yield from ((1, text) for text in (box.doc, box.outcome) if text)
        yield from ((1, text) for text in _lines(box))
        for note in box.notes if box.kind == "effects" else ():
            words = f"{flow.phrases.say(':')} ".join(filter(None, (note.move, note.doc)))
            yield 1, f"* {words or flow.phrases.say('each time')}"
            yield from ((3, text) for text in _lines(note))
        notes = {note.rule: note for note in box.notes if note.rule}
        for arrow in (arrow for arrow in self._leaving[box.key] if not arrow.is_link):
            yield 1, self._way(arrow)
            if told := notes.get(arrow.rule):
                yield from ((3, text) for text in (told.doc, *_lines(told)) if text)
            if self._boxes[arrow.head].is_fork:
                yield from ((3, self._way(onward)) for onward in self._leaving[arrow.head])

    def _way(self, arrow: Arrow) -> str:
        head, words, colon = self._boxes[arrow.head], self._flow.legend(), self._flow.phrases.say(":")
        if head.is_fork:
            target = f"({words['chance']}{colon} {head.title})" if head.title else ""
        elif head.kind == "ending" and not head.is_state:
            target = f"-> {words['ending'].upper()}{colon} {head.title}"
        else:
            target = f"-> {self._names[head.key]}"
        remarks = (f"[{remark}]" for remark in self._flow.remarks(arrow))
        return " ".join(filter(None, ("*" if arrow.move else "", arrow.label, target, *remarks)))


def _lines(part: Box | BoxNote) -> list[str]:
    return [*(f"> {step}" for step in part.steps), *(f"| {effect}" for effect in part.effects)]


def _wrapped(depth: int, text: str, width: int) -> str:
    indent = "  " * depth
    is_prose = depth == 0 or text[:1].isupper()
    later = indent if is_prose else indent + "    "
    return textwrap.fill(printable(text), width, initial_indent=indent, subsequent_indent=later, break_on_hyphens=False)
