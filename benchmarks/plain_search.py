"""Both bots beside a plain tree search with random playouts, in every bundled game. It needs the git history.

That search is the one of release 1.0.0, as it stood when it could play all of today's games.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean

import gamespec
from benchmarks.history import checked_out, using
from benchmarks.rows import Row, row_of_mean
from gamespec.files.library import bundled_games
from gamespec.game import Game
from gamespec_compiler.analysis.aims import has_no_rivals

COMMIT = "3fcff4a90d11b4af5795cb0a32a1584911042b7e"
SECONDS = 40  # of processor time for one figure, as far as these allow:
FEWEST_DEALS, MOST_DEALS = 2, 4_000
LONGEST = 1_000  # choices, after which a match is a draw

Player = Callable[[gamespec.Match], gamespec.Move | str]

_MIRROR = """
import sys, time, gamespec
game = gamespec.load(sys.argv[1])
for line in sys.stdin:
    bot, seed, *moves = line.rstrip("\\n").split("\\t")
    start = time.process_time()
    if bot == "start":
        match = game.start(int(seed))
        continue
    for move in moves:
        match.play(move)
    print(gamespec.bot(bot, int(seed)).choose(match), time.process_time() - start, sep="\\t", flush=True)
"""


class PlainSearch:
    """Its process follows the same match, since a seed gives the same deal in every version."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process, self._match, self._told, self.seconds = process, None, 0, 0.0

    def choose(self, bot: str, match: gamespec.Match) -> str:
        if match is not self._match:
            self._match, self._told = match, 0
            print("start", match.seed, sep="\t", file=self._process.stdin)
        moves, self._told = (turn.move for turn in match.turns[self._told :]), len(match.turns)
        print(bot, match.seed, *moves, sep="\t", file=self._process.stdin, flush=True)
        move, seconds = self._process.stdout.readline().split("\t")
        self.seconds += float(seconds)
        return move


@contextmanager
def plain_search(root: Path, name: str) -> Iterator[PlainSearch]:
    command, pipe = [sys.executable, "-P", "-c", _MIRROR, name], subprocess.PIPE
    with subprocess.Popen(command, env=using(root), stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        yield PlainSearch(process)


def measure(names: list[str] | None = None) -> Iterator[Row]:
    beaten = list[bool]()
    with checked_out(COMMIT) as root:
        for name in names or bundled_games():
            game = gamespec.load(name)
            with plain_search(root, name) as plain:
                yield from _against_random(name, game, plain)
                if not has_no_rivals(game.graph):
                    yield (row := _quick_against(name, game, plain))
                    beaten.append(row.value > 0)
    yield Row("games in which quick beats plain search:300", 100 * sum(beaten) / max(1, len(beaten)), "%", at_least=67)


def _against_random(name: str, game: Game, plain: PlainSearch) -> Iterator[Row]:
    seconds = list[float]()

    def search(match: gamespec.Match) -> gamespec.Move:
        start, move = time.process_time(), gamespec.bot("search", match.seed).choose(match)
        seconds.append(time.process_time() - start)
        return move

    gamespec.simulate(game, seats="quick", games=1, workers=1)  # which learns
    for title, player in (("search", search), ("plain search", lambda match: plain.choose("search", match))):
        gains = [own for own, _ in _results(game, player, None, plain)]
        yield row_of_mean(f"{name}: {title} among random", gains, each="deals")
    yield Row(f"{name}: the slowest move of search", max(seconds), "s", at_most=1)


def _quick_against(name: str, game: Game, plain: PlainSearch) -> Row:
    def quick(match: gamespec.Match) -> gamespec.Move:
        return gamespec.bot("quick", match.seed * LONGEST + len(match.turns)).choose(match)

    results = _results(game, quick, lambda match: plain.choose("search:300", match), plain)
    edges = [own - others for own, others in results]
    return row_of_mean(f"{name}: quick's edge over plain search:300", edges, each="deals")


def _results(game: Game, player: Player, rival: Player | None, plain: PlainSearch) -> list[tuple[float, float]]:
    """What the player and the others got from each deal. It is played from every seat, so its luck cancels out."""
    found, end = list[tuple[float, float]](), time.process_time() + plain.seconds + SECONDS
    seats = range(1 if has_no_rivals(game.graph) else game.players)
    while len(found) < MOST_DEALS and (len(found) < FEWEST_DEALS or time.process_time() + plain.seconds < end):
        owns, others = zip(*(_result(game, len(found), seat, player, rival) for seat in seats), strict=True)
        found.append((fmean(owns), fmean(others)))
    return found


def _result(game: Game, seed: int, seat: int, player: Player, rival: Player | None) -> tuple[float, float]:
    """With no rival, the others play at random."""
    match, random = game.start(seed), gamespec.bot("random", seed * game.players + seat)
    while not match.over and len(match.turns) < LONGEST:
        is_own = match.to_move == seat or has_no_rivals(game.graph)
        match.play((player if is_own else rival or random.choose)(match))
    gains = _gains(match)
    return gains[seat], (sum(gains) - gains[seat]) / max(1, game.players - 1)


def _gains(match: gamespec.Match) -> list[float]:
    """What bots play for: points, or else a share of the win in percent."""
    graph, seats = match.game.graph, range(match.game.players)
    if graph.payoff:
        return [match.game.program.work_out(match.position, graph.payoff, seat) for seat in seats]
    if has_no_rivals(graph):
        return list(match.scores)
    return [100 * (seat in match.winners) / (1 if graph.teams else len(match.winners) or 1) for seat in seats]
