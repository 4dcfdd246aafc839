"""Random games through the `simulate` command on one core, against OpenSpiel's C++ and against C written by hand.

All times are processor time. Ours is that of the whole command, with its start-up and all its figures, once the
game has been compiled.
"""

import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pyspiel

import gamespec
from benchmarks.rows import Row
from gamespec.lab.running.jobs import MANY_GAMES

SHARED_GAMES = ("kuhn_poker", "leduc_poker", "liars_dice", "tic_tac_toe", "pig", "goofspiel", "hearts")
LATER_GAMES = ("othello", "hex", "connect_four", "hanabi", "euchre")
OUR_SECONDS = 15
THEIR_SECONDS = 0.5  # they have no start-up to make up for

Timer = Callable[[int], float]  # the seconds that so many games take


def measure() -> Iterator[Row]:
    ratios = []
    for name in SHARED_GAMES:
        ours, theirs = side_by_side(name, openspiel(name))
        ratios.append(ours / theirs)
        yield Row(f"{name}: games a second over OpenSpiel's", ours / theirs, at_least=2.5, detail=rates(ours, theirs))
    yield Row("the geometric mean of those", statistics.geometric_mean(ratios), at_least=6)
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "by_hand"
        subprocess.run(["cc", "-O2", "-o", program, Path(__file__).with_name("by_hand.c")], check=True)
        for name in ("fruit_ninja", "fruit_spy"):
            check_same_game(program, name)
            ours, theirs = side_by_side(name, partial(seconds_by_hand, program, name))
            yield Row(f"{name}: time over hand-written C's", theirs / ours, at_most=2.5, detail=rates(ours, theirs))
    for name in LATER_GAMES:
        ours, theirs = side_by_side(name, openspiel(name))
        yield Row(f"{name}: games a second over OpenSpiel's", ours / theirs, at_least=1, detail=rates(ours, theirs))


def rates(ours: float, theirs: float) -> str:
    return f"{ours:,.0f} and {theirs:,.0f} games a second"


def side_by_side(name: str, rival: Timer) -> tuple[float, float]:
    """Games a second. The rival is timed twice before us and twice after, and its best counts."""
    our_games, their_games = games_to_fill(name), int(2_000 * THEIR_SECONDS / rival(2_000))
    before = min(rival(their_games) for _ in range(2))
    ours = our_games / simulate(name, our_games)[0]
    return ours, their_games / min(before, *(rival(their_games) for _ in range(2)))


def games_to_fill(name: str) -> int:
    """For a run of about `OUR_SECONDS`. This also leaves the code for such a run in the cache."""

    def seconds(games: int) -> float:
        start = time.process_time()
        gamespec.simulate(name, games=games, engine="native", workers=1)
        return time.process_time() - start

    games = 100
    while seconds(games) < 0.5 or (taken := seconds(games)) < 0.5:  # the first may have had to compile
        games *= 4
    games = int(games * OUR_SECONDS / taken)
    seconds(min(games, MANY_GAMES))
    return games


def simulate(name: str, games: int) -> tuple[float, Any]:
    """The seconds, and the figures."""
    flags = ["--games", str(games), "--workers", "1", "--json"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = subprocess.check_output([sys.executable, "-m", "gamespec", "simulate", name, *flags])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, json.loads(printed)["figures"]


def openspiel(name: str) -> Timer:
    """One step of its tree search runs any number of rollouts without coming back to Python.

    That search cannot start at a chance node, so the deal is made beforehand and is not timed.
    """
    game = pyspiel.load_game_as_turn_based(name)
    dealt, chance = game.new_initial_state(), random.Random(1)
    while dealt.is_chance_node():
        dealt.apply_action(chance.choice(dealt.legal_actions()))

    def by_random_bots(games: int) -> float:
        bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
        start = time.process_time()
        for seed in range(games):
            pyspiel.evaluate_bots(dealt.clone(), bots, seed)
        return time.process_time() - start

    if game.get_type().reward_model != pyspiel.GameType.RewardModel.TERMINAL:
        return by_random_bots  # its search refuses such a game, so each match is one call into C++

    def timer(games: int) -> float:
        rollouts = pyspiel.RandomRolloutEvaluator(n_rollouts=games, seed=1)
        search = pyspiel.MCTSBot(
            game, rollouts, uct_c=1, max_simulations=1, max_memory_mb=100, solve=False, seed=1, verbose=False
        )
        start = time.process_time()
        search.mcts_search(dealt)
        return time.process_time() - start

    return timer


def by_hand(program: Path, name: str, games: int) -> list[float]:
    return [float(word) for word in subprocess.check_output([program, name, str(games)]).split()]


def seconds_by_hand(program: Path, name: str, games: int) -> float:
    return by_hand(program, name, games)[0]


def check_same_game(program: Path, name: str) -> None:
    figures, means = simulate(name, 100_000)[1], by_hand(program, name, 100_000)[1:]
    for ours, theirs in zip((figures["choices"], figures["score:P1"]), means, strict=True):
        if abs(ours["value"] - theirs) > 3 * (ours["interval"][1] - ours["value"]):
            raise AssertionError(f"by_hand.c does not play {name}: a mean is {theirs}, not {ours['value']}")
