"""A flow as a Mermaid flowchart, for a wiki or a README."""

import re

from attrs import evolve

from gamespec.diagrams import palette
from gamespec.diagrams.flow import Arrow, Box, BoxNote, Flow

_BRACKETS = {
    "decision": ("(", ")"),
    "step": ("[", "]"),
    "chance": ("{{", "}}"),
    "ending": ("[[", "]]"),
    "fork": ("{", "}"),
    "roll": ("{{", "}}"),
}
_RARER_BRACKETS = {"reaction": ("([", "])"), "together": ("[/", "/]"), "effects": (">", "]"), "result": ("([", "])")}
_PLAIN = " .,'()?=/·›≥≤→"  # these mean nothing to Mermaid, Markdown or HTML inside a quoted label
_MOST_CHARACTERS, _MOST_LINKS = 50_000, 500  # Mermaid's `maxTextSize` and `maxEdges`, which a chart cannot raise


def to_mermaid(flow: Flow) -> str:
    """A chart that is too long for Mermaid goes without the texts in its boxes, if that is enough."""
    chart = _chart(flow)
    if _is_too_long(chart):
        bare = _chart(
            evolve(flow, boxes=tuple(evolve(box, doc="", effects=(), steps=(), notes=()) for box in flow.boxes))
        )
        return chart if _is_too_long(bare) else bare
    return chart


def mermaid_warning(flow: Flow) -> str:
    """What its limits mean for this chart, if anything."""
    advice = "Draw a part of it with `--focus STATE`"
    if (links := len(flow.arrows) + bool(flow.start) + len(flow.legend()) - 1) > _MOST_LINKS:
        return f"Mermaid stops at {_MOST_LINKS} arrows, and this chart has {links:,}. {advice}, or raise `maxEdges`."
    if not _is_too_long(_chart(flow)):
        return ""
    limit = f"Mermaid stops at {_MOST_CHARACTERS:,} characters"
    if _is_too_long(to_mermaid(flow)):
        return f"{limit}, and this chart is longer. {advice}, or raise `maxTextSize`."
    return f"{limit}, so the boxes of this chart go without doc comments and effects. {advice} to see those."


def _is_too_long(chart: str) -> bool:
    return len(chart.encode("utf-16-le", "replace")) // 2 > _MOST_CHARACTERS  # as JavaScript counts


def _chart(flow: Flow) -> str:
    """Boxes are numbered, since Mermaid takes names like `end` for its own words."""
    flow, say = flow.abridged(), flow.phrases.say
    ids = {box.key: f"s{at}" for at, box in enumerate(flow.boxes)}
    heading = _text(flow.title, bold=True), _text(flow.doc), *map(_text, flow.captions)
    lines = [f'title["{_stacked(*heading)}"]:::bare']
    if flow.start:
        start = _text(flow.phrases.say("Start"))
        lines.append(f'title -- "{start}" --> {ids[flow.start]}')
    lines += [_node(ids[box.key], box.kind, _box_text(flow, box)) for box in flow.boxes]
    for inside in flow.frames().values():
        name = f"frame_{ids[inside[0].key]}"
        lines += [f'subgraph {name}["{_text(say("action").upper())}"]', *(f"  {ids[box.key]}" for box in inside), "end"]
        lines.append(f"style {name} fill:{palette.FRAME_FILL.light},stroke:{palette.FRAME.light}")
    lines += [f"{ids[arrow.tail]} {_link(flow, arrow)} {ids[arrow.head]}" for arrow in flow.arrows]
    samples = (_node(f"key{at}", kind, _text(word)) for at, (kind, word) in enumerate(flow.legend().items()))
    lines += [
        'subgraph legend[" "]',
        "  direction LR",
        f"  {' ~~~ '.join(samples)}",
        "end",
        "style legend fill:none,stroke:none",
    ]
    lines += ["classDef bare fill:none,stroke:none", *map(_class, _BRACKETS)]
    lines += [_class(kind) for kind in _RARER_BRACKETS if any(box.kind == kind for box in flow.boxes)]
    for box in (box for box in flow.boxes if box.mark):
        outline, fill = palette.MARKS[box.mark]
        lines.append(f"style {ids[box.key]} fill:{fill.light},stroke:{outline.light},color:{palette.INK.light}")
    for number, arrow in enumerate(flow.arrows, bool(flow.start)):
        if arrow.mark or arrow.weight:
            colour = palette.MARKS[arrow.mark][0] if arrow.mark else palette.HEAT
            lines.append(
                f"linkStyle {number} stroke:{colour.light},stroke-width:{1 + 5 * (arrow.weight or 0.1) ** 0.5:.1f}px"
            )
    return "flowchart TD\n" + "".join(f"  {line}\n" for line in lines)


def _node(name: str, kind: str, text: str) -> str:
    opening, closing = (_BRACKETS | _RARER_BRACKETS)[kind]
    return f'{name}{opening}"{text or " "}"{closing}:::{kind}'


def _box_text(flow: Flow, box: Box) -> str:
    parts = [_text(flow.badge(box.mark)), _text(box.tag.upper()), _text(box.title, bold=box.kind != "roll")]
    parts += [_text(box.doc), *_lines(box)]
    if box.kind == "effects" and not any(note.doc or note.steps or note.effects for note in box.notes):
        return _stacked(*parts, _text(", ".join(filter(None, (note.move for note in box.notes)))))
    for note in box.notes:
        parts += [_text(f"{note.move}: {note.doc}" if note.move else note.doc), *_lines(note)]
    return _stacked(*parts, _text(box.outcome, bold=True))


def _lines(part: Box | BoxNote) -> list[str]:
    return [*(_text("→ " + step.strip()) for step in part.steps), *(_text("› " + one.strip()) for one in part.effects)]


def _link(flow: Flow, arrow: Arrow) -> str:
    if arrow.is_link:
        return f'-.->|"{_stacked(_text(flow.phrases.say("uses")), *map(_text, flow.remarks(arrow)))}"|'
    line = "-.->" if arrow.mark == "removed" or arrow.weight == 0 else "==>" if arrow.move else "-->"
    label = _stacked(_text(arrow.move, bold=True), _text(arrow.condition), *map(_text, flow.remarks(arrow)))
    return f'{line}|"{label}"|' if label else line


def _class(kind: str) -> str:
    outline, fill = palette.KINDS[kind]
    ink = palette.ENDING_INK if kind == "ending" else palette.INK
    extra = {"decision": ",stroke-width:3px", "chance": ",stroke-dasharray:5 3", "roll": ",stroke-dasharray:5 3"}
    return f"classDef {kind} fill:{fill.light},stroke:{outline.light},color:{ink.light}{extra.get(kind, '')}"


def _stacked(*parts: str) -> str:
    return "<br>".join(filter(None, parts))


def _text(text: str, bold: bool = False) -> str:
    """Mermaid's `#60;` is HTML's `&#60;`."""
    escaped = "".join(letter if letter.isalnum() or letter in _PLAIN else f"#{ord(letter)};" for letter in text)
    escaped = re.sub(r"^(\d+)\.", r"\1#46;", escaped)  # or Markdown would see a list
    escaped = escaped.replace("direction ", "direction#32;")  # Mermaid obeys "direction LR" even inside quotes
    return f"<b>{escaped}</b>" if bold and escaped else escaped
