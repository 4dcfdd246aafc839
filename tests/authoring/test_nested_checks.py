"""`check` and `test --coverage` speak of what was written, though the graph has parts and steps."""

import pytest

from gamespec.authoring.testing.coverage import measure_coverage
from gamespec.authoring.testing.running import run_scenario
from tests.authoring.findings import compilation_of, findings_of, text_at, told
from tests.language.specs import feature

HEAD = """
game "T"
players 2 to 3
enum Name: coin, tax, ghost
piece Card:
  name: Name
  damage: Number = 0
zone hand of Card: open
  Card(name=[coin, tax])
var n = 0
action ask(p: Player):
  p may:
    pay: n += count(hand)
"""
PLAY = "state play:\n  ask(P1)\n  P1 chooses:\n    use(card in hand): end: draw\n"


@pytest.fixture
def check(write):
    def check(text):
        return findings_of(write(HEAD + text), matches=20)

    return check


@pytest.mark.parametrize(
    "name", ["asking_inside", "repeating", "at_once", "subsets", "defs_with_lines", "whens", "changing_things"]
)
def test_sound_specs_are_left_alone(name):
    assert told(findings_of(feature(name), matches=20)) == []


def test_an_unreachable_state_is_named_once_and_its_parts_never(check):
    assert told(check(PLAY + "state lost:\n  ask(P1)\n  ask(P2)\n  -> lost\n")) == [("unreachable_state", "lost")]


def test_an_action_that_other_states_use_is_no_way_out_of_a_trap(check):
    text = PLAY + "    fall: -> pit\nstate pit:\n  ask(P2)\n  -> pit\n"
    (finding,) = check(text)
    assert (finding.check, finding.diagnostic.message) == ("no_end", "Once play is in `pit`, no arrow leads to an end.")
    assert check(text + "when ask(P2): end: draw\n") == []


@pytest.mark.parametrize(
    ("lines", "blamed"),
    [
        ("repeat until n > 9: top(hand).damage += 1", "repeat until n > 9: top(hand).damage += 1"),
        ("repeat until n > 9: n += 1", None),
        ("let card = top(hand)\n  repeat until card.damage > 9: card.damage += 1", None),
    ],
)
def test_a_repeat_needs_a_way_out(check, lines, blamed):
    loops = [one for one in told(check(f"state start:\n  {lines}\n  -> play\n{PLAY}")) if one[0] != "rule_fails"]
    assert loops == ([("loop_without_decision", blamed)] if blamed else [])


def test_using_itself_is_no_use(check):
    text = PLAY + "def down(k: Number) gives Number:\n  let idle = 1\n  give 0 if k == 0 else down(k - 1)\n"
    assert told(check(text)) == [("unused_name", "down"), ("unused_name", "idle")]


def test_a_move_with_a_subset_is_never_legal_just_once(check):
    (finding,) = check(PLAY + "    meld(cards in 3 of hand): end: draw\n")
    assert told([finding]) == [("never_legal", "meld")] and finding.diagnostic.message.endswith("in `play`.")
    assert check(PLAY + "    meld(cards in 2 of hand): end: draw\n") == []


@pytest.mark.parametrize(
    ("when", "reason"),
    [
        ("when use(Card(name=ghost)): n += 1", "the game has no piece with `name=ghost`."),
        ("when ask for Card(name=ghost) in hand: n += 1", "the game has no piece with `name=ghost`."),
        ("when rest: n += 1\naction rest: n = 0", "play never comes to `rest`."),
        ("when rest: do nothing\naction rest: n = 0", "play never comes to `rest`."),
        ("when ask: do nothing", None),
        ("when use(Card(name=[ghost, tax])): n += 1", None),
        ("before use(Card(damage=3)): hand.damage = 1", None),
    ],
)
def test_a_when_that_can_never_run(check, when, reason):
    found = [(one.check, one.diagnostic.message) for one in check(f"{PLAY}{when}\n")]
    assert found == ([("idle_when", f"This can never run, since {reason}")] if reason else [])


@pytest.mark.parametrize(
    ("when", "is_skipped"),
    [("when work", True), ("when play", True), ("before work", False), ("assumed when work", False)],
)
def test_a_when_is_skipped_if_an_action_in_its_lines_follows_an_arrow(check, when, is_skipped):
    rules = "action tire:\n  if n > 0: -> night\nstate play:\n  ask(P1)\n  P1 chooses:\n    work: tire\n  -> night\n"
    findings = check(f"{rules}state night: end: draw\n{when}: n += 1\n")
    assert [(one.check, text_at(one.diagnostic.notes[0].span)) for one in findings] == [
        ("skipped_when", "tire")
    ] * is_skipped


def test_a_failing_move_is_counted_whole(check):
    text = "state play:\n  ask(P1)\n  P1 chooses:\n    meld(cards in 2 of hand): n = 1 / (n - n)\n  end: draw\n"
    (finding,) = check(text)
    assert (finding.match.position.length, finding.match.notes["next_move"]) == (1, "meld coin tax")


def test_coverage_has_each_written_move_arrow_and_when_once(write):
    text = f"""{HEAD}{PLAY}    meld(cards in some of hand):
      ask(P2)
      -> play
    drop(cards in 2 of hand): end: P1 wins
when use(Card(name=coin)): ask(P2)
when use(Card(name=tax)): ask(P2)
test "some":
  P1: pass, meld tax
  P2: pass
  P1: pass, use coin
  expect P2 chooses
"""
    compilation = compilation_of(write(text), with_tests=True)
    assert compilation.graph, compilation.diagnostics[0]
    outcomes = [*map(run_scenario, compilation.scenarios)]
    coverage = measure_coverage(compilation.graph, compilation.tree, outcomes)
    assert [way.text for way in coverage.ways if way not in coverage.missed] == [
        *("pass", "use", "meld", "-> play", "when use(Card(name=coin))")
    ]
    assert [text_at(way.span)[:4] for way in coverage.missed] == ["pay", "end:", "drop", "end:", "when"]
