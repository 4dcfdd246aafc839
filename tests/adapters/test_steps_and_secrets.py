"""Nested, simultaneous and stepwise moves, secret variables and counters, as an agent meets them."""

import pickle

import numpy as np
import pytest

import gamespec
from gamespec.adapters.extent import WholeWalk
from gamespec.adapters.tree import Tree
from tests.adapters.test_openspiel import after, knowledge
from tests.adapters.test_pettingzoo import check_api, offered, play, started
from tests.language.specs import feature
from tests.specs import load

pyspiel = pytest.importorskip("pyspiel")
pytest.importorskip("pettingzoo")

SEALED = """
    game "Sealed"
    players 2
    piece Coin:
      worth: Number
    zone purse of Coin per Player: private
      Coin(worth=[1, 1, 2])
    zone pot of Coin per Player: open
    def score(p: Player) = 1 if count(pot[p]) == 2 else 0
    state bidding:
      each p in Player chooses at once:
        bid(coins in any number of purse[p]): put coins on pot[p]
        fold: say "{p} folds."
      end: highest score wins
"""

ROCK_PAPER_SCISSORS = """
    game "Hands"
    players 2
    enum Hand: rock, paper, scissors
    var shown: Hand per Player
    state throwing:
      each p in Player chooses at once:
        throw(hand in Hand): shown[p] = hand
      if shown[P1] == shown[P2]: end: draw
      end: (P1 if shown[P1] == after(shown[P2]) else P2) wins
"""


def parts(env, agent):
    return Tree(env.match.game).tensors.parts(env.observe(agent)["observation"])


def everything(state, seat):
    return *knowledge(state, seat), state.information_state_tensor(seat)


@pytest.mark.parametrize("name", ["asking_inside", "at_once", "changing_things", "subsets", "whens"])
def test_pettingzoos_own_test_passes(name):
    check_api(load(feature(name)))


def test_a_subset_is_picked_an_item_at_a_time():
    env = started(load(feature("subsets")))
    assert set(offered(env)) == {"pay ...", "tip ...", "trade ...", "propose ...", "drop ..."}
    play(env, "trade ...", "trade: add 1 to mine", "trade: add 2 to mine")
    assert set(offered(env)) == {"trade: enough mine ..."}
    play(env, "trade: enough mine ...")
    chosen = np.flatnonzero(parts(env, "player_0")["chosen"])
    assert {env.action_name(action) for action in chosen} == {
        "trade ...", "trade: add 1 to mine", "trade: add 2 to mine", "trade: enough mine ...",
    }  # fmt: skip
    env = pickle.loads(pickle.dumps(env))
    play(env, "trade: add 3 to theirs", "trade: enough theirs")
    assert str(env.match.turns[-1].move) == "trade 1 2 / 3" and env.agent_selection == "player_1"


def test_nobody_else_sees_the_steps_or_a_sealed_answer(load_text):
    game = gamespec.to_openspiel(load_text(SEALED))
    one, two = "bid: add 1 to coins", "bid: add 2 to coins"
    waiting = [[], ["bid ..."], ["bid ...", one], ["bid ...", two, one]]
    answered = [["fold"], ["bid ...", "bid: enough coins"], ["bid ...", two, one, "bid: enough coins"]]
    for histories in (waiting, answered):
        states = [after(game, *names) for names in histories]
        assert all(everything(state, 1) == everything(states[0], 1) for state in states)
        assert len({state.information_state_string(0) for state in states}) == len(states)
        assert len({tuple(state.information_state_tensor(0)) for state in states}) == len(states)
        assert len({str(state) for state in states}) == len(states)


def test_the_longest_game_counts_every_step_and_the_move_limit_whole_moves(load_text):
    from open_spiel.python.algorithms import get_all_states

    game = gamespec.to_openspiel(load_text(SEALED))
    states = get_all_states.get_all_states(game, to_string=lambda state: state.history_str())
    assert max(len(state.history()) for state in states.values()) == 10 <= game.max_game_length()
    assert WholeWalk(Tree(load_text(SEALED)), 10_000).extent().moves == 2
    cut_short = gamespec.to_openspiel(load_text(SEALED), move_limit=1)
    assert not after(cut_short, "bid ...", "bid: add 1 to coins").is_terminal()
    assert after(cut_short, "bid ...", "bid: add 1 to coins", "bid: enough coins").is_terminal()


def test_a_solver_finds_the_mixed_play_of_a_simultaneous_game(load_text):
    game = gamespec.to_openspiel(load_text(ROCK_PAPER_SCISSORS))
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(5):
        solver.evaluate_and_update_policy()
    assert game.get_type().information == pyspiel.GameType.Information.IMPERFECT_INFORMATION
    assert pyspiel.exploitability(game, solver.average_policy()) < 0.01
    answer = solver.average_policy().action_probabilities(after(game, "throw rock"))
    assert list(answer.values()) == pytest.approx([1 / 3] * 3, abs=0.01)


def test_an_observation_tells_what_a_nested_decision_is_about(load_text):
    game = gamespec.to_openspiel(
        load_text("""
            game "Claims"
            players 2
            action doubt(amount: 1 to 3):
              P2 may:
                challenge: end: (P2 if amount > 1 else P1) wins
            state claiming:
              P1 chooses:
                claim(amount in 1 to 3): doubt(amount)
              end: P1 wins
        """)
    )
    states = [after(game, f"claim {amount}") for amount in (1, 2, 3)]
    assert len({tuple(state.observation_tensor(1)) for state in states}) == 3
    assert len({state.observation_string(1) for state in states}) == 3


def test_secret_variables_counters_and_remembered_pieces_have_their_columns():
    env = started(load(feature("changing_things")))
    play(env, "train 3", "train 1")
    own = parts(env, "player_0")
    assert own["var strength"].tolist() == [[3, 0, 0], [0, 0, 1]]
    assert own["var record"].tolist() == [[0, 1]] and not own["var latest"].any()
    play(env, "strike 5")
    theirs = parts(env, "player_1")
    assert theirs["var record"].tolist() == [[3, 0]]
    assert theirs["var latest"].tolist() == [[1, 0, 0, 0, 1, 3, 0]]  # a piece of size 5, with 3 damage


def test_pieces_that_only_a_counter_tells_apart_go_by_their_position(load_text):
    game = load_text("""
        game "Twins"
        players 1
        piece Beast named "{size}":
          size: Number
          damage: Number = 0
        zone field of Beast: open
          Beast(size=[2, 2, 7])
        state fighting:
          P1 chooses:
            strike(beast in field): beast.damage += 1000
          -> fighting
    """)
    env = started(game)
    assert set(offered(env)) == {"strike 2", "strike 7"}
    play(env, "strike 2", "strike 7")
    assert set(offered(env)) == {"strike @1", "strike @2", "strike 7"}


def test_a_state_can_be_resampled_in_the_middle_of_a_move(load_text):
    state = after(gamespec.to_openspiel(load_text(SEALED)), "fold", "bid ...", "bid: add 2 to coins")
    dreams = [state.resample_from_infostate(1, lambda seed=seed: seed / 20) for seed in range(20)]
    assert all(everything(dream, 1) == everything(state, 1) for dream in dreams)
    assert all(dream.legal_actions() == state.legal_actions() for dream in dreams)
    assert len({str(dream) for dream in dreams}) > 1


def test_pieces_from_several_open_piles_get_ids_only_for_those(load_text):
    env = started(
        load_text("""
            game "Market"
            players 1
            piece Card:
              cost: Number
            zone supply of Card per 1 to 2: open
              9 Card(cost=1 to 2)
            zone deck of Card: hidden
            state buying:
              P1 may:
                buy(card in [top(supply[n]) for n in 1 to 2]): put card on deck
              end: draw
        """)
    )
    assert env.action_space("player_0").n == 5
    assert set(offered(env)) == {"buy supply[1]:2", "buy supply[2]:2", "pass"}
