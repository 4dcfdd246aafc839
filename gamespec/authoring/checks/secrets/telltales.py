"""Steps that everyone sees, and that depend on something that a player has not seen.

    if top(deck).bomb: -> panic

Whoever is asked next, the table knows whether that card is a bomb. FieldRead a secret is only a suspicion, though.
To prove it, the stretch of play between two decisions is run again from another deal, in which one seat sees just
the same faces from its start to its end. So a card that is turned up further on, as in a showdown, stays as it is.
If everyone could tell the two runs apart all the same, the line where they part is reported.

A secret argument or roll is tried with another value in the same way. Where the two runs look alike, but the rules have
kept something of the difference, the second goes on as a twin.
"""

from collections import Counter
from collections.abc import Iterator, Set
from functools import cached_property

from attrs import evolve

from gamespec.authoring.checks.secrets.divergence import find_divergence, look_alike
from gamespec.authoring.checks.secrets.leaks import leak_warning
from gamespec.authoring.checks.secrets.other_deals import other_faces
from gamespec.authoring.checks.secrets.secret_reads import FieldRead, MixingExecutor
from gamespec.authoring.checks.secrets.telltale_warnings import telltale_warning
from gamespec.authoring.checks.secrets.traces import Trace, Tracer
from gamespec.authoring.checks.secrets.twins import Twin, keeps_a_difference, other_secrets, shows_another_face
from gamespec.game import Game
from gamespec.interpreter.chance import Chance
from gamespec.interpreter.events import Event
from gamespec.interpreter.position import Choice, Position
from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Diagnostic, Note
from gamespec_compiler.graph.expressions import Contents, FieldOf, Read
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.walk import Part, walk
from gamespec_compiler.sources import Span

_DEALS_AT_ONCE = 3
_WORK_PER_READ = 30  # of dealing its piece anew
_WORK_PER_RUN = 300  # beside what the interpreter counts
_HEAD_START = 100_000  # work that proofs may take before any match is played
_SHARE = 10  # after that, they get one unit for so many that play has taken
_OVERDRAFT = 4  # a twin that has begun may take so many times its share

_Found = tuple[str, Diagnostic]  # with the name of the check


class TelltaleWatch:
    """The survey plays through `start` and `apply`, and after each asks for `find_telltales`."""

    def __init__(self, game: Game, meant: Set[Span]) -> None:
        self._game, self._program, self._knowledge = game, game.program, game.program.knowledge
        self._mixer = MixingExecutor(game.program) if _may_use_secrets(game.graph) else None
        self._stretch: tuple[Position, Choice | None] | None = None  # how the last one began
        self._meant = set(meant)  # and what has been reported, so that its consequences are not
        self._spent: Counter[Span] = Counter()  # on proofs, by the line under suspicion
        self._twins: dict[tuple[Span, int | None], Twin] = {}  # one for each origin and keeper
        self._luck = Chance(0)

    def start(self, chance: Chance, events: list[Event] | None) -> Position:
        if not self._mixer:
            return self._program.start(chance, events)
        self._mixer.begin_match()
        self._stretch, self._twins = (self._program.laid_out(chance.copy()), None), {}
        return self._mixer.program.start(chance, events)

    def apply(self, p: Position, choice: Choice) -> None:
        if not self._mixer:
            self._program.apply(p, choice)
            return
        self._mixer.begin_stretch()
        self._stretch = p.copy(), choice
        arguments = self._program.stages[p.state].listers[choice[0]].arguments
        for candidates, value in zip(arguments, choice[1], strict=True):
            if candidates.is_piece and self._knowledge.is_private[p.where[value]]:  # nobody sees which it is
                self._mixer.mix(p.piles[p.where[value]])
        self._mixer.program.apply(p, choice)

    def find_telltales(self, p: Position, work_so_far: int) -> list[_Found]:
        """Those of the stretch that has just led to this decision."""
        if not (self._mixer and self._stretch):
            return []
        found, (start, choice), share = list[_Found](), self._stretch, _HEAD_START + work_so_far // _SHARE
        earlier, self._twins = self._twins, {}
        proofs = [(twin.origin, _OVERDRAFT, self._follow(twin, start, choice)) for twin in earlier.values()]
        proofs += [(line, 1, proof) for line, proof in self._suspicions(self._mixer, start, choice, p)]
        for line, shares, proof in proofs:
            if self._spent[line] * len(self._spent) <= share * shares:
                self._tracer.work = 0
                found += proof
                self._spent[line] += self._tracer.work
        return found

    @cached_property
    def _tracer(self) -> Tracer:
        return Tracer(self._program, {action.span for action in self._game.tree.actions})

    def _suspicions(
        self, mixer: MixingExecutor, start: Position, choice: Choice | None, end: Position
    ) -> Iterator[tuple[Span, Iterator[_Found]]]:
        """Each line that has had to do with a secret, with the proof to try."""
        suspects: dict[Span, list[tuple[FieldRead, int]]] = {}
        for reading, piece in mixer.reads.noted:
            suspects.setdefault(reading.nesting[-1], []).append((reading, piece))
        for line, reads in suspects.items():
            yield line, self._try_other_deals(mixer, start, choice, end, reads)
        for line in mixer.secret_rolls:
            yield line, self._try_once(start, choice, choice, line, [*self._knowledge.seats])
        if choice and (others := [*other_secrets(self._program, start, choice)]):
            line, seats = self._program.rule_of(start, choice).span, {*self._knowledge.seats} - {start.chooser}
            yield line, self._try_once(start, choice, others[self._luck.pick(len(others))], line, sorted(seats))

    def _try_other_deals(
        self,
        mixer: MixingExecutor,
        start: Position,
        choice: Choice | None,
        end: Position,
        reads: list[tuple[FieldRead, int]],
    ) -> Iterator[_Found]:
        reading, piece = reads[self._luck.pick(len(reads))]
        seats = self._ignorant(start.known[piece] | end.known[piece] | mixer.heard[piece], reading.field)
        if not (seats and self._meant.isdisjoint(reading.nesting)):
            return
        seat, lot = seats[self._luck.pick(len(seats))], mixer.mixed_with(piece)
        if not (real := self._trace(start, choice, seat)):
            return
        for _ in range(_DEALS_AT_ONCE):
            self._tracer.work += _WORK_PER_READ * len(real.reads)
            dealt = start.copy()
            dealt.faces = other_faces(self._program, start.faces, real, seat, lot, self._luck)
            if choice:
                choices = self._program.stages[start.state].listers[choice[0]].try_choices(dealt)
                self._tracer.work += limits.WORK - dealt.work
                if choice not in (choices or ()):
                    continue
            other = self._trace(dealt, choice, seat, unlike=real)
            if found := [*self._compare(real, other, Twin(dealt, seat, reading.nesting[-1]))]:
                yield from found
                return

    def _try_once(
        self, start: Position, choice: Choice | None, instead: Choice | None, origin: Span, seats: list[int]
    ) -> Iterator[_Found]:
        """With the same deal, but other secret rolls and that choice."""
        if seats and origin not in self._meant:
            seat = seats[self._luck.pick(len(seats))]
            if real := self._trace(start, choice, seat):
                other = self._trace(start, instead, seat, unlike=real)
                yield from self._compare(real, other, Twin(start, seat, origin, start.chooser))

    def _follow(self, twin: Twin, start: Position, choice: Choice | None) -> Iterator[_Found]:
        if choice in twin.position.choices and (real := self._trace(start, choice, twin.seat)):
            twin.position.chance = start.chance
            if not shows_another_face(self._program, real, twin):
                yield from self._compare(real, self._trace(twin.position, choice, twin.seat), twin)

    def _trace(self, start: Position, choice: Choice | None, seat: int, unlike: Trace | None = None) -> Trace | None:
        """What has been announced about a piece counts as seen."""
        self._tracer.work += _WORK_PER_RUN
        trace = self._tracer.trace(start, choice, seat, (self._luck, unlike.known) if unlike else None)
        if trace and self._mixer:
            for piece, bits in self._mixer.heard.items():
                trace.known[piece] |= bits
        return trace

    def _compare(self, real: Trace, other: Trace | None, twin: Twin) -> Iterator[_Found]:
        """`other` is the twin's trace."""
        seat, origin = twin.seat, twin.origin
        if not other:
            return
        if divergence := find_divergence(real, other, self._meant):
            self._meant.add(divergence.cause.nesting[-1])
            reads = divergence.trace.reads[: divergence.cause.reads]
            read = [one.span for one, piece in reads if seat in self._ignorant(real.known[piece], one.field)]
            note = Note(read[-1], "The secret is read here.") if read else Note(origin, "The secret comes from here.")
            yield "telltale", telltale_warning(self._game, divergence, note)
        elif keeps_a_difference(self._program, real.end, other.end) and look_alike(real, other):
            if real.end.chooser == seat and real.end.choices != other.end.choices:
                yield from self._find_leaks(real.end, other.end)
            else:
                self._twins.setdefault((twin.origin, twin.keeper), evolve(twin, position=other.end))

    def _find_leaks(self, real: Position, other: Position) -> Iterator[_Found]:
        """Those by way of a variable or a count. leaks.py sees to the faces."""
        graph, decision = self._game.graph, self._game.graph.states[real.state].decision
        assert decision
        for at in sorted({at for at, _ in {*real.choices} ^ {*other.choices}}):
            rule = decision.moves[at]
            secrets = [part for part in walk(*rule.conditions, *rule.parameters) if _is_kept_secret(graph, part)]
            if secrets and self._meant.isdisjoint((decision.span, rule.span)):
                assert isinstance(secrets[0], Read | Contents)
                yield "leak", leak_warning(secrets[0].span, rule, "announce")

    def _ignorant(self, known: int, field: int) -> list[int]:
        return [seat for seat in self._knowledge.seats if not known >> (seat * self._knowledge.stride + field) & 1]


def _is_kept_secret(graph: RuleGraph, part: Part) -> bool:
    if isinstance(part, Read):
        variable = graph.variables[part.variable]  # the compiler's private ones hold only the chooser's own steps
        return variable.visibility == "hidden" or (variable.visibility == "private" and not variable.is_internal)
    return isinstance(part, Contents) and graph.zones[part.zone].hides_count


def _may_use_secrets(graph: RuleGraph) -> bool:
    def is_covered(read: FieldOf) -> bool:
        zones = (zone for zone in graph.zones if zone.kind == read.kind)
        return any(zone.visibility != "open" and read.field not in zone.showing for zone in zones)

    decisions = [state.decision for state in graph.states if state.decision]
    rules = [rule for decision in decisions for rule in decision.moves]
    if any(parameter.is_secret for rule in rules for parameter in rule.parameters):
        return True
    if any(variable.visibility != "open" and not variable.is_internal for variable in graph.variables):
        return True
    effects = [effect for state in graph.states for effect in state.effects]
    effects += [effect for rule in rules for effect in rule.effects]
    parts = walk(*effects, *(decision.chooser for decision in decisions))
    return any(isinstance(part, FieldOf) and is_covered(part) for part in parts)
