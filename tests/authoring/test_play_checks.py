import textwrap

import pytest

import gamespec
from gamespec.authoring.checks.checking import check_game
from gamespec.files.library import Shelf, bundled_games
from gamespec.seats.redealing import deal_anew
from tests.authoring.findings import findings_of, marked

CARDS = """
game "T"
players 2 to 3
piece Card:
  rank: Number
  suit: 1 to 4
zone deck of Card: hidden
  Card(rank=1 to 13, suit=each)
zone hand of Card per Player: private
var turn: Player = P1
var n = 0
state setup:
  shuffle deck
  for p in Player: deal 5 from deck to hand[p]
  -> play
state next:
  n += 1
  turn = after(turn)
  if n == 4: end: draw
  -> play
state play:
  turn chooses:
    wait: -> next
"""


def with_moves(*moves, more=""):
    return CARDS + "".join(f"    {move}\n" for move in moves) + textwrap.dedent(more)


@pytest.fixture
def check(write):
    def check(text, matches=20, **how):
        return findings_of(write(text), matches=matches, **how)

    return check


def test_a_sound_game_has_no_findings(check):
    assert check(CARDS) == []


def test_an_empty_zone_comes_with_the_shortest_way_there(check):
    (finding,) = check(with_moves("grab:\n      deal 15 from deck to hand[turn]\n      -> play"))
    assert marked(finding) == ("rule_fails", "deal 15 from deck to hand[turn]")
    assert (finding.diagnostic.severity, finding.players) == ("error", 2)
    assert [str(turn.move) for turn in finding.match.turns] == ["grab", "grab"]
    with pytest.raises(gamespec.RuleError, match="`deck` has 12 in it"):
        finding.match.play(finding.match.notes["next_move"])


def test_a_decision_without_a_legal_move(check):
    (finding,) = check(CARDS.replace("wait:", "wait if n < 2:"))
    assert "no move is legal" in finding.diagnostic.message
    assert len(finding.match.turns) == 1


def test_a_setup_that_fails_only_with_more_players(check):
    (finding,) = check(CARDS.replace("deal 5", "deal 20"))
    assert (finding.check, finding.players, finding.match) == ("rule_fails", 3, None)
    assert check(CARDS.replace("deal 5", "deal 20"), players=2) == []


def test_a_spec_that_compiles_only_for_fewer_players(check):
    (finding,) = check(CARDS.replace("  Card(rank=1", "  (2 - players) Card(rank=20)\n  Card(rank=1"))
    assert (finding.check, finding.players) == ("compiler", 3)


def test_a_measure_that_fails_at_the_end(check):
    (finding,) = check(CARDS + 'measure "m" = 1 / (n - 4)\n')
    assert marked(finding) == ("rule_fails", "1 / (n - 4)")
    assert finding.match.over


def test_an_end_that_cannot_come(check):
    (finding,) = check(CARDS.replace("n == 4", "n < 0"))
    assert marked(finding) == ("endless_match", "play")
    assert 0 < len(finding.match.turns) <= 100


def test_a_game_with_no_end_at_all_is_reported_once_and_with_a_match(check):
    (finding,) = check(CARDS.replace("  if n == 4: end: draw\n", ""))
    assert finding.check == "no_end"
    assert finding.match.turns


def test_a_long_game_is_not_endless(check):
    assert check(CARDS.replace("n == 4", "n == 3000"), matches=1) == []


@pytest.mark.parametrize(
    ("move", "guilty"),
    [
        ("snap if top(deck).rank > 6", "top(deck).rank"),
        ("ask(r in [c.rank for c in hand[after(turn)]])", "c.rank"),
        ("steal(c in hand[after(turn)]) if c.suit == 1", "c.suit"),
    ],
)
def test_a_leak_points_at_the_secret(check, move, guilty):
    (finding,) = check(with_moves(f"{move}: -> next"))
    assert marked(finding) == ("leak", guilty)
    match = finding.match
    program, p = match.game.program, match.position
    lister = program.stages[p.state].listers[-1]
    assert any(
        lister.try_choices(deal_anew(program, p, p.chooser, seed)) != lister.try_choices(p) for seed in range(30)
    )


@pytest.mark.parametrize(
    "move",
    [
        "play(c in hand[turn]) if c.rank > 3",
        "steal(c in hand[after(turn)])",
        "snap if top(deck).rank > 0",  # true of every card
    ],
)
def test_what_gives_nothing_away_is_no_leak(check, move):
    assert check(with_moves(f"{move}: -> next")) == []


def test_a_card_that_was_shown_is_no_leak(check):
    text = with_moves("snap if top(deck).rank > 6: -> next").replace("state play:\n", "state play:\n  show top(deck)\n")
    assert check(text) == []


@pytest.mark.parametrize(
    "move",
    [
        "odd if n > 3",
        "odd if n == 1 and n == 2",
        "odd if count(hand[turn]) == 0",
        "odd(c in hand[turn]) if c.rank > 13",
        "odd(k in 1 to n - 9)",
        "odd if no",
    ],
)
def test_a_move_that_is_never_legal(check, move):
    (finding,) = check(with_moves(f"{move}: -> next"))
    assert marked(finding) == ("never_legal", "odd")
    assert finding.match.view()["state"] == "play"


@pytest.mark.parametrize(
    ("move", "more"),
    [
        ("four(r in 1 to 13) if count(c for c in hand[turn] if c.rank == r) == 4", ""),
        ("flush if all(c.suit == top(hand[turn]).suit for c in hand[turn])", ""),
        ("third if turn == P2 and players == 3", ""),
        ("optional if allowed", "option allowed = no"),
        ("retry if n < retries", "option retries = 0"),
        ("tested if n == -7", 'test "t":\n  given n = -7\n  expect P1 can tested'),
    ],
)
def test_a_rare_or_optional_move_is_no_alarm(check, move, more):
    assert check(with_moves(f"{move}: -> next", more=more + "\n")) == []


def test_five_sixes_and_long_streaks_are_only_rare(check):
    text = """
        game "T"
        players 1
        var dice: 1 to 6 per 1 to 5
        var streak = 0
        state throw:
          for i in 1 to 5: roll dice[i]
          P1 chooses:
            jackpot if all(dice[i] == 6 for i in 1 to 5): end: P1 wins
            record if streak >= 11: end: P1 wins
            again:
              if dice[1] <= 3: end: nobody wins
              streak += 1
              -> throw
    """
    assert check(text, matches=200) == []


def test_narration_that_cannot_be_worked_out(check):
    (finding,) = check(with_moves('boast:\n      say "{turn} holds {hand[turn][9]}."\n      -> next'))
    assert marked(finding) == ("narration", "hand[turn][9]")
    assert any(entry.get("text", "").endswith("holds ?.") for entry in finding.match.log())


def test_a_secret_in_narration_is_fine(check):
    assert check(with_moves('boast:\n      say "{top(deck).rank}"\n      -> next')) == []


def test_a_fault_in_inherited_rules_points_at_the_variants_line(check):
    text = 'game "V" extends fruit_spy\noption daly_value = 3\noption tokens_for_four = 9\noption tool_count = 2\n'
    (finding,) = check(text, matches=3)
    assert marked(finding) == ("rule_fails", "tokens_for_four = 9")
    assert finding.players == 4
    assert finding.diagnostic.notes[0].span.source.name.endswith("fruit_spy.game")


def test_a_fault_that_the_base_has_too_stays_in_the_base(check, write):
    write(CARDS.replace("deal 5", "deal 30"), "base.game")
    (finding,) = check('game "V" extends base\nadd var extra = 0\nmeasure "m" = extra\n')
    assert finding.diagnostic.span.source.name.endswith("base.game")


def test_a_variant_may_leave_an_inherited_move_unplayable(check):
    text = 'game "V" extends fruit_ninja\nremove all Card(power=steal) from hand\n'
    assert check(text + 'remove test "a stolen card can win at once"\n', matches=5) == []


def test_findings_depend_only_on_the_seed(check):
    text = with_moves("snap if top(deck).rank > 6: -> next")
    first, again, other = ([one.seed for one in check(text, seed=seed)] for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.slow
@pytest.mark.parametrize("game", bundled_games())
def test_strict_is_silent_on_every_bundled_game(call, game):
    done = call("check", "--strict", game)
    assert (done.status, done.out, done.err) == (0, "", "")


def test_slow_rules_are_given_up_after_one_patient_match(write, monkeypatch):
    monkeypatch.setattr("gamespec.authoring.checks.checking._MATCH_WORK", 300_000)
    monkeypatch.setattr("gamespec.authoring.checks.checking._BUDGET", 100_000)
    text = 'game "T"\nplayers 2 to 12\n'
    text += "state a:\n  P1 chooses:\n    x(k in 1 to 999):\n      if k < 0: end: draw\n      -> a\n"
    shelf = Shelf()
    checkup = check_game(shelf.find(write(text)), shelf)
    (finding,) = checkup.findings
    assert "too slow" in finding.diagnostic.hint
    assert checkup.matches == 11
