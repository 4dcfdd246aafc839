import re

import networkx as nx
import pytest

import gamespec
from gamespec.diagrams.drawing import Drawing
from gamespec.diagrams.outline import to_outline
from gamespec.diagrams.ranking import rank
from gamespec.diagrams.tracing import trace
from gamespec.files.library import bundled_games
from gamespec_compiler.graph.effects import End, Jump
from gamespec_compiler.graph.rules import MoveRule
from gamespec_compiler.graph.walk import walk
from tests.diagrams.specs import EQUIPMENT, RACE
from tests.specs import load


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
        "2. if n ≤ 5 and n is 2",
        "3. for some p in the players, if p has won",
        "4. if n is 3",
        "5. if n is 4",
        "otherwise",
    ]


@pytest.mark.parametrize("name", bundled_games())
def test_every_state_move_and_arrow_of_a_game_is_drawn(name):
    graph, flow = load(name).graph, trace(load(name), detail=True)
    states, parts = [state.name for state in graph.states if not state.is_part], list(walk(*graph.states))
    assert [box.key for box in flow.boxes if box.is_state][: len(states)] == states
    moves = [*(part for part in parts if isinstance(part, MoveRule)), *(one.rule for one in graph.gathered)]
    drawn = {site for part in (*flow.boxes, *flow.arrows) for site in part.sites}
    assert {move.site for move in moves if move.step == "whole"} <= drawn
    ways = [part for part in parts if isinstance(part, Jump | End) and part.is_written]
    spans = {span for arrow in flow.arrows for span in arrow.spans} | {box.end.span for box in flow.boxes if box.end}
    assert {way.span for way in ways} <= spans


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


DRAWING = """
action draw(p: Player):
  if count(deck) == 0: shuffle hand[p]
state play:
  turn chooses:
    rarely:
      draw(turn)
      -> play
    late:
      if n > 1: -> over
      shuffle deck
      -> play
    always:
      draw(P1)
      for p in Player: deal 2 from deck to hand[p]
      -> play
    either:
      if n > 1: shuffle deck
      else: shuffle hand[P1]
      -> refill
state refill:
  draw(turn)
  -> play
"""


def test_only_chance_that_always_happens_is_drawn_as_a_step(load_text):
    flow = trace(load_text(EQUIPMENT + DRAWING))
    assert {box.key: (box.kind, box.title) for box in flow.boxes if box.is_fork} == {
        "play.late": ("fork", ""),
        "play.always": ("roll", "deal 2 from deck to each player's hand"),
        "play.either": ("roll", "shuffle deck"),
    }
    assert {arrow.rule: (arrow.head, arrow.aside) for arrow in flow.arrows if arrow.aside} == {
        "rarely": ("play", "sometimes: shuffle the player's hand"),
        "late": ("play.late", "sometimes: shuffle deck"),
    }
    assert "Refill (sometimes chance)" in to_outline(flow)


@pytest.mark.parametrize("name", [name for name in bundled_games() if re.match("fruit|dead", name)])
def test_a_translated_game_has_no_english_left_in_its_picture(name):
    def texts(lang):
        flow = trace(load(name, lang=lang))
        docs = [flow.doc, *(box.doc for box in flow.boxes), *(note.doc for box in flow.boxes for note in box.notes)]
        options = [word for part in flow.captions[0].split(" · ") for word in re.split(" ?: ", part)]
        said = [str(line.templates.get(lang, line.templates["en"])) for line in load(name).graph.lines]
        names = [*(box.title for box in flow.boxes), *(arrow.label for arrow in flow.arrows)]
        sentences = [sentence.rstrip(".") for doc in docs for sentence in doc.split(". ")]
        return {text for text in (*sentences, *options, *said, *names) if re.search("[a-z]{2}", text)}

    (lang,) = set(load(name).graph.languages) - {"en"}
    assert not texts(lang) & texts("en")
