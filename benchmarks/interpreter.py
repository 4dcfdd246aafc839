"""Random moves a second through the Python API, against OpenSpiel's hand-written Python tic-tac-toe."""

import random
import time
from collections.abc import Callable, Iterator

import pyspiel
from open_spiel.python.games import tic_tac_toe  # noqa: F401 (importing it registers the game)

import gamespec
from benchmarks.rows import Row


def measure() -> Iterator[Row]:
    for name in ("tic_tac_toe", "fruit_ninja", "fruit_spy"):
        rounds = [(_moves_a_second(_ours(name)), _moves_a_second(_theirs())) for _ in range(5)]
        ours, theirs = map(max, zip(*rounds, strict=True))
        detail = f"{ours:,.0f} and {theirs:,.0f} moves a second"
        yield Row(f"{name}, to OpenSpiel's Python tic-tac-toe", ours / theirs, at_least=1, detail=detail)


def _ours(name: str) -> Callable[[], int]:
    game, rng = gamespec.load(name), random.Random(1)

    def play() -> int:
        match, moves = game.start(rng.getrandbits(32)), 0
        while not match.over:
            match.play(rng.choice(match.moves()))
            moves += 1
        return moves

    return play


def _theirs() -> Callable[[], int]:
    game, rng = pyspiel.load_game("python_tic_tac_toe"), random.Random(1)

    def play() -> int:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            moves += 1
        return moves

    return play


def _moves_a_second(play: Callable[[], int]) -> float:
    start, moves = time.process_time(), 0
    while (seconds := time.process_time() - start) < 0.3:
        moves += play()
    return moves / seconds
