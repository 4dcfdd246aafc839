"""Hanabi move for move beside OpenSpiel's, and Gin Rummy's deadwood beside its own."""

import random
import re

import pytest

import gamespec
from tests.games.lockstep import FEW_AND_ALL, chance, pyspiel
from tests.specs import load

COLOURS = dict(zip("RYGWB", ("red", "yellow", "green", "white", "blue"), strict=True))


def dealt(state, deck, rng):
    """Our picks for the cards that OpenSpiel now deals."""
    picks = []
    while state.is_chance_node():
        card = chance(state, rng)[1][6:8]
        picks += [deck.index(card)] * (len(deck) > 1)  # the last card is no matter of chance
        deck.remove(card)
    return picks


def hanabi_move(match, name):
    """A card goes by its place in the hand, unless its holder has been told all of it."""
    seat, zones = match.to_move, match.view(match.to_move)["zones"]
    if clue := re.fullmatch(r"\(Reveal player \+(\d) (color|rank) (.)\)", name):
        told = f"P{(seat + int(clue[1])) % match.game.players + 1}"
        return f"colour {told} {COLOURS[clue[3]]}" if clue[2] == "color" else f"rank {told} {clue[3]}"
    verb, place = name.strip("()").lower().split()
    face = zones["hand"][f"P{seat + 1}"][int(place)]["face"]
    return f"{verb} {face['colour']}-{face['rank']}" if len(face) == 2 else f"{verb} @{int(place) + 1}"


def wise_action(match, state, rng):
    """It peeks, or hardly any match would get to the end of the deck."""
    zones, names = match.view()["zones"], {state.action_to_string(one): one for one in state.legal_actions()}
    for place, card in enumerate(zones["hand"][f"P{match.to_move + 1}"]):
        if card["face"]["rank"] == len(zones["firework"][card["face"]["colour"]]) + 1:
            return names[f"(Play {place})"]
    return rng.choice([action for name, action in names.items() if not name.startswith("(Play")])


@FEW_AND_ALL
def test_hanabi(seeds):
    endings = set()
    for seed in seeds:
        players = 2 if seed % 2 else 2 + seed // 2 % 4
        game, state = (
            load("hanabi", players),
            pyspiel.load_game("hanabi", {"players": players}).new_initial_state(),
        )
        rng, deck = random.Random(seed), [colour + rank for colour in COLOURS for rank in "1112233445"]
        match = gamespec.Match(game, seed, dealt(state, deck, rng))
        while not state.is_terminal():
            ours = {action: hanabi_move(match, state.action_to_string(action)) for action in state.legal_actions()}
            moves = [str(move) for move in match.moves()]
            assert (match.to_move, set(moves)) == (state.current_player(), set(ours.values()))
            action = wise_action(match, state, rng) if rng.random() < seed % 3 / 2 else rng.choice([*ours])
            action = next(first for first in ours if ours[first] == ours[action])  # of two that are known to be alike
            state.apply_action(action)
            match.play_index(moves.index(ours[action]), dealt(state, deck, rng))
            variables = match.view()["variables"]
            assert str(state).startswith(f"Life tokens: {variables['fuses']}\nInfo tokens: {variables['clues']}\n")
        assert match.over and list(match.scores) == state.returns()
        endings.add(bool(match.winners))
    assert endings == {True, False}


@pytest.mark.parametrize(
    "hands", [60, pytest.param(1_000, marks=pytest.mark.slow), pytest.param(10_000, marks=pytest.mark.long)]
)
def test_gin_rummys_deadwood(load_text, hands):
    game = load_text('game "Counting" extends gin_rummy\nmeasure "deadwood" = deadwood(hand[P1])\n')
    theirs, position, rng = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10), game.start(0).position, random.Random(0)
    numbers = [theirs.card_int("A23456789TJQK"[rank] + "cdhs"[suit]) for rank, suit in position.faces]
    found = set()
    for _ in range(hands):
        lowest, ranks = rng.randrange(13), rng.choice([4, 6, 13])  # with few ranks, the melds get in each other's way
        hand = rng.sample([at for at, face in enumerate(position.faces) if (face[0] - lowest) % 13 < ranks], 10)
        position.piles[game.program.layout.first_pile[1]] = hand
        deadwood = game.program.work_out(position, game.graph.measures[-1])
        assert deadwood == theirs.min_deadwood([numbers[card] for card in hand])
        found.add(deadwood)
    assert min(found) <= 10 and max(found) > 60
