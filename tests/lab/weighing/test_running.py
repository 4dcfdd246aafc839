"""`weigh` on any engine, workers and bots, cut short, and in games that fail."""

import pickle
import threading

import pytest

import gamespec
from benchmarks.weighing import CLIMB, market_with
from gamespec.lab.running.chunk_queue import ChunkQueue
from gamespec.lab.weighing.allotment import rates_of_trials
from gamespec.lab.weighing.tallies import Tallies

CURSED = """
game "Cursed"
players 1
enum Door: left, right, cellar
var gold = 0
def score(p: Player) = gold
strategy wary:
  avoid open(cellar), wait
state hall:
  P1 chooses:
    open(door in Door): gold = 6 / (0 if door == cellar else 1)
    wait: -> limbo
  end: highest score wins
state limbo:
  P1 chooses:
    wait: -> limbo
    leave if gold > 0: end: draw
"""


def figures(result):
    return {key: value for key, value in result.to_dict().items() if key not in ("engine", "partial")}


def test_the_figures_are_the_same_for_any_engine_and_workers(load_text):
    game, how = load_text(CLIMB), {"seats": "random", "games": 70}
    alone = figures(gamespec.weigh(game, workers=1, **how))
    assert figures(gamespec.weigh(game, workers=2, **how)) == alone
    assert figures(gamespec.weigh(game, engine="interpreter", **how)) == alone
    assert figures(gamespec.weigh(game, seed=2, **how))["choices"] != alone["choices"]


@pytest.mark.slow
def test_quick_is_the_default_and_chooses_alike_on_both_engines(load_text):
    game = load_text(market_with(18))
    native, interpreted = (gamespec.weigh(game, games=6, engine=engine) for engine in ("native", "interpreter"))
    assert figures(native) == figures(interpreted)
    assert "all quick" in str(native) and native.to_dict()["trials"] > 50


@pytest.mark.slow
def test_search_chooses_among_what_is_left_and_plays_on_from_another_deal():
    data = gamespec.weigh("kuhn_poker", seats="search:50", games=60).to_dict()
    assert [card["piece"] for card in data["dealt"]] == ["K", "Q", "J"]
    assert {one["verb"] for one in data["choices"] if one["trials"]} == {"bet", "check", "call", "fold"}


def test_a_python_bot_keeps_its_memory_and_may_count_on_a_move_that_is_withheld(load_text):
    histories = []

    class Stubborn:
        def __init__(self):
            self.turns = []

        def __call__(self, view, moves):
            self.turns.append(view["variables"]["turns"])
            histories.append(self.turns.copy())
            return "rest"

    choices = gamespec.weigh(load_text(CLIMB), seats=Stubborn, games=12).to_dict()["choices"]
    resting = next(one for one in choices if one["verb"] == "rest")
    assert resting["taken"] == resting["offered"] and resting["trials"] > 0
    # Only the one that makes a trial's own move is new to the game.
    assert all(len(turns) == 1 or turns == list(range(turns[0] % 2, turns[-1] + 1, 2)) for turns in histories)


def test_a_bot_that_cannot_be_copied_is_refused(load_text):
    class Locked:
        def __init__(self):
            self.lock = threading.Lock()

        def __call__(self, view, moves):
            return moves[0]

    with pytest.raises(gamespec.UsageError, match="A bot must be copied"):
        gamespec.weigh(load_text(CLIMB), seats=Locked, games=5)


def test_a_run_that_is_cut_short_is_a_shorter_run(load_text, monkeypatch):
    game, record = load_text(CLIMB), ChunkQueue.record

    def interrupting(queue, task, chunk):
        record(queue, task, chunk)
        if queue.size > 500 and queue.played > 20:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt) as stopped:
        patch.setattr(ChunkQueue, "record", interrupting)
        gamespec.weigh(game, seats="random", games=10**9, workers=1)
    so_far = pickle.loads(pickle.dumps(stopped.value.partial))
    assert so_far.partial and "PARTIAL: stopped after" in str(so_far)
    assert figures(so_far) == figures(gamespec.weigh(game, seats="random", games=so_far.games))


def test_ctrl_c_between_two_rounds_keeps_the_earlier_ones(load_text, monkeypatch):
    def interrupting(game, subjects, so_far, are_bots_quick):
        if so_far.played == 64:
            raise KeyboardInterrupt
        return rates_of_trials(game, subjects, so_far, are_bots_quick)

    monkeypatch.setattr("gamespec.lab.weighing.study.rates_of_trials", interrupting)
    with pytest.raises(KeyboardInterrupt) as stopped:
        gamespec.weigh(load_text(CLIMB), seats="random")
    assert (stopped.value.partial.games, stopped.value.partial.partial) == (64, True)


def test_what_is_kept_does_not_grow_with_the_games(load_text):
    game = load_text(CLIMB)
    few, many = (gamespec.weigh(game, seats="random", games=games).tallies for games in (300, 30_000))
    assert len(pickle.dumps(many + Tallies())) < 1.3 * len(pickle.dumps(few))


@pytest.mark.parametrize("engine", ["native", "interpreter"])
def test_a_rule_that_fails_only_in_a_trial_is_reported_with_its_match(write, call, engine):
    write(CURSED)
    done = call("weigh", "spec.game", "--seats", "wary", "--games", 9, "--move-limit", 20, "--engine", engine, "--json")
    data = done.json()
    assert (done.status, data["errors"], data["too_long"]) == (1, 0, 0)
    assert data["failed_trials"] >= 16
    assert [one["argument"] for one in data["too_rare"] if one["argument"]] == ["cellar"]
    (failure,) = data["failures"]
    assert "spec.game:10:" in failure["message"]
    with pytest.raises(gamespec.RuleError):
        gamespec.resume(failure["file"]).play("open cellar")


def test_games_that_fail_are_counted_and_left_out(load_text):
    result = gamespec.weigh(load_text(CURSED), seats="random", games=200, move_limit=20)
    data, text = result.to_dict(), " ".join(str(result).split())
    assert min(data["errors"], data["too_long"]) > 20
    assert max(one["offered"] for one in data["choices"]) == 200 - data["errors"] - data["too_long"]
    assert f"A rule failed in {data['errors']} of the games" in text and "had not ended after 20 moves" in text


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [("--skill", "does not measure skill"), ("--seats nobody", "nobody"), ("--games 0", "must be from 1")],
)
def test_a_wrong_call_is_refused(call, flags, complaint):
    done = call("weigh", "kuhn_poker", *flags.split())
    assert done.status == 2 and complaint in done.err
