"""Writing what came of each game into a `Batch`, as `playouts/interpreted.py` defines it."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from gamespec.native.ir.lanes import LANES, Lanes
from gamespec.native.ir.memory import Array, Block, Outside
from gamespec.native.ir.values import Int
from gamespec.native.rules.formulas import Formulas
from gamespec.native.rules.guard import Status, weight
from gamespec.native.rules.teams import TeamFinder
from gamespec.native.rules.world import World
from gamespec.playouts.batch import Numbers
from gamespec.playouts.layout import RowLayout, stage_ends
from gamespec_compiler import limits
from gamespec_compiler.analysis.exits import standing_sign
from gamespec_compiler.graph.rules import Indexed, MoveRule

_WORTH_SHARING = 1_500  # up to this weight, a formula is written out for each seat, and LLVM finds what they share


class Standings:
    """Defines `note_standings()`, which returns a status."""

    def __init__(self, world: World, formulas: Formulas) -> None:
        self._world, self._code, memory, players = world, world.code, world.memory, world.graph.players
        self.formula = world.graph.payoff or world.graph.score
        self.teams = TeamFinder(world, formulas)
        self.lead_changes, self._leader = memory.cell(), memory.cell()
        self.points, self.deficits = memory.array(players), memory.array(players)
        with self._code.function("note_standings"):
            world.standings_changed.value = 0
            if self.formula:
                fresh, is_short = [], weight(self.formula) * players <= _WORTH_SHARING
                for seat in range(players):
                    status, points = formulas.work_out(self.formula, seat, inline=is_short)
                    self._pass_over_unless(status)
                    fresh.append(points * standing_sign(world.graph))
                if world.graph.teams:
                    self._pass_over_unless(self.teams.find())
                for seat, points in enumerate(fresh):
                    self.points[seat] = points
                self._follow_lead()

    def reset(self) -> None:
        self.lead_changes.value = self._leader.value = 0
        self.points.clear(self.points.size)
        self.deficits.clear(self.deficits.size)

    def note(self) -> Int:
        status = self._code.variable(Status.FINISHED)
        with self._code.when(self._world.standings_changed.value):
            status.value = self._code.call("note_standings")
        return status.value

    def _pass_over_unless(self, status: Int) -> None:
        with self._code.when(status != Status.FINISHED):
            self._code.give((status == Status.ERROR).select(Status.FINISHED, status))

    def _of_team(self, seat: int) -> Int:
        own, mates = self.points[seat], self.teams.mates(seat)
        others = range(self.points.size if self._world.graph.teams else 0)
        return reduce(Int.at_least, (((mates >> other) & 1).select(self.points[other], own) for other in others), own)

    def _follow_lead(self) -> None:
        points = [self._of_team(seat) for seat in range(self.points.size)]
        best, leaders = reduce(Int.at_least, points), self._code.int(0)
        for seat, own in enumerate(points):
            self.deficits[seat] = self.deficits[seat].at_least(best - own)
            leaders |= (own == best) << seat
        is_alone, before = self.teams.count_among(leaders) == 1, self._leader.value  # a bit for each seat, or 0
        self.lead_changes.value += is_alone & (before != 0) & (before != leaders)
        self._leader.value = is_alone.select(leaders, before)


class Timeline:
    """Which third of a game a move is in shows only at the end. So there is a moment for each length until then."""

    def __init__(self, world: World, formulas: Formulas, layout: RowLayout) -> None:
        self._world, self._formulas, self._layout, self._code = world, formulas, layout, world.code
        self._size = max(1, -(-layout.moment_size // LANES)) * LANES
        world.memory.align()
        self._now = world.memory.array(self._size, -limits.NUMBER, limits.NUMBER)
        self._moments = Outside(world.memory, "int32")

    def attach(self, block: Block, move_limit: int) -> Numbers:
        """The caller keeps the result alive. Its pages take no memory until a game is that long."""
        self._moments.attach(block, moments := np.empty((move_limit + 2) * self._size, np.int32))
        return moments

    def reset(self) -> None:
        self._now.clear(self._size)

    def count(self, rule: MoveRule) -> None:
        """In whole lanes, since a processor is slow to read those just after writing a part of them."""
        first, chooser = self._layout.in_moment(rule.name), self._world.chooser.value
        for start in range(first - first % LANES, first + self._world.graph.players, LANES):
            seats = Lanes.of(self._code, range(start - first, start - first + LANES), 32)
            seats.compared("eq", chooser).add_to(self._now, start)

    def note(self) -> Int:
        """Returns a status."""
        code, status = self._code, self._code.variable(Status.FINISHED)
        for measure in self._layout.followed:
            for seat in code.count(self._world.graph.players):
                outcome, value = self._formulas.work_out(measure, seat)
                place = seat + self._layout.in_moment(measure)
                self._now[place] = (outcome == Status.FINISHED).select(value, self._now[place])
                status.value = (outcome > Status.TOO_LONG).select(outcome, status.value)
        moment = self._world.length.value * self._size
        for part in code.count(self._size // LANES):
            Lanes.load(self._now, part * LANES).store(self._moments, moment + part * LANES)
        return status.value

    def write(self, rows: Array, start: Int) -> None:
        ends: list[Int] = stage_ends(self._world.length.value)  # type: ignore[arg-type, assignment]
        for places, end in zip(self._layout.stages, ends, strict=True):
            rows.copy(start + places.start, self._moments, end * self._size, len(places))


class Records:
    def __init__(self, world: World, formulas: Formulas, layout: RowLayout) -> None:
        self._world, self._formulas, self._code, memory = world, formulas, world.code, world.memory
        self._layout, self.row_size, self.rows = layout, layout.size, Outside(memory, "int32")
        self._standings = Standings(world, formulas) if layout.has_details else None
        self.timeline = Timeline(world, formulas, layout) if layout.has_details else None
        # A move counts once the next decision, or the end, has been reached.
        self._length, self._choices, self._had_choice = memory.cell(), memory.cell(), memory.cell(0, 1)

    def begin(self) -> None:
        self._length.value = self._choices.value = self._had_choice.value = 0
        if self._standings and self.timeline:
            self._standings.reset()
            self.timeline.reset()

    def count_move(self, rule: MoveRule) -> None:
        if self.timeline:
            self.timeline.count(rule)

    def reach_decision(self, choices: Int) -> Int:
        """Returns a status."""
        is_step = self._count_choice()
        self._had_choice.value = (self._had_choice.value & is_step) | (choices > 1)
        if not (self._standings and self.timeline):
            return self._code.int(Status.FINISHED)
        status = self._code.variable(self.timeline.note())
        with self._code.when((status.value == Status.FINISHED) & (self._length.value > 0)):
            status.value = self._standings.note()
        return status.value

    def write(self, start: Int, number: Int, outcome: Int) -> Int:
        """Into the row from there on. Returns the status, which details that fail can change."""
        code, world, layout, rows = self._code, self._world, self._layout, self.rows
        status = code.variable(outcome)
        with code.block() as done:
            with code.block() as unfinished:

                def need(outcome: Int) -> None:
                    status.value = outcome
                    code.jump_if(outcome != Status.FINISHED, unfinished, rare=True)

                need(outcome)
                self._count_choice()
                if self._standings and self.timeline:
                    self._write_details(start, self._standings, self.timeline, need)
                rows[start + layout.winners] = world.winners.value
                for seat, place in enumerate(layout.scores):
                    rows[start + place] = world.scores[seat]
                code.jump(done)
            rows.clear(layout.size, start)
        rows[start + layout.result], rows[start + layout.rotation] = status.value, number % world.graph.players
        rows[start + layout.length], rows[start + layout.choices] = self._length.value, self._choices.value
        return status.value

    def _count_choice(self) -> Int:
        """Unless the last move was only a step of a longer one, which it returns."""
        is_step = self._world.length.value == self._length.value if self._world.graph.gathered else self._code.int(0)
        self._length.value = self._world.length.value
        self._choices.value += self._had_choice.value & (is_step ^ 1)
        return is_step

    def _write_details(self, start: Int, standings: Standings, timeline: Timeline, need: Callable[[Int], None]) -> None:
        world, layout, rows, deficit = self._world, self._layout, self.rows, self._code.int(0)
        need(standings.note())
        for measure in world.graph.measures:
            for offset in self._code.count(measure.size):
                status, value = self._formulas.work_out(measure, *_index_at(measure, offset))
                need(status)
                rows[start + offset + layout.cells_of(measure).start] = value
        need(standings.teams.find())
        need(timeline.note())
        timeline.write(rows, start)
        for seat, place in enumerate(layout.standings):
            rows[start + place] = (standings.points if standings.formula else world.scores)[seat]
            deficit = deficit.at_least(((world.winners.value >> seat) & 1) * standings.deficits[seat])
        for seat, place in enumerate(layout.teams):
            rows[start + place] = standings.teams.numbers[seat]
        rows[start + layout.lead_changes] = standings.lead_changes.value
        rows[start + layout.deficit[0]] = deficit.at_most(limits.NUMBER)
        rows[start + layout.deficit[1]] = (deficit - limits.NUMBER).at_least(0)
        rows.copy(start + layout.tally.start, world.tally, 0, len(layout.tally))


def _index_at(indexed: Indexed, offset: Int) -> list[Int]:
    """As `Indexed.indexes`."""
    index: list[Int] = []
    for per in reversed(indexed.per):
        index.insert(0, offset % len(per.values) + per.values.start)
        offset //= len(per.values)
    return index
