"""How well `search` plays at its default strength, by each game's own yardstick. This takes about two hours."""

from collections.abc import Iterator

import gamespec
from benchmarks.perfect_yahtzee import expected_score
from benchmarks.rows import Row, row_of_mean
from benchmarks.strategies import RULES_OF_THUMB
from benchmarks.yardsticks import exploitability, share_against_mcts, share_against_perfect_pig
from gamespec.game import Game
from gamespec_compiler.analysis.aims import has_no_rivals

# No other game has had a say in the bots' settings.
TUNED_ON = {"Battleship", "Can't Stop", "Connect Four", "Dominion", "Fruit Ninja", "Fruit Spy", "Hanabi"}
TUNED_ON |= {"Hex", "Kuhn Poker", "Tic-tac-toe", "Yahtzee"}
# Against each rule of thumb: the games to play, and the share of the wins or the score to reach.
TRIALS = {
    "plain_money": (40, 70),
    "rule_of_28": (200, 52),
    "hunter": (100, 55),
    "careful": (600, 55),
    "beginner": (400, 2.5),
}
HANABI_GAMES, YAHTZEE_GAMES, PIG_GAMES, BOARD_GAMES = 20, 60, 60, 130
SEEDS = (1_500, 150)  # for the odds at each decision of Kuhn and of Leduc poker


def measure() -> Iterator[Row]:
    for path in (path for path in RULES_OF_THUMB if path.stem in TRIALS):
        yield result("search", gamespec.load(path), path.stem, *TRIALS[path.stem])
    yield result("search", gamespec.load("hanabi"), "search", HANABI_GAMES, at_least=15)
    yield at_yahtzee("search", YAHTZEE_GAMES, at_least=220)
    yield against_perfect_pig("search", PIG_GAMES, at_least=49)
    yield from at_poker("search", SEEDS, at_most=(0.04, 0.4))
    for name in ("connect_four", "othello", "hex"):
        yield against_mcts(name, BOARD_GAMES)


def result(bot: str, game: Game, rival: str, games: int, at_least: float | None = None) -> Row:
    """One such bot among that rival, in each seat in turn. Where nobody is a rival, its score."""
    if has_no_rivals(game.graph):
        score = gamespec.simulate(game, seats=bot, games=games, seed=1).figures["score:P1"]
        return Row(f"{_name(game)}: score", score.value, "", at_least, detail=_interval(score.interval, games))
    seats = [bot, *[rival] * (game.players - 1)]
    figures = gamespec.simulate(game, seats=seats, rotate=True, games=games, seed=1).figures
    if not game.graph.payoff:
        share = figures[f"bot_share:{bot}"]
        detail = _interval([100 * end for end in share.interval], games)
        return Row(f"{_name(game)}: wins against {rival}", 100 * share.value, "%", at_least, detail=detail)
    own, theirs = figures[f"bot_payoff:{bot}"], figures[f"bot_payoff:{rival}"].value
    stretch = game.players / (game.players - 1)  # what one gains, the others lose
    detail = _interval([own.value - theirs + (end - own.value) * stretch for end in own.interval], games)
    return Row(f"{_name(game)}: payoff above {rival}", own.value - theirs, "", at_least, detail=detail)


def at_yahtzee(bot: str, games: int, at_least: float | None = None) -> Row:
    return row_of_mean("Yahtzee: score", [expected_score(bot, seed) for seed in range(games)], "", at_least)


def against_perfect_pig(bot: str, games: int, at_least: float | None = None) -> Row:
    shares = [100 * share_against_perfect_pig(bot, seed) for seed in range(games)]
    return row_of_mean(f"{_name(gamespec.load('pig'))}: wins against perfect play", shares, "%", at_least)


def at_poker(bot: str, seeds: tuple[int, int], at_most: tuple[float | None, ...] = (None, None)) -> Iterator[Row]:
    for name, count, most in zip(("kuhn_poker", "leduc_poker"), seeds, at_most, strict=True):
        yield Row(f"{_name(gamespec.load(name))}: exploitability", exploitability(name, bot, count), "", at_most=most)


def against_mcts(name: str, games: int) -> Row:
    shares = [100 * share_against_mcts(name, "search", seed) for seed in range(games)]
    return row_of_mean(f"{_name(gamespec.load(name))}: wins against OpenSpiel's MCTS", shares, "%", at_least=65)


def _name(game: Game) -> str:
    title = game.title.removesuffix(" with a Rule of Thumb")
    return title if title in TUNED_ON else f"{title} (unseen)"


def _interval(ends: list[float] | tuple[float, float], games: int) -> str:
    return f"{ends[0]:.2f} to {ends[1]:.2f} over {games:,} games"
