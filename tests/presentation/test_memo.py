import weakref

from attrs import evolve

from gamespec.play.web.screens import screen_for
from gamespec.presentation.memo import Memo
from gamespec.presentation.table_plan import plan_table
from tests.pointing import host_of

SPEC = """
game "G"
players 2
piece Card:
  number: Number
zone hand of Card per Player: private
  Card(number=1 to 2)
zone pile of Card: open
state play:
  P1 chooses:
    lay(card in hand[P1]): put card on pile
  -> play
"""


def test_a_memo_keeps_only_the_latest_few_and_what_was_made_of_them():
    memo = Memo(2)
    first, second = (memo.made("key", list, letters) for letters in ("a", "b"))
    assert memo.made("key", list, "a") is first and memo.made("other", list, "a") is not first
    derived = memo.made_of(list, first)
    assert memo.made_of(list, first) is derived and memo.made_of(list, second) == ["b"]
    memo.made("key", list, "c")
    assert memo.made("key", list, "a") is not first and memo.made_of(list, first) is not derived


def test_seats_share_what_looks_the_same_to_them_and_nothing_else(load_text):
    host = host_of(load_text(SPEC).start(1))
    host.play(0, 0)
    own, other = (screen_for(host, seat, "en") for seat in (0, 1))
    assert own["middle"][0]["pieces"] is other["middle"][0]["pieces"] and host.story(0)[0] is host.story(1)[0]
    assert own["seats"][0]["holdings"][0]["pieces"] != other["seats"][0]["holdings"][0]["pieces"]


def test_what_was_worked_out_for_a_game_lasts_as_long_as_its_rules(load_text):
    graph = evolve(load_text(SPEC).graph)
    assert plan_table(graph) is plan_table(graph)
    kept = weakref.ref(plan_table(graph))
    del graph
    assert kept() is None
