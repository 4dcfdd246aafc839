"""A flow chart, before it has a format. Its texts are ready to read, and not yet escaped."""

from collections import defaultdict
from typing import Literal

from attrs import evolve, frozen

from gamespec.presentation.phrases import Phrases
from gamespec_compiler.semantics.tree import End
from gamespec_compiler.sources import Span

# A fork is where one move can lead several ways, a roll is a fork that chance has a part in, and a signpost stands
# for a box that no clear arrow can be drawn to. A reaction is a `may`, "together" is chosen at once, "effects" is a
# group of `when`s, and a result is where an action is done.
Kind = Literal[
    "decision", "step", "chance", "ending", "reaction", "together", "effects", "result", "fork", "roll", "signpost"
]
Mark = Literal["", "added", "removed", "changed"]
_MOST_IN_FULL = 30  # `when`s of one group


@frozen
class BoxNote:
    """What a decision's box says about one of its moves, or a group's about one of its `when`s."""

    rule: str  # its name in the spec
    move: str
    doc: str
    effects: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()  # its synopsis
    span: Span | None = None  # of a `when`


@frozen
class Box:
    # A state's name, "action claims" or "when move play". After that come "/move~1" for a later stop, ".move" for a
    # fork, and ":1" for an ending or a result.
    key: str
    kind: Kind
    title: str
    state: str  # the key of the state, action or group that it is, or is a part of
    span: Span
    tag: str = ""  # who decides, or else what sort of box this is
    doc: str = ""
    effects: tuple[str, ...] = ()
    notes: tuple[BoxNote, ...] = ()
    outcome: str = ""  # who wins, if the state does nothing but end the game
    mark: Mark = ""
    faint: bool = False  # never reached, or only a neighbour of the state in focus
    steps: tuple[str, ...] = ()  # the synopsis of its own lines
    sites: tuple[int, ...] = ()  # play has been here if it passed any of them
    end: End | None = None  # of an ending
    is_framed: bool = False  # it is a part of an action
    is_in_focus: bool = False

    @property
    def is_state(self) -> bool:
        return self.key == self.state

    @property
    def is_fork(self) -> bool:
        return self.kind in ("fork", "roll")

    @property
    def is_stop(self) -> bool:
        """Whether it has lines or moves of its own."""
        return self.is_state or not (self.is_fork or self.kind in ("ending", "result", "signpost"))


@frozen
class Arrow:
    key: str
    tail: str
    head: str
    sites: tuple[int, ...]  # play passes one each time it is taken; none if it only leads on to the next lines
    spans: tuple[Span, ...]  # of the move, and of the `->` or `end`, as far as it stands for them
    move: str = ""  # with its arguments
    condition: str = ""
    doc: str = ""
    rule: str = ""  # the name of the move, as the spec has it
    mark: Mark = ""
    weight: float | None = None  # from 0 for an arrow never taken, to 1 for the busiest
    frequency: str = ""
    aside: str = ""  # chance that has a part in the move only now and then
    test: str = ""  # the condition of an automatic one, without its number or "otherwise"
    is_link: bool = False  # it leads to an action or a group that is used here, from which play comes back

    @property
    def label(self) -> str:
        return ", ".join(filter(None, (self.move, self.condition)))


@frozen
class Flow:
    title: str
    doc: str
    start: str  # the key of the first state; empty if it is out of the picture
    boxes: tuple[Box, ...]  # in the author's order
    arrows: tuple[Arrow, ...]
    phrases: Phrases
    captions: tuple[str, ...] = ()  # lines under the title

    def remarks(self, arrow: Arrow) -> list[str]:
        """What chance, changes and heat add to an arrow's label."""
        return [remark for remark in (arrow.aside, self.badge(arrow.mark), arrow.frequency) if remark]

    def leaving(self) -> dict[str, list[Arrow]]:
        found = defaultdict(list)
        for arrow in self.arrows:
            found[arrow.tail].append(arrow)
        return found

    def names(self) -> dict[str, str]:
        """What each box is called away from its place: a later stop goes by its state too."""
        titles = {box.key: box.title for box in self.boxes}
        return titles | {
            box.key: f"{titles[box.state]} › {box.title}"
            for box in self.boxes
            if box.is_stop and not box.is_state and box.state in titles
        }

    def routes(self) -> dict[str, str]:
        """Where each arrow starts and ends, by its key: "Play, roll → Bust"."""
        boxes, names = {box.key: box for box in self.boxes}, self.names()
        moves = {arrow.head: arrow for arrow in self.arrows if boxes[arrow.head].is_fork}

        def route(tail: str, head: str) -> str:
            start = f"{names[moves[tail].tail]}, {moves[tail].move}" if tail in moves else names[tail]
            return f"{start} → {'…' if head in moves else names[head]}"

        return {arrow.key: route(arrow.tail, arrow.head) for arrow in self.arrows}

    def busiest_first(self) -> list[Arrow]:
        """The arrows that heat has counted."""
        counted = (arrow for arrow in self.arrows if arrow.weight is not None)
        return sorted(counted, key=lambda arrow: -(arrow.weight or 0))

    def badge(self, mark: Mark) -> str:
        say = self.phrases.say
        return {"": "", "added": "+ " + say("new"), "removed": "− " + say("removed"), "changed": "~ " + say("changed")}[
            mark
        ]

    def legend(self) -> dict[Kind, str]:
        say, drawn = self.phrases.say, {box.kind for box in self.boxes}
        usual: dict[Kind, str] = {
            "decision": say("decision"),
            "step": say("automatic"),
            "chance": say("chance"),
            "ending": say("game over"),
        }
        rarer: dict[Kind, str] = {
            "reaction": say("may act or pass"),
            "together": say("all choose at once"),
            "effects": say("effects"),
        }
        return usual | {kind: words for kind, words in rarer.items() if kind in drawn}

    def frames(self) -> dict[str, list[Box]]:
        """The boxes of each action, by the key of its first."""
        found: dict[str, list[Box]] = defaultdict(list)
        for box in self.boxes:
            found[box.state] += [box] * box.is_framed
        return {key: boxes for key, boxes in found.items() if boxes}

    def abridged(self) -> "Flow":
        """For a picture, in which a large group has room only for names unless it is in focus."""

        def brief(box: Box) -> Box:
            if box.kind != "effects" or len(box.notes) <= _MOST_IN_FULL or box.is_in_focus:
                return box
            hint = self.phrases.say("To see what each does: {command}", command=f'--focus "{box.title}"')
            names = dict.fromkeys(note.move for note in box.notes)
            return evolve(box, doc=hint, notes=tuple(BoxNote("", name, "") for name in names if name))

        return evolve(self, boxes=tuple(map(brief, self.boxes)))
