"""What bots are measured against, where a rule of thumb will not do: perfect play, best responses and OpenSpiel."""

import time
from collections import Counter
from functools import cache
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

import gamespec

PIG_GOAL = 100
MOST_SIMULATIONS = 10**8  # so that only the clock stops OpenSpiel's search


@cache
def pig_chances() -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """By value iteration (Neller and Presser, 2004): the mover's chance to win, and whether to roll.

    Both are indexed by the points at stake, the mover's banked points and the other's.
    """
    banked = np.arange(PIG_GOAL)
    chances, rolls = np.ones((PIG_GOAL + 6, PIG_GOAL, PIG_GOAL)), np.zeros((PIG_GOAL, PIG_GOAL, PIG_GOAL), bool)
    while True:
        handing_over = 1 - chances[0].T
        for stake in reversed(range(PIG_GOAL)):
            short = banked[: PIG_GOAL - stake]
            rolling = (handing_over[short] + chances[stake + 2 : stake + 7, short].sum(axis=0)) / 6
            stopping = handing_over[short + stake]
            chances[stake, short], rolls[stake, short] = np.maximum(rolling, stopping), rolling > stopping
        if np.abs(1 - chances[0].T - handing_over).max() < 1e-7:
            return chances, rolls


def perfect_pig(view: dict[str, Any], moves: list[gamespec.Move]) -> str:
    stake, own, other = _pig_position(view)
    return "roll" if own + stake < PIG_GOAL and pig_chances()[1][stake, own, other] else "stop"


def share_against_perfect_pig(bot: str, seed: int) -> float:
    """One game, counted as a half less the chances that the bot threw away. Its average is that of the wins."""
    match, ours, share = gamespec.load("pig").start(seed), gamespec.bot(bot, seed), 0.5
    while not match.over:
        view, moves = match.view(match.to_move), match.moves()
        if match.to_move != seed % 2:
            match.play(perfect_pig(view, moves))
            continue
        match.play(move := ours.choose(match))
        (stake, own, other), chances = _pig_position(view), pig_chances()[0]
        if own + stake < PIG_GOAL:
            rolling = (1 - chances[0, other, own] + chances[stake + 2 : stake + 7, own, other].sum()) / 6
            chosen = rolling if move.name == "roll" else 1 - chances[0, other, own + stake]
            share -= chances[stake, own, other] - chosen
    return share


def _pig_position(view: dict[str, Any]) -> tuple[int, int, int]:
    banked = list(view["variables"]["banked"].values())
    return view["variables"]["at_stake"], banked[view["seat"]], banked[1 - view["seat"]]


def exploitability(name: str, bot: str, samples: int) -> float:
    """Its odds at each information set come from so many seeds. Few make a mixed strategy look worse than it is."""
    game = gamespec.to_openspiel(gamespec.load(name))
    odds: dict[str, list[tuple[int, float]]] = {}
    waiting = [game.new_initial_state()]
    while waiting:
        state = waiting.pop()
        waiting += map(state.child, state.legal_actions())
        if state.is_player_node() and state.information_state_string() not in odds:
            first, *later = state.node.moment.past()
            match = gamespec.Match(state.node.tree.game, 0, first.picks)
            for moment in later:
                match.play_index(moment.choice, moment.picks)
            chosen = Counter(match.moves().index(gamespec.bot(bot, seed).choose(match)) for seed in range(samples))
            odds[state.information_state_string()] = [
                (action, chosen[state.node.moment.menu.choice((action,))] / samples) for action in state.legal_actions()
            ]
    return float(pyspiel.exploitability(game, odds))


def share_against_mcts(name: str, bot: str, seed: int) -> float:
    """One game. OpenSpiel's C++ search gets as long for a move as ours has taken on average; odd seeds let it begin."""
    match, peer, ours = gamespec.load(name).start(seed), pyspiel.load_game(name), gamespec.bot(bot, seed)
    ours.choose(match)  # which compiles, and learns
    state, times = peer.new_initial_state(), list[float]()

    def timed_move() -> gamespec.Move:
        start, move = time.perf_counter(), ours.choose(match)
        times.extend([time.perf_counter() - start] * (len(match.moves()) > 1))
        return move

    timed_move()
    while not state.is_terminal():
        moves = {_our_words(match, state, action): action for action in state.legal_actions()}
        if match.to_move == seed % 2:
            action = moves[str(timed_move())]
        else:
            rollouts, seconds = pyspiel.RandomRolloutEvaluator(1, seed), sum(times) / len(times)
            rival = pyspiel.MCTSBot(
                peer, rollouts, 2**0.5, MOST_SIMULATIONS, 500, True, seed, False, max_wall_clock_time=seconds
            )
            action = rival.step(state)
        match.play(_our_words(match, state, action))
        state.apply_action(action)
    return float(1 + state.returns()[seed % 2]) / 2


def _our_words(match: gamespec.Match, state: Any, action: int) -> str:
    verb, theirs = match.moves()[0].name, state.action_to_string(action)
    return {"pass": "pass", "drop": f"drop {chr(ord('a') + action)}"}.get(verb, f"{verb} {theirs}")
