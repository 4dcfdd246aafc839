"""The search bot."""

import numpy as np
import pytest

import gamespec
from gamespec.bots import UntaughtBot, hints, prospects, search_iterations
from gamespec.playouts.batch import Plan
from gamespec.playouts.runner import make_runner
from tests.bots.whims import give_whims
from tests.native.parity import assert_same_batches, assert_same_imagining, positions


def played(name, *moves, seed=1):
    match = gamespec.load(name).start(seed)
    for move in moves:
        match.play(move)
    return match


def shares(name, bot, games):
    game = gamespec.load(name)
    plan = Plan((bot, *["random"] * (game.players - 1)), seed=1, rotate=True)
    winners = make_runner(game, seats=plan.seats).play(plan, 0, games).winners
    return (winners >> np.arange(games) % game.players & 1) / np.bitwise_count(winners)


@pytest.mark.parametrize("name", ["serach", "search:", "search:0", "search:-5", "search:1e3", "search:1000001", "", 3])
def test_a_wrong_name_is_refused(name):
    with pytest.raises(gamespec.UsageError, match="`search:"):
        gamespec.bot(name)


def test_a_name_gives_the_iterations():
    assert [search_iterations(name) for name in ("random", "search:1", "search:1000000")] == [0, 1, 10**6]


def test_no_move_is_chosen_after_the_end():
    match = played("kuhn_poker", "bet", "fold")
    for ask in (gamespec.bot("search").choose, hints):
        with pytest.raises(gamespec.IllegalMove):
            ask(match)


@pytest.mark.parametrize("name", ["fruit_ninja", "fruit_spy", "kuhn_poker", "liars_dice"])
def test_the_move_does_not_depend_on_what_is_hidden(name):
    checked = 0
    for match in positions(gamespec.load(name), seed=2, every=4, most=24):
        move = gamespec.bot("search:100", seed=7).choose(match)
        for seed in range(2):
            other = match.imagine(match.to_move, seed)
            assert gamespec.bot("search:100", seed=7).choose(other) == move
            checked += other.view() != match.view()
    assert checked


def test_the_seed_of_the_match_does_not_help(load_text):
    game = load_text("""
        game "Guess"
        players 2
        piece Card:
          rank: Number
        zone deck of Card: hidden
          Card(rank=1 to 10)
        state setup:
          shuffle deck
          -> guess
        state guess:
          P1 chooses:
            guess(rank in 1 to 10):
              if rank == top(deck).rank: end: P1 wins
              end: P2 wins
    """)
    wins = 0
    for seed in range(40):
        match = game.start(seed)
        match.play(gamespec.bot("search:10", seed).choose(match))
        wins += match.winners == (0,)
    assert wins < 12


@pytest.mark.parametrize("name", ["fruit_spy", "liars_dice", "kuhn_poker"])
def test_both_engines_seat_it_alike(name):
    game = gamespec.load(name)
    assert_same_batches(game, 4, seats=("search:40", "random", "search:9")[: game.players], rotate=True)


@pytest.mark.slow
@pytest.mark.optimised
def test_it_never_loses_at_tic_tac_toe():
    assert shares("tic_tac_toe", "search:2000", 30).min() > 0


def test_among_moves_that_draw_it_sets_a_trap(load_text):
    match = load_text("""
        game "Snares"
        players 2
        var snares = 0
        state play:
          P1 chooses:
            lay(number in [0, 9]): snares = number
          P2 chooses:
            walk(path in 1 to 10):
              if path <= snares: end: P1 wins
              end: draw
    """).start(1)
    give_whims(match.game)
    found = {str(move): chance for move, chance in hints(match)}
    assert found["lay 9"] > found["lay 0"] + 0.005


@pytest.mark.slow
def test_it_beats_random_play_at_fruit_spy(full_course):
    assert shares("fruit_spy", "search:300", 60).mean() > 0.6


def test_it_plays_for_the_payoff(load_text):
    game = load_text("""
        game "Sure or rich"
        players 2
        var chips = 0
        def payoff(p: Player) = chips if p == P1 else 0 - chips
        state play:
          P1 chooses:
            win: end: P1 wins
            earn:
              chips = 5
              end: P2 wins
    """)
    assert gamespec.bot("search", 1).choose(game.start(1)).name == "earn"
    assert [(str(move), round(chance)) for move, chance in hints(game.start(1))] == [("earn", 0), ("win", 1)]


def test_a_move_that_breaks_the_rules_does_not_starve_the_others(load_text):
    game = load_text("""
        game "Traps"
        players 2
        var n = 0
        state play:
          P1 chooses:
            crash:
              n = 1 / n
              end: P1 wins
            spin: -> spin
            lose: end: P2 wins
            win: end: P1 wins
        state spin:
          -> spin
    """)
    assert gamespec.bot("search:200", 1).choose(game.start(1)).name == "win"


def test_hints_give_the_best_move_first_with_its_chance():
    found = hints(played("tic_tac_toe", "mark a1", "mark a2", "mark b1", "mark b2"))
    chances = [chance for _, chance in found]
    assert str(found[0][0]) == "mark c1"
    assert chances == sorted(chances, reverse=True)
    assert len(chances) == 5 and chances[0] > 0.99 and chances[-1] < 0.5


@pytest.mark.slow
def test_a_lucky_cut_does_not_look_like_a_winner(full_course):
    assert all(0.4 < chance < 0.65 for _, chance in hints(played("fruit_ninja")))


SLOW_WIN = """
    game "No hurry"
    players 2
    var waits = 0
    state play:
      P1 chooses:
        wait:
          waits += 1
          if waits == 5: end: P1 wins
          -> play
        finish(n in 1 to 40): end: (P1 if n == 37 else P2) wins
"""


def test_it_takes_a_win_although_waiting_would_win_too(load_text):
    match = load_text(SLOW_WIN).start(1)
    give_whims(match.game)
    assert {str(gamespec.bot("search:5", seed).choose(match)) for seed in range(5)} == {"finish 37"}
    assert next((str(move), chance) for move, chance in hints(match)) == ("finish 37", 1)


SIGNALS = """
    game "Signals"
    players 2
    piece Card:
      rank: 1 to 2
    zone deck of Card: hidden
      Card(rank=1 to 2)
    zone hand of Card per Player: private
    var points = 0: hidden
    def score(p: Player) = points
    teams everyone
    state setup:
      shuffle deck
      deal 1 from deck to hand[P1]
      -> signal
    state signal:
      P1 chooses:
        wave(times in 1 to 2):
          if times == top(hand[P1]).rank: points += 1
          -> guess
    state guess:
      P2 chooses:
        guess(rank in 1 to 2):
          if rank == top(hand[P1]).rank: points += 1
          end: highest score wins
"""


def test_it_reads_a_move_that_leaves_no_mark_on_the_table(load_text):
    game = load_text(SIGNALS)
    scores = {
        bot: gamespec.simulate(game, seats=["quick", bot], games=40, workers=1).figures["score:P2"].value
        for bot in ("quick", "search:300")
    }
    assert scores["quick"] < 1.75 < 1.9 < scores["search:300"]


@pytest.mark.slow
def test_it_bluffs_and_calls_at_poker(full_course):
    yardsticks = pytest.importorskip("benchmarks.yardsticks")
    assert yardsticks.exploitability("kuhn_poker", "search:500", 60) < 0.08  # the best play without mixing has 0.17


def test_a_survey_finds_the_good_cells_of_a_board_that_it_has_not_learned():
    match = gamespec.load("hex", options={"size": 5}).start(1)
    for move in ("c1", "a1", "c2", "a2", "c4", "e5"):
        match.play(f"place {move}")
    # Eight iterations try only two of the nineteen cells.
    assert [str(UntaughtBot(seed, 8).choose(match)) for seed in range(10)].count("place c3") >= 5


def test_imagining_makes_room_when_clues_cross(load_text):
    game = load_text("""
        game "Crossed clues"
        players 2
        piece Card:
          suit: 1 to 2
          rank: 1 to 3
        zone deck of Card: hidden
          Card(suit=1 to 2, rank=1 to 3)
        state setup:
          shuffle deck
          show bottom(deck, 3).suit
          show top(deck, 3).rank
          -> play
        state play:
          P1 chooses:
            stop: end: draw
    """)
    for seed in range(30):
        assert_same_imagining(game, seed)


ALONE = """
    game "Alone"
    players 1
    var points = 0
    def score(p: Player) = points
    state choose:
      P1 chooses:
        take(amount in 3 to 6):
          points = amount
          end: {order} score wins
"""


@pytest.mark.parametrize(("order", "best"), [("highest", 6), ("lowest", 3)])
def test_alone_it_plays_for_the_score_and_hints_in_points(write, order, best):
    match = gamespec.load(write(ALONE.format(order=order))).start(1)
    assert str(gamespec.bot("search:100", 1).choose(match)) == f"take {best}"
    move, points = prospects(match)[0]
    assert (str(move), round(points)) == (f"take {best}", best)
