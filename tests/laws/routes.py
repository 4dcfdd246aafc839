"""Every way by which something about a match reaches a seat. Each gives JSON-ready data."""

import random
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from unittest.mock import patch

import gamespec
from gamespec.adapters.tree import Tree
from gamespec.bots import hints as search_hints
from gamespec.bots.quick.lessons import lesson_for, machine_of
from gamespec.bots.strategies.lookup import advisor_for
from gamespec.diagrams.replay_page import replay_page
from gamespec.interpreter.position import Fault
from gamespec.play.terminal.replay import draw_replay
from gamespec.seats.targets import targets_of
from tests.bots.whims import give_whims
from tests.laws import laws
from tests.play.matches import screen_of

SEED = 7  # of bots and imagined worlds: the same for both twins
_tree_of = lru_cache(maxsize=1)(Tree)


def view(match, seat):
    return match.view(seat)


def log(match, seat):
    return match.log(seat)


def moves(match, seat):
    """Those that it has made, and those that it has now."""
    return [str(turn.move) for turn in match.turns if turn.seat == seat], match.to_move == seat and match.moves()


def targets(match, seat):
    """What its moves point at on the table."""
    return match.to_move == seat and targets_of(match.game.program, match.position, match.witness(seat))


def refusals(match, seat):
    return match.to_move == seat and laws.refusals(match, laws.near_misses(match, random.Random(SEED)))


def screen(match, seat):
    return screen_of(match, seat)


def random_bot(match, seat):
    return match.to_move == seat and gamespec.bot("random", SEED).choose(match)


def strategies(match, seat):
    """All the moves that each would pick from, or its error."""
    told = []
    for strategy in match.game.graph.strategies if match.to_move == seat else ():
        try:
            told.append(advisor_for(match.game, strategy.name).shortlist(match.position))
        except Fault as fault:
            told.append(str(fault.diagnostic))
    return told


def imagined_world(match, seat):
    """As the referee and every seat see it, and how it goes on."""
    if not (dream := laws.imagined(match, seat, SEED)):
        return None
    told = [(dream.view(watcher), dream.log(watcher)) for watcher in (None, *range(match.game.players))]
    told.append(dream.moves())
    with suppress(gamespec.RuleError):
        laws.play_on(dream, SEED, 4)
    return [*told, dream.view()]


def replay_as_text(match, seat):
    return list(draw_replay(match, seat, 80))


def replay_as_page(match, seat):
    return replay_page(match, seat).splitlines()


def adapters(match, seat):
    """What OpenSpiel hands on. PettingZoo has the same tensor and actions."""
    tree = _tree_of(match.game)
    node = tree.step(None, 0, match.opening_picks)
    for turn in match.turns:
        node = tree.step(node.moment, turn.choice, turn.picks)
    told = [node.recollection(seat).splitlines(), node.observation(seat), node.tensor(seat).tobytes().hex()]
    if node.chooser == seat:
        told.append(node.actions())
    if not node.over:
        with suppress(gamespec.RuleError):
            dream = node.imagine(seat, SEED)
            told += [dream.observation(None), *map(dream.recollection, range(match.game.players))]
    return told


def search_bot(match, seat):
    """Its choice may be the same by luck, so the figures behind a hint count as well."""
    give_whims(match.game)
    with patch("gamespec.bots._HINT_WORK", 400_000):
        return match.to_move == seat and (gamespec.bot("search:50", SEED).choose(match), search_hints(match, SEED))


def quick_bot(match, seat):
    """Its choice may be the same by luck, so all that its network is told counts as well."""
    if match.to_move != seat:
        return None
    give_whims(match.game)
    machine, p = machine_of(match.game), match.position
    block = machine.loaded(match.game.graph, p, lesson_for(match.game))
    machine.call("choose", block, 0)
    tape = machine.network.tape
    return gamespec.bot("quick", SEED).choose(match), _decision(tape.cells.inside(block)[: tape.end.read(block)])


def _decision(tape):
    """Each list of features without its order, which cannot matter: their weights add up exactly."""
    cells = iter(tape.tolist())

    def features():
        return sorted(islice(cells, next(cells, 0)))

    return features(), [(next(cells), next(cells), features()) for _ in range(next(cells, 0))], [*cells]


QUICK = (view, log, moves, targets, refusals, screen, random_bot, strategies, imagined_world)
SLOW = (replay_as_text, adapters)
BOTS = (search_bot, quick_bot)
SLOWEST = (replay_as_page,)
