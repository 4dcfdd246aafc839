"""Where machine code takes another way than the interpreter: sets of pieces, known piles, lists without repeats."""

import pytest

from gamespec.native.building import machine_for
from gamespec.playouts.batch import Result
from gamespec.playouts.compiled.machine import BatchMachine
from tests.native.parity import assert_same_batches
from tests.native.random_specs import FORMS, Writer, load_random_spec, spread_over_specs

# Random specs seldom ask anything so plain that a set can answer it.
PLAIN_FORMS = FORMS | {
    "number": [
        "<digit>", "total", "small", "count(c for c in <pile> if <test>)", "sum(<worth> for c in <pile>)",
        "sum(<worth> for c in <pile> if <test>)", "first(ranked(x for x in <numbers> by x mod 3) + [0])",
        "position(<player>, around(<player>, order))", "sum(points[q] for q in around(<player>, Player))",
    ],
    "flag": ["(total > 1)", "any(<test> for c in <pile>)", "all(<test> for c in <pile> if <test>)", "(<number> > 2)"],
    "pile": ["hand[turn]", "deck", "row[trump]", "hand[after(turn)]"],
    "test": [
        "(c.suit == trump)", "(c.rank > <outside>)", "(<outside> >= <worth>)", "(<test> and <test>)", "(not <test>)",
        "(<test> or <outside> == 2)", "(c.suit != sun)", "(c.rank < 3 or all(d.suit == moon for d in <pile>))",
    ],
    "worth": ["c.rank", "(c.rank * 5 - 7)", "(<outside> if <test> else c.rank)", "1"],
    "outside": ["small", "knob", "total", "(6 / small)", "top(deck).rank", "count(d for d in deck if d.rank > 1)"],
    "cards": ["hand[turn]", "<pile>", "<pile>", "kept", "top(deck, 2)"],
    "players": ["Player", "order", "around(<player>, order)"],
    "statement": [
        "total += 1", "total = <number>", "small = <number> mod 10", "points[turn] = <number>", "roll trump",
        "put <card> on <pile>", "put <card> on <pile>", "put <card> under <pile>", "put <cards> on <pile>",
        "put <pile> under <pile>", "for c in <pile>: put c on <pile>", "for c in <pile>: put c on row[trump]",
        "put (top(deck) if <flag> else bottom(<pile>)) on <pile>", "swap <card> with <card>", "swap <pile> with <pile>",
        "deal 1 from deck to <pile>", "reset deck, hand", "if <flag>: put <card> on <pile>", "turn = after(turn)",
        "kept = <pile>", "shuffle order", "if moves == 5: order = [turn, turn]",
    ],
}  # fmt: skip

BUSY = """
    game "Busy"
    players 1
    option rounds = 1
    piece Card:
      rank: Number
    zone deck of Card: open
      Card(rank=1 to 60)
    zone row of Card: open
    var total = 0
    state play:
      P1 chooses:
        work:
          for i in 1 to rounds:
            total = count(c for c in deck if c.rank > count(d for d in deck if d.rank > i))
          end: P1 wins
"""


def pytest_generate_tests(metafunc):
    spread_over_specs(metafunc, quick=2, slow=6)


def has_sets(game):
    return bool(
        machine_for(game.graph, BatchMachine, details=True, strategies=(), probes=None, summands=()).world.sets.zones
    )


@pytest.fixture
def plain_spec(tmp_path, spec_number, monkeypatch):
    monkeypatch.setattr(Writer, "forms", PLAIN_FORMS)
    return load_random_spec(tmp_path, spec_number, most_copies=8)


def test_a_spec_of_plain_questions_gives_the_same_figures(plain_spec):
    assert_same_batches(plain_spec, 40)
    assert has_sets(plain_spec)


@pytest.mark.optimised
@pytest.mark.slow
def test_more_of_them_do(plain_spec):
    assert_same_batches(plain_spec, 60)


@pytest.mark.parametrize(("rounds", "result"), [(20, Result.FINISHED), (300, Result.ERROR)])
def test_a_question_inside_a_question_is_charged_for_every_piece(load_text, rounds, result):
    game = load_text(BUSY, options={"rounds": rounds})
    assert assert_same_batches(game, 1).results[0] == result
    assert has_sets(game)


@pytest.mark.parametrize(
    "first", ["put card on row", "for c in deck: put c on row", "if card.rank > 9: swap deck with row"]
)
def test_a_chosen_piece_is_followed_when_it_moves_first(load_text, first):
    moves = f"work(card in deck):\n          {first}\n          put card under deck\n          end: P1 wins\n"
    spec = BUSY[: BUSY.index("work:")] + moves + "    def score(p: Player) = 100 * count(row) + bottom(deck).rank\n"
    assert (assert_same_batches(load_text(spec), 20).results == Result.FINISHED).all()


@pytest.mark.parametrize("place", ["on", "under"])
def test_two_pieces_keep_their_order_even_if_they_are_one(load_text, place):
    moves = f"work(n in 1 to 3):\n          put [deck[2], deck[n]] {place} deck\n          end: P1 wins\n"
    score = "    def score(p: Player) = sum(c.rank * position(c, deck) for c in deck)\n"
    assert len(set(assert_same_batches(load_text(BUSY[: BUSY.index("work:")] + moves + score), 20).scores[:, 0])) > 1
