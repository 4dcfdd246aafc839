import networkx as nx
import pytest

import gamespec
from gamespec.diagrams.drawing import Drawing
from gamespec.diagrams.outline import to_outline
from gamespec.diagrams.ranking import rank
from gamespec.diagrams.tracing import trace
from gamespec.files.library import bundled_games
from gamespec_compiler.graph.effects import End, Jump
from gamespec_compiler.graph.walk import walk
from tests.diagrams.specs import RACE, bundled


def test_the_outline_tells_the_whole_game(load_text):
    assert to_outline(trace(load_text(RACE))).splitlines() == [
        "Race",
        "Be first to the goal.",
        "Players: 2 · goal: 10",
        "",
        "Setup (start, chance)",
        "  Everyone starts at the gate.",
        "  -> Play",
        "",
        "Play (the player chooses)",
        "  Walk or run.",
        "  if the player's place > 100 -> Lost",
        "  * walk -> Next turn",
        "      One sure step.",
        "  * run, only if the player's place < 10 (goal) (chance: roll die)",
        "      1. if die is 1 -> Next turn",
        "      2. if die is 6 -> Play",
        "      otherwise -> Next turn",
        "",
        "Next turn",
        "  if the player's place ≥ 10 (goal) -> GAME OVER: The player wins",
        "  otherwise -> Play",
        "",
        "Lost (game over)",
        "  A draw",
    ]


PHRASES = {
    "count(hand[turn]) == 0": "if the player's hand is empty",
    "count(deck) == 0": "if there is nothing in deck",
    "count(deck) <= 2": "if deck holds at most 2",
    "count(deck) != 2": "if the number in deck is not 2",
    "not top(deck).wild": "unless the top of deck is wild",
    "top(deck).suit != none": "if the top of deck has suit",
    "has_won(turn)": "if the player has won",
    "has_suit(sun)": "if has suit (sun)",
    "turn == P2": "if it is P2's turn",
    "fast and not (n > 1 or n < -1)": "if the option “fast” is on and not (n > 1 or n < -1)",
    "(n == 1 or n == 2) and not fast": "if (n is 1 or n is 2) and the option “fast” is off",
    "(n + 1) * 2 >= n - (n - 1)": "if (n + 1) × 2 ≥ n − (n − 1)",
    "any(has_won(p) for p in Player)": "if any player has won",
    "all(card.wild for card in deck)": "if every card in deck is wild",
    "count(p for p in Player if has_won(p)) == 1": "if just one player has won",
    # Where a plain reading would say something else, the source stays.
    "all(has_won(p) for p in Player if p != turn)": "if all(has won(p) for p in Player if p ≠ turn)",
    "any(c.suit == sun and c.wild for c in deck)": "if any(c.suit = sun and c.wild for c in deck)",
}
EQUIPMENT = """
game "Phrases"
players 2
option fast = yes
enum Suit: sun, moon
piece Card:
  suit: Suit?
  wild: Flag
zone deck of Card: open
zone hand of Card per Player: open
var turn: Player = P1
var n = 0
def has_won(p: Player) = n > 3
def has_suit(suit: Suit) = n > 3
state over: end: draw
"""


def test_conditions_are_put_into_words(load_text):
    states = (f"state s{at}:\n  if {text}: -> over\n  -> over\n" for at, text in enumerate(PHRASES))
    conditions = [arrow.condition for arrow in trace(load_text(EQUIPMENT + "".join(states))).arrows]
    assert dict(zip(PHRASES, conditions[::2], strict=True)) == PHRASES


def test_an_arrow_carries_every_test_that_it_stands_under(load_text):
    state = """
state nested:
  if n > 5:
    if n == 7: -> over
  else:
    if n == 2: -> over
  for p in Player if has_won(p): end: p wins
  if n == 3: -> over
  else if n == 4: -> over
  else: -> over
"""
    assert [arrow.condition for arrow in trace(load_text(EQUIPMENT + state)).arrows] == [
        "1. if n > 5 and n is 7",
        "2. if not (n > 5) and n is 2",
        "3. for some p in Player, if p has won",
        "4. if n is 3",
        "5. if n is 4",
        "otherwise",
    ]


@pytest.mark.parametrize("name", bundled_games())
def test_every_state_move_and_arrow_of_a_game_is_drawn(name):
    graph, flow = bundled(name).graph, trace(bundled(name), detail=True)
    assert [box.key for box in flow.boxes if box.is_state] == [state.name for state in graph.states]
    only_ends = {box.key for box in flow.boxes if box.outcome}
    states = [state for state in graph.states if state.name not in only_ends]
    sites = [part.site for part in walk(*states) if isinstance(part, Jump | End)]
    sites += [move.site for state in states if state.decision for move in state.decision.moves]
    assert sorted(site for arrow in flow.arrows for site in arrow.sites) == sorted(sites)


def test_only_the_arrows_that_go_round_again_lead_up(load_text):
    flow = trace(load_text(RACE))
    rows, upward = rank(flow)
    assert rows["setup"] < rows["play"] < rows["play.run"] < rows["next_turn"]
    assert {(one.tail, one.head) for one in flow.arrows if one.key in upward} == {
        ("play.run", "play"),
        ("next_turn", "play"),
    }


def test_detail_adds_effects_with_actions_written_out(load_text):
    spec = RACE.replace("place[turn] += 1", 'say "Hop."\n          step(1)')
    game = load_text(spec + "    action step(by: Number): place[turn] += by\n")
    boxes = {box.key: box for box in trace(game, detail=True).boxes}
    assert boxes["play"].notes[0].effects == ("step(1)", "  place[turn] += by")
    assert boxes["next_turn"].effects == ("if place[turn] >= goal: end: turn wins", "turn = after(turn)")
    assert not any(box.effects for box in trace(game).boxes)


def test_focus_keeps_a_state_and_its_neighbours(load_text):
    game = load_text(RACE)
    flow = Drawing(game, focus="Next turn").flow()
    assert {box.key: box.faint for box in flow.boxes} == {
        "play": True,
        "play.run": True,
        "next_turn": False,
        "next_turn:1": False,
    }
    assert not flow.start
    with pytest.raises(gamespec.UsageError, match=r"no state `plya`.*`play`"):
        Drawing(game, focus="plya").flow()


def test_a_language_changes_the_authors_words_and_ours(load_text):
    spanish = (
        '    language es:\n      play = "jugar", walk = "andar", die = "dado"\n      about play = "Anda o corre."\n'
    )
    outline = to_outline(trace(load_text(RACE + spanish, lang="es")))
    for words in ("Jugar (elige quien juega)", "Anda o corre.", "* andar ->", "2. si dado es 6 -> Jugar", "si no ->"):
        assert words in outline


def test_networkx_gets_an_edge_for_each_arrow_and_end(load_text):
    network = gamespec.to_networkx(load_text(RACE))
    assert isinstance(network, nx.MultiDiGraph)
    assert dict(network.nodes(data="kind")) == {
        "setup": "chance",
        "play": "decision",
        "next_turn": "step",
        "lost": "step",
        "end: turn wins": "ending",
        "end: draw": "ending",
    }
    ways = [(edge["move"], edge["condition"]) for edge in network["play"]["next_turn"].values()]
    assert ways == [("walk", ""), ("run", "if die is 1"), ("run", "")]
    assert nx.shortest_path(network, network.graph["start"], "end: draw") == ["setup", "play", "lost", "end: draw"]
    with pytest.raises(gamespec.UsageError, match=r"gamespec\.load"):
        gamespec.to_networkx("pig")
