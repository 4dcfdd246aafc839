"""The rulebook's diagram. It has the steps' numbers, and leaves their words to the text."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from gamespec.diagrams.flow import Arrow, Box, Flow
from gamespec.diagrams.mermaid import to_mermaid
from gamespec.diagrams.pictures import to_svg
from gamespec.diagrams.tracing import trace
from gamespec.printing.document import Diagram, Section
from gamespec.printing.edition import Edition
from gamespec.printing.rule_prose import RuleProse
from gamespec_compiler.semantics import tree
from gamespec_compiler.sources import Span

_MOST_BOXES = 60  # that can still be read on one page


def flow_chapter(edition: Edition, titles: Mapping[str, str]) -> Iterator[Section]:
    flow, title = trace(edition.game), edition.phrases.say("The flow of play")
    if len(flow.boxes) > _MOST_BOXES:
        edition.warn("The flow diagram is left out, since it would not fit on a page. `gamespec graph` draws it.")
        return
    boxes = tuple(_bare(box, titles.get(box.key, box.title)) for box in flow.boxes)
    flow = _without(evolve(flow, title="", doc="", captions=(), boxes=boxes), {*_switched_off(edition)})
    flow = evolve(flow, arrows=tuple(_relabelled(flow, edition)))
    yield Section("flow", title, (Diagram(to_svg(flow), title, to_mermaid(flow)),), page="picture")


def _bare(box: Box, title: str) -> Box:
    cards = (note for note in box.notes if note.move and box.kind == "effects")
    notes = tuple(evolve(note, doc="", effects=(), steps=()) for note in cards)
    return evolve(box, title=title, doc="", effects=(), steps=(), notes=notes)


def _relabelled(flow: Flow, edition: Edition) -> Iterator[Arrow]:
    """A move goes by its name, and an `if` by the author's opening for it. Arrows that all go one way are one."""
    prose, openings = RuleProse(edition, {}), dict[Span, str]()
    for owner in edition.rules.all("state", "action"):
        for line in (line for line in tree.lines_in(owner) if isinstance(line, tree.Branch)):
            if (doc := prose.doc_above(line, owner)).endswith(":"):
                openings |= {inner.span: doc[0].lower() + doc[1:].rstrip(": ") for inner in line.body}
    for arrows in flow.leaving().values():
        if arrows[1:] and all(one.head == arrows[0].head and not (one.move or one.is_link) for one in arrows):
            yield evolve(arrows[0], condition="")
            continue
        for arrow in arrows:
            opening = next((openings[span] for span in arrow.spans if span in openings), arrow.condition)
            yield (
                evolve(arrow, move=edition.name(arrow.rule), condition="")
                if arrow.move
                else evolve(arrow, condition=opening)
            )


def _switched_off(edition: Edition) -> Iterator[Span]:
    """The lines that these options never let play reach."""
    prose = RuleProse(edition, {})
    for line in edition.rules.lines:
        tests = line.conditions if isinstance(line, tree.Move) else ()
        if False in map(prose.is_settled, (line.condition,) if isinstance(line, tree.Branch) else tests):
            for inner in tree.lines_in(line):
                yield from (inner.span, inner.name_span) if isinstance(inner, tree.Move) else (inner.span,)


def _without(flow: Flow, spans: set[Span]) -> Flow:
    """A fork that has only one way left goes too."""
    gone = [arrow for arrow in flow.arrows if not spans.isdisjoint(arrow.spans)]
    flow = evolve(flow, arrows=tuple(arrow for arrow in flow.arrows if arrow not in gone))
    leaving, thinned = flow.leaving(), {arrow.tail for arrow in gone}
    forks = {box.key for box in flow.boxes if box.is_fork and box.key in thinned and len(leaving[box.key]) < 2}
    onward = {key: leaving[key][0].head for key in forks if leaving[key]}
    arrows = (
        evolve(arrow, head=onward.get(arrow.head, arrow.head))
        for arrow in flow.arrows
        if arrow.tail not in forks and (arrow.head in onward or arrow.head not in forks)
    )
    return evolve(flow, boxes=tuple(box for box in flow.boxes if box.key not in forks), arrows=tuple(arrows))
