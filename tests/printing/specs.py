"""Small games to print, and reading a PDF back in millimetres."""

import io
from collections import defaultdict

import pdfplumber

MM = 72 / 25.4
PLAY = """\
state play:
  P1 chooses:
    take(card in deck): end: P1 wins
"""
# Twelve cards, each of which says on its back which it is.
TAGGED = f"""\
game "Tagged"
players 2
enum Name: ant, bee, cat, dog, eel, fox, gnu
enum Tag: xant, xbee, xcat, xdog, xeel, xfox, xgnu
piece Card named "{{name}}":
  name: Name
  tag: Tag
zone deck of Card: hidden, showing tag
  3 Card(name=ant, tag=xant)
  4 Card(name=gnu, tag=xgnu)
{"".join(f"  Card(name={name}, tag=x{name}){chr(10)}" for name in ("bee", "cat", "dog", "eel", "fox"))}\
face Card:
  text "A {{name}}."
{PLAY}"""


def one_card(text="", face=""):
    """A card called Owl."""
    quoted = text.replace("\\", "\\\\").replace('"', '\\"')
    return f"""\
game "G"
players 2
enum Name: owl
piece Card named "{{name}}":
  name: Name
  note: Text
zone deck of Card: open
  Card(name=owl, note="{quoted}")
{face}
{PLAY}"""


def pages_of(path):
    return pdfplumber.open(io.BytesIO(path.read_bytes())).pages


def words_on(page):
    """Each with the middle of its box."""
    boxes = page.extract_words()
    return [(one["text"], (one["x0"] + one["x1"]) / 2 / MM, (one["top"] + one["bottom"]) / 2 / MM) for one in boxes]


def strokes_on(page):
    return [tuple(round(line[side] / MM, 2) for side in ("x0", "top", "x1", "bottom")) for line in page.lines]


def cuts_on(page):
    """Where a knife would go, across and down: between two crop marks that face each other over the cards."""
    marks = defaultdict(list)
    for left, top, right, bottom in strokes_on(page):
        if abs(right - left + bottom - top - 2) < 0.02:
            marks[("x", left) if left == right else ("y", top)].append((left, top))
    return [sorted(at for (own, at), ends in marks.items() if own == axis and len(ends) == 2) for axis in "xy"]


def cell_at(x, y, cuts):
    return tuple(sum(cut < at for cut in own) for at, own in zip((x, y), cuts, strict=True))
