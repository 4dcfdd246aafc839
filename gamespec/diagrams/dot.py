"""A flow in Graphviz's DOT language. Every picture is drawn from this text."""

from gamespec.diagrams import palette
from gamespec.diagrams.flow import Arrow, Box, Flow
from gamespec.diagrams.labels import arrow_label, box_label, heading, is_solid
from gamespec.diagrams.ranking import rank, with_signposts
from gamespec.interpreter.chance import Chance

FONT = "Liberation Sans,Arial,Helvetica,sans-serif"  # these have the same widths, so labels fit in any of them
START = "(start)"
_QUICK_FROM = 100  # boxes; from here on Graphviz is told not to polish the layout

Attributes = dict[str, str | float]
_ANY_BOX: Attributes = {
    "fontname": FONT,
    "fontsize": 11,
    "shape": "box",
    "margin": "0.12,0.06",
    "width": 0,
    "height": 0,
}
_SHAPES: dict[str, Attributes] = {
    "decision": {"style": "rounded,filled", "penwidth": 2},
    "step": {"style": "filled", "penwidth": 0.9},
    "chance": {"style": "dashed,filled", "penwidth": 1.5},
    "ending": {"style": "rounded,filled", "peripheries": 2},
    "fork": {"style": "filled", "shape": "diamond", "width": 0.26, "height": 0.22, "penwidth": 1.5},
    "roll": {"style": "dashed,filled", "penwidth": 1.5, "margin": "0.1,0.04"},
    "signpost": {"style": "rounded,dotted,filled", "margin": "0.1,0.04"},
}


def to_dot(flow: Flow, variation: int = 0) -> str:
    """Variations list the same boxes and arrows in other orders, which leads Graphviz to other layouts."""
    flow = with_signposts(flow)
    _, upward = rank(flow)
    boxes, arrows = list(flow.boxes), list(flow.arrows)
    if variation:
        chance = Chance(variation)
        chance.shuffle(boxes)
        chance.shuffle(arrows)
    graph: Attributes = {"fontname": FONT, "bgcolor": palette.PAPER.light, "labelloc": "t", "pad": 0.2}
    graph |= {"nodesep": 0.25, "ranksep": 0.24}
    if len(flow.boxes) >= _QUICK_FROM:
        graph |= {"nslimit": 2, "mclimit": 0.3}
    lines = [
        f"graph {_listed(graph, heading(flow))}",
        f"node {_listed(_ANY_BOX)}",
        f"edge {_listed({'fontname': FONT, 'arrowsize': 0.75})}",
        *(_start(flow) if flow.start else ()),
        *(_box(flow, box) for box in boxes),
        *(_arrow(flow, arrow, arrow.key in upward) for arrow in arrows),
    ]
    return "digraph flow {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


def _start(flow: Flow) -> list[str]:
    """It stands beside the first state, where it costs no height."""
    ink = palette.INK.light
    sign: Attributes = {"id": START, "shape": "plain", "label": flow.say("start") + " ", "fontcolor": ink}
    arrow: Attributes = {"id": START, "color": ink, "penwidth": 1.2}
    return [
        f'"{START}" {_listed(sign)}',
        f'{{rank=same; "{START}" -> "{flow.start}" {_listed(arrow)}}}',
    ]


def _box(flow: Flow, box: Box) -> str:
    outline, fill = palette.MARKS[box.mark] if box.mark else palette.KINDS[box.kind]
    if box.faint and not box.mark:
        outline, fill = palette.FAINT, palette.PAPER
    look: Attributes = {"id": box.key, **_SHAPES[box.kind], "color": outline.light, "fillcolor": fill.light}
    if box.mark == "removed":
        look["style"] = f"{look['style']},dotted"
    if box.mark or (box.kind == "ending" and not is_solid(box)):
        look["penwidth"] = 2.5 if box.mark and box.kind != "ending" else 1.2
    if box.kind == "fork":
        return f'"{box.key}" {_listed(look | {"label": ""})}'
    return f'"{box.key}" {_listed(look, box_label(flow, box))}'


def _arrow(flow: Flow, arrow: Arrow, is_upward: bool) -> str:
    colour, width = (palette.DECISION, 2.0) if arrow.move else (palette.MUTED, 1.0)
    look: Attributes = {"id": arrow.key, "arrowhead": "normal" if arrow.move else "vee"}
    if arrow.weight == 0:
        colour, width, look["style"] = palette.NEVER, 1.3, "dotted"
    elif arrow.weight is not None:
        width = round(0.5 + 5.5 * arrow.weight**0.5, 2)
    if arrow.mark:
        colour = palette.MARKS[arrow.mark][0]
        width = width if arrow.weight is not None else 2.0 if arrow.mark == "removed" else 3.0
    if arrow.mark == "removed":
        look["style"] = "dashed"
    look |= {"color": colour.light, "penwidth": width}
    ends = [arrow.tail, arrow.head]
    if is_upward and arrow.tail != arrow.head:
        # Written downwards with its head at the top, so that Graphviz keeps the loop in reading order.
        ends.reverse()
        look |= {"dir": "back", "arrowtail": look.pop("arrowhead")}
    elif not is_upward:
        look["weight"] = 2
    return f'"{ends[0]}" -> "{ends[1]}" {_listed(look, arrow_label(flow, arrow))}'


def _listed(attributes: Attributes, markup: str = "") -> str:
    """Keys are made of names, and the values are ours, so none holds a quote or a backslash."""
    pairs = [f'{name}="{value}"' for name, value in attributes.items()]
    return "[" + ", ".join([*pairs, f"label=<{markup}>"] if markup else pairs) + "]"
