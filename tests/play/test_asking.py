"""Whom the host asks, why, and in what order it takes their answers."""

import pytest

import gamespec
from gamespec.play.reasons import Reason
from gamespec.play.undo import Undo
from gamespec.presentation.narration import run_together
from gamespec.presentation.text.narration import draw_beat
from gamespec.presentation.text.styled import plain_text
from gamespec.saves import dump_match, parse_match
from gamespec_compiler.analysis.visibility import has_private_knowledge
from tests.play.matches import host_of, rows, screen_of

RAID = """
game "Raid"
players 3
enum Name: rock, shield
piece Card:
  name: Name
zone deck of Card: hidden
  6 Card(name=rock)
  Card(name=shield)
zone hand of Card per Player: private
zone pile of Card: open
var coins per Player = 0
## Someone may stop you.
action is_stopped gives Flag:
  any p in others(P1) may:
    block(card in hand[p]) if card.name == shield: give yes
  give no
state setup:
  for p in Player: deal 2 from deck to hand[p]
  -> play
## Do something.
state play:
  P1 chooses:
    raid: if not is_stopped: coins[P1] += 1
    ## Offer a deal.
    offer:
      P2 may:
        buy if coins[P2] > 0: coins[P2] = 0
    throw(card in hand[P1]): put card on pile
    wait:
      P2 chooses:
        pass: coins[P2] = 0
    stop: end: draw
  -> play
## Duck, or be hit.
when throw(Card(name=rock)):
  P2 may:
    duck: coins[P2] = 0
"""
BIDS = """
game "Bids"
players 3
var bid: Number per Player = 0: private
var total = 0
state play:
  each p in Player chooses at once:
    offer(secret n in 1 to 9): bid[p] = n
    split(parts in 2 of [1, 2, 3, 4]): total += sum(parts)
  say "You bid {bid[P2]}." to P2
  announce "P1 bid {bid[P1]}."
  if total > 20: end: draw
  -> play
"""


def play(host, seat, text):
    draft, moves = host.draft(seat), text if isinstance(text, list) else [text]
    for move in moves[:-1]:
        draft = draft.then([*map(str, draft.moves)].index(move))
    host.play(seat, *draft.steps, [*map(str, draft.moves)].index(moves[-1]))


@pytest.fixture
def raid(load_text):
    """Nobody has the shield, and nobody knows that."""
    game = load_text(RAID)
    return next(match for match in map(game.start, range(99)) if "shield" in str(match.view()["zones"]["deck"]))


@pytest.mark.parametrize(
    ("kinds", "move", "asked"),
    [
        ("random human random", "raid", 2),
        ("human human random", "raid", 1),  # or P1 would learn that P2 has no shield
        ("human human human", "offer", 0),  # everyone sees the coins
        ("random human random", "wait", 1),  # it is no `may`
        ("random human random", "throw rock", 1),
        ("human random random", "offer", 1),
    ],
)
def test_whoever_can_only_pass_is_skipped_unless_that_would_tell(raid, kinds, move, asked):
    play(host := host_of(raid, *kinds.split()), 0, move)
    assert host.match.to_move == asked


def test_an_undo_goes_back_past_a_pass_that_nobody_typed(raid):
    play(host := host_of(raid, "human"), 0, "offer")
    assert (len(host.match.turns), host.plan_undo(0).seat, host.plan_undo(0).length) == (2, 0, 0)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([], Reason("Do something.")),
        (["raid"], Reason("Someone may stop you.", is_nested=True)),
        (["offer"], Reason("Offer a deal.", is_nested=True)),
        (["throw rock"], Reason("Duck, or be hit.", "rock", is_nested=True)),
    ],
)
def test_a_decision_has_the_doc_comment_of_what_asks_it_also_once_resumed(raid, moves, reason):
    for move in moves:
        raid.play(move)
    assert host_of(parse_match(dump_match(raid), "saved").match).reason() == reason


SPLIT = ["split ...", "split 4 ...", "split 4 1 ...", "split 1 4"]


@pytest.fixture
def bids(load_text):
    return lambda: host_of(load_text(BIDS).start(1), "human")


def test_answers_come_in_any_order_and_tell_nothing_until_the_last(bids):
    answers, saves = {0: "offer 3", 1: "offer 7", 2: SPLIT}, []
    for order in ((0, 1, 2), (2, 1, 0), (1, 0, 2)):
        host = bids()
        for seat in order:
            assert seat in host.match.waiting and host.story(seat) == [] and len(host.table(seat).touched) == 10
            play(host, seat, answers[seat])
            host = host_of(parse_match(dump_match(host.match), "saved").match)
            assert host.moves(seat) == [] or seat == order[-1]
        saves.append(dump_match(host.match))
    assert len(set(saves)) == 1
    told = [rows(plain_text(draw_beat(*run_together(host.story(seat)), 80))) for seat in (1, 2)]
    assert told[0] == ["P1: offer ? P2: offer 7 P3: split 1 4", "You bid 7. (in private) P1 bid 3."]
    assert told[1] == ["P1: offer ? P2: offer ? P3: split 1 4", "P1 bid 3."]
    assert has_private_knowledge(host.match.game.graph)


def test_half_a_move_is_refused(bids):
    host = bids()
    for steps in ((), (9,), (9, 0), (0, 0), (9, 0, 0, 5)):
        with pytest.raises(gamespec.IllegalMove):
            host.play(0, *steps)
    assert host.match.turns == []


def test_a_bot_gives_a_whole_move_and_the_same_whenever_it_is_asked(load_text):
    game, lengths = load_text(BIDS), set()
    for seed in range(25):
        host = host_of(game.start(seed), "human", "human", "random")
        early = host.ask_bot(2)
        play(host, 0, SPLIT)
        play(host, 1, "offer 1")
        assert host.ask_bot(2) == early
        host.play(2, *early)
        lengths.add(len(early))
        assert host.match.position.length == 3
    assert lengths == {1, 4}


def test_an_answer_out_of_turn_can_be_taken_back_alone(bids):
    host = bids()
    play(host, 1, "offer 7")
    play(host, 2, SPLIT)
    host.undo(undo := host.plan_undo(2))
    assert (undo.peek, host.match.waiting) == (False, (0, 2))


def test_taking_back_an_answer_that_nobody_has_seen_is_no_peek(bids):
    play(host := bids(), 0, SPLIT)
    assert host.plan_undo(1) == Undo(seat=0, length=0, peek=False)


def test_the_screen_says_what_stays_secret(bids, raid):
    assert "You choose in secret: n." in plain_text(screen_of(bids().match, 0))
    raid.play("throw rock")
    assert rows(plain_text(screen_of(raid, 1)))[-2:] == ["rock: Duck, or be hit.", "duck pass"]


def test_half_made_answers_are_dropped_and_whole_ones_kept(bids):
    match = bids().match
    for move, seat in (("split 1 ...", 0), ("offer 2", 1), ("split 3 ...", 2)):
        match.play(move, seat)
    host = host_of(parse_match(dump_match(match), "saved").match)
    assert (host.match.turns, host.match.waiting, len(host.moves(2))) == ([], (0, 2), 10)
