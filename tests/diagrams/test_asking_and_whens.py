"""Diagrams of games in which a decision may stand anywhere, and cards have effects."""

import json
import re
from collections import Counter
from contextlib import suppress

import pytest

import gamespec
from gamespec.diagrams import replay_page as replaying
from gamespec.diagrams.dot import dot_variations
from gamespec.diagrams.drawing import Drawing
from gamespec.diagrams.explorer_page import explorer_page
from gamespec.diagrams.graphviz import render
from gamespec.diagrams.heat import Heat
from gamespec.diagrams.layout import size_of
from gamespec.diagrams.lighting import Lighting
from gamespec.diagrams.mermaid import to_mermaid
from gamespec.diagrams.outline import to_outline
from gamespec.diagrams.tracing import trace
from tests.diagrams.specs import BLUFF, RACE, texts_in
from tests.laws.laws import played
from tests.native.random_specs import load_random_spec


@pytest.fixture
def bluff(load_text):
    return load_text(BLUFF)


@pytest.fixture(autouse=True)
def one_layout(monkeypatch):
    monkeypatch.setattr("gamespec.diagrams.layout._MOST_TRIES", 1)


def first_dot(flow):
    return next(dot_variations(flow))


def test_the_outline_tells_it_as_it_is_written(bluff):
    assert (
        to_outline(trace(bluff), 100)
        == """\
Bluff
Players: 3

Auction (start, each player chooses at once)
  * offer (n in secret) -> Act

Act (the player chooses)
  * boast -> Act › Then
      > if the player claims: …
  * brag
      > unless the player claims: …
      unless the player claims -> Auction
      otherwise -> Act › Then
  * play (card) -> Act › Then
      > when play
  * haggle -> Act › Repeat until the player's points > 1

Act › Then
  if the player's points ≥ 4 -> GAME OVER: The player wins
  otherwise -> Act

Act › Repeat until the player's points > 1
  each time -> Act › Pay
  after the last time -> Act › Then

Act › Pay (the player chooses)
  * pay (up to 2 cards) -> Act › Repeat until the player's points > 1

Claims (player) (action, any rival other than that player may)
  Anyone may doubt it.
  * doubt -> Claims (player) › Insist or confess
  * pass, until all have passed -> Gives yes

Claims (player) › Insist or confess (that player chooses)
  * insist -> Gives yes
  * confess -> Gives no

When play (2 effects)
  * spark: Gain a point.
  * storm: The others may hide.
      > for each other player: that player may: hide
  storm, for some p in the other players, after pass -> Auction
"""
    )


def test_an_action_that_asks_is_drawn_once_and_its_users_lead_to_it(bluff):
    flow = trace(bluff)
    assert list(flow.frames()) == ["action claims"]
    assert [(one.tail, one.head) for one in flow.arrows if one.is_link] == [
        ("act", "action claims"),
        ("act", "when move play"),
    ]
    assert first_dot(flow).count("subgraph") == 1 and to_mermaid(flow).count('["ACTION"]') == 1


def test_the_legend_explains_only_the_looks_that_are_used(bluff, load_text):
    rarer = {"may act or pass", "all choose at once", "effects", "uses, and comes back"}

    def explained(game):
        texts = texts_in(render(first_dot(trace(game)), "svg"))
        return {words for words in rarer if any(text.strip(" -›\xa0") == words for text in texts)}

    assert explained(bluff) == rarer and not explained(load_text(RACE))


def test_each_sort_of_decision_differs_in_more_than_colour(bluff):
    flow = trace(bluff)
    keys = {box.kind: box.key for box in flow.boxes if box.kind in ("decision", "reaction", "together", "effects")}
    lines = [re.search(f'^  "{key}" .*?label=', first_dot(flow), re.M)[0] for key in keys.values()]
    assert len({tuple(re.findall(r'(?:style|shape|peripheries)="[^"]*"', line)) for line in lines}) == 4


def test_a_cards_text_stays_text(load_text):
    text = '<b>&amp;</b> "x" \\N ]; <script>'
    flow = trace(load_text(BLUFF.replace("Gain a point.", text)))
    assert any(text in line for line in texts_in(render(first_dot(flow), "svg")))
    assert "<script>" not in to_mermaid(flow) and text in to_outline(flow)


def test_heat_counts_a_gathered_move_once_and_each_result(bluff):
    matches = [played(bluff, seed) for seed in range(10)]
    tally = [sum(counts) for counts in zip(*(match.position.tally for match in matches), strict=True)]
    moves = Counter(entry["name"] for match in matches for entry in match.log() if entry["type"] == "move")
    flow = Drawing(bluff, heat=Heat(tally, 1)).flow()
    counts = {arrow.rule: arrow.frequency for arrow in flow.arrows if arrow.rule in ("pay", "offer", "confess")}
    assert counts == {name: f"{moves[name]} per game" for name in ("pay", "offer", "confess")}
    assert sum(tally[site] for box in flow.boxes if box.title == "Gives no" for site in box.sites) == moves["confess"]
    assert [arrow.frequency for arrow in flow.arrows if arrow.head == "act:1"] == ["10 per game"]


@pytest.mark.parametrize(
    ("wanted", "inside"),
    [
        ("claims", {"Claims (player)", "Insist or confess", "Gives yes", "Gives no"}),
        ("When play", {"When play"}),
    ],
)
def test_an_action_or_a_group_can_be_in_focus(bluff, wanted, inside):
    flow = Drawing(bluff, focus=wanted).flow()
    assert {box.title for box in flow.boxes if not box.faint} == inside
    assert "Act" in {box.title for box in flow.boxes if box.faint} and render(first_dot(flow), "svg")


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ("rename claims to swears, doubt to deny, play to lay, pay to spend", set()),
        ("add when play(Card(name=shield)): points[turn] += 2", {("When play", "changed")}),
        ("remove when play(Card(name=spark))", {("When play", "changed")}),
        ("add before auction: points[turn] += 1", {("Before auction", "added"), ("", "added")}),
        ("in claims beside insist:\n  add move flee: give no", {("doubt", "changed"), ("flee", "added")}),
    ],
)
def test_a_variant_is_marked_where_it_differs(write, changes, expected):
    base, variant = (
        gamespec.load(write(BLUFF, "bluff.game")),
        gamespec.load(write(f'game "V" extends bluff\n{changes}')),
    )
    flow = Drawing(variant, base=base).flow()
    marks = {(box.title, box.mark) for box in flow.boxes} | {(arrow.rule, arrow.mark) for arrow in flow.arrows}
    assert {mark for mark in marks if mark[1]} == expected


def test_an_ending_is_not_new_because_its_state_has_got_a_when(write):
    base = gamespec.load(write(RACE, "race.game"))
    flow = Drawing(gamespec.load(write('game "V" extends race\nadd when lost if die == 1: -> play')), base=base).flow()
    assert [box.key for box in flow.boxes if box.mark] == ["when state lost"]
    assert "  otherwise -> GAME OVER: A draw\n" in to_outline(flow)


def test_three_hundred_effects_fit_on_a_page(load_text):
    names = [f"card_{number}" for number in range(300)]
    whens = "".join(
        f"    ## Text of {name}.\n    when play(Card(name={name})) if points[turn] > 1: end: turn wins\n"
        for name in names
    )
    game = load_text(BLUFF.replace("storm, shield", f"storm, {', '.join(names)}") + whens)
    flow = trace(game)
    assert sum(arrow.tail == "when move play" for arrow in flow.arrows) == 2
    assert max(size_of(dot := first_dot(flow))) < 2 * 842 and "card 299" in dot and "Text of" not in dot
    for whole in (to_outline(flow), first_dot(Drawing(game, focus="When play").flow())):
        assert whole.count("Text of") == 300


def test_a_long_run_of_decisions_is_no_deep_recursion(load_text):
    asking = "  if n < 9:\n    P1 may:\n      go: n += 1\n"
    game = load_text(f'game "Long"\nplayers 1\nvar n = 0\nstate play:\n{asking * 400}  end: draw\n')
    assert sum(box.kind == "reaction" for box in trace(game).boxes) == 400


def test_networkx_has_the_actions_and_groups(bluff):
    network = gamespec.to_networkx(bluff)
    assert network.nodes["action claims"]["kind"] == "reaction" and network.nodes["auction"]["kind"] == "together"
    assert {head for _, head, uses in network.edges(data="uses") if uses} == {"action claims", "when move play"}
    assert {owner for _, owner in network.nodes(data="part_of")} == {None, "act", "action claims"}


def data_of(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page)[1])


def test_the_page_has_the_source_of_each_box_as_it_is_written(bluff):
    data = data_of(explorer_page(Drawing(bluff)))
    items = dict(data["views"][""]["items"])

    def source(key):
        return ["".join(text for text, _ in words) for _, words, _ in data["sources"][items[key]["source"]]["lines"]]

    assert source("action claims")[:3] == [
        "action claims(p: Player) gives Flag:",
        "any rival in others(p) may:",
        "doubt:",
    ]
    assert "pass:" not in source("action claims")
    assert sum(line.startswith("when play(") for line in source("when move play")) == 2
    assert source("when move play")[0] == "## Gain a point."


def test_a_replay_takes_moves_made_at_once_and_subsets_as_one_step(bluff):
    match = bluff.start(1)
    for move in ("offer 1", "offer 2", "offer 1", "haggle", "pay spark storm", "pay", "boast", "doubt", "confess"):
        match.play(move)
    flow = trace(bluff)
    words = {box.key: box.title for box in flow.boxes} | {arrow.key: arrow.rule for arrow in flow.arrows}
    own, real = (data_of(replaying.replay_page(match, seat))["steps"] for seat in (0, None))
    assert [step["path"] for step in own] == [step["path"] for step in real]
    assert [words[step["here"]] for step in own] == [
        *("Auction", "Act", "Pay", "Pay", "Act", "Claims (player)", "Insist or confess", "Act")
    ]
    assert [words[key] for key in own[-1]["path"]][:3] == ["Insist or confess", "confess", "Gives no"]


def test_a_replay_is_not_ahead_of_play_while_a_move_still_asks(load_text):
    match = load_text(BLUFF.replace("if claims(turn): points[turn] += 1", "claims(turn)\n          end: draw")).start(1)
    for move in ("offer 1", "offer 2", "offer 1", "boast", "pass", "pass"):
        match.play(move)
    steps = data_of(replaying.replay_page(match))["steps"]
    assert [step["here"] for step in steps[2:]] == ["action claims", "action claims", "act:1"]
    assert [any(re.search(r":\d", key) for key in step["path"]) for step in steps[2:]] == [False, False, True]


def test_a_seats_replay_shows_neither_a_secret_value_nor_an_unfinished_choice(load_text):
    forked = BLUFF.replace(
        "      -> act\n\n    state act:", "      if bid[P2] == 1: -> low\n      -> act\n\n    state act:"
    )
    game = load_text(forked + "    state low: -> act\n")

    def page(seat, *moves):
        match = game.start(1)
        for move in moves:
            match.play(move)
        return replaying.replay_page(match, seat)

    low, high = (("offer 1", f"offer {bid}", "offer 1") for bid in (1, 2))
    assert page(0, *low) == page(0, *high) and page(None, *low) != page(None, *high)
    assert page(2, "offer 1") == page(2, "offer 2") == page(2)


@pytest.mark.slow
def test_random_specs_are_drawn_whole_and_their_paths_lit_truly(tmp_path, fuzz_scale):
    kinds = set()
    for seed in range(15 * fuzz_scale):
        game, bot = load_random_spec(tmp_path, seed), gamespec.bot("random", seed)
        flow = trace(game, detail=True)
        kinds |= {box.kind for box in flow.boxes}
        keys = [part.key for part in (*flow.boxes, *flow.arrows)]
        assert len(set(keys)) == len(keys) and {arrow.head for arrow in flow.arrows} <= set(keys), seed
        assert not re.search(r"kept \d|call depth", to_outline(flow) + to_mermaid(flow) + first_dot(flow)), seed
        with suppress(gamespec.RuleError):
            match, lighting = game.start(seed), Lighting(flow, game.graph)
            with suppress(gamespec.RuleError):
                while not match.over and len(match.turns) < 12:
                    match.play(bot.choose(match))
            sure = replaying._deduced_paths(match, replaying._views(match, 0), replaying._stretches(match, 0))
            for own, real in zip(sure, replaying._real_paths(match), strict=True):
                assert set(own) <= set(real) and set(lighting.path(real)) <= set(keys), seed
    assert kinds >= {"reaction", "together", "effects", "result"}


def test_a_when_that_only_narrates_is_no_effect(load_text):
    whens = 'when go: say "Off we go."\n## It costs a point.\nwhen go: points -= 1\n'
    game = load_text(f'game "Go"\nplayers 1\nvar points = 0\nstate s:\n  P1 chooses:\n    go: end: draw\n{whens}')
    assert to_outline(trace(game)).endswith("When go (1 effect)\n  * It costs a point.\n")


def test_a_when_is_told_in_words_and_in_detail_with_the_names_of_the_spec(load_text):
    rules = 'game "Go"\nplayers 1\nvar pts = 0\nstate s:\n  P1 chooses:\n    go: end: draw\nwhen go: pts += 2\n'
    game = load_text(rules + 'language en:\n  pts = "Points"\n')
    assert "> add 2 to Points" in to_outline(trace(game))
    assert "| pts += 2" in to_outline(trace(game, detail=True))
