import copy
import random
import re
import warnings

import numpy as np
import pytest

import gamespec
from tests.adapters import specs
from tests.specs import EVERY_GAME, GAMES, HEAVY, LIGHT, SKETCHES, load, tiered

pytest.importorskip("pettingzoo")
pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")


def started(game, seed=0):
    env = gamespec.to_pettingzoo(load(game) if isinstance(game, str) else game)
    env.reset(seed=seed)
    return env


def offered(env):
    mask = env.observe(env.agent_selection)["action_mask"]
    return {env.action_name(action): action for action in np.flatnonzero(mask)}


def play(env, *names):
    for name in names:
        env.step(offered(env)[name])


def final_rewards(env):
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, _, _ = env.last()
        assert terminated
        env.step(None)
    return [rewards[agent] for agent in env.possible_agents]


def check_api(game, **how):
    from pettingzoo.test import api_test

    env = gamespec.to_pettingzoo(game, **how)
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    # It warns of any dict, which is how PettingZoo itself passes masks, and of the empty masks after the end.
    warnings.filterwarnings("ignore", "Observation space for each|Observation is not a NumPy|Action mask numpy array")
    api_test(env, num_cycles=200)


@EVERY_GAME
def test_api_test_passes(name):
    check_api(load(name), **({"move_limit": 2 * HEAVY[name]} if name in HEAVY else {}))


@pytest.mark.parametrize("name", sorted(specs.AWKWARD.keys() - {"no_decision"}))
def test_api_test_passes_on_awkward_specs(load_text, name):
    check_api(load_text(specs.AWKWARD[name]))


@pytest.mark.parametrize("name", tiered([*GAMES, *SKETCHES], quick=LIGHT))
def test_an_id_is_always_the_same_move_and_nothing_shows_a_secret(name):
    """A twin match that differs only in what a seat cannot see gives it the same observation and mask."""
    rng, env = random.Random(2), started(load(name), seed=2)
    twin, match = copy.copy(env), env.match
    while not match.over and len(match.turns) < HEAVY.get(name, 40):
        # Where a move picks from several piles, an action's name says which.
        moves = {re.sub(r"\w+\[\w+\]:", "", name): action for name, action in offered(env).items()}
        if any("<" in name for name in moves):  # it is spelled, in several actions
            break
        is_midway = match.game.program.adding(match.position) is not None  # an id then names one item of a subset
        assert len(moves) == len(match.moves())
        assert is_midway or sorted(moves) == sorted(map(str, match.moves()))
        if len(match.turns) % 4 == 1:
            seat = rng.randrange(match.game.players)
            twin._match = match.imagine(seat, len(match.turns))
            twin._follow_match()
            for part, array in env.observe(f"player_{seat}").items():
                assert np.array_equal(array, twin.observe(f"player_{seat}")[part])
        move = rng.choice(sorted(moves))
        env.step(moves[move])
        assert is_midway or str(match.turns[-1].move) == move


def test_a_seed_gives_that_match_and_settles_the_later_ones():
    game = gamespec.load("hearts")
    one, other = started(game, seed=7), started(game, seed=7)
    assert one.match.view() == game.start(7).view()
    one.reset()
    other.reset()
    assert one.match.view() == other.match.view() != game.start(7).view()


def test_rewards_are_the_payoff_or_else_a_zero_sum_share_of_the_win(load_text):
    poker = started("kuhn_poker")
    play(poker, "bet", "call")
    assert sorted(final_rewards(poker)) == [-2, 2]
    assert sorted(final_rewards(started(load_text(specs.NO_DECISION)))) == [-0.5, -0.5, 1]
    for outcome, expected in {"draw": [0, 0, 0], "nobody wins": [0, 0, 0], "[P1, P3] win": [0.25, -0.5, 0.25]}.items():
        assert final_rewards(started(load_text(specs.NO_DECISION.replace("lucky wins", outcome)))) == expected


def test_a_number_without_bounds_is_spelled_in_digits(load_text):
    env = started(load_text(specs.ANY_BET))
    play(env, "raise <amount>", "1", "2")
    assert list(offered(env)) == ["0", ";"]
    assert not env.match.turns
    play(env, ";", "raise <amount>", "-", "2", ";")
    assert [str(turn.move) for turn in env.match.turns] == ["raise 12", "raise -2"]


def test_too_many_combinations_are_spelled_an_argument_at_a_time(load_text):
    env = started(load_text(specs.MANY_ARGUMENTS))
    play(env, "jump <from> <to>", "a1")
    assert sorted(offered(env)) == ["a2", "b1"]
    play(env, "b1")
    assert str(env.match.turns[0].move) == "jump a1 b1"


def test_pieces_with_one_name_or_in_several_piles_are_told_apart(load_text):
    env = started(load_text(specs.NAMESAKES))
    pieces = ["table:1-red", "table:1-blue", "table:2", "deck:@1", "deck:@2", "deck:@3"]
    assert sorted(offered(env)) == sorted(f"take {piece}" for piece in pieces)


def test_an_action_outside_the_mask_is_refused_and_changes_nothing():
    env = started("tic_tac_toe")
    play(env, "mark a1")
    before = env.render(), env.agent_selection
    for action in (0, 9, -1):
        with pytest.raises(gamespec.IllegalMove, match="mask of player_1"):
            env.step(action)
    with pytest.raises(gamespec.UsageError, match="whole number"):
        env.step(None)
    assert (env.render(), env.agent_selection) == before


def test_a_call_before_reset_or_after_the_end_says_what_to_do(load_text):
    env = gamespec.to_pettingzoo(load_text(specs.NO_DECISION))
    with pytest.raises(gamespec.UsageError, match="reset"):
        env.step(0)
    env.reset()
    final_rewards(env)
    with pytest.raises(gamespec.UsageError, match="reset"):
        env.step(None)


def test_a_deep_copy_goes_its_own_way():
    env = started("tic_tac_toe")
    twin = copy.deepcopy(env)
    play(twin, "mark b2")
    assert (len(offered(env)), len(offered(twin))) == (9, 8)


def play_out(env, choose):
    """Gives how each agent left: its reward, and whether it was terminated and truncated."""
    left = {}
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        if terminated or truncated:
            left[agent] = reward, terminated, truncated
        env.step(None if agent in left else choose(env))
    return left


def stop(env):
    return 1


BOTH_TRUNCATED = {"player_0": (0, False, True), "player_1": (0, False, True)}


def test_a_policy_that_never_ends_the_match_is_truncated():
    env = started("pig")
    assert env.action_name(stop(env)) == "stop"
    assert play_out(env, stop) == BOTH_TRUNCATED
    assert (len(env.match.turns), env.agents) == (10_000, [])


def test_the_move_limit_can_be_set_and_holds_for_each_match_and_copy():
    env = copy.deepcopy(gamespec.to_pettingzoo(gamespec.load("pig"), move_limit=7))
    for _ in range(2):
        env.reset()
        assert (play_out(env, stop), len(env.match.turns)) == (BOTH_TRUNCATED, 7)


def test_a_match_that_ends_on_the_last_move_allowed_is_not_truncated():
    env = gamespec.to_pettingzoo(gamespec.load("kuhn_poker"), move_limit=2)
    env.reset(seed=0)
    play(env, "bet", "fold")
    assert play_out(env, None) == {"player_0": (1, True, False), "player_1": (-1, True, False)}


@pytest.mark.parametrize("limit", [0, 100_000, 2.5, None])
def test_a_move_limit_that_cannot_be_kept_is_refused(limit):
    with pytest.raises(gamespec.UsageError, match="move limit must be"):
        gamespec.to_pettingzoo(gamespec.load("pig"), move_limit=limit)


@pytest.mark.parametrize("whom", [["player_0", "player_1"], ["player_0"], ["player_1"]])
def test_a_wrapper_can_truncate_the_match(whom):
    from pettingzoo.utils import BaseWrapper

    class TimeLimit(BaseWrapper):
        def step(self, action):
            super().step(action)
            if action is not None and len(self.match.turns) == 3:
                self.truncations.update(dict.fromkeys(whom, True))

    env = TimeLimit(gamespec.to_pettingzoo(gamespec.load("pig")))
    for _ in range(2):
        env.reset()
        assert play_out(env, stop) == BOTH_TRUNCATED


def test_pettingzoos_own_wrapper_can_end_it_for_an_illegal_move():
    from pettingzoo.utils import OrderEnforcingWrapper, TerminateIllegalWrapper

    env = OrderEnforcingWrapper(TerminateIllegalWrapper(gamespec.to_pettingzoo(gamespec.load("tic_tac_toe")), -1))
    env.reset()
    assert play_out(env, lambda _: 0) == {"player_0": (0, True, True), "player_1": (-1, True, True)}
