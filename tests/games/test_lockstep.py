"""Our specs beside OpenSpiel's own games: the same chance, the same legal moves at each step, the same result."""

import random

import pytest

import gamespec
from tests.games.lockstep import SEEDS, SUITS, agree_and_choose, chance, check_same_result, pyspiel


def test_pig():
    game, peer = gamespec.load("pig"), pyspiel.load_game("pig")
    for seed in SEEDS:
        rng, match, state = random.Random(seed), game.start(seed), peer.new_initial_state()
        while not state.is_terminal():
            index, action = agree_and_choose(match, state, state.current_player(), str, rng)
            state.apply_action(action)
            match.play_index(index, [chance(state, rng)[0]] if state.is_chance_node() else [])
        check_same_result(match, state)
        assert "Scores: {} {},".format(*match.scores) in str(state)


@pytest.mark.parametrize(("players", "seeds"), [(2, SEEDS), (3, SEEDS[:20])])
def test_goofspiel(players, seeds):
    game, peer = gamespec.load("goofspiel", players), pyspiel.load_game("goofspiel", {"players": players})

    def our_words(name):
        return f"bid {name.split()[-1]}"

    for seed in seeds:
        rng, state = random.Random(seed), peer.new_initial_state()
        match = gamespec.Match(game, seed, [chance(state, rng)[0]])
        while not state.is_terminal():
            actions = []
            for seat in range(players):
                index, action = agree_and_choose(match, state, seat, our_words, rng)
                actions.append(action)
                if seat == players - 1:
                    state.apply_actions(actions)
                match.play_index(index, [chance(state, rng)[0]] if state.is_chance_node() else [])
        for _ in range(players):  # OpenSpiel plays the last cards by itself
            (only_move,) = match.moves()
            match.play(only_move)
        assert match.over
        assert "Points: " + " ".join(map(str, match.scores)) in str(state)
        assert match.winners == tuple(seat for seat, value in enumerate(state.returns()) if value >= 0)
        if players == 2:  # with more, OpenSpiel pays another amount for a shared win
            check_same_result(match, state)


def hearts_deal(state, rng):
    """OpenSpiel deals round the table, and we deal one whole hand after another."""
    direction, _ = chance(state, rng)
    dealt = [chance(state, rng)[1] for _ in range(52)]
    deck, picks = [rank + suit for suit in SUITS for rank in "23456789TJQKA"], [direction]
    for card in (card for seat in range(4) for card in dealt[seat::4]):
        picks.append(deck.index(card))
        deck.remove(card)
    return picks[:-1]  # the last card is no matter of chance


def test_hearts():
    game, peer = gamespec.load("hearts"), pyspiel.load_game("hearts")
    moons, lengths = 0, set()

    def our_words(name):
        verb = "pass" if len(match.turns) < passes else "play"
        return f"{verb} {name[0].replace('T', '10')}-{SUITS[name[1]]}"

    for seed in SEEDS:
        rng, state = random.Random(seed), peer.new_initial_state()
        picks = hearts_deal(state, rng)
        match, passes = gamespec.Match(game, seed, picks), 12 if picks[0] else 0
        while not state.is_terminal():
            index, action = agree_and_choose(match, state, state.current_player(), our_words, rng)
            state.apply_action(action)
            match.play_index(index)
        check_same_result(match, state)
        moons += sum(match.scores) == 78
        lengths.add(len(match.turns))
    assert moons and lengths == {52, 64}
