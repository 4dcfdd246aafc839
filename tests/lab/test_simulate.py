import itertools
import json
import tracemalloc
from statistics import mean

import pytest

import gamespec
from gamespec.lab.endings import list_endings
from gamespec.lab.running import chunk_queue, dispatcher, jobs
from gamespec.lab.running.worker_pools import Processes
from gamespec.playouts.batch import Plan
from gamespec.playouts.runner import make_runner
from tests.lab.specs import RACE, SHAKY, values
from tests.specs import EVERY_GAME, load


def watch(game, plan, number):
    """One game's readings, by way of the public interface alone."""
    match, scores = game.start(plan.match_seed(number)), []
    bots = [gamespec.bot("random", plan.bot_seed(number, seat)) for seat in range(game.players)]
    while not match.over:
        match.play(bots[match.to_move].choose(match))
        scores.append(match.scores)
    winners, moves = match.winners, [turn.move.name for turn in match.turns]
    leaders = [now.index(max(now)) for now in scores if now.count(max(now)) == 1]
    deficit = max(max(now) - now[seat] for now in scores for seat in winners)
    losers = [score for seat, score in enumerate(match.scores) if seat not in winners]
    return {
        **{f"win_share:P{seat + 1}": (seat in winners) / len(winners) for seat in range(game.players)},
        **{f"score:P{seat + 1}": score for seat, score in enumerate(match.scores)},
        "ties": len(winners) > 1,
        "choices": len(moves),
        "margin": match.scores[winners[0]] - max(losers) if losers else 0,
        "lead_changes": sum(a != b for a, b in itertools.pairwise(leaders)),
        "comebacks": deficit > 0,
        "deficit": deficit,
        "ending:play: sudden and die == 3": len(winners) > 1,
        "ending:finish: exactly": len(winners) == 1 and max(match.scores) == 6,
        "ending:finish: overshot": len(winners) == 1 and max(match.scores) > 6,
        "move:walk": moves.count("walk"),
        "state:finish": len(winners) == 1,
        "measure:runs": moves.count("run"),
        "measure:P1 is past halfway": match.scores[0] > 3,
    }


def test_every_figure_is_what_watching_the_matches_gives(load_text):
    game = load_text(RACE, players=3, options={"sudden": True})
    watched = [watch(game, Plan(("random",) * 3, 5), number) for number in range(200)]
    figures = gamespec.simulate(game, games=200, seed=5).figures
    for name in watched[0]:
        assert 0 < figures[name].value == pytest.approx(mean(one[name] for one in watched)), name
        assert figures[name].interval[0] < figures[name].value < figures[name].interval[1]
        assert figures[name].meaning.endswith(".")
    lengths = sorted(one["choices"] for one in watched)
    assert list(figures["choices"].spread.values()) == [lengths[at] for at in (0, 9, 99, 189, 199)]
    shares = [figures[f"win_share:P{seat}"].value for seat in (1, 2, 3)]
    assert figures["seat_gap"].value == pytest.approx(max(shares) - min(shares))


def test_figures_do_not_depend_on_engine_workers_or_chunks(load_text, monkeypatch):
    game = load_text(RACE, players=2)
    how = {"games": 700, "rotate": True}
    expected = values(gamespec.simulate(game, engine="interpreter", workers=1, **how))
    assert values(gamespec.simulate(game, engine="native", workers=1, **how)) == expected
    monkeypatch.setattr(chunk_queue, "MOST_CELLS", 3_000)
    native = gamespec.simulate(game, engine="native", workers=2, **how)
    assert (native.engine, values(native)) == ("native", expected)
    monkeypatch.setattr(dispatcher, "WORTH_PROCESSES", 0)
    assert values(gamespec.simulate(game, engine="interpreter", workers=2, **how)) == expected
    assert values(gamespec.simulate(game, engine="interpreter", workers=1, seed=2, **how)) != expected


@pytest.mark.slow
def test_a_long_run_with_search_moves_on_from_threads_to_processes(monkeypatch):
    how, pools = {"games": 30, "seats": "search:20,random", "seed": 1}, []
    expected = values(gamespec.simulate("kuhn_poker", workers=1, **how))
    monkeypatch.setattr(dispatcher, "WORTH_LEAVING_THREADS", 0)
    monkeypatch.setattr(dispatcher, "Processes", lambda workers: pools.append(Processes(workers)) or pools[-1])
    assert values(gamespec.simulate("kuhn_poker", workers=2, **how)) == expected
    gamespec.simulate("kuhn_poker", games=1_000, workers=2)
    assert len(pools) == 1


@pytest.mark.parametrize("many_games", [0, 10**9], ids=["added natively", "added by NumPy"])
def test_memory_does_not_grow_with_the_games(load_text, monkeypatch, many_games):
    monkeypatch.setattr(jobs, "MANY_GAMES", many_games)
    monkeypatch.setattr(chunk_queue, "MOST_CELLS", 400_000)
    game, peaks = load_text(RACE, players=2), []
    for games in (10, 40_000, 200_000):
        tracemalloc.start()
        gamespec.simulate(game, games=games, engine="native", workers=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]


def runner(view, moves):
    return "run"


def test_rotation_tells_a_bot_from_its_seat(load_text):
    game = load_text(RACE, options={"head_start": 100})
    figures = gamespec.simulate(game, seats=[runner, "random", "random"], rotate=True, games=30).figures
    assert [figures[f"win_share:P{seat}"].value for seat in (1, 2, 3)] == [0, 0, 1]
    assert figures["bot_share:runner"].value == figures["bot_share:random"].value == pytest.approx(1 / 3)
    seats = [lambda view, moves: "walk", lambda view, moves: "run"]
    figures = gamespec.simulate(load_text(RACE, options={"goal": 30}), seats=seats, rotate=True, games=21).figures
    assert (figures["bot_share:<lambda>#1"].value, figures["bot_share:<lambda>#2"].value) == (0, 1)
    assert figures["win_share:P2"].value == 11 / 21


def test_skill_is_found_where_it_counts_and_not_where_luck_decides(load_text):
    def gain(players, winner):
        text = f"""
        game "Pick"
        players {players}
        var lucky: Player = P1
        var picked per Player = 0
        var turn: Player = P1
        state play:
          turn chooses:
            pick(n in 1 to 4):
              picked[turn] = n
              turn = after(turn)
              if turn != P1: -> play
              roll lucky
              end: {winner}
        """
        return gamespec.simulate(load_text(text), games=200, skill=True, workers=1).figures["skill_gain"].interval

    low, high = gain(2, "lucky wins")
    assert low < 0 < high
    low, high = gain(1, "[p for p in Player if picked[p] == 3] win")
    assert 0.6 < low < 0.75 < high


def test_where_bots_play_for_a_payoff_it_measures_their_skill(load_text):
    text = """
    game "Grab"
    players 2
    var took per Player = 0
    var turn: Player = P1
    def payoff(p: Player) = took[p] + (10 if p == P1 else 0)
    state play:
      turn chooses:
        grab(n in [0, 4]):
          took[turn] = n
          turn = after(turn)
          if turn == P1: end: draw
          -> play
    """
    seats = [lambda view, moves: "grab 4", lambda view, moves: "grab 0"]
    figures = gamespec.simulate(load_text(text), seats=seats, rotate=True, skill=True, games=100, workers=1).figures
    assert [figures[f"bot_payoff:<lambda>#{at}"].value for at in (1, 2)] == [9, 5]
    assert (figures["payoff:P1"].value, figures["skill_gain"].value) == (12, 0)
    assert 0.5 < figures["skill_payoff"].interval[0] < 2 < figures["skill_payoff"].interval[1]


def test_a_margin_is_positive_where_the_lowest_score_wins(load_text):
    text = """
    game "Golf"
    players 2
    def score(p: Player) = 70 if p == P1 else 73
    state play:
      P1 chooses:
        putt: end: lowest score wins
    """
    figures = gamespec.simulate(load_text(text), games=3).figures
    assert (figures["margin"].value, figures["comebacks"].value) == (3, 0)


def test_endings_are_named_in_the_authors_words():
    def labels(name):
        return {ending.label for ending in list_endings(gamespec.load(name).graph, str.format)}

    assert labels("fruit_ninja") == {"victory: every_kind", "victory: enough_fruit", "deck_spent"}
    assert labels("fruit_spy") == {"figure_home", "scoring from next_turn"}


@EVERY_GAME
def test_every_game_ends_in_exactly_one_way(name):
    result = gamespec.simulate(load(name), games=4, engine="native", workers=1)
    endings = [figure.value for name, figure in result.figures.items() if name.startswith("ending:")]
    assert sum(endings) == pytest.approx(1)
    assert "random play" in str(result)


def test_a_game_without_decisions_and_a_single_game_work(load_text):
    result = gamespec.simulate(load_text('game "Nil"\nplayers 2\nstate only:\n  end: nobody wins'), games=1)
    assert result.figures["ending:only"].value == result.figures["no_winner"].value == 1
    assert result.figures["choices"].interval is None
    assert "nobody wins" in str(result)


@pytest.mark.parametrize("engine", ["interpreter", "native"])
def test_failed_games_are_counted_and_can_be_replayed(load_text, engine):
    game = load_text(SHAKY)
    result = gamespec.simulate(game, games=200, move_limit=20, engine=engine)
    dice = [game.start(Plan((), 1).match_seed(number)).view()["variables"]["die"] for number in range(200)]
    assert (result.games, result.errors, result.too_long) == (200, dice.count(1), dice.count(2))
    assert (result.figures["win_share:P1"].value, result.figures["win_share:P1"].games) == (1, result.finished)
    error, endless = result.failures
    assert (error.number, endless.number) == (dice.index(1), dice.index(2))
    assert "spec.game:13:" in error.message
    match = gamespec.resume(error.path)
    with pytest.raises(gamespec.RuleError):
        match.play(match.notes["next_move"])
    assert len(gamespec.resume(endless.path).turns) == 20


def test_the_command_shows_failures_with_a_replay_that_works(write, call):
    done = call("simulate", write(SHAKY), "--games", 40, "--move-limit", 5)
    assert done.status == 1
    assert "hit an error" in done.out
    assert "reached the limit of 5 moves" in done.out
    path = done.out.partition("See it with: gamespec replay ")[2].splitlines()[0].strip("'")
    replay = call("replay", path)
    assert "spec.game:13:" in replay.out + replay.err


def test_a_run_in_which_every_setup_fails_still_reports(load_text, tmp_path):
    result = gamespec.simulate(load_text(SHAKY.replace("roll die", "cell = 1 / cell")), games=5)
    data = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert (data["errors"], data["mean_choices"], data["seats"][0]["win_share"]) == (5, None, None)
    assert data["failures"][0]["command"].endswith(f"--seed {result.failures[0].seed}")
    assert "Of 5 games, 5 hit an error." in str(result)


def test_the_json_has_the_promised_keys(call):
    done = call("simulate", "fruit_spy", "--seats", "random,random,random,random", "--games", 20, "--json")
    data = json.loads(done.out)
    assert (done.status, done.err, data["games"], len(data["seats"])) == (0, "", 20, 4)
    assert data["engine"] in ("native", "interpreter")
    assert 10 < data["mean_choices"] <= 32
    assert sum(seat["win_share"] for seat in data["seats"]) == pytest.approx(1)
    for seat in data["seats"]:
        assert seat["bot"] == "random"
        assert seat["win_share_interval"][0] <= seat["win_share"] <= seat["win_share_interval"][1]
        assert seat["mean_score"] > 0


def test_falling_back_is_said_once(load_text, monkeypatch, capsys):
    def fallen_back(game, engine, details, *job):
        runner = make_runner(game, "interpreter", details)
        runner.fallback_reason = "There is no LLVM."
        return runner

    monkeypatch.setattr(jobs, "make_runner", fallen_back)
    assert gamespec.simulate(load_text(RACE), games=50, progress=True).engine == "interpreter"
    assert capsys.readouterr().err.count("There is no LLVM.") == 1
    with pytest.warns(UserWarning, match="Falling back to the interpreter"):
        gamespec.simulate(load_text(RACE), games=50)


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"games": 0}, "from 1 to"),
        ({"games": 1e5}, "whole number"),
        ({"seats": "human"}, "Only bots"),
        ({"seats": "serch"}, "no bot `serch`"),
        ({"seats": []}, "No bot"),
        ({"seats": [gamespec.bot("random")] * 2}, "function of a view and moves"),
        ({"seats": "random,random", "players": 3}, "3 players, but 2 bots"),
        ({"seats": "random," * 4 + "random"}, "1 to 3 players, not 5"),
        ({"seats": runner, "engine": "native"}, "needs the interpreter"),
        ({"engine": "turbo"}, "no engine"),
        ({"workers": 0}, "number of workers"),
        ({"move_limit": 10**9}, "move limit"),
    ],
)
def test_a_wrong_call_is_explained(write, how, message):
    with pytest.raises(gamespec.UsageError, match=message):
        gamespec.simulate(write(RACE), **how)
