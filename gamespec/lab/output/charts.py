"""The report's charts, as inline SVG whose ink follows the page's colours."""

import io
import itertools
import math
import re
import textwrap
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import cast
from xml.etree import ElementTree

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import FixedLocator, MaxNLocator

from gamespec.lab.figures import Figure
from gamespec.lab.records import PointRecord, SweepRecord
from gamespec.lab.sweep_points import spell_setting, spell_settings
from gamespec.presentation.phrases import Phrases
from gamespec_compiler.diagnostics import printable

Series = tuple[str, Sequence[Figure | None]]  # a name, and a figure for each row
Guide = tuple[str, float]  # a line across the bars, and what it stands for

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
_INK = "#010203"  # stands in for `currentColor`, which Matplotlib does not know
_NOT_XML = re.compile("[\ufffe\uffff]")
_MOST_BARS = 40
_MOST_TICKS = 8
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
    **dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"), _INK),
}


@contextmanager
def _styled() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.simplefilter("ignore", UserWarning)  # about letters that the browser, not Matplotlib, will draw
        yield


@_styled()
def share_chart(title: str, labels: Sequence[str], series: Sequence[Series], guide: Guide | None = None) -> str:
    """Bars, with whiskers for the intervals."""
    thickness = 0.75 / len(series)
    axes, bars = _axes(title, 0.8 + len(labels) * (0.2 + 0.17 * len(series))), []
    for index, (_, figures) in enumerate(series):
        rows = [row + thickness * (index - (len(series) - 1) / 2) for row in range(len(labels))]
        values = [figure.value or 0 if figure else 0 for figure in figures]
        bars.append(axes.barh(rows, values, thickness * 0.9, color=_colour(index)))
        for row, figure in zip(rows, figures, strict=True):
            if figure and figure.interval:
                axes.plot(figure.interval, (row, row), color=_INK, linewidth=1, marker="|", markersize=5)
    if guide:
        axes.axvline(guide[1], color=_INK, linewidth=0.8, linestyle=":")
        above = {"xycoords": ("data", "axes fraction"), "xytext": (0, 2), "textcoords": "offset points"}
        axes.annotate(guide[0], (guide[1], 1), ha="center", va="bottom", fontsize=8, **above)  # type: ignore[arg-type]
        axes.set_title(axes.get_title("left"), loc="left", fontweight="bold", fontsize=10, pad=16)
    axes.set_yticks(range(len(labels)), [textwrap.fill(_short(label, 44), 24) for label in labels])
    axes.invert_yaxis()
    axes.set_xlim(0, _tick(axes.xaxis, 0, axes.dataLim.x1)[-1])
    axes.xaxis.set_major_formatter(_percent)
    return _svg(axes, title, bars, [name for name, _ in series])


@_styled()
def spread_chart(title: str, series: Sequence[tuple[str, Figure]], phrases: Phrases) -> str:
    """Histograms over one another. The rarest thousandth at each end is left out, or it would squash the rest."""
    ends = [end for _, figure in series for end in _bulk(figure)]
    low, width = min(ends), math.ceil((max(ends) - min(ends) + 1) / _MOST_BARS)
    bins = range((max(ends) - low) // width + 1)
    edges = [low - 0.5 + width * at for at in range(len(bins) + 1)]
    axes, outlines = _axes(title, 2.3), []
    for index, (_, figure) in enumerate(series):
        counts = Counter[int]()
        for value, count in figure.histogram.items():
            counts[(value - low) // width] += count
        heights = [counts[at] / figure.games for at in bins]
        axes.stairs(heights, edges, fill=True, color=_colour(index), alpha=0.35 if len(series) < 3 else 0.1)
        outlines.append(axes.stairs(heights, edges, color=_colour(index), linewidth=1.4))
    axes.set_ylabel(phrases.say("of games"))
    axes.set_ylim(0, _tick(axes.yaxis, 0, axes.dataLim.y1)[-1])
    axes.yaxis.set_major_formatter(_percent)
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1))
    return _svg(axes, title, outlines, [name for name, _ in series])


@_styled()
def sweep_chart(sweep: SweepRecord, example: Figure, phrases: Phrases) -> str:
    """Along the option with the most values, with a line for each of the first few settings of the others."""
    played = [point for point in sweep.points if (own := point.simulation.figures.get(example.name)) and own.interval]
    along = max(sweep.points[0].settings, key=lambda name: len({point.settings[name] for point in sweep.points}))
    lines: dict[str, list[PointRecord]] = defaultdict(list)
    for point in played:
        lines[spell_settings({name: value for name, value in point.settings.items() if name != along})].append(point)
    some = phrases.say("({shown} of {all} lines)", shown=len(_COLOURS), all=len(lines))
    title = f"{example.label} {some}" if len(lines) > len(_COLOURS) else example.label
    is_number = type(sweep.points[0].settings[along]) is int
    axes, drawn = _axes(title, 2.6), []
    for colour, points in zip(_COLOURS, lines.values(), strict=False):
        points = sorted(points, key=lambda point: point.settings[along]) if is_number else points
        places = [point.settings[along] if is_number else spell_setting(point.settings[along]) for point in points]
        figures = [point.simulation.figures[example.name] for point in points]
        values = [figure.value or 0 for figure in figures]
        lows, highs = zip(*(figure.interval or () for figure in figures), strict=True)
        drawn += axes.plot(places, values, color=colour, marker="o", markersize=3, linestyle="-" if is_number else "")
        if is_number and len(points) > 1:
            axes.fill_between(places, lows, highs, color=colour, alpha=0.2, linewidth=0)
        else:
            axes.vlines(places, lows, highs, color=colour)
    guides = {}
    for target in (target for target in sweep.targets if target.figure == example.name):
        for bound in (target.least, target.most):
            if math.isfinite(bound) and (bound >= 0 or not example.is_share):
                guide = axes.axhline(bound, color=_INK, linewidth=0.8, linestyle=":")
                guides[phrases.say("target: {target}", target=target.text)] = guide
    ticks = _tick(axes.yaxis, *axes.dataLim.intervaly) if played else ()
    axes.set_ylim(*ticks[:1], *ticks[-1:])
    axes.set_xlabel(_short(along))
    if is_number:
        tried = sorted({int(point.settings[along]) for point in sweep.points})
        is_even = len(tried) <= _MOST_TICKS and len({after - before for before, after in itertools.pairwise(tried)}) < 2
        axes.xaxis.set_major_locator(FixedLocator(tried) if is_even else MaxNLocator(_MOST_TICKS, integer=True))
    if example.is_share:
        axes.yaxis.set_major_formatter(_percent)
    names = [name or example.label for name in list(lines)[: len(drawn)]]
    return _svg(axes, title, [*drawn, *guides.values()], [*names, *guides])


def _percent(share: float, _position: float) -> str:
    return f"{100 * share:zg}%"


def _tick(axis: Axis, low: float, high: float) -> Sequence[float]:
    """Gives it round ticks that reach to both ends, so that nothing is drawn beyond the last."""
    ticks: list[float] = [*MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high if high > low else low + 1)]
    axis.set_ticks(ticks)
    return ticks


def _axes(title: str, inches: float) -> Axes:
    axes = Canvas(figsize=(5, inches), layout="constrained").subplots()
    axes.set_title(_short(title), loc="left", fontweight="bold", fontsize=10)
    return axes


def _svg(axes: Axes, title: str, marks: Sequence[object], names: Sequence[str]) -> str:
    """With a legend, if there are several marks."""
    canvas, text = cast(Canvas, axes.figure), io.StringIO()
    if len(names) > 1:
        columns = max(1, 48 // (max(map(len, names)) + 6))
        canvas.set_figheight(canvas.get_figheight() + 0.22 * math.ceil(len(names) / columns))
        canvas.legend(marks, [_short(name) for name in names], loc="outside lower left", ncols=columns)  # type: ignore
    matplotlib.rcParams["svg.hashsalt"] = ascii(title)  # keeps ids apart, and the page the same
    canvas.savefig(text, format="svg", transparent=True, bbox_inches="tight")
    root = ElementTree.fromstring(_NOT_XML.sub("\ufffd", text.getvalue()))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # HTML knows no namespaces
        element.attrib = {key.rpartition("}")[2]: value.replace(_INK, "currentColor") for key, value in element.items()}
        element[:] = [part for part in element if not part.tag.endswith(("}style", "}metadata"))]
        if element.tag == "g":
            element.attrib.pop("id", None)
    root.attrib |= {"class": "chart", "role": "img", "aria-label": printable(title)}
    return ElementTree.tostring(root, encoding="unicode")


def _bulk(figure: Figure) -> tuple[int, int]:
    values, seen = [], 0
    for value, count in figure.histogram.items():
        if seen + count > figure.games / 1000 and seen < figure.games * 999 / 1000:
            values.append(value)
        seen += count
    return values[0], values[-1]


def _colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def _short(text: str, most: int = 50) -> str:
    return printable(text if len(text) <= most else f"{text[: most - 1]}…")
