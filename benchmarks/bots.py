"""How well, and how quickly, `search` plays at its default strength. This takes some minutes."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

import gamespec
from benchmarks.rows import Row
from gamespec.files.library import bundled_games
from gamespec.playouts.batch import Plan
from gamespec.playouts.runner import make_runner

GAMES = 1_000
BATCH = 10
MOVES_TIMED = 12


def measure() -> Iterator[Row]:
    seconds = {name: slowest_move(name) for name in bundled_games()}
    slowest = max(seconds, key=seconds.__getitem__)
    yield Row("the slowest move in any bundled game", seconds[slowest], "s", at_most=0.5, detail=slowest)
    yield Row("tic_tac_toe: games lost to random", (shares("tic_tac_toe") == 0).sum(), "", at_most=0)
    for name, target in (("fruit_spy", 90), ("fruit_ninja", 72)):
        percent = 100 * shares(name)
        margin = f"± {1.96 * percent.std() / GAMES**0.5:.1f} over {GAMES:,} games"
        yield Row(f"{name}: share of wins against random", percent.mean(), "%", at_least=target, detail=margin)


def shares(name: str) -> NDArray[np.float64]:
    """The bot's share of each game's win. It moves one seat on from game to game."""
    game = gamespec.load(name)
    plan = Plan(("search", *["random"] * (game.players - 1)), seed=1, rotate=True)
    runner = make_runner(game, "native", seats=plan.seats)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            batches = list(pool.map(lambda first: runner.play(plan, first, BATCH), range(0, GAMES, BATCH)))
        finally:
            runner.stop()
    winners = np.concatenate([batch.winners for batch in batches])
    return (winners >> np.arange(GAMES) % game.players & 1) / np.bitwise_count(winners)


def slowest_move(name: str) -> float:
    """With the most players, and early in the match, when playouts are longest. The compile is not counted."""
    match = gamespec.load(name, gamespec.load(name).graph.player_counts[-1]).start(seed=1)
    make_runner(match.game, "native", seats=("search",))
    bot, seconds = gamespec.bot("search", seed=1), list[float]()
    while not match.over and len(seconds) < MOVES_TIMED:
        start = time.process_time()
        match.play(bot.choose(match))
        seconds.append(time.process_time() - start)
    return max(seconds)
