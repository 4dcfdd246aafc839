"""The labels of a picture, in Graphviz's HTML-like markup. All of the author's text passes through `_run`."""

import html
import re
import textwrap
import unicodedata
from collections.abc import Sequence

from attrs import evolve

from gamespec.diagrams import palette
from gamespec.diagrams.flow import Arrow, Box, BoxNote, Flow, Kind
from gamespec.diagrams.palette import Colour

_BOX_WIDTH, _ARROW_WIDTH, _HEADING_WIDTH, _EFFECT_WIDTH = 50, 22, 110, 58  # in letters
# In points, and each a whole number of pixels: Pango rounds other sizes, and a browser's text would not fit.
_TINY, _SMALL, _TEXT, _MOVE, _NAME, _TITLE = 8.25, 9, 9.75, 10.5, 12, 21
_LETTERS_PER_ROW = 2.5  # how many are as wide as a row is high
_MOST_LINES = 12  # of one text; the page has the rest
_TABLE = '<table border="0" cellborder="0" cellspacing="0" cellpadding="0">{}</table>'
_SAMPLES = {
    "decision": 'border="2" style="rounded"',
    "chance": 'style="dashed"',
    "ending": 'style="rounded"',
    "reaction": 'style="rounded"',
}
_AROUND_SAMPLES = {"reaction": 'style="rounded"', "together": 'sides="TR"'}
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def box_label(flow: Flow, box: Box) -> str:
    ink, quiet = (palette.FAINT, palette.FAINT) if box.faint else (palette.INK, palette.MUTED)
    accent = quiet if box.faint else palette.KINDS[box.kind][0]
    if is_solid(box):
        ink = quiet = accent = palette.ENDING_INK
    rows = _rows(flow.badge(box.mark).upper(), palette.MARKS[box.mark][0], _TINY, bold=True) if box.mark else []
    if box.kind in ("roll", "signpost", "result"):
        return _TABLE.format("".join(rows + _rows(box.title, ink, _TEXT, _ARROW_WIDTH)))
    align = "left" if box.doc or box.notes or box.effects or box.steps else "center"
    rows += _rows(box.tag.upper(), accent, _TINY, bold=True, align=align)
    rows += _rows(box.title, ink, _NAME if box.is_state or box.kind == "ending" else _MOVE, 34, bold=True, align=align)
    rows += _rows(box.doc, ink, _TEXT, align=align) + _step_rows(box.steps, ink) + _effect_rows(box.effects, quiet)
    notes = box.notes if box.kind == "effects" else _merged(box.notes)
    told = [_note_rows(note, accent, ink, quiet) for note in notes]
    rows += _in_columns(told, notes) if box.kind == "effects" else [row for own in told for row in own]
    if box.outcome:
        rows += [_gap(2), *_rows(box.outcome, ink, _TEXT, bold=True, align=align)]
    return _TABLE.format("".join(rows))


def frame_label(flow: Flow) -> str:
    return _run(flow.phrases.say("action").upper(), palette.MUTED, _TINY, bold=True)


def arrow_label(flow: Flow, arrow: Arrow) -> str:
    """Empty for an arrow with nothing to say. It is set flush left, since its arrow passes on that side."""
    is_idle = arrow.weight == 0
    override = palette.MARKS[arrow.mark][0] if arrow.mark else palette.FAINT if is_idle else None
    frequency, heat = (arrow.frequency.upper(), palette.NEVER) if is_idle else (arrow.frequency, palette.HEAT)
    parts = [
        (flow.badge(arrow.mark).upper(), override or palette.INK, _TINY, True),
        (arrow.move, override or palette.DECISION, _MOVE, True),
        (arrow.condition, override or palette.INK, _TEXT, False),
        (arrow.aside, override or palette.CHANCE, _TEXT, False),
        (frequency, heat, _TEXT, True),
    ]
    rows = [row for text, colour, size, bold in parts for row in _rows(text, colour, size, _ARROW_WIDTH, bold, "left")]
    return _padded(_TABLE.format("".join(rows)), 10 if arrow.weight else 7, 8) if rows else ""


def heading(flow: Flow) -> str:
    """The title, what the game is about, and the legend."""
    rows = _rows(flow.title, palette.INK, _TITLE, _HEADING_WIDTH // 2, bold=True)
    rows += _rows(flow.doc, palette.MUTED, _TEXT, _HEADING_WIDTH)
    for caption in flow.captions:
        rows += [_gap(1), *_rows(caption, palette.INK, _TEXT, _HEADING_WIDTH)]
    return _TABLE.format("".join([*rows, _gap(4), f"<tr><td>{_legend(flow)}</td></tr>", _gap(10)]))


def is_solid(box: Box) -> bool:
    """Whether it is drawn as light text on a dark ground."""
    return box.kind == "ending" and not box.faint and not box.mark


def wrap(text: str, width: int) -> list[str]:
    """Into lines of about one length, so that no word is left alone on the last."""
    text = textwrap.shorten(text, width * _MOST_LINES, placeholder=" …") if " " in text[:width] else text
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    width = width * len(text) // (len(text) + wide) if wide else width
    lines = textwrap.wrap(text, width, max_lines=_MOST_LINES, placeholder=" …")
    if 1 < len(lines) < _MOST_LINES:
        shortest = max(len(text) // len(lines), *map(len, text.split()))
        for narrower in range(shortest, width, 2):
            if len(even := textwrap.wrap(text, narrower)) == len(lines):
                return even
    return lines


def _merged(notes: tuple[BoxNote, ...]) -> list[BoxNote]:
    """Moves that one sentence explains share it."""
    alike: dict[BoxNote, list[BoxNote]] = {}
    for note in notes:
        alike.setdefault(evolve(note, rule="", move=""), []).append(note)
    return [evolve(group[0], move=", ".join(note.move for note in group)) for group in alike.values()]


def _note_rows(note: BoxNote, accent: Colour, ink: Colour, quiet: Colour) -> list[str]:
    has_more = note.doc or note.steps or note.effects
    words = f"{note.move}: {note.doc}" if note.move and has_more else note.move or note.doc
    rows, unsaid = [_gap(3)], len(note.move) + 1 if note.move else 0
    for line in wrap(words.strip(), _BOX_WIDTH):
        name, unsaid = line[:unsaid], max(0, unsaid - len(line) - 1)
        rows.append(_row(_run(name, accent, _TEXT, bold=True) + _run(line[len(name) :], ink, _TEXT), 12, "left"))
    return rows + _step_rows(note.steps, accent) + _effect_rows(note.effects, quiet)


def _in_columns(told: list[list[str]], notes: Sequence[BoxNote]) -> list[str]:
    """As many as make the box about square, so that it prints large."""
    if not told:
        return []
    letters = max(_BOX_WIDTH if note.doc or note.steps or note.effects else len(note.move) + 4 for note in notes)
    height = sum(len(rows) - 0.75 for rows in told)
    count = max(1, round((height / letters * _LETTERS_PER_ROW) ** 0.5))
    columns, above = [list[str]() for _ in range(count)], 0.0
    for rows in told:
        columns[int(above / height * count)] += rows
        above += len(rows) - 0.75
    cells = (f'<td align="left" valign="top">{_TABLE.format("".join(rows))}</td>' for rows in columns if rows)
    row = '<td width="16"></td>'.join(cells)
    return [f'<tr><td align="left">{_TABLE.format(f"<tr>{row}</tr>")}</td></tr>']


def _legend(flow: Flow) -> str:
    say = flow.phrases.say
    # The dashed one is last, since Graphviz 14 crashes when it writes xdot for a table after a dashed one.
    samples = [_sample(*entry) for entry in sorted(flow.legend().items(), key=lambda entry: entry[0] == "chance")]
    move, condition, link = say("move"), say("condition"), say("uses, and comes back")
    samples.append(f"<td>{_run(' —► ' + move, palette.DECISION, _SMALL, bold=True)}</td>")
    samples.append(f"<td>{_run(' → ' + condition, palette.INK, _SMALL)}</td>")
    if any(arrow.is_link for arrow in flow.arrows):
        samples.append(f"<td>{_run(' - - › ' + link, palette.MUTED, _SMALL)}</td>")
    row = f'<table border="0" cellspacing="5" cellpadding="0"><tr>{"".join(samples)}</tr></table>'
    return _padded(row, 1, 1)


def _sample(kind: Kind, words: str) -> str:
    outline, fill = palette.KINDS[kind]
    ink = palette.ENDING_INK if kind == "ending" else palette.INK
    frame = f'{_SAMPLES.get(kind, "")} color="{outline.light}" bgcolor="{fill.light}"'
    cell = f'<td height="13">{_run(f"  {words}  ", ink, _SMALL)}</td>'
    sample = f'<td><table {frame} cellborder="0" cellspacing="0" cellpadding="1"><tr>{cell}</tr></table></td>'
    if kind not in _AROUND_SAMPLES:
        return sample
    around = f'{_AROUND_SAMPLES[kind]} color="{outline.light}" cellborder="0" cellspacing="0" cellpadding="1"'
    return f"<td><table {around}><tr>{sample}</tr></table></td>"


def _padded(table: str, left: int, right: int) -> str:
    return _TABLE.format(f'<tr><td width="{left}"></td><td>{table}</td><td width="{right}"></td></tr>')


def _step_rows(steps: tuple[str, ...], colour: Colour) -> list[str]:
    return _effect_rows(steps, colour, "→ ")


def _effect_rows(effects: tuple[str, ...], colour: Colour, bullet: str = "›  ") -> list[str]:
    rows = [_gap(2)] if effects else []
    for effect in effects:
        indent = 2 * (len(effect) - len(effect.lstrip()))
        for at, line in enumerate(wrap(effect.strip(), max(_EFFECT_WIDTH - indent, 20))):
            rows.append(_row(_run(" " * indent + ("      " if at else bullet) + line, colour, _SMALL), 11, "left"))
    return rows


def _rows(
    text: str, colour: Colour, size: float, width: int = _BOX_WIDTH, bold: bool = False, align: str = "center"
) -> list[str]:
    """A row for each line, since Graphviz leaves no space between the lines of one cell."""
    return [_row(_run(line, colour, size, bold), round(size * 1.22), align) for line in wrap(text, width)]


def _row(runs: str, height: int, align: str) -> str:
    return f'<tr><td align="{align}" height="{height}">{runs}</td></tr>'


def _gap(height: int) -> str:
    return f'<tr><td height="{height}"></td></tr>'


def _run(text: str, colour: Colour, size: float, bold: bool = False) -> str:
    if not text:
        return ""
    # Graphviz would put the graph's or the node's name in place of `\G` and `\N`.
    escaped = html.escape(_NOT_XML.sub("\ufffd", text)).replace("\\", "\\\\").replace("]", "&#93;")
    return f'<font color="{colour.light}" point-size="{size:g}">{f"<b>{escaped}</b>" if bold else escaped}</font>'
