"""What a seat knows of secret variables, counters, announcements and hidden counts, and the worlds that it imagines."""

from collections import Counter
from itertools import product

import pytest

import gamespec
from tests.language.specs import feature
from tests.laws import laws
from tests.seats.worlds import engines, in_native_code, in_python, said
from tests.specs import load

CARDS = """game "Cards"
players 2
piece Card named "{rank}":
  rank: Number
  wear: Number = 0
zone deck of Card: hidden
  Card(rank=1 to 6)
zone hand of Card per Player: private
zone table of Card: open
var kept: Card?
var code = 0: hidden
var bid: Number? per Player: private
state last:
  P2 chooses:
    done: end: draw
"""


@pytest.fixture
def start(load_text):
    def start(lines, seed=1):
        setup = "".join(f"  {line}\n" for line in ["shuffle deck", *lines.split("\n"), "-> last"])
        return load_text(CARDS.replace("state last:", f"state setup:\n{setup}state last:")).start(seed)

    return start


def variables(match, seat=None):
    return match.view(seat)["variables"]


def cells_of(match, world, name):
    at = [held.name for held in match.game.graph.variables].index(name)
    return world.cells[slice(*match.game.program.layout.first_cell[at : at + 2])]


def test_a_secret_variable_is_shown_to_whoever_can_work_it_out(start):
    match = start("put top(deck) on hand[P1]\ncode = top(hand[P1]).rank\nbid[P1] = code\nbid[P2] = 7")
    rank = variables(match)["code"]
    assert variables(match, 0) == {"kept": None, "code": rank, "bid": {"P1": rank, "P2": 7}}
    assert variables(match, 1) == {"kept": None, "code": "?", "bid": {"P1": "?", "P2": 7}}


def test_a_value_comes_out_with_its_card_even_after_a_decision(start):
    match = start("code = 2 * top(deck).rank\nP1 chooses:\n  turn_up: put top(deck) on table")
    assert variables(match, 1)["code"] == "?"
    match.play("turn_up")
    assert variables(match, 1)["code"] == variables(match)["code"] > 0


def test_a_secret_argument_shows_only_to_its_chooser_until_it_is_announced(start):
    match = start('P1 chooses:\n  bid(secret n in 0 to 9): bid[P1] = n\nP1 chooses:\n  tell: announce "{bid[P1]}!"')
    match.play("bid 7")
    assert [match.log(seat)[-1]["text"] for seat in (0, 1, None)] == ["bid 7", "bid ?", "bid 7"]
    assert variables(match, 1)["bid"]["P1"] == "?"
    match.play("tell")
    assert (said(match, 1), variables(match, 1)["bid"]["P1"]) == (["7!"], 7)


def test_a_line_is_heard_by_its_audience_alone(start):
    match = start('if top(deck).rank > 0: say "Psst, {top(deck)}." to P1\nannounce "It is {top(deck)}." to P2')
    rank = match.view()["zones"]["deck"][-1]["face"]["rank"]
    assert (said(match, 0), said(match, 1)) == (["Psst, ?."], [f"It is {rank}."])
    assert match.view(1)["zones"]["deck"][-1]["face"]["rank"] == rank


def test_an_announced_hand_comes_sorted(start):
    match = start('put top(deck, 6) on hand[P1]\nannounce "{hand[P1]}"')
    assert said(match, 1) == ["1, 2, 3, 4, 5, 6"]


@engines
def test_worlds_fit_an_announced_list_of_places(start, imagine):
    match = start('announce "{[n for n in 1 to 6 if deck[n].rank > 3]}"')
    decks = [[world.faces[piece][0] for piece in world.piles[0]] for world in imagine(match, 1, 30)]
    assert {", ".join(str(n) for n, rank in enumerate(deck, 1) if rank > 3) for deck in decks} == set(said(match, 1))
    assert len(set(map(tuple, decks))) > 10


def test_a_piece_in_a_variable_stays_known_through_a_shuffle_but_its_place_does_not(start):
    rules = 'show top(deck)\nkept = top(deck)\nshuffle deck\nif kept == top(deck): say "Still there."'
    match = next(match for seed in range(99) if said(match := start(rules, seed), None))
    assert variables(match, 1)["kept"]["face"]["rank"] == variables(match)["kept"]["face"]["rank"]
    assert said(match, 1) == []
    worlds = in_python(match, 1, 40)
    assert len({world.faces[world.cells[0]] for world in worlds}) == 1
    assert len({world.piles[0].index(world.cells[0]) for world in worlds}) == 6


def test_a_counter_is_followed_under_any_name_and_face_down(start):
    match = start('kept = top(deck)\ntop(deck).wear += 2\nkept.wear += 1\nsay "{kept.wear}"')
    assert (said(match, 1), match.view(1)["zones"]["deck"][-1]["face"]) == (["3"], {"wear": 3})


@pytest.mark.parametrize("budget", [0, 2_000])
def test_an_unseen_counter_is_never_given_a_wild_value(start, monkeypatch, budget):
    monkeypatch.setattr("gamespec.seats.imagine.BUDGET", budget)
    match = start("top(deck).wear = top(deck).rank\nshuffle deck")
    for world in [*in_python(match, 1, 5), *in_native_code(match, 1, 1)]:
        assert all(wear in (0, rank) for rank, wear in world.faces)


def test_a_branch_is_told_by_what_is_seen_next():
    game, missed = gamespec.load("love_letter", 3), Counter()
    for seed in range(3):
        match = laws.played(game, seed, 60)
        missed += Counter(said(match, None)) - Counter(said(match, 0))
    assert any("does not hold" in text for text in said(match, 0)) and not missed


@engines
def test_each_pair_of_bids_that_fits_comes_about_as_often_as_any_other(start, imagine):
    lines = "P1 chooses:\n  bid(secret n in 0 to 3): bid[P1] = n\nP1 chooses:\n  add(secret n in 0 to 3): code = n"
    match = start(lines + '\nannounce "{bid[P1] + code > 3}"')
    match.play("bid 2")
    match.play("add 3")
    worlds = imagine(match, 1, 240)
    found = Counter((cells_of(match, world, "bid")[0], *cells_of(match, world, "code")) for world in worlds)
    assert found.keys() == {(bid, code) for bid, code in product(range(4), repeat=2) if bid + code > 3}
    assert max(found.values()) < 2.5 * min(found.values())


@engines
def test_imagined_fleets_fit_every_shot(imagine):
    match = laws.played(gamespec.load("battleship"), 2, 110)
    seat, real = match.to_move, match.position
    theirs = slice(100, None) if seat == 0 else slice(100)
    shots = [at for at, peg in enumerate(cells_of(match, real, "pegs")[theirs]) if peg >= 0]
    oceans = [
        cells_of(match, world, "ocean")[theirs] for world in imagine(match, seat, 2 if imagine is in_python else 10)
    ]
    for ocean in oceans:
        assert [ocean[at] for at in shots] == [cells_of(match, real, "ocean")[theirs][at] for at in shots]
        assert Counter(ocean) == {-1: 83, 0: 5, 1: 4, 2: 3, 3: 3, 4: 2}
    assert len(shots) == 50 and len(set(map(tuple, oceans))) > 1


@engines
def test_a_sabotaged_mission_had_a_spy_on_it(imagine):
    game = gamespec.load("the_resistance")

    def spies(world):
        return {seat for seat in range(5) if world.faces[world.piles[1 + seat][0]] == (1,)}

    match = next(match for match in map(game.start, range(99)) if spies(match.position) == {2, 4})
    for move in ["propose P2 P3", *["vote approve"] * 5, "play success", "play sabotage"]:
        match.play(move)
    while match.to_move:
        match.play("propose P1 P2 P3")
    found = {frozenset(spies(world)) for world in imagine(match, 0, 60)}
    assert found == set(map(frozenset, [(1, 2), (1, 3), (1, 4), (2, 3), (2, 4)]))


@pytest.mark.parametrize("budget", [0, 2_000])
def test_the_answers_of_others_are_imagined_anew_and_ones_own_steps_are_kept(monkeypatch, budget):
    monkeypatch.setattr("gamespec.seats.imagine.BUDGET", budget)
    match = load(feature("secret_answers")).start(1)
    for move in ("brood yes", "bury ..."):
        match.play(move)
    match.play(match.moves()[0])
    verbs = set()
    for seed in range(20):
        world = match.imagine(1, seed)
        assert world.moves() == match.moves()
        world.play(world.moves()[-1])
        world.play("brood no")
        verbs.add(next(entry["name"] for entry in world.log() if entry["type"] == "move"))
    assert verbs == {"lay", "bury", "brood"}
    assert match.imagine(2, 1).moves()[0].name == "lay"  # P3 does not know that P2 has begun


def test_the_search_gets_many_answers_of_others():
    match = load(feature("secret_answers")).start(1)
    match.play("brood yes")
    assert len({str(world.cells) for world in in_native_code(match, 1, 10)}) > 3


@engines
def test_hidden_counts_are_not_shown_and_worlds_fit_their_sum(imagine):
    match = load(feature("secret_fists")).start(1)
    for move in ("grab 1", "grab 2", "drop 2"):
        match.play(move)
    zones = match.view(0)["zones"]
    assert (len(zones["purse"]["P1"]), zones["purse"]["P2"], zones["urn"]["2"]) == (3, "?", "?")
    assert [(entry["from"], entry["zone"]) for entry in match.log(1) if entry["type"] == "put"] == [
        ("purse[P2]", "fist[P2]"), ("fist[P1]", "bank"), ("fist[P2]", "purse[P2]"),
    ]  # fmt: skip
    urns = {tuple(map(len, world.piles[6:8])) for world in imagine(match, 0, 10)}
    assert urns == {(1, 0), (0, 1)}
