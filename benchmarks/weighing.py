"""`gamespec weigh`: whether it finds the cards that were planted among 90, and whether its intervals are honest."""

import json
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import gamespec
from benchmarks.rows import Row
from benchmarks.simulating import run_command

MARKET = """\
game "Market"
players 2
enum Name: {names}
piece Card named "{{name}}":
  name: Name
  cost: Number
  points: Number
  income: Number
zone deck of Card: hidden
{cards}
zone market of Card: open
zone estate of Card per Player: open
zone discards of Card: open
var coins per Player = 3
var turn: Player = P1
var turns = 0
def score(p: Player) = sum(card.points for card in estate[p])
state setup:
  shuffle deck
  put top(deck, 5) on market
  -> shopping
state shopping:
  coins[turn] += 2 + sum(card.income for card in estate[turn])
  turn chooses:
    buy(card in market) if card.cost <= coins[turn]:
      coins[turn] -= card.cost
      put card on estate[turn]
    save: coins[turn] += 1
  put bottom(market) on discards
  put top(deck, 5 - count(market)) on market
  turns += 1
  if turns == {turns}: end: highest score wins
  turn = after(turn)
  -> shopping
"""
# By cost, points and income. Any other card is worth about what it costs.
PLANTED = {"dragon": (3, 12, 0), "pebble": (4, 0, 0), "castor": (4, 5, 0), "pollux": (4, 5, 0)}

CLIMB = """\
game "Climb"
players 2
var height per Player = 0
var die: 1 to 4 = 1
var turn: Player = P1
var turns = 0
def score(p: Player) = height[p]
state climbing:
  turn chooses:
    rest: height[turn] += 1
    leap(rungs in 2 to 4):
      roll die
      height[turn] = height[turn] + rungs if die >= rungs else max(0, height[turn] - 1)
  turns += 1
  if turns == 8 or height[turn] >= 6: end: highest score wins
  turn = after(turn)
  -> climbing
"""
_MOVES = (1, 2, 3, 4)  # of Climb, by their rungs
_Heights = tuple[int, int]  # the chooser's first


def market_with(cards: int) -> str:
    random, rows = Random(1), dict(PLANTED)
    while len(rows) < cards:
        cost = random.randint(1, 9)
        income = random.choice([0, 0, 1]) * (cost > 2)
        rows[f"card_{len(rows)}"] = cost, max(1, cost + random.randint(-1, 1) - 2 * income), income
    lines = (f"  Card(name={name}, cost={row[0]}, points={row[1]}, income={row[2]})" for name, row in rows.items())
    return MARKET.format(names=", ".join(rows), cards="\n".join(lines), turns=min(30, cards // 6 * 2))


def exact_worths_of_climb() -> dict[tuple[str, str | None], float]:
    """Between random players, by going through every way that a game can go."""

    def outcomes(heights: _Heights, rungs: int) -> list[tuple[_Heights, float]]:
        """As the next chooser has them."""
        (own, other), odds = heights, (5 - rungs) / 4
        return [((other, own + rungs), odds), ((other, max(0, own - 1)), 1 - odds)]

    def is_over(heights: _Heights, turns: int) -> bool:
        return turns == 8 or max(heights) >= 6

    @cache
    def share(heights: _Heights, turns: int, moves: tuple[int, ...]) -> float:
        if is_over(heights, turns):
            return (heights[0] > heights[1]) + (heights[0] == heights[1]) / 2
        ways = [way for rungs in moves for way in outcomes(heights, rungs)]
        return sum(odds * (1 - share(after, turns + 1, _MOVES)) for after, odds in ways) / len(moves)

    visits: dict[tuple[_Heights, int], float] = {((0, 0), 0): 1.0}
    for turns in range(8):
        for (heights, _), odds in [visit for visit in visits.items() if visit[0][1] == turns]:
            for after, chance in (way for rungs in _MOVES for way in outcomes(heights, rungs)):
                if not is_over(after, turns + 1):
                    visits[after, turns + 1] = visits.get((after, turns + 1), 0) + odds * chance / len(_MOVES)

    def worth(*own: int) -> float:
        others = tuple(rungs for rungs in _MOVES if rungs not in own)
        return sum(odds * (share(*at, own) - share(*at, others)) for at, odds in visits.items()) / sum(visits.values())

    return {("rest", None): worth(1), ("leap", None): worth(2, 3, 4)} | {("leap", str(n)): worth(n) for n in (2, 3, 4)}


def coverage(game: gamespec.Game, runs: int, games: int) -> float:
    """The share of the intervals of Climb that hold the exact worth."""
    exact, holds = exact_worths_of_climb(), Counter[bool]()
    for seed in range(runs):
        for choice in gamespec.weigh(game, seats="random", games=games, seed=seed, workers=1).to_dict()["choices"]:
            low, high = choice["worth_interval"]
            holds[low <= exact[choice["verb"], choice["argument"]] <= high] += 1
    return holds[True] / holds.total()


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        market, climb, saved = (Path(folder) / name for name in ("market.game", "climb.game", "found.json"))
        market.write_text(market_with(90), encoding="utf-8")
        climb.write_text(CLIMB, encoding="utf-8")
        run = run_command(folder, "weigh", market, "-o", saved)
        cards: list[dict[str, Any]] = [one for one in json.loads(saved.read_bytes())["choices"] if one["argument"]]
        places = {card["argument"]: at for at, card in enumerate(cards, 1)}
        yield Row("90 cards, with learning and compiling", run.seconds, "s", at_most=120)
        yield Row("the place of the card that is too strong", places["dragon"], "", at_most=1)
        yield Row("the place of the useless one", places["pebble"], "", at_least=86)
        twins = [cards[places[name] - 1] for name in ("castor", "pollux")]
        reach = sum(twin["worth_interval"][1] - twin["worth"] for twin in twins)
        gap, verdicts = abs(twins[0]["worth"] - twins[1]["worth"]), [twin["verdicts"] for twin in twins]
        yield Row("the gap between identical cards, over their ±", gap / reach, at_most=1, detail=f"{verdicts}")
        random_play = ("weigh", market, "--seats", "random", "--games")
        _, short, long = (run_command(folder, *random_play, games) for games in ("1", "10000", "100000"))
        yield Row("memory for ten times the games", long.megabytes / short.megabytes, at_most=1.15)
        for games in (20, 200, 2_000):
            share = coverage(gamespec.load(climb), 400, games)
            yield Row(f"intervals that hold the exact worth, after {games:,} games", 100 * share, "%", at_least=93)
