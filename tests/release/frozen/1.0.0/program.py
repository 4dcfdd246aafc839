"""A user's program, written against 1.0.0. It uses the whole public API and every flag.

Run it in a scratch copy of this folder.
"""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import gamespec

NINJA, SPY, KUHN = "games/fruit_ninja.game", "games/fruit_spy.game", "games/kuhn_poker.game"
SUDDEN = "games/fruit_ninja_sudden_death.game"


def raised(error, call):
    try:
        call()
    except error as problem:
        assert isinstance(problem, gamespec.Error) and str(problem)
        return problem
    raise AssertionError(f"no {error.__name__}")


def use_matches():
    game = gamespec.load(SPY, players=3, options={"daly_value": 12}, lang="fr")
    assert isinstance(game, gamespec.Game)
    assert (game.title, game.players, game.options["daly_value"]) == ("Fruit Spy", 3, 12)
    assert "<svg" in game._repr_svg_()
    match = game.start(seed=7)
    assert isinstance(match, gamespec.Match) and match.game is game and (match.seed, match.to_move) == (7, 0)
    move = match.moves()[0]
    assert isinstance(move, gamespec.Move) and move.name == "place" and str(move) == " ".join(["place", *move.args])
    match.play("place 3 orchard")
    raised(gamespec.IllegalMove, lambda: match.play("place 9 orchard"))
    assert match.imagine(seat=1, seed=2).view(seat=1) == match.view(1) != match.view()
    assert match.log(seat=0)[-1] != match.log(1)[-1] and json.dumps(match.log())
    match.save(path="saved.json")
    twins = [match.copy(), gamespec.resume(path="saved.json"), pickle.loads(pickle.dumps(match))]
    bots: list[gamespec.Bot] = [gamespec.bot(name, seed=1) for name in ("random", "search", "search:20")]
    while not match.over:
        move = bots[match.to_move].choose(match)
        for one in (match, *twins):
            one.play(move)
    assert match.to_move is None and {(one.scores, one.winners) for one in twins} == {(match.scores, match.winners)}


def use_errors():
    Path("faulty.game").write_text('game "G"\nplayers 2\nstate s: -> t\n')
    assert "faulty.game:3:" in str(raised(gamespec.SpecError, lambda: gamespec.load("faulty.game")))
    Path("endless.game").write_text('game "G"\nplayers 2\nstate s:\n  P1 chooses:\n    go: -> t\nstate t: -> t\n')
    problem = raised(gamespec.RuleError, lambda: gamespec.load("endless.game").start(4).play("go"))
    assert (problem.seed, problem.moves) == (4, ("go",))
    raised(gamespec.FileError, lambda: gamespec.resume("nowhere.json"))
    assert isinstance(raised(gamespec.UsageError, lambda: gamespec.load("fruit_spy", players=1)), ValueError)
    failure = gamespec.simulate("endless.game", games=2).failures[0]
    assert failure.number == 0 and failure.message and failure.path and failure.match.seed == failure.seed


def use_the_lab():
    how = {"games": 20, "players": 2, "options": {"kinds_to_win": 5}, "rotate": True, "skill": False, "seed": 3}
    how |= {"move_limit": 5000, "engine": "interpreter", "workers": 1, "scheduler": None, "progress": False}
    result = gamespec.simulate(NINJA, seats=[lambda view, moves, rng: rng.choice(moves), "random"], **how)
    assert (result.games, result.engine, result.errors, result.too_long) == (20, "interpreter", 0, 0) and result.game
    figure = result.figures["choices"]
    assert figure.interval[0] < figure.value < figure.interval[1] and figure.games == 20
    assert figure.meaning and figure.spread and figure.histogram
    changes = gamespec.compare(NINJA, gamespec.load(NINJA), seats="random", **how)
    difference = changes.differences[0]["choices"]
    assert (difference.value, difference.verdict) == (0, "same in every game") and len(difference.interval) == 2
    assert len(changes.simulations) == 2
    search = gamespec.sweep(NINJA, vary={"fruit_to_win": [3, 25]}, target="choices=60", **how)
    assert len(search.points) == 2 and search.best[0].settings == {"fruit_to_win": 25} and search.best[0].simulation
    for outcome in (result, changes, search):
        outcome.save("rows.csv")
        assert outcome.rows and json.dumps(outcome.to_dict()) and not outcome.partial and str(outcome)


def use_other_libraries():
    game = gamespec.load(KUHN)
    flow = gamespec.to_networkx(game)
    assert (flow.graph["title"], flow.graph["start"]) == ("Kuhn Poker", "setup")
    assert {"kind", "label", "doc"} <= set(flow.nodes["showdown"])
    assert {"move", "guard", "condition"} <= set(flow["facing_a_bet"]["showdown"][0])
    assert gamespec.to_openspiel(game, zero_sum=True).new_initial_state().is_chance_node()
    env = gamespec.to_pettingzoo(game)
    env.reset(seed=1)
    assert env.action_name(0) == "check" and env.match.to_move == 0


def run(line, status=0, typed=""):
    command = [sys.executable, "-m", "gamespec", *line.split()]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")
    assert done.returncode == status, (line, done.stderr)
    return json.loads(done.stdout) if "--json" in line else done.stdout


def use_the_commands():
    assert run("--version").startswith("gamespec ") and run("--help")
    assert run("list --json") and run("list fruit_ninja --lang es")
    table = "--players 2 --set fruit_to_win=9 --seed 1"
    run(f"play {NINJA} --seats human,random --names Ana {table} --lang es --save m.json", typed="cortar 5\n")
    run("play --resume m.json", typed="take hand\nquit\n")
    assert [entry["text"] for entry in gamespec.resume("m.json").log() if entry["type"] == "move"][1] == "tomar mano"
    assert run("replay m.json --seat 1 --lang en --json")
    run("replay m.json --output m.html")
    run("new mine --from fruit_ninja")
    run(f"check mine.game --strict {table} --games 5 --output findings --json")
    run("check faulty.game", status=1)
    assert run("test mine.game --coverage --set fruit_to_win=25 --json")["passed"]
    assert run(f"diff {SPY} games/dead_mans_treasure.game --json")["same_rules"]
    run("fmt mine.game")
    run("fmt mine.game --check")
    run("lsp --stdio --help")
    run(f"graph {SUDDEN} --output g.svg --detail --focus take --heat --games 3 --diff {NINJA} {table} --lang es")
    run(f"graph {KUHN} -o g.html")
    lab = f"--games 4 --seats random {table} --rotate --skill --move-limit 5000 --engine native --workers 1 --json"
    figures = run(f"simulate {NINJA} {lab} --output figures.csv -o report.html")
    assert (figures["games"], figures["engine"]) == (4, "native") and figures["mean_choices"] > 0
    assert {"bot", "win_share", "win_share_interval", "mean_score"} <= set(figures["seats"][0])
    assert run(f"compare {NINJA} {SUDDEN} {lab} --output figures.json")["variants"][1]["differences"]
    assert run(f"sweep {NINJA} --vary kinds_to_win=3..4 --target fair {lab} --output points.csv")["best"]
    for command in (f"simulate {KUHN}", f"compare {KUHN} {KUHN}", f"sweep {KUHN} --vary ante=1..2"):
        assert "--scheduler" in run(f"{command} --scheduler tcp://127.0.0.1:8786 --help")
    run("simulate no_such_game", status=2)
    assert all(Path(name).stat().st_size for name in ("m.html", "g.svg", "g.html", "report.html", "points.csv"))


if __name__ == "__main__":
    for part in (use_matches, use_errors, use_the_lab, use_other_libraries, use_the_commands):
        part()
    print("All is as it was.")
