"""The information-state tensor tells apart just what the information-state string does."""

import pickle
import random

import numpy as np
import pytest

import gamespec
from tests.adapters import specs
from tests.language.specs import FEATURES
from tests.specs import stem

pyspiel = pytest.importorskip("pyspiel")

# No row has room for the order of these rolls.
THREE_ROLLS = """
    game "Three rolls"
    players 1
    var die: 1 to 2
    state rolling:
      for i in 1 to 3: roll die
      P1 chooses:
        stop: end: draw
"""


def observer(game):
    from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

    return make_observation(game, INFO_STATE_OBS_TYPE)


def every_state(state):
    yield state
    for action in state.legal_actions():
        yield from every_state(state.child(action))


def sampled_states(game, matches):
    rng = random.Random(1)
    for _ in range(matches):
        yield (state := game.new_initial_state())
        while not state.is_terminal():
            yield (state := state.child(rng.choice(state.legal_actions())))


def count_alike(game, sights, with_fingerprint=True):
    """How many different things the seats know. Strings and tensors have to pair off."""
    seen, pairs = observer(game), set()
    for state, seat in sights:
        seen.set_from(state, seat)
        numbers = seen.tensor if with_fingerprint else seen.tensor[: -seen.dict["fingerprint"].size]
        pairs.add((state.information_state_string(seat), hash(numbers.tobytes())))
    assert len({text for text, _ in pairs}) == len({numbers for _, numbers in pairs}) == len(pairs)
    return len(pairs)


def of_choosers(states):
    return ((state, state.current_player()) for state in states if state.is_player_node())


def of_all(game, states):
    return ((state, seat) for state in states for seat in range(game.num_players()))


@pytest.mark.parametrize(
    ("name", "count", "with_fingerprint"),
    [
        ("kuhn_poker", 12, True),
        ("kuhn_poker", 12, False),
        pytest.param("leduc_poker", 936, False, marks=pytest.mark.slow),
    ],
)
def test_poker_has_the_published_number_of_information_sets(name, count, with_fingerprint):
    game = gamespec.to_openspiel(gamespec.load(name))
    assert count_alike(game, of_choosers(every_state(game.new_initial_state())), with_fingerprint) == count


@pytest.mark.parametrize(
    "name",
    [
        "leduc_poker",
        "liars_dice",
        "tic_tac_toe",
        "goofspiel",
        *(pytest.param(name, marks=pytest.mark.slow) for name in ("fruit_spy", "hearts")),
    ],
)
def test_the_rows_alone_tell_apart_what_a_seat_has_seen_of_a_bundled_game(name):
    game = gamespec.to_openspiel(gamespec.load(name))
    states = (state for state in sampled_states(game, 150 // game.max_game_length()) if not state.is_chance_node())
    assert count_alike(game, of_all(game, states), with_fingerprint=False) > 50


@pytest.mark.slow
@pytest.mark.parametrize("path", FEATURES, ids=stem)
def test_it_agrees_with_the_string_for_every_construct_of_the_language(path):
    game = gamespec.to_openspiel(gamespec.load(path), move_limit=12)
    assert count_alike(game, of_all(game, sampled_states(game, 4)))


@pytest.mark.parametrize("text", [*specs.AWKWARD.values(), specs.SILENT_HINT], ids=[*specs.AWKWARD, "silent_hint"])
def test_it_agrees_with_the_string_on_awkward_specs(load_text, text):
    game = gamespec.to_openspiel(load_text(text))
    assert count_alike(game, of_all(game, sampled_states(game, 20))) > 1


def test_the_fingerprint_keeps_what_no_row_has_room_for(load_text):
    game = gamespec.to_openspiel(load_text(THREE_ROLLS))
    assert count_alike(game, of_choosers(every_state(game.new_initial_state()))) == 8


def test_its_parts_tell_the_story_of_the_match():
    game = gamespec.to_openspiel(gamespec.load("kuhn_poker"))
    state, seen = game.new_initial_state(), observer(game)
    for name in ("pick 2", "pick 1", "check", "bet"):
        state.apply_action(state.string_to_action(name))
    seen.set_from(state, 0)
    parts, nothing = {name: part.tolist() for name, part in seen.dict.items()}, [0, 0, 0]
    assert parts["past mover"] == [[0, 0], [1, 0], [0, 1], [0, 0]]
    assert parts["past verb"] == [[0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]]
    assert parts["past var pot"] == [[[2]], [[2]], [[3]], [[0]]]
    assert parts["past zone hand"][0] == [[0, 1, 0], nothing]
    assert seen.tensor.tolist() == state.information_state_tensor(0)
    assert seen.tensor.size == game.information_state_tensor_size()
    assert state.information_state_tensor(0)[: game.observation_tensor_size()] == state.observation_tensor(0)


@pytest.mark.parametrize("name", ["leduc_poker", "hearts"])
def test_a_resampled_state_has_the_same_tensor_for_that_seat(name):
    game = gamespec.to_openspiel(gamespec.load(name))
    state, seat = list(of_choosers(sampled_states(game, 1)))[1]
    twin = state.resample_from_infostate(seat, random.Random(1).random)
    twin = twin.resample_from_infostate(seat, random.Random(2).random)
    assert twin.information_state_tensor(seat) == state.information_state_tensor(seat)
    assert np.any(twin.information_state_tensor((seat + 1) % game.num_players()))


def test_openspiels_learners_are_given_it():
    from open_spiel.python import rl_environment

    game = gamespec.to_openspiel(gamespec.load("leduc_poker"))
    env = rl_environment.Environment(game)
    assert env.reset().observations["info_state"][0] == env.get_state.information_state_tensor(0)


def test_a_game_of_any_length_has_none_and_says_what_to_do():
    game = gamespec.to_openspiel(gamespec.load("pig"))
    state = game.new_initial_state()
    assert not game.get_type().provides_information_state_tensor
    assert state.information_state_string(0).startswith("P1")
    for ask in (lambda: state.information_state_tensor(0), game.information_state_tensor_size):
        with pytest.raises(gamespec.UsageError, match=r"no bound was found.*move_limit"):
            ask()


def test_a_tensor_that_would_be_too_large_is_refused_but_the_game_is_not():
    game = gamespec.to_openspiel(gamespec.load("perudo", 6), move_limit=99_999)
    with pytest.raises(gamespec.UsageError, match="the limit is 10,000,000"):
        game.new_initial_state().information_state_tensor(0)


def test_a_move_limit_ends_the_match_in_a_draw_and_gives_a_tensor():
    game = gamespec.to_openspiel(gamespec.load("pig"), move_limit=6)
    pyspiel.random_sim_test(game, num_sims=3, serialize=True, verbose=False)
    state = game.new_initial_state()
    for _ in range(6):
        state = pickle.loads(pickle.dumps(state))
        state.apply_action(state.string_to_action("stop"))
    assert (state.is_terminal(), state.returns(), state.legal_actions()) == (True, [0, 0], [])
    assert len(state.information_state_tensor(0)) == game.information_state_tensor_size() > 0
    assert str(game) != str(gamespec.to_openspiel(gamespec.load("pig")))
