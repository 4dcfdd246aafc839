"""What a seat knows: all that a careful player could follow, and nothing that only happened to be near."""

import pytest

import gamespec
from tests.seats.worlds import said

CARDS = """game "Cards"
players 2
piece Card named "{rank}":
  rank: Number
zone deck of Card: hidden
  Card(rank=1 to 9)
zone hand of Card per Player: private
zone table of Card: open
zone pit of Card: hidden
var lives = 3
state setup:
  shuffle deck
  for p in Player: deal 3 from deck to hand[p]
  -> one
state last:
  P2 chooses:
    name(n in 1 to 9):
      if any(c.rank == n for c in hand[P1]): end: P2 wins
      end: P1 wins
"""
TAKEN_IN_THE_OPEN = """state one:
  deal 1 from deck to table
  put table on hand[P1]
  P1 chooses:
    lay(card in hand[P1]):
      put card on table
      -> last
    bury(card in hand[P1]):
      put card on pit
      -> last
"""
SPIES = """game "Spies"
players 4
piece Role:
  spy: Flag
zone box of Role: hidden
  2 Role(spy=[yes, no])
zone role of Role per Player: private
def spies = [p for p in Player if top(role[p]).spy]
state setup:
  for p in Player: deal 1 from box to role[p]
  for p in spies: show role[p] to spies
  P1 chooses:
    accuse(p in Player):
      if p in spies: end: P1 wins
      end: nobody wins
"""


def ranks(match, seat, zone, owner=None):
    pile = match.view(seat)["zones"][zone]
    return [piece["face"].get("rank") for piece in (pile[owner] if owner else pile)]


def spies(match):
    return tuple(owner for owner, (role,) in match.view()["zones"]["role"].items() if role["face"]["spy"])


def test_a_loyal_player_learns_nothing_when_the_spies_meet(load_text):
    game, bot = load_text(SPIES), gamespec.bot("search:200", 1)
    loyal = [match for match in map(game.start, range(40)) if "P1" not in spies(match)]
    assert len({spies(match) for match in loyal}) == 3
    told = [(m.view(0), m.log(0), m.imagine(0, 5).view(), m.imagine(0, 5).view(1), bot.choose(m)) for m in loyal]
    assert told == [told[0]] * len(loyal)


def test_imagined_spies_know_each_other(load_text):
    match = next(match for match in map(load_text(SPIES).start, range(40)) if "P1" not in spies(match))
    for world in (match.imagine(0, seed) for seed in range(10)):
        one, other = spies(world)
        assert world.view(int(one[1]) - 1)["zones"]["role"][other][0]["face"] == {"spy": True}


def test_a_shown_card_does_not_tell_where_it_lies(load_text):
    game = load_text(CARDS + "state one:\n  P1 chooses:\n    reveal(c in hand[P1]):\n      show c\n      -> last\n")
    places = set()
    for match in map(game.start, range(30)):
        if 5 in (hand := ranks(match, 0, "hand", "P1")):
            match.play("reveal 5")
            places.add(hand.index(5))
            assert ranks(match, 1, "hand", "P1") == [5, None, None]
    assert places == {0, 1, 2}


def test_whoever_picks_from_a_hand_that_they_were_shown_still_knows_all_of_it(load_text):
    rules = """state one:
  show hand[P2] to P1
  P1 chooses:
    bury(c in hand[P2]):
      put c on pit
      say "P1 buries {c}."
      -> last
"""
    match = load_text(CARDS + rules).start(1)
    buried, *kept = sorted(ranks(match, 1, "hand", "P2"))
    match.play(f"bury {buried}")
    assert said(match, 0) == [f"P1 buries {buried}."]
    assert (ranks(match, 0, "pit"), ranks(match, 0, "hand", "P2")) == ([buried], kept)


def test_a_card_taken_in_the_open_stays_known_while_others_are_played(load_text):
    match = load_text(CARDS + TAKEN_IN_THE_OPEN).start(1)
    other, *_, taken = ranks(match, 0, "hand", "P1")
    match.play(f"lay {other}")
    assert ranks(match, 1, "hand", "P1") == [taken, None, None]
    assert all(taken in ranks(match.imagine(1, seed), None, "hand", "P1") for seed in range(200))
    assert str(gamespec.bot("search:500", 1).choose(match)) == f"name {taken}"


def test_after_a_card_is_buried_the_known_one_is_in_either_place(load_text):
    match = load_text(CARDS + TAKEN_IN_THE_OPEN).start(1)
    other, *_, taken = ranks(match, 0, "hand", "P1")
    match.play(f"bury {other}")
    assert ranks(match, 1, "hand", "P1") == [None] * 3
    worlds = [match.imagine(1, seed) for seed in range(200)]
    in_hand, buried = (sum(taken in ranks(w, None, *place) for w in worlds) for place in (("hand", "P1"), ("pit",)))
    assert in_hand + buried == 200 and 30 < buried < 70


@pytest.mark.parametrize("pick", [1, 2, 3])
def test_a_card_that_is_sealed_from_a_known_hand_with_twins_may_be_any_of_them(load_text, pick):
    match = load_text("""game "Twins"
players 2
piece Card named "{rank}":
  rank: Number
zone table of Card: open
  3 Card(rank=1)
  Card(rank=2 to 3)
zone hand of Card per Player: private
zone sealed of Card per Player: private
state one:
  put table on hand[P1]
  P1 chooses:
    seal(card in hand[P1]):
      put card on sealed[P1]
      -> two
state two:
  P1 chooses:
    open:
      put sealed[P1] on table
      -> two
""").start(1)
    match.play(f"seal {pick}")
    assert (ranks(match, 1, "sealed", "P1"), ranks(match, 1, "hand", "P1")) == ([None], [1, 1, None, None])
    assert {ranks(match.imagine(1, seed), None, "sealed", "P1")[0] for seed in range(30)} == {1, 2, 3}
    match.play("open")
    assert ranks(match, 1, "hand", "P1") == sorted(ranks(match, 0, "hand", "P1"))


def test_a_hand_whose_order_is_partly_known_can_be_put_away_whole(load_text):
    rules = """state one:
  show top(hand[P1])
  P1 chooses:
    lay(card in hand[P1]):
      put card on table
      put table on hand[P1]
      put hand[P1] on pit
      -> last
"""
    for pick in range(3):
        match = load_text(CARDS + rules).start(1)
        match.play(laid := match.moves()[pick])
        assert ranks(match, 1, "hand", "P1") == [] and ranks(match, 1, "pit")[2:] == [int(laid.args[0])]


def test_what_came_out_of_one_card_of_a_hand_is_not_taken_for_true_of_another(load_text):
    rules = """state one:
  deal 1 from deck to table
  put table on hand[P1]
  P1 chooses:
    point(card in hand[P1]): -> two
state two:
  P1 chooses:
    go:
      if bottom(hand[P1]).rank <= 3: put top(hand[P1]) on pit
      -> last
"""
    match = next(m for m in map(load_text(CARDS + rules).start, range(99)) if ranks(m, 0, "hand", "P1")[0] <= 3)
    match.play(match.moves()[0])
    match.play("go")
    worlds = [match.imagine(1, seed) for seed in range(60)]
    assert max(ranks(world, None, "pit")[0] for world in worlds) > 3
    assert ranks(match, 1, "hand", "P1") == [None] * 3


def test_a_score_is_shown_if_every_gain_was_seen(load_text):
    rules = """zone draw of Card per Player: hidden
def score(p: Player) = sum(c.rank for c in draw[p]) + sum(c.rank for c in pit if p == P1)
state one:
  deal 3 from deck to table
  put table on draw[P1]
  shuffle draw[P1]
  deal 1 from draw[P1] to pit
  -> last
"""
    match = load_text(CARDS + rules).start(1)
    assert ranks(match, 1, "draw", "P1") == [None, None]
    assert match.view(1)["scores"] == list(match.scores) and match.scores[0] >= 6


def test_a_score_that_rests_on_a_secret_is_not_shown(load_text):
    match = load_text(CARDS + "def score(p: Player) = sum(c.rank for c in hand[p])\nstate one:\n  -> last\n").start(1)
    assert match.view(1)["scores"] == [None, match.scores[1]]


@pytest.mark.parametrize("seat", [None, 0])
def test_a_public_score_is_shown_however_long_it_takes_to_count(load_text, seat):
    match = load_text("""game "Lines"
players 2
grid Cell: 19 by 19
var stone: Player? per Cell
def score(p: Player) = sum(1 for line in lines(Cell, 5) for c in line if stone[c] == p)
state play:
  P1 chooses:
    mark(cell in Cell):
      stone[cell] = P1
      say "P1 has {score(P1)}."
      -> play
""").start(1)
    match.play("mark e5")
    assert (match.view(seat)["scores"], said(match, seat)) == ([20, 0], ["P1 has 20."])


@pytest.mark.parametrize("seed", range(6))
def test_a_line_under_a_secret_if_is_read_only_by_those_who_can_tell(load_text, seed):
    rules = 'state one:\n  if top(hand[P1]).rank > 4: say "High."\n  else: say "Low."\n  -> last\n'
    match = load_text(CARDS + rules).start(seed)
    assert said(match, 0) == said(match, None) != [] == said(match, 1)


@pytest.mark.parametrize("seed", range(6))
def test_a_secret_if_that_gives_itself_away_is_told_and_remembered(load_text, seed):
    rules = 'state one:\n  if top(deck).rank > 4:\n    say "Hit."\n    lives -= 1\n  else: say "Miss."\n  -> last\n'
    match = load_text(CARDS + rules).start(seed)
    assert said(match, 1) == said(match, None)
    sides = {ranks(world, None, "deck")[-1] > 4 for world in [match, *(match.imagine(1, n) for n in range(30))]}
    assert len(sides) == 1


def test_a_peek_is_seen_being_made(load_text):
    match = load_text(CARDS + "state one:\n  show top(deck) to P1\n  -> last\n").start(1)
    mine, theirs = ([entry for entry in match.log(seat) if entry["type"] == "show"] for seat in (0, 1))
    assert [len(entry["pieces"][0]["face"]) for entry in mine + theirs] == [1, 0]
