import pickle
import random
import subprocess
import sys

import numpy as np
import pytest

import gamespec
from tests.adapters import specs
from tests.language.specs import FEATURES
from tests.specs import GAMES, HEAVY, load, tiered

pyspiel = pytest.importorskip("pyspiel")


def spiel(name, players=None):
    return gamespec.to_openspiel(load(name, players))


def after(game, *names):
    state = game.new_initial_state()
    for name in names:
        state.apply_action(state.string_to_action(name))
    return state


def knowledge(state, seat):
    return state.information_state_string(seat), state.observation_string(seat), state.observation_tensor(seat)


@pytest.mark.slow
def test_cfr_finds_the_nash_value_of_kuhn_poker():
    from open_spiel.python.algorithms import cfr, expected_game_score, exploitability

    game = spiel("kuhn_poker")
    solver = cfr.CFRSolver(game)
    for _ in range(150):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)[0]
    assert value == pytest.approx(-1 / 18, abs=0.001)
    assert exploitability.exploitability(game, policy) < 0.01


def test_the_solvers_in_cpp_work_too():
    game = spiel("kuhn_poker")
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(30):
        solver.evaluate_and_update_policy()
    assert pyspiel.exploitability(game, solver.average_policy()) < 0.01


@pytest.mark.parametrize("name", tiered(GAMES, quick=["fruit_spy", "goofspiel", "kuhn_poker", "pig", "tic_tac_toe"]))
def test_random_sim_test_passes(name):
    game = gamespec.to_openspiel(load(name), move_limit=2 * HEAVY[name]) if name in HEAVY else spiel(name)
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["fruit_ninja", "fruit_spy", "goofspiel", "hearts", "perudo", "pig"])
def test_random_sim_test_passes_with_the_most_players_and_saved_states(name):
    most = gamespec.load(name).graph.player_counts[-1]
    pyspiel.random_sim_test(spiel(name, most), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("text", specs.AWKWARD.values(), ids=specs.AWKWARD)
def test_random_sim_test_passes_on_awkward_specs(load_text, text):
    pyspiel.random_sim_test(gamespec.to_openspiel(load_text(text)), num_sims=3, serialize=True, verbose=False)


@pytest.mark.parametrize("path", tiered(FEATURES, quick=["at_once", "dice", "subsets", "teams", "whens"]))
def test_every_construct_of_the_language_can_be_adapted(path):
    pyspiel.random_sim_test(spiel(path), num_sims=1, serialize=False, verbose=False)


def test_the_same_picks_and_moves_give_the_same_match():
    game = gamespec.load("fruit_spy")
    match, bot, state = game.start(4), gamespec.bot("random", 4), gamespec.to_openspiel(game).new_initial_state()
    for pick in match.opening_picks:
        state.apply_action(pick)
    while not match.over:
        assert state.current_player() == match.to_move
        assert sorted(map(state.action_to_string, state.legal_actions())) == sorted(map(str, match.moves()))
        match.play(move := bot.choose(match))
        state.apply_action(state.string_to_action(str(move)))
    assert [seat for seat, value in enumerate(state.returns()) if value > 0] == list(match.winners)


def test_chance_is_explicit():
    state = spiel("kuhn_poker").new_initial_state()
    assert state.chance_outcomes() == [(0, 1 / 3), (1, 1 / 3), (2, 1 / 3)]
    assert state.child(0).chance_outcomes() == [(0, 1 / 2), (1, 1 / 2)]
    assert spiel("tic_tac_toe").get_type().chance_mode == pyspiel.GameType.ChanceMode.DETERMINISTIC


def test_a_seat_is_told_its_own_card_and_not_the_other():
    game = spiel("kuhn_poker")
    jack_queen, jack_king = (after(game, "pick 1", second, "check") for second in ("pick 1", "pick 2"))
    assert knowledge(jack_queen, 0) == knowledge(jack_king, 0)
    assert all(one != other for one, other in zip(knowledge(jack_queen, 1), knowledge(jack_king, 1), strict=True))


def test_a_sealed_bid_stays_sealed_and_its_maker_remembers_it():
    game = spiel("goofspiel")
    low, high = (after(game, "pick 5", bid) for bid in ("bid 1", "bid 13"))
    assert knowledge(low, 1) == knowledge(high, 1)
    assert low.legal_actions() == high.legal_actions()
    assert low.information_state_string(0) != high.information_state_string(0)


def test_a_seat_recalls_the_way_to_a_position():
    game = spiel("tic_tac_toe")
    one, other = after(game, "mark a1", "mark b2", "mark c3"), after(game, "mark c3", "mark b2", "mark a1")
    assert one.observation_string(0) == other.observation_string(0)
    assert one.information_state_string(0) != other.information_state_string(0)
    assert one.information_state_string(0).startswith(after(game, "mark a1").information_state_string(0))


def test_a_seat_recalls_a_variable_that_no_log_mentions(load_text):
    game = gamespec.to_openspiel(load_text(specs.SILENT_HINT))
    one, other = (after(game, pick, "wait") for pick in ("pick 1", "pick 2"))
    assert knowledge(one, 0)[1:] == knowledge(other, 0)[1:]
    assert one.information_state_string(0) != other.information_state_string(0)


def test_a_move_that_is_half_spelled_is_known_only_to_its_maker(load_text):
    game = gamespec.to_openspiel(load_text(specs.ANY_BET))
    before, begun = after(game), after(game, "raise <amount>", "2")
    assert knowledge(begun, 1) == knowledge(before, 1)
    assert all(one != other for one, other in zip(knowledge(begun, 0), knowledge(before, 0), strict=True))


@pytest.mark.parametrize("name", ["leduc_poker", "hearts", "fruit_spy", "perudo"])
def test_a_resampled_state_looks_the_same_to_the_chooser_only(name):
    rng, state = random.Random(1), spiel(name).new_initial_state()
    for _ in range(2):
        state.apply_action(rng.choice(state.legal_actions()))
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
    seat = state.current_player()
    twins = [state.resample_from_infostate(seat, rng.random) for _ in range(8)]
    for twin in twins:
        assert knowledge(twin, seat) == knowledge(state, seat)
        assert twin.legal_actions() == state.legal_actions()
    assert len({str(twin) for twin in twins}) > 1
    with pytest.raises(gamespec.UsageError, match="cannot be saved"):
        twins[0].serialize()


def test_information_set_search_folds_the_worst_card():
    from open_spiel.python.algorithms import ismcts, mcts

    game, rng = spiel("kuhn_poker"), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2.0, 100, random_state=rng)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.random))
    state = after(game, "pick 3", "pick 1", "bet")
    assert state.action_to_string(max(bot.get_policy(state), key=lambda pair: pair[1])[0]) == "fold"


def test_returns_are_zero_sum_only_where_they_seem_so(load_text):
    utility = pyspiel.GameType.Utility
    assert spiel("leduc_poker").get_type().utility == utility.ZERO_SUM
    assert spiel("hearts").get_type().utility == utility.GENERAL_SUM
    game = load_text(specs.COOPERATIVE)
    assert after(gamespec.to_openspiel(game), "give 3").returns() == [3, 3]
    with pytest.raises(gamespec.UsageError, match="zero_sum=False"):
        after(gamespec.to_openspiel(game, zero_sum=True), "give 3").returns()


def test_an_illegal_action_is_refused_and_changes_nothing():
    for state in (after(spiel("kuhn_poker")), after(spiel("tic_tac_toe"), "mark a1")):
        before = str(state), state.history()
        with pytest.raises(gamespec.IllegalMove):
            state.apply_action(3 if state.is_chance_node() else 0)
        assert (str(state), state.history()) == before


def test_a_rule_that_fails_is_reported_with_its_line(load_text):
    game = gamespec.to_openspiel(
        load_text(specs.COOPERATIVE.replace("gift = amount", "gift = amount / gift")), zero_sum=False
    )
    with pytest.raises(gamespec.RuleError, match=r"spec\.game:8"):
        after(game, "give 3")


def test_an_edited_spec_is_registered_as_another_game(load_text):
    games = [
        gamespec.to_openspiel(load_text(specs.COOPERATIVE.replace("1 to 3", amounts)))
        for amounts in ("1 to 3", "1 to 5")
    ]
    assert [pyspiel.load_game(str(game)).num_distinct_actions() for game in games] == [3, 5]


def test_the_tensor_has_named_parts():
    from open_spiel.python.observation import make_observation

    game = spiel("kuhn_poker")
    seen = make_observation(game)
    seen.set_from(after(game, "pick 2", "pick 1", "bet"), 0)
    parts = {name: part.tolist() for name, part in seen.dict.items()}
    queen, nothing = [0, 1, 0], [0, 0, 0]
    assert (parts["seat"], parts["to_move"], parts["var chips"]) == ([1, 0], [0, 1], [[-2], [-1]])
    assert parts["zone hand"] == [[1, *queen * 3, *nothing * 2], [1, *nothing * 5]]


def test_a_declared_range_gives_tight_bounds_and_whole_moves(load_text):
    text = specs.ANY_BET.replace("var chips = 120", "var chips: -2 to 200 = 200\n    def payoff(p: Player) = chips")
    game = gamespec.to_openspiel(load_text(text))
    assert (game.min_utility(), game.max_utility(), game.num_distinct_actions()) == (-2, 200, 203)


def test_a_state_travels_to_another_process_with_its_game():
    state = after(spiel("leduc_poker"), "pick 1", "pick 4", "raise")
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).information_state_string(1))"
    done = subprocess.run([sys.executable, "-c", program], input=pickle.dumps(state), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.decode().splitlines() == state.information_state_string(1).splitlines()


@pytest.mark.slow
def test_the_warning_that_the_cpp_search_crashes_still_holds():
    """On OpenSpiel's own Python game, so the fault is not ours. Once this fails, drop the warning from the manual."""
    program = """if True:
        import pyspiel, resource
        from open_spiel.python.games import kuhn_poker

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        state = pyspiel.load_game("python_kuhn_poker").new_initial_state().child(0).child(1)
        rollouts, policy = pyspiel.RandomRolloutEvaluator(1, 1), pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        pyspiel.ISMCTSBot(1, rollouts, 2.0, 20, -1, policy, False, False).step(state)
    """
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode < 0
