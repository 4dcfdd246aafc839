"""What `check` says about rules that give a secret away themselves."""

import textwrap

import pytest

from gamespec.files.library import BUNDLED
from tests.authoring.findings import findings_of, text_at, told

CARDS = """
game "T"
players 3
piece Card:
  rank: Number
piece Die:
  pips: 1 to 6
zone deck of Card: hidden
  2 Card(rank=1 to 12)
zone hand of Card per Player: private
zone own of Card per Player: private
  Card(rank=1 to 4)
zone pile of Card: open
zone box of Card: hidden
zone cup of Die: hidden
  Die
var turn: Player = P1
var n = 0
var rounds = 0
def mine = top(hand[turn]).rank
def high = mine > 6
action pay(p: Player):
  put top(deck) on hand[p]
state setup:
  shuffle deck
  for p in Player: deal 4 from deck to hand[p]
  -> play
state next:
  rounds += 1
  if rounds == 3: end: draw
  turn = after(turn)
  -> play
state extra:
  turn chooses:
    pass: -> next
state play:
  turn chooses:
"""

SEA = """
game "T"
players 2
grid Cell: 2 by 2
piece Ship:
  owner: Player
  size: Number = 1
zone dock of Ship per Player: private
  Ship(owner=player, size=1 to 2)
zone sea of Ship per Cell: hidden
var turn: Player = P1
var spot: Cell
action moor(c: Cell):
  put top(dock[turn]) on sea[c]
state placing:
  turn chooses:
    place(c in Cell):
      put dock[turn] on sea[c]
      turn = after(turn)
      if turn == P1: -> firing
      -> placing
state firing:
  turn chooses:
    fire(c in Cell):
      if any(ship.owner != turn for ship in sea[c]): end: turn wins
      end: after(turn) wins
"""
PLACING = "put dock[turn] on sea[c]"


@pytest.fixture
def check(write):
    def check(text, matches=15):
        return findings_of(write(text), ("unused_name", "unreachable_state"), matches=matches)

    return check


def with_move(body, head="go"):
    return CARDS + f"    {head}:\n" + textwrap.indent(f"{body}\n-> next\n", " " * 6)


TELLING = [
    ("n = mine", "n = mine", "`n`"),
    ("let x = mine\nn += x", "n += x", "`n`"),
    ("if high: n += 1", "if high: n += 1", "`n`"),
    ("n = top(deck).rank", "n = top(deck).rank", "`n`"),
    ("roll cup.pips\nn = top(cup).pips", "n = top(cup).pips", "`n`"),
    ("show hand[turn] to after(turn)\nn = mine", "n = mine", "`n`"),
    ("if high: put top(deck) on box", "if high: put top(deck) on box", "where pieces go"),
    ("if high: shuffle deck", "if high: shuffle deck", "where pieces go"),
    ("deal mine / 5 from deck to box", "deal mine / 5 from deck to box", "where pieces go"),
    ("pay(P1 if high else P2)", "pay(P1 if high else P2)", "where pieces go"),
    ("if high: show bottom(hand[turn])", "if high: show bottom(hand[turn])", "what is shown"),
    ("if high: show hand[turn]", "if high: show hand[turn]", "what is shown"),
    ("if high: -> extra", "if high: -> extra", "who has to choose"),
    ("if high:\n  n += 1\n  pay(turn)\n  -> extra", "if high:", "who has to choose"),
]


@pytest.mark.parametrize(("body", "guilty", "seen"), TELLING)
def test_a_public_step_that_depends_on_a_secret(check, body, guilty, seen):
    (finding,) = findings = check(with_move(body))
    assert told(findings) == [("telltale", guilty)]
    assert seen in finding.diagnostic.message
    assert finding.match.turns


@pytest.mark.parametrize(("body", "guilty"), [case[:2] for case in TELLING])
def test_the_mark_goes_where_the_warning_points(check, body, guilty):
    assert check(with_move(body.replace(guilty, f"telltale {guilty}"))) == []


@pytest.mark.parametrize(
    "body",
    [
        "show hand[turn]\nn = mine",
        "n = mine\nshow hand[turn]",
        "n = mine\nput top(hand[turn]) on pile",
        "n = mine\nshow hand[turn]\nshuffle hand[turn]",
        "show hand[turn]\nshuffle hand[turn]\nn = sum(c.rank for c in hand[turn])",
        "roll cup.pips\nn = top(cup).pips\nshow cup",
        "if high: end: turn wins",
        "if rounds == 2: n = mine",  # the match ends there
        "if mine > 0: n += 1",
        "n = mine\nn = 0",
        'if high: say "Hm."',
        "if high: show hand[turn] to after(turn)",
        "if high: put top(deck) on box\nelse: put bottom(deck) on box",
        "put first(ranked(c for c in hand[turn] by c.rank)) on box",
        "put first(ranked(c for c in deck by c.rank)) on pile\nn = top(pile).rank",
        "shuffle own[turn]\nn = sum(c.rank for c in own[turn])",
        "n = top(own[turn]).rank",  # where the spec put it
        "telltale let x = mine\nn += x\nif x > 6: -> extra",
        "if high: telltale -> extra",
        "telltale if high: n += 1\nif high: pay(turn)",
    ],
)
def test_what_tells_nothing_new(check, body):
    assert check(with_move(body)) == []


def test_a_card_that_is_played_face_down(check):
    assert told(check(with_move("put c on box\nn += c.rank", "go(c in own[turn])"))) == [("telltale", "n += c.rank")]


def test_a_deal_in_which_the_move_is_illegal_proves_nothing(check):
    text = with_move("if c.rank == 2: n += 1", "go(c in hand[turn]) if c.rank == 2") + "    pass: -> next\n"
    assert check(text) == []


def test_the_setup_can_tell(check):
    line = "turn = first(ranked(p for p in Player by top(hand[p]).rank))"
    text = with_move("n += 1").replace("to hand[p]\n  -> play", f"to hand[p]\n  {line}\n  -> play")
    (finding,) = findings = check(text)
    assert told(findings) == [("telltale", line)]
    assert not finding.match.turns


def test_the_chooser_can_tell(check):
    text = with_move("-> extra").replace("      -> next\n", "")
    text = text.replace("state extra:\n  turn", "def asked = P1 if high else P2\nstate extra:\n  asked")
    assert told(check(text)) == [("telltale", "asked chooses:")]
    assert check(text.replace("asked chooses", "telltale asked chooses")) == []


def test_a_mark_excuses_only_its_own_line(check):
    body = "telltale if high: pay(turn)\nn = bottom(deck).rank"
    assert told(check(with_move(body))) == [("telltale", "n = bottom(deck).rank")]
    body = "if high: -> extra\ntelltale n += mine"
    assert told(check(with_move(body))) == [("telltale", "if high: -> extra")]


def test_a_marked_move_covers_its_lines_and_its_condition(check):
    text = with_move("n = mine", "go if top(deck).rank > 3") + "    pass: -> next\n"
    assert {finding.check for finding in check(text)} == {"leak", "telltale"}
    assert check(text.replace("go if", "telltale go if")) == []


def test_the_warning_shows_the_secret_and_where_the_mark_goes(check):
    (finding,) = check(with_move("if n > 9: n = 0\nelse if high:\n  n += 1"))
    assert [text_at(note.span) for note in finding.diagnostic.notes] == ["top(hand[turn]).rank", "n += 1"]
    assert finding.diagnostic.hint.endswith("write `telltale` before the first `if`.")


def test_hearts_needs_its_mark(check):
    text = (BUNDLED / "hearts.game").read_text(encoding="utf-8")
    (finding,) = check(text.replace("telltale ", ""), matches=4)
    assert text_at(finding.diagnostic.span).startswith("turn = first(")


@pytest.mark.parametrize(
    ("placing", "guilty"),
    [
        (PLACING, PLACING),
        ("moor(c)", "put top(dock[turn]) on sea[c]"),
        ("roll spot\n      put dock[turn] on sea[spot]", "put dock[turn] on sea[spot]"),
    ],
)
def test_a_place_is_no_secret(check, placing, guilty):
    text = SEA.replace(PLACING, placing)
    (finding,) = findings = check(text)
    assert told(findings) == [("open_placement", guilty)]
    assert "hiding count" in finding.diagnostic.hint
    assert check(text.replace(guilty, f"telltale {guilty}")) == []
    assert check(text.replace("place(c", "telltale place(c")) == []


def test_a_piece_may_be_laid_face_down_unless_its_zone_is_not_displayed(check):
    text = SEA.replace("ship.owner != turn", "ship.size == 2")
    assert check(text) == []
    assert told(check(text + "display sea as nothing\n")) == [("open_placement", PLACING)]


def test_handing_a_card_to_a_player_is_no_placement(check):
    text = with_move("deal 1 from deck to hand[p]\ndeal 1 from deck to hand[turn]", "go(p in Player)")
    assert check(text) == []


def test_a_vote_by_token_is_no_secret(check):
    text = (
        SEA.replace("size=1 to 2", "size=1")
        .replace("Ship per Cell", "Ship per Player")
        .replace("c in Cell", "c in Player")
    )
    assert told(check(text.replace("c: Cell", "c: Player"))) == [("open_placement", PLACING)]


def test_the_advice_on_a_place_works(check):
    text = SEA.replace("place(c in", "place(secret c in").replace("per Cell: hidden", "per Cell: hidden, hiding count")
    assert check(text) == []
    assert told(check(text.replace("secret c", "c"))) == [("open_placement", PLACING)]
    assert told(check(text.replace(", hiding count", ""))) == [("telltale", PLACING)]


def test_a_place_can_be_written_on_a_piece(check):
    text = SEA.replace("size: Number = 1", "at: Cell").replace("size=1 to 2", "at=each")
    text = text.replace("per Cell: hidden", "per Player: private").replace("on sea[c]\nstate", "on sea[turn]\nstate")
    text = text.replace("place(c in Cell)", "place(ship in dock[turn])").replace(PLACING, "put ship on sea[turn]")
    assert check(text.replace("ship.owner != turn for ship in sea[c]", "ship.at == c for ship in sea[P2]")) == []
