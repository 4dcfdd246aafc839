import re

import pytest

from gamespec.files.library import BUNDLED

GAME = """\
game "T"
players 2
piece Card:
  rank: Number
zone deck of Card: hidden
  Card(rank=1 to 3)
zone hand of Card per Player: private
var die: 1 to 6
var secret_tally = 41
display secret_tally as nothing
state play:
  P1 chooses:
    draw:
      put top(deck) on hand[P1]
      secret_tally += 1
      -> play
    throw:
      roll die
      if die == 6: end: P1 wins
      -> play
"""
VARIANTS = ["fruit_ninja_sudden_death", "fruit_ninja_last_round", "fruit_spy_open", "fruit_spy_two_tools"]


def with_test(*lines):
    return GAME + 'test "the one":\n' + "".join(f"  {line}\n" for line in lines)


def test_a_failure_shows_both_values_the_line_and_the_whole_table(call, write):
    write(with_test("P1: draw", "expect count(hand[P1]) == 2"))
    done = call("test", "spec.game")
    assert (done.status, done.out) == (1, "spec.game: 0 passed, 1 failed\n")
    assert 'FAILED "the one"' in done.err
    assert "spec.game:23:3: error: Expected `count(hand[P1]) == 2`, but `count(hand[P1])` is 1." in done.err
    table = done.err.partition("The table")[2]
    assert all(part in table for part in ("deck", "hand", "3", "42"))


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        (["expect P1 wins"], "Expected P1 to win. It is P1 who chooses"),
        (["expect P2 chooses"], "Expected P2 to choose."),
        (["expect P1 cannot draw"], "to be refused, but it is legal"),
        (["expect P2 can draw"], "Expected `draw` to be legal."),
        (["expect P1 cannot drow"], "no move `drow` at all"),
        (["expect P1 sees deck"], "P1 does not know"),
        (["P1: draw", "expect P1 does not see hand[P1]"], "P1 knows"),
        (["P2: draw", "expect yes"], "P2 cannot play `draw`."),
        (["P1: draw, draw, draw, draw", "expect yes"], "This is the rule that failed."),
        (["given rolls 7", "P1: throw", "expect yes"], "chance here gives 1 to 6"),
        (["given hand[P1] holds 2 Card(rank=1)", "expect yes"], "no more pieces like"),
    ],
)
def test_each_kind_of_line_can_fail(call, write, lines, complaint):
    done = call("test", write(with_test(*lines)))
    assert done.status == 1
    assert complaint in done.err


def test_coverage_lists_what_no_test_takes(call, write):
    write(with_test("given rolls 6", "P1: throw", "expect P1 wins"))
    done = call("test", "spec.game", "--coverage")
    assert done.status == 0
    assert done.out.splitlines()[1:] == [
        "The tests take 1 of 2 moves and 1 of 3 arrows. None takes:",
        "  spec.game:13:5: move `draw` in play",
        "  spec.game:16:7: arrow `-> play` in play",
        "  spec.game:20:7: arrow `-> play` in play",
    ]
    (game,) = call("test", "spec.game", "--coverage", "--json").json()["games"]
    assert [way["line"] for way in game["untested"]] == [13, 16, 20]
    assert game["tests"] == [{"name": "the one", "passed": True, "inherited": False}]


def test_coverage_counts_tests_with_their_own_options(call):
    (game,) = call("test", "fruit_ninja", "--coverage", "--json").json()["games"]
    assert "steal" not in [way["text"] for way in game["untested"]]


def test_the_two_line_variant_passes_what_it_inherits(call, write):
    write('game "Quick Ninja" extends fruit_ninja\noption fruit_to_win = 15\n')
    done = call("test", "spec.game")
    assert (done.status, done.err) == (0, "")
    assert "inherited" in done.out


def test_the_lines_that_a_failure_offers_drop_the_inherited_tests(call, write):
    write(with_test("expect secret_tally == 41").replace("the one", 'the \\"one\\"'), "base.game")
    variant = 'game "V" extends base\nreplace var secret_tally = 0\n'
    done = call("test", write(variant))
    assert done.status == 1
    offered = [line.strip() for line in done.err.splitlines() if line.strip().startswith("remove test")]
    assert call("test", write(variant + "\n".join(offered))).status == 0


def test_a_game_without_tests_says_so(call, write):
    done = call("test", write(GAME))
    assert done.status == 0
    assert "no tests" in done.out


def test_one_faulty_spec_does_not_stop_the_others(call, write):
    done = call("test", write(GAME + "oops\n"), "tic_tac_toe")
    assert done.status == 1
    assert ":21:1: error" in done.err
    assert done.out.startswith("tic_tac_toe: ")


@pytest.mark.parametrize("name", VARIANTS)
def test_each_bundled_variant_is_short_and_its_own_test_fails_without_it(call, write, name):
    text = (BUNDLED / f"{name}.game").read_text(encoding="utf-8")
    assert len(re.sub(r"(?m)^language .*\n(  .*\n)*", "", text).splitlines()) < 20
    assert call("test", name).status == 0
    base = "_".join(name.split("_")[:2])
    assert call("test", write(f'game "Unchanged" extends {base}\ntest "' + text.rpartition('\ntest "')[2])).status == 1


def test_a_failing_test_tells_the_way_that_play_went(write, call):
    path = write("""
        game "Shield" extends fruit_ninja
        in bomb:
          add move shield: -> dud
        test "a shield":
          given top of hand is 3 Card, 2 Card(bomb=yes)
          P1: cut 4, take table, cut 3, take table, shield
          expect P1 chooses
    """)
    done = call("test", path)
    assert "After `take table`, play went take -> bomb -> explosion -> " in done.out + done.err


@pytest.mark.parametrize(
    ("setup", "lines", "status", "explains"),
    [
        ("roll die", ["given rolls 6", "expect die == 6"], 0, False),
        ("roll die", ["given rolls 1, 6", "P1: throw", "expect P1 wins"], 0, False),
        ("roll die", ["expect P1 chooses", "given rolls 6", "P1: throw", "expect P1 wins"], 0, False),
        ("roll die", ["given rolls 6, 1", "P1: throw", "expect P1 wins"], 1, True),
        ("shuffle deck", ["given rolls 6", "P1: throw", "expect P1 wins"], 1, True),
        ("die = 2", ["given rolls 1", "P1: throw", "expect P1 wins"], 1, False),
    ],
)
def test_a_failure_says_when_the_setup_took_the_rolls(call, write, setup, lines, status, explains):
    write(with_test(*lines).replace("state play:", f"state setup:\n  {setup}\n  -> play\nstate play:"))
    done = call("test", "spec.game")
    assert (done.status, "The setup took from these rolls" in done.err) == (status, explains)


def test_every_broken_test_is_reported_in_one_run(call, write):
    tests = {
        "gone": "expect secret_tally == 41",
        "gone too": "expect secret_tally > 0",
        "too many": "players 3\n  expect die == 1",
        "no longer legal": "P1: throw\n  expect die > 0",
        "fine": "expect die == 1",
    }
    base = GAME.replace("      secret_tally += 1\n", "").replace("players 2", "players 2 to 3")
    write(base + "".join(f'test "{name}":\n  {lines}\n' for name, lines in tests.items()), "base.game")
    variant = 'game "V" extends base\nplayers 2\nremove var secret_tally\nremove move throw from play\n'
    write(variant)
    done = call("test", "spec.game")
    assert (done.status, done.out.splitlines()[0]) == (1, "spec.game: 1 passed, 4 failed (5 inherited)")
    assert done.err.count("spec.game:3:1: error: This line breaks an inherited test") == 2
    assert "`remove all tests`" in done.out
    results = call("test", "spec.game", "--json").json()["games"][0]["tests"]
    assert [test["name"] for test in results if test["passed"]] == ["fine"] and len(results) == 5
    write(variant + "".join(re.findall(r"(?m)^    (remove test .*\n)", done.err)))
    assert call("test", "spec.game").out == "spec.game: 1 passed (1 inherited)\n"


def test_a_pile_is_stacked_only_until_the_first_decision(call, write):
    game = GAME.replace("state play:", "state setup:\n  shuffle deck\n  -> play\nstate play:").replace("to 3", "to 30")
    lines = ["before setup:", "  given bottom of deck is Card(rank=1 to 30)"]
    lines += ["expect [c.rank for c in deck] == 1 to 30", "-> setup", "expect [c.rank for c in deck] != 1 to 30"]
    write(game + with_test(*lines).removeprefix(GAME))
    assert call("test", "spec.game").out == "spec.game: 1 passed\n"


DICE = """\
game "T"
players 2
enum Face: 1, claw, heart
piece Die:
  face: Face
zone dice of Die: open
  3 Die(face=1)
var luck: 1 to 3
state setup:
  shuffle dice
  roll dice.face
  -> play
state play:
  P1 chooses:
    throw:
      roll luck
      -> play
test "the one":
"""
AS_ROLLED = "expect [die.face for die in dice] == [heart, 1, claw]"


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        (["given rolls heart, 1, claw", AS_ROLLED], ""),
        (["given rolls heart", "given rolls 1, 2", AS_ROLLED], ""),
        (["before setup:", "  given rolls 3, 1, 2", AS_ROLLED], ""),
        (["given rolls 1, 1, 3, 1, 2", AS_ROLLED], ""),
        (["given rolls 3, 1, 2", AS_ROLLED], "Under `before setup:`, no shuffle or deal would take them."),
        (["given rolls clav", AS_ROLLED], "Did you mean `claw`?"),
        (["expect P1 chooses", "given rolls claw", "P1: throw"], "20:3: error: The test rolls `claw`, but this roll"),
    ],
)
def test_rolls_by_name_or_before_the_setup_are_not_lost_to_a_shuffle(call, write, lines, complaint):
    done = call("test", write(DICE + "".join(f"  {line}\n" for line in lines)))
    assert done.status == bool(complaint) and complaint in done.err


def test_a_long_table_keeps_to_the_zones_in_question(call, write):
    spec = with_test("P1: draw", "expect count(hand[P1]) == 2")
    done = call("test", write(spec.replace("var die", "zone shelf of Card per 1 to 12: open\nvar die")))
    table, _, rest = done.err.partition("The table")[2].partition("Left out")
    assert "deck" in table and "hand" in table and "shelf" not in table and ": shelf.\n" in rest
