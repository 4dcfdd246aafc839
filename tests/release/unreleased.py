"""A user's program that uses what has become public since the last release. The next release freezes it."""

import subprocess
import sys
import tempfile
import urllib.request

import gamespec


def command(*words):
    return subprocess.run([sys.executable, "-m", "gamespec", *words], capture_output=True, text=True, check=True).stdout


match = gamespec.load("six_nimmt", 2).start(1)
assert match.waiting == (0, 1)
match.play(match.moves(1)[0], 1)
assert match.waiting == (0,)

dominion = gamespec.load("dominion")
assert gamespec.bot("big_money", 1, game=dominion).choose(dominion.start(1)) in dominion.start(1).moves()

kuhn = gamespec.load("kuhn_poker").start(1)
assert gamespec.bot("quick", 1).choose(kuhn) in kuhn.moves()
assert '"passed": true' in command("check", "kuhn_poker", "--sensible", "--games", "10", "--json")
assert "quick" in command("graph", "kuhn_poker", "--heat", "--seats", "quick")
with tempfile.TemporaryDirectory() as folder:
    command("simulate", "kuhn_poker", "--games", "10", "--each-game", f"{folder}/games.csv")
    gamespec.simulate("kuhn_poker", games=10, each_game=f"{folder}/games.csv")
    assert "Players: 1 in place of 2." in command("compare", "fruit_ninja", "fruit_ninja_solo", "--games", "5")
    printing = ("print", "kuhn_poker", "--size", "mini", "--low-ink")
    command(*printing, "-o", f"{folder}/kit.pdf", "--paper", "letter", "--sheets", "two-sided", "--shift-backs", "1,0")
    command(*printing, "-o", f"{folder}/shop", "--for", "print-shop", "--only", "cards")
    command("print", "fruit_spy_open", "--diff", "fruit_spy", "-o", f"{folder}/rules.md")
weighed = gamespec.weigh("kuhn_poker", seats="random", games=100)
assert (weighed.games, weighed.partial, len(weighed.rows)) == (100, False, 7)
assert weighed.to_dict()["choices"][0].keys() >= {"verb", "argument", "offered", "taken", "worth", "worth_interval"}
assert '"dealt"' in command("weigh", "kuhn_poker", "--games", "100", "--json")
with tempfile.TemporaryDirectory() as folder:
    serving = ("serve", "kuhn_poker", "pig", "--host", "127.0.0.1", "--port", "0", "--data", folder)
    with subprocess.Popen([sys.executable, "-m", "gamespec", *serving], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(word for word in server.stdout.readline().split() if word.startswith("http://127.0.0.1:"))
            assert urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address).status == 200
        finally:
            server.terminate()
print("All is as it was.")
