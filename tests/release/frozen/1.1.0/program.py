"""A user's program that uses what became public in 1.1.0: each new call, flag and route, and every key of the JSON.

Run it in a scratch copy of its folder.
"""

import csv
import json
import re
import subprocess
import sys
import urllib.request
import warnings
from pathlib import Path

import gamespec

KUHN, NINJA, BEASTS = "games/kuhn_poker.game", "games/fruit_ninja.game", "tables/beasts.game"
GAMESPEC = [sys.executable, "-m", "gamespec"]


def run(line, status=0):
    done = subprocess.run([*GAMESPEC, *line.split()], input="", capture_output=True, encoding="utf-8")
    assert done.returncode == status, (line, done.stderr)
    return json.loads(done.stdout) if "--json" in line else done.stdout


def has(data, keys):
    """A later release may add keys."""
    assert set(keys.split()) <= set(data), set(keys.split()) - set(data)
    return data


def rows_of(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def use_matches():
    match = gamespec.load("games/six_nimmt.game", 2).start(1)
    assert (match.waiting, match.to_move) == ((0, 1), 0)
    match.play(match.moves(seat=1)[0], seat=1)
    assert match.waiting == (0,)
    match = gamespec.load("features/subsets.game").start(1)
    match.play("pay ...")
    assert "pay 2 ..." in map(str, match.moves())
    match = match.game.start(1)
    match.play("pay 5 2")
    assert has(match.log()[-1], "type pieces from zone under")["type"] == "put" and match.to_move == 1
    match = gamespec.load("variants/hanabi_rivals.game").start(1)
    assert match.view(0)["zones"]["discards"] == "?"
    match, bot = gamespec.load("games/fruit_spy_three_rounds.game").start(1), gamespec.bot("random", 1)
    while match.view()["variables"]["round"] == 1:
        match.play(bot.choose(match))
    has(next(entry for entry in match.log() if entry["type"] == "reset"), "zone pieces")
    Path("doubtful.csv").write_text("Animal,Power,Can fly\nGiant,9,yes\n")
    Path("doubtful.game").write_text(f'game "D" extends "{BEASTS}"\nadd Card from "doubtful.csv" to deck\n')
    with warnings.catch_warnings(record=True, action="always") as said:
        gamespec.load("doubtful.game")
    assert any(issubclass(warning.category, UserWarning) for warning in said)


def use_bots():
    rules = 'strategy bold:\n  prefer bet, call\nmeasure "won" per Player = chips[player]\n'
    Path("rule.game").write_text(f'game "R" extends "{KUHN}"\n{rules}')
    game = gamespec.load("rule.game")
    assert str(gamespec.bot("bold", seed=1, game=game).choose(game.start(1))) == "bet"
    match = gamespec.load(KUHN).start(1)
    assert gamespec.bot("quick", 1).choose(match) in match.moves()
    figures = gamespec.simulate(game, seats=["bold", "random"], rotate=True, games=40, engine="interpreter").figures
    has(figures, "beats:bold:random bot_share:bold bot:bold:move:bet measure:won[P1]")
    figures = gamespec.simulate("games/pig.game", options={"goal": 20}, games=40, engine="interpreter").figures
    has(figures, " ".join(f"{part}:move:roll" for part in ("winners", "losers", "edge", "early", "middle", "late")))
    has(figures, "edge:early:move:roll")


def use_the_lab():
    result = gamespec.simulate(KUHN, games=10, each_game="games.csv")
    assert has(rows_of("games.csv")[9], "game seed result winners bot:P1")["result"] == "finished"
    gamespec.simulate("games/the_resistance.game", games=2, engine="interpreter", each_game="sides.csv")
    has(rows_of("sides.csv")[0], "team:P1")
    teams = gamespec.simulate("games/fruit_ninja_teams.game", games=2, engine="interpreter", workers=1)
    assert result.games == 10 and "team_share:P1+P3" in teams.figures
    how = {"players": 2, "options": {"ante": 2}, "rotate": True, "seed": 3, "move_limit": 50, "engine": "interpreter"}
    worths = gamespec.weigh(KUHN, games=100, seats="random", workers=1, scheduler=None, progress=False, **how)
    assert (worths.games, worths.partial) == (100, False) and worths.rows and str(worths)
    assert {choice["verb"] for choice in worths.to_dict()["choices"]} == {"check", "bet", "fold", "call"}
    worths.save("worths.csv")
    has(rows_of("worths.csv")[0], "verb argument offered taken worth worth_when_taken_low worth_when_taken_high")


def use_other_libraries():
    game = gamespec.to_openspiel(gamespec.load(KUHN))
    assert (game.max_game_length(), game.min_utility(), game.max_utility()) == (3, -2, 2)
    assert game.get_type().provides_information_state_tensor
    assert gamespec.to_openspiel(gamespec.load("games/pig.game"), move_limit=20).max_game_length() == 20
    env = gamespec.to_pettingzoo(gamespec.load("games/tic_tac_toe.game"), move_limit=1)
    env.reset(seed=1)
    env.step(0)
    assert all(env.truncations.values())
    flow = gamespec.to_networkx(gamespec.load("games/coup.game"))
    assert "action claims" in flow and any("uses" in edge for *_, edge in flow.edges(data=True))
    assert any("part_of" in node for node in flow.nodes.values())


def use_the_commands_for_authors():
    game = has(run("list doubtful.game --json"), "name title players languages doc options pieces tables")
    has(game["pieces"][0], "zone kind face count")
    table = has(game["tables"][-1], "file zone kind heading_rows piece_rows skipped_rows columns defaults warnings")
    has(table["columns"][0], "column heading field counts")
    has(table["warnings"][0], "check message hint")
    has(run(f"list {KUHN} --json")["options"][0], "name value assumed doc")
    assert has(run(f"check {KUHN} --sensible --games 10 --json"), "passed findings unreadable")["passed"]
    finding = run("check doubtful.game --strict --games 2 --json", status=1)["findings"][0]
    has(finding, "game check severity file line column message hint notes players seed match")
    changes = "zone hand: open\nrename pot to kitty\nreplace var chips per Player = 0: private\n"
    Path("wrong.game").write_text(f'game "W" extends "{KUHN}"\n{changes}')
    tested = has(run("test wrong.game --coverage --json", status=1), "passed games")["games"][0]
    failed = next(test for test in has(tested, "game passed tests untested")["tests"] if not test["passed"])
    has(failed, "name passed inherited file line column message")
    difference = has(run(f"diff {KUHN} wrong.game --json"), "old new same_rules changes rewordings renames")
    assert {has(change, "kind how subject old new")["how"] for change in difference["changes"]} == {"changed"}
    assert any("remarks" in change for change in difference["changes"])
    has(difference["renames"][0], "kind old new")
    assert run(f"graph {KUHN} --heat --seats quick --games 10")


def use_the_commands_of_the_lab():
    figures = run(f"simulate {KUHN} --games 10 --seats quick,random --each-game each.csv --json")
    has(figures, "game players options games partial seed engine mean_choices errors too_long notes command failures")
    figure = has(figures["figures"]["choices"], "value interval games meaning spread")
    assert has(figure["spread"], "least low median high most") and len(rows_of("each.csv")) == 10
    lab = "--games 100 --seats random --players 2 --set ante=2 --rotate --seed 1 --move-limit 50 --workers 1 --json"
    worths = run(f"weigh {KUHN} {lab} --engine interpreter --output worths.json -o worths.html")
    has(worths, "game players options seed engine partial command answer notes games trials errors too_long")
    has(worths, "failed_trials failures unit too_rare never_offered")
    choice = has(worths["choices"][0], "verb argument parameter offered taken forced trials worth worth_interval")
    has(choice, "worth_when_taken worth_when_taken_interval verdicts")
    has(worths["dealt"][0], "piece kind dealt trials worth worth_interval verdicts")
    assert worths["unit"] == "payoff" and Path("worths.html").stat().st_size
    assert "--scheduler" in run(f"weigh {KUHN} --scheduler tcp://127.0.0.1:8786 --help")
    solo = run(f"compare {NINJA} games/fruit_ninja_solo.game --games 2 --engine interpreter --workers 1 --json")
    assert [one["players"] for one in has(solo, "partial notes command variants")["variants"]] == [2, 1]
    swept = gamespec.sweep(KUHN, {"ante": [1, 2]}, target="fair", games=10, engine="interpreter").to_dict()
    has(has(swept, "game partial targets notes command points best")["points"][0], "settings targets")


def use_the_printer():
    sheets = "--paper letter --size mini --sheets two-sided --shift-backs 1,0 --low-ink"
    run(f"print {KUHN} -o kit.pdf {sheets} --players 2 --set ante=2 --lang en")
    assert Path("kit.pdf").read_bytes().startswith(b"%PDF")
    for size, sheets in (("poker", "folded"), ("bridge", "fronts"), ("euro", "fronts")):
        run(f"print {KUHN} -o {size}.pdf --only cards --paper a4 --size {size} --sheets {sheets}")
    run(f"print {KUHN} --output shop --for print-shop --size square")
    assert Path("shop", has(rows_of("shop/order.csv")[2], "front back count width_mm height_mm")["front"]).exists()
    run(f"print {KUHN} -o simulator --for tabletop-simulator --size tarot")
    assert json.loads(Path("simulator/saved-object.json").read_text(encoding="utf-8"))["ObjectStates"]
    run(f"print wrong.game --diff {KUHN} --only rules -o changes.md")
    run(f"print {KUHN} -o rules.html")
    assert Path("changes.md").stat().st_size and Path("rules.html").stat().st_size


def use_the_server():
    """Its data is from the release, so the invitations in it are as old as that."""
    serving = [*GAMESPEC, "serve", KUHN, "pig", "--host", "127.0.0.1", "--port", "0", "--data", "server", "--new-key"]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    tables = json.loads(Path("server/tables.json").read_text(encoding="utf-8"))["tables"]
    with subprocess.Popen(serving, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            origin = re.search(r"(http://127\.0\.0\.1:\d+)/#key=\S", server.stdout.readline())[1]
            assert opener.open(origin).status == 200
            for table in tables:
                assert table["title"] in opener.open(origin + table["invitation"]).read().decode()
        finally:
            server.terminate()
    assert "Too easy?" in run("replay matches/served_with_remarks.json")


if __name__ == "__main__":
    for name, part in list(globals().items()):
        if name.startswith("use_"):
            part()
    print("All is as it was.")
