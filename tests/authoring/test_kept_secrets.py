"""What `check` says about secret arguments and variables, and about who is asked."""

import textwrap

import pytest

from gamespec.authoring.testing.running import run_scenario
from tests.authoring.findings import compilation_of, findings_of, text_at, told

HEAD = """
game "T"
players 3
piece Card:
  rank: Number
  damage: Number = 0
zone deck of Card: hidden
  2 Card(rank=1 to 9)
zone hand of Card per Player: private
zone pile of Card: open
  Card(rank=1 to 2)
zone box of Card: hidden
zone stash of Card per Player: private, hiding count
  Card(rank=1 to 2)
zone vault of Card: hidden, hiding count
var bid: Number per Player = 0: private
var die: 1 to 6: hidden
var n = 0
def is_armed(p: Player) = any(card.rank > 7 for card in hand[p])
action wait:
  P3 chooses:
    wait: say "Time passes."
action lose(p: Player):
  p chooses:
    lose(card in hand[p]): put card on pile
action is_high(p: Player) gives Flag:
  give is_armed(p)
action claims(p: Player) gives Flag:
  any rival in others(p) may:
    challenge:
      p chooses:
        prove(card in hand[p]) if card.rank > 5:
          show card
          put card on deck
          shuffle deck
          put top(deck) on hand[p]
          lose(rival)
        concede:
          lose(p)
          give no
  give yes
state play:
  shuffle deck
  for p in Player: deal 2 from deck to hand[p]
"""
OFFER = "P1 chooses:\n  offer(secret k in 0 to 5): bid[P1] = k\nwait\n"
SEALED = "each p in Player chooses at once:\n  offer(secret k in 0 to 5): bid[p] = k\nwait\n"


@pytest.fixture
def check(write):
    def check(lines, more=""):
        text = HEAD + textwrap.indent(f"{lines}\nwait\nend: draw\n", "  ") + more
        return findings_of(write(text), ["unused_name"], matches=15)

    return check


# The lines, the one that is blamed, the start of the line that takes the mark, and a word of the message.
TELLING = [
    ("P1 chooses:\n  offer(secret k in 0 to 5): n = k", "n = k", "n = k", "`n`"),
    ("P1 chooses:\n  offer(secret ks in 2 of [0, 1, 2, 3]): n = sum(ks)", "n = sum(ks)", "offer", "`n`"),
    (OFFER + "n = bid[P1]", "n = bid[P1]", "n = bid", "`n`"),
    (SEALED + "n = bid[P2]", "n = bid[P2]", "n = bid", "`n`"),
    (OFFER + 'say "{bid[P1]}"\nn = bid[P1]', "n = bid[P1]", "n = bid", "`n`"),
    (OFFER + 'announce "{bid[P1]}" to P2\nn = bid[P1]', "n = bid[P1]", "n = bid", "`n`"),
    (OFFER + "top(pile).damage += bid[P1]", "top(pile).damage += bid[P1]", "top(pile)", "`damage`"),
    (OFFER + "deal bid[P1] from deck to vault", "deal bid[P1] from deck to vault", "deal bid", "where pieces go"),
    ("roll die\nwait\nif die > 3: n += 1", "if die > 3: n += 1", "if die", "`n`"),
    ("bid[P1] = top(hand[P1]).rank\nwait\nn = bid[P1]", "n = bid[P1]", "n = bid", "`n`"),
    ("let kept = top(deck).rank\nwait\nn = kept", "n = kept", "n = kept", "`n`"),
    ("if is_high(P1): n += 1", "is_high(P1)", "if is_high", "`n`"),
    ("for p in Player if is_armed(p): lose(p)", "is_armed(p)", "for p", "who has to choose"),
    ("for p in [q for q in Player if is_armed(q)]: lose(p)", None, "for p", "who has to choose"),
    ("if is_armed(P2):\n  lose(P2)\n  n += 1", "if is_armed(P2):", "if is_armed", "who has to choose"),
    ("any p in Player if is_armed(p) may:\n  shoot: n += 1", "is_armed(p)", "any p", "who has to choose"),
    (
        "each p in Player if p == P1 or is_armed(p) chooses at once:\n  duck: n += 1",
        None,
        "each p",
        "who has to choose",
    ),
]


@pytest.mark.parametrize(("lines", "guilty", "marked", "seen"), TELLING)
def test_a_secret_is_followed_until_it_shows_and_a_mark_excuses_that(check, lines, guilty, marked, seen):
    finding, *others = check(lines)
    assert (finding.check, seen in finding.diagnostic.message, others) == ("telltale", True, [])
    assert guilty in (None, text_at(finding.diagnostic.span))
    assert check(lines.replace(marked, f"telltale {marked}", 1)) == []


@pytest.mark.parametrize(
    "lines",
    [
        OFFER,
        OFFER + 'say "{top(deck).rank}"',
        OFFER + 'announce "{bid[P1]}"\nwait\nn = bid[P1]',
        SEALED + 'n = bid[P1] + bid[P2]\nannounce "{[bid[p] for p in Player]}"',
        OFFER + 'if bid[P1] > 2:\n  n += 1\n  announce "High!"',
        OFFER + 'if bid[P1] > 2: say "High!" to Player\nwait\nif bid[P1] > 2: n += 1',
        OFFER + 'if bid[P1] > 2: say "High!" to P2',
        OFFER + "bid[P2] = bid[P1]",
        OFFER + "if bid[P1] > 2: put top(stash[P1]) on vault",
        OFFER + "top(box + deck).damage = bid[P1]",
        OFFER + "if bid[P1] > 2: end: P1 wins",
        OFFER + "P1 chooses:\n  again(secret k in 0 to bid[P1]): bid[P1] = k",
        "P1 chooses:\n  offer(k in 0 to 5):\n    bid[P1] = k\n    n += k\nwait\nn += bid[P1]",
        "bid[P1] = 3\nwait\nn = bid[P1]",
        "top(deck).damage += 2\nwait\nn = top(deck).damage",
        'announce "{top(deck).rank}"\nwait\nn = top(deck).rank',
        "bid[P1] = top(deck).rank\nwait\nn = bid[P1]\nshow top(deck)",
        "let kept = top(deck).rank\nshow top(deck)\nshuffle deck\nwait\nn = kept",
        "if claims(P1): n += 3",
        "any p in Player may:\n  shoot(card in hand[p]) if card.rank > 7: put card on pile",
        "each p in Player chooses at once:\n  pick(card in hand[p]):\n    n += card.rank\n    put card on pile",
        "P1 chooses:\n  meld(cards in some of hand[P1]):\n    n += sum(c.rank for c in cards)\n    put cards on pile",
        "if is_armed(P1): wait\nelse: wait",
    ],
)
def test_what_stays_secret_or_is_told(check, lines):
    assert told(check(lines)) == []


def test_the_warning_leads_back_to_the_secret(check):
    (finding,) = check(OFFER + "n = bid[P1]")
    assert [text_at(note.span) for note in finding.diagnostic.notes] == ["offer"]


def test_asking_only_those_who_can_act_is_answered_with_any_may(check):
    (finding,) = check("for p in Player if is_armed(p): lose(p)")
    assert "`any … may`" in finding.diagnostic.hint and finding.diagnostic.hint.endswith("before the `for`.")


def test_a_when_can_tell_a_card_that_is_played_face_down(check):
    lines, when = (
        "P1 chooses:\n  hide(card in hand[P1]): put card on box",
        "when hide(Card(rank=[1, 2, 3, 4])): n += 1\n",
    )
    (finding,) = check(lines, when)
    assert finding.diagnostic.hint.endswith("before the move or the line that sets this off.")
    assert check(lines.replace("hide(", "telltale hide("), when) == []


def test_the_legal_moves_can_depend_on_anothers_variable(check):
    lines = OFFER + 'P2 may:\n  beat if bid[P1] < 3: say "Beaten."'
    assert told(check(lines)) == [("leak", "bid[P1]")]
    assert check(lines.replace("beat if", "telltale beat if")) == check(lines.replace("P2 may", "P1 may")) == []


@pytest.mark.parametrize("lines", [OFFER, SEALED])
def test_an_argument_that_is_only_kept_secret_should_be_secret(check, lines):
    assert told(check(lines.replace("secret k", "k"))) == [("open_argument", "k")]
    assert check(lines.replace("offer(secret k", "telltale offer(k")) == []
    assert check(lines.replace("secret k", "k").replace("] = k", "] += k")) == []  # money behind a screen


@pytest.mark.parametrize(
    ("moves", "blamed"),
    [
        ("vote(k in 0 to 1):\n    if k == 1: die = 6", "k"),
        ("vote(k in 1 to 2):\n    for q in top(others(p), k): bid[q] = 1", "k"),
        ('agree: die = 6\n  refuse: say "No."', "each p in Player chooses at once:"),
        ("agree: die = 6\n  refuse: n += 1", None),
        ("spy(q in others(p)): bid[p] = bid[q] + die", None),
        ("vote(k in 0 to 1):\n    if k == 1: die = 6\n    else: wait", None),
    ],
)
def test_other_ways_to_choose_a_secret_in_the_open(check, moves, blamed):
    found = [one for one in told(check(f"each p in Player chooses at once:\n  {moves}")) if one[0] != "telltale"]
    assert found == ([("open_argument", blamed)] if blamed else [])


def test_only_the_first_line_that_tells_is_blamed(check):
    lines = "if is_armed(P1): put hand[P1] on box\nif count(hand[P1]) == 0: -> other\nput top(deck) on box"
    found = check(lines, "state other:\n  wait\n  end: draw\n")
    assert told(found) == [("telltale", "if is_armed(P1): put hand[P1] on box")]


BIDDING = """
game "Bidding"
players 3
var bid: Number per Player = 0: private
def is_high = bid[P1] > 2
state play:
  P1 chooses:
    offer(secret k in 0 to 5): bid[P1] = k
    boast: bid[P1] = 9
  P1 chooses:
    whisper: announce "{bid[P1]}" to P2
  -> showdown
state showdown:
  P1 chooses:
    stop: -> over
state over:
  announce "{bid[P1]}"
  end: draw
"""


@pytest.mark.parametrize(
    ("steps", "knowing"),
    [
        (["P1: offer 3"], "P1"),
        (["P1: boast"], "P1 P2 P3"),
        (["P1: offer 3, whisper"], "P1 P2"),
        (["P1: offer 3, whisper, stop"], "P1 P2 P3"),
        (["given bid[P1] = 4"], "P1"),
        (["given bid[P1] = 4", "-> over"], "P1 P2 P3"),
        (["given bid[P1] = 4", "-> showdown", "P1: stop"], "P1 P2 P3"),
        (["before play:", "  given bid[P1] = 4"], "P1"),
    ],
)
def test_a_test_can_expect_who_knows_a_value(write, steps, knowing):
    claims = [
        f"{player} {how} {what}"
        for player in ("P1", "P2", "P3")
        for what in ("bid[P1]", "is_high")
        for how in ("sees", "does not see")
    ]
    tests = (f'test "{claim}":\n' + "".join(f"  {line}\n" for line in [*steps, f"expect {claim}"]) for claim in claims)
    scenarios = compilation_of(write(BIDDING + "".join(tests)), with_tests=True).scenarios
    passed = [scenario.name for scenario in scenarios if not run_scenario(scenario).failure]
    assert passed == [claim for claim in claims if (claim[:2] in knowing) == ("sees" in claim)]
