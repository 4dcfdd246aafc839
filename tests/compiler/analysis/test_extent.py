"""Rough play: it finds a bound for the usual shapes of game, and never one that is too small."""

import bisect
import math
import random
from contextlib import suppress

import pytest

import gamespec
from gamespec_compiler.analysis.access import Store
from gamespec_compiler.analysis.extent.estimate import estimate_extent
from gamespec_compiler.analysis.extent.origins import Origins
from gamespec_compiler.analysis.extent.paths import TooLarge
from gamespec_compiler.analysis.extent.play import RoughPlace, RoughPlay, Sketch
from gamespec_compiler.analysis.extent.ranges import find_ranges
from gamespec_compiler.analysis.extent.steering import Steering
from gamespec_compiler.analysis.extent.values import YES, RoughValues, SomePiece, exactly, length
from gamespec_compiler.graph.types import Sort
from tests.language.specs import FEATURES
from tests.native.random_specs import load_random_spec, spread_over_specs
from tests.specs import SKETCHES

IN_PARTS = [
    path for path in FEATURES if path.stem in ("asking_inside", "at_once", "changing_things", "subsets", "whens")
]


def pytest_generate_tests(metafunc):
    spread_over_specs(metafunc, quick=4, slow=20)


def game_with(load_text, move, more=""):
    body = "".join(f"\n      {line}" for line in move.split("; ")[1:])
    return load_text(f"""game "Shape"
players 2
grid Cell: 5 by 5
piece Card:
  value: Number
zone deck of Card: hidden
  Card(value=-3 to 16)
zone pile of Card: open
piece Coin
zone hand of Coin per Player: private
  4 Coin
zone bank of Coin: open
var held: Card?
var board: Player? per Cell
var used: Flag per Player, Cell
var turn: Player = P1
var cursor: Cell
var round = 0
var prize = 0
var die: 1 to 6
def is_free(cell: Cell) = board[cell] == none
{more}
state play:
  turn chooses:
    {move.split("; ")[0]}:{body}
      turn = after(turn)
      -> play
""")


@pytest.mark.parametrize(
    ("move", "longest"),
    [
        ("go; round += 1; if round == 12: end: draw", 12),
        ("go; roll die; round += die; if round >= 30: end: draw", 30),
        ("go; round += 1; if round == 12 or top(deck).value == 3: end: draw", 12),
        ("go; deal 2 from deck to pile; if count(deck) < 4: end: draw", 9),
        ("go(card in deck); put card on pile; if deck == []: end: draw", 20),
        ("go(a in deck, b in deck); put a on pile; put b on pile; if count(deck) == 0: end: draw", 10),
        ("go(c in Cell) if is_free(c); board[c] = turn", 25),
        ("go(c in Cell) if not used[turn, c]; used[turn, c] = yes", 50),
        ("go(c in [one for one in Cell if is_free(one)]); board[c] = turn", 25),
        ("go; board[first(c for c in Cell if is_free(c))] = turn", 25),
        ("go(c in [one for one in Cell if not used[turn, one]]); used[turn, c] = yes", 50),
        ("go(cards in 2 to 5 of deck); put cards on pile", 10),
        ("go(n in 1 to 2, cards in 4 of deck); put cards on pile; if count(deck) == 0: end: draw", 5),
        ("go; round += 1; P1 may:;   help: prize = 1; if round == 4: end: draw", 8),
        ("go; each p in Player chooses at once:;   pay(coin in hand[p]): put coin on bank", 13),
        # Each of these can go on for ever.
        ("go(c in [one for one in Cell if not used[P1, one]]); used[turn, c] = yes", None),
        ("go(cards in up to 5 of deck); put cards on pile", None),
        ("go(card in deck); if round == 0: held = card; round = 1; put held on pile", None),
        ("go; roll die; if die == 6: end: draw", None),
        ("go; round += 1; if round == 12: round = 0", None),
        ("go(card in deck); put card on pile; if count(deck) == 0: put pile on deck", None),
        ("go(card in deck); put card on pile; put card on deck", None),
        ("go(card in deck); put deck on pile; put card on deck", None),
        ("go(c in Cell); board[c] = turn", None),
        ("go(c in Cell) if is_free(c) or c == a1; board[c] = turn", None),
        ("go(c in Cell) if not is_free(c) or round == 0; board[c] = turn", None),
        ("go(c in Cell) if is_free(c); board[after(c)] = turn", None),
        ("go(c in Cell) if is_free(c); board[c] = turn; board[after(c)] = none", None),
        ("go(c in Cell) if is_free(c); board[c] = board[after(c)]", None),
        ("go(c in Cell) if is_free(c); if c != a1: board[c] = turn", None),
        ("go if is_free(cursor); cursor = b1; board[cursor] = turn; cursor = a1", None),
    ],
)
def test_the_longest_match_of_a_shape_of_game(load_text, move, longest):
    game = game_with(load_text, move.replace("; ", "; if prize < 0: end: draw; ", 1))
    assert estimate_extent(game.graph).moves == longest


@pytest.mark.parametrize(
    ("move", "payoff", "expected"),
    [
        ("go; roll die; if die < 6: -> play; prize = 3 if turn == P1 else -5; end: draw", "prize", (-5, 3)),
        ("go; roll die; prize += die; round += 1; if round == 4: end: draw", "prize", (4, 24)),
        ("go; deal 1 from deck to pile; if count(deck) == 0: end: draw", "sum(c.value for c in pile)", (-6, 136)),
        ("go; roll die; prize += die; if die == 1: end: draw", "prize", (0, 2**31 - 1)),
    ],
)
def test_the_range_of_a_payoff(load_text, move, payoff, expected):
    move = move.replace("; end: draw", "; if die == 6: end: draw")
    game = game_with(load_text, move, f"def payoff(p: Player) = {payoff}")
    assert estimate_extent(game.graph).payoffs == expected


def test_rolling_again_without_a_decision_bounds_the_moves_but_not_the_picks(load_text):
    tie_break = "state tie:\n  roll die\n  if die == 1: -> tie\n  end: draw"
    game = load_text(f'game "Tie"\nplayers 1\nvar die: 1 to 6\nstate play:\n  P1 chooses:\n    go: -> tie\n{tie_break}')
    assert estimate_extent(game.graph)[:2] == (1, math.inf)


def test_a_long_chain_of_conditions_is_followed(load_text):
    chain = "; ".join(f"else if round == {-at}: round = 0" for at in range(2, 300))
    game = game_with(load_text, f"go; if round == -1: round = 0; {chain}; round += 1; if round == 5: end: draw")
    assert estimate_extent(game.graph).moves == 5


def test_games_that_are_far_too_large_to_walk():
    whist = next(path for path in SKETCHES if path.stem == "whist")
    games = ("connect_four", "hex", "othello", "yahtzee", "sushi_go", whist)
    assert [estimate_extent(gamespec.load(game).graph).moves for game in games] == [42, 121, 128, 41, 60, 52]


def held_in(game, p, store):
    layout = game.program.layout
    if store.sort == "zone":
        return [len(pile) for pile in p.piles[layout.first_pile[store.number] : layout.first_pile[store.number + 1]]]
    return p.cells[layout.first_cell[store.number] : layout.first_cell[store.number + 1]]


def sketch_of(game, p, stores):
    def rough(value, store):
        if isinstance(value, tuple):
            return tuple((rough(item, store), YES) for item in value)
        if store.sort == "variable" and game.graph.variables[store.number].type.sort is Sort.PIECE:
            return SomePiece(frozenset([pile_of(game, p, value)]) if value >= 0 else None)
        return exactly(value)

    return Sketch({one: tuple(rough(value, one) for value in held_in(game, p, one)) for one in sorted(stores)}, {})


def pile_of(game, p, piece):
    zone = bisect.bisect_right(game.program.layout.first_pile, p.where[piece]) - 1
    return zone, p.where[piece] - game.program.layout.first_pile[zone]


def allows(rough, value):
    if isinstance(rough, SomePiece):
        return True  # where it lies shows in the sizes of the piles, once it is moved
    if not isinstance(value, tuple):
        return rough.low <= value <= rough.high
    return allows(length(rough), len(value)) and all(any(allows(one, item) for one, _ in rough) for item in value)


def covers(game, place, p, stores):
    if place is None or p.chooser is None:
        return place is None and p.chooser is None
    pairs = (pair for one in stores for pair in zip(place.sketch.stores[one], held_in(game, p, one), strict=True))
    return place.state == p.state and all(allows(*pair) for pair in pairs)


def assert_real_steps_are_rough_ones(game, seed):
    """Whichever variables and zones are followed."""
    graph, rng, checked = game.graph, random.Random(seed), 0
    every = [Store("zone", at) for at in range(len(graph.zones))]
    every += [Store("variable", at) for at in range(len(graph.variables))]
    ranges = find_ranges(graph, Origins(graph), 10**7).variables
    match = game.start(seed)
    while not match.over and len(match.turns) < 25:
        stores = frozenset(rng.sample(every, rng.choice([len(every), rng.randint(0, len(every))])))
        before = RoughPlace(match.position.state, sketch_of(game, match.position, stores))
        match.play_index(rng.randrange(len(match.position.choices)))
        while game.program.adding(match.position):
            match.play_index(rng.randrange(len(match.position.choices)))
        steering = Steering(stores, frozenset(range(graph.slots)), pointers=stores)
        try:
            steps = RoughPlay(RoughValues(graph, ranges, 20_000, by_face=seed % 2), steering).steps_from(before)
        except TooLarge:
            continue
        p, made = match.position, len(match.turns[-1].picks)
        assert any(covers(game, place, p, stores) and picks >= made for place, picks in steps), match.turns[-1]
        assert all(
            allows(held, value) for at, held in ranges.items() for value in held_in(game, p, Store("variable", at))
        )
        checked += 1
    return checked


def test_every_real_step_of_a_random_spec_is_a_rough_one(tmp_path, spec_number):
    game = load_random_spec(tmp_path, spec_number, most_copies=3)
    for seed in range(2):
        with suppress(gamespec.RuleError):  # many a random spec fails sooner or later
            assert_real_steps_are_rough_ones(game, seed)


@pytest.mark.slow
def test_every_real_step_of_many_random_specs_is_a_rough_one(tmp_path, spec_number):
    test_every_real_step_of_a_random_spec_is_a_rough_one(tmp_path, spec_number)


@pytest.mark.parametrize(
    "name",
    ["fruit_ninja", "fruit_spy", "hearts", "perudo", *SKETCHES, *IN_PARTS],
    ids=lambda name: getattr(name, "stem", name),
)
def test_every_real_step_of_a_game_is_a_rough_one(name):
    assert assert_real_steps_are_rough_ones(gamespec.load(name), 1)
