"""The page for exploring a game's flow."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from attrs import evolve

from gamespec.diagrams.asides import Aside, Asides, WhenGroup, key_of
from gamespec.diagrams.drawing import Drawing
from gamespec.diagrams.flow import Arrow, Box, Flow
from gamespec.diagrams.layout import best_variation
from gamespec.diagrams.pictures import stage_svg
from gamespec.errors import UsageError
from gamespec.game import Game
from gamespec.presentation.calls import called_by
from gamespec.presentation.pages import render_page
from gamespec.presentation.source import SourceLine, lines_of, text_of
from gamespec.seats.values import Json
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.tree import Declaration
from gamespec_compiler.sources import Span


def explorer_page(drawing: Drawing) -> str:
    """It holds a whole picture for each setting of its switches."""
    flow, own = drawing.flow(), _Sources(drawing.game, "")
    base = _Sources(drawing.base, "base ") if drawing.base else own
    variation, pictures, views = best_variation(flow), {}, {}
    for name, view in _views(drawing).items():
        try:
            shown = view.flow()
        except UsageError:  # the state in focus is one that only the other game has
            continue
        pictures[name] = stage_svg(shown, variation)
        views[name] = _view_data(shown, own if view.game is drawing.game else base, base)
    counts = range(len(flow.boxes) + len(flow.arrows) + 1)
    data = {
        "views": views,
        "sources": own.shown | base.shown,
        "found": [flow.phrases.say_count("{count} result", "{count} results", count) for count in counts],
    }
    return render_page(__package__, "explorer.html", drawing.game.lang, title=flow.title, pictures=pictures, data=data)


def _views(drawing: Drawing) -> dict[str, Drawing]:
    """By the switches that are on: "", "heat", "diff" and "heat diff"."""
    unmarked = drawing.unmarked or evolve(drawing, base=None)
    views = {"": unmarked} | ({"diff": drawing} if drawing.base else {})
    heated = {f"heat {name}".strip(): view for name, view in views.items() if drawing.heat}
    return {name: evolve(view, heat=None) for name, view in views.items()} | heated


def _view_data(flow: Flow, own: "_Sources", base: "_Sources") -> dict[str, Json]:
    """Its items are in the author's order: each box, and then its ways out."""
    routes, entering = flow.routes(), {arrow.head: arrow for arrow in reversed(flow.arrows)}
    leaving = flow.leaving()
    items: list[tuple[str, Json]] = []
    for box in flow.boxes:
        items.append((box.key, _box_item(flow, box, entering[box.key] if box.is_fork else None, own, base)))
        items += [(one.key, _arrow_item(flow, one, routes[one.key], box, own, base)) for one in leaving[box.key]]
    by_use = [arrow.key for arrow in flow.busiest_first()]
    return {"title": flow.title, "doc": flow.doc, "start": flow.start, "items": items, "byUse": by_use}


class _Sources:
    """The declarations of one game that the page shows."""

    def __init__(self, game: Game, prefix: str) -> None:
        self._rules, self._prefix, self._wording = game.tree, prefix, game.wording
        self._lang = game.lang
        owners: list[tree.State | Aside] = [
            *game.tree.each(tree.State, "state"),
            *game.tree.each(tree.Action, "action"),
        ]
        owners += Asides(game.tree).all()
        self._written: dict[str, Sequence[Declaration]] = {
            key_of(owner): owner.whens if isinstance(owner, WhenGroup) else [owner] for owner in owners
        }
        self._places = {
            part.name_span if isinstance(part, Declaration) else part.span: (key, at)
            for key, nodes in self._written.items()
            for at, line in enumerate(self._lines(nodes))
            for part in (line.parts if isinstance(line, SourceLine) else ())
        }
        for decision in (line for nodes in self._written.values() for node in nodes for line in tree.lines_in(node)):
            if isinstance(decision, tree.Decision):  # a `pass` need not be written
                self._places.setdefault(decision.body[-1].name_span, self._places[decision.span])
        self._uses: dict[str, list[str]] = {}
        self.shown: dict[str, Json] = {}

    def state(self, key: str) -> str | None:
        return self._show(self._written[key]) if key in self._written else None

    def pointing_at(self, spans: tuple[Span, ...]) -> dict[str, Json]:
        """The state, action or group that the first is in, their lines there, and the defs and actions that it uses."""
        key, _ = self._places[spans[0]]
        if key not in self._uses:
            self._uses[key] = [self._show([node]) for node in called_by(self._rules, *self._written[key])]
        lines = [at for owner, at in map(self._places.__getitem__, spans) if owner == key]
        return {"source": self.state(key), "lines": lines, "uses": self._uses[key]}

    def _show(self, nodes: Sequence[Declaration]) -> str:
        first = nodes[0]
        key = self._prefix + " ".join(first.event if isinstance(first, tree.When) else (first.kind, first.name))
        if key not in self.shown:
            self.shown[key] = {
                "place": self._place(first.span),
                "doc": self._wording.doc(first),
                "lines": [self._line(line, first) for line in self._lines(nodes)],
            }
        return key

    def _lines(self, nodes: Sequence[Declaration]) -> Iterator[SourceLine | str]:
        """A `when` has its doc comment above it, since a large group has no room for those."""
        for node in nodes:
            if isinstance(node, tree.When) and node.doc:
                yield text_of(node, self._wording)
            yield from lines_of(node)

    def _line(self, line: SourceLine | str, node: Declaration) -> list[Json]:
        """Its depth, its words, and its own place if it comes from another file than the declaration."""
        if isinstance(line, str):
            return [0, [(f"## {line}", "quoted")], ""]
        origin, words = line.origin(self._rules, self._lang), line.words(self._rules, self._lang)
        place = "" if origin.source == node.span.source else self._place(origin)
        return [line.depth, [word[:2] for word in words], place]

    def _place(self, span: Span) -> str:
        # The file's name would give away the words that a variant has renamed.
        is_disguised = self._rules.former_names and span.source != self._rules.headings[-1].span.source
        return "" if is_disguised else f"{PurePath(span.source.name).name}:{span.line}"


def _box_item(flow: Flow, box: Box, move: Arrow | None, own: _Sources, base: _Sources) -> dict[str, Json]:
    """A fork goes by the move that leads to it."""
    item = (base if box.mark == "removed" else own).pointing_at((box.span,))
    sort = flow.legend().get("chance" if box.kind == "roll" else "step" if box.kind == "result" else box.kind)
    return item | {
        "kind": box.kind,
        "isState": box.is_state,
        "title": move.move if move else box.title,
        "tag": box.tag or sort or flow.phrases.say("move"),
        "doc": move.doc if move else box.doc,
        "mark": box.mark,
        "badge": flow.badge(box.mark),
        "lines": [] if box.is_state else item["lines"],
        "before": base.state(box.state) if box.mark == "changed" else None,
    }


def _arrow_item(flow: Flow, arrow: Arrow, route: str, tail: Box, own: _Sources, base: _Sources) -> dict[str, Json]:
    return (base if arrow.mark == "removed" else own).pointing_at(arrow.spans) | {
        "kind": "arrow",
        "title": arrow.label or route,
        "tag": route if arrow.label else flow.phrases.say("uses") if arrow.is_link else flow.legend()["step"],
        "doc": arrow.doc,
        "mark": arrow.mark,
        "badge": flow.badge(arrow.mark),
        "frequency": arrow.frequency,
        "weight": round(arrow.weight or 0, 3),
        "label": arrow.label,
        "tail": arrow.tail,
        "head": arrow.head,
        "before": base.state(tail.state) if arrow.mark == "changed" else None,
    }
