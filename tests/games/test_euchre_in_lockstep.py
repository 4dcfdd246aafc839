"""Euchre beside OpenSpiel's: the same deal, the same legal moves at each step, the same points."""

import random

import pytest

import gamespec
from tests.games.lockstep import SUITS, agree_and_choose, chance, check_same_result, pyspiel

CALLS = {"Pass": "pass", "Alone": "go_alone", "Partner": "go_together"}


def deal(state, rng):
    """OpenSpiel deals round the table from the dealer, and we deal one whole hand after another from P1."""
    dealer, _ = chance(state, rng)
    *dealt, upcard = (chance(state, rng)[1] for _ in range(21))
    kitty, picks = [suit + rank for suit in SUITS for rank in "9TJQKA"], [dealer]
    for card in (*(card for seat in range(4) for card in dealt[(seat - dealer) % 4 :: 4]), upcard):
        picks.append(kitty.index(card))
        kitty.remove(card)
    return picks


class Reluctant(random.Random):
    """Mostly takes the last move, which in the bidding is `pass`. Otherwise few deals would reach the second round."""

    def randrange(self, count):
        return count - 1 if count <= 4 and self.random() < 0.7 else super().randrange(count)


def play_beside(seeds, is_stuck):
    """Gives the outcomes that came up: the highest score, and how many passed."""
    game = gamespec.load("euchre", options={"stick_the_dealer": is_stuck})
    peer, outcomes = pyspiel.load_game("euchre" if is_stuck else "euchre(stick_the_dealer=false)"), set()

    def our_words(name):
        if name.lower() in SUITS.values():
            return "order_up" if len(match.turns) < 4 else f"name {name.lower()}"
        verb = "discard" if match.turns and match.turns[-1].move.name == "order_up" else "play"
        return CALLS.get(name) or f"{verb} {name[1].replace('T', '10')}-{SUITS[name[0]]}"

    for seed in seeds:
        rng, state = (Reluctant if seed % 2 else random.Random)(seed), peer.new_initial_state()
        match = gamespec.Match(game, seed, deal(state, random.Random(seed)))
        while not state.is_terminal():
            index, action = agree_and_choose(match, state, state.current_player(), our_words, rng)
            state.apply_action(action)
            match.play_index(index)
        check_same_result(match, state)
        assert match.winners == tuple(seat for seat, value in enumerate(state.returns()) if value >= 0)
        outcomes.add((max(match.scores), sum(turn.move.name == "pass" for turn in match.turns)))
    return [{*column} for column in zip(*outcomes, strict=True)]


def test_some_deals():
    scores, passes = play_beside(range(40), is_stuck=True)
    assert scores >= {1, 2} and passes >= {0, 7}


@pytest.mark.slow
def test_200_deals_with_the_default_rules():
    assert play_beside(range(200), is_stuck=True)[1] == {*range(8)}


@pytest.mark.slow
def test_enough_deals_for_every_score_where_the_dealer_may_pass():
    assert play_beside(range(1_000), is_stuck=False) == [{0, 1, 2, 4}, {*range(9)}]
