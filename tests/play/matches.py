"""Matches, tables and screens for the tests of playing."""

import gamespec
from gamespec.play.drafts import is_unfinished
from gamespec.play.host import Host
from gamespec.play.seating import seat_players
from gamespec.play.terminal.menu import MoveMenu
from gamespec.play.terminal.scene import Scene, compose
from gamespec.presentation.narration import beats_of
from gamespec.presentation.table import lay_table
from gamespec.presentation.text.styled import plain_text
from gamespec.presentation.text.table import draw_table
from gamespec.seats.targets import targets_of
from tests.specs import load


def after(name, *moves, seed=1, lang=None):
    match = load(name, lang=lang).start(seed)
    for move in moves:
        match.play(move)
    return match


def at_random(game, seed, most=10_000):
    """The match after each whole move, and before the first."""
    match, bot = game.start(seed), gamespec.bot("random", seed)
    yield match
    while not match.over and match.position.length < most:
        match.play(move := bot.choose(match))
        if not is_unfinished(move):
            yield match


def host_of(match, *kinds, names=None):
    return Host(match, seat_players(match, kinds, names))


def menu_of(match):
    return MoveMenu(host_of(match), match.to_move)


def table_for(match, seat):
    targets = targets_of(match.game.program, match.position, match.witness(seat)) if seat == match.to_move else []
    return lay_table(match.view(seat), match.game.wording, targets)


def table_of(match, seat=0, width=80):
    return plain_text(draw_table(lay_table(match.view(seat), match.game.wording), width))


def screen_of(match, seat, width=80, height=23):
    """What is above the prompt."""
    beats = beats_of(match.log(seat), match.game.wording, seat)
    menu = menu_of(match) if match.to_move == seat else None
    return compose(Scene(match.game.wording, match.view(seat), beats, len(beats), menu), [], width, height)


def rows(text):
    """Without regard to how the columns are spaced."""
    return [" ".join(line.split()) for line in text.splitlines()]


def moves_in(path):
    return [str(turn.move) for turn in gamespec.resume(path).turns]
