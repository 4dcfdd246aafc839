"""The loop that plays each game, and then its trials.

The rules are one function that plays a match from its start. So a trial plays the noted choices again, which needs
no bot, up to its *fork*.
"""

import numpy as np
from numpy.typing import NDArray

from gamespec.native.ir.memory import Block, Outside
from gamespec.native.ir.values import Int
from gamespec.native.rules.chance import Chance, derive
from gamespec.native.rules.choices import MoveLister
from gamespec.native.rules.formulas import Formulas
from gamespec.native.rules.guard import Guard, Status
from gamespec.native.rules.teams import TeamFinder
from gamespec.native.rules.world import World
from gamespec.playouts.batch import Plan
from gamespec.playouts.compiled.strategists import Strategists
from gamespec.playouts.trials.compiled.deals import Deals
from gamespec.playouts.trials.compiled.ledger import NO_PIECE, NO_TRIAL, Ledger
from gamespec.playouts.trials.compiled.offers import Offers
from gamespec.playouts.trials.findings import LATEST_STEP, OPENING, STREAM, Count, Outcome, whole_gain
from gamespec.playouts.trials.subjects import Subjects
from gamespec_compiler.analysis.aims import points_played_for
from gamespec_compiler.analysis.exits import standing_sign

_VOID = Status.DECIDING  # as the status of a trial in which the other piece was not dealt


class TrialLoop:
    """Defines `games(first, count)`, which must find the world as it is before the opening."""

    def __init__(self, world: World, formulas: Formulas, subjects: Subjects, ledger: Ledger, bots: Strategists) -> None:
        self._world, self._formulas, self._ledger, self._bots = world, formulas, ledger, bots
        self._code = code = world.code
        self._players, memory = world.graph.players, world.memory
        self._offers, self._deals = (
            Offers(world, bots.rows, subjects, ledger),
            Deals(world, bots.rows, subjects, ledger),
        )
        self._teams, self._games = TeamFinder(world, formulas), Outside(memory, "int64")
        self._seed, self._move_limit, self._game_seed = (memory.cell() for _ in range(3))
        self._streams = memory.array(2 * (self._players + 1))  # the last has the fresh luck of a trial
        self._gains = memory.array(self._players)
        # By step of the game: the choice, and at the first step of a move the chooser's stream after its last.
        self._chosen, self._stream_after = memory.array(LATEST_STEP + 1), memory.array(LATEST_STEP + 1)
        self._step, self._first_step, self._index = (memory.cell() for _ in range(3))
        self._trial, self._fork = memory.cell(), memory.cell()  # the first step that is not played from the notes
        self._is_forking, self._is_unproven = memory.cell(0, 1), memory.cell(0, 1)
        memory.align()
        self._unplayed = memory.reserve(world.size)
        with code.function("arrive"):
            code.give(self._arrive())
        with code.function("repeat_step", 1) as (is_midway,):
            self._repeat_step(is_midway)
        with code.function("take_step", 1) as (is_midway,):
            self._take_step(is_midway)
        with code.function("play", 1) as (trial,):
            self._play(trial)
        with code.function("games", 2, exported=True) as (first, count):
            self._play_games(first, count)

    def load(self, block: Block, plan: Plan, games: NDArray[np.int64]) -> None:
        self._seed.write(block, plan.seed)
        self._move_limit.write(block, plan.longest)
        self._games.attach(block, games)

    def choose(self, guard: Guard, state: int, listers: list[MoveLister], choices: Int) -> Int:
        code, decision = self._code, self._world.graph.states[state].decision
        assert decision
        guard.pass_on(code.call("arrive"))
        for is_noted in code.cases(self._step.value < self._fork.value):
            if not is_noted:
                self._bots.rows.write(listers)
                self._world.state.value = state
            guard.pass_on(code.call("repeat_step" if is_noted else "take_step", int(decision.is_midway)))
        self._step.value += 1
        return self._index.value

    def _play_games(self, first: Int, count: Int) -> None:
        code, ledger, width = self._code, self._ledger, len(Outcome) + self._players
        self._world.memory.move(self._unplayed, 0, self._world.size)
        for row in code.count(count):
            self._game_seed.value = derive(self._seed.value, first + row)
            self._bots.take_seats(first + row)
            ledger.begin_game(row, derive(self._game_seed.value, STREAM))
            status = code.variable(code.call("play", NO_TRIAL))
            with code.when(status.value == Status.FINISHED):
                self._games[row * width + Outcome.STEPS.value] = self._step.value
                self._games.copy(row * width + len(Outcome), self._gains, 0, self._players)
                status.value = self._run_trials(row * width)
            with code.when(status.value != Status.FINISHED):
                ledger.discard_game()
            self._games[row * width + Outcome.RESULT.value] = status.value
            with code.when((status.value == Status.STOPPED) | self._world.stop.polled()):
                code.give(Status.STOPPED)

    def _run_trials(self, game: Int) -> Int:
        """Returns a status."""
        code, ledger, status = self._code, self._ledger, self._code.variable(Status.FINISHED)
        with code.block() as given_up:
            for trial in code.count(ledger.trials.value):
                result, was_taken = code.call("play", trial), ledger.were_taken[trial]
                with code.when((result == Status.UNSURE) | (result == Status.STOPPED)):
                    status.value = result
                    code.jump(given_up)
                is_choice, seat = ledger.pieces[trial] == NO_PIECE, ledger.seats[trial]
                self._games[game + Outcome.BROKEN_TRIALS.value] += (result == Status.ERROR) & is_choice
                self._games[game + Outcome.ENDLESS_TRIALS.value] += result == Status.TOO_LONG
                with code.when(result == Status.FINISHED):
                    edge = self._games[game + len(Outcome) + seat] - self._gains[seat]
                    amounts = {Count.TRIALS: code.int(1), Count.EDGE: was_taken.select(edge, edge * -1)}
                    amounts |= {Count.TRIALS_OF_TAKEN: was_taken, Count.EDGE_OF_TAKEN: edge * was_taken}
                    ledger.add(ledger.subjects[trial], amounts)
        return status.value

    def _play(self, trial: Int) -> None:
        """Gives a status, and leaves the gains."""
        code, world, ledger, guard = self._code, self._world, self._ledger, Guard(self._code, self._world.stop)
        world.memory.move(0, self._unplayed, world.size)
        world.chance.seed(derive(self._game_seed.value, 0))
        for seat in code.count(self._players):
            Chance(self._streams, seat).seed(derive(self._game_seed.value, seat + 1, 0))
        self._trial.value = trial
        self._step.value = self._fork.value = self._is_forking.value = self._is_unproven.value = 0
        for is_trial in code.cases(trial != NO_TRIAL):
            if is_trial:
                self._is_forking.value = is_choice = ledger.pieces[trial] == NO_PIECE
                self._fork.value = ledger.steps[trial] + (is_choice ^ 1)
                self._swap_if(guard, ledger.steps[trial] == OPENING)
            else:
                self._deals.look_before_opening()
        guard.pass_on(code.call("playout"))
        guard.pass_on(self._review_step())
        self._note_gains(guard)

    def _arrive(self) -> Int:
        status = self._review_step()
        is_too_long = (status == Status.FINISHED) & (self._world.length.value >= self._move_limit.value)
        return is_too_long.select(Status.TOO_LONG, status)

    def _review_step(self) -> Int:
        """At the next decision, or at the end. Returns a status."""
        code, status = self._code, self._code.variable(Status.FINISHED)
        with code.when(self._trial.value == NO_TRIAL):
            self._deals.note_since(self._step.value - 1)
        with code.when(self._is_unproven.value):
            self._is_unproven.value = 0
            status.value = self._deals.is_replaced(self._trial.value).select(Status.FINISHED, _VOID)
        return status.value

    def _swap_if(self, guard: Guard, is_due: Int) -> None:
        with self._code.when(is_due):
            guard.leave_if(self._deals.swap(self._trial.value) == 0, _VOID)
            self._is_unproven.value = 1

    def _repeat_step(self, is_midway: Int) -> None:
        guard, step = Guard(self._code, self._world.stop), self._step.value
        self._pass_over_move(is_midway)
        self._index.value = self._chosen[step]
        self._swap_if(guard, (self._is_forking.value == 0) & (step + 1 == self._fork.value))

    def _pass_over_move(self, is_midway: Int) -> None:
        with self._code.when(is_midway == 0):
            Chance(self._streams, self._world.chooser.value).seed(self._stream_after[self._step.value])

    def _take_step(self, is_midway: Int) -> None:
        code, ledger, guard = self._code, self._ledger, Guard(self._code, self._world.stop)
        step, trial, seat = self._step.value, self._trial.value, self._world.chooser.value
        is_fork, noted_at = step == self._fork.value, step.at_most(LATEST_STEP)
        self._is_forking.value = is_forking = self._is_forking.value & (is_fork | is_midway)
        with code.when(trial == NO_TRIAL):
            with code.when(is_midway == 0):
                self._offers.begin_move()
                self._first_step.value = noted_at
            self._offers.note_offered(step)
        with code.when(is_forking):
            self._pass_over_move(is_midway)
            was_taken = ledger.were_taken[trial]
            self._offers.narrow(ledger.subjects[trial], is_fork & (was_taken ^ 1), was_taken)
            Chance(self._streams, self._players).seed(derive(ledger.lucks[trial], step, 0))
        stream = Chance(self._streams, is_forking.select(self._players, seat))
        self._index.value = row = self._bots.choose_from_rows(guard, stream)
        with code.when(is_forking):
            self._index.value = self._offers.kept[row]
        with code.when(trial == NO_TRIAL):
            self._chosen[noted_at], self._stream_after[self._first_step.value] = row, stream.state
            self._offers.note_taken(row)
            self._deals.look_before(row)

    def _note_gains(self, guard: Guard) -> None:
        graph, winners = self._world.graph, self._world.winners.value
        if points := points_played_for(graph):
            for seat in self._code.count(self._players):
                status, gain = self._formulas.work_out(points, seat)
                guard.pass_on(status)
                self._gains[seat] = gain * standing_sign(graph)
            return
        guard.pass_on(self._teams.find())
        share = self._code.int(whole_gain(graph)) // self._teams.count_among(winners).at_least(1)
        for seat in self._code.count(self._players):
            self._gains[seat] = ((winners >> seat) & 1) * share
