"""Ruling out a branch by thinking it through: had the `if` gone that way, what would the seat have seen next?

If the guess was right, the rival's hand would now be discarded. The next thing that I saw was a card being drawn, so it
was wrong. The rules are run on a copy of what the seat knows, both ways at each further secret, up to the first thing
that it would see. Whatever is too hard to foresee counts as possible.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from gamespec.interpreter.events import Rested, Step
from gamespec.seats.reckoning import Reckoner, Scene, Secret, Unknown, scene_of
from gamespec.seats.sight import Sight
from gamespec.seats.variables import Variables
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.rules import RuleGraph

_LINES = 300  # that are thought through for one branch
_Seen = tuple[str, int]  # pieces land on a pile, or it is shuffled; a line is heard; and so on
_SHOWN, _OTHER = ("show", 0), ("other", 0)


class Onward(NamedTuple):
    """Lines that are still to run, and what comes after them: more, the decision of a state, or what is not known."""

    lines: Sequence[fx.Effect]
    at: int
    then: "Onward | int | None"


def ways_onward(graph: RuleGraph) -> dict[int, Onward]:
    """After each `if`, by its identity. How a loop around it goes on is left open."""
    found: dict[int, Onward] = {}

    def note(lines: Sequence[fx.Effect], then: Onward | int | None) -> None:
        for at, line in enumerate(lines, 1):
            if isinstance(line, fx.If):
                found[id(line)] = onward = Onward(lines, at, then)
                note(line.then, onward)
                note(line.otherwise, onward)
            elif isinstance(line, fx.Action | fx.For):
                note(line.body, Onward(lines, at, then) if isinstance(line, fx.Action) else None)

    note(graph.opening, None)
    for number, state in enumerate(graph.states):
        note(state.effects, number)
        for move in state.decision.moves if state.decision else ():
            note(move.effects, None)
    return found


def next_seen(steps: Iterable[Step], sight: Sight, is_seen: Sequence[bool]) -> _Seen | None:
    """None if the seat sees nothing more until play rests."""
    for step in steps:
        match step.effect:
            case fx.Put() | fx.Transfer() if step.spots:
                return "land", step.places[-1]
            case fx.Deal() if step.value:
                return "land", step.places[-1]
            case fx.Shuffle(target=ex.Contents()):
                if step.places:
                    return "shuffle", step.places[0]
            case fx.Say() if step.value and sight.is_told(step.effect, step.value[0]):
                return "say", step.effect.line
            case fx.Show() if step.spots and sight.is_told(step.effect, step.value):
                return _SHOWN
            case fx.Shuffle() | fx.RollVariable() if is_seen[step.places[0]]:
                return _OTHER
            case fx.RollField() | fx.SetField() | fx.SwapPieces() if step.spots:
                return _OTHER
            case fx.SwapPiles() if step.spots and len(set(step.places)) > 1:
                return _OTHER
            case fx.Reset() | fx.Reveal() if step.value:
                return _OTHER
            case _:
                pass
    return None


class Foresight:
    def __init__(
        self, reckoner: Reckoner, variables: Variables, sight: Sight, seen: _Seen | None, rest: Rested
    ) -> None:
        self._reckoner, self._variables, self._sight, self._seen, self._rest = reckoner, variables, sight, seen, rest
        self._layout, self._left = reckoner.layout, _LINES

    def is_possible(self, lines: Sequence[fx.Effect], then: Onward | int | None, known: Scene) -> bool:
        scene = scene_of(known.memory, known.piles, known.cells.copy(), known.locals.copy())
        scene.veiled = known.veiled
        try:
            return self._could_run(Onward(lines, 0, then), scene)
        except Unknown:
            return True

    def _could_run(self, onward: Onward | int | None, scene: Scene) -> bool:
        while isinstance(onward, Onward) and self._left > 0:
            lines, at, then = onward
            if at == len(lines):
                onward = then
                continue
            line, onward, self._left = lines[at], Onward(lines, at + 1, then), self._left - 1
            match line:
                case fx.If() if (holds := self._value(line.condition, scene)) is None:
                    return any(self.is_possible(branch, onward, scene) for branch in (line.then, line.otherwise))
                case fx.If():
                    onward = Onward(line.then if holds else line.otherwise, 0, onward)
                case fx.Action():
                    onward = Onward(line.body, 0, onward)
                case fx.For():
                    for item in reversed(self._in_order(line.items, scene)):
                        value = ex.Constant(line.items.type.item, line.span, item)
                        onward = Onward((fx.Bind(line.span, "", line.slot, value), *line.body), 0, onward)
                case fx.Jump():
                    onward = Onward(self._layout.graph.states[line.state].effects, 0, line.state)
                case fx.End():
                    return self._rest.chooser is None and self._could_rest(scene)
                case _:
                    if seen := self._do(line, scene):
                        return seen == self._seen
        if isinstance(onward, int):
            return self._rest.chooser is not None and onward == self._rest.state and self._could_rest(scene)
        return True

    def _could_rest(self, scene: Scene) -> bool:
        cells = (cell for at, cells in enumerate(self._variables.cells_of) if at not in scene.veiled for cell in cells)
        is_seen, real = self._variables.is_seen, self._rest.cells
        return self._seen is None and all(scene.cells[cell] == real[cell] for cell in cells if is_seen[cell])

    def _do(self, line: fx.Effect, scene: Scene) -> _Seen | None:
        """What the seat would see of it, if anything."""
        work_out = self._reckoner.work_out
        match line:
            case fx.Bind():
                value = line.value.value if isinstance(line.value, ex.Constant) else self._value(line.value, scene)
                scene.locals[line.slot] = Secret() if value is None else value
            case fx.Assign():
                cell = self._layout.first_cell[line.target.variable] + work_out(line.target.offset, scene)
                if (value := self._value(line.value, scene)) is None and self._variables.is_seen[cell]:
                    scene.veiled |= {line.target.variable}
                else:
                    scene.cells[cell] = Secret() if value is None else value
            case fx.Put() | fx.Transfer() | fx.Deal():
                amount = line.pieces if isinstance(line, fx.Put) else line.count or line.source
                return ("land", self._pile(line.target, scene)) if self._is_some(amount, scene) else None
            case fx.Shuffle(target=ex.Contents() as pile):
                return "shuffle", self._pile(pile, scene)
            case fx.Say():
                is_heard = line.audience and self._sight.is_told(line, work_out(line.audience, scene))
                return ("say", line.line) if is_heard else None
            case fx.Show():
                is_told = self._sight.is_told(line, work_out(line.audience, scene))
                return _SHOWN if is_told and self._is_some(line.pieces, scene) else None
            case fx.SetField() | fx.Reset() | fx.Reveal() if not scene.memory.pools.of:
                return _OTHER
            case _:
                raise Unknown
        return None

    def _is_some(self, amount: ex.Expression, scene: Scene) -> bool:
        return bool(amount.items if isinstance(amount, ex.Listing) else self._reckoner.work_out(amount, scene))

    def _in_order(self, items: ex.Expression, scene: Scene) -> Any:
        if type(found := self._reckoner.work_out(items, scene)) is not tuple or len(found) > self._left:
            raise Unknown
        return found

    def _pile(self, pile: ex.Contents, scene: Scene) -> int:
        number = int(self._layout.first_pile[pile.zone] + self._reckoner.work_out(pile.offset, scene))
        if number in scene.memory.pools.of:
            raise Unknown
        return number

    def _value(self, node: ex.Expression, scene: Scene) -> Any:
        try:
            return self._reckoner.work_out(node, scene)
        except Unknown:
            return None
