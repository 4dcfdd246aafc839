"""The law on secrets can fail: each test opens one leak on purpose, and runs the law as it is run on every game."""

from functools import reduce
from operator import or_

import pytest

import gamespec
from gamespec.bots.strategies.advisor import _ChooserEvaluator
from gamespec.interpreter.knowledge import Knowledge
from gamespec.interpreter.recording import Speech
from gamespec.native.rules.world import World
from gamespec.seats.imagine import Imagination
from gamespec.seats.pools import Pools
from gamespec.seats.reckoning import Scene
from gamespec.seats.sight import Sight
from gamespec.seats.views import Viewer
from gamespec_compiler.lowering.chooser_sight import ChooserSight
from tests.language.specs import feature
from tests.laws import laws, routes, test_secrets
from tests.laws.secrecy import Leak, check_what_is_remembered_is_true
from tests.specs import GAMES

PEEKING = """
    game "Peeking"
    players 2
    piece Card:
      rank: Number
    zone deck of Card: hidden
      Card(rank=1 to 6)
    state play:
      shuffle deck
      P1 chooses:
        guess(n in 1 to top(deck).rank): end: draw
"""


@pytest.fixture
def assert_caught(monkeypatch):
    monkeypatch.setattr(test_secrets, "load", gamespec.load)  # no faulty game may stay behind in its cache

    def assert_caught(name, route):
        with pytest.raises(Leak, match=f"by the route `{route}`"):
            test_secrets.test_secrets_are_kept(name if name in GAMES else feature(name), fuzz_scale=1)

    return assert_caught


@pytest.mark.parametrize("name", ["hearts", "secret_allies"])
def test_an_unfiltered_log(monkeypatch, assert_caught, name):
    honest = gamespec.Match.log
    monkeypatch.setattr(gamespec.Match, "log", lambda match, seat=None: honest(match, None))
    assert_caught(name, "log")


@pytest.mark.parametrize("name", ["fruit_spy", "liars_dice"])
def test_a_zone_that_grants_too_much(monkeypatch, assert_caught, name):
    monkeypatch.setattr(Knowledge, "_grant", lambda knowledge, zone, index: sum(knowledge.whole[zone.kind]))
    assert_caught(name, "view")


def test_the_real_knowledge_copied_into_an_imagined_world(monkeypatch, assert_caught):
    honest = Imagination.world

    def world(imagination, *arguments):
        p, is_played = honest(imagination, *arguments)
        for piece, stand_in in imagination.stand_ins(p).items():
            p.known[stand_in] = imagination._real.known[piece]
        return p, is_played

    monkeypatch.setattr(Imagination, "world", world)
    assert_caught("secret_allies", "imagined_world")


@pytest.mark.parametrize("name", test_secrets.QUICK_WITH_BOTS)
def test_a_bot_that_reads_the_real_deal(monkeypatch, assert_caught, name):
    from gamespec.bots.search.machine import SearchMachine

    honest = SearchMachine.prepared
    monkeypatch.setattr(
        SearchMachine, "prepared", lambda it, graph, p, witness, *rest: honest(it, graph, p, None, *rest)
    )
    assert_caught(name, "search_bot")


def test_a_network_that_is_told_every_face(monkeypatch, assert_caught):
    honest = World.load

    def load(world, block, graph, p):
        (p := p.copy()).known = [reduce(or_, p.known)] * len(p.known)
        honest(world, block, graph, p)

    monkeypatch.setattr(World, "load", load)
    monkeypatch.setattr(routes, "BOTS", [routes.quick_bot])
    assert_caught("kuhn_poker", "quick_bot")


@pytest.mark.parametrize("name", ["perudo", "secret_order_in_hand"])
def test_the_order_of_a_hand_shown(monkeypatch, assert_caught, name):
    honest = Sight.__init__

    def following_every_place(sight, *arguments):
        honest(sight, *arguments)
        sight.foreign = set()

    monkeypatch.setattr(Sight, "__init__", following_every_place)
    assert_caught(name, "(view|log)")


def test_a_secret_variable_shown(monkeypatch, assert_caught):
    monkeypatch.setattr(Viewer, "_cell", lambda viewer, p, cell, held, witness: p.cells[cell])
    assert_caught("secret_values", "view")


def test_a_secret_argument_told(monkeypatch, assert_caught):
    monkeypatch.setattr("gamespec.seats.follower.as_seen", lambda program, sight, chose, arguments: chose)
    assert_caught("secret_values", "log")


def test_a_line_overheard(monkeypatch, assert_caught):
    honest = Speech.heard
    monkeypatch.setattr(Speech, "heard", lambda speech, p: ([0, 1, 2], honest(speech, p)[1]))
    assert_caught("secret_values", "(view|log)")


@pytest.mark.parametrize("name", ["secret_values", "secret_answers"])
def test_the_real_variables_copied_into_an_imagined_world(monkeypatch, assert_caught, name):
    monkeypatch.setattr(Imagination, "played_worlds", lambda *arguments: iter(()))
    monkeypatch.setattr(Imagination, "_cells", lambda imagination, *arguments: imagination._real.cells.copy())
    assert_caught(name, "imagined_world")


def test_a_witness_that_sees_what_a_reset_takes_back(monkeypatch, assert_caught):
    monkeypatch.setattr("gamespec.seats.resets.masked", lambda face, fields: face)
    assert_caught("secret_resetting", r"\w+")


def test_a_piece_followed_through_a_shuffle(monkeypatch):
    monkeypatch.setattr(Scene, "is_lost", lambda scene, number: False)
    game = gamespec.load(feature("secret_marks"))
    with pytest.raises(AssertionError, match=r"takes .* for|is wrong about"):
        for seed in range(200):
            check_what_is_remembered_is_true(laws.played(game, seed, 6), 0)


def test_a_hidden_count_shown(monkeypatch, assert_caught):
    honest = Pools.__init__

    def counting_every_pile(pools, *arguments):
        honest(pools, *arguments)
        pools.of, pools.members = {}, {}

    monkeypatch.setattr(Pools, "__init__", counting_every_pile)
    assert_caught("secret_fists", "(view|log)")


def test_an_imagined_match_whose_legal_moves_differ(load_text, monkeypatch):
    """The law on imagined matches can fail too."""
    match = load_text(PEEKING).start(1)
    monkeypatch.setattr(Imagination, "played_worlds", lambda *arguments: iter(()))
    with pytest.raises(AssertionError):
        for seed in range(10):
            laws.check_an_imagined_match_looks_the_same(match, 0, seed)


@pytest.mark.parametrize("guard", ["_field", "_pile", "_cell"])
def test_a_strategy_that_may_peek(monkeypatch, assert_caught, guard):
    monkeypatch.setattr(ChooserSight, guard, lambda sight, read: read)
    monkeypatch.setattr(_ChooserEvaluator, "watched", property(lambda _: guard == "_pile", lambda *_: None), False)
    assert_caught("secret_strategies", "strategies")
