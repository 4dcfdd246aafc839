import pickle
import re
import threading

import numpy as np
import pytest

import gamespec
from gamespec.bots.quick import learning, lessons
from gamespec.bots.quick.optimiser import Optimiser
from gamespec.lab.running import worker_pools
from gamespec.lab.running.jobs import Job
from gamespec.native.errors import Stopped
from gamespec.playouts.batch import Plan
from gamespec.playouts.runner import make_runner
from gamespec_compiler.analysis.aims import scoring_state
from tests.bots.whims import give_whims
from tests.native.random_specs import load_random_spec, spread_over_specs
from tests.specs import GAMES, tiered

DOORS = """
    game "Doors"
    players 2
    var turn: Player = P1
    var prize: 1 to 3
    var points per Player = 0
    var rounds = 0
    def score(p: Player) = points[p]
    state show:
      roll prize
      -> pick
    state pick:
      turn chooses:
        open(door in 1 to 3):
          if door == prize:
            points[turn] += 1
          rounds += 1
          turn = after(turn)
          if rounds == 6:
            end: highest score wins
          -> show
"""


def pytest_generate_tests(metafunc):
    spread_over_specs(metafunc, quick=1, slow=12)


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setattr("gamespec.native.cache.cache_folder", lambda: tmp_path)


@pytest.fixture
def rounds_learned(monkeypatch):
    """Counts the steps of learning from here on."""
    steps, step = [], Optimiser.step
    monkeypatch.setattr(Optimiser, "step", lambda *given: (steps.append(1), step(*given)))
    return steps


def test_it_learns_from_the_rules_alone(load_text):
    result = gamespec.simulate(load_text(DOORS), seats="quick,random", games=500, rotate=True)
    assert result.figures["bot_share:quick"].value > 0.9


HOARD = """
    game "Hoard"
    players 2
    var turn: Player = P1
    var found per 1 to 20 = 0: hidden  # too many for the critic to look at
    var digs = 0
    var luck: 0 to 3 = 0: hidden
    var gold per Player = 0
    def score(p: Player) = gold[p]
    state dig:
      turn chooses:
        dig(depth in 1 to 2):
          roll luck
          found[digs + 1] = luck if turn == P1 else -luck
          digs += 1
          turn = after(turn)
          if digs == 12: -> count_up
          -> dig
    state count_up:
      gold[P1] = sum(found[n] for n in 1 to 20)
      end: highest score wins
"""


@pytest.mark.parametrize(
    ("name", "state"), [("fruit_spy", "scoring"), ("sushi_go", "score_round"), ("pig", None), ("hex", None)]
)
def test_the_state_that_scores_is_found(name, state):
    graph = gamespec.load(name).graph
    assert state == (None if (at := scoring_state(graph)) is None else graph.states[at].name)


def test_the_critic_sees_a_score_coming_that_no_feature_shows(load_text, monkeypatch):
    monkeypatch.setattr(learning, "COURSE", learning.Course(most_rounds=300, decisions=512))
    assert learning.Scales.of(lessons.lesson_for(load_text(HOARD))).unforeseen < 0.7


@pytest.mark.parametrize(("name", "power"), [("pig", 2), ("kuhn_poker", 1)])
def test_it_is_firmer_in_earnest_than_in_practice_unless_it_must_bluff(name, power):
    give_whims(game := gamespec.load(name))
    machine, match = lessons.machine_of(game), game.start(1)
    block = machine.loaded(game.graph, match.position, lessons.lesson_for(game))
    ratios = []
    for call in (("rate_choices", block), ("choose", block, 0)):
        machine.call(*call)
        (_, first), (_, second) = machine.network.read_odds(block)
        ratios.append(first / second)
    assert ratios[0] != pytest.approx(1, abs=0.01) and ratios[1] == pytest.approx(ratios[0] ** power)


def test_it_learns_the_same_on_any_number_of_cores(load_text):
    game = load_text(DOORS)
    one, two = (learning.learn(lessons.machine_of(game), game.program, lambda _: None, None, n) for n in (1, 2))
    assert one.any()
    assert one.tobytes() == two.tobytes()


def test_a_lesson_is_kept_by_the_rules(load_text, rounds_learned):
    lessons.lesson_for(load_text(DOORS))
    assert rounds_learned
    assert lessons.recalled(load_text(DOORS + "    # a remark")) is not None
    assert lessons.recalled(load_text(DOORS.replace("door == prize", "door != prize"))) is None


def test_an_option_is_part_of_the_rules(write):
    path = write(DOORS.replace("+= 1\n          rounds", "+= worth\n          rounds") + "    option worth = 1")
    lessons.lesson_for(gamespec.load(path))
    assert lessons.recalled(gamespec.load(path)) is not None
    assert lessons.recalled(gamespec.load(path, options={"worth": -1})) is None


def test_a_damaged_cache_costs_only_time(load_text, tmp_path):
    lesson = lessons.lesson_for(load_text(DOORS))
    for path in (tmp_path / "native").iterdir():
        path.write_bytes(path.read_bytes()[:-4] + b"torn")
    assert lessons.recalled(load_text(DOORS)) is None
    assert np.array_equal(lessons.lesson_for(load_text(DOORS)), lesson)


def test_learning_reports_its_progress_and_can_be_stopped(load_text):
    game, heard, stopping = load_text(DOORS), [], threading.Event()
    with pytest.raises(Stopped):
        lessons.lesson_for(game, lambda done: (heard.append(done), done > 0.1 and stopping.set()), stopping)
    assert heard == sorted(heard)
    assert 0.1 < heard[-1] < 0.2
    assert lessons.recalled(game) is None


def test_ctrl_c_while_it_learns_ends_a_study(load_text, monkeypatch):
    def interrupt(*given):
        raise KeyboardInterrupt

    monkeypatch.setattr(Optimiser, "step", interrupt)
    with pytest.raises(KeyboardInterrupt) as stop:
        gamespec.simulate(load_text(DOORS), seats="quick")
    assert stop.value.partial.games == 0


def test_a_lesson_travels_with_its_job(load_text, monkeypatch, rounds_learned):
    game = load_text(DOORS)
    job = Job((game,), Plan(("quick", "random"), seed=1), ("quick", "random"), 50, "auto", 50)
    packed = worker_pools.pack(job)
    monkeypatch.setattr("gamespec.native.cache.cache_folder", lambda: None)
    rounds_learned.clear()
    assert worker_pools.play_packed(gamespec.__version__, packed, 0, 50).totals.played == 50
    assert not rounds_learned


def test_it_sits_at_the_table_and_can_be_pickled(write, call, monkeypatch):
    monkeypatch.setattr("gamespec.play.autosave.Autosave.keep", lambda *given: None)
    assert call("play", write(DOORS), "--seats", "quick,random", "--seed", 1).status == 0
    match, bot = gamespec.load(write(DOORS)).start(seed=1), gamespec.bot("quick", seed=1)
    assert pickle.loads(pickle.dumps(bot)).choose(match) == bot.choose(match)


def check_engines_agree(game, games):
    give_whims(game)
    plan = Plan(("quick", "random", *["quick"] * 14)[: game.players], seed=3, rotate=True, move_limit=150)
    native, interpreted = (
        make_runner(game, engine, seats=plan.seats).play(plan, 0, games) for engine in ("native", "interpreter")
    )
    for column in ("results", "lengths", "winners", "scores"):
        assert getattr(native, column).tolist() == getattr(interpreted, column).tolist()


def test_it_plays_alike_on_both_engines():
    check_engines_agree(gamespec.load("leduc_poker"), 8)


@pytest.mark.slow
@pytest.mark.parametrize("name", tiered(GAMES, slow=("coup", "yahtzee", "connect_four", "six_nimmt")))
def test_it_plays_every_game_alike_on_both_engines(name):
    check_engines_agree(gamespec.load(name), 8)


@pytest.mark.slow
@pytest.mark.long
def test_it_plays_generated_specs_alike_on_both_engines(tmp_path, spec_number):
    check_engines_agree(load_random_spec(tmp_path, spec_number), 8)


LOCK = """
    game "Lock"
    players 1
    var turns = 0
    var opened = 0
    def score(p: Player) = opened
    state dial:
      P1 chooses:
        try(digit in 0 to 9):
          if digit != 7: end: P1 wins
          opened += 1
          if opened == 8: -> vault
          -> dial
    state vault:
      opened = opened / turns
      end: P1 wins
"""


def test_a_sensible_check_finds_a_fault_that_only_good_play_reaches(write, call):
    assert call("check", write(LOCK)).status == 0
    checked = call("check", write(LOCK), "--sensible", "--json")
    assert [(one["check"], one["line"]) for one in checked.json()["findings"]] == [("rule_fails", 14)]


def test_heat_can_come_from_sensible_play(write, call):
    path = write(LOCK.replace("/ turns", "+ turns"))
    assert "never" in call("graph", path, "--heat").out
    heated = call("graph", path, "--heat", "--seats", "quick", "--games", 500).out
    assert "between quick bots" in heated
    assert float(re.search(r"([\d.]+) per game · .* → Vault", heated)[1]) > 0.5
    assert "Add `--heat`" in call("graph", path, "--seats", "quick").err
