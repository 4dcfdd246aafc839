"""Both engines run the same trials, and the games round them are those of `simulate`."""

import numpy as np
import pytest

import gamespec
from gamespec.playouts.batch import Plan, Result
from gamespec.playouts.runner import make_runner
from gamespec.playouts.trials.findings import ALWAYS, Count, Experiment, Outcome
from gamespec.playouts.trials.runner import TrialRunner
from gamespec.playouts.trials.subjects import Subjects
from tests.language.specs import FAILURES, FEATURES
from tests.native.random_specs import load_random_spec, spread_over_specs
from tests.specs import GAMES, HEAVY, load, stem, tiered

QUICK = ("dice", "teams", "secret_blind_picks")


def pytest_generate_tests(metafunc):
    spread_over_specs(metafunc, quick=0, slow=2)


def assert_same_findings(game, seats=("random",), games=4, trials=12, move_limit=300):
    """With about so many trials in each game."""
    plan = Plan((seats * game.players)[: game.players], 5, rotate=True, move_limit=move_limit)
    native, interpreter = (TrialRunner(game, engine, plan.seats) for engine in ("native", "interpreter"))
    rates = np.zeros(len(Subjects(game.program)), np.int64)
    offers = native.play(Experiment(plan, rates), 3, games).entries[:, Count.OFFERED].sum()
    rates[:] = min(ALWAYS, ALWAYS * trials * games // max(1, offers))
    ours, theirs = (runner.play(Experiment(plan, rates), 3, games) for runner in (native, interpreter))
    finished = theirs.games[:, Outcome.RESULT] == Result.FINISHED
    assert ours.games[:, Outcome.RESULT].tolist() == theirs.games[:, Outcome.RESULT].tolist()
    assert ours.games[finished].tolist() == theirs.games[finished].tolist()
    assert sorted(ours.entries.tolist()) == sorted(theirs.entries.tolist())
    return plan, ours


@pytest.mark.parametrize("path", tiered(FEATURES, QUICK))
def test_a_feature_gives_the_same_findings(path):
    game = load(path)
    assert_same_findings(game, (*(strategy.name for strategy in game.graph.strategies), "random"), games=8)


@pytest.mark.parametrize("name", tiered(GAMES))
def test_a_bundled_game_gives_the_same_findings(name):
    _, findings = assert_same_findings(load(name), games=1 if name in HEAVY else 2, trials=6, move_limit=10_000)
    assert findings.entries[:, Count.TRIALS].sum() > 0


@pytest.mark.slow
def test_a_random_spec_gives_the_same_findings(tmp_path, spec_number):
    assert_same_findings(load_random_spec(tmp_path, spec_number), move_limit=60)


@pytest.mark.long
@pytest.mark.parametrize("path", FAILURES, ids=stem)
def test_a_rule_fails_on_both_engines(path):
    assert_same_findings(gamespec.load(path), games=1, trials=2)


def test_the_games_are_those_that_a_simulation_plays():
    game = gamespec.load("kuhn_poker")
    plan, findings = assert_same_findings(game, games=40)
    batch = make_runner(game, "interpreter", details=True).play(plan, 3, 40)
    assert findings.games[:, len(Outcome) :].tolist() == batch.details.standings.tolist()
