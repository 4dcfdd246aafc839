import re
from pathlib import Path

import pytest

import gamespec
from gamespec_compiler import limits

GAMES = Path(__file__).parents[2] / "games"


def rule_lines(name):
    """The lines that are not blank, comments, tests or translations."""
    text = re.sub(
        r"(?m)^(example test|test|language) .*\n(\s+.*\n)*?(?=\S|\Z)", "", (GAMES / f"{name}.game").read_text("utf-8")
    )
    return [line for line in text.splitlines() if line.strip() and not line.strip().startswith("#")]


# Kuhn and Hearts as written in RECYCLE, and tic-tac-toe in Regular Games.
@pytest.mark.parametrize(("name", "peer_lines"), [("kuhn_poker", 61), ("hearts", 118), ("tic_tac_toe", 60)])
def test_a_spec_is_shorter_than_its_peer(name, peer_lines):
    lines = rule_lines(name)
    assert lines[0].startswith("game") and lines[-1].startswith("measure")
    assert len(lines) < peer_lines


@pytest.mark.parametrize("players", range(2, 7))
def test_in_perudo_each_round_costs_one_die_and_players_without_dice_stay_out(players):
    match, bot = gamespec.load("perudo", players).start(players), gamespec.bot("random", players)
    assert match.scores == (5,) * players
    while not match.over:
        dice, move = match.scores, bot.choose(match)
        assert dice[match.to_move] > 0
        match.play(move)
        assert sum(match.scores) == sum(dice) - (move.name == "challenge")
    assert match.winners == tuple(seat for seat, dice in enumerate(match.scores) if dice)
    assert len(match.winners) == 1


def test_hearts_has_a_legal_move_in_every_imagined_world():
    """Even before the first lead, when the two of clubs may be imagined into another hand."""
    match, bot = gamespec.load("hearts").start(1), gamespec.bot("random", 1)
    while not match.over:
        for seat in range(4) if len(match.turns) <= 13 else [len(match.turns) % 4]:
            assert match.imagine(seat, len(match.turns)).moves()
        match.play(bot.choose(match))


def most_work(match, moves):
    """Between two decisions, over that many random moves."""
    bot, most = gamespec.bot("random", 1), 0
    while not match.over and len(match.turns) < moves:
        match.play(bot.choose(match))
        most = max(most, limits.WORK - match.position.work)
    return most


@pytest.mark.parametrize("name", ["battleship", "gin_rummy"])
def test_hidden_fleets_and_deadwood_are_well_within_the_limit_on_work(name):
    assert 0 < most_work(gamespec.load(name).start(1), 40) < limits.WORK / 10
