"""Whole game trees, against the figures of OpenSpiel 2.0.2's own games with their default parameters."""

from typing import NamedTuple

import pytest

import gamespec
from gamespec.adapters.tree import Tree


class Census(NamedTuple):
    ends: int
    information_sets: int
    value: float  # to the first seat, when everyone plays uniformly at random


def census(game, information_set=lambda node: node.recollection(node.chooser), at_end=lambda node: None):
    sets = set()

    def walk(node):
        if node.over:
            at_end(node)
            return 1, node.rewards()[0]
        if node.chooser is not None:
            sets.add(information_set(node))
        ends, values = zip(*(walk(node.child(action)) for action in node.actions()), strict=True)
        return sum(ends), sum(values) / len(values)

    ends, value = walk(Tree(game).root)
    return Census(ends, len(sets), round(value, 6))


def test_kuhn_poker():
    assert census(gamespec.load("kuhn_poker")) == (30, 12, 0.125)


@pytest.mark.slow
def test_leduc_poker():
    assert census(gamespec.load("leduc_poker")) == (5_520, 936, -0.078125)


@pytest.mark.long
def test_leduc_poker_without_suits_has_the_merged_counts(load_text):
    """Chance still picks among six cards, but ends that differ only in which jack was dealt read the same."""
    game = load_text("""
        game "Leduc without suits" extends leduc_poker
        remove all Card(suit=spades) from deck
        add Card(rank=each, suit=hearts) to deck
    """)
    stories = set()
    found = census(game, at_end=lambda node: stories.add((node.recollection(0), node.recollection(1))))
    assert found == (5_520, 288, -0.078125)
    assert len(stories) == 1_116


@pytest.mark.long
def test_liars_dice():
    assert census(gamespec.load("liars_dice")) == (147_420, 24_576, -0.032407)


def test_tic_tac_toe():
    """Each of the 5,478 boards is expanded once, and counts for every way to reach it."""
    below = {}

    def walk(node):
        p = node.moment.position
        board = (p.state, *p.cells)
        if board not in below and node.over:
            below[board] = 1, node.rewards()[0]
        elif board not in below:
            ends, values = zip(*(walk(node.child(action)) for action in node.actions()), strict=True)
            below[board] = sum(ends), sum(values) / len(values)
        return below[board]

    ends, value = walk(Tree(gamespec.load("tic_tac_toe")).root)
    assert (ends, round(value, 6), len(below)) == (255_168, 0.296825, 5_478)
