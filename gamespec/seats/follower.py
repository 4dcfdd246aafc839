"""Going through the rules as one seat, from a decision to the next.

Nobody sees an `if` being decided, a `say` being reached or a `show` to others. So the follower works out each
condition from the seat's memory. Where it cannot, it may still tell the branch from what follows, since only one of
them could lead to that (`branches.py`). Otherwise it is *blind* until the branches meet again: it notes what the seat
sees and hears, and forgets every secret variable that might be set on the way.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, get_args

from attrs import evolve

from gamespec.interpreter.events import (
    Chose,
    Drawn,
    Ended,
    Handled,
    Passed,
    Performed,
    Rested,
    Said,
    Seen,
    Sighting,
    Step,
)
from gamespec.interpreter.recording import name_of
from gamespec.interpreter.watching import work_for_a_blank
from gamespec.seats.branches import Stretch
from gamespec.seats.choosing import Onlooker, as_seen
from gamespec.seats.history import Answered, Argument, Decided, Episode, Outcome
from gamespec.seats.inference import Inference
from gamespec.seats.reckoning import Jumbled, Scene, Secret, Unknown
from gamespec.seats.resets import put_back
from gamespec.seats.sight import Meant
from gamespec.seats.variables import notes_of, pieces_in
from gamespec_compiler import limits
from gamespec_compiler.analysis.access import free_locals, reads, writes
from gamespec_compiler.analysis.inventory import conditions_of
from gamespec_compiler.analysis.outlook import Sign, Signs, signs_in
from gamespec_compiler.graph import effects as fx
from gamespec_compiler.graph import expressions as ex
from gamespec_compiler.graph.rules import Formula
from gamespec_compiler.graph.types import NONE, Sort
from gamespec_compiler.graph.walk import Part, parts_of, walk

if TYPE_CHECKING:
    from gamespec.seats.witness import Witness


class Follower:
    def __init__(self, witness: "Witness", stretch: Stretch) -> None:
        self._witness, self._stretch, self._program = witness, stretch, witness.study.program
        self._memory, self._sight, self._scene = witness.memory, witness.sight, witness.scene
        self._reckoner, self._told = witness.study.reckoner, witness.events
        self._study, self._variables = witness.study, witness.variables
        self._is_blind = False
        self._wakes_in: int | None = None  # the state where the branches that blind it meet
        self._is_lost = False  # a branch that it could not tell may have left its mark, so no more can be inferred
        self._unsettled: list[tuple[ex.Expression, Scene, int]] = []  # what came out, and may yet be explained
        self._has_secrets = False  # whether a passing name still waits to be worked out
        self._tainted: set[int] = set()  # variables that may have been set from a secret
        self._said = 0
        self._is_puzzled = bool(witness.memory.pools.of)  # whether anything could not be worked out
        self._heard: list[Said] = []
        self._moves: list[tuple[int, Chose, tuple[Argument, ...]]] = []  # each with its place among the events

    def follow(self) -> None:
        witness, memory, rest = self._witness, self._memory, self._stretch.rest
        first, events = self._stretch.events[0], iter(self._stretch.events)
        chose, noted = first if isinstance(first, Chose) else None, len(memory.history)
        episode = self._study.has_episodes and Episode(
            witness.state, chose.rule if chose else None, memory.piles.copy(), self._scene.cells.copy()
        )
        unseen_steps, ended = self._begin(chose) if chose else 0, None
        for event in events:
            if isinstance(event, Performed):
                self._stretch.reached += event.steps[:unseen_steps]
                self._run(event.steps[unseen_steps:])
                unseen_steps = 0
            elif isinstance(event, Passed) and self._wakes_in is not None:
                self._enter(event)
            elif isinstance(event, Ended):
                self._told.append(ended := event)
                self._check(*filter(None, [self._program.graph.score]))
        self._scene.veiled = frozenset()
        if rest.chooser is not None and (decision := self._program.graph.states[rest.state].decision):
            self._learn(decision.chooser, rest.chooser)
        for at, move, arguments in reversed(self._moves):
            self._told.insert(at, as_seen(self._program, self._sight, move, arguments))
        self._think_over()
        witness.state = rest.state
        self._told.append(seen := Rested(rest.state, rest.chooser, self._variables.masked(rest.cells)))
        if episode and self._is_puzzled:
            puzzles = self._puzzles(episode)
            memory.history.insert(noted, episode)
            memory.history.append(Outcome(seen, list(map(len, memory.piles)), self._heard, ended, puzzles))
        memory.let_go()

    def _think_over(self) -> None:
        for node, scene, outcome in self._unsettled:
            if not Inference(self._reckoner, scene).learn(node, outcome):
                self._doubt(node, scene=scene)
        self._variables.settle(self._scene, self._reckoner)
        self._memory.recall(self._sight.foreign_in_order)

    def _puzzles(self, episode: Episode) -> tuple[int, ...]:
        """The cells that were given a value which is still not known. The pieces that it rests on are in doubt."""
        cells = self._scene.cells
        puzzles = tuple(cell for cell in self._variables.unknown(cells) if cells[cell] is not episode.cells[cell])
        for secret in (cells[cell] for cell in puzzles):
            if secret.expression:
                self._doubt(secret.expression, secret.scene)
        if not all(cells[cell].expression for cell in puzzles):
            self._doubt_everything()
        return puzzles

    def _enter(self, passed: Passed) -> None:
        """Where play comes to rest, it may be sure only of the last time that it enters."""
        state, last = self._program.graph.states[self._wakes_in or 0], self._stretch.rest.state
        if passed.site != state.site or (self._wakes_in == last and not self._stretch.is_last_entry(passed)):
            return
        if self._wakes_in == last:
            self._tainted &= _variables(signs_in(*state.effects))
        self._is_blind, self._wakes_in = False, None

    def _begin(self, chose: Chose) -> int:
        """Returns how many of the move's first lines the seat does not see."""
        if chose.rule.step == "whole" or chose.seat == self._witness.seat:
            self._choose(chose)
            return 0
        self._memory.history.append(Answered(chose.seat))
        self._witness.answered += (chose.seat,)
        return notes_of(self._program.graph, chose.rule)

    def _choose(self, chose: Chose, noted: Sequence[int] = (), is_revealed: bool = False) -> None:
        """If it was gathered, its arguments are in the cells that are `noted`."""
        onlooker = Onlooker(self._program, self._stretch, self._sight, self._scene, self._meant)
        rule, arguments = chose.rule, onlooker.watch(chose, noted)
        for parameter, argument in zip(rule.parameters, arguments, strict=True):
            if argument is None or self._value(parameter.source) is None:
                self._doubt(parameter.source)
        self._memory.history.append(Decided(chose.seat, rule, arguments, is_revealed))
        self._sight.stir_pools()
        if rule.step == "whole":
            self._moves.append((len(self._told), chose, arguments))
            for condition in conditions_of(rule):
                self._learn(condition.test, 1)

    def _reveal(self, effect: fx.Reveal, step: Step) -> None:
        (which, chose), scene, self._witness.answered = step.value, self._scene, ()
        self._choose(chose, step.places, is_revealed=True)
        values = {cell: scene.locals[one.slot] for cell, one in zip(step.places, chose.rule.parameters, strict=True)}
        if isinstance(effect.which, ex.Read) and (cell := self._cell(effect.which)) is not None:
            values[cell] = which
        for cell, value in values.items():
            if not self._variables.is_seen[cell]:
                scene.cells[cell] = Secret() if self._is_blind else value

    def _run(self, steps: Sequence[Step]) -> None:
        for step in steps:
            self._stretch.reached.append(step)
            if self._tainted or self._scene.veiled:
                self._scene.veiled = _variables(self._study.outlook.before(step.effect)) & self._tainted
            _FOLLOWERS[type(step.effect)](self, step.effect, step)

    def _call(self, effect: fx.Action, step: Step) -> None:
        self._run(step.blocks[0])

    def _shuffle(self, effect: fx.Shuffle, step: Step) -> None:
        (self._draw if isinstance(effect.target, ex.Read) else self._watch)(effect, step)

    def _watch(self, effect: fx.Handling | fx.SetField, step: Step) -> None:
        self._tell(effect, self._handle(effect, step) if step.places or step.spots else [])

    def _end(self, effect: fx.End, step: Step) -> None:
        self._check(effect.winners)

    def _draw(self, effect: fx.RollVariable | fx.Shuffle, step: Step) -> None:
        target = effect.target
        assert isinstance(target, ex.Read)
        if (cell := self._cell(target)) is None:
            self._miss(target.variable)
        elif not self._variables.is_seen[cell]:
            self._scene.cells[cell], self._is_puzzled = Secret(), True
        if self._variables.is_seen[cell := step.places[0]]:
            self._scene.cells[cell] = step.value
            drawn = Drawn(target.variable, cell - self._program.layout.first_cell[target.variable], step.value)
            self._memory.history.append(drawn)
            self._told.append(drawn)

    def _handle(self, effect: fx.Handling | fx.SetField, step: Step) -> list[Handled]:
        sight = self._sight
        if not isinstance(effect, fx.SetField):
            self._check(*self._study.guesswork(effect))
        if self._has_secrets:  # those were named over the piles as they were
            self._memory.held.update(one for pile in sight.foreign for one in self._memory.piles[pile])
        match effect:
            case fx.Transfer():
                is_sure = not self._is_blind and (not effect.count or self._value(effect.count) is not None)
                return sight.put(step, None, effect.under, by_place=is_sure)[1]
            case fx.Put():
                return self._naming(effect.pieces, *sight.put(step, self._meant(effect.pieces), effect.under, False))
            case fx.RollField():
                rolled = sight.change(step, self._meant(effect.pieces), effect.field, "roll")
                return self._naming(effect.pieces, *rolled)
            case fx.SetField():
                return self._set_field(effect, step)
            case fx.SwapPieces():
                return sight.swap_pieces(step, (self._meant(effect.left), self._meant(effect.right)))
            case fx.SwapPiles():
                return sight.swap_piles(step)
            case fx.Deal():
                return sight.deal(step)
            case fx.Shuffle():
                return sight.shuffle(step)

    def _tell(self, effect: fx.Effect, told: list[Handled]) -> None:
        if self._memory.pools.of:
            self._sight.stir_pools()
            told = [self._addressed(effect, handled) for handled in told]
        self._told += told

    def _addressed(self, effect: fx.Effect, handled: Handled) -> Handled:
        """With the pile that is meant in place of a pool, if the seat can work that out, and otherwise none."""
        pools, first_pile = self._memory.pools, self._program.layout.first_pile
        piles = [part for part in parts_of(effect) if isinstance(part, ex.Contents)]
        offsets = [(part.zone, self._value(part.offset)) for part in piles]
        meant = [first_pile[zone] + offset for zone, offset in offsets if offset is not None]

        def address(pile: int) -> int:
            among = pools.members.get(pile, [pile])
            among = among if len(among) == 1 else [one for one in meant if one in among]
            return among[0] if len(among) == 1 else NONE

        source = None if handled.source is None else address(handled.source)
        return evolve(handled, pile=address(handled.pile), source=source)

    def _set_field(self, effect: fx.SetField, step: Step) -> list[Handled]:
        self._check(effect.piece)
        if (value := self._value(effect.value)) is None and effect.field in self._sight.granted[step.spots[0].pile]:
            self._learn(effect.value, step.faces[0][effect.field])
        elif value is None:
            self._check(effect.value)
        changed = self._sight.change(step, self._meant(effect.piece), effect.field, "change", value)
        return self._naming(effect.piece, *changed)

    def _reset(self, effect: fx.Reset, step: Step) -> None:
        if not step.places:
            return
        self._witness.is_in_doubt |= not put_back(self._sight, self._program.layout, effect.kind, step)
        for pile in (pile for pile in step.places[: len(step.value)] if self._memory.piles[pile]):
            self._told.append(Handled("reset", pile, tuple(map(self._sight.sighting, self._memory.piles[pile]))))

    def _show(self, effect: fx.Show, step: Step) -> None:
        self._check(*self._study.guesswork(effect))
        if self._sight.is_told(effect, step.value):
            shown = self._sight.show(step, self._meant(effect.pieces), effect.fields)
            self._tell(effect, self._naming(effect.pieces, *shown))
        elif not self._is_blind:
            with suppress(Unknown):  # everyone sees a peek being made if it is clear at how many pieces, and where
                readings = self._reckoner.readings(self._reckoner.closure(effect.pieces), self._scene)
                if len({len(reading) for reading in readings}) == 1:
                    self._tell(effect, self._sight.watch_a_peek(step, self._meant(effect.pieces)))

    def _naming(self, pieces: ex.Expression, numbers: list[int], told: list[Handled]) -> list[Handled]:
        """A name that a rule has just pointed with is no longer a secret."""
        if (name := name_of(pieces)) and not self._is_blind and (numbers or name.type.many):
            is_in_order = not name.type.many or all(self._memory.slots[one].is_placed for one in numbers)
            value = (tuple if is_in_order or len(numbers) < 2 else Jumbled)(numbers) if name.type.many else numbers[0]
            if name.type.many and (self._memory.pools.of or len(self._value(name) or numbers) != len(numbers)):
                return told  # some were not seen, or it has a piece twice
            if isinstance(name, ex.Local):
                self._scene.locals[name.slot] = value
            elif (cell := self._cell(name)) is not None:
                self._scene.cells[cell] = value
            self._memory.held.update(numbers)
        return told

    def _say(self, effect: fx.Say, step: Step) -> None:
        audience, announced = step.value or ((), ())
        if effect.audience:
            self._check(effect.audience)
        if self._said >= limits.NARRATION or (
            not self._sight.is_told(effect, audience) if effect.audience else self._is_blind
        ):
            return
        self._said += 1
        heard = tuple(map(self._hear, effect.values, announced))
        if effect.audience:
            self._heard.append(Said(effect.line, heard))
        self._scene.veiled = frozenset()  # a line may tell a variable that is seen at any time
        work = work_for_a_blank(self._said, len(effect.values))
        self._told.append(Said(effect.line, heard or tuple(self._witness.reckon(one, work) for one in effect.values)))

    def _hear(self, node: ex.Expression, value: Any) -> Seen:
        if node.type.sort is not Sort.PIECE:
            if value is not None:
                self._learn(node, tuple(value) if node.type.many else value)
            return value  # type: ignore[no-any-return]
        pieces = [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, Sighting)]
        if pieces and not self._sight.hear_of(self._meant(node), [piece.face for piece in pieces]):
            self._doubt(node)
        self._sight.stir_pools()
        return self._sight.in_full(value)

    def _bind(self, effect: fx.Bind, step: Step) -> None:
        self._scene.locals[effect.slot] = Secret() if self._is_blind else self._kept(effect.value)

    def _kept(self, node: ex.Expression) -> Any:
        """What a name for it stands for."""
        if (value := self._value(node)) is None:
            self._has_secrets = True
            if isinstance(node, ex.Local):
                return self._scene.locals[node.slot]
            if isinstance(node, ex.Read) and type(held := self._held_in(node)) is Secret:
                return held
            return self._reckoner.secret(node, self._scene)
        if node.type.sort is Sort.PIECE:
            self._memory.held.update(pieces_in(value))
        return value

    def _assign(self, effect: fx.Assign, step: Step) -> None:
        variable, cell, is_seen = effect.target.variable, self._cell(effect.target), self._variables.is_seen
        if cell is None:
            self._miss(variable)
        elif not is_seen[cell]:
            self._scene.cells[cell] = self._kept(effect.value)
        elif self._value(effect.value) is not None:
            if variable in self._tainted and self._program.graph.variables[variable].size == 1:
                self._tainted.remove(variable)
        elif Sign("variable", variable) not in self._study.outlook.after(effect):
            self._learn(effect.value, step.value)
        else:
            self._lose_the_thread()
            self._tainted.add(variable)
        if is_seen[step.places[0]]:
            self._scene.cells[step.places[0]] = step.value

    def _cell(self, read: ex.Read) -> int | None:
        offset = self._value(read.offset)
        return None if offset is None else int(self._program.layout.first_cell[read.variable] + offset)

    def _held_in(self, read: ex.Read) -> Any:
        return None if (cell := self._cell(read)) is None else self._scene.cells[cell]

    def _miss(self, *variables: int) -> None:
        """They may be set in ways that the seat cannot follow."""
        if not self._is_blind:
            self._variables.forget(self._scene, variables)
            if in_sight := set(variables) - self._variables.out_of_sight:
                self._lose_the_thread()
                self._tainted |= in_sight

    def _branch(self, effect: fx.If, step: Step) -> None:
        if self._is_blind or self._value(effect.condition) is not None:
            self._run(step.blocks[0] if step.blocks else ())
        elif not self._is_lost and self._stretch.shows_the_branch(effect):
            self._learn(effect.condition, int(step.value))
            self._run(step.blocks[0] if step.blocks else ())
        else:
            self._run_blindly(step)

    def _loop(self, effect: fx.For, step: Step) -> None:
        items, rounds, memory = self._value(effect.items), step.blocks, self._memory
        if items is None:
            self._run_blindly(step)
            return
        is_jumbled = type(items) is Jumbled or len([one for one in step.spots if one.pile in self._sight.foreign]) > 1
        if is_jumbled:
            items, rounds = self._stretch.hiding_order(effect, step, items)
        elif effect.items.type.sort is Sort.PIECE:
            memory.held.update(items)
        self._stretch.jumbled_loops += is_jumbled
        for self._scene.locals[effect.slot], steps in zip(items, rounds, strict=False):
            self._run(steps)
        self._stretch.jumbled_loops -= is_jumbled

    def _run_blindly(self, step: Step) -> None:
        effect, was_blind, inside = step.effect, self._is_blind, list(walk(step.effect))
        may_leave = any(isinstance(part, fx.Jump | fx.End) for part in inside)
        if not was_blind:
            signs = signs_in(effect)
            if may_leave:
                self._wakes_in, signs = self._study.outlook.meeting(effect, self._stretch.goal)
            self._miss(*sorted(_variables(signs)))
            if may_leave or any(store.sort == "zone" for store in writes(effect)):
                self._lose_the_thread()
            elif any(sign.sort in ("show", "say") for sign in signs):
                self._doubt(effect)
        self._is_blind, rounds = True, step.blocks
        if isinstance(effect, fx.For):
            self._scene.locals[effect.slot], rounds = Secret(), self._stretch.hiding_order(effect, step, [])[1]
        for steps in rounds:
            self._run(steps)
        self._is_blind = was_blind or may_leave

    def _value(self, node: ex.Expression) -> Any:
        if self._is_blind:
            return None
        try:
            return node.value if type(node) is ex.Constant else self._reckoner.work_out(node, self._scene)
        except Unknown:
            self._is_puzzled = True
            return None

    def _meant(self, pieces: ex.Expression) -> Meant:
        value = self._value(pieces)
        if value is None:
            return None
        meant = pieces_in(value)
        if self._memory.retired and any(map(self._scene.is_lost, meant)):
            self._doubt(pieces)
            return None
        return meant

    def _learn(self, node: ex.Expression, outcome: Any) -> None:
        self._is_puzzled |= self._study.has_episodes and self._value(node) is None
        if not (self._is_blind or self._is_lost or Inference(self._reckoner, self._scene).learn(node, outcome)):
            self._unsettled.append((node, self._scene.snapshot(), outcome))

    def _check(self, *parts: ex.Expression | Formula) -> None:
        """What all have seen happen rested on these."""
        for part in () if self._is_blind else parts:
            if isinstance(part, Formula):
                is_unknown = any(self._witness.reckon_at(part, index) is None for index in part.indexes())
            else:
                is_unknown = self._value(part) is None
            if is_unknown:
                self._doubt(part)

    def _doubt(self, part: Part, scene: Scene | None = None) -> None:
        scene, layout = scene or self._scene, self._program.layout
        self._witness.is_in_doubt = self._is_puzzled = True
        variables = (store.number for store in reads(part) if store.sort == "variable")
        names = [scene.cells[cell] for variable in variables for cell in self._variables.unseen_of[variable]]
        if any(type(held) is Secret for held in (*names, *(scene.locals[slot] for slot in free_locals(part)))):
            self._doubt_everything()
        self._memory.implicate(self._memory.held & self._memory.slots.keys())
        for zone in (store.number for store in reads(part) if store.sort == "zone"):
            for piles in (scene.piles, self._memory.piles):
                self._memory.implicate(
                    one for pile in piles[slice(*layout.first_pile[zone : zone + 2])] for one in pile
                )

    def _lose_the_thread(self) -> None:
        self._is_lost = True
        self._doubt_everything()

    def _doubt_everything(self) -> None:
        self._witness.is_in_doubt = self._is_puzzled = True
        self._memory.implicate(one for pile in self._memory.piles for one in pile)


# A `match` would try them one by one, for each line and each seat.
_FOLLOWERS: dict[type[fx.Effect], Callable[[Follower, Any, Step], None]] = {
    fx.Bind: Follower._bind,
    fx.Assign: Follower._assign,
    fx.If: Follower._branch,
    fx.For: Follower._loop,
    fx.Action: Follower._call,
    fx.Say: Follower._say,
    fx.Show: Follower._show,
    fx.RollVariable: Follower._draw,
    fx.Shuffle: Follower._shuffle,
    fx.Reset: Follower._reset,
    fx.End: Follower._end,
    fx.Reveal: Follower._reveal,
    fx.Jump: lambda follower, effect, step: None,
    **dict.fromkeys(
        (fx.Transfer, fx.Put, fx.Deal, fx.SwapPieces, fx.SwapPiles, fx.RollField, fx.SetField), Follower._watch
    ),
}
assert _FOLLOWERS.keys() == {*get_args(fx.Effect)}


def _variables(signs: Signs) -> frozenset[int]:
    return frozenset(sign.which for sign in signs if sign.sort == "variable" and isinstance(sign.which, int))
